//! The keys of a battle script.

use crate::keys;
use crate::vocabulary::Presence::{Optional, OrNumber, Required};
use crate::vocabulary::{Block, Key, Kind, Shape, Slot, Unit};

const CHOICES: Shape = Shape::List(&Shape::Block(&choice::BLOCK));

keys!(script "a script" {
    VERSION "version" Shape::Integer { min: 1, max: 1 }, OrNumber(1.0), "The version of the script format.";
    A "A" CHOICES, Optional, "The first team's choices, in the order they are asked for.";
    B "B" CHOICES, Optional, "The second team's.";
    ORDERS "orders" Shape::List(&Shape::Block(&order::BLOCK)), Optional, "In place of those: each monster's orders for one round of actions.";
});

pub(super) const STEP: Shape = Shape::OneOf(&[Shape::Reference(Kind::Move), Shape::Block(&choice::BLOCK)]);

keys!(order "a monster's orders" {
    MONSTER "monster" Shape::Text, Required, "Its tag.";
    REPLACES "replaces" Shape::Text, Optional, "The tag of the monster, fainted or not, whose place it takes before the round.";
    DOES "does" Shape::List(&STEP), Required, "A choice for each action. One is passed over if the monster has no move to choose then.";
    SUBSTITUTIONS "substitutions" Shape::List(&Shape::Block(&substitution::BLOCK)), Optional, "Tested as each action begins; the first that holds is used.";
});

keys!(substitution "a substitution" {
    IF "if" Shape::formula(Slot::Scenario, Unit::Condition), Required, "Monsters go by their tags, as in `B1.hp < 20 && action == 3`.";
    THEN "then" STEP, Required, "The choice to make instead.";
});

keys!(choice "a choice" {
    MOVE "move" Shape::Reference(Kind::Move), Optional, "The id of the move to use.";
    OF "of" Shape::List(&Shape::Reference(Kind::Move)), Optional, "The parts of a derived move. `move` may then be left out, if only one is made of them.";
    TARGET "target" Shape::Text, Optional, "The tag of its target, where the target is chosen and there is more than one.";
    SWITCH "switch" Shape::Text, Optional, "The tag of the monster to switch to.";
    SEND "send" Shape::Text, Optional, "The tag of the replacement to send in.";
    PASS "pass" Shape::Bool, Optional, "`true`, to do nothing. In a script, only for a monster that has no move, or to stay in a switch phase.";
});

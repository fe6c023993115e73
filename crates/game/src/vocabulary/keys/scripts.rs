//! The keys of a battle script.

use crate::keys;
use crate::vocabulary::Presence::{Optional, OrBool, OrNumber, Required};
use crate::vocabulary::{Block, Key, Kind, Shape, Slot, Unit};

const CHOICES: Shape = Shape::List(&Shape::Block(&choice::BLOCK));
const NAMES: Shape = Shape::OneOf(&[Shape::Text, Shape::List(&Shape::Text)]);

keys!(script "a script" {
    VERSION "version" Shape::Integer { min: 1, max: 1 }, OrNumber(1.0), "The version of the script format.";
    A "A" CHOICES, Optional, "The first team's choices, in the order they are asked for.";
    B "B" CHOICES, Optional, "The second team's.";
    ORDERS "orders" Shape::List(&Shape::Block(&order::BLOCK)), Optional, "In place of those: each monster's orders for one round of actions.";
    PASS_IF_ILLEGAL "passIfIllegal" Shape::Bool, OrBool(false), "Whether an illegal order is a lost action, in place of an error.";
    OVERRIDES "overrides" Shape::List(&Shape::Block(&an_override::BLOCK)), Optional, "Values that the referee sets in the round of the `orders`.";
    ROLLS "rolls" Shape::List(&Shape::Block(&supplied_roll::BLOCK)), Optional, "Rolls for that round that were made elsewhere.";
});

pub(super) const STEP: Shape = Shape::OneOf(&[Shape::Reference(Kind::Move), Shape::Block(&choice::BLOCK)]);

const ORDER: Shape = Shape::OneOf(&[Shape::Text, Shape::Block(&named_choice::BLOCK)]);

keys!(order "a monster's orders" {
    MONSTER "monster" Shape::Text, Required, "Its tag or its name.";
    REPLACES "replaces" Shape::Text, Optional, "The monster, fainted or not, whose place it takes before the round.";
    DOES "does" Shape::List(&ORDER), Required, "A choice for each action. One is passed over if the monster has no move to choose then.";
    SUBSTITUTIONS "substitutions" Shape::List(&Shape::Block(&substitution::BLOCK)), Optional, "Tested as each action begins; the first that holds is used.";
});

keys!(named_choice "an order" {
    MOVE "move" Shape::Text, Optional, "The name or the id of the move to use.";
    OF "of" Shape::List(&Shape::Text), Optional, "The parts of a derived move. `move` may then be left out, if only one is made of them.";
    TARGET "target" NAMES, Optional, "The tag or the name of its target; or a list, for a move with `maxTargets`.";
    SWITCH "switch" Shape::Text, Optional, "The monster to switch to.";
    SEND "send" Shape::Text, Optional, "Of no use in orders, which say who comes in with `replaces`.";
    PASS "pass" Shape::Bool, Optional, "`true`, to lose the action at no cost.";
});

keys!(substitution "a substitution" {
    IF "if" Shape::formula(Slot::Scenario, Unit::Condition), Optional, "Monsters go by their tags, as in `B1.hp < 20 && action == 3`. This or `ordered` is needed.";
    ORDERED "ordered" Shape::Block(&awaited_order::BLOCK), Optional, "What another monster must be about to do in this action.";
    THEN "then" ORDER, Required, "The choice to make instead.";
});

keys!(awaited_order "another monster's order" {
    MONSTER "monster" Shape::Text, Optional, "Whose order; by default any enemy's.";
    MOVE "move" NAMES, Optional, "Its move is one of these, or has one as a part.";
    TARGET "target" Shape::Text, Optional, "Its move is aimed at this monster, alone or with others.";
    WHERE "where" Shape::formula(Slot::Plan, Unit::Condition), Optional, "What holds of its `move` and that move's `user`, as in `move.type == 'fire'`.";
});

keys!(an_override "an override" {
    MONSTER "monster" Shape::Text, Required, "Its tag or its name.";
    ACTION "action" Shape::at_least(1), Optional, "It is made as this action begins; by default before the round and its switches.";
    HP "hp" Shape::at_least(0), Optional, "Its HP. At 0 it faints, and above 0 a fainted one is revived.";
    RESOURCES "resources" Shape::Map(None, &Shape::at_least(0)), Optional, "What it has, by resource.";
    STAGES "stages" Shape::Map(None, &Shape::INTEGER), Optional, "Its stages, by stat.";
    STATUSES "statuses" Shape::OneOf(&[SET_STATUS, Shape::List(&SET_STATUS)]), Optional, "Statuses to give it, or to change.";
    WITHOUT "without" NAMES, Optional, "Statuses to take from it, or its item.";
    ITEM "item" Shape::Text, Optional, "An item for it to hold, in place of its own.";
    REASON "reason" Shape::Text, Optional, "Told with it in the round's text.";
});

const SET_STATUS: Shape = Shape::OneOf(&[Shape::Text, Shape::Block(&set_status::BLOCK)]);

keys!(set_status "an override's status" {
    STATUS "status" Shape::Text, Required, "Its name or its id. What the other keys leave out stays as it is, or is as for a new one.";
    COUNTER "counter" Shape::at_least(0), Optional, "Its counter.";
    TURNS "turns" Shape::at_least(0), Optional, "What is left of its duration.";
    STACKS "stacks" Shape::at_least(1), Optional, "Its stacks.";
    SOURCE "source" Shape::Text, Optional, "The monster that applied it.";
});

keys!(supplied_roll "a supplied roll" {
    MONSTER "monster" Shape::Text, Required, "The one whose move, ability, item or status calls for the roll.";
    ACTION "action" Shape::at_least(1), Optional, "The action in which it is rolled; by default the first that has such a roll.";
    FOR "for" Shape::Text, Required, "The words before the roll in the round's text: `Accuracy`, `Critical`, `Speed tie`, `Chance`, or an entry's name.";
    TARGET "target" Shape::Text, Optional, "The one that it is rolled against; by default the first.";
    ROLL "roll" Shape::OneOf(&[Shape::Amount, Shape::List(&Shape::Amount)]), Required, "From 0 to 100 for a chance, and otherwise the number that came up. A list gives several rolls in turn.";
});

keys!(choice "a choice" {
    MOVE "move" Shape::Reference(Kind::Move), Optional, "The id of the move to use.";
    OF "of" Shape::List(&Shape::Reference(Kind::Move)), Optional, "The parts of a derived move. `move` may then be left out, if only one is made of them.";
    TARGET "target" NAMES, Optional, "The tag of its target, where the target is chosen and there is more than one; or a list, for a move with `maxTargets`.";
    SWITCH "switch" Shape::Text, Optional, "The tag of the monster to switch to.";
    SEND "send" Shape::Text, Optional, "The tag of the replacement to send in.";
    PASS "pass" Shape::Bool, Optional, "`true`, to do nothing. In a script, only for a monster that has no move, or to stay in a switch phase.";
});

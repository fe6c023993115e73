//! The keys of a battle script.

use crate::vocabulary::Presence::{Optional, OrNumber};
use crate::vocabulary::shape::keys;
use crate::vocabulary::{Block, Key, Kind, Shape};

const CHOICES: Shape = Shape::List(&Shape::Block(&choice::BLOCK));

keys!(script "a script" {
    VERSION "version" Shape::Integer { min: 1, max: 1 }, OrNumber(1.0), "The version of the script format.";
    A "A" CHOICES, Optional, "The first team's choices, in the order they are asked for.";
    B "B" CHOICES, Optional, "The second team's.";
});

keys!(choice "a choice" {
    MOVE "move" Shape::Reference(Kind::Move), Optional, "The id of the move to use.";
    TARGET "target" Shape::Text, Optional, "The tag of its target, where the target is chosen and there is more than one.";
    SWITCH "switch" Shape::Text, Optional, "The tag of the monster to switch to.";
    SEND "send" Shape::Text, Optional, "The tag of the replacement to send in.";
    PASS "pass" Shape::Bool, Optional, "`true`, to do nothing. In a script, only for a monster that has no move.";
});

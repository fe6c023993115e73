//! The keys of boards, action values, summons, grants and forms.

use crate::keys;
use crate::vocabulary::Presence::{Optional, OrBool, OrNumber, Required};
use crate::vocabulary::{Block, Direction, Key, Kind, Shape, Slot, StackUse, Unit, Word};

const SIDE: Shape = Shape::Integer { min: 1, max: 15 };
const STATS: Shape = Shape::Map(Some(Kind::Stat), &Shape::Amount);
pub(super) const SLOT: Shape = Shape::List(&Shape::at_least(0));
pub(super) const GRANT_LIST: Shape = Shape::List(&Shape::Block(&grant::BLOCK));

keys!(action_value "the action values" {
    SCALE "scale" Shape::at_least(1), OrNumber(1_000_000.0), "A monster waits this, divided by its speed and rounded down, between its turns.";
    STALEMATE "stalemate" Shape::Bool, OrBool(false), "Whether it is a draw once nobody has a move for an enemy, room to summon, or stacks that hurt.";
});

keys!(board "a board" {
    COLUMNS "columns" SIDE, Required, "Of each side's half; the last is its front.";
    ROWS "rows" SIDE, Required, "Odd columns of the whole board lie half a cell lower.";
});

keys!(splash_pattern "a pattern" {
    ID "id" Shape::Id(Kind::Pattern), Required, "Unique among the patterns.";
    SPLASH "splash" Shape::List(&Shape::List(&Shape::Word(Direction::LIST))), Optional, "For each further cell, the steps to it from the aim. They are the same for both sides.";
});

keys!(summon "a summon" {
    ID "id" Shape::Id(Kind::Summon), Required, "Unique among the summons.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default its summoner's.";
    TYPES "types" Shape::List(&Shape::Reference(Kind::Type)), Optional, "By default its summoner's.";
    STATS "stats" Shape::Map(Some(Kind::Stat), &Shape::formula(Slot::Own, Unit::Plain)), Optional, "Its raw stats, with `self` its summoner; by default the summoner's own.";
    MOVES "moves" Shape::List(&Shape::Reference(Kind::Move)), Required, "What it knows. It has no ability or item, and cannot summon.";
    LASTS "lasts" Shape::at_least(0), OrNumber(0.0), "Its own turns; 0 is no limit.";
    BOUND "bound" Shape::Bool, OrBool(false), "Whether it leaves when its summoner faints.";
});

keys!(grant "a grant" {
    STATUS "status" Shape::Reference(Kind::Status), Required, "Given with no duration, no roll and no event.";
    STACKS "stacks" Shape::at_least(1), OrNumber(1.0), "Stacks to add.";
    AMOUNT "amount" Shape::formula(Slot::Own, Unit::Plain), Optional, "What each keeps, in place of the status's `perStack.amount`.";
    IF "if" Shape::formula(Slot::Own, Unit::Condition), Optional, "It is given as the monster enters, if this holds then.";
    WHILE "while" Shape::formula(Slot::Own, Unit::Condition), Optional, "In place of `if`: it comes and goes with this.";
});

keys!(per_stack "what a stack keeps" {
    AS "as" Shape::Word(StackUse::LIST), Required, "What the amount does.";
    AMOUNT "amount" Shape::formula(Slot::PerStack, Unit::Plain), Required, "Worked out as the stack is applied by `user` to `target`, and rounded down.";
});

keys!(stat_bonus "a stat bonus" {
    FLAT "flat" Shape::INTEGER, OrNumber(0.0), "Added to `flat`, for each stack.";
    SHARE "share" Shape::INTEGER, OrNumber(0.0), "Added to `share`, for each stack.";
});

keys!(form "a form" {
    NAME "name" Shape::Text, Required, "Unique in the species; players see it in place of the species' name.";
    MIN_LEVEL "minLevel" Shape::INTEGER, OrNumber(0.0), "The first level at which it can be fielded.";
    AFTER "after" Shape::Text, Optional, "The earlier form that it grows out of; by default the one before.";
    BASE_STATS "baseStats" STATS, Optional, "In place of the species' own.";
    PEAK_STATS "peakStats" STATS, Optional, "What stat formulas read as `peak`.";
});

keys!(unlock "an unlock" {
    LEVEL "level" Shape::INTEGER, OrNumber(0.0), "The first level at which it can be had.";
    FORMS "forms" Shape::List(&Shape::Text), Optional, "The forms that can have it; by default all.";
});

//! The keys of the files in `Tests/`.

use super::campaigns::BAG;
use super::scripts::STEP;
use super::tactics::SLOT;
use super::team;
use crate::keys;
use crate::vocabulary::Presence::{Optional, OrNumber, OrText, Required};
use crate::vocabulary::{
    AnyTeam, Block, Entrants, GivenSide, HitTypePick, Key, Kind, LogEvent, Odds, Pick, RollPick, Shape, Slot,
    Unit, Word,
};

/// One value, or a list of them.
macro_rules! some {
    ($shape:expr) => {
        Shape::OneOf(&[$shape, Shape::List(&$shape)])
    };
}

const ACTORS: Shape = some!(Shape::OneOf(&[Shape::Reference(Kind::Species), Shape::Block(&actor::BLOCK)]));
const OUTCOMES: Shape = some!(Shape::OneOf(&[Shape::Word(Odds::LIST), Shape::Bool, Shape::Amount]));
const PICKS: Shape = some!(Shape::Word(Pick::LIST));
const PATTERNS: Shape = some!(Shape::Block(&pattern::BLOCK));
const FIELD_IDS: Shape = Shape::List(&Shape::Reference(Kind::Field));
const BY_MOVE: Shape = Shape::Map(Some(Kind::Move), &Shape::at_least(0));
const SIDES: Shape = Shape::List(&Shape::OneOf(&[
    Shape::WordOrReference(AnyTeam::LIST, Kind::Team),
    Shape::Block(&team::BLOCK),
]));
const BATTLES: Shape = Shape::Integer { min: 2, max: 100_000_000 };

keys!(suite "a test file" {
    VERSION "version" Shape::Integer { min: 1, max: 1 }, OrNumber(1.0), "The version of the test format.";
    SCENARIOS "scenarios" Shape::List(&Shape::Block(&scenario::BLOCK)), Optional, "Tests of the rules.";
    EXPECTATIONS "expectations" Shape::List(&Shape::Block(&expectation::BLOCK)), Optional, "Tests of the balance.";
    GOLDENS "goldens" Shape::List(&Shape::Block(&golden::BLOCK)), Optional, "Match-ups whose battles are recorded in `Tests/Goldens/`.";
});

keys!(scenario "a scenario" {
    NAME "name" Shape::Text, Required, "What it shows.";
    A "A" ACTORS, Required, "The team on the first side. A species' id stands for a monster with nothing else.";
    B "B" ACTORS, Optional, "The team on the second side. It is needed unless there is an `encounter`.";
    ENCOUNTER "encounter" Shape::Reference(Kind::Team), Optional, "A saved team to fight, with its fields, goals and phases. Each monster of `B` takes the place of the member at its position, and keeps that one's `stats`.";
    BAGS "bags" Shape::Block(&bags::BLOCK), Optional, "The teams' consumables.";
    RULESET "ruleset" Shape::Reference(Kind::Ruleset), Optional, "The rule set whose `teamLimits` and level hold; by default that of `--ruleset`.";
    FIELDS "fields" some!(Shape::OneOf(&[Shape::Reference(Kind::Field), Shape::Block(&given_field::BLOCK)])), Optional, "The fields in play before the first turn.";
    ACTIVE "active" Shape::at_least(1), Optional, "How many of a side are on the field, in place of the rules' `team.active`.";
    DICE "dice" Shape::Block(&dice::BLOCK), Optional, "How the dice fall.";
    SEED "seed" Shape::INTEGER, OrNumber(1.0), "For dice that are `random`.";
    START_TURN "startTurn" Shape::Integer { min: 1, max: 100_000 }, OrNumber(1.0), "The number of its first turn.";
    TURNS "turns" Shape::Integer { min: 0, max: 100_000 }, Optional, "How many to play; by default until every choice is made.";
    EXPECT "expect" some!(Shape::formula(Slot::Scenario, Unit::Condition)), Optional, "Formulas that hold at the end. Monsters go by their tags: `A` or `A1`, `B2`.";
    HAPPENS "happens" PATTERNS, Optional, "Events that happen, in this order.";
    NEVER "never" PATTERNS, Optional, "Events that do not happen.";
});

keys!(bags "a scenario's bags" {
    A "A" BAG, Optional, "Team A's, with how many of each.";
    B "B" BAG, Optional, "Team B's.";
});

keys!(actor "a scenario's monster" {
    SPECIES "species" Shape::Reference(Kind::Species), Required, "Its species.";
    NICKNAME "nickname" Shape::Text, Optional, "Its name in the log.";
    LEVEL "level" Shape::INTEGER, Optional, "By default the rules' `level.default`.";
    ABILITY "ability" Shape::Reference(Kind::Ability), Optional, "Any ability; by default none.";
    ITEM "item" Shape::Reference(Kind::Item), Optional, "Its held item.";
    ATTACHMENT "attachment" Shape::Reference(Kind::Status), Optional, "Its attachment.";
    MOVES "moves" Shape::List(&Shape::Reference(Kind::Move)), Optional, "Any moves; by default those in `does`.";
    POINTS "points" Shape::Map(Some(Kind::Stat), &Shape::INTEGER), Optional, "Stat points, by stat.";
    FORM "form" Shape::Text, Optional, "By default the furthest that its level has reached.";
    PLACE "slot" SLOT, Optional, "Its column and row on its half of the board.";
    HP "hp" Shape::at_least(0), Optional, "Its HP; 0 is fainted.";
    HP_PERCENT "hpPercent" Shape::Amount, Optional, "The same from 0 to 100, rounded down, but to at least 1 HP.";
    SHIELD "shield" Shape::at_least(0), Optional, "Its shield.";
    GAUGE "gauge" Shape::Amount, Optional, "Its action bar, from 0 to 100.";
    RESOURCES "resources" Shape::Map(Some(Kind::Resource), &Shape::at_least(0)), Optional, "What it has, by resource.";
    STAGES "stages" Shape::Map(Some(Kind::Stat), &Shape::INTEGER), Optional, "Its stages, by stat.";
    STATUSES "statuses" some!(Shape::OneOf(&[Shape::Reference(Kind::Status), Shape::Block(&given_status::BLOCK)])), Optional, "The statuses that it holds.";
    PP "pp" BY_MOVE, Optional, "The uses left, by move.";
    COOLDOWNS "cooldowns" BY_MOVE, Optional, "The turns to wait, by move.";
    DOES "does" some!(STEP), Optional, "Its choices in order; after the last it waits.";
});

keys!(given_status "a given status" {
    STATUS "status" Shape::Reference(Kind::Status), Required, "The status.";
    STACKS "stacks" Shape::at_least(1), OrNumber(1.0), "Its stacks.";
    TURNS "turns" Shape::at_least(0), Optional, "Its turns left; by default its own duration.";
    COUNTER "counter" Shape::at_least(0), Optional, "Its counter; by default its own.";
    SOURCE "source" Shape::Text, Optional, "The tag of whoever applied it.";
});

keys!(given_field "a given field" {
    FIELD "field" Shape::Reference(Kind::Field), Required, "The field.";
    SIDE "side" Shape::Word(GivenSide::LIST), OrText("both"), "Where a side field is.";
    STACKS "stacks" Shape::at_least(1), OrNumber(1.0), "Its stacks.";
    TURNS "turns" Shape::at_least(0), Optional, "Its turns left; by default its own duration.";
    SOURCE "source" Shape::Text, Optional, "The tag of whoever set it.";
});

keys!(dice "a scenario's dice" {
    HIT "hit" OUTCOMES, OrText("always"), "Accuracy. A number from 0 to 1 is the roll, which must be under the chance. In a list each draw takes the next value, and the last goes on.";
    CRIT "crit" OUTCOMES, OrText("never"), "Critical hits.";
    CHANCE "chance" OUTCOMES, OrText("never"), "The `chance` of a trigger or an effect, and `chance()`.";
    ROLL "roll" some!(Shape::OneOf(&[Shape::Word(RollPick::LIST), Shape::Amount])), OrText("middle"), "`random()` and `randint()`. A number is the way from the lowest, 0, to the highest, 1.";
    HIT_TYPE "hitType" Shape::WordOrReference(HitTypePick::LIST, Kind::HitType), OrText("none"), "The hit type that comes up, `none` or `random`.";
    TIE "tie" PICKS, OrText("first"), "Who goes first at equal speed.";
    TARGET "target" PICKS, OrText("first"), "Random targets and replacements.";
});

keys!(pattern "an expected event" {
    EVENT "event" Shape::Word(LogEvent::LIST), Required, "Its kind. Every other key that is given must match.";
    TIMES "times" Shape::at_least(1), Optional, "Exactly how often it happens.";
    TURN "turn" Shape::at_least(0), Optional, "The turn; 0 is before the first.";
    MONSTER "monster" Shape::Text, Optional, "The tag of the monster that it is about.";
    SOURCE "source" Shape::Text, Optional, "The tag of the monster behind it.";
    ACTOR "actor" Shape::Text, Optional, "The tag of the monster whose turn it is.";
    SIDE "side" Shape::Text, Optional, "`A` or `B`, for a side field.";
    WINNER "winner" Shape::Text, Optional, "`A` or `B`.";
    MOVE "move" Shape::Reference(Kind::Move), Optional, "The move.";
    STATUS "status" Shape::Reference(Kind::Status), Optional, "The status.";
    FIELD "field" Shape::Reference(Kind::Field), Optional, "The field.";
    STAT "stat" Shape::Reference(Kind::Stat), Optional, "The stat.";
    ITEM "item" Shape::Reference(Kind::Item), Optional, "The item.";
    TYPE "type" Shape::Reference(Kind::Type), Optional, "The type.";
    RESOURCE "resource" Shape::Reference(Kind::Resource), Optional, "The resource.";
    COUNTER "counter" Shape::at_least(0), Optional, "The counter afterwards.";
    HIT_TYPE "hit_type" Shape::Reference(Kind::HitType), Optional, "The hit type.";
    AMOUNT "amount" Shape::at_least(0), Optional, "The HP lost or regained, the shield gained, or the resource left.";
    ABSORBED "absorbed" Shape::at_least(0), Optional, "The damage that a shield took.";
    HP "hp" Shape::at_least(0), Optional, "The HP left afterwards.";
    STACKS "stacks" Shape::at_least(0), Optional, "The stacks afterwards.";
    PHASE "phase" Shape::at_least(2), Optional, "The number of the phase that begins.";
    CELL "cell" Shape::Text, Optional, "On the whole board, as in `3,1`.";
    TIME "time" Shape::Amount, Optional, "The action value so far.";
    LEFT "left" Shape::Amount, Optional, "The action value left to wait.";
    REASON "reason" Shape::Text, Optional, "Why a value changes.";
    BY "by" Shape::Text, Optional, "The id of the entry behind it.";
    TO "to" Shape::Amount, Optional, "What the value becomes.";
    CHANGE "change" Shape::INTEGER, Optional, "Of the stage, the bar, the cooldowns, the PP or the resource.";
    MULTIPLIER "multiplier" Shape::Amount, Optional, "The type chart's.";
    TEXT "text" Shape::Text, Optional, "A part of its line in the log.";
});

keys!(expectation "an expectation" {
    NAME "name" Shape::Text, Required, "What it claims.";
    TEAMS "teams" SIDES, Optional, "Two teams, or one that plays itself: each saved, `random` or written out. By default random teams.";
    CAMPAIGN "campaign" Shape::Reference(Kind::Campaign), Optional, "Runs this campaign, so that the score is its clear rate. `teams` may then give another party.";
    MONSTER "monster" Shape::Reference(Kind::Species), Optional, "In place of `teams`: one species, in duels against the others.";
    EACH "each" Shape::Word(Entrants::LIST), Optional, "In place of `teams`: every monster or every team, against the others.";
    SCORE "score" Shape::Text, Optional, "A band for the first team's score, such as `45%..55%` or `<60%`.";
    DRAWS "draws" Shape::Text, Optional, "A band for the share of draws.";
    MEDIAN_TURNS "medianTurns" Shape::Text, Optional, "A band for the median length, such as `<30`.";
    AI "ai" Shape::Text, OrText("normal"), "As for `--ai`.";
    RULESET "ruleset" Shape::Reference(Kind::Ruleset), Optional, "The rule set that its battles are fought under; by default that of `--ruleset`.";
    FIELDS "fields" FIELD_IDS, Optional, "As for `--fields`.";
    SEED "seed" Shape::INTEGER, OrNumber(1.0), "As for `--seed`, within 32 bits.";
    MAX_BATTLES "maxBattles" BATTLES, OrNumber(512_000.0), "The most battles in a match-up, after which it is undecided, and fails.";
});

keys!(golden "a golden" {
    NAME "name" Shape::Text, Required, "Unique in the setup, as its file goes by it.";
    TEAMS "teams" SIDES, Optional, "Two teams, or one that plays itself: each saved or written out. This or `campaign` is needed.";
    CAMPAIGN "campaign" Shape::Reference(Kind::Campaign), Optional, "Records runs of this campaign. `teams` may then give another party.";
    AI "ai" Shape::Text, OrText("easy"), "`easy` or `first-usable`, which never change, or a priority list that falls back on one; one, or one for each team.";
    RULESET "ruleset" Shape::Reference(Kind::Ruleset), Optional, "The rule set that its battles are fought under, whatever `--ruleset` says.";
    FIELDS "fields" FIELD_IDS, Optional, "As for `--fields`.";
    SEED "seed" Shape::INTEGER, OrNumber(1.0), "As for `--seed`, within 32 bits.";
    COUNT "count" BATTLES, OrNumber(200.0), "The battles in its summary.";
    LOGS "logs" Shape::List(&Shape::at_least(0)), Optional, "The battles to record whole, as for `--index`; by default battle 0.";
});

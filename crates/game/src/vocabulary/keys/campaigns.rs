//! The keys of an enemy team's encounter, and of the files in `Campaigns/`.

use super::{member, start_field};
use crate::keys;
use crate::vocabulary::Presence::{Optional, OrBool, OrNumber, Required};
use crate::vocabulary::{Block, Key, Kind, Shape, Slot, Unit};

/// `true` for all, or a list of those that are meant.
macro_rules! all_or {
    ($kind:expr) => {
        Shape::OneOf(&[Shape::Bool, Shape::List(&Shape::Reference($kind))])
    };
}

const CONDITION: Shape = Shape::formula(Slot::Encounter, Unit::Condition);
const GOALS: Shape = Shape::OneOf(&[CONDITION, Shape::List(&CONDITION)]);
const START_FIELDS: Shape = Shape::List(&Shape::Block(&start_field::BLOCK));
const PERCENT: Shape = Shape::Integer { min: 0, max: 100 };
pub(super) const BAG: Shape = Shape::Map(Some(Kind::Move), &Shape::at_least(0));

keys!(encounter "an encounter" {
    ACTIVE "active" Shape::at_least(1), Optional, "How many of the enemies are on the field at once; by default the rules' `team.active`.";
    FIELDS "fields" START_FIELDS, Optional, "Set after the rules' own. The party is `side1`.";
    WIN "win" GOALS, Optional, "The party also wins once this holds, or any of a list, as in `B1.fainted` or `turn >= 5`.";
    LOSE "lose" GOALS, Optional, "It also loses once this does, as in `A4.fainted`.";
    PHASES "phases" Shape::List(&Shape::Block(&phase::BLOCK)), Optional, "Those after the first, in order. Formulas read the number of the present one as `phase`.";
});

keys!(phase "a phase" {
    NAME "name" Shape::Text, Optional, "Shown to players.";
    WHEN "when" CONDITION, Optional, "It begins after a turn in which this holds. It also begins once no enemy is left, while reinforcements are still to come.";
    MESSAGE "message" Shape::Message(&[]), Optional, "Logged as it begins, in place of the usual line.";
    FIELDS "fields" START_FIELDS, Optional, "Set as it begins.";
    STATUSES "statuses" Shape::List(&Shape::Reference(Kind::Status)), Optional, "Given to the team's first member as it begins.";
    REINFORCEMENTS "reinforcements" Shape::List(&Shape::Block(&member::BLOCK)), Optional, "Members that join as it begins. Their tags follow those of the earlier ones.";
});

keys!(campaign "a campaign" {
    VERSION "version" Shape::Integer { min: 1, max: 1 }, OrNumber(1.0), "The version of the format of campaigns.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the file's name.";
    DESCRIPTION "description" Shape::Text, Optional, "Words for readers.";
    PARTY "party" Shape::Reference(Kind::Team), Required, "The team that goes through it.";
    CARRY "carry" Shape::Block(&carry::BLOCK), Optional, "What the party keeps from one encounter to the next.";
    BETWEEN "between" Shape::Block(&interlude::BLOCK), Optional, "What happens between every two encounters.";
    ENCOUNTERS "encounters" Shape::List(&Shape::Block(&campaign_step::BLOCK)), Required, "In order. A run ends at the first that the party does not win.";
});

keys!(campaign_step "an encounter of a campaign" {
    NAME "name" Shape::Text, Optional, "Shown in reports; by default its teams' names.";
    TEAM "team" Shape::Reference(Kind::Team), Optional, "The enemies. This or `oneOf` is needed.";
    ONE_OF "oneOf" Shape::List(&Shape::Block(&weighted_team::BLOCK)), Optional, "A table from which each run draws the enemies.";
    AFTER "after" Shape::Block(&interlude::BLOCK), Optional, "What happens once it is won. Each key takes the place of that in `between`.";
});

keys!(weighted_team "a row of a table of encounters" {
    TEAM "team" Shape::Reference(Kind::Team), Required, "The enemies.";
    WEIGHT "weight" Shape::Amount, OrNumber(1.0), "Its chance is in proportion to this.";
});

keys!(carry "what carries over" {
    HP "hp" Shape::Bool, OrBool(true), "Whether wounds stay.";
    FAINTING "fainting" Shape::Bool, Optional, "Whether the fainted stay so; by default as `hp`. If not, and wounds stay, they come back with 1 HP.";
    PP "pp" Shape::Bool, OrBool(true), "Whether spent PP stay spent.";
    RESOURCES "resources" all_or!(Kind::Resource), Optional, "All, none, or these; by default those that start full, as mana does and rage does not.";
    STATUSES "statuses" all_or!(Kind::Status), OrBool(false), "These, or with `true` those that are kept on the bench.";
    ITEMS "items" Shape::Bool, OrBool(false), "Whether a held item that was used up, lost or stolen stays so.";
    BAG "bag" Shape::Bool, OrBool(true), "Whether the bag stays as it was left. If not, it is as at the start, with the latest rewards.";
});

keys!(interlude "what happens between encounters" {
    LEVELS "levels" Shape::at_least(0), Optional, "Each member gains so many, up to the rules' highest, with the HP, the form and the moves that they bring.";
    REWARDS "rewards" BAG, Optional, "Consumables that go into the bag, and how many of each.";
    REST "rest" Shape::Block(&rest::BLOCK), Optional, "What the party regains.";
    USE "use" all_or!(Kind::Move), Optional, "The moves and consumables that the party may then use on itself, or `true` for all that can be; by default all if there is a `list`.";
    LIST "list" Shape::Reference(Kind::List), Optional, "The priority list that says when to use them, in place of the party's AI.";
});

keys!(rest "a rest" {
    HP "hp" PERCENT, OrNumber(0.0), "Percent of its maximum HP that each member regains, unless it has fainted.";
    REVIVE "revive" PERCENT, OrNumber(0.0), "Percent of its maximum HP that a fainted member comes back with.";
    PP "pp" PERCENT, OrNumber(0.0), "Percent of each move's PP.";
    RESOURCES "resources" Shape::Map(Some(Kind::Resource), &PERCENT), Optional, "Percent of the most, by resource.";
    CURE "cure" Shape::Bool, OrBool(false), "Whether the statuses that carry over end.";
});

//! The keys of a rule set.

use crate::keys;
use crate::vocabulary::Presence::{Optional, Required};
use crate::vocabulary::{Block, Key, Kind, Shape};

keys!(ruleset "a rule set" {
    ID "id" Shape::Id(Kind::Ruleset), Required, "As `--ruleset` takes it.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the id.";
    DESCRIPTION "description" Shape::Text, Optional, "What it is for.";
    BANS "bans" Shape::Block(&bans::BLOCK), Optional, "What no team may have.";
    TEAM "team" Shape::Block(&ruleset_team::BLOCK), Optional, "Team sizes and clauses, in place of the rules' own.";
    LEVEL "level" Shape::Block(&ruleset_level::BLOCK), Optional, "A range of levels within the rules' own.";
    TEAM_LIMITS "teamLimits" Shape::Map(Some(Kind::Status), &Shape::at_least(0)), Optional, "By status, a `teamLimit` in place of its own; 0 is no limit.";
});

keys!(bans "a rule set's bans" {
    SPECIES "species" Shape::List(&Shape::Reference(Kind::Species)), Optional, "The banned species.";
    MOVES "moves" Shape::List(&Shape::Reference(Kind::Move)), Optional, "The banned moves. An effect can still call one.";
    ABILITIES "abilities" Shape::List(&Shape::Reference(Kind::Ability)), Optional, "The banned abilities.";
    ITEMS "items" Shape::List(&Shape::Reference(Kind::Item)), Optional, "The banned items.";
});

keys!(ruleset_team "a rule set's team rules" {
    MIN "min" Shape::at_least(1), Optional, "The fewest members; by default the rules'.";
    MAX "max" Shape::at_least(1), Optional, "The most members, and the size of a random team; by default the rules'.";
    SPECIES_CLAUSE "speciesClause" Shape::Bool, Optional, "Whether a team's species must differ; by default as in the rules.";
    ITEM_CLAUSE "itemClause" Shape::Bool, Optional, "Whether a team's items must differ; by default as in the rules.";
    CHOOSE_LEADS "chooseLeads" Shape::Bool, Optional, "Whether each side chooses who starts on the field; by default as in the rules.";
});

keys!(ruleset_level "a rule set's level range" {
    MIN "min" Shape::at_least(0), Optional, "The lowest level; by default the rules'.";
    MAX "max" Shape::at_least(0), Optional, "The highest level; by default the rules'.";
    DEFAULT "default" Shape::INTEGER, Optional, "The level of random teams; by default the nearest to the rules' that is in range.";
});

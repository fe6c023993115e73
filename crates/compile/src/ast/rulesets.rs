//! Rule sets, and what the rules ask of a team under one.

use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::source::Setting;

use super::{Entry, Map, Maybe, Name, Rules, Setup};

#[derive(Debug)]
pub struct Ruleset {
    pub entry: Entry,
    pub bans: Vec<(Kind, Name)>,
    /// Only those that it gives itself.
    pub bounds: TeamBounds,
    /// By status.
    pub team_limits: Map<i32>,
}

/// The rules for teams that a rule set can change.
#[derive(Clone, Copy, Debug, Default)]
pub struct TeamBounds {
    pub min: Maybe<i32>,
    pub max: Maybe<i32>,
    pub species_clause: Maybe<bool>,
    pub item_clause: Maybe<bool>,
    pub choose_leads: Maybe<bool>,
    pub level_min: Maybe<i32>,
    pub level_max: Maybe<i32>,
    pub level_default: Maybe<i32>,
}

impl Rules {
    /// Its own, but for those that a rule set gives.
    pub fn bounds(&self, ruleset: Option<&Ruleset>) -> TeamBounds {
        let given = ruleset.map(|ruleset| ruleset.bounds).unwrap_or_default();
        let in_range = self.level_default.map(|level| {
            let value = given.level_max.map_or(level.value, |max| level.value.min(max.value));
            Setting { value: given.level_min.map_or(value, |min| value.max(min.value)), ..level }
        });
        TeamBounds {
            min: given.min.or(self.team_min),
            max: given.max.or(self.team_max),
            species_clause: given.species_clause.or(self.species_clause),
            item_clause: given.item_clause.or(self.item_clause),
            choose_leads: given.choose_leads.or(self.choose_leads),
            level_min: given.level_min.or(self.level_min),
            level_max: given.level_max.or(self.level_max),
            level_default: given.level_default.or(in_range),
        }
    }
}

impl Setup {
    pub fn rulesets(&self) -> &[Ruleset] {
        self.rules.as_ref().map_or(&[], |rules| &rules.rulesets)
    }

    /// The one in force.
    pub fn ruleset(&self) -> Option<&Ruleset> {
        self.rulesets().get(self.chosen_ruleset?)
    }
}

//! One of the match-ups of a study that has several.

use crate::teams::TeamSpec;
use crate::{Conditions, Matchup, MatchupSpec, own_seed};

#[derive(Clone, Debug)]
pub struct NamedMatchup {
    pub name: String,
    pub spec: MatchupSpec,
    /// Whether it names its AIs, even if they are the same as the study's.
    pub has_own_ai: bool,
    /// What the whole study asked for, if this match-up's own settings differ.
    shared: Option<MatchupSpec>,
}

impl NamedMatchup {
    /// None if there are several, which may each have other conditions.
    pub fn teams_of_only(all: &[Self]) -> &[TeamSpec] {
        if let [only] = all { &only.spec.teams } else { &[] }
    }

    /// Named after its teams.
    pub fn new(spec: MatchupSpec) -> Self {
        let name = match &spec.teams {
            [TeamSpec::Monster(one), TeamSpec::OtherThan(other)] if one == other => {
                format!("{one} against the cast")
            }
            [TeamSpec::Random, TeamSpec::Random] => "random teams".into(),
            [a @ TeamSpec::Campaign(name), b] if a == b => format!("the campaign {name}"),
            [party, TeamSpec::Campaign(name)] => format!("{party} in the campaign {name}"),
            [a, b] if a == b => format!("{a} against itself"),
            [a, b] => format!("{a} against {b}"),
        };
        Self { name, spec, has_own_ai: false, shared: None }
    }

    /// Its seed is derived from its name, so that adding or moving a match-up changes no other.
    pub fn on_its_own_dice(name: Option<String>, spec: MatchupSpec, shared: &MatchupSpec) -> Self {
        let unnamed = Self::new(spec);
        let name = name.unwrap_or(unnamed.name);
        Self {
            spec: MatchupSpec { seed: own_seed(shared.seed, &name), ..unnamed.spec },
            name,
            has_own_ai: false,
            shared: Some(shared.clone()),
        }
    }

    /// Its settings if the study had another seed.
    pub fn with_seed(&self, seed: i64) -> MatchupSpec {
        MatchupSpec {
            seed: if self.shared.is_some() { own_seed(seed, &self.name) } else { seed },
            ..self.spec.clone()
        }
    }

    /// The conditions of the whole study, given its own match-up.
    pub fn shared_conditions(&self, matchup: &Matchup) -> Conditions {
        match &self.shared {
            Some(MatchupSpec { ai, fields, seed, .. }) => Conditions {
                ai: ai.clone(),
                fields: fields.clone(),
                seed: *seed,
                ..matchup.shared_conditions()
            },
            None => matchup.shared_conditions(),
        }
    }
}

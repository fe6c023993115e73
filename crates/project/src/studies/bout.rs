//! `bout`.

use serde::{Deserialize, Serialize};
use tiltyard_game::vocabulary::Level;
use tiltyard_study::{Matchup, bout};

use super::session::{Session, WithoutTeams, each_matchup};
use super::{Matchups, OptionError, Studied, Study};
use crate::shards::Sharding;
use crate::{Context, Error, Job};

/// Sets one AI against another: the two of the conditions, or else `expert` and `normal`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bout {
    /// What every study takes.
    pub study: Study,
    /// Who fights.
    pub matchups: Matchups,
}

impl Job for Bout {
    type Answer = Studied<bout::Bout>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        if self.matchups.one_way {
            return Err(OptionError::OneWayBout.into());
        }
        let (session, mut matchups) =
            Session::with_matchups(&self.study, context, &self.matchups, WithoutTeams::Usual)?;
        let usual = match context.sharding.and_then(Sharding::usual_level) {
            Some(level) => [level, Level::Easy],
            None => [Level::Expert, Level::Normal],
        };
        let asked = self.study.conditions.ai.clone().unwrap_or(usual.map(Into::into));
        matchups
            .iter_mut()
            .filter(|matchup| !matchup.has_own_ai)
            .for_each(|matchup| matchup.spec.ai = asked.clone());
        session.each_variant(None, |runner, writer, version| {
            each_matchup(runner, &matchups, |spec| {
                let matchup = Matchup::new(version, spec)?;
                Ok(Studied::new(bout::bout(runner, &matchup, session.budget())?, |bout| writer.bout(bout)))
            })
        })
    }
}

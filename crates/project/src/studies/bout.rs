//! `bout`.

use serde::{Deserialize, Serialize};
use tiltyard_game::vocabulary::Level;
use tiltyard_study::{Matchup, MatchupSpec, bout};

use super::session::{Session, WithoutTeams, each_matchup};
use super::{Matchups, OptionError, Studied, Study};
use crate::{Context, Error, Job};

/// Sets one AI against another: the two of the conditions, or else `normal` and `easy`.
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
        let (session, matchups) =
            Session::with_matchups(&self.study, context, &self.matchups, WithoutTeams::Usual)?;
        let asked = self.study.conditions.ai.unwrap_or([Level::Normal, Level::Easy]);
        session.each_variant(None, |runner, writer, version| {
            each_matchup(&matchups, |spec| {
                let ai = if spec.ai == session.setup.spec.ai { asked } else { spec.ai };
                let matchup = Matchup::new(version, &MatchupSpec { ai, ..spec.clone() })?;
                Ok(Studied::new(bout::bout(runner, &matchup, session.budget())?, |bout| writer.bout(bout)))
            })
        })
    }
}

//! `weigh`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tiltyard_study::Matchup;
use tiltyard_study::weigh::{WeighPlan, Weighing};

use super::session::{Session, WithoutTeams, each_matchup};
use super::{Matchups, OptionError, Studied, Study};
use crate::{Context, Error, Job};

/// Finds what each move, ability, item and stat of team A is worth.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weigh {
    /// What every study takes.
    pub study: Study,
    /// Who fights.
    pub matchups: Matchups,
    /// The percent by which each stat is raised, by default 10. `None` leaves the stats out.
    pub nudge: Option<i32>,
}

impl Weigh {
    /// The default nudge.
    pub const USUAL_NUDGE: i32 = 10;
    /// What a nudge may be.
    pub const NUDGES: RangeInclusive<i32> = -99..=1000;
}

impl Default for Weigh {
    fn default() -> Self {
        Self { study: Study::default(), matchups: Matchups::default(), nudge: Some(Self::USUAL_NUDGE) }
    }
}

impl Job for Weigh {
    type Answer = Studied<Weighing>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        let (low, high) = Self::NUDGES.into_inner();
        OptionError::check("nudge", self.nudge.unwrap_or(0).into(), low.into()..=high.into())?;
        let (session, matchups) =
            Session::with_matchups(&self.study, context, &self.matchups, WithoutTeams::Usual)?;
        let plan =
            WeighPlan { nudge: self.nudge.map(|percent| f64::from(percent) / 100.0), ..WeighPlan::ENTRIES };
        session.each_variant(None, |runner, writer, version| {
            each_matchup(runner, &matchups, |spec| {
                let weighing = plan.run(runner, &Matchup::new(version, spec)?, session.budget())?;
                let battles = weighing.weights.iter().map(|weight| weight.battles).sum();
                session.mention_orders(
                    runner,
                    version,
                    &spec.teams,
                    battles,
                    Studied::new(weighing, |weighing| writer.weighing(weighing)),
                )
            })
        })
    }
}

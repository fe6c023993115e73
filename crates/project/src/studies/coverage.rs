//! `coverage`.

use serde::{Deserialize, Serialize};
use tiltyard_study::coverage::{self, Among, USUAL_COUNT};
use tiltyard_study::{Budget, NamedMatchup};

use super::output::Attachment;
use super::session::{Session, WithoutTeams, each_matchup};
use super::{Matchups, OptionError, Studied, Study};
use crate::{Context, Error, Job};

/// Finds the moves, triggers and branches of formulas that never run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Coverage {
    /// What every study takes.
    pub study: Study,
    /// Who fights; by default the saved teams, and as often random ones.
    pub matchups: Matchups,
}

impl Job for Coverage {
    type Answer = Studied<coverage::Coverage>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        let (session, mut matchups) =
            Session::with_matchups(&self.study, context, &self.matchups, WithoutTeams::None)?;
        let count = match session.budget() {
            Budget::Usual => USUAL_COUNT,
            Budget::Count(count) => count,
            Budget::Precision(..) => return Err(OptionError::CoveragePrecision.into()),
        };
        let among = match self.study.conditions.ai {
            _ if !matchups.is_empty() => Among::Given,
            Some(_) => Among::All,
            None => Among::AllPartlyEasy,
        };
        if matchups.is_empty() {
            matchups.push(NamedMatchup::new(session.setup.spec.clone()));
        }
        session.each_variant((matchups.len() == 1).then_some(Attachment::Lcov), |runner, writer, version| {
            each_matchup(runner, &matchups, |spec| {
                let coverage = coverage::Coverage::measure(runner, version, spec, among, count)?;
                let mut studied = Studied::new(coverage, |coverage| writer.coverage(coverage));
                studied.cases[0].result.sources = Default::default();
                Ok(studied)
            })
        })
    }
}

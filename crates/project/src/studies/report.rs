//! `report`.

use serde::{Deserialize, Serialize};
use tiltyard_study::Matchup;
use tiltyard_study::balance_report::BalanceReport;
use tiltyard_study::search::{ExploitPlan, USUAL_GENERATIONS};

use super::session::Session;
use super::{Studied, Study};
use crate::check::Review;
use crate::{Context, Error, Job};

/// Reports on a whole game's balance, with findings in plain words.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Report {
    /// What every study takes.
    pub study: Study,
    /// Also searches for the team that best beats the field.
    pub exploit: bool,
}

impl Job for Report {
    type Answer = Studied<BalanceReport>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        let session = Session::new(&self.study, context)?;
        let spec = &session.setup.spec;
        let plan =
            self.exploit.then_some(ExploitPlan { against: Vec::new(), generations: USUAL_GENERATIONS });
        session.each_variant(None, |runner, writer, version| {
            let matchup = Matchup::new(version, spec)?;
            let report = BalanceReport::run(runner, &matchup, spec, session.budget(), plan.as_ref())?;
            let review = Review::of(&self.study.setup, session.setup.folder(), version.input.clone())?;
            let findings: Vec<_> = review.run(context)?.findings().collect();
            let mut studied = Studied::new(report, |report| writer.report(report, &findings));
            studied.cases[0].result.coverage.sources = Default::default();
            Ok(studied)
        })
    }
}

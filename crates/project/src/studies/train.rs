//! `train`.

use serde::{Deserialize, Serialize};
use tiltyard_player::Level;
use tiltyard_study::players::{self, Training};
use tiltyard_study::{Budget, Matchup};

use super::output::Attachment;
use super::session::{Session, WithoutTeams};
use super::{Matchups, OptionError, Studied, Study};
use crate::setup::Teams;
use crate::{Context, Error, Job};

const USUAL_EFFORT: f64 = 4.0;
/// The battles for each point of the curve.
const USUAL_COUNT: u64 = 2000;

/// Trains a player for longer than a study would. An output file that ends in `.player` gets the player.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Train {
    /// What every study takes. Its first AI is the player to begin with, and its second the opponent that measures it.
    /// Where they are the same, the opponent is `hard`.
    pub study: Study,
    /// The teams to train with; by default random ones.
    pub teams: Teams,
    /// How many times the most that a first training takes; by default 4.
    pub effort: Option<f64>,
}

impl Job for Train {
    type Answer = Studied<Training>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        let effort = self.effort.unwrap_or(USUAL_EFFORT);
        OptionError::check("effort", effort, 0.01..=1000.0)?;
        let asked = Matchups::from(self.teams.clone());
        let (session, matchups) = Session::with_matchups(&self.study, context, &asked, WithoutTeams::None)?;
        let count = match session.exact_budget() {
            Budget::Usual => USUAL_COUNT,
            Budget::Count(count) => count,
            Budget::Precision(..) => return Err(OptionError::TrainingPrecision.into()),
        };
        let mut spec = matchups.first().map_or(&session.setup.spec, |matchup| &matchup.spec).clone();
        spec.ai = match self.study.conditions.ai.clone() {
            Some([start, opponent]) if start != opponent => [start, opponent],
            Some([start, _]) => [start, Level::Hard.into()],
            None => [Level::Expert.into(), Level::Hard.into()],
        };
        session.each_variant(Some(Attachment::Player), |runner, writer, version| {
            let training = players::train(runner, &Matchup::new(version, &spec)?, effort, count)?;
            Ok(Studied::new(training, |training| writer.training(training)))
        })
    }
}

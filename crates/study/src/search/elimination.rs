//! Finds the best of many teams by giving more battles to fewer of them.

use tiltyard_game::ir::Team;

use crate::statistics::Sample;
use crate::teams::TeamSource;
use crate::{Error, Matchup, Runner};

/// What a lead of all one's HP is worth beside a win. It tells apart teams that always win or lose.
const LEAD: f64 = 0.25;

#[derive(Clone)]
pub(super) struct Candidate {
    pub team: Team,
    /// Its battles so far.
    sum: Sample,
}

impl Candidate {
    pub fn new(team: Team) -> Self {
        Self { team, sum: Sample::default() }
    }

    fn merit(&self) -> f64 {
        (self.sum.half_points as f64 / 2.0 + LEAD * self.sum.lead as f64 / 1000.0) / self.sum.battles as f64
    }
}

/// How many of the best candidates stay in, and how many more battles each of them fights.
pub(super) type Stage = (usize, u64);

/// Gives the candidates of the last stage, the best first; or with `sign` −1, the worst. In a stage they all
/// meet the same opponents, team B of `trial`, on the same dice.
pub(super) fn eliminate(
    runner: &Runner,
    trial: &Matchup,
    mut candidates: Vec<Candidate>,
    stages: &[Stage],
    sign: f64,
) -> Result<Vec<Candidate>, Error> {
    for &(places, battles) in stages {
        candidates.truncate(places);
        let stage = trial.reseeded(&format!("heat of {places}"));
        candidates = runner.map(&candidates, |candidate| {
            let matchup = stage.between(TeamSource::Fixed(&candidate.team).unnamed(), stage.teams[1].clone());
            Ok(Candidate {
                sum: candidate.sum.plus(runner.totals(&matchup, 0..battles)?.sum),
                team: candidate.team.clone(),
            })
        })?;
        candidates.sort_by(|one, other| (sign * other.merit()).total_cmp(&(sign * one.merit())));
    }
    Ok(candidates)
}

pub(super) fn battles_in(stages: &[Stage]) -> u64 {
    stages.iter().map(|&(places, battles)| places as u64 * battles).sum()
}

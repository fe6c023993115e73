//! The worst and the best that one monster can bring.

use serde::Serialize;
use tiltyard_battle::TeamId;
use tiltyard_game::ir::{SpeciesId, Team};

use super::elimination::{Candidate, Stage, eliminate};
use crate::statistics::{Estimate, Figures};
use crate::teams::{TeamSource, first_loadout, inline_text};
use crate::{Error, Matchup, Runner};

/// A species' first loadout, and random ones.
pub const CANDIDATES: usize = 32;
const OPENING: Stage = (CANDIDATES, 16);
const FINALS: [Stage; 2] = [(8, 48), (3, 128)];
const CONFIRMATION: u64 = 800;
const MIN_SHARE: u64 = 8;

#[derive(Clone, Debug, Serialize)]
pub struct LoadoutRange {
    pub worst: Loadout,
    pub best: Loadout,
}

impl LoadoutRange {
    /// About what finding one takes.
    pub(crate) const BATTLES: u64 = 3650;
}

#[derive(Clone, Debug, Serialize)]
pub struct Loadout {
    /// As it is written inline.
    pub team: String,
    /// Against the others' random loadouts.
    pub score: Estimate,
    #[serde(skip)]
    pub loadout: Team,
}

fn trial<'a>(base: &Matchup<'a>, id: SpeciesId, field: &'a [TeamSource]) -> Matchup<'a> {
    let part = format!("loadouts of {}", &base.game.texts[base.game.species[id].id]);
    base.between(TeamSource::Lone(id).unnamed(), TeamSource::OneOf(field).unnamed()).reseeded(&part)
}

/// The best first.
fn candidates(runner: &Runner, trial: &Matchup, id: SpeciesId) -> Result<Vec<Candidate>, Error> {
    let first = Team::of(vec![first_loadout(trial.game, id, trial.level)]);
    let drawn = (1..CANDIDATES as u64).map(|at| trial.team(TeamId::A, 2 * at).into_owned());
    eliminate(
        runner,
        trial,
        std::iter::once(first).chain(drawn).map(Candidate::new).collect(),
        &[OPENING],
        1.0,
    )
}

pub(crate) fn best_loadout(
    runner: &Runner,
    base: &Matchup,
    id: SpeciesId,
    field: &[TeamSource],
) -> Result<Team, Error> {
    let trial = trial(base, id, field);
    Ok(eliminate(runner, &trial, candidates(runner, &trial, id)?, &FINALS, 1.0)?.swap_remove(0).team)
}

pub(crate) fn loadout_range(
    runner: &Runner,
    base: &Matchup,
    id: SpeciesId,
    field: &[TeamSource],
) -> Result<LoadoutRange, Error> {
    let trial = trial(base, id, field);
    let candidates = candidates(runner, &trial, id)?;
    let extreme = |candidates, sign| {
        let loadout = eliminate(runner, &trial, candidates, &FINALS, sign)?.swap_remove(0).team;
        // Each opponent gets the same share, since the draw of opponents can be the largest noise.
        let (all, each) = ([TeamSource::OneOf(field)], CONFIRMATION / field.len() as u64 / 2 * 2);
        let (opponents, each) = if each < MIN_SHARE { (&all[..], CONFIRMATION) } else { (field, each) };
        let parts = opponents.iter().enumerate().map(|(at, opponent)| {
            let fresh = trial.between(TeamSource::Fixed(&loadout).unnamed(), opponent.unnamed());
            runner.totals(&fresh.reseeded(&format!("confirmation {at}")), 0..each)
        });
        let score = Figures::of(&parts.collect::<Result<Vec<_>, _>>()?).score;
        Ok::<_, Error>(Loadout { team: inline_text(base.game, &loadout), score, loadout })
    };
    let (worst, best) =
        (extreme(candidates.iter().rev().cloned().collect(), -1.0)?, extreme(candidates, 1.0)?);
    // Where the loadout makes no difference, noise decides which is which.
    Ok(if worst.score.value <= best.score.value {
        LoadoutRange { worst, best }
    } else {
        LoadoutRange { worst: best, best: worst }
    })
}

//! The referee's side of a match: its seed, and the rulings of its rounds.

use tiltyard_battle::Seating;
use tiltyard_battle::engine::Lineup;
use tiltyard_battle::engine::refereeing::{self as engine, RulingId, Unused};
use tiltyard_game::ir::Game;
use tiltyard_game::ir::rulings::{Override, Rulings, SuppliedRoll};
use tiltyard_game::ir::script::Script;
use tiltyard_player::rulings::{resolve, why_unused};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::{Sources, Span};

use crate::Error;

/// Whether a seed is too long to be found by trying. A match's dice are hashed if its seed is; with a short one that
/// would hide nothing, so the match has the dice of any other battle of that seed.
pub fn is_secret(seed: i64) -> bool {
    seed.unsigned_abs() >= 1 << 53
}

#[expect(clippy::disallowed_methods, reason = "this is where a seed is drawn")]
pub fn draw_seed() -> Result<i64, Error> {
    loop {
        let seed = getrandom::u64().map_err(|cause| Error::NoRandomness(cause.to_string()))? as i64;
        if is_secret(seed) {
            return Ok(seed);
        }
    }
}

pub struct Referee<'a> {
    /// Those of earlier rounds, and then those of the script.
    pub rulings: Rulings,
    /// Where each override, and each roll, is in the script. Those of earlier rounds are not.
    places: [Vec<Option<Span>>; 2],
    sources: &'a Sources,
}

impl<'a> Referee<'a> {
    /// `sources` has the script, if there is one.
    pub fn new(earlier: Rulings, sources: &'a Sources) -> Self {
        let places = [earlier.overrides.len(), earlier.rolls.len()].map(|count| vec![None; count]);
        Self { rulings: earlier, places, sources }
    }

    pub fn add_round(&mut self, round: u32, script: &Script) {
        for each in &script.overrides {
            self.rulings.overrides.push(Override { round, ..each.value.clone() });
            self.places[0].push(Some(each.span));
        }
        for each in &script.rolls {
            self.rulings.rolls.push(SuppliedRoll { round, ..each.value.clone() });
            self.places[1].push(Some(each.span));
        }
    }

    /// `lineups` are by team.
    pub fn resolve<'g>(
        &mut self,
        game: &'g Game,
        lineups: &[Lineup<'g>; 2],
        seating: Seating,
    ) -> Result<engine::Rulings<'g>, Error> {
        resolve(&mut self.rulings, game, lineups, seating).map_err(|fault| self.error(vec![fault]))
    }

    /// Fails if any ruling was not used. In a round that was cut short, one whose time never came is no fault.
    pub fn check_used(&self, unused: Vec<(RulingId, Unused)>, is_cut_short: bool) -> Result<(), Error> {
        let faults = unused.into_iter().filter(|&(_, why)| !is_cut_short || why != Unused::NotReached);
        let faults: Vec<_> = faults.map(|(id, why)| (id, why_unused(&self.rulings, id, why))).collect();
        if faults.is_empty() { Ok(()) } else { Err(self.error(faults)) }
    }

    fn error(&self, faults: Vec<(RulingId, String)>) -> Error {
        let mut findings = Vec::new();
        for (id, message) in faults {
            let place = match id {
                RulingId::Override(at) => self.places[0][at],
                RulingId::Roll(at) => self.places[1][at],
            };
            let Some(span) = place else { return tiltyard_study::Error::BrokenRulings(message).into() };
            findings.push(Diagnostic::new(Rule::IllegalChoice, span, message));
        }
        Error::findings(&findings, self.sources)
    }
}

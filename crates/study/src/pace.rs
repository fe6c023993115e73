//! How many battles of a game fit in some work. Work is a count and never a time, so it is the same on every machine.

use tiltyard_battle::engine::Lineup;
use tiltyard_game::ir::Game;
use tiltyard_player::expert::training::Effort;
use tiltyard_player::{Ai, Level};

use crate::sampler::Sampler;
use crate::{Error, Matchup, Runner};

/// The battles that show how long one is.
const PILOT: u64 = 32;
/// What `expert` spends on a turn, on each choice that it weighs, and on a monster before a battle. 1 is about 10 ns.
const TURN: f64 = 500.0;
const CHOICE: f64 = 50.0;
const MONSTER: f64 = 400.0;
/// A playout of `search`, in turns of `expert`.
const PLAYOUT: f64 = 10.0;
const LEAST_WORK: u64 = 1_000_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    before: f64,
    each_turn: f64,
    pub turns: f64,
}

/// A share of the work of a game's first training, which grows with the game. The tiniest games get that of a small one.
pub(crate) fn work(game: &Game, share: f32) -> u64 {
    (Effort::first(game).work().max(LEAST_WORK) as f64 * f64::from(share)) as u64
}

impl Pace {
    /// Of random teams, played by the first AI.
    pub fn of(runner: &Runner, base: &Matchup) -> Result<Self, Error> {
        let game = base.game;
        let pilot = Matchup { ai: Ai::both(Level::Normal), ..base.with_seed(0) };
        let lineups: Vec<_> = (0..PILOT).flat_map(|battle| pilot.lineups(2 * battle)).collect();
        let members = || lineups.iter().flat_map(Lineup::members);
        let size = members().count() as f64 / lineups.len() as f64;
        let (moves, active) = (
            members().map(|unit| unit.moves.len()).sum::<usize>() as f64 / members().count() as f64,
            size.min(game.rules.active as f64),
        );
        let choosers = if game.rules.scheduler.is_simultaneous() { 2.0 * active } else { 1.0 };
        let slowness = if let Ai::Level(Level::Search(playouts)) = base.ai[0] {
            PLAYOUT * f64::from(playouts)
        } else {
            1.0
        };
        let mut sampler = Sampler::new(runner, &pilot, 0)?;
        let turns = (0..PILOT)
            .map(|battle| Ok(sampler.sample(2 * battle..2 * battle + 1)?.turns))
            .sum::<Result<i64, Error>>()? as f64
            / PILOT as f64;
        Ok(Self {
            before: 2.0 * size * (MONSTER + CHOICE * moves),
            each_turn: slowness * (TURN + CHOICE * choosers * moves * active),
            turns,
        })
    }

    /// Where battles last that long on average.
    pub fn with_turns(self, turns: f64) -> Self {
        Self { turns, ..self }
    }

    pub fn battles(self, work: u64) -> u64 {
        (work as f64 / (self.before + self.turns * self.each_turn)) as u64 + 1
    }
}

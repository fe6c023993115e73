//! How long a training goes on. It is measured in work, which is a count and never a time.

use tiltyard_game::ir::Game;

/// What each thing counts as. The figures are in rough proportion to their times, and 1 is about 10 ns.
pub(super) mod work {
    /// Of a move at a target, or of a threat.
    pub const ESTIMATE: u64 = 30;
    pub const FEATURE: u64 = 2;
    /// A hit, a trigger's firing or an effect.
    pub const STEP: u64 = 10;
    /// For each monster in a turn; and for each move that is made ready, or tested for whether it can be used.
    pub const MONSTER_OR_MOVE: u64 = 20;
    pub const NEW_MONSTER: u64 = 100;
}

const MILLION: u64 = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub(super) work: u64,
    /// Whether it ends sooner if it no longer gains.
    pub(super) stops_early: bool,
    /// The work that the player is taken to have behind it. The more there is, the smaller its steps.
    pub(super) experience: u64,
}

impl Effort {
    /// For a player that knows nothing of the game. What there is to learn grows faster than the game's entries,
    /// since they meet in pairs and in threes.
    pub fn first(game: &Game) -> Self {
        let tables = [
            game.allowed.species.len(),
            game.moves.len(),
            game.abilities.len(),
            game.items.len(),
            game.statuses.len(),
            game.fields.len(),
        ];
        let entries = tables.iter().sum::<usize>() as f64;
        let (small, large) = ((entries / 50.0).clamp(0.15, 1.0), entries / 115.0);
        let work = 1000.0 * small.max(large * large * large).min(22.0);
        Self { work: work as u64 * MILLION, stops_early: true, experience: 0 }
    }

    /// For one that has had its first training, on the teams that a study names.
    pub fn practice(game: &Game) -> Self {
        Self { work: 300 * MILLION, ..Self::first(game).of_trained_player(game) }
    }

    /// For one that knows nothing of the game, and is to win a run of so many encounters.
    pub fn for_run(encounters: usize) -> Self {
        Self { work: (200 + 100 * encounters.min(18) as u64) * MILLION, stops_early: false, experience: 0 }
    }

    /// For one that was trained on another version.
    pub fn adapting(game: &Game) -> Self {
        Self { work: 150 * MILLION, stops_early: false, ..Self::practice(game) }
    }

    /// The same work for a player that has had its first training.
    pub fn of_trained_player(self, game: &Game) -> Self {
        Self { experience: Self::first(game).work / 4, ..self }
    }

    /// The most that it takes.
    pub fn work(self) -> u64 {
        self.work
    }

    /// It never stops early.
    pub fn times(self, factor: f64) -> Self {
        Self { work: (self.work as f64 * factor) as u64, stops_early: false, ..self }
    }
}

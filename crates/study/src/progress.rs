//! How a study tells its progress, and learns that it is to stop.

/// Whoever waits for a study. It is called from many threads.
pub trait Progress: Sync {
    /// A stage begins that takes about that many battles.
    fn begin(&self, _stage: &str, _battles: u64) {}

    /// A stage begins that fights until it is sure, as a game's tests do.
    fn begin_open_ended(&self, _stage: &str) {}

    /// Stages like those that follow will be gone through about that many times in all, as once for each variant.
    fn expect_repeats(&self, _times: u64) {}

    /// That many more battles have been fought. It is told 0 whenever some begin.
    fn advance(&self, _battles: u64) {}

    /// A player is being trained, and the stage waits for it. `share` is of the most that it can take, from 0 to 1; it
    /// starts afresh for each player.
    fn train(&self, _share: f64) {}

    /// No player is being trained any more.
    fn end_training(&self) {}

    /// The last stage is over, however it ended.
    fn end(&self) {}

    /// Whether to stop. It is asked between pairs of battles and during a search, and once true it must stay so.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Reports nothing, and never cancels.
impl Progress for () {}

/// For battles that are part of a player's training, and no part of a stage.
pub(crate) struct DuringTraining<'a>(pub &'a dyn Progress);

impl Progress for DuringTraining<'_> {
    fn train(&self, share: f64) {
        self.0.train(share);
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

impl tiltyard_player::Cancel for &dyn Progress {
    fn should_stop(&self) -> bool {
        self.is_cancelled()
    }
}

//! Finds the `expert` for a task: in memory, in the cache, or by training it.
//! A party's player is trained from nothing, against its enemies. So is a game's own, on random teams. That one is trained further for named teams. The
//! player for a changed game is adapted from that of the game before the change.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tiltyard_player::expert::training::Effort;
use tiltyard_player::expert::{Expert, Weights};

use super::adapting::has_adapted;
use super::task::TrainingTask;
use crate::{Error, Runner};

/// How many are kept in memory.
const REMEMBERED: usize = 64;

/// Keeps trained players from one run to the next. Whatever it forgets or cannot keep is trained again.
pub trait PlayerCache: Sync {
    /// Exactly what was stored, or nothing.
    fn load(&self, key: &str) -> Option<String>;

    fn store(&self, key: &str, text: &str);
}

/// Keeps nothing.
impl PlayerCache for () {
    fn load(&self, _: &str) -> Option<String> {
        None
    }

    fn store(&self, _: &str, _: &str) {}
}

#[derive(Default)]
pub(crate) struct Experts {
    /// By their tasks' keys, from the one that was used longest ago.
    ready: Mutex<VecDeque<(String, Arc<Expert>)>>,
    /// Held while one is being made, since that takes every thread.
    turn: Mutex<()>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Experts {
    pub fn get(&self, runner: &Runner, task: &TrainingTask) -> Result<Arc<Expert>, Error> {
        if let Some(expert) = self.recall(&task.key()) {
            return Ok(expert);
        }
        let _turn = locked(&self.turn);
        let found = runner.aside(|aside| self.find(aside, task));
        runner.progress.end_training();
        found
    }

    fn recall(&self, key: &str) -> Option<Arc<Expert>> {
        let mut ready = locked(&self.ready);
        let at = ready.iter().rposition(|(own, _)| own == key)?;
        let entry = ready.remove(at)?;
        ready.push_back(entry.clone());
        Some(entry.1)
    }

    fn find(&self, runner: &Runner, task: &TrainingTask) -> Result<Arc<Expert>, Error> {
        let key = task.key();
        if let Some(expert) = self.recall(&key) {
            return Ok(expert);
        }
        // `null` stands for the player that the task starts with.
        let stored =
            runner.cache.load(&key).and_then(|text| serde_json::from_str::<Option<Weights>>(&text).ok());
        let weights = match stored {
            Some(weights) => weights,
            None => {
                let weights = self.train(runner, task)?;
                runner.cache.store(&key, &serde_json::to_string(&weights).unwrap_or_default());
                weights
            }
        };
        let expert = Arc::new(match weights {
            Some(weights) => weights.expert(task.matchup.game),
            None => self.start(runner, task)?,
        });
        let mut ready = locked(&self.ready);
        if ready.len() == REMEMBERED {
            ready.pop_front();
        }
        ready.push_back((key, Arc::clone(&expert)));
        Ok(expert)
    }

    /// The player that training begins with.
    fn start(&self, runner: &Runner, task: &TrainingTask) -> Result<Expert, Error> {
        let game = task.matchup.game;
        Ok(match task.in_basis() {
            Some(before) => self.find(runner, &before)?.weights(before.matchup.game).expert(game),
            None if task.is_general() || task.matchup.has_party() => Expert::untrained(game),
            None => Expert::clone(&*self.find(runner, &TrainingTask::general(task.matchup.version)?)?),
        })
    }

    /// `None` if the player that it began with is kept.
    fn train(&self, runner: &Runner, task: &TrainingTask) -> Result<Option<Weights>, Error> {
        let (game, before) = (task.matchup.game, task.in_basis());
        if before.as_ref().is_some_and(|before| before.content() == task.content()) {
            return Ok(None);
        }
        let effort = match before {
            Some(_) => Effort::adapting(game),
            None if task.is_general() => Effort::first(game),
            None => task.practice(),
        };
        let (start, mut battles) = (self.start(runner, task)?, 0);
        let trained = task.train(runner, start.clone(), effort, &mut |trainer| {
            battles = trainer.battles();
            Ok(())
        })?;
        let weights = [trained, start].map(|expert| expert.weights(game));
        let is_kept =
            before.map_or(Ok(true), |before| has_adapted(runner, [&before, task], &weights, battles))?;
        Ok(weights.into_iter().next().filter(|_| is_kept))
    }
}

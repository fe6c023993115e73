//! Trains a player for longer than a study would, and measures it on the way.

use std::sync::Arc;

use serde::Serialize;
use tiltyard_player::expert::Expert;
use tiltyard_player::expert::training::Effort;
use tiltyard_player::{Ai, Level, Player};

use super::PlayerFile;
use super::task::TrainingTask;
use crate::bout::swapped_samples;
use crate::statistics::{Estimate, Totals};
use crate::{Conditions, Error, Matchup, Runner};

/// The shares of the training after which it is measured.
const CHECKPOINTS: [f64; 6] = [1.0 / 32.0, 1.0 / 16.0, 1.0 / 8.0, 1.0 / 4.0, 1.0 / 2.0, 1.0];

#[derive(Debug, Serialize)]
pub struct Training {
    /// Its AIs are the player that training began with, and the opponent that it is measured against.
    pub conditions: Conditions,
    /// How many times the most that a first training takes.
    pub effort: f64,
    /// The battles that each point was measured with.
    pub battles: u64,
    /// From before the training.
    pub curve: Vec<CurvePoint>,
    #[serde(skip)]
    pub player: PlayerFile,
}

#[derive(Debug, Serialize)]
pub struct CurvePoint {
    pub self_play_battles: u64,
    /// Against the opponent.
    pub score: Estimate,
}

/// The match-up's first AI is `expert` or a player file, and its second is the opponent.
pub fn train(runner: &Runner, matchup: &Matchup, effort: f64, count: u64) -> Result<Training, Error> {
    if matchup.has_party() {
        return Err(Error::PartyCannotSwap);
    }
    let (game, task) = (matchup.game, TrainingTask::of(matchup)?);
    let opponent = runner.player(matchup, &matchup.ai[1])?;
    let is_new = matchup.ai[0] == Level::Expert && task.is_general();
    let start = match &matchup.ai[0] {
        _ if is_new => Expert::untrained(game),
        Ai::Level(Level::Expert) => {
            Expert::clone(&*runner.experts.get(runner, &TrainingTask::general(task.matchup.version)?)?)
        }
        Ai::File(path) => runner.player_file(path)?.weights.expert(game),
        other => return Err(Error::NotTrainable(other.name())),
    };
    let usual = if is_new { Effort::first(game) } else { Effort::first(game).of_trained_player(game) };
    let mut curve = Vec::new();
    let trained = runner.aside(|aside| {
        let mut measure = |expert: &Expert, self_play_battles| {
            let stored = expert.weights(game).expert(game);
            let players = [Player::Expert(Arc::new(stored)), opponent.clone()];
            let totals: Totals = swapped_samples(aside, matchup, &players, count)?.into_iter().collect();
            curve.push(CurvePoint { self_play_battles, score: totals.score() });
            Ok(())
        };
        measure(&start, 0)?;
        let mut measured = 0;
        task.train(aside, start, usual.times(effort), &mut |trainer| {
            let passed = CHECKPOINTS.iter().filter(|&&share| trainer.share_done() >= share).count();
            if std::mem::replace(&mut measured, passed) < passed {
                measure(trainer.expert(), trainer.battles())
            } else {
                Ok(())
            }
        })
    });
    runner.progress.end_training();
    let battles = curve.last().map_or(0, |point| point.self_play_battles);
    let player = PlayerFile::new(matchup.version.game_digest(), battles, trained?.weights(game));
    Ok(Training {
        conditions: matchup.conditions(),
        effort,
        battles: count.next_multiple_of(4),
        curve,
        player,
    })
}

//! Dice that fall every way in turn, so that the outcomes of a stretch of battle can be added up exactly.
//!
//! A draw with few outcomes is a fork. The same stretch is fought again for each path through the forks, which
//! has a known probability. A roll with too many outcomes to try, such as `random`, is left to the battle's stream.

use super::{Seed, Stream};

/// A draw with more outcomes than this is a roll.
const MAX_OUTCOMES: f64 = 256.0;
/// The most forks on one path. Any later ones fall at random.
const MAX_FORKS: usize = 64;
/// A roll stays under 1. This is far enough under that no product of it is rounded up to the bound.
const HIGHEST_ROLL: f64 = 1.0 - 1e-9;

/// What a draw can come to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Outcomes {
    /// Yes with this probability, or no.
    Under(f64),
    /// So many, all as likely.
    Equal(f64),
    Continuous,
}

impl Outcomes {
    pub fn probability(self) -> Option<f64> {
        if let Self::Under(probability) = self { Some(probability) } else { None }
    }
}

/// How the draws fall that a walk does not fork at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Luck {
    /// Each roll is at its lowest, and no chance comes up.
    Lowest,
    Highest,
    Random,
}

#[derive(Clone, Copy, Debug)]
struct Fork {
    taken: usize,
    ways: usize,
}

#[derive(Clone, Debug)]
pub struct Walk {
    luck: Luck,
    /// For the forks that are not followed. The battle's stream is kept for rolls, which all paths share.
    stream: Stream,
    path: Vec<Fork>,
    /// How many forks of the path the battle has passed.
    passed: usize,
    /// Whether it follows the forks that it meets from now on.
    pub is_forking: bool,
    /// Of the path so far.
    pub probability: f64,
    /// Whether any path has had a roll.
    pub has_rolled: bool,
    /// Whether any path has had a fork that was not followed.
    pub has_skipped: bool,
}

impl Walk {
    pub fn new(luck: Luck, is_forking: bool, seed: Seed) -> Self {
        let (stream, path) = (seed.named("walk").stream(0), Vec::new());
        Self {
            luck,
            stream,
            path,
            passed: 0,
            is_forking,
            probability: 1.0,
            has_rolled: false,
            has_skipped: false,
        }
    }

    /// Turns to the next path, for the same stretch on the same seed. False if there is none.
    pub fn advance(&mut self) -> bool {
        (self.passed, self.probability) = (0, 1.0);
        while let Some(fork) = self.path.pop() {
            if fork.taken + 1 < fork.ways {
                self.path.push(Fork { taken: fork.taken + 1, ..fork });
                return true;
            }
        }
        false
    }

    /// A draw from 0 to 1, or `None` for a roll that the battle's stream is to make.
    #[cold]
    pub(crate) fn draw(&mut self, outcomes: Outcomes) -> Option<f64> {
        match outcomes {
            Outcomes::Under(probability) => Some(match self.fork(2) {
                Some(0) => self.with_probability(1.0 - probability, 1.0),
                Some(_) => self.with_probability(probability, 0.0),
                None => 1.0 - self.unfollowed(),
            }),
            Outcomes::Equal(ways @ ..=MAX_OUTCOMES) => Some(match self.fork(ways as usize) {
                Some(taken) => self.with_probability(1.0 / ways, (taken as f64 + 0.5) / ways),
                None => self.unfollowed(),
            }),
            Outcomes::Equal(_) | Outcomes::Continuous => {
                self.has_rolled = true;
                match self.luck {
                    Luck::Lowest => Some(0.0),
                    Luck::Highest => Some(HIGHEST_ROLL),
                    Luck::Random => None,
                }
            }
        }
    }

    /// The way to take, if the fork is followed.
    fn fork(&mut self, ways: usize) -> Option<usize> {
        if self.passed == self.path.len() && self.is_forking && self.path.len() < MAX_FORKS {
            self.path.push(Fork { taken: 0, ways });
        }
        let taken = self.path.get(self.passed)?.taken;
        self.passed += 1;
        Some(taken)
    }

    fn with_probability(&mut self, probability: f64, draw: f64) -> f64 {
        self.probability *= probability;
        draw
    }

    /// From 0, the worst luck, to 1.
    fn unfollowed(&mut self) -> f64 {
        self.has_skipped = true;
        match self.luck {
            Luck::Lowest => 0.0,
            Luck::Highest => 1.0,
            Luck::Random => self.stream.unit(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_path_is_taken_once_with_its_probability() {
        let (mut walk, mut paths) = (Walk::new(Luck::Random, true, Seed::new(1)), Vec::new());
        loop {
            // A die of three is thrown only if a chance of a quarter comes up.
            let comes_up = walk.draw(Outcomes::Under(0.25)).unwrap() < 0.25;
            let face = comes_up.then(|| (3.0 * walk.draw(Outcomes::Equal(3.0)).unwrap()) as u8);
            paths.push((face, (12.0 * walk.probability).round()));
            if !walk.advance() {
                break;
            }
        }
        assert_eq!(paths, [(None, 9.0), (Some(0), 1.0), (Some(1), 1.0), (Some(2), 1.0)]);
        assert!(!walk.has_rolled && !walk.has_skipped);
    }
}

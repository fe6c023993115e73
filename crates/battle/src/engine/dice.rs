//! The dice: how streams are keyed, and how bits become numbers. Any change here changes results,
//! and so needs a new [`DICE_VERSION`].

use sha2::{Digest, Sha256};
use tiltyard_game::ir::suite::{FixedDice, FixedRolls};
use tiltyard_game::ir::{Sym, math};

use super::refereeing::Supply;
use super::walk::{Outcomes, Walk};

pub const DICE_VERSION: u32 = 1;

/// What a SplitMix64 generator adds to its state for each output.
const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// A point in the tree of keys: a run's seed, then a pair of battles, then a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(u64);

impl Seed {
    pub fn new(seed: i64) -> Self {
        Self(seed as u64).child(0)
    }

    /// The `index`th output of a SplitMix64 generator started at this seed.
    #[inline(always)]
    pub fn child(self, index: u64) -> Self {
        let mut bits = self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(STEP));
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ bits >> 31)
    }

    /// A child that tells nothing of this seed or of its other children. Those of `child` do: SplitMix64 can be run
    /// backwards from any one output.
    #[cold]
    pub(crate) fn hashed(self, index: u64) -> Self {
        let digest =
            Sha256::new().chain_update(self.0.to_le_bytes()).chain_update(index.to_le_bytes()).finalize();
        Self(digest.iter().take(8).fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    /// The child that a name stands for.
    pub fn named(self, name: &str) -> Self {
        name.bytes().fold(self.child(u64::MAX), |seed, byte| seed.child(byte.into()))
    }

    /// Half of its bits, to be shown as the seed of another run.
    pub fn short(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// This seed's `index`th stream, of 256. For more, take a stream of each child.
    #[inline]
    pub fn stream(self, index: u64) -> Stream {
        debug_assert!(index < 256);
        // The generator scrambles each output, so streams need only start far apart in its cycle.
        Stream(self.0.wrapping_add(index << 56))
    }
}

/// A stream lives for one turn and a few draws, so it is SplitMix64, whose state is just its key.
#[derive(Clone, Debug)]
pub struct Stream(u64);

impl Stream {
    #[inline(always)]
    fn next_bits(&mut self) -> u64 {
        let Seed(bits) = Seed(self.0).child(0);
        self.0 = self.0.wrapping_add(STEP);
        bits
    }

    /// Uniform from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.next_bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A seed for separate dice, such as those of a playout.
    pub fn seed(&mut self) -> Seed {
        Seed(self.next_bits())
    }

    /// Uniform among `count` options. With one option or none it draws nothing.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        if count < 2 { 0 } else { ((u128::from(self.next_bits()) * count as u128) >> 64) as usize }
    }

    /// One of the options, uniformly.
    #[inline]
    pub fn pick<T>(&mut self, mut options: impl Iterator<Item = T> + Clone) -> Option<T> {
        let at = self.below(options.clone().count());
        options.nth(at)
    }
}

/// What a draw decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Hit,
    Crit,
    /// `random` or `randint` in a formula.
    Roll,
    /// The `chance` of a trigger or an effect, or in a formula.
    Chance,
    Tie,
    Target,
}

/// A roll of the dice, as the log reports it.
#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub purpose: Purpose,
    /// From 0 to 1 for a chance; otherwise the number that came up.
    pub value: f64,
    /// The probability, for a chance.
    pub under: Option<f64>,
    /// Whether a referee gave it.
    pub is_supplied: bool,
}

#[derive(Clone, Debug, Default)]
struct Overrides {
    fixed_dice: FixedDice,
    /// How many have been made so far, by purpose.
    draws: [usize; 6],
    supply: Supply,
    /// Whether the observer is told of every roll, and not only of those that were supplied.
    records: bool,
    /// The rolls that it has yet to be told of.
    rolls: Vec<Roll>,
    /// It makes the draws that are not fixed.
    walk: Option<Walk>,
}

/// The battle's own stream. Every draw goes through here, and names its purpose.
#[derive(Clone, Debug)]
pub struct Dice {
    pub stream: Stream,
    overrides: Option<Box<Overrides>>,
}

impl Dice {
    pub fn new(stream: Stream) -> Self {
        Self { stream, overrides: None }
    }

    pub fn fix(&mut self, fixed_dice: FixedDice) {
        self.overrides = Some(Box::new(Overrides { fixed_dice, ..Overrides::default() }));
    }

    /// Leaves the draws that are not fixed to a walk, until the dice are fixed again.
    pub fn follow(&mut self, walk: Walk) {
        self.overrides.get_or_insert_default().walk = Some(walk);
    }

    #[inline(always)]
    pub fn walk(&mut self) -> Option<&mut Walk> {
        self.overrides.as_mut()?.walk.as_mut()
    }

    /// A draw from 0 to 1 that is not fixed.
    #[inline(always)]
    fn free(&mut self, outcomes: Outcomes) -> f64 {
        self.walk().and_then(|walk| walk.draw(outcomes)).unwrap_or_else(|| self.stream.unit())
    }

    /// The same among `count` options.
    #[inline(always)]
    fn free_below(&mut self, count: usize) -> usize {
        match self.walk().filter(|_| count > 1).and_then(|walk| walk.draw(Outcomes::Equal(count as f64))) {
            Some(unit) => ((unit * count as f64) as usize).min(count - 1),
            None => self.stream.below(count),
        }
    }

    pub(crate) fn record(&mut self) {
        self.overrides.get_or_insert_default().records = true;
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.overrides.as_ref().is_some_and(|overrides| overrides.records)
    }

    pub(crate) fn take_rolls(&mut self) -> Vec<Roll> {
        self.overrides.as_mut().map(|overrides| std::mem::take(&mut overrides.rolls)).unwrap_or_default()
    }

    pub(crate) fn set_supply(&mut self, supply: Supply) {
        self.overrides.get_or_insert_default().supply = supply;
    }

    /// The rolls that a referee has supplied, if there are any.
    pub(crate) fn supply(&mut self) -> Option<&mut Supply> {
        self.overrides.as_mut().map(|overrides| &mut overrides.supply).filter(|supply| !supply.is_empty())
    }

    /// From 0 to 1, if the draw is not left to chance.
    #[inline(always)]
    fn forced(&mut self, purpose: Purpose) -> Option<f64> {
        let Overrides { fixed_dice, draws, .. } = &mut **self.overrides.as_mut()?;
        next_fixed(&fixed_dice.rolls, purpose, &mut draws[purpose as usize])
    }

    /// What `read` makes of a draw from 0 to 1.
    #[inline(always)]
    fn draw(&mut self, purpose: Purpose, outcomes: Outcomes, read: impl Fn(f64) -> f64) -> f64 {
        if self.overrides.is_some() {
            self.draw_overridden(purpose, outcomes, &read)
        } else {
            read(self.stream.unit())
        }
    }

    #[cold]
    #[inline(never)]
    fn draw_overridden(&mut self, purpose: Purpose, outcomes: Outcomes, read: &dyn Fn(f64) -> f64) -> f64 {
        // A roll that is supplied is drawn all the same, so that it does not move the others.
        let drawn = read(self.forced(purpose).unwrap_or_else(|| self.free(outcomes)));
        let Some(overrides) = &mut self.overrides else { return drawn };
        let under = outcomes.probability();
        let supplied = overrides.supply.take(purpose, under.is_some(), read);
        let value = supplied.unwrap_or(drawn);
        if overrides.records || supplied.is_some() {
            overrides.rolls.push(Roll { purpose, value, under, is_supplied: supplied.is_some() });
        }
        value
    }

    /// True with that probability. What is certain draws nothing; NaN never happens.
    #[inline(always)]
    pub fn passes(&mut self, purpose: Purpose, probability: f64) -> bool {
        probability >= 1.0
            || (probability > 0.0
                && self.draw(purpose, Outcomes::Under(probability), |unit| unit) < probability)
    }

    /// As `passes`, for the chance of a hit type.
    pub fn comes_up(&mut self, hit_type: Sym, probability: f64) -> bool {
        let forced = self.overrides.as_ref().and_then(|overrides| overrides.fixed_dice.hit_type);
        probability >= 1.0
            || (probability > 0.0
                && forced.map_or_else(
                    || self.free(Outcomes::Under(probability)) < probability,
                    |id| id == hit_type,
                ))
    }

    /// Whether the second of two that are tied goes first.
    #[inline(always)]
    pub fn second_wins_tie(&mut self) -> bool {
        self.forced(Purpose::Tie).map_or_else(|| self.free(Outcomes::Under(0.5)) < 0.5, |fixed| fixed > 0.5)
    }

    #[inline]
    pub fn pick<T>(&mut self, purpose: Purpose, mut options: impl Iterator<Item = T> + Clone) -> Option<T> {
        match self
            .overrides
            .is_some()
            .then(|| options.clone().nth(1))
            .flatten()
            .and_then(|_| self.forced(purpose))
        {
            Some(fixed) if fixed > 0.5 => options.last(),
            Some(_) => options.next(),
            None => {
                let at = self.free_below(options.clone().count());
                options.nth(at)
            }
        }
    }

    pub fn shuffle<T>(&mut self, purpose: Purpose, items: &mut [T]) {
        match (items.len() > 1).then(|| self.forced(purpose)).flatten() {
            Some(fixed) if fixed > 0.5 => items.reverse(),
            Some(_) => {}
            None => (1..items.len()).rev().for_each(|last| items.swap(last, self.free_below(last + 1))),
        }
    }
}

#[cold]
#[inline(never)]
fn next_fixed(rolls: &FixedRolls, purpose: Purpose, draws: &mut usize) -> Option<f64> {
    let list = match purpose {
        Purpose::Hit => &rolls.hit,
        Purpose::Crit => &rolls.crit,
        Purpose::Roll => &rolls.roll,
        Purpose::Chance => &rolls.chance,
        Purpose::Tie => &rolls.tie,
        Purpose::Target => &rolls.target,
    };
    *draws += 1;
    *list.get(*draws - 1).or(list.last())?
}

/// Where the random functions of a formula get their values.
pub trait Randomness {
    /// `low` is not above `high`.
    fn between(&mut self, low: f64, high: f64) -> f64;
    /// Both are whole, and `low` is below `high`.
    fn whole_between(&mut self, low: f64, high: f64) -> f64;
    fn chance(&mut self, percent: f64) -> f64;
}

impl Randomness for Dice {
    #[inline]
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.draw(Purpose::Roll, Outcomes::Continuous, move |unit| low + unit * (high - low))
    }

    fn whole_between(&mut self, low: f64, high: f64) -> f64 {
        self.draw(Purpose::Roll, Outcomes::Equal(high - low + 1.0), move |unit| {
            math::min(low + math::floor(unit * (high - low + 1.0)), high)
        })
    }

    fn chance(&mut self, percent: f64) -> f64 {
        // To a walk it is part of a number, such as a count of hits, and is not fixed with the chances of effects.
        let purpose = if self.walk().is_some() { Purpose::Roll } else { Purpose::Chance };
        u8::from(self.passes(purpose, percent / 100.0)).into()
    }
}

/// No dice: each random function gives its mean.
#[derive(Clone, Copy, Debug)]
pub struct Expected;

impl Randomness for Expected {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        (low + high) / 2.0
    }

    fn whole_between(&mut self, low: f64, high: f64) -> f64 {
        (low + high) / 2.0
    }

    fn chance(&mut self, percent: f64) -> f64 {
        math::within(percent / 100.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn a_stream_is_split_mix_64() {
        for key in [0, 1, STEP, u64::MAX] {
            let (mut stream, mut reference) = (Stream(key), SplitMix64::from_seed(key.to_le_bytes()));
            (0..10).for_each(|_| assert_eq!(stream.next_bits(), reference.next_u64()));
        }
    }
}

//! Ranks a cast that is too large for everybody to meet everybody. Each entry meets another at random
//! for each pair of battles, so its interval takes in the luck of that draw.

use super::Entry;
use crate::statistics::Figures;
use crate::teams::TeamSource;
use crate::{Error, Matchup, Runner};

/// The largest cast that is fought in full.
pub const MAX_UNSAMPLED: usize = 100;
/// An entry fights as many battles as it would against this many opponents.
pub const OPPONENTS: u64 = 100;
/// The best so many then meet each other.
pub const TABLED: usize = 30;
/// Of the whole cast, unless a count or a precision is asked for.
const USUAL_TOTAL: u64 = 2_000_000;

/// The battles for each entry, where a small cast would have `each`.
pub fn usual(each: u64, size: usize) -> u64 {
    each.min(USUAL_TOTAL / size as u64)
}

pub fn standings(runner: &Runner, base: &Matchup, cast: &[Entry], count: u64) -> Result<Vec<Figures>, Error> {
    runner.progress.begin("sampling", count.saturating_mul(cast.len() as u64));
    // Twice over, so that all but any one are a slice.
    let squads: Vec<_> = cast.iter().chain(cast).map(|it| it.entrant().source).collect();
    runner.map(&Vec::from_iter(0..cast.len()), |&at| {
        let others = TeamSource::OneOf(&squads[at + 1..at + cast.len()]).unnamed();
        let matchup = base.between(cast[at].entrant(), others).reseeded(&cast[at].id);
        Ok(Figures::of(&[runner.totals(&matchup, 0..count)?]))
    })
}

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

pub fn overall_figures(
    runner: &Runner,
    base: &Matchup,
    entries: &[Entry],
    count: u64,
) -> Result<Vec<Figures>, Error> {
    runner.progress.begin("sampling", count.saturating_mul(entries.len() as u64));
    // Twice over, so that all but any one are a slice.
    let sources: Vec<_> = entries.iter().chain(entries).map(|it| it.named_team().source).collect();
    runner.map(&Vec::from_iter(0..entries.len()), |&at| {
        let others = TeamSource::OneOf(&sources[at + 1..at + entries.len()]).unnamed();
        let matchup = base.between(entries[at].named_team(), others).reseeded(&entries[at].id);
        Ok(Figures::of(&[runner.totals(&matchup, 0..count)?]))
    })
}

//! Ranks entries that are too many for every pairing to be fought. Each entry meets another at random
//! for each pair of battles, so its interval takes in the luck of that draw.

use super::Entry;
use crate::statistics::Figures;
use crate::teams::TeamSource;
use crate::{Error, Matchup, Runner};

/// The most entries for which every pairing is fought.
pub(crate) const MAX_UNSAMPLED: usize = 100;
/// An entry fights as many battles as it would against this many opponents.
pub(crate) const OPPONENTS: u64 = 100;
/// This many of the best then fight every pairing among them.
pub(crate) const TABLED: usize = 30;
/// The most battles in all, unless a count or a precision is asked for, or one pair for each opponent is more.
const USUAL_TOTAL: u64 = 2_000_000;

/// The battles for each pairing, where a small ranking would have `each` for each entry.
pub(crate) fn usual_count(each: u64, size: usize) -> u64 {
    let pairings = OPPONENTS * size as u64 + (TABLED * (TABLED + 1) / 2) as u64;
    (each / OPPONENTS).next_multiple_of(2).min(USUAL_TOTAL / pairings / 2 * 2).max(2)
}

pub(crate) fn overall_figures(
    runner: &Runner,
    base: &Matchup,
    entries: &[Entry],
    count: u64,
) -> Result<Vec<Figures>, Error> {
    runner.begin("sampling", count.saturating_mul(entries.len() as u64));
    // The list is doubled, so that the entries other than any one are a slice of it.
    let sources: Vec<_> = entries.iter().chain(entries).map(|entry| entry.named_team().source).collect();
    runner.map(&Vec::from_iter(0..entries.len()), |&at| {
        let others = TeamSource::OneOf(&sources[at + 1..at + entries.len()]).unnamed();
        let matchup = base.between(entries[at].named_team(), others).reseeded(&entries[at].id);
        Ok(Figures::of(&[runner.totals(&matchup, 0..count)?]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_total_holds_until_each_opponent_is_down_to_one_pair() {
        for size in MAX_UNSAMPLED + 1..=9995 {
            let pairings = OPPONENTS * size as u64 + 465;
            assert!(usual_count(10_000, size) * pairings <= 2_000_000, "{size}");
        }
        assert_eq!([101, 400, 3000, 50_000].map(|size| usual_count(10_000, size)), [100, 48, 6, 2]);
    }
}

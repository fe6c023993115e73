//! The studies, one file for each command, and what they share.

pub mod bout;
pub mod coverage;
mod delivery;
pub mod diff;
pub mod exploit;
mod inquiry;
pub mod matrix;
mod options;
mod plans;
pub mod report;
pub mod spar;
pub mod sweep;
pub mod tune;
pub mod weigh;

use std::io::Write;
use std::path::Path;

pub use delivery::Delivery;
use inquiry::Inquiry;
pub use options::{Fixtures, Options};
use tiltyard_study::sweep::Grid;

use super::{Exit, Failure};

/// `simulate` with variants is a diff against each, and with match-ups alone a sweep of nothing.
pub fn simulate_several(
    folder: &Path,
    fixtures: &Fixtures,
    options: &Options,
    delivery: &Delivery,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    options.conditions.one_seed()?;
    let (inquiry, fixtures) = Inquiry::with_fixtures(folder, options, fixtures, true)?;
    let budget = options.exact_budget(&inquiry.place);
    inquiry.deliver(delivery, None, out, |runner, writer| match inquiry.variants()? {
        variants if variants.is_empty() => {
            let grid = Grid { axes: &[], fixtures: &fixtures, seeds: &[inquiry.place.spec.seed] };
            Ok(writer.sweep(&grid.sweep(runner, &inquiry.version, budget)?))
        }
        variants => {
            let variants: Vec<_> =
                variants.into_iter().map(|(name, version)| (Some(name), version)).collect();
            Ok(writer.diff(
                &tiltyard_study::diff::diff(runner, &inquiry.version, &variants, &fixtures, budget)?,
                &[],
            ))
        }
    })
}

//! Estimates and their uncertainty. The sample is always the pair of battles, whose two halves
//! share their luck.

mod estimate;
mod figures;
mod rates;
mod sums;

pub use estimate::Estimate;
pub(crate) use estimate::{holm, standard_normal};
pub use figures::{Difference, Differences, Figures, MANY_STALLS, Measure};
pub(crate) use rates::{Count, PartSums, RateSums};
pub use sums::Totals;
pub(crate) use sums::{Sample, Shifts};

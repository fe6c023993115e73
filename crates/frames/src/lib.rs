//! Rows to CSV and Parquet, a batch at a time. The only user of polars; it does not know what a row means.
//!
//! Without the feature `polars` it has the same items, and refuses to write.

#[cfg_attr(feature = "polars", path = "polars.rs")]
#[cfg_attr(not(feature = "polars"), path = "refusing.rs")]
mod writer;

pub use writer::{Column, Writer, check_support};

type Output = Box<dyn std::io::Write + Send>;

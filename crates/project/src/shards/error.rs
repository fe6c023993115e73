//! Why a shard cannot be made, or some cannot be merged.

use std::path::PathBuf;

use tiltyard_syntax::diagnostic::counted;

use super::{MAX_SHARDS, STUDIES};

/// Why a shard cannot be made, or some cannot be merged.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum ShardError {
    #[error("write K/N, with K from 1 to N, and N at most {MAX_SHARDS}")]
    Share,
    #[error("`{0}` cannot be sharded, as it goes by its own results; these can: {all}", all = STUDIES.join(", "))]
    NotShardable(&'static str),
    #[error("a study that is sharded needs a count, and no precision")]
    Precision,
    #[error("`--shard` needs one `--out FILE` for its sums, such as 1.json; `merge` writes the tables")]
    Destination,
    #[error("{} is no shard: {cause}", .path.display())]
    NotAShard { path: PathBuf, cause: Box<dyn std::error::Error + Send + Sync> },
    #[error("{} is from a later tiltyard", .0.display())]
    Newer(PathBuf),
    #[error("{} is damaged; fight that shard again", .0.display())]
    Damaged(PathBuf),
    #[error("{} was fought with other dice or another AI than this tiltyard's", .0.display())]
    OtherDice(PathBuf),
    #[error("these files are the shards of no study")]
    NoStudy,
    #[error("{} and {} are of different commands: `{}` and `{}`", .paths[0].display(), .paths[1].display(), .commands[0], .commands[1])]
    DifferentStudies { paths: [PathBuf; 2], commands: [String; 2] },
    #[error("{} and {} do not belong together: {input} changed between them", .paths[0].display(), .paths[1].display())]
    DifferentInputs { paths: [PathBuf; 2], input: String },
    #[error("{} and {} are the same shard", .0[0].display(), .0[1].display())]
    Repeated([PathBuf; 2]),
    #[error("shard {number} of {of} is missing; only {} given", counted(*.given, "shard"))]
    Missing { number: u64, of: u64, given: usize },
    #[error("{0} has changed since these shards were fought")]
    Changed(String),
}

//! The rows of simulations and studies, as CSV or Parquet files.

mod battles;
mod sheet;

use std::borrow::Cow;
use std::path::Path;

pub use battles::{RowFile, RowKind};
use serde_json::{Value, json};
pub use sheet::write_sheet;
use tiltyard_frames::Column;
use tiltyard_syntax::json::merged;

use crate::files::{Error, PendingFile};

/// The version of the frames' columns and metadata.
pub const FORMAT_VERSION: i64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Csv,
    Parquet,
}

impl Encoding {
    pub const ENDINGS: [&str; 2] = ["csv", "parquet"];

    /// By the file's extension.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ENDINGS
            .into_iter()
            .zip([Self::Csv, Self::Parquet])
            .find(|(ending, _)| extension.eq_ignore_ascii_case(ending))
            .map(|(_, encoding)| encoding)
    }

    fn guarded(self, text: &str) -> Cow<'_, str> {
        if self == Self::Csv { tiltyard_report::csv_text(text) } else { text.into() }
    }
}

/// Fails in a build that cannot write such a file.
pub fn check_support(path: &Path) -> Result<(), Error> {
    if Encoding::of(path) == Some(Encoding::Parquet) {
        let trial = tiltyard_frames::parquet(Box::new(std::io::sink()), &[], Default::default());
        trial.map_err(|source| Error::Write { path: path.into(), source })?;
    }
    Ok(())
}

/// Unless it is finished and committed, it leaves nothing behind.
struct Writer {
    batches: Box<dyn tiltyard_frames::Writer>,
    file: PendingFile,
}

impl Writer {
    /// `model` has the columns. `metadata` is for a Parquet file.
    fn create(path: &Path, encoding: Encoding, model: &[Column], metadata: Value) -> Result<Self, Error> {
        let file = PendingFile::create(path)?;
        let out = Box::new(file.writer()?);
        let batches = match encoding {
            Encoding::Csv => tiltyard_frames::csv(out, model),
            Encoding::Parquet => {
                let versions = json!({ "format_version": FORMAT_VERSION, "tiltyard_version": env!("CARGO_PKG_VERSION") });
                tiltyard_frames::parquet(out, model, ("tiltyard", merged(versions, metadata).to_string()))
            }
        };
        Ok(Self { batches: batches.map_err(|error| file.failure(error))?, file })
    }

    fn write(&mut self, batch: &[Column]) -> Result<(), Error> {
        self.batches.write(batch).map_err(|error| self.file.failure(error))
    }

    fn finish(self) -> Result<PendingFile, Error> {
        self.batches.finish().map_err(|error| self.file.failure(error))?;
        self.file.flush()?;
        Ok(self.file)
    }
}

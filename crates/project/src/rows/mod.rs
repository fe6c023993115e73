//! The rows of simulations and studies, as CSV or Parquet files.

mod battles;
mod sheet;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub use battles::{Columns, RowFile, RowKind};
use serde_json::{Value, json};
pub use sheet::{with_columns, write_sheet};
use tiltyard_frames::Column;
use tiltyard_syntax::json::merged;

use crate::files::{self, Data, Error, unwritable};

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

/// Gathers what the file at `path` is to hold. It leaves nothing behind.
struct Writer {
    batches: Box<dyn tiltyard_frames::Writer>,
    path: PathBuf,
    data: Data,
}

impl Writer {
    /// `model` has the columns. `metadata` is for a Parquet file.
    fn create(path: &Path, encoding: Encoding, model: &[Column], metadata: Value) -> Result<Self, Error> {
        let spool = files::spool(path)?;
        let out = Box::new(spool.try_clone().map_err(unwritable(path))?);
        let batches = match encoding {
            Encoding::Csv => tiltyard_frames::csv(out, model),
            Encoding::Parquet => {
                let versions = json!({ "format_version": FORMAT_VERSION, "tiltyard_version": env!("CARGO_PKG_VERSION") });
                tiltyard_frames::parquet(out, model, ("tiltyard", merged(versions, metadata).to_string()))
            }
        };
        Ok(Self {
            batches: batches.map_err(unwritable(path))?,
            path: path.into(),
            data: Data::Spooled(spool),
        })
    }

    fn write(&mut self, batch: &[Column]) -> Result<(), Error> {
        self.batches.write(batch).map_err(unwritable(&self.path))
    }

    fn finish(self) -> Result<Data, Error> {
        self.batches.finish().map_err(unwritable(&self.path))?;
        Ok(self.data)
    }
}

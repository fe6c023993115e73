//! Rows as CSV or Parquet, streamed through polars. No other module knows polars.
#![allow(clippy::disallowed_types, reason = "frames are written to files")]

mod battles;
mod sheet;

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::Path;

use polars::io::csv::write::BatchedWriter as CsvBatches;
use polars::io::parquet::write::BatchedWriter as ParquetBatches;
use polars::prelude::{
    CsvWriter, DataFrame, KeyValueMetadata, ParquetCompression, ParquetWriter, PolarsError, PolarsResult,
    SerWriter,
};
use serde_json::{Value, json};

pub use battles::{Frame, Grain};
pub use sheet::{Row, tidy_row, write_sheet};

use super::merged;
use crate::workspace::{Error, PendingFile};

/// The version of the frames' columns and metadata.
pub const FORMAT_VERSION: i64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Csv,
    Parquet,
}

impl Encoding {
    /// By the file's extension.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [("csv", Self::Csv), ("parquet", Self::Parquet)]
            .into_iter()
            .find(|(it, _)| extension.eq_ignore_ascii_case(it))
            .map(|(_, it)| it)
    }

    fn guarded(self, text: &str) -> Cow<'_, str> {
        if self == Self::Csv { super::text::csv_text(text) } else { text.into() }
    }
}

/// Unless it is finished and committed, it leaves nothing behind.
struct Writer {
    batches: Batches,
    file: PendingFile,
}

enum Batches {
    Csv(Box<CsvBatches<File>>),
    Parquet(Box<ParquetBatches<File>>),
}

impl Writer {
    /// `model` has the columns. `metadata` is for a Parquet file.
    fn create(
        path: &Path,
        encoding: Encoding,
        model: PolarsResult<DataFrame>,
        metadata: Value,
    ) -> Result<Self, Error> {
        let file = PendingFile::create(path)?;
        let writer = file.writer()?;
        let batches = model.and_then(|model| {
            Ok(match encoding {
                Encoding::Csv => Batches::Csv(Box::new(CsvWriter::new(writer).n_threads(1).batched(model.schema())?)),
                Encoding::Parquet => {
                    let versions = json!({ "format_version": FORMAT_VERSION, "tiltyard_version": env!("CARGO_PKG_VERSION") });
                    let metadata = KeyValueMetadata::from_static(vec![("tiltyard".into(), merged(versions, metadata).to_string())]);
                    let writer = ParquetWriter::new(writer).with_compression(ParquetCompression::Snappy).set_parallel(false);
                    Batches::Parquet(Box::new(writer.with_key_value_metadata(Some(metadata)).batched(model.schema())?))
                }
            })
        });
        Ok(Self { batches: batches.map_err(|error| failure(&file, error))?, file })
    }

    fn write(&mut self, frame: PolarsResult<DataFrame>) -> Result<(), Error> {
        let written = frame.and_then(|frame| match &mut self.batches {
            Batches::Csv(batches) => batches.write_batch(&frame),
            Batches::Parquet(batches) => batches.write_batch(&frame),
        });
        written.map_err(|error| failure(&self.file, error))
    }

    fn finish(self) -> Result<PendingFile, Error> {
        let finished = match self.batches {
            Batches::Csv(mut batches) => batches.finish(),
            Batches::Parquet(batches) => batches.finish().map(drop),
        };
        finished.map_err(|error| failure(&self.file, error))?;
        self.file.flush()?;
        Ok(self.file)
    }
}

fn failure(file: &PendingFile, error: PolarsError) -> Error {
    file.failure(io::Error::other(error.to_string()))
}

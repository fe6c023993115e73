//! The writers, on polars.

use std::io;

use polars_core::prelude::{DataFrame, IntoColumn, NewChunkedArray, PolarsError, StringChunked};
use polars_io::csv::write::BatchedWriter as CsvBatches;
use polars_io::parquet::write::BatchedWriter as ParquetBatches;
use polars_io::prelude::{CsvWriter, KeyValueMetadata, ParquetCompression, ParquetWriter, SerWriter};

use crate::Output;

/// A named list of cells of one type. `None` is an empty cell.
#[derive(Clone)]
pub struct Column(polars_core::prelude::Column);

impl Column {
    pub fn integers(name: &str, cells: Vec<i64>) -> Self {
        Self(polars_core::prelude::Column::new(name.into(), cells))
    }

    pub fn optional_integers(name: &str, cells: Vec<Option<i64>>) -> Self {
        Self(polars_core::prelude::Column::new(name.into(), cells))
    }

    pub fn numbers(name: &str, cells: Vec<Option<f64>>) -> Self {
        Self(polars_core::prelude::Column::new(name.into(), cells))
    }

    pub fn booleans(name: &str, cells: Vec<Option<bool>>) -> Self {
        Self(polars_core::prelude::Column::new(name.into(), cells))
    }

    pub fn texts(name: &str, cells: &mut dyn Iterator<Item = Option<&str>>) -> Self {
        Self(StringChunked::from_iter_options(name.into(), cells).into_column())
    }
}

/// A file that is being written. Every batch has the columns of the model that it began with.
pub struct Writer(Batches);

enum Batches {
    Csv(Box<CsvBatches<Output>>),
    Parquet(Box<ParquetBatches<Output>>),
}

impl Writer {
    /// Cells are written as they are, with no guard against spreadsheet formulas.
    pub fn csv(out: Output, model: Vec<Column>) -> io::Result<Self> {
        let batches = CsvWriter::new(out).n_threads(1).batched(frame(model)?.schema());
        Ok(Self(Batches::Csv(Box::new(batches.map_err(failure)?))))
    }

    /// Each batch becomes a row group. `metadata` is a key and its value.
    pub fn parquet(out: Output, model: Vec<Column>, metadata: (String, String)) -> io::Result<Self> {
        let batches = ParquetWriter::new(out)
            .with_compression(ParquetCompression::Snappy)
            .set_parallel(false)
            .with_key_value_metadata(Some(KeyValueMetadata::from_static(vec![metadata])))
            .batched(frame(model)?.schema());
        Ok(Self(Batches::Parquet(Box::new(batches.map_err(failure)?))))
    }

    pub fn write(&mut self, batch: Vec<Column>) -> io::Result<()> {
        let frame = frame(batch)?;
        match &mut self.0 {
            Batches::Csv(batches) => batches.write_batch(&frame),
            Batches::Parquet(batches) => batches.write_batch(&frame),
        }
        .map_err(failure)
    }

    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Batches::Csv(mut batches) => batches.finish(),
            Batches::Parquet(batches) => batches.finish().map(drop),
        }
        .map_err(failure)
    }
}

fn frame(columns: Vec<Column>) -> io::Result<DataFrame> {
    let height = columns.first().map_or(0, |column| column.0.len());
    DataFrame::new(height, columns.into_iter().map(|column| column.0).collect()).map_err(failure)
}

fn failure(error: PolarsError) -> io::Error {
    io::Error::other(error.to_string())
}

pub fn check_support() -> io::Result<()> {
    Ok(())
}

//! Rows to CSV, Parquet and Arrow, a batch at a time. It does not know what a row means.
//!
//! This is the only user of polars, which the feature `parquet` brings in. It takes only polars' arrays and
//! its Parquet encoder: its data frames would double the time of a cold build and the size of the binary.

#[cfg(feature = "parquet")]
pub mod arrow;
mod csv;
#[cfg(feature = "parquet")]
mod parquet;

use std::borrow::Cow;
use std::io::{self, Write};

/// A named list of cells. All the columns of a batch are equally long.
pub struct Column<'a> {
    pub name: Cow<'a, str>,
    pub cells: Cells<'a>,
}

/// `None` is an empty cell.
pub enum Cells<'a> {
    Integers(Vec<Option<i64>>),
    Numbers(Vec<Option<f64>>),
    Booleans(Vec<Option<bool>>),
    Texts(Vec<Option<Cow<'a, str>>>),
}

impl Cells<'_> {
    fn len(&self) -> usize {
        match self {
            Self::Integers(cells) => cells.len(),
            Self::Numbers(cells) => cells.len(),
            Self::Booleans(cells) => cells.len(),
            Self::Texts(cells) => cells.len(),
        }
    }
}

/// A file that is being written. Every batch has the columns of the model that it began with.
pub trait Writer: Send {
    fn write(&mut self, batch: &[Column]) -> io::Result<()>;

    fn finish(self: Box<Self>) -> io::Result<()>;
}

type Output = Box<dyn Write + Send>;

/// Cells are written as they are, with no guard against spreadsheet formulas.
pub fn csv(out: Output, model: &[Column]) -> io::Result<Box<dyn Writer>> {
    Ok(Box::new(csv::CsvWriter::new(out, model)?))
}

/// Each batch becomes a row group. `metadata` is a key and its value.
#[cfg(feature = "parquet")]
pub fn parquet(out: Output, model: &[Column], metadata: (&str, String)) -> io::Result<Box<dyn Writer>> {
    Ok(Box::new(parquet::ParquetWriter::new(out, model, metadata)?))
}

#[cfg(not(feature = "parquet"))]
pub fn parquet(_: Output, _: &[Column], _: (&str, String)) -> io::Result<Box<dyn Writer>> {
    Err(io::Error::new(
        io::ErrorKind::Unsupported,
        "this tiltyard was built without its `parquet` feature; write .csv instead",
    ))
}

fn height(batch: &[Column]) -> usize {
    batch.first().map_or(0, |column| column.cells.len())
}

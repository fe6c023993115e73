//! What stands in for the writers in a build without polars.

use std::io;

use crate::Output;

pub fn check_support() -> io::Result<()> {
    Err(refusal())
}

fn refusal() -> io::Error {
    io::Error::new(
        io::ErrorKind::Unsupported,
        "this tiltyard was built without the `frames` feature, which writes CSV and Parquet",
    )
}

#[derive(Clone)]
pub struct Column;

impl Column {
    pub fn integers(_: &str, _: Vec<i64>) -> Self {
        Self
    }

    pub fn optional_integers(_: &str, _: Vec<Option<i64>>) -> Self {
        Self
    }

    pub fn numbers(_: &str, _: Vec<Option<f64>>) -> Self {
        Self
    }

    pub fn booleans(_: &str, _: Vec<Option<bool>>) -> Self {
        Self
    }

    pub fn texts(_: &str, _: &mut dyn Iterator<Item = Option<&str>>) -> Self {
        Self
    }
}

/// There is no such value.
pub enum Writer {}

impl Writer {
    pub fn csv(_: Output, _: Vec<Column>) -> io::Result<Self> {
        Err(refusal())
    }

    pub fn parquet(_: Output, _: Vec<Column>, _: (String, String)) -> io::Result<Self> {
        Err(refusal())
    }

    pub fn write(&mut self, _: Vec<Column>) -> io::Result<()> {
        match *self {}
    }

    pub fn finish(self) -> io::Result<()> {
        match self {}
    }
}

//! Parquet, through polars' encoder, compressed with Snappy.

use std::io;
use std::sync::Arc;

use polars_arrow::datatypes::ArrowSchema;
use polars_arrow::record_batch::RecordBatch;
use polars_parquet::write::{
    CompressionOptions, FileWriter, KeyValue, StatisticsOptions, Version, WriteOptions, get_dtype_encoding,
    row_group_iter, schema_to_metadata_key,
};

use crate::arrow::{array, field};
use crate::{Column, Output, Writer, height};

pub struct ParquetWriter {
    file: FileWriter<Output>,
    schema: Arc<ArrowSchema>,
    metadata: KeyValue,
}

impl ParquetWriter {
    pub fn new(out: Output, model: &[Column], (key, value): (&str, String)) -> io::Result<Self> {
        let schema: ArrowSchema = model.iter().map(field).collect();
        if schema.len() < model.len() {
            return Err(io::Error::other("two of its columns have the same name"));
        }
        let options = WriteOptions {
            statistics: StatisticsOptions::default(),
            compression: CompressionOptions::Snappy,
            version: Version::V1,
            data_page_size: None,
        };
        let file = FileWriter::try_new(out, schema.clone(), options).map_err(failure)?;
        Ok(Self { file, schema: schema.into(), metadata: KeyValue { key: key.into(), value: Some(value) } })
    }
}

impl Writer for ParquetWriter {
    fn write(&mut self, batch: &[Column]) -> io::Result<()> {
        let rows @ 1.. = height(batch) else { return Ok(()) };
        let arrays = batch.iter().map(|column| array(&column.cells)).collect();
        let batch = RecordBatch::try_new(rows, Arc::clone(&self.schema), arrays).map_err(failure)?;
        let encodings = self.schema.iter_values().map(|field| get_dtype_encoding(&field.dtype)).collect();
        let group = row_group_iter(
            batch,
            encodings,
            self.file.parquet_schema().fields().to_vec(),
            self.file.options(),
        );
        self.file.write(rows as u64, group).map_err(failure)
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        let metadata = vec![schema_to_metadata_key(&self.schema), self.metadata];
        self.file.end(Some(metadata)).map(drop).map_err(failure)
    }
}

fn failure(error: impl ToString) -> io::Error {
    io::Error::other(error.to_string())
}

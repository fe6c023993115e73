//! Rows in memory, for any reader of Arrow's C stream interface.

use polars_arrow::array::{Array, BooleanArray, MutablePlString, PrimitiveArray, StructArray};
use polars_arrow::datatypes::{ArrowDataType, Field};
use polars_arrow::ffi::{ArrowArrayStream, export_iterator};

use crate::{Cells, Column, height};

/// Batches that all have the columns of the first.
#[derive(Clone, Default)]
pub struct Table(Vec<Box<dyn Array>>);

impl Table {
    pub fn push(&mut self, batch: &[Column]) {
        let arrays = batch.iter().map(|column| array(&column.cells)).collect();
        let fields = ArrowDataType::Struct(batch.iter().map(field).collect());
        self.0.push(StructArray::new(fields, height(batch), arrays, None).boxed());
    }

    pub fn rows(&self) -> usize {
        self.0.iter().map(|batch| batch.len()).sum()
    }

    pub fn stream(&self) -> ArrowArrayStream {
        let fields = self.0.first().map_or(ArrowDataType::Struct(Vec::new()), |batch| batch.dtype().clone());
        export_iterator(Box::new(self.0.clone().into_iter().map(Ok)), Field::new("".into(), fields, false))
    }
}

pub(crate) fn field(column: &Column) -> Field {
    let data_type = match column.cells {
        Cells::Integers(_) => ArrowDataType::Int64,
        Cells::Numbers(_) => ArrowDataType::Float64,
        Cells::Booleans(_) => ArrowDataType::Boolean,
        Cells::Texts(_) => ArrowDataType::Utf8View,
    };
    Field::new((*column.name).into(), data_type, true)
}

pub(crate) fn array(cells: &Cells) -> Box<dyn Array> {
    match cells {
        Cells::Integers(cells) => PrimitiveArray::from(cells).boxed(),
        Cells::Numbers(cells) => PrimitiveArray::from(cells).boxed(),
        Cells::Booleans(cells) => BooleanArray::from(cells).boxed(),
        Cells::Texts(cells) => {
            MutablePlString::from_iterator(cells.iter().map(Option::as_deref)).freeze().boxed()
        }
    }
}

//! CSV. An empty text is written as `""`, so that a reader can tell it from an empty cell, which the csv
//! crate has no way to do.

use std::io::{self, BufWriter, Write};

use crate::{Cells, Column, Output, Writer, height};

pub struct CsvWriter(BufWriter<Output>);

impl CsvWriter {
    pub fn new(out: Output, model: &[Column]) -> io::Result<Self> {
        let mut writer = Self(BufWriter::with_capacity(1 << 16, out));
        writer.line(model, |out, column| write_text(out, &column.name))?;
        Ok(writer)
    }

    fn line(
        &mut self,
        columns: &[Column],
        cell: impl Fn(&mut BufWriter<Output>, &Column) -> io::Result<()>,
    ) -> io::Result<()> {
        for (at, column) in columns.iter().enumerate() {
            self.0.write_all(if at > 0 { b"," } else { b"" })?;
            cell(&mut self.0, column)?;
        }
        self.0.write_all(b"\n")
    }
}

impl Writer for CsvWriter {
    fn write(&mut self, batch: &[Column]) -> io::Result<()> {
        (0..height(batch))
            .try_for_each(|row| self.line(batch, |out, column| write_cell(out, &column.cells, row)))
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.0.flush()
    }
}

fn write_cell(out: &mut impl Write, cells: &Cells, row: usize) -> io::Result<()> {
    let written = match cells {
        Cells::Integers(cells) => {
            cells[row].map(|integer| out.write_all(itoa::Buffer::new().format(integer).as_bytes()))
        }
        Cells::Numbers(cells) => {
            cells[row].map(|number| out.write_all(zmij::Buffer::new().format(number).as_bytes()))
        }
        Cells::Booleans(cells) => cells[row].map(|truth| write!(out, "{truth}")),
        Cells::Texts(cells) => cells[row].as_ref().map(|text| write_text(out, text)),
    };
    written.unwrap_or(Ok(()))
}

fn write_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    if text.is_empty() || text.contains([',', '"', '\n', '\r']) {
        write!(out, "\"{}\"", text.replace('"', "\"\""))
    } else {
        out.write_all(text.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(cells: &Cells) -> Vec<String> {
        let written = (0..cells.len()).map(|row| {
            let mut out = Vec::new();
            write_cell(&mut out, cells, row).unwrap();
            String::from_utf8(out).unwrap()
        });
        written.collect()
    }

    #[test]
    fn a_text_is_quoted_only_where_it_would_be_misread() {
        let texts = [
            Some("plain é"),
            Some(""),
            None,
            Some("a,b"),
            Some("say \"hi\""),
            Some("two\nlines"),
            Some("a\rb"),
        ];
        assert_eq!(
            cells(&Cells::Texts(texts.map(|text| text.map(Into::into)).into())),
            ["plain é", "\"\"", "", "\"a,b\"", "\"say \"\"hi\"\"\"", "\"two\nlines\"", "\"a\rb\""]
        );
    }

    #[test]
    fn a_number_keeps_its_point_and_every_digit() {
        let numbers = Cells::Numbers(vec![Some(1.0), Some(0.1 + 0.2), Some(1e-7), None]);
        assert_eq!(cells(&numbers), ["1.0", "0.30000000000000004", "1e-7", ""]);
    }
}

//! A document for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style as Ansi};
use comfy_table::{CellAlignment, presets};

use super::{Block, Cell, Document, Style, Table, in_short};
use crate::text::{printable, printable_lines, short};

pub(crate) const MAX_ROWS: usize = 200;
const BOLD: Ansi = Ansi::new().bold();
const DIM: Ansi = Ansi::new().dimmed();

impl Document {
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{BOLD}{}{BOLD:#}", printable(&self.title))?;
        write_blocks(out, &self.blocks, true)
    }
}

/// `under_heading` says that the first needs no blank line before it.
pub(crate) fn write_blocks(out: &mut dyn Write, blocks: &[Block], mut under_heading: bool) -> io::Result<()> {
    for block in in_short(blocks).filter(|block| !matches!(block, Block::Repeated(_))) {
        if !std::mem::replace(&mut under_heading, matches!(block, Block::Heading(_)))
            && !matches!(block, Block::Command(_))
        {
            writeln!(out)?;
        }
        match block {
            Block::Heading(text) => writeln!(out, "{BOLD}{}{BOLD:#}", printable(text))?,
            Block::Text(text) => writeln!(out, "{}", printable(text))?,
            Block::Aside(text) => writeln!(out, "{DIM}{}{DIM:#}", printable(text))?,
            Block::Warning(text) => {
                let style = AnsiColor::Yellow.on_default().bold();
                writeln!(out, "{style}note:{style:#} {}", printable(text))?;
            }
            Block::Findings(findings) => {
                for (finding, number) in findings.iter().zip(1..) {
                    writeln!(out, "{number:>3}. {}", printable(&finding.text))?;
                    if !finding.advice.is_empty() {
                        writeln!(out, "     {}", printable(&finding.advice))?;
                    }
                    let details = std::iter::once(&finding.caveat)
                        .filter(|caveat| !caveat.is_empty())
                        .chain(&finding.commands);
                    details
                        .into_iter()
                        .try_for_each(|line| writeln!(out, "     {DIM}{}{DIM:#}", printable(line)))?;
                }
            }
            Block::Facts(facts) => facts
                .iter()
                .try_for_each(|(label, fact)| writeln!(out, "  {}: {}", printable(label), printable(fact)))?,
            Block::Table(table) => write_table(out, table)?,
            Block::Command(command) => writeln!(out, "  {}", printable(command))?,
            Block::Code(text) => writeln!(out, "{}", printable_lines(text.trim_end_matches('\n')))?,
            Block::Plot(_) | Block::Long(_) | Block::Brief(_) | Block::Cards(_) | Block::Repeated(_) => {}
        }
    }
    Ok(())
}

fn write_table(out: &mut dyn Write, whole: &Table) -> io::Result<()> {
    let ((shown, rest), mut table) = (whole.in_words(MAX_ROWS), comfy_table::Table::new());
    table
        .load_style(presets::NOTHING)
        .set_header(shown.columns.iter().map(|title| printable(title)).collect::<Vec<_>>());
    let text = |cell: &Cell| {
        if matches!(cell.style, Style::Code | Style::Long) {
            printable(&cell.text)
        } else {
            short(&cell.text)
        }
    };
    table.add_rows(shown.rows.iter().map(|row| row.iter().map(text).collect::<Vec<_>>()));
    let numeric = table.column_iter_mut().enumerate().filter(|&(at, _)| shown.is_numeric(at));
    numeric.for_each(|(_, column)| column.set_cell_alignment(CellAlignment::Right));
    table.lines().try_for_each(|line| writeln!(out, " {}", line.trim_end()))?;
    rest.map_or(Ok(()), |rest| writeln!(out, "  {rest}"))
}

//! A document as GitHub's Markdown, short enough for a pull request.

use super::{Block, Cell, Document, Style, Table, in_short};
use crate::text::{printable, printable_lines};

const MAX_ROWS: usize = 50;

impl Document {
    pub fn to_markdown(&self) -> String {
        let blocks = in_short(&self.blocks).filter_map(|block| {
            Some(match block {
                Block::Heading(text) => format!("### {}", escaped(text)),
                Block::Text(text) => escaped(text),
                Block::Aside(text) => format!("<sub>{}</sub>", escaped(text)),
                Block::Warning(text) | Block::Repeated(text) => format!("> **Note:** {}", escaped(text)),
                Block::Findings(findings) => {
                    let items = findings.iter().map(|finding| {
                        let parts = [&finding.text, &finding.advice, &finding.caveat]
                            .into_iter()
                            .filter(|part| !part.is_empty());
                        format!("- {}", escaped(&parts.cloned().collect::<Vec<_>>().join(" ")))
                    });
                    items.collect::<Vec<_>>().join("\n")
                }
                Block::Facts(facts) => facts
                    .iter()
                    .map(|(label, fact)| format!("- **{}:** {}", escaped(label), escaped(fact)))
                    .collect::<Vec<_>>()
                    .join("\n"),
                Block::Table(table) => of_table(table),
                Block::Command(text) => fenced(&printable(text)),
                Block::Code(text) => fenced(&printable_lines(text.trim_end_matches('\n'))),
                Block::Plot(_) | Block::Long(_) | Block::Brief(_) | Block::Cards(_) => return None,
            })
        });
        std::iter::once(format!("## {}", escaped(&self.title))).chain(blocks).collect::<Vec<_>>().join("\n\n")
            + "\n"
    }
}

fn of_table(whole: &Table) -> String {
    let (table, rest) = whole.in_words(MAX_ROWS);
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let cell = |cell: &Cell| match cell.style {
        Style::Code if !cell.text.is_empty() => {
            let fence = fence_for(&cell.text, 1);
            format!("{fence} {} {fence}", printable(&cell.text).replace('|', "\\|"))
        }
        _ => escaped(&cell.text),
    };
    let rule = (0..table.columns.len()).map(|at| if table.is_numeric(at) { "--:" } else { "---" }.into());
    let head = [line(table.columns.iter().map(|title| escaped(title)).collect()), line(rule.collect())];
    let rows = table.rows.iter().map(|row| line(row.iter().map(cell).collect()));
    head.into_iter().chain(rows).chain(rest.map(|rest| format!("\n{rest}"))).collect::<Vec<_>>().join("\n")
}

fn fenced(text: &str) -> String {
    format!("{0}\n{text}\n{0}", fence_for(text, 3))
}

/// Longer than any run of backticks in the text.
fn fence_for(text: &str, least: usize) -> String {
    "`".repeat(text.split(|character| character != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

/// Nothing in it makes markup or a link, or mentions anybody.
pub fn escaped(text: &str) -> String {
    let (text, mut result) = (printable(text.trim_start()), String::new());
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let is_markup = match character {
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '-' | '+' | '=' => at == 0 && !after.starts_with(|next: char| next.is_ascii_digit()),
            '.' | ')' => {
                before.ends_with("www")
                    || (after.starts_with(' ') && before.bytes().all(|byte| byte.is_ascii_digit()))
            }
            ':' => after.starts_with("//"),
            _ => "\\`*[]<>|#~&$".contains(character),
        };
        result.extend(is_markup.then_some('\\').into_iter().chain([character]));
        if matches!(character, '@' | '#') {
            result += "&#8288;";
        }
    }
    result
}

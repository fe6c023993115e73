//! A document as one page that needs nothing else, and may load nothing else.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Block, Cell, Document, Style, Table};
use crate::text::{printable, printable_lines};

const MAX_ROWS: usize = 2000;
/// A table with more rows than these has a search box, and scrolls within the page.
const UNSEARCHED: usize = 12;
const UNSCROLLED: usize = 30;
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

impl Document {
    /// `command` is the one that made it.
    pub fn to_html(&self, command: &str) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    link rel="icon" href="data:,";
                    title { (printable(&self.title)) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    main {
                        h1 { (printable(&self.title)) }
                        (blocks(&self.blocks))
                    }
                    footer {
                        p.aside { "Made by tiltyard " (env!("CARGO_PKG_VERSION")) ", with:" }
                        pre.command { (printable(command)) }
                    }
                    script { (PreEscaped(include_str!("sort.js"))) }
                    script { (PreEscaped(include_str!("search.js"))) }
                }
            }
        };
        page.into_string()
    }
}

fn blocks(all: &[Block]) -> Markup {
    html! {
        @for block in all {
            @match block {
                Block::Heading(text) => h2 { (printable(text)) },
                Block::Text(text) => p { (printable(text)) },
                Block::Aside(text) => p.aside { (printable(text)) },
                Block::Warning(text) | Block::Repeated(text) => p.warning { strong { "Note: " } (printable(text)) },
                Block::Findings(findings) => ol.findings {
                    @for finding in findings {
                        li {
                            p { (printable(&finding.text)) }
                            @if !finding.advice.is_empty() { p { (printable(&finding.advice)) } }
                            @if !finding.caveat.is_empty() { p.aside { (printable(&finding.caveat)) } }
                            details {
                                summary { "Commands" }
                                @for command in &finding.commands { pre.command { (printable(command)) } }
                            }
                        }
                    }
                },
                Block::Table(contents) => (table(contents)),
                Block::Command(command) => pre.command { (printable(command)) },
                Block::Code(text) => pre tabindex="0" { (printable_lines(text.trim_end())) },
                Block::Plot(plot) => (plot.figure()),
                Block::Brief(_) => {},
                Block::Long(inner) => (blocks(inner)),
                Block::Facts(facts) => dl {
                    @for (label, fact) in facts { dt { (printable(label)) } dd { (printable(fact)) } }
                },
                Block::Cards(cards) => {
                    @if cards.len() > UNSEARCHED { (search_box("cards")) }
                    div.cards {
                        @for card in cards.iter().take(MAX_ROWS) {
                            details {
                                summary { strong { (printable(&card.title)) } " " (printable(&card.summary)) }
                                (blocks(&card.blocks))
                            }
                        }
                    }
                },
            }
        }
    }
}

fn table(contents: &Table) -> Markup {
    html! {
        @if contents.rows.len() > UNSEARCHED && !contents.is_square { (search_box("rows")) }
        div.scroll.tall[contents.rows.len() > UNSCROLLED && !contents.is_square] tabindex="0" {
            table.square[contents.is_square].sortable[!contents.is_square] {
                thead { tr {
                    @for (at, title) in contents.columns.iter().enumerate() {
                        th.number[contents.is_numeric(at)].long[!contents.is_square && is_long(title)] scope="col" {
                            @if contents.is_square || title.is_empty() { span { (printable(title)) } }
                            @else { button type="button" { (printable(title)) } }
                        }
                    }
                } }
                tbody {
                    @for row in contents.rows.iter().take(MAX_ROWS) { tr { @for entry in row { (cell(entry)) } } }
                }
            }
        }
        @if let Some(rest) = contents.rest(MAX_ROWS) { p.aside { (rest) } }
    }
}

/// For the element that follows it. It is hidden until the script that works it has run.
fn search_box(of: &str) -> Markup {
    html! { input type="search" hidden placeholder="Search" aria-label={ "Search the " (of) " below" }; }
}

/// Whether it may wrap, so that a phone has room for the figures beside it.
fn is_long(text: &str) -> bool {
    text.chars().count() > 18
}

fn cell(Cell { text, style }: &Cell) -> Markup {
    let text = printable(text);
    html! {
        @match *style {
            Style::Words | Style::Long => td.long[is_long(&text)] { (text) },
            Style::Code => td.long[is_long(&text)] { code { (text) } },
            Style::Number(value) => td.number data-sort=(value) { (text) },
            Style::Shaded(shade) => td.heat.(if shade < 0.0 { "bad" } else { "good" }) style=(format!("--heat:{:.2}", shade.abs())) { (text) },
            Style::Bar([value, low, high]) | Style::Share([value, low, high]) => td.bar {
                @let from = if matches!(style, Style::Bar(_)) { 0.5 } else { 0.0 };
                @let at = |share: f64| format!("{:.1}%", 100.0 * share);
                svg width="100%" height="18" aria-hidden="true" {
                    rect.(if value < from { "bad" } else { "good" }) x=(at(value.min(from))) width=(at((value - from).abs())) y="3" height="12" {}
                    line.axis x1=(at(from)) x2=(at(from)) y1="0" y2="18" {}
                    line x1=(at(low)) x2=(at(high)) y1="9" y2="9" {}
                    @for end in [low, high] { line x1=(at(end)) x2=(at(end)) y1="5" y2="13" {} }
                }
            },
        }
    }
}

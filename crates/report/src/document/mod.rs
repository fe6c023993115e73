//! A study's result as people read it, apart from how it is laid out: for a terminal, as Markdown,
//! or as one HTML page. Every text in it is plain, and each layout escapes it.

mod charts;
mod html;
mod markdown;
mod terminal;

pub use charts::{Curve, Plot};
pub use markdown::escaped;
pub(crate) use terminal::{MAX_ROWS, write_blocks};
use tiltyard_study::statistics::Estimate;

#[derive(Debug, Default)]
pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Debug)]
pub enum Block {
    Heading(String),
    Text(String),
    /// Conditions, and how to read what is beside it.
    Aside(String),
    /// A reason to doubt the figures.
    Warning(String),
    /// The same, which a terminal leaves out, since it has shown it as a note of the run.
    Repeated(String),
    Findings(Vec<Finding>),
    Table(Table),
    /// Each has a label.
    Facts(Vec<(String, String)>),
    Command(String),
    /// Lines that keep their layout.
    Code(String),
    /// Shown only in HTML.
    Plot(Plot),
    /// Details that only HTML shows.
    Long(Vec<Block>),
    /// A short form of some details, which only HTML leaves out.
    Brief(Vec<Block>),
    /// Only in HTML, each folded up under its title.
    Cards(Vec<Card>),
}

/// Those that a terminal and Markdown show.
fn in_short(blocks: &[Block]) -> impl Iterator<Item = &Block> {
    blocks.iter().flat_map(|block| match block {
        Block::Brief(inner) => inner,
        Block::Plot(_) | Block::Long(_) | Block::Cards(_) => &[][..],
        block => std::slice::from_ref(block),
    })
}

#[derive(Debug)]
pub struct Card {
    pub title: String,
    /// What shows beside the title while it is folded.
    pub summary: String,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Default)]
pub struct Finding {
    pub text: String,
    /// What would help.
    pub advice: String,
    pub caveat: String,
    pub commands: Vec<String>,
}

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// Whether its rows and columns are the same things, so that it is not to be sorted.
    pub is_square: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Style {
    #[default]
    Words,
    /// Something to type.
    Code,
    /// Words that a terminal does not cut short.
    Long,
    /// A number, with the value that its column is sorted by.
    Number(f64),
    /// A number on a coloured background, from −1 (bad) to 1 (good).
    Shaded(f64),
    /// Only in HTML: a value and its interval, on a scale from 0 to 1 with a mark in the middle.
    Bar([f64; 3]),
    /// The same without the mark, filled from 0.
    Share([f64; 3]),
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), style: Style::Words }
    }
}

impl Cell {
    pub fn code(text: impl Into<String>) -> Self {
        Self { text: text.into(), style: Style::Code }
    }

    pub fn long(text: impl Into<String>) -> Self {
        Self { text: text.into(), style: Style::Long }
    }

    pub fn number(value: f64, text: impl Into<String>) -> Self {
        Self { text: text.into(), style: Style::Number(value) }
    }

    pub fn share(figure: Estimate) -> Self {
        let [low, high] = figure.interval();
        Self { text: String::new(), style: Style::Share([figure.value, low, high]) }
    }

    /// On a scale that goes `reach` to either side of `middle`.
    pub fn bar(figure: Estimate, middle: f64, reach: f64) -> Self {
        let [low, high] = figure.interval();
        let scaled =
            [figure.value, low, high].map(|value| (0.5 + (value - middle) / reach / 2.0).clamp(0.0, 1.0));
        Self { text: String::new(), style: Style::Bar(scaled) }
    }
}

impl Table {
    /// A column that is empty in every row is left out.
    pub fn new<C: Into<String>>(
        columns: impl IntoIterator<Item = C>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let table = Self {
            columns: columns.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
            is_square: false,
        };
        table.keeping(
            |cell| !cell.text.is_empty() || matches!(cell.style, Style::Bar(_) | Style::Share(_)),
            usize::MAX,
        )
    }

    /// The first rows, with the columns in which any cell passes the test.
    fn keeping(&self, test: impl Fn(&Cell) -> bool, rows: usize) -> Self {
        let kept: Vec<_> =
            (0..self.columns.len()).filter(|&at| self.rows.iter().any(|row| test(&row[at]))).collect();
        Self {
            columns: kept.iter().map(|&at| self.columns[at].clone()).collect(),
            rows: self
                .rows
                .iter()
                .take(rows)
                .map(|row| kept.iter().map(|&at| row[at].clone()).collect())
                .collect(),
            is_square: self.is_square,
        }
    }

    /// What a layout without graphics shows, and a line on the rows that it leaves out.
    fn in_words(&self, rows: usize) -> (Self, Option<String>) {
        (self.keeping(|cell| !cell.text.is_empty(), rows), self.rest(rows))
    }

    fn rest(&self, shown: usize) -> Option<String> {
        let rest = self.rows.len().saturating_sub(shown);
        (rest > 0).then(|| format!("… and {rest} more rows, which --format json and --out have"))
    }

    fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column].style, Style::Number(_) | Style::Shaded(_)))
    }
}

//! File texts, and spans into them. Knows nothing of what the texts mean.

mod lines;
mod setting;

use std::ops::Range;
use std::sync::OnceLock;

use lines::LineIndex;
pub use setting::Setting;

/// The largest file that is read. It also keeps every offset within a `u32`.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    /// For the spans of a text that is parsed apart from any setup.
    pub const NOWHERE: Self = Self(u32::MAX);
}

/// A range of bytes in one file's decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn all_of(file: FileId) -> Self {
        Self { file, start: 0, end: u32::MAX }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }

    /// The opening bracket of an object or a list.
    pub fn opening(self) -> Self {
        Self { end: self.end.min(self.start + 1), ..self }
    }

    pub fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// What became of a file's bytes.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    /// Not valid in its encoding. Each bad sequence stands as U+FFFD.
    Malformed(String),
    TooLarge,
    #[serde(untagged)]
    Text(String),
}

impl Content {
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Malformed(text) => text,
            Self::TooLarge => "",
        }
    }

    /// Decodes UTF-8, or the encoding that a byte-order mark names.
    pub fn decode(bytes: &[u8]) -> Self {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Self::TooLarge;
        }
        match encoding_rs::UTF_8.decode(bytes) {
            (text, _, false) => Self::Text(text.into_owned()),
            (text, _, true) => Self::Malformed(text.into_owned()),
        }
    }
}

/// A path as it is written on every system.
pub fn with_slashes(path: &str) -> String {
    path.replace(std::path::MAIN_SEPARATOR, "/")
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path as it is shown to the user.
    pub name: String,
    pub content: Content,
    lines: OnceLock<LineIndex>,
}

impl SourceFile {
    pub fn text(&self) -> &str {
        self.content.text()
    }

    pub fn position(&self, offset: u32) -> Position {
        self.lines().position(self.text(), offset as usize)
    }

    /// The bytes of the line that holds `offset`, without its line end.
    pub fn line_around(&self, offset: u32) -> Range<usize> {
        self.lines().line_around(self.text(), offset as usize)
    }

    fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(self.text()))
    }
}

/// The files of one setup.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<SourceFile>);

impl Sources {
    pub fn add(&mut self, name: String, content: Content) -> FileId {
        self.0.push(SourceFile { name, content, lines: OnceLock::new() });
        FileId(self.0.len() as u32 - 1)
    }
}

impl std::ops::Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.0[file.0 as usize]
    }
}

//! Between byte offsets and the protocol's positions, in whichever units were agreed.

use lsp_types::{Position, PositionEncodingKind, Range};

#[derive(Clone, Copy, Debug, Default)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    /// The first that the client offers, of those that are known.
    pub fn agreed(offered: &[PositionEncodingKind]) -> (Self, PositionEncodingKind) {
        let known = [
            (Self::Utf8, PositionEncodingKind::UTF8),
            (Self::Utf16, PositionEncodingKind::UTF16),
            (Self::Utf32, PositionEncodingKind::UTF32),
        ];
        offered.iter().find_map(|kind| known.iter().find(|(_, own)| own == kind)).unwrap_or(&known[1]).clone()
    }

    pub fn units(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

pub struct Lines<'t> {
    text: &'t str,
    encoding: Encoding,
    starts: Vec<usize>,
    /// The end of each character that is not ASCII, with the bytes that outnumber the units so far.
    wide: Vec<(usize, usize)>,
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str, encoding: Encoding) -> Self {
        let (mut starts, mut wide, mut spare) = (vec![0], Vec::new(), 0);
        for (at, character) in text.char_indices() {
            if character == '\n' || (character == '\r' && !text[at + 1..].starts_with('\n')) {
                starts.push(at + 1);
            } else if !character.is_ascii() {
                spare += character.len_utf8() - encoding.units(character);
                wide.push((at + character.len_utf8(), spare));
            }
        }
        Self { text, encoding, starts, wide }
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let units = |at: usize| {
            at - self.wide[..self.wide.partition_point(|&(end, _)| end <= at)]
                .last()
                .map_or(0, |&(_, spare)| spare)
        };
        Position::new(line as u32, (units(offset) - units(self.starts[line])) as u32)
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A position past the end of its line, or of the text, is that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let mut units = 0;
        let stop = self.text[start..].find(|character| {
            units += self.encoding.units(character);
            units > position.character as usize || matches!(character, '\n' | '\r')
        });
        stop.map_or(self.text.len(), |length| start + length)
    }
}

//! Turns byte offsets into lines and columns.

use std::ops::Range;

use super::Position;

/// Bytes between two counts of characters, so that a lookup stays quick in a file of one line.
const STRIDE: usize = 1024;

#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
    /// Entry `i` is the number of characters in the first `i * STRIDE` bytes.
    characters: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| match bytes[at] {
            b'\n' => true,
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            _ => false,
        };
        let mut starts = vec![0];
        starts.extend((0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1));
        let mut characters = vec![0];
        characters.extend(bytes.chunks(STRIDE).scan(0, |total, chunk| {
            *total += count_characters(chunk) as u32;
            Some(*total)
        }));
        Self { starts, characters }
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let line = self.line_of(offset);
        let before = |at: usize| {
            let rest = &text.as_bytes()[at - at % STRIDE..at];
            self.characters[at / STRIDE] as usize + count_characters(rest)
        };
        Position { line: line + 1, column: before(offset) - before(self.starts[line] as usize) + 1 }
    }

    pub fn line_around(&self, text: &str, offset: usize) -> Range<usize> {
        let line = self.line_of(offset);
        let start = self.starts[line] as usize;
        let end = self.starts.get(line + 1).map_or(text.len(), |&next| next as usize);
        start..start + text[start..end].trim_end_matches(['\r', '\n']).len()
    }

    fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset) - 1
    }
}

fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_after_any_line_end() {
        let text = format!("a\r\nb\rc\n{}x", "é".repeat(3000));
        let index = LineIndex::new(&text);
        assert_eq!(index.position(&text, 3), Position { line: 2, column: 1 });
        assert_eq!(index.position(&text, 5), Position { line: 3, column: 1 });
        assert_eq!(index.position(&text, text.len()), Position { line: 4, column: 3002 });
        assert_eq!(index.line_around(&text, 0), 0..1);
    }
}

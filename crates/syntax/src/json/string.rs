//! String escapes: decoding them, and mapping a place in the decoded text back to the file.

use std::ops::Range;

use crate::source::Span;

/// The character that the escape at the start of `raw` stands for, and the escape's length.
fn escape(raw: &str) -> Option<(char, usize)> {
    let unit = |at: usize| {
        let digits = raw.get(at..at + 6)?.strip_prefix("\\u")?;
        let hexadecimal = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        u16::from_str_radix(digits, 16).ok().filter(|_| hexadecimal)
    };
    let simple = match raw.as_bytes().get(1)? {
        b'u' => {
            let units = std::iter::once(unit(0)?).chain(unit(6));
            // The format accepts a lone surrogate, which a Rust string cannot hold.
            let decoded = char::decode_utf16(units).next()?.unwrap_or(char::REPLACEMENT_CHARACTER);
            return Some((decoded, 6 * decoded.len_utf16()));
        }
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        &byte @ (b'"' | b'\\' | b'/') => char::from(byte),
        _ => return None,
    };
    Some((simple, 2))
}

/// Decodes what stands between a string's quotes, or gives the range of the first bad escape.
pub fn decode(raw: &str) -> Result<String, Range<usize>> {
    let mut text = String::with_capacity(raw.len());
    let mut done = 0;
    while let Some(gap) = raw[done..].find('\\') {
        let at = done + gap;
        text.push_str(&raw[done..at]);
        let (decoded, length) = escape(&raw[at..]).ok_or_else(|| at..raw.ceil_char_boundary(at + 2))?;
        text.push(decoded);
        done = at + length;
    }
    text.push_str(&raw[done..]);
    Ok(text)
}

/// Gives the span in the file of any part of a decoded string.
pub struct StringSpans {
    whole: Span,
    /// Decoded offset and file offset, at the start and after each escape. Empty for a default.
    anchors: Vec<(usize, usize)>,
}

impl StringSpans {
    /// For the string at `span` of `file_text`, quotes included.
    pub fn new(file_text: &str, span: Span) -> Self {
        let raw = &file_text[..span.end as usize];
        let (mut decoded, mut done) = (0, span.start as usize + 1);
        let mut anchors = vec![(decoded, done)];
        while let Some(gap) = raw.get(done..).and_then(|rest| rest.find('\\')) {
            let Some((character, length)) = escape(&raw[done + gap..]) else { break };
            decoded += gap + character.len_utf8();
            done += gap + length;
            anchors.push((decoded, done));
        }
        Self { whole: span, anchors }
    }

    /// For text that stands in no file, such as a default: every part maps to `span`.
    pub fn unwritten(span: Span) -> Self {
        Self { whole: span, anchors: Vec::new() }
    }

    pub fn whole(&self) -> Span {
        self.whole
    }

    pub fn span(&self, decoded: Range<usize>) -> Span {
        if self.anchors.is_empty() {
            return self.whole;
        }
        let in_file = |offset: usize| {
            let anchor = self.anchors.partition_point(|&(from, _)| from <= offset) - 1;
            let (from, to) = self.anchors[anchor];
            to + (offset - from)
        };
        Span::new(self.whole.file, in_file(decoded.start)..in_file(decoded.end))
    }
}

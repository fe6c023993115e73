//! Splits JSON into tokens. It also takes the near misses that people type, so that the parser
//! can name them.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    OpenObject,
    CloseObject,
    OpenArray,
    CloseArray,
    Colon,
    Comma,
    String,
    /// In single or typographic quotes.
    MisquotedString,
    UnclosedString,
    UnclosedComment,
    /// Any other run of characters: a number, a literal or a mistake.
    Word,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

/// The first token at or after byte `from`.
pub fn token_at(text: &str, mut from: usize) -> Token {
    let bytes = text.as_bytes();
    loop {
        match &bytes[from..] {
            [b' ' | b'\t' | b'\n' | b'\r', ..] => from += 1,
            [b'/', b'/' | b'*', ..] => match comment_end(text, from) {
                Some(end) => from = end,
                None => return Token { kind: Kind::UnclosedComment, range: from..text.len() },
            },
            _ => break,
        }
    }
    let rest = &text[from..];
    let (kind, length) = match rest.chars().next() {
        None => (Kind::End, 0),
        Some('{') => (Kind::OpenObject, 1),
        Some('}') => (Kind::CloseObject, 1),
        Some('[') => (Kind::OpenArray, 1),
        Some(']') => (Kind::CloseArray, 1),
        Some(':') => (Kind::Colon, 1),
        Some(',') => (Kind::Comma, 1),
        Some('"') => string(rest, &['"'], Kind::String),
        Some('\'' | '‘' | '’') => string(rest, &['\'', '‘', '’'], Kind::MisquotedString),
        Some('“' | '”' | '„') => string(rest, &['"', '“', '”'], Kind::MisquotedString),
        Some(first) => {
            let ends =
                |c| matches!(c, ' ' | '\t' | '\n' | '\r' | '{' | '}' | '[' | ']' | ':' | ',' | '"' | '/');
            let tail = &rest[first.len_utf8()..];
            (Kind::Word, first.len_utf8() + tail.find(ends).unwrap_or(tail.len()))
        }
    };
    Token { kind, range: from..from + length }
}

/// The comments of a text, each with the end of the token before it and the start of the one after.
pub fn comments(text: &str) -> Vec<(usize, Range<usize>, usize)> {
    let (mut comments, mut done) = (Vec::new(), 0);
    loop {
        let next = token_at(text, done);
        let mut at = done;
        while let Some(start) = text[at..next.range.start].find('/').map(|gap| at + gap) {
            at = comment_end(text, start).unwrap_or(next.range.start);
            comments.push((done, start..at, next.range.start));
        }
        if next.kind == Kind::End {
            return comments;
        }
        done = next.range.end;
    }
}

/// `None` if the comment that begins at `start` is never closed.
fn comment_end(text: &str, start: usize) -> Option<usize> {
    match text[start..].strip_prefix("/*") {
        Some(rest) => rest.find("*/").map(|length| start + length + 4),
        None => Some(text[start..].find(['\n', '\r']).map_or(text.len(), |length| start + length)),
    }
}

fn string(rest: &str, closers: &[char], kind: Kind) -> (Kind, usize) {
    let mut escaped = false;
    for (at, character) in rest.char_indices().skip(1) {
        match character {
            '\n' | '\r' => return (Kind::UnclosedString, at),
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            _ if closers.contains(&character) => return (kind, at + character.len_utf8()),
            _ => {}
        }
    }
    (Kind::UnclosedString, rest.len())
}

/// Whether `word` is a number by JSON's grammar, which is stricter than Rust's.
pub fn is_number(word: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    digits(whole)
        && (whole == "0" || !whole.starts_with('0'))
        && digits(fraction)
        && digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}

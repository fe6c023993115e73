//! Where the cursor is in a file. It goes by the tokens before it, so half-typed text does not matter.

use std::collections::HashMap;
use std::ops::Range;

use tiltyard_author::expected::ExpectedShape;
use tiltyard_syntax::json::{self, TokenKind, ValueType};

use crate::setups::Document;

pub struct Cursor {
    /// Of the value; or of the object, at a key.
    pub expected: ExpectedShape,
    pub is_key: bool,
    /// The word that it is in, or what is between the quotes; or else empty.
    pub word: Range<usize>,
    pub quotes: Quotes,
    /// The other keys of the nearest object, with those of their values that are text.
    pub siblings: HashMap<String, Option<String>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quotes {
    None,
    Open,
    Closed,
}

/// A list or an object that has not been closed yet.
struct Open {
    start: usize,
    form: ValueType,
    /// The key whose value is to come.
    key: Option<String>,
}

fn unquoted(text: &str, token: Range<usize>) -> String {
    let raw = &text[token];
    let inside = raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(raw);
    json::decode(inside).unwrap_or_else(|_| inside.into())
}

impl Cursor {
    pub fn at(document: &Document, offset: usize) -> Option<Self> {
        let (dialect, part, text) = (document.setup.snapshot.input().dialect, &document.part, document.text);
        if document.setup.snapshot.input().is_team_text(document.name) {
            return None;
        }
        let (mut open, mut done) = (Vec::<Open>::new(), 0);
        let (word, quotes) = loop {
            let token = json::token_at(text, done);
            let Range { start, end } = token.range;
            match token.kind {
                _ if start > offset || token.kind == TokenKind::End => {
                    let blank = text[done..offset].rsplit(['\n', '\r']).next().unwrap_or_default();
                    if blank.contains("//") || text[done..offset].rfind("/*") > text[done..offset].rfind("*/")
                    {
                        return None;
                    }
                    break (offset..offset, Quotes::None);
                }
                TokenKind::String if start < offset && offset < end => {
                    break (start + 1..end - 1, Quotes::Closed);
                }
                TokenKind::UnclosedString if start < offset && offset <= end => {
                    break (start + 1..offset, Quotes::Open);
                }
                TokenKind::Word if offset <= end => break (start..end, Quotes::None),
                TokenKind::UnclosedComment => return None,
                _ if start == offset => break (offset..offset, Quotes::None),
                _ if end > offset => return None,
                kind => step(&mut open, kind, token.range, text),
            }
            done = end;
        };

        let mut expected =
            ExpectedShape::top(dialect, part, text, open.first().map(|outermost| outermost.form))?;
        let mut siblings = HashMap::new();
        for level in &open {
            expected = expected.fitted(Some(level.form));
            if level.form == ValueType::List {
                expected = expected.item()?;
                continue;
            }
            siblings = members(text, level.start, offset);
            if let Some(key) = &level.key {
                expected = expected.member(key, &|name| siblings.get(name).cloned().flatten())?;
            }
        }
        let is_key = open.last().is_some_and(|level| level.form == ValueType::Object && level.key.is_none());
        Some(Self { expected, is_key, word, quotes, siblings })
    }

    pub fn sibling(&self, key: &str) -> Option<String> {
        self.siblings.get(key).cloned().flatten()
    }
}

fn step(open: &mut Vec<Open>, kind: TokenKind, range: Range<usize>, text: &str) {
    let awaits_key = |open: &[Open]| {
        open.last().is_some_and(|level| level.form == ValueType::Object && level.key.is_none())
    };
    let set_key = |open: &mut Vec<Open>, key: Option<String>| {
        if let Some(object) = open.last_mut().filter(|level| level.form == ValueType::Object) {
            object.key = key;
        }
    };
    match kind {
        TokenKind::OpenObject | TokenKind::OpenArray => {
            // The last item of a list has lost its closing brace.
            if awaits_key(open) && open.len() > 1 && open[open.len() - 2].form == ValueType::List {
                open.pop();
            }
            open.push(Open {
                start: range.end,
                form: if kind == TokenKind::OpenObject { ValueType::Object } else { ValueType::List },
                key: None,
            });
        }
        TokenKind::CloseObject | TokenKind::CloseArray => {
            let form = if kind == TokenKind::CloseObject { ValueType::Object } else { ValueType::List };
            open.truncate(open.iter().rposition(|level| level.form == form).unwrap_or(open.len()));
            set_key(open, None);
        }
        TokenKind::Colon => {}
        TokenKind::String | TokenKind::Word if json::token_at(text, range.end).kind == TokenKind::Colon => {
            set_key(open, Some(unquoted(text, range)))
        }
        _ => set_key(open, None),
    }
}

/// Those of the object whose inside begins at `start`, but for a key that is being typed at `offset`.
fn members(text: &str, start: usize, offset: usize) -> HashMap<String, Option<String>> {
    let (mut members, mut depth, mut token) = (HashMap::new(), 0_usize, json::token_at(text, start));
    loop {
        let next = json::token_at(text, token.range.end);
        match token.kind {
            TokenKind::End => return members,
            TokenKind::CloseObject | TokenKind::CloseArray if depth == 0 => return members,
            TokenKind::CloseObject | TokenKind::CloseArray => depth -= 1,
            TokenKind::OpenObject | TokenKind::OpenArray => depth += 1,
            TokenKind::String
                if depth == 0 && next.kind == TokenKind::Colon && !token.range.contains(&offset) =>
            {
                let value = json::token_at(text, next.range.end);
                members
                    .entry(unquoted(text, token.range))
                    .or_insert((value.kind == TokenKind::String).then(|| unquoted(text, value.range)));
            }
            _ => {}
        }
        token = next;
    }
}

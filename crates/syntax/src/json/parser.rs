//! Builds the tree, and recovers from a mistake so that the rest of the file is still read.

use std::collections::HashMap;
use std::ops::Range;

use super::lexer::{Kind, Token, is_number, token_at};
use super::{Document, MAX_DEPTH, Member, Node, Value, string};
use crate::diagnostic::{Diagnostic, Diagnostics, Fix, Quoting, Rule, quoted};
use crate::source::{FileId, Span};

/// Tokens that must follow an error before another is reported, so that one mistake is one error.
const QUIET_TOKENS: u8 = 4;
/// After this many reported errors the file is taken not to be JSON at all.
const MAX_ERRORS: usize = 50;

/// The one value that begins at byte `start`, whatever stands around it.
pub fn value_at(text: &str, start: usize, file: FileId, diagnostics: &mut Diagnostics) -> Node {
    Parser::new(text, start, file, diagnostics).value()
}

/// The same as [`parse`](super::parse), for a text that is at hand.
pub fn parse(text: &str, file: FileId, diagnostics: &mut Diagnostics) -> Document {
    let mut parser = Parser::new(text, 0, file, diagnostics);
    if parser.token.kind == Kind::End {
        parser.error(0..0, "this file is empty", "it should hold one JSON object or list");
    }
    let mut root = parser.value();
    if parser.token.kind != Kind::End && !parser.brackets_are_unsure {
        parser.unexpected("the end of the file", "look for a closing bracket too many before this");
    }
    if let (Value::Object { damaged, .. }, true) = (&mut root.value, parser.token.kind != Kind::End) {
        *damaged = true;
    }
    Document { root, whole: parser.faults == 0 }
}

struct Parser<'a> {
    text: &'a str,
    file: FileId,
    diagnostics: &'a mut Diagnostics,
    token: Token,
    previous: Range<usize>,
    open_objects: usize,
    open_arrays: usize,
    quiet: u8,
    /// Syntax errors met, reported or not.
    faults: usize,
    reported: usize,
    /// Set once brackets may be out of step, after which more errors about brackets are noise.
    brackets_are_unsure: bool,
}

/// The JSON for a value as another language writes it, such as `True`, `None` or `+1`.
fn respelt(word: &str) -> Option<&str> {
    let literal = ["true", "false", "null"].into_iter().find(|literal| literal.eq_ignore_ascii_case(word));
    let unsigned = word.strip_prefix('+').filter(|rest| is_number(rest) && !rest.starts_with('-'));
    literal.or((word == "None").then_some("null")).or(unsigned)
}

fn mark_last_object_damaged(members: &mut [Member]) {
    if let Some(Member { node: Node { value: value @ Value::Object { damaged: false, .. }, .. }, .. }) =
        members.last_mut()
    {
        *value = Value::Error;
    }
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, start: usize, file: FileId, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            text,
            file,
            diagnostics,
            token: token_at(text, start),
            previous: start..start,
            open_objects: 0,
            open_arrays: 0,
            quiet: 0,
            faults: 0,
            reported: 0,
            brackets_are_unsure: false,
        }
    }

    fn value(&mut self) -> Node {
        let start = self.token.range.start;
        let value = match self.token.kind {
            Kind::OpenObject | Kind::OpenArray if self.open_objects + self.open_arrays >= MAX_DEPTH => {
                let message = format!("this is nested deeper than the limit of {MAX_DEPTH} levels");
                self.quiet = 0;
                self.report(Diagnostic::new(Rule::NestingTooDeep, self.here(), message));
                self.give_up();
                Value::Error
            }
            Kind::OpenObject => self.object(),
            Kind::OpenArray => self.array(),
            Kind::String | Kind::MisquotedString | Kind::UnclosedString => {
                self.string().map_or(Value::Error, Value::String)
            }
            Kind::Word => self.word(),
            _ => {
                self.unexpected("a value", "");
                return Node { span: self.span(start..start), value: Value::Error };
            }
        };
        Node { span: self.span(start..self.previous.end.max(start)), value }
    }

    fn object(&mut self) -> Value {
        let opening = self.here();
        self.advance();
        self.members(opening, false)
    }

    fn members(&mut self, opening: Span, is_damaged: bool) -> Value {
        let (faults, mut members) = (self.faults, Vec::new());
        self.open_objects += 1;
        loop {
            match self.token.kind {
                Kind::CloseObject => break self.advance(),
                Kind::End => {
                    // The brace that closed the last member may be this object's own.
                    mark_last_object_damaged(&mut members);
                    break self.unclosed(opening, '}');
                }
                Kind::CloseArray | Kind::OpenObject if self.open_arrays > 0 => {
                    break self.unclosed(opening, '}');
                }
                Kind::String => members.extend(self.member()),
                Kind::MisquotedString | Kind::Word if self.colon_follows() => members.extend(self.member()),
                Kind::OpenObject | Kind::OpenArray | Kind::CloseArray => {
                    mark_last_object_damaged(&mut members);
                    self.skip_non_key();
                    self.brackets_are_unsure = true;
                }
                _ => self.skip_non_key(),
            }
        }
        self.open_objects -= 1;
        let damaged = is_damaged || self.faults > faults;
        if !damaged || !self.brackets_are_unsure {
            self.report_repeats(&members);
        }
        Value::Object { members: members.into(), damaged }
    }

    fn member(&mut self) -> Option<Member> {
        let key_span = self.here();
        let key = if self.token.kind == Kind::Word {
            let word = &self.text[self.token.range.clone()];
            let bare = Diagnostic::new(
                Rule::JsonSyntax,
                key_span,
                format!("the key {} needs double quotes", quoted(word)),
            );
            let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            self.report_alone(bare.fix(Fix::replace(key_span, Quoting::Json.quote(word)).safe_if(is_plain)));
            self.advance();
            Some(word.into())
        } else {
            self.string()
        };
        let colon = self.token.kind == Kind::Colon;
        if colon {
            self.advance();
        } else {
            self.unexpected("`:` after the key", "");
            self.brackets_are_unsure |= self.token.kind == Kind::UnclosedString;
        }
        let mut node = self.value();
        let key_follows = self.token.kind == Kind::String && self.colon_follows();
        if !(self.separator(key_follows) && colon) {
            node.value = Value::Error;
        }
        Some(Member { key: key?, key_span, node })
    }

    fn skip_non_key(&mut self) {
        let digit = |at: usize| self.text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let at = self.token.range.start;
        let decimal_comma = at >= 2 && digit(at - 2) && self.previous == (at - 1..at) && digit(at);
        let help = if decimal_comma { "write a decimal with a point, not a comma" } else { "" };
        self.unexpected("a key in double quotes", help);
        match self.token.kind {
            Kind::OpenObject | Kind::OpenArray | Kind::UnclosedString => drop(self.value()),
            _ => self.advance(),
        }
    }

    fn array(&mut self) -> Value {
        let opening = self.here();
        let mut items = Vec::new();
        self.open_arrays += 1;
        self.advance();
        loop {
            match self.token.kind {
                Kind::CloseArray => break self.advance(),
                Kind::End => break self.unclosed(opening, ']'),
                Kind::CloseObject if self.open_objects > 0 => break self.unclosed(opening, ']'),
                Kind::String if self.open_objects > 0 && self.colon_follows() => {
                    break self.unclosed(opening, ']');
                }
                Kind::String if self.colon_follows() => {
                    self.unexpected("`{` before this key", "");
                    let span = self.here();
                    items.push(Node { span, value: self.members(span, true) });
                    self.separator(true);
                }
                Kind::CloseObject | Kind::Colon | Kind::Comma | Kind::UnclosedComment => {
                    self.unexpected("a value", "");
                    self.advance();
                }
                _ => {
                    let node = self.value();
                    if self.separator(true) {
                        items.push(node);
                    }
                }
            }
        }
        self.open_arrays -= 1;
        Value::Array(items.into())
    }

    /// Takes the comma after a value. False if what follows suggests that the value was cut short.
    /// `item_follows` is whether a comma is all that it would take to go on.
    fn separator(&mut self, item_follows: bool) -> bool {
        match self.token.kind {
            Kind::Comma => self.advance(),
            Kind::CloseObject | Kind::CloseArray | Kind::End => {}
            Kind::String | Kind::OpenObject | Kind::OpenArray => {
                let after = self.text.floor_char_boundary(self.previous.end - 1)..self.previous.end;
                let missing = Diagnostic::new(Rule::JsonSyntax, self.span(after), "a comma is missing");
                let comma = Fix::replace(self.span(self.previous.end..self.previous.end), ",");
                // Two texts that touch are more likely one, with a quote inside it.
                let is_apart = self.token.range.start > self.previous.end;
                self.report(
                    missing
                        .label("add `,` after this")
                        .fix((is_apart && item_follows).then(|| comma.safe_if(true))),
                );
            }
            _ => {
                self.unexpected("`,` or a closing bracket", "");
                return false;
            }
        }
        true
    }

    fn string(&mut self) -> Option<Box<str>> {
        let range = self.token.range.clone();
        let mut inside = self.text[range.clone()].chars();
        inside.next();
        inside.next_back();
        let text = match self.token.kind {
            Kind::UnclosedString => {
                self.error(range, "this text has no closing quote on its line", "");
                self.brackets_are_unsure = true;
                None
            }
            Kind::MisquotedString => {
                let wrong =
                    Diagnostic::new(Rule::JsonSyntax, self.here(), "JSON text needs straight double quotes");
                let fix = Fix::replace(self.here(), Quoting::Json.quote(inside.as_str()));
                self.report_alone(
                    wrong.help("use `\"` at both ends").fix(fix.safe_if(!inside.as_str().contains('\\'))),
                );
                Some(inside.as_str().into())
            }
            _ => self.decode(inside.as_str(), range.start + 1),
        };
        self.advance();
        text
    }

    fn decode(&mut self, raw: &str, start: usize) -> Option<Box<str>> {
        let (at, message, help) = match (raw.bytes().position(|byte| byte < b' '), string::decode(raw)) {
            (None, Ok(text)) => return Some(text.into()),
            (Some(at), _) => (at..at + 1, "text cannot hold a raw control character", "write a tab as `\\t`"),
            (_, Err(at)) => (at, "this is not a JSON escape", "write a backslash as `\\\\`"),
        };
        self.error(start + at.start..start + at.end, message, help);
        None
    }

    fn word(&mut self) -> Value {
        let range = self.token.range.clone();
        let word = &self.text[range.clone()];
        let value = match (word, word.parse::<f64>()) {
            ("null", _) => Value::Null,
            ("true", _) => Value::Bool(true),
            ("false", _) => Value::Bool(false),
            (_, Ok(number)) if is_number(word) && number.is_finite() => Value::Number(number),
            _ if let Some(meant) = respelt(word) => {
                let wrong =
                    Diagnostic::new(Rule::JsonSyntax, self.here(), format!("`{word}` is not a JSON value"));
                self.report_alone(wrong.correct(Some(meant), Quoting::Bare, true));
                Value::Error
            }
            (_, number) => {
                let help = match number {
                    _ if is_number(word) => "this number is too large for a 64-bit float",
                    Ok(number) if number.is_finite() => "numbers are written like `0.5`, `7` or `-3`",
                    _ if word.starts_with(char::is_whitespace) => {
                        "this starts with an unusual space; use a plain one"
                    }
                    _ => "text and formulas need double quotes",
                };
                self.error(range, format!("{} is not a JSON value", quoted(word)), help);
                Value::Error
            }
        };
        self.advance();
        value
    }

    fn report_repeats(&mut self, members: &[Member]) {
        // Most objects are small, and a scan of those is quicker than a table.
        let mut firsts = HashMap::new();
        for (at, member) in members.iter().enumerate() {
            let first = match members.len() {
                ..=16 => members.iter().position(|other| other.key == member.key).unwrap_or(at),
                _ => *firsts.entry(&member.key).or_insert(at),
            };
            if first != at {
                let message = format!("the key {} is given twice", quoted(&member.key));
                let repeat = Diagnostic::new(Rule::RepeatedKey, member.key_span, message);
                self.diagnostics.push(repeat.related(members[first].key_span, "first given here"));
            }
        }
    }

    fn unclosed(&mut self, opening: Span, closer: char) {
        if std::mem::replace(&mut self.brackets_are_unsure, true) {
            self.quiet = QUIET_TOKENS;
        }
        let (span, message) = match self.token.kind {
            Kind::End => (self.last_character(), format!("the file ends before a closing `{closer}`")),
            _ => (self.here(), format!("expected `{closer}` before this")),
        };
        self.report(Diagnostic::new(Rule::JsonSyntax, span, message).related(opening, "this is not closed"));
    }

    fn unexpected(&mut self, expected: &str, help: &str) {
        let range = self.token.range.clone();
        if self.brackets_are_unsure {
            self.quiet = QUIET_TOKENS;
        }
        match self.token.kind {
            Kind::End => {
                let last = self.last_character().range();
                self.error(last, format!("the file ends where {expected} should be"), "");
            }
            Kind::UnclosedComment => {
                self.error(range.start..range.start + 2, "this comment has no closing `*/`", "")
            }
            _ => {
                let found = quoted(&self.text[range.clone()]);
                self.error(range, format!("expected {expected}, found {found}"), help);
            }
        }
    }

    fn error(&mut self, range: Range<usize>, message: impl Into<String>, help: &str) {
        let error = Diagnostic::new(Rule::JsonSyntax, self.span(range), message);
        self.report(if help.is_empty() { error } else { error.help(help) });
    }

    /// Reports a mistake that leaves the structure clear, so that the next error need not wait.
    fn report_alone(&mut self, error: Diagnostic) {
        let quiet = self.quiet;
        self.report(error);
        self.quiet = if quiet > 0 { QUIET_TOKENS } else { 0 };
    }

    fn report(&mut self, error: Diagnostic) {
        self.faults += 1;
        if std::mem::replace(&mut self.quiet, QUIET_TOKENS) > 0 {
            return;
        }
        self.reported += 1;
        if self.reported < MAX_ERRORS {
            return self.diagnostics.push(error);
        }
        self.diagnostics.push(error.help(format!("reading stops here, after {MAX_ERRORS} syntax errors")));
        self.give_up();
    }

    fn give_up(&mut self) {
        self.brackets_are_unsure = true;
        self.token = token_at(self.text, self.text.len());
    }

    fn advance(&mut self) {
        let next = token_at(self.text, self.token.range.end);
        self.previous = std::mem::replace(&mut self.token, next).range;
        self.quiet = self.quiet.saturating_sub(1);
    }

    fn colon_follows(&self) -> bool {
        token_at(self.text, self.token.range.end).kind == Kind::Colon
    }

    fn last_character(&self) -> Span {
        let end = self.previous.end;
        self.span(self.text.floor_char_boundary(end.saturating_sub(1))..end)
    }

    fn here(&self) -> Span {
        self.span(self.token.range.clone())
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }
}

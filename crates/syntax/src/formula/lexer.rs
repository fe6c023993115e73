//! Splits a formula into tokens.

use std::ops::Range;

use super::Binary;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    Text(String),
    /// Dot-joined parts, none of them empty.
    Name,
    Operator(Binary),
    /// A common mistake for this operator, such as `=` for `==`.
    Mistyped(Binary),
    /// One of `! ? : , ( )`.
    Mark(char),
    /// What is wrong with it.
    Invalid(&'static str),
    End,
}

const MISTYPED: [(&str, Binary); 10] = [
    ("===", Binary::Equal),
    ("!==", Binary::NotEqual),
    ("<>", Binary::NotEqual),
    ("=<", Binary::LessOrEqual),
    ("=>", Binary::GreaterOrEqual),
    ("**", Binary::Power),
    ("≤", Binary::LessOrEqual),
    ("≥", Binary::GreaterOrEqual),
    ("×", Binary::Multiply),
    ("−", Binary::Subtract),
];

/// The first token at or after byte `from`.
pub fn token_at(text: &str, from: usize) -> (Token, Range<usize>) {
    let rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let starts_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let (token, length) = match rest.chars().next() {
        None => (Token::End, 0),
        Some(_) if starts_number(rest.strip_prefix('.').unwrap_or(rest)) => number(rest),
        Some(quote @ ('\'' | '"')) => string(rest, quote),
        Some(first) if starts_name(first) => name(rest),
        Some(first) => symbol(rest, first),
    };
    (token, start..start + length)
}

fn starts_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

fn word_length(rest: &str) -> usize {
    rest.find(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.')).unwrap_or(rest.len())
}

fn number(rest: &str) -> (Token, usize) {
    let mut length = word_length(rest);
    if rest[..length].ends_with(['e', 'E']) && rest[length..].starts_with(['+', '-']) {
        length += 1 + word_length(&rest[length + 1..]);
    }
    let word = &rest[..length];
    let bare_point =
        word.split_once('.').is_some_and(|(_, after)| !after.starts_with(|c: char| c.is_ascii_digit()));
    match word.parse() {
        Ok(value) if !bare_point => (Token::Number(value), length),
        _ => (Token::Invalid("is not a number"), length),
    }
}

fn name(rest: &str) -> (Token, usize) {
    let length = word_length(rest);
    if rest[..length].split('.').all(|part| part.starts_with(starts_name)) {
        (Token::Name, length)
    } else {
        (Token::Invalid("needs a name after each dot"), length)
    }
}

fn string(rest: &str, quote: char) -> (Token, usize) {
    let mut text = String::new();
    let mut characters = rest.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => text.extend(characters.next().map(|(_, escaped)| match escaped {
                'n' => '\n',
                't' => '\t',
                other => other,
            })),
            _ if character == quote => return (Token::Text(text), at + 1),
            _ => text.push(character),
        }
    }
    (Token::Invalid("has no closing quote"), rest.len())
}

fn symbol(rest: &str, first: char) -> (Token, usize) {
    if let Some((mistyped, meant)) = MISTYPED.into_iter().find(|(mistyped, _)| rest.starts_with(mistyped)) {
        return (Token::Mistyped(meant), mistyped.len());
    }
    if let Some(operator) = Binary::ALL.into_iter().find(|operator| rest.starts_with(operator.symbol())) {
        return (Token::Operator(operator), operator.symbol().len());
    }
    let token = match first {
        '!' | '?' | ':' | ',' | '(' | ')' => Token::Mark(first),
        '=' => Token::Mistyped(Binary::Equal),
        '&' => Token::Mistyped(Binary::And),
        '|' => Token::Mistyped(Binary::Or),
        _ => Token::Invalid("has no meaning in a formula"),
    };
    (token, first.len_utf8())
}

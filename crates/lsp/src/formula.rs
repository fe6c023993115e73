//! A formula as tokens, whether or not it parses.

use std::ops::Range;

use tiltyard_author::index::{is_move, kind_of_name, stat_in_name};
use tiltyard_game::ir::script::Tag;
use tiltyard_game::vocabulary::{
    Function, Kind, MonsterField, MoveField, MovePart, Role, StatView, Type, Variable, Word,
};
use tiltyard_syntax::formula::{Binary, Token, token_at};
use tiltyard_syntax::json::{self, StringSpans};
use tiltyard_syntax::source::{FileId, Span};

/// What a token, or one part of a dotted name, is.
#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Monster,
    Variable,
    Field,
    Stat,
    Function,
    Number,
    Text,
    Operator,
    Keyword,
}

pub struct Piece {
    /// In the file.
    pub range: Range<usize>,
    pub sort: Sort,
    pub help: String,
}

fn tokens(formula: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    std::iter::successors(Some(token_at(formula, 0)), |(_, range)| Some(token_at(formula, range.end)))
        .take_while(|(token, _)| *token != Token::End)
}

/// `string` is the range of a JSON string, with its quotes.
pub fn pieces(text: &str, string: Range<usize>) -> Vec<Piece> {
    let Ok(formula) = json::decode(&text[string.start + 1..string.end - 1]) else { return Vec::new() };
    let (spans, mut pieces) = (StringSpans::new(text, Span::new(FileId::NOWHERE, string)), Vec::new());
    for (token, range) in tokens(&formula) {
        let mut add = |range, (sort, help): (Sort, String)| {
            pieces.push(Piece { range: spans.span(range).range(), sort, help })
        };
        match token {
            Token::Name => {
                let (parts, mut start): (Vec<_>, _) =
                    (formula[range.clone()].split('.').collect(), range.start);
                for (at, part) in parts.iter().enumerate() {
                    add(start..start + part.len(), meaning(&parts, at));
                    start += part.len() + 1;
                }
            }
            Token::Number(_) => add(range, (Sort::Number, String::new())),
            Token::Text(_) => add(range, (Sort::Text, String::new())),
            Token::Operator(_) | Token::Mark('!' | '?' | ':') => add(range, (Sort::Operator, String::new())),
            _ => {}
        }
    }
    pieces
}

fn meaning(parts: &[&str], at: usize) -> (Sort, String) {
    fn help<W: Word>(name: &str) -> Option<&'static str> {
        W::find(name).map(W::help)
    }
    let (sort, help) = match (at, parts[at]) {
        (0, name) if let Some(function) = Function::find(name) => {
            return (Sort::Function, format!("`{}`: {}", function.signature().usage, function.help()));
        }
        (0, "true" | "false") => (Sort::Keyword, None),
        (0, "move") => (Sort::Monster, Some("The move involved.")),
        (0, name) if is_move(name) && parts.len() > 1 => (Sort::Monster, help::<MovePart>(name)),
        (0, name) if Role::find(name).is_some() || Tag::parse(name).is_some() => {
            (Sort::Monster, help::<Role>(name))
        }
        (0, name) => (Sort::Variable, help::<Variable>(name)),
        (_, name) if is_move(parts[0]) => (Sort::Field, help::<MoveField>(name)),
        _ if stat_in_name(parts) == Some(at) => (Sort::Stat, None),
        (_, name) => (Sort::Field, help::<MonsterField>(name).or(help::<StatView>(name))),
    };
    (sort, help.unwrap_or_default().into())
}

/// What is being typed at the end of the first part of a formula.
pub struct Typing<'f> {
    /// The innermost call that is open, and the argument's place in it.
    pub call: Option<(Function, usize)>,
    pub wanted: Wanted<'f>,
    /// The bytes of it that are there so far.
    pub length: usize,
}

pub enum Wanted<'f> {
    /// After these parts and a dot, if there are any.
    Name(Vec<&'f str>),
    /// Between quotes.
    Id(Option<Kind>),
}

pub fn typing(formula: &str) -> Typing<'_> {
    let (mut calls, mut all) = (Vec::<(Option<Function>, usize)>::new(), tokens(formula).collect::<Vec<_>>());
    let last = all.pop_if(|(token, range)| {
        range.end == formula.len() && matches!(token, Token::Name | Token::Invalid(_))
    });
    let last = last.map_or("", |(_, range)| &formula[range]);
    for (at, (token, _)) in all.iter().enumerate() {
        match (token, calls.last_mut()) {
            (Token::Mark('('), _) => calls.push((
                at.checked_sub(1).and_then(|before| Function::find(&formula[all[before].1.clone()])),
                0,
            )),
            (Token::Mark(')'), _) => drop(calls.pop()),
            (Token::Mark(','), Some((_, argument))) => *argument += 1,
            _ => {}
        }
    }
    let call = calls.iter().rev().find_map(|&(function, argument)| Some((function?, argument)));
    if let Some(typed) = last.strip_prefix(['\'', '"']) {
        let kind = match (&all[..], call.map(|(function, argument)| function.signature().parameter(argument)))
        {
            ([.., (Token::Name, name), (Token::Operator(Binary::Equal | Binary::NotEqual), _)], _) => {
                kind_of_name(&formula[name.clone()].split('.').collect::<Vec<_>>())
            }
            (_, Some(Type::Id(kind))) => Some(kind),
            _ => None,
        };
        return Typing { call, wanted: Wanted::Id(kind), length: typed.len() };
    }
    let mut parts: Vec<_> = last.split('.').collect();
    let length = parts.pop().map_or(0, str::len);
    Typing { call, wanted: Wanted::Name(parts), length }
}

//! Keys, choices and ids; and in a formula, the names that exist in its place.

use lsp_types::{
    CompletionItem, CompletionItemKind as Sort, CompletionResponse, Documentation,
    TextDocumentPositionParams, TextEdit,
};
use tiltyard_author::Describer;
use tiltyard_author::expected::{ExpectedShape, Usage};
use tiltyard_author::index::is_move;
use tiltyard_compile::catalog::{Catalog, texts};
use tiltyard_game::ir::script::Tag;
use tiltyard_game::vocabulary::keys::{member, moves, species, trigger};
use tiltyard_game::vocabulary::{
    Event, Function, Holder, Kind, MonsterField, MoveField, MovePart, Place, Placeholder, Purity, Shape,
    StatView, Variable, Word,
};
use tiltyard_syntax::diagnostic::Quoting;
use tiltyard_syntax::json;
use tiltyard_syntax::json::ValueType;

use crate::cursor::{Cursor, Quotes};
use crate::formula::{Wanted, typing};
use crate::setups::Setups;

/// Past this many ids, their descriptions are left out.
const MAX_DESCRIBED: usize = 300;

struct Candidate {
    label: String,
    sort: Sort,
    detail: String,
    help: String,
}

fn word<W: Word>(known: W, sort: Sort, detail: impl Into<String>) -> Candidate {
    Candidate { label: known.text().into(), sort, detail: detail.into(), help: known.help().into() }
}

fn plain(label: &str, sort: Sort) -> Candidate {
    Candidate { label: label.into(), sort, detail: String::new(), help: String::new() }
}

fn ids(catalog: &Catalog, kind: Kind) -> Vec<Candidate> {
    let is_described = catalog.all(kind).len() <= MAX_DESCRIBED && kind.is_described();
    let help = |id| {
        if is_described { Describer::new(catalog).describe(kind, id).lines.join("\n") } else { String::new() }
    };
    catalog
        .ids(kind)
        .map(|id| Candidate {
            detail: catalog.name(kind, id).into(),
            help: help(id),
            ..plain(id, Sort::REFERENCE)
        })
        .collect()
}

pub fn complete(setups: &Setups, at: &TextDocumentPositionParams) -> Option<CompletionResponse> {
    let (document, offset) = setups.at(&at.text_document.uri, at.position)?;
    let (cursor, catalog, text) = (Cursor::at(&document, offset)?, document.setup.catalog(), document.text);
    let expected =
        cursor.expected.fitted((cursor.quotes != Quotes::None && !cursor.is_key).then_some(ValueType::Text));
    let (typed, rest) = (&text[cursor.word.start..offset], &text[offset..cursor.word.end]);
    let word_end =
        offset + rest.find(|letter: char| !(letter.is_alphanumeric() || letter == '_')).unwrap_or(rest.len());
    let is_inside = !cursor.is_key && cursor.quotes != Quotes::None;
    let (candidates, range, quoting) = match (expected.place().filter(|_| is_inside), expected.shape) {
        (Some(place), _) => {
            let formula = json::decode(typed).ok()?;
            let typing = typing(&formula);
            let range = text.floor_char_boundary(offset - typing.length)..word_end;
            match typing.wanted {
                Wanted::Id(kind) => (ids(catalog, kind?), range, Quoting::FormulaText),
                Wanted::Name(parts) => (names(catalog, place, &parts), range, Quoting::Bare),
            }
        }
        (None, Shape::Message(filled)) if is_inside => {
            let start = typed.rfind(['{', '}']).filter(|&at| typed[at..].starts_with('{'))?;
            let known = Placeholder::ALL.iter().filter(|placeholder| {
                filled.contains(placeholder) || placeholder.is_filled_by_trigger(expected.site)
            });
            (
                known.map(|&placeholder| word(placeholder, Sort::VARIABLE, "")).collect(),
                cursor.word.start + start + 1..word_end,
                Quoting::Bare,
            )
        }
        _ if cursor.is_key => (keys(&cursor, catalog), cursor.word.clone(), Quoting::Json),
        _ => (values(&cursor, expected, catalog), cursor.word.clone(), Quoting::Json),
    };

    // What is there already is not written again.
    let has_colon = json::token_at(text, cursor.word.end + usize::from(cursor.quotes == Quotes::Closed)).kind
        == json::TokenKind::Colon;
    let spelt = |candidate: &Candidate| {
        let (quoted, colon) =
            (quoting.quote(&candidate.label), if cursor.is_key && !has_colon { ": " } else { "" });
        match (quoting, cursor.quotes) {
            _ if candidate.sort == Sort::KEYWORD => candidate.label.clone(),
            (Quoting::Bare, _) => quoted,
            (Quoting::FormulaText, _) | (_, Quotes::Closed) => quoted[1..quoted.len() - 1].into(),
            (_, Quotes::Open) => format!("{}{colon}", &quoted[1..]),
            (_, Quotes::None) => quoted + colon,
        }
    };
    let items = candidates.into_iter().map(|candidate| CompletionItem {
        text_edit: Some(TextEdit::new(document.lines.range(range.clone()), spelt(&candidate)).into()),
        kind: Some(candidate.sort),
        detail: Some(candidate.detail).filter(|detail| !detail.is_empty()),
        documentation: Some(candidate.help).filter(|help| !help.is_empty()).map(Documentation::String),
        label: candidate.label,
        ..CompletionItem::default()
    });
    Some(items.collect::<Vec<_>>().into())
}

fn keys(cursor: &Cursor, catalog: &Catalog) -> Vec<Candidate> {
    let known = cursor.expected.keys(&|name| cursor.sibling(name)).into_iter();
    let mut all: Vec<_> = known
        .map(|key| Candidate {
            detail: key.shape.describe(),
            help: key.help.into(),
            ..plain(key.name, Sort::PROPERTY)
        })
        .collect();
    all.extend(
        cursor
            .expected
            .key_ids()
            .filter(|&(_, usage)| usage == Usage::Refers)
            .into_iter()
            .flat_map(|(kind, _)| ids(catalog, kind)),
    );
    all.retain(|candidate| !cursor.siblings.contains_key(&candidate.label));
    all
}

fn values(cursor: &Cursor, expected: ExpectedShape, catalog: &Catalog) -> Vec<Candidate> {
    let expected = expected.fitted(Some(ValueType::Text));
    let mut all = match expected.shape {
        Shape::Bool | Shape::Switch(_) if cursor.quotes == Quotes::None => {
            ["true", "false"].map(|truth| plain(truth, Sort::KEYWORD)).into()
        }
        Shape::Word(words) | Shape::Open(words) | Shape::WordOrReference(words, _) => words
            .texts
            .iter()
            .zip(words.helps)
            .map(|(text, help)| Candidate { help: help.to_string(), ..plain(text, Sort::ENUM_MEMBER) })
            .collect(),
        _ => Vec::new(),
    };
    all.extend(
        expected
            .id()
            .filter(|_| !matches!(expected.shape, Shape::Id(_)))
            .into_iter()
            .flat_map(|(kind, _)| ids(catalog, kind)),
    );
    let mut seen = std::collections::HashSet::new();
    all.retain(|candidate| seen.insert(candidate.label.clone()));
    if expected.is_under(&[&trigger::ON]) && expected.site.holder == Holder::Move {
        all.retain(|candidate| Event::find(&candidate.label).is_some_and(|event| event.facts().for_moves));
    }
    // A team's member has only what its species can have.
    let list = [(&member::MOVES, &species::MOVES), (&member::ABILITY, &species::ABILITIES)]
        .into_iter()
        .find(|(key, _)| expected.is_under(&[key]));
    if let Some(((_, list), own)) =
        list.zip(cursor.sibling(member::SPECIES.name).and_then(|id| catalog.all(Kind::Species).get(&id)))
    {
        all.retain(|candidate| texts(&own[list.name]).any(|id| id == candidate.label));
    }
    all
}

/// What may follow these parts of a name.
fn names(catalog: &Catalog, place: Place, parts: &[&str]) -> Vec<Candidate> {
    let facts = place.slot.facts();
    let roles = || facts.roles.iter().copied().filter(|&role| place.may_have(role));
    let is_monster = |name: &str| {
        roles().any(|role| role.text() == name) || (facts.has_tags && Tag::parse(name).is_some())
    };
    let has_move = facts.has_move && place.may_have_move();
    let declared = || ids(catalog, Kind::Resource).into_iter().chain(ids(catalog, Kind::Term));
    let derives =
        has_move && catalog.all(Kind::Move).values().any(|a_move| !a_move[moves::DERIVE.name].is_null());
    match *parts {
        [] => {
            let exists = |function: &&Function| match function.signature().purity {
                Purity::Pure => true,
                Purity::RollsDice => facts.has_dice,
                Purity::ReadsBattle => facts.in_battle() && (has_move || **function != Function::HasFlag),
            };
            let monsters = roles().map(|role| word(role, Sort::VARIABLE, "a monster"));
            let others = has_move
                .then_some("move")
                .into_iter()
                .chain(["A", "B"].into_iter().filter(|_| facts.has_tags))
                .map(|tag| plain(tag, Sort::VARIABLE));
            let variables = Variable::ALL
                .iter()
                .filter(|&&variable| place.has(variable))
                .map(|&variable| word(variable, Sort::VARIABLE, variable.ty().describe()));
            monsters
                .chain(others)
                .chain(
                    MovePart::ALL
                        .iter()
                        .filter(|_| derives)
                        .map(|&part| word(part, Sort::VARIABLE, "a move")),
                )
                .chain(ids(catalog, Kind::Formula))
                .chain(variables)
                .chain(
                    Function::ALL
                        .iter()
                        .filter(exists)
                        .map(|&function| word(function, Sort::FUNCTION, function.signature().usage)),
                )
                .collect()
        }
        [name] if has_move && is_move(name) => MoveField::ALL
            .iter()
            .filter(|&&field| field != MoveField::Hits || name != "move")
            .map(|&field| word(field, Sort::FIELD, field.ty().describe()))
            .chain(declared())
            .collect(),
        [monster] if is_monster(monster) => {
            let fields =
                MonsterField::ALL.iter().map(|&field| word(field, Sort::FIELD, field.ty().describe()));
            let stats =
                ids(catalog, Kind::Stat).into_iter().filter(|stat| MonsterField::find(&stat.label).is_none());
            fields
                .chain(stats)
                .chain(declared())
                .chain(StatView::ALL.iter().map(|&view| word(view, Sort::MODULE, "a view of a stat")))
                .collect()
        }
        [monster, view] if is_monster(monster) && StatView::find(view).is_some() => ids(catalog, Kind::Stat),
        _ => Vec::new(),
    }
}

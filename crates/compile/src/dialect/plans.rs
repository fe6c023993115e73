//! Reads a file of variants, or of match-ups.

use tiltyard_game::vocabulary::keys::{matchup, matchups, variant, variants};
use tiltyard_game::vocabulary::{Block, Key};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule};
use tiltyard_syntax::json;
use tiltyard_syntax::source::{FileId, Sources};

use super::reader::{Object, Reader};
use crate::ast::{Matchup, Name, Variant};

pub fn read_variants(sources: &Sources, file: FileId, diagnostics: &mut Diagnostics) -> Vec<Variant> {
    list(
        Reader::new(sources, diagnostics),
        file,
        &variants::BLOCK,
        [&variants::VERSION, &variants::VARIANTS],
        |object| {
            let (name, edits) = (object.get(&variant::NAME), object.list(&variant::SET));
            Some(Variant { name: name?, edits })
        },
    )
}

pub fn read_matchups(sources: &Sources, file: FileId, diagnostics: &mut Diagnostics) -> Vec<Matchup> {
    list(
        Reader::new(sources, diagnostics),
        file,
        &matchups::BLOCK,
        [&matchups::VERSION, &matchups::MATCHUPS],
        a_matchup,
    )
}

pub(super) fn a_matchup(object: &mut Object) -> Option<Matchup> {
    let (name, ai, fields) =
        (object.get(&matchup::NAME), object.get(&matchup::AI), object.list(&matchup::FIELDS));
    Some(Matchup { span: object.span, name, teams: pair(object, &matchup::TEAMS)?, ai, fields })
}

/// A list of two teams, or of one that plays itself.
pub(super) fn pair(object: &mut Object, key: &'static Key) -> Option<[Name; 2]> {
    let list = object.find(key)?;
    let teams: Vec<Name> = object.reader.items(list)?.filter_map(|item| object.reader.scalar(item)).collect();
    if !(1..=2).contains(&list.node.items().len()) {
        object.reader.diagnostics.push(Diagnostic::new(
            Rule::OutOfRange,
            list.node.span,
            "this needs one team or two",
        ));
    }
    Some([teams.first()?.clone(), teams.last()?.clone()])
}

fn list<T>(
    mut reader: Reader,
    file: FileId,
    block: &Block,
    [version, key]: [&'static Key; 2],
    read: fn(&mut Object) -> Option<T>,
) -> Vec<T> {
    let document = json::parse(reader.sources, file, reader.diagnostics);
    let items = reader.object(&document.root, block.what, |object| {
        object.allow("$schema");
        object.get::<i32>(version);
        let list = object.find(key)?;
        object.reader.require_some(list, &format!("`{}` needs at least one entry", key.name));
        Some(
            object
                .reader
                .items(list)?
                .filter_map(|item| object.reader.object(item.node, item.block().what, read)?)
                .collect(),
        )
    });
    items.flatten().unwrap_or_default()
}

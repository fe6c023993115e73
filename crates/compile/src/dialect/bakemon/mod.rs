//! The native format: a folder of eight data files, and teams.

mod entries;
pub(crate) mod extends;
mod rules;
pub(super) mod rulesets;
mod tables;
pub(super) mod tactics;
pub(super) mod team;
mod triggers;

use std::collections::HashMap;

use tiltyard_game::vocabulary::keys::{self, lists};
use tiltyard_game::vocabulary::{Holder, Key, Kind, Shape, Site};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule};
use tiltyard_syntax::json::{self, Node, Value as Json};
use tiltyard_syntax::source::{FileId, Sources, Span};

use super::reader::{Item, Object, Reader};
use super::{Files, FrontEnd, Table, Translation};
use crate::Input;
use crate::ast::{Entry, Move, Setup};
use crate::parts::{DataFile, Part};

pub(super) struct Bakemon;

impl FrontEnd for Bakemon {
    fn name(&self) -> &'static str {
        "bakemon"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["native"]
    }

    fn help(&self) -> &'static str {
        "The native format"
    }

    fn contents(&self) -> &'static str {
        "Rules.json, Types.json, Bakemons.json and Moves.json"
    }

    fn marks_folder(&self, names: &[&str]) -> bool {
        names.iter().any(|name| DataFile::named(name) == Some(DataFile::Species))
    }

    fn data_files(&self) -> &'static [DataFile] {
        &DataFile::ALL
    }

    fn tables(&self, input: &Input) -> Vec<Table> {
        tables::tables(input)
    }

    /// There is nothing to translate. [`read`] comes next, as it does for every dialect.
    fn read(&self, _: Files, _: &mut Diagnostics) -> Translation {
        Translation::default()
    }
}

/// Reads native files. `trees` are read in place of their files.
pub fn read(
    sources: &Sources,
    parts: &[(FileId, Part)],
    mut trees: HashMap<FileId, Node>,
    diagnostics: &mut Diagnostics,
) -> Setup {
    let mut reader = Reader::new(sources, diagnostics);
    for (file, part) in parts {
        let tree = trees
            .remove(file)
            .map(|root| json::Document { root, whole: reader.diagnostics.errors_in(*file) == 0 });
        let has_tree = tree.is_some();
        let document =
            |reader: &mut Reader| tree.unwrap_or_else(|| json::parse(sources, *file, reader.diagnostics));
        match part {
            Part::Entry | Part::TeamText { .. } => {}
            Part::Named(_) if !has_tree => {}
            Part::Named(_) => {
                for member in document(&mut reader).root.members() {
                    let team = team::read(&mut reader, &member.node, &member.key);
                    reader.setup.teams.push(team);
                }
            }
            Part::Absent(data) if !has_tree => report_absent(&mut reader, *file, *data),
            Part::Team(stem) => {
                let root = document(&mut reader).root;
                let team = team::read(&mut reader, &root, stem);
                reader.setup.teams.push(team);
            }
            Part::Tests => {
                let root = document(&mut reader).root;
                let suite = super::suite::read(&mut reader, &root);
                reader.setup.suites.push(suite);
            }
            Part::List(stem) => {
                let root = document(&mut reader).root;
                let list = super::lists::read(&mut reader, &root, stem);
                reader.setup.lists.push(list);
            }
            Part::Campaign(stem) => {
                let root = document(&mut reader).root;
                let campaign = super::campaign::read(&mut reader, &root, stem);
                let Setup { campaigns, met_teams, .. } = &mut reader.setup;
                met_teams.extend(campaign.enemies().map(|team| team.value.clone()));
                campaigns.push(campaign);
                campaigns
                    .iter()
                    .flat_map(|own| &own.party)
                    .for_each(|party| _ = met_teams.remove(&party.value));
            }
            Part::Script => {
                reader.site = Site::of(Holder::Game);
                let root = document(&mut reader).root;
                reader.setup.orders =
                    super::script::script(&mut reader, &root).map(|(_, orders)| orders).unwrap_or_default();
            }
            Part::Question => {
                let root = json::parse(sources, *file, reader.diagnostics).root;
                reader.site = Site::of(Holder::Game);
                reader.setup.question =
                    reader.scalar(Item::new(&root, &keys::rules::DAMAGE.shape, "formula", Some(root.span)));
            }
            Part::Data(data) | Part::Absent(data) => {
                report_name_case(&mut reader, *file, *data);
                let document = document(&mut reader);
                if read_data(&mut reader, *data, &document.root).is_none() || !document.whole {
                    data.declares().iter().for_each(|&kind| reader.mark_incomplete(kind));
                }
            }
        }
    }
    report_no_moves(&mut reader, parts);
    reader.setup
}

/// In a game that has species, their own lists say what is missing.
fn report_no_moves(reader: &mut Reader, parts: &[(FileId, Part)]) {
    let Setup { rules: Some(rules), species, moves, incomplete, .. } = &reader.setup else { return };
    let is_fallback =
        |a_move: &Move| rules.fallback_move.as_ref().is_some_and(|id| id.value == a_move.entry.id_text());
    let is_bare = species.is_empty()
        && moves.iter().all(is_fallback)
        && !incomplete.iter().any(|kind| matches!(kind, Kind::Move | Kind::Species));
    for &(file, _) in parts.iter().filter(|(_, part)| is_bare && matches!(part, Part::Data(DataFile::Moves)))
    {
        let none = Diagnostic::new(
            Rule::EmptyList,
            Span::new(file, 0..0),
            "a game needs at least one move for its species to learn",
        );
        reader
            .diagnostics
            .push(none.help("`tiltyard add move ID` adds one, and `tiltyard add monster ID` a species"));
    }
}

fn report_name_case(reader: &mut Reader, file: FileId, data: DataFile) {
    if !reader.sources[file].name.ends_with(data.name()) {
        let message =
            format!("other programs find this file on Windows only, unless it is named {}", data.name());
        reader.diagnostics.push(Diagnostic::new(Rule::FileNameCase, Span::new(file, 0..0), message));
    }
}

fn report_absent(reader: &mut Reader, file: FileId, data: DataFile) {
    let at = Span::new(file, 0..0);
    let message = format!("this setup has no {}", data.name());
    match data {
        DataFile::Statuses | DataFile::Fields => {}
        DataFile::Abilities | DataFile::Items => {
            let absent = Diagnostic::new(Rule::MissingOptionalFile, at, message);
            reader.diagnostics.push(absent.help("if the game has none, create the file with `[]` in it"));
        }
        _ => {
            reader.diagnostics.push(Diagnostic::new(Rule::MissingFile, at, message));
            data.declares().iter().for_each(|&kind| reader.mark_incomplete(kind));
        }
    }
}

/// `None` if the file's top level has the wrong shape.
fn read_data(reader: &mut Reader, data: DataFile, root: &Node) -> Option<()> {
    reader.site = Site::of(data.holder());
    match data {
        DataFile::Rules => {
            reader.setup.rules = Some(top_level(reader, root, keys::rules::BLOCK.what, rules::read)?)
        }
        DataFile::Types => reader.setup.types = rules::read_types(reader, root)?,
        DataFile::Species => {
            reader.setup.species = list_file(reader, root, &lists::SPECIES, entries::species)?
        }
        DataFile::Moves => reader.setup.moves = list_file(reader, root, &lists::MOVES, entries::a_move)?,
        DataFile::Abilities => {
            reader.setup.abilities = list_file(reader, root, &lists::ABILITIES, entries::ability)?
        }
        DataFile::Items => reader.setup.items = list_file(reader, root, &lists::ITEMS, entries::item)?,
        DataFile::Statuses => {
            reader.setup.statuses = list_file(reader, root, &lists::STATUSES, entries::status)?
        }
        DataFile::Fields => reader.setup.fields = list_file(reader, root, &lists::FIELDS, entries::field)?,
    }
    Some(())
}

pub(super) fn top_level<T>(
    reader: &mut Reader,
    root: &Node,
    what: &str,
    read: impl FnOnce(&mut Object) -> T,
) -> Option<T> {
    reader.object(root, what, |object| {
        object.allow("$schema");
        read(object)
    })
}

/// Reads a file that is a list of entries, bare or under `key`.
fn list_file<T>(
    reader: &mut Reader,
    root: &Node,
    key: &'static Key,
    read: fn(&mut Object) -> T,
) -> Option<Vec<T>> {
    let entries = |reader: &mut Reader, list: Item| {
        let kind = if let Shape::List(Shape::Block(block)) = key.shape { block.declares() } else { None };
        let whole = kind.and_then(|kind| extends::written_out(list.node, kind, reader.diagnostics));
        let list = Item { node: whole.as_ref().unwrap_or(list.node), ..list };
        let entries = entry_list(reader, list, read)?;
        if std::ptr::eq(key, &lists::SPECIES) {
            reader.require_some(list, "a game needs at least one species");
        }
        Some(entries)
    };
    match root.value {
        Json::Object { .. } => top_level(reader, root, "this file", |file| {
            file.find(key).and_then(|list| entries(file.reader, list))
        })?,
        _ => entries(reader, Item { node: root, shape: &key.shape, under: key.name, key: None }),
    }
}

/// Reads a list of objects, or gives `None` if it is no list.
fn entry_list<T>(reader: &mut Reader, list: Item, read: fn(&mut Object) -> T) -> Option<Vec<T>> {
    let items = reader.items(list)?;
    let mut entries = Vec::new();
    for item in items {
        let first_formula = reader.setup.formulas.len();
        let Some(entry) = reader.object(item.node, item.block().what, read) else {
            item.block().declares().into_iter().for_each(|kind| reader.mark_incomplete(kind));
            continue;
        };
        reader.setup.formulas[first_formula..]
            .iter_mut()
            .for_each(|formula| formula.entry = Some(entries.len()));
        entries.push(entry);
    }
    Some(entries)
}

/// Reads an entry's id and, if it can have one, its name.
fn entry(object: &mut Object, kind: Kind, id: &'static Key, name: Option<&'static Key>) -> Entry {
    let id = object.get(id);
    if id.is_none() {
        object.reader.mark_incomplete(kind);
    }
    Entry { span: object.span, id, name: name.and_then(|name| object.get(name)) }
}

//! Adds and renames monsters, their moves and abilities, and teams, in Pictuary's own files.

use std::collections::HashSet;

use serde_json::{Value, json};
use tiltyard_game::ir::script::slug;
use tiltyard_game::vocabulary::keys::team;
use tiltyard_game::vocabulary::{AnyTeam, Key, Kind, Word};
use tiltyard_syntax::json::reconcile::reconcile;
use tiltyard_syntax::json::{self, Layout, set_key};
use tiltyard_syntax::source::Content;

use super::files::declarations;
use super::slips::is_spelling_of;
use super::teams::{Loadout, Roster};
use super::vocabulary::{base_stats, monster, moves};
use crate::Input;
use crate::catalog::{Catalog, title_case, unknown};
use crate::dialect::{AddError, Declaration, Designer, Dialect, NewEntry, Reference};
use crate::edit::read_typed;
use crate::parts::{DataFile, Part, TEAMS_FOLDER, as_file_stem};

const USUAL_BASE: u32 = 65;
const USUAL_POWER: u32 = 50;

/// An entry, and the file that it is in.
struct Declared {
    file: usize,
    /// Whether it is the file's entry, and so has the file's id.
    is_file: bool,
    entry: Declaration,
}

fn all(input: &Input) -> Vec<Declared> {
    let files = input.entry_ids().into_iter().flat_map(|(file, id)| {
        let entries = declarations(&id, input.files[file].1.text()).into_iter();
        entries.map(move |entry| Declared { file, is_file: entry.id == id, entry })
    });
    files.collect()
}

fn teams(input: &Input) -> impl Iterator<Item = (usize, String)> {
    let parts = input.files.iter().map(|(path, _)| input.part_of(path)).enumerate();
    parts.filter_map(|(file, part)| {
        if let Some(Part::Team(stem) | Part::TeamText { stem, .. }) = part {
            Some((file, stem))
        } else {
            None
        }
    })
}

/// By its id, or else by a name that only it has.
fn declared(input: &Input, kind: Kind, typed: &str) -> Result<Declared, AddError> {
    let mut all: Vec<_> = all(input).into_iter().filter(|own| own.entry.kind == kind).collect();
    if let Some(at) = all.iter().position(|own| own.entry.id == typed) {
        return Ok(all.swap_remove(at));
    }
    let missing = unknown(kind, typed, all.iter().map(|own| &*own.entry.id));
    all.retain(|own| slug(&own.entry.name) == slug(typed));
    match all.len() {
        0 | 1 => Ok(all.pop().ok_or(missing)?),
        _ => Err(AddError::SharedName {
            name: typed.into(),
            ids: all.into_iter().map(|own| own.entry.id).collect(),
        }),
    }
}

pub fn id_of(input: &Input, kind: Kind, typed: &str) -> Result<String, AddError> {
    declared(input, kind, typed).map(|own| own.entry.id)
}

pub fn references(input: &Input) -> Vec<(usize, Reference)> {
    let (mut monsters, mut owner) = (Vec::<(String, Loadout)>::new(), None);
    for Declared { file, entry: Declaration { kind, id, name, .. }, .. } in all(input) {
        match (kind, monsters.last_mut().filter(|_| owner == Some(file))) {
            (Kind::Species, _) => {
                owner = Some(file);
                monsters.push((name, Loadout { id, ability: None, moves: Vec::new() }));
            }
            (Kind::Move, Some((_, own))) => own.moves.push(id),
            (_, Some((_, own))) => own.ability = Some(id),
            (_, None) => {}
        }
    }
    let stems: Vec<_> = teams(input).map(|(_, stem)| stem).collect();
    let roster =
        Roster::new(&monsters, stems.iter().map(String::as_str).collect::<HashSet<_>>(), Value::Null);
    let files = input.files.iter().enumerate().flat_map(|(file, (path, content))| {
        let part = input.part_of(path).filter(|part| matches!(part, Part::Team(_) | Part::Tests));
        let found = part.map(|part| roster.fill(&part, &mut json::rough_tree_of(content.text())));
        found.into_iter().flatten().map(move |reference| (file, reference))
    });
    files.collect()
}

fn refuse(kind: Kind, id: &str, why: &'static str) -> AddError {
    AddError::BadId { kind, id: id.into(), why }
}

/// Teams and tests take a monster by its id or its name, in any letter case, and `--teams` takes teams too.
fn check_name(input: &Input, kind: Kind, id: &str, but: Option<&str>) -> Result<(), AddError> {
    let is_same = |other: &str| other.to_lowercase() == id.to_lowercase();
    let mut others = all(input)
        .into_iter()
        .map(|own| own.entry)
        .filter(|own| own.kind == Kind::Species && Some(&*own.id) != but);
    match () {
        _ if others.any(|own| is_same(&own.id) || is_same(&own.name)) => {
            Err(refuse(kind, id, "a monster is called that"))
        }
        _ if kind == Kind::Species && teams(input).any(|(_, stem)| is_same(&stem)) => {
            Err(refuse(kind, id, "a team is called that"))
        }
        _ => Ok(()),
    }
}

/// The path for an entry that has a file of its own, in the folder of another path.
fn new_path(input: &Input, kind: Kind, id: &str, beside: &str) -> Result<String, AddError> {
    let folder = beside.rfind('/').map_or("", |at| &beside[..=at]);
    let (path, name) = (format!("{folder}{id}.json"), format!("{id}.json"));
    let mut stems =
        input.entry_ids().into_iter().filter_map(|(file, _)| input.files[file].0.rsplit('/').next());
    let is_reserved =
        DataFile::named(&name).is_some() || Dialect::ALL.iter().any(|dialect| dialect.marks_folder(&[&name]));
    let why = match () {
        _ if as_file_stem(id) != id || id.starts_with('.') => "not every system allows a file of that name",
        _ if is_reserved => "a file of that name is read as something else",
        _ if AnyTeam::find(&id.to_lowercase()).is_some() => "that word asks for a drawn team",
        _ if stems.any(|own| own.to_lowercase() == name.to_lowercase()) => "there is a file of that name",
        _ => return Ok(path),
    };
    Err(refuse(kind, id, why))
}

/// A name for players: as it was typed, unless that looks like an id.
fn as_name(typed: &str) -> String {
    if typed.contains(|letter: char| letter.is_uppercase() || letter == ' ') {
        typed.into()
    } else {
        title_case(typed)
    }
}

fn value_of(input: &Input, own: &Declared) -> Result<Value, AddError> {
    let (path, content) = &input.files[own.file];
    let tree = json::tree_of(&content.text()[own.entry.range.clone()])
        .filter(|_| matches!(content, Content::Text(_)));
    Ok(tree.ok_or_else(|| AddError::NotJson { path: path.clone() })?.to_plain())
}

fn write(input: &mut Input, own: &Declared, value: &Value) {
    let content = &mut input.files[own.file].1;
    *content = Content::Text(reconcile(content.text(), own.entry.range.start as u32, value));
}

/// A key as an object spells it.
fn spelt(object: &Value, key: &Key) -> String {
    let mut own = object.as_object().into_iter().flat_map(|members| members.keys());
    own.find(|own| object.get(key.name).is_none() && is_spelling_of(own, key.name))
        .map_or(key.name.into(), Clone::clone)
}

fn set(object: &mut Value, key: &Key, value: Value) {
    set_key(object, &spelt(object, key), value);
}

/// Renames an entry's file, or else changes the name that its id comes from.
pub fn rename(input: &mut Input, kind: Kind, old: &str, new: &str) -> Result<(), AddError> {
    if kind == Kind::Team {
        return check_name(input, kind, new, None);
    }
    let own = declared(input, kind, old)?;
    let owner = own.entry.id.rsplit_once('.').map_or("", |(owner, _)| owner);
    let name = new
        .strip_prefix(owner)
        .and_then(|rest| rest.strip_prefix('.'))
        .filter(|_| !own.is_file)
        .unwrap_or(new);
    if kind == Kind::Species {
        check_name(input, kind, name, Some(&own.entry.id))?;
    }
    if own.is_file {
        input.files[own.file].0 = new_path(input, kind, new, &input.files[own.file].0)?;
        return Ok(());
    }
    check_part(input, kind, owner, name, Some(&own.entry.id))?;
    let mut value = value_of(input, &own)?;
    set(&mut value, &monster::NAME, as_name(name).into());
    write(input, &own, &value);
    Ok(())
}

/// Gives the id that a monster's move or ability of that name has.
fn check_part(
    input: &Input,
    kind: Kind,
    owner: &str,
    name: &str,
    but: Option<&str>,
) -> Result<String, AddError> {
    let id = format!("{owner}.{}", slug(name));
    let names_monster = |(lead, _): (&str, &str)| all(input).iter().any(|own| own.entry.id == lead);
    match () {
        _ if !name.contains(char::is_alphanumeric) => Err(refuse(kind, name, "it has no letter or digit")),
        _ if name.rsplit_once('.').is_some_and(names_monster) => {
            Err(refuse(kind, name, "it cannot pass to another monster"))
        }
        _ if Some(&*id) != but
            && all(input).iter().any(|own| own.entry.kind == kind && own.entry.id == id) =>
        {
            Err(refuse(kind, &id, "it is taken"))
        }
        _ => Ok(id),
    }
}

/// Gives the new entry's id.
pub fn add(
    input: &mut Input,
    kind: Kind,
    order: &NewEntry,
    designer: &dyn Designer,
) -> Result<String, AddError> {
    let (entry, taken): (_, &[&str]) = match kind {
        Kind::Species => ("a Pictuary monster", &["description", "type", "moves", "abilities"]),
        Kind::Move => ("a Pictuary move", &["description", "type", "category", "power", "accuracy", "pp"]),
        Kind::Ability => ("a Pictuary ability", &["description"]),
        Kind::Team => ("a team", &["members"]),
        _ => return Err(AddError::NoList { file: "Pictuary file", kind }),
    };
    let given = order.given();
    if let Some(&(flag, _)) = given.iter().find(|(flag, _)| !taken.contains(flag)) {
        return Err(AddError::StrayFlag { entry, flag });
    }
    let id = designer.new_id(if kind == Kind::Species { "monster" } else { kind.name() })?;
    if kind == Kind::Team {
        return a_team(input, &id, order, designer).map(|()| id);
    }
    let model = order.from.as_ref().map(|from| declared(input, kind, from)).transpose()?;
    let owner = id.rsplit_once('.').filter(|_| kind != Kind::Species);
    let owner = owner
        .map(|(owner, name)| declared(input, Kind::Species, owner).map(|owner| (owner, name)))
        .transpose()?;
    let name = order.name.clone().unwrap_or_else(|| as_name(owner.as_ref().map_or(&id, |(_, name)| name)));
    let types: Vec<_> = order.element.iter().flat_map(|types| types.split(',')).map(str::trim).collect();
    let catalog = Catalog::new(input);
    let usual_type = || {
        let of_owner = owner
            .as_ref()
            .and_then(|(owner, _)| catalog.get(Kind::Species, &owner.entry.id)["types"][0].as_str());
        types.first().copied().or(of_owner).or(catalog.ids(Kind::Type).next()).unwrap_or_default()
    };
    let mut value = match (&model, kind) {
        (Some(model), _) => value_of(input, model)?,
        (None, Kind::Species) => a_monster(usual_type()),
        (None, Kind::Move) => an_attack(usual_type()),
        _ => return Err(AddError::NeedsModel { noun: kind.name() }),
    };
    set(&mut value, &monster::NAME, name.as_str().into());
    for (flag, typed) in given {
        let copies = |kind| -> Result<Vec<_>, AddError> {
            typed.split(',').map(|id| value_of(input, &declared(input, kind, id.trim())?)).collect()
        };
        match (flag, &types[..]) {
            ("type", [first, second @ ..]) if kind == Kind::Species && second.len() <= 1 => {
                set(&mut value, &monster::PRIMARY_TYPE, json!(first));
                set(&mut value, &monster::SECONDARY_TYPE, json!(second.first()));
            }
            ("type", [_, _, ..]) => return Err(AddError::TooMany { entry, flag }),
            ("moves", _) => set(&mut value, &monster::MOVEPOOL, copies(Kind::Move)?.into()),
            ("abilities", _) => match &copies(Kind::Ability)?[..] {
                [only] => set(&mut value, &monster::SPECIAL_ABILITY, only.clone()),
                _ => return Err(AddError::TooMany { entry, flag }),
            },
            _ => {
                let key = moves::BLOCK.keys.iter().find(|key| key.name == flag);
                key.into_iter().for_each(|key| set(&mut value, key, read_typed(typed, &key.shape)));
            }
        }
    }
    match owner {
        Some((owner, _)) => give(input, kind, &owner, &name, value),
        None => {
            if kind == Kind::Species {
                [&id, &name].into_iter().try_for_each(|name| check_name(input, kind, name, None))?;
            }
            a_file(input, kind, &id, model.as_ref(), &value).map(|()| id)
        }
    }
}

fn a_monster(element: &str) -> Value {
    let stats: Value = base_stats::BLOCK.keys.iter().map(|key| (key.name, USUAL_BASE)).collect();
    json!({ "name": "", "primaryType": element, "baseStats": stats, "movepool": [an_attack(element)] })
}

fn an_attack(element: &str) -> Value {
    json!({
        "name": "Strike", "type": element, "category": "physical", "power": USUAL_POWER, "accuracy": 100, "pp": 20,
        "priority": 0, "flags": [], "effects": [{ "type": "damage", "target": "opponent", "formula": "standard" }],
    })
}

/// Puts a move or an ability into its monster's file, and gives its id.
fn give(
    input: &mut Input,
    kind: Kind,
    owner: &Declared,
    name: &str,
    part: Value,
) -> Result<String, AddError> {
    let (id, mut value) = (check_part(input, kind, &owner.entry.id, name, None)?, value_of(input, owner)?);
    let key = spelt(&value, if kind == Kind::Move { &monster::MOVEPOOL } else { &monster::SPECIAL_ABILITY });
    match &mut value[key] {
        Value::Array(moves) if kind == Kind::Move => moves.push(part),
        only @ Value::Object(_) if kind == Kind::Move => *only = json!([only, part]),
        none @ Value::Null => *none = if kind == Kind::Move { json!([part]) } else { part },
        _ => {
            return Err(refuse(
                kind,
                &id,
                "its monster has something there already, which must be removed first",
            ));
        }
    }
    write(input, owner, &value);
    Ok(id)
}

/// A copy of a whole file keeps its model's layout and comments.
fn a_file(
    input: &mut Input,
    kind: Kind,
    id: &str,
    model: Option<&Declared>,
    value: &Value,
) -> Result<(), AddError> {
    let all = all(input);
    let kin = model
        .into_iter()
        .chain(&all)
        .find(|own| own.entry.kind == kind && (own.is_file || kind == Kind::Species));
    let usual = if kind == Kind::Species { String::new() } else { format!("{}/", kind.plural()) };
    let path = new_path(input, kind, id, kin.map_or(&usual, |own| &input.files[own.file].0))?;
    let layout = Layout::of(kin.or(all.first()).map_or("", |own| input.files[own.file].1.text()));
    let text = match model.filter(|model| model.is_file) {
        Some(model) => reconcile(input.files[model.file].1.text(), model.entry.range.start as u32, value),
        None => layout.file(value),
    };
    input.files.push((path, Content::Text(text)));
    Ok(())
}

fn a_team(input: &mut Input, id: &str, order: &NewEntry, designer: &dyn Designer) -> Result<(), AddError> {
    check_name(input, Kind::Team, id, None)?;
    let saved: Vec<_> = teams(input).collect();
    let model = order.from.as_ref().map(|from| {
        let found = saved.iter().find(|(_, stem)| stem == from).map(|&(file, _)| &input.files[file]);
        let (path, content) =
            found.ok_or_else(|| unknown(Kind::Team, from, saved.iter().map(|(_, stem)| &**stem)))?;
        let tree = json::tree_of(content.text()).ok_or_else(|| AddError::NotJson { path: path.clone() })?;
        Ok::<_, AddError>((content.text(), tree))
    });
    let model = model.transpose()?;
    let mut value = model.as_ref().map_or(json!({}), |(_, tree)| tree.to_plain());
    if !value.is_object() && (order.name.is_some() || !order.members.is_empty()) {
        value = json!({ team::MEMBERS.name: value });
    }
    let name = order.name.as_deref().or(value.get(team::NAME.name).map(|_| id));
    set_key(&mut value, team::NAME.name, name.into());
    if model.is_none() || !order.members.is_empty() {
        let monsters: Vec<_> = all(input)
            .into_iter()
            .filter(|own| own.entry.kind == Kind::Species)
            .map(|own| own.entry.id)
            .collect();
        let members = match order.members.is_empty() {
            true => {
                designer.members("Who is in it?", &monsters.iter().map(String::as_str).collect::<Vec<_>>())?
            }
            false => order.members.clone(),
        };
        let ids =
            members.iter().map(|typed| id_of(input, Kind::Species, typed)).collect::<Result<Vec<_>, _>>()?;
        set_key(&mut value, team::MEMBERS.name, ids.into());
    }
    let first = saved.first().map(|&(file, _)| &input.files[file]);
    let folder = first.and_then(|(path, _)| path.split('/').next()).unwrap_or(TEAMS_FOLDER);
    let text = match model {
        Some((text, tree)) => reconcile(text, tree.span.start, &value),
        None => Layout::of(first.map_or("", |(_, content)| content.text())).file(&value),
    };
    input.files.push((format!("{folder}/{id}.json"), Content::Text(text)));
    Ok(())
}

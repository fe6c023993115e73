//! Follows a path, such as `moves.ember.triggers.0.chance`, through a file and the vocabulary.
//!
//! A step is the longest name that fits, so an id may hold a dot and needs no quoting.

use tiltyard_game::vocabulary::keys::{species, team};
use tiltyard_game::vocabulary::{EffectKind, Key, Kind, Presence, Shape, Word, effect};
use tiltyard_syntax::json::{Node, Value};

use super::roots::{CAMPAIGNS, LISTS, TEAMS, root_name};
use super::{PathError, Root, roots};
use crate::Input;
use crate::catalog::Unknown;
use crate::dialect::team_text::TextTeam;
use crate::parts::{DataFile, Part};

/// What a path names.
pub struct Found {
    /// Its file's path from the setup's folder.
    pub file: String,
    pub shape: &'static Shape,
    /// What is written, or else the default; `null` if there is neither.
    pub value: serde_json::Value,
    /// The last node on the way that is written.
    pub(super) node: Node,
    /// The keys below it that are not.
    pub(super) unwritten: Vec<String>,
    /// The team that it is in, if that is text.
    pub(super) text_team: Option<TextTeam>,
}

/// `monsters` is another name for the file of the species.
pub fn with_usual_root(path: &str) -> String {
    after("monsters", path).map_or(path.into(), |rest| format!("{}.{rest}", root_name(DataFile::Species)))
}

/// The error says which step failed, and what could stand there.
pub fn locate(input: &Input, path: &str) -> Result<Found, PathError> {
    let roots = roots(input);
    let usual = with_usual_root(path);
    let full = input.dialect.entry_files().map(|entries| entries.full_path(&roots, path)).transpose()?;
    let path = &*full.flatten().unwrap_or(usual);
    let names: Vec<_> = roots.iter().map(|root| root.name.as_str()).collect();
    let (at, mut rest) = longest(&names, path).ok_or_else(|| match after(TEAMS, path) {
        Some(rest) => {
            let teams: Vec<_> = names.iter().filter_map(|name| after(TEAMS, name)).collect();
            unknown("team", rest, &teams)
        }
        None if let Some((kind, root, rest)) = [(Kind::List, LISTS), (Kind::Campaign, CAMPAIGNS)]
            .into_iter()
            .find_map(|(kind, root)| Some((kind, root, after(root, path)?))) =>
        {
            unknown(kind.name(), rest, &names.iter().filter_map(|name| after(root, name)).collect::<Vec<_>>())
        }
        None if let Some((list, rest)) = [DataFile::Species, DataFile::Moves, DataFile::Abilities]
            .into_iter()
            .map(root_name)
            .filter(|list| names.iter().any(|name| after(list, name).is_some()))
            .find_map(|list| Some((after(&list, path)?, list)).map(|(rest, list)| (list, rest))) =>
        {
            unknown("entry", rest, &names.iter().filter_map(|name| after(&list, name)).collect::<Vec<_>>())
        }
        None => {
            let lists = [LISTS, CAMPAIGNS]
                .into_iter()
                .filter(|root| names.iter().any(|name| after(root, name).is_some()));
            let files: Vec<_> = names
                .iter()
                .copied()
                .filter(|name| !name.contains('.'))
                .chain([TEAMS])
                .chain(lists)
                .collect();
            unknown("part of a setup called", path, &files)
        }
    })?;
    let tree = roots[at].parse().ok_or_else(|| PathError::NotJson { file: roots[at].file.into() })?;
    let (mut node, mut shape) = roots[at].start(&tree);
    let (mut unwritten, mut presence) = (Vec::new(), Presence::Optional);
    while !rest.is_empty() {
        let here = Some(node).filter(|_| unwritten.is_empty());
        if let Shape::List(inner) = shape.fitted(here.and_then(|node| node.value.form())) {
            (node, rest) = item(here.map_or(&[], Node::items), rest)?;
            (shape, presence) = (inner, Presence::Optional);
            continue;
        }
        // The entries of a named file need not be named through their list.
        let implied = match roots[at].part {
            Part::Named(file) if std::ptr::eq(file.shape, shape) => file.list,
            _ => None,
        };
        let name;
        (name, shape, presence, rest) =
            key(here, shape.fitted(here.and_then(|node| node.value.form())), implied, rest)?;
        match here.and_then(|node| node.member(name)) {
            Some(member) => node = &member.node,
            None => unwritten.push(name.to_string()),
        }
    }
    let written = Some(node.to_plain()).filter(|value| unwritten.is_empty() && !value.is_null());
    let value = written.or(presence.default()).unwrap_or_default();
    let text_team = roots[at].text_team.clone();
    Ok(Found { file: roots[at].file.into(), shape, value, node: node.clone(), unwritten, text_team })
}

/// The path of the innermost value that holds an offset of the file.
pub fn path_at(root: &Root, tree: &Node, offset: u32) -> String {
    let (mut node, mut path) = (root.start(tree).0, root.name.clone());
    loop {
        let (members, items) = (node.members(), node.items());
        let member = members.get(members.partition_point(|member| member.node.span.end <= offset));
        let at = items.partition_point(|item| item.span.end <= offset);
        let step;
        (step, node) = match (member, items.get(at)) {
            (Some(member), _) if member.key_span.start <= offset => (member.key.to_string(), &member.node),
            (_, Some(item)) if item.span.start <= offset => {
                (item.identity().map_or(at.to_string(), |(_, id)| id.into()), item)
            }
            _ => return path,
        };
        path = format!("{path}.{step}");
    }
}

/// What an item of a list answers to, besides its position.
pub(super) fn name_of(item: &Node) -> Option<&str> {
    let named = ["id", "species", "name", "on", "event", "type", "field", "team"]
        .iter()
        .find_map(|key| item.member(key));
    if let Value::String(name) = &named.map_or(item, |member| &member.node).value { Some(name) } else { None }
}

fn item<'n, 'p>(items: &'n [Node], path: &'p str) -> Result<(&'n Node, &'p str), PathError> {
    let names: Vec<_> = items.iter().map(|item| name_of(item).unwrap_or("")).collect();
    if let Some((at, rest)) = longest(&names, path) {
        return match names.iter().rposition(|name| *name == names[at]) {
            Some(last) if last != at => {
                Err(PathError::SeveralItems { name: names[at].into(), first: at, last })
            }
            _ => Ok((&items[at], rest)),
        };
    }
    let (step, rest) = first_step(path);
    if items.is_empty() {
        return Err(PathError::EmptyList { step: step.into() });
    }
    match step.trim_start_matches('[').trim_end_matches(']').parse::<usize>() {
        Ok(at) => {
            Ok((items.get(at).ok_or(PathError::NoPosition { position: at, length: items.len() })?, rest))
        }
        Err(_) => Err(unknown("entry", path, &names)),
    }
}

/// The key that a path begins with, its shape and default, and the rest of the path. A path that begins
/// with no key goes on under `implied`.
fn key<'a>(
    node: Option<&'a Node>,
    shape: &'static Shape,
    implied: Option<&'static Key>,
    path: &'a str,
) -> Result<(&'a str, &'static Shape, Presence, &'a str), PathError> {
    let keys: Vec<&'static Key> = match shape {
        Shape::Block(block)
            if node.is_none_or(|node| matches!(node.value, Value::Object { .. } | Value::Null)) =>
        {
            block.keys.to_vec()
        }
        Shape::Effect => {
            let kind = node.and_then(name_of_effect);
            kind.map_or(&[][..], EffectKind::keys).iter().copied().chain([&effect::TYPE]).collect()
        }
        Shape::Variants(variants) => variants.keys(node.and_then(|node| node.text_of(variants.tag.name))),
        Shape::Map(_, inner) => {
            let names: Vec<_> =
                node.map_or(&[][..], Node::members).iter().map(|member| &*member.key).collect();
            let (name, rest) = match longest(&names, path) {
                Some((at, rest)) => (names[at], rest),
                // A base stat that is not there is misspelt, and would be ignored.
                None if std::ptr::eq(shape, &species::BASE_STATS.shape) => {
                    return Err(unknown("stat", path, &names));
                }
                None => first_step(path),
            };
            return Ok((name, inner, Presence::Optional, rest));
        }
        _ => return Err(PathError::NoParts { rest: path.into() }),
    };
    let names: Vec<_> = keys.iter().map(|key| key.name).collect();
    let is_team = keys.iter().any(|key| std::ptr::eq(*key, &team::MEMBERS));

    let (key, rest) = match longest(&names, path) {
        Some((at, rest)) => (keys[at], rest),
        None if is_team => (&team::MEMBERS, path),
        None if let Some(list) = implied => (list, path),
        None => return Err(unknown("key", path, &names)),
    };
    Ok((key.name, &key.shape, key.presence, rest))
}

fn name_of_effect(node: &Node) -> Option<EffectKind> {
    let Value::String(name) = &node.member(effect::TYPE.name)?.node.value else { return None };
    EffectKind::find(name)
}

/// Which of the names the path begins with, and what follows it. Letter case only settles a tie.
fn longest<'p>(names: &[&str], path: &'p str) -> Option<(usize, &'p str)> {
    let fits = names.iter().enumerate().rev().filter_map(|(at, name)| Some((at, after(name, path)?)));
    fits.max_by_key(|&(at, _)| (names[at].len(), path.starts_with(names[at])))
}

/// What follows a name in a path that begins with it, in any letter case.
pub(crate) fn after<'p>(name: &str, path: &'p str) -> Option<&'p str> {
    let (head, rest) = path.split_at_checked(name.len())?;
    let is_whole = rest.is_empty() || rest.starts_with(['.', '[']);
    (is_whole && !name.is_empty() && head.eq_ignore_ascii_case(name))
        .then(|| rest.strip_prefix('.').unwrap_or(rest))
}

fn first_step(path: &str) -> (&str, &str) {
    let end = path.char_indices().find(|&(at, letter)| letter == '.' || (letter == '[' && at > 0));
    let (step, rest) = path.split_at(end.map_or(path.len(), |(at, _)| at));
    (step, rest.strip_prefix('.').unwrap_or(rest))
}

fn unknown(what: &'static str, path: &str, names: &[&str]) -> PathError {
    Unknown::new(what, first_step(path).0, names.iter().copied().filter(|name| !name.is_empty())).into()
}

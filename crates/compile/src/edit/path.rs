//! Follows a path, such as `moves.ember.triggers.0.chance`, through a file and the vocabulary.
//!
//! A step is the longest name that fits, so an id may hold a dot and needs no quoting.

use tiltyard_game::vocabulary::hexarena::Book;
use tiltyard_game::vocabulary::keys::{species, team};
use tiltyard_game::vocabulary::pictuary::monster;
use tiltyard_game::vocabulary::{EffectKind, Key, Kind, Presence, Shape, Word, effect};
use tiltyard_syntax::diagnostic::{listed, nearest, quoted};
use tiltyard_syntax::json::{self, Node, Value};

use super::roots::{TEAMS, root_name};
use super::{Root, roots};
use crate::Input;
use crate::dialect::pictuary::declarations;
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
}

/// The error says which step failed, and what could stand there.
pub fn locate(input: &Input, path: &str) -> Result<Found, String> {
    let roots = roots(input);
    let usual = after("monsters", path)
        .map_or(path.into(), |rest| format!("{}.{rest}", root_name(DataFile::Species)));
    let path = &*in_a_monster(&roots, path)?.unwrap_or(usual);
    let names: Vec<_> = roots.iter().map(|root| root.name.as_str()).collect();
    let (at, mut rest) = longest(&names, path).ok_or_else(|| match after(TEAMS, path) {
        Some(rest) => {
            let teams: Vec<_> = names.iter().filter_map(|name| after(TEAMS, name)).collect();
            unknown("team", rest, &teams)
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
            let files: Vec<_> = names.iter().copied().filter(|it| !it.contains('.')).chain([TEAMS]).collect();
            unknown("part of a setup called", path, &files)
        }
    })?;
    let tree = roots[at]
        .parse()
        .ok_or_else(|| format!("{} is not JSON; `tiltyard check` shows where", roots[at].file))?;
    let (mut node, mut shape) = roots[at].start(&tree);
    let (mut unwritten, mut presence) = (Vec::new(), Presence::Optional);
    while !rest.is_empty() {
        let here = Some(node).filter(|_| unwritten.is_empty());
        if let Shape::List(inner) = shape {
            (node, rest) = item(here.map_or(&[], Node::items), rest)?;
            (shape, presence) = (inner, Presence::Optional);
            continue;
        }
        let name;
        (name, shape, presence, rest) = key(here, shape.fitted(here.and_then(|it| it.value.form())), rest)?;
        match here.and_then(|node| node.member(name)) {
            Some(member) => node = &member.node,
            None => unwritten.push(name.to_string()),
        }
    }
    let written = Some(node.to_plain()).filter(|value| unwritten.is_empty() && !value.is_null());
    let value = written.or(presence.default()).unwrap_or_default();
    Ok(Found { file: roots[at].file.into(), shape, value, node: node.clone(), unwritten })
}

/// The full path, if this one names a Pictuary monster by its id alone, or a move or an ability in one.
fn in_a_monster(roots: &[Root], path: &str) -> Result<Option<String>, String> {
    let (species, mut found) = (root_name(DataFile::Species), Vec::new());
    if roots.iter().any(|root| after(&root.name, path).is_some()) {
        return Ok(None);
    }
    for (root, id) in roots
        .iter()
        .filter(|it| matches!(it.part, Part::Piclet))
        .filter_map(|it| Some((it, after(&species, &it.name)?)))
    {
        let mut add = |place: &str, rest: Option<&str>| {
            found.extend(rest.map(|rest| {
                [&root.name, place, rest]
                    .into_iter()
                    .filter(|it| !it.is_empty())
                    .collect::<Vec<_>>()
                    .join(".")
            }))
        };
        add("", after(id, after("monsters", path).unwrap_or(path)));
        let (tree, mut moves) = (json::rough_tree_of(root.text), 0..);
        for (kind, full, _) in declarations(id, &tree).into_iter().skip(1) {
            let place = if kind == Kind::Move {
                format!("{}.{}", monster::MOVEPOOL.name, moves.next().unwrap_or(0))
            } else {
                monster::SPECIAL_ABILITY.name.into()
            };
            add(
                &place,
                after(&kind.plural(), path)
                    .and_then(|rest| after(&full, rest).or_else(|| after(&full[id.len() + 1..], rest))),
            );
        }
    }
    match &found[..] {
        [_, _, ..] => Err(format!(
            "several monsters have that; write one of {}",
            listed(found.iter().map(String::as_str))
        )),
        _ => Ok(found.pop()),
    }
}

/// The path of the innermost value that holds an offset of the file.
pub fn path_at(root: &Root, tree: &Node, offset: u32) -> String {
    let (mut node, mut path) = (root.start(tree).0, root.name.clone());
    loop {
        let (members, items) = (node.members(), node.items());
        let member = members.get(members.partition_point(|it| it.node.span.end <= offset));
        let at = items.partition_point(|it| it.span.end <= offset);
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
    let named =
        ["id", "species", "name", "on", "event", "type", "field"].iter().find_map(|key| item.member(key));
    if let Value::String(name) = &named.map_or(item, |member| &member.node).value { Some(name) } else { None }
}

fn item<'n, 'p>(items: &'n [Node], path: &'p str) -> Result<(&'n Node, &'p str), String> {
    let names: Vec<_> = items.iter().map(|item| name_of(item).unwrap_or("")).collect();
    if let Some((at, rest)) = longest(&names, path) {
        return match names.iter().rposition(|name| *name == names[at]) {
            Some(last) if last != at => Err(format!(
                "there are several {} there; give a position, such as {at} or {last}",
                quoted(names[at])
            )),
            _ => Ok((&items[at], rest)),
        };
    }
    let (step, rest) = first_step(path);
    if items.is_empty() {
        return Err(format!("the list before {} is empty; `+=` adds to it", quoted(step)));
    }
    match step.trim_start_matches('[').trim_end_matches(']').parse::<usize>() {
        Ok(at) => Ok((
            items.get(at).ok_or_else(|| {
                format!("there is no position {at} in a list of {}; the first is 0", items.len())
            })?,
            rest,
        )),
        Err(_) => Err(unknown("entry", path, &names)),
    }
}

/// The key that a path begins with, its shape and default, and the rest of the path.
fn key<'a>(
    node: Option<&'a Node>,
    shape: &'static Shape,
    path: &'a str,
) -> Result<(&'a str, &'static Shape, Presence, &'a str), String> {
    let keys: Vec<&'static Key> = match shape {
        Shape::Block(block)
            if node.is_none_or(|it| matches!(it.value, Value::Object { .. } | Value::Null)) =>
        {
            block.keys.to_vec()
        }
        Shape::Effect => {
            let kind = node.and_then(name_of_effect);
            kind.map_or(&[][..], EffectKind::keys).iter().copied().chain([&effect::TYPE]).collect()
        }
        Shape::Variants(variants) => variants.keys(node.and_then(|it| it.text_of(variants.tag.name))),
        Shape::Map(_, inner) => {
            let names: Vec<_> = node.map_or(&[][..], Node::members).iter().map(|it| &*it.key).collect();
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
        _ => return Err(format!("the value before {} has no parts", quoted(path))),
    };
    let names: Vec<_> = keys.iter().map(|key| key.name).collect();
    let is_team = keys.iter().any(|key| std::ptr::eq(*key, &team::MEMBERS));
    // A book's entries need not be named through their list.
    let implied = Book::ALL
        .iter()
        .find(|book| matches!(shape, Shape::Block(block) if std::ptr::eq(book.block(), *block)))
        .and_then(|book| book.list());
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

fn after<'p>(name: &str, path: &'p str) -> Option<&'p str> {
    let (head, rest) = path.split_at_checked(name.len())?;
    let is_whole = rest.is_empty() || rest.starts_with(['.', '[']);
    (is_whole && !name.is_empty() && head.eq_ignore_ascii_case(name))
        .then(|| rest.strip_prefix('.').unwrap_or(rest))
}

fn first_step(path: &str) -> (&str, &str) {
    let end = path.char_indices().find(|&(at, it)| it == '.' || (it == '[' && at > 0));
    let (step, rest) = path.split_at(end.map_or(path.len(), |(at, _)| at));
    (step, rest.strip_prefix('.').unwrap_or(rest))
}

fn unknown(what: &str, path: &str, names: &[&str]) -> String {
    let (step, names) =
        (first_step(path).0, names.iter().copied().filter(|it| !it.is_empty()).collect::<Vec<_>>());
    match nearest(step, names.iter().copied()) {
        Some(near) => format!("there is no {what} {}; did you mean {}?", quoted(step), quoted(near)),
        None => format!("there is no {what} {}; there are: {}", quoted(step), listed(names)),
    }
}

//! What a file is, going by its content, and the ids that come from names.

use std::collections::HashMap;

use tiltyard_game::ir::script::slug;
use tiltyard_game::vocabulary::{Key, Kind, Shape, Word};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::json::{Member, Node, ValueType};

use super::slips::{self, is_spelling_of};
use super::wrapping::{Entry, entries_of};
use crate::dialect::Declaration;
use crate::dialect::pictuary::vocabulary::{BlockKind, ability, block, monster, moves, trigger};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Monster,
    Move,
    Ability,
}

/// What an object has for a key, however it spells the key.
fn under<'n>(node: &'n Node, key: &Key) -> Option<&'n Node> {
    let respelt = || node.members().iter().find(|member| is_spelling_of(&member.key, key.name));
    node.member(key.name).or_else(respelt).map(|member| &member.node)
}

/// Whether an object is a monster beyond doubt, wherever it stands. A JSON Schema for monsters is none.
pub fn is_monster(node: &Node) -> bool {
    let has = |key: &Key, form| under(node, key).is_some_and(|value| value.value.form() == Some(form));
    let is_own = |key: &Key| node.member(key.name).is_some();
    let (has_moves, has_stats) =
        (has(&monster::MOVEPOOL, ValueType::List), has(&monster::BASE_STATS, ValueType::Object));
    node.text_of(monster::PRIMARY_TYPE.name).is_some()
        || (has_moves && (is_own(&monster::MOVEPOOL) || has_stats))
}

/// That of a monster, a move or an ability; empty if it has none.
pub fn name_of(node: &Node) -> &str {
    under(node, &monster::NAME).and_then(Node::text).unwrap_or_default()
}

impl Sort {
    pub fn of(root: &Node) -> Option<Self> {
        let has_any = |keys: &[&Key]| keys.iter().any(|key| root.member(key.name).is_some());
        match root {
            _ if is_monster(root) => Some(Self::Monster),
            _ if has_any(&[&monster::MOVEPOOL, &monster::SPECIAL_ABILITY, &monster::PRIMARY_TYPE]) => {
                Some(Self::Monster)
            }
            _ if root.member("id").is_some() => None,
            _ if has_any(&[&monster::BASE_STATS]) => Some(Self::Monster),
            _ if has_any(&[&moves::POWER, &moves::CATEGORY, &moves::ACCURACY, &moves::PP]) => {
                Some(Self::Move)
            }
            _ => {
                has_any(&[&ability::EFFECTS, &ability::TRIGGERS, &ability::TRIGGER]).then_some(Self::Ability)
            }
        }
    }

    pub fn noun(self) -> &'static str {
        ["monster", "move", "ability"][self as usize]
    }

    pub fn shape(self) -> &'static Shape {
        static SHAPES: [Shape; 3] =
            [Shape::Block(&monster::BLOCK), Shape::Block(&moves::BLOCK), Shape::Block(&ability::BLOCK)];
        &SHAPES[self as usize]
    }

    pub fn kind(self) -> Kind {
        [Kind::Species, Kind::Move, Kind::Ability][self as usize]
    }
}

/// Whether a text is so like Pictuary's that it makes its folder a setup.
pub fn is_recognised(text: &str) -> bool {
    let mentions = |key: &Key| text.contains(&format!("\"{}\"", key.name));
    if !mentions(&monster::MOVEPOOL) && !mentions(&moves::EFFECTS) {
        return false;
    }
    let Some(Entry { sort, node, .. }) = entries_of("", text).into_iter().next() else { return false };
    let items = |key: &Key| node.member(key.name).into_iter().flat_map(|member| member.node.items());
    match sort {
        Sort::Monster => mentions(&monster::MOVEPOOL) || mentions(&monster::PRIMARY_TYPE),
        _ => {
            items(&ability::EFFECTS)
                .any(|block| block.text_of(block::TYPE.name).and_then(BlockKind::find).is_some())
                || items(&ability::TRIGGERS).any(|trigger| trigger.member(trigger::EVENT.name).is_some())
        }
    }
}

/// Each file's id is its stem, or its whole path where stems are shared.
pub fn ids<'a>(paths: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let bare = |path: &'a str| path.rsplit_once('.').map_or(path, |(bare, _)| bare);
    let (stem, mut counts) =
        (|path: &'a str| bare(path).rsplit('/').next().unwrap_or(path), HashMap::<_, usize>::new());
    paths.clone().for_each(|path| *counts.entry(stem(path)).or_default() += 1);
    paths
        .map(|path| if counts[stem(path)] > 1 { bare(path).replace('/', "_") } else { stem(path).into() })
        .collect()
}

/// The ids of a monster's moves or its ability, from their names. A repeat gets a number.
pub fn part_ids<'a>(monster: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut counts = HashMap::<_, usize>::new();
    let ids = names.into_iter().map(|name| {
        match *counts.entry(slug(name)).and_modify(|count| *count += 1).or_insert(1) {
            1 => format!("{monster}.{}", slug(name)),
            count => format!("{monster}.{}-{count}", slug(name)),
        }
    });
    ids.collect()
}

/// A monster's ability and then its moves, each with its id.
pub fn parts<'n>(id: &str, root: &'n Node) -> Vec<(Kind, String, &'n Node)> {
    let ability = root.member(monster::SPECIAL_ABILITY.name).map(|member| &member.node);
    let ability = ability.filter(|node| !node.members().is_empty()).map_or(&[][..], std::slice::from_ref);
    let moves = root.member(monster::MOVEPOOL.name).map_or(&[][..], |member| member.node.items());
    let lists = [(Kind::Ability, ability), (Kind::Move, moves)].into_iter().flat_map(|(kind, nodes)| {
        part_ids(id, nodes.iter().map(name_of)).into_iter().zip(nodes).map(move |(id, node)| (kind, id, node))
    });
    lists.collect()
}

/// Every entry that a file declares: each monster is followed by its ability and its moves.
pub fn declarations(id: &str, text: &str) -> Vec<Declaration> {
    let mut all = Vec::new();
    for mut entry in entries_of(id, text) {
        slips::mend(&mut entry, text, &mut Diagnostics::default());
        let own = (entry.sort.kind(), entry.id.clone(), &entry.node);
        all.extend([own].into_iter().chain(parts(&entry.id, &entry.node)).map(|(kind, id, node)| {
            let name = node.member(monster::NAME.name).map_or(node.span, |member| member.node.span).range();
            let holder = entry.node.members().iter().find(|member| member.node.span == node.span);
            let is_written = name.len() > 1 && text[name.clone()].starts_with('"');
            Declaration {
                kind,
                id,
                name: name_of(node).into(),
                name_range: if is_written { name } else { name.start..name.start },
                range: node.span.range(),
                whole: holder.map_or(node.span, Member::span).range(),
            }
        }));
    }
    all
}

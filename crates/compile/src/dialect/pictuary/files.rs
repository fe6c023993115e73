//! What a file is, going by its content, and the ids that come from names.

use std::collections::HashMap;

use tiltyard_game::ir::script::slug;
use tiltyard_game::vocabulary::{Key, Kind, Shape, Word};
use tiltyard_syntax::json::{self, Node, Value as Json};

use crate::dialect::pictuary::vocabulary::{BlockKind, ability, block, monster, moves, trigger};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Monster,
    Move,
    Ability,
}

impl Sort {
    pub fn of(root: &Node) -> Option<Self> {
        let has_any = |node: &Node, keys: &[&Key]| keys.iter().any(|key| node.member(key.name).is_some());
        let is_monster =
            |node| has_any(node, &[&monster::MOVEPOOL, &monster::SPECIAL_ABILITY, &monster::PRIMARY_TYPE]);
        match root {
            _ if is_monster(root) || root.items().first().is_some_and(is_monster) => Some(Self::Monster),
            _ if root.member("id").is_some() => None,
            _ if has_any(root, &[&monster::BASE_STATS]) => Some(Self::Monster),
            _ if has_any(root, &[&moves::POWER, &moves::CATEGORY, &moves::ACCURACY, &moves::PP]) => {
                Some(Self::Move)
            }
            _ => has_any(root, &[&ability::EFFECTS, &ability::TRIGGERS, &ability::TRIGGER])
                .then_some(Self::Ability),
        }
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
    let root = json::rough_tree_of(text);
    let items = |key: &Key| root.member(key.name).into_iter().flat_map(|member| member.node.items());
    match Sort::of(&root) {
        Some(Sort::Monster) => mentions(&monster::MOVEPOOL) || mentions(&monster::PRIMARY_TYPE),
        Some(_) => {
            items(&ability::EFFECTS)
                .any(|block| block.text_of(block::TYPE.name).and_then(BlockKind::find).is_some())
                || items(&ability::TRIGGERS).any(|trigger| trigger.member(trigger::EVENT.name).is_some())
        }
        // Such as one that is wrapped in a Markdown fence.
        None => !matches!(root.value, Json::Object { .. } | Json::Array(_)) && mentions(&monster::MOVEPOOL),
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

/// Every entry that a file declares, with its object.
pub fn declarations<'n>(id: &str, root: &'n Node) -> Vec<(Kind, String, &'n Node)> {
    let mut all = vec![(Sort::of(root).unwrap_or(Sort::Monster).kind(), id.to_string(), root)];
    let ability = root
        .member(monster::SPECIAL_ABILITY.name)
        .map_or(&[][..], |member| std::slice::from_ref(&member.node));
    let moves = root.member(monster::MOVEPOOL.name).map_or(&[][..], |member| member.node.items());
    for (kind, nodes) in [(Kind::Ability, ability), (Kind::Move, moves)] {
        let ids = part_ids(id, nodes.iter().map(|node| node.text_of(moves::NAME.name).unwrap_or_default()));
        all.extend(ids.into_iter().zip(nodes).map(|(id, node)| (kind, id, node)));
    }
    all
}

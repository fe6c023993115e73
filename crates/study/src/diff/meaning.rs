//! What one version's rules and entries mean in a battle, in any dialect, and which entries bring which into one.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;
use tiltyard_compile::catalog::{Catalog, items};
use tiltyard_game::ir::Game;
use tiltyard_game::vocabulary::keys::{
    ability, field, item, member, moves, priority_list, rules, species, status, summon, team,
};
use tiltyard_game::vocabulary::{Block, Kind};

use super::adventures::{Adventure, adventures};
use crate::Version;
use crate::normalizer::Normalizer;
use crate::teams::team_file;

static BLOCKS: [(Kind, &Block); 7] = [
    (Kind::Species, &species::BLOCK),
    (Kind::Move, &moves::BLOCK),
    (Kind::Ability, &ability::BLOCK),
    (Kind::Item, &item::BLOCK),
    (Kind::Status, &status::BLOCK),
    (Kind::Field, &field::BLOCK),
    (Kind::Summon, &summon::BLOCK),
];

/// An entry's kind and id.
type Name = (Kind, String);

/// What counts as bringing an entry into a battle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Only naming it.
    Named,
    /// Also picking any move of the game, which seldom gives the one that is wanted.
    AnyMove,
}

#[derive(Default)]
pub(super) struct Meaning {
    pub rules: Value,
    /// By their titles.
    pub adventures: BTreeMap<String, Adventure>,
    /// Without their ids. Those of teams are their members.
    entries: HashMap<Name, Value>,
    /// The entries that bring each one into a battle.
    brought_by: HashMap<Name, Vec<Name>>,
    /// The entries that pick any move of the game, each with the flag of those that it never picks.
    pickers: Vec<(Name, Option<String>)>,
    /// By id, the flags of each move that can be picked so.
    flags: HashMap<String, Vec<String>>,
    /// Those that the rules bring: the commands, the fallback move and the start fields.
    of_the_rules: HashSet<Name>,
}

impl Meaning {
    pub fn of(version: &Version, game: &Game) -> Self {
        let (catalog, mut normalizer) = (Catalog::new(&version.input), Normalizer::default());
        let meaning = Self::by(&mut normalizer, &catalog, version, game);
        if !normalizer.reads_names() {
            return meaning;
        }
        Self::by(&mut Normalizer { keeps_names: true, ..Normalizer::default() }, &catalog, version, game)
    }

    fn by(normalizer: &mut Normalizer, catalog: &Catalog, version: &Version, game: &Game) -> Self {
        let mut meaning =
            Self { rules: normalizer.object(&catalog.rules, rules::BLOCK.keys), ..Self::default() };
        meaning.adventures = adventures(version, catalog, normalizer.keeps_names);
        normalizer.brought.clear();
        normalizer.object(&catalog.rules, &[&rules::COMMANDS, &rules::FALLBACK_MOVE, &rules::START_FIELDS]);
        meaning.of_the_rules = normalizer.brought.drain(..).collect();
        for &(kind, block) in &BLOCKS {
            let keys: Vec<_> = block.keys.iter().copied().filter(|key| key.name != moves::ID.name).collect();
            for (id, entry) in catalog.all(kind) {
                meaning.entries.insert((kind, id.clone()), normalizer.object(entry, &keys));
                // What a species may have is a choice, which the game itself tells.
                for brought in normalizer.brought.drain(..).filter(|_| kind != Kind::Species) {
                    meaning.brought_by.entry(brought).or_default().push((kind, id.clone()));
                }
                meaning
                    .pickers
                    .extend(normalizer.any_move_but.drain(..).map(|flag| ((kind, id.clone()), flag)));
            }
        }
        for def in game.moves.iter().filter(|def| def.recipe.is_none() && !meaning.pickers.is_empty()) {
            let flags = def.flags.iter().map(|&flag| game.texts[flag].into());
            meaning.flags.insert(game.texts[def.label.id].into(), flags.collect());
        }
        for (name, list) in catalog.all(Kind::List) {
            meaning
                .entries
                .insert((Kind::List, name.clone()), normalizer.object(list, priority_list::BLOCK.keys));
        }
        for (stem, team) in version.valid_teams() {
            let written = team_file(game, "", team);
            let members = items(&written["members"]).iter().map(|one| {
                let mut normal = normalizer.object(one, member::BLOCK.keys);
                // An edit of a list is an edit of the teams that follow it, and a new name for it is none.
                if let Some(name) = one[member::LIST.name].as_str() {
                    normal[member::LIST.name] = meaning.get(Kind::List, name).clone();
                }
                normal
            });
            let members = members.chain(written.get(team::BAG.name).cloned()).collect();

            meaning.entries.insert((Kind::Team, stem.into()), members);
        }
        meaning
    }

    /// `null` if there is no such entry.
    pub fn get(&self, kind: Kind, id: &str) -> &Value {
        self.entries.get(&(kind, id.into())).unwrap_or(&Value::Null)
    }

    /// An entry, and all that bring it into a battle, directly or through others.
    pub fn sources(&self, kind: Kind, id: &str, reach: Reach) -> Vec<Name> {
        let mut all = vec![(kind, id.to_string())];
        let (mut seen, mut next): (HashSet<_>, _) = (all.iter().cloned().collect(), 0);
        while let Some(name) = all.get(next) {
            let flags = self.flags.get(&name.1).filter(|_| name.0 == Kind::Move && reach == Reach::AnyMove);
            let pickers = flags.into_iter().flat_map(|flags| {
                self.pickers
                    .iter()
                    .filter(|(_, except)| except.as_ref().is_none_or(|flag| !flags.contains(flag)))
            });
            let further =
                self.brought_by.get(name).into_iter().flatten().chain(pickers.map(|(picker, _)| picker));
            all.extend(further.filter(|&name| seen.insert(name.clone())).cloned());
            next += 1;
        }
        all
    }

    pub fn is_of_the_rules(&self, name: &Name) -> bool {
        self.of_the_rules.contains(name)
    }
}

/// A value as text, with the ids that `replace` has others for replaced: alone, as keys, or quoted in formulas.
pub(super) fn text_with<'a>(value: &Value, replace: &impl Fn(&str) -> Option<&'a str>) -> String {
    const QUOTES: [char; 2] = ['\'', '"'];
    let text = |text: &str| match replace(text) {
        Some(other) => other.to_string(),
        None => text.split(QUOTES).map(|piece| replace(piece).unwrap_or(piece)).collect::<Vec<_>>().join("'"),
    };
    match value {
        Value::String(own) => format!("{:?}", text(own)),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| text_with(item, replace)).collect::<Vec<_>>().join(","))
        }
        Value::Object(members) => {
            let mut members: Vec<_> = members
                .iter()
                .map(|(key, item)| format!("{:?}:{}", text(key), text_with(item, replace)))
                .collect();
            members.sort();
            format!("{{{}}}", members.join(","))
        }
        _ => value.to_string(),
    }
}

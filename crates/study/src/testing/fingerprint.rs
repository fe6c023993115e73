//! Digests of all that can affect a match-up, one for each rule and entry. Layout, order, words
//! for players and whatever nobody fields have no part in them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use tiltyard_compile::catalog::{Catalog, items, members, setting};
use tiltyard_game::ir::Team;
use tiltyard_game::vocabulary::keys::{
    ability, category, field, item, member, moves, rules, species, splash_pattern, status, summon, team_rules,
};
use tiltyard_game::vocabulary::{EffectKind, Key, Kind, Shape, Word, effect};
use tiltyard_syntax::formula::plain_constant;
use tiltyard_syntax::json::number;

use crate::Matchup;
use crate::teams::team_file;

/// By path, as in `moves.snap` and `rules.damage`.
pub(crate) type Fingerprint = BTreeMap<String, String>;

const FOR_PLAYERS: [&str; 5] = ["name", "nickname", "description", "short", "selectable"];

/// Rules that only say which teams are legal, or whose parts are taken one by one.
static NOT_WHOLE: [&Key; 9] = [
    &rules::PATTERNS,
    &rules::SUMMONS,
    &rules::TEAM,
    &rules::LEVEL,
    &rules::MAX_MOVES,
    &rules::HELD_ITEMS,
    &rules::STATS,
    &rules::STAT_POINTS,
    &rules::CATEGORIES,
];

pub(crate) fn digest(value: &Value) -> String {
    crate::digest(&value.to_string())[..12].into()
}

pub(crate) fn fingerprint(catalog: &Catalog, matchup: &Matchup, teams: [&Team; 2]) -> Fingerprint {
    normalized(catalog, matchup, teams).into_iter().map(|(path, value)| (path, digest(&value))).collect()
}

/// The plain power and accuracy of each move, and each base stat, by path.
pub(crate) fn numbers(catalog: &Catalog, matchup: &Matchup, teams: [&Team; 2]) -> BTreeMap<String, f64> {
    let mut numbers = BTreeMap::new();
    for (path, entry) in normalized(catalog, matchup, teams) {
        let own = [&moves::POWER, &moves::ACCURACY].map(|key| (key.name.to_string(), &entry[key.name]));
        let bases = species::BASE_STATS.name;
        let stats = members(&entry[bases]).map(|(id, value)| (format!("{bases}.{id}"), value));
        numbers.extend(
            own.into_iter()
                .chain(stats)
                .filter_map(|(key, value)| Some((format!("{path}.{key}"), value.as_f64()?))),
        );
    }
    numbers
}

fn normalized(catalog: &Catalog, matchup: &Matchup, teams: [&Team; 2]) -> BTreeMap<String, Value> {
    let mut normalizer = Normalizer::default();
    let parts = normalizer.parts(catalog, matchup, teams);
    // Names matter only if a formula reads one.
    if normalizer.formulas.contains(".name") {
        return Normalizer { keeps_names: true, ..Normalizer::default() }.parts(catalog, matchup, teams);
    }
    parts
}

/// The paths that are in only one of them, or differ.
pub(crate) fn changed<'a>(old: &'a Fingerprint, new: &'a Fingerprint) -> Vec<&'a str> {
    let paths: BTreeSet<_> =
        old.keys().chain(new.keys()).filter(|path| old.get(*path) != new.get(*path)).collect();
    paths.into_iter().map(String::as_str).collect()
}

/// Reduces values to what they mean, and notes what they refer to.
#[derive(Default)]
struct Normalizer {
    keeps_names: bool,
    waiting: Vec<(Kind, String)>,
    formulas: String,
}

impl Normalizer {
    fn parts(&mut self, catalog: &Catalog, matchup: &Matchup, teams: [&Team; 2]) -> BTreeMap<String, Value> {
        let (game, mut parts) = (matchup.game, BTreeMap::new());
        for (team, path) in teams.into_iter().zip(["teams.A", "teams.B"]) {
            let written = team_file(game, "", team);
            parts.insert(
                path.into(),
                items(&written["members"])
                    .iter()
                    .map(|written_member| self.object(written_member, member::BLOCK.keys))
                    .collect(),
            );
        }
        let whole: Vec<_> = rules::BLOCK
            .keys
            .iter()
            .copied()
            .filter(|key| !NOT_WHOLE.iter().any(|excluded| excluded.name == key.name))
            .collect();
        let rules = self.object(&catalog.rules, &whole);
        parts.extend(members(&rules).map(|(key, value)| (format!("rules.{key}"), value.clone())));
        parts.insert(
            "rules.team.active".into(),
            setting(&catalog.rules[rules::TEAM.name], &team_rules::ACTIVE),
        );
        self.waiting.extend(
            matchup
                .fields
                .iter()
                .map(|&(id, _)| (Kind::Field, game.texts[game.fields[id].passive.label.id].into())),
        );

        let (mut attackers, mut defenders) = (BTreeSet::new(), BTreeSet::new());
        while let Some((kind, id)) = self.waiting.pop() {
            let (root, keys): (_, &[&Key]) = match kind {
                Kind::Species => (
                    "bakemons",
                    &[
                        &species::NAME,
                        &species::TYPES,
                        &species::BASE_STATS,
                        &species::STAT_FACTORS,
                        &species::FORMS,
                    ],
                ),
                Kind::Category => ("rules.categories", category::BLOCK.keys),
                Kind::Pattern => ("rules.patterns", splash_pattern::BLOCK.keys),
                Kind::Summon => ("rules.summons", summon::BLOCK.keys),
                Kind::Move => ("moves", moves::BLOCK.keys),
                Kind::Ability => ("abilities", ability::BLOCK.keys),
                Kind::Item => ("items", item::BLOCK.keys),
                Kind::Status => ("statuses", status::BLOCK.keys),
                Kind::Field => ("fields", field::BLOCK.keys),
                Kind::Type => {
                    attackers.insert(id);
                    continue;
                }
                _ => continue,
            };
            let entry = catalog.get(kind, &id);
            defenders.extend(items(&entry[species::TYPES.name]).iter().filter_map(Value::as_str));
            parts.entry(format!("{root}.{id}")).or_insert_with(|| self.object(entry, keys));
        }
        for (attacker, row) in
            members(&catalog.chart).filter(|(id, _)| attackers.contains(*id) || self.formulas.contains(*id))
        {
            let cells: BTreeMap<_, _> =
                members(row).filter(|&(id, cell)| defenders.contains(&**id) && *cell != 1).collect();
            parts.extend((!cells.is_empty()).then(|| (format!("types.chart.{attacker}"), json!(cells))));
        }
        parts
    }

    /// Without the keys that have their defaults.
    fn object(&mut self, object: &Value, keys: &[&'static Key]) -> Value {
        let mut kept = BTreeMap::new();
        for key in keys {
            if FOR_PLAYERS.contains(&key.name) && !(self.keeps_names && key.name.ends_with("name")) {
                continue;
            }
            let [value, default] =
                [object, &Value::Null].map(|source| self.value(&setting(source, key), &key.shape));
            kept.extend((value != default).then_some((key.name, value)));
        }
        json!(kept)
    }

    fn value(&mut self, value: &Value, shape: &'static Shape) -> Value {
        match (shape, value) {
            (Shape::List(inner @ (Shape::Text | Shape::Reference(Kind::Type))), _) => {
                let mut unordered: Vec<_> = items(value).iter().map(|item| self.value(item, inner)).collect();
                unordered.sort_by_key(Value::to_string);
                unordered.into()
            }
            (Shape::List(inner), _) => items(value).iter().map(|item| self.value(item, inner)).collect(),
            (Shape::Map(_, inner), _) => json!(
                members(value).map(|(key, item)| (key, self.value(item, inner))).collect::<BTreeMap<_, _>>()
            ),
            // An empty `charge` block still makes a move charge, so it differs from none.
            (Shape::Block(_), Value::Null) if std::ptr::eq(shape, &moves::CHARGE.shape) => Value::Null,
            (Shape::Block(block), _) => self.object(value, block.keys),
            (Shape::Effect, _) => {
                let kind = value[effect::TYPE.name].as_str().and_then(EffectKind::find);
                kind.map(|kind| json!([kind.text(), self.object(value, kind.keys())])).into()
            }
            // A message matters only if it is empty, which keeps its event out of the log.
            (Shape::Message(_), _) => (value == "").into(),
            (Shape::Switch(_), Value::Bool(false)) => Value::Null,
            (Shape::Word(list) | Shape::WordOrReference(list, _), Value::String(text))
                if let Some(at) = list.position(text) =>
            {
                list.texts[at].into()
            }
            (&Shape::Reference(kind) | &Shape::WordOrReference(_, kind), Value::String(id)) => {
                self.waiting.push((kind, id.clone()));
                value.clone()
            }
            (Shape::Formula { .. } | Shape::Switch(_), Value::String(text)) => {
                self.formulas.push_str(text);
                plain_constant(text)
                    .map_or_else(|| text.split_whitespace().collect::<String>().into(), number)
            }
            _ => value.clone(),
        }
    }
}

//! Digests of all that can affect a match-up, one for each rule and entry. Layout, order, words
//! for players and whatever nobody fields have no part in them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use tiltyard_compile::catalog::{Catalog, items, members, setting};
use tiltyard_game::ir::Team;
use tiltyard_game::vocabulary::keys::{
    ability, campaign, category, field, item, member, moves, named_formula, priority_list, rules, ruleset,
    species, splash_pattern, status, summon, team, team_rules,
};
use tiltyard_game::vocabulary::{Key, Kind};

use crate::Matchup;
use crate::normalizer::Normalizer;
use crate::teams::team_file;

/// By path, as in `moves.snap` and `rules.damage`.
pub(crate) type Fingerprint = BTreeMap<String, String>;

/// Rules that only say which teams are legal, or whose parts are taken one by one.
static NOT_WHOLE: [&Key; 11] = [
    &rules::CONSTANTS,
    &rules::RULESETS,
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
    if normalizer.reads_names() {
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

impl Normalizer {
    fn parts(&mut self, catalog: &Catalog, matchup: &Matchup, teams: [&Team; 2]) -> BTreeMap<String, Value> {
        let (game, mut parts) = (matchup.game, BTreeMap::new());
        self.waiting.extend(match (matchup.campaign(), teams[1].encounter) {
            (Some(campaign), _) => Some((Kind::Campaign, campaign.id.clone())),
            (_, encounter) => encounter.map(|id| (Kind::Team, game.encounters[id].team.clone())),
        });
        if matchup.campaign().is_some_and(|campaign| campaign.interludes().any(|own| own.levels > 0)) {
            let learned = teams[0].members.iter().flat_map(|member| &game.species[member.species].moves);
            self.waiting.extend(learned.map(|&id| (Kind::Move, game.texts[game.moves[id].label.id].into())));
        }
        for (team, path) in teams.into_iter().zip(["teams.A", "teams.B"]) {
            let written = team_file(game, "", team);
            parts.extend(
                (!team.bag.is_empty()).then(|| (format!("{path}.bag"), self.object(&written, &[&team::BAG]))),
            );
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
        parts.extend(game.team_rules.choose_leads.then(|| ("rules.team.chooseLeads".into(), true.into())));
        if let Some(id) = &game.allowed.ruleset {
            let limits = self.object(catalog.get(Kind::Ruleset, id), &[&ruleset::TEAM_LIMITS]);
            parts.insert(format!("rules.rulesets.{id}"), limits);
        }
        self.waiting.extend(
            matchup
                .fields
                .iter()
                .map(|&(id, _)| (Kind::Field, game.texts[game.fields[id].passive.label.id].into())),
        );

        self.waiting.extend(matchup.lists().map(|id| (Kind::List, game.lists[id].name.clone())));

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
                        &species::TERMS,
                    ],
                ),
                Kind::Category => ("rules.categories", category::BLOCK.keys),
                Kind::Pattern => ("rules.patterns", splash_pattern::BLOCK.keys),
                Kind::Summon => ("rules.summons", summon::BLOCK.keys),
                Kind::List => ("lists", priority_list::BLOCK.keys),
                // Not under `teams`, where an enemy's team called B would be taken for team B's members.
                Kind::Team => ("enemies", team::BLOCK.keys),
                Kind::Campaign => {
                    ("campaigns", &[&campaign::CARRY, &campaign::BETWEEN, &campaign::ENCOUNTERS])
                }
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
        // A constant counts if a formula reads it, which may be that of another.
        let mut unread: Vec<_> = members(&catalog.rules[rules::CONSTANTS.name]).collect();
        while let Some(at) = unread.iter().position(|(name, _)| self.formulas.contains(*name)) {
            let (name, value) = unread.swap_remove(at);
            let own = self.object(&json!({ named_formula::FORMULA.name: value }), &[&named_formula::FORMULA]);
            parts.insert(format!("rules.constants.{name}"), own);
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
}

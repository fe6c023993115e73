//! The files of a new game, and its starter cast.

use serde_json::{Value, json};
use tiltyard_compile::Input;
use tiltyard_compile::catalog::{Catalog, items, members, texts};
use tiltyard_compile::parts::{DataFile, TESTS_FOLDER};
use tiltyard_game::vocabulary::keys::{category, moves, rules, team_rules};
use tiltyard_game::vocabulary::{Kind, TurnSystem, Word};
use tiltyard_syntax::json::{merged, set_key};

use super::{QUESTIONS, USUAL_BASE};
use crate::Error;
use crate::draft::Draft;

/// Where a new game keeps its schemas, from its folder.
pub const SCHEMA_FOLDER: &str = ".schemas";

const TURN_LIMIT: u32 = 300;

pub(super) fn with_schema(name: &str, depth: usize, keys: Value) -> Value {
    merged(json!({ "$schema": format!("{}{SCHEMA_FOLDER}/{name}.schema.json", "../".repeat(depth)) }), keys)
}

impl Draft {
    /// `answers` are in the order of the questions.
    pub fn new_game(name: &str, answers: &[String], with_cast: bool) -> Result<Self, Error> {
        let (mut draft, cast) = (Self(Input::default()), crate::built_in::<Value>(include_str!("cast.json")));
        for data in DataFile::ALL {
            let keys = data.list().map_or(json!({ "name": name }), |key| json!({ key.name: [] }));
            draft.create(
                data.name(),
                with_schema(&data.name().trim_end_matches(".json").to_lowercase(), 0, keys),
            )?;
        }
        QUESTIONS.iter().zip(answers).try_for_each(|(question, answer)| draft.answer(question, answer))?;
        let needs_fallback =
            [&rules::PP, &rules::COOLDOWNS].iter().any(|key| draft.catalog().rule(&[key]) == true);
        draft.change_object(DataFile::Rules, |file| {
            set_key(
                file,
                rules::FALLBACK_MOVE.name,
                needs_fallback.then(|| cast["fallback"]["id"].clone()).into(),
            );
            set_key(file, rules::TURN_LIMIT.name, TURN_LIMIT.into());
            Ok(())
        })?;
        if needs_fallback {
            draft.put(Kind::Move, "flail", cast["fallback"].clone())?;
        }
        if with_cast {
            draft.add_cast(&cast)?;
        }
        Ok(draft)
    }

    pub(super) fn create(&mut self, path: &str, value: Value) -> Result<(), Error> {
        self.change(path, |file| {
            *file = value;
            Ok(())
        })
    }

    fn add_cast(&mut self, cast: &Value) -> Result<(), Error> {
        let catalog = self.catalog();
        for kind in [Kind::Type, Kind::Status, Kind::Move, Kind::Ability, Kind::Item, Kind::Species] {
            for entry in items(&cast[kind.plural()]) {
                self.put(
                    kind,
                    entry["id"].as_str().unwrap_or_default(),
                    fitted(&catalog, kind, entry.clone()),
                )?;
            }
        }
        // Each type beats the next.
        let types: Vec<_> =
            items(&cast["types"]).iter().filter_map(|element| element["id"].as_str()).collect();
        let pairs = types.iter().zip(types.iter().cycle().skip(1));
        self.chart(
            &pairs.flat_map(|(&one, &next)| [(one, next, 1.5), (next, one, 0.75)]).collect::<Vec<_>>(),
        )?;

        let catalog = self.catalog();
        let [size, active] = [&team_rules::MAX, &team_rules::ACTIVE]
            .map(|key| catalog.rule(&[&rules::TEAM, key]).as_u64().unwrap_or(1) as usize);
        for (name, ids) in members(&cast["teams"]) {
            let ids: Vec<_> = texts(ids).collect();
            let members = ids
                .iter()
                .cycle()
                .take(size.min(active.max(ids.len())))
                .map(|id| merged(super::first_member(&catalog, id), json!({ "item": "rations" })));
            self.put(
                Kind::Team,
                name,
                with_schema("team", 1, json!({ "name": name, "members": members.collect::<Value>() })),
            )?;
        }
        self.create(&format!("{TESTS_FOLDER}/Basics.json"), with_schema("tests", 1, cast["tests"].clone()))
    }
}

/// Without the keys that these rules have no use for, and with their stats and categories.
fn fitted(catalog: &Catalog, kind: Kind, mut entry: Value) -> Value {
    if kind == Kind::Move {
        let unused = [
            (&moves::PP, catalog.rule(&[&rules::PP]) == false),
            (&moves::COOLDOWN, catalog.rule(&[&rules::COOLDOWNS]) == false),
            (&moves::PRIORITY, catalog.rule(&[&rules::TURN_SYSTEM]) == TurnSystem::ActionBar.text()),
            (&moves::ACCURACY, catalog.rule(&[&rules::HIT_CHANCE]) == 1),
        ];
        unused
            .into_iter()
            .filter(|&(_, is_unused)| is_unused)
            .for_each(|(key, _)| set_key(&mut entry, key.name, Value::Null));
        if catalog.find(Kind::Category, entry["category"].as_str().unwrap_or_default()).is_err() {
            entry["category"] = "physical".into();
        }
    }
    if kind == Kind::Species {
        // They are written as HP, attack, defence and speed.
        let is_in =
            |key: &str, id: &str| catalog.all(Kind::Category).values().any(|category| category[key] == id);
        let place = |id: &str| {
            [
                catalog.rule(&[&rules::HP_STAT]) == id,
                is_in(category::ATTACK.name, id),
                is_in(category::DEFENSE.name, id),
                catalog.rule(&[&rules::SPEED_STAT]) == id,
            ]
            .iter()
            .position(|&fits| fits)
        };
        entry["baseStats"] = catalog
            .ids(Kind::Stat)
            .map(|id| (id, place(id).map_or(USUAL_BASE.into(), |at| entry["baseStats"][at].clone())))
            .collect();
    }
    entry
}

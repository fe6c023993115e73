//! A tiny game to change a little in each test.

#![allow(clippy::unwrap_used, reason = "a wrong pointer is a mistake in a test")]

use std::collections::BTreeMap;

use serde_json::{Value, json};

/// Two sides with one monster each: `hare` (A1, faster) and `toad` (B1), both with 100 HP.
/// Damage is the move's power times the chart, so every number can be worked out by eye.
#[derive(Clone, Debug)]
pub struct Game(pub BTreeMap<String, Value>);

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

impl Game {
    pub fn new() -> Self {
        let species = |id, kind, speed| json!({"id": id, "types": [kind], "baseStats": {"hp": 100, "might": 10, "guard": 10, "spe": speed}, "moves": ["poke", "rest"]});
        let files = [
            (
                "Rules.json",
                json!({
                    "turnSystem": "speed_order",
                    "team": {"max": 4},
                    "stats": ["hp", "might", "guard", {"id": "spe", "name": "Speed"}],
                    "categories": {"blow": {"attack": "might", "defense": "guard"}, "trick": {}},
                    "damage": "move.power * attack / defense * effectiveness * crit",
                    "turnLimit": 30
                }),
            ),
            (
                "Types.json",
                json!({"types": [{"id": "sun"}, {"id": "mud"}], "chart": {"sun": {"mud": 2}, "mud": {"sun": 0}}}),
            ),
            ("Bakemons.json", json!([species("hare", "sun", 20), species("toad", "mud", 10)])),
            (
                "Moves.json",
                json!([
                    {"id": "poke", "category": "blow", "power": 10},
                    {"id": "rest", "category": "trick", "target": "self"}
                ]),
            ),
            ("Abilities.json", json!([])),
            ("Items.json", json!([])),
            ("Statuses.json", json!([])),
            ("Fields.json", json!([])),
            ("Teams/A.json", json!({"members": [member("hare")]})),
            ("Teams/B.json", json!({"members": [member("toad")]})),
        ];
        Self(files.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    /// The faster hare wins with a 30% chance, the accuracy of `poke`, and otherwise the toad does.
    pub fn thirty_percent() -> Self {
        Self::new()
            .poke(json!({"power": 100, "accuracy": 30}))
            .set("Moves.json", "/1", json!({"category": "blow", "power": 100, "target": "enemy"}))
            .set("Teams/A.json", "/members/0", json!({"moves": ["poke"]}))
            .set("Teams/B.json", "/members/0", json!({"moves": ["rest"]}))
    }

    /// Sets keys of the object at a JSON pointer.
    pub fn set(mut self, file: &str, pointer: &str, keys: Value) -> Self {
        let object = self.0.get_mut(file).unwrap().pointer_mut(pointer).unwrap().as_object_mut().unwrap();
        object.extend(keys.as_object().unwrap().clone());
        self
    }

    /// Adds to the list at a JSON pointer.
    pub fn push(mut self, file: &str, pointer: &str, item: Value) -> Self {
        self.0.get_mut(file).unwrap().pointer_mut(pointer).unwrap().as_array_mut().unwrap().push(item);
        self
    }

    pub fn rules(self, keys: Value) -> Self {
        self.set("Rules.json", "", keys)
    }

    pub fn poke(self, keys: Value) -> Self {
        self.set("Moves.json", "/0", keys)
    }

    /// Makes `rest` run these effects.
    pub fn rest_does(self, effects: Value) -> Self {
        self.set("Moves.json", "/1", json!({"triggers": [{"on": "hit", "effects": effects}]}))
    }

    /// Gives the first member of a team an item with these keys.
    pub fn holding(self, team: &str, keys: Value) -> Self {
        let id = format!("charm_{team}");
        let mut item = json!({"id": id});
        item.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        self.push("Items.json", "", item).set(
            &format!("Teams/{team}.json"),
            "/members/0",
            json!({"item": id}),
        )
    }

    pub fn with_trigger(self, team: &str, trigger: Value) -> Self {
        self.holding(team, json!({"triggers": [trigger]}))
    }

    pub fn with_bench(self, team: &str, species: &str) -> Self {
        self.push(&format!("Teams/{team}.json"), "/members", member(species))
    }

    /// With one test file of these keys.
    pub fn with_tests(mut self, keys: Value) -> Self {
        self.0.insert("Tests/Own.json".into(), keys);
        self
    }

    pub fn texts(&self) -> BTreeMap<String, String> {
        self.0
            .iter()
            .map(|(name, value)| (name.clone(), serde_json::to_string_pretty(value).unwrap()))
            .collect()
    }
}

pub fn member(species: &str) -> Value {
    json!({"species": species, "level": 50, "moves": ["poke", "rest"]})
}

/// A battle's log.
pub struct Events(pub Vec<Value>);

impl Events {
    /// The values of some keys in each event of a kind, as words: `"B1:10 A1:10"`.
    pub fn of(&self, kind: &str, keys: &[&str]) -> String {
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let events = self.0.iter().filter(|event| event["event"] == kind);
        let words =
            events.map(|event| keys.iter().map(|key| word(&event[key])).collect::<Vec<_>>().join(":"));
        words.collect::<Vec<_>>().join(" ")
    }

    pub fn damage(&self) -> String {
        self.of("damage", &["monster", "amount"])
    }
}

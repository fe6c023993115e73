//! Makes native games for tests: each checks without errors, and together they use every mechanism.
//!
//! An `Outline` settles which mechanisms one game has, and the other modules write its files. Effects, events
//! and the names in formulas are drawn from the vocabulary's tables, so a new one needs at most a usual size.
//! A new key of the rules or of an entry needs a line in the module that writes that block.

mod formulas;
mod moves;
mod outline;
mod passives;
mod random;
mod rules;
mod species;
pub mod tiny;
mod triggers;

use std::collections::BTreeMap;

use outline::Outline;
use random::Random;
use serde_json::Value;

/// A game's files, by path. It has the saved teams `A` and `B`.
#[derive(Clone, Debug, PartialEq)]
pub struct GeneratedGame(pub BTreeMap<String, Value>);

impl GeneratedGame {
    /// The same seed always gives the same game.
    pub fn new(seed: u64) -> Self {
        let random = Random::new(seed);
        let generator = Generator { outline: Outline::new(&random), random };
        let species = generator.all_species();
        let files = [
            ("Rules.json", generator.rules()),
            ("Types.json", generator.types()),
            ("Moves.json", generator.moves()),
            ("Abilities.json", generator.abilities()),
            ("Items.json", generator.items()),
            ("Statuses.json", generator.statuses()),
            ("Fields.json", generator.fields()),
            ("Teams/A.json", generator.team(&species)),
            ("Teams/B.json", generator.team(&species)),
            ("Bakemons.json", species.into()),
        ];
        Self(files.into_iter().map(|(path, value)| (path.into(), without_nulls(value))).collect())
    }

    /// Each file as JSON text, by path.
    pub fn texts(&self) -> BTreeMap<String, String> {
        self.0.iter().map(|(path, value)| (path.clone(), format!("{value:#}"))).collect()
    }
}

struct Generator {
    random: Random,
    outline: Outline,
}

/// The modules write `null` for a key or an item that is left out.
fn without_nulls(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().filter(|item| !item.is_null()).map(without_nulls).collect(),
        Value::Object(keys) => {
            let given = keys.into_iter().filter(|(_, value)| !value.is_null());
            given.map(|(key, value)| (key, without_nulls(value))).collect()
        }
        other => other,
    }
}

/// One object with the keys of all of them. A later key replaces an earlier one.
fn merged<const N: usize>(objects: [Value; N]) -> Value {
    objects.iter().filter_map(Value::as_object).flat_map(Clone::clone).collect()
}

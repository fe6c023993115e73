//! The kinds of game that `new` can start with whole, in place of its questions.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_compile::Input;
use tiltyard_compile::catalog::members;
use tiltyard_compile::parts::{DataFile, Part};

use super::starter::with_schema;
use crate::Error;
use crate::draft::Draft;

/// A whole game to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Template {
    /// A party with MP and potions, and a campaign that ends in a boss.
    Dungeon,
}

impl Draft {
    pub fn from_template(template: Template, name: &str) -> Result<Self, Error> {
        let mut files: Value = crate::built_in(match template {
            Template::Dungeon => include_str!("dungeon.json"),
        });
        files[DataFile::Rules.name()]["name"] = name.into();
        let mut draft = Self(Input::default());
        for (path, keys) in members(&files) {
            let schema = match draft.0.part_of(path) {
                Some(Part::Team(_)) => "team".into(),
                Some(Part::List(_)) => "list".into(),
                Some(Part::Campaign(_)) => "campaign".into(),
                Some(Part::Tests) => "tests".into(),
                _ => path.trim_end_matches(".json").to_lowercase(),
            };
            draft.create(path, with_schema(&schema, path.matches('/').count(), keys.clone()))?;
        }
        Ok(draft)
    }
}

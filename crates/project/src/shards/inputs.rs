//! What a sharded study has read, so that a merge can tell that none of it has changed.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use tiltyard_game::vocabulary::{Ai, Level};
use tiltyard_study::shards::{KeyVersion, ShardSums, key_version_1};
use tiltyard_study::{Budget, digest};

use super::ShardError;
use crate::files::CONFIG_FILE;

/// The digest of each input, by its name.
pub type Inputs = BTreeMap<String, String>;

/// The state of one shard or merge.
pub struct Sharding {
    pub sums: ShardSums,
    /// A shard has one, which fills up. A merge has those of its shards, once for each format among them.
    inputs: Mutex<Vec<(KeyVersion, Inputs)>>,
}

/// What a config can change in a study.
#[derive(Serialize)]
pub struct Defaults<'a> {
    pub seed: i64,
    pub ai: &'a [Ai; 2],
    pub budget: Budget,
    pub teams: Option<&'a str>,
}

impl Sharding {
    /// `known` is empty for a shard.
    pub(super) fn new(sums: ShardSums, mut known: Vec<(KeyVersion, Inputs)>) -> Self {
        if known.is_empty() {
            known.push((KeyVersion::Two, Inputs::new()));
        }
        Self { sums, inputs: known.into() }
    }

    pub(super) fn inputs(&self) -> Inputs {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)[0].1.clone()
    }

    /// The level that played where nothing named one, if that is not today's default.
    pub fn usual_level(&self) -> Option<Level> {
        let inputs = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        inputs.iter().any(|&(version, _)| version == KeyVersion::One).then_some(Level::Normal)
    }

    /// Notes something that a shard's result depends on; or in a merge, sees that it is still the same.
    pub fn depends_on(&self, name: &str, content: &str) -> Result<(), ShardError> {
        self.depends(name, |_| digest(content))
    }

    pub fn depends_on_defaults(&self, defaults: &Defaults) -> Result<(), ShardError> {
        let Defaults { seed, ai, budget, teams } = defaults;
        self.depends(CONFIG_FILE, |version| {
            digest(&match version {
                KeyVersion::One => key_version_1::defaults(*seed, ai, *budget, *teams),
                KeyVersion::Two => serde_json::json!(defaults).to_string(),
            })
        })
    }

    fn depends(&self, name: &str, digest: impl Fn(KeyVersion) -> String) -> Result<(), ShardError> {
        for (version, inputs) in self.inputs.lock().unwrap_or_else(PoisonError::into_inner).iter_mut() {
            let found = digest(*version);
            if *inputs.entry(name.into()).or_insert_with(|| found.clone()) != found {
                return Err(ShardError::Changed(name.into()));
            }
        }
        Ok(())
    }
}

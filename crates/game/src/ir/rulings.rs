//! What a referee decides in a match, as a script writes it and a log keeps it. Monsters and entries are given as text.

use serde::{Deserialize, Serialize};

/// All that a refereed match depends on, besides its seed and its choices.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rulings {
    /// Whether each turn's dice are keyed by a hash of the seed, which their rolls do not give away.
    pub hashed: bool,
    pub overrides: Vec<Override>,
    pub rolls: Vec<SuppliedRoll>,
}

/// One value of one monster that the referee sets.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Override {
    /// 0 in a script, which does not know its round.
    pub round: u32,
    /// Without it, before the round.
    pub action: Option<u32>,
    pub monster: String,
    pub change: Change,
    pub reason: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Change {
    Hp(i32),
    Resource {
        id: String,
        amount: i32,
    },
    Stage {
        id: String,
        stage: i32,
    },
    Status {
        id: String,
        counter: Option<i32>,
        turns: Option<i32>,
        stacks: Option<i32>,
        source: Option<String>,
    },
    Item(String),
    /// A status, or else an item.
    Without(String),
}

/// A roll that was made elsewhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SuppliedRoll {
    /// 0 in a script, which does not know its round.
    pub round: u32,
    /// Without it, in any action.
    pub action: Option<u32>,
    pub monster: String,
    pub purpose: String,
    pub target: Option<String>,
    /// From 0 to 100 for a chance.
    pub roll: f64,
}

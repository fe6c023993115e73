//! A calculation as plain data, which is its JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_battle::engine::{State, UnitId};

use super::{Derivation, EffectKind, Figure, Happening, ObstacleKind, Order, Step};

/// It derefs to its first pair, which is usually the only one.
#[derive(Debug, Serialize)]
pub struct Calculation {
    #[serde(flatten)]
    pub first: Pair,
    /// All of them, if there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pairs: Vec<Pair>,
    /// The turn that the chance of a knock-out was asked for, if any was.
    #[serde(skip)]
    pub turns: Option<u32>,
}

impl std::ops::Deref for Calculation {
    type Target = Pair;

    fn deref(&self) -> &Pair {
        &self.first
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Pair {
    pub user: Combatant,
    pub target: Combatant,
    pub moves: Vec<MoveFigures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<Vec<Step>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Combatant {
    pub species: String,
    pub name: String,
    pub level: i32,
    pub ability: Option<String>,
    pub item: Option<String>,
    pub hp: i32,
    pub max_hp: i32,
    pub shield: i32,
    pub speed: f64,
    /// How a command names it.
    pub written: String,
}

impl Combatant {
    pub(super) fn new(state: &State, id: UnitId, written: &str) -> Self {
        let (unit, texts) = (&state[id], &state.game.texts);
        let [ability, item] =
            [unit.ability, unit.item].map(|held| held.map(|passive| texts[passive.label.id].into()));
        Self {
            species: texts[unit.identity.species.id].into(),
            name: texts[unit.identity.names.plain].into(),
            level: unit.identity.level,
            ability,
            item,
            hp: unit.health.hp,
            max_hp: unit.health.max_hp,
            shield: unit.health.shield,
            speed: state.speed(id),
            written: written.into(),
        }
    }
}

/// A **plain** use is one that is allowed and lands, with no critical hit, special hit or effect that is left to
/// chance. A **whole** use has all of those as the dice bring them.
#[derive(Clone, Debug, Serialize)]
pub struct MoveFigures {
    #[serde(rename = "move")]
    pub id: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub derived: Option<Derivation>,
    /// What this use takes, by resource.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, i32>,
    pub hit_chance: f64,
    pub crit_chance: f64,
    pub crit_multiplier: f64,
    /// Of a plain use, with all its hits.
    pub damage: [i64; 2],
    pub mean_damage: f64,
    /// The same if every hit is critical; `None` if none can be.
    pub crit_damage: Option<[i64; 2]>,
    /// The damage under each hit type that can come up.
    pub hit_types: BTreeMap<String, [i64; 2]>,
    pub hits: [u32; 2],
    /// Of a whole use.
    pub whole_damage: [i64; 2],
    pub expected_damage: f64,
    /// The user's turns until the last of a use has happened.
    pub turns: u32,
    /// What else a whole use does.
    pub effects: Vec<Happening<EffectKind>>,
    /// What keeps it, or a part of it, from working.
    pub obstacles: Vec<Happening<ObstacleKind>>,
    pub order: Order,
    /// The fewest and the most plain uses in a row; `None` where [`super::MAX_USES`] would not do.
    pub uses_to_knock_out: [Option<u32>; 2],
    /// The chance that the fewest are enough, where they are not sure to be.
    pub knockout_chance: Option<f64>,
    /// With whole uses, the chance that the target has fainted after each of the user's turns.
    pub knockout_by_turn: Vec<Figure>,
    pub precision: Precision,
    /// The formula's own result for the first hit.
    pub formula_damage: [i32; 2],
    /// The abilities, items, statuses and fields that change it from there, and the move's own triggers.
    pub modifiers: Vec<String>,
    pub power: Vec<Step>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub before_damage: Vec<Step>,
    #[serde(rename = "terms")]
    pub formula_parts: Vec<Step>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub after_damage: Vec<Step>,
}

/// The plain numbers of these names, each with its interval and its tries.
#[derive(Clone, Debug, Serialize)]
pub struct Precision {
    pub mean_damage: Figure,
    pub expected_damage: Figure,
    pub knockout_chance: Option<Figure>,
}

//! A derived move, as `calc` is asked for one and tells of it.

use serde::Serialize;
use tiltyard_battle::engine::{State, UnitId};
use tiltyard_game::ir::{Game, Move};
use tiltyard_game::vocabulary::Word;

use crate::Error;

#[derive(Clone, Debug, Serialize)]
pub struct Derivation {
    pub of: Vec<String>,
    #[serde(rename = "type")]
    pub element: Option<String>,
    pub category: String,
    /// The least and the most.
    pub power: [f64; 2],
    pub accuracy: Option<f64>,
    pub priority: i32,
    pub target: &'static str,
    pub flags: Vec<String>,
}

impl Derivation {
    pub(super) fn of(def: &Move, game: &Game, power: [f64; 2]) -> Option<Self> {
        let mut flags: Vec<String> = def.flags.iter().map(|&flag| game.texts[flag].into()).collect();
        flags.sort();
        flags.dedup();
        (!def.parts.is_empty()).then(|| Self {
            of: game.part_ids(def).into_iter().map(String::from).collect(),
            element: def.element.map(|id| game.texts[game.types[id].id].into()),
            category: game.texts[game.categories[def.category].id].into(),
            power,
            accuracy: def.accuracy,
            priority: def.priority,
            target: def.target.text(),
            flags,
        })
    }
}

/// By its id, or as `[PATTERN:]PART[+PART]`. The user need not know the parts.
pub(super) fn find_move<'g>(state: &State<'g>, user: UnitId, text: &str) -> Result<&'g Move, Error> {
    let game = state.game;
    let ids: Vec<_> = game.moves.iter().map(|def| &game.texts[def.label.id]).collect();
    let by_id = |id: &str| match ids.iter().position(|known| *known == id.trim()) {
        Some(at) => Ok(&game.moves.as_slice()[at]),
        None => Err(Error::unknown("move", id.trim(), "the moves are", &ids)),
    };
    match by_id(text) {
        Ok(def) if def.recipe.is_some() => {
            return Err(Error::PatternWithoutParts(text.into()));
        }
        plain if plain.is_ok() || !text.contains([':', '+']) => return plain,
        _ => {}
    }
    let (pattern, parts) =
        text.split_once(':').map_or((None, text), |(pattern, parts)| (Some(pattern), parts));
    let parts = parts.split('+').map(by_id).collect::<Result<Vec<_>, _>>()?;
    let parts: Vec<_> =
        parts.iter().map(|def| def.id).take_while(|_| parts.iter().all(|def| def.recipe.is_none())).collect();
    let pattern = pattern.map(by_id).transpose()?;
    let patterns = game.moves.iter().filter(|def| pattern.is_none_or(|pattern| pattern.id == def.id));
    let mut derived = patterns.filter_map(|pattern| state.derive(user, pattern, &parts));
    derived.next().ok_or_else(|| Error::NoMatchingPattern(text.into()))
}

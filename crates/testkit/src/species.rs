//! Writes the species, and saved teams of them.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::Kind;

use crate::Generator;
use crate::outline::{ATTACHMENT, PATTERN_MOVE};
use crate::rules::BOARD;

/// The level of the second form. Every member of a saved team has reached it.
const GROWN: i32 = 30;

impl Generator {
    pub(crate) fn all_species(&self) -> Vec<Value> {
        let (random, outline) = (&self.random, &self.outline);
        self.each(Kind::Species, |id| {
            let mut moves = random.sample(3..=6, outline.ids(Kind::Move));
            let unlocks = json!({moves[0]: {"level": GROWN}});
            moves.extend(outline.has_derived_moves.then_some(PATTERN_MOVE));
            json!({
                "types": random.sample(1..=2, outline.ids(Kind::Type)),
                "baseStats": self.base_stats(),
                "statFactors": random.maybe(15, || self.by_id(Kind::Stat, || 1.1.into())),
                "abilities": random.sample(1..=2, outline.ids(Kind::Ability)),
                "moves": moves,
                "moveUnlocks": outline.has_forms.then_some(unlocks),
                "forms": outline.has_forms.then(|| json!([
                    {"name": format!("Young {id}")},
                    {"name": format!("Old {id}"), "minLevel": GROWN, "baseStats": self.base_stats(), "peakStats": self.base_stats()},
                ])),
            })
        })
    }

    fn base_stats(&self) -> Value {
        let random = &self.random;
        json!({
            "hp": random.between(60..=130),
            "might": random.between(8..=14),
            "guard": random.between(8..=14),
            // So few speeds that ties are common.
            "spe": random.pick(&[10, 10, 15, 20]),
        })
    }

    pub(crate) fn team(&self, species: &[Value]) -> Value {
        let (random, size) = (&self.random, self.outline.team_size);
        let size = if random.chance(80) { size } else { random.between(1..=size) };
        let cells: Vec<_> =
            (0..BOARD[0]).flat_map(|column| (0..BOARD[1]).map(move |row| [column, row])).collect();
        let members = random
            .sample(size..=size, &cells)
            .into_iter()
            .map(|cell| self.member(&random.pick(species), cell));
        json!({"members": members.collect::<Value>()})
    }

    fn member(&self, species: &Value, cell: [i32; 2]) -> Value {
        let random = &self.random;
        let list = |key: &str| species[key].as_array().map_or(&[][..], Vec::as_slice);
        json!({
            "species": species["id"],
            "level": random.between(GROWN..=70),
            "moves": random.sample(2..=4, list("moves")),
            "ability": random.maybe(85, || random.pick(list("abilities"))),
            "item": random.maybe(75, || self.id(Kind::Item)),
            "attachment": random.maybe(25, || ATTACHMENT),
            "points": random.maybe(20, || self.by_id(Kind::Stat, || random.between(1..=5).into())),
            "slot": (self.outline.has_board && random.chance(60)).then_some(cell),
        })
    }
}

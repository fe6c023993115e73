//! Writes `Rules.json` and `Types.json`.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{
    AtZero, Combine, Contributors, Direction, Holder, Kind, Slot, StartSide, TurnSystem, Word,
};

use crate::formulas::{NAMED_FORMULA, place};
use crate::outline::{DAMAGING_CATEGORIES, STATUS_CATEGORY};
use crate::{Generator, merged};

/// Of each side's half. It has room for the largest team and its summons.
pub const BOARD: [i32; 2] = [2, 3];

impl Generator {
    pub(crate) fn rules(&self) -> Value {
        merged([self.turn_rules(), self.stat_rules(), self.strike_rules(), self.declarations()])
    }

    pub(crate) fn types(&self) -> Value {
        let types: Vec<_> = self.outline.ids(Kind::Type).iter().map(|id| json!({"id": id})).collect();
        let row = || self.by_id(Kind::Type, || self.random.pick(&[0.0, 0.5, 0.5, 2.0, 2.0]).into());
        json!({"types": types, "chart": self.by_id(Kind::Type, row)})
    }

    fn turn_rules(&self) -> Value {
        let (random, outline) = (&self.random, &self.outline);
        let is = |system| outline.turn_system == system;
        let formula = |slot, usual| self.number(place(Holder::Game, slot), usual);
        json!({
            "turnSystem": outline.turn_system.text(),
            "turnLimit": if is(TurnSystem::SpeedOrder) { 15 } else { 40 },
            "team": {"max": outline.team_size, "active": outline.active, "abilityOptional": true},
            "switching": random.chance(70),
            "round": outline.has_rounds.then(|| json!({
                "actions": random.between(1..=3),
                "switchPhase": random.flag(50),
                "synchronize": random.flag(50),
            })),
            "tieBreak": random.maybe(15, || formula(Slot::Plan, 1.0)),
            "actionBar": is(TurnSystem::ActionBar).then(|| json!({
                "size": random.pick(&[100, 1000]),
                "fill": random.maybe(30, || formula(Slot::Bar, 20.0)),
                "start": random.maybe(50, || formula(Slot::Bar, 30.0)),
            })),
            "actionValue": is(TurnSystem::ActionValue).then(|| json!({
                "scale": random.pick(&[100, 10_000]),
                "stalemate": random.flag(50),
            })),
            "pp": random.chance(80),
            "cooldowns": random.flag(40),
            "fallbackMove": random.maybe(60, || self.id(Kind::Move)),
            "commands": random.maybe(15, || [self.id(Kind::Move)]),
            "faintEndsTurn": random.flag(20),
            "finishLastMove": random.flag(30),
            "startFields": random.several(0..=1, || json!({
                "field": self.id(Kind::Field),
                "side": random.word::<StartSide>(),
                "permanent": random.chance(30),
            })),
        })
    }

    fn stat_rules(&self) -> Value {
        let random = &self.random;
        json!({
            "stats": self.outline.ids(Kind::Stat),
            "statFormulas": random.maybe(50, || json!({"default": "floor(base + (peak - base) * level / 100) + points"})),
            "statPoints": {"total": 10},
            "statStages": random.maybe(30, || json!({
                "min": -random.between(1..=20),
                "max": random.between(1..=20),
                "multiplier": random.pick(&["1.25 ^ stage", "1.1 + stage / 25"]),
            })),
            "bonusFormulas": random.maybe(20, || self.by_id(Kind::Stat, || "base * (100 + share) / 100 + flat".into())),
        })
    }

    fn strike_rules(&self) -> Value {
        let random = &self.random;
        let formula = |slot, usual| self.number(place(Holder::Game, slot), usual);
        let categories = DAMAGING_CATEGORIES
            .iter()
            .map(|&id| (id, json!({"attack": "might", "defense": "guard", "raw": random.flag(20)})));
        let one_blow = random.flag(10);
        let factors = [
            random.pick(&["attack / defense", "(attack / defense) ^ 0.8"]),
            if one_blow.is_some() { "(hitCount + crits)" } else { "crit" },
            random.pick(&["(sameType ? 1.5 : 1)", "random(0.85, 1)", "(targets > 1 ? 0.75 : 1)"]),
            if self.outline.has_terms { "(1 + (user.edge + move.luck) / 10)" } else { "1" },
        ];
        json!({
            "strike": self.outline.strike.text(),
            "categories": categories.chain([(STATUS_CATEGORY, json!({}))]).collect::<Value>(),
            "damage": format!("move.power * effectiveness * {}", factors.join(" * ")),
            "oneBlow": one_blow,
            "beforeDamage": random.maybe(20, || json!([{"if": "isCrit", "attack": "defense", "defense": "attack"}])),
            "afterDamage": random.maybe(20, || json!([{"if": "hitIndex > 1", "damage": "damage * firstEffectiveness + lastDamage / 4"}])),
            "minDamage": random.maybe(20, || random.between(0..=3)),
            "hitChance": random.maybe(25, || formula(Slot::Odds, 0.8)),
            "critChance": random.maybe(80, || formula(Slot::Odds, 0.25)),
            "critMultiplier": random.maybe(30, || formula(Slot::Odds, 2.0)),
            "hitTypes": random.maybe(20, || ["glancing", "crushing"].map(|id| json!({
                "id": id,
                "chance": formula(Slot::HitTypeFormula, 25.0),
                "multiplier": formula(Slot::HitTypeFormula, random.pick(&[0.5, 1.5])),
                "cancelsCrit": random.flag(50),
            }))),
        })
    }

    /// The board, and the lists that entries refer to.
    fn declarations(&self) -> Value {
        let random = &self.random;
        json!({
            "formulas": [{"id": NAMED_FORMULA, "parameters": ["whole"], "formula": "whole / 2"}],
            "rulesets": [{
                "id": "cup",
                "bans": {"species": ["newt"], "moves": ["slam"], "abilities": ["sly"], "items": ["ring"]},
                "teamLimits": {"ill": 1},
            }],
            "board": self.outline.has_board.then(|| json!({"columns": BOARD[0], "rows": BOARD[1]})),
            "patterns": self.each(Kind::Pattern, |_| json!({
                "splash": random.several(2..=4, || random.several(1..=2, || random.word::<Direction>())),
            })),
            "resources": self.each(Kind::Resource, |id| json!({
                "max": 10,
                "start": random.maybe(50, || random.between(4..=10)),
                "cost": random.maybe(30, || format!("move.{id} + turn % 2")),
                "overdraw": random.flag(50),
                "atZero": random.word::<AtZero>(),
            })),
            "terms": self.each(Kind::Term, |_| json!({
                "combine": random.word::<Combine>(),
                "from": random.word::<Contributors>(),
                "fixed": random.flag(25),
            })),
            "summons": self.each(Kind::Summon, |id| json!({
                "name": random.maybe(50, || id),
                "types": random.maybe(50, || [self.id(Kind::Type)]),
                "stats": self.by_id(Kind::Stat, || self.number(place(Holder::Game, Slot::Own), 20.0)),
                "moves": random.sample(1..=2, self.outline.ids(Kind::Move)),
                "lasts": random.between(0..=3),
                "bound": random.flag(50),
            })),
        })
    }

    /// An entry for each id of a kind, with these further keys.
    pub(crate) fn each(&self, kind: Kind, keys: impl Fn(&str) -> Value) -> Vec<Value> {
        self.outline.ids(kind).iter().map(|id| merged([json!({"id": id}), keys(id)])).collect()
    }
}

//! The rules and the type chart.

use std::collections::HashSet;

use serde_json::{Value, json};
use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::json::number;

use super::{Translator, category, skills};
use crate::dialect::hexarena::View;
use crate::dialect::hexarena::vocabulary::{
    Book, Element, LEVEL_CAP, SKILL_SLOTS, SQUAD_SIZE, combat, cycle, elements, modifiers, multipliers,
    passive, pattern, skill, stats, summon,
};
use crate::dialect::marks::pruned;

/// A battle that gets this far is a draw.
const BACKSTOP: i32 = 4000;

impl<'a> Translator<'a> {
    pub(super) fn rules(&mut self) -> Value {
        let (shelf, combat) = (self.shelf, self.shelf.book(Book::Combat));
        let categories = self.scalings.iter().map(|&it| {
            (
                category(it),
                pruned(json!({ "attack": it.0, "defense": "defense", "raw": it.1.then_some(true) })),
            )
        });
        let categories: Value = categories.chain([(skills::HARMLESS.into(), json!({}))]).collect();
        let patterns: Value = shelf
            .entries(Book::Patterns)
            .map(|it| {
                self.marks.object(
                    it.span,
                    it.identity().span,
                    json!({ "id": it.id(), "splash": it.get(&pattern::SPLASH).plain() }),
                )
            })
            .collect();
        let summons: Value = shelf
            .entries(Book::Skills)
            .filter(|it| it.has(&skill::SUMMONS))
            .map(|it| self.summon(it))
            .collect();
        let strike =
            |power: &str, defense: &str| format!("strike(attack, {power}, effectiveness, crit, {defense})");
        let plain = strike("move.power", "defense");
        let converted = [
            strike("mulDiv(move.power, 1000 - self.converts, 1000)", "defense"),
            strike("mulDiv(move.power, self.converts, 1000)", "0"),
        ]
        .join(" + ");
        let converts = shelf.entries(Book::Passives).any(|it| it.has(&passive::CONVERTS));
        json!({
            "turnSystem": "action_value", "actionValue": { "stalemate": true }, "strike": "volley", "turnLimit": BACKSTOP,
            "board": { "columns": 3, "rows": 3 },
            "team": { "max": SQUAD_SIZE, "active": SQUAD_SIZE, "abilityOptional": true },
            "level": { "min": 1, "max": LEVEL_CAP, "default": LEVEL_CAP },
            "maxMoves": SKILL_SLOTS, "switching": false, "heldItems": false, "pp": false, "cooldowns": true,
            "stats": stats::BLOCK.keys.iter().map(|it| it.name).collect::<Value>(), "speedStat": stats::SPEED.name,
            "statFormulas": { "default": format!("base + mulDiv(peak - base, level - 1, {})", LEVEL_CAP - 1) },
            "bonusFormulas": stats::BLOCK.keys[1..].iter().map(|it| (it.name, format!("buffed({})", shelf.ceiling(it)))).collect::<Value>(),
            "categories": categories,
            "damage": if converts { format!("self.converts > 0 ? {converted} : {plain}") } else { plain },
            "minDamage": combat.int(&combat::MINIMUM_DAMAGE),
            "hitChance": format!("(aimed - saturate(aimed - {}, target.dodge)) / 1000", combat.int(&combat::MIN_HIT_CHANCE)),
            "critMultiplier": number(combat.int(&combat::CRITICAL_MULTIPLIER) as f64 / 1000.0),
            "formulas": self.formulas(), "terms": self.terms(), "patterns": patterns, "summons": summons,
            "startFields": self.paying_bonuses().map(|it| json!({ "field": it.id() })).collect::<Value>(),
        })
    }

    fn formulas(&self) -> Value {
        let (constant, limits) =
            (self.shelf.book(Book::Combat).int(&combat::DEFENSE_CONSTANT), self.shelf.book(Book::Modifiers));
        let neutral = self.shelf.book(Book::Elements).get(&elements::MULTIPLIERS).int(&multipliers::NEUTRAL);
        let (headroom, floor) = (limits.int(&modifiers::HEADROOM), limits.int(&modifiers::FLOOR_FRACTION));
        json!([
            {
                "id": "strike", "description": "Damage, with one division. The nudge keeps a whole affinity from rounding down.",
                "parameters": ["might", "force", "matchup", "times", "guard"],
                "formula": format!("mulDiv(might * force, floor(matchup * {neutral} + 0.000001) * round(times * 1000) * {constant}, (guard + {constant}) * 1000000000)"),
            },
            {
                "id": "aimed", "description": "The chance to hit per mille, before dodge.",
                "formula": "round(move.accuracy * 10) + saturate(1000 - round(move.accuracy * 10), user.accuracy)",
            },
            { "id": "pushed", "description": "A stat with its bonuses, before they saturate.", "formula": "mulDiv(base + flat, 1000 + share, 1000)" },
            {
                "id": "buffed", "description": "The same after.", "parameters": ["ceiling"],
                "formula": format!("max(1, pushed > base ? base + saturate(mulDiv(ceiling, {headroom}, 1000) - base, pushed - base) : base - saturate(base - mulDiv(base, {floor}, 1000), base - pushed))"),
            },
        ])
    }

    fn terms(&self) -> Value {
        let shares = [
            (
                &passive::DRAINS,
                self.has_draining_trait,
                "The share of damage that heals its dealer, per mille.",
            ),
            (
                &passive::CONVERTS,
                self.shelf.entries(Book::Passives).any(|it| it.has(&passive::CONVERTS)),
                "The share of power that meets no defence, per mille.",
            ),
        ];
        let shares = shares
            .into_iter()
            .filter(|it| it.1)
            .map(|(key, _, help)| json!({ "id": key.name, "description": help }));
        let used: HashSet<_> =
            self.shelf.entries(Book::Skills).flat_map(skills::fixed_terms).map(|(id, _)| id).collect();
        let fixed = skills::FIXED_TERMS
            .iter()
            .filter(|(id, _)| used.contains(id))
            .map(|(id, help)| json!({ "id": id, "description": help, "fixed": true }));
        shares.chain(fixed).collect()
    }

    /// It has the id of its skill.
    fn summon(&mut self, skill: View) -> Value {
        let it = skill.get(&skill::SUMMONS);
        let stats = stats::BLOCK.keys.iter().filter_map(|stat| {
            let formula = match (it.int(&summon::OF_CURRENT), it.int(&summon::OF_BASE)) {
                (0, 0) => it.get(&summon::STATS).given().map(|own| own.int(stat))?.into(),
                (0, share) => Value::from(format!("mulDiv(self.raw.{}, {share}, 1000)", stat.name)),
                (share, _) => format!(
                    "mulDiv(self.{}, {share}, 1000)",
                    if stat.name == stats::HP.name { "maxHp" } else { stat.name }
                )
                .into(),
            };
            Some((stat.name, formula))
        });
        let keys = json!({
            "id": skill.id(), "name": it.words(&summon::NAME), "types": it.texts(&summon::ELEMENT), "stats": stats.collect::<Value>(),
            "moves": it.texts(&summon::SKILLS), "lasts": it.int(&summon::LASTS), "bound": it.has(&summon::BOUND),
        });
        self.marks.object(it.span, it.head, keys)
    }

    pub(super) fn types(&self) -> Value {
        let book = self.shelf.book(Book::Elements);
        let times = |key| {
            let all = book.get(&elements::MULTIPLIERS);
            number(all.int(key) as f64 / all.int(&multipliers::NEUTRAL) as f64)
        };
        let mut chart = json!({});
        for ring in
            book.list(&elements::CYCLES).map(|it| it.get(&cycle::CHAIN)).chain(book.list(&elements::MUTUAL))
        {
            let names: Vec<_> = ring.items().map(View::as_text).collect();
            for (&winner, &loser) in names.iter().zip(names.iter().cycle().skip(1)) {
                chart[winner][loser] = times(&multipliers::ADVANTAGE);
                chart[loser][winner] = times(if names.len() == 2 {
                    &multipliers::ADVANTAGE
                } else {
                    &multipliers::DISADVANTAGE
                });
            }
        }
        let colors = [
            "white",
            "blue",
            "red",
            "green",
            "yellow",
            "brightCyan",
            "gray",
            "cyan",
            "brightYellow",
            "brightWhite",
            "magenta",
        ];
        let types =
            Element::ALL.iter().zip(colors).map(|(it, color)| json!({ "id": it.text(), "color": color }));
        json!({ "types": types.collect::<Value>(), "chart": chart, "messages": { "strong": "It has the advantage.", "weak": "It is at a disadvantage." } })
    }
}

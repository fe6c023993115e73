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
use crate::dialect::span_table::pruned;

/// A battle that gets this far is a draw.
const MAX_TURNS: i32 = 4000;

impl<'a> Translator<'a> {
    pub(super) fn rules(&mut self) -> Value {
        let (books, combat) = (self.books, self.books.book(Book::Combat));
        let categories = self.scalings.iter().map(|&scaling| {
            (
                category(scaling),
                pruned(
                    json!({ "attack": scaling.0, "defense": "defense", "raw": scaling.1.then_some(true) }),
                ),
            )
        });
        let categories: Value = categories.chain([(skills::HARMLESS.into(), json!({}))]).collect();
        let patterns: Value = books
            .entries(Book::Patterns)
            .map(|pattern| {
                self.spans.object(
                    pattern.span,
                    pattern.identity().span,
                    json!({ "id": pattern.id(), "splash": pattern.get(&pattern::SPLASH).plain() }),
                )
            })
            .collect();
        let summons: Value = books
            .entries(Book::Skills)
            .filter(|skill| skill.has(&skill::SUMMONS))
            .map(|skill| self.summon(skill))
            .collect();
        let strike =
            |power: &str, defense: &str| format!("strike(attack, {power}, effectiveness, crit, {defense})");
        let plain = strike("move.power", "defense");
        let converted = [
            strike("mulDiv(move.power, 1000 - self.converts, 1000)", "defense"),
            strike("mulDiv(move.power, self.converts, 1000)", "0"),
        ]
        .join(" + ");
        let converts = books.entries(Book::Passives).any(|passive| passive.has(&passive::CONVERTS));
        json!({
            "turnSystem": "action_value", "actionValue": { "stalemate": true }, "strike": "volley", "turnLimit": MAX_TURNS,
            "board": { "columns": 3, "rows": 3 },
            "team": { "max": SQUAD_SIZE, "active": SQUAD_SIZE, "abilityOptional": true },
            "level": { "min": 1, "max": LEVEL_CAP, "default": LEVEL_CAP },
            "maxMoves": SKILL_SLOTS, "switching": false, "passing": true, "heldItems": false, "pp": false, "cooldowns": true,
            "stats": stats::BLOCK.keys.iter().map(|stat| stat.name).collect::<Value>(), "speedStat": stats::SPEED.name,
            "statFormulas": { "default": format!("base + mulDiv(peak - base, level - 1, {})", LEVEL_CAP - 1) },
            "bonusFormulas": stats::BLOCK.keys[1..].iter().map(|stat| (stat.name, format!("buffed({})", books.ceiling(stat)))).collect::<Value>(),
            "categories": categories,
            "damage": if converts { format!("self.converts > 0 ? {converted} : {plain}") } else { plain },
            "minDamage": combat.int(&combat::MINIMUM_DAMAGE),
            "hitChance": format!("(aimed - saturate(aimed - {}, target.dodge)) / 1000", combat.int(&combat::MIN_HIT_CHANCE)),
            "critMultiplier": number(combat.int(&combat::CRITICAL_MULTIPLIER) as f64 / 1000.0),
            "formulas": self.formulas(), "terms": self.terms(), "patterns": patterns, "summons": summons,
            "startFields": self.paying_bonuses().map(|bonus| json!({ "field": bonus.id() })).collect::<Value>(),
        })
    }

    fn formulas(&self) -> Value {
        let (constant, limits) =
            (self.books.book(Book::Combat).int(&combat::DEFENSE_CONSTANT), self.books.book(Book::Modifiers));
        let neutral = self.books.book(Book::Elements).get(&elements::MULTIPLIERS).int(&multipliers::NEUTRAL);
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
                self.books.entries(Book::Passives).any(|passive| passive.has(&passive::CONVERTS)),
                "The share of power that meets no defence, per mille.",
            ),
        ];
        let shares = shares
            .into_iter()
            .filter(|share| share.1)
            .map(|(key, _, help)| json!({ "id": key.name, "description": help }));
        let used: HashSet<_> =
            self.books.entries(Book::Skills).flat_map(skills::fixed_terms).map(|(id, _)| id).collect();
        let fixed = skills::FIXED_TERMS
            .iter()
            .filter(|(id, _)| used.contains(id))
            .map(|(id, help)| json!({ "id": id, "description": help, "fixed": true }));
        shares.chain(fixed).collect()
    }

    /// It has the id of its skill.
    fn summon(&mut self, skill: View) -> Value {
        let summon = skill.get(&skill::SUMMONS);
        let stats = stats::BLOCK.keys.iter().filter_map(|stat| {
            let formula = match (summon.int(&summon::OF_CURRENT), summon.int(&summon::OF_BASE)) {
                (0, 0) => summon.get(&summon::STATS).given().map(|own| own.int(stat))?.into(),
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
            "id": skill.id(), "name": summon.words(&summon::NAME), "types": summon.texts(&summon::ELEMENT), "stats": stats.collect::<Value>(),
            "moves": summon.texts(&summon::SKILLS), "lasts": summon.int(&summon::LASTS), "bound": summon.has(&summon::BOUND),
        });
        self.spans.object(summon.span, summon.head, keys)
    }

    pub(super) fn types(&self) -> Value {
        let book = self.books.book(Book::Elements);
        let times = |key| {
            let all = book.get(&elements::MULTIPLIERS);
            number(all.int(key) as f64 / all.int(&multipliers::NEUTRAL) as f64)
        };
        let mut chart = json!({});
        for chain in book
            .list(&elements::CYCLES)
            .map(|cycle| cycle.get(&cycle::CHAIN))
            .chain(book.list(&elements::MUTUAL))
        {
            let names: Vec<_> = chain.items().map(View::as_text).collect();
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
        let types = Element::ALL
            .iter()
            .zip(colors)
            .map(|(element, color)| json!({ "id": element.text(), "color": color }));
        json!({ "types": types.collect::<Value>(), "chart": chart, "messages": { "strong": "It has the advantage.", "weak": "It is at a disadvantage." } })
    }
}

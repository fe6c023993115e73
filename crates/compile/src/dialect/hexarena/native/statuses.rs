//! Statuses, and bonuses as the fields that grant them.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Event, Word};

use super::{MAX_HEAL_CUTS, Translator, all_of, change};
use crate::dialect::hexarena::View;
use crate::dialect::hexarena::vocabulary::status::*;
use crate::dialect::hexarena::vocabulary::{
    Axis, Book, Category, Element, Mode, Scope, TIED_STATUSES, bonus, bonus_grant, elements, modifier, rung,
    skill, strip,
};
use crate::dialect::span_table::literal;

impl<'a> Translator<'a> {
    /// The flag of the statuses that a skill strips, if there are any.
    pub(super) fn strip_flag(&self, skill: View) -> Option<String> {
        let stripped = skill.get(&skill::STRIPS).texts(&strip::CATEGORIES);
        let known: Vec<_> = Category::LIST
            .texts
            .iter()
            .copied()
            .filter(|category| stripped.contains(category) && self.categories.contains(category))
            .collect();
        Some(known.join("+")).filter(|flag| !flag.is_empty())
    }

    pub(super) fn statuses(&mut self) -> Value {
        let books = self.books;
        let flags: BTreeSet<_> =
            books.entries(Book::Skills).filter_map(|skill| self.strip_flag(skill)).collect();
        let cuts: Vec<_> = books
            .entries(Book::Statuses)
            .filter(|status| status.has(&HEAL_SHARE))
            .take(MAX_HEAL_CUTS)
            .collect();
        books.entries(Book::Statuses).map(|status| self.status(status, &flags, &cuts)).collect()
    }

    fn status(&mut self, entry: View, flags: &BTreeSet<String>, cuts: &[View]) -> Value {
        let (category, tick) = (entry.word(&CATEGORY).unwrap_or(Category::Buff), entry.int(&TICK_POWER));
        let per_stack = match category {
            Category::Dot => {
                Some(("damage", self.plain_strike(["attack", &tick.to_string(), "effectiveness", "defense"])))
            }
            Category::Regen => Some(("healing", format!("mulDiv(attack, {tick}, 1000)"))),
            Category::Absorb => {
                Some(("barrier", format!("mulDiv(attack, {}, 1000)", entry.int(&POOL_POWER))))
            }
            _ => None,
        };
        let mut bonuses = json!({});
        for each in entry.list(&MODIFIERS) {
            let sum = &mut bonuses[each.text(&modifier::TARGET)]
                [if each.word(&modifier::MODE) == Some(Mode::Flat) { "flat" } else { "share" }];
            *sum = (sum.as_i64().unwrap_or(0) + each.int(&modifier::BY)).into();
        }
        let [skips_turn, parries, taunts] = TIED_STATUSES.map(|id| (entry.id() == id).then_some(true));
        let can_stack = entry.int(&MAX_STACKS) > 1;
        let keys = json!({
        "kind": if category.is_harmful() { "debuff" } else { "buff" },
            "duration": (!entry.has(&PERMANENT)).then(|| entry.int(&DURATION)), "stacking": if can_stack { Some("stack") } else { (!entry.has(&PERMANENT)).then_some("refresh") }, "maxStacks": can_stack.then(|| entry.int(&MAX_STACKS)),
            "skipsTurn": skips_turn, "parries": parries, "taunts": taunts,
            "perStack": per_stack.map(|(usage, amount)| json!({ "as": usage, "amount": amount })), "statBonuses": bonuses,
            "flags": flags.iter().filter(|flag| flag.split('+').any(|part| part == category.text())).collect::<Vec<_>>(),
            "triggers": cuts.iter().position(|own| own.span == entry.span).map(|at| vec![self.heal_cut(cuts, at)]),
        });
        self.entry(entry, keys)
    }

    /// Cuts are summed and taken once, so the first that is held takes them all.
    fn heal_cut(&mut self, cuts: &[View], at: usize) -> Value {
        let shares: String = cuts[at..]
            .iter()
            .map(|cut| format!(" - statusStacks(self, {}) * {}", literal(cut.id()), -cut.int(&HEAL_SHARE)))
            .collect();
        let is_first = cuts[..at].iter().map(|cut| format!("!hasStatus(self, {})", literal(cut.id())));
        let effect = change("cut", format!("mulDiv(value, max(0, 1000{shares}), 1000)"));
        self.trigger(cuts[at], cuts[at].get(&HEAL_SHARE), Event::ModifyHealing, is_first, vec![effect])
    }

    pub(super) fn paying_bonuses(&self) -> impl Iterator<Item = View<'a>> + use<'a> {
        self.books.entries(Book::Bonuses).filter(|bonus| bonus.word(&bonus::AXIS) == Some(Axis::Element))
    }

    pub(super) fn bonuses(&mut self) -> Value {
        self.paying_bonuses().map(|bonus| self.bonus(bonus)).collect()
    }

    fn bonus(&mut self, entry: View) -> Value {
        let (inert, mut grants) = (self.books.book(Book::Elements).texts(&elements::INERT), Vec::new());
        for element in Element::LIST.texts.iter().filter(|element| !inert.contains(element)) {
            let (count, rungs) = (format!("typeCount(self, '{element}')"), entry.list(&bonus::RUNGS));
            for (each, next) in rungs.clone().zip(rungs.skip(1).map(Some).chain([None])) {
                let shares = (entry.word(&bonus::SCOPE) == Some(Scope::Sharers))
                    .then(|| format!("hasType(self, '{element}')"));
                let reached = [
                    Some(format!("{count} >= {}", each.int(&rung::AT))),
                    next.map(|threshold| format!("{count} < {}", threshold.int(&rung::AT))),
                    Some("turn == 0".into()),
                ];
                let test = all_of(shares.into_iter().chain(reached.into_iter().flatten()));
                grants.extend(each.list(&rung::GRANTS).map(|own| json!({ "status": own.text(&bonus_grant::STATUS), "stacks": own.count(&bonus_grant::STACKS), "if": test })));
            }
        }
        self.entry(entry, json!({ "grants": grants, "startMessage": "" }))
    }
}

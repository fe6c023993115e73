//! Skills as moves. Each step in the use of a skill is a trigger, in the order that the game takes them.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::Event::{Contact, ModifyDefense, ModifyPower, MoveBegins, Resolved};
use tiltyard_game::vocabulary::{Event, MoveTarget, Word};
use tiltyard_syntax::json::number;

use super::traits::drain;
use super::{Translator, all_of, below, change, percent};
use crate::dialect::hexarena::View;
use crate::dialect::hexarena::vocabulary::condition::{
    ARC_POWER, BELOW_HEALTH, BONUS_POWER, CHAINS, CONSUME, CONSUME_STACKS, MIN_STACKS, STACK_POWER,
    STACK_RESTORE, STATUS,
};
use crate::dialect::hexarena::vocabulary::skill::*;
use crate::dialect::hexarena::vocabulary::{
    Aim, Book, condition, gradient, pattern, patterns, strip, summon,
};
use crate::dialect::span_table::{literal, pruned};

/// The category of a skill that never strikes.
pub const HARMLESS: &str = "support";

/// What is read once, as the use of a skill begins.
pub const FIXED_TERMS: [(&str, &str); 5] = [
    ("paid", "The stacks that the caster spends."),
    ("boost", "The power that the caster's condition adds."),
    ("mend", "The healing that it adds, per mille."),
    ("surge", "The share of power that the caster's wounds add, per mille."),
    ("primed", "Whether the condition on the unit aimed at holds."),
];

/// A condition, as a formula about `who`.
fn holds(condition: View, who: &str) -> String {
    let status = condition
        .words(&STATUS)
        .map(|id| format!("statusStacks({who}, {}) >= {}", literal(id), condition.count(&MIN_STACKS)));
    all_of(
        status
            .into_iter()
            .chain(condition.has(&BELOW_HEALTH).then(|| below(who, condition.int(&BELOW_HEALTH)))),
    )
    .unwrap_or("false".into())
}

/// Whether a condition on the unit aimed at pays during or after the strikes, which may themselves change it.
fn reads_condition_later(aimed: View) -> bool {
    aimed.has(&ARC_POWER) || aimed.has(&condition::APPLIES)
}

pub fn fixed_terms(skill: View) -> Vec<(&'static str, String)> {
    let (own, aimed) = (skill.get(&SELF_REQUIRES), skill.get(&REQUIRES));
    let caps = [(&STACK_POWER, 4000), (&STACK_RESTORE, 2000)]
        .into_iter()
        .filter_map(|(key, most): (_, i64)| most.checked_div(own.int(key)));
    let held = format!("statusStacks(self, {})", literal(own.text(&STATUS)));
    let paid = caps
        .chain(Some(own.int(&CONSUME_STACKS)).filter(|&count| count > 0))
        .min()
        .map_or(held.clone(), |most| format!("min({held}, {most})"));
    let if_met = |value: String| format!("{} ? {value} : 0", holds(own, "self"));
    let boosts = [
        own.has(&BONUS_POWER).then(|| own.int(&BONUS_POWER).to_string()),
        own.has(&STACK_POWER).then(|| format!("{paid} * {}", own.int(&STACK_POWER))),
    ];
    let boost = boosts.into_iter().flatten().collect::<Vec<_>>().join(" + ");
    let formulas = [
        own.has(&CONSUME).then(|| if_met(paid.clone())),
        (!boost.is_empty()).then(|| if_met(boost)),
        own.has(&STACK_RESTORE).then(|| if_met(format!("{paid} * {}", own.int(&STACK_RESTORE)))),
        skill.get(&SELF_GRADIENT).given().map(|gradient| {
            format!("mulDiv({}, self.maxHp - self.hp, self.maxHp)", gradient.int(&gradient::AT_EMPTY))
        }),
        reads_condition_later(aimed).then(|| holds(aimed, "target")),
    ];
    FIXED_TERMS.iter().zip(formulas).filter_map(|((id, _), formula)| Some((*id, formula?))).collect()
}

/// One skill's triggers in the making.
struct SkillTranslator<'t, 'a> {
    translator: &'t mut Translator<'a>,
    skill: View<'a>,
    category: String,
    /// Its scaling stat, in a formula.
    stat: String,
    /// The share that a splash cell gets, if it has any.
    splash: Option<i64>,
    triggers: Vec<Value>,
}

impl<'a> Translator<'a> {
    pub(super) fn skill(&mut self, skill: View<'a>) -> Value {
        let (aim, (category, stat)) = (skill.word(&TARGET).unwrap_or(Aim::Enemy), self.scaling(skill));
        let is_aimed = aim != Aim::Own;
        let splashes = is_aimed
            && self
                .books
                .find(Book::Patterns, skill.text(&PATTERN))
                .is_some_and(|shape| shape.has(&pattern::SPLASH));
        let bonuses =
            [(&REQUIRES, &BONUS_POWER), (&SELF_REQUIRES, &BONUS_POWER), (&SELF_REQUIRES, &STACK_POWER)];
        let strikes =
            is_aimed && (skill.has(&POWER) || bonuses.iter().any(|(side, key)| skill.get(side).has(key)));
        let splash = splashes.then(|| self.books.book(Book::Patterns).int(&patterns::SPLASH_POWER));
        let mut steps =
            SkillTranslator { translator: self, skill, category, stat, splash, triggers: Vec::new() };
        steps.begin();
        steps.on_target(strikes);
        steps.finish(is_aimed);
        let SkillTranslator { category, triggers, .. } = steps;
        let (count, repeats) = (skill.count(&STRIKES), skill.int(&MAX_STRIKES) - skill.count(&STRIKES));
        let hits = if skill.has(&REPEAT_CHANCE) {
            format!("{count} + successes({}, {repeats})", percent(skill.int(&REPEAT_CHANCE))).into()
        } else {
            Value::from((count > 1).then_some(count))
        };
        let target = match aim {
            Aim::Enemy => MoveTarget::Enemy,
            Aim::Ally => MoveTarget::AllyOrSelf,
            Aim::Own => MoveTarget::User,
            Aim::All => MoveTarget::AnyOrSelf,
        };
        let drains =
            (skill.has(&DRAINS) && self.has_draining_trait).then(|| (DRAINS.name, skill.int(&DRAINS).into()));
        let keys = json!({
            "type": skill.text(&ELEMENT), "category": if strikes { &category } else { HARMLESS }, "target": target.text(),
            "range": matches!(aim, Aim::Enemy | Aim::All).then(|| skill.count(&RANGE)), "pattern": splashes.then(|| skill.text(&PATTERN)),
            "power": (strikes && skill.has(&POWER)).then(|| skill.int(&POWER)), "hits": if strikes { hits } else { Value::Null },
            "accuracy": Some(skill.int(&ACCURACY)).filter(|&accuracy| is_aimed && accuracy < 1000).map(percent),
            "critBonus": (strikes && skill.has(&CRIT)).then(|| number(skill.int(&CRIT) as f64 / 1000.0)),
            "cooldown": skill.has(&COOLDOWN).then(|| skill.int(&COOLDOWN)), "unblockable": skill.has(&UNBLOCKABLE).then_some(true),
            "terms": fixed_terms(skill).into_iter().map(|(id, formula)| (id, Value::from(formula))).chain(drains).collect::<Value>(),
            "triggers": triggers,
        });
        self.entry(skill, keys)
    }
}

impl SkillTranslator<'_, '_> {
    fn add(&mut self, at: View, on: Event, tests: &[&str], effects: Vec<Value>) {
        let tests = tests.iter().filter(|test| !test.is_empty()).map(|&test| test.into());
        self.triggers.push(self.translator.trigger(self.skill, at, on, tests, effects));
    }

    /// The test that it is on the aimed cell.
    fn on_aim(&self) -> &'static str {
        if self.splash.is_some() { "isAim" } else { "" }
    }

    /// What the caster does before any target.
    fn begin(&mut self) {
        let (skill, own) = (self.skill, self.skill.get(&SELF_REQUIRES));
        if skill.has(&COST) {
            let amount = format!("min(self.hp - 1, mulDiv(self.maxHp, {}, 1000))", skill.int(&COST));
            self.add(
                skill.get(&COST),
                MoveBegins,
                &[],
                vec![json!({ "type": "damage", "target": "self", "amount": amount })],
            );
        }
        if own.has(&CONSUME) {
            let spend = json!({ "type": "removeStacks", "target": "self", "status": own.text(&STATUS), "stacks": "move.paid" });
            self.add(own.get(&CONSUME), MoveBegins, &["move.paid > 0"], vec![spend]);
        }
        for each in skill.list(&SELF_APPLIES) {
            self.add(
                each,
                MoveBegins,
                &[],
                vec![self.translator.application(each, "self", Some(&self.category))],
            );
        }
        if let Some(summons) = skill.get(&SUMMONS).given() {
            self.add(
                summons,
                MoveBegins,
                &[],
                vec![json!({ "type": "summon", "summon": skill.id(), "count": summons.int(&summon::COUNT) })],
            );
        }
    }

    /// What happens on a target before and during the strikes.
    fn on_target(&mut self, strikes: bool) {
        let (skill, aimed, own, on_aim) =
            (self.skill, self.skill.get(&REQUIRES), self.skill.get(&SELF_REQUIRES), self.on_aim());
        if let Some(flag) = self.translator.strip_flag(skill) {
            self.add(skill.get(&STRIPS), ModifyPower, &[], vec![json!({ "type": "removeStacks", "flag": flag, "stacks": skill.get(&STRIPS).int(&strip::STACKS) })]);
        }
        // The condition is read after the strip, and after whatever the caster has done to itself.
        let may_have_changed =
            skill.has(&STRIPS) || skill.word(&TARGET).is_some_and(|aim: Aim| aim != Aim::Enemy);
        if may_have_changed && reads_condition_later(aimed) {
            self.add(aimed, ModifyPower, &[on_aim], vec![json!({ "type": "refreshTerm", "term": "primed" })]);
        }
        let stacks = Some(aimed.int(&CONSUME_STACKS)).filter(|&count| count > 0);
        let bonus = aimed
            .has(&BONUS_POWER)
            .then(|| change("amplified", format!("value + {}", aimed.int(&BONUS_POWER))));
        let spend = (aimed.has(&CONSUME) && !aimed.has(&ARC_POWER)).then(|| {
            pruned(json!({ "type": "removeStacks", "status": aimed.text(&STATUS), "stacks": stacks }))
        });
        if bonus.is_some() || spend.is_some() {
            self.add(
                aimed,
                ModifyPower,
                &[on_aim, &holds(aimed, "target")],
                bonus.into_iter().chain(spend).collect(),
            );
        }
        if !strikes {
            return;
        }
        if own.has(&BONUS_POWER) || own.has(&STACK_POWER) {
            self.add(
                own,
                ModifyPower,
                &["move.boost > 0"],
                vec![change("empowered", "value + move.boost".into())],
            );
        }
        if let Some(gradient) = skill.get(&SELF_GRADIENT).given() {
            self.add(
                gradient,
                ModifyPower,
                &["move.surge > 0"],
                vec![change("wounded", "mulDiv(value, 1000 + move.surge, 1000)".into())],
            );
        }
        if let Some(share) = self.splash {
            self.add(
                skill.get(&PATTERN),
                ModifyPower,
                &["!isAim"],
                vec![change("splash", format!("mulDiv(value, {share}, 1000)"))],
            );
        }
        if skill.has(&PIERCE) {
            self.add(
                skill.get(&PIERCE),
                ModifyDefense,
                &[],
                vec![change("pierced", format!("mulDiv(value, {}, 1000)", 1000 - skill.int(&PIERCE)))],
            );
        }
        if aimed.has(&ARC_POWER) {
            let amount = self.translator.plain_strike([
                &self.stat,
                &format!("spent * {}", aimed.int(&ARC_POWER)),
                "typeMultiplier(move.type, recipient)",
                "recipient.defense",
            ]);
            let arc = json!({ "type": "arc", "status": aimed.text(&STATUS), "stacks": stacks, "chains": aimed.has(&CHAINS), "amount": amount });
            self.add(aimed.get(&ARC_POWER), Contact, &[on_aim, "move.primed"], vec![pruned(arc)]);
        }
    }

    /// What follows the strikes on a target.
    fn finish(&mut self, is_aimed: bool) {
        let (skill, own, on_aim) = (self.skill, self.skill.get(&SELF_REQUIRES), self.on_aim());
        let of_condition =
            skill.get(&REQUIRES).list(&condition::APPLIES).map(|each| (each, [on_aim, "move.primed"]));
        for (each, [aim, primed]) in
            skill.list(&APPLIES).map(|each| (each, [""; 2])).chain(of_condition).filter(|_| is_aimed)
        {
            let effect = self.translator.application(each, "target", Some(&self.category));
            self.add(each, Resolved, &[&self.translator.gets_through(each), aim, primed], vec![effect]);
        }
        let (share, at, test) = match (skill.int(&RESTORES), own.has(&STACK_RESTORE)) {
            (0, true) => ("move.mend".into(), own.get(&STACK_RESTORE), "move.mend > 0"),
            (share, true) => (format!("{share} + move.mend"), skill.get(&RESTORES), ""),
            (share, false) => (share.to_string(), skill.get(&RESTORES), ""),
        };
        if share != "0" {
            let share = self
                .splash
                .map_or(share.clone(), |cut| format!("isAim ? {share} : mulDiv({share}, {cut}, 1000)"));
            self.add(
                at,
                Resolved,
                &[test],
                vec![json!({ "type": "heal", "amount": format!("mulDiv({}, {share}, 1000)", self.stat) })],
            );
        }
        if is_aimed && skill.has(&DRAINS) {
            // A trait that drains takes the skill's share with its own.
            let alone = if self.translator.has_draining_trait { "self.drains == 0" } else { "" };
            self.add(
                skill.get(&DRAINS),
                Resolved,
                &["damage > 0", alone],
                drain("{move}", format!("mulDiv(damage, {}, 1000)", skill.int(&DRAINS))),
            );
        }
    }
}

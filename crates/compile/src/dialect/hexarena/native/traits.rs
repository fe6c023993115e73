//! Traits as abilities.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::Event::{
    Attacked, ModifyStackAmount, ModifyStatusChance, ModifyStatusChanceTaken, Resolved,
};
use tiltyard_syntax::json::merged;

use super::{Translator, below, change};
use crate::dialect::hexarena::View;
use crate::dialect::hexarena::vocabulary::passive::*;
use crate::dialect::hexarena::vocabulary::{amplifier, gate, grant, reply, resistance};
use crate::dialect::span_table::{literal, pruned};

/// `by` is the placeholder for the move or the ability that does it.
pub fn drain(by: &str, amount: String) -> Vec<Value> {
    vec![
        json!({ "type": "message", "text": format!("{{self}}'s {by} drains.") }),
        json!({ "type": "drainHp", "target": "other", "amount": amount }),
    ]
}

/// A chance in percent, with a share per mille added.
fn scaled_chance(share: i64) -> String {
    format!("mulDiv(round(value * 10), {}, 1000) / 10", 1000 + share)
}

impl<'a> Translator<'a> {
    pub(super) fn a_trait(&mut self, passive: View<'a>) -> Value {
        let gate = passive.get(&WHILE).given().map(|gate| below("self", gate.int(&gate::BELOW_HEALTH)));
        let is_about = |each: View| vec![format!("status == {}", literal(each.text(&grant::STATUS)))];
        let mut steps = Vec::new();
        for each in passive.list(&RESISTS) {
            let share = each.int(&resistance::BY);
            steps.push((
                each,
                ModifyStatusChanceTaken,
                is_about(each),
                vec![change(if share > 0 { "resisted" } else { "vulnerable" }, scaled_chance(-share))],
            ));
        }
        for each in passive.list(&AMPLIFIES) {
            let (chance, effect) = (each.int(&amplifier::CHANCE), each.int(&amplifier::EFFECT));
            steps.extend((chance > 0).then(|| {
                (
                    each.get(&amplifier::CHANCE),
                    ModifyStatusChance,
                    is_about(each),
                    vec![change("amplified chance", scaled_chance(chance))],
                )
            }));
            let tick = change("amplified tick", format!("mulDiv(value, {}, 1000)", 1000 + effect));
            steps.extend(
                (effect > 0)
                    .then(|| (each.get(&amplifier::EFFECT), ModifyStackAmount, is_about(each), vec![tick])),
            );
        }
        for each in passive.list(&APPLIES) {
            let effects = vec![self.given_status(each, None)];
            steps.push((each, Resolved, vec![self.gets_through(each), "move.power > 0".into()], effects));
        }
        if passive.has(&DRAINS) {
            let amount = format!("mulDiv(damage, min(1000, move.drains + {}), 1000)", passive.int(&DRAINS));
            steps.push((
                passive.get(&DRAINS),
                Resolved,
                vec!["damage > 0".into()],
                drain("{ability}", amount),
            ));
        }
        if passive.has(&REPLIES) {
            steps.push((
                passive.get(&REPLIES),
                Attacked,
                vec!["damage > 0".into(), "!other.fainted".into()],
                self.reply(passive),
            ));
        }
        let triggers: Value = steps
            .into_iter()
            .map(|(at, on, tests, effects)| {
                self.trigger(passive, at, on, tests.into_iter().chain(gate.clone()), effects)
            })
            .collect();
        let terms = [&DRAINS, &CONVERTS].into_iter().filter(|key| passive.has(key));
        let terms = terms.map(|key| {
            (
                key.name,
                gate.as_ref().map_or(Value::from(passive.int(key)), |gate| {
                    format!("{gate} ? {} : 0", passive.int(key)).into()
                }),
            )
        });
        let grants = passive.list(&GRANTS).map(|each| {
            let amount = each.has(&grant::POWER).then(|| format!("mulDiv(self.raw.{}, {}, 1000)", each.text(&grant::SCALING), each.int(&grant::POWER)));
            pruned(json!({ "status": each.text(&grant::STATUS), "stacks": each.count(&grant::STACKS), "amount": amount, "while": gate }))
        });
        self.entry(passive, json!({ "grants": grants.collect::<Value>(), "terms": terms.collect::<Value>(), "triggers": triggers }))
    }

    fn given_status(&self, application: View, category: Option<&str>) -> Value {
        merged(
            self.application(application, "other", category),
            json!({ "message": "{other} gets {status}, by {self}'s {ability}." }),
        )
    }

    fn reply(&mut self, entry: View<'a>) -> Vec<Value> {
        let own = entry.get(&REPLIES);
        let ((category, stat), mut effects) = (self.scaling(own), Vec::new());
        if own.has(&reply::POWER) {
            let amount = self.plain_strike([
                &stat,
                &own.int(&reply::POWER).to_string(),
                "typeMultiplier('neutral', other)",
                "other.defense",
            ]);
            effects.push(json!({ "type": "message", "text": "{self}'s {ability} replies." }));
            effects.push(json!({ "type": "damage", "target": "other", "amount": amount }));
            effects.extend(
                entry
                    .has(&DRAINS)
                    .then(|| drain("{ability}", format!("mulDiv({amount}, {}, 1000)", entry.int(&DRAINS))))
                    .into_iter()
                    .flatten(),
            );
        }
        effects.extend(own.list(&reply::APPLIES).map(|each| self.given_status(each, Some(&category))));
        effects
    }
}

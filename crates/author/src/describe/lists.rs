//! A priority list in words.

use serde_json::Value;
use tiltyard_compile::catalog::{items, setting};
use tiltyard_game::vocabulary::keys::priority_rule::{HIGHEST, IF, LOWEST, MOVE, OF, ONE_OF, SEND, SWITCH};
use tiltyard_game::vocabulary::keys::{priority_list, weighted_rule};
use tiltyard_game::vocabulary::{Key, Kind};
use tiltyard_syntax::diagnostic::{and, counted};

use super::Describer;

impl Describer<'_> {
    pub(super) fn priority_list(&self, list: &Value) -> Vec<String> {
        let rules = items(&list[priority_list::RULES.name]);
        let otherwise = list[priority_list::OTHERWISE.name].as_str().unwrap_or("the team's AI");
        let summary = format!("{}; if none applies, {otherwise} chooses", counted(rules.len(), "rule"));
        std::iter::once(summary).chain(rules.iter().map(|rule| self.priority_rule(rule))).collect()
    }

    fn priority_rule(&self, rule: &Value) -> String {
        let given = |key: &Key| Some(&rule[key.name]).filter(|value| !value.is_null());
        let among = |kind, key: &Key, any: &str| match &rule[key.name] {
            Value::String(id) => self.name(kind, id).into(),
            ids @ Value::Array(_) => self.names(kind, ids).collect::<Vec<_>>().join(" or "),
            _ => any.to_string(),
        };
        let action = if let Some(drawn) = given(&ONE_OF) {
            let weighted = items(drawn).iter().map(|rule| {
                let weight = self.amount(&setting(rule, &weighted_rule::WEIGHT));
                format!("{} (weight {weight})", self.priority_rule(rule))
            });
            format!("at random: {}", weighted.collect::<Vec<_>>().join("; "))
        } else if let Some(parts) = given(&OF) {
            format!(
                "use {} made of {}",
                among(Kind::Move, &MOVE, "a move"),
                and(self.names(Kind::Move, parts))
            )
        } else if given(&MOVE).is_some() {
            format!("use {}", among(Kind::Move, &MOVE, "any move"))
        } else if given(&SWITCH).is_some() {
            format!("switch to {}", among(Kind::Species, &SWITCH, "anybody"))
        } else if given(&SEND).is_some() {
            format!("as a replacement, send in {}", among(Kind::Species, &SEND, "anybody"))
        } else {
            "pass".into()
        };
        let ranking = [&LOWEST, &HIGHEST].into_iter().find_map(|key| {
            Some(format!(", going by the {} value of {}", key.name, self.amount(given(key)?)))
        });
        let condition = given(&IF).map(|condition| format!("if {}, ", self.condition(condition)));
        [condition, Some(action), ranking].into_iter().flatten().collect()
    }
}

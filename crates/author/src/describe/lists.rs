//! A priority list in words.

use serde_json::Value;
use tiltyard_compile::catalog::{items, setting};
use tiltyard_game::vocabulary::keys::priority_rule::{HIGHEST, IF, LOWEST, MOVE, OF, ONE_OF, SEND, SWITCH};
use tiltyard_game::vocabulary::keys::{priority_list, weighted_rule};
use tiltyard_game::vocabulary::{Key, Kind};
use tiltyard_words::say;

use super::Describer;

impl Describer<'_> {
    pub(super) fn priority_list(&self, list: &Value) -> Vec<String> {
        let rules = items(&list[priority_list::RULES.name]);
        let otherwise =
            list[priority_list::OTHERWISE.name].as_str().unwrap_or(self.language.text("entry-the-team-ai"));
        let summary = say!(
            self.language,
            "entry-if-none-applies-chooses",
            rules = self.language.counted(rules.len(), "rule"),
            otherwise
        );
        std::iter::once(summary).chain(rules.iter().map(|rule| self.priority_rule(rule))).collect()
    }

    fn priority_rule(&self, rule: &Value) -> String {
        let given = |key: &Key| Some(&rule[key.name]).filter(|value| !value.is_null());
        let among = |kind, key: &Key, any: &str| match &rule[key.name] {
            Value::String(id) => self.name(kind, id).into(),
            ids @ Value::Array(_) => {
                self.names(kind, ids).collect::<Vec<_>>().join(self.language.text("entry-or"))
            }
            _ => any.to_string(),
        };
        let action = if let Some(drawn) = given(&ONE_OF) {
            let weighted = items(drawn).iter().map(|rule| {
                let weight = self.amount(&setting(rule, &weighted_rule::WEIGHT));
                say!(self.language, "entry-weight", rule = self.priority_rule(rule), weight)
            });
            say!(self.language, "entry-at-random", rules = weighted.collect::<Vec<_>>().join("; "))
        } else if let Some(parts) = given(&OF) {
            say!(
                self.language,
                "entry-use-made-of",
                name = among(Kind::Move, &MOVE, self.language.text("entry-a-move")),
                parts = self.language.and(self.names(Kind::Move, parts))
            )
        } else if given(&MOVE).is_some() {
            say!(
                self.language,
                "entry-use",
                name = among(Kind::Move, &MOVE, self.language.text("entry-any-move"))
            )
        } else if given(&SWITCH).is_some() {
            say!(
                self.language,
                "entry-switch-to",
                name = among(Kind::Species, &SWITCH, self.language.text("entry-anybody"))
            )
        } else if given(&SEND).is_some() {
            say!(
                self.language,
                "entry-as-a-replacement-send-in",
                name = among(Kind::Species, &SEND, self.language.text("entry-anybody"))
            )
        } else {
            self.language.text("entry-pass").into()
        };
        let ranking = [&LOWEST, &HIGHEST].into_iter().find_map(|key| {
            Some(say!(
                self.language,
                "entry-going-by-the-value-of",
                end = self.language.term("key", key.name),
                formula = self.amount(given(key)?)
            ))
        });
        let condition = given(&IF)
            .map(|condition| say!(self.language, "entry-if", condition = self.condition(condition)));
        [condition, Some(action), ranking].into_iter().flatten().collect()
    }
}

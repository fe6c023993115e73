//! Slips that take several keys to see: a key that is missing, in the wrong place, or holds what another should.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Block, Key, Word};
use tiltyard_syntax::diagnostic::{Fix, quoted};
use tiltyard_syntax::json::reconcile::reconcile;
use tiltyard_syntax::json::{self, Member, Node, Value as Json};
use tiltyard_syntax::source::Span;

use super::spelling::meant_phrase;
use super::{Mender, meant_condition, meant_word, number_in, squashed};
use crate::catalog::title_case;
use crate::dialect::pictuary::findings::meant;
use crate::dialect::pictuary::vocabulary::*;

/// Texts that stand for `null`.
const NOTHING: [&str; 4] = ["", "none", "null", "na"];

fn get<'n>(object: &'n Node, key: &Key) -> Option<&'n Node> {
    object.member(key.name).map(|member| &member.node).filter(|node| !matches!(node.value, Json::Null))
}

fn is_nothing(node: &Node) -> bool {
    match &node.value {
        Json::String(text) => NOTHING.contains(&&*squashed(text)),
        Json::Object { members, .. } => members.is_empty(),
        Json::Array(items) => items.is_empty(),
        _ => false,
    }
}

fn change_members(object: &mut Node, change: impl FnOnce(&mut Vec<Member>)) {
    if let Json::Object { members, .. } = &mut object.value {
        let mut all = std::mem::take(members).into_vec();
        change(&mut all);
        *members = all.into();
    }
}

fn take(object: &mut Node, name: &str) -> Option<Node> {
    let node = object.member(name)?.node.clone();
    change_members(object, |members| members.retain(|member| &*member.key != name));
    Some(node)
}

fn put(object: &mut Node, key: &Key, node: Node) {
    match object.member_mut(key.name) {
        Some(old) => *old = node,
        None => change_members(object, |members| {
            members.push(Member { key: key.name.into(), key_span: node.span, node })
        }),
    }
}

/// A value that nobody wrote stands at the opening of its object, where no fix takes it for a word.
fn supply(object: &mut Node, key: &Key, value: Value) {
    let span = object.member(key.name).map_or(object.span.opening(), |member| member.node.span);
    put(object, key, Node::of(&value, span));
}

fn shift(object: &mut Node, from: &str, to: &Key) {
    take(object, from).into_iter().for_each(|node| put(object, to, node));
}

impl Mender<'_> {
    /// Reports a change that has been made to an object.
    fn changed(&mut self, object: &Node, at: Span, message: impl Into<String>) {
        let written = self.written(object.span);
        let fix = json::tree_of(written)
            .map(|_| Fix::replace(object.span, reconcile(written, 0, &object.to_plain())));
        self.diagnostics.push(meant(at, message).fix(fix.map(|fix| fix.safe_if(true))));
    }

    /// A formula or a mechanic that stands as the `type` of a block.
    pub(super) fn kind_of_block(&mut self, object: &mut Node) {
        let Some(written) = get(object, &block::TYPE).cloned() else { return };
        let Some(text) = written.text().filter(|text| meant_word(text, BlockKind::LIST.texts).is_none())
        else {
            return;
        };
        let formula = meant_phrase(text, &[DamageFormula::Recoil.text(), DamageFormula::Drain.text()]);
        let (kind, key, word) = match (formula, meant_phrase(text, Mechanic::LIST.texts)) {
            (Some(formula), _) => (BlockKind::Damage, &damage::FORMULA, formula),
            (_, Some(mechanic)) => (BlockKind::MechanicOverride, &mechanic_override::MECHANIC, mechanic),
            _ => return,
        };
        if get(object, key).is_none() {
            supply(object, &block::TYPE, kind.text().into());
            supply(object, key, word.into());
            let message = format!(
                "there is no block {}, so it runs as the `{}` of a `{}` block",
                quoted(text),
                key.name,
                kind.text()
            );
            self.changed(object, written.span, message);
        }
    }

    pub(super) fn rearrange(&mut self, object: &mut Node, block: &'static Block) {
        if matches!(object.value, Json::Object { damaged: true, .. }) {
            return;
        }
        let is = |other: &Block| std::ptr::eq(block, other);
        match block {
            _ if is(&monster::BLOCK) => self.monster(object),
            _ if is(&moves::BLOCK) => self.a_move(object),
            _ if is(&ability::BLOCK) => self.ability(object),
            _ if is(&trigger::BLOCK) => self.test_for_event(object, &trigger::EVENT),
            _ if is(&steps::BLOCK) => self.all_stats(object),
            _ if is(&base_stats::BLOCK) => {}
            _ => self.a_block(object, block),
        }
    }

    fn name(&mut self, object: &mut Node, noun: &str, name: &str) {
        if get(object, &monster::NAME).is_none() {
            supply(object, &monster::NAME, name.into());
            self.changed(
                object,
                object.span.opening(),
                format!("this {noun} has no `name`, so it is called {}", quoted(name)),
            );
        }
    }

    fn monster(&mut self, object: &mut Node) {
        use monster::*;
        self.name(object, "monster", &title_case(self.id));
        for key in [&SECONDARY_TYPE, &NATURE, &SPECIAL_ABILITY] {
            if let Some(at) = get(object, key).filter(|node| is_nothing(node)).map(|node| node.span) {
                supply(object, key, Value::Null);
                self.changed(
                    object,
                    at,
                    format!("this is read as `null`, so the monster has no `{}`", key.name),
                );
            }
        }
        if let Some(types) =
            get(object, &PRIMARY_TYPE).cloned().filter(|_| get(object, &SECONDARY_TYPE).is_none())
        {
            let names: Vec<_> = match types.text() {
                Some(text) => text.split(['/', ',']).map(str::trim).collect(),
                None => types.items().iter().filter_map(Node::text).collect(),
            };
            if let [first, second] = names[..] {
                supply(object, &PRIMARY_TYPE, first.into());
                supply(object, &SECONDARY_TYPE, second.into());
                self.changed(object, types.span, "these two types run as `primaryType` and `secondaryType`");
            }
        }
        if let Some(name) = get(object, &SPECIAL_ABILITY).filter(|node| node.text().is_some()).cloned() {
            supply(object, &SPECIAL_ABILITY, json!({ ability::NAME.name: name.text() }));
            self.changed(object, name.span, "an ability is an object, so this text is read as only its name");
        }
    }

    fn a_move(&mut self, object: &mut Node) {
        use moves::*;
        self.name(object, "move", "Unnamed");
        if get(object, &EFFECTS).is_none() {
            supply(object, &EFFECTS, json!([]));
            self.changed(
                object,
                object.span.opening(),
                "this move has no `effects`, which is read as an empty list",
            );
        }
        for (key, value, words) in
            [(&POWER, 0, &NOTHING[..]), (&ACCURACY, 100, &["", "none", "na", "always", "true"][..])]
        {
            let Some(written) = get(object, key).cloned() else { continue };
            let is_word = matches!(written.value, Json::String(_) | Json::Bool(_));
            if is_word && words.contains(&&*squashed(&written.to_plain().to_string())) {
                supply(object, key, value.into());
                self.changed(
                    object,
                    written.span,
                    format!("`{}` needs a number, and this runs as {value}", key.name),
                );
            }
        }
    }

    fn ability(&mut self, object: &mut Node) {
        use ability::*;
        self.name(object, "ability", "Unnamed");
        let is_event =
            |node: &Node| node.text().is_some() || matches!(node.items(), [only] if only.text().is_some());
        let holds_blocks =
            |node: &Node| node.items().first().unwrap_or(node).member(trigger::EFFECTS.name).is_some();
        let misplaced = match (get(object, &TRIGGER), get(object, &TRIGGERS)) {
            (None, Some(written)) if is_event(written) => Some((written.span, &TRIGGERS, &TRIGGER)),
            (Some(written), None) if holds_blocks(written) => Some((written.span, &TRIGGER, &TRIGGERS)),
            _ => None,
        };
        if let Some((at, from, to)) = misplaced {
            shift(object, from.name, to);
            self.changed(
                object,
                at.opening(),
                format!("this stands under `{}`, and runs as the ability's `{}`", from.name, to.name),
            );
        }
        self.test_for_event(object, &TRIGGER);
    }

    /// A condition that stands where an event should.
    fn test_for_event(&mut self, object: &mut Node, key: &Key) {
        let Some(written) = get(object, key).cloned().filter(|_| get(object, &trigger::CONDITION).is_none())
        else {
            return;
        };
        let test = written.text().filter(|text| meant_word(text, TriggerEvent::LIST.texts).is_none());
        if test.and_then(meant_condition).is_some() {
            shift(object, key.name, &trigger::CONDITION);
            supply(object, key, TriggerEvent::Always.text().into());
            self.changed(
                object,
                written.span,
                "this is no event, so it runs as a `condition` under the event `always`",
            );
        }
    }

    fn all_stats(&mut self, object: &mut Node) {
        let Some(step) = take(object, "all") else { return };
        for key in steps::BLOCK.keys.iter().filter(|key| key.name != steps::ACCURACY.name) {
            if get(object, key).is_none() {
                put(object, key, step.clone());
            }
        }
        self.changed(object, step.span, "`all` is no stat, and runs as every stat but accuracy");
    }

    fn a_block(&mut self, object: &mut Node, block: &Block) {
        let is = |other: &Block| std::ptr::eq(block, other);
        let period =
            get(object, &extra::DURATION).filter(|node| node.text().and_then(meant_condition).is_some());
        if let Some(at) = period.map(|node| node.span).filter(|_| get(object, &damage::CONDITION).is_none()) {
            shift(object, extra::DURATION.name, &damage::CONDITION);
            self.changed(object, at, "this is no number of turns, and runs as the block's `condition`");
        }
        if is(&heal::BLOCK) {
            self.heal(object);
            self.percent_sign(object, &heal::AMOUNT, &heal::VALUE);
        } else if is(&damage::BLOCK) {
            self.percent_sign(object, &damage::FORMULA, &damage::VALUE);
        } else if is(&modify_stats::BLOCK) {
            self.one_stat(object);
        } else if is(&mechanic_override::BLOCK) && get(object, &mechanic_override::VALUE).is_none() {
            let mechanic = object.text_of(mechanic_override::MECHANIC.name).and_then(Mechanic::find);
            if mechanic.is_some_and(Mechanic::is_switch) {
                supply(object, &mechanic_override::VALUE, true.into());
                self.changed(
                    object,
                    object.span.opening(),
                    "this override has no `value`, and runs as `true`",
                );
            }
        }
    }

    fn heal(&mut self, object: &mut Node) {
        let Some(amount) =
            get(object, &heal::AMOUNT).cloned().filter(|_| get(object, &heal::VALUE).is_none())
        else {
            return;
        };
        let number = match &amount.value {
            &Json::Number(number) => number,
            Json::String(text) if squashed(text) == "full" => 100.0,
            Json::String(text) if let Some((number, _)) = number_in(text) => number,
            _ => return,
        };
        let (unit, words) = if number > 100.0 {
            (HealAmount::Fixed, "HP")
        } else {
            (HealAmount::Percentage, "a share of max HP")
        };
        supply(object, &heal::AMOUNT, unit.text().into());
        put(object, &heal::VALUE, Node::of(&json::number(number), amount.span));
        self.changed(
            object,
            amount.span,
            format!("`amount` takes `percentage` or `fixed`, so this runs as the `value`, in {words}"),
        );
    }

    /// A fixed amount that is written as a percentage.
    fn percent_sign(&mut self, object: &mut Node, unit: &Key, value: &Key) {
        let has_sign =
            |node: &&Node| node.text().and_then(number_in).is_some_and(|(_, is_percent)| is_percent);
        let is_fixed = object
            .text_of(unit.name)
            .map_or(unit.name == damage::FORMULA.name, |text| squashed(text) == "fixed");
        if let Some(at) = get(object, value).filter(has_sign).map(|node| node.span).filter(|_| is_fixed) {
            supply(object, unit, HealAmount::Percentage.text().into());
            self.changed(object, at, "this has a percent sign, so it runs as a `percentage` of max HP");
        }
    }

    /// `"stat": "speed", "change": "increase"`.
    fn one_stat(&mut self, object: &mut Node) {
        let change = ["change", "value", "amount", "stages", "modifier"]
            .into_iter()
            .find_map(|name| object.member(name));
        let (Some(stat), Some(change), None) =
            (object.member("stat"), change, get(object, &modify_stats::STATS))
        else {
            return;
        };
        let (Some(name), at, change) = (stat.node.text().map(Box::from), stat.node.span, change.clone())
        else {
            return;
        };
        take(object, "stat");
        take(object, &change.key);
        let members = [Member { key: name, key_span: at, node: change.node }].into();
        put(object, &modify_stats::STATS, Node { span: at, value: Json::Object { members, damaged: false } });
        self.changed(object, at, format!("`stat` and `{}` run as one member of `stats`", change.key));
    }
}

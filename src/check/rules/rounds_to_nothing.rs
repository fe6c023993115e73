//! An amount that always rounds down to nothing.

use super::{Context, Doc, Example};
use crate::ast::FormulaId;
use crate::diagnostic::{Diagnostic, Rule};
use crate::vocabulary::{EffectKind, Word, effect};

pub(super) const DOC: Doc = Doc {
    rule: Rule::RoundsToNothing,
    why: "HP, stages and turns are whole, and an effect rounds its amount down. An amount of `0.5` is not half of anything: it is 0. Damage, healing and shields below 1 do nothing, negative ones too.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "effects": [{"type": "heal", "amount": 0.25}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "effects": [{"type": "heal", "amount": "self.maxHp * 0.25"}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    use EffectKind::*;
    for (it, _) in cx.setup.triggers().flat_map(|trigger| trigger.all_effects()) {
        let kind = it.kind.value;
        let Some(amount) =
            it.get::<FormulaId>(if kind == StatStage { &effect::STAGES } else { &effect::AMOUNT })
        else {
            continue;
        };
        let range = cx.ranges[amount.value.0].range;
        let (result, help) = match kind {
            _ if range.high >= 1.0 => continue,
            Damage | Heal | Shield if range.high < 0.0 => {
                ("does nothing", "an amount is positive, whichever way it goes")
            }
            Damage | Heal | Shield => {
                ("does nothing", "an amount is in HP; for a share, multiply by `recipient.maxHp`")
            }
            Revive if range.high > 0.0 => {
                ("gives 1 HP", "an amount is in HP; for a share, multiply by `recipient.maxHp`")
            }
            SetHp if range.high > 0.0 => {
                ("sets 0 HP", "an amount is in HP; for a share, multiply by `recipient.maxHp`")
            }
            StatStage | Cooldown if range.low >= 0.0 => {
                ("does nothing", "stages and turns are whole numbers")
            }
            _ => continue,
        };
        let message = format!("this is {range}, so `{}` {result}", kind.text());
        cx.report(Diagnostic::new(Rule::RoundsToNothing, amount.span, message).help(help));
    }
}

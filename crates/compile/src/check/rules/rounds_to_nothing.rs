//! An amount that always rounds down to nothing.

use tiltyard_game::vocabulary::{EffectKind, Word, effect};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use super::{Context, Doc, Example};
use crate::ast::FormulaId;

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
    durations(cx);
    for (effect, _) in cx.setup.triggers().flat_map(|trigger| trigger.all_effects()) {
        let kind = effect.kind.value;
        let Some(amount) =
            effect.get::<FormulaId>(if kind == StatStage { &effect::STAGES } else { &effect::AMOUNT })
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

fn durations(cx: &mut Context) {
    let setup = cx.setup;
    let lastings = setup
        .statuses
        .iter()
        .map(|status| &status.lasting)
        .chain(setup.fields.iter().map(|field| &field.lasting));
    let at_start = setup.start_fields().map(|start| start.duration);
    let of_effects = setup
        .triggers()
        .flat_map(|trigger| trigger.all_effects())
        .map(|(effect, _)| effect.get(&effect::DURATION));
    for duration in lastings.map(|lasting| lasting.duration).chain(at_start).chain(of_effects).flatten() {
        let range = cx.ranges[duration.value.0].range;
        if 0.0 < range.low && range.high < 1.0 {
            let message = format!("this is {range}, so the duration is 0");
            cx.report(
                Diagnostic::new(Rule::RoundsToNothing, duration.span, message)
                    .help("a duration is in whole turns"),
            );
        }
    }
}

//! A harmful reaction that names no target, and so lands on its owner.

use tiltyard_game::vocabulary::effect_facts::Intent;
use tiltyard_game::vocabulary::{EffectKind, Event, Holder, Kind, Selector, StatusKind, Word, effect};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule};
use tiltyard_syntax::source::Span;

use super::{Context, Doc, Example};
use crate::ast::{Effect, FormulaId, MaybeExt};

pub(super) const DOC: Doc = Doc {
    rule: Rule::HarmToOwner,
    why: "In a move an effect's target is the move's; in an ability or an item it is the owner. So thorns that name no target prick their own wearer. A trigger that also does its owner some good is taken as a trade, and is not reported. To mean the owner, say `self`.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "attacked", "effects": [{"type": "damage", "amount": 5}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "attacked", "effects": [{"type": "damage", "target": "other", "amount": 5}]}]}"#,
    }),
    fix: Some("Unsafe: aims the effect at `other`."),
};

pub(super) fn check(cx: &mut Context) {
    use Event::*;
    let buffs = cx
        .setup
        .statuses
        .iter()
        .filter(|status| status.kind.value() == Some(StatusKind::Buff))
        .map(|status| &status.passive);
    for trigger in
        cx.setup.abilities.iter().chain(&cx.setup.items).chain(buffs).flat_map(|passive| &passive.triggers)
    {
        let is_own_hit =
            matches!(trigger.event.value(), Some(Hit | DealtDamage)) && trigger.holder != Holder::Status;
        let is_struck = matches!(
            trigger.event.value(),
            Some(Damaged | Attacked | Targeted | ModifyDamageTaken | Fainted | EnemyUsedMove)
        );
        let unaimed =
            || trigger.effects.iter().filter(|effect| effect.get::<Selector>(&effect::TARGET).is_none());
        if !(is_own_hit || is_struck)
            || !cx.is_whole(trigger.span)
            || unaimed().any(|effect| is_harmful(cx, effect) == Some(false))
        {
            continue;
        }
        // Damage to oneself on landing a hit is recoil.
        let is_recoil = |effect: &Effect| is_own_hit && effect.kind.value == EffectKind::Damage;
        for effect in unaimed().filter(|effect| !is_recoil(effect)) {
            if is_harmful(cx, effect) == Some(true) {
                let message =
                    format!("this `{}` names no target, so it lands on its owner", effect.kind.value.text());
                let fix = Fix::replace(
                    Span { start: effect.kind.span.end, ..effect.kind.span },
                    r#", "target": "other""#,
                );
                let finding = Diagnostic::new(Rule::HarmToOwner, effect.kind.span, message).fix(fix);
                cx.report(finding.help(r#"add `"target": "other"`, or `"target": "self"` if that is meant"#));
            }
        }
    }
}

/// Whether an effect hurts or helps its target, where that is plain.
fn is_harmful(cx: &Context, effect: &Effect) -> Option<bool> {
    let is_negative = |key| {
        let range = cx.ranges[effect.get::<FormulaId>(key).value()?.0].range;
        (range.high < 0.0 || range.low > 0.0).then_some(range.high < 0.0)
    };
    match effect.kind.value.facts().intent {
        Intent::Neutral => None,
        Intent::Harms => Some(true),
        Intent::Helps => Some(false),
        Intent::HelpsIfPositive(key) => is_negative(key),
        Intent::HarmsIfPositive(key) => is_negative(key).map(|is_negative| !is_negative),
        Intent::AsItsStatus => {
            let kind = cx.setup.statuses[cx.symbols.find_name(Kind::Status, &effect.get(&effect::STATUS))?]
                .kind
                .value()?;
            (kind != StatusKind::Volatile).then_some(kind != StatusKind::Buff)
        }
    }
}

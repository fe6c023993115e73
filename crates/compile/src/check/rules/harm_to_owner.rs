//! A harmful reaction that names no target, and so lands on its owner.

use tiltyard_game::vocabulary::{EffectKind, Event, Holder, Selector, StatusKind, Word, effect};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule};
use tiltyard_syntax::source::Span;

use super::worth::{Part, Side, Worth, Worths};
use super::{Context, Doc, Example};
use crate::ast::MaybeExt;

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
    let worths = Worths::new(cx);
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
        if !(is_own_hit || is_struck) || !cx.is_whole(trigger.span) {
            continue;
        }
        let points = worths.of_trigger(cx, trigger);
        if points.iter().any(|point| point.side == Side::Own && point.worth == Worth::Good) {
            continue;
        }
        for point in points.iter().filter(|point| point.worth == Worth::Bad) {
            if let Part::Effect(_, effect) = point.part
                && effect.takes_target()
                && effect.get::<Selector>(&effect::TARGET).is_none()
                && is_misaimed(effect.kind.value, is_own_hit)
            {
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

/// Damage to oneself on landing a hit is recoil, a resource or PP is a price, and a buff that is lost has been used.
fn is_misaimed(kind: EffectKind, is_own_hit: bool) -> bool {
    match kind {
        EffectKind::Damage => !is_own_hit,
        EffectKind::ChangeResource
        | EffectKind::ChangePp
        | EffectKind::RemoveStatus
        | EffectKind::TransferStatus => false,
        _ => true,
    }
}

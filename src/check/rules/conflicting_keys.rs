//! Settings that contradict each other, and effects that need one of two keys.

use super::{Context, Doc, Example};
use crate::ast::{Effect, Maybe, MaybeExt, Value};
use crate::diagnostic::{Diagnostic, Rule};
use crate::vocabulary::{Audience, EffectKind, FieldScope, Word, effect};

pub(super) const DOC: Doc = Doc {
    rule: Rule::ConflictingKeys,
    why: "A lower bound above its upper bound, a global field that listens to its opponents, and a `removeField` with both a field and a group have no meaning. A default counts: `level.default` is 50 unless it is given.",
    example: Some(Example {
        file: "Rules.json",
        bad: r#"{"level": {"max": 10}}"#,
        good: r#"{"level": {"max": 10, "default": 5}}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    if let Some(rules) = cx.rules() {
        in_order(cx, ("team.min", rules.team_min), ("team.max", rules.team_max));
        if in_order(cx, ("level.min", rules.level_min), ("level.max", rules.level_max)) {
            in_order(cx, ("level.min", rules.level_min), ("level.default", rules.level_default));
            in_order(cx, ("level.default", rules.level_default), ("level.max", rules.level_max));
        }
    }
    for field in cx.setup.fields.iter().filter(|field| field.scope.value() == Some(FieldScope::Global)) {
        let audiences = field.passive.triggers.iter().filter_map(|trigger| trigger.audience);
        for audience in audiences.filter(|audience| audience.value == Audience::Opponents) {
            let conflict = Diagnostic::new(
                Rule::ConflictingKeys,
                audience.with_key(),
                "a global field has no opponents",
            );
            cx.report(conflict.help("use `all`, or give the field `\"scope\": \"side\"`"));
        }
    }
    for (effect, _) in cx.setup.triggers().flat_map(|trigger| trigger.all_effects()) {
        if cx.is_whole(effect.span) {
            alternatives(cx, effect);
        }
    }
}

/// Reports a lower bound above its upper bound.
fn in_order(
    cx: &mut Context,
    (low_key, low): (&str, Maybe<i32>),
    (high_key, high): (&str, Maybe<i32>),
) -> bool {
    let (Some(low), Some(high)) = (low, high) else { return true };
    if low.value > high.value {
        let blame_low = !high.is_written() || (low.is_written() && low_key.ends_with("default"));
        let (blamed, other) = if blame_low { (low, high) } else { (high, low) };
        let message = format!("`{low_key}` is {}, which is above `{high_key}`, {}", low.value, high.value);
        let conflict = Diagnostic::new(Rule::ConflictingKeys, blamed.with_key(), message);
        cx.report(match other.key {
            Some(_) => conflict.related(other.with_key(), "the other is set here"),
            None => conflict.help(format!("{} is the default; set that key too", other.value)),
        });
    }
    low.value <= high.value
}

fn alternatives(cx: &mut Context, of: &Effect) {
    let (one, other) = match of.kind.value {
        EffectKind::RemoveStatus | EffectKind::TransferStatus => (&effect::WHICH_STATUS, &effect::KIND),
        EffectKind::RemoveField => (&effect::WHICH_FIELD, &effect::GROUP),
        _ => return,
    };
    let (name, keys) = (of.kind.value.text(), format!("`{}` or `{}`", one.name, other.name));
    match (of.get::<Value>(one), of.get::<Value>(other)) {
        (None, None) => {
            cx.report(Diagnostic::new(Rule::MissingKey, of.kind.span, format!("`{name}` must have {keys}")))
        }
        (Some(first), Some(second)) if of.kind.value == EffectKind::RemoveField => {
            let message = format!("`{name}` takes {keys}, not both");
            let conflict = Diagnostic::new(Rule::ConflictingKeys, second.with_key(), message);
            cx.report(conflict.related(first.with_key(), "the other is set here"));
        }
        _ => {}
    }
}

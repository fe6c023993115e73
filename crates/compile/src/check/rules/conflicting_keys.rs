//! Settings that contradict each other, and effects that need one of two keys.

use tiltyard_game::vocabulary::effect_facts::Alternatives;
use tiltyard_game::vocabulary::{Audience, FieldScope, Kind, Parts, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::Setting;

use super::{Context, Doc, Example};
use crate::ast::{Effect, Maybe, MaybeExt, Rules, TeamBounds, Value};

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

/// Each pair of a monster's moves is a move to offer it.
const MAX_PAIRED: i32 = 100;

pub(super) fn check(cx: &mut Context) {
    if let Some(rules) = cx.rules() {
        rules
            .resources
            .iter()
            .for_each(|resource| _ = in_order(cx, ("start", resource.start), ("max", resource.max)));
        shared_names(cx, rules);
        if let Some(most) = rules.max_moves.filter(|limit| limit.value > MAX_PAIRED) {
            let mut recipes = cx.setup.moves.iter().filter_map(|a_move| a_move.recipe.as_ref()?.parts);
            if let Some(pairs) = recipes.find(|parts| parts.value == Parts::Different) {
                let message =
                    format!("moves can be derived from pairs only where `maxMoves` is at most {MAX_PAIRED}");
                cx.report(
                    Diagnostic::new(Rule::ConflictingKeys, pairs.with_key(), message)
                        .related(most.with_key(), "it is set here"),
                );
            }
        }
        if bounds(cx, rules, &rules.bounds(None)) {
            for ruleset in &rules.rulesets {
                _ = in_order(
                    cx,
                    ("rules.level.min", rules.level_min),
                    ("level.min", ruleset.bounds.level_min),
                ) && in_order(
                    cx,
                    ("level.max", ruleset.bounds.level_max),
                    ("rules.level.max", rules.level_max),
                ) && bounds(cx, rules, &rules.bounds(Some(ruleset)));
            }
        }
    }
    for (once, gate) in cx
        .setup
        .passives()
        .flat_map(|passive| &passive.grants)
        .filter_map(|grant| grant.condition.zip(grant.gate))
    {
        cx.report(
            Diagnostic::new(
                Rule::ConflictingKeys,
                gate.with_key(),
                "a grant takes `if` or `while`, not both",
            )
            .related(once.with_key(), "the other is set here"),
        );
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

/// Whether some team could meet them.
fn bounds(cx: &mut Context, rules: &Rules, bounds: &TeamBounds) -> bool {
    let fits_board = rules.board.as_ref().is_none_or(|board| {
        let cells = board
            .columns
            .zip(board.rows)
            .map(|(columns, rows)| Setting { value: columns.value * rows.value, ..columns });
        in_order(cx, ("team.max", bounds.max), ("team.active", rules.active))
            && in_order(cx, ("team.max", bounds.max), ("columns × rows", cells))
    });
    let has_size = in_order(cx, ("team.min", bounds.min), ("team.max", bounds.max));
    let has_level = in_order(cx, ("level.min", bounds.level_min), ("level.max", bounds.level_max))
        && in_order(cx, ("level.min", bounds.level_min), ("level.default", bounds.level_default))
        && in_order(cx, ("level.default", bounds.level_default), ("level.max", bounds.level_max));
    fits_board && has_size && has_level
}

/// Resources and terms stand after the same dot as stats and fields do.
fn shared_names(cx: &mut Context, rules: &Rules) {
    let resources = rules.resources.iter().map(|resource| (Kind::Resource, &resource.entry));
    for (kind, id) in resources
        .chain(rules.terms.iter().map(|term| (Kind::Term, &term.entry)))
        .filter_map(|(kind, entry)| Some((kind, entry.id.as_ref()?)))
    {
        let rival = [Kind::Stat, Kind::Resource]
            .into_iter()
            .find(|&rival| rival != kind && cx.symbols.find(rival, &id.value).is_some());
        if let Some(rival) = rival {
            let message =
                format!("`self.{}` would mean both this {} and the {}", id.value, kind.name(), rival.name());
            cx.report(Diagnostic::new(Rule::ConflictingKeys, id.span, message).help("give one another id"));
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
        let blame_low = !high.is_written()
            || (low.is_written() && (low_key.ends_with("default") || high_key.starts_with("rules.")));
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
    let Some(Alternatives { keys: [one, other], allows_both }) = of.kind.value.facts().alternatives else {
        return;
    };
    let (name, keys) = (of.kind.value.text(), format!("`{}` or `{}`", one.name, other.name));
    match (of.get::<Value>(one), of.get::<Value>(other)) {
        (None, None) => {
            cx.report(Diagnostic::new(Rule::MissingKey, of.kind.span, format!("`{name}` must have {keys}")))
        }
        (Some(first), Some(second)) if !allows_both => {
            let message = format!("`{name}` takes {keys}, not both");
            let conflict = Diagnostic::new(Rule::ConflictingKeys, second.with_key(), message);
            cx.report(conflict.related(first.with_key(), "the other is set here"));
        }
        _ => {}
    }
}

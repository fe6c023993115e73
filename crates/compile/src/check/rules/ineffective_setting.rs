//! A setting that does nothing, given the settings around it.

use tiltyard_game::vocabulary::{FieldScope, HitAccuracy, MoveTarget, Stacking, TurnSystem};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::{Setting, Span};

use super::{Context, Doc, Example};
use crate::ast::{Field, Lasting, MaybeExt, Move, Rules};

pub(super) const DOC: Doc = Doc {
    rule: Rule::IneffectiveSetting,
    why: "The setting is read, but another one makes it moot: a power in a category that deals no damage, `maxStacks` without `stack`, `stack` with one stack, a block message without its rule.",
    example: Some(Example {
        file: "Statuses.json",
        bad: r#"{"id": "rot", "kind": "debuff", "stacking": "stack"}"#,
        good: r#"{"id": "rot", "kind": "debuff", "stacking": "stack", "maxStacks": 3}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    if let Some(rules) = cx.rules() {
        of_rules(cx, rules);
    }
    cx.setup.moves.iter().for_each(|a_move| of_move(cx, a_move));
    cx.setup.statuses.iter().for_each(|status| of_stacking(cx, &status.lasting));
    cx.setup.fields.iter().for_each(|field| of_field(cx, field));
    for (stat, _) in cx.setup.passives().flat_map(|passive| &passive.modifiers) {
        if cx.is_hp_stat(stat) {
            cx.report(ineffective(stat.span, "a stat modifier cannot change HP or maximum HP"));
        }
    }
}

fn ineffective(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Rule::IneffectiveSetting, span, message)
}

fn of_rules(cx: &mut Context, rules: &Rules) {
    if let (Some(1..), Some(cap @ Setting { value: 0, .. })) =
        (rules.points_total.value(), rules.points_per_stat)
    {
        cx.report(ineffective(cap.with_key(), "with `maxPerStat` 0, no point can be spent"));
    }
    for category in &rules.categories {
        if let (Some(only), None) | (None, Some(only)) = (&category.attack, &category.defense)
            && cx.is_whole(category.entry.span)
        {
            let half = ineffective(only.with_key(), "this category names one stat, so it deals no damage");
            cx.report(half.help("give it both `attack` and `defense`, or neither"));
        }
    }
    for hit_type in &rules.hit_types {
        if hit_type.chance.written().is_none() && cx.is_whole(hit_type.entry.span) {
            let at = hit_type.entry.id.as_ref().map_or(hit_type.entry.span, |id| id.span);
            cx.report(ineffective(at, "this hit type has no `chance`, so it never happens"));
        }
    }
    for start in &rules.start_fields {
        if let (Some(true), Some(duration)) = (start.permanent.value(), start.duration) {
            let ignored = ineffective(duration.with_key(), "a permanent field has no duration");
            cx.report(
                ignored.related(start.permanent.map(|permanent| permanent.with_key()), "it is permanent"),
            );
        }
        let scope = start.field.as_ref().and_then(|name| cx.field(&name.value)?.scope.value());
        if let (Some(side), Some(FieldScope::Global)) = (start.side.written(), scope) {
            cx.report(ineffective(side.with_key(), "`side` is ignored for a global field"));
        }
    }
}

fn of_move(cx: &mut Context, a_move: &Move) {
    if let (Some(power), Some(category)) = (a_move.power, cx.harmless_category(&a_move.category)) {
        let ignored =
            ineffective(power.with_key(), "this move has a power, but its category deals no damage");
        cx.report(
            ignored.related(category.entry.id.as_ref().map(|id| id.span), "it lacks `attack` or `defense`"),
        );
    }
    let ignored =
        cx.setup.constant(&a_move.ignore_defense).filter(|percent| !(0.0..=100.0).contains(percent));
    if let Some((percent, setting)) = ignored.zip(a_move.ignore_defense) {
        let held = ineffective(setting.span, "`ignoreDefense` is a percentage from 0 to 100");
        cx.report(held.label(format!("counts as {}", percent.clamp(0.0, 100.0))));
    }
    let Some(each) = a_move.hit_accuracy.filter(|mode| mode.value == HitAccuracy::Each) else { return };
    let why = if a_move.target.value() == Some(MoveTarget::RandomEnemies) {
        "`randomEnemies` rolls for each hit anyway"
    } else if a_move.accuracy.is_none() && cx.is_whole(a_move.entry.span) {
        "the move has no `accuracy`, so it never misses"
    } else if cx.setup.constant(&a_move.hits) == Some(1.0) {
        "the move hits once"
    } else {
        return;
    };
    cx.report(ineffective(each.with_key(), format!("`each` changes nothing: {why}")));
}

fn of_stacking(cx: &mut Context, lasting: &Lasting) {
    if let (Some(stacking), Some(1)) =
        (lasting.stacking.filter(|stacking| stacking.value == Stacking::Stack), lasting.max_stacks.value())
    {
        let single =
            ineffective(stacking.with_key(), "this stacks, but only up to 1, which is the same as `refresh`");
        cx.report(single.help("set `maxStacks` above 1"));
    }
    if let (Some(max), Some(Stacking::Ignore | Stacking::Refresh)) =
        (lasting.max_stacks, lasting.stacking.value())
        && max.value > 1
    {
        let ignored = ineffective(max.with_key(), "`maxStacks` is ignored, as this does not stack");
        cx.report(ignored.help("add `\"stacking\": \"stack\"`"));
    }
}

fn of_field(cx: &mut Context, field: &Field) {
    of_stacking(cx, &field.lasting);
    let rules = &field.rules;
    for (rule, message, key) in [
        (&rules.block_move, &rules.block_move_message, "blockMove"),
        (&rules.block_status, &rules.block_status_message, "blockStatus"),
        (&rules.block_stage, &rules.block_stage_message, "blockStatStage"),
    ] {
        if let (None, Some(message), true) = (rule, message.written(), cx.is_whole(field.passive.entry.span))
        {
            cx.report(ineffective(
                message.with_key(),
                format!("this message is never shown, as there is no `{key}`"),
            ));
        }
    }
    if let Some(reverse) = rules.reverse_speed.filter(|setting| setting.value) {
        if field.scope.value() == Some(FieldScope::Side) {
            cx.report(ineffective(reverse.with_key(), "`reverseSpeed` works only on a global field"));
        } else if let Some(system) = cx.turn_system_is(TurnSystem::ActionBar) {
            let ignored = ineffective(reverse.with_key(), "`reverseSpeed` works only in rounds");
            cx.report(ignored.related(system, "this game has an action bar"));
        }
    }
    if let (Some(fill), Some(system)) = (rules.bar_fill, cx.turn_system_is(TurnSystem::SpeedOrder)) {
        let ignored = ineffective(fill.with_key(), "`actionBarFill` needs an action bar");
        cx.report(ignored.related(system, "this game has rounds"));
    }
}

//! A setting that does nothing, given the settings around it.

use std::collections::HashSet;

use tiltyard_game::vocabulary::{
    EffectKind, Event, FieldScope, Function, HitAccuracy, Holder, Kind, MoveTarget, Stacking, Strike,
    TurnSystem, Variable, effect,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};
use tiltyard_syntax::source::{Setting, Span};

use super::{Context, Doc, Example};
use crate::ast::{Field, FormulaId, HitType, Lasting, Maybe, MaybeExt, Move, Rules, Trigger};
use crate::check::{Meaning, Typed};

pub(super) const DOC: Doc = Doc {
    rule: Rule::IneffectiveSetting,
    why: "The setting is read, but another one makes it moot: a power in a category that deals no damage, `maxStacks` without `stack`, `stack` with one stack, a block message without its rule, `hits` without a power, an accuracy on a move for its own side, stacks or a stat that nothing reads.",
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
    // A derived move may take its power, its target or its triggers from others.
    let has_recipes = cx.setup.moves.iter().any(|a_move| a_move.recipe.is_some());
    for a_move in &cx.setup.moves {
        of_move(cx, a_move);
        if !has_recipes && cx.is_whole(a_move.entry.span) {
            of_aim_and_power(cx, a_move);
        }
    }
    if cx.game_has_no_errors {
        unread_stats(cx);
        unread_stacks(cx);
    }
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
    let is_certain = |hit_type: &HitType| {
        hit_type.chance.is_some_and(|chance| cx.ranges[chance.value.0].range.low >= 100.0)
    };
    if let Some((certain, id)) = rules
        .hit_types
        .windows(2)
        .find(|pair| is_certain(&pair[0]))
        .and_then(|pair| pair[0].chance.zip(pair[1].entry.id.as_ref()))
    {
        let unreached = ineffective(id.span, "this hit type is never tried");
        cx.report(unreached.related(certain.with_key(), "this earlier one is certain"));
    }
    if let Some((active, max)) = rules.active.zip(rules.team_max).filter(|(active, _)| {
        Some(active.value) > cx.largest_team && rules.summons.is_empty() && rules.board.is_none()
    }) {
        let unfilled =
            ineffective(active.with_key(), format!("no team can fill {} places on the field", active.value));
        cx.report(unfilled.related(max.key, "this is the most that it has"));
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
    let why = if cx.rules().is_some_and(|rules| rules.strike.value() == Some(Strike::Volley)) {
        "a volley rolls for each hit anyway"
    } else if a_move.target.value() == Some(MoveTarget::RandomEnemies) {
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

/// The keys that need a power, a chosen target, a group or an enemy.
fn of_aim_and_power(cx: &mut Context, a_move: &Move) {
    let (Some(target), Some(rules)) = (a_move.target.value(), cx.rules()) else { return };
    // In a volley a trigger can give a move its power, and allies can be missed.
    let is_volley = rules.strike.value() == Some(Strike::Volley);
    let strikes = a_move
        .triggers
        .iter()
        .flat_map(Trigger::all_effects)
        .any(|(of, _)| of.kind.value == EffectKind::Attack);
    let has_power = a_move.power.is_some() || is_volley;
    let is_group =
        matches!(target, MoveTarget::AllEnemies | MoveTarget::AllAllies | MoveTarget::Team | MoveTarget::All);
    let is_rolled = target.may_be_enemy()
        || ((is_volley || rules.miss_allies.value() == Some(true)) && target != MoveTarget::User);
    let formula = |setting: Maybe<FormulaId>, neutral| {
        setting.filter(|_| cx.setup.constant(&setting) != Some(neutral)).map(|setting| setting.with_key())
    };
    let number = |setting: Maybe<i32>| setting.map(|setting| setting.with_key());
    let accuracy = a_move
        .accuracy
        .filter(|accuracy| 1.0 < accuracy.value && accuracy.value < 100.0)
        .map(|accuracy| accuracy.with_key());
    let keys = [
        (
            formula(a_move.hits, 1.0),
            has_power || target == MoveTarget::RandomEnemies,
            "a move without a power hits once",
        ),
        (
            formula(a_move.crit_bonus, 0.0),
            has_power || strikes,
            "a move without a power has no critical hits",
        ),
        (
            formula(a_move.ignore_defense, 0.0),
            has_power || strikes,
            "a move without a power meets no defence",
        ),
        (accuracy, is_rolled, "accuracy is not rolled against the move's own side"),
        (
            number(a_move.max_targets),
            is_group || a_move.pattern.is_some(),
            "this move is aimed at one monster",
        ),
        (number(a_move.range), target.may_be_enemy() || is_volley, "range limits only a move at an enemy"),
    ];
    for (span, why) in keys.into_iter().filter_map(|(span, works, why)| Some((span.filter(|_| !works)?, why)))
    {
        // What it inherits may be of use to other moves.
        if a_move.entry.span.contains(span) {
            cx.report(ineffective(span, format!("this is ignored: {why}")));
        }
    }
}

/// Stages and multipliers of a stat that no category, formula or turn order reads.
fn unread_stats(cx: &mut Context) {
    let Some(rules) = cx.rules() else { return };
    let named = rules
        .categories
        .iter()
        .flat_map(|category| [&category.attack, &category.defense])
        .chain([&rules.speed_stat, &rules.hp_stat]);
    let in_formulas = cx
        .formulas
        .iter()
        .flat_map(Typed::nodes)
        .filter_map(|node| if let Meaning::Stat(_, _, at) = node.meaning { Some(at) } else { None });
    let read: HashSet<_> =
        named.filter_map(|stat| cx.symbols.find_name(Kind::Stat, stat)).chain(in_formulas).collect();
    let modified = cx.setup.passives().flat_map(|passive| &passive.modifiers).map(|(stat, _)| stat.clone());
    for stat in modified.chain(cx.setup.effects().filter_map(|of| of.get(&effect::STAT))) {
        if cx.symbols.find(Kind::Stat, &stat.value).is_some_and(|at| !read.contains(&at)) {
            cx.report(ineffective(
                stat.span,
                format!("no category or formula reads {}, so changing it does nothing", quoted(&stat.value)),
            ));
        }
    }
}

/// A status or a field that stacks, and does the same with any number of stacks.
fn unread_stacks(cx: &mut Context) {
    let (setup, mut counted) = (cx.setup, HashSet::new());
    for (formula, typed) in setup.formulas.iter().zip(cx.formulas) {
        for node in typed.nodes() {
            match (&node.meaning, formula.place.site.holder) {
                (Meaning::Variable(Variable::Stacks), Holder::Status) => {
                    counted.extend(formula.entry.map(|at| (Kind::Status, at)))
                }
                (Meaning::Variable(Variable::Stacks), Holder::Field) => {
                    counted.extend(formula.entry.map(|at| (Kind::Field, at)))
                }
                // A named formula may read those of any caller.
                (Meaning::Variable(Variable::Stacks), _) => return,
                (
                    Meaning::Call(
                        Function::StatusStacks | Function::FieldStacks | Function::SideFieldStacks,
                        _,
                    ),
                    _,
                ) => {
                    counted.extend(
                        node.tested_id().and_then(|(kind, id, _)| Some((kind, cx.symbols.find(kind, id)?))),
                    );
                }
                _ => {}
            }
        }
    }
    let spends_stacks =
        setup.effects().any(|of| matches!(of.kind.value, EffectKind::RemoveStacks | EffectKind::Arc));
    let statuses = setup.statuses.iter().enumerate().filter(|(_, status)| {
        !spends_stacks
            && status.per_stack.is_none()
            && status.bonuses.is_empty()
            && status.parries.value() != Some(true)
    });
    let statuses = statuses.map(|(at, status)| ((Kind::Status, at), &status.passive, &status.lasting));
    let fields = setup
        .fields
        .iter()
        .enumerate()
        .map(|(at, field)| ((Kind::Field, at), &field.passive, &field.lasting));
    for (_, passive, lasting) in statuses.chain(fields).filter(|(place, ..)| !counted.contains(place)) {
        // Each new stack is an event, which is a use too.
        let hears_stacks =
            |trigger: &Trigger| matches!(trigger.event.value(), Some(Event::StatusApplied | Event::FieldSet));
        let is_idle = passive.modifiers.is_empty() && passive.triggers.is_empty();
        let acts = !is_idle && !passive.triggers.iter().any(hears_stacks);
        if let Some(max) = lasting
            .max_stacks
            .filter(|max| max.value > 1 && acts && lasting.stacking.value() == Some(Stacking::Stack))
        {
            let alike =
                ineffective(max.with_key(), "no formula reads these stacks, so several do the same as one");
            cx.report(alike.help("use `stacks` in its amounts or multipliers"));
        }
    }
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
        } else if let Some(system) = cx.turn_system_is_not(TurnSystem::SpeedOrder) {
            let ignored = ineffective(reverse.with_key(), "`reverseSpeed` works only in rounds");
            cx.report(ignored.related(system, "this turn system has none"));
        }
    }
    if let (Some(fill), Some(system)) = (rules.bar_fill, cx.turn_system_is_not(TurnSystem::ActionBar)) {
        let ignored = ineffective(fill.with_key(), "`actionBarFill` needs an action bar");
        cx.report(ignored.related(system, "this turn system has none"));
    }
}

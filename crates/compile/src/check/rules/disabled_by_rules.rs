//! A key or an effect that the rules switch off.

use tiltyard_game::vocabulary::effect_facts::Needs;
use tiltyard_game::vocabulary::{
    Contributors, DurationUnit, EffectKind, Event, Function, MoveField, Presence, StackUse, Strike,
    TurnSystem, Variable, keys,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule};
use tiltyard_syntax::source::{Setting, Span};

use super::{Context, Doc, Example};
use crate::ast::{FormulaId, Maybe, MaybeExt, Rules};
use crate::check::Meaning;

pub(super) const DOC: Doc = Doc {
    rule: Rule::DisabledByRules,
    why: "`pp`, `cooldown`, `priority`, the action bar, rounds of actions, volleys, ticks, stages, trapping, taunting, the item clause and the crit multiplier each depend on a rule. With that rule off they are ignored. A key that has its default value is not reported, nor is one that some formula reads, as in `move.priority`.",
    example: Some(Example {
        file: "Moves.json",
        bad: r#"{"id": "zap", "category": "blow", "cooldown": 2}"#,
        good: r#"{"id": "zap", "category": "blow", "pp": 2}"#,
    }),
    fix: Some("Unsafe: removes the key, though turning the rule on may be what was meant."),
};

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules() else { return };
    let [no_pp, no_cooldowns, no_items] = [&rules.pp, &rules.cooldowns, &rules.held_items].map(off);
    let [rounds, bars, values] = [TurnSystem::SpeedOrder, TurnSystem::ActionBar, TurnSystem::ActionValue]
        .map(|system| cx.turn_system_is(system).map(Some));
    of_tactics(cx, rules, rounds.or(bars));
    let (rounds, bars) = (rounds.or(values), bars.or(values));
    let unread = |cause: Option<_>, field| {
        cause.filter(|_| !cx.reads(|meaning| matches!(meaning, Meaning::MoveField(read) if *read == field)))
    };
    let of_moves = [
        unread(no_pp, MoveField::Pp),
        unread(no_cooldowns, MoveField::Cooldown),
        unread(bars, MoveField::Priority),
    ];
    let set = |setting: Maybe<i32>| setting.filter(|number| number.value != 0);
    for a_move in &cx.setup.moves {
        key(cx, set(a_move.pp), of_moves[0], "`pp` is ignored, as the rules' `pp` is false");
        key(
            cx,
            set(a_move.cooldown),
            of_moves[1],
            "`cooldown` is ignored, as the rules' `cooldowns` is not true",
        );
        key(cx, set(a_move.priority), of_moves[2], "`priority` is ignored under this turn system");
    }
    const NO_BAR: &str = "this turn system has no action bar";
    let is_speed = |id: FormulaId| matches!(cx.formulas[id.0].meaning, Meaning::Variable(Variable::Speed));
    key(cx, rules.bar_size.filter(|size| size.value != 100.0), rounds, NO_BAR);
    key(cx, rules.bar_fill.filter(|fill| !is_speed(fill.value)), rounds, NO_BAR);
    key(cx, rules.bar_start.filter(|_| cx.setup.constant(&rules.bar_start) != Some(0.0)), rounds, NO_BAR);
    key(
        cx,
        rules.item_clause.filter(|clause| clause.value),
        no_items,
        "the item clause is ignored, as `heldItems` is false",
    );
    let no_crits = rules.crit_chance.filter(|_| !cx.crits_happen()).map(|chance| chance.key);
    key(cx, rules.crit_multiplier, no_crits, "`critMultiplier` is ignored, as no hit can be critical");

    of_rounds(cx, rules, bars);
    of_teams(cx, rules);
    of_stats(cx, rules);
    const NO_CRITS: &str = "this is ignored, as no hit can be critical";
    rules.hit_types.iter().for_each(|hit_type| key(cx, on(hit_type.cancels_crit), no_crits, NO_CRITS));
    const NO_ITEMS: &str = "this is ignored, as `heldItems` is false";
    for field in &cx.setup.fields {
        key(cx, field.rules.crit_multiplier, no_crits, NO_CRITS);
        key(cx, field.rules.disable_items, no_items, NO_ITEMS);
    }
    for (effect, _) in cx.setup.triggers().flat_map(|trigger| trigger.all_effects()) {
        let (cause, message) = match effect.kind.value.facts().needs {
            Some(Needs::Cooldowns) => {
                (no_cooldowns, "this does nothing, as the rules' `cooldowns` is not true")
            }
            Some(Needs::Pp) => (no_pp, "this does nothing, as the rules' `pp` is false"),
            Some(Needs::Items) => (no_items, "this does nothing, as `heldItems` is false"),
            Some(Needs::Stages) => (no_stages(rules), "this does nothing, as every stage is 0"),
            None => continue,
        };
        cause.into_iter().for_each(|rule| cx.report(finding(effect.kind.span, rule, message)));
    }
}

fn of_rounds(cx: &mut Context, rules: &Rules, bars: Cause) {
    key(cx, rules.tie_break, bars, "`tieBreak` is ignored under this turn system");
    if let Some((round, rule)) = rules.round.as_ref().zip(bars) {
        cx.report(finding(round.span.opening(), rule, "`round` is ignored under this turn system"));
    }
    let priorities = cx
        .setup
        .triggers()
        .flat_map(|trigger| trigger.event)
        .filter(|event| event.value == Event::ModifyPriority);
    for (event, rule) in priorities.filter_map(|event| Some((event, bars?))) {
        cx.report(finding(event.span, rule, "this never happens, as this turn system has no priorities"));
    }
    let no_round = (rules.round.is_none() && cx.is_whole(rules.span)).then_some(None);
    for a_move in &cx.setup.moves {
        key(cx, a_move.wind_up, no_round, "`windUp` is ignored, as the rules have no `round`");
    }
    for lasting in cx
        .setup
        .statuses
        .iter()
        .map(|status| &status.lasting)
        .chain(cx.setup.fields.iter().map(|field| &field.lasting))
    {
        key(
            cx,
            lasting.unit.filter(|unit| unit.value == DurationUnit::Rounds),
            no_round,
            "this counts turns, as the rules have no `round`",
        );
    }
    for event in cx
        .setup
        .triggers()
        .flat_map(|trigger| trigger.event)
        .filter(|event| event.value.needs_rounds() && no_round.is_some())
    {
        cx.report(finding(event.span, None, "this never happens, as the rules have no `round`"));
    }
}

/// The keys that need allies, a bench or switching.
fn of_teams(cx: &mut Context, rules: &Rules) {
    let no_allies = rules.active.filter(|_| !cx.has_allies()).map(|active| active.key);
    let no_bench = rules.team_max.filter(|_| !cx.has_bench()).map(|max| max.key);
    let reads_traps = cx.reads(|meaning| matches!(meaning, Meaning::Call(Function::IsTrapped, _)));
    let no_switching = off(&rules.switching).or(no_bench).filter(|_| !reads_traps);
    const NO_ALLIES: &str = "this is ignored, as a side has one monster on the field";
    key(cx, rules.round.as_ref().and_then(|round| on(round.synchronize)), no_allies, NO_ALLIES);
    for status in &cx.setup.statuses {
        key(cx, on(status.taunts), no_allies, NO_ALLIES);
        key(cx, on(status.traps), no_switching, "this is ignored, as no monster can choose to switch");
        key(
            cx,
            on(status.kept_on_bench),
            no_bench,
            "this is ignored, as a whole team is on the field at once",
        );
    }
    for term in &rules.terms {
        key(
            cx,
            term.from.filter(|from| from.value == Contributors::Allies),
            no_allies,
            "this term has no contributors, as a side has one monster on the field",
        );
    }
}

/// The keys that need stages, or their decay.
fn of_stats(cx: &mut Context, rules: &Rules) {
    for field in &cx.setup.fields {
        key(cx, field.rules.block_stage, no_stages(rules), "this is ignored, as every stage is 0");
    }
    if !cx.game_has_no_errors {
        return;
    }
    if !cx.setup.effects().any(|of| of.kind.value == EffectKind::DecayStages) {
        for (stat, _) in cx.setup.passives().filter_map(|passive| passive.natural_stages.first()) {
            cx.report(finding(
                stat.span,
                None,
                "natural stages are ignored, as nothing has the effect `decayStages`",
            ));
        }
    }
}

fn of_tactics(cx: &mut Context, rules: &Rules, no_values: Cause) {
    const NO_VALUES: &str = "this does nothing unless the turn system is `action_value`";
    const NO_VOLLEY: &str = "this does nothing unless the rules' `strike` is `volley`";
    let no_volley = rules.strike.filter(|strike| strike.value != Strike::Volley).map(|strike| strike.key);
    key(cx, on(rules.stalemate), no_values, NO_VALUES);
    key(
        cx,
        rules
            .wait_scale
            .filter(|scale| Presence::OrNumber(scale.value.into()) != keys::action_value::SCALE.presence),
        no_values,
        NO_VALUES,
    );
    rules.categories.iter().for_each(|category| key(cx, on(category.raw), no_volley, NO_VOLLEY));
    cx.setup.moves.iter().for_each(|a_move| key(cx, on(a_move.unblockable), no_volley, NO_VOLLEY));
    let mut places = Vec::new();
    for status in &cx.setup.statuses {
        key(cx, on(status.skips_turn), no_values, NO_VALUES);
        key(cx, on(status.parries), no_volley, NO_VOLLEY);
        places.extend(status.per_stack.as_ref().and_then(|per_stack| per_stack.usage).map(|usage| {
            if usage.value == StackUse::Barrier {
                (usage.span, no_volley, NO_VOLLEY)
            } else {
                (usage.span, no_values, NO_VALUES)
            }
        }));
    }
    places.extend(
        cx.setup
            .triggers()
            .flat_map(|trigger| trigger.event)
            .filter(|event| event.value.needs_volley())
            .map(|event| (event.span, no_volley, NO_VOLLEY)),
    );
    if rules.strike.value() == Some(Strike::Volley) {
        let unused = rules
            .hit_types
            .iter()
            .flat_map(|hit_type| &hit_type.entry.id)
            .map(|id| id.span)
            .chain(on(rules.one_blow).map(|setting| setting.with_key()));
        places.extend(
            unused.map(|span| (span, rules.strike.map(|strike| strike.key), "a volley has no use for this")),
        );
    }
    for (span, cause, message) in places {
        cause.into_iter().for_each(|rule| cx.report(finding(span, rule, message)));
    }
}

/// Set if a mechanism is off, with the place of the rule that says so unless that is a default.
type Cause = Option<Option<Span>>;

fn on(setting: Maybe<bool>) -> Maybe<bool> {
    setting.filter(|flag| flag.value)
}

fn off(rule: &Maybe<bool>) -> Cause {
    rule.filter(|setting| !setting.value).map(|setting| setting.key.map(|_| setting.with_key()))
}

fn no_stages(rules: &Rules) -> Cause {
    rules.stage_max.filter(|max| max.value == 0 && rules.stage_min.value() == Some(0)).map(|max| max.key)
}

fn key<T>(cx: &mut Context, setting: Maybe<T>, cause: Cause, message: &str) {
    if let (Some(setting), Some(rule)) = (setting.filter(Setting::is_written), cause) {
        cx.report(finding(setting.with_key(), rule, message).fix(Fix::remove_item(setting.member())));
    }
}

fn finding(span: Span, rule: Option<Span>, message: &str) -> Diagnostic {
    Diagnostic::new(Rule::DisabledByRules, span, message).related(rule, "the rule is set here")
}

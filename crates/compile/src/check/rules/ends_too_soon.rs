//! A status or a field that is over before anything that it does can happen.

use std::collections::HashSet;

use tiltyard_game::vocabulary::{DurationUnit, EffectKind, Event, Kind, StatusKind, TurnSystem, effect};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::play::{Giver, Play};
use super::reachability::Place;
use super::worth::{Part, Point, Side, Worths};
use super::{Context, Doc, Example};
use crate::ast::{Category, FormulaId, Lasting, Maybe, MaybeExt, Name, Passive};

pub(super) const DOC: Doc = Doc {
    rule: Rule::EndsTooSoon,
    why: "A `duration` of 0 is the rest of this turn, and not for ever; so is 1 for a field, which counts the turn that it is set in. Under `speed_order`, by the time that a move gives it, the turn has started, its order is fixed, switches are over, and the move's user has acted. A major status that lasts 0 turns is always reported.",
    example: Some(Example {
        file: "Statuses.json",
        bad: r#"{"id": "rot", "kind": "major", "duration": 0, "triggers": [{"on": "turnStart", "effects": [{"type": "damage", "amount": 5}]}]}"#,
        good: r#"{"id": "rot", "kind": "major", "triggers": [{"on": "turnStart", "effects": [{"type": "damage", "amount": 5}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check<'a>(cx: &mut Context<'a>, play: &Play<'a>) {
    if cx.turn_system_is(TurnSystem::SpeedOrder).is_none() {
        return;
    }
    let worths = Worths::new(cx);
    let acts_again = play.has_effect(&[EffectKind::ExtraTurn, EffectKind::UseMove, EffectKind::CallMove]);
    let enters_late = play.has_effect(&[EffectKind::ForceSwitch, EffectKind::SwitchOut, EffectKind::Summon]);
    let is_speed = |stat: &str| play.rules.speed_stat.as_ref().is_some_and(|speed| speed.value == stat);
    let stats_of = |side: fn(&Category) -> &Option<Name>| -> HashSet<&str> {
        play.rules.categories.iter().flat_map(side).map(|stat| &*stat.value).collect()
    };
    let (attacks, defenses) = (stats_of(|category| &category.attack), stats_of(|category| &category.defense));
    // `has_acted` is whether everyone who has it has had its action.
    let is_too_late = |point: &Point, has_acted: bool| match point.part {
        Part::Modifier(stat, _) => {
            is_speed(stat) || (has_acted && attacks.contains(stat) && !defenses.contains(stat))
        }
        Part::Effect(trigger, _) => match trigger.event.value() {
            Some(Event::TurnStart | Event::ModifyPriority) => true,
            Some(Event::SwitchIn) => !enters_late,
            Some(
                Event::BeforeMove
                | Event::ModifyDamageDealt
                | Event::ModifyHitChance
                | Event::ModifyCritChance,
            ) => has_acted,
            _ => false,
        },
        Part::Power | Part::Other => false,
    };
    for (at, status) in cx.setup.statuses.iter().enumerate() {
        let place = (Kind::Status, at);
        let Some(duration) = short_duration(cx, play, place, &status.lasting, 1.0) else { continue };
        let has_acted = !acts_again
            && !play.givers(place).is_empty()
            && play.givers(place).iter().all(|giver| is_after_action(cx, giver));
        let points = worths.of_status(cx, status, Side::Either);
        let is_idle = !points.is_empty() && points.iter().all(|point| is_too_late(point, has_acted));
        if status.kind.value() == Some(StatusKind::Major)
            || (is_idle && !play.tests_for(Kind::Status, status.passive.entry.id_text(), None))
        {
            report(cx, &status.passive, duration, is_idle);
        }
    }
    for (at, field) in cx.setup.fields.iter().enumerate() {
        let Some(duration) = short_duration(cx, play, (Kind::Field, at), &field.lasting, 2.0) else {
            continue;
        };
        let reverses = field.rules.reverse_speed.filter(|rule| rule.value).map(|rule| rule.with_key());
        let points = worths.of_field(cx, field, Side::Either);
        let is_idle = !points.is_empty()
            && points.iter().all(|point| is_too_late(point, false) || Some(point.span) == reverses);
        if is_idle || cx.ranges[duration.0].range.high < 1.0 {
            report(cx, &field.passive, duration, is_idle);
        }
    }
}

/// The first duration that it is given with, if only moves give it and every duration is under `turns`.
fn short_duration(
    cx: &Context,
    play: &Play,
    place: Place,
    lasting: &Lasting,
    turns: f64,
) -> Option<FormulaId> {
    let of_giver =
        |giver: &Giver| -> Maybe<FormulaId> { giver.effect.get(&effect::DURATION).or(lasting.duration) };
    let givers = play.givers(place);
    let first = givers.first().map_or(lasting.duration, of_giver)?.value;
    // A fraction has its own finding.
    let is_short = |duration: FormulaId| {
        Some(cx.ranges[duration.0].range)
            .is_some_and(|range| range.high < turns && range.low >= 0.0 && range.whole)
    };
    let is_always_short = is_short(first)
        && givers.iter().all(|giver| of_giver(giver).is_some_and(|duration| is_short(duration.value)));
    (is_always_short
        && play.comes_only_from_moves(place)
        && lasting.unit.value() == Some(DurationUnit::Turns))
    .then_some(first)
}

/// Whether a move gives the status to a monster that has no move left to make this turn.
fn is_after_action(cx: &Context, giver: &Giver) -> bool {
    let a_move = &cx.setup.moves[giver.holder.1];
    let is_on_user = giver.is_on_owner(cx.setup);
    match giver.trigger.event.value() {
        Some(Event::Hit) if is_on_user => a_move.power.is_none(),
        event => is_on_user && event == Some(Event::AfterMove),
    }
}

fn report(cx: &mut Context, passive: &Passive, duration: FormulaId, is_idle: bool) {
    let (id, span) = (quoted(passive.entry.id_text()), cx.formulas[duration.0].span);
    let message = if is_idle {
        format!("{id} is over before it can act")
    } else {
        format!("{id} ends in the turn that it begins")
    };
    let finding = Diagnostic::new(Rule::EndsTooSoon, span, message).label("this is the rest of the turn");
    cx.report(finding.help("give it more turns; without a `duration` it stays until it is removed"));
}

//! A status, an ability or an item that decides the battle for its holder, with nothing to end it.

use std::collections::HashSet;

use tiltyard_game::vocabulary::effect_facts::Intent;
use tiltyard_game::vocabulary::{EffectKind, Event, Kind, Selector, StatusKind, effect};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};
use tiltyard_syntax::source::{Setting, Span};

use super::play::Play;
use super::{Context, Doc, Example};
use crate::ast::{Effect, FormulaId, MaybeExt, Status, Trigger, Value};

pub(super) const DOC: Doc = Doc {
    rule: Rule::EndlessEffect,
    why: "A status without a `duration` stays until something removes it. If it always stops its holder's moves, or always stops all damage to it, and no effect in the game removes it, then one use settles the fight. An ability or an item that does either with no `condition`, `chance` or `limit` is reported too, as is one that revives its owner every time.",
    example: Some(Example {
        file: "Statuses.json",
        bad: r#"{"id": "doze", "kind": "major", "triggers": [{"on": "beforeMove", "effects": [{"type": "cancelAction"}]}]}"#,
        good: r#"{"id": "doze", "kind": "major", "duration": 2, "triggers": [{"on": "beforeMove", "effects": [{"type": "cancelAction"}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check<'a>(cx: &mut Context<'a>, play: &Play<'a>) {
    // Each by its status and its kind, where `None` is any.
    let removals = cx.setup.effects().filter(|of| {
        matches!(of.kind.value.facts().intent, Intent::AgainstItsStatus)
            || matches!(of.kind.value, EffectKind::RemoveStacks | EffectKind::Arc)
    });
    let removed: HashSet<_> = removals
        .map(|of| {
            (
                cx.symbols.find_name(Kind::Status, &of.get(&effect::STATUS)),
                of.get::<StatusKind>(&effect::KIND).value(),
            )
        })
        .collect();
    for (at, status) in cx.setup.statuses.iter().enumerate() {
        let (place, kind) = ((Kind::Status, at), status.kind.value());
        let givers = play.givers(place);
        let is_timed = status.lasting.duration.is_some()
            || (!givers.is_empty()
                && givers.iter().all(|giver| giver.effect.get::<Value>(&effect::DURATION).is_some()));
        let is_removed = [(None, None), (None, kind), (Some(at), None), (Some(at), kind)]
            .iter()
            .any(|filter| removed.contains(filter));
        if is_timed || is_removed || play.had_from_start.contains(&place) {
            continue;
        }
        if let (Some((span, does)), Some(id)) = (of_status(cx, status), &status.passive.entry.id) {
            let finding = Diagnostic::new(
                Rule::EndlessEffect,
                id.span,
                format!("{} {does}, and never ends", quoted(&id.value)),
            );
            cx.report(
                finding
                    .related(span, "this always happens")
                    .help("give it a `duration`; 0 is the rest of the turn"),
            );
        }
    }
    for passive in cx.setup.abilities.iter().chain(&cx.setup.items) {
        let uses_up = |of: &Effect| of.kind.value == EffectKind::ConsumeItem;
        for trigger in passive.triggers.iter().filter(|trigger| !trigger.effects.iter().any(uses_up)) {
            if let Some((span, does)) = of_trigger(cx, trigger).or_else(|| revival(cx, trigger)) {
                let finding = Diagnostic::new(
                    Rule::EndlessEffect,
                    span,
                    format!("{} {does}", quoted(passive.entry.id_text())),
                );
                cx.report(finding.help("give the trigger a `condition`, a `chance` or a `limit`"));
            }
        }
    }
}

const STOPS_MOVES: &str = "stops all its holder's moves";
const STOPS_HITS: &str = "stops every hit on its holder";

/// The part of a status that settles a fight, and what it does.
fn of_status(cx: &Context, status: &Status) -> Option<(Span, &'static str)> {
    let skips = status.skips_turn.filter(|skips| skips.value).map(|skips| skips.with_key());
    let blocks = status.block_move.filter(|rule| cx.ranges[rule.value.0].range.truth() == Some(true));
    let of_triggers = || status.passive.triggers.iter().find_map(|trigger| of_trigger(cx, trigger));
    skips.or(blocks.map(|rule| rule.with_key())).map(|span| (span, STOPS_MOVES)).or_else(of_triggers)
}

fn of_trigger(cx: &Context, trigger: &Trigger) -> Option<(Span, &'static str)> {
    let event = trigger.event.value().filter(|_| cx.is_unconditional(trigger))?;
    let is_zero = |factor: Setting<FormulaId>| cx.ranges[factor.value.0].range.single() == Some(0.0);
    trigger.effects.iter().find_map(|of| {
        let does = match (of.kind.value, event) {
            (EffectKind::CancelAction, Event::BeforeMove | Event::BeforeAct) => STOPS_MOVES,
            (EffectKind::Prevent, Event::Targeted | Event::ModifyDamageTaken) => STOPS_HITS,
            (EffectKind::MultiplyDamage, Event::ModifyDamageTaken) if is_zero(of.get(&effect::VALUE)?) => {
                STOPS_HITS
            }
            _ => return None,
        };
        Some((of.kind.span, does))
    })
}

/// A status is lost on fainting, so only an ability or an item can do this for ever.
fn revival(cx: &Context, trigger: &Trigger) -> Option<(Span, &'static str)> {
    let is_sure = trigger.event.value() == Some(Event::Fainted) && cx.is_unconditional(trigger);
    let revives =
        |of: &&Effect| of.kind.value == EffectKind::Revive && trigger.target_of(of) == Selector::Owner;
    let revive = trigger.effects.iter().find(revives).filter(|_| is_sure)?;
    Some((revive.kind.span, "revives its holder every time that it faints"))
}

//! An entry that is in play and can do nothing.

use std::collections::HashSet;

use tiltyard_game::vocabulary::{
    EffectKind, Event, Function, Kind, MoveField, MoveTarget, StatusKind, Word, effect,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule, quoted};

use super::play::Play;
use super::worth::{Part, Point, Side, Worth, Worths};
use super::{Context, Doc, Example, Reported};
use crate::ast::{Entry, MaybeExt, Move, Trigger};
use crate::check::Meaning;

pub(super) const DOC: Doc = Doc {
    rule: Rule::DoesNothing,
    why: "It has no power and no effect, or only multipliers of 1; or it is a move that has nobody to be aimed at under the rules, always misses, or always cancels itself. An entry that a formula tests for, by its id, its flag or its kind, is not reported, nor is one that logs a message. Nor is a move that is there to wait: the fallback move, a command, one that is aimed at its user and costs nothing, or one whose id has the word `wait`, `pass`, `skip`, `idle` or `nothing`.",
    example: Some(Example {
        file: "Items.json",
        bad: r#"{"id": "charm", "statModifiers": {"atk": 1}}"#,
        good: r#"{"id": "charm", "statModifiers": {"atk": 1.1}}"#,
    }),
    fix: Some("Unsafe: removes an `accuracy` of 0, so that the move never misses."),
};

const WORDS_FOR_WAITING: [&str; 5] = ["wait", "pass", "skip", "idle", "nothing"];

pub(super) fn check<'a>(cx: &mut Context<'a>, play: &Play<'a>) {
    let (setup, worths, rules) = (cx.setup, Worths::new(cx), play.rules);
    // A misspelt key, say, is the likelier cause.
    let explained = Reported::of(cx.diagnostics, |_| true);
    let for_waiting: HashSet<_> =
        rules.fallback_move.iter().chain(&rules.commands).map(|name| &*name.value).collect();
    let arcs = play.effects().filter(|of| of.kind.value == EffectKind::Arc);
    let spent: HashSet<_> =
        arcs.filter_map(|of| cx.symbols.find_name(Kind::Status, &of.get(&effect::STATUS))).collect();
    let counts_statuses = cx.reads(
        |meaning| matches!(meaning, Meaning::Call(Function::StatusCount, arguments) if arguments.len() == 1),
    );
    let counts_items = cx.reads(
        |meaning| matches!(meaning, Meaning::Call(Function::HasItem, arguments) if arguments.len() == 1),
    );
    let reads_names = cx.reads(|meaning| matches!(meaning, Meaning::MoveField(MoveField::Name)));
    let zero_misses = cx.hit_chance_at(0.0) <= 0.0;
    let is_tested = |kind, id: &'a str| play.tests_for(kind, id, None);
    for ((kind, at), entry, triggers) in
        play.entries().filter(|(_, entry, _)| !explained.has_any_in(entry.span))
    {
        let (points, has_another_use) = match kind {
            Kind::Move => {
                let a_move = &setup.moves[at];
                if let Some(finding) = unusable(cx, play, a_move, zero_misses) {
                    cx.report(finding);
                    continue;
                }
                let is_tested = reads_names
                    || a_move.flags.iter().any(|flag| is_tested(Kind::Flag, &flag.value))
                    || a_move.category.as_ref().is_some_and(|category| {
                        is_tested(Kind::Category, &category.value)
                            && cx.harmless_category(&a_move.category).is_some()
                            && a_move.accuracy.is_none()
                    });
                (
                    worths.of_move(cx, a_move),
                    is_tested || for_waiting.contains(entry.id_text()) || is_for_waiting(a_move),
                )
            }
            Kind::Ability => (worths.of_passive(cx, &setup.abilities[at], Side::Either), false),
            Kind::Item => (worths.of_passive(cx, &setup.items[at], Side::Either), counts_items),
            Kind::Status => {
                let status = &setup.statuses[at];
                let is_counted = counts_statuses
                    || status.kind.value().is_some_and(|kind| is_tested(Kind::StatusKind, kind.text()));
                let is_attachment =
                    status.kind.value() == Some(StatusKind::Attachment) && !status.flags.is_empty();
                (
                    worths.of_status(cx, status, Side::Either),
                    is_counted || is_attachment || spent.contains(&at),
                )
            }
            // One of a group at least pushes the others out.
            _ => (worths.of_field(cx, &setup.fields[at], Side::Either), setup.fields[at].group.is_some()),
        };
        if !(has_another_use || is_tested(kind, entry.id_text()) || acts(&points, triggers)) {
            cx.report(idle(kind, entry, &points));
        }
    }
}

fn acts(points: &[Point], triggers: &[Trigger]) -> bool {
    let tells =
        |point: &Point| matches!(point.part, Part::Effect(_, of) if of.kind.value == EffectKind::Message);
    Worth::of_all(points) != Worth::Nothing
        || points.iter().any(tells)
        || triggers.iter().any(|trigger| trigger.message.is_some())
}

fn idle(kind: Kind, entry: &Entry, points: &[Point]) -> Diagnostic {
    let message = format!("the {} {} does nothing", kind.name(), quoted(entry.id_text()));
    let finding =
        Diagnostic::new(Rule::DoesNothing, entry.id.as_ref().map_or(entry.span, |id| id.span), message);
    let help = if kind == Kind::Move {
        "give it a `power`, or a trigger with effects"
    } else {
        "give it `statModifiers`, or a trigger with effects"
    };
    finding.related(points.first().map(|point| point.span), "this changes nothing by itself").help(help)
}

fn is_for_waiting(a_move: &Move) -> bool {
    let is_free = [a_move.pp, a_move.cooldown].iter().all(|limit| limit.value() == Some(0))
        && a_move.costs.is_empty()
        && a_move.charge.is_none();
    let mut words = a_move.entry.id_text().split(|letter: char| !letter.is_alphabetic());
    (is_free && a_move.target.value() == Some(MoveTarget::User) && a_move.triggers.is_empty())
        || words.any(|word| WORDS_FOR_WAITING.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// Why a move never gets as far as doing what it says. `zero_misses` is whether an accuracy of 0 never hits.
fn unusable(cx: &Context, play: &Play, a_move: &Move, zero_misses: bool) -> Option<Diagnostic> {
    let (rules, target) = (play.rules, a_move.target?);
    let nothing = |span, message: &str| Diagnostic::new(Rule::DoesNothing, span, message);
    let effects = || a_move.triggers.iter().flat_map(Trigger::all_effects).map(|(of, _)| of);
    if matches!(target.value, MoveTarget::Ally | MoveTarget::AllAllies) && !cx.has_allies() {
        let lonely =
            nothing(target.with_key(), "this move can never be used: no monster has an ally on the field");
        let rule = rules.active.written().map(|active| active.with_key());
        return Some(
            lonely.related(rule, "the rule is set here").help("aim it at `self`, or raise `team.active`"),
        );
    }
    if target.value == MoveTarget::FaintedAlly && cx.largest_team == Some(1) {
        return Some(nothing(target.with_key(), "this move can never be used: a team has one member"));
    }
    if let Some(accuracy) =
        a_move.accuracy.filter(|accuracy| accuracy.value == 0.0 && target.value.may_be_enemy())
        && zero_misses
    {
        let misses = nothing(accuracy.with_key(), "with an `accuracy` of 0 this move always misses");
        return Some(
            misses.help("a move without the key never misses").fix(Fix::remove_item(accuracy.member())),
        );
    }
    if let Some(power) = a_move.power.filter(|power| cx.ranges[power.value.0].range.high <= 0.0) {
        return Some(nothing(power.span, "this power is never above 0, so the move deals no damage"));
    }
    let always_cancels = |trigger: &&Trigger| {
        trigger.event.value() == Some(Event::BeforeMove)
            && cx.is_unconditional(trigger)
            && matches!(&trigger.effects[..], [only] if only.kind.value == EffectKind::CancelAction)
    };
    let cancel = a_move
        .triggers
        .iter()
        .find(always_cancels)
        .filter(|_| a_move.power.is_some() || effects().nth(1).is_some())?;
    Some(
        nothing(cancel.effects.first()?.kind.span, "this move always cancels itself")
            .help("give the trigger a `condition`"),
    )
}

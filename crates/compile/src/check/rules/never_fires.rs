//! A trigger whose event cannot happen in this game, or to this entry.

use tiltyard_game::vocabulary::{EffectKind, Event, Kind, StackUse, StatusKind, Strike, Word, effect};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use super::play::Play;
use super::reachability::Place;
use super::{Context, Doc, Example};
use crate::ast::{FormulaId, MaybeExt, Move, Trigger};

pub(super) const DOC: Doc = Doc {
    rule: Rule::NeverFires,
    why: "Many events need something else in the game: an ally on the field, a bench, a revive, a move that can miss, a critical hit. Others come before a status or a field can be there, or do not come to a move without a power or an accuracy. A `chance` that is never above 0 is reported too.",
    example: Some(Example {
        file: "Items.json",
        bad: r#"{"id": "charm", "triggers": [{"on": "allyFainted", "effects": [{"type": "statStage", "stat": "atk", "stages": 1}]}]}"#,
        good: r#"{"id": "charm", "triggers": [{"on": "enemyFainted", "effects": [{"type": "statStage", "stat": "atk", "stages": 1}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check<'a>(cx: &mut Context<'a>, play: &Play<'a>) {
    let in_game: Vec<_> = Event::ALL
        .iter()
        .map(|&event| play.hears(&[event]).then(|| why_not_in_game(cx, play, event)).flatten())
        .collect();
    let any_may_miss = any_may_miss(play);
    let has_recipes = play.moves().any(|a_move| a_move.recipe.is_some());
    for (place, entry, triggers) in play.entries() {
        let comes_late = matches!(place.0, Kind::Status | Kind::Field) && play.comes_only_from_moves(place);
        let hurts =
            triggers.iter().flat_map(Trigger::all_effects).any(|(of, _)| of.kind.value.facts().can_knock_out);
        for trigger in triggers {
            let Some(event) = trigger.event else { continue };
            let in_entry = match place {
                // What it inherits may be of use to other entries.
                _ if !entry.span.contains(trigger.span) => None,
                // A derived move may inherit the triggers.
                (Kind::Move, at) if !has_recipes => {
                    why_not_in_move(play, &cx.setup.moves[at], event.value, any_may_miss, hurts)
                }
                _ if comes_late => why_too_early(cx, play, place, event.value),
                _ => None,
            };
            if let Some(why) = in_entry.or(in_game[event.value.index()]) {
                cx.report(Diagnostic::new(
                    Rule::NeverFires,
                    event.span,
                    format!("this trigger never fires: {why}"),
                ));
            }
            let of_effects = trigger.all_effects().map(|(of, _)| of.get::<FormulaId>(&effect::CHANCE));
            for chance in of_effects.chain([trigger.chance]).flatten() {
                // Triggers can add to the chance of a status.
                let may_rise = Some(chance.span) != trigger.chance.map(|own| own.span)
                    && play.hears(&[Event::ModifyStatusChance, Event::ModifyStatusChanceTaken]);
                if cx.ranges[chance.value.0].range.high <= 0.0 && !may_rise {
                    let never = Diagnostic::new(
                        Rule::NeverFires,
                        chance.with_key(),
                        "this chance is never above 0, so it never comes up",
                    );
                    cx.report(never.help("without a `chance` it is certain"));
                }
            }
        }
    }
}

/// Whether even a move without an accuracy can miss.
fn any_may_miss(play: &Play) -> bool {
    play.hears(&[Event::ModifyHitChance, Event::ModifyHitChanceTaken])
        || play.moves().any(|a_move| {
            a_move.recipe.is_some()
                || a_move.charge.as_ref().is_some_and(|charge| charge.invulnerable.value() == Some(true))
        })
}

fn why_not_in_game(cx: &Context, play: &Play, event: Event) -> Option<&'static str> {
    use EffectKind::*;
    use Event::*;
    let rules = play.rules;
    let has = |kind| play.reached.iter().any(|place| place.0 == kind);
    let stacks = || cx.setup.statuses.iter().filter_map(|status| status.per_stack.as_ref()?.usage.value());
    let heals = || {
        play.has_effect(&[Heal, SetHp, BalanceHp, SwapHp, DrainHp])
            || play.hears(&[ModifyStatusEffects, ModifyFieldEffects])
            || stacks().any(|usage| usage == StackUse::Healing)
    };
    let switches =
        rules.switching.value() != Some(false) || play.has_effect(&[ForceSwitch, EffectKind::SwitchOut]);
    let (happens, why) = match event {
        AllyFainted | AllyDamaged => (
            cx.has_allies() || play.reaches_bench,
            "only an ally on the field hears this, and there is never one",
        ),
        AllyUsedMove => (cx.has_allies(), "no monster has an ally on the field"),
        Revived | AllyRevived | EnemyRevived => (play.has_effect(&[Revive]), "nothing in play revives"),
        Healed | ModifyHealing => (heals(), "nothing in play heals"),
        Drained => (play.has_effect(&[DrainHp]), "nothing in play has a `drainHp`"),
        ModifyStages | StageChanged => (play.has_effect(&[StatStage]), "nothing in play changes a stage"),
        StatusApplied
        | StatusRemoved
        | StatusInflicted
        | BeforeStatus
        | ModifyStatusEffects
        | ModifyStatusChance
        | ModifyStatusChanceTaken => (has(Kind::Status), "nothing in play applies a status"),
        ModifyStackAmount => (stacks().next().is_some(), "no status has `perStack`"),
        FieldSet | FieldRemoved | ModifyFieldEffects => (has(Kind::Field), "nothing in play sets a field"),
        Event::SwitchOut => (cx.has_bench() && switches, "no monster can switch out in this game"),
        Missed => (any_may_miss(play) || play.moves().any(has_accuracy), "no move has an `accuracy`"),
        TookCrit => (cx.crits_happen(), "no hit can be critical"),
        Charging => (play.moves().any(charges), "no move charges"),
        Depleted => (!rules.resources.is_empty(), "the rules have no `resources`"),
        _ => return None,
    };
    (!happens).then_some(why)
}

fn has_accuracy(a_move: &Move) -> bool {
    a_move.accuracy.is_some() || a_move.accuracy_formula.is_some()
}

fn charges(a_move: &Move) -> bool {
    a_move.charge.is_some() || a_move.wind_up.is_some()
}

/// `hurts` is whether one of its effects can knock a monster out.
fn why_not_in_move(
    play: &Play,
    a_move: &Move,
    event: Event,
    any_may_miss: bool,
    hurts: bool,
) -> Option<&'static str> {
    // In a volley a trigger can give a move its power, and allies can be missed.
    let is_volley = play.rules.strike.value() == Some(Strike::Volley);
    let has_power = a_move.power.is_some() || is_volley;
    let is_rolled = has_accuracy(a_move)
        && (is_volley
            || play.rules.miss_allies.value() == Some(true)
            || a_move.target.value()?.may_be_enemy());
    let (happens, why) = match event {
        Event::Missed => (is_rolled || any_may_miss, "this move never misses"),
        Event::ModifyDamageDealt | Event::ModifyCritChance => (has_power, "this move has no power"),
        Event::KnockedOut => (has_power || hurts, "this move deals no damage"),
        Event::Charging => (charges(a_move), "this move has no `charge`"),
        _ => return None,
    };
    (!happens).then_some(why)
}

/// For a status or a field that only moves give.
fn why_too_early(cx: &Context, play: &Play, (kind, at): Place, event: Event) -> Option<&'static str> {
    let is_lost_on_bench = kind == Kind::Status && {
        let status = &cx.setup.statuses[at];
        // One with a flag may be passed to the monster that comes in.
        status.flags.is_empty()
            && status.kind.value() != Some(StatusKind::Major)
            && status.kept_on_bench.value() == Some(false)
    };
    match event {
        Event::BattleStart => Some("only moves give this, and the battle has begun by then"),
        Event::SwitchIn if is_lost_on_bench && !play.reaches_bench => {
            Some("this status is lost on switching out; for the moment that it is given, use `statusApplied`")
        }
        _ => None,
    }
}

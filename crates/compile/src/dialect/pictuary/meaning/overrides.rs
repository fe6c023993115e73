//! Which way an override works, and for how long: on the damage dealt or taken, for one use or from then on.

use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::source::Setting;

use super::aim;
use super::hints::Hints;
use crate::dialect::pictuary::findings::{doubtful, meant, reworded};
use crate::dialect::pictuary::model::{Block, Does, Override, Test, When};
use crate::dialect::pictuary::vocabulary::{Mechanic, Target, TriggerEvent};

#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    /// A move that deals standard damage.
    Attack,
    /// With whether any of its blocks is aimed at the opponent.
    OtherMove { is_aimed: bool },
    /// With whether the same trigger stops the blow that sets it off.
    Ability { absorbs: bool },
}

/// What a block stands in.
pub struct Surroundings<'a> {
    pub holder: Holder,
    pub event: Option<TriggerEvent>,
    /// Those of its trigger.
    pub tests: &'a [Test],
    /// Whether another block does its owner some good, for which this one could be the price.
    pub has_other_gain: bool,
    pub hints: &'a Hints,
}

pub fn settle(block: &mut Block, around: &Surroundings, diagnostics: &mut Diagnostics) {
    multiplier(block, around, diagnostics);
    match around.holder {
        Holder::Ability { .. } => in_ability(block, around, diagnostics),
        _ => in_move(block, around, diagnostics),
    }
}

/// Runs a multiplier on the damage that a monster takes, or on the damage that it deals.
fn turn(
    block: &mut Block,
    factor: f64,
    is_taken: bool,
    target: Target,
    why: &str,
    diagnostics: &mut Diagnostics,
) {
    let (mechanic, does, verb) = match is_taken {
        true => (Mechanic::DamageCalculation, Override::DamageTaken(factor), "takes"),
        false => (Mechanic::DamageMultiplier, Override::DamageDealt(factor), "deals"),
    };
    let whom = if target == Target::Own { "its owner" } else { "the opponent" };
    let message =
        format!("{why}; it runs as `{}`: ×{factor} on the damage that {whom} {verb}", mechanic.text());
    let fix = match (target == block.target, block.does == Does::Override(does.clone())) {
        (true, _) => reworded(block.word_span, mechanic.text()),
        (false, true) => reworded(block.target_span, target.text()),
        (false, false) => None,
    };
    diagnostics.push(meant(block.word_span.unwrap_or(block.head), message).fix(fix));
    (block.does, block.target) = (Does::Override(does), target);
}

fn multiplier(block: &mut Block, around: &Surroundings, diagnostics: &mut Diagnostics) {
    let Surroundings { holder, event, has_other_gain, hints, .. } = *around;
    let (is_own, is_ability) = (block.target == Target::Own, matches!(holder, Holder::Ability { .. }));
    let is_struck = event.is_some_and(TriggerEvent::is_blow_taken);
    let is_striking = is_ability && event.is_some_and(TriggerEvent::is_own_move);
    let is_about_move = around.tests.iter().chain(&block.test()).any(Test::is_about_move);
    let has_period = block.turns.is_some() || matches!(block.when.value, When::Later(_) | When::RestOfBattle);
    let place = block.word_span.unwrap_or(block.head);
    let help = "`damageCalculation` multiplies the damage that it takes";
    match block.does {
        Does::Override(Override::DamageDealt(factor @ ..1.0)) if is_own => {
            let is_guard = is_struck
                || (!is_striking && (hints.is_about_damage_taken() || block.when.value == When::ThisTurn))
                || (!is_striking && holder != Holder::Attack && (is_about_move || !has_other_gain));
            if is_guard {
                let why = "`damageMultiplier` would weaken its owner's own attacks, and this is a defence";
                turn(block, factor, true, Target::Own, why, diagnostics);
            } else if !hints.has_any("deal deals dealt dealing") {
                let message = format!(
                    "this `damageMultiplier` weakens its owner: the damage that it deals is ×{factor}"
                );
                diagnostics.push(doubtful(place, message).help(help));
            }
        }
        Does::Override(Override::DamageDealt(factor @ ..1.0)) if is_struck && !has_period => {
            let why =
                "`damageMultiplier` would only weaken the attacker's later moves, and this is a defence";
            turn(block, factor, true, Target::Own, why, diagnostics);
        }
        Does::Override(Override::DamageDealt(factor))
            if factor > 1.0 && block.is_aimed_at_opponent() && !is_struck =>
        {
            let is_taken = matches!(holder, Holder::OtherMove { .. }) || (has_period && !is_ability);
            let target = if is_taken { block.target } else { Target::Own };
            turn(
                block,
                factor,
                is_taken,
                target,
                "this `damageMultiplier` would strengthen the opponent's attacks",
                diagnostics,
            );
        }
        Does::Override(Override::DamageDealt(factor)) if factor > 1.0 && is_own => {
            let is_unclear = is_struck && !has_period && holder != Holder::Ability { absorbs: true };
            if is_unclear || (!is_struck && !has_other_gain && is_about_move && hints.is_about_damage_taken())
            {
                let message = format!(
                    "this `damageMultiplier` leaves blows on its owner as they are: it makes the damage that it deals ×{factor}"
                );
                diagnostics.push(doubtful(place, message).help(help));
            }
        }
        Does::Override(Override::DamageTaken(factor)) if factor > 1.0 && is_own && !is_struck => {
            let is_boost = match holder {
                Holder::Attack => block.is_certain() || block.test().is_some(),
                _ => is_striking || !has_other_gain,
            };
            if is_boost && !has_period && !hints.is_about_damage_taken() {
                let why = "`damageCalculation` would make its owner take more, and this is a boost";
                turn(block, factor, false, Target::Own, why, diagnostics);
            }
        }
        _ => {}
    }
}

fn in_move(block: &mut Block, around: &Surroundings, diagnostics: &mut Diagnostics) {
    use Override::*;
    let is_attack = around.holder == Holder::Attack;
    let is_open_ended = block.turns.is_none()
        && matches!(
            block.when.value,
            When::Always | When::If(_) | When::On(TriggerEvent::OnHit | TriggerEvent::AfterMoveUse)
        );
    if is_attack
        && is_open_ended
        && block.is_aimed_at_opponent()
        && matches!(block.does, Does::Override(CritsDealt(_) | SureHit))
    {
        aim(block, Target::Own, "this is about the move's own hit", diagnostics);
    }
    if block.target != Target::Own {
        return;
    }
    let is_about_use = match block.does {
        Does::Priority(_) | Does::Override(Priority(_) | Bracket(_)) => true,
        Does::Override(CritsDealt(_) | DamageDealt(_) | SureHit) => is_attack,
        _ => false,
    };
    let place = block.word_span.unwrap_or(block.head);
    let for_a_turn = "the condition `thisTurn` ends it with the turn, and `restOfBattle` keeps it";
    match (&block.does, &block.when.value) {
        (_, When::ThisTurn) if is_about_use => block.when.value = When::Always,
        (Does::Override(DamageDealt(_)), When::On(TriggerEvent::OnCritical)) if is_about_use => {
            block.when.value = When::If(Test::Critical);
        }
        (_, When::On(TriggerEvent::OnHit)) if is_about_use && is_open_ended => {
            let message = "after the hit this could only change later moves, so it runs as `always`: for this use of the move";
            diagnostics.push(meant(block.when.span, message).fix(reworded(Some(block.when.span), "always")));
            block.when.value = When::Always;
        }
        (Does::Override(SureHit), _) if around.holder == Holder::OtherMove { is_aimed: false } => {
            diagnostics.push(meant(place, "`accuracyBypass` would keep moves from missing the user; it runs as: the user's moves cannot miss"));
            block.does = Does::Override(SureAim);
        }
        (Does::Override(Absorption | DamageTaken(0.0)), _) if is_open_ended => {
            let message = "this would stop damage for as long as the user stays in, so it runs for this turn only";
            diagnostics.push(meant(place, message).help(for_a_turn));
            block.turns = Some(Setting { value: 0, span: place, key: None });
        }
        (Does::Override(Reflection(_) | Redirection | DamageTaken(..1.0)), _) if is_open_ended => diagnostics
            .push(doubtful(place, "this lasts for as long as the user stays in, and not for one turn").help(for_a_turn)),
        (Does::Override(CritsTaken("0")), _) if is_attack && is_open_ended => diagnostics.push(doubtful(
            place,
            "this move can still be critical: `false` keeps its user from taking critical hits while it stays in",
        )),
        _ => {}
    }
}

fn in_ability(block: &mut Block, around: &Surroundings, diagnostics: &mut Diagnostics) {
    let place = block.word_span.unwrap_or(block.head);
    match block.does {
        _ if block.target != Target::Own => {}
        Does::Override(Override::SureHit) if around.event.is_some_and(TriggerEvent::is_own_move) => {
            diagnostics.push(meant(place, "`accuracyBypass` would keep moves from missing its owner; it runs as: its own moves cannot miss"));
            block.does = Does::Override(Override::SureAim);
        }
        Does::Override(Override::SureHit)
            if around.hints.has_any("its own never") && !around.hints.has_any("it against") =>
        {
            let message = "`accuracyBypass` keeps the opponent's moves from missing this monster; its own can still miss";
            diagnostics.push(
                doubtful(place, message).help("under the event `beforeMoveUse` it is about its own moves"),
            );
        }
        _ => {}
    }
}

//! What a move's blocks mean: whom they are aimed at, whom they test, and what they say twice.

use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::diagnostic::{Diagnostics, Fix};
use tiltyard_syntax::source::Setting;

use super::hints::Hints;
use super::overrides::{Holder, Surroundings};
use super::{aim, damage, overrides, own_event, settle_target, settle_turns};
use crate::dialect::pictuary::findings::{doubtful, meant, reworded};
use crate::dialect::pictuary::model::{Block, Does, Move, Override, Test, When};
use crate::dialect::pictuary::vocabulary::{Ailment, Target, TriggerEvent};

pub fn settle(a_move: &mut Move, diagnostics: &mut Diagnostics) {
    let hints = Hints::of(&a_move.description);
    a_move.blocks.iter_mut().for_each(|block| target(block, diagnostics));
    charge(a_move, diagnostics);
    damage::settle(a_move, diagnostics);
    let holder = match (a_move.strikes().is_empty(), a_move.blocks.iter().any(Block::is_aimed_at_opponent)) {
        (false, _) => Holder::Attack,
        (true, is_aimed) => Holder::OtherMove { is_aimed },
    };
    let gains = a_move.blocks.iter().filter(|block| block.is_gain()).count();
    let gives_turn = a_move.blocks.iter().any(|block| block.does == Does::Override(Override::ExtraTurn));
    for block in &mut a_move.blocks {
        settle_turns(block, own_event(block) == Some(TriggerEvent::EndOfTurn), diagnostics);
        let has_other_gain = gains > usize::from(block.is_gain());
        let around =
            Surroundings { holder, event: own_event(block), tests: &[], has_other_gain, hints: &hints };
        overrides::settle(block, &around, diagnostics);
        subject(block, holder == Holder::Attack, &hints, diagnostics);
        match (&mut block.does, &block.when.value) {
            // The format's one example of this, which pays for an extra turn, says that the user skips a turn.
            (Does::Inflict { status, costs_move, .. }, When::Later(_)) => {
                *costs_move = gives_turn && block.target == Target::Own && status == Ailment::Paralyze.text();
            }
            (Does::Field { .. }, When::On(TriggerEvent::OnSwitchIn)) => {
                let message = "this condition would set the field effect only when the user comes back, so it runs as `always`";
                diagnostics
                    .push(meant(block.when.span, message).fix(reworded(Some(block.when.span), "always")));
                block.when.value = When::Always;
            }
            _ => {}
        }
    }
    priority(a_move, diagnostics);
}

fn target(block: &mut Block, diagnostics: &mut Diagnostics) {
    settle_target(block, diagnostics);
    if own_event(block).is_some_and(TriggerEvent::is_blow_taken) {
        return;
    }
    let is_cost = matches!(block.when.value, When::On(TriggerEvent::AfterMoveUse) | When::Charging);
    match (&block.does, block.target_span.map(|_| block.target)) {
        (Does::Counter(..), _) => {}
        (Does::Recoil(_), Some(Target::Opponent | Target::Attacker)) => {
            aim(block, Target::Own, "recoil hurts the move's user", diagnostics)
        }
        (_, Some(Target::Attacker)) if !block.is_harmful() => {
            aim(block, Target::Own, "in a move the `attacker` is its user", diagnostics)
        }
        (_, Some(Target::Attacker)) => diagnostics.push(
            doubtful(
                block.target_place(),
                "a move has no `attacker` but its user; this block runs on the opponent",
            )
            .help("write `opponent` or `self`"),
        ),
        (Does::Stats(_), None) if is_cost && block.target != Target::Own => {
            aim(block, Target::Own, "this has no `target`, and its condition is that of a cost", diagnostics)
        }
        (&Does::Override(Override::Healing(_)), None)
            if !is_cost && block.when.value != When::RestOfBattle =>
        {
            aim(block, Target::Opponent, "this spoils healing and has no `target`", diagnostics)
        }
        _ => {}
    }
}

fn charge(a_move: &mut Move, diagnostics: &mut Diagnostics) {
    let waits =
        a_move.blocks.iter().find(|block| matches!(block.when.value, When::Charging | When::AfterCharging));
    if let Some(span) = waits.map(|block| block.when.span).filter(|_| a_move.flag("charging").is_none()) {
        let message =
            "this condition needs the flag `charging`, so the move runs with it and charges for a turn";
        diagnostics.push(meant(span, message).help("add `charging` to its `flags`"));
        a_move.flags.push(Setting { value: "charging".into(), span, key: None });
    }
}

/// The format tests statuses only in abilities, where they are the owner's.
fn subject(block: &mut Block, is_attack: bool, hints: &Hints, diagnostics: &mut Diagnostics) {
    let Some(test @ (Test::Status(_) | Test::Afflicted)) = block.test().filter(|_| !block.names_subject)
    else {
        return;
    };
    let is_on_hit = block.is_aimed_at_opponent()
        || (is_attack
            && matches!(block.does, Does::Override(Override::DamageDealt(_) | Override::CritsDealt(_))));
    let is_one_status = matches!(block.when.value, When::If(Test::Status(_)));
    let word = match block.when.value {
        When::WhileFrozen => "whileFrozen",
        _ if is_one_status => "ifStatus:",
        _ => "whenStatusAfflicted",
    };
    let help = "the description can say whose status it is, as in \"if the user is burned\"";
    match hints.tests_opponent(&test) {
        Some(false) => {}
        None if !is_on_hit && (!is_attack || matches!(block.does, Does::Cure(_))) => {}
        None if !(is_on_hit && is_one_status) => diagnostics.push(
            doubtful(block.when.span, format!("`{word}` tests the move's user here, and not its target"))
                .help(help),
        ),
        said => {
            let why =
                if said.is_some() { "the description says so" } else { "the block is about the hit on it" };
            let finding =
                meant(block.when.span, format!("`{word}` runs as a test of the opponent here, as {why}"));
            diagnostics.push(if said.is_some() { finding } else { finding.help(help) });
            block.when.value = When::If(Test::Opponent(Box::new(test)));
        }
    }
}

/// The key, the flag and a block can each give the same priority.
fn priority(a_move: &mut Move, diagnostics: &mut Diagnostics) {
    let own = a_move.priority;
    let added = |block: &Block| match block.does {
        Does::Priority(more) | Does::Override(Override::Priority(more)) if block.target == Target::Own => {
            Some(more)
        }
        _ => None,
    };
    a_move.blocks.retain(|block| {
        let is_repeat =
            own.value != 0 && added(block) == Some(own.value) && block.is_certain() && block.turns.is_none();
        if is_repeat {
            let message = format!(
                "this block repeats the move's `priority`, which runs as {:+} and not as twice that",
                own.value
            );
            diagnostics.push(meant(block.head, message).fix(Fix::remove_item(block.span).safe_if(true)));
        }
        !is_repeat
    });
    let has_block = a_move
        .blocks
        .iter()
        .any(|block| added(block).is_some() || matches!(block.does, Does::Override(Override::Bracket(_))));
    if let Some(span) = a_move.flag("priority").map(|flag| flag.span).filter(|_| own.value == 0 && !has_block)
    {
        let fix = own.is_written().then(|| Fix::replace(own.span, "1").safe_if(true));
        diagnostics.push(
            meant(span, "this move has the flag `priority` and a priority of 0, so it runs at +1").fix(fix),
        );
        a_move.priority.value = 1;
    }
}

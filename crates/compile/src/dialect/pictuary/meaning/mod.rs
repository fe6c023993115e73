//! Settles what the blocks of a move or an ability mean together, where taken one by one they would run as
//! something that nobody meant. Each such reading is a finding.

mod abilities;
mod damage;
pub mod hints;
mod moves;
mod overrides;

pub use abilities::settle as settle_ability;
pub use moves::settle as settle_move;
use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::diagnostic::{Diagnostics, counted};

use super::findings::{idle, meant, reworded};
use super::model::{Block, Does, When};
use super::vocabulary::{Target, TriggerEvent};

/// Aims a block elsewhere. `why` says what is wrong with its target.
fn aim(block: &mut Block, target: Target, why: &str, diagnostics: &mut Diagnostics) {
    let message = format!("{why}, so this block runs with the target `{}`", target.text());
    diagnostics.push(meant(block.target_place(), message).fix(reworded(block.target_span, target.text())));
    block.target = target;
}

/// The targets that are wrong wherever the block stands.
fn settle_target(block: &mut Block, diagnostics: &mut Diagnostics) {
    match block.does {
        Does::Counter(..) if !block.is_aimed_at_opponent() => {
            aim(block, Target::Opponent, "a counter returns damage to the opponent", diagnostics)
        }
        Does::Pp(1.., _) if block.target_span.is_none() => {
            aim(block, Target::Own, "this restores PP and has no `target`", diagnostics)
        }
        _ => {}
    }
}

/// Keeps a duration only where something can last. `repeats` is whether the block's event comes again by itself.
fn settle_turns(block: &mut Block, repeats: bool, diagnostics: &mut Diagnostics) {
    let Some(turns) = block.turns else { return };
    let length = counted(turns.value as usize, "turn");
    diagnostics.push(match block.does {
        Does::Disable(_) if turns.value > 0 => meant(
            turns.with_key(),
            format!("the format gives `disable` no amount or duration; this one locks the move for {length}"),
        ),
        _ if turns.value > 0
            && (repeats
                || block.is_lasting()
                || matches!(block.does, Does::Inflict { .. } | Does::Field { .. })) =>
        {
            meant(turns.with_key(), format!("the format has no `duration`; this block runs for {length}"))
        }
        _ => {
            block.turns = None;
            let usual = match block.does {
                Does::Disable(_) => "the move is locked for the usual number of turns",
                _ => "this block acts once each time that it runs",
            };
            idle(turns.with_key(), format!("this amount of turns does nothing: {usual}"))
        }
    });
}

/// The event that a block's own condition names.
fn own_event(block: &Block) -> Option<TriggerEvent> {
    if let When::On(event) = block.when.value { Some(event) } else { None }
}

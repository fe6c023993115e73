//! A block that helps the opponent or harms its own side, where that is not the price of something.

use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::diagnostic::{Diagnostic, quoted};

use crate::dialect::pictuary::findings::{doubtful, reworded};
use crate::dialect::pictuary::model::{Ability, Block, Does, Move, Override, Test, When};
use crate::dialect::pictuary::vocabulary::{FieldEffect, FieldTarget, Target, TriggerEvent};

/// From this power on, the format's own moves pay for their strength.
const STRONG: f64 = 100.0;

pub fn in_move(a_move: &Move) -> Vec<Diagnostic> {
    let has_gain = !a_move.is_whole || a_move.blocks.iter().any(Block::is_gain);
    let is_strong = a_move.power.value >= STRONG;
    let inflicts =
        a_move.blocks.iter().any(|block| matches!(block.does, Does::Inflict { .. }) && block.is_gain());
    let hurts_user =
        a_move.blocks.iter().any(|block| matches!(block.does, Does::Hurt(_)) && block.target == Target::Own);
    let findings = a_move.blocks.iter().filter_map(|block| {
        let is_gamble = matches!(block.test(), Some(Test::Luck(_)));
        // What needs a hit, or has a chance, is how the format writes an effect on the opponent.
        let is_secondary = !is_strong
            && match block.does {
                Does::Inflict { chance, .. } => {
                    chance < 100.0 || block.when.value == When::On(TriggerEvent::OnHit)
                }
                Does::Stats(_) => block.chance.is_some() || block.when.value == When::On(TriggerEvent::OnHit),
                _ => false,
            };
        match block.does {
            Does::Stats(_) if is_strong && block.target_span.is_none() && block.is_aimed_at_opponent() => {
                Some(
                    doubtful(
                        block.head,
                        "this has no `target`, so it lowers the opponent's stats and costs the user nothing",
                    )
                    .help("write `self` or `opponent`"),
                )
            }
            Does::Hurt(_) if hurts_user && block.target == Target::All => None,
            Does::Stats(_) if inflicts && block.is_aimed_at_opponent() => None,
            _ if is_gamble && has_gain => None,
            _ => check(block, !has_gain || is_secondary),
        }
    });
    findings.collect()
}

pub fn in_ability(ability: &Ability) -> Vec<Diagnostic> {
    let blocks = || {
        ability
            .reactions
            .iter()
            .flat_map(|reaction| reaction.blocks.iter().map(|block| (reaction.event, block)))
    };
    let has_gain = !ability.is_whole || blocks().any(|(_, block)| block.is_gain());
    let findings = blocks().filter_map(|(event, block)| {
        let answers_blow = event.is_blow_taken()
            && matches!(block.does, Does::Hurt(_) | Does::Recoil(_) | Does::Inflict { .. });
        // The format lists these as what an ability can do to its own monster.
        let is_listed = matches!(
            block.does,
            Does::Override(Override::Healing(..0.0) | Override::Bracket(_) | Override::SureHit)
        );
        check(block, (answers_blow || !has_gain) && !is_listed)
    });
    findings.collect()
}

/// With `is_no_price`, harm to the block's own monster is reported too.
fn check(block: &Block, is_no_price: bool) -> Option<Diagnostic> {
    let (message, meant) = match (&block.does, block.target) {
        (Does::Field { id, side, .. }, _) => {
            let effect = FieldEffect::find(id)?;
            let (usual, outcome) = match effect.is_hazard() {
                true => (FieldTarget::OpponentSide, "harms the user's own side"),
                false => (FieldTarget::PlayerSide, "helps the opponent's side"),
            };
            let is_shared = *side == FieldTarget::Field;
            if *side == usual || (is_shared && effect == FieldEffect::HealingMist) {
                return None;
            }
            let too = if is_shared { " too" } else { "" };
            (format!("with the target `{}`, {} {outcome}{too}", side.text(), quoted(id)), usual.text())
        }
        (Does::Hurt(_), Target::All) => {
            let finding = doubtful(
                block.target_place(),
                "damage to `all` spares its user, as in the format's own examples",
            );
            return Some(finding.help("a second block with the target `self` hurts the user too"));
        }
        (Does::Heal(_), Target::All) => {
            ("with the target `all`, this heals the opponent too".into(), "allies")
        }
        _ if block.is_gain() => return None,
        // These help or harm by turns, and a cure may be the price of hitting a sleeper.
        (
            Does::Override(Override::TypeChange(_) | Override::StatChanges(_) | Override::StatusEffect(..)),
            _,
        ) => return None,
        (Does::Cure(_), _) if block.test().is_some() => return None,
        (_, Target::Opponent | Target::Attacker) => {
            (format!("with the target `{}`, this block helps the opponent", block.target.text()), "self")
        }
        (_, Target::Ally | Target::Allies) => (
            format!("with the target `{}`, this block harms only its own side", block.target.text()),
            "opponent",
        ),
        (Does::Override(Override::DamageDealt(_)), _) => return None,
        _ if is_no_price => (
            "with the target `self`, this block harms its own monster, and not the opponent".into(),
            "opponent",
        ),
        _ => return None,
    };
    Some(doubtful(block.target_place(), message).suggest(Some(meant)).fix(reworded(block.target_span, meant)))
}

//! A block that runs as it is written, though its neighbours or its description suggest that more was meant.

use tiltyard_game::vocabulary::MoveTarget;
use tiltyard_syntax::diagnostic::{Diagnostic, Fix};
use tiltyard_syntax::source::Span;

use crate::dialect::pictuary::findings::{doubtful, meant};
use crate::dialect::pictuary::meaning::hints::Hints;
use crate::dialect::pictuary::model::{Ability, Amount, Block, Does, Move, Override, Test, When};
use crate::dialect::pictuary::vocabulary::TriggerEvent;

/// A block is compared with at most this many before it, which keeps a huge list linear.
const MAX_COMPARED: usize = 20;

pub fn in_move(a_move: &Move) -> Vec<Diagnostic> {
    let (hints, has_hit) = (Hints::of(&a_move.description), !a_move.strikes().is_empty());
    let own = a_move.blocks.iter().filter_map(|block| {
        let message = match block.does {
            Does::Hurt(Amount::Hp(hp)) if has_hit && block.deals_damage() && hp == a_move.power.value => {
                "this `fixed` damage repeats the move's power, and is dealt on top of its `standard` damage"
            }
            Does::Heal(Amount::Percent(1.0)) | Does::Hurt(Amount::Percent(1.0)) if block.is_certain() => {
                "this `value` is a percentage, so it is 1% of max HP and not all of it"
            }
            _ if block.when.value == When::On(TriggerEvent::OnSwitchIn) => {
                return Some(doubtful(
                    block.when.span,
                    "this does nothing when the move is used, but only each time that its user comes back in",
                ));
            }
            _ => return None,
        };
        Some(doubtful(block.head, message))
    });
    let never_misses = (a_move.accuracy.value == 0.0 && a_move.aim() != MoveTarget::User).then(|| {
        meant(
            a_move.accuracy.with_key(),
            "an accuracy of 0 would never hit, so this move runs as one that never misses",
        )
        .help("write 100, with an `accuracyBypass` override if it must never miss")
    });
    let subjects = a_move.blocks.iter().filter_map(|block| whose(block.test()?, block.when.span, &hints));
    own.chain(never_misses).chain(subjects).chain(in_list(&a_move.blocks)).collect()
}

pub fn in_ability(ability: &Ability) -> Vec<Diagnostic> {
    let (hints, mut all) = (Hints::of(&ability.description), Vec::new());
    for reaction in &ability.reactions {
        let of_trigger = reaction.tests.iter().map(|test| (test.clone(), reaction.test_span));
        let of_blocks = reaction.blocks.iter().filter_map(|block| Some((block.test()?, block.when.span)));
        all.extend(of_trigger.chain(of_blocks).filter_map(|(test, span)| whose(test, span, &hints)));
        all.extend(in_list(&reaction.blocks));
        let rolls = reaction
            .tests
            .iter()
            .find_map(|test| if let Test::Chance(percent) = test { Some(*percent) } else { None });
        for block in &reaction.blocks {
            let own = if let Does::Inflict { chance: own @ ..100.0, .. } = block.does {
                Some(own)
            } else {
                block.chance
            };
            all.extend(rolls.zip(own).map(|(one, other)| {
                let message = format!(
                    "this block's chance and its trigger's are both rolled, so it runs {} times in 100",
                    one * other / 100.0
                );
                doubtful(block.head, message)
            }));
        }
    }
    all
}

fn whose(test: Test, span: Span, hints: &Hints) -> Option<Diagnostic> {
    (hints.tests_opponent(&test) == Some(true)).then(|| {
        doubtful(
            span,
            "this condition tests the block's own monster, though the description speaks of the opponent",
        )
        .help("a condition such as `ifTargetLowHp` or `ifTargetStatus:burn` tests the opponent")
    })
}

fn in_list(blocks: &[Block]) -> impl Iterator<Item = Diagnostic> {
    blocks.iter().enumerate().filter_map(|(at, block)| {
        let is_same = |other: &&Block| {
            (&other.does, other.target) == (&block.does, block.target)
                && (other.when.value == block.when.value || (other.is_certain() && block.is_certain()))
        };
        let repeat = blocks[..at].iter().rev().take(MAX_COMPARED).find(is_same).map(|first| {
            let outcome = match block.does {
                Does::Strike { .. } => "their damage adds up in one hit",
                _ => "both run",
            };
            doubtful(block.head, format!("this block repeats an earlier one, and {outcome}"))
                .related(first.head, "the earlier one")
                .fix(Fix::remove_item(block.span))
        });
        repeat.or_else(|| period(block))
    })
}

/// A condition that says how long, on a block that cannot last.
fn period(block: &Block) -> Option<Diagnostic> {
    let is_long = block.when.value == When::RestOfBattle;
    let outcome = match block.does {
        _ if block.is_lasting() || !(is_long || block.when.value == When::ThisTurn) => return None,
        Does::Inflict { .. } | Does::Field { .. } | Does::Disable(_) => {
            "what this block gives lasts as long as it usually does"
        }
        Does::Counter(..) => "this returns only the damage that was taken before it runs",
        Does::Override(Override::TypeChange(_)) => "the new type lasts until the monster leaves",
        _ if is_long => "this block acts once; `endOfTurn` would repeat it",
        _ => return None,
    };
    Some(doubtful(block.when.span, format!("this condition does not set a length here: {outcome}")))
}

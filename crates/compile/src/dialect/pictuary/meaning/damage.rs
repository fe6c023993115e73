//! What a move's power, category, flags and damage blocks come to together.

use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::diagnostic::{Diagnostics, Fix};
use tiltyard_syntax::source::Setting;

use super::aim;
use crate::dialect::pictuary::findings::{doubtful, idle, meant, reworded};
use crate::dialect::pictuary::model::{Amount, Block, Does, Move, When};
use crate::dialect::pictuary::units::as_percent;
use crate::dialect::pictuary::vocabulary::{Category, Target, TriggerEvent};

const STANDARD: &str = r#"{ "type": "damage", "target": "opponent", "formula": "standard" }"#;

pub fn settle(a_move: &mut Move, diagnostics: &mut Diagnostics) {
    self_strikes(a_move, diagnostics);
    spare_values(a_move, diagnostics);
    category(a_move, diagnostics);
    missing_strike(a_move, diagnostics);
    drains(a_move, diagnostics);
    late_strikes(a_move, diagnostics);
    hits(a_move, diagnostics);
}

fn is_strike(block: &Block) -> bool {
    matches!(block.does, Does::Strike { .. }) && block.target != Target::Own
}

fn self_strikes(a_move: &mut Move, diagnostics: &mut Diagnostics) {
    let hits_others = a_move.blocks.iter().any(Block::deals_damage);
    for block in a_move.blocks.iter_mut().filter(|block| block.target == Target::Own) {
        match block.does {
            Does::Strike { drain, .. } if drain > 0.0 => aim(
                block,
                Target::Opponent,
                "`drain` takes HP from its target, and the user regains it",
                diagnostics,
            ),
            Does::Strike { .. } if !hits_others => aim(
                block,
                Target::Opponent,
                "this is the move's only damage, and it is aimed at `self`",
                diagnostics,
            ),
            Does::Strike { .. } => diagnostics.push(
                doubtful(
                    block.target_place(),
                    "this strikes the move's own user with its power, even after a miss",
                )
                .help("a share of the damage dealt has the formula `recoil`"),
            ),
            _ => {}
        }
    }
}

fn spare_values(a_move: &mut Move, diagnostics: &mut Diagnostics) {
    for block in &mut a_move.blocks {
        let (Some(value), &Does::Strike { multiplier, .. }) = (block.spare_value, &block.does) else {
            continue;
        };
        diagnostics.push(match block.word_span {
            _ if a_move.power.value > 0.0 => idle(
                value.with_key(),
                "this value does nothing, as `standard` damage goes by the move's `power`",
            ),
            None => {
                block.does = Does::Hurt(Amount::Hp(value.value * multiplier));
                meant(
                    value.with_key(),
                    "this block has no `formula` and its move no `power`, so it runs as `fixed` damage",
                )
            }
            Some(_) => {
                a_move.power = value;
                meant(value.with_key(), "the move has no `power`, so this value runs as its power")
            }
        });
    }
}

fn category(a_move: &mut Move, diagnostics: &mut Diagnostics) {
    if a_move.category != Category::Status
        || a_move.power.value == 0.0
        || !a_move.blocks.iter().any(is_strike)
    {
        return;
    }
    let is_physical = a_move.flag("contact").is_some() || a_move.category_span.is_none();
    a_move.category = if is_physical { Category::Physical } else { Category::Special };
    if let Some(span) = a_move.category_span {
        let word = a_move.category.text();
        let message = format!(
            "a `status` move deals no damage; this one has a power and a `damage` block, so it runs as `{word}`"
        );
        diagnostics.push(meant(span, message).fix(reworded(Some(span), word)));
    }
}

fn missing_strike(a_move: &mut Move, diagnostics: &mut Diagnostics) {
    let has_damage =
        a_move.blocks.iter().any(|block| block.deals_damage() || matches!(block.does, Does::Counter(..)));
    if has_damage || !a_move.is_whole || a_move.category == Category::Status || a_move.power.value == 0.0 {
        return;
    }
    let (place, gap) = (a_move.power.with_key(), if a_move.blocks.is_empty() { "" } else { ", " });
    let fix = a_move.list_opening.map(|opening| Fix::replace(opening, format!("[{STANDARD}{gap}")));
    let message =
        "this move has a power and no `damage` block for it, so it runs as if it had a `standard` one";
    diagnostics.push(meant(place, message).fix(fix));
    a_move
        .blocks
        .insert(0, Block::plain(place, Target::Opponent, Does::Strike { multiplier: 1.0, drain: 0.0 }));
}

/// The format writes recoil beside the hit, and drain in its place. A generator writes both beside it.
fn drains(a_move: &mut Move, diagnostics: &mut Diagnostics) {
    let is_plain_hit = |block: &&Block| {
        matches!(block.does, Does::Strike { drain: 0.0, .. }) && is_strike(block) && block.is_certain()
    };
    let Some(hit) = a_move.blocks.iter().find(is_plain_hit).cloned() else { return };
    for block in &mut a_move.blocks {
        let Does::Strike { multiplier, drain } = block.does else { continue };
        if drain > 0.0 {
            let message = format!(
                "`drain` deals damage of its own, but beside a `standard` block it runs as one hit, of which the user regains {}%",
                as_percent(drain * multiplier)
            );
            let can_replace = block.is_certain()
                && (multiplier, block.target) == (1.0, hit.target)
                && hit.does == Does::Strike { multiplier, drain: 0.0 };
            let finding =
                meant(block.word_span.unwrap_or(block.head), message).related(hit.head, "this is the hit");
            diagnostics.push(finding.fix(can_replace.then(|| Fix::remove_item(hit.span))));
            (block.does, block.target) = (Does::Drain(drain * multiplier), Target::Opponent);
        }
    }
}

/// A move's only damage, under a condition that would take it out of the move's own hit.
fn late_strikes(a_move: &mut Move, diagnostics: &mut Diagnostics) {
    let (has_hit, charges) = (!a_move.strikes().is_empty(), a_move.flag("charging").is_some());
    for block in a_move.blocks.iter_mut().filter(|block| is_strike(block) && !has_hit) {
        let (when, word, why) = match block.when.value {
            When::On(TriggerEvent::AfterMoveUse) => {
                (When::Always, "always", "would make the move's only damage ignore its accuracy")
            }
            When::Later(1) if charges => {
                (When::AfterCharging, "afterCharging", "says again that the move charges for a turn")
            }
            _ => continue,
        };
        let finding = meant(block.when.span, format!("this condition {why}, so it runs as `{word}`"));
        diagnostics.push(finding.fix(reworded(Some(block.when.span), word)));
        block.when.value = when;
    }
}

/// The flag `multiHit`, a `hits`, a block for each hit and a multiplier can all say how often a move hits.
fn hits(a_move: &mut Move, diagnostics: &mut Diagnostics) {
    if let Some(hits) = a_move.hits {
        diagnostics.push(match a_move.strikes()[..] {
            [] => idle(hits.with_key(), "only standard damage hits several times, and this move deals none"),
            _ => meant(
                hits.with_key(),
                format!("the format has no `hits`; this move runs with exactly {}", hits.value),
            ),
        });
    }
    let Some(place) = a_move.hits.map(|hits| hits.span).or(a_move.flag("multiHit").map(|flag| flag.span))
    else {
        return;
    };
    let certain: Vec<_> = a_move.strikes().into_iter().filter(|block| block.is_certain()).cloned().collect();
    let Some((first, &Does::Strike { drain, .. })) = certain.first().map(|first| (first.span, &first.does))
    else {
        return;
    };
    let total: f64 = certain
        .iter()
        .map(|block| if let Does::Strike { multiplier, .. } = block.does { multiplier } else { 0.0 })
        .sum();
    let (count, what) = match certain.len() {
        1 if total >= 2.0 && total.fract() == 0.0 && a_move.hits.is_none() => {
            (total as i32, "its multiplier says")
        }
        1 => return,
        several => (several as i32, "its `damage` blocks say"),
    };
    let hits = a_move.hits.get_or_insert(Setting { value: count, span: place, key: None }).value;
    let message = format!(
        "{what} how often this `multiHit` move hits, so it runs as {hits} hits, and not as all of that on each hit"
    );
    diagnostics.push(meant(place, message));
    a_move.blocks.retain(|block| {
        block.span == first || certain.binary_search_by_key(&block.span, |own| own.span).is_err()
    });
    for block in a_move.blocks.iter_mut().filter(|block| block.span == first) {
        block.does = Does::Strike { multiplier: total / f64::from(count), drain };
    }
}

//! All that is known of one move against one target.

use tiltyard_battle::transcript::numbers::{compared, readable};
use tiltyard_study::testing::calc::{Combatant, Derivation, MoveFigures, Order};
use tiltyard_syntax::diagnostic::counted;

use super::figures::{self, by_turn, chance, mean, percent, range};
use super::{happenings, steps};
use crate::document::Block;
use crate::text::printable;

/// Unless a turn is asked for, the knock-out is told of at the first turns by which its chance passes these.
const MILESTONES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 0.95];

/// Each is a name and its lines. One without lines is left out.
type Rows<'a> = Vec<(&'a str, Vec<String>)>;

pub fn blocks(one: &MoveFigures, target: &Combatant, speed: f64, turns: Option<u32>) -> Vec<Block> {
    let costs = one.costs.iter().map(|(id, cost)| format!("{cost} {id}")).collect::<Vec<_>>().join(", ");
    let mut rows: Rows = one.derived.as_ref().map(derivation).unwrap_or_default();
    rows.push(("Cost", vec![costs]));
    rows.extend(damage(one, target.max_hp));
    rows.extend([
        ("Takes", Vec::from_iter((one.turns > 1).then(|| counted(one.turns as usize, "turn")))),
        ("Effects", one.effects.iter().map(happenings::effect).collect()),
        (if happenings::does_nothing(one) { "Does nothing" } else { "Hindered" }, happenings::obstacles(one)),
        ("Moves first", order(&one.order, [speed, target.speed])),
        ("Uses to knock out", vec![uses(one)]),
        ("Knock-out", knockout(one, turns.is_some())),
    ]);
    let lines = rows.into_iter().flat_map(|(name, lines)| {
        let names = std::iter::once(name).chain(std::iter::repeat(""));
        names.zip(lines).filter(|(_, line)| !line.is_empty())
    });
    let text = lines.map(|(name, line)| printable(&format!("  {name:<18} {line}")) + "\n");
    let mut blocks = vec![Block::Heading(one.name.clone()), Block::Code(text.collect())];
    blocks.extend(steps::blocks("Power", &one.power));
    blocks.extend(steps::blocks("Steps before damage", &one.before_damage));
    blocks.extend(steps::blocks("Damage formula", &one.formula_parts));
    blocks.extend(steps::blocks("Steps after damage", &one.after_damage));
    blocks
}

fn derivation(derivation: &Derivation) -> Rows<'static> {
    let accuracy = derivation.accuracy.map_or("never misses".into(), |accuracy| readable(accuracy, 4) + "%");
    let rows = [
        ("Type", derivation.element.clone().unwrap_or("none".into())),
        ("Category", derivation.category.clone()),
        ("Power", steps::values(derivation.power)),
        ("Accuracy", accuracy),
        ("Priority", derivation.priority.to_string()),
        ("Target", derivation.target.into()),
        ("Flags", derivation.flags.join(", ")),
    ];
    rows.into_iter().map(|(name, line)| (name, vec![line])).collect()
}

fn damage(one: &MoveFigures, max_hp: i32) -> Rows<'_> {
    let of_hp = |ends| figures::damage(ends, max_hp);
    let with_mean = |ends: [i64; 2], figure| {
        if ends[0] == ends[1] { of_hp(ends) } else { format!("{}, mean {}", of_hp(ends), mean(figure)) }
    };
    let by_formula =
        format!("{} a hit, then changed by: {}", range(one.formula_damage), one.modifiers.join(", "));
    let factor = if one.crit_multiplier == 1.0 {
        String::new()
    } else {
        format!(", at ×{}", readable(one.crit_multiplier, 4))
    };
    let is_left_to_chance = (one.whole_damage, one.expected_damage) != (one.damage, one.mean_damage);
    let rows = [
        Some(("Damage", with_mean(one.damage, one.precision.mean_damage))),
        (!one.modifiers.is_empty()).then_some(("By the formula", by_formula)),
        (one.hits[1] > 1).then(|| ("Hits", range(one.hits))),
        one.crit_damage.filter(|ends| ends[1] > 0).map(|ends| ("Critical", of_hp(ends) + &factor)),
    ];
    let chances = [
        Some(("Chance to hit", percent(one.hit_chance))),
        (one.formula_damage[1] > 0).then(|| ("Chance to crit", percent(one.crit_chance))),
        is_left_to_chance
            .then(|| ("With all chances", with_mean(one.whole_damage, one.precision.expected_damage))),
    ];
    let special = one.hit_types.iter().map(|(id, &ends)| (&**id, of_hp(ends)));
    let all = rows.into_iter().flatten().chain(special).chain(chances.into_iter().flatten());
    all.map(|(name, line)| (name, vec![line])).collect()
}

fn order(order: &Order, speeds: [f64; 2]) -> Vec<String> {
    let priority = order.priority.filter(|&ends| ends != [0; 2]);
    let priority = priority.map(|ends| format!("priority {}, ", range(ends.map(|end| format!("{end:+}")))));
    let [own, other] = compared(speeds, 2);
    let tie = if own == other && order.first.value() == 0.5 { ", a tie" } else { "" };
    let why = format!("{}speed {own} against {other}{tie}", priority.unwrap_or_default());
    std::iter::once(format!("{} ({why})", figures::first(order.first)))
        .chain(figures::exceptions(order))
        .collect()
}

fn uses(one: &MoveFigures) -> String {
    match (one.uses_to_knock_out[0], one.precision.knockout_chance) {
        (Some(fewest), Some(figure)) => {
            format!("{}; {fewest} with a chance of {}", figures::uses(one), chance(figure))
        }
        _ => figures::uses(one),
    }
}

fn knockout(one: &MoveFigures, is_last_asked_for: bool) -> Vec<String> {
    let mut turns: Vec<_> = figures::telling_turns(&one.knockout_by_turn).collect();
    if !is_last_asked_for {
        let passing =
            |least: f64| turns.iter().find(|(_, chance)| chance.value() > least).or(turns.last()).copied();
        turns = MILESTONES.into_iter().filter_map(passing).collect();
    }
    if is_last_asked_for || (turns.is_empty() && one.whole_damage[1] > 0) {
        turns.extend(figures::last_turn(&one.knockout_by_turn));
    }
    turns.dedup_by_key(|&mut (turn, _)| turn);
    turns.into_iter().map(by_turn).collect()
}

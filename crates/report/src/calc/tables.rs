//! Several moves, or several pairs, side by side.

use tiltyard_study::testing::calc::{Combatant, MoveFigures, Pair};

use super::figures::{self, mean, percent, range};
use super::{happenings, steps};
use crate::document::{Block, Cell, MAX_ROWS, Table};
use crate::text::printable;

/// With what else each move does under the table.
pub fn of_moves(pair: &Pair, turns: Option<u32>) -> Vec<Block> {
    let rows = pair.moves.iter().map(|one| {
        let cells = [
            one.name.clone(),
            damage(one, &pair.target),
            one.crit_damage.filter(|ends| ends[1] > 0).map(range).unwrap_or_default(),
            percent(one.hit_chance),
            if one.formula_damage[1] > 0 { percent(one.crit_chance) } else { String::new() },
        ];
        cells.into_iter().chain(outlook(one, turns)).map(Cell::from).collect()
    });
    let columns = ["Move", "Damage", "Critical", "Hit", "Crit"].into_iter().chain(OUTLOOK);
    let notes = pair.moves.iter().filter_map(|one| {
        let effects = one.effects.iter().map(happenings::effect);
        let order = figures::exceptions(&one.order).map(|exception| format!("first {exception}"));
        let all: Vec<_> = happenings::obstacles(one).into_iter().chain(effects).chain(order).collect();
        (!all.is_empty()).then(|| printable(&format!("  {}: {}.", one.name, all.join("; "))) + "\n")
    });
    let notes = Some(notes.collect::<String>()).filter(|notes| !notes.is_empty());
    std::iter::once(Block::Table(Table::new(columns, rows))).chain(notes.map(Block::Code)).collect()
}

/// A row for each move of each pair. What is the same in all has no column.
pub fn of_pairs(pairs: &[Pair], turns: Option<u32>) -> Vec<Block> {
    let roles: [fn(&Pair) -> &Combatant; 2] = [|pair| &pair.user, |pair| &pair.target];
    let varies = roles.map(|role| pairs.iter().any(|pair| role(pair).written != role(&pairs[0]).written));
    let mut rows = Vec::new();
    for pair in pairs {
        let [user, target] =
            [0, 1].map(|at| if varies[at] { roles[at](pair).written.clone() } else { String::new() });
        let formula = pair.formula.iter().flatten().next().map(|whole| steps::values(whole.value));
        let lead = [user, target, formula.unwrap_or_default()];
        let of_moves = pair.moves.iter().map(|one| {
            let cells = [one.name.clone(), damage(one, &pair.target), percent(one.hit_chance)];
            let why = happenings::obstacles(one).into_iter().next().unwrap_or_default();
            cells.into_iter().chain(outlook(one, turns)).chain([why]).collect()
        });
        let blank = pair.moves.is_empty().then(|| vec![String::new(); OUTLOOK.len() + 4]);
        rows.extend(
            of_moves
                .chain(blank)
                .map(|cells| lead.iter().cloned().chain(cells).map(Cell::from).collect::<Vec<_>>()),
        );
    }
    let columns =
        ["User", "Target", "Formula", "Move", "Damage", "Hit"].into_iter().chain(OUTLOOK).chain(["Hindered"]);
    rows.chunks(MAX_ROWS).map(|rows| Block::Table(Table::new(columns.clone(), rows.to_vec()))).collect()
}

fn damage(one: &MoveFigures, target: &Combatant) -> String {
    figures::damage(one.damage, target.max_hp)
}

const OUTLOOK: [&str; 4] = ["Expected", "First", "Uses", "Knock-out"];

/// The knock-out is of the turn that is asked for, or else of the first by which it is more likely than not.
fn outlook(one: &MoveFigures, turns: Option<u32>) -> [String; OUTLOOK.len()] {
    let likely = figures::telling_turns(&one.knockout_by_turn).find(|(_, chance)| chance.value() > 0.5);
    let last = figures::last_turn(&one.knockout_by_turn);
    let possible = last.filter(|(_, chance)| chance.value() > 0.0 || one.whole_damage[1] > 0);
    let uses = if one.uses_to_knock_out[0].is_none() && one.damage[1] > 0 {
        "not reached".into()
    } else {
        figures::uses(one)
    };
    [
        if one.damage[1].max(one.whole_damage[1]) > 0 {
            mean(one.precision.expected_damage)
        } else {
            String::new()
        },
        figures::first(one.order.first),
        uses,
        if turns.is_some() { last } else { likely.or(possible) }.map(figures::by_turn).unwrap_or_default(),
    ]
}

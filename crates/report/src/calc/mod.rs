//! A calculation, for a terminal: one move in full, or a table of several moves or pairs.

mod figures;
mod happenings;
mod one_move;
mod steps;
mod tables;

use tiltyard_study::testing::calc::{Calculation, Combatant, Figure, MoveFigures, Pair};
use tiltyard_syntax::diagnostic::{counted, grouped};

use crate::document::{Block, Document};

pub fn document(calculation: &Calculation) -> Document {
    let Calculation { first, pairs, turns } = calculation;
    let mut blocks = match &first.moves[..] {
        _ if !pairs.is_empty() => tables::of_pairs(pairs, *turns),
        [] => Vec::new(),
        [one] => one_move::blocks(one, &first.target, first.user.speed, *turns),
        _ => tables::of_moves(first, *turns),
    };
    if pairs.is_empty() {
        blocks.extend(steps::blocks("Formula", first.formula.as_deref().unwrap_or_default()));
    }
    let all = if pairs.is_empty() { std::slice::from_ref(first) } else { pairs };
    blocks.extend(how_to_read(all).map(Block::Aside));
    Document {
        title: format!("{} against {}", side(all, |pair| &pair.user), side(all, |pair| &pair.target)),
        blocks,
    }
}

/// The one monster in a role, or the count of them.
fn side(pairs: &[Pair], role: fn(&Pair) -> &Combatant) -> String {
    let mut monsters: Vec<_> = pairs.iter().map(role).collect();
    monsters.sort_by_key(|monster| &monster.written);
    monsters.dedup_by_key(|monster| &monster.written);
    let [monster] = monsters[..] else { return counted(monsters.len(), "monster") };
    let facts = [
        Some(format!("level {}", monster.level)),
        Some(format!("{}/{} HP", monster.hp, monster.max_hp)),
        (monster.shield > 0).then(|| format!("shield {}", monster.shield)),
        monster.ability.clone(),
        monster.item.clone(),
    ];
    format!("{} ({})", monster.name, facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn how_to_read(pairs: &[Pair]) -> Option<String> {
    let moves = || pairs.iter().flat_map(|pair| &pair.moves);
    moves().next()?;
    let tries = || moves().flat_map(shown_figures).filter_map(|figure| figure.tries);
    let precision = match tries().min().zip(tries().max()) {
        None => "Every figure is exact.".into(),
        Some(ends) => format!(
            "A figure with ± is from {} tries, with its 95% interval; the other means and chances are exact.",
            figures::range(<[u64; 2]>::from(ends).map(grouped))
        ),
    };
    Some(format!(
        "Damage is of a use that lands, without what is left to chance. The target waits, as does a user that cannot choose the move. {precision}"
    ))
}

fn shown_figures(figures: &MoveFigures) -> impl Iterator<Item = Figure> {
    let chances = figures.effects.iter().map(|effect| effect.chance);
    [figures.precision.mean_damage, figures.precision.expected_damage, figures.order.first]
        .into_iter()
        .chain(figures.precision.knockout_chance)
        .chain(chances.chain(figures.obstacles.iter().map(|obstacle| obstacle.chance)))
        .chain(figures::telling_turns(&figures.knockout_by_turn).map(|(_, chance)| chance))
}

//! A board of hexes, and the queue of turns.

use std::io::{self, Write};

use tiltyard_battle::Seating;
use tiltyard_battle::engine::State;
use tiltyard_game::ir::Cell;
use tiltyard_words::{Language, say};

use crate::play::name;

/// Each monster's tag and share of HP, if the game has a board. Odd columns lie half a cell lower.
pub(crate) fn write_cells(out: &mut dyn Write, state: &State, seating: Seating) -> io::Result<()> {
    let Some(board) = state.game.rules.board else { return Ok(()) };
    for half_row in 0..2 * board.rows {
        let cells = (0..2 * board.columns).map(|column| {
            let text = match state.occupant(Cell { column, row: half_row / 2 }) {
                _ if half_row % 2 != column % 2 => String::new(),
                Some(unit) => format!(
                    "{} {:.0}%",
                    seating.tag(&state[unit]),
                    (100.0 * state[unit].hp_fraction()).ceil()
                ),
                None => ".".into(),
            };
            format!("{}{text:^9}", if column == board.columns { "|" } else { "" })
        });
        writeln!(out, "  {}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}

/// Under action values, with the time that each has left to wait.
pub(crate) fn write_queue(
    out: &mut dyn Write,
    language: Language,
    state: &State,
    seating: Seating,
) -> io::Result<()> {
    let order = state.turn_order().into_iter().map(|unit| match state.time_to_turn(unit) {
        Some(_) if state.actor() == Some(unit) => {
            say!(language, "battle-now", monster = name(state, seating, unit))
        }
        Some(time) => say!(language, "battle-in", monster = name(state, seating, unit), time),
        None => name(state, seating, unit),
    });
    writeln!(out, "{}", say!(language, "battle-turn-order", monsters = order.collect::<Vec<_>>().join(", ")))
}

//! The geometry of a board of hexes.

use crate::vocabulary::Direction;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub column: i8,
    pub row: i8,
}

impl Cell {
    /// Odd columns lie half a cell lower. The cell may be off the board.
    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        let [across, halves] = direction.offset().map(|offset| offset as i8);
        let down = (halves + (self.column & 1)).div_euclid(2);
        Self { column: self.column.saturating_add(across), row: self.row.saturating_add(down) }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{},{}", self.column, self.row)
    }
}

/// The size of one side's half.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub columns: i8,
    pub rows: i8,
}

impl Board {
    /// Where a slot of the second side lies on the whole board. Those of the first lie as they are written.
    #[inline]
    pub fn turned(self, slot: Cell) -> Cell {
        Cell { column: 2 * self.columns - 1 - slot.column, row: self.rows - 1 - slot.row }
    }

    /// From the front, in the order that they are filled.
    #[inline]
    pub fn slots(self) -> impl Iterator<Item = Cell> {
        (0..self.columns).rev().flat_map(move |column| (0..self.rows).map(move |row| Cell { column, row }))
    }
}

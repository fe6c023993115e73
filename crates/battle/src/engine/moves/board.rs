//! Whom a move can be aimed at: range on a board, taunts, splash and chains.

use tiltyard_game::ir::{Cell, Move, Status};
use tiltyard_game::vocabulary::{Direction, MoveTarget, Word};

use super::targets::Picker;
use crate::engine::{Side, State, UnitId};

impl State<'_> {
    /// Where a monster stands on the whole board, if there is one.
    pub fn cell(&self, unit: UnitId) -> Option<Cell> {
        let (board, unit) = (self.game.rules.board?, &self[unit]);
        Some(if unit.side == Side::First { unit.cell } else { board.turned(unit.cell) })
    }

    pub fn occupant(&self, cell: Cell) -> Option<UnitId> {
        self.all_active().find(|&unit| self.cell(unit) == Some(cell))
    }

    /// Adds the enemies that a move can be aimed at. There is one if there is any enemy.
    #[inline(never)]
    pub(crate) fn list_enemies_in_range(&self, user: UnitId, def: &Move, list: &mut Vec<UnitId>) {
        let start = list.len();
        if def.target == MoveTarget::Enemy {
            list.extend(
                self.enemies(user).filter(|&enemy| self[enemy].statuses.iter().any(|held| held.def.taunts)),
            );
        }
        if list.len() == start {
            let occupied = self.enemies(user).fold(0_u32, |all, enemy| all | 1 << self[enemy].cell.column);
            let depth = |enemy: UnitId| (occupied >> self[enemy].cell.column).count_ones();
            list.extend(
                self.enemies(user).filter(|&enemy| def.range.is_none_or(|range| depth(enemy) <= range)),
            );
        }
    }

    /// Adds those whom one use strikes: the aim, and then the splash.
    pub fn list_covered(
        &self,
        user: UnitId,
        def: &Move,
        chosen: Option<UnitId>,
        picker: &mut impl Picker,
        list: &mut Vec<UnitId>,
    ) {
        let start = list.len();
        let mut aim = chosen;
        if def.target.is_chosen()
            && def.target.may_be_enemy()
            && !chosen.is_some_and(|chosen| self.can_aim(user, def.target, chosen))
        {
            self.list_enemies_in_range(user, def, list);
            aim = picker.one_of(list[start..].iter().copied());
            list.truncate(start);
        }
        self.list_targets(user, def.target, aim, picker, list);
        let Some(&aim) = list.get(start).filter(|_| def.target.is_chosen()) else { return };
        for steps in &def.splash {
            let cell = self.cell(aim).map(|from| steps.iter().fold(from, |cell, &step| cell.step(step)));
            let found = cell.and_then(|cell| self.occupant(cell));
            list.extend(
                found.filter(|&unit| self.may_spread(def, aim, unit) && !list[start..].contains(&unit)),
            );
        }
    }

    fn may_spread(&self, def: &Move, from: UnitId, to: UnitId) -> bool {
        def.target == MoveTarget::AnyOrSelf || self[from].side == self[to].side
    }

    /// Adds `first` if it holds the status; and with `chains`, breadth first, each neighbour that does.
    pub fn list_chain(
        &self,
        first: UnitId,
        status: &Status,
        def: &Move,
        chains: bool,
        list: &mut Vec<UnitId>,
    ) {
        let (start, holds) = (list.len(), |unit: &UnitId| self[*unit].status(status).is_some());
        list.extend(Some(first).filter(holds));
        let mut next = start;
        while let Some(cell) = list.get(next).filter(|_| chains).and_then(|&unit| self.cell(unit)) {
            for unit in Direction::ALL.iter().filter_map(|&step| self.occupant(cell.step(step))).filter(holds)
            {
                list.extend(
                    (self.may_spread(def, first, unit) && !list[start..].contains(&unit)).then_some(unit),
                );
            }
            next += 1;
        }
    }
}

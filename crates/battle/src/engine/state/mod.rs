//! Everything that a battle carries from one turn to the next. It is all that a chooser sees: the dice and the
//! turn's pending choices are kept elsewhere. A mechanism's part of it is declared with that mechanism.

pub(crate) mod lineup;
pub(crate) mod sides;
pub(crate) mod unit;

use std::ops::{Index, IndexMut};

use tiltyard_game::ir::{CategoryId, Game, Move, Table};

use self::sides::Sides;
use super::cloning::clone_by_field;
use super::formulas::FormulaState;
use super::mechanisms::fields::Fields;
use super::mechanisms::grants::Grants;
use super::mechanisms::imitation::Originals;
use super::mechanisms::resources::Resources;
use super::mechanisms::stacks::Batch;
use super::mechanisms::statuses::ATTACHMENT_SERIAL;
use super::mechanisms::summons::Summons;
use super::schedule::ScheduleState;
use super::triggers::delays::WaitingDelay;
use super::{Lineup, Side, Trace, Unit, UnitId};

#[derive(Debug)]
pub struct State<'g> {
    pub game: &'g Game,
    /// The members of the first side, those of the second, and then any summons.
    pub units: Table<UnitId, Unit<'g>>,
    pub(crate) sides: Sides,
    /// The turns begun so far.
    pub turn: u32,
    /// While a replacement is asked for, the monster whose place it takes.
    pub leaving: Option<UnitId>,
    pub(crate) schedule: ScheduleState,
    pub fields: Fields<'g>,
    pub(crate) summons: Summons,
    pub(crate) resources: Resources,
    /// The stacks that keep an amount, in the order they were applied.
    pub(crate) batches: Vec<Batch>,
    pub(crate) grants: Grants<'g>,
    pub(crate) delays: Vec<WaitingDelay<'g>>,
    /// The damage that moves have dealt to each monster since its last turn ended, if any formula asks.
    pub(crate) damage_taken: Vec<(UnitId, CategoryId, i32)>,
    /// What the latest hit dealt.
    pub(crate) last_damage: i32,
    /// By side.
    pub(crate) last_moves: [Option<&'g Move>; 2],
    pub(crate) originals: Originals<'g>,
    pub(crate) formulas: FormulaState<'g>,
    /// The last that was given to a status or a field.
    pub(crate) serial: u64,
}

clone_by_field!(State<'_> {
    game, units, sides, turn, leaving, schedule, fields, summons, resources, batches, grants, delays, damage_taken, last_damage, last_moves, originals,
    formulas, serial
});

impl<'g> State<'g> {
    pub(crate) fn new(game: &'g Game, trace: Option<&'g Trace>) -> Self {
        Self {
            game,
            units: Table::default(),
            sides: Sides::new(game.rules.active),
            turn: 0,
            leaving: None,
            schedule: ScheduleState::default(),
            fields: Fields::default(),
            summons: Summons::default(),
            resources: Resources::default(),
            batches: Vec::new(),
            grants: Grants::default(),
            delays: Vec::new(),
            damage_taken: Vec::new(),
            last_damage: 0,
            last_moves: [None; 2],
            originals: Originals::default(),
            formulas: FormulaState { trace, ..FormulaState::default() },
            serial: 0,
        }
    }

    /// Begins a battle, in the buffers of the last, with nobody on the field.
    pub(crate) fn reset(&mut self, lineups: [&Lineup<'g>; 2]) {
        let mut count = 0;
        for side in Side::BOTH {
            let (own, others) =
                (lineups[side as usize].members(), lineups[side.opposite() as usize].members());
            for member in own {
                match self.units.get_mut(count) {
                    Some(unit) => unit.clone_from(member),
                    None => self.units.push(member.clone()),
                }
                let (unit, names) = (&mut self.units.as_mut_slice()[count], member.identity.names);
                unit.side = side;
                if others.iter().any(|other| other.identity.names.plain == names.plain) {
                    unit.identity.name = names.with_side[side as usize];
                }
                count += 1;
            }
            self.sides.reset(side, own.len());
        }
        self.units.truncate(count);
        self.refresh_active();
        (self.turn, self.serial, self.summons) = (0, ATTACHMENT_SERIAL, Summons::after(count));
        self.schedule.reset();
        self.clear_fields();
        self.reset_resources();
        self.batches.clear();
        self.grants.clear();
        self.delays.clear();
        self.damage_taken.clear();
        (self.last_damage, self.last_moves) = (0, [None; 2]);
        self.originals.clear();
        self.formulas.memo.forget();
    }

    #[inline]
    pub(crate) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }
}

impl<'g> Index<UnitId> for State<'g> {
    type Output = Unit<'g>;

    #[inline]
    fn index(&self, unit: UnitId) -> &Unit<'g> {
        &self.units[unit]
    }
}

impl IndexMut<UnitId> for State<'_> {
    #[inline]
    fn index_mut(&mut self, unit: UnitId) -> &mut Self::Output {
        &mut self.units[unit]
    }
}

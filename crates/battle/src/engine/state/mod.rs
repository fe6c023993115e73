//! Everything that a battle carries from one turn to the next. It is all that a chooser sees: the dice and the
//! turn's pending choices are kept elsewhere. A mechanism's part of it is declared with that mechanism.

pub(crate) mod lineup;
pub(crate) mod sides;
pub(crate) mod unit;

use std::ops::{Index, IndexMut};

use tiltyard_game::ir::{CategoryId, Game, Move, Table};

use self::sides::Sides;
use super::campaign::encounter::EncounterState;
use super::cloning::clone_by_field;
use super::formulas::FormulaState;
use super::mechanisms::bags::Bag;
use super::mechanisms::fields::Fields;
use super::mechanisms::grants::Grants;
use super::mechanisms::imitation::Originals;
use super::mechanisms::resources::Resources;
use super::mechanisms::stacks::Batch;
use super::mechanisms::statuses::ATTACHMENT_SERIAL;
use super::mechanisms::summons::Summons;
use super::schedule::ScheduleState;
use super::triggers::delays::WaitingDelay;
use super::{Lineup, Run, Side, Trace, Unit, UnitId};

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
    /// By side.
    pub(crate) bags: [Bag<'g>; 2],
    pub(crate) encounter: EncounterState<'g>,
    pub(crate) run: Option<Run<'g>>,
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
    game, units, sides, turn, leaving, schedule, fields, summons, resources, bags, encounter, run, batches, grants, delays, damage_taken, last_damage, last_moves, originals,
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
            bags: [Bag::EMPTY; 2],
            encounter: EncounterState::default(),
            run: None,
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
    pub(crate) fn reset(&mut self, [first, second]: [&Lineup<'g>; 2]) {
        self.seat_first(first);
        self.face(first.members().len(), second);
    }

    #[inline]
    pub(crate) fn seat_first(&mut self, lineup: &Lineup<'g>) {
        self.seat(0, Side::First, lineup);
        self.run = None;
    }

    /// Copies a lineup over the units from `start` on.
    #[inline]
    fn seat(&mut self, start: usize, side: Side, lineup: &Lineup<'g>) {
        for (member, at) in lineup.members().iter().zip(start..) {
            match self.units.get_mut(at) {
                Some(unit) => unit.clone_from(member),
                None => self.units.push(member.clone()),
            }
            self.units.as_mut_slice()[at].side = side;
        }
        self.bags[side as usize].clone_from(lineup.bag());
        self.reset_resources(start..start + lineup.members().len());
    }

    /// Begins a battle between so many of the first units, which are as they should start, and a lineup.
    pub(crate) fn face(&mut self, members: usize, second: &Lineup<'g>) {
        let count = members + second.members().len();
        self.seat(members, Side::Second, second);
        self.units.truncate(count);
        let (own, others) = self.units.split_at_mut(members);
        for unit in own.iter_mut() {
            for other in
                others.iter_mut().filter(|other| other.identity.names.plain == unit.identity.names.plain)
            {
                (unit.identity.name, other.identity.name) =
                    (unit.identity.names.with_side[0], other.identity.names.with_side[1]);
            }
        }
        self.encounter = EncounterState::new(second.encounter);
        self.sides.reset(
            [members, others.len() - self.encounter.waiting],
            second.encounter.and_then(|def| def.active),
        );
        self.sides[Side::First].standing = own.iter().filter(|unit| !unit.is_fainted()).count();
        self.sides[Side::Second].standing = others.len();
        self.refresh_active();
        (self.turn, self.serial, self.summons) = (0, ATTACHMENT_SERIAL, Summons::after(count));
        self.schedule.reset();
        self.clear_fields();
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

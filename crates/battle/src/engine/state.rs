//! Everything that a battle carries from one turn to the next. It is all that a chooser sees: the
//! dice and the turn's pending choices are kept elsewhere.

use std::mem::take;
use std::ops::{Index, IndexMut};

use tiltyard_game::ir::{
    CategoryId, Delay, EventSet, Field, FieldRule, FieldRuleSet, Game, Grant, IdSet, MoveId, StatId, Table,
    TermId, Trigger,
};

use super::powers::Powers;
use super::stacks::Batch;
use super::unit::{ATTACHMENT_SERIAL, Instance};
use super::{Frame, Lineup, Trace, Unit, UnitId};

pub type Units<'a> = std::iter::Copied<std::slice::Iter<'a, UnitId>>;

/// A seat. Dice belong to seats; teams swap them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    #[inline]
    pub fn opposite(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Camp {
    pub slots: Vec<Option<UnitId>>,
    /// Members above 0 HP, on the field or not.
    pub standing: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct ActiveField<'g> {
    pub def: &'g Field,
    pub instance: Instance,
    /// `None` for a global field.
    pub side: Option<Side>,
}

impl ActiveField<'_> {
    #[inline]
    pub fn covers(&self, side: Side) -> bool {
        self.side.is_none_or(|own| own == side)
    }
}

#[derive(Clone, Debug)]
pub struct WaitingDelay<'g> {
    pub def: &'g Delay,
    pub trigger: &'g Trigger,
    pub frame: Frame<'g>,
    pub attached: UnitId,
    pub turns: i32,
}

#[derive(Clone, Debug)]
pub struct State<'g> {
    pub game: &'g Game,
    pub(super) trace: Option<&'g Trace>,
    pub(super) powers: Powers,
    pub units: Table<UnitId, Unit<'g>>,
    pub(super) camps: [Camp; 2],
    /// The active monsters by side and slot, and how many of them are on the first side.
    active: Vec<UnitId>,
    active_first: usize,
    decided: bool,
    /// In the order they were set.
    pub fields: Vec<ActiveField<'g>>,
    pub(super) fields_hear: EventSet,
    pub(super) fields_modify: IdSet<StatId>,
    pub(super) fields_declare: IdSet<TermId>,
    pub(super) fields_have_gates: bool,
    pub(super) field_rules: FieldRuleSet,
    pub(super) delays: Vec<WaitingDelay<'g>>,
    /// The damage that moves have dealt to each monster since its last turn ended, if any formula asks.
    pub(super) wounds: Vec<(UnitId, CategoryId, i32)>,
    /// In the order they were granted.
    pub(super) extra_turns: Vec<UnitId>,
    /// Those revived since the turn's choices, or with an action bar since the turn began.
    pub(super) just_revived: Vec<UnitId>,
    /// Those that have been granted their one extra turn, and may have no other yet.
    pub had_extra_turn: Vec<UnitId>,
    pub turn: u32,
    /// In rounds of several actions, those begun, and the actions begun in this one.
    pub(super) round: u32,
    pub(super) action: u32,
    /// The ally whom the running move spares, as their moves are synchronized.
    pub(super) partner: Option<UnitId>,
    /// By monster, and then by resource.
    pub(super) pools: Vec<i32>,
    /// How many of the units are members of a team. The rest are summons.
    pub(super) roster: usize,
    /// By side, how many have been summoned.
    pub(super) summoned: [u32; 2],
    /// The action value so far.
    pub clock: i64,
    /// In the order they were applied.
    pub(super) batches: Vec<Batch>,
    /// The grants with a `while` that are in force.
    pub(super) open_gates: Vec<(UnitId, &'g Grant)>,
    /// A stack of those of the running moves.
    pub(super) fixed_terms: Vec<(MoveId, TermId, f64)>,
    /// The most slots that a side has.
    pub(super) width: usize,
    /// With an action bar, whose turn it is.
    pub actor: Option<UnitId>,
    /// In speed order, whether a monster that enters now has missed its action.
    pub(super) mid_turn: bool,
    /// The last serial given out.
    pub(super) serial: u64,
}

impl<'g> State<'g> {
    pub(super) fn new(game: &'g Game, trace: Option<&'g Trace>) -> Self {
        Self {
            game,
            trace,
            powers: Powers::default(),
            units: Table::default(),
            camps: Default::default(),
            active: Vec::new(),
            active_first: 0,
            decided: false,
            fields: Vec::new(),
            fields_hear: EventSet::default(),
            fields_modify: IdSet::NONE,
            fields_declare: IdSet::NONE,
            fields_have_gates: false,
            field_rules: FieldRuleSet::default(),
            delays: Vec::new(),
            wounds: Vec::new(),
            extra_turns: Vec::new(),
            just_revived: Vec::new(),
            had_extra_turn: Vec::new(),
            turn: 0,
            round: 0,
            action: 0,
            partner: None,
            pools: Vec::new(),
            roster: 0,
            summoned: [0; 2],
            clock: 0,
            batches: Vec::new(),
            open_gates: Vec::new(),
            fixed_terms: Vec::new(),
            width: game.rules.active,
            actor: None,
            mid_turn: false,
            serial: 0,
        }
    }

    /// Begins a battle, in the buffers of the last, with nobody on the field.
    pub(super) fn reset(&mut self, lineups: [&Lineup<'g>; 2]) {
        let mut count = 0;
        for side in Side::BOTH {
            let (own, others) = (&lineups[side as usize].0, &lineups[side.opposite() as usize].0);
            for member in own {
                match self.units.get_mut(count) {
                    Some(unit) => unit.copy_from(member),
                    None => self.units.push(member.clone()),
                }
                let unit = &mut self.units.as_mut_slice()[count];
                unit.side = side;
                if others.iter().any(|other| other.names.plain == member.names.plain) {
                    unit.name = member.names.with_side[side as usize];
                }
                count += 1;
            }
            let camp = &mut self.camps[side as usize];
            camp.standing = own.len();
            camp.slots.clear();
            camp.slots.resize(own.len().min(self.width), None);
        }
        self.units.truncate(count);
        (self.roster, self.summoned, self.clock) = (count, [0; 2], 0);
        self.batches.clear();
        self.open_gates.clear();
        self.refresh_active();
        self.fields.clear();
        self.fields_changed();
        self.delays.clear();
        self.wounds.clear();
        self.extra_turns.clear();
        self.had_extra_turn.clear();
        self.just_revived.clear();
        self.fill_pools();
        (self.turn, self.round, self.action) = (0, 0, 0);
        (self.actor, self.mid_turn, self.serial) = (None, false, ATTACHMENT_SERIAL);
    }

    /// Becomes a copy of `other`, in its own buffers, but for the tape.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.units.truncate(other.units.len());
        self.units.iter_mut().zip(other.units.iter()).for_each(|(own, unit)| own.copy_from(unit));
        let known = self.units.len();
        self.units.extend(other.units.iter().skip(known).cloned());
        for (own, camp) in self.camps.iter_mut().zip(&other.camps) {
            own.slots.clone_from(&camp.slots);
            own.standing = camp.standing;
        }
        macro_rules! with_lists {
            ($($list:ident),*) => {{
                $(self.$list.clone_from(&other.$list);)*
                Self { trace: None, powers: take(&mut self.powers), units: take(&mut self.units), camps: take(&mut self.camps), $($list: take(&mut self.$list),)* ..*other }
            }};
        }
        *self = with_lists!(
            active,
            fields,
            delays,
            wounds,
            extra_turns,
            just_revived,
            had_extra_turn,
            pools,
            batches,
            open_gates,
            fixed_terms
        );
    }

    /// Whether a side is wiped out right now. A revive before the next end check undoes that.
    #[inline]
    pub fn is_decided(&self) -> bool {
        self.decided
    }

    /// To be called whenever a monster enters, leaves, falls to 0 HP or is revived.
    #[cold]
    pub(super) fn refresh_active(&mut self) {
        self.decided = self.camps.iter().any(|camp| camp.standing == 0);
        self.active.clear();
        for camp in &self.camps {
            self.active_first = self.active.len();
            self.active.extend(camp.slots.iter().flatten().filter(|&&unit| self.units[unit].hp > 0));
        }
    }

    /// A side's active monsters, by slot.
    #[inline(always)]
    pub fn active(&self, side: Side) -> Units<'_> {
        let (first, second) = self.active.split_at(self.active_first);
        (if side == Side::First { first } else { second }).iter().copied()
    }

    /// The active monsters, if each side has just one.
    #[inline(always)]
    pub(super) fn duellists(&self) -> Option<[UnitId; 2]> {
        self.active[..].try_into().ok().filter(|_| self.active_first == 1)
    }

    #[inline]
    pub fn all_active(&self) -> Units<'_> {
        self.active.iter().copied()
    }

    pub fn allies(&self, of: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        self.active(self[of].side).filter(move |&ally| ally != of)
    }

    #[inline(always)]
    pub fn enemies(&self, of: UnitId) -> Units<'_> {
        self.active(self[of].side.opposite())
    }

    /// A side's members, in team order.
    pub fn members(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.units.entries().take(self.roster).filter(move |(_, unit)| unit.side == side).map(|(id, _)| id)
    }

    pub fn bench(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.members(side).filter(|&unit| self[unit].hp > 0 && self[unit].slot.is_none())
    }

    pub fn revivable_teammates(&self, of: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        self.members(self[of].side).filter(move |&unit| unit != of && self[unit].can_be_revived())
    }

    pub(super) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// To be called whenever a field is set, stacked or removed.
    pub(super) fn fields_changed(&mut self) {
        (self.fields_hear, self.field_rules) = Default::default();
        (self.fields_modify, self.fields_declare) = (IdSet::NONE, IdSet::NONE);
        self.fields_have_gates = self.fields.iter().any(|it| !it.def.passive.gated_grants.is_empty());
        if self.game.restricts_moves {
            // So that one test covers every reason to look closer at a move.
            self.field_rules.add(FieldRule::BlockMove);
        }
        for field in &self.fields {
            self.fields_hear = self.fields_hear | field.def.passive.triggers.events;
            self.fields_modify = self.fields_modify | field.def.passive.modified;
            self.fields_declare = self.fields_declare | field.def.passive.declared;
            field.def.rules.iter().for_each(|&(rule, ..)| self.field_rules.add(rule));
        }
        self.units.iter().for_each(Unit::clear_stat_cache);
    }

    pub(super) fn field_position(&self, serial: u64) -> Option<usize> {
        self.fields.binary_search_by_key(&serial, |field| field.instance.serial).ok()
    }

    /// The oldest field whose serial is above `after` and at most `newest`.
    pub(super) fn field_after(&self, after: u64, newest: u64) -> Option<ActiveField<'g>> {
        let at = self.fields.partition_point(|field| field.instance.serial <= after);
        self.fields.get(at).filter(|field| field.instance.serial <= newest).copied()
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

//! Rolls that were made elsewhere, and which draw each stands in for.

use tiltyard_game::ir::script::Tag;
use tiltyard_game::ir::{Label, Sym};

use super::Unused;
use crate::engine::{Battle, Chooser, Dice, Observer, Purpose, State, UnitId};

#[derive(Clone, Debug)]
pub struct SuppliedRoll {
    pub round: u32,
    /// Without it, any action of the round.
    pub action: Option<u32>,
    pub monster: Tag,
    pub target: Option<Tag>,
    pub purpose: RollFor,
    /// From 0 to 100 for a chance; otherwise the number that came up.
    pub value: f64,
}

/// The draws that a roll can stand in for.
#[derive(Clone, Debug)]
pub enum RollFor {
    Hit,
    Crit,
    Tie,
    /// A chance or a random number of any entry.
    Any,
    /// One of the entries with these ids.
    Entries(Vec<Sym>),
}

/// Whose the next draws are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roller {
    round: u32,
    action: u32,
    monster: Tag,
    target: Option<Tag>,
    /// The id of the move, or of the entry, that calls for them.
    entry: Sym,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Supply {
    /// Each with why it has not been used, until it is.
    rolls: Vec<(SuppliedRoll, Option<Unused>)>,
    roller: Option<Roller>,
}

impl SuppliedRoll {
    fn is_for(&self, purpose: Purpose, roller: Roller) -> bool {
        let is_for_purpose = match (&self.purpose, purpose) {
            (RollFor::Hit, Purpose::Hit) | (RollFor::Crit, Purpose::Crit) | (RollFor::Tie, Purpose::Tie) => {
                true
            }
            (RollFor::Any, Purpose::Chance | Purpose::Roll) => true,
            (RollFor::Entries(ids), Purpose::Chance | Purpose::Roll) => ids.contains(&roller.entry),
            _ => false,
        };
        let is_between = |one: Option<Tag>, other: Option<Tag>| {
            one == Some(self.monster) && (self.target.is_none() || self.target == other)
        };
        is_for_purpose
            && self.round == roller.round
            && self.action.is_none_or(|action| action == roller.action)
            && (is_between(Some(roller.monster), roller.target)
                || (purpose == Purpose::Tie && is_between(roller.target, Some(roller.monster))))
    }
}

impl Supply {
    pub(super) fn new(rolls: Vec<SuppliedRoll>) -> Self {
        Self { rolls: rolls.into_iter().map(|roll| (roll, Some(Unused::NotReached))).collect(), roller: None }
    }

    pub fn is_empty(&self) -> bool {
        self.rolls.is_empty()
    }

    pub(super) fn unused(&self) -> impl Iterator<Item = (usize, Unused)> {
        self.rolls.iter().enumerate().filter_map(|(at, (_, why))| Some((at, (*why)?)))
    }

    /// The value of a draw, if a roll waits for it. `read` gives the draw's values, for 0 to 1.
    pub fn take(&mut self, purpose: Purpose, is_chance: bool, read: &dyn Fn(f64) -> f64) -> Option<f64> {
        let roller = self.roller?;
        let (roll, why) = self
            .rolls
            .iter_mut()
            .find(|(roll, why)| *why == Some(Unused::NotReached) && roll.is_for(purpose, roller))?;
        let scale = if is_chance { 100.0 } else { 1.0 };
        let (low, high, value) = (read(0.0), read(1.0), roll.value / scale);
        // A draw of whole numbers does not give a fraction back.
        let can_come_up = (low..=high).contains(&value)
            && (low == high || (read((value - low) / (high - low)) - value).abs() < 1e-9);
        *why = (!can_come_up).then_some(Unused::Outside(low * scale, high * scale));
        can_come_up.then_some(value)
    }
}

impl Dice {
    /// Says whose the next draws are. Gives whose they were.
    pub(crate) fn set_roller(
        &mut self,
        state: &State,
        unit: UnitId,
        target: Option<UnitId>,
        entry: Label,
    ) -> Option<Roller> {
        let tag = |unit: UnitId| Tag { team: state[unit].side as usize, place: state[unit].identity.place };
        self.supply()?.roller.replace(Roller {
            // The leads enter before the first round, and are told with it.
            round: state.round().max(1),
            action: state.action(),
            monster: tag(unit),
            target: target.map(tag),
            entry: entry.id,
        })
    }
}

impl<C: Chooser, O: Observer> Battle<'_, C, O> {
    /// The same as the dice's own, in a watched battle. What it gives is for `restore_roller`.
    #[inline(always)]
    pub(crate) fn set_roller(
        &mut self,
        unit: UnitId,
        target: Option<UnitId>,
        entry: Label,
    ) -> Option<Roller> {
        if O::READS_MESSAGES { self.dice.set_roller(&self.state, unit, target, entry) } else { None }
    }

    #[inline(always)]
    pub(crate) fn restore_roller(&mut self, roller: Option<Roller>) {
        if O::READS_MESSAGES
            && let Some(supply) = self.dice.supply()
        {
            supply.roller = roller;
        }
    }
}

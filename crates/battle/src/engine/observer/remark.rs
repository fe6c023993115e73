//! What a battle tells a calculation and no log: the reasons behind its notes, and copies of its state.

use tiltyard_game::ir::{Label, MoveId};

use crate::engine::{Battle, Chooser, Observer, State, UnitId};

#[derive(Clone, Copy, Debug)]
pub enum Remark {
    /// Accuracy is about to be rolled.
    HitChance {
        target: UnitId,
        chance: f64,
    },
    CritChance {
        target: UnitId,
        chance: f64,
    },
    /// The running trigger, of `owner`'s, has stopped what its event is about, or brought its number to 0.
    Stopped {
        owner: UnitId,
    },
    /// Healing that there was no room for.
    Overhealed {
        unit: UnitId,
        amount: i32,
    },
    /// Its type cannot get the status.
    ImmuneToStatus {
        unit: UnitId,
        status: Label,
    },
    /// It has that status already, or another that leaves no room for it.
    NoRoomForStatus {
        unit: UnitId,
        status: Label,
    },
}

/// A point within a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// The monster is about to be asked for its choice.
    Choice(UnitId),
    /// The move is about to strike the target.
    Strike { user: UnitId, def: MoveId, target: UnitId },
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    #[inline(always)]
    pub(crate) fn remark(&mut self, remark: Remark) {
        if O::READS_MESSAGES && !self.budget.is_halted() {
            self.observer.remark(remark);
        }
    }

    /// Has a watched battle copy its state when that moment next comes.
    pub fn copy_state_at(&mut self, moment: Moment) {
        self.copy = Some((moment, None));
    }

    /// `None` if the moment has not come.
    pub fn take_copied_state(&mut self) -> Option<State<'g>> {
        self.copy.take()?.1.map(|state| *state)
    }

    #[inline(always)]
    pub(crate) fn reach(&mut self, now: Moment) {
        if O::READS_MESSAGES
            && let Some((moment, copy @ None)) = &mut self.copy
            && *moment == now
        {
            *copy = Some(Box::new(self.state.clone()));
        }
    }
}

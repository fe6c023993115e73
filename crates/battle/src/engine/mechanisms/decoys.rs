//! Statuses that take hits in their holder's place.

use crate::engine::{Battle, Chooser, Detail, Frame, Note, Observer, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Has the target's oldest decoy take the whole of a hit, and marks that in the frame. False if there is none.
    #[inline(always)]
    pub(crate) fn hits_decoy(
        &mut self,
        [user, target]: [UnitId; 2],
        damage: i32,
        frame: &mut Frame<'g>,
    ) -> bool {
        self.state[target].passives.has_decoy && user != target && self.damage_decoy(target, damage, frame)
    }

    #[inline(never)]
    fn damage_decoy(&mut self, holder: UnitId, amount: i32, frame: &mut Frame<'g>) -> bool {
        let Some(held) = self.state[holder].statuses.iter_mut().find(|held| held.def.is_decoy) else {
            return false;
        };
        held.counter = (held.counter - amount).max(0);
        let (status, left, serial) = (held.def, held.counter, held.instance.serial);
        frame.detail = Detail::Decoy { is_broken: left == 0 };
        self.note(Note::DecoyHit { unit: holder, status, amount, left });
        if left == 0 {
            self.end_status(holder, serial);
        }
        true
    }
}

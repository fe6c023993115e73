//! The statuses that abilities, items and fields give for as long as they apply.

use tiltyard_game::ir::{Grant, Passive, math};

use crate::engine::{Battle, Chooser, Expected, Frame, HeldStatus, Note, Observer, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Visits a monster's ability and item, and the fields over it.
    #[inline(always)]
    fn each_grantor(&mut self, unit: UnitId, mut visit: impl FnMut(&mut Self, &'g Passive)) {
        for passive in [self.state[unit].ability, self.state[unit].item].into_iter().flatten() {
            visit(self, passive);
        }
        for at in 0..self.state.fields.len() {
            if let Some(&field) =
                self.state.fields.get(at).filter(|field| field.covers(self.state[unit].side))
            {
                visit(self, &field.def.passive);
            }
        }
    }

    fn applies(&self, unit: UnitId, grant: &Grant) -> bool {
        grant
            .condition
            .as_ref()
            .is_none_or(|condition| self.state.holds(condition, &Frame::between(unit, None), &mut Expected))
    }

    /// Brings every active monster's grants up to date. A scheduler calls it before the first turn, after each
    /// action, and after replacements.
    #[inline(always)]
    pub(crate) fn update_grants(&mut self) {
        if self.game.has_grants {
            self.update_each_grant();
        }
    }

    #[cold]
    #[inline(never)]
    fn update_each_grant(&mut self) {
        let mut at = 0;
        while let Some(unit) = self.state.all_active().nth(at).filter(|_| !self.state.is_decided()) {
            self.update_grants_of(unit);
            at += 1;
        }
    }

    #[inline(always)]
    pub(crate) fn update_grants_of(&mut self, unit: UnitId) {
        if self.state[unit].awaits_grants {
            self.give_entry_grants(unit);
        }
        self.update_conditional_grants(unit);
        self.state[unit].awaits_grants = false;
    }

    #[inline(never)]
    fn give_entry_grants(&mut self, unit: UnitId) {
        self.state.grants_in_force.retain(|&(holder, _)| holder != unit);
        self.each_grantor(unit, |battle, passive| {
            for grant in &passive.grants {
                if battle.applies(unit, grant) {
                    battle.give(unit, grant, passive);
                }
            }
        });
    }

    /// Gives and takes back the grants that have a `while`.
    #[inline(always)]
    pub(crate) fn update_conditional_grants(&mut self, unit: UnitId) {
        if self.state[unit].passives.has_conditional_grants || self.state.fields.has_conditional_grants {
            self.test_conditional_grants(unit);
        }
    }

    #[inline(never)]
    fn test_conditional_grants(&mut self, unit: UnitId) {
        if !self.state[unit].is_active() {
            return;
        }
        self.each_grantor(unit, |battle, passive| {
            for grant in &passive.conditional_grants {
                let in_force_at = battle
                    .state
                    .grants_in_force
                    .iter()
                    .position(|&(holder, in_force)| holder == unit && std::ptr::eq(in_force, grant));
                match (battle.applies(unit, grant), in_force_at) {
                    (true, None) => {
                        battle.state.grants_in_force.push((unit, grant));
                        battle.give(unit, grant, passive);
                    }
                    (false, Some(at)) => {
                        battle.state.grants_in_force.swap_remove(at);
                        battle.take_stacks(unit, &battle.game.statuses[grant.status], grant.stacks);
                    }
                    _ => {}
                }
            }
        });
    }

    fn give(&mut self, id: UnitId, grant: &Grant, by: &'g Passive) {
        let (status, serial) = (&self.game.statuses[grant.status], self.state.next_serial());
        let amount =
            grant.amount.as_ref().map(|amount| math::whole(self.eval(amount, &Frame::between(id, None))));
        let unit = &mut self.state[id];
        let at = unit.statuses.iter().position(|held| std::ptr::eq(held.def, status)).unwrap_or_else(|| {
            unit.statuses.push(HeldStatus::permanent(status, serial, 0));
            unit.statuses.len() - 1
        });
        let instance = &mut unit.statuses[at].instance;
        let (before, stacks) =
            (instance.stacks, instance.stacks.saturating_add(grant.stacks).min(status.lasting.max_stacks));
        instance.stacks = stacks;
        unit.passives_changed();
        self.state.keep(id, status, stacks - before, amount);
        self.note(Note::Granted { unit: id, status, stacks, by });
    }
}

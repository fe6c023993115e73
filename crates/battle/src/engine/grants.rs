//! The statuses that abilities, items and fields give for as long as they apply.

use tiltyard_game::ir::{Grant, Passive, math};
use tiltyard_game::vocabulary::TurnSystem;

use super::dice::Expected;
use super::unit::{HeldStatus, Instance};
use super::{Battle, Chooser, Frame, Note, Observer, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Visits a monster's ability and item, and the fields over it.
    #[inline(always)]
    fn each_grantor(&mut self, unit: UnitId, mut visit: impl FnMut(&mut Self, &'g Passive)) {
        for passive in [self.state[unit].ability, self.state[unit].item].into_iter().flatten() {
            visit(self, passive);
        }
        for at in 0..self.state.fields.len() {
            if let Some(&field) = self.state.fields.get(at).filter(|it| it.covers(self.state[unit].side)) {
                visit(self, &field.def.passive);
            }
        }
    }

    fn applies(&self, unit: UnitId, grant: &Grant) -> bool {
        grant
            .condition
            .as_ref()
            .is_none_or(|it| self.state.holds(it, &Frame::between(unit, None), &mut Expected))
    }

    /// For a monster that has just entered.
    pub(super) fn give_grants(&mut self, unit: UnitId) {
        self.state.open_gates.retain(|&(holder, _)| holder != unit);
        self.each_grantor(unit, |battle, passive| {
            for grant in &passive.grants {
                if battle.applies(unit, grant) {
                    battle.give(unit, grant, passive);
                }
            }
        });
    }

    /// Gives and takes back the grants that have a `while`.
    #[inline]
    pub(super) fn review_grants(&mut self, unit: UnitId) {
        if self.state[unit].has_gates || self.state.fields_have_gates {
            self.review_gates(unit);
        }
    }

    fn review_gates(&mut self, unit: UnitId) {
        if !self.state[unit].is_active() || self.game.rules.turn_system != TurnSystem::ActionValue {
            return;
        }
        self.each_grantor(unit, |battle, passive| {
            for grant in &passive.gated_grants {
                let open = battle
                    .state
                    .open_gates
                    .iter()
                    .position(|&(holder, it)| holder == unit && std::ptr::eq(it, grant));
                match (battle.applies(unit, grant), open) {
                    (true, None) => {
                        battle.state.open_gates.push((unit, grant));
                        battle.give(unit, grant, passive);
                    }
                    (false, Some(at)) => {
                        battle.state.open_gates.swap_remove(at);
                        battle.take_stacks(unit, &battle.game.statuses[grant.status], grant.stacks);
                    }
                    _ => {}
                }
            }
        });
    }

    fn give(&mut self, id: UnitId, grant: &Grant, by: &'g Passive) {
        let (status, serial) = (&self.game.statuses[grant.status], self.state.next_serial());
        let amount = grant.amount.as_ref().map(|it| math::whole(self.eval(it, &Frame::between(id, None))));
        let unit = &mut self.state[id];
        let at = unit.statuses.iter().position(|held| std::ptr::eq(held.def, status)).unwrap_or_else(|| {
            let instance = Instance { serial, stacks: 0, turns: None, source: None };
            unit.statuses.push(HeldStatus {
                def: status,
                instance,
                renewed: serial,
                fresh: false,
                counter: 0,
            });
            unit.statuses.len() - 1
        });
        let instance = &mut unit.statuses[at].instance;
        let (before, stacks) =
            (instance.stacks, instance.stacks.saturating_add(grant.stacks).min(status.lasting.max_stacks));
        instance.stacks = stacks;
        unit.holdings_changed();
        self.state.keep(id, status, stacks - before, amount);
        self.note(Note::Granted { unit: id, status, stacks, by });
    }
}

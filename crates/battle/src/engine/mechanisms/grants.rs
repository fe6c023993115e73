//! The statuses that abilities, items and fields give for as long as they apply.

use std::ptr;

use tiltyard_game::ir::{FieldRule, Grant, Passive, StatusId, math};

use crate::engine::cloning::clone_by_field;
use crate::engine::{Battle, Chooser, Expected, Frame, HeldStatus, Note, Observer, State, UnitId};

#[derive(Debug, Default)]
pub(crate) struct Grants<'g> {
    /// Each monster on the field, with each ability, item and field with grants that applies to it.
    grantors: Vec<(UnitId, &'g Passive)>,
    given: Vec<(UnitId, &'g Grant)>,
}

clone_by_field!(Grants<'_> { grantors, given });

impl Grants<'_> {
    pub fn clear(&mut self) {
        self.grantors.clear();
        self.given.clear();
    }

    #[inline]
    pub fn forget(&mut self, unit: UnitId) {
        self.grantors.retain(|&(holder, _)| holder != unit);
        self.given.retain(|&(holder, _)| holder != unit);
    }

    pub fn gives(&self, unit: UnitId, status: StatusId) -> bool {
        self.given.iter().any(|&(holder, grant)| holder == unit && grant.status == status)
    }

    fn position(&self, unit: UnitId, grant: &Grant) -> Option<usize> {
        self.given.iter().position(|&(holder, given)| holder == unit && ptr::eq(given, grant))
    }
}

impl<'g> State<'g> {
    /// For the formulas of what `by` grants. If that is a field, they can read its stacks and its turns.
    #[inline(always)]
    fn grant_frame(&self, unit: UnitId, by: &Passive) -> Frame<'g> {
        let field =
            self.fields.iter().find(|field| ptr::eq(&field.def.passive, by) && field.covers(self[unit].side));
        let mut frame = Frame::between(unit, None);
        if let Some(field) = field {
            frame.set_instance(&field.instance);
        }
        frame
    }

    /// A monster's working ability and item, and the fields over it, if they have grants.
    fn grantors(&self, unit: UnitId) -> impl Iterator<Item = &'g Passive> {
        let fields = self.fields.iter().filter(move |field| field.covers(self[unit].side));
        let held = self.working_ability(unit).into_iter().chain(self.working_item(unit));
        held.chain(fields.map(|field| &field.def.passive))
            .filter(|passive| !passive.grants.is_empty() || !passive.conditional_grants.is_empty())
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    fn applies(&self, unit: UnitId, grant: &Grant, by: &Passive) -> bool {
        grant.condition.as_ref().is_none_or(|condition| {
            self.state.holds(condition, &self.state.grant_frame(unit, by), &mut Expected)
        })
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
        // A rule that disables abilities or items may read anything, so it can change at any time.
        let rules = self.state.fields.rules;
        if std::mem::take(&mut self.state[unit].awaits_grants)
            || rules.has(FieldRule::DisableAbilities)
            || rules.has(FieldRule::DisableItems)
        {
            self.update_grantors(unit);
        }
        self.update_conditional_grants(unit);
    }

    /// Takes back the grants of what no longer applies to a monster, and gives those of what has begun to.
    #[inline(never)]
    fn update_grantors(&mut self, unit: UnitId) {
        while let Some(at) = self.state.grants.grantors.iter().position(|&(holder, known)| {
            holder == unit && !self.state.grantors(unit).any(|passive| ptr::eq(passive, known))
        }) {
            let (_, gone) = self.state.grants.grantors.remove(at);
            gone.grants.iter().chain(&gone.conditional_grants).for_each(|grant| self.take_back(unit, grant));
        }
        let is_known = |state: &State, passive| {
            state.grants.grantors.iter().any(|&(holder, known)| holder == unit && ptr::eq(known, passive))
        };
        loop {
            let new = self.state.grantors(unit).find(|&passive| !is_known(&self.state, passive));
            let Some(passive) = new.filter(|_| self.state[unit].is_active()) else { return };
            self.state.grants.grantors.push((unit, passive));
            for grant in &passive.grants {
                if self.applies(unit, grant, passive) {
                    self.give(unit, grant, passive);
                }
            }
        }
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
        let mut at = 0;
        while let Some(&(holder, passive)) =
            self.state.grants.grantors.get(at).filter(|_| self.state[unit].is_active())
        {
            at += 1;
            for grant in passive.conditional_grants.iter().filter(|_| holder == unit) {
                if !self.applies(unit, grant, passive) {
                    self.take_back(unit, grant);
                } else if self.state.grants.position(unit, grant).is_none() {
                    self.give(unit, grant, passive);
                }
            }
        }
    }

    fn take_back(&mut self, unit: UnitId, grant: &Grant) {
        if let Some(at) = self.state.grants.position(unit, grant) {
            self.state.grants.given.swap_remove(at);
            self.take_stacks(unit, &self.game.statuses[grant.status], grant.stacks);
        }
    }

    fn give(&mut self, id: UnitId, grant: &'g Grant, by: &'g Passive) {
        self.state.grants.given.push((id, grant));
        let (status, serial) = (&self.game.statuses[grant.status], self.state.next_serial());
        let amount = grant
            .amount
            .as_ref()
            .map(|amount| math::whole(self.eval(amount, &self.state.grant_frame(id, by))));
        let unit = &mut self.state[id];
        let at = unit.statuses.iter().position(|held| ptr::eq(held.def, status)).unwrap_or_else(|| {
            unit.statuses.push(HeldStatus::permanent(status, serial, 0));
            unit.statuses.len() - 1
        });
        let instance = &mut unit.statuses[at].instance;
        let (before, stacks) =
            (instance.stacks, instance.stacks.saturating_add(grant.stacks).min(status.lasting.max_stacks));
        instance.stacks = stacks;
        unit.passives_changed(self.game);
        self.state.keep(id, status, stacks - before, amount);
        self.note(Note::Granted { unit: id, status, stacks, by });
    }
}

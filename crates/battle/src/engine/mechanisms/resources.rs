//! Resources, what moves cost in them, and the streaks that a cost may go by.

use std::ops::Range;

use tiltyard_game::ir::{Id, Local, Move, MoveValue, ResourceId, math};
use tiltyard_game::vocabulary::Event;

use crate::engine::cloning::clone_by_field;
use crate::engine::{Battle, Chooser, Detail, Expected, Frame, InPlay, Note, Observer, State, UnitId};

/// What each monster has of each resource, by monster and then by resource.
#[derive(Debug, Default)]
pub(crate) struct Resources {
    amounts: Vec<i32>,
}

clone_by_field!(Resources { amounts });

impl<'g> State<'g> {
    /// Gives the monsters at those places what they start with, and forgets any after them.
    #[inline]
    pub(crate) fn reset_resources(&mut self, places: Range<usize>) {
        let starts = self.game.rules.resources.iter().map(|resource| resource.start);
        self.resources.amounts.truncate(places.start * starts.len());
        self.resources.amounts.extend(places.flat_map(|_| starts.clone()));
    }

    /// The same for a summon.
    pub(crate) fn reset_resources_of(&mut self, unit: UnitId) {
        let resources = &self.game.rules.resources;
        self.resources.amounts.resize(self.units.len() * resources.len(), 0);
        resources.entries().for_each(|(id, resource)| self.set_resource(unit, id, resource.start));
    }

    #[inline]
    fn resource_position(&self, unit: UnitId, resource: ResourceId) -> usize {
        unit.index() * self.game.rules.resources.len() + resource.index()
    }

    /// What a monster has of a resource.
    #[inline]
    pub fn resource(&self, unit: UnitId, resource: ResourceId) -> i32 {
        self.resources.amounts[self.resource_position(unit, resource)]
    }

    #[inline]
    pub(crate) fn set_resource(&mut self, unit: UnitId, resource: ResourceId, amount: i32) {
        let at = self.resource_position(unit, resource);
        self.resources.amounts[at] = amount.clamp(0, self.game.rules.resources[resource].max);
    }

    /// The frame of the formulas about a move that is chosen but not yet aimed.
    pub fn plan_frame(&self, user: UnitId, def: &'g Move) -> Frame<'g> {
        let same_type = def.element.is_some_and(|element| self[user].types().contains(&element));
        Frame::of_move(user, None, InPlay::new(def)).with(Local::SameType, u8::from(same_type))
    }

    /// What a use would cost now. Below 0, it is a gain.
    pub fn cost(&self, user: UnitId, def: &'g Move, resource: ResourceId) -> i32 {
        let frame = self.plan_frame(user, def);
        math::whole(match self.game.cost_formula_for(def, resource) {
            Some(cost) => self.eval(cost, &frame, &mut Expected),
            None => self.move_value(None, MoveValue::Cost(resource.index() as u32), &frame, &mut Expected),
        })
    }

    /// What `move.streak` reads: the uses in a row before any that is under way.
    pub(crate) fn streak(&self, user: UnitId, def: &Move) -> i32 {
        let moves = &self[user].moves;
        let under_way =
            moves.last_used.filter(|_| moves.is_in_use).map_or(0, |at| uses_of(def, moves[at].def));
        self[user].known(def.id).map_or(0, |known| (known.streak - under_way).max(0))
    }

    #[inline]
    pub(crate) fn break_streaks(&mut self, unit: UnitId) {
        self[unit].moves.is_in_use = false;
        self[unit].moves.iter_mut().for_each(|known| known.streak = 0);
    }
}

/// What one use of `used` adds to the streak of `def`.
fn uses_of(def: &Move, used: &Move) -> i32 {
    match &used.parts[..] {
        [] => (used.id == def.id).into(),
        parts => parts.iter().filter(|&&part| part == def.id).count() as i32,
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Takes a move's costs and what its parts would pay, and counts its streak.
    #[inline(never)]
    pub(crate) fn pay_costs(&mut self, user: UnitId, def: &'g Move) {
        let rules = &self.game.rules;
        for resource in rules.resources.ids() {
            let cost = self.state.cost(user, def, resource);
            if self.add_resource(user, resource, cost.saturating_neg()) {
                self.running.emptied.push((user, resource));
            }
        }
        for known in self.state[user].moves.iter_mut() {
            let times = def.parts.iter().filter(|&&part| part == known.def.id).count() as i32;
            // All that are derived from one pattern share its PP and its cooldown.
            let is_sibling = known.def.id == def.id && !std::ptr::eq(known.def, def) && !def.parts.is_empty();
            (0..times + i32::from(is_sibling)).for_each(|_| known.spend(rules));
            let uses = uses_of(known.def, def);
            known.streak = if uses > 0 { known.streak.saturating_add(uses) } else { 0 };
        }
        self.state[user].moves.is_in_use = true;
    }

    /// At the end of a move, deals with what its costs emptied.
    #[cold]
    #[inline(never)]
    pub(crate) fn settle_costs(&mut self, user: UnitId) {
        while let Some(at) = self.running.emptied.iter().position(|&(unit, _)| unit == user) {
            let (_, resource) = self.running.emptied.remove(at);
            self.run_out(user, resource, user);
        }
    }

    /// The `changeResource` effect.
    pub(crate) fn change_resource(
        &mut self,
        target: UnitId,
        resource: ResourceId,
        amount: i32,
        source: UnitId,
    ) {
        if self.add_resource(target, resource, amount) {
            self.run_out(target, resource, source);
        }
    }

    /// Adds to a resource. True if that takes from it and leaves nothing.
    fn add_resource(&mut self, unit: UnitId, resource: ResourceId, amount: i32) -> bool {
        let before = self.state.resource(unit, resource);
        self.state.set_resource(unit, resource, before.saturating_add(amount));
        let after = self.state.resource(unit, resource);
        if after != before {
            self.note(Note::ResourceChanged { unit, resource, change: after - before });
        }
        amount < 0 && after == 0
    }

    pub(crate) fn run_out(&mut self, unit: UnitId, resource: ResourceId, source: UnitId) {
        let def = &self.game.rules.resources[resource];
        let is_out = |state: &State| state.resource(unit, resource) == 0 && !state[unit].is_fainted();
        if is_out(&self.state) {
            let other = Some(source).filter(|&source| source != unit);
            self.fire(Event::Depleted, unit, || {
                Frame::between(unit, other).about(Detail::Resource(def.label.id))
            });
        }
        if def.faints_at_zero && is_out(&self.state) {
            self.faint_without_damage(unit, source);
        }
    }
}

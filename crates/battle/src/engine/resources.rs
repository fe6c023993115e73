//! Resources, what moves cost in them, and the streaks that a cost may go by.

use tiltyard_game::ir::{Id, Local, LocalText, Move, MoveValue, ResourceId, math};
use tiltyard_game::vocabulary::Event;

use super::dice::Expected;
use super::{Battle, Chooser, Frame, InPlay, Note, Observer, State, UnitId};

impl<'g> State<'g> {
    pub(super) fn fill_pools(&mut self) {
        let starts = self.game.rules.resources.iter().map(|it| it.start);
        self.pools.clear();
        self.pools.extend(self.units.iter().flat_map(|_| starts.clone()));
    }

    /// Gives a summon what every monster starts with.
    pub(super) fn fill_pool(&mut self, unit: UnitId) {
        self.pools.resize(self.units.len() * self.game.rules.resources.len(), 0);
        self.game.rules.resources.entries().for_each(|(id, it)| self.set_pool(unit, id, it.start));
    }

    fn pool_position(&self, unit: UnitId, resource: ResourceId) -> usize {
        unit.index() * self.game.rules.resources.len() + resource.index()
    }

    /// What a monster has of a resource.
    pub fn pool(&self, unit: UnitId, resource: ResourceId) -> i32 {
        self.pools[self.pool_position(unit, resource)]
    }

    pub(super) fn set_pool(&mut self, unit: UnitId, resource: ResourceId, amount: i32) {
        let at = self.pool_position(unit, resource);
        self.pools[at] = amount.clamp(0, self.game.rules.resources[resource].max);
    }

    /// The frame of the formulas about a move that is chosen but not yet aimed.
    pub(super) fn plan_frame(&self, user: UnitId, def: &'g Move) -> Frame<'g> {
        let same_type = def.element.is_some_and(|element| self[user].types().contains(&element));
        Frame::of_move(user, None, InPlay::new(def)).with(Local::SameType, u8::from(same_type))
    }

    /// What a use would cost now. Below 0, it is a gain.
    pub fn cost(&self, user: UnitId, def: &'g Move, resource: ResourceId) -> i32 {
        let frame = self.plan_frame(user, def);
        math::whole(match &self.game.rules.resources[resource].cost {
            Some(cost) => self.eval(cost, &frame, &mut Expected),
            None => self.move_value(None, MoveValue::Cost(resource.index() as u32), &frame, &mut Expected),
        })
    }

    pub(super) fn break_streaks(&mut self, unit: UnitId) {
        self[unit].moves.iter_mut().for_each(|known| known.streak = 0);
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Takes a move's costs and what its parts would pay, and counts its streak.
    #[cold]
    #[inline(never)]
    pub(super) fn pay_costs(&mut self, user: UnitId, def: &'g Move) {
        let rules = &self.game.rules;
        for resource in rules.resources.ids() {
            let cost = self.state.cost(user, def, resource);
            if self.shift_pool(user, resource, cost.saturating_neg()) {
                self.emptied.push((user, resource));
            }
        }
        for known in self.state[user].moves.iter_mut() {
            let times = def.parts.iter().filter(|&&part| part == known.def.id).count() as i32;
            // All that are derived from one pattern share its PP and its cooldown.
            let is_sibling = known.def.id == def.id && !std::ptr::eq(known.def, def) && !def.parts.is_empty();
            (0..times + i32::from(is_sibling)).for_each(|_| known.spend(rules));
            let uses = times + i32::from(known.def.id == def.id && def.parts.is_empty());
            known.streak = if uses > 0 { known.streak.saturating_add(uses) } else { 0 };
        }
    }

    /// At the end of a move, deals with what its costs emptied.
    #[cold]
    #[inline(never)]
    pub(super) fn settle_costs(&mut self, user: UnitId) {
        while let Some(at) = self.emptied.iter().position(|&(unit, _)| unit == user) {
            let (_, resource) = self.emptied.remove(at);
            self.run_out(user, resource, user);
        }
    }

    /// The `changeResource` effect.
    pub(super) fn change_resource(
        &mut self,
        target: UnitId,
        resource: ResourceId,
        amount: i32,
        source: UnitId,
    ) {
        if self.shift_pool(target, resource, amount) {
            self.run_out(target, resource, source);
        }
    }

    /// True if it takes, and leaves nothing.
    fn shift_pool(&mut self, unit: UnitId, resource: ResourceId, amount: i32) -> bool {
        let before = self.state.pool(unit, resource);
        self.state.set_pool(unit, resource, before.saturating_add(amount));
        let after = self.state.pool(unit, resource);
        if after != before {
            self.note(Note::ResourceChanged { unit, resource, change: after - before });
        }
        amount < 0 && after == 0
    }

    fn run_out(&mut self, unit: UnitId, resource: ResourceId, source: UnitId) {
        let def = &self.game.rules.resources[resource];
        let is_out = |state: &State| state.pool(unit, resource) == 0 && !state[unit].is_fainted();
        if is_out(&self.state) {
            let other = Some(source).filter(|&source| source != unit);
            self.fire(Event::Depleted, unit, || {
                Frame::between(unit, other).with_text(LocalText::Subject, def.label.id)
            });
        }
        if def.faints_at_zero && is_out(&self.state) {
            self.collapse(unit, source);
        }
    }
}

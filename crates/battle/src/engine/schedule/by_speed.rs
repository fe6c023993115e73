//! Goes through the active monsters from the fastest, as events that everyone has do under any scheduler.

use std::ops::Range;

use tiltyard_game::vocabulary::Event;

use crate::engine::triggers::events::{Ended, Firing};
use crate::engine::{Battle, Chooser, Frame, Observer, Purpose, ShortCut, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Whether any active monster may hear an event. If none does, its order needs no dice.
    #[inline]
    pub(crate) fn anyone_hears(&self, event: Event) -> bool {
        self.game.heard.has(event) && self.state.all_active().any(|unit| self.hears(unit, event))
    }

    /// Lists the active monsters, fastest first.
    #[inline]
    pub(crate) fn fastest_first(&mut self) -> Range<usize> {
        let all = self.list(|state, _, list| list.extend(state.all_active()));
        self.sort_fastest_first(all.clone());
        all
    }

    #[inline(always)]
    pub(crate) fn sort_fastest_first(&mut self, list: Range<usize>) {
        let [first, second] = self.lists[list.clone()] else { return self.sort_many(list) };
        if self.is_faster(second, first) {
            self.lists.swap(list.start, list.start + 1);
        }
    }

    /// The dice settle a tie.
    #[inline(always)]
    pub(crate) fn is_faster(&mut self, second: UnitId, first: UnitId) -> bool {
        let (one, other) = (self.state.speed(first), self.state.speed(second));
        one < other || (one == other && self.dice.second_wins_tie())
    }

    #[inline(never)]
    fn sort_many(&mut self, list: Range<usize>) {
        let (state, units) = (&self.state, &mut self.lists[list]);
        self.ranked.clear();
        self.ranked.extend(units.iter().map(|&unit| (state.speed(unit), unit)));
        self.ranked.sort_unstable_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
        self.ranked
            .chunk_by_mut(|one, other| one.0 == other.0)
            .for_each(|tied| self.dice.shuffle(Purpose::Tie, tied));
        units.iter_mut().zip(&self.ranked).for_each(|(place, &(_, unit))| *place = unit);
    }

    /// Fires an event for each active monster, until the battle is decided. Triggers of a lower `order`
    /// go first; then those of an older status; and then those of a faster monster.
    #[inline(never)]
    pub(crate) fn fire_for_everyone(&mut self, event: Event) {
        if !self.anyone_hears(event) {
            return;
        }
        let (game, fastest) = (self.game, self.fastest_first());
        // A status or a field is asked for its strength in every pass, whatever its own order.
        let may_skip = !game.heard.has_any([Event::ModifyStatusEffects, Event::ModifyFieldEffects])
            && self.observer.allows(ShortCut::IdleOrders);
        let next_after = |battle: &Self, last| {
            battle.state.order_after(last, event, battle.state.all_active(), std::iter::empty())
        };
        let mut next = next_after(self, None);
        for &order in &game.trigger_orders[event as usize] {
            if may_skip && next != Some(order) {
                continue;
            }
            self.lists.extend_from_within(fastest.clone());
            let (state, pass) = (&self.state, fastest.end..self.lists.len());
            let oldest = |unit: UnitId| {
                let mut held = state[unit].statuses.iter();
                held.find(|held| {
                    held.def.passive.triggers.on(event).iter().any(|trigger| trigger.order == order)
                })
                .map(|held| held.instance.serial)
            };
            self.lists[pass.clone()].sort_by_key(|&unit| oldest(unit));
            self.walk(pass, |battle, unit| {
                if battle.state[unit].is_active() && !battle.state.is_decided() {
                    let mut frame = Frame::between(unit, None);
                    battle.dispatch(
                        event,
                        &mut Firing { order: Some(order), ..Firing::new(unit, &mut frame) },
                        Ended::Nothing,
                    );
                }
            });
            next = next_after(self, Some(order));
        }
        self.lists.truncate(fastest.start);
    }
}

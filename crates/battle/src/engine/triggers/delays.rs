//! Effects that wait for the end of a later turn.

use tiltyard_game::ir::{Delay, Trigger, math};
use tiltyard_game::vocabulary::{Holder, Role};

use super::events::Firing;
use crate::engine::{Author, Battle, Cause, Chooser, Frame, Instance, Observer, State, UnitId};

#[derive(Clone, Debug)]
pub(crate) struct WaitingDelay<'g> {
    pub def: &'g Delay,
    pub trigger: &'g Trigger,
    pub frame: Frame<'g>,
    pub author: Option<Author>,
    pub attached: UnitId,
    pub turns: i32,
}

/// Any more than this many waiting delays are dropped.
const MAX_DELAYS: usize = 1000;

impl State<'_> {
    /// Whether the monster is charging a move, or any move's effects have yet to come.
    pub fn is_move_unfinished(&self, user: UnitId) -> bool {
        self[user].moves.charging.is_some()
            || self.delays.iter().any(|delay| delay.trigger.holder == Holder::Move)
    }

    /// As a status or a field ends, has the delays that it began keep its last `stacks` and `turnsLeft`.
    #[inline]
    pub(crate) fn freeze_in_delays(&mut self, instance: &Instance) {
        let begun = self.delays.iter_mut().filter(|delay| delay.frame.serial == instance.serial);
        begun.for_each(|delay| delay.frame.set_instance(instance));
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The `delay` effect.
    pub(crate) fn add_delay(&mut self, def: &'g Delay, trigger: &'g Trigger, firing: &Firing<'_, 'g>) {
        let attached = self.first_selected(def.attach_to, firing.owner, firing.frame);
        let Some(attached) = attached.filter(|&unit| self.state[unit].is_active()) else { return };
        let turns = math::whole(self.eval(&def.turns, firing.frame)).max(1);
        if self.state.delays.len() < MAX_DELAYS {
            self.state.delays.push(WaitingDelay {
                def,
                trigger,
                frame: *firing.frame,
                author: firing.author,
                attached,
                turns,
            });
        }
    }

    /// Counts a turn for the delays attached to `actor`, or for all, and runs those that are due.
    #[inline(always)]
    pub(crate) fn run_delays(&mut self, actor: Option<UnitId>) {
        if !self.state.delays.is_empty() {
            self.count_delays(actor);
        }
    }

    #[cold]
    #[inline(never)]
    fn count_delays(&mut self, actor: Option<UnitId>) {
        let counted =
            self.state.delays.iter_mut().filter(|delay| actor.is_none_or(|actor| actor == delay.attached));
        counted.for_each(|delay| delay.turns -= 1);
        while let Some(at) = self.state.delays.iter().position(|delay| delay.turns <= 0) {
            let WaitingDelay { def, trigger, mut frame, author, attached, .. } = self.state.delays.remove(at);
            if !self.state.is_decided() && !self.budget.is_halted() {
                let mut firing =
                    Firing { author, ..Firing::new(frame[Role::Owner].unwrap_or(attached), &mut frame) };
                self.observer.enter(Cause::of_trigger(trigger, firing.owner));
                self.say(def.message.as_ref(), trigger, &firing);
                self.run_effects(&def.effects, trigger, &mut firing);
                self.observer.leave();
            }
        }
    }
}

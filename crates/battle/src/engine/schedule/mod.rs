//! Who acts when. The rules choose one [`Scheduler`], and each has a file in which it implements [`Schedule`].
//! The other files hold what they share.

#![deny(clippy::wildcard_enum_match_arm)]

mod action_bar;
mod action_value;
mod by_speed;
mod extra_turns;
pub(crate) mod plans;
mod rounds;
mod speed_order;
mod turn;

use tiltyard_game::ir::Scheduler;

use self::extra_turns::ExtraTurns;
use self::rounds::RoundState;
use super::cloning::clone_by_field;
use super::{Battle, Chooser, Ending, Observer, Side, State, UnitId};

/// One variant of [`Scheduler`].
trait Schedule {
    /// Runs once the leads are on the field, before their first events.
    fn start<'g>(&'g self, _: &mut Battle<'g, impl Chooser, impl Observer>) {}

    /// Plays one turn, and gives an ending only if no turn can be played. It must count the turn, spend the turn
    /// of any summon that acts, and bring grants up to date after each action.
    fn play_turn<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>) -> Option<Ending>;

    /// Makes the battle ready for its next turn.
    #[inline(always)]
    fn settle<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>) {
        battle.replace_fainted();
        battle.update_grants();
    }

    /// Plays the rest of the turn in which `actor` was asked for its choice. Where all choose at once, all are asked
    /// again, as no state holds a pending choice.
    fn resume_choice<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>, actor: UnitId);

    /// The same where a side was asked for a replacement.
    fn resume_replacement<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>) {
        self.settle(battle);
    }

    /// Puts monsters in the order in which they will next act. Those that tie stay as they are.
    fn sort_by_next_turn(&self, state: &State, units: &mut [UnitId]);
}

/// Evaluates `$body` with the game's own scheduler. It is a macro so that each call is direct, and can be inlined.
macro_rules! with_schedule {
    ($game:expr, |$schedule:ident| $body:expr) => {
        match &$game.rules.scheduler {
            Scheduler::SpeedOrder($schedule) => $body,
            Scheduler::Rounds($schedule) => $body,
            Scheduler::ActionBar($schedule) => $body,
            Scheduler::ActionValue($schedule) => $body,
        }
    };
}

/// The schedulers' part of the state.
#[derive(Debug, Default)]
pub(crate) struct ScheduleState {
    /// Where monsters take turns of their own, whose turn it is.
    actor: Option<UnitId>,
    /// Where everyone chooses at once, whether the actions are running. A monster that enters now has missed its own.
    pub mid_turn: bool,
    /// Those revived since the turn's choices, or with an action bar since the turn began.
    pub just_revived: Vec<UnitId>,
    pub extra_turns: ExtraTurns,
    pub round: RoundState,
    /// Under action values, the time so far.
    clock: i64,
}

clone_by_field!(ScheduleState { actor, mid_turn, just_revived, extra_turns, round, clock });

impl ScheduleState {
    pub fn reset(&mut self) {
        (self.actor, self.mid_turn, self.round, self.clock) = (None, false, RoundState::default(), 0);
        self.just_revived.clear();
        self.extra_turns.reset();
    }
}

/// The schedulers' part of a monster.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timing {
    /// Its action for this turn has begun, and its countdown has not come.
    pub acted: bool,
    /// It has left the field, or been stopped or revived, since it last chose.
    interrupted: bool,
    /// The turn in which it last entered the field.
    pub entered: u32,
    /// The turns that it has finished after that one.
    pub turns_out: u32,
    /// The points in its action bar.
    pub bar: f64,
    /// Under action values, the time of its next turn.
    due: i64,
    /// The speed by which `due` was worked out; 0 until it has been.
    booked_speed: i32,
}

impl Timing {
    /// For a monster that faints or leaves the field, and so loses its plan and its place in the queue.
    #[inline]
    pub fn interrupt(&mut self) {
        (self.acted, self.interrupted, self.booked_speed) = (false, true, 0);
    }
}

impl State<'_> {
    /// Where monsters take turns of their own, whose turn it is.
    pub fn actor(&self) -> Option<UnitId> {
        self.schedule.actor
    }

    /// Counts a turn as begun, in which `actor` is to choose, and plays none of it.
    pub(crate) fn skip_into_turn_of(&mut self, actor: UnitId) {
        self.turn += 1;
        self.schedule.round.skip_into_action();
        self.schedule.actor = (!self.game.rules.scheduler.is_simultaneous()).then_some(actor);
    }

    /// What a formula's `acted` reads.
    #[inline]
    pub(crate) fn has_acted(&self, unit: UnitId) -> bool {
        if self.game.rules.scheduler.is_simultaneous() {
            self[unit].timing.acted
        } else {
            self.schedule.actor == Some(unit)
        }
    }

    /// The active monsters as they will next act, leaving aside priority, ties and whatever happens meanwhile.
    pub fn turn_order(&self) -> Vec<UnitId> {
        let mut order: Vec<_> = self.all_active().collect();
        order.sort_unstable();
        with_schedule!(self.game, |schedule| schedule.sort_by_next_turn(self, &mut order));
        order.sort_by_key(|&unit| self.schedule.actor != Some(unit));
        order
    }

    /// Whether a monster that is asked for its action now chooses at the same time as the others.
    #[inline]
    pub fn is_choosing_blind(&self) -> bool {
        self.game.rules.scheduler.is_simultaneous() && !self.schedule.mid_turn
    }

    /// Whether a side's replacement is asked for between turns. One that an effect asks for cannot be resumed.
    pub fn is_replacing(&self, side: Side) -> bool {
        !self.schedule.mid_turn
            && self.schedule.actor.is_none()
            && self.active(side).len() < self.sides[side].slots.len()
            && !self.is_choosing_leads()
    }
}

impl<C: Chooser, O: Observer> Battle<'_, C, O> {
    /// Where everyone chooses at once, asks for the choices and runs none. Gives the monsters in the order in which
    /// they would act, each with its priority.
    pub fn order_of_choices(&mut self) -> Vec<(UnitId, i64)> {
        match &self.game.rules.scheduler {
            Scheduler::SpeedOrder(order) => self.plan_turn(order),
            Scheduler::Rounds(rounds) => self.plan_turn(&rounds.order),
            Scheduler::ActionBar(_) | Scheduler::ActionValue(_) => return Vec::new(),
        }
        self.plans.iter().map(|plan| (plan.actor, plan.priority)).collect()
    }

    pub(crate) fn start_schedule(&mut self) {
        with_schedule!(self.game, |schedule| schedule.start(self))
    }

    #[inline(always)]
    pub(crate) fn play_scheduled_turn(&mut self) -> Option<Ending> {
        with_schedule!(self.game, |schedule| schedule.play_turn(self))
    }

    pub(crate) fn settle(&mut self) {
        with_schedule!(self.game, |schedule| schedule.settle(self))
    }

    /// `actor` is `None` for a replacement.
    pub(crate) fn resume_turn(&mut self, actor: Option<UnitId>) {
        with_schedule!(self.game, |schedule| match actor {
            Some(actor) => schedule.resume_choice(self, actor),
            None => schedule.resume_replacement(self),
        })
    }
}

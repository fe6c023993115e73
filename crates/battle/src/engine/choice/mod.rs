//! What the engine asks of whoever plays a side.

pub(crate) mod asking;
pub(crate) mod question;
pub(crate) mod restrictions;

use tiltyard_game::ir::{Id, Move};

use super::moves::known::KnownId;
use super::{Seed, Side, State, Stream, UnitId};

/// An AI, a script or a person. It sees the state, but neither the battle's dice nor the other
/// side's pending choices; `dice` is its seat's own stream.
pub trait Chooser {
    /// A battle begins, in which nothing that it remembers of the last may count.
    fn begin_battle(&mut self) {}

    /// The answer must be one that `prompt` offers.
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused>;

    /// The answer must be one of `candidates`, which is not empty.
    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused>;

    /// A watched battle asks this after each answer, and goes on with those dice if it gets any. Where the seed is no
    /// secret, this keeps a player from working out what a choice will roll.
    fn new_dice(&mut self) -> Option<Seed> {
        None
    }
}

impl Chooser for &mut dyn Chooser {
    fn begin_battle(&mut self) {
        (**self).begin_battle();
    }

    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        (**self).act(state, prompt, dice)
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        (**self).replace(state, side, candidates, dice)
    }

    fn new_dice(&mut self) -> Option<Seed> {
        (**self).new_dice()
    }
}

/// A chooser has no answer, and the battle stops. The chooser keeps the reason.
#[derive(Clone, Copy, Debug)]
pub struct Refused;

#[derive(Clone, Copy, Debug)]
pub struct MoveOption<'g> {
    pub def: &'g Move,
    /// Its place among the actor's moves; `None` for a move that costs the actor nothing.
    pub(crate) known: Option<KnownId>,
}

impl<'g> MoveOption<'g> {
    /// A use that costs nothing, and that only a field can keep from being made. Only a calculation may choose it.
    pub fn free(def: &'g Move) -> Self {
        Self { def, known: None }
    }

    /// Its place among the actor's moves, if it is one of them.
    pub fn slot(&self) -> Option<usize> {
        self.known.map(Id::index)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Prompt<'a, 'g> {
    pub actor: UnitId,
    /// The usable moves that have a target, or else the fallback. With none, as in a switch phase, the
    /// actor may pass.
    pub moves: &'a [MoveOption<'g>],
    /// Benched monsters that an ally has already picked this round.
    pub(crate) taken: &'a [UnitId],
}

impl<'g> Prompt<'_, 'g> {
    /// The choice of doing nothing, if the actor has it. Nobody has to use a consumable, or to act in camp.
    pub fn pass(&self, state: &State) -> Option<Choice<'g>> {
        if self.moves.iter().all(|option| option.def.is_consumable) || state.is_in_camp() {
            Some(Choice::PASS)
        } else {
            state.game.rules.passing.then_some(Choice::WAIT)
        }
    }

    /// The monsters that the actor may switch to.
    pub fn switches(&self, state: &State) -> impl Iterator<Item = UnitId> {
        let is_time = state.is_switch_phase()
            || !state.game.rules.scheduler.rounds().is_some_and(|rounds| rounds.has_switch_phase);
        let allowed = state.game.rules.switching && is_time && !state.is_trapped(self.actor);
        state.bench(state[self.actor].side).filter(move |unit| allowed && !self.taken.contains(unit))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Choice<'g> {
    decision: Decision<'g>,
    /// The targets that it names for a move with `maxTargets`: a bit for each active monster, in their order.
    named: u64,
}

/// A choice, taken apart to be run or shown.
#[derive(Clone, Copy, Debug)]
pub enum Decision<'g> {
    Move(MoveOption<'g>, Option<UnitId>),
    Switch(UnitId),
    /// For want of a move; the fallback move is used, if there is one.
    Pass,
    /// Nothing at all, even with a move to use, in which case it ends every streak.
    Wait,
}

impl<'g> Choice<'g> {
    pub const PASS: Self = Self::of(Decision::Pass);
    pub const WAIT: Self = Self::of(Decision::Wait);

    #[inline]
    const fn of(decision: Decision<'g>) -> Self {
        Self { decision, named: 0 }
    }

    /// `target` counts only for a move whose target is chosen.
    #[inline]
    pub fn use_move(option: MoveOption<'g>, target: Option<UnitId>) -> Self {
        Self::of(Decision::Move(option, target.filter(|_| option.def.target.is_chosen())))
    }

    pub fn switch_to(entrant: UnitId) -> Self {
        Self::of(Decision::Switch(entrant))
    }

    /// With targets that its move's `maxTargets` is not to leave out. Only a watched battle heeds them. `None` unless
    /// each is among the first 64 active monsters.
    pub fn naming(self, state: &State, targets: &[UnitId]) -> Option<Self> {
        let bit = |target| 1u64.checked_shl(state.all_active().position(|unit| unit == target)? as u32);
        let named = targets.iter().try_fold(0, |named, &target| Some(named | bit(target)?))?;
        Some(Self { named, ..self })
    }

    /// `state` is that in which it was made.
    pub fn named_targets(self, state: &State) -> impl Iterator<Item = UnitId> {
        state
            .all_active()
            .zip(0..u64::BITS)
            .filter(move |(_, at)| self.named >> at & 1 == 1)
            .map(|(unit, _)| unit)
    }

    #[inline]
    pub fn decision(self) -> Decision<'g> {
        self.decision
    }
}

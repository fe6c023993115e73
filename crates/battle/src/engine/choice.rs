//! What the engine asks of whoever plays a side.

use tiltyard_game::ir::Move;
use tiltyard_game::vocabulary::MoveTarget;

use super::unit::KnownId;
use super::{Observer, ShortCut, Side, State, Stream, UnitId};

/// An AI, a script or a person. It sees the state, but neither the battle's dice nor the other
/// side's pending choices; `dice` is its seat's own stream.
pub trait Chooser {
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
}

impl Chooser for &mut dyn Chooser {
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
}

/// A chooser has no answer, and the battle stops. The chooser keeps the reason.
#[derive(Clone, Copy, Debug)]
pub struct Refused;

#[derive(Clone, Copy, Debug)]
pub struct MoveOption<'g> {
    pub def: &'g Move,
    /// Its place among the actor's moves; `None` for a move that costs the actor nothing.
    pub(super) known: Option<KnownId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Prompt<'a, 'g> {
    pub actor: UnitId,
    /// The usable moves that have a target, or else the fallback. With none, as in a switch phase, the
    /// actor may pass.
    pub moves: &'a [MoveOption<'g>],
    /// Benched monsters that an ally has already picked this round.
    pub(super) taken: &'a [UnitId],
}

impl Prompt<'_, '_> {
    /// The monsters that the actor may switch to.
    pub fn switches(&self, state: &State) -> impl Iterator<Item = UnitId> {
        let is_time =
            state.is_switch_phase() || !state.game.rules.round.is_some_and(|it| it.has_switch_phase);
        let allowed = state.game.rules.switching && is_time && !state.is_trapped(self.actor);
        state.bench(state[self.actor].side).filter(move |unit| allowed && !self.taken.contains(unit))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Choice<'g>(pub(super) Decision<'g>);

/// A choice, taken apart to be run or shown.
#[derive(Clone, Copy, Debug)]
pub enum Decision<'g> {
    Move(MoveOption<'g>, Option<UnitId>),
    Switch(UnitId),
    /// For want of a move; the fallback move is used, if there is one.
    Pass,
    /// Nothing at all, which only a scenario may choose.
    Wait,
}

impl<'g> Choice<'g> {
    pub const PASS: Self = Self(Decision::Pass);
    pub const WAIT: Self = Self(Decision::Wait);

    /// `target` counts only for a move whose target is chosen.
    #[inline]
    pub fn use_move(option: MoveOption<'g>, target: Option<UnitId>) -> Self {
        Self(Decision::Move(option, target.filter(|_| option.def.target.is_chosen())))
    }

    pub fn switch_to(entrant: UnitId) -> Self {
        Self(Decision::Switch(entrant))
    }

    pub fn decision(self) -> Decision<'g> {
        self.0
    }
}

/// The moves of a side's latest request, which most turns can offer again.
#[derive(Debug, Default)]
pub(super) struct Offer<'g> {
    pub moves: Vec<MoveOption<'g>>,
    /// The monster that they are still right for, while it is one against one and nothing blocks moves.
    stands_for: Option<UnitId>,
}

impl<'g> Offer<'g> {
    #[inline(always)]
    pub fn renew(&mut self, state: &State<'g>, actor: UnitId, observer: &mut impl Observer) {
        let is_usual = state.duellists().is_some() && !state.may_block_moves();
        if self.stands_for != Some(actor) || !is_usual || !observer.allows(ShortCut::RepeatedOffer) {
            self.list(state, actor, is_usual);
        } else if cfg!(debug_assertions) {
            let ready = state[actor].moves.entries().filter(|(_, known)| known.is_ready()).map(|(at, _)| at);
            assert!(ready.eq(self.moves.iter().filter_map(|it| it.known)), "an offer is stale");
        }
    }

    #[inline(never)]
    fn list(&mut self, state: &State<'g>, actor: UnitId, is_usual: bool) {
        state.list_moves(actor, &mut self.moves);
        let mut moves =
            state[actor].moves.iter().map(|known| known.def).chain(self.moves.iter().map(|it| it.def));
        let lasts = is_usual
            && !state.game.rules.cooldowns
            && !self.moves.is_empty()
            && !moves.any(|def| {
                matches!(def.target, MoveTarget::Ally | MoveTarget::AllAllies | MoveTarget::FaintedAlly)
            });
        self.stands_for = lasts.then_some(actor);
    }

    pub fn withdraw(&mut self) {
        self.stands_for = None;
    }

    pub fn clear(&mut self) {
        self.moves.clear();
        self.withdraw();
    }
}

impl<'g> State<'g> {
    /// Lists what a request offers.
    #[inline(always)]
    pub(super) fn list_moves(&self, actor: UnitId, options: &mut Vec<MoveOption<'g>>) {
        options.clear();
        let (has_enemy, may_block) = (self.enemies(actor).len() > 0, self.may_block_moves());
        for (at, known) in self[actor].moves.entries() {
            let def = known.def;
            if known.is_ready()
                && self.has_target(actor, def.target, has_enemy)
                && !(may_block && self.is_blocked(actor, def, None))
            {
                options.push(MoveOption { def, known: Some(at) });
            }
        }
        if options.is_empty()
            && let Decision::Move(fallback, _) = self.or_fallback(Decision::Pass)
            && self.has_target(actor, fallback.def.target, has_enemy)
        {
            options.push(fallback);
        }
    }

    /// A monster with no move to choose waits only if the rules have no fallback move; otherwise
    /// it uses that, even with nobody to aim at.
    #[inline]
    pub(super) fn or_fallback(&self, decision: Decision<'g>) -> Decision<'g> {
        match (decision, self.game.rules.fallback_move) {
            (Decision::Pass, Some(id)) => {
                Decision::Move(MoveOption { def: &self.game.moves[id], known: None }, None)
            }
            _ => decision,
        }
    }
}

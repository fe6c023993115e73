//! Lists what a monster may choose, and asks its side.

use std::ops::Range;

use tiltyard_game::ir::Move;
use tiltyard_game::vocabulary::MoveTarget;

use crate::engine::{
    Battle, Choice, Chooser, Decision, Halt, Moment, MoveOption, Note, Observer, Prompt, Refused, ShortCut,
    Side, State, UnitId,
};

/// The moves of a side's latest prompt, which most turns can offer again.
#[derive(Debug, Default)]
pub(crate) struct Offer<'g> {
    pub moves: Vec<MoveOption<'g>>,
    /// The monster that can be offered them again, while it is one against one and nothing blocks moves.
    valid_for: Option<UnitId>,
}

impl<'g> Offer<'g> {
    #[inline(always)]
    pub fn renew(&mut self, state: &State<'g>, actor: UnitId, observer: &mut impl Observer) {
        let is_usual = state.one_against_one().is_some() && !state.may_block_moves_of(actor);
        if self.valid_for != Some(actor) || !is_usual || !observer.allows(ShortCut::RepeatedOffer) {
            self.list(state, actor, is_usual);
        } else if cfg!(debug_assertions) {
            let ready = state[actor].moves.entries().filter(|(_, known)| known.is_ready()).map(|(at, _)| at);
            assert!(ready.eq(self.moves.iter().filter_map(|option| option.known)), "an offer is stale");
        }
    }

    #[inline(never)]
    fn list(&mut self, state: &State<'g>, actor: UnitId, is_usual: bool) {
        state.list_moves(actor, &mut self.moves);
        let mut moves = state[actor]
            .moves
            .iter()
            .map(|known| known.def)
            .chain(self.moves.iter().map(|option| option.def));
        let lasts = is_usual
            && !state.game.rules.moves.cooldowns
            && !self.moves.is_empty()
            && !moves.any(|def| {
                matches!(def.target, MoveTarget::Ally | MoveTarget::AllAllies | MoveTarget::FaintedAlly)
            });
        self.valid_for = lasts.then_some(actor);
    }

    pub fn withdraw(&mut self) {
        self.valid_for = None;
    }

    pub fn clear(&mut self) {
        self.moves.clear();
        self.withdraw();
    }
}

impl<'g> State<'g> {
    /// Lists what a prompt offers.
    #[inline(always)]
    pub(crate) fn list_moves(&self, actor: UnitId, options: &mut Vec<MoveOption<'g>>) {
        options.clear();
        let (has_enemy, may_block) = (self.enemies(actor).len() > 0, self.may_block_moves_of(actor));
        if may_block && let Some((def, _)) = self[actor].forced_move() {
            options.extend(
                self.has_target(actor, def.target, has_enemy).then_some(MoveOption { def, known: None }),
            );
            return;
        }
        for (at, known) in self[actor].moves.entries() {
            let def = known.def;
            if known.is_ready()
                && self.has_target(actor, def.target, has_enemy)
                && !(may_block && self.is_blocked(actor, def, None))
            {
                options.push(MoveOption { def, known: Some(at) });
            }
        }
        if options.iter().all(|option| option.def.is_consumable)
            && let Decision::Move(fallback, _) = self.or_fallback(Decision::Pass)
            && self.has_target(actor, fallback.def.target, has_enemy)
        {
            options.push(fallback);
        }
    }

    /// A monster with no move to choose waits only if the rules have no fallback move; otherwise
    /// it uses that, even with nobody to aim at.
    #[inline]
    pub(crate) fn or_fallback(&self, decision: Decision<'g>) -> Decision<'g> {
        match (decision, self.game.rules.moves.fallback) {
            (Decision::Pass, Some(id)) => {
                Decision::Move(MoveOption { def: &self.game.moves[id], known: None }, None)
            }
            _ => decision,
        }
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Asks a monster's side for its action. `taken` lists the switches that its allies have planned.
    #[inline(always)]
    pub(crate) fn ask(&mut self, actor: UnitId, taken: Range<usize>) -> Decision<'g> {
        self.reach(Moment::Choice(actor));
        let side = self.state[actor].side;
        self.offers[side as usize].renew(&self.state, actor, &mut self.observer);
        let decision = self.put_prompt(actor, side, taken);
        decision.map_or(Decision::Pass, |decision| self.state.or_fallback(decision))
    }

    /// Offers an active monster those of its own moves that pass a test, if there are any.
    pub(crate) fn ask_among(
        &mut self,
        actor: UnitId,
        test: impl Fn(&State, &Move) -> bool,
    ) -> Option<Decision<'g>> {
        let (state, side) = (&self.state, self.state[actor].side);
        let offer = &mut self.offers[side as usize];
        offer.withdraw();
        state.list_moves(actor, &mut offer.moves);
        offer.moves.retain(|option| option.known.is_some() && test(state, option.def));
        if offer.moves.is_empty() || !state[actor].is_active() {
            return None;
        }
        self.put_prompt(actor, side, 0..0)
    }

    pub(crate) fn first_on_offer(&mut self, actor: UnitId) -> Option<MoveOption<'g>> {
        let offer = &mut self.offers[self.state[actor].side as usize];
        offer.renew(&self.state, actor, &mut self.observer);
        offer.moves.first().copied()
    }

    /// Asks in a switch phase whether a monster switches, unless it has nobody to switch to.
    pub(crate) fn ask_switch(&mut self, actor: UnitId, taken: Range<usize>) -> Option<UnitId> {
        let side = self.state[actor].side;
        self.offers[side as usize].clear();
        let prompt = Prompt { actor, moves: &[], taken: &self.lists[taken.clone()] };
        prompt
            .switches(&self.state)
            .next()
            .filter(|_| self.state[actor].is_active() && !self.state.is_decided())?;
        if let Decision::Switch(entrant) = self.put_prompt(actor, side, taken)? {
            Some(entrant)
        } else {
            None
        }
    }

    /// Offers the moves that are listed. `None` once the battle has halted.
    #[inline(always)]
    fn put_prompt(&mut self, actor: UnitId, side: Side, taken: Range<usize>) -> Option<Decision<'g>> {
        let prompt = Prompt {
            actor,
            moves: &self.offers[side as usize].moves,
            taken: if taken.is_empty() { &[] } else { &self.lists[taken.clone()] },
        };
        let dice = &mut self.policy_dice[side as usize];
        let answer = if !self.budget.is_halted() {
            self.chooser.act(&self.state, &prompt, dice)
        } else {
            Err(Refused)
        };
        let Ok(choice) = answer else {
            if O::READS_MESSAGES && !self.budget.is_halted() {
                self.keep_question(side, Some(actor), taken);
            }
            self.budget.halt(Halt::Refused);
            return None;
        };
        self.observer.note(&self.state, Note::Chose { prompt: &prompt, choice }, None);
        if matches!(choice.decision(), Decision::Wait) && !prompt.moves.is_empty() {
            self.state.break_streaks(actor);
        }
        if O::READS_MESSAGES {
            self.heed(actor, choice);
            self.take_new_dice();
        }
        Some(choice.decision())
    }

    /// Does what only a script's choices ask for.
    fn heed(&mut self, actor: UnitId, choice: Choice<'g>) {
        self.running.named_targets.retain(|&[user, _]| user != actor);
        self.running.named_targets.extend(choice.named_targets(&self.state).map(|target| [actor, target]));
    }

    /// Asks a side who comes in from its bench, leaving out those listed in `taken`.
    pub(crate) fn ask_replacement(
        &mut self,
        side: Side,
        leaving: Option<UnitId>,
        taken: Range<usize>,
    ) -> Option<UnitId> {
        let start = self.lists.len();
        for unit in self.state.bench(side) {
            if !self.lists[taken.clone()].contains(&unit) {
                self.lists.push(unit);
            }
        }
        if self.lists.len() == start || self.budget.is_halted() {
            self.lists.truncate(start);
            return None;
        }
        self.state.leaving = leaving;
        let entrant = self.chooser.replace(
            &self.state,
            side,
            &self.lists[start..],
            &mut self.policy_dice[side as usize],
        );
        if O::READS_MESSAGES {
            match entrant {
                Ok(_) => self.take_new_dice(),
                Err(Refused) => self.keep_question(side, None, start..self.lists.len()),
            }
        }
        self.state.leaving = None;
        self.lists.truncate(start);
        let entrant = entrant.inspect_err(|Refused| self.budget.halt(Halt::Refused)).ok()?;
        self.note(Note::ChoseReplacement { entrant });
        Some(entrant)
    }

    /// To be called whenever a move runs out of PP or gets some back, or a monster gets other moves.
    #[inline]
    pub(crate) fn withdraw_offers(&mut self) {
        self.offers.iter_mut().for_each(Offer::withdraw);
    }
}

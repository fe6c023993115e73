//! The question at which a watched battle was stopped, kept for whoever answers it later.

use std::ops::Range;

use crate::engine::{Battle, Chooser, MoveOption, Observer, Prompt, Side, State, Stream, UnitId};

/// All that a chooser was given when it refused.
#[derive(Clone, Debug)]
pub struct Question<'g> {
    pub state: State<'g>,
    pub side: Side,
    /// `None` if the side is asked for a replacement.
    pub actor: Option<UnitId>,
    /// The seat's own.
    pub dice: Stream,
    moves: Vec<MoveOption<'g>>,
    /// The entrants that allies have taken, or the candidates for a replacement.
    units: Vec<UnitId>,
}

impl<'g> Question<'g> {
    /// `None` for a replacement.
    pub fn prompt(&self) -> Option<Prompt<'_, 'g>> {
        Some(Prompt { actor: self.actor?, moves: &self.moves, taken: &self.units })
    }

    /// Those who can be the replacement.
    pub fn candidates(&self) -> &[UnitId] {
        if self.actor.is_none() { &self.units } else { &[] }
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The latest that the chooser of a watched battle has refused.
    pub fn question(&self) -> Option<&Question<'g>> {
        self.question.as_deref()
    }

    #[cold]
    pub(crate) fn keep_question(&mut self, side: Side, actor: Option<UnitId>, units: Range<usize>) {
        let dice = self.policy_dice[side as usize].clone();
        let question = self.question.get_or_insert_with(|| {
            let state = State::new(self.game, None);
            Question { state, side, actor, dice: dice.clone(), moves: Vec::new(), units: Vec::new() }.into()
        });
        question.state.clone_from(&self.state);
        question.moves.clone_from(&self.offers[side as usize].moves);
        self.lists[units].clone_into(&mut question.units);
        (question.side, question.actor, question.dice) = (side, actor, dice);
    }
}

//! What a side is asked, and what it may reply.

use serde::{Deserialize, Serialize};
use tiltyard_battle::engine::{
    Choice, Chooser, Decision, MoveOption, Prompt, Question, Side, State, Stream, UnitId,
};
use tiltyard_game::ir::{Id, Move};

/// A choice that borrows nothing, and so can be kept or sent. It has a meaning only at its own question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// By its place among the moves on offer.
    Move {
        option: usize,
        target: Option<usize>,
    },
    /// A switch, or a replacement.
    Enter(usize),
    Pass,
    Wait,
}

/// A question to a side.
#[derive(Clone, Copy)]
pub struct Asked<'a, 'g> {
    pub state: &'a State<'g>,
    pub side: Side,
    /// `None` for a replacement.
    pub prompt: Option<Prompt<'a, 'g>>,
    pub candidates: &'a [UnitId],
}

impl Reply {
    /// Whom it aims at, or brings in.
    pub fn unit(self) -> Option<UnitId> {
        match self {
            Self::Move { target, .. } => target.map(Id::new),
            Self::Enter(entrant) => Some(Id::new(entrant)),
            Self::Pass | Self::Wait => None,
        }
    }

    /// The choice must be one that the prompt offers.
    pub fn of(prompt: &Prompt, choice: Choice) -> Self {
        match choice.decision() {
            Decision::Move(chosen, target) => {
                let is_chosen =
                    |own: &MoveOption| std::ptr::eq(own.def, chosen.def) && own.slot() == chosen.slot();
                let option = prompt.moves.iter().position(is_chosen);
                option.map_or(Self::Pass, |option| Self::Move { option, target: target.map(Id::index) })
            }
            Decision::Switch(entrant) => Self::Enter(entrant.index()),
            Decision::Pass => Self::Pass,
            Decision::Wait => Self::Wait,
        }
    }

    pub fn choice<'g>(self, prompt: &Prompt<'_, 'g>) -> Choice<'g> {
        match self {
            Self::Move { option, .. } => {
                prompt.moves.get(option).map_or(Choice::PASS, |&option| Choice::use_move(option, self.unit()))
            }
            Self::Enter(entrant) => Choice::switch_to(Id::new(entrant)),
            Self::Pass => Choice::PASS,
            Self::Wait => Choice::WAIT,
        }
    }
}

impl<'a, 'g> Asked<'a, 'g> {
    pub fn for_action(state: &'a State<'g>, prompt: &Prompt<'a, 'g>) -> Self {
        Self { state, side: state[prompt.actor].side, prompt: Some(*prompt), candidates: &[] }
    }

    pub fn for_replacement(state: &'a State<'g>, side: Side, candidates: &'a [UnitId]) -> Self {
        Self { state, side, prompt: None, candidates }
    }

    pub fn of(question: &'a Question<'g>) -> Self {
        let Question { state, side, .. } = question;
        Self { state, side: *side, prompt: question.prompt(), candidates: question.candidates() }
    }

    pub fn actor(&self) -> Option<UnitId> {
        self.prompt.map(|prompt| prompt.actor)
    }

    pub fn move_of(&self, reply: Reply) -> Option<&'g Move> {
        let Reply::Move { option, .. } = reply else { return None };
        Some(self.prompt?.moves.get(option)?.def)
    }

    /// The legal ones: each move at each target, doing nothing, and each entrant. There is at least one.
    pub fn list_replies(&self, replies: &mut Vec<Reply>) {
        let (state, mut targets) = (self.state, Vec::new());
        replies.clear();
        let enter = |entrant: UnitId| Reply::Enter(entrant.index());
        let Some(prompt) = &self.prompt else {
            return replies.extend(self.candidates.iter().copied().map(enter));
        };
        for (option, offered) in prompt.moves.iter().enumerate() {
            let aims = state.aims(prompt.actor, offered.def, &mut targets);
            replies.extend(aims.map(|target| Reply::Move { option, target: target.map(Id::index) }));
        }
        replies.extend(prompt.pass(state).map(|choice| Reply::of(prompt, choice)));
        replies.extend(prompt.switches(state).map(enter));
        if replies.is_empty() {
            replies.push(Reply::Pass);
        }
    }

    pub fn replies(&self) -> Vec<Reply> {
        let mut replies = Vec::new();
        self.list_replies(&mut replies);
        replies
    }

    /// That of a player who gives none: a lost action, even where the rules have no passing, or the first entrant.
    pub fn silence(&self) -> Reply {
        match (&self.prompt, self.candidates.first()) {
            (Some(prompt), _) => Reply::of(prompt, prompt.pass(self.state).unwrap_or(Choice::WAIT)),
            (None, first) => first.map_or(Reply::Pass, |first| Reply::Enter(first.index())),
        }
    }

    /// What a chooser replies.
    pub fn put_to(&self, chooser: &mut impl Chooser, dice: &mut Stream) -> Option<Reply> {
        Some(match &self.prompt {
            Some(prompt) => Reply::of(prompt, chooser.act(self.state, prompt, dice).ok()?),
            None => Reply::Enter(chooser.replace(self.state, self.side, self.candidates, dice).ok()?.index()),
        })
    }
}

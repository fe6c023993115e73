//! Policies that choose for a side. The AI reads the state and the IR, never a name; scripts and orders are
//! written in names, which `names` finds.

mod camp;
mod easy;
mod evaluation;
pub mod expert;
mod first_usable;
mod hard;
mod legal;
mod lists;
mod names;
mod normal;
mod orders;
pub mod outside;
pub mod rulings;
mod script;
mod search;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use evaluation::mean_damage;
use expert::Expert;
pub use legal::{Illegal, legal_choice, legal_entrant, why_unusable};
pub use lists::Listed;
use lists::Question;
pub use orders::Ordered;
use outside::{Asked, SeatedAgent};
pub use script::{Resumed, Scripted};
use tiltyard_battle::Seating;
use tiltyard_battle::engine::{Choice, Chooser, Decision, Prompt, Refused, Side, State, Stream, UnitId};
use tiltyard_game::ir::MoveId;
pub use tiltyard_game::vocabulary::{Ai, Level};
use tiltyard_syntax::source::Span;

/// Rises whenever `normal`, `hard` or `search` plays differently. `easy` and `first-usable` are frozen.
pub const POLICY_VERSION: u32 = 2;

/// Tells a search that nobody wants its battle any more.
pub trait Cancel: Sync {
    fn should_stop(&self) -> bool;
}

/// An AI that is ready to play.
#[derive(Clone, Debug)]
pub enum Player {
    Easy,
    Normal,
    Hard,
    FirstUsable,
    /// With its playouts for each decision.
    Search(u32),
    Expert(Arc<Expert>),
    /// Only this one follows priority lists.
    Listed(Arc<Listed>),
    /// Uses that move whenever it can, and otherwise plays as `easy`.
    Favouring(MoveId),
    Agent(Arc<SeatedAgent>),
}

impl Player {
    /// With `hard` in place of any search, which is too slow to train against.
    pub fn without_search(&self) -> Self {
        match self {
            Self::Search(_) => Self::Hard,
            Self::Listed(listed) => Self::Listed(Arc::new(Listed {
                otherwise: listed
                    .otherwise
                    .iter()
                    .map(|(list, level)| (*list, level.without_search()))
                    .collect(),
                shared: listed.shared,
                last: listed.last.without_search(),
            })),
            other => other.clone(),
        }
    }
}

/// A player in each seat.
pub struct Policies<'a> {
    /// By seat.
    players: [Player; 2],
    seating: Seating,
    scratch: Scratch,
    searcher: search::Searcher<'a>,
    decider: expert::Decider,
}

impl<'a> Policies<'a> {
    /// `players` are by team, and team A sits first.
    pub fn new(players: [Player; 2]) -> Self {
        Self {
            players,
            seating: Seating::A_FIRST,
            scratch: Scratch::default(),
            searcher: search::Searcher::default(),
            decider: expert::Decider::default(),
        }
    }

    /// Has the players follow their teams to their seats.
    #[inline]
    pub fn seat(&mut self, seating: Seating) {
        if std::mem::replace(&mut self.seating, seating) != seating {
            self.players.reverse();
        }
    }

    pub fn seated(mut self, seating: Seating) -> Self {
        self.seat(seating);
        self
    }

    /// The place of the rule of a priority list that has made a choice since this was last asked.
    pub fn take_fired_rule(&mut self) -> Option<Span> {
        self.scratch.lists.fired.take()
    }

    /// Once that says to stop, a search tries nothing more. Its battle soon ends, and must be thrown away.
    pub fn until(mut self, cancel: &'a dyn Cancel) -> Self {
        self.searcher.cancel = Some(cancel);
        self
    }
}

/// Buffers that outlive a choice, so that choosing allocates nothing.
#[derive(Debug, Default)]
struct Scratch {
    targets: Vec<UnitId>,
    buffers: evaluation::Buffers,
    lists: lists::Buffers,
    /// A worth, the place of a move among those on offer, and a target.
    rated: Vec<(f64, usize, Option<UnitId>)>,
}

impl Chooser for Policies<'_> {
    fn begin_battle(&mut self) {
        self.decider.begin_battle();
    }

    #[inline(always)]
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let mut player = &self.players[state[prompt.actor].side as usize];
        if state.is_in_camp() {
            player = if let Player::Listed(listed) = player { &listed.last } else { player };
            if !matches!(player, Player::Agent(_))
                && let Some(choice) = camp::act(player, state, prompt, dice, &mut self.scratch)
            {
                return Ok(choice);
            }
        } else if let Player::Listed(listed) = player {
            match listed.consult(state, prompt.actor, Question::Action(prompt), dice, &mut self.scratch.lists)
            {
                ControlFlow::Break(choice) => return Ok(choice),
                ControlFlow::Continue(level) => player = level,
            }
        }
        Ok(match player {
            Player::Easy => easy::act(state, prompt, dice, &mut self.scratch),
            Player::Normal => normal::act(state, prompt, dice, &mut self.scratch),
            Player::Hard => hard::act(state, prompt, dice, &mut self.scratch),
            &Player::Search(playouts) => self.searcher.act(state, prompt, playouts, dice, &mut self.scratch),
            Player::Expert(expert) => expert.act(state, prompt, dice, &mut self.decider, &mut self.scratch),
            Player::FirstUsable => first_usable::act(state, prompt, &mut self.scratch),
            &Player::Favouring(id) => easy::act_favouring(id, state, prompt, dice, &mut self.scratch),
            Player::Agent(agent) => agent.reply(&Asked::for_action(state, prompt)).choice(prompt),
            Player::Listed(_) => return Err(Refused),
        })
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let mut player = &self.players[side as usize];
        // A slot may be empty, with nobody to leave it.
        if let (Player::Listed(listed), Some(leaving)) =
            (player, state.leaving.or(candidates.first().copied()))
        {
            match listed.consult(
                state,
                leaving,
                Question::Replacement(candidates),
                dice,
                &mut self.scratch.lists,
            ) {
                ControlFlow::Break(choice) if let Decision::Switch(entrant) = choice.decision() => {
                    return Ok(entrant);
                }
                ControlFlow::Break(_) => return Err(Refused),
                ControlFlow::Continue(level) => player = level,
            }
        }
        let entrant = match player {
            Player::Easy | Player::Favouring(_) => dice.pick(candidates.iter().copied()),
            Player::Normal => normal::replace(state, candidates, dice, &mut self.scratch),
            &Player::Search(playouts) if state.is_replacing(side) => {
                self.searcher.replace(state, candidates, playouts, dice, &mut self.scratch)
            }
            Player::Hard | Player::Search(_) => hard::replace(state, candidates, &mut self.scratch),
            Player::Expert(expert) => expert.replace(state, side, candidates, dice, &mut self.decider),
            Player::Agent(agent) if candidates.len() > 1 => {
                agent.reply(&Asked::for_replacement(state, side, candidates)).unit()
            }
            Player::FirstUsable | Player::Agent(_) => candidates.first().copied(),
            Player::Listed(_) => None,
        };
        entrant.ok_or(Refused)
    }
}

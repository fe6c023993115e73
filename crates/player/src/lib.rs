//! Policies that choose for a side. The AI reads the state and the IR, never a name; scripts and orders are
//! written in names, which `names` finds.

mod easy;
mod evaluation;
pub mod expert;
mod first_usable;
mod hard;
mod legal;
mod names;
mod normal;
mod orders;
pub mod rulings;
mod script;
mod search;

use std::sync::Arc;

pub use evaluation::mean_damage;
use expert::Expert;
pub use legal::{Illegal, legal_choice, legal_entrant, why_unusable};
pub use orders::Ordered;
pub use script::{Resumed, Scripted};
use tiltyard_battle::Seating;
use tiltyard_battle::engine::{Choice, Chooser, Prompt, Refused, Side, State, Stream, UnitId};
pub use tiltyard_game::vocabulary::{Ai, Level};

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
        Ok(match &self.players[state[prompt.actor].side as usize] {
            Player::Easy => easy::act(state, prompt, dice, &mut self.scratch),
            Player::Normal => normal::act(state, prompt, dice, &mut self.scratch),
            Player::Hard => hard::act(state, prompt, dice, &mut self.scratch),
            &Player::Search(playouts) => self.searcher.act(state, prompt, playouts, dice, &mut self.scratch),
            Player::Expert(expert) => expert.act(state, prompt, dice, &mut self.decider, &mut self.scratch),
            Player::FirstUsable => first_usable::act(state, prompt, &mut self.scratch),
        })
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let entrant = match &self.players[side as usize] {
            Player::Easy => dice.pick(candidates.iter().copied()),
            Player::Normal => normal::replace(state, candidates, dice, &mut self.scratch),
            &Player::Search(playouts) if state.is_replacing(side) => {
                self.searcher.replace(state, candidates, playouts, dice, &mut self.scratch)
            }
            Player::Hard | Player::Search(_) => hard::replace(state, candidates, &mut self.scratch),
            Player::Expert(expert) => expert.replace(state, side, candidates, dice, &mut self.decider),
            Player::FirstUsable => candidates.first().copied(),
        };
        entrant.ok_or(Refused)
    }
}

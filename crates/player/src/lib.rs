//! Policies that choose for a side. The AI reads the state and the IR, never a name; scripts and orders are
//! written in names, which `names` finds.

mod easy;
mod evaluation;
mod first_usable;
mod hard;
mod legal;
mod names;
mod normal;
mod orders;
pub mod rulings;
mod script;
mod search;

pub use evaluation::mean_damage;
pub use legal::{Illegal, legal_choice, legal_entrant, why_unusable};
pub use orders::Ordered;
pub use script::{Resumed, Scripted};
use tiltyard_battle::engine::{Choice, Chooser, Prompt, Refused, Side, State, Stream, UnitId};
pub use tiltyard_game::vocabulary::Level;

/// Rises whenever a level other than `easy` and `first-usable`, which are frozen, plays differently.
pub const POLICY_VERSION: u32 = 2;

/// Tells a search that nobody wants its battle any more.
pub trait Cancel: Sync {
    fn should_stop(&self) -> bool;
}

/// An AI in each seat.
#[derive(Default)]
pub struct Policies<'a> {
    /// By seat.
    pub levels: [Level; 2],
    scratch: Scratch,
    searcher: search::Searcher<'a>,
}

impl<'a> Policies<'a> {
    pub fn new(levels: [Level; 2]) -> Self {
        Self { levels, ..Self::default() }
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
    #[inline(always)]
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        Ok(match self.levels[state[prompt.actor].side as usize] {
            Level::Easy => easy::act(state, prompt, dice, &mut self.scratch),
            Level::Normal => normal::act(state, prompt, dice, &mut self.scratch),
            Level::Hard => hard::act(state, prompt, dice, &mut self.scratch),
            Level::Search(playouts) => self.searcher.act(state, prompt, playouts, dice, &mut self.scratch),
            Level::FirstUsable => first_usable::act(state, prompt, &mut self.scratch),
        })
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let entrant = match self.levels[side as usize] {
            Level::Easy => dice.pick(candidates.iter().copied()),
            Level::Normal => normal::replace(state, candidates, dice, &mut self.scratch),
            Level::Search(playouts) if state.is_replacing(side) => {
                self.searcher.replace(state, candidates, playouts, dice, &mut self.scratch)
            }
            Level::Hard | Level::Search(_) => hard::replace(state, candidates, &mut self.scratch),
            Level::FirstUsable => candidates.first().copied(),
        };
        entrant.ok_or(Refused)
    }
}

//! One battle. It is a pure function of the game, the lineups, the chooser and a seed. The engine knows no file
//! format and no names, allocates nothing once its buffers are warm, and does no I/O.
//!
//! A [`Battle`] holds a [`State`], which is all that a chooser sees, and the dice, which it does not. Each module
//! adds its own methods to the two: those of the state read or estimate, and those of the battle roll and change.

mod battle;
mod budget;
mod campaign;
mod choice;
mod cloning;
mod dice;
mod formulas;
mod mechanisms;
mod moves;
mod observer;
pub mod refereeing;
mod schedule;
mod short_cuts;
mod staging;
pub(crate) mod state;
mod strike;
mod triggers;
mod walk;

pub use battle::{Battle, Ending, MAX_TURNS, Opening, Outcome};
pub use budget::{Halt, Limit};
pub use campaign::run::Run;
pub use choice::question::Question;
pub use choice::restrictions::WhyUnusable;
pub use choice::{Choice, Chooser, Decision, MoveOption, Prompt, Refused};
pub use dice::{DICE_VERSION, Dice, Expected, Purpose, Roll, Seed, Stream};
pub use formulas::detail::Detail;
pub use formulas::frame::{Frame, InPlay};
pub use formulas::trace::{Readings, Trace};
pub use mechanisms::statuses::{HeldStatus, Instance};
pub use observer::credit::{Author, Credit};
pub use observer::note::{Fill, Note, Wording};
pub use observer::remark::{Moment, Remark};
pub use observer::{Cause, Observer, Watcher};
pub use short_cuts::ShortCut;
pub use state::State;
pub use state::lineup::Lineup;
pub use state::sides::Side;
pub use state::unit::{Unit, UnitId};
pub use strike::volley::VolleyEstimate;
pub use strike::{FirstHit, StrikeEstimate};
pub use walk::{Luck, Walk};

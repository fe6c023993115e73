//! One battle: its state, turn systems, events, effects and dice.
//!
//! A battle is a pure function of the game, the lineups, the chooser and a seed. The engine knows
//! no file format and no names, allocates nothing once its buffers are warm, and does no I/O.

mod allowance;
mod battle;
mod board;
mod choice;
mod damage;
mod delays;
mod deriving;
mod dice;
mod effects;
mod eval;
mod events;
mod explaining;
mod fields;
mod forecast;
mod foresight;
mod frame;
mod grants;
mod health;
mod modify;
mod movepool;
mod moves;
mod note;
mod powers;
mod query;
mod resources;
mod schedule;
mod short_cuts;
mod stacks;
mod stages;
mod staging;
mod state;
mod stats;
mod statuses;
mod strike;
mod summons;
mod switching;
mod targets;
mod terms;
mod trace;
mod unit;
mod volley;

pub use allowance::WhyUnusable;
pub use battle::{Battle, Ending, Halt, Limit, MAX_TURNS, Opening, Outcome};
pub use choice::{Choice, Chooser, Decision, MoveOption, Prompt, Refused};
pub use dice::{DICE_VERSION, Dice, Expected, Purpose, Roll, Seed, Stream};
pub use forecast::FirstHit;
pub use frame::{Frame, InPlay};
pub use note::{Cause, Fill, Note, Observer, Watcher, Wording};
pub use short_cuts::ShortCut;
pub use state::{Side, State};
pub use trace::{Readings, Trace};
pub use unit::{HeldStatus, Instance, Lineup, Unit, UnitId};

//! Checks and simulates turn-based battle games that are kept as JSON files.
//!
//! Load a [`Setup`], read its [`Finding`]s, and run a [`Simulation`] of it:
//!
//! ```
//! use tiltyard::{Level, Setup, Simulation};
//!
//! let setup = Setup::load("setups/lanternfen")?;
//! for finding in setup.findings() {
//!     println!("{}:{}: {}", finding.file, finding.line, finding.message);
//! }
//!
//! let simulation = Simulation::new().battles(200).ai(Level::Normal, Level::Easy).seed(7);
//! let summary = setup.simulate(&simulation)?;
//! let [low, high] = summary.interval;
//! println!("normal scores {:.2} against easy ({low:.2} to {high:.2})", summary.score);
//! assert!(low > 0.5);
//! # Ok::<(), tiltyard::Error>(())
//! ```

#![warn(missing_docs)]

mod api;
mod cli;

pub use api::{Error, Level, Setup, Simulation};
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use tiltyard_study::{Summary, Turns};
pub use tiltyard_syntax::diagnostic::{Finding, Severity};

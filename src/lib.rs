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

mod ai;
mod api;
mod ast;
mod author;
mod check;
mod cli;
mod compile;
mod diagnostic;
mod dialect;
mod engine;
mod golden;
mod ir;
mod lsp;
mod output;
mod project;
mod source;
mod study;
mod syntax;
mod transcript;
mod triage;
mod vocabulary;
mod workspace;

pub use api::{Error, Level, Setup, Simulation};
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use diagnostic::{Finding, Severity};
pub use study::{Summary, Turns};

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
//!
//! Every other job of the command line is a [request]. [`run`] takes one, with a [`Host`] for its progress,
//! and gives its [answer]:
//!
//! ```
//! use tiltyard::request::{Matrix, Size, Study};
//!
//! let study = Study { size: Size::Count(20), ..Study::of("setups/lanternfen") };
//! let ranked = tiltyard::run(&Matrix { study, ..Matrix::default() }, &())?;
//! for row in &ranked.result().ranking {
//!     println!("{}. {}", row.rank, row.entry.name);
//! }
//! assert_eq!(ranked.result().of, "teams");
//! # Ok::<(), tiltyard::Error>(())
//! ```

#![warn(missing_docs)]

mod cli;
mod setup;
mod simulation;

#[doc(hidden)]
pub use cli::main as run_command_line;
pub use setup::Setup;
pub use simulation::{Level, Simulation};
pub use tiltyard_player::outside::Agent;
pub use tiltyard_project::{Answer, Error, ErrorKind, Host, Job, Progress, Prompter, Request};
pub use tiltyard_study::{Summary, Turns};
pub use tiltyard_syntax::diagnostic::{Finding, Severity};

/// Runs one job. Given a [`Request`] it gives an [`Answer`]; given the job inside one, that job's own answer.
/// `&()` is a host that wants no progress.
///
/// # Errors
///
/// If the job cannot be done, or the host cancels it. Findings, failed tests and failed gates are answers.
pub fn run<J: Job>(job: &J, host: &dyn Host) -> Result<J::Answer, Error> {
    tiltyard_project::run_with(job, host, cli::study_from_arguments)
}

/// The jobs, and what they are made of. Later releases add fields, so end each literal with
/// `..Default::default()` where there is a default.
pub mod request {
    pub use tiltyard_author::templates::Template;
    pub use tiltyard_compile::dialect::Dialect;
    pub use tiltyard_compile::edit::Edit;
    pub use tiltyard_game::vocabulary::{Ai, Kind, Level as AiLevel};
    pub use tiltyard_project::RowKind;
    pub use tiltyard_project::authoring::{
        Add, Changes, Convert, Export, Import, New, NewEntry, Presets, Remove, Rename, Set, SetRules, Show,
    };
    pub use tiltyard_project::battle::{Battle, NewBattle, Start};
    pub use tiltyard_project::calc::Calc;
    pub use tiltyard_project::check::{Check, Fixes, Review};
    pub use tiltyard_project::log::{Replay, Verify};
    pub use tiltyard_project::manual::{Explain, Schemas};
    pub use tiltyard_project::setup::{Conditions, Folder, Snapshot, Source, TeamList, Teams};
    pub use tiltyard_project::shards::{Merge, Shard, Share};
    pub use tiltyard_project::studies::{
        Bout, Campaign, Coverage, Diff, Exploit, Habits, Matchups, Matrix, Meta, Output, Ranked, Report,
        Simulate, Size, Spar, Study, Sweep, Train, Tune, TuneScope, Weigh,
    };
    pub use tiltyard_project::test::Test;
    pub use tiltyard_report::LogFormat;
    pub use tiltyard_study::Axis;
    pub use tiltyard_study::diff::Gate;
    pub use tiltyard_study::matrix::Loadouts;
    pub use tiltyard_study::statistics::Measure;
    pub use tiltyard_study::teams::TeamSpec;
    pub use tiltyard_study::tune::Target;
    pub use tiltyard_syntax::diagnostic::Rule;
    pub use tiltyard_syntax::source::Content;
    pub use tiltyard_words::Language;
}

/// What the jobs give, and what they tell a [`Host`] on the way.
pub mod answer {
    pub use tiltyard_battle::TeamId;
    pub use tiltyard_project::authoring::{Sheet, Shown, ShownEntry, Use};
    pub use tiltyard_project::battle::Fought;
    pub use tiltyard_project::check::{Checked, Reviewed};
    pub use tiltyard_project::files::{Basis, FileChange};
    pub use tiltyard_project::shards::Merged;
    pub use tiltyard_project::studies::{Case, Simulated, SimulatedMatchup, Studied, Tuned};
    pub use tiltyard_project::test::Tested;
    pub use tiltyard_report::replay::Verified;
    pub use tiltyard_report::tests::TestRun;
    pub use tiltyard_report::writeup::Writeup;
    pub use tiltyard_study::balance_report::BalanceReport;
    pub use tiltyard_study::bout::Bout;
    pub use tiltyard_study::campaign::Runs;
    pub use tiltyard_study::coverage::Coverage;
    pub use tiltyard_study::diff::Diff;
    pub use tiltyard_study::habits::{Habit, Habits, Influence, SituationKind};
    pub use tiltyard_study::matrix::{Matrix, Spar};
    pub use tiltyard_study::metagame::{Metagame, Usage, Verdict};
    pub use tiltyard_study::players::Training;
    pub use tiltyard_study::search::Exploit;
    pub use tiltyard_study::statistics::{Estimate, Figures};
    pub use tiltyard_study::sweep::Sweep;
    pub use tiltyard_study::testing::calc::{Calculation, Figure, MoveFigures, Pair};
    pub use tiltyard_study::testing::{Outcome, Status};
    pub use tiltyard_study::tune::{Tuning, TuningStatus};
    pub use tiltyard_study::weigh::Weighing;
    pub use tiltyard_syntax::diagnostic::Diagnostic;
    pub use tiltyard_syntax::source::Sources;
}

/// The causes inside an [`Error`].
pub mod error {
    pub use tiltyard_compile::LegalityError;
    pub use tiltyard_project::OutputError;
    pub use tiltyard_project::authoring::AuthoringError;
    pub use tiltyard_project::check::BaselineError;
    pub use tiltyard_project::files::Error as FileError;
    pub use tiltyard_project::log::LogError;
    pub use tiltyard_project::shards::ShardError;
    pub use tiltyard_project::studies::OptionError;
    pub use tiltyard_study::Error as StudyError;
}

/// The examples in the library's guide are tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/guides/library.md")]
struct Guide;

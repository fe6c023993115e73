//! The studies, one file for each command's arguments, and how their answers are shown.

mod bout;
mod campaign;
mod coverage;
mod diff;
mod exploit;
mod habits;
mod matrix;
pub mod merge;
mod meta;
mod options;
mod output;
mod report;
mod simulate;
mod spar;
mod sweep;
mod train;
mod tune;
mod weigh;

use std::io::Write;
use std::path::PathBuf;

use output::Format;
pub use simulate::Arguments as Simulate;
use tiltyard_compile::dialect::Dialect;
use tiltyard_project::shards::{Shard, Share};
use tiltyard_project::{Answer, Request};
use tiltyard_study::tune::TuningStatus;

use super::{Exit, Failure, Terminal, notice};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Report on a whole game's balance, with findings in plain words
    Report(report::Arguments),
    /// Find the teams that skilled players would settle on
    Meta(meta::Arguments),
    /// Run a party through a campaign, and find its clear rate, its spikes and what runs short
    Campaign(campaign::Arguments),
    /// Rank every team against every other, or every monster in duels
    Matrix(matrix::Arguments),
    /// Fight one monster against the whole cast, in duels
    Spar(spar::Arguments),
    /// Find what each move, ability, item and stat is worth
    Weigh(weigh::Arguments),
    /// Fight a match-up at each of many values
    Sweep(sweep::Arguments),
    /// Find the values that bring a match-up or the matrix to a target, or that balance the cast
    Tune(tune::Arguments),
    /// Measure what an edit did to each match-up
    Diff(diff::Arguments),
    /// Show which moves, triggers and branches of formulas never run
    Coverage(coverage::Arguments),
    /// Search the legal teams for the one that best beats the field
    Exploit(exploit::Arguments),
    /// Set one AI against another
    Bout(bout::Arguments),
    /// Show how often an AI chooses each move, and in which situations
    Habits(habits::Arguments),
    /// Train the expert player for longer, show its learning curve, and save it
    Train(train::Arguments),
}

/// What a study's arguments ask for.
pub struct Invocation {
    pub request: Request,
    share: Option<Share>,
    format: Format,
    /// Whether a tuning that reaches its target is saved.
    saves_tuning: bool,
}

impl Command {
    pub fn invocation(self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        match self {
            Self::Report(arguments) => arguments.invocation(dialect),
            Self::Meta(arguments) => arguments.invocation(dialect),
            Self::Campaign(arguments) => arguments.invocation(dialect),
            Self::Matrix(arguments) => arguments.invocation(dialect),
            Self::Spar(arguments) => arguments.invocation(dialect),
            Self::Weigh(arguments) => arguments.invocation(dialect),
            Self::Sweep(arguments) => arguments.invocation(dialect),
            Self::Tune(arguments) => arguments.invocation(dialect),
            Self::Diff(arguments) => arguments.invocation(dialect),
            Self::Coverage(arguments) => arguments.invocation(dialect),
            Self::Exploit(arguments) => arguments.invocation(dialect),
            Self::Bout(arguments) => arguments.invocation(dialect),
            Self::Habits(arguments) => arguments.invocation(dialect),
            Self::Train(arguments) => arguments.invocation(dialect),
        }
    }
}

impl Invocation {
    /// `words` are the arguments as they were typed.
    pub fn run(mut self, words: &[String], out: &mut dyn Write) -> Result<Exit, Failure> {
        let (terminal, mut files) = (Terminal::default(), Vec::new());
        if let Some(study) = self.request.study_mut() {
            let dropped: &[_] =
                if self.share.is_some() { &["--threads", "--shard", "--out"] } else { &["--threads"] };
            (study.output.arguments, files) = (without(words, dropped), study.output.files.clone());
        }
        if let Some(share) = self.share {
            // The request refuses an empty path, after any study that cannot be sharded at all.
            let [path] = files.try_into().unwrap_or([PathBuf::new()]);
            tiltyard_project::run(&Shard { study: self.request.into(), share, out: path }, &terminal)?;
            return Ok(Exit::Done);
        }
        let answer = tiltyard_project::run(&self.request, &terminal)?;
        let exit = self.format.show(&answer, &files, out)?;
        if let (Answer::Tune(tuned), true) = (&answer, self.saves_tuning) {
            match tuned.result() {
                tuned if tuned.tuning.status == TuningStatus::Reached => {
                    tiltyard_project::run(&tuned.changes, &terminal)?
                }
                _ => notice("nothing was written, as the target was not reached"),
            }
        }
        Ok(exit)
    }
}

/// A command line without some options and their values.
fn without(words: &[String], options: &[&str]) -> Vec<String> {
    let (mut kept, mut rest) = (Vec::new(), words.iter());
    while let Some(word) = rest.next() {
        match word.split_once('=') {
            None if options.contains(&&**word) => _ = rest.next(),
            Some((option, _)) if options.contains(&option) => {}
            _ => kept.push(word.clone()),
        }
    }
    kept
}

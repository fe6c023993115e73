//! The command line, one file for each command. Results go to stdout and messages to stderr.
#![allow(clippy::disallowed_methods, reason = "the command line owns the terminal and the clock")]

mod authoring;
mod battle;
mod calc;
mod check;
mod convert;
mod explain;
mod failure;
mod help;
mod legacy;
mod matchup;
mod play;
mod progress;
mod replay;
mod runner;
mod schema;
mod setup;
mod shard;
mod simulate;
mod test;

use std::ffi::OsString;
use std::io::{BufWriter, Write};
use std::process::ExitCode;

use anstream::ColorChoice;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use failure::{Exit, Failure};
use tiltyard_compile::dialect::Dialect;

/// Check, simulate and balance turn-based battle games kept as JSON files.
#[derive(Parser)]
#[command(name = "tiltyard", version, args_override_self = true, arg_required_else_help = true)]
#[command(
    after_help = "Exit codes: 0 done; 1 the setup has errors, or a test or a gate failed; 2 bad usage, or a file cannot be read or written."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Use colours even when not writing to a terminal
    #[arg(long, global = true, overrides_with = "no_color", display_order = 100)]
    color: bool,
    /// Use no colours
    #[arg(long, global = true, overrides_with = "color", display_order = 100)]
    no_color: bool,
    /// Read setups as this format [default: going by their content]
    #[arg(long, global = true, value_parser = dialects(), display_order = 99)]
    dialect: Option<Dialect>,
    #[command(flatten)]
    legacy: legacy::Arguments,
}

fn dialects() -> impl TypedValueParser<Value = Dialect> {
    let choice =
        |dialect: Dialect| PossibleValue::new(dialect.name()).aliases(dialect.aliases()).help(dialect.help());
    PossibleValuesParser::new(Dialect::ALL.map(choice))
        .try_map(|name| Dialect::named(&name).ok_or("there is no such dialect"))
}

#[derive(Subcommand)]
enum Command {
    /// Report every mistake in some setups, at its place in the source
    Check(check::Arguments),
    /// Fight many battles, and report who wins and why
    Simulate(simulate::Arguments),
    /// Show one battle, from a seed or from a script of choices
    Battle(battle::Arguments),
    /// Run the scenarios, expectations and goldens in some setups' Tests folders
    Test(test::Arguments),
    /// Print a saved battle, or run it again to see that it is the same
    Replay(replay::Arguments),
    /// Work out what one move does to one target, term by term
    Calc(calc::Arguments),
    /// Fight a battle yourself, against an AI or another person
    Play(play::Arguments),
    /// Report on a whole game's balance, with findings in plain words
    Report(runner::report::Arguments),
    /// Rank every team, or every monster, against every other
    Matrix(runner::matrix::Arguments),
    /// Fight one monster against the whole cast
    Spar(runner::spar::Arguments),
    /// Find what each move, ability, item and stat is worth
    Weigh(runner::weigh::Arguments),
    /// Fight a match-up at each of many values
    Sweep(runner::sweep::Arguments),
    /// Find the values that bring a match-up or the matrix to a target
    Tune(runner::tune::Arguments),
    /// Measure what an edit did to each match-up
    Diff(runner::diff::Arguments),
    /// Show which moves, triggers and branches of formulas never run
    Coverage(runner::coverage::Arguments),
    /// Search the legal teams for the one that best beats the field
    Exploit(runner::exploit::Arguments),
    /// Set one AI against another
    Bout(runner::bout::Arguments),
    /// Put the shards of a study together, and give its result
    Merge(shard::Merge),
    /// Start a game, from a few questions
    New(authoring::new::Arguments),
    /// Change a game through menus and forms
    Edit(authoring::edit::Arguments),
    /// Add a monster, move, status, ability, item, field, type, stat or team
    Add(authoring::add::Arguments),
    /// Change values in the files
    Set(authoring::change::Set),
    /// Change an id wherever it stands
    Rename(authoring::change::Rename),
    /// Remove an entry, and if asked its uses too
    Remove(authoring::change::Remove),
    /// Describe a game's entries in plain words
    Show(authoring::show::Arguments),
    /// Write the numbers of monsters or moves as CSV
    Export(authoring::sheet::Export),
    /// Take the numbers of monsters or moves from CSV
    Import(authoring::sheet::Import),
    /// Write a setup of any dialect as native files
    Convert(convert::Arguments),
    /// Run the language server, for an editor
    Lsp {
        /// It always speaks over stdin and stdout
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Say what a rule, key, event, effect or function is
    Explain(explain::Arguments),
    /// Print the JSON Schemas of the files, for editors
    Schema(schema::Arguments),
    /// Print a shell's script for completing commands
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// For programs
    Json,
}

/// Runs the `tiltyard` command.
pub fn main() -> ExitCode {
    let as_help = |(at, argument): (usize, OsString)| {
        if at > 0 && (argument == "-?" || argument == "/?") { "--help".into() } else { argument }
    };
    let mut words = std::env::args_os().enumerate().map(as_help).collect();
    let order = shard::Order::of(&mut words);
    let (arguments, name) = parse(words);
    if arguments.color || arguments.no_color {
        (if arguments.color { ColorChoice::Always } else { ColorChoice::Never }).write_global();
    }
    if arguments.command.is_some() && arguments.legacy != legacy::Arguments::default() {
        let message = "put a command's options after its name; those before it are for use without a command";
        Arguments::command().error(ErrorKind::ArgumentConflict, message).exit();
    }

    let mut out = BufWriter::new(anstream::stdout());
    let ran = match order {
        Some(order) => order.fill(&name, |out| run(arguments, out)),
        None => run(arguments, &mut out),
    };
    let flushed = out.flush().map_err(Failure::Output);
    let exit = ran.and_then(|exit| flushed.map(|()| exit)).unwrap_or_else(|failure| {
        // With stderr gone too, the exit code is all that is left to speak.
        failure.write(&mut anstream::stderr()).ok();
        failure.exit()
    });
    ExitCode::from(exit as u8)
}

/// With the name of the command. It exits on a mistake, or after the help.
fn parse(words: impl IntoIterator<Item = OsString>) -> (Arguments, String) {
    let matches = help::grouped(Arguments::command()).get_matches_from(words);
    (
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()),
        matches.subcommand_name().unwrap_or_default().into(),
    )
}

fn run(arguments: Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    match arguments.command {
        Some(Command::Check(arguments)) => check::run(&arguments, out),
        Some(Command::Simulate(arguments)) => simulate::run(&arguments, out),
        Some(Command::Battle(arguments)) => battle::run(&arguments, out),
        Some(Command::Test(arguments)) => test::run(&arguments, out),
        Some(Command::Replay(arguments)) => replay::run(&arguments, out),
        Some(Command::Calc(arguments)) => calc::run(&arguments, out),
        Some(Command::Play(arguments)) => play::open(&arguments, play::Console::new(out)),
        Some(Command::Report(arguments)) => runner::report::run(&arguments, out),
        Some(Command::Matrix(arguments)) => runner::matrix::run(&arguments, out),
        Some(Command::Spar(arguments)) => runner::spar::run(&arguments, out),
        Some(Command::Weigh(arguments)) => runner::weigh::run(&arguments, out),
        Some(Command::Sweep(arguments)) => runner::sweep::run(&arguments, out),
        Some(Command::Tune(arguments)) => runner::tune::run(&arguments, out),
        Some(Command::Diff(arguments)) => runner::diff::run(&arguments, out),
        Some(Command::Coverage(arguments)) => runner::coverage::run(&arguments, out),
        Some(Command::Exploit(arguments)) => runner::exploit::run(&arguments, out),
        Some(Command::Bout(arguments)) => runner::bout::run(&arguments, out),
        Some(Command::New(arguments)) => authoring::new::run(&arguments, out),
        Some(Command::Edit(arguments)) => authoring::edit::run(&arguments, out),
        Some(Command::Add(arguments)) => authoring::add::run(&arguments, out),
        Some(Command::Set(arguments)) => authoring::change::set(&arguments, out),
        Some(Command::Rename(arguments)) => authoring::change::rename(&arguments, out),
        Some(Command::Remove(arguments)) => authoring::change::remove(&arguments, out),
        Some(Command::Show(arguments)) => authoring::show::run(&arguments, out),
        Some(Command::Export(arguments)) => authoring::sheet::export(&arguments, out),
        Some(Command::Import(arguments)) => authoring::sheet::import(&arguments, out),
        Some(Command::Convert(arguments)) => convert::run(&arguments, out),
        Some(Command::Lsp { .. }) => {
            Ok(if tiltyard_lsp::serve(arguments.dialect) { Exit::Done } else { Exit::Faulty })
        }
        Some(Command::Explain(arguments)) => explain::run(&arguments, out),
        Some(Command::Schema(arguments)) => schema::run(&arguments, out),
        Some(Command::Merge(merge)) => merge.run(|words, studies| {
            let (arguments, name) = parse(["tiltyard".into()].into_iter().chain(words).map(Into::into));
            if studies.contains(&&*name) {
                run(arguments, out)
            } else {
                Err(Failure::usage("these files are the shards of no study"))
            }
        }),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tiltyard", &mut script);
            Ok(out.write_all(&script).map(|()| Exit::Done)?)
        }
        None => legacy::run(&arguments.legacy, out),
    }
}

/// Tells the user something on stderr.
fn notice(message: &str) {
    let style = anstyle::AnsiColor::Cyan.on_default().bold();
    writeln!(anstream::stderr(), "{style}note:{style:#} {}", tiltyard_report::printable(message)).ok();
}

/// Parses one item of a list of names.
fn list_item(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_string()).filter(|item| !item.is_empty()).ok_or("an item of the list is empty")
}

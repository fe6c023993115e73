//! The command line, one file for each command. It turns arguments into a request, and shows the answer.
//! Results go to stdout and messages to stderr.
#![allow(clippy::disallowed_methods, reason = "the command line owns the terminal and the clock")]

mod authoring;
mod battle;
mod calc;
mod check;
mod explain;
mod failure;
mod help;
mod legacy;
mod options;
mod play;
mod prompts;
mod replay;
mod room;
mod schema;
mod signals;
mod streams;
mod studies;
mod terminal;
mod test;
mod turn;
mod workbench;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use anstream::ColorChoice;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use failure::{Exit, Failure};
use terminal::{Terminal, notice};
use tiltyard_compile::dialect::Dialect;
use tiltyard_project::Request;
use tiltyard_words::Language;
const LANGUAGE_VARIABLE: &str = "TILTYARD_LANG";

/// Check, simulate and balance turn-based battle games kept as JSON files. With no command, open the workbench.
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
    /// The language of the workbench, of descriptions and of a battle's text: en or vi [default: TILTYARD_LANG, or en]
    #[arg(long, global = true, value_name = "LANGUAGE", display_order = 99)]
    lang: Option<Language>,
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
    Simulate(studies::Simulate),
    /// Show one battle, from a seed or from a script of choices
    Battle(battle::Arguments),
    /// Run the scenarios, expectations and goldens in some setups' Tests folders
    Test(test::Arguments),
    /// Print a saved battle, or run it again to see that it is the same
    Replay(replay::Arguments),
    /// Work out what a move does, who moves first, and how soon the target faints
    Calc(calc::Arguments),
    /// Fight a battle yourself, against an AI or another person
    Play(play::Arguments),
    /// Open a room in which two players fight over the local network
    Host(room::Host),
    /// Enter a room, to play or to watch
    Join(room::Join),
    #[command(flatten)]
    Study(studies::Command),
    /// Put the shards of a study together, and give its result
    Merge(studies::merge::Arguments),
    /// Start a game, from a few questions
    New(authoring::new::Arguments),
    /// Open the workbench at a game, to change it through forms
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
    Convert(authoring::convert::Arguments),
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
    let words: Vec<_> = std::env::args_os().enumerate().map(as_help).collect();
    let arguments = parse(words.clone()).unwrap_or_else(|error| error.exit());
    if arguments.color || arguments.no_color {
        (if arguments.color { ColorChoice::Always } else { ColorChoice::Never }).write_global();
    }
    if arguments.command.is_some() && arguments.legacy != legacy::Arguments::default() {
        let message = "put a command's options after its name; those before it are for use without a command";
        Arguments::command().error(ErrorKind::ArgumentConflict, message).exit();
    }

    signals::outlive_size_limits();
    let mut out = streams::stdout();
    let typed: Vec<_> = words.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let ran = run(arguments, &typed, &mut out);
    turn::end();
    let flushed = out.flush().map_err(Failure::from);
    let exit = ran.and_then(|exit| flushed.map(|()| exit)).unwrap_or_else(|failure| {
        // With stderr gone too, the exit code is all that is left to speak.
        failure.write(&mut streams::stderr()).ok();
        failure.exit()
    });
    ExitCode::from(exit as u8)
}

fn parse(words: impl IntoIterator<Item = OsString>) -> Result<Arguments, clap::Error> {
    let command = Arguments::command().arg_required_else_help(!workbench::has_whole_terminal());
    Arguments::from_arg_matches(&help::grouped(command).try_get_matches_from(words)?)
}

/// The study that the arguments in a shard ask for.
pub fn study_from_arguments(words: &[String]) -> Option<Request> {
    // Some options are allowed only beside `--shard`.
    let words = ["tiltyard"].into_iter().chain(words.iter().map(String::as_str)).chain(["--shard=1/1"]);
    let Arguments { command, dialect, .. } = parse(words.map(Into::into)).ok()?;
    let invocation = match command? {
        Command::Simulate(arguments) => arguments.invocation(dialect),
        Command::Study(study) => study.invocation(dialect),
        _ => return None,
    };
    Some(invocation.ok()?.request)
}

/// `typed` are the words that the arguments were read from.
fn run(
    Arguments { command, dialect, lang, legacy, .. }: Arguments,
    typed: &[String],
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let of_variable = std::env::var(LANGUAGE_VARIABLE).ok().filter(|text| !text.is_empty() && lang.is_none());
    let of_variable = of_variable.map(|text| text.parse()).transpose();
    let language = lang
        .or(of_variable.map_err(|why| Failure::usage(format!("in {LANGUAGE_VARIABLE}, {why}")))?)
        .unwrap_or_default();
    let Some(command) = command else {
        if legacy != legacy::Arguments::default() || !workbench::has_whole_terminal() {
            return legacy::run(&legacy, dialect, language, out);
        }
        let left = workbench::open(language, |ui| tiltyard_tui::home(ui, ".".as_ref(), dialect))?;
        return Ok(left.map_or(Exit::Interrupted, |()| Exit::Done));
    };
    match command {
        Command::Check(arguments) => check::run(&arguments, dialect, out),
        Command::Simulate(arguments) => arguments.invocation(dialect)?.run(typed, out),
        Command::Battle(arguments) => battle::run(arguments, dialect, language),
        Command::Test(arguments) => test::run(arguments, dialect, out),
        Command::Replay(arguments) => replay::run(arguments, dialect, out),
        Command::Calc(arguments) => calc::run(arguments, dialect, out),
        Command::Play(arguments) => {
            play::open(arguments, dialect, language, play::Console::new(out), workbench::has_whole_terminal())
        }
        Command::Host(arguments) => room::host(arguments, dialect, language, out),
        Command::Join(arguments) => room::join(arguments, dialect, language, out),
        Command::Study(study) => study.invocation(dialect)?.run(typed, out),
        Command::Merge(arguments) => studies::merge::run(arguments, out),
        Command::New(arguments) => authoring::new::run(arguments, dialect, out),
        Command::Edit(arguments) => authoring::edit::run(arguments, dialect, language, out),
        Command::Add(arguments) => authoring::add::run(arguments, dialect, out),
        Command::Set(arguments) => authoring::change::set(arguments, dialect, out),
        Command::Rename(arguments) => authoring::change::rename(arguments, dialect, out),
        Command::Remove(arguments) => authoring::change::remove(arguments, dialect, out),
        Command::Show(arguments) => authoring::show::run(arguments, dialect, language, out),
        Command::Export(arguments) => authoring::sheet::export(arguments, dialect, out),
        Command::Import(arguments) => authoring::sheet::import(arguments, dialect, out),
        Command::Convert(arguments) => authoring::convert::run(arguments, dialect, out),
        Command::Lsp { .. } => Ok(Exit::failing_if(!tiltyard_lsp::serve(dialect))),
        Command::Explain(arguments) => explain::run(&arguments, out),
        Command::Schema(arguments) => schema::run(arguments, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tiltyard", &mut script);
            Ok(out.write_all(&script).map(|()| Exit::Done)?)
        }
    }
}

//! `tiltyard host` and `tiltyard join`.

use std::io::Write;
use std::net::SocketAddrV4;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tiltyard_compile::dialect::Dialect;
use tiltyard_net::{Automaton, Code, Error, Guest, Hosting, News, Room, Seat, Terms, View, Wish};
use tiltyard_player::Ai;
use tiltyard_project::setup::Folder;
use tiltyard_report::write_moment;
use tiltyard_words::Language;

use super::{Exit, Failure, Terminal, workbench};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One JSON event a line
    Jsonl,
}

#[derive(clap::Args)]
pub struct Host {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Listen at this IPv4 address and port; port 0 is any free one [default: this machine's address on its network]
    #[arg(long, value_name = "ADDRESS:PORT")]
    bind: Option<SocketAddrV4>,
    /// The most battles of the match
    #[arg(long, value_name = "N", default_value = "1", value_parser = PossibleValuesParser::new(["1", "3"]).try_map(|text| text.parse::<u8>()))]
    best_of: u8,
    /// The time for each turn, after which a player passes
    #[arg(long, value_name = "SECONDS", default_value = "90", value_parser = seconds)]
    clock: Duration,
    /// Stop a battle as a draw after so many turns
    #[arg(long, value_name = "N", default_value_t = Terms::default().turn_cap, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    turn_cap: u32,
    /// The time that a player has to come back after a lost connection
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    grace: Duration,
    /// Save the battle to this file, for `replay`; later ones go to NAME-2.json and NAME-3.json
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// How to print what happens
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("role").args(["team", "watch"]).required(true)))]
pub struct Join {
    /// The room's code, as `host` prints it
    code: Code,
    /// The setup's folder, with the same game as the host's
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Your team: a saved one, a team file, `random`, or one written inline
    #[arg(long, value_name = "TEAM")]
    team: Option<String>,
    /// Only watch
    #[arg(long, conflicts_with = "ai")]
    watch: bool,
    /// Give the seat to this AI
    #[arg(long, value_name = "LEVEL")]
    ai: Option<Ai>,
    /// Your name [default: your team's]
    #[arg(long)]
    name: Option<String>,
    /// How to print what happens, with --ai or off a terminal
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be a number from 0.001 to 86400")
}

fn failure(error: Error, language: Language) -> Failure {
    match error {
        Error::Project(error) => error.into(),
        Error::Listen(_) | Error::NoNetwork | Error::Unreachable(_) => Failure::usage(error.line(language)),
        Error::Refused(_) | Error::OutOfStep(_) => Failure::Match(error.line(language)),
    }
}

/// Prints a match as it goes. A match goes on even if nobody reads it.
struct Printer<'a> {
    out: &'a mut dyn Write,
    format: Format,
    language: Language,
    automaton: Option<Automaton>,
    /// The number of a battle, and how many of its events have been printed.
    shown: (u8, usize),
}

impl Seat for Printer<'_> {
    fn hear(&mut self, news: &News) {
        let line = match self.format {
            Format::Text => news.line(self.language),
            Format::Jsonl => serde_json::to_string(news).unwrap_or_default(),
        };
        writeln!(self.out, "{line}").and_then(|()| self.out.flush()).ok();
    }

    fn look(&mut self, view: &View) -> Wish {
        let events = view.battle.map_or(&[][..], |(battle, _)| battle.events());
        let shown = if self.shown.0 == view.number { self.shown.1 } else { 0 };
        if let Some(fresh) = events.get(shown..).filter(|_| self.format == Format::Text) {
            fresh
                .iter()
                .try_for_each(|logged| write_moment(self.out, logged))
                .and_then(|()| self.out.flush())
                .ok();
            self.shown = (view.number, events.len());
        }
        self.automaton.as_mut().map_or(Wish::Nothing, |automaton| automaton.wish(view))
    }

    fn language(&self) -> Language {
        self.language
    }
}

pub fn host(
    arguments: Host,
    dialect: Option<Dialect>,
    language: Language,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let Host { folder, bind, best_of, clock, turn_cap, grace, log, format } = arguments;
    let terms = Terms { best_of, clock, turn_cap, grace };
    let (hosting, terminal) =
        (Hosting { setup: Folder { path: folder, dialect }.into(), bind, terms, log }, Terminal::default());
    let mut printer = Printer { out, format, language, automaton: None, shown: (0, 0) };
    let end = Room::open(&hosting, &terminal)
        .and_then(|room| room.serve(&terminal, &mut |news| printer.hear(news)));
    Ok(Exit::failing_if(end.map_err(|error| failure(error, language))?.is_abandonment()))
}

pub fn join(
    arguments: Join,
    dialect: Option<Dialect>,
    language: Language,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let Join { code, folder, team, watch, ai, name, format } = arguments;
    let is_on_screen = ai.is_none() && format == Format::Text && workbench::has_whole_terminal();
    if ai.is_none() && !watch && !is_on_screen {
        return Err(Failure::usage("a person plays on a terminal; `--ai` gives the seat to an AI"));
    }
    let (terminal, name) = (Terminal::default(), name.or(team.clone()).unwrap_or("a guest".into()));
    let failed = |error| failure(error, language);
    let mut guest =
        Guest::new(code, &Folder { path: folder, dialect }.into(), team.as_deref(), &name, &terminal)
            .map_err(failed)?;
    let automaton =
        ai.map(|ai| Automaton::new(guest.version(), &ai, &terminal)).transpose().map_err(failed)?;
    guest.enter().map_err(failed)?;
    let end = match is_on_screen {
        true => workbench::open(language, |ui| tiltyard_tui::attend(ui, guest))?.unwrap_or(Ok(None)),
        false => guest.play(&mut Printer { out, format, language, automaton, shown: (0, 0) }),
    };
    Ok(Exit::failing_if(end.map_err(failed)?.is_some_and(|news| news.is_abandonment())))
}

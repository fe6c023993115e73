//! The command line of the original Bakemon engine: its options, the shape of its reports and its
//! exit codes. Like the original, it writes everything but usage errors to stdout.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use tiltyard_compile::{Goal, compile, triage};
use tiltyard_player::Level;
use tiltyard_project::files;
use tiltyard_report::findings::{MAX_SHOWN, write_error};
use tiltyard_report::printable;
use tiltyard_study::{Fault, Matchup, Progress, Runner};
use tiltyard_syntax::diagnostic::{Diagnostic, Finding, Severity, counted, listed, quoted};

use super::play::{self, Console};
use super::progress::Bar;
use super::setup::Place;
use super::{Exit, Failure, list_item, matchup};

const SETUPS_FOLDER: &str = "Setups";
/// How many folders above the program's own are searched for [`SETUPS_FOLDER`].
const FOLDERS_ABOVE: usize = 6;

#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Options of the original Bakemon engine")]
#[group(id = "legacy")]
pub struct Arguments {
    /// The folder that holds the setups [default: Setups]
    #[arg(long, value_name = "DIR")]
    setups: Option<PathBuf>,
    /// Play this setup
    #[arg(long, value_name = "NAME")]
    setup: Option<String>,
    /// The seed of --simulate, or of play
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<i64>,
    /// Check every setup
    #[arg(long, conflicts_with = "simulate")]
    validate: bool,
    /// Fight battles in this setup, with the first team always on the first side
    #[arg(long, value_name = "NAME")]
    simulate: Option<String>,
    /// How many battles [default: 100]
    #[arg(long, value_name = "N", requires = "simulate", value_parser = clap::value_parser!(u64).range(1..=i32::MAX as u64))]
    count: Option<u64>,
    /// One or two saved teams [default: random]
    #[arg(long, value_name = "A,B", requires = "simulate")]
    teams: Option<String>,
    /// easy, normal, hard or search [default: normal]
    #[arg(long, value_name = "LEVEL", requires = "simulate", value_parser = Level::pair)]
    ai: Option<[Level; 2]>,
    /// Fields that every battle starts with
    #[arg(long, value_name = "ID,…", requires = "simulate", value_parser = field_list)]
    fields: Option<FieldList>,
}

/// One value, so that a repeat of the option replaces it.
#[derive(Clone, Debug, PartialEq)]
struct FieldList(Vec<String>);

fn field_list(text: &str) -> Result<FieldList, &'static str> {
    text.split(',').map(list_item).collect::<Result<_, _>>().map(FieldList)
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    // Clap lets a required option be absent when it conflicts with one that is present.
    let Arguments { count, teams, ai, fields, .. } = arguments;
    if arguments.validate && (count.is_some() || teams.is_some() || ai.is_some() || fields.is_some()) {
        return Err(Failure::usage("`--count`, `--teams`, `--ai` and `--fields` need `--simulate`"));
    }
    match dispatch(arguments, out) {
        Err(
            failure @ (Failure::Usage { .. }
            | Failure::Output(_)
            | Failure::Study(Fault::Unknown { kind: "field", .. })),
        ) => Err(failure),
        Err(failure) => Ok(failure.write(out).map(|()| Exit::Faulty)?),
        done => done,
    }
}

fn dispatch(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let folder = setups_folder(arguments)?;
    let setups = files::setups_directly_in(&folder)?;
    if setups.is_empty() && (arguments.validate || arguments.simulate.is_some()) {
        return Err(files::Error::NoSetup(folder).into());
    }
    let find = |wanted: &str| {
        let exact = setups.iter().find(|(name, _)| name == wanted);
        let found =
            exact.or_else(|| setups.iter().find(|(name, _)| name.to_lowercase() == wanted.to_lowercase()));
        let names = listed(setups.iter().map(|(name, _)| name.as_str()));
        found.ok_or_else(|| format!("there is no setup {}; the setups are: {names}", quoted(wanted)))
    };
    if let Some(name) = &arguments.simulate {
        let (_, path) =
            find(name).map_err(|message| Failure::faults(|out| write_error(out, &message, None)))?;
        return simulate(arguments, path, out);
    }
    if arguments.validate {
        return validate(&setups, out);
    }
    let named = match arguments.setup.as_deref().map(find) {
        Some(Err(message)) => writeln!(out, "warning: {}", printable(&message)).map(|()| None)?,
        found => found.and_then(Result::ok),
    };
    let mut console = Console::new(out);
    let chosen = match (named, &setups[..]) {
        (Some(setup), _) | (None, [setup]) => Some(setup),
        (None, []) => return Err(files::Error::NoSetup(folder).into()),
        (None, _) => console
            .choose("Setups", &setups.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>())?
            .map(|at| &setups[at]),
    };
    chosen.map_or(Ok(Exit::Done), |(_, path)| {
        play::open(&play::Arguments::of_folder(path.clone(), arguments.seed), console)
    })
}

fn setups_folder(arguments: &Arguments) -> Result<PathBuf, Failure> {
    if let Some(given) = &arguments.setups {
        return Ok(given.clone());
    }
    let program = std::env::current_exe().unwrap_or_default();
    let homes = std::iter::once(Path::new(".")).chain(program.ancestors().skip(1).take(1 + FOLDERS_ABOVE));
    let places: Vec<_> = homes.map(|home| home.join(SETUPS_FOLDER)).collect();
    let any_case =
        places.iter().flat_map(|place| [place.clone(), place.with_file_name(SETUPS_FOLDER.to_lowercase())]);
    any_case.into_iter().find(|place| place.is_dir()).ok_or_else(|| {
        let places: Vec<_> = places.iter().map(|place| place.display().to_string()).collect();
        let message =
            format!("there is no folder of setups at {}; name one with --setups", places.join(", "));
        Failure::faults(|out| write_error(out, &message, None))
    })
}

fn validate(setups: &[(String, PathBuf)], out: &mut dyn Write) -> Result<Exit, Failure> {
    let mut failed = 0;
    for (name, path) in setups {
        let checked =
            compile(files::Finder::default().read_setup(path)?, &files::file_finder(path), Goal::Check);
        let findings = triage::review(&checked, &triage::Config::default(), &|_| String::new());
        // The original reads no teams or tests, so a fault in one fails no setup here.
        let is_fatal = |it: &&Diagnostic| it.is_error() && checked.stops_game(it.span.file);
        let (errors, warnings): (Vec<_>, Vec<_>) =
            findings.iter().filter(|it| it.severity != Severity::Note).partition(is_fatal);
        let (findings, prefix) = if errors.is_empty() {
            writeln!(out, "OK {} ({} warnings)", printable(name), warnings.len())?;
            (warnings, "warning: ")
        } else {
            failed += 1;
            writeln!(out, "FAILED {}", printable(name))?;
            (errors, "")
        };
        for Finding { file, line, column, message, .. } in
            findings.iter().take(MAX_SHOWN).map(|it| Finding::new(it, &checked.sources))
        {
            writeln!(out, "  {prefix}{}", printable(&format!("{file}:{line}:{column}: {message}")))?;
        }
        if findings.len() > MAX_SHOWN {
            writeln!(out, "  … and {} more", findings.len() - MAX_SHOWN)?;
        }
    }
    if failed > 0 {
        writeln!(out, "\n{failed} of {} failed.", counted(setups.len(), "setup"))?;
        return Ok(Exit::Faulty);
    }
    writeln!(out, "\n{} valid.", counted(setups.len(), "setup"))?;
    Ok(Exit::Done)
}

fn simulate(arguments: &Arguments, folder: &Path, out: &mut dyn Write) -> Result<Exit, Failure> {
    let conditions = matchup::Conditions {
        ai: arguments.ai,
        fields: arguments.fields.clone().map_or(Vec::new(), |list| list.0),
        seed: arguments.seed.map(|seed| matchup::Seeds(vec![seed])),
        ..Default::default()
    };
    let place = Place::bare(folder.into(), &conditions);
    let (version, spec) = place.load_matchup(
        &matchup::Teams { teams: arguments.teams.clone(), monster: None, one_way: true },
        &[],
    )?;
    let (matchup, count) = (Matchup::new(&version, &spec)?, arguments.count.unwrap_or(100));
    let (started, bar) = (Instant::now(), Bar::new());
    bar.begin("simulating", count);
    let summary = Runner::new(None, &bar)?
        .summary(&matchup, count)
        .map_err(|fault| Failure::from(fault).replayable(&place.commands()))?;
    drop(bar);
    let seconds = started.elapsed().as_secs_f64();

    let ([a, b], game) = (matchup.teams.each_ref().map(|it| printable(&it.name)), matchup.game);
    let levels = format!("{} vs {} AI", matchup.ai[0].name(), matchup.ai[1].name());
    writeln!(
        out,
        "Simulating {count} battles of {} ({levels}; teams {a} vs {b}; seed {})",
        printable(&place.title(&version)),
        matchup.seed
    )?;
    let fields = game
        .rules
        .start_fields
        .iter()
        .map(|start| start.field)
        .chain(matchup.fields.iter().map(|&(field, _)| field));
    let fields: Vec<_> =
        fields.map(|id| printable(&game.texts[game.fields[id].passive.label.name])).collect();
    if !fields.is_empty() {
        writeln!(out, "Starting fields: {}", fields.join(", "))?;
    }
    writeln!(out, "\nResults:")?;
    let side = |number, name: &str| match arguments.teams {
        Some(_) => format!("Side {number} ({name}) wins"),
        None => format!("Side {number} wins"),
    };
    for (label, battles) in
        [(side(1, &a), summary.wins[0]), (side(2, &b), summary.wins[1]), ("Draws".into(), summary.draws)]
    {
        writeln!(out, "  {label}: {battles} ({:.1}%)", 100.0 * battles as f64 / count as f64)?;
    }
    writeln!(
        out,
        "  Turns: average {:.1}, min {}, max {}",
        summary.turns.mean, summary.turns.min, summary.turns.max
    )?;
    writeln!(out, "  Speed: {:.1} battles/s ({seconds:.2} s)", count as f64 / seconds)?;
    Ok(Exit::Done)
}

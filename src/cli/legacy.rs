//! The command line of the original Bakemon engine: its options, the shape of its reports and its
//! exit codes. Like the original, it writes everything but usage errors to stdout.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use tiltyard_compile::dialect::Dialect;
use tiltyard_game::vocabulary::{Ai, Level, LevelError};
use tiltyard_project::check::{Review, Reviewed};
use tiltyard_project::setup::{Conditions, Folder, Snapshot, Teams};
use tiltyard_project::studies::{Matchups, Simulate, Simulated, Size, Study};
use tiltyard_project::{Error, files};
use tiltyard_report::findings::{MAX_SHOWN, write_error};
use tiltyard_report::printable;
use tiltyard_study::Error as StudyError;
use tiltyard_syntax::diagnostic::{Diagnostic, Finding, Severity, counted, listed, quoted};
use tiltyard_words::Language;

use super::options::list_item;
use super::play::{self, Console};
use super::{Exit, Failure, Terminal};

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
    /// easy, normal, hard, expert or search [default: normal]
    #[arg(long, value_name = "LEVEL", requires = "simulate", value_parser = levels)]
    ai: Option<[Ai; 2]>,
    /// Fields that every battle starts with
    #[arg(long, value_name = "ID,…", requires = "simulate", value_parser = field_list)]
    fields: Option<FieldList>,
}

/// One value, so that a repeat of the option replaces it.
#[derive(Clone, Debug, PartialEq)]
struct FieldList(Vec<String>);

/// The original has no other kind of AI, and takes any other word for bad usage.
fn levels(text: &str) -> Result<[Ai; 2], LevelError> {
    Ok(Level::pair(text)?.map(Ai::Level))
}

fn field_list(text: &str) -> Result<FieldList, &'static str> {
    text.split(',').map(list_item).collect::<Result<_, _>>().map(FieldList)
}

pub fn run(
    arguments: &Arguments,
    dialect: Option<Dialect>,
    language: Language,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    // Clap lets a required option be absent when it conflicts with one that is present.
    let Arguments { count, teams, ai, fields, .. } = arguments;
    if arguments.validate && (count.is_some() || teams.is_some() || ai.is_some() || fields.is_some()) {
        return Err(Failure::usage("`--count`, `--teams`, `--ai` and `--fields` need `--simulate`"));
    }
    match dispatch(arguments, dialect, language, out) {
        Err(
            failure @ Failure::Request(
                Error::Output(_)
                | Error::NotTwoTeams
                | Error::Study(StudyError::Unknown { kind: "field", .. }),
            ),
        ) => Err(failure),
        Err(failure) => Ok(failure.write(out).map(|()| Exit::Faulty)?),
        done => done,
    }
}

fn dispatch(
    arguments: &Arguments,
    dialect: Option<Dialect>,
    language: Language,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let folder = match setups_folder(arguments) {
        Ok(folder) => folder,
        Err(message) => return refuse(out, &message),
    };
    let folder_of = |path: &PathBuf| Folder { path: path.clone(), dialect };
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
        return match find(name) {
            Ok((_, path)) => simulate(arguments, &folder_of(path), out),
            Err(message) => refuse(out, &message),
        };
    }
    if arguments.validate {
        return validate(&setups, dialect, out);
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
        play::open(
            play::Arguments::of_folder(path.clone(), arguments.seed),
            dialect,
            language,
            console,
            false,
        )
    })
}

fn refuse(out: &mut dyn Write, message: &str) -> Result<Exit, Failure> {
    write_error(out, message, None)?;
    Ok(Exit::Faulty)
}

/// Or else the words for there being none.
fn setups_folder(arguments: &Arguments) -> Result<PathBuf, String> {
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
        format!("there is no folder of setups at {}; name one with --setups", places.join(", "))
    })
}

fn validate(
    setups: &[(String, PathBuf)],
    dialect: Option<Dialect>,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let mut failed = 0;
    for (name, path) in setups {
        let setup = Snapshot::read(&Folder { path: path.clone(), dialect })?;
        let Reviewed { compiled: checked, diagnostics: findings, .. } =
            tiltyard_project::run(&Review { setup, config: None }, &())?;
        // The original reads no teams or tests, so a fault in one fails no setup here.
        let is_fatal = |finding: &&Diagnostic| finding.is_error() && checked.stops_game(finding.span.file);
        let (errors, warnings): (Vec<_>, Vec<_>) =
            findings.iter().filter(|finding| finding.severity != Severity::Note).partition(is_fatal);
        let (findings, prefix) = if errors.is_empty() {
            writeln!(out, "OK {} ({} warnings)", printable(name), warnings.len())?;
            (warnings, "warning: ")
        } else {
            failed += 1;
            writeln!(out, "FAILED {}", printable(name))?;
            (errors, "")
        };
        for Finding { file, line, column, message, .. } in
            findings.iter().take(MAX_SHOWN).map(|finding| Finding::new(finding, &checked.sources))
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

fn simulate(arguments: &Arguments, folder: &Folder, out: &mut dyn Write) -> Result<Exit, Failure> {
    let fields = arguments.fields.clone().map_or(Vec::new(), |list| list.0);
    let (count, teams) =
        (arguments.count.unwrap_or(100), arguments.teams.clone().map_or(Teams::Usual, Teams::Text));
    // The original knows no config, and a snapshot has none.
    let study = Study {
        conditions: Conditions {
            ai: Some(arguments.ai.clone().unwrap_or(Ai::both(Level::Normal))),
            fields,
            seed: arguments.seed,
            ..Conditions::default()
        },
        size: Size::Count(count),
        ..Study::of(Snapshot::read(folder)?)
    };
    let request =
        Simulate { study, matchups: Matchups { teams, file: None, one_way: true }, ..Simulate::default() };
    let started = Instant::now();
    let Simulated::One(simulated) = tiltyard_project::run(&request, &Terminal::default())? else {
        return Ok(Exit::Done);
    };
    let (seconds, summary) = (started.elapsed().as_secs_f64(), &simulated.summary);

    let conditions = &summary.conditions;
    let [a, b] = [0, 1].map(|team| printable(&conditions.teams[team].to_string()));
    let levels = format!("{} vs {} AI", conditions.ai[0].name(), conditions.ai[1].name());
    writeln!(
        out,
        "Simulating {count} battles of {} ({levels}; teams {a} vs {b}; seed {})",
        printable(&simulated.game),
        conditions.seed
    )?;
    if !simulated.start_fields.is_empty() {
        writeln!(out, "Starting fields: {}", printable(&simulated.start_fields.join(", ")))?;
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

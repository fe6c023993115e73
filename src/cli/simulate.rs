//! `tiltyard simulate`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tiltyard_project::rows::{Encoding, Frame, Grain};
use tiltyard_report::{summary, write_json};
use tiltyard_study::statistics::Totals;
use tiltyard_study::{DEFAULT_COUNT, Detail, Matchup, Run, Summary};

use super::progress::Bar;
use super::runner::{self, Delivery, Fixtures, Options};
use super::setup::Place;
use super::{Exit, Failure, Format};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    fixtures: Fixtures,
    /// Write a row for each battle to a .csv or .parquet file; with --variants or --matchups, one for each of those
    #[arg(long, value_name = "FILE", value_parser = frame_path)]
    out: Option<FramePath>,
    /// Write a row for each monster in each battle
    #[arg(long, value_name = "FILE", value_parser = frame_path, conflicts_with_all = ["variants", "matchups", "shard"])]
    out_monsters: Option<FramePath>,
    /// Write a row for each move that each monster used in each battle
    #[arg(long, value_name = "FILE", value_parser = frame_path, conflicts_with_all = ["variants", "matchups", "shard"])]
    out_moves: Option<FramePath>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone)]
struct FramePath(PathBuf, Encoding);

fn frame_path(text: &str) -> Result<FramePath, &'static str> {
    let encoding = Encoding::of(text.as_ref()).ok_or("the name must end in .csv or .parquet")?;
    Ok(FramePath(text.into(), encoding))
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let Arguments { folder, fixtures, options, .. } = arguments;
    if options.variants.is_some() || fixtures.matchups.is_some() {
        let delivery =
            Delivery::plain(arguments.format, arguments.out.iter().map(|it| it.0.clone()).collect());
        return runner::simulate_several(folder, fixtures, options, &delivery, out);
    }
    options.conditions.one_seed()?;
    let place = Place::find(folder, &options.conditions)?;
    let (version, spec) = place.load_matchup(&fixtures.teams, &options.conditions.set)?;
    let (matchup, title, commands) =
        (Matchup::new(&version, &spec)?, place.title(&version), place.commands());
    let mut summary =
        fight(arguments, &place, &matchup, &title).map_err(|failure| failure.replayable(&commands))?;
    commands.add_replays(&mut summary);
    match arguments.format {
        Format::Text => summary::write(out, &title, &summary, &commands)?,
        Format::Json => write_json(out, &summary)?,
    }
    Ok(Exit::Done)
}

fn fight(arguments: &Arguments, place: &Place, matchup: &Matchup, title: &str) -> Result<Summary, Failure> {
    let bar = Bar::new();
    let runner = arguments.options.runner(place, matchup.version, &bar)?;
    let count = arguments.options.exact_budget(place).count(
        DEFAULT_COUNT,
        1,
        matchup.seed,
        |seed, count, measure| {
            runner.progress.begin("pilot", count);
            Ok(vec![Totals::mean(&[runner.totals(&matchup.with_seed(seed), 0..count)?], measure)])
        },
    )?;
    let wanted = [
        (&arguments.out, Grain::Battles),
        (&arguments.out_monsters, Grain::Monsters),
        (&arguments.out_moves, Grain::Moves),
    ];
    let [battles, monsters, moves] = wanted.map(|(path, _)| path.is_some());
    let interrupt = if battles || monsters || moves { catch_signals()? } else { Arc::default() };

    let mut frames: Vec<Frame> = Vec::new();
    for (FramePath(path, encoding), grain) in
        wanted.into_iter().filter_map(|(path, grain)| Some((path.as_ref()?, grain)))
    {
        let frame = Frame::create(path, *encoding, grain, matchup, title, count)?;
        if frames.iter().any(|other| other.destination() == frame.destination()) {
            return Err(Failure::usage(format!("two frames cannot both be written to {}", path.display())));
        }
        frames.push(frame);
    }
    runner.progress.begin("simulating", count);
    let run = Run { matchup, count, detail: Detail { battles, monsters, moves }, interrupt: &interrupt };
    let summary = run.go::<Failure>(&runner, &mut |rows| {
        Ok(frames.iter_mut().try_for_each(|frame| frame.write(rows))?)
    })?;
    let summary = summary.ok_or(Failure::Interrupted)?.explained(&runner, matchup)?;
    let files: Vec<_> = frames.into_iter().map(Frame::finish).collect::<Result<_, _>>()?;
    if interrupt.load(Ordering::Relaxed) {
        return Err(Failure::Interrupted);
    }
    files.into_iter().try_for_each(|file| file.commit())?;
    Ok(summary)
}

/// Makes the signals that would kill the process set a flag, so that temporary files are removed.
pub fn catch_signals() -> Result<Arc<AtomicBool>, Failure> {
    use signal_hook::{consts, flag};
    let interrupt = Arc::<AtomicBool>::default();
    for signal in [consts::SIGINT, consts::SIGTERM] {
        flag::register(signal, Arc::clone(&interrupt))?;
    }
    // Passing a limit on file size then fails the write, as a full disk does.
    #[cfg(unix)]
    flag::register(consts::SIGXFSZ, Arc::default())?;
    Ok(interrupt)
}

//! `tiltyard simulate`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};

use super::matchup::{self, Loaded};
use super::{Exit, Failure, Format};
use crate::ast::MaybeExt;
use crate::output::frames::{Encoding, Frame, Grain};
use crate::output::{summary, write_json};
use crate::study::{DEFAULT_COUNT, Detail, Matchup, Run, Stop, Summary};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    matchup: matchup::Arguments,
    /// How many battles to fight [default: 10000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=i64::MAX as u64))]
    count: Option<u64>,
    /// How many threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,
    /// Write a row for each battle to a .csv or .parquet file
    #[arg(long, value_name = "FILE", value_parser = frame_path)]
    out: Option<FramePath>,
    /// Write a row for each monster in each battle
    #[arg(long, value_name = "FILE", value_parser = frame_path)]
    out_monsters: Option<FramePath>,
    /// Write a row for each move that each monster used in each battle
    #[arg(long, value_name = "FILE", value_parser = frame_path)]
    out_moves: Option<FramePath>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone)]
struct FramePath(PathBuf, Encoding);

fn frame_path(text: &str) -> Result<FramePath, &'static str> {
    let encoding = Encoding::of(text.as_ref()).ok_or("the name must end in .csv or .parquet")?;
    Ok(FramePath(text.into(), encoding))
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let loaded = arguments.matchup.load()?;
    let (matchup, title) = (loaded.matchup()?, loaded.title());
    let count =
        arguments.count.or(loaded.studies.count.value().map(|count| count as u64)).unwrap_or(DEFAULT_COUNT);
    let threads = arguments.threads.or(loaded.studies.threads.value().map(|threads| threads as usize));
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
        let frame = Frame::create(path, *encoding, grain, &matchup, &title, count)?;
        if frames.iter().any(|other| other.file.destination() == frame.file.destination()) {
            return Err(Failure::usage(format!("two frames cannot both be written to {}", path.display())));
        }
        frames.push(frame);
    }
    let job = Job { count, threads, detail: Detail { battles, monsters, moves } };
    let summary = job.run(&loaded, &matchup, &mut frames, &interrupt)?;
    let files: Vec<_> = frames.into_iter().map(Frame::finish).collect::<Result<_, _>>()?;
    if interrupt.load(Ordering::Relaxed) {
        return Err(Failure::Interrupted);
    }
    files.into_iter().try_for_each(|file| file.commit())?;

    match arguments.format {
        Format::Text => summary::write(out, &title, &summary)?,
        Format::Json => write_json(out, &summary)?,
    }
    Ok(Exit::Done)
}

/// Makes the signals that would kill the process set a flag, so that temporary files are removed.
fn catch_signals() -> Result<Arc<AtomicBool>, Failure> {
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

/// A run, with a progress bar on a terminal.
pub struct Job {
    pub count: u64,
    pub threads: Option<usize>,
    pub detail: Detail,
}

impl Job {
    pub fn run(
        &self,
        loaded: &Loaded,
        matchup: &Matchup,
        frames: &mut [Frame],
        interrupt: &AtomicBool,
    ) -> Result<Summary, Failure> {
        let style = ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} battles, {eta} left");
        let bar =
            ProgressBar::new(self.count).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let Self { count, threads, detail } = *self;
        let run = Run { matchup, count, threads, detail, progress: &|battles| bar.inc(battles), interrupt };
        let result = run.go(&mut |rows| frames.iter_mut().try_for_each(|frame| frame.write(rows)));
        bar.finish_and_clear();
        let mut summary = result.map_err(|stop| match stop {
            Stop::Overrun(overrun) => loaded.overrun(&overrun, Some(&loaded.replay_command(overrun.battle))),
            Stop::Interrupted => Failure::Interrupted,
            Stop::NoThreads(error) => Failure::usage(format!("cannot start the threads: {error}")),
            Stop::Sink(error) => error.into(),
        })?;
        summary
            .examples
            .iter_mut()
            .for_each(|example| example.command = loaded.replay_command(example.battle));
        Ok(summary)
    }
}

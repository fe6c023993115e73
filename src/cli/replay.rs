//! `tiltyard replay`, and the saving of the logs that it reads.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;
use tiltyard_battle::transcript::Transcript;
use tiltyard_compile::edit::Edit;
use tiltyard_project::files;
use tiltyard_report::tests::write_evidence;
use tiltyard_report::{LogFormat, findings, printable, write_json, write_replay};
use tiltyard_study::testing::{Replay, ReplayFile};
use tiltyard_study::{Matchup, Version};
use tiltyard_syntax::diagnostic::{Diagnostics, counted};
use tiltyard_syntax::json;
use tiltyard_syntax::source::{FileId, MAX_FILE_BYTES, Sources, with_slashes};

use super::setup::{Place, only_setup};
use super::{Exit, Failure};

#[derive(clap::Args)]
pub struct Arguments {
    /// A log that `battle --log` or `play` wrote
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Run it again, and name the first event that differs; exit 1 if one does
    #[arg(long)]
    verify: bool,
    /// The setup's folder, if it is no longer where the log says
    #[arg(long, value_name = "DIR")]
    setup: Option<PathBuf>,
    /// How to print the battle or the verdict
    #[arg(long, value_enum, default_value_t = LogFormat::Text)]
    format: LogFormat,
}

pub fn save(
    path: &Path,
    place: &Place,
    matchup: &Matchup,
    index: u64,
    transcript: &Transcript,
    players: [String; 2],
) -> Result<(), Failure> {
    transcript.overflow().map_or(Ok(()), |why| Err(Failure::usage(why)))?;
    let whole = files::real(&files::real(&files::parent(path)).join(path.file_name().unwrap_or_default()));
    let inside = whole.strip_prefix(files::real(&place.folder)).map(|it| with_slashes(&it.to_string_lossy()));
    let input = &matchup.version.input;

    if inside.is_ok_and(|name| input.owns(&name)) {
        return Err(Failure::usage(format!(
            "{} would be read as a part of the setup; save the log elsewhere",
            path.display()
        )));
    }
    let file = files::PendingFile::create(path)?;
    let way = with_slashes(
        &files::path_between(&files::parent(file.destination()), &place.folder)?.to_string_lossy(),
    );
    let text = Replay::new(matchup, index, transcript, [place.title(matchup.version), way], players).text();
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(Failure::usage(format!(
            "this battle's log would be over the limit of {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(files::pending(path, text.as_bytes())?.commit()?)
}

/// A log as it was read.
pub struct Saved<'p> {
    path: &'p Path,
    pub log: ReplayFile,
    sources: Sources,
    file: FileId,
}

fn not_a_log(path: &Path, why: &str) -> Failure {
    Failure::Usage {
        message: format!("{} is not a battle's log: {why}", path.display()),
        help: Some("`tiltyard battle --log FILE` writes one".into()),
    }
}

impl<'p> Saved<'p> {
    pub fn open(path: &'p Path) -> Result<Self, Failure> {
        let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let file = sources.add(path.display().to_string(), files::read_file(path)?);
        let tree = json::parse(&sources, file, &mut diagnostics).root;
        if let Some(error) = diagnostics.iter().find(|it| it.is_error()) {
            findings::write_full(&mut anstream::stderr(), [(error, &sources)].into_iter(), 1)?;
        }
        let log = if diagnostics.errors_in(file) == 0 {
            ReplayFile::read(tree)
        } else {
            Err("it is not JSON".into())
        };
        Ok(Self { path, log: log.map_err(|why| not_a_log(path, &why))?, sources, file })
    }

    /// Its setup's folder, and the setup with the log's edits. `help` says how to name another `folder`.
    pub fn setup(&self, folder: Option<&Path>, help: &str) -> Result<(PathBuf, Version), Failure> {
        let origin = &self.log.replay.setup;
        let own = files::parent(&files::real(self.path)).join(&origin.path);
        let folder = match folder {
            Some(folder) => only_setup(folder)?,
            None => only_setup(&files::real(&own))
                .map_err(|why| Failure::Usage { message: why.to_string(), help: Some(help.into()) })?,
        };
        let edits: Result<Vec<Edit>, _> = origin.set.iter().map(|it| it.parse()).collect();
        let version = Version::new(
            files::Finder::default().read_setup(&folder)?,
            &edits.map_err(|why| not_a_log(self.path, &why.to_string()))?,
        )?;
        Ok((folder, version))
    }
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let saved = Saved::open(&arguments.file)?;
    let Saved { log, sources, file, .. } = &saved;
    let file = *file;
    if !arguments.verify {
        write_replay(out, arguments.format, &log.replay)?;
        return Ok(Exit::Done);
    }
    let (_, version) =
        saved.setup(arguments.setup.as_deref(), "`--setup DIR` says where the setup is now")?;
    let outcome = log.verify(&version.input)?;
    let events = &log.replay.events;
    let place = outcome
        .difference
        .map(|(index, offset)| (index, sources[file].position(offset).line, events.get(index)));
    match (arguments.format, place) {
        (LogFormat::Text, None) => {
            let remark =
                if outcome.message.is_empty() { String::new() } else { format!("; {}", outcome.message) };
            writeln!(
                out,
                "{} is verified: {} the same{remark}.",
                printable(&sources[file].name),
                counted(events.len(), "event")
            )?;
        }
        (LogFormat::Text, Some((index, line, event))) => {
            let turn = event
                .and_then(|it| it["turn"].as_u64())
                .map(|turn| format!(", on turn {turn}"))
                .unwrap_or_default();
            findings::write_error(
                out,
                &format!("{}:{line}: event {index} differs{turn}: {}", sources[file].name, outcome.message),
                None,
            )?;
            writeln!(out)?;
            write_evidence(out, &outcome.compiled, &outcome.evidence)?;
        }
        _ => {
            let difference =
                place.map(|(index, line, event)| json!({ "index": index, "line": line, "event": event }));
            let verdict = json!({ "verified": place.is_none(), "events": events.len(), "message": outcome.message, "difference": difference });
            if arguments.format == LogFormat::Json {
                write_json(out, &verdict)?
            } else {
                writeln!(out, "{verdict}")?
            }
        }
    }
    Ok(if place.is_some() { Exit::Faulty } else { Exit::Done })
}

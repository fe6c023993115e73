//! `check --watch`.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};
use tiltyard_project::check::Check;
use tiltyard_project::{Error, files};

use super::{Arguments, once};
use crate::cli::{Exit, Failure, notice, streams};

/// An editor's save is several events, so a pass waits for this much quiet.
const QUIET: Duration = Duration::from_millis(100);

pub fn run(arguments: &Arguments, request: &Check, out: &mut dyn Write) -> Result<Exit, Failure> {
    let failed = |error: notify::Error| Failure::usage(format!("cannot watch the files: {error}"));
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(|path| matters(path))) {
            sender.send(()).ok();
        }
    })
    .map_err(failed)?;
    for path in request.paths() {
        let setups = files::Finder { dialect: request.dialect }.find_setups(&path)?;
        // Folders are watched, not files, since editors save by putting a new file in the old one's place.
        let configs =
            setups.iter().filter_map(|setup| Some(files::find_config(setup)?.parent()?.to_path_buf()));
        for folder in setups.iter().cloned().chain(configs).chain(path.is_dir().then_some(path)) {
            watcher.watch(&folder, RecursiveMode::Recursive).map_err(failed)?;
        }
    }
    loop {
        if std::io::stdout().is_terminal() {
            // Clears the screen.
            streams::print_exactly(b"\x1b[2J\x1b[H", out)?;
        }
        let exit = match once(arguments, request.clone(), out) {
            Err(failure @ Failure::Request(Error::Output(_))) => return Err(failure),
            Err(failure) => failure.write(&mut streams::stderr()).map(|()| failure.exit())?,
            Ok(exit) => exit,
        };
        out.flush()?;
        if streams::is_unheard() {
            return Ok(exit);
        }
        notice("watching for changes; Ctrl-C stops");
        if changes.recv().is_err() {
            return Ok(Exit::Done);
        }
        while changes.recv_timeout(QUIET).is_ok() {}
    }
}

/// Whether a change to this path can change the findings.
fn matters(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_data = |extension: &std::ffi::OsStr| {
        ["json", "toml", "txt"].iter().any(|ending| extension.eq_ignore_ascii_case(ending))
    };
    !is_hidden && path.extension().map_or(!path.is_file(), is_data)
}

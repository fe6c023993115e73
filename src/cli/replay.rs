//! `tiltyard replay`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::log::{Replay, Verify};
use tiltyard_report::{LogFormat, write_replay};

use super::{Exit, Failure, Terminal};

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

pub fn run(arguments: Arguments, dialect: Option<Dialect>, out: &mut dyn Write) -> Result<Exit, Failure> {
    let (Arguments { file, verify, setup, format }, terminal) = (arguments, Terminal::default());
    if !verify {
        write_replay(out, format, &tiltyard_project::run(&Replay { file }, &terminal)?)?;
        return Ok(Exit::Done);
    }
    let verified = tiltyard_project::run(&Verify { file, setup, dialect }, &terminal)?;
    verified.write(out, format)?;
    Ok(Exit::failing_if(verified.difference.is_some()))
}

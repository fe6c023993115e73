//! Why a command did not do its job, and the exit code that says so.

use std::io::{self, Write};

use tiltyard_project::{Error, ErrorKind};
use tiltyard_report::findings::write_error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// The setup has errors, a battle could not end, or a gate failed.
    Faulty = 1,
    /// Bad usage, or a file that cannot be read or written.
    Trouble = 2,
    /// What a shell reports for Ctrl-C.
    Interrupted = 130,
}

impl Exit {
    pub fn failing_if(fails: bool) -> Self {
        if fails { Self::Faulty } else { Self::Done }
    }
}

#[derive(Debug)]
pub enum Failure {
    Request(Error),
    /// The arguments make no request.
    Usage(String),
    /// A room has turned a guest away, or their battles differ.
    Match(String),
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Request(error.into())
    }
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    pub fn exit(&self) -> Exit {
        match self {
            Self::Request(error) if error.kind() == ErrorKind::Game => Exit::Faulty,
            Self::Request(error) if error.kind() == ErrorKind::Stopped => Exit::Interrupted,
            Self::Match(_) => Exit::Faulty,
            _ => Exit::Trouble,
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Request(error) => error.write(out),
            Self::Usage(message) | Self::Match(message) => write_error(out, message, None),
        }
    }
}

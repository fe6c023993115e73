//! Why a match could not be hosted or played.

use std::io;

use tiltyard_report::{printable, short};
use tiltyard_words::{Language, say};

use crate::wire::{PROTOCOL, RELEASE, Refusal};

#[derive(Debug)]
pub enum Error {
    Project(tiltyard_project::Error),
    Listen(io::Error),
    /// No address was given, and none was found.
    NoNetwork,
    Unreachable(io::Error),
    Refused(Refusal),
    /// The battle here is not the host's, on that turn.
    OutOfStep(u32),
}

impl<E: Into<tiltyard_project::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        Self::Project(error.into())
    }
}

impl Error {
    pub fn line(&self, language: Language) -> String {
        match self {
            Self::Project(error) => printable(&error.to_string()),
            Self::Listen(cause) => say!(language, "room-cannot-open-the-room", cause),
            Self::NoNetwork => language.text("room-this-machine-is-on-no").into(),
            Self::Unreachable(cause) => say!(language, "room-cannot-reach-the-room-check", cause),
            Self::Refused(refusal) => refusal.line(language),
            Self::OutOfStep(turn) => say!(language, "room-on-turn-the-host-battle", turn),
        }
    }
}

impl Refusal {
    /// For the guest.
    pub fn line(&self, language: Language) -> String {
        let numbers =
            |release: &str| release.split('.').map(|part| part.parse().unwrap_or(0)).collect::<Vec<u32>>();
        match self {
            Self::Code => language.text("room-that-is-not-this-room").into(),
            Self::Release { protocol, release } => {
                let (theirs, ours) =
                    (format!("{} ({protocol})", short(release)), format!("{RELEASE} ({PROTOCOL})"));
                match (*protocol, numbers(release)) > (PROTOCOL, numbers(RELEASE)) {
                    true => say!(language, "room-you-must-update-tiltyard-you", ours, theirs),
                    false => say!(language, "room-the-host-must-update-tiltyard", ours, theirs),
                }
            }
            Self::Game => language.text("room-your-game-differs-from-the").into(),
            Self::Team(why) => say!(language, "room-the-host-refuses-your-team", why = printable(why)),
            Self::Full => language.text("room-the-room-is-full-watch").into(),
        }
    }
}

//! This process's turn to change a game, so that edits which are typed at once all succeed.

use std::sync::{Mutex, PoisonError};

use tiltyard_project::Error;
use tiltyard_project::files::Turn;
use tiltyard_project::setup::Folder;

use super::Terminal;

static TURN: Mutex<Option<Turn>> = Mutex::new(None);

/// Before the game is read.
pub fn take(folder: &Folder) -> Result<(), Error> {
    let turn = folder.wait_for_turn(&Terminal::default())?;
    *TURN.lock().unwrap_or_else(PoisonError::into_inner) = turn;
    Ok(())
}

/// Once the game is written, or before anything that may take long, such as a question or a pager.
pub fn end() {
    *TURN.lock().unwrap_or_else(PoisonError::into_inner) = None;
}

//! The full-screen workbench. It has no rules of its own: forms come from the vocabulary, findings from the checker, and
//! fights from a stepper.
//!
//! A screen is a function with a loop, which makes a page from the game and the language, shows it, and acts on a key.
//! Since each page is made afresh, a change of language loses nothing.
#![allow(clippy::disallowed_methods, reason = "the workbench owns the terminal and the clock")]

mod browse;
mod edit;
mod edition;
mod fight;
mod game;
mod home;
mod studies;
mod ui;
mod workspace;

pub use fight::{Lobby, attend, play};
pub use game::open as edit;
pub use home::home;
pub use ui::{Console, Step, Stop, Ui, Wait, on_terminal};

//! A script of choices for one battle.

use super::Setting;
use crate::source::Span;

#[derive(Debug)]
pub struct Script {
    /// Each team's choices, with the place where its list ends.
    pub teams: [(Vec<Setting<ScriptChoice>>, Span); 2],
}

/// Monsters are named by their tags, such as `B2`.
#[derive(Debug)]
pub enum ScriptChoice {
    Move { id: String, target: Option<String> },
    Switch(String),
    Send(String),
    Pass,
}

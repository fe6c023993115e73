//! A script of choices for one battle.

use super::Setting;
use crate::source::Span;

#[derive(Debug)]
pub struct Script {
    /// Each team's choices, with the place where its list ends.
    pub teams: [(Vec<Setting<ScriptChoice>>, Span); 2],
}

/// Monsters are named by their tags, such as `B2`.
#[derive(Clone, Debug)]
pub enum ScriptChoice {
    Move { id: String, target: Option<String> },
    Switch(String),
    Send(String),
    Pass,
}

impl std::fmt::Display for ScriptChoice {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Move { id, target: Some(target) } => write!(out, "move {id}, target {target}"),
            Self::Move { id, target: None } => write!(out, "move {id}"),
            Self::Switch(tag) => write!(out, "switch {tag}"),
            Self::Send(tag) => write!(out, "send {tag}"),
            Self::Pass => write!(out, "pass"),
        }
    }
}

//! A script of choices for one battle.

use tiltyard_syntax::source::{Setting, Span};

use super::rulings::{Override, SuppliedRoll};

/// A monster, by its team and its place there, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    pub team: usize,
    pub place: usize,
}

impl Tag {
    /// `B2`, or `B` for `B1`.
    pub fn parse(text: &str) -> Option<Self> {
        let (letter, digits) = text.split_at_checked(1)?;
        let team = ["A", "B"].iter().position(|team| team.eq_ignore_ascii_case(letter))?;
        let number = if digits.is_empty() { 1 } else { digits.parse::<usize>().ok()? };
        Some(Self { team, place: number.checked_sub(1)? })
    }
}

impl std::fmt::Display for Tag {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}{}", ["A", "B"][self.team], self.place + 1)
    }
}

#[derive(Debug)]
pub struct Script {
    /// Each team's choices, with the place where its list ends.
    pub teams: [(Vec<Setting<ScriptChoice>>, Span); 2],
    /// Orders hold formulas, so they are compiled with the game.
    pub has_orders: bool,
    /// Whether an illegal order is a lost action.
    pub passes_if_illegal: bool,
    pub overrides: Vec<Setting<Override>>,
    pub rolls: Vec<Setting<SuppliedRoll>>,
}

/// One monster's, for a round. `F` is a formula.
#[derive(Debug)]
pub struct Orders<F> {
    pub monster: Setting<String>,
    pub replaces: Option<Setting<String>>,
    pub does: Vec<Setting<ScriptChoice>>,
    pub substitutions: Vec<Substitution<F>>,
}

#[derive(Debug)]
pub struct Substitution<F> {
    pub condition: Option<Setting<F>>,
    pub awaited: Option<AwaitedOrder<F>>,
    pub then: Setting<ScriptChoice>,
}

/// What another monster's order must be. Each part that is left out fits any.
#[derive(Debug)]
pub struct AwaitedOrder<F> {
    pub monster: Option<Setting<String>>,
    pub moves: Vec<Setting<String>>,
    pub target: Option<Setting<String>>,
    pub condition: Option<Setting<F>>,
}

/// Moves are given by their ids or their names, and monsters by their tags, such as `B2`, or their names.
#[derive(Clone, Debug)]
pub enum ScriptChoice {
    /// With parts, the id may be empty.
    Move {
        id: String,
        parts: Vec<String>,
        targets: Vec<String>,
    },
    Switch(String),
    Send(String),
    Pass,
}

impl std::fmt::Display for ScriptChoice {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Move { id, parts, targets } => {
                write!(out, "move{}{id}", if id.is_empty() { "" } else { " " })?;
                if !parts.is_empty() {
                    write!(out, " of {}", parts.join(" and "))?;
                }
                if targets.is_empty() { Ok(()) } else { write!(out, ", target {}", targets.join(" and ")) }
            }
            Self::Switch(tag) => write!(out, "switch {tag}"),
            Self::Send(tag) => write!(out, "send {tag}"),
            Self::Pass => write!(out, "pass"),
        }
    }
}

/// A name as it stands in an id: `Storm's Sacrifice` as `storms_sacrifice`.
pub fn slug(name: &str) -> String {
    let name = name.replace(['\'', '’'], "").to_lowercase();
    let words: Vec<_> =
        name.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "unnamed".into() } else { words.join("_") }
}

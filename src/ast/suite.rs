//! What a test file says.

use serde_json::Value;

use super::{FormulaId, Map, Maybe, Member, Name, ScriptChoice, Setting, Team, WordOr};
use crate::source::Span;
use crate::vocabulary::{Entrants, GivenSide, HitTypePick, LogEvent};

#[derive(Debug)]
pub struct Suite {
    pub span: Span,
    pub scenarios: Vec<Scenario>,
    pub expectations: Vec<Expectation>,
    /// `None` if the file does not speak of goldens.
    pub goldens: Option<Vec<Golden>>,
}

impl Suite {
    pub fn meetings(&self) -> impl Iterator<Item = &Meeting> {
        let goldens = self.goldens.iter().flatten().map(|it| &it.meeting);
        self.expectations.iter().map(|it| &it.meeting).chain(goldens)
    }
}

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
        let team = ["A", "B"].iter().position(|it| it.eq_ignore_ascii_case(letter))?;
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
pub struct Scenario {
    pub span: Span,
    pub name: Option<Name>,
    pub teams: [Vec<Actor>; 2],
    pub fields: Vec<Given>,
    pub active: Maybe<i32>,
    pub loads: Loads,
    pub hit_type: Maybe<WordOr<HitTypePick>>,
    pub seed: Maybe<i32>,
    pub start_turn: Maybe<i32>,
    pub turns: Maybe<i32>,
    pub expect: Vec<Setting<FormulaId>>,
    pub happens: Vec<Pattern>,
    pub never: Vec<Pattern>,
    /// Every tag that it writes outside its formulas.
    pub tags: Vec<Setting<Tag>>,
}

#[derive(Debug)]
pub struct Actor {
    pub member: Member,
    pub hp: Maybe<i32>,
    pub hp_percent: Maybe<f64>,
    pub shield: Maybe<i32>,
    pub gauge: Maybe<f64>,
    pub resources: Map<i32>,
    pub stages: Map<i32>,
    pub statuses: Vec<Given>,
    pub pp: Map<i32>,
    pub cooldowns: Map<i32>,
    pub does: Vec<Setting<ScriptChoice>>,
}

/// A status or a field that is in play from the start.
#[derive(Debug)]
pub struct Given {
    pub id: Name,
    pub stacks: Maybe<i32>,
    pub turns: Maybe<i32>,
    pub counter: Maybe<i32>,
    pub source: Option<Tag>,
    pub side: Maybe<GivenSide>,
}

/// How the draws of each purpose fall, one after another: from 0, the lowest, first or luckiest,
/// to 1; or `None` for at random. The last goes on, and an empty list is random.
#[derive(Clone, Debug, Default)]
pub struct Loads {
    pub hit: Vec<Option<f64>>,
    pub crit: Vec<Option<f64>>,
    pub chance: Vec<Option<f64>>,
    pub roll: Vec<Option<f64>>,
    pub tie: Vec<Option<f64>>,
    pub target: Vec<Option<f64>>,
}

/// What an event of the log must have.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub span: Span,
    pub event: LogEvent,
    pub keys: Vec<(&'static str, Setting<Value>)>,
    pub times: Maybe<i32>,
}

#[derive(Debug)]
pub enum Side {
    Random(Span),
    Saved(Name),
    Written(Team),
}

/// What an expectation and a golden both say of their battles.
#[derive(Debug)]
pub struct Meeting {
    pub name: Option<Name>,
    /// None, one or two.
    pub teams: Vec<Side>,
    pub ai: Option<Name>,
    pub fields: Vec<Name>,
    pub seed: Maybe<i32>,
}

#[derive(Debug)]
pub struct Expectation {
    pub meeting: Meeting,
    pub monster: Option<Name>,
    pub each: Maybe<Entrants>,
    pub bands: Vec<Band>,
    pub max_battles: Maybe<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Score,
    Draws,
    MedianTurns,
}

/// The values that a quantity may have, both ends included.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub span: Span,
    pub quantity: Quantity,
    pub low: f64,
    pub high: f64,
}

#[derive(Debug)]
pub struct Golden {
    pub meeting: Meeting,
    pub count: Maybe<i32>,
    pub logs: Option<Vec<Setting<i32>>>,
}

/// The stem of the file of a golden of that name, which is safe on any system.
pub fn golden_stem(name: &str) -> String {
    let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.collect::<Vec<_>>().join("-").to_lowercase();
    let stem = &words[..words.floor_char_boundary(120)];
    // Windows keeps some short names, such as `con`, for devices.
    if stem.len() <= 4 { format!("{stem}_") } else { stem.into() }
}

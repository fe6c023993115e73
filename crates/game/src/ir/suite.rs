//! Compiled tests.

use serde_json::Value;
use tiltyard_syntax::source::{Setting, Span};

use super::{Expr, FieldId, MoveId, ResourceId, SpeciesId, StatId, StatusId, Sym, Team};
use crate::ir::script::{ScriptChoice, Tag};
use crate::vocabulary::{Ai, Entrants, GivenSide, LogEvent};

#[derive(Debug)]
pub struct Suite {
    pub scenarios: Vec<Scenario>,
    pub expectations: Vec<Expectation>,
    /// `None` if the file does not speak of goldens.
    pub goldens: Option<Vec<Golden>>,
}

#[derive(Debug)]
pub struct Scenario {
    pub name: Setting<String>,
    pub teams: [Team; 2],
    pub ruleset: Option<String>,

    /// In place of the rules' own.
    pub active: Option<usize>,
    pub staging: Staging,
    pub fixed_dice: FixedDice,
    /// By team and place.
    pub choices: [Vec<Vec<Setting<ScriptChoice>>>; 2],
    pub seed: i64,
    pub turns: Option<u32>,
    pub assertions: Vec<Assertion>,
    pub happens: Vec<Pattern>,
    pub never: Vec<Pattern>,
}

/// A state to lay over a battle that has just opened.
#[derive(Debug, Default)]
pub struct Staging {
    /// The turns that count as played.
    pub turns: u32,
    pub monsters: Vec<StagedMonster>,
    pub fields: Vec<(Staged<FieldId>, GivenSide)>,
}

#[derive(Debug)]
pub struct StagedMonster {
    pub tag: Tag,
    pub hp: Option<Setting<i32>>,
    pub hp_percent: Option<f64>,
    pub shield: Option<i32>,
    pub gauge: Option<f64>,
    pub resources: Vec<(ResourceId, i32)>,
    pub stages: Vec<(StatId, i32)>,
    pub statuses: Vec<Staged<StatusId>>,
    pub pp: Vec<(MoveId, i32)>,
    pub cooldowns: Vec<(MoveId, i32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Staged<I> {
    pub id: I,
    pub stacks: i32,
    /// In place of its own duration.
    pub turns: Option<i32>,
    pub counter: Option<i32>,
    pub source: Option<Tag>,
}

/// Dice whose results a test gives.
#[derive(Clone, Debug, Default)]
pub struct FixedDice {
    pub rolls: FixedRolls,
    /// The hit type that comes up, which is empty for a normal hit. `None` leaves it to chance.
    pub hit_type: Option<Sym>,
}

#[derive(Debug)]
pub struct Assertion {
    pub span: Span,
    /// Each of its parts reports its value.
    pub expr: Expr,
    /// By role.
    pub tags: Vec<Tag>,
    /// The parts whose values say why it fails, each with whether it is a truth value.
    pub shown_parts: Vec<(Span, bool)>,
}

#[derive(Debug)]
pub enum Contestant {
    Random,
    Saved(String),
    Written(Team),
    /// As the first team, its party.
    Campaign(String),
}

/// The battles that an expectation or a golden is about.
#[derive(Debug)]
pub struct TestMatchup {
    pub name: Setting<String>,
    pub teams: Vec<Contestant>,
    pub ruleset: Option<String>,
    pub ai: [Ai; 2],
    pub fields: Vec<String>,
    pub seed: i64,
}

#[derive(Debug)]
pub struct Expectation {
    pub matchup: TestMatchup,
    pub monster: Option<SpeciesId>,
    pub each: Option<Entrants>,
    pub bands: Vec<Band>,
    pub max_battles: u64,
}

#[derive(Debug)]
pub struct Golden {
    pub matchup: TestMatchup,
    pub count: u64,
    /// In order, each once.
    pub logs: Vec<u64>,
}

/// How the draws of each purpose fall, one after another: from 0, the lowest, first or luckiest,
/// to 1; or `None` for at random. The last goes on, and an empty list is random.
#[derive(Clone, Debug, Default)]
pub struct FixedRolls {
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
    pub times: Option<Setting<i32>>,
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

//! Compiled tests.

use super::{Expr, FieldId, MoveId, ResourceId, SpeciesId, StatId, StatusId, Sym, Team};
pub use crate::ast::suite::{Band, Loads, Pattern, Quantity};
pub use crate::ast::{Orders, Tag};
use crate::ast::{ScriptChoice, Setting};
use crate::source::Span;
use crate::vocabulary::{Entrants, GivenSide, Level};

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

    /// In place of the rules' own.
    pub active: Option<usize>,
    pub staging: Staging,
    pub rigging: Rigging,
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
    /// Those that count as played.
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

/// Dice that fall as they are told.
#[derive(Clone, Debug, Default)]
pub struct Rigging {
    pub loads: Loads,
    /// The one that comes up, which is empty for a normal hit; `None` for at random.
    pub hit_type: Option<Sym>,
}

#[derive(Debug)]
pub struct Assertion {
    pub span: Span,
    /// Each of its terms reports its value.
    pub expr: Expr,
    /// By role.
    pub cast: Vec<Tag>,
    /// The terms whose values say why it fails, each with whether it is a truth value.
    pub telling: Vec<(Span, bool)>,
}

#[derive(Debug)]
pub enum Contestant {
    Random,
    Saved(String),
    Written(Team),
}

#[derive(Debug)]
pub struct Meeting {
    pub name: Setting<String>,
    pub teams: Vec<Contestant>,
    pub ai: [Level; 2],
    pub fields: Vec<String>,
    pub seed: i64,
}

#[derive(Debug)]
pub struct Expectation {
    pub meeting: Meeting,
    pub monster: Option<SpeciesId>,
    pub each: Option<Entrants>,
    pub bands: Vec<Band>,
    pub max_battles: u64,
}

#[derive(Debug)]
pub struct Golden {
    pub meeting: Meeting,
    pub count: u64,
    /// In order, each once.
    pub logs: Vec<u64>,
}

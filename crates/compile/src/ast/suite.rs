//! What a test file says.

use tiltyard_game::ir::script::{ScriptChoice, Tag};
use tiltyard_game::ir::suite::{Band, FixedRolls, Pattern};
use tiltyard_game::vocabulary::{Entrants, GivenSide, HitTypePick};
use tiltyard_syntax::source::{Setting, Span};

use super::{FormulaId, Map, Maybe, Member, Name, Team, WordOr};

#[derive(Debug)]
pub struct Suite {
    pub span: Span,
    pub scenarios: Vec<Scenario>,
    pub expectations: Vec<Expectation>,
    /// `None` if the file does not speak of goldens.
    pub goldens: Option<Vec<Golden>>,
}

impl Suite {
    pub(crate) fn meetings(&self) -> impl Iterator<Item = &TestMatchup> {
        let goldens = self.goldens.iter().flatten().map(|golden| &golden.matchup);
        self.expectations.iter().map(|expectation| &expectation.matchup).chain(goldens)
    }
}

#[derive(Debug)]
pub struct Scenario {
    pub span: Span,
    pub name: Option<Name>,
    pub teams: [Vec<Actor>; 2],
    pub encounter: Option<Name>,
    pub bags: [Map<i32>; 2],
    pub ruleset: Option<Name>,
    pub fields: Vec<Given>,
    pub active: Maybe<i32>,
    pub rolls: FixedRolls,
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

#[derive(Debug)]
pub enum Side {
    Random(Span),
    Saved(Name),
    Written(Box<Team>),
}

/// What an expectation and a golden both say of their battles.
#[derive(Debug)]
pub struct TestMatchup {
    pub name: Option<Name>,
    /// None, one or two.
    pub teams: Vec<Side>,
    pub campaign: Option<Name>,
    pub ruleset: Option<Name>,
    pub ai: Option<Name>,
    pub fields: Vec<Name>,
    pub seed: Maybe<i32>,
}

#[derive(Debug)]
pub struct Expectation {
    pub matchup: TestMatchup,
    pub monster: Option<Name>,
    pub each: Maybe<Entrants>,
    pub bands: Vec<Band>,
    pub max_battles: Maybe<i32>,
}

#[derive(Debug)]
pub struct Golden {
    pub matchup: TestMatchup,
    pub count: Maybe<i32>,
    pub logs: Option<Vec<Setting<i32>>>,
}

/// The stem of the file of a golden of that name, which is safe on any system.
pub fn golden_stem(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.collect::<Vec<_>>().join("-").to_lowercase();
    let stem = &words[..words.floor_char_boundary(120)];
    // Windows keeps some short names, such as `con`, for devices.
    if stem.len() <= 4 { format!("{stem}_") } else { stem.into() }
}

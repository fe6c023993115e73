//! Boards, summons, grants and forms.

use tiltyard_game::vocabulary::{Direction, StackUse};
use tiltyard_syntax::source::Span;

use super::{Entry, FormulaId, Map, Maybe, Name};

#[derive(Debug)]
pub struct Board {
    pub columns: Maybe<i32>,
    pub rows: Maybe<i32>,
}

#[derive(Debug)]
pub struct Pattern {
    pub entry: Entry,
    pub splash: Vec<Vec<Direction>>,
}

#[derive(Debug)]
pub struct Summon {
    pub entry: Entry,
    pub types: Vec<Name>,
    pub stats: Map<FormulaId>,
    pub moves: Vec<Name>,
    pub lasts: Maybe<i32>,
    pub bound: Maybe<bool>,
}

#[derive(Debug)]
pub struct Grant {
    pub span: Span,
    pub status: Option<Name>,
    pub stacks: Maybe<i32>,
    pub amount: Maybe<FormulaId>,
    pub condition: Maybe<FormulaId>,
    pub gate: Maybe<FormulaId>,
}

#[derive(Debug)]
pub struct PerStack {
    pub usage: Maybe<StackUse>,
    pub amount: Maybe<FormulaId>,
}

#[derive(Debug)]
pub struct StatBonus {
    pub stat: Name,
    pub flat: Maybe<i32>,
    pub share: Maybe<i32>,
}

#[derive(Debug)]
pub struct Form {
    pub name: Option<Name>,
    pub min_level: Maybe<i32>,
    pub after: Option<Name>,
    pub base_stats: Map<f64>,
    pub peak_stats: Map<f64>,
}

/// What a move or an ability of a species needs.
#[derive(Debug)]
pub struct Unlock {
    pub id: Name,
    pub level: Maybe<i32>,
    pub forms: Vec<Name>,
}

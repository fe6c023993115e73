//! The traced form of a game, whose formulas report their values, and the places that can run.

use serde::Serialize;
use tiltyard_syntax::source::Span;

use super::Expr;

/// Which parts of formulas report their values. Tracing changes no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracing {
    Off,
    /// The tests that decide between branches.
    Branches,
    /// Every part but the literals.
    Parts,
}

/// A part of a formula that reports its value.
#[derive(Clone, Debug)]
pub struct Probe {
    pub span: Span,
    pub expr: Expr,
}

impl Expr {
    /// Where it is written, if it reports its value.
    pub fn span(&self) -> Option<Span> {
        if let Self::Probe(probe) = self { Some(probe.span) } else { None }
    }
}

/// Something in the source that a battle may or may not reach.
#[derive(Clone, Copy, Debug)]
pub struct Mechanism {
    pub kind: MechanismKind,
    pub span: Span,
    /// For a branch, the test that guards it and the result that lets it run.
    pub guard: Option<(Span, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MechanismKind {
    Move,
    Ability,
    Item,
    Status,
    Field,
    HitType,
    Trigger,
    Branch,
    /// Of a priority list.
    Rule,
}

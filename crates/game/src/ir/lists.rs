//! Compiled priority lists.

use tiltyard_syntax::source::Span;

use super::{Expr, MoveId, SpeciesId};
use crate::vocabulary::Level;

#[derive(Debug)]
pub struct PriorityList {
    /// The stem of its file.
    pub name: String,
    pub rules: Vec<Rule>,
    pub otherwise: Option<Level>,
}

#[derive(Debug)]
pub struct Rule {
    pub span: Span,
    pub condition: Option<Expr>,
    pub action: Action,
    /// A value, and the factor that makes the wanted one the highest: 1 or -1.
    pub ranking: Option<(Expr, f64)>,
    /// Set under [`Action::OneOf`].
    pub weight: Option<Expr>,
    /// Whether any of its formulas reads `damage`, which takes time to estimate.
    pub reads_damage: bool,
}

#[derive(Debug)]
pub enum Action {
    /// With the parts of a derived move, if they are given.
    Move(Among<MoveId>, Vec<MoveId>),
    Switch(Among<SpeciesId>),
    Send(Among<SpeciesId>),
    Pass,
    OneOf(Vec<Rule>),
}

#[derive(Clone, Debug)]
pub enum Among<T> {
    Any,
    These(Vec<T>),
}

impl<T: PartialEq> Among<T> {
    pub fn has(&self, wanted: &T) -> bool {
        match self {
            Self::Any => true,
            Self::These(all) => all.contains(wanted),
        }
    }
}

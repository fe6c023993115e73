//! What a priority list says.

use tiltyard_game::ir::lists::Among;
use tiltyard_game::vocabulary::Level;
use tiltyard_syntax::source::{Setting, Span};

use super::{FormulaId, Maybe, Name};

#[derive(Debug)]
pub struct PriorityList {
    pub span: Span,
    /// Its file's name without the extension, by which it is asked for.
    pub stem: String,
    pub rules: Vec<Rule>,
    pub otherwise: Maybe<Level>,
}

impl PriorityList {
    /// Those under `oneOf` too.
    pub(crate) fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().flat_map(|rule| std::iter::once(rule).chain(rule.drawn()))
    }
}

#[derive(Debug)]
pub struct Rule {
    pub span: Span,
    pub condition: Maybe<FormulaId>,
    pub action: Maybe<Action>,
    pub lowest: Maybe<FormulaId>,
    pub highest: Maybe<FormulaId>,
    pub weight: Maybe<FormulaId>,
}

impl Rule {
    /// The rules under its `oneOf`.
    pub(crate) fn drawn(&self) -> &[Self] {
        if let Some(Setting { value: Action::OneOf(rules), .. }) = &self.action { rules } else { &[] }
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = FormulaId> {
        [self.condition, self.lowest, self.highest, self.weight]
            .into_iter()
            .flatten()
            .map(|formula| formula.value)
    }
}

#[derive(Debug)]
pub enum Action {
    /// With the parts of a derived move.
    Move(Among<Name>, Vec<Name>),
    Switch(Among<Name>),
    Send(Among<Name>),
    Pass,
    OneOf(Vec<Rule>),
}

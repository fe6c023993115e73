//! Lowers a priority list. It adds nothing to what a monster keeps, so the rest of the game is as it is without it.

use tiltyard_game::ir::lists::{Action, Among, PriorityList, Rule};
use tiltyard_game::ir::{Expr, Id, Tracing};
use tiltyard_game::vocabulary::{Kind, Variable};

use super::{Compiler, Known, Lowering};
use crate::ast::{FormulaId, Maybe, MaybeExt, Name, lists as written};
use crate::check::Meaning;

impl Lowering<'_> {
    pub(super) fn priority_list(&mut self, list: &written::PriorityList) -> Option<PriorityList> {
        Some(PriorityList {
            name: list.stem.clone(),
            rules: self.priority_rules(&list.rules)?,
            otherwise: list.otherwise.value(),
        })
    }

    fn priority_rules(&mut self, rules: &[written::Rule]) -> Option<Vec<Rule>> {
        rules.iter().map(|rule| self.priority_rule(rule)).collect()
    }

    fn priority_rule(&mut self, rule: &written::Rule) -> Option<Rule> {
        let action = match &rule.action.as_ref()?.value {
            written::Action::Move(moves, parts) => {
                Action::Move(self.among(Kind::Move, moves)?, self.ids(Kind::Move, parts)?)
            }
            written::Action::Switch(species) => Action::Switch(self.among(Kind::Species, species)?),
            written::Action::Send(species) => Action::Send(self.among(Kind::Species, species)?),
            written::Action::Pass => Action::Pass,
            written::Action::OneOf(rules) => Action::OneOf(self.priority_rules(rules)?),
        };
        let lowest = self.unkept(&rule.lowest).map(|value| (value, -1.0));
        let checked = self.checked;
        let mut nodes = rule.formulas().flat_map(|id| checked.runnable(id).nodes());
        Some(Rule {
            span: rule.span,
            condition: self.unkept(&rule.condition),
            action,
            ranking: lowest.or(self.unkept(&rule.highest).map(|value| (value, 1.0))),
            weight: self.unkept(&rule.weight),
            reads_damage: nodes.any(|node| matches!(node.meaning, Meaning::Variable(Variable::Damage))),
        })
    }

    pub(super) fn among<I: Id>(&self, kind: Kind, among: &Among<Name>) -> Option<Among<I>> {
        match among {
            Among::Any => Some(Among::Any),
            Among::These(names) => self.ids(kind, names).map(Among::These),
        }
    }

    pub(super) fn unkept(&mut self, formula: &Maybe<FormulaId>) -> Option<Expr> {
        let (id, checked) = (formula.value()?, self.checked);
        let mut compiler = Compiler { tracing: Tracing::Off, ..self.compiler(id, Known::NothingKept) };
        Some(compiler.number(checked.runnable(id)))
    }
}

//! The type checker. It gives a tree with every name resolved, and with its spans; nothing is optimised yet.

mod calls;
mod named;
mod names;

use std::collections::HashMap;

pub(super) use named::inline_all;
use tiltyard_game::ir::MoveValue;
use tiltyard_game::ir::script::Tag;
use tiltyard_game::vocabulary::{
    Function, Kind, MonsterField, MoveField, MovePart, Place, Role, StatView, Type, Unit, Variable,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Quoting, Rule};
use tiltyard_syntax::formula::{Binary, Expr, ExprKind, Unary};
use tiltyard_syntax::source::{Setting, Span};

use super::Symbols;
use crate::ast::{MaybeExt, Name, Setup};

#[derive(Clone, Debug)]
pub struct Typed {
    pub span: Span,
    pub ty: Type,
    pub meaning: Meaning,
}

/// What one node of a checked formula stands for.
#[derive(Clone, Debug)]
pub enum Meaning {
    Number(f64),
    Text(String),
    Variable(Variable),
    Monster(Role),
    MonsterField(Role, MonsterField),
    /// A stat, by its position in the rules. Without a view it is the effective stat.
    Stat(Role, Option<StatView>, usize),
    MoveField(MoveField),
    /// What a monster has of a resource, by its position in the rules.
    Resource(Role, usize),
    /// Its total of a term, likewise.
    Total(Role, usize),
    /// Of a part of the move, or of the move itself.
    MoveValue(Option<MovePart>, MoveValue),
    /// A call of a named formula, by its position in the rules.
    Named(usize, Vec<Typed>),
    Parameter(usize),
    Unary(Unary, Box<Typed>),
    Binary(Binary, Box<[Typed; 2]>),
    /// The condition and the two branches.
    If(Box<[Typed; 3]>),
    Call(Function, Vec<Typed>),
    Error,
}

impl Typed {
    fn error(span: Span) -> Self {
        Self { span, ty: Type::Unknown, meaning: Meaning::Error }
    }

    pub fn children(&self) -> &[Self] {
        match &self.meaning {
            Meaning::Unary(_, operand) => std::slice::from_ref(operand),
            Meaning::Binary(_, operands) => &operands[..],
            Meaning::If(parts) => &parts[..],
            Meaning::Call(_, arguments) | Meaning::Named(_, arguments) => arguments,
            _ => &[],
        }
    }

    /// Every node, parents first.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let (mut next, mut waiting) = (Some(self), Vec::new());
        std::iter::from_fn(move || {
            let node = next.take().or_else(|| waiting.pop())?;
            waiting.extend(node.children().iter().rev());
            Some(node)
        })
    }

    /// What it computes, as text that holds no place in a file.
    pub(crate) fn shape(&self) -> String {
        let nodes = self.nodes().map(|node| match &node.meaning {
            Meaning::Unary(operator, _) => format!("{operator:?}() "),
            Meaning::Binary(operator, _) => format!("{operator:?} "),
            Meaning::If(_) => "If ".into(),
            Meaning::Call(function, arguments) => format!("{function:?}/{} ", arguments.len()),
            Meaning::Named(at, _) => format!("Named/{at} "),
            leaf => format!("{leaf:?} "),
        });
        nodes.collect()
    }

    /// The value of a numeric literal, with its sign.
    pub fn literal(&self) -> Option<f64> {
        match &self.meaning {
            Meaning::Number(value) => Some(*value),
            Meaning::Unary(Unary::Minus, operand) => operand.literal().map(|value| -value),
            _ => None,
        }
    }

    /// The id that a call or a comparison tests for, with its kind and its place.
    pub(crate) fn tested_id(&self) -> Option<(Kind, &str, Span)> {
        let kind_beside = |at: usize| match &self.meaning {
            Meaning::Call(function, _) => function.signature().parameter(at),
            Meaning::Binary(Binary::Equal | Binary::NotEqual, operands) => operands[1 - at].ty,
            _ => Type::Unknown,
        };
        self.children().iter().enumerate().find_map(|(at, child)| match (&child.meaning, kind_beside(at)) {
            (Meaning::Text(id), Type::Id(kind)) => Some((kind, id.as_str(), child.span)),
            _ => None,
        })
    }

    /// Visits what the value can come from: the branches of a conditional, or else the tree itself.
    pub fn each_outcome<'t>(&'t self, visit: &mut impl FnMut(&'t Self)) {
        match &self.meaning {
            Meaning::If(parts) => parts[1..].iter().for_each(|branch| branch.each_outcome(visit)),
            _ => visit(self),
        }
    }
}

pub(super) fn check_all(setup: &Setup, symbols: &Symbols, diagnostics: &mut Diagnostics) -> Vec<Typed> {
    let named = setup.rules.iter().flat_map(|rules| &rules.formulas);
    let parameters: HashMap<_, _> =
        named.filter_map(|formula| Some((formula.body.value()?.0, &formula.parameters[..]))).collect();
    let check = |(at, formula): (usize, &crate::ast::Formula)| {
        let parameters = parameters.get(&at).copied().unwrap_or_default();
        let mut checker =
            Checker { place: formula.place, cast: &formula.cast, parameters, setup, symbols, diagnostics };
        match formula.unit {
            Unit::Id(kind) => checker.id(&formula.expr, kind),
            _ => checker.number(&formula.expr, "a formula must give a number"),
        }
    };
    setup.formulas.iter().enumerate().map(check).collect()
}

struct Checker<'c> {
    place: Place,
    cast: &'c [Setting<Tag>],
    parameters: &'c [Name],
    setup: &'c Setup,
    symbols: &'c Symbols<'c>,
    diagnostics: &'c mut Diagnostics,
}

impl Checker<'_> {
    fn infer(&mut self, expr: &Expr) -> Typed {
        let span = expr.span;
        let (ty, meaning) = match &expr.kind {
            ExprKind::Number(value) => (Type::Number, Meaning::Number(*value)),
            ExprKind::Bool(truth) => (Type::Truth, Meaning::Number(u8::from(*truth).into())),
            ExprKind::Text(text) => (Type::Text, Meaning::Text(text.clone())),
            ExprKind::Path(parts) => return self.path(span, parts),
            ExprKind::Call(name, arguments) => return self.call(span, name, arguments),
            ExprKind::Conditional(parts) => return self.conditional(span, parts),
            ExprKind::Binary(operator, operands) => return self.binary(span, *operator, operands),
            ExprKind::Unary(operator, operand) => {
                let operand = self.infer(operand);
                self.need_numbers([&operand], || format!("`{}` needs a number", operator.symbol()));
                let ty = if *operator == Unary::Not { Type::Truth } else { Type::Number };
                (ty, Meaning::Unary(*operator, Box::new(operand)))
            }
            ExprKind::Fragment(inner) => return Typed::error(self.infer(inner).span),
            ExprKind::Error => return Typed::error(span),
        };
        Typed { span, ty, meaning }
    }

    fn id(&mut self, expr: &Expr, kind: Kind) -> Typed {
        let typed = self.infer(expr);
        self.compared_ids(kind, &typed);
        typed.each_outcome(&mut |outcome| {
            if !matches!(outcome.meaning, Meaning::Text(_) | Meaning::Error) && outcome.ty != Type::Id(kind) {
                let message =
                    format!("this formula must give {}, but this is {}", kind.an_id(), outcome.ty.describe());
                self.diagnostics.push(Diagnostic::new(Rule::TypeMismatch, outcome.span, message));
            }
        });
        typed
    }

    fn number(&mut self, expr: &Expr, need: &str) -> Typed {
        let typed = self.infer(expr);
        self.need_numbers([&typed], || need.into());
        typed
    }

    /// Reports the first of the values that is not a number or a truth value.
    fn need_numbers<'t>(
        &mut self,
        values: impl IntoIterator<Item = &'t Typed>,
        need: impl FnOnce() -> String,
    ) {
        let mut wrong = None;
        for value in values.into_iter().filter(|value| !value.ty.is_numeric()) {
            value.each_outcome(&mut |outcome| {
                wrong = wrong.or((!outcome.ty.is_numeric() && outcome.ty != Type::Unknown).then_some(outcome))
            });
        }
        let Some(wrong) = wrong else { return };
        let help = match wrong.ty {
            Type::Monster => "read one of its fields, such as `.hp`",
            _ => "text can only be compared, with `==` or `!=`",
        };
        let message = format!("{}, but this is {}", need(), wrong.ty.describe());
        self.diagnostics.push(Diagnostic::new(Rule::TypeMismatch, wrong.span, message).help(help));
    }

    fn conditional(&mut self, span: Span, [condition, yes, no]: &[Expr; 3]) -> Typed {
        let condition = self.number(condition, "a condition must be a truth value or a number");
        let (yes, no) = (self.infer(yes), self.infer(no));
        let ty = match (yes.ty, no.ty) {
            (one, other) if one == other => one,
            (one, other) if one.is_numeric() && other.is_numeric() => Type::Number,
            (Type::Text, id @ Type::Id(_)) | (id @ Type::Id(_), Type::Text) => id,
            (Type::Id(_), Type::Id(_)) => Type::Text,
            _ => Type::Mixed,
        };
        Typed { span, ty, meaning: Meaning::If(Box::new([condition, yes, no])) }
    }

    fn binary(&mut self, span: Span, operator: Binary, [left, right]: &[Expr; 2]) -> Typed {
        let operands = [self.infer(left), self.infer(right)];
        if matches!(operator, Binary::Equal | Binary::NotEqual) {
            self.compare(span, operator, &operands);
        } else {
            self.need_numbers(&operands, || format!("`{}` needs numbers", operator.symbol()));
        }
        let ty = if operator.gives_truth() { Type::Truth } else { Type::Number };
        Typed { span, ty, meaning: Meaning::Binary(operator, Box::new(operands)) }
    }

    /// `==` takes any two values, but some pairs can never be equal.
    fn compare(&mut self, span: Span, operator: Binary, [left, right]: &[Typed; 2]) {
        match (left.ty, right.ty) {
            (Type::Mixed | Type::Unknown, _) | (_, Type::Mixed | Type::Unknown) => {}
            (Type::Id(kind), Type::Text) => self.compared_ids(kind, right),
            (Type::Text, Type::Id(kind)) => self.compared_ids(kind, left),
            (one, other) if one == other || one.is_numeric() && other.is_numeric() => {}
            // Entries of two kinds may share an id on purpose, as a move and the status it gives.
            (Type::Id(one), Type::Id(other)) if self.symbols.overlap(one, other) => {}
            (one, other) => {
                let always = if operator == Binary::Equal { "false" } else { "true" };
                let message = format!("this compares {} with {}", one.describe(), other.describe());
                let mismatch = Diagnostic::new(Rule::MismatchedComparison, span, message);
                self.diagnostics.push(mismatch.label(format!("always {always}")));
            }
        }
    }

    fn compared_ids(&mut self, kind: Kind, literals: &Typed) {
        literals.each_outcome(&mut |literal| {
            // An absent monster, move or type reads as empty text.
            if let Meaning::Text(id) = &literal.meaning
                && !id.is_empty()
                && self.symbols.lacks(kind, id)
            {
                self.diagnostics.push(self.symbols.unknown(
                    Rule::UnknownIdInFormula,
                    kind,
                    id,
                    literal.span,
                    Quoting::FormulaText,
                ));
            }
        });
    }
}

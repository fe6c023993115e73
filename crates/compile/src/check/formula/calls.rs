//! Checks calls: the function, its place, and the number and types of its arguments.

use tiltyard_game::vocabulary::{FieldScope, Function, Kind, Purity, Slot, Type, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Quoting, Rule, counted, nearest, quoted};
use tiltyard_syntax::formula::{Expr, ExprKind, Part};
use tiltyard_syntax::source::Span;

use super::names::is_same;
use super::{Checker, Meaning, Typed};
use crate::ast::MaybeExt;

impl Checker<'_> {
    pub(super) fn call(&mut self, span: Span, name: &Part, arguments: &[Expr]) -> Typed {
        if let Some(at) = self.symbols.find(Kind::Formula, &name.text) {
            return self.named(span, name, at, arguments);
        }
        let function = Function::find(&name.text);
        if let (Some(Function::If), Ok(parts)) = (function, arguments.try_into()) {
            return self.conditional(span, parts);
        }
        let cut_short = arguments.iter().any(|argument| matches!(argument.kind, ExprKind::Error));
        let arguments: Vec<_> = arguments.iter().map(|argument| self.infer(argument)).collect();
        let Some(function) = function else {
            if !self.symbols.is_complete(Kind::Formula)
                && self.setup.rules.as_ref().is_some_and(|rules| !rules.formulas.is_empty())
            {
                return Typed::error(span);
            }
            let message = format!("unknown function {}", quoted(&name.text));
            let near = nearest(
                &name.text,
                Function::LIST.texts.iter().chain(self.symbols.ids(Kind::Formula)).copied(),
            );
            self.diagnostics.push(Diagnostic::new(Rule::UnknownFunction, name.span, message).correct(
                near,
                Quoting::Bare,
                is_same(near, &name.text),
            ));
            return Typed::error(span);
        };
        let signature = function.signature();
        if function == Function::CanChoose && self.place.slot != Slot::Scenario {
            // What a monster can choose may itself depend on this formula.
            self.diagnostics
                .push(self.unavailable(name).help("it exists in a scenario and in a substitution"));
            return Typed::error(span);
        }
        if !self.allowed_here(span, name, signature.purity) || cut_short {
            return Typed::error(span);
        }
        if !signature.accepts(arguments.len()) {
            let message = format!("`{}` cannot take {}", name.text, counted(arguments.len(), "argument"));
            let wrong = Diagnostic::new(Rule::WrongArgumentCount, name.span, message);
            self.diagnostics.push(wrong.help(format!("write {}", signature.usage)));
            return Typed::error(span);
        }
        if signature.purity == Purity::ReadsBattle {
            self.battle_arguments(span, function, &arguments);
        } else {
            self.need_numbers(&arguments, || format!("`{}` needs numbers", name.text));
        }
        Typed { span, ty: signature.gives, meaning: Meaning::Call(function, arguments) }
    }

    fn allowed_here(&mut self, span: Span, name: &Part, purity: Purity) -> bool {
        let (slot, facts) = (self.place.slot, self.place.slot.facts());
        let refusal = match purity {
            Purity::ReadsBattle if !facts.in_battle() => {
                self.unavailable(name).help("it exists only during a battle")
            }
            Purity::RollsDice if !facts.has_dice => {
                let why = match slot {
                    Slot::StatFormula => "a monster's stats must be the same whenever they are worked out",
                    _ => "it is read many times, and must give the same answer each time",
                };
                Diagnostic::new(Rule::DiceNotAllowed, span, format!("{} cannot roll dice", slot.text()))
                    .help(why)
            }
            _ => return true,
        };
        self.diagnostics.push(refusal);
        false
    }

    /// A battle function takes any values, but finds nothing for those of the wrong kind.
    fn battle_arguments(&mut self, span: Span, function: Function, arguments: &[Typed]) {
        let signature = function.signature();
        let fits = |argument: &Typed, at| match (signature.parameter(at), argument.ty) {
            (_, Type::Mixed | Type::Unknown) | (Type::Monster, Type::Monster) | (Type::Id(_), Type::Text) => {
                true
            }
            (Type::Id(wanted), Type::Id(given)) => wanted == given || self.symbols.overlap(wanted, given),
            // A number is read as its digits, which may be an id.
            (Type::Id(kind), Type::Number) => match argument.meaning {
                Meaning::Number(value) => !self.symbols.lacks(kind, &value.to_string()),
                _ => self.symbols.has_numeric_ids(kind),
            },
            _ => false,
        };
        let help = format!("write {}", signature.usage);
        let misfit = arguments.iter().enumerate().find(|&(at, argument)| !fits(argument, at));
        let wrong = match (misfit, arguments) {
            (None, _) => None,
            (Some(_), [first, second]) if fits(first, 1) && fits(second, 0) => {
                let swapped = Diagnostic::new(
                    Rule::WrongArgumentType,
                    span,
                    format!("the arguments of `{}` are swapped", function.text()),
                );
                let is_leaf = |node: &Typed| node.children().is_empty();
                Some(
                    swapped
                        .fix((is_leaf(first) && is_leaf(second)).then(|| Fix::swap(first.span, second.span))),
                )
            }
            (Some((at, argument)), _) => {
                let (wanted, given) = (signature.parameter(at).describe(), argument.ty.describe());
                let message = format!("`{}` needs {wanted} here, but this is {given}", function.text());
                Some(Diagnostic::new(Rule::WrongArgumentType, argument.span, message))
            }
        };
        if let Some(wrong) = wrong {
            self.diagnostics.push(wrong.help(help));
        }
        for (at, argument) in arguments.iter().enumerate() {
            if let Type::Id(kind) = signature.parameter(at) {
                argument.each_outcome(&mut |outcome| {
                    self.literal_id(span, function, kind, outcome, std::ptr::eq(outcome, argument));
                });
            }
        }
    }

    fn literal_id(&mut self, call: Span, function: Function, kind: Kind, literal: &Typed, is_direct: bool) {
        let Meaning::Text(id) = &literal.meaning else { return };
        let any_case = function == Function::HasType || kind == Kind::StatusKind;
        if self.symbols.lacks(kind, id) && !(any_case && self.symbols.find_ignoring_case(kind, id).is_some())
        {
            // The format refuses these ids when it loads; any other is just never found.
            let refused =
                matches!(kind, Kind::Field | Kind::StatusKind) || function == Function::TypeMultiplier;
            let rule = if refused && is_direct { Rule::UnknownId } else { Rule::UnknownIdInFormula };
            self.diagnostics.push(self.symbols.unknown(rule, kind, id, literal.span, Quoting::FormulaText));
        } else if let (Kind::Field, Some(at)) = (kind, self.symbols.find(kind, id)) {
            let scope = &self.setup.fields[at].scope;
            let (is, instead) = match (function, scope.value()) {
                (Function::FieldStacks | Function::FieldTurns, Some(FieldScope::Side)) => {
                    ("a side field", "`sideField` or `sideFieldStacks`")
                }
                (Function::SideField | Function::SideFieldStacks, Some(FieldScope::Global)) => {
                    ("a global field", "`fieldActive` or `fieldStacks`")
                }
                _ => return,
            };
            let message = format!("`{}` is always 0 for {}, which is {is}", function.text(), quoted(id));
            let wrong = Diagnostic::new(Rule::WrongFieldScope, call, message).help(format!("use {instead}"));
            self.diagnostics
                .push(wrong.related(scope.written().map(|setting| setting.span), "its scope is set here"));
        }
    }
}

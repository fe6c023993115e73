//! Named formulas. Each is checked once, where every name exists. A call is then written out in full,
//! and all that it reads must exist in the caller's place.

use std::collections::HashMap;

use petgraph::graph::DiGraph;
use tiltyard_game::vocabulary::{Place, Purity, Slot, Type, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule, counted, quoted};
use tiltyard_syntax::formula::{Expr, Part, Unary};
use tiltyard_syntax::source::Span;

use super::names::circular;
use super::{Checker, Meaning, Typed};
use crate::ast::{MaybeExt, NamedFormula, Setup};

/// Of one formula with its calls written out, and of all such formulas together.
const MAX_NODES: usize = 10_000;
const MAX_TOTAL_NODES: usize = 2_000_000;
const MAX_DEPTH: usize = 500;

impl Checker<'_> {
    pub(super) fn named(&mut self, span: Span, name: &Part, at: usize, arguments: &[Expr]) -> Typed {
        let arguments: Vec<_> = arguments.iter().map(|argument| self.infer(argument)).collect();
        self.need_numbers(&arguments, || format!("`{}` needs numbers", name.text));
        let parameters = self.setup.rules.as_ref().map_or(&[][..], |rules| &rules.formulas[at].parameters);
        if parameters.len() != arguments.len() {
            let message = format!("`{}` cannot take {}", name.text, counted(arguments.len(), "argument"));
            let names: Vec<_> = parameters.iter().map(|parameter| &*parameter.value).collect();
            let wrong = Diagnostic::new(Rule::WrongArgumentCount, name.span, message);
            self.diagnostics.push(wrong.help(format!("write {}({})", name.text, names.join(", "))));
            return Typed::error(span);
        }
        Typed { span, ty: Type::Number, meaning: Meaning::Named(at, arguments) }
    }
}

fn calls(typed: &Typed) -> impl Iterator<Item = (usize, &Typed)> {
    typed
        .nodes()
        .filter_map(|node| if let Meaning::Named(at, _) = node.meaning { Some((at, node)) } else { None })
}

/// Each formula that has a call, by its position, written out.
pub fn inline_all(setup: &Setup, formulas: &[Typed], diagnostics: &mut Diagnostics) -> HashMap<usize, Typed> {
    let named = setup.rules.as_ref().map_or(&[][..], |rules| &rules.formulas);
    let (mut inlined, mut left) = (HashMap::new(), MAX_TOTAL_NODES);
    let mut bodies: Vec<_> =
        named.iter().map(|formula| formula.body.value().map(|id| &formulas[id.0])).collect();
    break_cycles(named, &mut bodies, diagnostics);
    for (at, (formula, typed)) in
        setup.formulas.iter().zip(formulas).enumerate().filter(|_| !named.is_empty())
    {
        if formula.place.slot == Slot::Named || calls(typed).next().is_none() {
            continue;
        }
        let mut inliner = Inliner { bodies: &bodies, nodes_left: MAX_NODES.min(left) };
        let Some(mut whole) = inliner.written_out(typed, &[], 0) else {
            let limit = if left < MAX_NODES {
                format!("the setup's formulas come to over {MAX_TOTAL_NODES} parts")
            } else {
                format!("this formula has over {MAX_NODES} parts, or is over {MAX_DEPTH} deep")
            };
            diagnostics.push(Diagnostic::new(
                Rule::NestingTooDeep,
                typed.span,
                format!("with its named formulas written out, {limit}"),
            ));
            break;
        };
        left -= MAX_NODES.min(left) - inliner.nodes_left;
        report_absent(formula.place, typed, &whole, diagnostics);
        // A formula that is only a call is itemised as the one that it calls.
        if let (Meaning::Named(..), Meaning::Unary(_, body)) = (&typed.meaning, &whole.meaning) {
            whole = (**body).clone();
        }
        inlined.insert(at, whole);
    }
    inlined
}

fn break_cycles(named: &[NamedFormula], bodies: &mut [Option<&Typed>], diagnostics: &mut Diagnostics) {
    let edges = bodies
        .iter()
        .enumerate()
        .flat_map(|(from, body)| body.iter().flat_map(|typed| calls(typed)).map(move |(to, _)| (from, to)));
    let graph = DiGraph::<(), (), usize>::from_edges(edges);
    for component in petgraph::algo::kosaraju_scc(&graph) {
        let mut members: Vec<_> = component.iter().map(|node| node.index()).collect();
        members.sort_unstable();
        let back =
            bodies[members[0]].and_then(|body| calls(body).find(|(to, _)| members.binary_search(to).is_ok()));
        let Some((to, call)) = back else { continue };
        let [own, next] = [members[0], to].map(|at| quoted(named[at].entry.id_text()));
        let through = if to == members[0] { String::new() } else { format!(", through {next}") };
        diagnostics.push(Diagnostic::new(
            Rule::FormulaCycle,
            call.span,
            format!("{own} calls itself{through}"),
        ));
        members.into_iter().for_each(|at| bodies[at] = None);
    }
}

struct Inliner<'a> {
    bodies: &'a [Option<&'a Typed>],
    nodes_left: usize,
}

impl Inliner<'_> {
    /// A call becomes a `+` before its formula, which keeps the call's own span. `None` past a limit.
    fn written_out(&mut self, typed: &Typed, arguments: &[Typed], depth: usize) -> Option<Typed> {
        self.nodes_left = self.nodes_left.checked_sub(1).filter(|_| depth < MAX_DEPTH)?;
        let parts = typed.children().iter().map(|part| self.written_out(part, arguments, depth + 1));
        let mut parts = parts.collect::<Option<Vec<_>>>()?;
        let inside = |body| Meaning::Unary(Unary::Plus, Box::new(body));
        let meaning = match &typed.meaning {
            &Meaning::Parameter(at) => inside(self.written_out(arguments.get(at)?, &[], depth + 1)?),
            &Meaning::Named(at, _) => match self.bodies[at] {
                Some(body) => inside(self.written_out(body, &parts, depth + 1)?),
                None => Meaning::Error,
            },
            &Meaning::Unary(operator, _) => Meaning::Unary(operator, parts.pop()?.into()),
            &Meaning::Binary(operator, _) => Meaning::Binary(operator, parts.try_into().ok()?),
            Meaning::If(_) => Meaning::If(parts.try_into().ok()?),
            &Meaning::Call(function, _) => Meaning::Call(function, parts),
            leaf => leaf.clone(),
        };
        Some(Typed { meaning, ..*typed })
    }
}

/// Reports the first call that reads what its place lacks.
fn report_absent(place: Place, written: &Typed, whole: &Typed, diagnostics: &mut Diagnostics) {
    let is_absent = |node: &&Typed| !written.span.contains(node.span) && !exists(place, &node.meaning);
    let Some(absent) = whole.nodes().find(is_absent) else { return };
    let holds_it = |node: &&Typed| {
        written.span.contains(node.span) && node.nodes().any(|inner| std::ptr::eq(inner, absent))
    };
    let call = whole.nodes().filter(holds_it).last().map_or(written.span, |call| call.span);
    let message = format!("this named formula reads what does not exist in {}", place.slot.text());
    diagnostics
        .push(Diagnostic::new(Rule::UnavailableName, call, message).related(absent.span, "it reads this"));
}

fn exists(place: Place, meaning: &Meaning) -> bool {
    let facts = place.slot.facts();
    let is_there = match meaning {
        &Meaning::Variable(variable) => place.has(variable),
        Meaning::Monster(role)
        | Meaning::MonsterField(role, _)
        | Meaning::Stat(role, ..)
        | Meaning::Resource(role, _)
        | Meaning::Total(role, _) => facts.roles.contains(role),
        Meaning::MoveField(_) | Meaning::MoveValue(..) => facts.has_move,
        Meaning::Call(function, _) => match function.signature().purity {
            Purity::Pure => true,
            Purity::RollsDice => facts.has_dice,
            Purity::ReadsBattle => facts.in_battle(),
        },
        _ => true,
    };
    is_there && circular(place, meaning).is_none()
}

//! A rule of a priority list that can never fire, and the parts of one that mean nothing.

use std::collections::HashMap;

use tiltyard_game::ir::lists::Among;
use tiltyard_game::vocabulary::{Function, Kind, Purity, Variable};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule as Finding, quoted};
use tiltyard_syntax::source::{Setting, Span};

use super::play::Play;
use super::{Context, Doc, Example};
use crate::ast::lists::{Action, PriorityList, Rule};
use crate::ast::{MaybeExt, Name};
use crate::check::{Meaning, Typed};

pub(super) const DOC: Doc = Doc {
    rule: Finding::UnreachableRule,
    why: "A priority list follows its first rule that applies. So a rule never fires if an earlier one takes the same action with no condition, or with the same one; the narrower rule belongs above. Nor does it if the game never offers its action: a move that nobody learns, parts that make no move, a switch without a bench, or a pass without `passing`. `coverage` finds the rules that only battles can show to be idle.",
    example: Some(Example {
        file: "PriorityLists/Bully.json",
        bad: r#"{"rules": [{"move": true}, {"if": "target.hpPercent < 30", "move": "jab"}]}"#,
        good: r#"{"rules": [{"if": "target.hpPercent < 30", "move": "jab"}, {"move": true}]}"#,
    }),
    fix: None,
};

pub(super) fn check<'a>(cx: &mut Context<'a>, play: &Play<'a>) {
    for list in &cx.setup.lists {
        shadowed(cx, play, list);
        for rule in list.all_rules() {
            never_on_offer(cx, play, rule);
            idle_parts(cx, rule);
        }
    }
}

fn unreachable(span: Span, why: &str) -> Diagnostic {
    Diagnostic::new(Finding::UnreachableRule, span, format!("this rule never fires: {why}"))
}

/// A sort of action; the id that it is limited to, if any; and the parts, in order.
type Offer<'a> = (&'static str, Option<&'a str>, Vec<&'a str>);

const PASS: &str = "pass";
const SEND: &str = "send";

fn offers(action: &Action) -> Vec<Offer<'_>> {
    let (sort, among, parts) = match action {
        Action::Move(moves, parts) => ("move", moves, &parts[..]),
        Action::Switch(species) => ("switch", species, &[][..]),
        Action::Send(species) => (SEND, species, &[][..]),
        Action::Pass => return vec![(PASS, None, Vec::new())],
        Action::OneOf(_) => return Vec::new(),
    };
    let mut parts: Vec<_> = parts.iter().map(|part| &*part.value).collect();
    parts.sort_unstable();
    match among {
        Among::Any => vec![(sort, None, parts)],
        Among::These(ids) => ids.iter().map(|id| (sort, Some(&*id.value), parts.clone())).collect(),
    }
}

/// Equal for conditions that always agree, and empty for one that always holds. `None` if it rolls dice.
fn condition_key(cx: &Context, rule: &Rule) -> Option<String> {
    let Some(id) = rule.condition.value().filter(|id| cx.ranges[id.0].range.truth() != Some(true)) else {
        return Some(String::new());
    };
    let rolls = |node: &Typed| matches!(node.meaning, Meaning::Call(function, _) if function.signature().purity == Purity::RollsDice);
    (!cx.checked.runnable(id).nodes().any(rolls)).then(|| cx.formulas[id.0].shape())
}

fn shadowed<'a>(cx: &mut Context<'a>, play: &Play, list: &'a PriorityList) {
    let (mut taken, may_pass) =
        (HashMap::<(String, Offer), Span>::new(), play.rules.passing.value() == Some(true));
    for outer in &list.rules {
        let is_open = condition_key(cx, outer).is_some_and(|key| key.is_empty());
        let mut claims = Vec::new();
        for rule in std::iter::once(outer).chain(outer.drawn()) {
            let Some(action) = &rule.action else { continue };
            let (condition, own) = (condition_key(cx, rule), offers(&action.value));
            let taker = |(sort, id, parts): &Offer<'a>| {
                let wider = [(*id, parts.clone()), (*id, vec![]), (None, parts.clone()), (None, vec![])];
                let wider = wider.into_iter().map(|(id, parts)| (*sort, id, parts));
                let conditions = condition.iter().cloned().chain([String::new()]);
                let mut keys = wider
                    .flat_map(|offer| conditions.clone().map(move |condition| (condition, offer.clone())));
                let by_passing = taken.get(&(String::new(), (PASS, None, vec![])));
                keys.find_map(|key| taken.get(&key))
                    .or(by_passing.filter(|_| may_pass && *sort != SEND))
                    .copied()
            };
            if let Some(&earlier) =
                own.iter().map(taker).collect::<Option<Vec<_>>>().unwrap_or_default().last()
            {
                let finding = unreachable(action.with_key(), "an earlier rule applies whenever it would");
                cx.report(finding.related(earlier, "this comes first").help("move it above that rule"));
            }
            let has_weight =
                |weight: Setting<_>| cx.setup.constant(&Some(weight)).is_some_and(|weight| weight > 0.0);
            let is_sure = rule.weight.is_none_or(|weight| is_open && has_weight(weight));
            if let Some(condition) = condition.filter(|_| is_sure) {
                claims.extend(own.into_iter().map(|offer| ((condition.clone(), offer), action.with_key())));
            }
        }
        claims.into_iter().for_each(|(key, span)| _ = taken.entry(key).or_insert(span));
    }
}

fn never_on_offer(cx: &mut Context, play: &Play, rule: &Rule) {
    let (Some(action), rules) = (&rule.action, play.rules) else { return };
    let place = |name: &Name| cx.symbols.find(Kind::Move, &name.value);
    let is_unknown = |name: &&Name| place(name).is_some_and(|at| !play.reached.contains(&(Kind::Move, at)));
    let is_pattern = |name: &Name| place(name).is_some_and(|at| cx.setup.moves[at].recipe.is_some());
    let has_switch_phase = rules.round.as_ref().is_some_and(|round| round.switch_phase.value() == Some(true));
    let why = match &action.value {
        _ if cx.setup.constant(&rule.weight) == Some(0.0) => "its `weight` is 0".into(),
        Action::Move(Among::These(moves), _) if moves.iter().all(|name| is_unknown(&name)) => {
            "no species learns its move".into()
        }
        Action::Move(_, parts) if let Some(part) = parts.iter().find(is_unknown) => {
            format!("no species learns {}", quoted(&part.value))
        }
        Action::Move(_, parts) if parts.len() > 2 => "a derived move has at most two parts".into(),
        Action::Move(Among::These(moves), parts) if !parts.is_empty() && !moves.iter().any(is_pattern) => {
            "its move is not made of other moves".into()
        }
        Action::Move(_, parts) if !parts.is_empty() && play.moves().all(|def| def.recipe.is_none()) => {
            "no move of this game is made of other moves".into()
        }
        Action::Switch(_) if rules.switching.value() == Some(false) => {
            "the rules allow no `switching`".into()
        }
        Action::Switch(_) | Action::Send(_) if !cx.has_bench() => "no team has a monster on the bench".into(),
        Action::Pass if rules.passing.value() == Some(false) && !has_switch_phase => {
            "the rules allow no `passing`".into()
        }
        Action::OneOf(drawn) if drawn.is_empty() => String::from("it has nothing to draw from"),
        _ => return,
    };
    cx.report(unreachable(action.with_key(), &why));
}

/// What a rule without a move reads of one, and a ranking with nothing to rank.
fn idle_parts(cx: &mut Context, rule: &Rule) {
    let Some(action) = rule.action.as_ref().filter(|action| !matches!(action.value, Action::Move(..))) else {
        return;
    };
    let is_of_move = |node: &&Typed| {
        matches!(
            node.meaning,
            Meaning::MoveField(_)
                | Meaning::MoveValue(..)
                | Meaning::Call(Function::HasFlag, _)
                | Meaning::Variable(Variable::Damage | Variable::Effectiveness | Variable::SameType)
        )
    };
    let formulas = cx.formulas;
    for node in rule.formulas().filter_map(|id| formulas[id.0].nodes().find(is_of_move)) {
        let absent =
            Diagnostic::new(Finding::AlwaysAbsent, node.span, "there is a move only in a rule with `move`");
        cx.report(absent.label("always reads as 0 or as empty text"));
    }
    if let (Action::Pass | Action::OneOf(_), Some(ranking)) = (&action.value, rule.lowest.or(rule.highest)) {
        let message = "this ranks nothing, as the rule has no `move`, `switch` or `send` of its own";
        cx.report(Diagnostic::new(Finding::IneffectiveSetting, ranking.with_key(), message));
    }
}

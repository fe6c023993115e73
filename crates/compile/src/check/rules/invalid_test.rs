//! A test that cannot be run, or that could never fail.

use std::collections::HashMap;

use tiltyard_game::ir::suite::Pattern;
use tiltyard_game::vocabulary::{FieldScope, GivenSide, Kind, Level, LogEvent, Stacking, Type, keys};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, counted, quoted};
use tiltyard_syntax::source::{Setting, Span};

use super::{Context, Doc, Example};
use crate::ast::suite::{Actor, Given, Scenario, Side, golden_stem};
use crate::ast::{FormulaId, Lasting, MaybeExt};
use crate::check::Meaning;

pub(super) const DOC: Doc = Doc {
    rule: Rule::InvalidTest,
    why: "A scenario must expect something, name only its own monsters, and give a state that a battle could reach. A golden must depend on nothing that an idle edit or a new release moves. The error stops only that file's tests.",
    example: Some(Example {
        file: "Tests/Moves.json",
        bad: r#"{"scenarios": [{"name": "jab", "A": {"species": "imp", "does": "jab"}, "B": "imp", "expect": "B2.hp == 10"}]}"#,
        good: r#"{"scenarios": [{"name": "jab", "A": {"species": "imp", "does": "jab"}, "B": "imp", "expect": "B1.hp == 10"}]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let (suites, mut stems) = (&cx.setup.suites, HashMap::new());
    suites.iter().flat_map(|suite| &suite.scenarios).for_each(|each| scenario(cx, each));
    for ai in suites.iter().flat_map(|suite| suite.meetings()).flat_map(|matchup| &matchup.ai) {
        Level::pair(&ai.value).err().into_iter().for_each(|why| invalid(cx, ai.span, why.to_string()));
    }
    for matchup in
        suites.iter().flat_map(|suite| suite.goldens.iter().flatten()).map(|golden| &golden.matchup)
    {
        let moves = |ai: &&Setting<String>| {
            Level::pair(&ai.value).is_ok_and(|ai| !ai.iter().all(|level| level.is_frozen()))
        };
        if let Some(ai) = matchup.ai.as_ref().filter(moves) {
            invalid(
                cx,
                ai.span,
                "a golden needs `easy` or `first-usable`, since the other levels may improve",
            );
        }
        for side in &matchup.teams {
            if let Side::Random(span) = side {
                invalid(cx, *span, "a golden needs fixed teams, since any new entry changes random ones");
            }
        }
        let Some(name) = &matchup.name else { continue };
        if let Some(first) = stems.insert(golden_stem(&name.value), name.span) {
            let repeat = Diagnostic::new(Rule::InvalidTest, name.span, "two goldens would share a file");
            cx.report(
                repeat.related(first, "the other").help("give them names whose letters or digits differ"),
            );
        }
    }
}

fn invalid(cx: &mut Context, span: Span, message: impl Into<String>) {
    cx.report(Diagnostic::new(Rule::InvalidTest, span, message));
}

fn scenario(cx: &mut Context, written: &Scenario) {
    written.teams.iter().flatten().for_each(|one| actor(cx, one));
    for given in &written.fields {
        let Some(field) = cx.field(&given.id.value) else { continue };
        stacks(cx, given, &field.lasting);
        if let Some(side) = given
            .side
            .filter(|side| side.value != GivenSide::Both && field.scope.value() == Some(FieldScope::Global))
        {
            invalid(
                cx,
                side.span,
                format!("{} is a global field, so it is on no one side", quoted(&given.id.value)),
            );
        }
    }
    for times in written.never.iter().flat_map(|pattern| pattern.times) {
        invalid(cx, times.with_key(), "an event that never happens has no `times`");
    }
    for event in
        written.happens.iter().chain(&written.never).filter(|pattern| pattern.event == LogEvent::Prompt)
    {
        invalid(cx, event.span, "a scenario makes its choices without a `prompt`; use `move` or `enter`");
    }
    for bare in written
        .expect
        .iter()
        .filter(|id| cx.checked.runnable(id.value).ty == Type::Number)
        .collect::<Vec<_>>()
    {
        invalid(cx, bare.span, "this is a number, and any but 0 would pass; compare it with something");
    }
    let is_literal = |id: &&Setting<FormulaId>| {
        let typed = cx.checked.runnable(id.value);
        typed.ty == Type::Truth && matches!(typed.meaning, Meaning::Number(_))
    };
    for literal in written.expect.iter().filter(is_literal).collect::<Vec<_>>() {
        invalid(cx, literal.span, "this says nothing of the battle; write a test such as `B.hp < B.maxHp`");
    }
    if !cx.is_whole(written.span) {
        return;
    }
    if written.expect.is_empty() && written.happens.is_empty() && written.never.is_empty() {
        invalid(cx, written.span.opening(), "this scenario needs an `expect`, `happens` or `never`");
    }
    let plays_no_turn =
        written.turns.is_none() && written.teams.iter().flatten().all(|actor| actor.does.is_empty());
    for pattern in written.never.iter().filter(|pattern| plays_no_turn && needs_a_turn(pattern)) {
        let message = "this scenario plays no turn, so this could not happen anyway";
        let help = "give a monster a `does`, or set `turns`";
        cx.report(Diagnostic::new(Rule::InvalidTest, pattern.span, message).help(help));
    }
    if written.teams.iter().any(Vec::is_empty) {
        return invalid(cx, written.span.opening(), "each team of this scenario needs a monster");
    }
    let formulas = &cx.setup.formulas;
    for tag in written.expect.iter().flat_map(|id| &formulas[id.value.0].cast).chain(&written.tags) {
        let size = written.teams[tag.value.team].len();
        if tag.value.place >= size && cx.rules().is_none_or(|rules| rules.summons.is_empty()) {
            invalid(
                cx,
                tag.span,
                format!("there is no {}, as its team has {}", tag.value, counted(size, "monster")),
            );
        }
    }
}

/// Most other events can come from a trigger as the first monsters enter.
fn needs_a_turn(pattern: &Pattern) -> bool {
    use LogEvent::{Cancel, Charge, Crit, Miss, Move, Turn, Unusable};
    matches!(pattern.event, Turn | Move | Charge | Cancel | Unusable | Miss | Crit)
        || pattern.keys.iter().any(|&(key, _)| key == keys::pattern::MOVE.name)
}

fn actor(cx: &mut Context, monster: &Actor) {
    if let (Some(_), Some(percent)) = (monster.hp, monster.hp_percent) {
        invalid(cx, percent.with_key(), "give `hp` or `hpPercent`, not both");
    }
    if let Some((min, max)) =
        cx.rules().and_then(|rules| rules.stage_min.value().zip(rules.stage_max.value()))
    {
        for stage in monster
            .stages
            .iter()
            .flat_map(|(_, stage)| stage)
            .filter(|stage| !(min..=max).contains(&stage.value))
        {
            invalid(cx, stage.span, format!("a stage is from {min} to {max}"));
        }
    }
    for (name, given) in &monster.resources {
        let max =
            cx.symbols.find(Kind::Resource, &name.value).and_then(|at| cx.rules()?.resources[at].max.value());
        if let Some((given, max)) = given.zip(max).filter(|(given, max)| given.value > *max) {
            invalid(cx, given.span, format!("this is from 0 to {max}"));
        }
    }
    for given in &monster.statuses {
        if let Some(at) = cx.symbols.find(Kind::Status, &given.id.value) {
            stacks(cx, given, &cx.setup.statuses[at].lasting);
        }
    }
    for (name, _) in monster.pp.iter().chain(&monster.cooldowns) {
        if !cx.symbols.lacks(Kind::Move, &name.value)
            && !monster.member.moves.iter().any(|known| known.value == name.value)
        {
            invalid(cx, name.span, format!("{} is not among this monster's `moves`", quoted(&name.value)));
        }
    }
}

fn stacks(cx: &mut Context, given: &Given, lasting: &Lasting) {
    let most =
        if lasting.stacking.value() == Some(Stacking::Stack) { lasting.max_stacks.value() } else { Some(1) };
    if let Some((stacks, most)) = given.stacks.zip(most).filter(|(stacks, most)| stacks.value > *most) {
        invalid(
            cx,
            stacks.span,
            format!("{} has at most {}", quoted(&given.id.value), counted(most as usize, "stack")),
        );
    }
}

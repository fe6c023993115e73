//! A test that cannot be run, or that could never fail.

use std::collections::HashMap;

use tiltyard_game::ir::suite::Pattern;
use tiltyard_game::vocabulary::{
    Ai, FieldScope, GivenSide, Kind, Level, LevelError, LogEvent, Stacking, Type, Variable, keys,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, counted, listed, nearest, quoted};
use tiltyard_syntax::source::{Setting, Span};

use super::{Context, Doc, Example};
use crate::ast::suite::{Actor, Given, Scenario, Side, TestMatchup, golden_stem};
use crate::ast::{FormulaId, Lasting, MaybeExt, Name};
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
        known_ai(cx, ai);
    }
    for matchup in
        suites.iter().flat_map(|suite| suite.goldens.iter().flatten()).map(|golden| &golden.matchup)
    {
        frozen_players(cx, matchup);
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

fn known_ai(cx: &mut Context, written: &Name) {
    let pair = match Ai::pair(&written.value) {
        Ok(pair) => pair,
        Err(why) => return invalid(cx, written.span, why.to_string()),
    };
    let lists = cx.symbols.ids(Kind::List);
    let unknown = pair.iter().find(|ai| match ai {
        Ai::Level(_) => false,
        Ai::List(name) => cx.symbols.lacks(Kind::List, name),
        Ai::File(_) | Ai::Agent(_) => true,
    });
    match unknown.map(Ai::name) {
        None => {}
        Some(_) if lists.is_empty() => invalid(cx, written.span, LevelError::Unknown.to_string()),
        Some(name) => {
            let message = format!("{} is neither an AI level nor a priority list", quoted(&name));
            let near = nearest(&name, lists.iter().chain(keys::LEVELS.texts).copied());
            let help = format!("the lists are {}", listed(lists.iter().copied()));
            cx.report(Diagnostic::new(Rule::InvalidTest, written.span, message).help(help).suggest(near));
        }
    }
}

/// Whoever chooses in a golden must do so alike in every release.
fn frozen_players(cx: &mut Context, golden: &TestMatchup) {
    const NEEDS: &str = "a golden needs `easy` or `first-usable`, since the other levels may improve";
    let setup = cx.setup;
    // Each list, with the place that brings it in, and the level that it falls back on by default.
    let mut lists = Vec::new();
    if let Some((span, pair)) = golden.ai.as_ref().and_then(|ai| Some((ai.span, Ai::pair(&ai.value).ok()?))) {
        if pair.iter().any(|ai| matches!(ai, Ai::Level(level) if !level.is_frozen())) {
            return invalid(cx, span, NEEDS);
        }
        let places = pair
            .iter()
            .filter_map(|ai| if let Ai::List(name) = ai { cx.symbols.find(Kind::List, name) } else { None });
        lists.extend(places.map(|at| (at, span, Some(Level::Normal))));
    }
    let campaign = golden.campaign.as_ref().and_then(|name| {
        Some((name.span, setup.campaigns.get(cx.symbols.find(Kind::Campaign, &name.value)?)?))
    });
    let mut teams = Vec::new();
    if let Some((span, campaign)) = campaign {
        let party = campaign.party.iter().filter(|_| golden.teams.is_empty());
        teams.extend(party.chain(campaign.enemies()).map(|name| (span, setup.team(&name.value))));
    }
    teams.extend(golden.teams.iter().filter_map(|side| match side {
        Side::Saved(name) => Some((name.span, setup.team(&name.value))),
        Side::Written(team) => Some((team.members_span, Some(&**team))),
        Side::Random(_) => None,
    }));
    for (span, team) in teams {
        let names = team
            .iter()
            .flat_map(|team| team.members.iter().map(|own| own.list.as_ref().or(team.list.as_ref())));
        let places = names.flatten().filter_map(|name| cx.symbols.find(Kind::List, &name.value));
        lists.extend(places.map(|at| (at, span, None)));
    }
    let finding = lists.into_iter().find_map(|(at, span, usual)| {
        let list = setup.lists.get(at)?;
        let formulas = list.all_rules().flat_map(|rule| rule.formulas());
        let damage = formulas
            .flat_map(|id| cx.checked.runnable(id).nodes())
            .find(|node| matches!(node.meaning, Meaning::Variable(Variable::Damage)));
        let name = quoted(&list.stem);
        match (list.otherwise.value().or(usual).filter(|level| !level.is_frozen()), damage) {
            (Some(level), _) => {
                let message = format!("the list {name} falls back on `{}`, and {NEEDS}", level.word());
                Some(Diagnostic::new(Rule::InvalidTest, span, message).help("change its `otherwise`"))
            }
            (None, damage) => {
                let message = format!(
                    "a golden cannot use the list {name}, since the estimate of `damage` may improve"
                );
                Some(
                    Diagnostic::new(Rule::InvalidTest, span, message)
                        .related(damage?.span, "it is read here"),
                )
            }
        }
    });
    finding.into_iter().for_each(|finding| cx.report(finding));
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
    let enemy = written.encounter.as_ref().and_then(|name| Some((name, cx.setup.team(&name.value)?)));
    if let Some((name, _)) = enemy.filter(|(_, team)| cx.diagnostics.errors_in(team.span.file) > 0) {
        return invalid(cx, name.span, format!("the team {} has errors", quoted(&name.value)));
    }
    let sizes =
        [written.teams[0].len(), enemy.map_or(written.teams[1].len(), |(_, team)| team.members.len())];
    if let Some(extra) = written.teams[1].get(sizes[1]) {
        let message = format!("the encounter's team has only {}", counted(sizes[1], "member"));
        return invalid(cx, extra.member.span.opening(), message);
    }
    if sizes.contains(&0) && (written.encounter.is_none() || enemy.is_some()) {
        return invalid(cx, written.span.opening(), "each team of this scenario needs a monster");
    }
    let formulas = &cx.setup.formulas;
    for tag in written.expect.iter().flat_map(|id| &formulas[id.value.0].cast).chain(&written.tags) {
        let size = sizes[tag.value.team];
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

//! Lowers a test file.

use tiltyard_game::ir::script::{AwaitedOrder, Orders, Substitution, Tag};
use tiltyard_game::ir::suite::{
    Assertion, Contestant, Expectation, FixedDice, Golden, Scenario, Staged, StagedMonster, Staging, Suite,
    TestMatchup,
};
use tiltyard_game::ir::{Expr, Id, Member, Sym, Team, Tracing};
use tiltyard_game::vocabulary::{Ai, HitTypePick, Kind, Type};
use tiltyard_syntax::formula::{Binary, Unary};
use tiltyard_syntax::source::{Setting, Span};

use super::{Compiler, Known, Lowering};
use crate::ast::suite::{self as written, Side};
use crate::ast::{FormulaId, MaybeExt, WordOr};
use crate::check::{Meaning, Typed};

impl Lowering<'_> {
    pub(super) fn suite(&mut self, suite: &written::Suite) -> Option<Suite> {
        let goldens = match &suite.goldens {
            Some(goldens) => Some(goldens.iter().map(|golden| self.golden(golden)).collect::<Option<_>>()?),
            None => None,
        };
        Some(Suite {
            scenarios: suite
                .scenarios
                .iter()
                .map(|scenario| self.scenario(scenario))
                .collect::<Option<_>>()?,
            expectations: suite
                .expectations
                .iter()
                .map(|expectation| self.expectation(expectation))
                .collect::<Option<_>>()?,
            goldens,
        })
    }

    /// A formula each of whose parts reports its value.
    pub(super) fn itemised(&mut self, id: FormulaId) -> Expr {
        let checked = self.checked;
        Compiler { tracing: Tracing::Parts, ..self.compiler(id, Known::Nothing) }.number(checked.runnable(id))
    }

    fn scenario(&mut self, scenario: &written::Scenario) -> Option<Scenario> {
        let mut teams = <[Team; 2]>::default();
        let mut staging = Staging { turns: scenario.start_turn.value()? as u32 - 1, ..Staging::default() };
        if let Some(name) = &scenario.encounter {
            teams[1] = self.team(self.checked.setup.team(&name.value)?)?;
        }
        for (team, actors) in scenario.teams.iter().enumerate() {
            if !scenario.bags[team].is_empty() {
                teams[team].bag = self.numbers(Kind::Move, &scenario.bags[team])?;
            }
            for (place, actor) in actors.iter().enumerate() {
                let member = self.member(&actor.member)?;
                match teams[team].members.get_mut(place) {
                    Some(own) => {
                        *own = Member {
                            level: actor.member.level.map_or(own.level, |level| level.value),
                            ..member
                        }
                    }
                    None => teams[team].members.push(member),
                }
                staging.monsters.push(self.staged_monster(Tag { team, place }, actor)?);
            }
        }
        for given in &scenario.fields {
            staging.fields.push((self.staged(Kind::Field, given)?, given.side.value()?));
        }
        let hit_type = match &scenario.hit_type.as_ref()?.value {
            WordOr::Word(HitTypePick::Random) => None,
            WordOr::Word(HitTypePick::None) => Some(Sym::EMPTY),
            WordOr::Id(id) => Some(self.texts.intern(id)),
        };
        Some(Scenario {
            name: scenario.name.clone()?,
            ruleset: scenario.ruleset.as_ref().map(|id| id.value.clone()),
            teams,
            active: scenario.active.value().map(|active| active as usize),
            staging,
            fixed_dice: FixedDice { rolls: scenario.rolls.clone(), hit_type },
            choices: scenario
                .teams
                .each_ref()
                .map(|actors| actors.iter().map(|actor| actor.does.clone()).collect()),
            seed: scenario.seed.value()?.into(),
            turns: scenario.turns.value().map(|turns| turns as u32),
            assertions: scenario.expect.iter().map(|formula| self.assertion(formula)).collect(),
            happens: scenario.happens.clone(),
            never: scenario.never.clone(),
        })
    }

    fn staged_monster(&self, tag: Tag, actor: &written::Actor) -> Option<StagedMonster> {
        Some(StagedMonster {
            tag,
            hp: actor.hp,
            hp_percent: actor.hp_percent.value(),
            shield: actor.shield.value(),
            gauge: actor.gauge.value(),
            resources: self.numbers(Kind::Resource, &actor.resources)?,
            stages: self.numbers(Kind::Stat, &actor.stages)?,
            statuses: actor
                .statuses
                .iter()
                .map(|given| self.staged(Kind::Status, given))
                .collect::<Option<_>>()?,
            pp: self.numbers(Kind::Move, &actor.pp)?,
            cooldowns: self.numbers(Kind::Move, &actor.cooldowns)?,
        })
    }

    fn staged<I: Id>(&self, kind: Kind, staged: &written::Given) -> Option<Staged<I>> {
        Some(Staged {
            id: self.id_of(kind, &staged.id.value)?,
            stacks: staged.stacks.value()?,
            turns: staged.turns.value(),
            counter: staged.counter.value(),
            source: staged.source,
        })
    }

    fn assertion(&mut self, &Setting { value: id, span, .. }: &Setting<FormulaId>) -> Assertion {
        let (checked, mut parts) = (self.checked, Vec::new());
        list_shown_parts(&checked.formulas[id.0], &mut parts);
        let tags = checked.setup.formulas[id.0].cast.iter().map(|tag| tag.value).collect();
        Assertion { span, expr: self.itemised(id), tags, shown_parts: parts }
    }

    pub(super) fn orders(&mut self, orders: &Orders<FormulaId>) -> Orders<Assertion> {
        let mut lowered = |test: &Option<Setting<FormulaId>>| {
            test.as_ref().map(|test| Setting { value: self.assertion(test), span: test.span, key: test.key })
        };
        let substitutions = orders.substitutions.iter().map(|written| Substitution {
            condition: lowered(&written.condition),
            awaited: written.awaited.as_ref().map(|awaited| AwaitedOrder {
                monster: awaited.monster.clone(),
                moves: awaited.moves.clone(),
                target: awaited.target.clone(),
                condition: lowered(&awaited.condition),
            }),
            then: written.then.clone(),
        });
        Orders {
            monster: orders.monster.clone(),
            replaces: orders.replaces.clone(),
            does: orders.does.clone(),
            substitutions: substitutions.collect(),
        }
    }

    fn matchup(&mut self, matchup: &written::TestMatchup) -> Option<TestMatchup> {
        let teams = matchup.teams.iter().map(|side| match side {
            Side::Random(_) => Some(Contestant::Random),
            Side::Saved(name) => Some(Contestant::Saved(name.value.clone())),
            Side::Written(team) => self.team(team).map(Contestant::Written),
        });
        let mut teams: Vec<_> = teams.collect::<Option<_>>()?;
        teams.extend(matchup.campaign.as_ref().map(|name| Contestant::Campaign(name.value.clone())));
        Some(TestMatchup {
            teams,
            name: matchup.name.clone()?,
            ruleset: matchup.ruleset.as_ref().map(|id| id.value.clone()),
            ai: Ai::pair(&matchup.ai.as_ref()?.value).ok()?,
            fields: matchup.fields.iter().map(|id| id.value.clone()).collect(),
            seed: matchup.seed.value()?.into(),
        })
    }

    fn expectation(&mut self, expectation: &written::Expectation) -> Option<Expectation> {
        Some(Expectation {
            matchup: self.matchup(&expectation.matchup)?,
            monster: self.id(Kind::Species, &expectation.monster),
            each: expectation.each.value(),
            bands: expectation.bands.clone(),
            max_battles: expectation.max_battles.value()? as u64,
        })
    }

    fn golden(&mut self, golden: &written::Golden) -> Option<Golden> {
        let mut logs = golden
            .logs
            .as_ref()
            .map_or(vec![0], |logs| logs.iter().map(|index| index.value as u64).collect());
        logs.sort_unstable();
        logs.dedup();
        Some(Golden { matchup: self.matchup(&golden.matchup)?, count: golden.count.value()? as u64, logs })
    }
}

/// The sides of its comparisons, and whatever else its logic joins.
fn list_shown_parts(typed: &Typed, parts: &mut Vec<(Span, bool)>) {
    let mut add = |part: &Typed| parts.push((part.span, part.ty == Type::Truth));
    match &typed.meaning {
        Meaning::Binary(Binary::And | Binary::Or, _) | Meaning::Unary(Unary::Not, _) => {
            typed.children().iter().for_each(|part| list_shown_parts(part, parts))
        }
        Meaning::Binary(operator, sides) if operator.gives_truth() => sides.iter().for_each(add),
        _ => add(typed),
    }
}

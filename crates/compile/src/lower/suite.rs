//! Lowers a test file.

use tiltyard_game::ir::script::{Orders, Tag};
use tiltyard_game::ir::suite::{
    Assertion, Contestant, Expectation, FixedDice, Golden, Scenario, Staged, StagedMonster, Staging, Suite,
    TestMatchup,
};
use tiltyard_game::ir::{Expr, Id, Sym, Team, Tracing};
use tiltyard_game::vocabulary::{HitTypePick, Kind, Level, Type};
use tiltyard_syntax::formula::{Binary, Unary};
use tiltyard_syntax::source::{Setting, Span};

use super::{Compiler, Known, Lowering};
use crate::ast::suite::{self as written, Side};
use crate::ast::{FormulaId, MaybeExt, WordOr};
use crate::check::{Meaning, Typed};

impl Lowering<'_> {
    pub(super) fn suite(&mut self, it: &written::Suite) -> Option<Suite> {
        let goldens = match &it.goldens {
            Some(goldens) => Some(goldens.iter().map(|it| self.golden(it)).collect::<Option<_>>()?),
            None => None,
        };
        Some(Suite {
            scenarios: it.scenarios.iter().map(|it| self.scenario(it)).collect::<Option<_>>()?,
            expectations: it.expectations.iter().map(|it| self.expectation(it)).collect::<Option<_>>()?,
            goldens,
        })
    }

    /// A formula each of whose parts reports its value.
    pub(super) fn itemised(&mut self, id: FormulaId) -> Expr {
        let checked = self.checked;
        Compiler { tracing: Tracing::Parts, ..self.compiler(id, Known::Nothing) }.number(checked.runnable(id))
    }

    fn scenario(&mut self, it: &written::Scenario) -> Option<Scenario> {
        let mut teams = <[Team; 2]>::default();
        let mut staging = Staging { turns: it.start_turn.value()? as u32 - 1, ..Staging::default() };
        for (team, actors) in it.teams.iter().enumerate() {
            for (place, actor) in actors.iter().enumerate() {
                teams[team].members.push(self.member(&actor.member)?);
                staging.monsters.push(self.staged_monster(Tag { team, place }, actor)?);
            }
        }
        for given in &it.fields {
            staging.fields.push((self.staged(Kind::Field, given)?, given.side.value()?));
        }
        let hit_type = match &it.hit_type.as_ref()?.value {
            WordOr::Word(HitTypePick::Random) => None,
            WordOr::Word(HitTypePick::None) => Some(Sym::EMPTY),
            WordOr::Id(id) => Some(self.texts.intern(id)),
        };
        Some(Scenario {
            name: it.name.clone()?,
            teams,
            active: it.active.value().map(|active| active as usize),
            staging,
            fixed_dice: FixedDice { rolls: it.rolls.clone(), hit_type },
            choices: it.teams.each_ref().map(|actors| actors.iter().map(|it| it.does.clone()).collect()),
            seed: it.seed.value()?.into(),
            turns: it.turns.value().map(|turns| turns as u32),
            assertions: it.expect.iter().map(|formula| self.assertion(formula)).collect(),
            happens: it.happens.clone(),
            never: it.never.clone(),
        })
    }

    fn staged_monster(&self, tag: Tag, it: &written::Actor) -> Option<StagedMonster> {
        Some(StagedMonster {
            tag,
            hp: it.hp,
            hp_percent: it.hp_percent.value(),
            shield: it.shield.value(),
            gauge: it.gauge.value(),
            resources: self.numbers(Kind::Resource, &it.resources)?,
            stages: self.numbers(Kind::Stat, &it.stages)?,
            statuses: it
                .statuses
                .iter()
                .map(|given| self.staged(Kind::Status, given))
                .collect::<Option<_>>()?,
            pp: self.numbers(Kind::Move, &it.pp)?,
            cooldowns: self.numbers(Kind::Move, &it.cooldowns)?,
        })
    }

    fn staged<I: Id>(&self, kind: Kind, it: &written::Given) -> Option<Staged<I>> {
        Some(Staged {
            id: self.id_of(kind, &it.id.value)?,
            stacks: it.stacks.value()?,
            turns: it.turns.value(),
            counter: it.counter.value(),
            source: it.source,
        })
    }

    fn assertion(&mut self, &Setting { value: id, span, .. }: &Setting<FormulaId>) -> Assertion {
        let (checked, mut parts) = (self.checked, Vec::new());
        list_shown_parts(&checked.formulas[id.0], &mut parts);
        let tags = checked.setup.formulas[id.0].cast.iter().map(|tag| tag.value).collect();
        Assertion { span, expr: self.itemised(id), tags, shown_parts: parts }
    }

    pub(super) fn orders(&mut self, it: &Orders<FormulaId>) -> Orders<Assertion> {
        let substitutions = it.substitutions.iter().map(|(test, then)| {
            (Setting { value: self.assertion(test), span: test.span, key: test.key }, then.clone())
        });
        Orders {
            monster: it.monster,
            replaces: it.replaces,
            does: it.does.clone(),
            substitutions: substitutions.collect(),
        }
    }

    fn matchup(&mut self, it: &written::TestMatchup) -> Option<TestMatchup> {
        let teams = it.teams.iter().map(|side| match side {
            Side::Random(_) => Some(Contestant::Random),
            Side::Saved(name) => Some(Contestant::Saved(name.value.clone())),
            Side::Written(team) => self.team(team).map(Contestant::Written),
        });
        Some(TestMatchup {
            teams: teams.collect::<Option<_>>()?,
            name: it.name.clone()?,
            ai: Level::pair(&it.ai.as_ref()?.value).ok()?,
            fields: it.fields.iter().map(|id| id.value.clone()).collect(),
            seed: it.seed.value()?.into(),
        })
    }

    fn expectation(&mut self, it: &written::Expectation) -> Option<Expectation> {
        Some(Expectation {
            matchup: self.matchup(&it.matchup)?,
            monster: self.id(Kind::Species, &it.monster),
            each: it.each.value(),
            bands: it.bands.clone(),
            max_battles: it.max_battles.value()? as u64,
        })
    }

    fn golden(&mut self, it: &written::Golden) -> Option<Golden> {
        let mut logs =
            it.logs.as_ref().map_or(vec![0], |logs| logs.iter().map(|it| it.value as u64).collect());
        logs.sort_unstable();
        logs.dedup();
        Some(Golden { matchup: self.matchup(&it.matchup)?, count: it.count.value()? as u64, logs })
    }
}

/// The sides of its comparisons, and whatever else its logic joins.
fn list_shown_parts(typed: &Typed, parts: &mut Vec<(Span, bool)>) {
    let mut add = |it: &Typed| parts.push((it.span, it.ty == Type::Truth));
    match &typed.meaning {
        Meaning::Binary(Binary::And | Binary::Or, _) | Meaning::Unary(Unary::Not, _) => {
            typed.children().iter().for_each(|part| list_shown_parts(part, parts))
        }
        Meaning::Binary(operator, sides) if operator.gives_truth() => sides.iter().for_each(add),
        _ => add(typed),
    }
}

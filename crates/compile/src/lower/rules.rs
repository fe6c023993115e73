//! Lowers the rules and the types.

use tiltyard_game::ir::{
    ActionBar, ActionValue, Board, Category, DamageRules, DamageStep, Element, Expr, HitType, Id, MoveRules,
    Probe, Resource, Rounds, Rules, Scheduler, SpeedOrder, Stages, StartField, Stat, StatId, StatRules,
    StatStep, Table, TeamRules, TermRule, Tracing, TypeId,
};
use tiltyard_game::vocabulary::{AtZero, Combine, Contributors, Kind, TurnSystem, Variable};

use super::{Known, Lowering};
use crate::ast::{self, FormulaId, Maybe, MaybeExt};

pub fn team_rules(rules: &ast::Rules, ruleset: Option<&ast::Ruleset>) -> Option<TeamRules> {
    let bounds = rules.bounds(ruleset);
    Some(TeamRules {
        min: bounds.min.value()? as usize,
        levels: bounds.level_min.value()?..=bounds.level_max.value()?,
        max: bounds.max.value()? as usize,
        species_clause: bounds.species_clause.value()?,
        item_clause: bounds.item_clause.value()?,
        choose_leads: bounds.choose_leads.value().unwrap_or(false),
        held_items: rules.held_items.value()?,
        level: bounds.level_default.value()?,
        max_moves: rules.max_moves.value()? as usize,
        points_total: rules.points_total.value()?,
        points_per_stat: rules.points_per_stat.value()?,
    })
}

impl Lowering<'_> {
    pub(super) fn rules(&mut self, rules: &ast::Rules) -> Option<Rules> {
        Some(Rules {
            scheduler: self.scheduler(rules)?,
            turn_limit: Some(rules.turn_limit.value()? as u32).filter(|&limit| limit > 0),
            active: rules.active.value()? as usize,
            switching: rules.switching.value()?,
            passing: rules.passing.value() == Some(true),
            faint_ends_turn: rules.faint_ends_turn.value() == Some(true),
            strike: rules.strike.value()?,
            damage: self.damage_rules(rules)?,
            stats: StatRules {
                hp: self.id(Kind::Stat, &rules.hp_stat)?,
                speed: self.id(Kind::Stat, &rules.speed_stat)?,
                default_formula: self
                    .formula(&rules.default_stat_formula)
                    .unwrap_or(Expr::Detail(Variable::Base)),
                stages: self.stages(rules)?,
            },
            moves: MoveRules {
                pp: rules.pp.value()?,
                cooldowns: rules.cooldowns.value()?,
                fallback: self.id(Kind::Move, &rules.fallback_move),
                commands: self.ids(Kind::Move, &rules.commands)?,
                finishes_last: rules.finish_last_move.value()?,
            },
            start_fields: self.start_fields(&rules.start_fields)?,
            resources: self.table(&rules.resources, Self::resource)?,
            terms: rules
                .terms
                .iter()
                .map(|term| TermRule {
                    is_product: term.combine.value() == Some(Combine::Product),
                    is_from_allies: term.from.value() == Some(Contributors::Allies),
                    is_fixed: term.fixed.value() == Some(true),
                })
                .collect(),
            board: rules.board.as_ref().and_then(|board| {
                Some(Board { columns: board.columns.value()? as i8, rows: board.rows.value()? as i8 })
            }),
            summons: self.table(&rules.summons, Self::summon)?,
        })
    }

    fn scheduler(&mut self, rules: &ast::Rules) -> Option<Scheduler> {
        Some(match rules.turn_system.value()? {
            TurnSystem::SpeedOrder => {
                let order = SpeedOrder { tie_break: self.formula(&rules.tie_break) };
                let Some(round) = &rules.round else { return Some(Scheduler::SpeedOrder(order)) };
                Scheduler::Rounds(Rounds {
                    order,
                    actions: round.actions.value()? as u32,
                    has_switch_phase: round.switch_phase.value()?,
                    synchronizes: round.synchronize.value()?,
                })
            }
            TurnSystem::ActionBar => Scheduler::ActionBar(ActionBar {
                size: rules.bar_size.value()?,
                fill: self.formula(&rules.bar_fill)?,
                start: self.formula(&rules.bar_start)?,
            }),
            TurnSystem::ActionValue => Scheduler::ActionValue(ActionValue {
                scale: rules.wait_scale.value()?,
                has_stalemate: rules.stalemate.value()?,
            }),
        })
    }

    /// Where parts are traced, it reports its value at its own place, even if it is a literal or only a call of a named
    /// formula. That is how a reader of the trace knows that its step was taken.
    fn step_formula(&mut self, formula: &Maybe<FormulaId>) -> Option<Expr> {
        let (span, expr) =
            (self.checked.setup.formulas[formula.value()?.0].expr.span, self.formula(formula)?);
        let lacks_probe = self.tracing == Tracing::Parts && expr.span() != Some(span);
        Some(if lacks_probe { Expr::Probe(Box::new(Probe { span, expr })) } else { expr })
    }

    fn damage_rules(&mut self, rules: &ast::Rules) -> Option<DamageRules> {
        let types = &self.checked.setup.types;
        let before = rules.before_damage.iter().map(|step| StatStep {
            condition: self.step_formula(&step.condition),
            attack: self.step_formula(&step.attack),
            defense: self.step_formula(&step.defense),
        });
        let before = before.collect();
        let after = rules.after_damage.iter().map(|step| {
            Some(DamageStep {
                condition: self.step_formula(&step.condition),
                damage: self.step_formula(&step.damage)?,
            })
        });
        Some(DamageRules {
            before,
            after: after.collect::<Option<_>>()?,
            has_steps: !rules.before_damage.is_empty() || !rules.after_damage.is_empty(),
            formula: self.formula(&rules.damage)?,
            min: rules.min_damage.value()?,
            hit_chance: self.formula(&rules.hit_chance)?,
            crit_chance: self.formula(&rules.crit_chance)?,
            crit_multiplier: self.formula(&rules.crit_multiplier)?,
            hit_types: rules
                .hit_types
                .iter()
                .map(|hit_type| self.hit_type(hit_type))
                .collect::<Option<_>>()?,
            one_blow: self.one_blow(),
            misses_allies: rules.miss_allies.value() == Some(true),
            strong_message: self.message(&types.strong)?,
            weak_message: self.message(&types.weak)?,
            immune_message: self.message(&types.immune)?,
        })
    }

    fn resource(&mut self, written: &ast::Resource) -> Option<Resource> {
        let max = written.max.value()?;
        Some(Resource {
            label: self.label(&written.entry),
            max,
            start: written.start.value().unwrap_or(max).min(max),
            cost: self.formula(&written.cost),
            can_overdraw: written.overdraw.value()?,
            faints_at_zero: written.at_zero.value()? == AtZero::Faint,
        })
    }

    fn stages(&mut self, rules: &ast::Rules) -> Option<Stages> {
        let window = -Stages::WINDOW..=Stages::WINDOW;
        let tabled = window.map(|stage| self.tabled(&rules.stage_multiplier, Known::Stage(stage)));
        Some(Stages {
            tabled: tabled.collect(),
            is_neutral_at_zero: self.tabled(&rules.stage_multiplier, Known::Stage(0)) == Some(1.0),
            min: rules.stage_min.value()?,
            max: rules.stage_max.value()?,
            multiplier: self.formula(&rules.stage_multiplier)?,
        })
    }

    fn hit_type(&mut self, written: &ast::HitType) -> Option<HitType> {
        Some(HitType {
            id: self.label(&written.entry).id,
            span: written.entry.id.as_ref()?.span,
            chance: self.formula(&written.chance)?,
            multiplier: self.formula(&written.multiplier)?,
            message: self.message(&written.message),
            cancels_crit: written.cancels_crit.value()?,
            reads_crit: [written.chance, written.multiplier].iter().any(|formula| self.reads_crit(formula)),
        })
    }

    pub(super) fn start_field(&mut self, written: &ast::StartField) -> Option<StartField> {
        Some(StartField {
            field: self.id(Kind::Field, &written.field)?,
            side: written.side.value()?,
            permanent: written.permanent.value().unwrap_or(written.duration.is_none()),
            duration: self.formula(&written.duration),
        })
    }

    pub(super) fn stats(&mut self, rules: &ast::Rules) -> Option<Table<StatId, Stat>> {
        let mut stats = self.table(&rules.stats, |lowering, entry| {
            Some(Stat { label: lowering.label(entry), formula: None, bonus_formula: None })
        })?;
        for (stat, formula) in &rules.stat_formulas {
            stats[self.id_of::<StatId>(Kind::Stat, &stat.value)?].formula = self.formula(formula);
        }
        for (stat, formula) in &rules.bonus_formulas {
            stats[self.id_of::<StatId>(Kind::Stat, &stat.value)?].bonus_formula = self.formula(formula);
        }
        Some(stats)
    }

    pub(super) fn category(&mut self, written: &ast::Category) -> Option<Category> {
        let stats = self.id(Kind::Stat, &written.attack).zip(self.id(Kind::Stat, &written.defense));
        Some(Category { id: self.label(&written.entry).id, stats, is_raw: written.raw.value() == Some(true) })
    }

    pub(super) fn types(&mut self, types: &ast::Types) -> Option<Table<TypeId, Element>> {
        let mut elements: Table<TypeId, _> = Table::default();
        for (entry, color) in &types.list {
            let id = self.label(entry).id;
            let own = TypeId::new(elements.len());
            self.texts.declare_type(id, own);
            elements.push(Element { id, alone: [own], color: color.value(), multipliers: Vec::new() });
        }
        for (attacker, row) in &types.chart {
            let attacker = self.id_of(Kind::Type, &attacker.value)?;
            for (defender, multiplier) in row {
                let defender: TypeId = self.id_of(Kind::Type, &defender.value)?;
                elements[defender].multipliers.push((attacker, multiplier.value()?));
            }
        }
        Some(elements)
    }
}

//! Lowers species, moves, passives, statuses, fields and teams.

use std::collections::HashSet;

use tiltyard_game::ir::{
    Category, CategoryId, Cell, Charge, Expr, Field, FieldRule, Id, IdSet, Label, Lasting, Member, Modifier,
    Move, MoveId, Passive, Recipe, Species, SpeciesId, Status, Table, Team, Triggers,
};
use tiltyard_game::vocabulary::{DurationUnit, HitAccuracy, Kind, MoveTarget, Stacking, StatusKind, Word};

use super::{Known, Lowering};
use crate::ast::{self, MaybeExt};

pub fn blank_move(categories: &Table<CategoryId, Category>) -> Move {
    Move {
        id: MoveId::new(u32::MAX as usize),
        label: Label::BLANK,
        span: None,
        element: None,
        category: CategoryId::new(categories.iter().position(|it| it.stats.is_some()).unwrap_or(0)),
        power: None,
        deals_damage: false,
        is_plain: false,
        accuracy: None,
        hit_chance: None,
        priority: 0,
        pp: 0,
        cooldown: 0,
        target: MoveTarget::Enemy,
        hits: Expr::Const(1.0),
        hit_accuracy: HitAccuracy::Once,
        crit_bonus: None,
        ignore_defense: None,
        charge: None,
        flags: Vec::new(),
        costs: Vec::new(),
        terms: Vec::new(),
        requires: None,
        max_targets: None,
        is_unblockable: false,
        range: None,
        splash: Vec::new(),
        wind_up: None,
        recipe: None,
        parts: Vec::new(),
        triggers: Triggers::new(Vec::new()),
    }
}

impl Lowering<'_> {
    pub(super) fn species(&mut self, it: &ast::Species) -> Option<Species> {
        let usual =
            self.checked.setup.rules.as_ref()?.usual_bases.iter().map(|base| base.value().unwrap_or(0.0));
        let base_stats = self.stats_over(&usual.collect::<Vec<_>>(), &it.base_stats)?;
        let mut moves: Vec<MoveId> = self.ids(Kind::Move, &it.moves)?;
        let mut seen = HashSet::new();
        moves.retain(|&id| seen.insert(id));
        Some(Species {
            id: self.label(&it.entry).id,
            names: self.texts.names(it.entry.display_name()),
            types: self.ids(Kind::Type, &it.types)?,
            growth: self.growth(it, &base_stats)?,
            base_stats,
            stat_factors: it
                .stat_factors
                .iter()
                .map(|(stat, factor)| self.id_of(Kind::Stat, &stat.value).zip(factor.value()))
                .collect::<Option<_>>()?,
            tier: it.tier.as_ref().map(|tier| self.texts.intern(&tier.value)),
            abilities: self.ids(Kind::Ability, &it.abilities)?,
            moves,
        })
    }

    pub(super) fn a_move(
        &mut self,
        it: &ast::Move,
        categories: &Table<CategoryId, Category>,
    ) -> Option<Move> {
        let label = self.label(&it.entry);
        let category: CategoryId = self.id(Kind::Category, &it.category)?;
        let ast::Rules { hit_chance, patterns, .. } = self.checked.setup.rules.as_ref()?;
        let charge = match &it.charge {
            Some(charge) => Some(Charge {
                turns: charge.turns.value()?,
                message: self.message(&charge.message)?,
                invulnerable: charge.invulnerable.value()?,
                skip_if: self.formula(&charge.skip_if),
            }),
            None => None,
        };
        let def = Move {
            id: self.id(Kind::Move, &it.entry.id)?,
            label,
            span: it.entry.id.as_ref().map(|id| id.span),
            element: self.id(Kind::Type, &it.element),
            category,
            power: self.formula(&it.power),
            deals_damage: it.power.is_some() && categories[category].stats.is_some(),
            is_plain: false,
            accuracy: it.accuracy.value(),
            hit_chance: it
                .accuracy
                .value()
                .and_then(|percent| self.tabled(hit_chance, Known::Accuracy(percent))),
            priority: it.priority.value()?,
            pp: it.pp.value()?,
            cooldown: it.cooldown.value()?,
            target: it.target.value()?,
            hits: self.formula(&it.hits)?,
            hit_accuracy: it.hit_accuracy.value()?,
            crit_bonus: self.formula(&it.crit_bonus),
            ignore_defense: self.formula(&it.ignore_defense),
            charge,
            flags: it.flags.iter().map(|flag| self.texts.intern(&flag.value)).collect(),
            costs: self.formulas(Kind::Resource, &it.costs)?,
            terms: self.formulas(Kind::Term, &it.terms)?,
            requires: self.formula(&it.requires),
            max_targets: it.max_targets.value().map(|most| most as usize),
            is_unblockable: it.unblockable.value() == Some(true),
            range: it.range.value().map(|range| range as u32),
            splash: self
                .checked
                .symbols
                .find_name(Kind::Pattern, &it.pattern)
                .map_or(Vec::new(), |at| patterns[at].splash.clone()),
            wind_up: self.formula(&it.wind_up),
            recipe: match &it.recipe {
                Some(recipe) => Some(Box::new(self.recipe(recipe)?)),
                None => None,
            },
            parts: Vec::new(),
            triggers: self.triggers(&it.triggers, label)?,
        };
        let is_plain =
            matches!((def.target, &def.hits), (MoveTarget::Enemy | MoveTarget::User, Expr::Const(1.0)))
                && matches!(
                    def,
                    Move { charge: None, crit_bonus: None, ignore_defense: None, max_targets: None, .. }
                )
                && !self.is_tactical
                && !self.one_blow();
        Some(Move { is_plain, ..def })
    }

    fn recipe(&mut self, it: &ast::Recipe) -> Option<Recipe> {
        Some(Recipe {
            parts: it.parts.value()?,
            condition: self.formula(&it.condition),
            element: self.operand(&it.element),
            category: self.operand(&it.category),
            accuracy: self.formula(&it.accuracy),
            priority: self.formula(&it.priority),
            inherits: it.inherits.iter().map(|it| it.value).collect(),
        })
    }

    pub(super) fn passive(&mut self, it: &ast::Passive) -> Option<Passive> {
        let label = self.label(&it.entry);
        let modifiers = it.modifiers.iter().map(|(stat, factor)| {
            let stat = self.id_of(Kind::Stat, &stat.value)?;
            Some(Modifier { stat, is_cacheable: self.is_cacheable(factor), factor: self.formula(factor)? })
        });
        let modifiers: Vec<_> = modifiers.collect::<Option<_>>()?;
        let terms = self.formulas(Kind::Term, &it.terms)?;
        Some(Passive {
            label,
            span: it.entry.id.as_ref()?.span,
            modified: modifiers.iter().map(|it| it.stat).fold(IdSet::NONE, IdSet::with),
            modifiers,
            declared: terms.iter().map(|it| it.0).fold(IdSet::NONE, IdSet::with),
            terms,
            natural_stages: self.numbers(Kind::Stat, &it.natural_stages)?,
            grants: self.grants(&it.grants, false)?,
            conditional_grants: self.grants(&it.grants, true)?,
            is_permanent: it.permanent.value() == Some(true),
            triggers: self.triggers(&it.triggers, label)?,
        })
    }

    fn lasting(&mut self, it: &ast::Lasting) -> Option<Lasting> {
        let stacking = it.stacking.value()?;
        Some(Lasting {
            duration: self.formula(&it.duration),
            counts_rounds: it.unit.value() == Some(DurationUnit::Rounds)
                && self.checked.setup.rules.as_ref()?.round.is_some(),
            stacking,
            max_stacks: if stacking == Stacking::Stack { it.max_stacks.value()? } else { 1 },
            start_message: self.message(&it.start_message),
            end_message: self.message(&it.end_message),
        })
    }

    pub(super) fn status(&mut self, it: &ast::Status) -> Option<Status> {
        let kind = it.kind.value()?;
        let bonuses = it
            .bonuses
            .iter()
            .map(|it| Some((self.id_of(Kind::Stat, &it.stat.value)?, [it.flat.value()?, it.share.value()?])));
        let (bonuses, passive): (Vec<_>, _) = (bonuses.collect::<Option<_>>()?, self.passive(&it.passive)?);
        Some(Status {
            passive: Passive {
                modified: bonuses.iter().map(|it| it.0).fold(passive.modified, IdSet::with),
                ..passive
            },
            lasting: self.lasting(&it.lasting)?,
            kind,
            is_kept_on_bench: kind == StatusKind::Major || it.kept_on_bench.value()?,
            counter: self.formula(&it.counter),
            block_move: self.formula(&it.block_move),
            traps: it.traps.value() == Some(true),
            taunts: it.taunts.value() == Some(true),
            skips_turn: it.skips_turn.value() == Some(true),
            parries: it.parries.value() == Some(true),
            per_stack: it.per_stack.as_ref().and_then(|it| it.usage.value().zip(self.formula(&it.amount))),
            bonuses,
            flags: it.flags.iter().map(|flag| self.texts.intern(&flag.value)).collect(),
            kind_text: self.texts.intern(kind.text()),
            immune_types: self.ids(Kind::Type, &it.immune_types)?,
        })
    }

    pub(super) fn field(&mut self, it: &ast::Field) -> Option<Field> {
        let own = &it.rules;
        let rules = [
            (FieldRule::Damage, own.damage, None),
            (FieldRule::HitChance, own.hit_chance, None),
            (FieldRule::CritChance, own.crit_chance, None),
            (FieldRule::CritMultiplier, own.crit_multiplier, None),
            (FieldRule::BarFill, own.bar_fill, None),
            (FieldRule::DisableItems, own.disable_items, None),
            (FieldRule::DisableAbilities, own.disable_abilities, None),
            (FieldRule::BlockMove, own.block_move, own.block_move_message),
            (FieldRule::BlockStatus, own.block_status, own.block_status_message),
            (FieldRule::BlockStage, own.block_stage, own.block_stage_message),
        ];
        let rules = rules.into_iter().filter_map(|(rule, formula, message)| {
            Some((rule, self.formula(&formula)?, self.message(&message).unwrap_or_default()))
        });
        Some(Field {
            rules: rules.collect(),
            passive: self.passive(&it.passive)?,
            lasting: self.lasting(&it.lasting)?,
            scope: it.scope.value()?,
            group: it.group.as_ref().map(|group| self.texts.intern(&group.value)),
            selectable: it.selectable.value()?,
            reverses_speed: own.reverse_speed.value()?,
            disabling_is_cacheable: self.is_cacheable(&own.disable_items)
                && self.is_cacheable(&own.disable_abilities),
        })
    }

    pub(super) fn team(&mut self, team: &ast::Team) -> Option<Team> {
        Some(Team { members: team.members.iter().map(|member| self.member(member)).collect::<Option<_>>()? })
    }

    pub(super) fn member(&mut self, it: &ast::Member) -> Option<Member> {
        let species: SpeciesId = self.id(Kind::Species, &it.species)?;
        let (own, rules) = (&self.checked.setup.species[species.index()], self.checked.setup.rules.as_ref()?);
        let level = it.level.value().or(rules.level_default.value())?;
        let form = it
            .form
            .as_ref()
            .map_or_else(|| own.furthest(level).first().copied(), |name| own.form(&name.value));
        let own_name = form
            .and_then(|at| own.forms[at].name.as_ref())
            .map_or(own.entry.display_name(), |name| &name.value);
        let points = it
            .points
            .iter()
            .filter_map(|(stat, points)| self.id_of(Kind::Stat, &stat.value).zip(points.value()));
        Some(Member {
            points: points.collect(),
            nudge: None,
            species,
            names: self.texts.names(it.nickname.as_ref().map_or(own_name, |name| &name.value)),
            level,
            form,
            slot: it.slot.value().map(|[column, row]| Cell { column: column as i8, row: row as i8 }),
            ability: self.id(Kind::Ability, &it.ability),
            item: self.id(Kind::Item, &it.item),
            attachment: self.id(Kind::Status, &it.attachment),
            moves: self.ids(Kind::Move, &it.moves)?,
        })
    }
}

//! Lowers species, moves, passives, statuses, fields and teams.

use std::collections::HashSet;

use tiltyard_game::ir::{
    Category, CategoryId, Cell, Charge, Expr, Field, FieldRule, Id, IdSet, Label, Lasting, Member, Modifier,
    Move, MoveId, Passive, Recipe, Species, SpeciesId, Status, Table, Team, Triggers,
};
use tiltyard_game::vocabulary::{DurationUnit, HitAccuracy, Kind, MoveTarget, Stacking, StatusKind, Word};

use super::Lowering;
use crate::ast::{self, MaybeExt};

pub fn blank_move(categories: &Table<CategoryId, Category>) -> Move {
    Move {
        id: MoveId::new(u32::MAX as usize),
        label: Label::BLANK,
        span: None,
        element: None,
        category: CategoryId::new(
            categories.iter().position(|category| category.stats.is_some()).unwrap_or(0),
        ),
        power: None,
        deals_damage: false,
        is_plain: false,
        accuracy: None,
        specialised: Default::default(),
        priority: 0,
        pp: 0,
        is_consumable: false,
        cooldown: 0,
        target: MoveTarget::Enemy,
        hits: Expr::Const(1.0),
        hit_accuracy: HitAccuracy::Once,
        type_formula: None,
        accuracy_formula: None,
        repeats_damage: false,
        effectiveness: None,
        crit_bonus: None,
        ignore_defense: None,
        charge: None,
        flags: Vec::new(),
        costs: Vec::new(),
        terms: Vec::new(),
        requires: None,
        requires_span: None,
        max_targets: None,
        is_unblockable: false,
        power_reads_hit_count: false,
        range: None,
        splash: Vec::new(),
        wind_up: None,
        recipe: None,
        parts: Vec::new(),
        triggers: Triggers::new(Vec::new()),
    }
}

impl Lowering<'_> {
    pub(super) fn species(&mut self, written: &ast::Species) -> Option<Species> {
        let usual =
            self.checked.setup.rules.as_ref()?.usual_bases.iter().map(|base| base.value().unwrap_or(0.0));
        let base_stats = self.stats_over(&usual.collect::<Vec<_>>(), &written.base_stats)?;
        let mut moves: Vec<MoveId> = self.ids(Kind::Move, &written.moves)?;
        let mut seen = HashSet::new();
        moves.retain(|&id| seen.insert(id));
        Some(Species {
            id: self.label(&written.entry).id,
            names: self.texts.names(written.entry.display_name()),
            types: self.ids(Kind::Type, &written.types)?,
            growth: self.growth(written, &base_stats)?,
            base_stats,
            stat_factors: self.numbers(Kind::Stat, &written.stat_factors)?,
            terms: self.numbers(Kind::Term, &written.terms)?,
            tier: written.tier.as_ref().map(|tier| self.texts.intern(&tier.value)),
            is_enemy_only: written.enemy_only.value() == Some(true),
            abilities: self.ids(Kind::Ability, &written.abilities)?,
            moves,
        })
    }

    pub(super) fn a_move(
        &mut self,
        written: &ast::Move,
        categories: &Table<CategoryId, Category>,
    ) -> Option<Move> {
        let label = self.label(&written.entry);
        let category: CategoryId = self.id(Kind::Category, &written.category)?;
        let ast::Rules { patterns, .. } = self.checked.setup.rules.as_ref()?;
        let charge = match &written.charge {
            Some(charge) => Some(Charge {
                turns: charge.turns.value()?,
                message: self.message(&charge.message)?,
                invulnerable: charge.invulnerable.value()?,
                skip_if: self.formula(&charge.skip_if),
            }),
            None => None,
        };
        let def = Move {
            id: self.id(Kind::Move, &written.entry.id)?,
            label,
            span: written.entry.id.as_ref().map(|id| id.span),
            element: self.id(Kind::Type, &written.element),
            category,
            power: self.formula(&written.power),
            power_reads_hit_count: self.reads_hit_count(&written.power)
                || self.reads_hit_count(&written.ignore_defense),
            deals_damage: written.power.is_some() && categories[category].stats.is_some(),
            is_plain: false,
            accuracy: written.accuracy.value(),
            specialised: Default::default(),
            priority: written.priority.value()?,
            pp: written.pp.value()?,
            is_consumable: written.consumable.value() == Some(true),
            cooldown: written.cooldown.value()?,
            target: written.target.value()?,
            hits: self.formula(&written.hits)?,
            hit_accuracy: written.hit_accuracy.value()?,
            type_formula: self.operand(&written.type_formula),
            accuracy_formula: self.formula(&written.accuracy_formula),
            repeats_damage: written.repeats_damage.value() == Some(true),
            effectiveness: self.formula(&written.effectiveness),
            crit_bonus: self.formula(&written.crit_bonus),
            ignore_defense: self.formula(&written.ignore_defense),
            charge,
            flags: written.flags.iter().map(|flag| self.texts.intern(&flag.value)).collect(),
            costs: self.formulas(Kind::Resource, &written.costs)?,
            terms: self.formulas(Kind::Term, &written.terms)?,
            requires: self.formula(&written.requires),
            requires_span: written.requires.map(|requires| requires.span),
            max_targets: written.max_targets.value().map(|most| most as usize),
            is_unblockable: written.unblockable.value() == Some(true),
            range: written.range.value().map(|range| range as u32),
            splash: self
                .checked
                .symbols
                .find_name(Kind::Pattern, &written.pattern)
                .map_or(Vec::new(), |at| patterns[at].splash.clone()),
            wind_up: self.formula(&written.wind_up),
            recipe: match &written.recipe {
                Some(recipe) => Some(Box::new(self.recipe(recipe)?)),
                None => None,
            },
            parts: Vec::new(),
            triggers: self.triggers(&written.triggers, label)?,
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

    fn recipe(&mut self, written: &ast::Recipe) -> Option<Recipe> {
        Some(Recipe {
            parts: written.parts.value()?,
            condition: self.formula(&written.condition),
            element: self.operand(&written.element),
            category: self.operand(&written.category),
            accuracy: self.formula(&written.accuracy),
            priority: self.formula(&written.priority),
            inherits: written.inherits.iter().map(|inherited| inherited.value).collect(),
        })
    }

    pub(super) fn passive(&mut self, written: &ast::Passive) -> Option<Passive> {
        let label = self.label(&written.entry);
        let modifiers = written.modifiers.iter().map(|(stat, factor)| {
            let stat = self.id_of(Kind::Stat, &stat.value)?;
            Some(Modifier { stat, factor: self.formula(factor)? })
        });
        let modifiers: Vec<_> = modifiers.collect::<Option<_>>()?;
        let terms = self.formulas(Kind::Term, &written.terms)?;
        Some(Passive {
            label,
            span: written.entry.id.as_ref()?.span,
            modified: modifiers.iter().map(|modifier| modifier.stat).fold(IdSet::NONE, IdSet::with),
            modifiers,
            declared: terms.iter().map(|term| term.0).fold(IdSet::NONE, IdSet::with),
            terms,
            natural_stages: self.numbers(Kind::Stat, &written.natural_stages)?,
            grants: self.grants(&written.grants, false)?,
            conditional_grants: self.grants(&written.grants, true)?,
            is_permanent: written.permanent.value() == Some(true),
            triggers: self.triggers(&written.triggers, label)?,
        })
    }

    fn lasting(&mut self, written: &ast::Lasting) -> Option<Lasting> {
        let stacking = written.stacking.value()?;
        Some(Lasting {
            duration: self.formula(&written.duration),
            counts_rounds: written.unit.value() == Some(DurationUnit::Rounds)
                && self.checked.setup.rules.as_ref()?.round.is_some(),
            stacking,
            max_stacks: if stacking == Stacking::Stack { written.max_stacks.value()? } else { 1 },
            start_message: self.message(&written.start_message),
            end_message: self.message(&written.end_message),
        })
    }

    pub(super) fn status(&mut self, written: &ast::Status) -> Option<Status> {
        let kind = written.kind.value()?;
        let bonuses = written.bonuses.iter().map(|bonus| {
            Some((self.id_of(Kind::Stat, &bonus.stat.value)?, [bonus.flat.value()?, bonus.share.value()?]))
        });
        let (bonuses, passive): (Vec<_>, _) =
            (bonuses.collect::<Option<_>>()?, self.passive(&written.passive)?);
        let base_stats = self.numbers(Kind::Stat, &written.base_stats)?;
        let changed = bonuses.iter().map(|bonus| bonus.0).chain(base_stats.iter().map(|base| base.0));
        Some(Status {
            passive: Passive { modified: changed.fold(passive.modified, IdSet::with), ..passive },
            lasting: self.lasting(&written.lasting)?,
            kind,
            is_kept_on_bench: kind == StatusKind::Major || written.kept_on_bench.value()?,
            counter: self.formula(&written.counter),
            block_move: self.formula(&written.block_move),
            traps: written.traps.value() == Some(true),
            forces_move: written.forces_move.value() == Some(true),
            is_decoy: written.decoy.value() == Some(true),
            redirects: self.formula(&written.redirects),
            types: self.ids(Kind::Type, &written.types)?,
            base_stats,
            team_limit: written.team_limit.value().filter(|&most| most > 0).map(|most| most as usize),
            taunts: written.taunts.value() == Some(true),
            skips_turn: written.skips_turn.value() == Some(true),
            parries: written.parries.value() == Some(true),
            per_stack: written
                .per_stack
                .as_ref()
                .and_then(|per_stack| per_stack.usage.value().zip(self.formula(&per_stack.amount))),
            bonuses,
            flags: written.flags.iter().map(|flag| self.texts.intern(&flag.value)).collect(),
            kind_text: self.texts.intern(kind.text()),
            immune_types: self.ids(Kind::Type, &written.immune_types)?,
        })
    }

    pub(super) fn field(&mut self, written: &ast::Field) -> Option<Field> {
        let own = &written.rules;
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
            passive: self.passive(&written.passive)?,
            lasting: self.lasting(&written.lasting)?,
            scope: written.scope.value()?,
            group: written.group.as_ref().map(|group| self.texts.intern(&group.value)),
            selectable: written.selectable.value()?,
            reverses_speed: own.reverse_speed.value()?,
        })
    }

    pub(super) fn team(&mut self, team: &ast::Team) -> Option<Team> {
        let shared = self.id(Kind::List, &team.list);
        let members = team.members.iter().map(|member| self.member(member));
        let members =
            members.map(|member| member.map(|member| Member { list: member.list.or(shared), ..member }));
        let (members, bag) = (members.collect::<Option<_>>()?, self.numbers(Kind::Move, &team.bag)?);
        let encounter =
            if self.checked.enemy_teams.contains(&team.span) { Some(self.encounter(team)?) } else { None };
        Some(Team { members, bag, encounter })
    }

    pub(super) fn member(&mut self, written: &ast::Member) -> Option<Member> {
        let species: SpeciesId = self.id(Kind::Species, &written.species)?;
        let (own, rules) = (&self.checked.setup.species[species.index()], self.checked.setup.rules.as_ref()?);
        let level =
            written.level.value().or(rules.bounds(self.checked.setup.ruleset()).level_default.value())?;
        let form = written
            .form
            .as_ref()
            .map_or_else(|| own.furthest(level).first().copied(), |name| own.form(&name.value));
        let own_name = form
            .and_then(|at| own.forms[at].name.as_ref())
            .map_or(own.entry.display_name(), |name| &name.value);
        let points = written
            .points
            .iter()
            .filter_map(|(stat, points)| self.id_of(Kind::Stat, &stat.value).zip(points.value()));
        Some(Member {
            points: points.collect(),
            nudge: None,
            list: self.id(Kind::List, &written.list),
            species,
            names: self.texts.names(written.nickname.as_ref().map_or(own_name, |name| &name.value)),
            level,
            form,
            slot: written.slot.value().map(|[column, row]| Cell { column: column as i8, row: row as i8 }),
            ability: self.id(Kind::Ability, &written.ability),
            item: self.id(Kind::Item, &written.item),
            attachment: self.id(Kind::Status, &written.attachment),
            moves: self.ids(Kind::Move, &written.moves)?,
        })
    }
}

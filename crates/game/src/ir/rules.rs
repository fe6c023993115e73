//! The compiled rules, grouped by what they govern.

use tiltyard_syntax::source::Span;

use super::{
    Board, Expr, FieldId, HitType, Label, Message, MoveId, ResourceId, Scheduler, StatId, Summon, SummonId,
    Table, TermId,
};
use crate::vocabulary::{StartSide, Strike};

#[derive(Debug)]
pub struct Rules {
    pub scheduler: Scheduler,
    pub turn_limit: Option<u32>,
    /// The most monsters that a side has on the field.
    pub active: usize,
    pub switching: bool,
    pub passing: bool,
    pub faint_ends_turn: bool,
    pub board: Option<Board>,
    pub strike: Strike,
    pub damage: DamageRules,
    pub stats: StatRules,
    pub moves: MoveRules,
    pub start_fields: Vec<StartField>,
    pub resources: Table<ResourceId, Resource>,
    pub terms: Table<TermId, TermRule>,
    pub summons: Table<SummonId, Summon>,
}

#[derive(Clone, Debug)]
pub struct StatStep {
    pub condition: Option<Expr>,
    pub attack: Option<Expr>,
    pub defense: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct DamageStep {
    pub condition: Option<Expr>,
    pub damage: Expr,
}

/// Where the formulas of a step are written.
#[derive(Debug)]
pub struct WrittenStep {
    pub condition: Option<Span>,
    /// Each with the variable that it sets.
    pub formulas: Vec<(&'static str, Span)>,
}

impl DamageRules {
    /// The steps before the formula, and those after it. The game must have been compiled with `Tracing::Parts`.
    pub fn written_steps(&self) -> [Vec<WrittenStep>; 2] {
        let written = |condition: &Option<Expr>, formulas: &[(&'static str, Option<&Expr>)]| WrittenStep {
            condition: condition.as_ref().and_then(Expr::span),
            formulas: formulas.iter().filter_map(|&(name, formula)| Some((name, formula?.span()?))).collect(),
        };
        let before = self.before.iter().map(|StatStep { condition, attack, defense }| {
            written(condition, &[("attack", attack.as_ref()), ("defense", defense.as_ref())])
        });
        let after = self.after.iter().map(|step| written(&step.condition, &[("damage", Some(&step.damage))]));
        [before.collect(), after.collect()]
    }
}

/// The numbers of a hit, and what the log says of its type match-up.
#[derive(Clone, Debug)]
pub struct DamageRules {
    pub before: Vec<StatStep>,
    pub formula: Expr,
    pub after: Vec<DamageStep>,
    /// Whether there is any step before the formula or after it.
    pub has_steps: bool,
    pub min: i32,
    pub hit_chance: Expr,
    pub crit_chance: Expr,
    pub crit_multiplier: Expr,
    pub hit_types: Vec<HitType>,
    /// Whether the hits of a move are dealt as one, with a crit roll for each.
    pub one_blow: bool,
    /// Whether accuracy counts against an ally under any strike.
    pub misses_allies: bool,
    pub strong_message: Message,
    pub weak_message: Message,
    pub immune_message: Message,
}

#[derive(Debug)]
pub struct StatRules {
    pub hp: StatId,
    pub speed: StatId,
    /// For a stat that has no formula of its own.
    pub default_formula: Expr,
    pub stages: Stages,
}

#[derive(Debug)]
pub struct MoveRules {
    pub pp: bool,
    pub cooldowns: bool,
    /// What a monster uses when it has no move to choose.
    pub fallback: Option<MoveId>,
    /// The moves that every monster has.
    pub commands: Vec<MoveId>,
    /// Whether the triggers of the move that decides the battle still fire.
    pub finishes_last: bool,
}

#[derive(Debug)]
pub struct Resource {
    pub label: Label,
    pub max: i32,
    pub start: i32,
    /// Without it, a move costs what it says.
    pub cost: Option<Expr>,
    pub can_overdraw: bool,
    pub faints_at_zero: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct TermRule {
    pub is_product: bool,
    pub is_from_allies: bool,
    pub is_fixed: bool,
}

impl TermRule {
    #[inline]
    pub fn total(self, contributions: impl Iterator<Item = f64>) -> f64 {
        contributions.fold(if self.is_product { 1.0 } else { 0.0 }, |all, value| self.combined(all, value))
    }

    #[inline]
    pub fn combined(self, all: f64, value: f64) -> f64 {
        if self.is_product { all * value } else { all + value }
    }
}

/// What makes a team legal.
#[derive(Debug)]
pub struct TeamRules {
    pub min: usize,
    pub max: usize,
    pub species_clause: bool,
    pub item_clause: bool,
    /// Whether the sides choose who starts on the field.
    pub choose_leads: bool,
    pub held_items: bool,
    pub levels: std::ops::RangeInclusive<i32>,
    /// The default.
    pub level: i32,
    pub max_moves: usize,
    pub points_total: i32,
    pub points_per_stat: i32,
}

#[derive(Debug)]
pub struct Stat {
    pub label: Label,
    pub formula: Option<Expr>,
    pub bonus_formula: Option<Expr>,
}

#[derive(Debug)]
pub struct Stages {
    pub min: i32,
    pub max: i32,
    pub multiplier: Expr,
    /// The multipliers from `-WINDOW` to `WINDOW`, where they fold to a constant.
    pub tabled: Vec<Option<f64>>,
    pub is_neutral_at_zero: bool,
}

impl Stages {
    pub const WINDOW: i32 = 12;
}

#[derive(Debug)]
pub struct StartField {
    pub field: FieldId,
    pub side: StartSide,
    pub permanent: bool,
    /// Without it, a field that is not permanent has its own duration.
    pub duration: Option<Expr>,
}

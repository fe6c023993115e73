//! Compiled species, moves, passives, statuses, fields and teams.

use tiltyard_syntax::source::Span;

use super::{
    AbilityId, CategoryId, Cell, Expr, Growth, IdSet, ItemId, Message, MoveId, Names, Operand, Recipe,
    ResourceId, Specialised, SpeciesId, StatId, StatusId, Sym, TermId, Triggers, TypeId,
};
use crate::vocabulary::{
    Color, Direction, FieldScope, HitAccuracy, MoveTarget, StackUse, Stacking, StatusKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub id: Sym,
    pub name: Sym,
}

impl Label {
    pub const BLANK: Self = Self { id: Sym::EMPTY, name: Sym::EMPTY };
}

#[derive(Debug)]
pub struct Category {
    pub id: Sym,
    /// The attacking and the defending stat, if it deals damage.
    pub stats: Option<(StatId, StatId)>,
    pub is_raw: bool,
}

/// A type.
#[derive(Debug)]
pub struct Element {
    pub id: Sym,
    pub color: Option<Color>,
    /// The types of a monster that has only this one.
    pub alone: [TypeId; 1],
    /// The chart's multipliers against it, by attacking type.
    pub multipliers: Vec<(TypeId, f64)>,
}

impl Element {
    /// The chart's multiplier against this type alone.
    #[inline]
    pub fn multiplier(&self, attack: TypeId) -> f64 {
        self.multipliers
            .iter()
            .find(|(attacker, _)| *attacker == attack)
            .map_or(1.0, |&(_, multiplier)| multiplier)
    }
}

#[derive(Clone, Debug)]
pub struct HitType {
    pub id: Sym,
    /// Its id in the source.
    pub span: Span,
    pub chance: Expr,
    pub multiplier: Expr,
    pub message: Option<Message>,
    pub cancels_crit: bool,
    /// Whether its formulas depend on the crit roll.
    pub reads_crit: bool,
}

#[derive(Debug)]
pub struct Species {
    pub id: Sym,
    pub names: Names,
    pub types: Vec<TypeId>,
    pub base_stats: Vec<f64>,
    pub stat_factors: Vec<(StatId, f64)>,
    pub tier: Option<Sym>,
    pub is_enemy_only: bool,
    pub terms: Vec<(TermId, f64)>,
    /// Without those that are banned.
    pub abilities: Vec<AbilityId>,
    /// Its learnset, with each move once, and likewise.
    pub moves: Vec<MoveId>,
    pub growth: Growth,
}

#[derive(Debug)]
pub struct Summon {
    pub names: Option<Names>,
    /// In place of the summoner's species, if it has types of its own.
    pub species: Option<Species>,
    pub stats: Vec<(StatId, Expr)>,
    pub moves: Vec<MoveId>,
    pub lasts: Option<i32>,
    pub is_bound: bool,
}

#[derive(Clone, Debug)]
pub struct Move {
    pub id: MoveId,
    pub label: Label,
    /// Its id in the source, to point at when a battle passes a limit.
    pub span: Option<Span>,
    pub element: Option<TypeId>,
    pub category: CategoryId,
    pub power: Option<Expr>,
    /// Whether its `power` or its `ignoreDefense` reads `hitCount`.
    pub power_reads_hit_count: bool,
    /// Whether it has a power and its category has stats.
    pub deals_damage: bool,
    /// Whether it is one ordinary hit on its user or on a chosen enemy, in a game that is not tactical.
    pub is_plain: bool,
    pub accuracy: Option<f64>,
    pub priority: i32,
    pub pp: i32,
    /// Whether its uses come from a team's bag.
    pub is_consumable: bool,
    pub cooldown: i32,
    pub target: MoveTarget,
    pub hits: Expr,
    pub hit_accuracy: HitAccuracy,
    pub type_formula: Option<Operand>,
    pub accuracy_formula: Option<Expr>,
    pub repeats_damage: bool,
    pub effectiveness: Option<Expr>,
    pub crit_bonus: Option<Expr>,
    pub ignore_defense: Option<Expr>,
    pub charge: Option<Charge>,
    pub flags: Vec<Sym>,
    pub costs: Vec<(ResourceId, Expr)>,
    pub terms: Vec<(TermId, Expr)>,
    pub requires: Option<Expr>,
    /// Where `requires` is written.
    pub requires_span: Option<Span>,
    pub max_targets: Option<usize>,
    pub is_unblockable: bool,
    pub range: Option<u32>,
    /// The steps from its aim to each further cell.
    pub splash: Vec<Vec<Direction>>,
    pub wind_up: Option<Expr>,
    /// Set for a pattern, which is never used as it is.
    pub recipe: Option<Box<Recipe>>,
    /// The one or two moves that it is derived from. It then has its pattern's id.
    pub parts: Vec<MoveId>,
    pub triggers: Triggers,
    pub specialised: Specialised,
}

impl Move {
    #[inline]
    pub fn cost(&self, resource: ResourceId) -> Option<&Expr> {
        formula_of(&self.costs, resource)
    }

    #[inline]
    pub fn term(&self, term: TermId) -> Option<&Expr> {
        formula_of(&self.terms, term)
    }
}

impl Passive {
    #[inline]
    pub fn term(&self, term: TermId) -> Option<&Expr> {
        formula_of(&self.terms, term)
    }
}

#[inline]
fn formula_of<I: PartialEq>(map: &[(I, Expr)], wanted: I) -> Option<&Expr> {
    map.iter().find(|(id, _)| *id == wanted).map(|(_, formula)| formula)
}

#[derive(Clone, Debug)]
pub struct Charge {
    pub turns: i32,
    pub message: Message,
    pub invulnerable: bool,
    pub skip_if: Option<Expr>,
}

/// An ability or an item, or that part of a status or a field.
#[derive(Debug)]
pub struct Passive {
    pub label: Label,
    /// Its id in the source.
    pub span: Span,
    pub modifiers: Vec<Modifier>,
    /// The stats that its modifiers, or a status's bonuses, change.
    pub modified: IdSet<StatId>,
    pub terms: Vec<(TermId, Expr)>,
    /// The ids of `terms`.
    pub declared: IdSet<TermId>,
    pub natural_stages: Vec<(StatId, i32)>,
    /// The grants that are given as a monster enters.
    pub grants: Vec<Grant>,
    /// The grants with a `while`, which come and go with their condition.
    pub conditional_grants: Vec<Grant>,
    /// An item that nothing consumes or disables.
    pub is_permanent: bool,
    pub triggers: Triggers,
}

#[derive(Debug)]
pub struct Grant {
    pub status: StatusId,
    pub stacks: i32,
    pub amount: Option<Expr>,
    pub condition: Option<Expr>,
}

#[derive(Debug)]
pub struct Modifier {
    pub stat: StatId,
    pub factor: Expr,
}

/// How long a status or a field lasts, and how it stacks.
#[derive(Debug)]
pub struct Lasting {
    pub duration: Option<Expr>,
    /// Whether it counts down with each round of actions, and not with each turn.
    pub counts_rounds: bool,
    pub stacking: Stacking,
    /// 1 unless it stacks.
    pub max_stacks: i32,
    pub start_message: Option<Message>,
    pub end_message: Option<Message>,
}

#[derive(Debug)]
pub struct Status {
    pub passive: Passive,
    pub lasting: Lasting,
    pub kind: StatusKind,
    pub kind_text: Sym,
    pub is_kept_on_bench: bool,
    pub counter: Option<Expr>,
    pub block_move: Option<Expr>,
    pub traps: bool,
    pub forces_move: bool,
    pub is_decoy: bool,
    pub redirects: Option<Expr>,
    /// Empty if its holder keeps its own.
    pub types: Vec<TypeId>,
    pub base_stats: Vec<(StatId, f64)>,
    /// The most members of a team that can hold it.
    pub team_limit: Option<usize>,
    pub taunts: bool,
    pub skips_turn: bool,
    pub parries: bool,
    pub per_stack: Option<(StackUse, Expr)>,
    /// The `flat` and the `share` of each stack.
    pub bonuses: Vec<(StatId, [i32; 2])>,
    pub flags: Vec<Sym>,
    pub immune_types: Vec<TypeId>,
}

/// A formula by which a field changes the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldRule {
    Damage,
    HitChance,
    CritChance,
    CritMultiplier,
    BarFill,
    DisableItems,
    DisableAbilities,
    BlockMove,
    BlockStatus,
    BlockStage,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FieldRuleSet(u16);

impl FieldRuleSet {
    #[inline]
    pub fn add(&mut self, rule: FieldRule) {
        self.0 |= 1 << rule as u16;
    }

    #[inline]
    pub fn has(self, rule: FieldRule) -> bool {
        self.0 & 1 << rule as u16 != 0
    }
}

#[derive(Debug)]
pub struct Field {
    pub passive: Passive,
    pub lasting: Lasting,
    pub scope: FieldScope,
    pub group: Option<Sym>,
    pub selectable: bool,
    pub reverses_speed: bool,
    /// Each with its message, if it blocks something.
    pub rules: Vec<(FieldRule, Expr, Message)>,
}

impl Field {
    #[inline]
    pub fn rule(&self, wanted: FieldRule) -> Option<(&Expr, &Message)> {
        self.rules.iter().find(|(rule, ..)| *rule == wanted).map(|(_, formula, message)| (formula, message))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Team {
    /// An enemy's reinforcements are last.
    pub members: Vec<Member>,
    /// The consumables that they share, with how many there are of each.
    pub bag: Vec<(MoveId, i32)>,
    /// Set for an enemy's team.
    pub encounter: Option<super::EncounterId>,
}

impl Team {
    /// With nothing but its members.
    pub fn of(members: Vec<Member>) -> Self {
        Self { members, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub species: SpeciesId,
    pub names: Names,
    pub level: i32,
    pub ability: Option<AbilityId>,
    pub item: Option<ItemId>,
    pub attachment: Option<StatusId>,
    pub moves: Vec<MoveId>,
    pub points: Vec<(StatId, i32)>,
    pub form: Option<usize>,
    pub slot: Option<Cell>,
    /// Its own, or else its team's.
    pub list: Option<super::ListId>,
    /// A factor on one raw stat, by which a study finds what that stat is worth.
    pub nudge: Option<(StatId, f64)>,
}

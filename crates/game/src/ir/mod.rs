//! The compiled game. Everything is found by index; text is kept only as
//! interned symbols, to be compared or shown.

mod board;
mod derived;
mod effect;
mod entries;
mod expr;
mod growth;
mod ids;
pub mod math;
pub mod script;
mod sets;
pub mod suite;
mod texts;
mod trace;
mod upkeep;

pub use board::{Board, Cell};
pub use derived::{Recipe, Traits};
pub use effect::{
    Action, Arc, Delay, Effect, FieldFilter, Holding, MoveSource, SetField, StatusFilter, Transfer, Trigger,
    Triggers, UseMove,
};
pub use entries::{
    Category, Charge, Element, Field, FieldRule, FieldRuleSet, Grant, HitType, Label, Lasting, Member,
    Modifier, Move, Passive, Species, Status, Summon, Team,
};
pub use expr::{Bounds, Chain, Expr, Fork, Inputs, Local, LocalText, MoveValue, Operand, Query, Step};
pub use growth::{Form, Growth, Unlock};
pub use ids::{
    AbilityId, CategoryId, FieldId, Id, ItemId, MoveId, ResourceId, SpeciesId, StatId, StatusId, SummonId,
    Table, TermId, TypeId,
};
pub use sets::{EventSet, IdSet};
pub use texts::{Message, Names, Piece, SIDE_NAMES, Sym, Texts};
pub use trace::{Mechanism, MechanismKind, Probe, Tracing};
pub use upkeep::Upkeep;

use crate::vocabulary::{StartSide, TurnSystem};

#[derive(Debug)]
pub struct Game {
    pub name: Option<String>,
    pub rules: Rules,
    pub team_rules: TeamRules,
    pub stats: Table<StatId, Stat>,
    pub categories: Table<CategoryId, Category>,
    pub types: Table<TypeId, Element>,
    pub species: Table<SpeciesId, Species>,
    pub moves: Table<MoveId, Move>,
    pub abilities: Table<AbilityId, Passive>,
    pub items: Table<ItemId, Passive>,
    pub statuses: Table<StatusId, Status>,
    pub fields: Table<FieldId, Field>,
    /// What an `attack` effect strikes with when no move is involved.
    pub blank_move: Move,
    pub derived: derived::Store,
    /// The events that any trigger listens to.
    pub heard: EventSet,
    /// Those whose triggers do not all have one `order`.
    pub ordered: EventSet,
    /// By event, each `order` that its triggers have, from the lowest.
    pub trigger_orders: Vec<Vec<i32>>,
    /// Whether using a move takes more than PP and cooldowns: a cost, a streak, parts, or a condition.
    pub restricts_moves: bool,
    /// Whether a move is aimed or struck in any but the plain way: by a board, a taunt, a volley or a fixed term.
    pub is_tactical: bool,
    /// Whether any formula calls `damageTaken`.
    pub counts_damage: bool,
    /// Whether it does, or any but the victim may hear of damage.
    pub watches_damage: bool,
    /// Worked out once for each monster, as `self`.
    pub fixed: Vec<Expr>,
    pub texts: Texts,
    /// Listed only in a traced game.
    pub mechanisms: Vec<Mechanism>,
    /// A formula from the command line.
    pub question: Option<Expr>,
    /// Those of a script from the command line.
    pub orders: Vec<script::Orders<suite::Assertion>>,
}

#[derive(Debug)]
pub struct Rules {
    pub turn_system: TurnSystem,
    pub active: usize,
    pub switching: bool,
    pub hp_stat: StatId,
    pub speed_stat: StatId,
    pub default_stat_formula: Expr,
    pub stages: Stages,
    pub damage: Expr,
    pub hit_chance: Expr,
    pub crit_chance: Expr,
    pub crit_multiplier: Expr,
    pub hit_types: Vec<HitType>,
    pub min_damage: i32,
    pub pp: bool,
    pub cooldowns: bool,
    pub fallback_move: Option<MoveId>,
    pub bar_size: f64,
    pub bar_fill: Expr,
    pub bar_start: Expr,
    pub finishes_last_move: bool,
    pub turn_limit: Option<u32>,
    pub start_fields: Vec<StartField>,
    pub round: Option<Round>,
    pub tie_break: Option<Expr>,
    pub one_blow: bool,
    pub resources: Table<ResourceId, Resource>,
    pub terms: Table<TermId, TermRule>,
    pub commands: Vec<MoveId>,
    pub wait_scale: i32,
    pub has_stalemate: bool,
    pub is_volley: bool,
    pub board: Option<Board>,
    pub summons: Table<SummonId, Summon>,
    pub strong_message: Message,
    pub weak_message: Message,
    pub immune_message: Message,
}

/// A round of several actions, each of which is a turn.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub actions: u32,
    pub has_switch_phase: bool,
    pub synchronizes: bool,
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
    pub fn total(self, contributions: impl Iterator<Item = f64>) -> f64 {
        if self.is_product { contributions.product() } else { contributions.fold(0.0, |all, it| all + it) }
    }
}

/// What makes a team legal.
#[derive(Debug)]
pub struct TeamRules {
    pub min: usize,
    pub max: usize,
    pub species_clause: bool,
    pub item_clause: bool,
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

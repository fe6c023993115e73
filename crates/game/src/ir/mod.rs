//! The compiled game. Everything is found by index; text is kept only as
//! interned symbols, to be compared or shown.

mod allowed;
mod arguments;
mod board;
pub mod campaign;
mod derived;
mod effect;
mod entries;
mod expr;
pub mod folding;
mod growth;
mod ids;
pub mod lists;
pub mod math;
mod rules;
pub mod rulings;
mod scheduler;
pub mod script;
mod sets;
mod specialised;
pub mod suite;
mod texts;
mod trace;
mod trigger;
mod upkeep;

pub use allowed::{Allowed, BannedBy};
pub use arguments::Arguments;
pub use board::{Board, Cell};
pub use derived::{DerivedValues, Recipe};
pub use effect::{
    Action, ApplyStatus, Arc, Delay, Effect, FieldFilter, MoveSource, PickedMove, SetField, StatusFilter,
    StatusGroup, TransferStatus, UseMove,
};
pub use entries::{
    Category, Charge, Element, Field, FieldRule, FieldRuleSet, Grant, HitType, Label, Lasting, Member,
    Modifier, Move, Passive, Species, Status, Summon, Team,
};
pub use expr::{Bounds, Chain, Expr, Fork, Inputs, Local, MoveValue, Operand, Query, RareFunction, Step};
pub use growth::{Form, Growth, Unlock};
pub use ids::{
    AbilityId, CategoryId, EncounterId, FieldId, Id, ItemId, ListId, MoveId, ResourceId, SpeciesId, StatId,
    StatusId, SummonId, Table, TermId, TypeId,
};
pub use rules::{
    DamageRules, DamageStep, MoveRules, Resource, Rules, Stages, StartField, Stat, StatRules, StatStep,
    TeamRules, TermRule, WrittenStep,
};
pub use scheduler::{ActionBar, ActionValue, Rounds, Scheduler, SpeedOrder};
pub use sets::{EventSet, IdSet};
pub use specialised::Specialised;
pub use texts::{Message, Names, Piece, SIDE_NAMES, Sym, Texts};
pub use trace::{Mechanism, MechanismKind, Probe, Tracing};
pub use trigger::{Trigger, TriggerKey, Triggers};
pub use upkeep::Upkeep;

#[derive(Debug)]
pub struct Game {
    pub name: Option<String>,
    pub rules: Rules,
    /// Under the rule set in force, if there is one.
    pub team_rules: TeamRules,
    pub allowed: Allowed,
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
    /// The events whose triggers do not all have one `order`.
    pub ordered: EventSet,
    /// By event, each `order` that its triggers have, from the lowest.
    pub trigger_orders: Vec<Vec<i32>>,
    /// Whether using a move takes more than PP and cooldowns: a cost, a streak, parts, or a move's `requires`.
    pub restricts_moves: bool,
    /// Whether a move is aimed or struck in any but the plain way: by a board, a taunt, a redirection, a volley, a
    /// fixed term, or a formula for its type or its accuracy.
    pub is_tactical: bool,
    /// Whether any ability, item or field grants a status.
    pub has_grants: bool,
    /// Whether any status draws moves to its holder.
    pub has_redirects: bool,
    /// Whether any formula calls `damageTaken`.
    pub counts_damage: bool,
    /// Whether any formula reads `chosenMove`.
    pub reads_choices: bool,
    /// Whether damage matters to anything but its victim: to `damageTaken`, or to a trigger of another monster.
    pub watches_damage: bool,
    /// The parts of formulas that never change for a monster. Each is worked out once, with that monster as `self`.
    pub fixed: Vec<Expr>,
    pub texts: Texts,
    /// Listed only in a traced game.
    pub mechanisms: Vec<Mechanism>,
    /// A formula from the command line.
    pub question: Option<Expr>,
    /// The orders of a script from the command line.
    pub orders: Vec<script::Orders<suite::Assertion>>,
    /// Only players read them.
    pub lists: Table<ListId, lists::PriorityList>,
    /// Those of the enemies' teams.
    pub encounters: Table<EncounterId, campaign::Encounter>,
}

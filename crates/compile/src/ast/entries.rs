//! The entries of the list files.

use tiltyard_game::vocabulary::{
    DurationUnit, FieldScope, HitAccuracy, Inheritance, MoveTarget, Parts, Stacking, StatusKind,
};
use tiltyard_syntax::source::{Setting, Span};

use super::{
    Entry, Form, FormulaId, Grant, Map, Maybe, MaybeExt, MessageId, Name, PerStack, StatBonus, Trigger,
    Unlock,
};

#[derive(Debug)]
pub struct Species {
    pub entry: Entry,
    pub types: Vec<Name>,
    pub base_stats: Map<f64>,
    /// The key of `base_stats`, if they could all be read.
    pub base_stats_key: Option<Span>,
    pub stat_factors: Map<f64>,
    pub enemy_only: Maybe<bool>,
    pub tier: Option<Name>,
    pub terms: Map<f64>,
    pub abilities: Vec<Name>,
    pub moves: Vec<Name>,
    pub forms: Vec<Form>,
    pub move_unlocks: Vec<Unlock>,
    pub ability_unlocks: Vec<Unlock>,
    pub image: Option<Name>,
}

impl Species {
    pub fn form(&self, name: &str) -> Option<usize> {
        self.forms.iter().position(|form| form.name.as_ref().is_some_and(|own| own.value == name))
    }

    /// The form that one grows out of.
    pub fn parent(&self, form: usize) -> Option<usize> {
        self.forms[form].after.as_ref().map_or(form.checked_sub(1), |name| self.form(&name.value))
    }

    /// The forms that it can have reached at a level, less those that another of them grows out of.
    pub fn furthest(&self, level: i32) -> Vec<usize> {
        let reached =
            || (0..self.forms.len()).filter(|&at| at == 0 || self.forms[at].min_level.value() <= Some(level));
        let parents: Vec<_> = reached().filter_map(|at| self.parent(at)).collect();
        reached().filter(|at| !parents.contains(at)).collect()
    }
}

#[derive(Debug)]
pub struct Move {
    pub entry: Entry,
    pub element: Option<Name>,
    pub category: Option<Name>,
    /// Absent also where it is the plain constant 0.
    pub power: Maybe<FormulaId>,
    pub accuracy: Maybe<f64>,
    pub priority: Maybe<i32>,
    pub pp: Maybe<i32>,
    pub consumable: Maybe<bool>,
    pub cooldown: Maybe<i32>,
    pub target: Maybe<MoveTarget>,
    pub hits: Maybe<FormulaId>,
    pub hit_accuracy: Maybe<HitAccuracy>,
    pub type_formula: Maybe<FormulaId>,
    pub accuracy_formula: Maybe<FormulaId>,
    pub repeats_damage: Maybe<bool>,
    pub effectiveness: Maybe<FormulaId>,
    pub crit_bonus: Maybe<FormulaId>,
    pub ignore_defense: Maybe<FormulaId>,
    pub charge: Option<Charge>,
    pub flags: Vec<Name>,
    pub costs: Map<FormulaId>,
    pub terms: Map<FormulaId>,
    pub requires: Maybe<FormulaId>,
    pub max_targets: Maybe<i32>,
    pub range: Maybe<i32>,
    pub pattern: Option<Name>,
    pub unblockable: Maybe<bool>,
    pub wind_up: Maybe<FormulaId>,
    pub recipe: Option<Recipe>,
    pub triggers: Vec<Trigger>,
}

/// How a move is derived from others.
#[derive(Debug)]
pub struct Recipe {
    pub parts: Maybe<Parts>,
    pub condition: Maybe<FormulaId>,
    pub element: Maybe<FormulaId>,
    pub category: Maybe<FormulaId>,
    pub accuracy: Maybe<FormulaId>,
    pub priority: Maybe<FormulaId>,
    pub inherits: Vec<Setting<Inheritance>>,
}

#[derive(Debug)]
pub struct Charge {
    pub turns: Maybe<i32>,
    pub message: Maybe<MessageId>,
    pub invulnerable: Maybe<bool>,
    pub skip_if: Maybe<FormulaId>,
}

/// An ability or an item, or that part of a status or a field.
#[derive(Debug)]
pub struct Passive {
    pub entry: Entry,
    pub modifiers: Map<FormulaId>,
    pub terms: Map<FormulaId>,
    pub natural_stages: Map<i32>,
    pub grants: Vec<Grant>,
    /// Only an item has it.
    pub permanent: Maybe<bool>,
    pub triggers: Vec<Trigger>,
}

/// How long a status or a field lasts, and how it stacks.
#[derive(Debug)]
pub struct Lasting {
    pub duration: Maybe<FormulaId>,
    pub unit: Maybe<DurationUnit>,
    pub stacking: Maybe<Stacking>,
    pub max_stacks: Maybe<i32>,
    pub start_message: Maybe<MessageId>,
    pub end_message: Maybe<MessageId>,
}

#[derive(Debug)]
pub struct Status {
    pub passive: Passive,
    pub lasting: Lasting,
    pub kind: Maybe<StatusKind>,
    pub kept_on_bench: Maybe<bool>,
    pub counter: Maybe<FormulaId>,
    pub block_move: Maybe<FormulaId>,
    pub traps: Maybe<bool>,
    pub forces_move: Maybe<bool>,
    pub decoy: Maybe<bool>,
    pub redirects: Maybe<FormulaId>,
    pub types: Vec<Name>,
    pub base_stats: Map<f64>,
    pub team_limit: Maybe<i32>,
    pub taunts: Maybe<bool>,
    pub skips_turn: Maybe<bool>,
    pub parries: Maybe<bool>,
    pub per_stack: Option<PerStack>,
    pub bonuses: Vec<StatBonus>,
    pub flags: Vec<Name>,
    pub immune_types: Vec<Name>,
}

#[derive(Debug)]
pub struct Field {
    pub passive: Passive,
    pub lasting: Lasting,
    pub scope: Maybe<FieldScope>,
    pub group: Option<Name>,
    pub selectable: Maybe<bool>,
    pub rules: FieldRules,
}

#[derive(Debug)]
pub struct FieldRules {
    pub damage: Maybe<FormulaId>,
    pub hit_chance: Maybe<FormulaId>,
    pub crit_chance: Maybe<FormulaId>,
    pub crit_multiplier: Maybe<FormulaId>,
    pub bar_fill: Maybe<FormulaId>,
    pub reverse_speed: Maybe<bool>,
    pub disable_items: Maybe<FormulaId>,
    pub disable_abilities: Maybe<FormulaId>,
    pub block_move: Maybe<FormulaId>,
    pub block_move_message: Maybe<MessageId>,
    pub block_status: Maybe<FormulaId>,
    pub block_status_message: Maybe<MessageId>,
    pub block_stage: Maybe<FormulaId>,
    pub block_stage_message: Maybe<MessageId>,
}

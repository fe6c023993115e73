//! The rules, the types and the teams.

use tiltyard_game::vocabulary::{AtZero, Color, Combine, Contributors, StartSide, Strike, TurnSystem};
use tiltyard_syntax::source::Span;

use super::{Board, Entry, FormulaId, Map, Maybe, MessageId, Name, Pattern, Ruleset, Summon};

#[derive(Debug)]
pub struct Rules {
    pub span: Span,
    pub name: Option<Name>,
    pub turn_system: Maybe<TurnSystem>,
    pub team_min: Maybe<i32>,
    pub team_max: Maybe<i32>,
    pub active: Maybe<i32>,
    pub species_clause: Maybe<bool>,
    pub item_clause: Maybe<bool>,
    pub choose_leads: Maybe<bool>,
    pub switching: Maybe<bool>,
    pub passing: Maybe<bool>,
    pub faint_ends_turn: Maybe<bool>,
    pub level_min: Maybe<i32>,
    pub level_max: Maybe<i32>,
    pub level_default: Maybe<i32>,
    pub rulesets: Vec<Ruleset>,
    pub max_moves: Maybe<i32>,
    pub held_items: Maybe<bool>,
    pub stats: Vec<Entry>,
    /// For each stat, the base value of a species that gives none.
    pub usual_bases: Vec<Maybe<f64>>,
    pub hp_stat: Option<Name>,
    pub speed_stat: Option<Name>,
    pub stat_formulas: Map<FormulaId>,
    pub default_stat_formula: Maybe<FormulaId>,
    /// 0 when the game has no stat points.
    pub points_total: Maybe<i32>,
    pub points_per_stat: Maybe<i32>,
    pub stage_min: Maybe<i32>,
    pub stage_max: Maybe<i32>,
    pub stage_multiplier: Maybe<FormulaId>,
    pub categories: Vec<Category>,
    pub before_damage: Vec<StatStep>,
    pub damage: Maybe<FormulaId>,
    pub after_damage: Vec<DamageStep>,
    pub hit_chance: Maybe<FormulaId>,
    pub crit_chance: Maybe<FormulaId>,
    pub crit_multiplier: Maybe<FormulaId>,
    pub hit_types: Vec<HitType>,
    pub min_damage: Maybe<i32>,
    pub pp: Maybe<bool>,
    pub cooldowns: Maybe<bool>,
    pub fallback_move: Option<Name>,
    pub bar_size: Maybe<f64>,
    pub bar_fill: Maybe<FormulaId>,
    pub bar_start: Maybe<FormulaId>,
    pub finish_last_move: Maybe<bool>,
    pub turn_limit: Maybe<i32>,
    pub start_fields: Vec<StartField>,
    pub round: Option<Round>,
    pub tie_break: Maybe<FormulaId>,
    pub one_blow: Maybe<bool>,
    pub miss_allies: Maybe<bool>,
    pub resources: Vec<Resource>,
    pub terms: Vec<TermRule>,
    pub formulas: Vec<NamedFormula>,
    pub commands: Vec<Name>,
    pub ability_optional: Maybe<bool>,
    pub wait_scale: Maybe<i32>,
    pub stalemate: Maybe<bool>,
    pub strike: Maybe<Strike>,
    pub board: Option<Board>,
    pub patterns: Vec<Pattern>,
    pub summons: Vec<Summon>,
    pub bonus_formulas: Map<FormulaId>,
}

#[derive(Debug)]
pub struct Round {
    pub span: Span,
    pub actions: Maybe<i32>,
    pub switch_phase: Maybe<bool>,
    pub synchronize: Maybe<bool>,
}

#[derive(Debug)]
pub struct Resource {
    pub entry: Entry,
    pub max: Maybe<i32>,
    pub start: Maybe<i32>,
    pub cost: Maybe<FormulaId>,
    pub overdraw: Maybe<bool>,
    pub at_zero: Maybe<AtZero>,
}

#[derive(Debug)]
pub struct TermRule {
    pub entry: Entry,
    pub combine: Maybe<Combine>,
    pub from: Maybe<Contributors>,
    pub fixed: Maybe<bool>,
}

#[derive(Debug)]
pub struct NamedFormula {
    pub entry: Entry,
    pub parameters: Vec<Name>,
    pub body: Maybe<FormulaId>,
}

#[derive(Debug)]
pub struct Category {
    pub entry: Entry,
    pub attack: Option<Name>,
    pub defense: Option<Name>,
    pub raw: Maybe<bool>,
}

impl Category {
    pub fn deals_damage(&self) -> bool {
        self.attack.is_some() && self.defense.is_some()
    }
}

#[derive(Debug)]
pub struct HitType {
    pub entry: Entry,
    pub chance: Maybe<FormulaId>,
    pub multiplier: Maybe<FormulaId>,
    pub message: Maybe<MessageId>,
    pub cancels_crit: Maybe<bool>,
}

#[derive(Debug)]
pub struct StartField {
    pub field: Option<Name>,
    pub side: Maybe<StartSide>,
    pub duration: Maybe<FormulaId>,
    pub permanent: Maybe<bool>,
}

#[derive(Debug, Default)]
pub struct Types {
    pub list: Vec<(Entry, Maybe<Color>)>,
    /// By attacking type, then by defending type.
    pub chart: Vec<(Name, Map<f64>)>,
    pub strong: Maybe<MessageId>,
    pub weak: Maybe<MessageId>,
    pub immune: Maybe<MessageId>,
}

#[derive(Debug)]
pub struct Team {
    /// The whole file, or its start if it could not be read.
    pub span: Span,
    /// Its file's name without the extension, by which it is asked for.
    pub stem: String,
    /// The one that it is for.
    pub ruleset: Option<Name>,
    pub list: Option<Name>,
    /// Its encounter's reinforcements are last.
    pub members: Vec<Member>,
    pub bag: Map<i32>,
    pub encounter: Option<super::campaign::Encounter>,
    /// The key of the list of members, or else the opening bracket.
    pub members_span: Span,
}

#[derive(Debug)]
pub struct Member {
    pub span: Span,
    pub species: Option<Name>,
    pub nickname: Option<Name>,
    pub level: Maybe<i32>,
    pub ability: Option<Name>,
    pub item: Option<Name>,
    pub attachment: Option<Name>,
    pub moves: Vec<Name>,
    pub points: Map<i32>,
    pub stats: Map<f64>,
    pub form: Option<Name>,
    /// A column and a row.
    pub slot: Maybe<[i32; 2]>,
    pub list: Option<Name>,
}

#[derive(Debug)]
pub struct StatStep {
    pub condition: Maybe<FormulaId>,
    pub attack: Maybe<FormulaId>,
    pub defense: Maybe<FormulaId>,
}

#[derive(Debug)]
pub struct DamageStep {
    pub condition: Maybe<FormulaId>,
    pub damage: Maybe<FormulaId>,
}

//! A Pictuary file as it was read: whatever is here has known names and usable values.

use serde_json::Value;
use tiltyard_syntax::source::{Setting, Span};

use crate::ast::Name;
use crate::dialect::pictuary::vocabulary::{
    Category, CounterType, FieldTarget, Target, TargetMove, TriggerEvent,
};

pub struct Monster {
    pub span: Span,
    pub name: Name,
    pub description: Option<Name>,
    pub tier: Option<Name>,
    pub types: Vec<String>,
    pub stats: Vec<(&'static str, Setting<f64>)>,
    /// The key of its stats.
    pub stats_key: Span,
    /// Its nature's, by stat.
    pub factors: Value,
    pub ability: Option<Ability>,
    pub moves: Vec<Move>,
}

pub struct Move {
    pub span: Span,
    pub name: Name,
    pub description: Option<Name>,
    pub element: Option<String>,
    pub category: Category,
    pub power: Setting<f64>,
    pub accuracy: f64,
    pub pp: i32,
    pub priority: i32,
    pub flags: Vec<Name>,
    pub blocks: Vec<Block>,
    /// Whether every block could be read, as a lint that reasons from what it lacks needs.
    pub is_whole: bool,
}

impl Move {
    pub fn flag(&self, name: &str) -> Option<&Name> {
        self.flags.iter().find(|flag| flag.value == name)
    }
}

pub struct Ability {
    pub span: Span,
    pub name: Name,
    pub description: Option<Name>,
    pub reactions: Vec<Reaction>,
}

/// The blocks of an ability that share an event.
pub struct Reaction {
    pub event: TriggerEvent,
    pub event_span: Span,
    pub test: Option<Test>,
    pub test_span: Span,
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub struct Block {
    pub span: Span,
    /// Of its `type`.
    pub head: Span,
    pub when: Setting<When>,
    pub target: Target,
    pub does: Does,
}

#[derive(Clone, PartialEq)]
pub enum Does {
    /// Damage by the rules' formula; the user regains the share `drain` of it.
    Strike {
        multiplier: f64,
        drain: f64,
    },
    Hurt(Amount),
    /// A share of the damage dealt.
    Recoil(f64),
    /// Stages, by stat.
    Stats(Vec<(&'static str, i32)>),
    Inflict {
        status: String,
        chance: f64,
    },
    Heal(Amount),
    Pp(i32, TargetMove),
    Disable(TargetMove),
    Field {
        id: String,
        side: FieldTarget,
        stackable: bool,
    },
    Counter(CounterType, f64),
    Priority(i32),
    /// `None` is every status.
    Cure(Option<String>),
    Override(Override),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    Hp(f64),
    /// Of max HP.
    Percent(f64),
}

/// A mechanic with a value that it takes.
#[derive(Clone, PartialEq)]
pub enum Override {
    /// What becomes of the chance, as a formula.
    CritsDealt(&'static str),
    CritsTaken(&'static str),
    StatusImmunity(Vec<String>),
    TypeImmunity(Vec<String>),
    Reflection(f64),
    /// A multiplier, as are the next four.
    Healing(f64),
    DamageTaken(f64),
    DamageDealt(f64),
    StatusEffect(String, f64),
    StatChanges(f64),
    /// Added.
    Priority(i32),
    /// First or last.
    Bracket(bool),
    SureHit,
    ContactDamage(Amount),
    DrainInversion,
    WeatherImmunity,
    Absorption,
    Redirection,
    /// `None` is each move's type.
    TypeChange(Option<String>),
    ExtraTurn,
}

#[derive(Clone, PartialEq)]
pub enum When {
    Always,
    If(Test),
    WhileFrozen,
    On(TriggerEvent),
    Charging,
    AfterCharging,
    ThisTurn,
    /// So many turns from now; 0 is the end of this one.
    Later(i32),
    RestOfBattle,
}

#[derive(Clone, PartialEq)]
pub enum Test {
    LowHp,
    HighHp,
    FullHp,
    Damaged,
    Afflicted,
    Status(String),
    Weather(String),
    Luck(bool),
    Contact,
    Category(Category),
    MoveType(String),
    NotSuperEffective,
}

impl Test {
    pub fn is_about_move(&self) -> bool {
        matches!(self, Self::Contact | Self::Category(_) | Self::MoveType(_) | Self::NotSuperEffective)
    }
}

impl Block {
    pub fn test(&self) -> Option<Test> {
        match &self.when.value {
            When::If(test) => Some(test.clone()),
            When::WhileFrozen => Some(Test::Status("freeze".into())),
            _ => None,
        }
    }

    pub fn is_aimed_at_opponent(&self) -> bool {
        matches!(self.target, Target::Opponent | Target::Attacker) && !matches!(self.does, Does::Field { .. })
    }
}

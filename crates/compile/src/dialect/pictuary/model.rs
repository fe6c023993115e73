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
    /// Of its category, if that is written.
    pub category_span: Option<Span>,
    pub power: Setting<f64>,
    pub accuracy: Setting<f64>,
    pub pp: i32,
    pub priority: Setting<i32>,
    pub flags: Vec<Name>,
    /// In place of the 2 to 5 of the flag `multiHit`.
    pub hits: Option<Setting<i32>>,
    pub blocks: Vec<Block>,
    /// The bracket that opens the list of its blocks, if one is written.
    pub list_opening: Option<Span>,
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
    /// Whether every trigger and block could be read.
    pub is_whole: bool,
}

/// The blocks of an ability that share an event.
pub struct Reaction {
    /// With `always`, its blocks hold while its tests do.
    pub event: TriggerEvent,
    pub event_span: Span,
    pub tests: Vec<Test>,
    pub test_span: Span,
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub struct Block {
    pub span: Span,
    /// Of its `type`.
    pub head: Span,
    pub when: Setting<When>,
    /// Whether its condition says whom it tests, as `ifUserBurned` does.
    pub names_subject: bool,
    pub target: Target,
    /// Of its target, if that is written.
    pub target_span: Option<Span>,
    pub does: Does,
    /// Of its formula or its mechanic, if that is written.
    pub word_span: Option<Span>,
    /// The `value` of `standard` damage, which has no use for one.
    pub spare_value: Option<Setting<f64>>,
    /// In percent, and under 100. That of a status is in `does`.
    pub chance: Option<f64>,
    /// How long it lasts; 0 is the rest of this turn.
    pub turns: Option<Setting<i32>>,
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
    /// A share of the damage dealt, which the user regains.
    Drain(f64),
    /// Stages, by stat.
    Stats(Vec<(&'static str, i32)>),
    Inflict {
        status: String,
        chance: f64,
        /// Whether the monster also loses its move on the turn that it gets the status.
        costs_move: bool,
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
    /// Moves cannot miss it.
    SureHit,
    /// Its moves cannot miss.
    SureAim,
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
    Critical,
    /// In percent.
    Chance(f64),
    /// A test of the opponent's HP or status.
    Opponent(Box<Test>),
}

impl When {
    pub fn test(&self) -> Option<Test> {
        match self {
            Self::If(test) => Some(test.clone()),
            Self::WhileFrozen => Some(Test::Status("freeze".into())),
            _ => None,
        }
    }
}

impl Test {
    pub fn is_about_move(&self) -> bool {
        matches!(
            self,
            Self::Contact | Self::Category(_) | Self::MoveType(_) | Self::NotSuperEffective | Self::Critical
        )
    }

    /// Whether it is of a monster's HP or status, and so could be of either monster.
    pub fn is_about_monster(&self) -> bool {
        matches!(self, Self::LowHp | Self::HighHp | Self::FullHp | Self::Afflicted | Self::Status(_))
    }
}

impl Block {
    /// One that has no condition, and of which nothing else is written.
    pub fn plain(span: Span, target: Target, does: Does) -> Self {
        Self {
            span,
            head: span,
            when: Setting { value: When::Always, span, key: None },
            names_subject: false,
            target,
            target_span: None,
            does,
            word_span: None,
            spare_value: None,
            chance: None,
            turns: None,
        }
    }

    /// For the second of two triggers that one block needs, as its chance is rolled once.
    pub fn without_chance(&self) -> Self {
        Self { chance: None, ..self.clone() }
    }

    /// Whether it runs with every hit of its move.
    pub fn is_certain(&self) -> bool {
        self.chance.is_none()
            && matches!(self.when.value, When::Always | When::AfterCharging | When::On(TriggerEvent::OnHit))
    }

    /// Whether it takes HP from a monster other than its user.
    pub fn deals_damage(&self) -> bool {
        matches!(self.does, Does::Strike { .. } | Does::Hurt(_)) && self.target != Target::Own
    }

    /// Where to point at its target.
    pub fn target_place(&self) -> Span {
        self.target_span.unwrap_or(self.head)
    }

    pub fn test(&self) -> Option<Test> {
        self.when.value.test()
    }

    pub fn is_aimed_at_opponent(&self) -> bool {
        matches!(self.target, Target::Opponent | Target::Attacker) && !matches!(self.does, Does::Field { .. })
    }
}

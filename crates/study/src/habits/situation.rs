//! What may be true when a monster chooses, and how a designer would say it.

use serde::{Deserialize, Serialize};
use tiltyard_game::ir::{Game, Label};
use tiltyard_game::vocabulary::Kind;

/// A sort of situation. Of two that tell as much, the earlier is shown. One about an enemy or an ally is true if it is
/// of any on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SituationKind {
    KnocksOut,
    NoEffect,
    SuperEffective,
    Resisted,
    OtherKnocksOut,
    OtherSuperEffective,
    /// For switching and passing, as is the next.
    AnyKnocksOut,
    AnySuperEffective,
    UserLowHp,
    UserHurt,
    EnemyLowHp,
    EnemyHurt,
    AllyLowHp,
    UserStatus,
    EnemyStatus,
    AllyStatus,
    Field,
    UserField,
    EnemyField,
    UserRaised,
    UserLowered,
    EnemyRaised,
    EnemyLowered,
    ResourceLow,
    ResourceHigh,
    FirstTurn,
    UserFullHp,
    EnemyFullHp,
    UserShield,
    EnemyCharging,
    Threatened,
    Slower,
    UserLast,
    EnemyLast,
    TeammateFainted,
    SeveralEnemies,
    UserSpecies,
    UserAbility,
    UserItem,
    EnemySpecies,
    EnemyType,
    EnemyAbility,
    EnemyItem,
}

/// With the place of the entry that it is about, or 0 if there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Situation(pub SituationKind, pub u32);

impl From<SituationKind> for Situation {
    fn from(kind: SituationKind) -> Self {
        Self(kind, 0)
    }
}

impl SituationKind {
    /// The kind of entry that it is about.
    pub(super) fn subject(self) -> Option<Kind> {
        use SituationKind::*;
        Some(match self {
            UserStatus | EnemyStatus | AllyStatus => Kind::Status,
            Field | UserField | EnemyField => Kind::Field,
            UserRaised | UserLowered | EnemyRaised | EnemyLowered => Kind::Stat,
            ResourceLow | ResourceHigh => Kind::Resource,
            UserSpecies | EnemySpecies => Kind::Species,
            UserAbility | EnemyAbility => Kind::Ability,
            UserItem | EnemyItem => Kind::Item,
            EnemyType => Kind::Type,
            _ => return None,
        })
    }
}

impl Situation {
    pub fn subject(self, game: &Game) -> Option<Label> {
        let at = self.1 as usize;
        match self.0.subject()? {
            Kind::Status => game.statuses.get(at).map(|status| status.passive.label),
            Kind::Field => game.fields.get(at).map(|field| field.passive.label),
            Kind::Stat => game.stats.get(at).map(|stat| stat.label),
            Kind::Resource => game.rules.resources.get(at).map(|resource| resource.label),
            Kind::Species => game.species.get(at).map(|own| Label { id: own.id, name: own.names.plain }),
            Kind::Ability => game.abilities.get(at).map(|ability| ability.label),
            Kind::Item => game.items.get(at).map(|item| item.label),
            _ => game.types.get(at).map(|element| Label { id: element.id, name: element.id }),
        }
    }

    /// To follow "when".
    pub fn in_words(self, game: &Game) -> String {
        use SituationKind::*;
        let name = self.subject(game).map_or("", |label| &game.texts[label.name]);
        let enemy =
            if game.rules.active == 1 && game.rules.summons.is_empty() { "the enemy" } else { "an enemy" };
        match self.0 {
            KnocksOut => "it would knock out".into(),
            NoEffect => "the type chart stops it".into(),
            SuperEffective => "it is super effective".into(),
            Resisted => "it is resisted".into(),
            OtherKnocksOut => "only another move would knock out".into(),
            OtherSuperEffective => "only another move is super effective".into(),
            AnyKnocksOut => "a move would knock out".into(),
            AnySuperEffective => "a move is super effective".into(),
            UserLowHp => "the user is under a third of its HP".into(),
            UserHurt => "the user is under two thirds of its HP".into(),
            UserFullHp => "the user is at full HP".into(),
            EnemyLowHp => format!("{enemy} is under a third of its HP"),
            EnemyHurt => format!("{enemy} is under two thirds of its HP"),
            EnemyFullHp => format!("{enemy} is at full HP"),
            AllyLowHp => "an ally is under a third of its HP".into(),
            UserStatus | UserAbility => format!("the user has {name}"),
            EnemyStatus | EnemyAbility => format!("{enemy} has {name}"),
            AllyStatus => format!("an ally has {name}"),
            Field => format!("{name} is up"),
            UserField => format!("{name} is up on the user's side"),
            EnemyField => format!("{name} is up on the enemy's side"),
            UserRaised => format!("the user's {name} is raised"),
            UserLowered => format!("the user's {name} is lowered"),
            EnemyRaised => format!("{enemy}'s {name} is raised"),
            EnemyLowered => format!("{enemy}'s {name} is lowered"),
            ResourceLow => format!("the user is under a third of its {name}"),
            ResourceHigh => format!("the user is over two thirds of its {name}"),
            FirstTurn => "it is the user's first turn out".into(),
            UserShield => "the user has a shield".into(),
            EnemyCharging => format!("{enemy} is charging a move"),
            Threatened => format!("{enemy} could knock the user out"),
            Slower => format!("the user is slower than {enemy}"),
            UserLast => "the user is the last of its team".into(),
            EnemyLast => "the enemy is the last of its team".into(),
            TeammateFainted => "a teammate has fainted".into(),
            SeveralEnemies => "several enemies are on the field".into(),
            UserSpecies => format!("the user is {name}"),
            EnemySpecies => format!("{enemy} is {name}"),
            UserItem => format!("the user holds {name}"),
            EnemyItem => format!("{enemy} holds {name}"),
            EnemyType => format!("{enemy} has the type {name}"),
        }
    }
}

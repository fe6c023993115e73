//! The features that a network can be told of, and the row that each has in one game's networks.
//!
//! A network has the rows that every game has, and then some for each stat, resource and entry. So an entry's rows
//! can be carried by its id to another version of the game.

use tiltyard_game::ir::{Game, Id, Sym};

use super::network::RowId;

/// Declares an enum, with the list and the number of its variants.
macro_rules! counted {
    ($(#[$doc:meta])* $name:ident { $($(#[$own:meta])* $variant:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$own])* $variant),* }

        impl $name {
            pub const ALL: [Self; Self::COUNT as usize] = [$(Self::$variant),*];
            pub const COUNT: u32 = [$(Self::$variant),*].len() as u32;
        }
    };
}

counted!(
    /// What a monster is to the item that is being scored.
    Role {
        /// The one that chooses; or to a forecast, one on the field.
        Actor,
        Enemy,
        /// Another on the actor's side of the field.
        Ally,
        EnemyTarget,
        AllyTarget,
        /// One that would come in; or to a forecast, one on the bench.
        Benched,
    }
);

counted!(
    /// A number about one monster. It has rows for each [`Role`].
    OfMonster {
        Hp,
        Shield,
        IsCharging,
        IsSummon,
        IsNew,
        /// The time to its next turn, where monsters take turns of their own.
        Wait,
        Column,
        // Against the enemies on the field.
        Deals,
        Takes,
        DealsOfRest,
        TakesOfRest,
        IsFaster,
        Duel,
        FellsFirst,
        FallsFirst,
        // Against all the enemies that are left.
        DealsToTeam,
        TakesFromTeam,
        DuelsWithTeam,
    }
);

counted!(
    /// A number about the whole battle, or about one choice.
    General {
        OwnHp,
        EnemyHp,
        OwnCount,
        EnemyCount,
        Lead,
        Turn,
        TurnOfLimit,
        Action,
        AimsAtItself,
        IsPass,
        IsSwitch,
        IsReplacement,
        IsSwitchPhase,
        Worth,
        WorthBelowBest,
        BestWorth,
        Fails,
        DealsNothing,
        Damage,
        DamageOfRest,
        KnockOuts,
        KnocksOutFirst,
        DamageToAllies,
        HitChance,
        Priority,
        Charge,
        Cooldown,
        LastUses,
        IsRepeat,
        Streak,
        /// What allies have already aimed at a target this turn, as a share of its HP.
        PlannedDamage,
    }
);

counted!(
    /// A row that weighs the hidden layer. Each item adds two of them, or `Move` and its move's own.
    Head { Shared, Move, Pass, Switch, Replacement, OnField, OnBench }
);

counted!(
    /// A number that only a party is told of.
    OfRun {
        Progress,
        /// The encounters after this one.
        Ahead,
        Step,
        Phase,
        IsCamp,
        IsConsumable,
    }
);

impl Role {
    /// Only the actor and one enemy are described with their moves, so the rows of a move for two other roles are
    /// free: for how many the bag holds, and for the share of its PP that a member of a party has spent.
    pub const STOCK: Self = Self::Ally;
    pub const SPENT: Self = Self::Benched;
}

/// The rows of a number. It may use them as points between which it is spread, so that its effect can bend.
pub const POINTS: u32 = 5;

counted!(
    /// What has rows of its own.
    Owner { Stat, Resource, Species, Move, Ability, Item, Status, Field }
);

/// The rows of a move. Those for a monster that knows it, has spent it or has just used it follow, for each [`Role`].
#[derive(Clone, Copy)]
pub enum OfMove {
    Chosen,
    Head,
    Planned,
}

impl OfMove {
    pub const COUNT: u32 = Self::Planned as u32 + 1;
}

impl Owner {
    /// For each one.
    #[inline(always)]
    pub const fn rows(self) -> u32 {
        match self {
            Self::Species | Self::Ability | Self::Item => Role::COUNT,
            Self::Stat => 2 * Role::COUNT,
            Self::Status => 3 * Role::COUNT,
            Self::Resource => POINTS * Role::COUNT + 2,
            Self::Move => OfMove::COUNT + 3 * Role::COUNT,
            Self::Field => 9,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Stat => "stats",
            Self::Resource => "resources",
            Self::Species => "species",
            Self::Move => "moves",
            Self::Ability => "abilities",
            Self::Item => "items",
            Self::Status => "statuses",
            Self::Field => "fields",
        }
    }

    /// In the order of their tables.
    pub fn ids(self, game: &Game) -> Vec<Sym> {
        match self {
            Self::Stat => game.stats.iter().map(|stat| stat.label.id).collect(),
            Self::Resource => game.rules.resources.iter().map(|resource| resource.label.id).collect(),
            Self::Species => game.species.iter().map(|species| species.id).collect(),
            Self::Move => game.moves.iter().map(|def| def.label.id).collect(),
            Self::Ability => game.abilities.iter().map(|ability| ability.label.id).collect(),
            Self::Item => game.items.iter().map(|item| item.label.id).collect(),
            Self::Status => game.statuses.iter().map(|status| status.passive.label.id).collect(),
            Self::Field => game.fields.iter().map(|field| field.passive.label.id).collect(),
        }
    }
}

/// The rows that every game has.
pub const COMMON_ROWS: u32 = FIRST_HEAD + Head::COUNT;
pub const FIRST_HEAD: u32 = (General::COUNT + OfMonster::COUNT * Role::COUNT) * POINTS;

/// The name, the first row and the number of rows of each feature that is no entry's. Player files hold these names.
pub fn common_features(layout: &Layout) -> impl Iterator<Item = (String, RowId, u32)> {
    let general = General::ALL.into_iter().map(|feature| (format!("{feature:?}"), feature.row(), POINTS));
    let of_role =
        |role| OfMonster::ALL.map(|feature| (format!("{role:?}.{feature:?}"), feature.row(role), POINTS));
    let heads = Head::ALL.map(|head| (format!("Head.{head:?}"), head.row(), 1));
    let of_run = OfRun::ALL.map(|feature| (format!("Run.{feature:?}"), layout.of_run(feature), POINTS));
    general.chain(Role::ALL.into_iter().flat_map(of_role)).chain(heads).chain(of_run)
}

impl General {
    #[inline(always)]
    pub const fn row(self) -> RowId {
        self as u32 * POINTS
    }
}

impl Head {
    #[inline(always)]
    pub const fn row(self) -> RowId {
        FIRST_HEAD + self as u32
    }
}

impl OfMonster {
    #[inline(always)]
    pub const fn row(self, role: Role) -> RowId {
        (General::COUNT + role as u32 * Self::COUNT + self as u32) * POINTS
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// By [`Owner`].
    starts: [RowId; Owner::COUNT as usize],
    /// Those before the rows of [`OfRun`], which are last.
    pub battle_rows: u32,
    pub rows: u32,
}

impl Layout {
    pub fn of(game: &Game) -> Self {
        let mut rows = COMMON_ROWS;
        let starts = Owner::ALL.map(|owner| {
            let start = rows;
            rows += owner.rows() * owner.ids(game).len() as u32;
            start
        });
        Self { starts, battle_rows: rows, rows: rows + OfRun::COUNT * POINTS }
    }

    #[inline(always)]
    pub fn of_run(&self, feature: OfRun) -> RowId {
        self.battle_rows + feature as u32 * POINTS
    }

    /// The first of those of one entry.
    #[inline(always)]
    pub fn row(&self, owner: Owner, id: impl Id) -> RowId {
        self.row_at(owner, id.index())
    }

    #[inline(always)]
    pub fn row_at(&self, owner: Owner, place: usize) -> RowId {
        self.starts[owner as usize] + owner.rows() * place as u32
    }
}

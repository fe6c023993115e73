//! The kinds of id, and the types of a formula's values.

/// A namespace of ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Stat,
    Category,
    HitType,
    Type,
    Species,
    Move,
    Ability,
    Item,
    Status,
    Field,
    Resource,
    Term,
    Formula,
    Pattern,
    Summon,
    Ruleset,
    /// This and the next three are declared only in other dialects, and never reach a battle.
    Origin,
    /// A sort of creature, which several species may share.
    Lineage,
    Archetype,
    Bonus,
    /// Declared by the name of its file.
    Team,
    /// A priority list, likewise.
    List,
    /// Likewise.
    Campaign,
    /// Declared by use: the `group` of a field.
    Group,
    /// Declared by use: the `flags` of a move.
    Flag,
    /// Fixed by the format.
    StatusKind,
}

impl Kind {
    pub const COUNT: usize = Self::StatusKind as usize + 1;

    /// Those that have entries to describe.
    pub const ENTRIES: [Self; 11] = [
        Self::Species,
        Self::Move,
        Self::Ability,
        Self::Item,
        Self::Status,
        Self::Field,
        Self::Type,
        Self::Stat,
        Self::Category,
        Self::HitType,
        Self::Team,
    ];

    /// The others that can be renamed.
    pub const OTHERS: [Self; 10] = [
        Self::Ruleset,
        Self::List,
        Self::Campaign,
        Self::Resource,
        Self::Term,
        Self::Formula,
        Self::Pattern,
        Self::Summon,
        Self::Group,
        Self::Flag,
    ];

    /// Those that can be banned.
    pub const BANNABLE: [Self; 4] = [Self::Species, Self::Move, Self::Ability, Self::Item];

    /// Those that native files cannot declare.
    pub const FOREIGN: [Self; 4] = [Self::Origin, Self::Lineage, Self::Archetype, Self::Bonus];

    /// Whether each of its ids has an object of its own.
    pub fn is_described(self) -> bool {
        !matches!(self, Self::Group | Self::Flag | Self::StatusKind)
    }

    /// Whether its ids are the names of files, which are the same in every dialect.
    pub fn is_named_by_file(self) -> bool {
        matches!(self, Self::Team | Self::List | Self::Campaign)
    }

    /// Whether formulas write its ids bare, so that they must be simple names.
    pub fn is_simple(self) -> bool {
        matches!(self, Self::Stat | Self::HitType | Self::Resource | Self::Term | Self::Formula)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Stat => "stat",
            Self::Category => "category",
            Self::HitType => "hit type",
            Self::Type => "type",
            Self::Species => "species",
            Self::Move => "move",
            Self::Ability => "ability",
            Self::Item => "item",
            Self::Status => "status",
            Self::Field => "field",
            Self::Resource => "resource",
            Self::Term => "term",
            Self::Formula => "named formula",
            Self::Pattern => "pattern",
            Self::Summon => "summon",
            Self::Ruleset => "rule set",
            Self::Origin => "origin",
            Self::Lineage => "lineage",
            Self::Archetype => "archetype",
            Self::Bonus => "bonus",
            Self::Team => "team",
            Self::List => "priority list",
            Self::Campaign => "campaign",
            Self::Group => "field group",
            Self::Flag => "flag",
            Self::StatusKind => "status kind",
        }
    }

    pub fn plural(self) -> String {
        plural(self.name())
    }

    /// By its name, in the singular or the plural.
    pub fn named(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(['-', '_'], " ");
        match text.trim_end_matches('s') {
            "monster" | "bakemon" => Some(Self::Species),
            "character" | "cast" => Some(Self::Species),
            "skill" => Some(Self::Move),
            "trait" | "passive" => Some(Self::Ability),
            "element" => Some(Self::Type),
            "squad" | "build" => Some(Self::Team),
            "group" => Some(Self::Group),
            "ruleset" => Some(Self::Ruleset),
            "list" => Some(Self::List),
            "formula" => Some(Self::Formula),
            _ => Self::ENTRIES
                .into_iter()
                .chain(Self::OTHERS)
                .chain(Self::FOREIGN)
                .find(|kind| kind.name() == text || kind.plural() == text),
        }
    }

    pub fn an_id(self) -> String {
        format!("{} id", with_article(self.name()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    /// 1 or 0 wherever a number is needed.
    Truth,
    Text,
    Id(Kind),
    Monster,
    /// A conditional whose branches differ in type.
    Mixed,
    /// Of something already reported; it fits anywhere.
    Unknown,
}

impl Type {
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Truth)
    }

    pub fn describe(self) -> String {
        match self {
            Self::Number => "a number".into(),
            Self::Truth => "a truth value".into(),
            Self::Text => "text".into(),
            Self::Id(kind) => kind.an_id(),
            Self::Monster => "a monster".into(),
            Self::Mixed | Self::Unknown => "a value".into(),
        }
    }
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) => format!("{stem}ies"),
        None if noun == "species" => noun.into(),
        None if noun.ends_with('s') => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

pub(super) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

//! The files that a setup is made of, in any dialect.

use tiltyard_game::vocabulary::keys::{self, lists};
use tiltyard_game::vocabulary::{Holder, Key, Kind, Shape};
use tiltyard_syntax::source::{FileId, Span};

pub const TEAMS_FOLDER: &str = "Teams";
pub const TESTS_FOLDER: &str = "Tests";
pub const LISTS_FOLDER: &str = "PriorityLists";
pub const CAMPAIGNS_FOLDER: &str = "Campaigns";
/// Those in which each file is one entry, which goes by the file's name.
pub const NAMED_FOLDERS: [(Kind, &str); 3] =
    [(Kind::Team, TEAMS_FOLDER), (Kind::List, LISTS_FOLDER), (Kind::Campaign, CAMPAIGNS_FOLDER)];

/// Whether it is the name of one of those, in any letter case.
pub fn is_named_folder(name: &str) -> bool {
    NAMED_FOLDERS.iter().any(|(_, own)| own.eq_ignore_ascii_case(name))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DataFile {
    Rules,
    Types,
    Species,
    Moves,
    Abilities,
    Items,
    Statuses,
    Fields,
}

impl DataFile {
    pub const ALL: [Self; 8] = [
        Self::Rules,
        Self::Types,
        Self::Species,
        Self::Moves,
        Self::Abilities,
        Self::Items,
        Self::Statuses,
        Self::Fields,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rules => "Rules.json",
            Self::Types => "Types.json",
            Self::Species => "Bakemons.json",
            Self::Moves => "Moves.json",
            Self::Abilities => "Abilities.json",
            Self::Items => "Items.json",
            Self::Statuses => "Statuses.json",
            Self::Fields => "Fields.json",
        }
    }

    /// The data file of that name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|file| file.name().eq_ignore_ascii_case(name))
    }

    /// Which of some files it is: the one of its exact name, or else the first in another case.
    pub fn position<T>(self, files: &[(String, T)]) -> Option<usize> {
        let exact = files.iter().position(|(path, _)| path == self.name());
        exact.or_else(|| files.iter().position(|(path, _)| Self::named(path) == Some(self)))
    }

    /// The key that its list stands under, if it is a list of entries.
    pub fn list(self) -> Option<&'static Key> {
        match self {
            Self::Rules => None,
            Self::Types => Some(&keys::types::TYPES),
            Self::Species => Some(&lists::SPECIES),
            Self::Moves => Some(&lists::MOVES),
            Self::Abilities => Some(&lists::ABILITIES),
            Self::Items => Some(&lists::ITEMS),
            Self::Statuses => Some(&lists::STATUSES),
            Self::Fields => Some(&lists::FIELDS),
        }
    }

    pub fn holder(self) -> Holder {
        match self {
            Self::Rules | Self::Types | Self::Species => Holder::Game,
            Self::Moves => Holder::Move,
            Self::Abilities => Holder::Ability,
            Self::Items => Holder::Item,
            Self::Statuses => Holder::Status,
            Self::Fields => Holder::Field,
        }
    }

    /// The file in which ids of a kind are declared.
    pub fn of(kind: Kind) -> Option<Self> {
        Self::ALL.into_iter().find(|data| data.declares().contains(&kind))
    }

    /// That of its entries is first.
    pub fn declares(self) -> &'static [Kind] {
        match self {
            Self::Rules => &[
                Kind::Stat,
                Kind::Category,
                Kind::HitType,
                Kind::Resource,
                Kind::Term,
                Kind::Formula,
                Kind::Pattern,
                Kind::Summon,
                Kind::Ruleset,
            ],
            Self::Types => &[Kind::Type],
            Self::Species => &[Kind::Species],
            Self::Moves => &[Kind::Move, Kind::Flag],
            Self::Abilities => &[Kind::Ability],
            Self::Items => &[Kind::Item],
            Self::Statuses => &[Kind::Status],
            Self::Fields => &[Kind::Field, Kind::Group],
        }
    }
}

/// What one of a setup's sources is.
#[derive(Clone, Debug)]
pub enum Part {
    Data(DataFile),
    /// A data file that is not there. Its source is empty, and gives a finding its place.
    Absent(DataFile),
    /// A team, with its file's stem.
    Team(String),
    /// Teams in text form, or else notes. The stem of a file from outside the setup is its path.
    TeamText {
        stem: String,
        is_outside: bool,
    },
    Tests,
    /// A priority list, with its file's stem.
    List(String),
    /// A campaign, likewise.
    Campaign(String),
    /// One species, move or ability, in a dialect that gives each a file of its own.
    Entry,
    /// One of the files that another dialect has under fixed names.
    Named(&'static NamedFile),
    /// A formula from the command line, as a JSON string.
    Question,
    /// A script from the command line, whose orders have formulas.
    Script,
}

impl Part {
    /// The entry that is the whole of a JSON file, and goes by its name.
    pub fn named_entry(&self) -> Option<(Kind, &str)> {
        match self {
            Self::Team(stem) => Some((Kind::Team, stem)),
            Self::List(stem) => Some((Kind::List, stem)),
            Self::Campaign(stem) => Some((Kind::Campaign, stem)),
            _ => None,
        }
    }

    /// Whether an error in it stops more than a team, a campaign or some tests.
    pub fn stops_game(&self) -> bool {
        match self {
            Self::Team(_) | Self::TeamText { .. } | Self::Campaign(_) | Self::Tests => false,
            Self::Named(file) => file.holds == Holds::Game,
            Self::Data(_) | Self::Absent(_) | Self::List(_) | Self::Entry | Self::Question | Self::Script => {
                true
            }
        }
    }
}

/// What a source is to a setup, if it is one of its parts. `parts` are in the order of their files.
pub(crate) fn part_in(parts: &[(FileId, Part)], file: FileId) -> Option<&Part> {
    parts.binary_search_by_key(&file, |&(file, _)| file).ok().map(|at| &parts[at].1)
}

/// Whether an error in a source stops the game. One that a dialect has added to the parts does.
pub(crate) fn stops_game(parts: &[(FileId, Part)], file: FileId) -> bool {
    part_in(parts, file).is_none_or(Part::stops_game)
}

/// Where an error stops the team or the tests at `span`: anywhere in their file, unless it lists separate teams.
pub(crate) fn extent(parts: &[(FileId, Part)], span: Span) -> Span {
    match part_in(parts, span.file) {
        Some(Part::Named(file)) if file.holds == Holds::SeparateTeams => span,
        // An error may stand just after its last character.
        Some(Part::TeamText { .. }) => Span { end: span.end.saturating_add(1), ..span },
        _ => Span::all_of(span.file),
    }
}

/// A file that another dialect has at the top of a setup's folder, under a fixed name.
#[derive(Debug)]
pub struct NamedFile {
    /// Its name without `.json`, which is also the first step of a path into it.
    pub stem: &'static str,
    pub shape: &'static Shape,
    /// The key of its list of entries.
    pub list: Option<&'static Key>,
    pub holds: Holds,
}

/// What a file holds, which settles what an error in it stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Game,
    /// An error stops them all.
    Teams,
    /// An error stops only the one that it is in.
    SeparateTeams,
}

/// A file that is a [`Part::Entry`], once it has been read.
#[derive(Clone, Debug)]
pub struct EntryFile {
    pub id: String,
    pub file: FileId,
    /// The first byte of each entry in it.
    pub offsets: Vec<usize>,
    /// One with errors is left out, and stops nothing else.
    pub is_broken: bool,
}

/// Whether a path has that extension, in any letter case.
pub fn has_ending(path: &str, ending: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
}

/// The stem that the format gives the file of a team of that name, which is safe on Windows.
pub fn as_file_stem(name: &str) -> String {
    let safe = |c: char| if c.is_control() || "<>:\"/\\|?*".contains(c) { '_' } else { c };
    let stem: String = name.trim_start().chars().map(safe).take(100).collect();
    let stem = stem.trim_end_matches(['.', ' ']);
    match stem.to_ascii_lowercase().as_bytes() {
        [] => "Team".into(),
        b"con"
        | b"prn"
        | b"aux"
        | b"nul"
        | [b'c', b'o', b'm', b'1'..=b'9']
        | [b'l', b'p', b't', b'1'..=b'9'] => format!("{stem}_"),
        _ => stem.into(),
    }
}

//! One front end for each format: it checks that format's structure and gives the AST.

pub mod bakemon;
pub mod config;
pub mod hexarena;
mod marks;
pub mod pictuary;
pub mod plans;
mod reader;
mod scalar;
pub mod script;
mod suite;

use serde::{Deserialize, Serialize};
use tiltyard_game::vocabulary::hexarena::Book;
use tiltyard_syntax::source::Content;

use crate::parts::{DataFile, Part, TEAMS_FOLDER, TESTS_FOLDER};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Bakemon,
    Pictuary,
    Hexarena,
}

impl Dialect {
    pub const ALL: [Self; 3] = [Self::Bakemon, Self::Pictuary, Self::Hexarena];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bakemon => "bakemon",
            Self::Pictuary => "pictuary",
            Self::Hexarena => "hexarena",
        }
    }

    /// Other names that a user may give for it.
    pub fn aliases(self) -> &'static [&'static str] {
        if self == Self::Bakemon { &["native"] } else { &[] }
    }

    /// One line, for a list of the dialects.
    pub fn help(self) -> &'static str {
        match self {
            Self::Bakemon => "The native format",
            Self::Pictuary => "One file for each monster, built from blocks",
            Self::Hexarena => "Sixteen books, for squads on a board of hexes",
        }
    }

    /// By its name or an alias.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.name() == name || dialect.aliases().contains(&name))
    }

    /// Going by a setup's files, by their paths from its folder.
    pub fn of(files: &[(String, Content)]) -> Self {
        let is_piclet = |(path, content): &(String, Content)| {
            matches!(Self::Pictuary.part_of(path), Some(Part::Piclet))
                && pictuary::is_recognised(content.text())
        };
        match DataFile::Species.position(files) {
            None if hexarena::are_books(files.iter().map(|(path, _)| &**path)) => Self::Hexarena,
            None if files.iter().any(is_piclet) => Self::Pictuary,
            _ => Self::Bakemon,
        }
    }

    /// What a file is to a setup, given its path from the setup's folder.
    pub fn part_of(self, path: &str) -> Option<Part> {
        let (stem, _) =
            path.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("json"))?;
        match (stem.split_once('/'), DataFile::named(path)) {
            // A leading dot marks an editor's or a file manager's own file.
            _ if path.split('/').any(|name| name.starts_with('.')) => None,
            (None, _) if self == Self::Hexarena => Book::named(path).map(Part::Book),
            (_, Some(data)) if self == Self::Bakemon || pictuary::OWN_FILES.contains(&data) => {
                Some(Part::Data(data))
            }
            (Some((folder, _)), _) if folder.eq_ignore_ascii_case(TESTS_FOLDER) => Some(Part::Tests),
            (Some((folder, inside)), _) if folder.eq_ignore_ascii_case(TEAMS_FOLDER) => {
                (!inside.contains('/')).then(|| Part::Team(inside.into()))
            }
            _ => (self == Self::Pictuary).then_some(Part::Piclet),
        }
    }
}

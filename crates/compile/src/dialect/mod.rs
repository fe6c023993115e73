//! The formats that a setup can be written in. Each has a folder here and implements [`FrontEnd`]; nothing
//! outside that folder knows it. Beside them are the readers of the files that all dialects share.

mod addition;
mod bakemon;
mod campaign;
pub(crate) mod config;
mod front_end;
mod hexarena;
mod lists;
mod pictuary;
pub mod plans;
mod reader;
mod rulings;
mod scalar;
pub(crate) mod script;
mod span_table;
mod suite;
mod table;
pub mod team_text;

pub use addition::{AddError, Addition, Designer, DesignerError, NewEntry};
pub(crate) use bakemon::{extends, read as read_native};
pub use front_end::{
    Declaration, Entries, EntryFiles, Files, FrontEnd, IdKeys, Page, Reference, Relaxation, Section,
    Translation,
};
use serde::{Deserialize, Serialize};
pub use table::{Column, Row, Table};
use tiltyard_syntax::source::Content;

use crate::parts::{CAMPAIGNS_FOLDER, DataFile, Holds, LISTS_FOLDER, Part, TEAMS_FOLDER, TESTS_FOLDER};

/// Declares the enum, its list, and the one match that leads from a variant to its front end.
macro_rules! dialects {
    ($($(#[$attribute:meta])* $variant:ident => $front_end:path,)*) => {
        /// Names a dialect, and dereferences to its [`FrontEnd`].
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Dialect { $($(#[$attribute])* $variant,)* }

        impl Dialect {
            /// Where a setup could be in several, it is in the first.
            pub const ALL: [Self; [$(Self::$variant),*].len()] = [$(Self::$variant),*];
        }

        impl std::ops::Deref for Dialect {
            type Target = dyn FrontEnd;

            fn deref(&self) -> &Self::Target {
                match self { $(Self::$variant => &$front_end,)* }
            }
        }
    };
}

dialects! {
    #[default]
    Bakemon => bakemon::Bakemon,
    Pictuary => pictuary::Pictuary,
    Hexarena => hexarena::Hexarena,
}

impl Dialect {
    /// The one that every other is translated to.
    pub const NATIVE: Self = Self::Bakemon;

    pub fn is_native(self) -> bool {
        self == Self::NATIVE
    }

    /// By its name or an alias.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.name() == name || dialect.aliases().contains(&name))
    }

    /// Going by the names of a setup's files, or else by their content. The paths are from its folder.
    pub fn of(files: &[(String, Content)]) -> Self {
        let paths: Vec<_> = files.iter().map(|(path, _)| &**path).collect();
        let has_marking_file = |dialect: &Self| {
            let mut entries =
                files.iter().filter(|(path, _)| matches!(dialect.part_of(path), Some(Part::Entry)));
            dialect
                .entry_files()
                .is_some_and(|own| entries.any(|(_, content)| own.marks_setup(content.text())))
        };
        let by_names = Self::ALL.into_iter().find(|dialect| dialect.marks_folder(&paths));
        by_names.or_else(|| Self::ALL.into_iter().find(has_marking_file)).unwrap_or(Self::NATIVE)
    }

    /// What a file is to a setup, given its path from the setup's folder.
    pub fn part_of(self, path: &str) -> Option<Part> {
        let (stem, extension) = path.rsplit_once('.')?;
        if extension.eq_ignore_ascii_case(team_text::ENDING) {
            let Part::Team(stem) = self.part_of(&format!("{stem}.json"))? else { return None };
            return Some(Part::TeamText { stem, is_outside: false });
        }
        extension.eq_ignore_ascii_case("json").then_some(())?;
        let named = self.named_files().iter().find(|file| file.stem.eq_ignore_ascii_case(stem));
        match (stem.split_once('/'), DataFile::named(path)) {
            // A leading dot marks an editor's or a file manager's own file.
            _ if path.split('/').any(|name| name.starts_with('.')) => None,
            _ if let Some(file) = named => Some(Part::Named(file)),
            (_, Some(data)) if self.data_files().contains(&data) => Some(Part::Data(data)),
            (Some((folder, _)), _) if folder.eq_ignore_ascii_case(TESTS_FOLDER) => Some(Part::Tests),
            (Some((folder, inside)), _) if folder.eq_ignore_ascii_case(TEAMS_FOLDER) => {
                (!inside.contains('/')).then(|| Part::Team(inside.into()))
            }
            (Some((folder, inside)), _) if folder.eq_ignore_ascii_case(LISTS_FOLDER) => {
                (!inside.contains('/')).then(|| Part::List(inside.into()))
            }
            (Some((folder, inside)), _) if folder.eq_ignore_ascii_case(CAMPAIGNS_FOLDER) => {
                (!inside.contains('/')).then(|| Part::Campaign(inside.into()))
            }
            _ => self.entry_files().map(|_| Part::Entry),
        }
    }

    /// Whether it has files that list several teams.
    pub fn lists_teams(self) -> bool {
        self.named_files().iter().any(|file| file.holds != Holds::Game)
    }
}

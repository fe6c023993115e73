//! Where the teams of a study come from: files, a line of text, or the dice.

mod inline;
mod names;
pub mod random;
mod source;
mod spec;
mod text;

pub use inline::{inline_team, inline_text, team_file};
pub use names::{find_species, find_team};
pub use source::{NamedTeam, TeamSource, first_in_form, first_loadout};
pub use spec::{RANDOM, TeamSpec};
pub use text::{read_team, split_list, split_pair};

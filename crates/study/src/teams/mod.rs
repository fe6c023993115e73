//! Where the teams of a study come from: files, a line of text, or the dice.

mod inline;
mod names;
pub mod random;
mod source;

pub use inline::{inline_team, spelt, team_file};
pub use names::{RANDOM, find_species, find_team, lone, others, split_list, split_pair};
pub use source::{NamedTeam, TeamSource, first_in_form, first_loadout};

//! Where the teams of a study come from: files, a line of text, or the dice.

mod enemies;
mod inline;
mod legality;
pub(crate) mod matched;
mod names;
pub(crate) mod random;
mod source;
mod spec;
mod text;

pub(crate) use inline::inline_text;
pub use inline::{inline_team, team_file};
pub use legality::{breach, rules_in_force};
pub(crate) use legality::{check_legal, find_allowed};
pub use names::{find_species, find_team};
pub(crate) use source::first_in_form;
pub use source::{NamedTeam, TeamSource, first_loadout};
pub use spec::{RANDOM, TeamSpec};
pub use text::{read_team, split_list, split_pair};

//! The keys of every kind of object, one module for each.

mod campaigns;
mod configs;
mod entries;
mod game;
mod plans;
mod priority_lists;
mod rulesets;
mod scripts;
mod suites;
mod tactics;

pub use campaigns::*;
pub use configs::*;
pub use entries::*;
pub use game::*;
pub use plans::*;
pub use priority_lists::*;
pub use rulesets::*;
pub use scripts::*;
pub use suites::*;
pub use tactics::*;

use super::{Block, Kind};

/// That of an entry of a kind.
pub fn block_of(kind: Kind) -> Option<&'static Block> {
    Some(match kind {
        Kind::Stat => &stat::BLOCK,
        Kind::Category => &category::BLOCK,
        Kind::HitType => &hit_type::BLOCK,
        Kind::Type => &element::BLOCK,
        Kind::Species => &species::BLOCK,
        Kind::Move => &moves::BLOCK,
        Kind::Ability => &ability::BLOCK,
        Kind::Item => &item::BLOCK,
        Kind::Status => &status::BLOCK,
        Kind::Field => &field::BLOCK,
        Kind::Resource => &resource::BLOCK,
        Kind::Term => &term::BLOCK,
        Kind::Formula => &named_formula::BLOCK,
        Kind::Team => &team::BLOCK,
        Kind::List => &priority_list::BLOCK,
        Kind::Campaign => &campaign::BLOCK,
        Kind::Pattern => &splash_pattern::BLOCK,
        Kind::Ruleset => &ruleset::BLOCK,
        Kind::Summon => &summon::BLOCK,
        _ => return None,
    })
}

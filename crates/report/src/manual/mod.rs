//! What the vocabulary and the rules say of themselves: `explain`, the reference pages and the
//! JSON Schemas.

mod pages;
mod schema;
mod topics;

pub use pages::{page, page_names};
pub use schema::{Schema, schemas};
use tiltyard_game::vocabulary::keys::{
    campaign, config, lists, matchups, priority_list, rules, script, suite, team, types, variants,
};
use tiltyard_game::vocabulary::{Block, Key, Presence, Shape, blocks_under};
pub use topics::{Topic, of_event, of_key, topics};

/// Every kind of object that a file can hold, each once, outer ones first.
fn blocks() -> Vec<&'static Block> {
    static FILES: [Shape; 2] = [Shape::Block(&rules::BLOCK), Shape::Block(&types::BLOCK)];
    static OTHERS: [Shape; 8] = [
        Shape::Block(&team::BLOCK),
        Shape::Block(&suite::BLOCK),
        Shape::Block(&priority_list::BLOCK),
        Shape::Block(&campaign::BLOCK),
        Shape::Block(&script::BLOCK),
        Shape::Block(&variants::BLOCK),
        Shape::Block(&matchups::BLOCK),
        Shape::Block(&config::BLOCK),
    ];
    let lists =
        [&lists::SPECIES, &lists::MOVES, &lists::ABILITIES, &lists::ITEMS, &lists::STATUSES, &lists::FIELDS];
    blocks_under(FILES.iter().chain(lists.map(|key| &key.shape)).chain(&OTHERS))
}

/// What a key holds, in a few words.
fn holds(shape: &Shape) -> String {
    match shape {
        Shape::Integer { min: i32::MIN, max: i32::MAX } => shape.describe(),
        Shape::Integer { min, max: i32::MAX } => format!("a whole number from {min}"),
        Shape::Integer { min: i32::MIN, max } => format!("a whole number up to {max}"),
        Shape::Integer { min, max } => format!("a whole number from {min} to {max}"),
        Shape::Amount => "a plain number from 0".into(),
        Shape::Positive => "a plain number above 0".into(),
        Shape::Message(_) => "a message".into(),
        Shape::Word(list) if list.texts.len() <= 4 => {
            list.texts.iter().map(|text| format!("`{text}`")).collect::<Vec<_>>().join(", ")
        }
        Shape::Word(list) | Shape::Open(list) => list.a_name(),
        Shape::Variants(_) => "a block".into(),
        Shape::List(inner) => format!("a list, each {}", holds(inner)),
        Shape::Map(_, inner) => format!("an object, each value {}", holds(inner)),
        Shape::Block(block) => block.what.into(),
        Shape::Effect => "an effect".into(),
        Shape::OneOf([one, Shape::List(_)]) => format!("{}; or a list of those", holds(one)),
        Shape::OneOf(shapes) => shapes.iter().map(holds).collect::<Vec<_>>().join(", or "),
        _ => shape.describe(),
    }
}

/// "required", a default in backticks, or nothing.
fn presence(key: &Key) -> String {
    let otherwise = if key.presence == Presence::Required { "required" } else { "" };
    key.presence.default().map_or(otherwise.into(), |value| format!("`{value}`"))
}

fn in_backticks<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

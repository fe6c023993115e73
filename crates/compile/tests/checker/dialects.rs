//! What holds of every dialect, and of the defaults that are built in.

use std::collections::BTreeMap;

use serde_json::json;
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::native_files;
use tiltyard_syntax::json;

use crate::{faults, input};

#[test]
fn a_dialect_is_serialised_as_the_name_that_asks_for_it() {
    for dialect in Dialect::ALL {
        assert_eq!(json!(dialect), dialect.name());
        assert_eq!(serde_json::from_value::<Dialect>(json!(dialect.name())).unwrap(), dialect);
        assert_eq!(Dialect::named(dialect.name()), Some(dialect));
    }
    assert_eq!(Dialect::named("native"), Some(Dialect::NATIVE));
}

/// A check of Pictuary's files hides the warnings about its defaults, so they are checked as native files.
#[test]
fn pictuarys_defaults_are_well_formed() {
    let stats =
        json!({"hp": 50, "attack": 50, "defense": 50, "fieldAttack": 50, "fieldDefense": 50, "speed": 50});
    let hit = json!({"name": "Jab", "power": 40, "effects": [{"type": "damage", "formula": "standard"}]});
    let monster = json!({"name": "Imp", "primaryType": "fire", "baseStats": stats, "movepool": [hit]});
    let texts = BTreeMap::from([("imp.json".to_string(), monster.to_string())]);
    assert_eq!(input(&texts).dialect, Dialect::Pictuary);
    assert_eq!(faults(&texts), []);

    let mut native: BTreeMap<_, _> = native_files(&input(&texts)).into_iter().collect();
    // The statuses that only some blocks need are otherwise left out.
    let written = include_str!("../../src/dialect/pictuary/defaults.json");
    // A `$` and a name stand for a number that the rules may change.
    let filled: String = written
        .split('$')
        .enumerate()
        .map(|(at, piece)| {
            if at == 0 { piece.into() } else { format!("1{}", piece.trim_start_matches(char::is_alphabetic)) }
        })
        .collect();
    let defaults = json::tree_of(&filled).unwrap().to_plain();
    let helpers = defaults["helpers"].as_array().unwrap();
    assert!(!helpers.is_empty());
    native.get_mut("Statuses.json").unwrap().as_array_mut().unwrap().extend(helpers.iter().cloned());
    let mut found = faults(&native.into_iter().map(|(path, value)| (path, value.to_string())).collect());
    // The defaults are ready for moves that this one monster lacks.
    found.retain(|finding| finding.rule != "never-given");
    assert_eq!(found, []);
}

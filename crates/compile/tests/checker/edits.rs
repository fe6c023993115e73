//! Edits by path, as values and as errors.

use serde_json::json;
use tiltyard_compile::edit::{Edit, ParseEditError, PathError, apply};
use tiltyard_testkit::tiny::Game;

use crate::input;

#[test]
fn an_edit_is_serialised_as_its_text() {
    for text in
        ["moves.poke.power=5", "moves.poke.power+=5", "bakemons.hare.moves-=rest", "rules.damage=turn == 1"]
    {
        let edit: Edit = text.parse().unwrap();
        assert_eq!(json!(edit), text);
        assert_eq!(serde_json::from_value::<Edit>(json!(text)).unwrap(), edit);
    }
    let refused = serde_json::from_value::<Edit>(json!("moves.poke.power")).unwrap_err();
    assert_eq!(refused.to_string(), ParseEditError::NoValue.to_string());
}

#[test]
fn a_failed_edit_carries_what_could_have_stood_there() {
    let error = apply(&mut input(&Game::new().texts()), &Edit::set("moves.pokr.power", "5")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot change `moves.pokr.power`: there is no entry `pokr`; did you mean `poke`?"
    );
    assert!(matches!(error.why, PathError::Unknown(unknown) if unknown.known == ["poke", "rest"]));
}

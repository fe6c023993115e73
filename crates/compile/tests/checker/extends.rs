//! Entries that extend others.

use serde_json::{Value, json};
use tiltyard_compile::catalog::Catalog;
use tiltyard_compile::{Goal, Input, compile};
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::source::Content;
use tiltyard_testkit::tiny::Game;

/// The tiny game, with further moves, and further keys for `poke`.
fn input(moves: Value, poke: Value) -> Input {
    let add = |game: Game, entry: &Value| game.push("Moves.json", "", entry.clone());
    let game = moves.as_array().unwrap().iter().fold(Game::new().poke(poke), add);
    Input::of(game.texts().into_iter().map(|(path, text)| (path, Content::Text(text))).collect(), None)
}

fn findings(input: Input) -> Vec<String> {
    compile(input, &|_| None, Goal::Check).diagnostics.iter().map(|finding| finding.message.clone()).collect()
}

fn says(text: &str) -> Value {
    json!({"on": "hit", "effects": [{"type": "message", "text": text}]})
}

#[test]
fn own_keys_win_and_lists_and_maps_add_up() {
    let templates = json!([
        {"id": "root", "template": true, "name": "Root", "pp": 5, "priority": 1, "flags": ["old"], "triggers": [says("root")]},
        {"id": "left", "template": true, "extends": ["root"], "pp": 6, "accuracy": 50, "charge": {"turns": 2}},
        {"id": "right", "template": true, "extends": ["root"], "pp": 7, "flags": ["old", "new"]},
    ]);
    let own = json!({"extends": ["left", "right"], "priority": null, "charge": {"invulnerable": true}, "triggers": [says("own")]});
    let catalog = Catalog::new(&input(templates, own));
    assert_eq!(
        *catalog.get(Kind::Move, "poke"),
        json!({
            "id": "poke", "category": "blow", "power": 10, "pp": 7, "priority": null, "accuracy": 50, "flags": ["old", "new"],
            "charge": {"turns": 2, "invulnerable": true}, "triggers": [says("root"), says("own")],
        })
    );
    assert_eq!(catalog.ids(Kind::Move).collect::<Vec<_>>(), ["poke", "rest"]);
}

#[test]
fn a_mistake_in_a_template_is_reported_once() {
    let moves = json!([
        {"id": "base", "template": true, "category": "blow", "power": 5, "type": "sunn"},
        {"id": "prod", "extends": ["base"]},
    ]);
    let found = findings(input(moves, json!({"extends": ["base"]})));
    assert_eq!(found.iter().filter(|message| message.contains("`sunn`")).count(), 1, "{found:?}");
}

#[test]
fn a_broken_family_is_named() {
    let cases = [
        (json!([{"id": "prod", "extends": ["pok"]}]), "there is no move `pok` to extend"),
        (json!([{"id": "prod", "extends": [3]}]), "`extends` takes ids, but this is a number"),
        (json!([{"id": "prod", "extends": ["prod"]}]), "`prod` extends itself through this"),
        (json!([{"id": "base", "template": true}]), "nothing extends the template `base`"),
        (json!([{"id": "poke", "template": true}]), "the id `poke` is used twice"),
        (json!([{"template": true}]), "a template must have `id`"),
    ];
    for (moves, message) in cases {
        let found = findings(input(moves, json!({})));
        assert!(found.iter().any(|found| found == message), "{message}: {found:?}");
    }
}

#[test]
fn a_line_of_ancestors_has_a_limit() {
    let line = |length: usize| -> Value {
        let link = |at: usize| json!({"id": format!("t{at}"), "template": true, "extends": (at + 1 < length).then(|| [format!("t{}", at + 1)])});
        (0..length).map(link).collect()
    };
    assert_eq!(findings(input(line(100), json!({"extends": ["t0"]}))), [""; 0]);
    assert_eq!(
        findings(input(line(101), json!({"extends": ["t0"]}))),
        ["this entry extends over 100 others, with those that they extend"]
    );
}

//! Descriptions and messages are whole sentences.

use serde_json::json;

use crate::support::{Game, Running};

#[test]
fn show_puts_shares_and_blank_ids_into_words() {
    let trigger = json!({
        "on": "damaged", "condition": "move.id != '' && move.type == '' && other.maxHp > 0",
        "effects": [
            {"type": "heal", "amount": "self.maxHp * 6.25 / 100"},
            {"type": "damage", "target": "other", "amount": "damageTaken(self, 'blow') * 2"}
        ]
    });
    let shown = Game::new().with_trigger("A", trigger).on_disk().json("show item");
    assert_eq!(
        shown["entries"][0]["lines"][0],
        "When it takes damage, if a move is involved and the move has no type and there is another monster: \
         heals itself by 6.25% of its max HP and hurts the other monster by 200% of the blow damage that it has \
         taken this turn."
    );
}

#[test]
fn a_message_names_the_status_whose_chance_or_stacks_are_in_question() {
    let sting = json!({
        "id": "sting", "name": "Nettle Rash", "kind": "debuff", "duration": 3, "stacking": "stack", "maxStacks": 3,
        "perStack": {"as": "damage", "amount": 2}
    });
    let gives =
        json!([{"on": "hit", "effects": [{"type": "applyStatus", "status": "sting", "chance": 100}]}]);
    for (team, event) in
        [("A", "modifyStatusChance"), ("B", "modifyStatusChanceTaken"), ("A", "modifyStackAmount")]
    {
        let trigger = json!({"on": event, "message": "About {status}!", "effects": [{"type": "modifyValue", "value": "value"}]});
        let game = Game::new().push("Statuses.json", "", sting.clone()).poke(json!({"triggers": gives}));
        let ran = game.with_trigger(team, trigger).on_disk().run("battle --teams A,B --ai first-usable");
        assert!(ran.stdout.contains("About Nettle Rash!"), "{event}: {}", ran.all());
    }
}

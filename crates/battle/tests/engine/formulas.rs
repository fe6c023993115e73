//! What formulas compute, both when they are folded and when a battle evaluates them.

use serde_json::json;
use tiltyard_testkit::tiny::Game;

use crate::scripted::Play;

/// Asserts that each claim is true at the start of a battle, as the hare sees it.
fn assert_true(game: Game, claims: &[String]) {
    let say = |claim: &String| json!({"on": "battleStart", "condition": format!("!({claim})"), "message": claim, "effects": []});
    let mut triggers: Vec<_> = claims.iter().map(say).collect();
    triggers.push(json!({"on": "battleStart", "message": "done", "effects": []}));
    assert_eq!(
        game.holding("A", json!({"triggers": triggers})).play("", "").of("message", &["text"]),
        "done"
    );
}

#[test]
fn arithmetic_is_the_same_folded_or_not() {
    // `#` marks a number that is hidden from the folder in the second copy.
    let claims = [
        "-#2 ^ 2 == -4",
        "#2 ^ -1 == 0.5",
        "#2 ^ 3 ^ 2 == 512",
        "(#3 > 2 > 1) == 0",
        "#10 - 4 - 3 == 3",
        "#7 / 2 == 3.5",
        "#7 / 0 == 0 && 7 / #0 == 0",
        "-#7 % 3 == -1 && #7.5 % 2 == 1.5 && #7 % 0 == 0",
        "#0.1 + 0.2 != 0.3",
        "#0.1 + 0.2 + 0.3 != 0.1 + (#0.2 + 0.3)",
        "floor(-#0.5) == -1 && floor(#2.5) == 2 && floor(#3.5) == 3 && floor(#7 / 2) == 3 && ceil(#2.1) == 3",
        "round(#2.5) == 3 && round(-#2.5) == -2 && round(#0.49999999999999994) == 0",
        "sqrt(-#4) == 0 && sqrt(#9) == 3 && abs(-#2) == 2",
        "min(3, #1, 2) == 1 && max(#1) == 1 && max(1, #5) == 5",
        "clamp(#0, 5, 1) == 5 && clamp(#9, 5, 1) == 1 && clamp(#3, 1, 5) == 3",
        "(#2 && 3) == 1 && (#0 || 7) == 1 && !#0 == 1",
        "!((-#8) ^ 0.5) && (-#8) ^ 0.5 != (-#8) ^ 0.5",
        "max(1, (-#8) ^ 0.5) != 1 && min((-#8) ^ 0.5, 1) != 1",
        "#1 ^ 1e999 != 1 && #0 ^ 0 == 1 && #0 ^ -1 == 1e999",
        "(#0 ? 1 : #0 ? 2 : 3) == 3 && if(#1, 4, 5) == 4",
        "randint(#3.5, 3.2) == 4 && random(#2, 2) == 2 && chance(#100) && !chance(#0)",
    ];
    let hidden = |claim: &str| {
        let parts = claim.split('#').enumerate().map(|(at, part)| {
            let end = part.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(part.len());
            if at == 0 { part.into() } else { format!("(turn + {}){}", &part[..end], &part[end..]) }
        });
        parts.collect::<String>()
    };
    assert_true(
        Game::new(),
        &claims.iter().flat_map(|claim| [claim.replace('#', ""), hidden(claim)]).collect::<Vec<_>>(),
    );
}

#[test]
fn variables_and_battle_functions_read_the_battle() {
    let game = Game::new()
        .push("Statuses.json", "", json!({"id": "7", "kind": "buff"}))
        .push("Fields.json", "", json!({"id": "fog", "duration": 3, "statModifiers": {"might": 1.5}}))
        .rules(json!({"startFields": [{"field": "fog", "permanent": false}]}))
        .with_trigger("B", json!({"on": "switchIn", "effects": [{"type": "applyStatus", "target": "enemies", "status": "7"}]}));
    let claims = [
        "turn == 0 && allies == 0 && enemies == 1",
        "self.hp == 100 && self.hpPercent == 100 && floor(self.maxHp / 16) == 6 && self.level == 50",
        "self.might == 15 && self.raw.might == 10 && self.base.spe == 20 && self.stage.spe == 0",
        "other.hp == 0 && other.maxHp + 3 == 3 && other.id == '' && other == target && self == user",
        "self.id == 'hare' && self.name == 'hare' && move.id == '' && move.power == 0",
        "hasType(self, 'SUN') && !hasType(other, 'sun') && typeMultiplier('mud', self) == 0 && typeMultiplier('mud', other) == 1",
        "hasStatus(self, 7) && hasStatus(self, turn + 7) && statusCount(self) == 1 && statusCount(self, 'debuff') == 0",
        "hasItem(self) && hasItem(self, turn ? 'charm_B' : 'charm_A') && sameSide(self, self) && !sameSide(self, other)",
        "fieldActive('fog') && fieldStacks('fog') == 1 && fieldTurns('fog') == 3",
        "(turn ? 1 : 'a') == 'a' && '1' != 1",
    ];
    assert_true(game, &claims.map(String::from));
}

#[test]
fn arithmetic_on_literals_may_be_any_length() {
    assert_true(Game::new(), &[format!("0{} == 2000", " + 1".repeat(2000))]);
}

//! The 75 reference figures of hexarena (from the golden files of vukyn/hexarena, MIT), and rules that they leave
//! open, each played out as a scenario on books with that game's constants.

use serde_json::{Value, json};

use crate::support::{Game, Running};

const STATS: [&str; 6] = ["hp", "attack", "defense", "speed", "accuracy", "dodge"];
const PATTERNS: [(&str, &str); 8] = [
    ("single", ""),
    ("flank_up", "up"),
    ("column", "up down"),
    ("wedge_right", "upper_right lower_right"),
    ("wedge_left", "upper_left lower_left"),
    ("pierce", "upper_right upper_right,upper_right"),
    ("arc_up", "up upper_right"),
    ("arc_down", "down lower_right"),
];

fn with(mut object: Value, keys: Value) -> Value {
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object
}

/// The roster's two inline units are the species `roster.a` and `roster.b`. Both know the skill `act`.
fn books() -> Game {
    let line: Value = STATS.iter().map(|&stat| (stat, json!({"base": 50, "max": 50}))).collect();
    let unit = |id, side, speed| {
        let stats =
            json!({"hp": 4800, "attack": 800, "defense": 400, "speed": speed, "accuracy": 0, "dodge": 0});
        json!({"id": id, "name": id, "side": side, "slot": [2, 1], "element": "neutral", "stats": stats, "skills": ["idle"]})
    };
    let walks = |text: &'static str| {
        text.split_whitespace().map(|walk| walk.split(',').collect::<Value>()).collect::<Value>()
    };
    let skill = |id| json!({"id": id, "element": "neutral", "target": "enemy", "range": 3, "pattern": "single", "accuracy": 1000});
    let cycles = [
        "water fire grass ground",
        "ice metal wind electric",
        "water metal grass wind fire ice ground electric",
    ];
    let books = json!({
        "elements": {
            "multipliers": {"advantage": 1500, "neutral": 1000, "disadvantage": 667}, "mutual": [["light", "dark"]], "inert": ["neutral"],
            "cycles": cycles.map(|chain| json!({"chain": chain.split(' ').collect::<Value>()})),
        },
        "combat": {"defense_constant": 300, "minimum_damage": 1, "critical_multiplier": 1250, "min_hit_chance": 150},
        "progression": {"level_cap": 60, "max_effective_hp": 100_000, "ceilings": {"hp": 4800, "attack": 800, "defense": 800, "speed": 200, "accuracy": 300_000, "dodge": 150}},
        "modifiers": {"headroom": 3000, "floor_fraction": 100},
        "patterns": {"max_targets": 3, "splash_power": 500, "patterns": PATTERNS.map(|(name, splash)| json!({"name": name, "splash": walks(splash)}))},
        "statuses": {"max_stacks": 5, "max_duration": 6, "kinds": [{"id": "held", "category": "buff", "max_stacks": 3, "duration": 3}]},
        "skills": {"skills": [skill("act"), skill("idle")]},
        "passives": {}, "species": {}, "bonuses": {},
        "origins": {"origins": [{"id": "lab", "title": "Lab", "medium": "game"}]},
        "archetypes": {"archetypes": [{"id": "plain", "stats": line, "skills": ["idle"]}]},
        "cast": {"characters": [{"id": "grown", "origin": "lab", "archetype": "plain", "element": "neutral", "skills": [{"id": "idle"}], "stages": [{"name": "Only", "min_level": 1, "stats": line}]}]},
        "roster": {"units": [unit("a", "ally", 120), unit("b", "enemy", 80)]},
    });
    Game(
        books
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, book)| (format!("{name}.json"), book.clone()))
            .collect(),
    )
}

/// Changes to the books, and a way to test them.
trait Books {
    fn act(self, keys: Value) -> Self;
    fn stats(self, unit: usize, keys: Value) -> Self;
    fn held(self, keys: Value) -> Self;
    fn passes(self, scenarios: impl IntoIterator<Item = Value>);
}

impl Books for Game {
    fn act(self, keys: Value) -> Self {
        self.set("skills.json", "/skills/0", keys)
    }

    fn stats(self, unit: usize, keys: Value) -> Self {
        self.set("roster.json", &format!("/units/{unit}/stats"), keys)
    }

    fn held(self, keys: Value) -> Self {
        self.set("statuses.json", "/kinds/0", keys)
    }

    /// In each, unless it says otherwise, `a` uses `act` on `b`.
    fn passes(self, scenarios: impl IntoIterator<Item = Value>) {
        let usual = |at| json!({"name": format!("{at}"), "A": {"species": "roster.a", "does": "act"}, "B": "roster.b"});
        let scenarios: Vec<_> =
            scenarios.into_iter().enumerate().map(|(at, keys)| with(usual(at), keys)).collect();
        let passed = format!("{} passed", scenarios.len());
        let ran = self.with_tests(json!({"scenarios": scenarios})).on_disk().run("test");
        assert!(ran.code == 0 && ran.stdout.contains(&passed), "{}", ran.all());
    }
}

fn strike(game: Game, power: i32, (attacker, defender): (&str, &str), damage: i32) {
    let game = game.act(json!({"power": power, "element": attacker})).set(
        "roster.json",
        "/units/1",
        json!({"element": defender.split('/').collect::<Value>()}),
    );
    game.passes([json!({"happens": {"event": "damage", "amount": damage, "times": 1}})]);
}

const NEUTRAL: (&str, &str) = ("neutral", "neutral");

#[test]
fn damage() {
    let (quartered, weak, strong, doubly) =
        (("metal", "water/ice"), ("wind", "water/grass"), ("water", "fire"), ("electric", "water/ice"));
    let rows = [
        (1800, NEUTRAL, 0, 0, 1440),
        (1800, NEUTRAL, 400, 0, 617),
        (1800, NEUTRAL, 800, 0, 392),
        (1800, quartered, 200, 0, 383),
        (1800, weak, 400, 0, 411),
        (1800, strong, 400, 0, 925),
        (1800, doubly, 800, 0, 883),
        (900, NEUTRAL, 400, 0, 308),
        (600, NEUTRAL, 400, 0, 205),
        (300, NEUTRAL, 400, 0, 102),
        (1800, NEUTRAL, 400, 1000, 771),
        (1800, NEUTRAL, 800, 1000, 490),
    ];
    for (power, elements, defense, crit, damage) in rows {
        strike(
            books().stats(1, json!({"defense": defense})).act(json!({"crit": crit})),
            power,
            elements,
            damage,
        );
    }
}

#[test]
fn splash() {
    for (power, total) in [(1800, 1233), (1260, 864)] {
        books().act(json!({"power": power, "pattern": "column"})).passes([json!({
            "A": {"species": "roster.a", "does": {"move": "act", "target": "B2"}}, "B": ["roster.b", "roster.b", "roster.b"],
            "expect": format!("3 * 4800 - B1.hp - B2.hp - B3.hp == {total}"),
        })]);
    }
}

#[test]
fn ticks() {
    for (stacks, defense, tick) in [(1, 400, 171), (3, 400, 513), (3, 800, 327), (3, 250, 654)] {
        let game =
            books().held(json!({"category": "dot", "tick_power": 500})).stats(1, json!({"defense": defense}));
        game.act(json!({"applies": [{"status": "held", "chance": 1000, "stacks": stacks}]}))
            .passes([json!({"turns": 2, "expect": format!("B.hp == 4800 - {tick}")})]);
    }
}

#[test]
fn affinity() {
    let rows = [
        ("electric", "water/ice", 2250),
        ("metal", "water/ice", 444),
        ("wind", "water/grass", 667),
        ("fire", "water/grass", 1000),
        ("ground", "metal/electric", 1500),
        ("dark", "fire/light", 1500),
        ("grass", "ground/wind", 2250),
    ];
    for (attacker, defender, affinity) in rows {
        // A neutral strike deals 1000.
        strike(books().stats(1, json!({"defense": 0})), 1250, (attacker, defender), affinity);
    }
}

fn modifiers(stat: &str, flat: i32, percent: i32) -> Value {
    let given = [("flat", flat), ("percent", percent)].into_iter().filter(|&(_, amount)| amount != 0);
    json!({"modifiers": given.map(|(mode, amount)| json!({"target": stat, "mode": mode, "amount": amount})).collect::<Value>()})
}

#[test]
fn buffs_and_debuffs() {
    let rows = [
        ("attack", 620, 0, 300, 788),
        ("attack", 620, 0, 500, 884),
        ("attack", 620, 0, 1000, 1079),
        ("attack", 620, 0, 2000, 1350),
        ("attack", 620, 120, 0, 732),
        ("attack", 620, 120, 500, 1004),
        ("defense", 560, 0, -300, 434),
        ("defense", 560, 0, -600, 359),
        ("defense", 560, 0, -1200, 272),
        ("defense", 560, 0, -3000, 173),
        ("speed", 80, 0, 500, 117),
        ("speed", 80, 0, -300, 62),
    ];
    for (stat, base, flat, percent, value) in rows {
        let game = books().stats(1, json!({stat: base})).held(modifiers(stat, flat, percent));
        game.act(json!({"applies": [{"status": "held", "chance": 1000}]}))
            .passes([json!({"expect": format!("B.{stat} == {value}")})]);
    }
}

#[test]
fn hit_chance() {
    let rows = [
        (600, 60, 0, 652),
        (700, 180, 0, 812),
        (850, 300, 0, 950),
        (900, 120, 0, 954),
        (950, 300, 0, 992),
        (700, 300_000, 0, 999),
        (600, 0, 150, 488),
        (850, 0, 150, 727),
        (950, 0, 60, 895),
        (999, 0, 30, 971),
        (1000, 0, 150, 1000),
    ];
    for (own, accuracy, dodge, chance) in rows {
        let game = books()
            .act(json!({"power": 100, "accuracy": own}))
            .stats(0, json!({"accuracy": accuracy}))
            .stats(1, json!({"dodge": dodge}));
        let rolls = [(-0.01, "damage"), (0.01, "miss")].into_iter().take(if chance == 1000 { 1 } else { 2 });
        game.passes(rolls.map(|(off, event)| json!({"dice": {"hit": (f64::from(chance) + off) / 1000.0}, "happens": {"event": event}})));
    }
}

#[test]
fn curves() {
    let game = books().set("cast.json", "/characters/0/stages/0/stats/hp", json!({"base": 320, "max": 4800}));
    game.passes([(11, 1079), (31, 2597), (51, 4116)].map(|(level, hp)| json!({"B": {"species": "grown", "level": level}, "expect": format!("B.maxHp == {hp}")})));
}

/// No battle works this out, so it is read from the check.
#[test]
fn effective_health() {
    for (hp, defense, effective) in
        [(4800, 400, 11214), (3100, 800, 11397), (3600, 560, 10344), (2200, 250, 4036)]
    {
        let game = books().stats(0, json!({"hp": hp, "defense": defense})).stats(1, json!({"hp": 100}));
        let folder = game.set("progression.json", "", json!({"max_effective_hp": 4000})).on_disk();
        assert!(folder.run("check").stdout.contains(&format!("come to {effective} effective health")));
    }
}

#[test]
fn turn_order() {
    for (speed, turn, time) in [(90, 1, 11111), (110, 1, 9090), (150, 1, 6666), (150, 3, 19998)] {
        let game = books().stats(0, json!({"speed": speed})).stats(1, json!({"speed": 1}));
        game.passes([json!({"turns": turn, "happens": {"event": "turn", "turn": turn, "time": time}})]);
    }
    // Both of the first side act at 8333, when the other has 4167 left.
    let game = books()
        .held(modifiers("speed", 0, 500))
        .act(json!({"applies": [{"status": "held", "chance": 1000}]}));
    game.set("skills.json", "/skills/1", json!({"strips": {"categories": ["buff"], "stacks": 1}})).passes([
        json!({
            "A": [{"species": "roster.a", "does": "act"}, {"species": "roster.a", "does": "idle"}],
            "happens": [{"event": "speed", "left": 2849}, {"event": "speed", "left": 4166}],
        }),
    ]);
}

#[test]
fn the_enemy_is_turned_round() {
    let rows = [([0, 0], "5,2"), ([2, 1], "3,1"), ([1, 0], "4,2")];
    books().passes(rows.map(|(slot, cell)| json!({"B": {"species": "roster.b", "slot": slot}, "happens": {"event": "enter", "monster": "B", "cell": cell}})));
}

fn slot_of((column, row): (usize, usize)) -> [usize; 2] {
    if column < 3 { [column, row] } else { [5 - column, 2 - row] }
}

#[test]
fn a_chain_visits_neighbours_in_order() {
    let chains: [&[(usize, usize)]; 4] = [
        &[(0, 0), (1, 0), (0, 1)],
        &[(2, 1), (3, 1), (3, 0), (2, 0), (1, 0), (1, 1), (2, 2)],
        &[(3, 1), (4, 2), (4, 1), (3, 0), (2, 1), (2, 2), (3, 2)],
        &[(5, 2), (5, 1), (4, 2)],
    ];
    let conduit = json!({"target": "all", "power": 1, "requires": {"status": "held", "consume": true, "arc_power": 1, "chains": true}});
    books().held(json!({"category": "charge"})).act(conduit).passes(chains.map(|cells| {
        // The caster, and an enemy in case there is no other, stand apart and hold nothing.
        let mut sides = [vec![json!({"species": "roster.a", "slot": [0, 2]})], vec![json!({"species": "roster.b", "slot": [0, 2]})]];
        let tags = cells.iter().rev().map(|&cell| {
            let side = usize::from(cell.0 >= 3);
            sides[side].push(json!({"species": "roster.b", "slot": slot_of(cell), "statuses": "held"}));
            format!("{}{}", ["A", "B"][side], sides[side].len())
        });
        let tags: Vec<_> = tags.collect::<Vec<_>>().into_iter().rev().collect();
        sides[0][0]["does"] = json!({"move": "act", "target": tags[0]});
        json!({"A": sides[0], "B": sides[1], "active": 9, "happens": tags.iter().map(|tag| json!({"event": "stacks", "monster": tag})).collect::<Value>()})
    }));
}

#[test]
fn patterns_cover_so_many_cells() {
    let rows = [
        ("flank_up", "122122122"),
        ("column", "232232232"),
        ("wedge_right", "332233111"),
        ("wedge_left", "111233332"),
        ("pierce", "233122111"),
        ("arc_up", "233133122"),
        ("arc_down", "331332221"),
    ];
    let enemies: Value =
        (0..9).map(|at| json!({"species": "roster.b", "slot": slot_of((3 + at / 3, at % 3))})).collect();
    for (pattern, counts) in rows {
        books().act(json!({"power": 100, "pattern": pattern})).passes(counts.bytes().enumerate().map(|(at, count)| {
            json!({
                "A": {"species": "roster.a", "does": {"move": "act", "target": format!("B{}", at + 1)}}, "B": enemies, "active": 9,
                "happens": {"event": "damage", "times": count - b'0'},
            })
        }));
    }
}

#[test]
fn a_condition_is_read_after_the_skill_has_stripped() {
    let skill = |stripped| {
        let condition = json!({"status": "held", "min_stacks": 2, "consume": true, "arc_power": 100});
        let strips = json!({"categories": ["charge"], "stacks": stripped});
        books()
            .held(json!({"category": "charge"}))
            .act(json!({"power": 100, "requires": condition, "strips": strips}))
    };
    for (stripped, blows) in [(1, 2), (2, 1)] {
        skill(stripped).passes([json!({
            "B": {"species": "roster.b", "statuses": {"status": "held", "stacks": 3}},
            "happens": {"event": "damage", "times": blows},
        })]);
    }
}

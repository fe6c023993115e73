//! Writes `Moves.json`.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{HitAccuracy, Holder, Inheritance, Kind, MoveTarget, Parts, Slot, Word};

use crate::formulas::place;
use crate::outline::{PATTERN_MOVE, STATUS_CATEGORY};
use crate::{Generator, merged};

impl Generator {
    pub(crate) fn moves(&self) -> Value {
        let mut moves = self.each(Kind::Move, |_| {
            let unusual = self.random.maybe(45, || self.unusual_move_keys());
            let refreshing =
                (self.outline.has_terms && self.random.chance(10)).then(|| self.refreshing_keys());
            merged([self.usual_move_keys(), self.mechanism_keys(), unusual.into(), refreshing.into()])
        });
        // A flag exists only if some move has it.
        moves[0]["flags"] = self.outline.ids(Kind::Flag).into();
        moves.extend(self.outline.has_derived_moves.then(|| self.pattern_move()));
        moves.into()
    }

    /// One hit on a chosen enemy, or something done to the user.
    fn usual_move_keys(&self) -> Value {
        let random = &self.random;
        let deals_damage = random.chance(70);
        let mut triggers = random.several(i32::from(!deals_damage)..=2, || self.trigger(Holder::Move));
        triggers.extend((self.outline.has_summons && random.chance(25)).then(|| self.summoning()));
        json!({
            "type": random.maybe(80, || self.id(Kind::Type)),
            "category": if deals_damage { self.id(Kind::Category) } else { STATUS_CATEGORY },
            "power": deals_damage.then(|| self.move_number(Slot::Power, random.pick(&[10.0, 25.0, 45.0]))),
            "target": random.maybe(if deals_damage { 3 } else { 50 }, || MoveTarget::User.text()),
            "accuracy": random.maybe(60, || random.between(60..=100)),
            "priority": random.maybe(25, || random.between(-1..=1)),
            "pp": random.maybe(50, || random.between(1..=5)),
            "cooldown": random.maybe(40, || random.between(1..=2)),
            "flags": random.maybe(30, || self.outline.ids(Kind::Flag)),
            "triggers": triggers,
        })
    }

    fn unusual_move_keys(&self) -> Value {
        let random = &self.random;
        json!({
            "target": random.word::<MoveTarget>(),
            "maxTargets": random.maybe(15, || random.between(1..=2)),
            "hits": random.maybe(40, || random.pick(&["2", "3", "randint(0, 4)"])),
            "hitAccuracy": random.word::<HitAccuracy>(),
            "repeatsDamage": random.flag(30),
            "effectiveness": random.maybe(15, || random.pick(&["1", "effectiveness * 2", "target.lastMove == target.chosenMove"])),
            "critBonus": random.maybe(25, || self.move_number(Slot::Odds, 0.3)),
            "ignoreDefense": random.maybe(20, || self.move_number(Slot::IgnoreDefense, 40.0)),
            "unblockable": random.flag(20),
            "charge": random.maybe(25, || json!({
                "turns": random.between(1..=2),
                "invulnerable": random.flag(50),
                "skipIf": random.maybe(30, || self.condition(place(Holder::Move, Slot::BeforeHits))),
            })),
        })
    }

    /// Those that need a mechanism of the rules.
    fn mechanism_keys(&self) -> Value {
        let (random, outline) = (&self.random, &self.outline);
        let sometimes = |has_mechanism: bool| has_mechanism && random.chance(40);
        json!({
            "cost": sometimes(outline.has_resources).then(|| self.by_id(Kind::Resource, || self.move_number(Slot::Cost, 5.0))),
            "terms": sometimes(outline.has_terms).then(|| self.terms(Holder::Move)),
            "requires": sometimes(outline.restricts_moves).then(|| self.condition(place(Holder::Move, Slot::BlockMove))),
            "typeFormula": sometimes(outline.has_board).then(|| format!("turn > 2 ? '{}' : ''", self.id(Kind::Type))),
            "accuracyFormula": sometimes(outline.has_board).then(|| self.move_number(Slot::Use, 80.0)),
            "range": sometimes(outline.has_board).then(|| random.between(1..=2)),
            "pattern": sometimes(outline.has_board).then(|| self.id(Kind::Pattern)),
            "windUp": sometimes(outline.has_rounds).then(|| self.move_number(Slot::Plan, 2.0)),
        })
    }

    /// A term that the move's own hit changes, and that it reads afterwards.
    fn refreshing_keys(&self) -> Value {
        let term = self.id(Kind::Term);
        let effects = json!([{"type": "refreshTerm", "term": term}, {"type": "damage", "amount": format!("move.{term}")}]);
        json!({"terms": {term: "target.hp / 4"}, "triggers": [{"on": "hit", "effects": effects}]})
    }

    fn pattern_move(&self) -> Value {
        let random = &self.random;
        json!({
            "id": PATTERN_MOVE,
            "category": self.id(Kind::Category),
            "power": "(first.power + second.power) * 0.75",
            "derive": {
                "parts": random.word::<Parts>(),
                "if": random.maybe(40, || "first.power > 0"),
                "type": random.maybe(60, || "second.type"),
                "category": random.maybe(40, || "first.category"),
                "accuracy": random.maybe(50, || "min(first.accuracy, second.accuracy)"),
                "priority": random.maybe(50, || "first.priority + second.hits"),
                "inherits": random.sample(0..=3, Inheritance::LIST.texts),
            },
            "triggers": random.several(0..=1, || self.trigger(Holder::Move)),
        })
    }

    fn move_number(&self, slot: Slot, usual: f64) -> Value {
        self.number(place(Holder::Move, slot), usual)
    }
}

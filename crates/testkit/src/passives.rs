//! Writes abilities, items, statuses and fields.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{
    Audience, DurationUnit, Holder, Kind, Slot, StackUse, Stacking, StatusKind, Word,
};

use crate::formulas::place;
use crate::outline::SIDE_FIELD;
use crate::{Generator, merged};

impl Generator {
    pub(crate) fn abilities(&self) -> Value {
        self.each(Kind::Ability, |_| self.passive(Holder::Ability)).into()
    }

    pub(crate) fn items(&self) -> Value {
        let item = |_: &str| merged([self.passive(Holder::Item), json!({"permanent": self.random.flag(20)})]);
        self.each(Kind::Item, item).into()
    }

    pub(crate) fn statuses(&self) -> Value {
        let mut statuses = self.each(Kind::Status, |_| {
            merged([self.passive(Holder::Status), self.lasting(Holder::Status), self.status_keys()])
        });
        // The outline has one status for each kind, in the same order.
        statuses
            .iter_mut()
            .zip(StatusKind::ALL)
            .for_each(|(status, kind)| status["kind"] = kind.text().into());
        statuses.into()
    }

    pub(crate) fn fields(&self) -> Value {
        self.each(Kind::Field, |id| self.field(id == SIDE_FIELD)).into()
    }

    pub(crate) fn terms(&self, holder: Holder) -> Value {
        self.by_id(Kind::Term, || self.number(place(holder, Slot::Term), 2.0))
    }

    /// The keys that all four have.
    fn passive(&self, holder: Holder) -> Value {
        let (random, outline) = (&self.random, &self.outline);
        let mut triggers = random.several(0..=3, || self.trigger(holder));
        triggers.extend(random.maybe(if holder == Holder::Field { 10 } else { 30 }, || self.upkeep()));
        let modifier = || self.number(place(holder, Slot::Modifier), random.pick(&[0.5, 1.5]));
        let can_grant = outline.has_grants && holder != Holder::Status;
        json!({
            "statModifiers": random.maybe(40, || self.by_id(Kind::Stat, modifier)),
            "naturalStages": random.maybe(20, || self.by_id(Kind::Stat, || random.between(-2..=2).into())),
            "terms": (outline.has_terms && random.chance(50)).then(|| self.terms(holder)),
            "grants": can_grant.then(|| random.several(0..=2, || self.grant(holder))),
            "triggers": triggers,
        })
    }

    fn grant(&self, holder: Holder) -> Value {
        let (random, place) = (&self.random, place(holder, Slot::Own));
        json!({
            "status": self.id(Kind::Status),
            "stacks": random.between(1..=2),
            "amount": random.maybe(30, || self.number(place, 6.0)),
            random.pick(&["if", "while"]): random.maybe(70, || self.condition(place)),
        })
    }

    /// The keys that statuses and fields share.
    fn lasting(&self, holder: Holder) -> Value {
        let random = &self.random;
        json!({
            "duration": random.maybe(75, || self.number(place(holder, Slot::Duration), random.pick(&[1.0, 2.0, 4.0]))),
            "durationUnit": self.outline.has_rounds.then(|| random.word::<DurationUnit>()),
            "stacking": random.word::<Stacking>(),
            "maxStacks": 3,
        })
    }

    fn status_keys(&self) -> Value {
        let (random, outline) = (&self.random, &self.outline);
        let own = |slot| place(Holder::Status, slot);
        let restricts = || outline.restricts_moves && random.chance(30);
        json!({
            "counter": random.maybe(40, || self.number(own(Slot::Duration), 2.0)),
            "blockMove": restricts().then(|| self.condition(own(Slot::BlockMove))),
            "taunts": restricts().then_some(true),
            "traps": random.flag(15),
            "skipsTurn": random.flag(10),
            "forcesMove": random.flag(12),
            "decoy": random.flag(12),
            "redirects": restricts().then_some(true),
            "types": random.maybe(10, || [self.id(Kind::Type)]),
            "baseStats": random.maybe(10, || self.by_id(Kind::Stat, || random.between(5..=40).into())),
            "teamLimit": random.maybe(15, || 1),
            "parries": random.flag(20),
            "keptOnBench": random.flag(20),
            "immuneTypes": random.maybe(15, || [self.id(Kind::Type)]),
            "flags": random.maybe(50, || outline.ids(Kind::Flag)),
            "perStack": random.maybe(40, || json!({
                "as": random.word::<StackUse>(),
                "amount": self.number(own(Slot::PerStack), 8.0),
            })),
            "statBonuses": random.maybe(25, || self.by_id(Kind::Stat, || json!({
                "flat": random.between(-3..=5),
                "share": random.between(-20..=30),
            }))),
        })
    }

    fn field(&self, is_for_one_side: bool) -> Value {
        let random = &self.random;
        let mut passive = self.passive(Holder::Field);
        // A global field has no opponents.
        let audiences = if is_for_one_side { Audience::ALL } else { &[Audience::Covered, Audience::All] };
        for trigger in passive["triggers"].as_array_mut().into_iter().flatten() {
            trigger["for"] = random.pick(audiences).text().into();
        }
        let reach =
            if is_for_one_side { json!({"scope": "side"}) } else { json!({"group": self.id(Kind::Group)}) };
        merged([passive, self.lasting(Holder::Field), reach, json!({"rules": self.field_rules()})])
    }

    fn field_rules(&self) -> Value {
        let random = &self.random;
        let number = |slot, usual| random.maybe(12, || self.number(place(Holder::Field, slot), usual));
        let condition = |slot| random.maybe(12, || self.condition(place(Holder::Field, slot)));
        json!({
            "damage": number(Slot::DamageFormula, 20.0),
            "hitChance": number(Slot::Odds, 0.7),
            "critChance": number(Slot::Odds, 0.5),
            "critMultiplier": number(Slot::Odds, 2.0),
            "actionBarFill": number(Slot::Bar, 15.0),
            "reverseSpeed": random.flag(12),
            "disableItems": condition(Slot::Disable),
            "disableAbilities": condition(Slot::Disable),
            "blockMove": condition(Slot::BlockMove),
            "blockStatus": condition(Slot::BlockStatus),
            "blockStatStage": condition(Slot::BlockStage),
        })
    }
}

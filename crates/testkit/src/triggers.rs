//! Writes triggers, and their effects from the keys that the vocabulary gives each.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{
    EffectKind, Event, Holder, Key, Kind, Place, Presence, Selector, Shape, Site, Slot, Unit, Word,
};

use crate::Generator;

impl Generator {
    pub(crate) fn trigger(&self, holder: Holder) -> Value {
        let random = &self.random;
        let mut events = self.outline.events.clone();
        if holder == Holder::Move {
            events.retain(|event| event.facts().for_moves);
        }
        let is_hit = holder == Holder::Move && (events.is_empty() || random.chance(60));
        let event = if is_hit { Event::Hit } else { random.pick(&events) };
        let site = Site { holder, in_trigger: true, event: Some(event) };
        let place = Place { slot: Slot::Trigger, site };
        json!({
            "on": event.text(),
            "condition": random.maybe(25, || self.condition(place)),
            "chance": random.maybe(20, || self.number(place, 60.0)),
            // Most have a limit, as triggers that set each other off without one use up a battle's whole budget.
            "limit": random.maybe(if is_hit { 20 } else { 75 }, || random.between(1..=4)),
            "order": self.outline.orders_triggers.then(|| random.between(-1..=1)),
            "message": random.maybe(10, || "{self} reacts."),
            "effects": random.several(1..=2, || self.effect(site, Some(event))),
        })
    }

    /// The commonest trigger of real games: a fixed gain or loss of HP at the end of each turn.
    pub(crate) fn upkeep(&self) -> Value {
        let random = &self.random;
        json!({
            "on": "turnEnd",
            "condition": random.maybe(40, || format!("self.hp * 2 {} self.maxHp", random.pick(&["<", "<=", ">", ">="]))),
            "effects": [{
                "type": random.pick(&["heal", "damage"]),
                "amount": format!("self.maxHp / {}", random.pick(&[4, 8, 16, 1000])),
            }],
        })
    }

    /// `open_event` is `None` inside a delay.
    fn effect(&self, site: Site, open_event: Option<Event>) -> Value {
        let kind = self.effect_kind(open_event);
        let keys =
            self.effect_keys(kind).into_iter().map(|key| (key.name, self.effect_value(kind, key, site)));
        [("type", kind.text().into())].into_iter().chain(keys).collect()
    }

    fn effect_kind(&self, open_event: Option<Event>) -> EffectKind {
        // Many events and effects need a status, a field or a revival to have come first.
        const ENABLERS: &[EffectKind] = &[
            EffectKind::ApplyStatus,
            EffectKind::ApplyStatus,
            EffectKind::ApplyStatus,
            EffectKind::SetField,
            EffectKind::StatStage,
            EffectKind::Revive,
        ];
        let lacks_ids =
            |key: &&Key| matches!(key.shape, Shape::Reference(kind) if self.outline.ids(kind).is_empty());
        let can_work = |kind: &EffectKind| kind.works_in(open_event) && !kind.keys().iter().any(lacks_ids);
        let (anywhere, only_here): (Vec<_>, Vec<_>) =
            EffectKind::ALL.iter().copied().filter(can_work).partition(|kind| kind.works_in(None));
        match () {
            () if !only_here.is_empty() && self.random.chance(50) => self.random.pick(&only_here),
            () if self.random.chance(30) => self.random.pick(ENABLERS),
            () => self.random.pick(&anywhere),
        }
    }

    /// The required keys, one of a pair of alternatives, and some of the rest.
    fn effect_keys(&self, kind: EffectKind) -> Vec<&'static Key> {
        let pair = kind.facts().alternatives;
        let alternatives = pair.as_ref().map_or(&[][..], |pair| &pair.keys);
        let is_given = |key: &&Key| {
            alternatives.iter().all(|alternative| alternative.name != key.name)
                && (key.presence == Presence::Required || self.random.chance(40))
        };
        kind.keys().iter().copied().filter(is_given).chain(self.random.sample(1..=1, alternatives)).collect()
    }

    fn effect_value(&self, kind: EffectKind, key: &Key, site: Site) -> Value {
        let random = &self.random;
        match key.shape {
            Shape::Word(_) if kind == EffectKind::Revive && random.chance(80) => {
                random.pick(&[Selector::FaintedAllies, Selector::RandomFaintedAlly]).text().into()
            }
            Shape::Word(words) => random.pick(words.texts).into(),
            Shape::WordOrReference(words, _) if random.chance(50) => random.pick(words.texts).into(),
            Shape::Reference(ids) | Shape::WordOrReference(_, ids) => self.id(ids).into(),
            Shape::Bool => random.chance(50).into(),
            Shape::Text => "luck".into(),
            Shape::Message(_) => "{self} does something.".into(),
            Shape::List(Shape::Effect) => random.several(1..=2, || self.effect(site, None)).into(),
            Shape::Formula { .. } if matches!(kind, EffectKind::ModifyValue | EffectKind::SetStat) => {
                random.pick(&["value * 2", "value / 2", "value + 1", "-value", "0"]).into()
            }
            Shape::Formula { slot, unit, .. } => {
                self.number(Place { slot, site }, self.usual_size(kind, key, unit))
            }
            _ => panic!("the generator cannot write `{}` of `{}`", key.name, kind.text()),
        }
    }

    /// For monsters of about 100 HP.
    fn usual_size(&self, kind: EffectKind, key: &Key, unit: Unit) -> f64 {
        use EffectKind::*;
        self.random.pick(match (kind, key.name, unit) {
            (_, _, Unit::Chance) => &[50.0, 80.0],
            (_, _, Unit::Multiplier) => &[0.5, 1.5],
            (Damage | Heal | Shield | DrainHp | Arc, "amount", _) => &[5.0, 20.0],
            (SetHp | Revive | Attack | UseMove, ..) => &[20.0, 60.0],
            (Gauge, ..) => &[-30.0, 30.0],
            (ChangeResource, ..) => &[-10.0, 3.0],
            (StatStage | Cooldown | ChangePp | ChangeCounter, ..) => &[-2.0, -1.0, 1.0, 2.0],
            _ => &[1.0, 2.0, 3.0][..],
        })
    }

    /// A move's trigger that calls one of the rules' summons.
    pub(crate) fn summoning(&self) -> Value {
        json!({"on": "afterMove", "effects": [{"type": "summon", "summon": self.id(Kind::Summon)}]})
    }
}

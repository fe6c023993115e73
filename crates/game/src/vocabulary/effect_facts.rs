//! What an effect's row says about it besides its keys. The lints and the descriptions read these facts, so that
//! a new effect needs no line in them.

use super::{Event, Key, Kind};

#[derive(Clone, Copy, Debug)]
pub struct EffectFacts {
    pub keys: &'static [&'static Key],
    pub intent: Intent,
    pub causes: Causes,
    /// How a description says it. `{key}` is that key's value in words. For a number, `{key:raises/lowers}` is the
    /// verb for its sign, and `{key:size}` is the number without its sign. `None` if it takes code to say.
    pub template: Option<&'static str>,
    pub events: Events,
    pub on_fainted: OnFainted,
    /// A rule without which it does nothing.
    pub needs: Option<Needs>,
    /// The kind of entry that it brings into play, and the key that names it.
    pub brings: Option<(Kind, &'static Key)>,
    pub alternatives: Option<Alternatives>,
    /// Whether it can, itself or by a move that it borrows.
    pub can_knock_out: bool,
    /// Whether it undoes or holds off damage, so that a battle with it may never end.
    pub prolongs_battle: bool,
}

/// Whether it is good or bad for its target.
#[derive(Clone, Copy, Debug)]
pub enum Intent {
    /// Neither, or it depends on the battle.
    Neutral,
    Helps,
    Harms,
    /// By the sign of that key's number.
    HelpsIfPositive(&'static Key),
    HarmsIfPositive(&'static Key),
    /// As the status that it gives is.
    AsItsStatus,
    /// The opposite of the statuses that it takes away.
    AgainstItsStatus,
    /// The same two for a side and its fields.
    AsItsField,
    AgainstItsField,
    /// By what it makes of its event's damage, value, move or status.
    AsItsEvent,
    /// It changes nothing in the battle.
    Cosmetic,
}

/// The events that it can set off again and again, for the lint that looks for loops of triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Causes {
    Nothing,
    Damage,
    /// Damage, after the two events that modify it.
    Strike,
    Healing,
    Revival,
    StatusApplied,
    StatusRemoved,
    FieldSet,
    FieldRemoved,
    Move,
    Switch,
}

/// The events in which it works.
#[derive(Clone, Copy, Debug)]
pub enum Events {
    /// And in a delay too.
    Any,
    Of(&'static [Event]),
    /// Those that have a `value`.
    WithValue,
}

/// What it does with a target that has fainted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnFainted {
    Skips,
    /// It follows up on a hit, which may have been the last.
    Works,
    /// It is made for them.
    Meant,
}

#[derive(Clone, Copy, Debug)]
pub enum Needs {
    Cooldowns,
    Pp,
    Items,
    Stages,
}

/// Two optional keys, of which one must be written.
#[derive(Clone, Copy, Debug)]
pub struct Alternatives {
    pub keys: [&'static Key; 2],
    pub allows_both: bool,
}

impl EffectFacts {
    /// The methods below add what only some effects have.
    pub(super) const fn new(keys: &'static [&'static Key], intent: Intent, causes: Causes) -> Self {
        Self {
            keys,
            intent,
            causes,
            template: None,
            events: Events::Any,
            on_fainted: OnFainted::Skips,
            needs: None,
            brings: None,
            alternatives: None,
            can_knock_out: false,
            prolongs_battle: false,
        }
    }

    pub(super) const fn reads(self, template: &'static str) -> Self {
        Self { template: Some(template), ..self }
    }

    pub(super) const fn only_in(self, events: Events) -> Self {
        Self { events, ..self }
    }

    pub(super) const fn on_fainted(self, on_fainted: OnFainted) -> Self {
        Self { on_fainted, ..self }
    }

    pub(super) const fn needs(self, rule: Needs) -> Self {
        Self { needs: Some(rule), ..self }
    }

    pub(super) const fn brings(self, kind: Kind, key: &'static Key) -> Self {
        Self { brings: Some((kind, key)), ..self }
    }

    pub(super) const fn at_least_one_of(self, one: &'static Key, other: &'static Key) -> Self {
        Self { alternatives: Some(Alternatives { keys: [one, other], allows_both: true }), ..self }
    }

    pub(super) const fn exactly_one_of(self, one: &'static Key, other: &'static Key) -> Self {
        Self { alternatives: Some(Alternatives { keys: [one, other], allows_both: false }), ..self }
    }

    pub(super) const fn can_knock_out(self) -> Self {
        Self { can_knock_out: true, ..self }
    }

    pub(super) const fn prolongs_battle(self) -> Self {
        Self { prolongs_battle: true, ..self }
    }
}

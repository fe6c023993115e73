//! What a use does besides its damage to the target, and what keeps it from working.

use serde::Serialize;
use tiltyard_battle::engine::{Note, State, UnitId, WhyUnusable};
use tiltyard_game::ir::{Expr, Label, Move, Trigger};
use tiltyard_game::vocabulary::{Event, Holder};
use tiltyard_syntax::source::Span;

use super::ledger::Record;
use super::situation::Situation;
use super::trial::{aim, reaches};
use super::tries::{Figure, Tries};

/// The most characters of a condition that are quoted.
const MAX_QUOTED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EffectKind {
    /// Recoil, or damage to a third monster.
    Damage,
    Heal,
    /// Healing that there is no room for.
    Overheal,
    Shield,
    Status,
    StatusEnd,
    Stacks,
    Counter,
    Stage,
    StagesCopied,
    StagesCleared,
    /// Damage that a decoy takes.
    Decoy,
    TypesCopied,
    Transform,
    MoveCopied,
    Field,
    FieldEnd,
    Resource,
    Bar,
    Cooldown,
    Pp,
    Type,
    ItemUsed,
    ExtraTurn,
    Switch,
    Summon,
    Faint,
    Revive,
    ReviveBlocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ObstacleKind {
    TypeImmunity,
    MoveStopped,
    DamageStopped,
    EffectStopped,
    NeverHits,
    OutOfReach,
    NoTarget,
    StatusImmunity,
    NoRoomForStatus,
    StageLimit,
    /// The condition of one of the move's triggers never holds.
    Condition,
    /// Its power, or the damage formula, comes to 0.
    NoDamage,
    /// This and the rest keep it from being chosen.
    Forbidden,
    Requirement,
    Cost,
    Cooldown,
    OutOfRange,
}

/// An effect or an obstacle.
#[derive(Clone, Debug, Serialize)]
pub struct Happening<Kind> {
    pub kind: Kind,
    /// Whom it happens to, or whose side a field is on.
    pub monster: Option<Whom>,
    /// The status, stat, field, resource, type, item or move that it is about.
    pub subject: Option<Named>,
    /// The entry behind it. An effect of the move's own has none.
    pub by: Option<Source>,
    /// The formula that decides it, as it is written.
    pub condition: Option<String>,
    /// The least and the most in a use in which it happens, if it has a size.
    pub amount: Option<[i64; 2]>,
    /// That it happens in a whole use.
    pub chance: Figure,
}

#[derive(Clone, Debug, Serialize)]
pub struct Whom {
    /// `user`, `target`, `ally` or `enemy`.
    pub role: &'static str,
    pub name: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Named {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Source {
    pub kind: &'static str,
    #[serde(flatten)]
    pub entry: Named,
}

/// What tells one happening from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Key<Kind> {
    pub kind: Kind,
    pub unit: Option<UnitId>,
    pub subject: Option<Label>,
    pub by: Option<(Holder, Label)>,
    /// The move's own trigger that is behind it.
    pub trigger: Option<Span>,
}

/// The effect that a note tells of, with its monster, its subject and its amount.
pub(super) fn effect_of(
    state: &State,
    note: &Note,
) -> Option<(EffectKind, Option<UnitId>, Option<Label>, i32)> {
    use EffectKind::*;
    let game = state.game;
    let (kind, unit, subject, amount) = match *note {
        Note::FieldSet { field, side, .. } | Note::FieldRemoved { field, side } => {
            let kind = if matches!(note, Note::FieldSet { .. }) { Field } else { FieldEnd };
            return Some((
                kind,
                side.and_then(|side| state.members(side).next()),
                Some(field.passive.label),
                0,
            ));
        }
        Note::Damaged { unit, lost, absorbed, overkill, .. } => {
            (Damage, unit, None, lost.saturating_add(absorbed).saturating_add(overkill))
        }
        Note::Healed { unit, amount, .. } => (Heal, unit, None, amount),
        Note::Shielded { unit, amount } => (Shield, unit, None, amount),
        Note::StatusApplied { unit, status, .. } => (Status, unit, Some(status.passive.label), 0),
        Note::StatusRemoved { unit, status } => (StatusEnd, unit, Some(status.passive.label), 0),
        Note::StacksTaken { unit, status, taken, .. } => (Stacks, unit, Some(status.passive.label), taken),
        Note::CounterChanged { unit, status, .. } => (Counter, unit, Some(status.passive.label), 0),
        Note::StageChanged { unit, stat, change, .. } if change != 0 => {
            (Stage, unit, Some(game.stats[stat].label), change)
        }
        Note::StagesCopied { unit, .. } => (StagesCopied, unit, None, 0),
        Note::StagesCleared { unit } => (StagesCleared, unit, None, 0),
        Note::DecoyHit { unit, status, amount, .. } => (Decoy, unit, Some(status.passive.label), amount),
        Note::TypesCopied { unit, .. } => (TypesCopied, unit, None, 0),
        Note::Transformed { unit, .. } => (Transform, unit, None, 0),
        Note::MoveCopied { unit, def, .. } => (MoveCopied, unit, Some(def.label), 0),
        Note::ResourceChanged { unit, resource, change } => {
            (Resource, unit, Some(game.rules.resources[resource].label), change)
        }
        Note::BarMoved { unit, percent } => (Bar, unit, None, percent.round() as i32),
        Note::CooldownsChanged { unit, turns, only } => (Cooldown, unit, only.map(|def| def.label), turns),
        Note::PpChanged { unit, def, change } => (Pp, unit, Some(def.label), change),
        Note::TypeChanged { unit, element } => {
            let id = game.types[element].id;
            (Type, unit, Some(Label { id, name: id }), 0)
        }
        Note::ItemConsumed { unit, item } => (ItemUsed, unit, Some(item.label), 0),
        Note::ExtraTurn { unit } => (ExtraTurn, unit, None, 0),
        Note::Left { unit, .. } => (Switch, unit, None, 0),
        Note::Entered { unit } => {
            let name = state[unit].identity.names.plain;
            (Summon, state[unit].summoned?.by, Some(Label { id: name, name }), 1)
        }
        Note::Fainted { unit, .. } => (Faint, unit, None, 0),
        Note::Revived { unit, .. } => (Revive, unit, None, state[unit].health.hp),
        Note::ReviveBlocked { unit } => (ReviveBlocked, unit, None, 0),
        _ => return None,
    };
    Some((kind, Some(unit), subject, amount))
}

type Amounts<Kind> = [(Key<Kind>, i64)];

impl<'g> Situation<'g> {
    /// Each that any of the records has, in the order in which they were first seen.
    pub fn happenings<Kind: Copy + PartialEq>(
        &self,
        def: &Move,
        uses: &Tries,
        list: fn(&Record) -> &Amounts<Kind>,
    ) -> Vec<Happening<Kind>> {
        let mut keys = Vec::new();
        for &(key, _) in uses.records().flat_map(list) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        let happenings = keys.into_iter().map(|key| {
            let amount =
                |record: &Record| list(record).iter().find(|(own, _)| *own == key).map(|&(_, sum)| sum);
            Happening {
                amount: uses.range_of_some(amount).filter(|&ends| ends != [0; 2]),
                chance: uses.chance(|record| amount(record).is_some()),
                ..self.certain(def, key)
            }
        });
        happenings.collect()
    }

    /// Why the user cannot choose the move for this target.
    pub fn refusal(&self, def: &'g Move) -> Option<Happening<ObstacleKind>> {
        use ObstacleKind::*;
        let Self { ref state, user, target, .. } = *self;
        let known = state[user].moves.iter().find(|known| std::ptr::eq(known.def, def))?;
        let why = state.why_unusable(user, known);
        let (kind, subject, by) =
            match why.or_else(|| state.what_blocks(user, def, aim(state, user, def, target))) {
                Some(WhyUnusable::NoPp | WhyUnusable::NoneLeft | WhyUnusable::Cooldown(_)) => {
                    (Cooldown, None, None)
                }
                Some(WhyUnusable::NoTarget) => (NoTarget, None, None),
                Some(WhyUnusable::Blocked(field)) => {
                    (Forbidden, None, Some((Holder::Field, field.passive.label)))
                }
                Some(WhyUnusable::Restricted(status)) => {
                    (Forbidden, None, Some((Holder::Status, status.passive.label)))
                }
                Some(WhyUnusable::Unmet(_)) => (Requirement, None, None),
                Some(WhyUnusable::TooCostly { resource, .. }) => (Cost, Some(resource.label), None),
                None if reaches(state, user, def, target) => return None,
                None => (OutOfRange, None, None),
            };
        let condition =
            def.requires.as_ref().filter(|_| kind == Requirement).and_then(|test| self.quoted(test));
        Some(Happening {
            condition,
            ..self.certain(def, Key { kind, unit: Some(user), subject, by, trigger: None })
        })
    }

    /// For a use that does nothing though nothing stops it, the conditions of its own that never hold.
    pub fn unmet_conditions(&self, def: &Move, uses: &Tries) -> Vec<Happening<ObstacleKind>> {
        let is_unmet = |trigger: &&Trigger| {
            matches!(trigger.event, Event::MoveBegins | Event::Hit | Event::Resolved | Event::AfterMove)
                && uses.records().all(|record| !record.fired.contains(&trigger.span))
        };
        let keys = def
            .triggers
            .all()
            .iter()
            .filter(is_unmet)
            .map(|trigger| Key { trigger: Some(trigger.span), ..Key::bare(ObstacleKind::Condition) });
        keys.map(|key| self.certain(def, key)).filter(|unmet| unmet.condition.is_some()).collect()
    }

    pub fn certain<Kind>(&self, def: &Move, key: Key<Kind>) -> Happening<Kind> {
        let texts = &self.state.game.texts;
        let named = |label: Label| Named { id: texts[label.id].into(), name: texts[label.name].into() };
        let trigger = def.triggers.all().iter().find(|trigger| Some(trigger.span) == key.trigger);
        Happening {
            kind: key.kind,
            monster: key.unit.map(|unit| self.whom(unit)),
            subject: key.subject.map(named),
            by: key.by.map(|(holder, label)| Source { kind: holder.name(), entry: named(label) }),
            condition: trigger.and_then(|trigger| self.quoted(trigger.conditions.first()?)),
            amount: None,
            chance: Figure::exact(1.0),
        }
    }

    fn whom(&self, id: UnitId) -> Whom {
        // A monster that the move summons is not in the situation.
        let unit = self.state.units.ids().find(|&known| known == id).map(|id| &self.state[id]);
        let role = match unit {
            _ if id == self.user => "user",
            _ if id == self.target => "target",
            Some(unit) if unit.side != self.state[self.user].side => "enemy",
            _ => "ally",
        };
        Whom {
            role,
            name: unit.map_or("a summon", |unit| &self.state.game.texts[unit.identity.names.plain]).into(),
        }
    }

    /// On one line, and cut if it is long.
    fn quoted(&self, formula: &Expr) -> Option<String> {
        let Expr::Probe(probe) = formula else { return None };
        let text = self.source_text(probe.span).split_whitespace().collect::<Vec<_>>().join(" ");
        Some(
            text.char_indices().nth(MAX_QUOTED).map_or(text.clone(), |(cut, _)| format!("{}…", &text[..cut])),
        )
    }
}

impl<Kind> Key<Kind> {
    pub fn bare(kind: Kind) -> Self {
        Self { kind, unit: None, subject: None, by: None, trigger: None }
    }
}

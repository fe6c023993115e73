//! Watches a trial, and writes down what the user's move does in it.

use tiltyard_battle::engine::{Cause, Note, Remark, State, UnitId, Watcher, Wording};
use tiltyard_game::ir::{Label, Sym, math};
use tiltyard_game::vocabulary::{Event, Holder};
use tiltyard_syntax::source::Span;

use super::effects::{EffectKind, Key, ObstacleKind, effect_of};

/// What came of one trial.
#[derive(Debug, Default)]
pub(super) struct Record {
    /// How much happened, as a measure of the time that it took.
    pub work: u64,
    pub uses: u32,
    /// The user's turn in which the target fainted.
    pub knockout: Option<u32>,
    pub is_first: bool,
    pub priority: i64,

    // The rest is kept only for a single use.
    /// To the target, with what a shield takes and what is beyond its last HP.
    pub damage: i64,
    strikes: u32,
    /// The times that an effect dealt the damage.
    other_hits: u32,
    /// The user's turn in which the last of the use happened.
    pub last_turn: u32,
    /// At the first roll of each.
    pub hit_chance: Option<f64>,
    pub crit_chance: Option<f64>,
    pub hit_types: Vec<Sym>,
    pub modifiers: Vec<(Holder, Sym)>,
    /// The move's own triggers that fired.
    pub fired: Vec<Span>,
    /// Each with the sum of its amounts.
    pub effects: Vec<(Key<EffectKind>, i64)>,
    pub obstacles: Vec<(Key<ObstacleKind>, i64)>,
}

impl Record {
    /// Damage by an effect counts only for a move that has no hits of its own.
    pub fn hits(&self) -> u32 {
        if self.strikes > 0 { self.strikes } else { self.other_hits }
    }
}

pub(super) struct Ledger {
    pub user: UnitId,
    target: UnitId,
    is_of_one_use: bool,
    /// The user's turns so far, with the one that the trial begins in.
    pub turn: u32,
    running: Vec<Cause>,
    pub record: Record,
}

impl Ledger {
    pub fn new([user, target]: [UnitId; 2], is_of_one_use: bool) -> Self {
        Self { user, target, is_of_one_use, turn: 1, running: Vec::new(), record: Record::default() }
    }

    /// Gives the record, and is ready for another trial.
    pub fn close(&mut self) -> Record {
        self.turn = 1;
        std::mem::take(&mut self.record)
    }

    /// Nobody else chooses a move, so whatever stems from one stems from the user's.
    fn is_in_use(&self) -> bool {
        self.is_of_one_use && self.running.first().is_some_and(|cause| cause.holder == Holder::Move)
    }

    /// The same, but not within another move that an effect makes somebody use.
    fn is_in_own_move(&self) -> bool {
        self.is_in_use() && self.running[1..].iter().all(|cause| cause.event.is_some())
    }

    /// Whether a move is running, and none of its triggers.
    fn is_striking(&self) -> bool {
        self.running.last().is_some_and(|cause| cause.event.is_none())
    }

    fn add_effect(&mut self, kind: EffectKind, unit: Option<UnitId>, subject: Option<Label>, amount: i32) {
        let passive = self.running.iter().rfind(|cause| cause.holder != Holder::Move);
        let by =
            passive.filter(|cause| Some(cause.label) != subject).map(|cause| (cause.holder, cause.label));
        add(&mut self.record.effects, Key { kind, unit, subject, by, trigger: None }, amount);
    }

    fn add_obstacle(
        &mut self,
        kind: ObstacleKind,
        unit: UnitId,
        subject: Option<Label>,
        by: Option<(Holder, Label)>,
    ) {
        add(&mut self.record.obstacles, Key { kind, unit: Some(unit), subject, by, trigger: None }, 0);
    }

    fn note_obstacle(&mut self, state: &State, note: &Note) {
        use ObstacleKind::*;
        let (kind, unit, subject, by) = match *note {
            Note::Matchup { target, multiplier: ..=0.0 } if target != self.user => {
                (TypeImmunity, target, None, None)
            }
            Note::Blocked { unit, field, .. } => {
                let kind = if self.is_striking() { MoveStopped } else { EffectStopped };
                (kind, unit, None, Some((Holder::Field, field.passive.label)))
            }
            Note::Parried { unit, status } => {
                (DamageStopped, unit, None, Some((Holder::Status, status.passive.label)))
            }
            Note::Missed { target, out_of_reach: true, .. } => (OutOfReach, target, None, None),
            Note::Failed { unit } if self.is_striking() && unit == self.user => (NoTarget, unit, None, None),
            Note::StageChanged { unit, stat, change: 0, .. } => {
                (StageLimit, unit, Some(state.game.stats[stat].label), None)
            }
            _ => return,
        };
        self.add_obstacle(kind, unit, subject, by);
    }

    fn note_stop(&mut self, owner: UnitId) {
        use Event::*;
        let Some(&Cause { event: Some(event), holder, label, span, .. }) = self.running.last() else {
            return;
        };
        let kind = match event {
            BeforeAct if owner == self.user && self.record.last_turn == 0 => ObstacleKind::MoveStopped,
            _ if !self.is_in_own_move() => return,
            BeforeMove | Targeted => ObstacleKind::MoveStopped,
            ModifyHitChance | ModifyHitChanceTaken => ObstacleKind::NeverHits,
            ModifyDamageDealt | ModifyDamageTaken | ModifyPower => ObstacleKind::DamageStopped,
            BeforeStatus
            | ModifyStatusChance
            | ModifyStatusChanceTaken
            | ModifyStages
            | ModifyHealing
            | Drained => ObstacleKind::EffectStopped,
            _ => return,
        };
        let trigger = span.filter(|_| holder == Holder::Move);
        let key = Key { kind, unit: Some(owner), subject: None, by: Some((holder, label)), trigger };
        add(&mut self.record.obstacles, key, 0);
    }
}

fn add<K: PartialEq>(list: &mut Vec<(K, i64)>, key: K, amount: i32) {
    match list.iter_mut().find(|(known, _)| *known == key) {
        Some((_, sum)) => *sum += i64::from(amount),
        None => list.push((key, amount.into())),
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

impl Watcher for Ledger {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, _: Option<Wording<'g>>) {
        self.record.work += 1;
        if let Note::Turn { actor, extra: false } = note {
            self.turn += u32::from(actor.is_none_or(|actor| actor == self.user));
        }
        if !self.is_in_use() {
            return;
        }
        self.record.last_turn = self.turn;
        if self.is_in_own_move() {
            self.note_obstacle(state, &note);
        }
        match note {
            Note::Damaged { unit, lost, absorbed, overkill, source, .. }
                if [source, unit] == [self.user, self.target] =>
            {
                self.record.damage += i64::from(lost) + i64::from(absorbed) + i64::from(overkill);
                *if self.is_striking() { &mut self.record.strikes } else { &mut self.record.other_hits } += 1;
            }
            Note::SpecialHit { hit_type, .. } => add_once(&mut self.record.hit_types, hit_type.id),
            // These are the move's cost, and the knock-out.
            Note::ResourceChanged { .. } if self.is_striking() => {}
            Note::Fainted { unit, .. } if unit == self.target => {}
            _ => {
                if let Some((kind, unit, subject, amount)) = effect_of(state, &note) {
                    self.add_effect(kind, unit, subject, amount);
                }
            }
        }
    }

    fn enter(&mut self, cause: Cause) {
        self.record.work += 1;
        self.running.push(cause);
        if !self.is_in_own_move() {
            return;
        }
        if matches!(cause.event, Some(Event::ModifyDamageDealt | Event::ModifyDamageTaken)) {
            add_once(&mut self.record.modifiers, (cause.holder, cause.label.id));
        }
        if let (Holder::Move, Some(span)) = (cause.holder, cause.span) {
            add_once(&mut self.record.fired, span);
        }
    }

    fn leave(&mut self) {
        self.running.pop();
    }

    fn remark(&mut self, remark: Remark) {
        match remark {
            Remark::Stopped { owner } if self.is_of_one_use => self.note_stop(owner),
            Remark::Overhealed { unit, amount } if self.is_in_use() => {
                self.add_effect(EffectKind::Overheal, Some(unit), None, amount)
            }
            _ if !self.is_in_own_move() => {}
            Remark::HitChance { target, chance } if target == self.target => {
                self.record.hit_chance.get_or_insert(math::within(chance, 1.0));
            }
            Remark::CritChance { target, chance } if target == self.target => {
                self.record.crit_chance.get_or_insert(math::within(chance, 1.0));
            }
            Remark::ImmuneToStatus { unit, status } => {
                self.add_obstacle(ObstacleKind::StatusImmunity, unit, Some(status), None)
            }
            // A later hit that finds the status of an earlier one there has not failed.
            Remark::NoRoomForStatus { unit, status }
                if !self
                    .record
                    .effects
                    .iter()
                    .any(|(key, _)| (key.unit, key.subject) == (Some(unit), Some(status))) =>
            {
                self.add_obstacle(ObstacleKind::NoRoomForStatus, unit, Some(status), None)
            }
            _ => {}
        }
    }
}

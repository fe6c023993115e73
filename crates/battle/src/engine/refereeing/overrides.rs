//! Values that a referee sets. No rule can prevent one, and it sets off no trigger but those of a faint or a revival.

use tiltyard_game::ir::script::Tag;
use tiltyard_game::ir::suite::Staged;
use tiltyard_game::ir::{Passive, ResourceId, StatId, Status, StatusId};

use super::Unused;
use crate::engine::mechanisms::health::Revival;
use crate::engine::{Battle, Chooser, Credit, Halt, Note, Observer, UnitId};

#[derive(Clone, Debug)]
pub struct Override<'g> {
    pub round: u32,
    /// Without it, before the round.
    pub action: Option<u32>,
    pub monster: Tag,
    pub change: Change<'g>,
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum Change<'g> {
    Hp(i32),
    Resource(ResourceId, i32),
    Stage(StatId, i32),
    /// What is left out stays as it is, or is as for a new status.
    Status {
        id: StatusId,
        counter: Option<i32>,
        turns: Option<i32>,
        stacks: Option<i32>,
        source: Option<Tag>,
    },
    NoStatus(&'g Status),
    Item(&'g Passive),
    NoItem(&'g Passive),
}

fn within(value: i32, low: i32, high: i32) -> Result<(), Unused> {
    if (low..=high).contains(&value) { Ok(()) } else { Err(Unused::Outside(low.into(), high.into())) }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Makes the overrides of the round and the action that are beginning. True if there were any.
    #[inline(always)]
    pub(crate) fn make_overrides(&mut self) -> bool {
        O::READS_MESSAGES && !self.refereeing.overrides.is_empty() && self.make_due_overrides()
    }

    #[cold]
    fn make_due_overrides(&mut self) -> bool {
        // A game without rounds has nothing between the start of a round and its one action.
        let (now, unsaid) = ((self.state.round(), self.state.action()), u32::from(!self.state.has_rounds()));
        let mut has_any = false;
        for at in 0..self.refereeing.overrides.len() {
            let (due, _) = &self.refereeing.overrides[at];
            if (due.round, due.action.unwrap_or(unsaid)) != now || self.budget.is_halted() {
                continue;
            }
            let due = due.clone();
            let made = self.state.tagged(due.monster).ok_or(Unused::NoMonster);
            let why = made.and_then(|unit| self.make_override(unit, &due)).err();
            if why.is_some() {
                self.budget.halt(Halt::Refused);
            }
            (self.refereeing.overrides[at].1, has_any) = (why, true);
        }
        has_any
    }

    fn make_override(&mut self, id: UnitId, due: &Override<'g>) -> Result<(), Unused> {
        let (unit, game, change) = (&self.state[id], self.game, due.change);
        let tell = |battle: &mut Self, from| {
            battle.note(Note::Overridden { unit: id, change, from, reason: due.reason.as_deref() })
        };
        match change {
            // A summon that has gone has no place to come back to.
            _ if unit.is_fainted() && (unit.summoned.is_some() || !matches!(change, Change::Hp(1..))) => {
                return Err(Unused::Fainted);
            }
            Change::Hp(hp) => {
                within(hp, 0, unit.health.max_hp)?;
                let before = unit.health.hp;
                tell(self, Some(before));
                self.override_hp(id, hp);
            }
            Change::Resource(resource, amount) => {
                within(amount, 0, game.rules.resources[resource].max)?;
                let before = self.state.resource(id, resource);
                self.state.set_resource(id, resource, amount);
                tell(self, Some(before));
                if before > 0 {
                    self.run_out(id, resource, id);
                }
            }
            Change::Stage(..) if !unit.is_active() => return Err(Unused::Benched),
            Change::Stage(stat, stage) => {
                within(stage, game.rules.stats.stages.min, game.rules.stats.stages.max)?;
                let is_in_round = !self.state.is_switch_phase();
                let value = &mut self.state[id].stats[stat];
                let before = std::mem::replace(&mut value.stage, stage);
                value.is_fresh |= is_in_round && before != stage;
                tell(self, Some(before));
            }
            Change::Status { id: status, .. }
                if !unit.is_active() && !game.statuses[status].is_kept_on_bench =>
            {
                return Err(Unused::Benched);
            }
            Change::Status { id: status, counter, turns, stacks, source } => {
                let def = &game.statuses[status];
                within(stacks.unwrap_or(1), 1, def.lasting.max_stacks)?;
                let giver = source.map(|tag| self.state.tagged(tag).ok_or(Unused::NoMonster)).transpose()?;
                let before = unit.status(def).copied();
                if before.is_none_or(|held| stacks.is_some_and(|stacks| stacks != held.instance.stacks)) {
                    let counter = counter.or(before.map(|held| held.counter));
                    self.set_roller(id, None, def.passive.label);
                    self.stage_status(
                        id,
                        &Staged { id: status, stacks: stacks.unwrap_or(1), turns, counter, source },
                    );
                }
                for held in self.state[id].statuses.iter_mut().filter(|held| std::ptr::eq(held.def, def)) {
                    let kept = before.map_or(held.instance, |before| before.instance);
                    held.counter = counter.unwrap_or(held.counter);
                    (held.instance.turns, held.instance.source) =
                        (turns.or(kept.turns), giver.or(kept.source));
                }
                tell(self, before.map(|held| held.counter));
            }
            Change::NoStatus(def) => {
                let instance = unit.status(def).ok_or(Unused::NotHeld)?.instance;
                self.state.freeze_in_delays(&instance);
                self.state[id].statuses.retain(|held| held.instance.serial != instance.serial);
                self.state.batches.retain(|batch| batch.serial != instance.serial);
                tell(self, None);
            }
            Change::NoItem(item) if unit.item.is_none_or(|held| !std::ptr::eq(held, item)) => {
                return Err(Unused::NotHeld);
            }
            Change::Item(item) | Change::NoItem(item) => {
                self.state[id].item = matches!(change, Change::Item(_)).then_some(item);
                tell(self, None);
            }
        }
        self.state[id].passives_changed(self.game);
        self.state[id].clear_caches();
        self.withdraw_offers();
        Ok(())
    }

    fn override_hp(&mut self, unit: UnitId, hp: i32) {
        if hp == 0 {
            self.faint_without_damage(unit, unit);
        } else if self.state[unit].is_fainted() {
            self.state[unit].health.revive_blocked = false;
            self.revive(Revival { unit, hp, source: unit, credit: Credit::default(), wording: None });
        } else {
            self.state[unit].health.hp = hp;
        }
    }
}

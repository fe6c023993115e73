//! Entering and leaving the field.

use tiltyard_game::ir::{Status, Sym};
use tiltyard_game::vocabulary::{Event, StatusKind};

use super::statuses::Application;
use crate::engine::{Battle, Chooser, Frame, HeldStatus, Note, Observer, Purpose, Side, State, UnitId};

/// Replacement repeats while entering makes monsters faint, at most this many times.
const MAX_REPLACEMENT_PASSES: usize = 20;

/// What a monster that leaves hands to the one that comes in.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passed {
    pub stages: bool,
    /// The statuses with this flag.
    pub flag: Option<Sym>,
}

impl State<'_> {
    /// Whether the battle waits for its leads, so that nobody is on the field.
    #[inline]
    pub fn is_choosing_leads(&self) -> bool {
        self.turn == 0 && self.units.iter().all(|unit| unit.slot.is_none())
    }

    /// Those that a monster on the bench would meet: the enemies on the field, or any that may lead.
    pub fn enemies_ahead(&self, of: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        let may_lead = self.is_choosing_leads().then(|| self.bench(self[of].side.opposite()));
        self.enemies(of).chain(may_lead.into_iter().flatten())
    }

    #[inline]
    pub(crate) fn put(&mut self, entrant: UnitId, slot: usize) {
        let (side, mid_turn) = (self[entrant].side, self.schedule.mid_turn);
        if let Some(fainted) = self.sides[side].slots[slot].replace(entrant) {
            self[fainted].slot = None;
        }
        let (turn, unit) = (self.turn, &mut self[entrant]);
        (unit.timing.entered, unit.timing.turns_out) = (turn, 0);
        (unit.slot, unit.timing.bar, unit.timing.acted) = (Some(slot as u32), 0.0, mid_turn);
        unit.clear_stages();
        self.refresh_active();
        for at in self.sides[side.opposite()].slots.iter().flatten() {
            self.units[*at].moves.was_seen = false;
        }
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Where the sides choose their leads, nobody enters until both have chosen.
    pub(crate) fn place_leads(&mut self) {
        let start = self.lists.len();
        for side in Side::BOTH {
            let (count, own) = (self.state.sides[side].slots.len(), self.lists.len());
            let is_authored = side == Side::Second && self.state.has_party();
            if self.game.team_rules.choose_leads && !is_authored && self.state.bench(side).count() > count {
                while self.lists.len() < own + count
                    && let Some(lead) = self.ask_replacement(side, None, own..self.lists.len())
                {
                    self.lists.push(lead);
                }
            } else {
                self.lists.extend(self.state.bench(side).take(count));
            }
        }
        let mut filled = [0; 2];
        for at in start..self.lists.len() {
            let slot = &mut filled[self.state[self.lists[at]].side as usize];
            self.place(self.lists[at], *slot);
            *slot += 1;
        }
        self.lists.truncate(start);
    }

    pub(crate) fn place(&mut self, entrant: UnitId, slot: usize) {
        self.state.put(entrant, slot);
        self.note(Note::Entered { unit: entrant });
    }

    /// Takes away what a monster loses by fainting or leaving the field. No event fires.
    pub(crate) fn clear_on_leaving(&mut self, id: UnitId, keeps: fn(&Status) -> bool) {
        self.state.schedule.extra_turns.cancel(id);
        self.state.damage_taken.retain(|&(victim, ..)| victim != id);
        self.state.delays.retain(|delay| delay.attached != id);
        for at in 0..self.state[id].statuses.len() {
            let instance = self.state[id].statuses[at].instance;
            self.state.freeze_in_delays(&instance);
        }
        self.state.break_streaks(id);
        self.state.grants.forget(id);
        self.restore_original(id);
        let unit = &mut self.state[id];
        unit.statuses.retain(|held| keeps(held.def) || held.def.kind == StatusKind::Attachment);
        unit.passives_changed(self.game);
        unit.clear_stages();
        unit.assume_types(self.game, None);
        unit.timing.interrupt();
        unit.moves.forget_uses();
        (unit.health.shield, unit.awaits_grants) = (0, true);
        let (units, batches) = (&self.state.units, &mut self.state.batches);
        batches.retain(|batch| batch.holder != id || units[id].status_position(batch.serial).is_some());
    }

    /// Swaps an active monster for one from its bench.
    pub(crate) fn switch(&mut self, leaving: UnitId, entrant: UnitId, forced: bool) {
        self.switch_passing(leaving, entrant, forced, Passed::default())
    }

    fn switch_passing(&mut self, leaving: UnitId, entrant: UnitId, forced: bool, passed: Passed) {
        let (side, Some(slot)) = (self.state[leaving].side, self.state[leaving].slot) else { return };
        self.note(Note::Left { unit: leaving, forced });
        self.fire(Event::SwitchOut, leaving, || Frame::between(leaving, None));
        // Its own triggers may have switched it already.
        if self.state[leaving].slot != Some(slot) {
            return;
        }
        // These allocate only if something is passed.
        let unit = &mut self.state[leaving];
        let stages: Vec<_> = unit.stats.iter().filter(|_| passed.stages).map(|stat| stat.stage).collect();
        let is_passed =
            |held: &mut HeldStatus| passed.flag.is_some_and(|flag| held.def.flags.contains(&flag));
        let statuses: Vec<_> = unit.statuses.extract_if(.., is_passed).collect();
        let like = |held: HeldStatus<'g>| {
            (
                held.def,
                Application {
                    source: held.instance.source,
                    author: held.instance.author,
                    ..self.state.application_like(leaving, &held)
                },
            )
        };
        let statuses: Vec<_> = statuses.into_iter().map(like).collect();
        self.clear_on_leaving(leaving, |status| status.is_kept_on_bench);
        self.state[leaving].slot = None;
        self.state.sides[side].slots[slot as usize] = None;
        self.state.refresh_active();
        if self.state.is_decided() || self.state[entrant].is_fainted() || self.state[entrant].slot.is_some() {
            return;
        }
        self.place(entrant, slot as usize);
        if stages.iter().any(|&stage| stage != 0) {
            self.state[entrant].stats.iter_mut().zip(stages).for_each(|(stat, stage)| stat.set_stage(stage));
            self.note(Note::StagesCopied { unit: entrant, from: leaving });
        }
        for (status, application) in statuses {
            self.apply_status(entrant, status, application, false);
        }
        self.fire_if_active(Event::SwitchIn, entrant)
    }

    /// The `forceSwitch` and `switchOut` effects. False if there is nobody to switch to.
    pub(crate) fn switch_by_effect(&mut self, target: UnitId, forced: bool, passed: Passed) -> bool {
        let side = self.state[target].side;
        if !self.state[target].is_active() || self.state.is_decided() {
            return false;
        }
        let entrant = if forced {
            self.dice.pick(Purpose::Target, self.state.bench(side))
        } else {
            self.ask_replacement(side, Some(target), 0..0)
        };
        let Some(entrant) = entrant else { return false };
        self.switch_passing(target, entrant, forced, passed);
        true
    }

    /// Fills the slots that are empty or hold a fainted monster, unless the battle is decided.
    #[inline(always)]
    pub(crate) fn replace_fainted(&mut self) {
        for _ in 0..MAX_REPLACEMENT_PASSES {
            if !self.state.sides.has_vacancy()
                || self.state.is_decided()
                || !self.state.has_anybody_on_bench()
                || !self.replace_once()
            {
                break;
            }
        }
    }

    /// Asks each side for a replacement for each vacancy, and brings them in. False if nobody came in.
    #[cold]
    #[inline(never)]
    fn replace_once(&mut self) -> bool {
        let start = self.lists.len();
        for side in Side::BOTH {
            let mut from = 0;
            while let Some(slot) = self.vacancy(side, from)
                && let Some(entrant) =
                    self.ask_replacement(side, self.state.sides[side].slots[slot], start..self.lists.len())
            {
                self.lists.push(entrant);
                from = slot + 1;
            }
        }
        let entrants = start..self.lists.len();
        for at in entrants.clone() {
            let entrant = self.lists[at];
            self.vacancy(self.state[entrant].side, 0).into_iter().for_each(|slot| self.place(entrant, slot));
        }
        self.sort_fastest_first(entrants.clone());
        self.walk(entrants.clone(), |battle, entrant| {
            if !battle.state.is_decided() {
                battle.fire_if_active(Event::SwitchIn, entrant);
            }
        });
        !entrants.is_empty()
    }

    fn vacancy(&self, side: Side, from: usize) -> Option<usize> {
        let slots = &self.state.sides[side].slots;
        (from..slots.len()).find(|&at| slots[at].is_none_or(|unit| self.state[unit].is_fainted()))
    }
}

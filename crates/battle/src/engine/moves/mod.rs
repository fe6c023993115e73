//! Using a move: its checks, its cost, charging, and the events around its strikes.

mod beginning;
pub(crate) mod board;
mod calling;
pub(crate) mod derived;
pub(crate) mod known;
pub(crate) mod targets;

use std::ops::Range;

use tiltyard_game::ir::{FieldRule, Id, Move};
use tiltyard_game::vocabulary::{Event, Holder, MoveTarget};

use self::known::Charging;
use super::strike::{Aim, StrikeOutcome};
use super::triggers::events::{Ended, Firing};
use super::{
    Battle, Cause, Chooser, Fill, Frame, InPlay, MoveOption, Note, Observer, Purpose, ShortCut, UnitId,
};

const AFTER_MOVE_EVENTS: [Event; 4] =
    [Event::AfterMove, Event::Attacked, Event::AllyUsedMove, Event::EnemyUsedMove];

/// One use of a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveUse<'g> {
    pub user: UnitId,
    pub def: &'g Move,
    /// How many targets it has.
    pub targets: usize,
    /// Percent of its damage that it deals.
    pub strength: f64,
    /// Where the records of its targets begin, on the stack of them.
    pub first_record: usize,
}

/// A monster that a move was aimed at, and what came of it, for `attacked`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TargetRecord {
    unit: UnitId,
    outcome: StrikeOutcome,
    /// Whether it has prevented or reflected the move.
    has_stopped_move: bool,
}

/// How a move comes to be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum UseReason {
    /// As the user's action.
    Chosen,
    /// As a later turn of the user's charge.
    Charged,
    /// By an effect, at this percent of its damage.
    Effect(f64),
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    #[inline(always)]
    pub(crate) fn use_move(
        &mut self,
        user: UnitId,
        option: MoveOption<'g>,
        chosen: Option<UnitId>,
        reason: UseReason,
    ) {
        if !O::READS_MESSAGES
            && reason == UseReason::Chosen
            && let Some(target) = self.plain_target(user, option.def, chosen)
            && self.observer.allows(ShortCut::PlainMove)
        {
            self.run_plain_move(user, option, target)
        } else if self.game.is_tactical || !self.observer.allows(ShortCut::MoveWithoutTactics) {
            self.run_move::<true>(user, option, chosen, reason)
        } else {
            self.run_move::<false>(user, option, chosen, reason)
        }
    }

    /// The one target of a plain move, if no trigger or field can act before the strike.
    #[inline(always)]
    fn plain_target(&self, user: UnitId, def: &Move, chosen: Option<UnitId>) -> Option<UnitId> {
        let heard = self.state[user].passives.hears | self.state.fields.hears | def.triggers.events;
        if !def.is_plain
            || heard.has_any([Event::BeforeMove, Event::MoveBegins])
            || self.state.may_block_moves_of(user)
        {
            return None;
        }
        match chosen {
            Some(target) => (self.state.can_aim(user, MoveTarget::Enemy, target)
                && !self.hears(target, Event::Targeted))
            .then_some(target),
            None => (def.target == MoveTarget::User).then_some(user),
        }
    }

    /// A short cut for `run_move`, which most moves can take. A watched battle never does, so each replay is a
    /// test of it.
    #[inline(never)]
    fn run_plain_move(&mut self, user: UnitId, option: MoveOption<'g>, target: UnitId) {
        debug_assert!(self.state[user].is_active() && !self.state.is_decided());
        if self.budget.is_halted() {
            return;
        }
        let def = option.def;
        self.observer.enter(Cause::of_move(def));
        self.announce_use(user, def);
        self.pay(user, option);
        let move_use = MoveUse { user, def, targets: 1, strength: 100.0, first_record: 0 };
        let outcome = self.strike_with_hits::<true>(&move_use, target, Aim::Direct);
        if self.game.heard.has_any(AFTER_MOVE_EVENTS) {
            let frame = || Frame::of_move(user, Some(target), InPlay::new(def));
            if !self.state.is_decided()
                || (self.game.rules.moves.finishes_last && self.state[user].is_active())
            {
                self.fire_with(Event::AfterMove, user, def, frame);
            }
            if target != user {
                self.fire_attacked_for(
                    user,
                    def,
                    TargetRecord { unit: target, outcome, has_stopped_move: false },
                );
            }
            if !self.state.is_decided() {
                self.broadcast([Event::AllyUsedMove, Event::EnemyUsedMove], user, frame);
            }
        }
        self.budget.leave(def.span);
        self.observer.leave();
    }

    /// Uses a move the long way. It is compiled twice, so that other games pay nothing for what tactical ones need.
    #[inline(never)]
    fn run_move<const IS_TACTICAL: bool>(
        &mut self,
        user: UnitId,
        option: MoveOption<'g>,
        chosen: Option<UnitId>,
        reason: UseReason,
    ) {
        if self.budget.is_halted() {
            return;
        }
        let def = if IS_TACTICAL { self.state.as_used(user, chosen, option.def) } else { option.def };
        self.observer.enter(Cause::of_move(def));
        let chosen =
            if IS_TACTICAL && self.game.has_redirects { self.redirected(user, def, chosen) } else { chosen };
        let option = MoveOption { def, ..option };
        let (start, state) = (self.lists.len(), &self.state);
        match chosen {
            Some(chosen)
                if (!IS_TACTICAL || def.splash.is_empty()) && state.can_aim(user, def.target, chosen) =>
            {
                self.lists.push(chosen)
            }
            _ => {
                let is_choice = O::READS_MESSAGES && !matches!(reason, UseReason::Effect(_));
                let named = if is_choice { &self.running.named_targets[..] } else { &[] };
                state.list_move_targets(user, def, chosen, named, &mut self.dice, &mut self.lists)
            }
        }
        let targets = start..self.lists.len();
        let primary = self.lists.get(targets.start).copied();
        let may_be_stopped =
            self.state.may_block_moves_of(user) || self.state.hears_with(user, Event::BeforeMove, def);
        let is_within_use =
            may_be_stopped && self.running.nested_moves > 0 && self.state[user].moves.is_in_use;
        if (!may_be_stopped || self.may_begin(user, option, targets.start, reason))
            && (def.charge.is_none() || !self.charges(user, option, primary, reason))
        {
            self.announce_use(user, def);
            self.pay(user, option);
            let outer_terms = if IS_TACTICAL { self.state.fix_terms(user, primary, def) } else { 0 };
            self.fire_with(Event::MoveBegins, user, def, || Frame::of_move(user, primary, InPlay::new(def)));
            let strength = if let UseReason::Effect(percent) = reason { percent } else { 100.0 };
            self.strike_targets(user, def, primary, targets.start..self.lists.len(), strength);
            if IS_TACTICAL {
                self.state.formulas.fixed_terms.truncate(outer_terms);
            }
            self.budget.leave(def.span);
        }
        self.lists.truncate(targets.start);
        if may_be_stopped {
            let moves = &mut self.state[user].moves;
            moves.is_in_use &= is_within_use || moves.charging.is_some();
            self.settle_costs(user);
        }
        self.observer.leave();
    }

    /// A move that was chosen can no longer be used.
    #[cold]
    pub(crate) fn report_unusable(&mut self, user: UnitId, def: &'g Move) {
        self.note(Note::Unusable { unit: user, def });
        self.state.break_streaks(user);
    }

    /// Tests the move's restrictions, then the fields, and then fires `beforeMove`. The targets are on top of the stack
    /// of lists, from `first_target`, and any that are gone after the event are dropped.
    #[inline(never)]
    fn may_begin(
        &mut self,
        user: UnitId,
        option: MoveOption<'g>,
        first_target: usize,
        reason: UseReason,
    ) -> bool {
        let (def, primary) = (option.def, self.lists.get(first_target).copied());
        let frame = || Frame::of_move(user, primary, InPlay::new(def));
        let is_counted = option.known.is_some() || reason == UseReason::Charged;
        if reason == UseReason::Chosen
            && option.known.is_some()
            && self.state.restriction(user, def, primary).is_some()
        {
            self.report_unusable(user, def);
        } else if let Some((field, message)) =
            self.state.blocker(FieldRule::BlockMove, user, frame, &mut self.dice)
        {
            let fill =
                Fill { field: Some(field.passive.label), ..Fill::of_move(user, primary, def.label.name) };
            self.tell(
                Note::Blocked { unit: user, field, once: false },
                self.wording_of(Some(message), |_| fill),
            );
            if is_counted {
                self.state.break_streaks(user);
            }
        } else if self.state.hears_with(user, Event::BeforeMove, def) {
            let mut frame = frame();
            let mut firing = Firing::new(user, &mut frame);
            self.dispatch(Event::BeforeMove, &mut firing, Ended::Nothing);
            self.lists
                .extract_if(first_target.., |&mut target| !self.state.is_there_for(def, target))
                .count();
            let can_go_on = self.state[user].is_active() && !self.state.is_decided();
            let Some(trigger) = firing.cancelled_by else { return can_go_on };
            // A move that cancels itself has been used, and has failed.
            if trigger.holder == Holder::Move && can_go_on {
                self.announce_use(user, def);
                self.pay(user, option);
            } else if is_counted {
                self.state.break_streaks(user);
            }
            self.tell_outcome(trigger, &firing, Note::Cancelled { unit: user, def });
            if !firing.ends_charge {
                return false;
            }
        } else {
            return true;
        }
        if reason == UseReason::Charged {
            self.state[user].moves.charging = None;
        }
        false
    }

    /// Begins or advances a charge. False if the move strikes now.
    #[cold]
    #[inline(never)]
    fn charges(
        &mut self,
        user: UnitId,
        option: MoveOption<'g>,
        primary: Option<UnitId>,
        reason: UseReason,
    ) -> bool {
        let def = option.def;
        let Some(charge) = &def.charge else { return false };
        match reason {
            UseReason::Effect(_) => return false,
            UseReason::Chosen => {
                let frame = Frame::of_move(user, primary, InPlay::new(def));
                if charge.skip_if.as_ref().is_some_and(|skip| self.state.holds(skip, &frame, &mut self.dice))
                {
                    return false;
                }
                self.state[user].moves.charging =
                    Some(Charging { def, target: primary, turns: charge.turns });
                self.pay(user, option);
            }
            UseReason::Charged => {
                let charging = &mut self.state[user].moves.charging;
                *charging = charging
                    .filter(|charging| charging.turns > 1)
                    .map(|charging| Charging { turns: charging.turns - 1, ..charging });
                if charging.is_none() {
                    return false;
                }
            }
        }
        let wording =
            self.wording_of(Some(&charge.message), |_| Fill::of_move(user, primary, def.label.name));
        self.tell(Note::Charging { unit: user, def }, wording);
        self.fire_with(Event::Charging, user, def, || Frame::of_move(user, primary, InPlay::new(def)));
        true
    }

    #[inline(always)]
    fn announce_use(&mut self, user: UnitId, def: &'g Move) {
        let unit = &mut self.state.units[user];
        (unit.moves.last, unit.moves.was_seen) = (Some(def), true);
        self.state.last_moves[unit.side as usize] = Some(def);
        self.note(Note::Used { unit: user, def });
    }

    #[inline(always)]
    fn pay(&mut self, user: UnitId, option: MoveOption<'g>) {
        let (moves, Some(at)) = (&mut self.state[user].moves, option.known) else { return };
        // It may have got other moves since it chose.
        let Some(known) = moves.get_mut(at.index()) else { return };
        known.spend(&self.game.rules);
        let is_ready = known.is_ready();
        moves.last_used = Some(at);
        if !is_ready {
            self.withdraw_offers();
        }
        if option.def.is_consumable {
            self.take_from_bag(user, option.def.id);
        }
        if self.state.may_block_moves() {
            self.pay_costs(user, option.def);
        }
    }

    #[inline(always)]
    fn strike_targets(
        &mut self,
        user: UnitId,
        def: &'g Move,
        primary: Option<UnitId>,
        targets: Range<usize>,
        strength: f64,
    ) {
        let scatters = def.target == MoveTarget::RandomEnemies;
        if targets.is_empty() && !(scatters && self.state.enemies(user).next().is_some()) {
            self.note(Note::Failed { unit: user });
            return;
        }
        let first_record = self.running.targets.len();
        let move_use = MoveUse { user, def, targets: targets.len().max(1), strength, first_record };
        let finished = if scatters { self.scatter(&move_use) } else { self.strike_each(&move_use, targets) };

        let frame = |target| Frame::of_move(user, target, InPlay::new(def));
        if (finished && !self.state.is_decided())
            || (self.game.rules.moves.finishes_last && self.state[user].is_active())
        {
            self.fire_with(Event::AfterMove, user, def, || frame(primary));
        }
        if self.running.targets.len() > first_record {
            self.fire_attacked(&move_use);
        }
        if finished && !self.state.is_decided() {
            self.broadcast([Event::AllyUsedMove, Event::EnemyUsedMove], user, || frame(primary));
        }
    }

    #[cold]
    #[inline(never)]
    fn fire_attacked(&mut self, &MoveUse { user, def, first_record, .. }: &MoveUse<'g>) {
        for at in first_record..self.running.targets.len() {
            self.fire_attacked_for(user, def, self.running.targets[at]);
        }
        self.running.targets.truncate(first_record);
    }

    #[inline(always)]
    fn fire_attacked_for(
        &mut self,
        user: UnitId,
        def: &'g Move,
        TargetRecord { unit, outcome, .. }: TargetRecord,
    ) {
        if !self.state.is_decided() {
            self.fire(Event::Attacked, unit, || {
                let seen = Frame::of_move(user, Some(unit), InPlay::new(def)).seen_by(unit, Some(user));
                seen.with_outcome(outcome, false)
            });
        }
    }

    /// Strikes the listed targets. False if the user was gone before the move had been through all its targets.
    #[inline(always)]
    fn strike_each(&mut self, move_use: &MoveUse<'g>, targets: Range<usize>) -> bool {
        for at in targets.clone() {
            let target = self.lists[at];
            if !self.state[move_use.user].is_active() || self.state.is_decided() {
                return false;
            }
            let (record, has_stopped_move) = self.fire_targeted(move_use, target);
            if !self.state[move_use.user].is_active() {
                return false;
            }
            if !has_stopped_move {
                let is_direct = at == targets.start || move_use.def.splash.is_empty();
                self.strike_and_record(
                    move_use,
                    target,
                    if is_direct { Aim::Direct } else { Aim::Splash },
                    record,
                );
            }
        }
        true
    }

    /// The same for `randomEnemies`, which aims each hit anew.
    #[cold]
    #[inline(never)]
    fn scatter(&mut self, move_use: &MoveUse<'g>) -> bool {
        let user = move_use.user;
        let hits = self.state.hit_count(
            move_use.def,
            &Frame::of_move(user, None, InPlay::new(move_use.def)),
            &mut self.dice,
        );
        for hit in 1..=hits {
            if !self.state[user].is_active() || self.state.is_decided() || self.budget.is_halted() {
                break;
            }
            let Some(target) = self.dice.pick(Purpose::Target, self.state.enemies(user)) else { break };
            let earlier =
                self.running.targets[move_use.first_record..].iter().position(|record| record.unit == target);
            let (record, has_stopped_move) = match earlier.map(|at| move_use.first_record + at) {
                Some(at) => (Some(at), self.running.targets[at].has_stopped_move),
                None => self.fire_targeted(move_use, target),
            };
            if self.state[user].is_active() && !has_stopped_move {
                self.strike_and_record(move_use, target, Aim::Scattered { hit, hits }, record);
            }
        }
        self.state[user].is_active()
    }

    /// `record` is the place of the target's record, if it has one.
    #[inline(always)]
    fn strike_and_record(&mut self, move_use: &MoveUse<'g>, target: UnitId, aim: Aim, record: Option<usize>) {
        let outcome = self.strike(move_use, target, aim);
        if let Some(at) = record {
            self.running.targets[at].outcome.add(outcome);
        }
    }

    /// Fires `targeted`. Gives the place of the target's record, if it needs one, and whether it has prevented or
    /// reflected the move.
    #[inline(always)]
    fn fire_targeted(&mut self, move_use: &MoveUse<'g>, target: UnitId) -> (Option<usize>, bool) {
        let MoveUse { user, def, .. } = *move_use;
        if target == user || def.target == MoveTarget::FaintedAlly {
            return (None, false);
        }
        let is_needed = self.game.heard.has(Event::Attacked) || def.target == MoveTarget::RandomEnemies;
        let at = is_needed.then_some(self.running.targets.len());
        if is_needed {
            self.running.targets.push(TargetRecord {
                unit: target,
                outcome: StrikeOutcome::default(),
                has_stopped_move: false,
            });
        }
        (at, self.hears(target, Event::Targeted) && self.stops_move(move_use, target, at))
    }

    #[cold]
    #[inline(never)]
    fn stops_move(&mut self, move_use: &MoveUse<'g>, target: UnitId, record: Option<usize>) -> bool {
        let MoveUse { user, def, .. } = *move_use;
        let mut frame = Frame::of_move(user, Some(target), InPlay::new(def)).seen_by(target, Some(user));
        let mut firing = Firing::new(target, &mut frame);
        self.dispatch(Event::Targeted, &mut firing, Ended::Nothing);
        if let Some(trigger) = firing.reflected_by.filter(|_| self.state[target].is_active()) {
            self.tell_outcome(trigger, &firing, Note::Reflected { unit: target, def });
            // It fires no `targeted`, so it cannot be reflected again.
            self.strike(&MoveUse { user: target, ..*move_use }, user, Aim::Direct);
        } else if let Some(trigger) = firing.cancelled_by {
            self.tell_outcome(trigger, &firing, Note::Failed { unit: target });
        } else {
            return false;
        }
        record.into_iter().for_each(|at| self.running.targets[at].has_stopped_move = true);
        true
    }
}

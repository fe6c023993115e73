//! Using a move: its checks, its cost, charging, and the events around its strikes.

use std::ops::Range;

use tiltyard_game::ir::{FieldRule, Id, Local, Move, MoveSource, Trigger, UseMove, math};
use tiltyard_game::vocabulary::{Event, Holder, MovePick, MoveTarget, Role};

use super::dice::Purpose;
use super::events::{Ended, Firing};
use super::strike::Sally;
use super::unit::{Charging, KnownId};
use super::{Battle, Cause, Chooser, Fill, Frame, InPlay, MoveOption, Note, Observer, ShortCut, UnitId};

/// The most moves that `useMove` effects can have running inside one another.
const MAX_NESTED_MOVES: u32 = 3;

const AFTERMATH: [Event; 4] = [Event::AfterMove, Event::Attacked, Event::AllyUsedMove, Event::EnemyUsedMove];

/// A monster that a move was aimed at, and what came of it, for `attacked`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Struck {
    pub unit: UnitId,
    pub damage: i32,
    pub landed: bool,
    is_spared: bool,
}

/// How a move comes to be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Occasion {
    /// As the user's action.
    Chosen,
    /// As a later turn of the user's charge.
    Charged,
    /// By an effect, at this percent of its damage.
    Effect(f64),
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    #[inline(always)]
    pub(super) fn use_move(
        &mut self,
        user: UnitId,
        option: MoveOption<'g>,
        chosen: Option<UnitId>,
        occasion: Occasion,
    ) {
        if !O::READS_MESSAGES
            && occasion == Occasion::Chosen
            && let Some(target) = self.plain_target(user, option.def, chosen)
            && self.observer.allows(ShortCut::PlainMove)
        {
            self.run_plain_move(user, option, target)
        } else if self.game.is_tactical || !self.observer.allows(ShortCut::MoveWithoutTactics) {
            self.run_move::<true>(user, option, chosen, occasion)
        } else {
            self.run_move::<false>(user, option, chosen, occasion)
        }
    }

    /// The one target of a plain move, if nothing has a say before the strike.
    #[inline(always)]
    fn plain_target(&self, user: UnitId, def: &Move, chosen: Option<UnitId>) -> Option<UnitId> {
        let heard = self.state[user].hears | self.state.fields_hear | def.triggers.events;
        if !def.is_plain
            || heard.has_any([Event::BeforeMove, Event::MoveBegins])
            || self.state.may_block_moves()
        {
            return None;
        }
        match chosen {
            Some(it) => (self.state.can_aim(user, MoveTarget::Enemy, it) && !self.hears(it, Event::Targeted))
                .then_some(it),
            None => (def.target == MoveTarget::User).then_some(user),
        }
    }

    /// What `run_move` comes to for most moves. A watched battle never takes this short cut, so each replay is a test of it.
    #[inline(never)]
    fn run_plain_move(&mut self, user: UnitId, option: MoveOption<'g>, target: UnitId) {
        debug_assert!(self.state[user].is_active() && !self.state.is_decided());
        if self.halt.is_some() {
            return;
        }
        let def = option.def;
        self.observer.enter(Cause::of_move(def));
        self.note(Note::Used { unit: user, def });
        self.pay(user, option);
        let sally = Sally { user, def, targets: 1, strength: 100.0, first_struck: 0 };
        let dealt = self.strike::<true>(&sally, target, None);
        if self.game.heard.has_any(AFTERMATH) {
            let frame = || Frame::of_move(user, Some(target), InPlay::new(def));
            if !self.state.is_decided()
                || (self.game.rules.finishes_last_move && self.state[user].is_active())
            {
                self.fire_with(Event::AfterMove, user, def, frame);
            }
            if target != user {
                self.tell_attacked(
                    user,
                    def,
                    Struck {
                        unit: target,
                        damage: dealt.unwrap_or(0),
                        landed: dealt.is_some(),
                        is_spared: false,
                    },
                );
            }
            if !self.state.is_decided() {
                self.broadcast([Event::AllyUsedMove, Event::EnemyUsedMove], user, frame);
            }
        }
        self.leave_trail(def.span);
        self.observer.leave();
    }

    /// It is compiled twice, so that other games pay nothing for what tactical ones need.
    #[inline(never)]
    fn run_move<const IS_TACTICAL: bool>(
        &mut self,
        user: UnitId,
        option: MoveOption<'g>,
        chosen: Option<UnitId>,
        occasion: Occasion,
    ) {
        if self.halt.is_some() {
            return;
        }
        let def = option.def;
        self.observer.enter(Cause::of_move(def));
        let targets = self.list(|state, dice, list| match chosen {
            Some(chosen)
                if (!IS_TACTICAL || def.splash.is_empty()) && state.can_aim(user, def.target, chosen) =>
            {
                list.push(chosen)
            }
            _ => state.list_move_targets(user, def, chosen, dice, list),
        });
        let primary = self.lists.get(targets.start).copied();
        let is_watched = self.state.may_block_moves() || self.state.hears_with(user, Event::BeforeMove, def);
        if (!is_watched || self.may_begin(user, option, targets.start, occasion))
            && (def.charge.is_none() || !self.charges(user, option, primary, occasion))
        {
            self.note(Note::Used { unit: user, def });
            self.pay(user, option);
            let outer_terms = if IS_TACTICAL { self.state.fix_terms(user, primary, def) } else { 0 };
            self.fire_with(Event::MoveBegins, user, def, || Frame::of_move(user, primary, InPlay::new(def)));
            let strength = if let Occasion::Effect(percent) = occasion { percent } else { 100.0 };
            self.carry_out::<IS_TACTICAL>(user, def, primary, targets.start..self.lists.len(), strength);
            if IS_TACTICAL {
                self.state.fixed_terms.truncate(outer_terms);
            }
            self.leave_trail(def.span);
        }
        self.lists.truncate(targets.start);
        if is_watched {
            self.settle_costs(user);
        }
        self.observer.leave();
    }

    /// A move that was chosen can no longer be used.
    #[cold]
    pub(super) fn give_up(&mut self, user: UnitId, def: &'g Move) {
        self.note(Note::Unusable { unit: user, def });
        self.state.break_streaks(user);
    }

    /// Asks what may restrict the move, the fields and then `beforeMove`, and drops the targets that are gone after it. They
    /// are listed on top of the stack, from `first_target`.
    #[cold]
    #[inline(never)]
    fn may_begin(
        &mut self,
        user: UnitId,
        option: MoveOption<'g>,
        first_target: usize,
        occasion: Occasion,
    ) -> bool {
        let (def, primary) = (option.def, self.lists.get(first_target).copied());
        let frame = || Frame::of_move(user, primary, InPlay::new(def));
        if occasion == Occasion::Chosen
            && option.known.is_some()
            && self.state.restriction(user, def, primary).is_some()
        {
            self.give_up(user, def);
        } else if let Some((field, message)) =
            self.state.blocker(FieldRule::BlockMove, user, frame, &mut self.dice)
        {
            let fill =
                Fill { field: Some(field.passive.label), ..Fill::of_move(user, primary, def.label.name) };
            self.tell(Note::Blocked { unit: user, field, once: false }, self.word(Some(message), |_| fill));
        } else if self.state.hears_with(user, Event::BeforeMove, def) {
            let mut frame = frame();
            let mut firing = Firing::new(user, &mut frame);
            self.dispatch(Event::BeforeMove, &mut firing, Ended::Nothing);
            self.lists
                .extract_if(first_target.., |&mut target| !self.state.is_there_for(def, target))
                .count();
            let can_go_on = self.state[user].is_active() && !self.state.is_decided();
            let Some(holder) = firing.cancelled_by else { return can_go_on };
            // A move that cancels itself has been used, and has failed.
            if holder == Holder::Move && can_go_on {
                self.note(Note::Used { unit: user, def });
                self.pay(user, option);
            } else if option.known.is_some() {
                self.state.break_streaks(user);
            }
            self.tell(Note::Cancelled { unit: user, def }, firing.cancel_wording);
        } else {
            return true;
        }
        if occasion == Occasion::Charged {
            self.state[user].charging = None;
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
        occasion: Occasion,
    ) -> bool {
        let def = option.def;
        let Some(charge) = &def.charge else { return false };
        match occasion {
            Occasion::Effect(_) => return false,
            Occasion::Chosen => {
                let frame = Frame::of_move(user, primary, InPlay::new(def));
                if charge.skip_if.as_ref().is_some_and(|skip| self.state.holds(skip, &frame, &mut self.dice))
                {
                    return false;
                }
                self.state[user].charging = Some(Charging { def, target: primary, turns: charge.turns });
                self.pay(user, option);
            }
            Occasion::Charged => {
                let charging = &mut self.state[user].charging;
                *charging =
                    charging.filter(|it| it.turns > 1).map(|it| Charging { turns: it.turns - 1, ..it });
                if charging.is_none() {
                    return false;
                }
            }
        }
        let wording = self.word(Some(&charge.message), |_| Fill::of_move(user, primary, def.label.name));
        self.tell(Note::Charging { unit: user, def }, wording);
        self.fire_with(Event::Charging, user, def, || Frame::of_move(user, primary, InPlay::new(def)));
        true
    }

    #[inline(always)]
    fn pay(&mut self, user: UnitId, option: MoveOption<'g>) {
        let (unit, Some(at)) = (&mut self.state[user], option.known) else { return };
        unit.last_move = Some(at);
        unit.moves[at].spend(&self.game.rules);
        if !unit.moves[at].is_ready() {
            self.withdraw_offers();
        }
        if self.state.may_block_moves() {
            self.pay_costs(user, option.def);
        }
    }

    #[inline]
    fn carry_out<const IS_TACTICAL: bool>(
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
        let first_struck = self.struck.len();
        let sally = Sally { user, def, targets: targets.len().max(1), strength, first_struck };
        let finished =
            if scatters { self.scatter(&sally) } else { self.strike_each::<IS_TACTICAL>(&sally, targets) };

        let frame = |target| Frame::of_move(user, target, InPlay::new(def));
        if (finished && !self.state.is_decided())
            || (self.game.rules.finishes_last_move && self.state[user].is_active())
        {
            self.fire_with(Event::AfterMove, user, def, || frame(primary));
        }
        if self.struck.len() > first_struck {
            self.fire_attacked(&sally);
        }
        if finished && !self.state.is_decided() {
            self.broadcast([Event::AllyUsedMove, Event::EnemyUsedMove], user, || frame(primary));
        }
    }

    #[cold]
    #[inline(never)]
    fn fire_attacked(&mut self, &Sally { user, def, first_struck, .. }: &Sally<'g>) {
        for at in first_struck..self.struck.len() {
            self.tell_attacked(user, def, self.struck[at]);
        }
        self.struck.truncate(first_struck);
    }

    #[inline(always)]
    fn tell_attacked(&mut self, user: UnitId, def: &'g Move, Struck { unit, damage, landed, .. }: Struck) {
        if !self.state.is_decided() {
            self.fire(Event::Attacked, unit, || {
                let seen = Frame::of_move(user, Some(unit), InPlay::new(def)).seen_by(unit, Some(user));
                seen.with(Local::Subject, damage).with(Local::Detail, u8::from(landed))
            });
        }
    }

    /// False if the user was gone before the move had been through all its targets.
    #[inline]
    fn strike_each<const IS_TACTICAL: bool>(&mut self, sally: &Sally<'g>, targets: Range<usize>) -> bool {
        for at in targets.clone() {
            let target = self.lists[at];
            if !self.state[sally.user].is_active() || self.state.is_decided() {
                return false;
            }
            let (struck, is_spared) = self.announce(sally, target);
            if !self.state[sally.user].is_active() {
                return false;
            }
            match is_spared {
                true => {}
                false if IS_TACTICAL && self.game.rules.is_volley => self.loose_volley(
                    sally,
                    target,
                    struck,
                    at == targets.start || sally.def.splash.is_empty(),
                ),
                false => self.strike_target(sally, target, struck, None),
            }
        }
        true
    }

    /// The same for `randomEnemies`, which aims each hit anew.
    #[cold]
    #[inline(never)]
    fn scatter(&mut self, sally: &Sally<'g>) -> bool {
        let user = sally.user;
        let hits =
            math::whole(self.eval(&sally.def.hits, &Frame::of_move(user, None, InPlay::new(sally.def))))
                .max(1);
        for hit in 1..=hits {
            if !self.state[user].is_active() || self.state.is_decided() || self.halt.is_some() {
                break;
            }
            let Some(target) = self.dice.pick(Purpose::Target, self.state.enemies(user)) else { break };
            let earlier = self.struck[sally.first_struck..].iter().position(|struck| struck.unit == target);
            let (struck, is_spared) = match earlier.map(|at| sally.first_struck + at) {
                Some(at) => (Some(at), self.struck[at].is_spared),
                None => self.announce(sally, target),
            };
            if self.state[user].is_active() && !is_spared {
                self.strike_apart(sally, target, struck, Some((hit, hits)));
            }
        }
        self.state[user].is_active()
    }

    /// Strikes a monster that is not among the listed targets.
    fn strike_apart(
        &mut self,
        sally: &Sally<'g>,
        target: UnitId,
        struck: Option<usize>,
        scattered: Option<(i32, i32)>,
    ) {
        if self.game.rules.is_volley {
            self.loose_volley(sally, target, struck, true)
        } else {
            self.strike_target(sally, target, struck, scattered)
        }
    }

    /// Fires `targeted`. Gives the target's place among those who will hear `attacked`, and whether
    /// it has turned the move away.
    #[inline(always)]
    fn announce(&mut self, sally: &Sally<'g>, target: UnitId) -> (Option<usize>, bool) {
        let Sally { user, def, .. } = *sally;
        if target == user || def.target == MoveTarget::FaintedAlly {
            return (None, false);
        }
        let is_needed = self.game.heard.has(Event::Attacked) || def.target == MoveTarget::RandomEnemies;
        let at = is_needed.then_some(self.struck.len());
        if is_needed {
            self.struck.push(Struck { unit: target, damage: 0, landed: false, is_spared: false });
        }
        (at, self.hears(target, Event::Targeted) && self.turns_away(sally, target, at))
    }

    #[cold]
    #[inline(never)]
    fn turns_away(&mut self, sally: &Sally<'g>, target: UnitId, struck: Option<usize>) -> bool {
        let Sally { user, def, .. } = *sally;
        let mut frame = Frame::of_move(user, Some(target), InPlay::new(def)).seen_by(target, Some(user));
        let mut firing = Firing::new(target, &mut frame);
        self.dispatch(Event::Targeted, &mut firing, Ended::Nothing);
        if firing.is_reflected && self.state[target].is_active() {
            self.note(Note::Reflected { unit: target, def });
            // It fires no `targeted`, so it cannot be reflected again.
            self.strike_apart(&Sally { user: target, ..*sally }, user, None, None);
        } else if firing.cancelled_by.is_some() {
            self.tell(Note::Failed { unit: target }, firing.cancel_wording);
        } else {
            return false;
        }
        struck.into_iter().for_each(|at| self.struck[at].is_spared = true);
        true
    }

    /// The `useMove` effect.
    pub(super) fn use_move_now(
        &mut self,
        actor: UnitId,
        effect: &'g UseMove,
        trigger: &'g Trigger,
        firing: &Firing<'_, 'g>,
    ) {
        let (unit, frame) = (&self.state[actor], &*firing.frame);
        if !unit.is_active() || self.nested_moves == MAX_NESTED_MOVES || self.state.is_decided() {
            return;
        }
        let position =
            |def: &Move| unit.moves.iter().position(|known| std::ptr::eq(known.def, def)).map(KnownId::new);
        let (def, known) = match effect.source {
            MoveSource::Named(id) => (&self.game.moves[id], position(&self.game.moves[id])),
            MoveSource::Pick(pick) => {
                let same = frame.in_play.filter(|_| pick == MovePick::Same).and_then(|it| position(it.def));
                let at = same.unwrap_or(KnownId::new(0));
                let Some(known) = unit.moves.get(at.index()) else { return };
                (known.def, Some(at))
            }
        };
        let known = known.filter(|_| !effect.free);
        if known.is_some_and(|at| !unit.moves[at].is_ready()) {
            return;
        }
        let chosen = match effect.target {
            None => frame[Role::Other].filter(|&other| other != actor),
            Some(selector) => {
                let Some(first) = self.first_selected(selector, actor, frame) else { return };
                Some(first)
            }
        };
        let can_be_aimed = match chosen.filter(|_| def.target.is_chosen()) {
            Some(chosen) => self.state.can_aim(actor, def.target, chosen),
            None => self.state.has_target(actor, def.target, self.state.enemies(actor).next().is_some()),
        };
        if !can_be_aimed {
            return;
        }
        let strength = self.eval(&effect.strength, frame);
        self.say(effect.message.as_ref(), trigger, firing);
        self.nested_moves += 1;
        self.use_move(actor, MoveOption { def, known }, chosen, Occasion::Effect(strength));
        self.nested_moves -= 1;
    }
}

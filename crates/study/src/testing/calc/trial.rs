//! One stretch of battle from the situation, in which the user keeps to one move and everyone else waits.

use std::cell::RefCell;

use tiltyard_battle::engine::{
    Battle, Choice, Chooser, MoveOption, Observer, Prompt, Refused, Seed, Side, State, Stream, UnitId,
    Watcher,
};
use tiltyard_game::ir::suite::{FixedDice, FixedRolls};
use tiltyard_game::ir::{Move, Sym};

use super::ledger::{Ledger, Record};
use super::situation::{MAX_WAIT, Situation, check_budget};
use crate::Error;

#[derive(Clone, Copy)]
pub(super) struct Trial<'g> {
    pub def: &'g Move,
    pub stretch: Stretch<'g>,
    /// `None` for whole uses.
    pub landing: Option<Landing>,
}

#[derive(Clone, Copy)]
pub(super) enum Stretch<'g> {
    /// Until so many uses are over, with their charging and their delayed effects.
    Uses(u32),
    /// So many turns of the user's, with all that happens before its next.
    Turns(u32),
    /// Until it is known which of the two acts first, where the target has chosen this move or else waits.
    Order(Option<&'g Move>),
}

/// A use that is made whether or not it may be chosen, and that lands. No effect that is left to chance happens.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub is_critical: bool,
    pub hit_type: Sym,
}

impl Landing {
    pub const PLAIN: Self = Self { is_critical: false, hit_type: Sym::EMPTY };

    fn dice(self) -> FixedDice {
        let [hit, crit, chance] =
            [true, self.is_critical, false].map(|comes_up| vec![Some(f64::from(!comes_up))]);
        FixedDice {
            rolls: FixedRolls { hit, crit, chance, ..FixedRolls::default() },
            hit_type: Some(self.hit_type),
        }
    }
}

/// A battle that fights one trial again and again.
pub(super) struct Fighting<'a, 'g> {
    pub battle: Battle<'g, &'a mut dyn Chooser, &'a mut dyn Watcher>,
    situation: &'a Situation<'g>,
    trial: Trial<'g>,
    ledger: &'a RefCell<Ledger>,
}

impl<'g> Situation<'g> {
    pub fn fighting<T>(&self, trial: Trial<'g>, work: impl FnOnce(&mut Fighting<'_, 'g>) -> T) -> T {
        let pair = [self.user, self.target];
        let ledger = RefCell::new(Ledger::new(pair, matches!(trial.stretch, Stretch::Uses(1))));
        let (mut chooser, mut watcher) = (TrialChooser { trial, pair, ledger: &ledger }, &ledger);
        let mut battle = Battle::watched(self.state.game, &mut chooser, &mut watcher);
        trial.landing.into_iter().for_each(|landing| battle.fix_dice(landing.dice()));
        work(&mut Fighting { battle, situation: self, trial, ledger: &ledger })
    }
}

impl Fighting<'_, '_> {
    pub fn fight(&mut self, seed: Seed) -> Result<Record, Error> {
        let Self { battle, situation, ledger, .. } = self;
        match self.trial.stretch {
            Stretch::Order(_) if situation.state.game.rules.scheduler.is_simultaneous() => {
                battle.take_up(&situation.state, seed);
                let (order, record) = (battle.order_of_choices(), &mut ledger.borrow_mut().record);
                let place = |unit| order.iter().position(|&(actor, _)| actor == unit);
                record.is_first = place(situation.user) < place(situation.target);
                record.priority = place(situation.user).map_or(0, |at| order[at].1);
            }
            Stretch::Order(_) => {
                battle.start(situation.opening(seed));
                battle.stage(&situation.scenario.staging);
                play_while(battle, MAX_WAIT, |_| true);
            }
            Stretch::Uses(most) => self.fight_on(seed, most, |state, ledger| {
                state.is_move_unfinished(ledger.user) || (1..most).contains(&ledger.record.uses)
            }),
            Stretch::Turns(last) => self.fight_on(seed, last, |state, ledger| {
                ledger.turn + u32::from(state.game.rules.scheduler.is_simultaneous()) <= last
            }),
        }
        check_budget(self.situation.version, &self.battle)?;
        Ok(self.ledger.borrow_mut().close())
    }

    /// Plays from the situation while the two stand and `goes_on` holds, for about so many turns of the user's.
    fn fight_on(&mut self, seed: Seed, turns: u32, goes_on: impl Fn(&State, &Ledger) -> bool) {
        let Situation { ref state, user, target, .. } = *self.situation;
        let ledger = self.ledger;
        self.battle.resume(state, Some(user), seed);
        play_while(&mut self.battle, turns * MAX_WAIT, |state| {
            state[user].is_active() && state[target].is_active() && goes_on(state, &ledger.borrow())
        });
        let mut ledger = ledger.borrow_mut();
        ledger.record.knockout = self.battle.state()[target].is_fainted().then_some(ledger.turn);
    }
}

fn play_while(battle: &mut Battle<impl Chooser, impl Observer>, most: u32, goes_on: impl Fn(&State) -> bool) {
    for _ in 0..most {
        if battle.halted().is_some() || !goes_on(battle.state()) || battle.play_turn().is_some() {
            break;
        }
    }
}

/// Whom a move is aimed at, given the opponent: that one if it can be, or else the first of the user's own side.
/// `None` if the move picks its own targets.
pub(super) fn aim(state: &State, actor: UnitId, def: &Move, opponent: UnitId) -> Option<UnitId> {
    if def.target.may_be_enemy() {
        Some(opponent)
    } else {
        state.aims(actor, def, &mut Vec::new()).next().flatten()
    }
}

/// False if a taunt or the move's range keeps it from being aimed at the opponent.
pub(super) fn reaches(state: &State, actor: UnitId, def: &Move, opponent: UnitId) -> bool {
    !def.target.may_be_enemy()
        || state.aims(actor, def, &mut Vec::new()).any(|aim| aim.is_none_or(|aim| aim == opponent))
}

struct TrialChooser<'a, 't> {
    trial: Trial<'t>,
    /// The user and the target.
    pair: [UnitId; 2],
    ledger: &'a RefCell<Ledger>,
}

impl Chooser for TrialChooser<'_, '_> {
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        _: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let (actor, [user, target], mut ledger) = (prompt.actor, self.pair, self.ledger.borrow_mut());
        let wanted = match self.trial.stretch {
            Stretch::Order(_)
                if !state.game.rules.scheduler.is_simultaneous() && self.pair.contains(&actor) =>
            {
                ledger.record.is_first = actor == user;
                return Err(Refused);
            }
            Stretch::Order(reply) if actor == target => reply,
            _ if actor != user || state.is_switch_phase() => None,
            Stretch::Turns(last) if ledger.turn > last => return Err(Refused),
            Stretch::Uses(most) if ledger.record.uses == most => None,
            _ => Some(self.trial.def),
        };
        let is_wanted = |def: &Move| wanted.is_some_and(|wanted| std::ptr::addr_eq(wanted, def));
        let opponent = if actor == user { target } else { user };
        let mut offered = prompt.moves.iter().copied();
        // The order of a move that cannot be chosen is still of interest.
        let is_forced = self.trial.landing.is_some() || matches!(self.trial.stretch, Stretch::Order(_));
        let mut known = state[actor].moves.iter().filter(|_| is_forced);
        let allowed = offered.find(|option| {
            is_wanted(option.def)
                && reaches(state, actor, option.def, opponent)
                && !state.is_blocked(actor, option.def, aim(state, actor, option.def, opponent))
        });
        let option = allowed
            .or_else(|| known.find(|known| is_wanted(known.def)).map(|known| MoveOption::free(known.def)));
        let Some(option) = option else { return Ok(Choice::WAIT) };
        ledger.record.uses += 1;
        Ok(Choice::use_move(option, aim(state, actor, option.def, opponent)))
    }

    fn replace(
        &mut self,
        _: &State,
        _: Side,
        candidates: &[UnitId],
        _: &mut Stream,
    ) -> Result<UnitId, Refused> {
        candidates.first().copied().ok_or(Refused)
    }
}

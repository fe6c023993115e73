//! The moment that every figure starts from: the user is about to choose its move.

use tiltyard_battle::engine::{
    Battle, Choice, Chooser, Halt, Lineup, Moment, Note, Observer, Opening, Prompt, Refused, Seed, Side,
    State, Stream, UnitId, Watcher, Wording,
};
use tiltyard_game::ir::Sym;
use tiltyard_game::ir::script::Tag;
use tiltyard_game::ir::suite::{FixedDice, FixedRolls, Scenario};

use super::Setting;
use crate::testing::scenario::impossible_hp;
use crate::{Error, Matchup, MatchupSpec, Version};

/// The most turns of others that are played while a monster waits for one of its own.
pub(super) const MAX_WAIT: u32 = 100;

pub(super) struct Situation<'g> {
    pub version: &'g Version,
    pub scenario: &'g Scenario,
    lineups: &'g [Lineup<'g>; 2],
    pub state: State<'g>,
    pub user: UnitId,
    pub target: UnitId,
    /// The tries behind a figure that is sampled.
    pub count: u64,
}

impl<'g> Situation<'g> {
    /// Everyone waits until the user is first asked, and then the given state is laid over the battle. So what is given
    /// has not worn off by the time that a slow user moves.
    pub fn new(
        version: &'g Version,
        scenario: &'g Scenario,
        lineups: &'g [Lineup<'g>; 2],
        setting: &Setting,
        count: u64,
    ) -> Result<Self, Error> {
        let (mut chooser, mut watcher, seed) = (Idle, Idle, Seed::new(0));
        let mut battle = Battle::watched(version.game()?, &mut chooser, &mut watcher);
        battle.fix_dice(usual_dice());
        battle.start(Opening { lineups: lineups.each_ref(), fields: &[], seed });
        let opening = battle.state().clone();
        let [Some(user), Some(target)] = [0, 1].map(|team| opening.tagged(Tag { team, place: 0 })) else {
            return Err(Error::FaintedAtStart);
        };
        let both_stand = |state: &State| state[user].is_active() && state[target].is_active();
        let mut at_choice = None;
        for _ in 0..MAX_WAIT {
            battle.copy_state_at(Moment::Choice(user));
            let is_over = battle.play_turn().is_some();
            at_choice = battle.take_copied_state();
            if is_over || at_choice.is_some() || battle.halted().is_some() {
                break;
            }
        }
        check_budget(version, &battle)?;

        let state = match at_choice.filter(both_stand) {
            Some(state) if !setting.has_given_state => state,
            // A user that never gets a turn is given one.
            at_choice => {
                let before = at_choice.unwrap_or(opening);
                let is_turn_given = !setting.keys["startTurn"].is_null();
                let turns =
                    if is_turn_given { scenario.staging.turns } else { before.turn.saturating_sub(1) };
                battle.take_up(&before, seed);
                battle.stage_at_choice(turns, &scenario.staging, user);
                check_budget(version, &battle)?;
                battle.state().clone()
            }
        };
        impossible_hp(scenario, &state).next().map_or(Ok(()), |(why, _)| Err(Error::ImpossibleHp(why)))?;
        if !both_stand(&state) {
            return Err(Error::FaintedAtStart);
        }
        Ok(Self { version, scenario, lineups, state, user, target, count })
    }

    pub fn opening(&self, seed: Seed) -> Opening<'g, 'g> {
        Opening { lineups: self.lineups.each_ref(), fields: &[], seed }
    }
}

pub(super) fn check_budget<'g>(
    version: &'g Version,
    battle: &Battle<'g, impl Chooser, impl Observer>,
) -> Result<(), Error> {
    match battle.halted() {
        Some(Halt::OverBudget(limit)) => {
            Err(Matchup::without_teams(version, &MatchupSpec::default())?.overrun(battle, 0, limit))
        }
        _ => Ok(()),
    }
}

/// As a scenario's are by default.
fn usual_dice() -> FixedDice {
    let [always, middle, never] = [0.0, 0.5, 1.0].map(|draw| vec![Some(draw)]);
    let rolls = FixedRolls {
        hit: always.clone(),
        crit: never.clone(),
        chance: never,
        roll: middle,
        tie: always.clone(),
        target: always,
    };
    FixedDice { rolls, hit_type: Some(Sym::EMPTY) }
}

/// As a chooser it has everyone wait, and as a watcher it keeps nothing.
struct Idle;

impl Chooser for Idle {
    fn act<'g>(&mut self, _: &State<'g>, _: &Prompt<'_, 'g>, _: &mut Stream) -> Result<Choice<'g>, Refused> {
        Ok(Choice::WAIT)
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

impl Watcher for Idle {
    fn note<'g>(&mut self, _: &State<'g>, _: Note<'_, 'g>, _: Option<Wording<'g>>) {}
}

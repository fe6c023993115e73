//! Fights training battles one after another, and makes examples of them.

use std::sync::Arc;

use tiltyard_battle::engine::{Battle, Ending, Lineup, Opening, Seed, Side, State};

use super::TrainingBattles;
use super::chooser::{TrainingChooser, Trial};
use super::effort::work;
use super::examples::{Comparison, Position};
use crate::expert::Expert;
use crate::expert::decision::turns_a_round;
use crate::expert::forecast::{self, Weighing};
use crate::expert::network::{Inputs, Outputs};

/// A battle that lasts this many turns is left, as it would teach the same thing again and again.
const LONGEST_BATTLE: u32 = 600;
/// For each round that lies between: how much less a later surprise counts towards a position's outcome, and how much
/// less a result is worth, which makes the side that is ahead get on with it.
const FADING: f32 = 0.27;
const DISCOUNT: f32 = 0.003;
/// The same in a run, where a choice may tell only several encounters later, and a delay is never a gain.
const FADING_IN_A_RUN: f32 = 0.12;
const DISCOUNT_IN_A_RUN: f32 = 0.0005;
/// The share of runs that begin at a random encounter, so that the late ones are met with supplies to spare.
const LATE_STARTS: f64 = 0.3;

#[derive(Default)]
pub struct Examples {
    pub comparisons: Vec<Comparison>,
    pub positions: Vec<Position>,
    /// Those that ended meanwhile.
    pub battles: u64,
    pub work: u64,
}

impl Examples {
    pub fn add(&mut self, more: Self) {
        self.comparisons.extend(more.comparisons);
        self.positions.extend(more.positions);
        self.battles += more.battles;
        self.work += more.work;
    }
}

/// How a battle stands for the first side.
#[derive(Clone, Copy)]
struct Judgement {
    value: f32,
    /// `None` once it has ended.
    weighing: Option<Weighing>,
}

/// A turn that was played, until what followed it is known.
struct Turn {
    /// The state before it, if that is to be learned from.
    position: Option<(Inputs, Weighing)>,
    before: f32,
    after: Judgement,
    has_explored: bool,
    /// The share of a round that it took.
    length: f32,
}

/// What a battle was begun with.
struct Drawn<'g> {
    lineups: [Lineup<'g>; 2],
    dice: Seed,
}

impl<'g> Drawn<'g> {
    fn opening<'a>(&'a self, source: &TrainingBattles<'a, 'g>) -> Opening<'a, 'g> {
        Opening { lineups: self.lineups.each_ref(), fields: source.fields, seed: self.dice }
    }
}

pub struct SelfPlay<'g> {
    battle: Battle<'g, TrainingChooser, ()>,
    /// The keys of its battles are this one's children.
    seed: Seed,
    begun: u64,
    /// The battle under way, if one is.
    under_way: Option<Drawn<'g>>,
    /// The state before and after the turn that is being tried in other ways.
    saved: [State<'g>; 2],
    /// They describe the state that was judged last.
    inputs: Inputs,
    outputs: Outputs,
}

impl<'g> SelfPlay<'g> {
    pub fn new(source: &TrainingBattles<'_, 'g>, expert: Arc<Expert>, seed: Seed) -> Self {
        let battle =
            Battle::new(source.game, TrainingChooser::new(expert, source.enemies, seed.stream(1)), ());
        let saved = [battle.state().clone(), battle.state().clone()];
        Self {
            battle,
            seed,
            begun: 0,
            under_way: None,
            saved,
            inputs: Inputs::default(),
            outputs: Outputs::default(),
        }
    }

    /// Plays on until it has done that much work.
    pub fn play(&mut self, source: &TrainingBattles<'_, 'g>, expert: Arc<Expert>, work: u64) -> Examples {
        (self.battle.chooser.expert, self.battle.chooser.work) = (expert, 0);
        let (mut examples, mut turns) = (Examples::default(), Vec::new());
        while self.battle.chooser.work < work {
            let drawn =
                self.under_way.take().unwrap_or_else(|| self.begin(source, &mut examples.comparisons));
            let mut now = self.judge();
            while let Some(turn) = self.play_turn(drawn.opening(source), now, &mut examples.comparisons) {
                now = turn.after;
                turns.push(turn);
                if self.battle.chooser.work >= work {
                    self.under_way = now.weighing.map(|_| drawn);
                    break;
                }
            }
            examples.battles += u64::from(self.under_way.is_none());
            add_positions(turns.drain(..), source.enemies.is_some(), &mut examples.positions);
        }
        Examples { work: self.battle.chooser.work, ..examples }
    }

    fn begin(&mut self, source: &TrainingBattles<'_, 'g>, comparisons: &mut Vec<Comparison>) -> Drawn<'g> {
        let key = self.seed.child(self.begun);
        self.begun += 1;
        let (drawn, mut dice) =
            (Drawn { lineups: (source.teams)(key.child(0)), dice: key.child(1) }, key.stream(2));
        let (opening, steps) = (drawn.opening(source), drawn.lineups[1].encounters());
        let step = if dice.unit() < LATE_STARTS { dice.below(steps) } else { 0 };
        self.battle.chooser.begin_turn();
        self.battle.start_at(opening, step);
        let units = self.battle.state().units.iter();
        let of_units: u64 =
            units.map(|unit| work::NEW_MONSTER + work::MONSTER_OR_MOVE * unit.moves.len() as u64).sum();
        self.battle.chooser.work += of_units + work::STEP * u64::from(self.battle.steps());
        if source.game.team_rules.choose_leads && self.battle.halted().is_none() {
            let trials = self.try_others(opening.seed, |play| play.battle.start_at(opening, step));
            let after = self.judge().value;
            comparisons.extend(trials.into_iter().map(|trial| finished(trial, [0.0, after])));
        }
        drawn
    }

    /// `None` once the battle is over, too long, or past the engine's budget.
    fn play_turn(
        &mut self,
        opening: Opening<'_, 'g>,
        before: Judgement,
        comparisons: &mut Vec<Comparison>,
    ) -> Option<Turn> {
        let state = self.battle.state();
        let weighing =
            before.weighing.filter(|_| state.turn < LONGEST_BATTLE && self.battle.halted().is_none())?;
        let length = 1.0 / turns_a_round(state) as f32;
        self.saved[0].clone_from(state);
        // The turns of one round are much alike.
        let position = self.battle.chooser.happens(2.0 * length).then(|| (self.inputs.clone(), weighing));
        self.battle.chooser.begin_turn();
        let could_play = self.run_turn(opening);
        if self.battle.halted().is_some() {
            return None;
        }
        let has_explored = self.battle.chooser.has_explored;
        let trials = self.try_others(opening.seed, |play| {
            play.battle.take_up(&play.saved[0], opening.seed);
            play.run_turn(opening);
        });
        let after = if could_play { self.judge() } else { self.result() };
        comparisons.extend(trials.into_iter().map(|trial| finished(trial, [before.value, after.value])));
        Some(Turn { position, before: before.value, after, has_explored, length })
    }

    /// False if the battle has come to a standstill. A turn that wins an encounter goes on to the start of the next.
    fn run_turn(&mut self, opening: Opening<'_, 'g>) -> bool {
        let steps_before = self.battle.steps();
        let could_play = self.battle.play_turn().is_none();
        let steps = self.battle.steps() - steps_before;
        let state = self.battle.state();
        if state.is_decided() && state.is_standing(Side::First) && self.battle.halted().is_none() {
            self.battle.go_on(opening, Ending::Won(Side::First));
        }
        let (state, chooser) = self.battle.state_and_chooser();
        let tested =
            state.all_active().filter(|_| state.game.restricts_moves).map(|unit| state[unit].moves.len());
        chooser.work += work::STEP * u64::from(steps)
            + work::ESTIMATE * chooser.decider.survey.take_estimates()
            + work::MONSTER_OR_MOVE * (state.units.len() + tested.sum::<usize>()) as u64;
        could_play
    }

    /// Gives the trials of what was just played. `play_again` does that on the same dice, once for each choice but the
    /// first, whose value to the first side is noted. The battle is left as it was.
    fn try_others(&mut self, dice: Seed, play_again: impl Fn(&mut Self)) -> Vec<Trial> {
        let mut trials = std::mem::take(&mut self.battle.chooser.trials);
        if trials.is_empty() {
            return trials;
        }
        self.saved[1].clone_from(self.battle.state());
        for trial in &mut trials {
            for &candidate in &trial.candidates[1..] {
                self.battle.chooser.begin_again(trial.place, candidate);
                play_again(self);
                trial.comparison.worths.push(self.judge().value);
            }
            self.battle.chooser.work += work::FEATURE * trial.comparison.inputs.feature_count() as u64;
        }
        self.battle.take_up(&self.saved[1], dice);
        trials
    }

    fn result(&self) -> Judgement {
        Judgement { value: forecast::result(self.battle.state()), weighing: None }
    }

    fn judge(&mut self) -> Judgement {
        let (state, chooser) = self.battle.state_and_chooser();
        if state.is_decided() || Some(state.turn) == state.game.rules.turn_limit {
            return self.result();
        }
        let weighing =
            forecast::describe(state, &chooser.expert.layout, &mut chooser.decider.survey, &mut self.inputs);
        chooser.expert.value.run(&self.inputs, &mut self.outputs);
        chooser.work += work::FEATURE * self.inputs.feature_count() as u64;
        Judgement { value: weighing.forecast(&self.outputs.values), weighing: Some(weighing) }
    }
}

/// Adds the worth of the choice that was made. `before` and `after` are the forecasts around it.
fn finished(Trial { side, mut comparison, .. }: Trial, [before, after]: [f32; 2]) -> Comparison {
    // A side that is far ahead or behind has less at stake, and should still play well.
    let scale = 1.0 / (1.0 - 0.5 * before * before);
    comparison.worths.insert(0, after);
    comparison.worths.iter_mut().for_each(|worth| *worth *= if side == Side::First { scale } else { -scale });
    comparison
}

/// Gives each position in a run of turns its outcome: the forecast one turn later, corrected by the surprises that
/// followed. What follows a choice that was made at random says nothing of the positions before it.
fn add_positions(turns: impl DoubleEndedIterator<Item = Turn>, is_run: bool, positions: &mut Vec<Position>) {
    let mut surprise = 0.0;
    let (fading, discount, of_delay) =
        if is_run { (FADING_IN_A_RUN, DISCOUNT_IN_A_RUN, -1.0) } else { (FADING, DISCOUNT, 0.0) };
    for Turn { position, before, after, has_explored, length } in turns.rev() {
        let outcome = (1.0 - discount * length) * (after.value + (1.0 - fading * length) * surprise)
            + of_delay * discount * length;
        surprise = if has_explored { 0.0 } else { outcome - before };
        let kept = position.filter(|_| !has_explored);
        positions.extend(kept.map(|(inputs, weighing)| Position { inputs, weighing, outcome }));
    }
}

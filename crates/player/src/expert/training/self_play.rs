//! Fights training battles one after another, and makes examples of them.

use std::sync::Arc;

use tiltyard_battle::engine::{Battle, Opening, Seed, Side, State};

use super::Course;
use super::examples::{Comparison, Position};
use super::student::Student;
use crate::expert::forecast::{self, Weighing};
use crate::expert::network::{Inputs, Outputs};
use crate::expert::{Expert, knob};

/// A battle that lasts this long is left, as it would teach the same thing again and again.
const LONGEST_BATTLE: u32 = 600;

#[derive(Default)]
pub struct Examples {
    pub comparisons: Vec<Comparison>,
    pub positions: Vec<Position>,
    pub battles: u64,
    pub work: u64,
}

/// A turn that was played, until what followed it is known.
struct Step {
    /// Of the state before it.
    position: Option<(Inputs, Weighing)>,
    before: f32,
    after: f32,
    is_last: bool,
    has_explored: bool,
    /// The share of a round that it took.
    time: f32,
    comparisons: std::ops::Range<usize>,
}

/// How a battle stands for the first side.
#[derive(Clone, Copy)]
struct Judged {
    value: f32,
    /// `None` once it has ended.
    weighing: Option<Weighing>,
}

pub struct SelfPlay<'g> {
    battle: Battle<'g, Student, ()>,
    /// The keys of its battles are this one's children.
    seed: Seed,
    begun: u64,
    /// The dice of the battle under way, if one is.
    dice: Option<Seed>,
    /// The state before and after the turn that is being tried in other ways.
    saved: [State<'g>; 2],
    inputs: Inputs,
    outputs: Outputs,
    work: u64,
    chosen: Vec<(Side, f32, f32)>,
}

impl<'g> SelfPlay<'g> {
    pub fn new(course: &Course<'_, 'g>, expert: Arc<Expert>, seed: Seed) -> Self {
        let mut battle = Battle::new(course.game, Student::new(expert), ());
        battle.chooser.dice = seed.stream(1);
        let saved = [battle.state().clone(), battle.state().clone()];
        Self {
            battle,
            seed,
            begun: 0,
            dice: None,
            saved,
            inputs: Inputs::default(),
            outputs: Outputs::default(),
            work: 0,
            chosen: Vec::new(),
        }
    }

    /// Plays on until it has done that much work.
    pub fn play(&mut self, course: &Course<'_, 'g>, expert: Arc<Expert>, work: u64) -> Examples {
        (self.battle.chooser.expert, self.work) = (expert, 0);
        let (mut examples, mut steps, mut now) = (Examples::default(), Vec::new(), None);
        self.chosen.clear();
        while self.work < work {
            let dice = self.dice.unwrap_or_else(|| self.begin(course));
            let before: Judged = now.unwrap_or_else(|| self.judge());
            let (step, after) = self.play_turn(dice, before, &mut examples.comparisons);
            let goes_on = step.as_ref().is_some_and(|step| !step.is_last);
            (self.dice, now) = (goes_on.then_some(dice), goes_on.then_some(after));
            examples.battles += u64::from(!goes_on);
            steps.extend(step);
        }
        let mut later: Option<(f32, f32)> = None;
        for step in steps.into_iter().rev() {
            let surprise = later
                .filter(|&(before, _)| !step.is_last && before == step.after)
                .map_or(0.0, |(_, surprise)| surprise);
            let surprise = (1.0 - knob(16) * step.time) * surprise;
            for at in step.comparisons {
                let (side, chance, scale) = self.chosen[at];
                let sign = if side == Side::First { scale } else { -scale };
                let worths = &mut examples.comparisons[at].worths;
                if knob(22) > 0.0 {
                    worths.fill(0.0);
                    worths[0] = sign * (step.after + surprise - step.before) / chance.max(0.05);
                } else {
                    worths[0] += knob(17) * sign * surprise / chance.max(0.2);
                }
            }
            let outcome = (1.0 - knob(18) * step.time) * (step.after + surprise);
            later = Some((step.before, if step.has_explored { 0.0 } else { outcome - step.before }));
            if let Some((inputs, weighing)) = step.position.filter(|_| !step.has_explored) {
                examples.positions.push(Position { inputs, weighing, outcome });
            }
        }
        Examples { work: self.work, ..examples }
    }

    fn begin(&mut self, course: &Course<'_, 'g>) -> Seed {
        let key = self.seed.child(self.begun);
        self.begun += 1;
        let [first, second] = (course.teams)(key.child(0));
        self.battle.chooser.begin_turn();
        self.battle.chooser.decider.begin_battle();
        self.battle.start(Opening { lineups: [&first, &second], fields: course.fields, seed: key.child(1) });
        self.work +=
            self.battle.state().units.iter().map(|unit| 100 + 20 * unit.moves.len() as u64).sum::<u64>();
        key.child(1)
    }

    /// The step is `None` if no turn could be played.
    fn play_turn(
        &mut self,
        dice: Seed,
        before: Judged,
        comparisons: &mut Vec<Comparison>,
    ) -> (Option<Step>, Judged) {
        let Some(weighing) = before.weighing.filter(|_| self.battle.halted().is_none()) else {
            self.work += u64::from(self.battle.steps());
            return (None, before);
        };
        let state = self.battle.state();
        let time = if state.game.rules.scheduler.is_simultaneous() {
            1.0
        } else {
            1.0 / state.all_active().len().max(1) as f32
        };
        self.saved[0].clone_from(state);
        let is_kept = (self.battle.chooser.dice.unit() as f32) < knob(19) * (2.0 * time).min(1.0);
        let position = is_kept.then(|| (self.inputs.select(0..self.inputs.items.len()), weighing));
        self.battle.chooser.begin_turn();
        let is_stuck = self.run_turn();
        let first = comparisons.len();
        if self.battle.halted().is_some() {
            return (None, before);
        }
        if !is_stuck && self.battle.chooser.decided.iter().any(|decided| decided.compared.is_some()) {
            self.saved[1].clone_from(self.battle.state());
            self.compare(dice, before.value, comparisons);
            self.battle.take_up(&self.saved[1], dice);
        }
        let after = if is_stuck {
            Judged { value: forecast::result(self.battle.state()), weighing: None }
        } else {
            self.judge()
        };
        for (comparison, &(side, _, scale)) in comparisons[first..].iter_mut().zip(&self.chosen[first..]) {
            comparison.worths[0] = if side == Side::First { scale } else { -scale } * after.value;
        }
        let step = Step {
            position,
            before: before.value,
            after: after.value,
            is_last: after.weighing.is_none() || self.battle.state().turn >= LONGEST_BATTLE,
            has_explored: self.battle.chooser.has_explored,
            time,
            comparisons: first..comparisons.len(),
        };
        (Some(step), after)
    }

    /// True if no turn could be played.
    fn run_turn(&mut self) -> bool {
        let steps = self.battle.steps();
        let is_stuck = self.battle.play_turn().is_some();
        let student = &mut self.battle.chooser;
        let [candidates, features] = std::mem::take(&mut student.work);
        self.work += 30 * (candidates + student.decider.survey.take_estimates()) + 2 * features;
        self.work +=
            10 * u64::from(self.battle.steps() - steps) + 20 * self.battle.state().units.len() as u64;
        is_stuck
    }

    /// Plays the turn again on the same dice, once for each other choice of each decision that is to be compared.
    fn compare(&mut self, dice: Seed, before: f32, comparisons: &mut Vec<Comparison>) {
        // A side that is far ahead or behind has less at stake, and should still play well.
        let scale = 1.0 / (1.0 - knob(20) * before * before);
        for at in 0..self.battle.chooser.decided.len() {
            let decided = &mut self.battle.chooser.decided[at];
            let Some((candidates, inputs)) = decided.compared.take() else { continue };
            let (side, chance, mut worths) = (decided.side, decided.chance, vec![0.0; candidates.len()]);
            for (worth, &candidate) in worths.iter_mut().zip(&candidates).skip(1).filter(|_| knob(22) == 0.0)
            {
                self.battle.chooser.begin_again(at, candidate);
                self.battle.take_up(&self.saved[0], dice);
                self.run_turn();
                *worth = if side == Side::First { scale } else { -scale } * self.judge().value;
            }
            self.work += 2 * inputs.feature_count() as u64;
            comparisons.push(Comparison { inputs, worths });
            self.chosen.push((side, chance, scale));
        }
    }

    /// Leaves the description of the state in `inputs`.
    fn judge(&mut self) -> Judged {
        let (state, student) = self.battle.state_and_chooser();
        if state.is_decided() || Some(state.turn) == state.game.rules.turn_limit {
            return Judged { value: forecast::result(state), weighing: None };
        }
        let weighing =
            forecast::describe(state, &student.expert.layout, &mut student.decider.survey, &mut self.inputs);
        student.expert.value.run(&self.inputs, &mut self.outputs);
        self.work += 2 * self.inputs.feature_count() as u64;
        Judged { value: weighing.forecast(&self.outputs.values), weighing: Some(weighing) }
    }
}

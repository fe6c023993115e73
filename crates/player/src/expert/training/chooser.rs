//! The chooser of a training battle. It notes its decisions, and can make them again with one of them changed.

use std::sync::Arc;

use tiltyard_battle::engine::{Choice, Chooser, Prompt, Refused, Side, State, Stream, UnitId};

use super::effort::work;
use super::examples::Comparison;

use crate::expert::Expert;
use crate::expert::decision::{Action, Candidate, Decider, softmax};
use crate::{Player, Policies, Scratch};

/// The share of choices that are made at random, so that the value network sees where they lead.
const EXPLORING: f32 = 0.02;
/// The chance that a decision is compared: the least, and what is added if the policy is in full doubt.
const COMPARING: [f32; 2] = [0.06, 0.6];
/// The most choices in one comparison. Many small ones teach more than a few large ones.
const CHOICES_COMPARED: usize = 3;
/// What all the choices have between them, beside their chances, of being drawn for a comparison.
const EVEN_ODDS: f32 = 0.3;

/// Decisions in the same phase of a turn are made without sight of each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Switches,
    Actions,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Question {
    side: Side,
    /// `None` for a replacement.
    actor: Option<UnitId>,
    /// `None` unless it is blind.
    phase: Option<Phase>,
}

/// A decision that is to be compared.
pub struct Trial {
    /// Its place among those of its turn.
    pub place: usize,
    pub side: Side,
    /// The one that was chosen is first.
    pub candidates: Vec<Candidate>,
    /// Without its worths.
    pub comparison: Comparison,
}

pub struct TrainingChooser {
    pub expert: Arc<Expert>,
    pub decider: Decider,
    scratch: Scratch,
    /// Makes the choices that are not the expert's: a party's enemies', and those of a camp with a list.
    others: Option<Policies<'static>>,
    /// For exploring and for picking what to compare, so that the seats' streams are the same in a turn played again.
    dice: Stream,
    /// Of the turn that was played.
    decisions: Vec<(Question, Candidate)>,
    pub trials: Vec<Trial>,
    pub has_explored: bool,
    /// While a turn is played again: the place of the decision that differs, and what is chosen there.
    change: Option<(usize, Candidate)>,
    asked: usize,
    pub work: u64,
}

impl TrainingChooser {
    pub fn new(expert: Arc<Expert>, enemies: Option<&Player>, dice: Stream) -> Self {
        Self {
            expert,
            others: enemies.map(|enemies| Policies::new([Player::Normal, enemies.without_search()])),
            decider: Decider::default(),
            scratch: Scratch::default(),
            dice,
            decisions: Vec::new(),
            trials: Vec::new(),
            has_explored: false,
            change: None,
            asked: 0,
            work: 0,
        }
    }

    pub fn begin_turn(&mut self) {
        (self.change, self.has_explored) = (None, false);
        self.decisions.clear();
        self.trials.clear();
        self.decider.forget_plans();
    }

    /// For the same turn, with another choice at one decision.
    pub fn begin_again(&mut self, place: usize, instead: Candidate) {
        (self.change, self.asked) = (Some((place, instead)), 0);
        self.decider.forget_plans();
    }

    pub fn happens(&mut self, chance: f32) -> bool {
        (self.dice.unit() as f32) < chance
    }

    /// In a turn that is played again, what needs no thought: the decisions up to the one that differs, and those
    /// that were made without sight of it.
    fn recall(&mut self, question: Question) -> Option<Candidate> {
        let ((changed, instead), place) = (self.change?, self.asked);
        self.asked += 1;
        let &(_, chosen) = self.decisions.get(place).filter(|&&(asked, _)| asked == question)?;
        let is_blind = question.phase.is_some() && question.phase == self.decisions[changed].0.phase;
        if place == changed { Some(instead) } else { (place < changed || is_blind).then_some(chosen) }
    }

    /// Picks among the candidates that the decider has scored.
    fn decide(&mut self, question: Question, dice: &mut Stream) -> Candidate {
        let (mut at, count) = (self.decider.draw(dice), self.decider.candidates.len());
        if count > 1 {
            self.work +=
                work::ESTIMATE * count as u64 + work::FEATURE * self.decider.inputs.feature_count() as u64;
        }
        if self.change.is_none() {
            if count > 1 {
                if self.happens(EXPLORING) {
                    (at, self.has_explored) = (self.dice.below(count), true);
                }
                self.consider_trial(question, at);
            }
            self.decisions.push((question, self.decider.candidates[at]));
        }
        self.decider.candidates[at]
    }

    /// A trial has the chosen candidate and a few others, of which the likelier are drawn more often.
    fn consider_trial(&mut self, question: Question, chosen: usize) {
        let mut odds = Vec::new();
        softmax(&self.decider.outputs.values, 1.0, &mut odds);
        let doubt = 1.0 - odds.iter().map(|chance| chance * chance).sum::<f32>();
        let chance = COMPARING[0] + COMPARING[1] * doubt;
        if !self.happens(chance) {
            return;
        }
        let (even, mut places) = (EVEN_ODDS / odds.len() as f32, vec![chosen]);
        while places.len() < odds.len().min(CHOICES_COMPARED) {
            let others = || (0..odds.len()).filter(|at| !places.contains(at));
            let mut left = self.dice.unit() as f32 * others().map(|at| odds[at] + even).sum::<f32>();
            let drawn = others().find(|&at| {
                left -= odds[at] + even;
                left < 0.0
            });
            places.extend(drawn.or(others().next()));
        }
        let Decider { candidates, chances, inputs, .. } = &self.decider;
        let comparison = Comparison {
            inputs: inputs.select(places.iter().copied()),
            worths: Vec::with_capacity(places.len()),
            weight: 1.0 / chance,
            chances: places.iter().filter(|_| question.phase.is_some()).map(|&at| chances[at]).collect(),
        };
        let candidates = places.iter().map(|&at| candidates[at]).collect();
        self.trials.push(Trial { place: self.decisions.len(), side: question.side, candidates, comparison });
    }
}

impl Chooser for TrainingChooser {
    fn begin_battle(&mut self) {
        self.decider.begin_battle();
        self.others.iter_mut().for_each(Policies::begin_battle);
    }

    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let has_list = || state.run().and_then(|run| run.interlude()?.list).is_some();
        if let Some(others) = &mut self.others
            && (state[prompt.actor].side == Side::Second || (state.is_in_camp() && has_list()))
        {
            self.work += work::ESTIMATE * prompt.moves.len() as u64;
            return others.act(state, prompt, dice);
        }
        let phase = if state.is_switch_phase() { Phase::Switches } else { Phase::Actions };
        let question = Question {
            side: state[prompt.actor].side,
            actor: Some(prompt.actor),
            phase: state.is_choosing_blind().then_some(phase),
        };
        // An ally's new choice may have taken the monster that it switched to.
        let chosen =
            match self.recall(question).filter(|chosen| chosen.action.choice(state, prompt).is_some()) {
                Some(chosen) => skipping_a_draw(chosen, dice),
                None => {
                    self.decider.consider_prompt(&self.expert, state, prompt, &mut self.scratch);
                    self.decide(question, dice)
                }
            };
        self.decider.plan(state, question.side, chosen);
        chosen.action.choice(state, prompt).ok_or(Refused)
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        entrants: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        if let Some(others) = self.others.as_mut().filter(|_| side == Side::Second) {
            return others.replace(state, side, entrants, dice);
        }
        let question = Question { side, actor: None, phase: None };
        let chosen = match self.recall(question) {
            Some(chosen) => skipping_a_draw(chosen, dice),
            None => {
                self.decider.consider_replacement(&self.expert, state, side, entrants);
                self.decide(question, dice)
            }
        };
        if let Action::Enter(entrant) = chosen.action { Ok(entrant) } else { Err(Refused) }
    }
}

/// So that later decisions meet the same draws as they did.
fn skipping_a_draw(chosen: Candidate, dice: &mut Stream) -> Candidate {
    dice.unit();
    chosen
}

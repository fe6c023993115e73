//! The chooser of a training battle. It notes its decisions, and can make them again with one of them changed.

use std::sync::Arc;

use tiltyard_battle::engine::{Choice, Chooser, Prompt, Refused, Seed, Side, State, Stream, UnitId};

use crate::Scratch;
use crate::expert::decision::{Action, Candidate, Decider};
use crate::expert::network::Inputs;
use crate::expert::{Expert, knob};

/// A decision of the turn that was played.
pub struct Decided {
    pub side: Side,
    /// `None` for a replacement.
    actor: Option<UnitId>,
    /// Decisions with the same phase were made without sight of each other.
    phase: Option<bool>,
    pub chosen: Candidate,
    pub chance: f32,
    /// If its choices are to be compared: those to try, the chosen one first, and their description.
    pub compared: Option<(Vec<Candidate>, Inputs)>,
}

pub struct Student {
    pub expert: Arc<Expert>,
    pub decider: Decider,
    scratch: Scratch,
    /// For exploring and for picking what to compare, so that the seats' streams are the same in a turn played again.
    pub dice: Stream,
    pub decided: Vec<Decided>,
    /// While a turn is played again: the place of the decision that differs, and what is chosen there.
    change: Option<(usize, Candidate)>,
    asked: usize,
    /// Whether a choice of this turn was made at random.
    pub has_explored: bool,
    /// The candidates and the features of all its decisions.
    pub work: [u64; 2],
}

impl Student {
    pub fn new(expert: Arc<Expert>) -> Self {
        Self {
            expert,
            decider: Decider::default(),
            scratch: Scratch::default(),
            dice: Seed::new(0).stream(0),
            decided: Vec::new(),
            change: None,
            asked: 0,
            has_explored: false,
            work: [0; 2],
        }
    }

    pub fn begin_turn(&mut self) {
        (self.change, self.has_explored) = (None, false);
        self.decided.clear();
        self.decider.forget_plans();
    }

    pub fn begin_again(&mut self, at: usize, instead: Candidate) {
        (self.change, self.asked) = (Some((at, instead)), 0);
        self.decider.forget_plans();
    }

    /// In a turn that is played again, what needs no thought: the decisions up to the one that differs, and those
    /// that were made without sight of it.
    fn recall(&mut self, actor: Option<UnitId>, phase: Option<bool>) -> Option<Candidate> {
        let ((changed, instead), at) = (self.change?, self.asked);
        self.asked += 1;
        let (earlier, changed_one) = (self.decided.get(at)?, &self.decided[changed]);
        if at <= changed {
            return Some(if at == changed { instead } else { earlier.chosen });
        }
        let is_blind =
            phase.is_some() && [earlier.phase, changed_one.phase] == [phase; 2] && earlier.actor == actor;
        (is_blind && (earlier.side != changed_one.side || knob(10) == 0.0)).then_some(earlier.chosen)
    }

    /// Picks among the candidates that the decider has scored.
    fn decide(
        &mut self,
        side: Side,
        actor: Option<UnitId>,
        phase: Option<bool>,
        dice: &mut Stream,
    ) -> Candidate {
        let (decider, count) = (&self.decider, self.decider.candidates.len());
        let mut at = decider.draw(dice);
        if count > 1 {
            self.work[0] += count as u64;
            self.work[1] += decider.inputs.feature_count() as u64;
        }
        if self.change.is_none() {
            if count > 1 && (self.dice.unit() as f32) < knob(11) {
                (at, self.has_explored) = (self.dice.below(count), true);
            }
            let doubt = 1.0 - decider.chances.iter().map(|chance| chance * chance).sum::<f32>();
            let is_compared = count > 1 && (self.dice.unit() as f32) < knob(12) + knob(13) * doubt;
            let compared = is_compared.then(|| self.rivals(at));
            let (chosen, chance) = (self.decider.candidates[at], self.decider.chances[at]);
            self.decided.push(Decided { side, actor, phase, chosen, chance, compared });
        }
        self.decider.candidates[at]
    }

    /// The chosen candidate, and a few others, of which the likelier are drawn more often.
    fn rivals(&mut self, chosen: usize) -> (Vec<Candidate>, Inputs) {
        let Decider { candidates, chances, inputs, .. } = &self.decider;
        let least = knob(14) / chances.len() as f32;
        let (mut weights, mut places): (Vec<_>, _) =
            (chances.iter().map(|chance| chance + least).collect(), vec![chosen]);
        weights[chosen] = 0.0;
        while places.len() < chances.len().min(knob(15) as usize) {
            let mut left = self.dice.unit() as f32 * weights.iter().sum::<f32>();
            let mut drawn = chosen;
            for (at, &weight) in weights.iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
                (drawn, left) = (at, left - weight);
                if left < 0.0 {
                    break;
                }
            }
            weights[drawn] = 0.0;
            places.push(drawn);
        }
        (places.iter().map(|&at| candidates[at]).collect(), inputs.select(places.iter().copied()))
    }
}

impl Chooser for Student {
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let (side, phase) =
            (state[prompt.actor].side, state.is_choosing_blind().then(|| state.is_switch_phase()));
        let recalled = self
            .recall(Some(prompt.actor), phase)
            .filter(|chosen| chosen.action.choice(state, prompt).is_some());
        let chosen = match recalled {
            Some(chosen) => {
                dice.unit();
                chosen
            }
            None => {
                self.decider.consider_prompt(&self.expert, state, prompt, 1.0, &mut self.scratch);
                self.decide(side, Some(prompt.actor), phase, dice)
            }
        };
        self.decider.plan(state, side, chosen);
        chosen.action.choice(state, prompt).ok_or(Refused)
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        entrants: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let chosen = match self.recall(None, None) {
            Some(chosen) => {
                dice.unit();
                chosen
            }
            None => {
                self.decider.consider_replacement(&self.expert, state, side, entrants, 1.0);
                self.decide(side, None, None, dice)
            }
        };
        if let Action::Enter(entrant) = chosen.action { Ok(entrant) } else { Err(Refused) }
    }
}

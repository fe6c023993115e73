//! Lists the choices at one decision, and gives each its chance of being made.

use tiltyard_battle::engine::{Choice, Prompt, Side, State, Stream, UnitId};
use tiltyard_game::ir::MoveId;

use super::Expert;
use super::network::{Inputs, Outputs, PartId};
use super::survey::Survey;
use crate::Scratch;
use crate::evaluation::{Evaluator, Strikes};
use crate::normal::bounded;

/// Multiplies the scores. Training weighs the choices without it, and so goes on learning about the second best.
pub const SHARPNESS: f32 = 4.0;
/// The rounds that may pass without a new low in HP.
const PATIENCE: u32 = 50;

/// One thing that a side can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The move's place among those on offer, and its target.
    Move(usize, Option<UnitId>),
    /// A switch or a replacement.
    Enter(UnitId),
    Pass,
}

impl Action {
    /// `None` if the prompt does not offer it.
    pub fn choice<'g>(self, state: &State<'g>, prompt: &Prompt<'_, 'g>) -> Option<Choice<'g>> {
        match self {
            Self::Move(at, target) => prompt.moves.get(at).map(|&option| Choice::use_move(option, target)),
            Self::Enter(entrant) => {
                prompt.switches(state).find(|&unit| unit == entrant).map(Choice::switch_to)
            }
            Self::Pass => prompt.pass(state),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub action: Action,
    /// For a move.
    pub id: Option<MoveId>,
    /// To `normal`.
    pub worth: f32,
    pub strikes: Strikes,
}

impl Candidate {
    fn of(action: Action) -> Self {
        Self { action, id: None, worth: 0.0, strikes: Strikes::default() }
    }
}

/// The buffers of one chooser, and what it remembers within a battle.
#[derive(Debug, Default)]
pub struct Decider {
    pub survey: Survey,
    pub inputs: Inputs,
    pub outputs: Outputs,
    /// Those of the latest decision, and the chance of each. With only one, nothing was described.
    pub candidates: Vec<Candidate>,
    pub chances: Vec<f32>,
    /// The monsters that are described as targets.
    pub(super) targets: Vec<(UnitId, PartId)>,
    /// By resource, what the move that is being described costs.
    pub(super) costs: Vec<f32>,
    /// Where all choose at once: the turn, the side and the choice of each monster that has chosen in it.
    pub(super) plans: Vec<(u32, Side, Candidate)>,
    /// The least HP that the monsters have had between them, and the turn in which they came to it.
    lowest: Option<(i64, u32)>,
}

impl Decider {
    pub fn begin_battle(&mut self) {
        self.survey.begin_battle();
        self.plans.clear();
        self.lowest = None;
    }

    /// Whether the battle has gone nowhere for long. Training sees little of such battles, and two players that each
    /// wait for the other would never end one.
    pub fn is_stuck(&mut self, state: &State) -> bool {
        let hp = state
            .units
            .iter()
            .filter(|unit| unit.summoned.is_none())
            .map(|unit| i64::from(unit.health.hp))
            .sum();
        let (lowest, since) = self.lowest.filter(|&(lowest, _)| lowest <= hp).unwrap_or((hp, state.turn));
        self.lowest = Some((lowest, since));
        state.turn.saturating_sub(since) / turns_a_round(state) > PATIENCE
    }

    /// For a turn that is to be played again.
    pub fn forget_plans(&mut self) {
        self.plans.clear();
    }

    /// Lets the monster's allies know of its choice.
    pub fn plan(&mut self, state: &State, side: Side, chosen: Candidate) {
        if state.is_choosing_blind() && state.active(side).len() > 1 {
            self.plans.retain(|&(turn, ..)| turn == state.turn);
            self.plans.push((state.turn, side, chosen));
        }
    }

    /// The place of a candidate, by their chances.
    pub fn draw(&self, dice: &mut Stream) -> usize {
        let mut left = dice.unit() as f32;
        let passed = self.chances.iter().take_while(|&&chance| {
            left -= chance;
            left >= 0.0
        });
        passed.count().min(self.chances.len() - 1)
    }

    pub fn consider_prompt<'g>(
        &mut self,
        expert: &Expert,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        scratch: &mut Scratch,
    ) {
        let actor = prompt.actor;
        self.candidates.clear();
        for (at, option) in prompt.moves.iter().enumerate() {
            let aims = state.aims(actor, option.def, &mut scratch.targets);
            self.candidates.extend(aims.map(|target| Candidate {
                id: Some(option.def.id),
                ..Candidate::of(Action::Move(at, target))
            }));
        }
        self.candidates.extend(prompt.pass(state).map(|_| Candidate::of(Action::Pass)));
        self.candidates.extend(prompt.switches(state).map(|entrant| Candidate::of(Action::Enter(entrant))));
        if self.is_forced() {
            return;
        }
        let (mut evaluator, mut best) = (Evaluator::new(state, actor, &mut scratch.buffers), 0.0f32);
        for candidate in &mut self.candidates {
            if let Action::Move(at, target) = candidate.action {
                let (worth, strikes) = evaluator.worth_and_strikes(prompt.moves[at].def, target);
                (candidate.worth, candidate.strikes) = (bounded(worth).clamp(-3.0, 3.0) as f32, strikes);
                best = best.max(candidate.worth);
            }
        }
        self.describe_actions(&expert.layout, state, prompt, best);
        self.score(expert);
    }

    pub fn consider_replacement(&mut self, expert: &Expert, state: &State, side: Side, entrants: &[UnitId]) {
        self.candidates.clear();
        self.candidates.extend(entrants.iter().map(|&entrant| Candidate::of(Action::Enter(entrant))));
        if self.is_forced() {
            return;
        }
        self.describe_replacements(&expert.layout, state, side, entrants);
        self.score(expert);
    }

    fn is_forced(&mut self) -> bool {
        self.chances.clear();
        self.chances.extend((self.candidates.len() == 1).then_some(1.0));
        self.candidates.len() == 1
    }

    fn score(&mut self, expert: &Expert) {
        expert.policy.run(&self.inputs, &mut self.outputs);
        softmax(&self.outputs.values, SHARPNESS, &mut self.chances);
    }
}

/// The turns in which each monster on the field acts about once.
pub fn turns_a_round(state: &State) -> u32 {
    if state.game.rules.scheduler.is_simultaneous() { 1 } else { state.all_active().len().max(1) as u32 }
}

/// Gives the chances in proportion to e to the power of each score times `sharpness`.
pub fn softmax(scores: &[f32], sharpness: f32, chances: &mut Vec<f32>) {
    let best = scores.iter().fold(f32::MIN, |best, &score| if score > best { score } else { best });
    chances.clear();
    chances.extend(scores.iter().map(|score| match sharpness * (score - best) {
        0.0 => 1.0,
        below @ -12.0.. => libm::expf(below),
        _ => 0.0,
    }));
    let scale = 1.0 / chances.iter().sum::<f32>();
    chances.iter_mut().for_each(|chance| *chance *= scale);
}

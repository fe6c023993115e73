//! Lists the choices at one decision, describes each, and gives it a chance of being made.

use tiltyard_battle::engine::{Choice, Prompt, Side, State, Stream, UnitId};
use tiltyard_game::ir::{Id, Move, MoveId};

use super::features::{Describer, Strength, saturated};
use super::layout::{General, OfMove, Owner, Role};
use super::network::{Inputs, Item, NO_PART, Outputs, PartId};
use super::survey::Survey;
use super::{Expert, knob};
use crate::Scratch;
use crate::evaluation::{Evaluator, Strikes};
use crate::normal::bounded;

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
    id: Option<MoveId>,
    worth: f32,
    strikes: Strikes,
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
    targets: Vec<(UnitId, PartId)>,
    /// Where all choose at once: the turn, the side and the choice of each monster that has chosen in it.
    plans: Vec<(u32, Side, Candidate)>,
}

impl Decider {
    pub fn begin_battle(&mut self) {
        self.survey.begin_battle();
        self.plans.clear();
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

    /// `sharpness` multiplies the scores, so that the best candidates are chosen more often than in training.
    pub fn consider_prompt<'g>(
        &mut self,
        expert: &Expert,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        sharpness: f32,
        scratch: &mut Scratch,
    ) {
        let (actor, side) = (prompt.actor, state[prompt.actor].side);
        self.candidates.clear();
        for (at, option) in prompt.moves.iter().enumerate() {
            let aims = state.aims(actor, option.def, &mut scratch.targets);
            self.candidates.extend(aims.map(|target| Candidate {
                id: Some(option.def.id),
                ..Candidate::of(Action::Move(at, target))
            }));
        }
        self.candidates.extend(prompt.pass(state).map(|_| Candidate::of(Action::Pass)));
        let staying = self.candidates.len();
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
        self.look(state, side, self.candidates.len() > staying);
        let situation = self.describe_situation(expert, state, side, Some((actor, best)));
        self.targets.clear();
        for at in 0..self.candidates.len() {
            let candidate = self.candidates[at];
            let item = match candidate.action {
                Action::Move(place, target) => {
                    let target =
                        target.map_or(NO_PART, |target| self.describe_target(expert, state, actor, target));
                    let def = prompt.moves[place].def;
                    let own = self.describe_move(expert, state, actor, def, candidate, best);
                    let output = expert.layout.row(Owner::Move, def.id) + OfMove::Output as u32;
                    let prior = knob(0) * (candidate.worth - best) / (best + 0.1);
                    Item {
                        parts: [situation, target, own],
                        heads: [General::MoveOutput.row(), output],
                        prior: prior.max(-knob(1)),
                    }
                }
                Action::Pass => {
                    self.inputs.add(General::IsPass.row(), 1.0);
                    let heads = [General::Output.row(), General::PassOutput.row()];
                    let prior = if prompt.moves.is_empty() { 0.0 } else { -knob(1) };
                    Item { parts: [situation, NO_PART, self.inputs.end_part()], heads, prior }
                }
                Action::Enter(entrant) => {
                    let own = self.describe_entrant(expert, state, entrant, General::IsSwitch);
                    let heads = [General::Output.row(), General::SwitchOutput.row()];
                    Item { parts: [situation, NO_PART, own], heads, prior: -knob(1) }
                }
            };
            self.inputs.items.push(item);
        }
        self.score(expert, sharpness);
    }

    pub fn consider_replacement(
        &mut self,
        expert: &Expert,
        state: &State,
        side: Side,
        entrants: &[UnitId],
        sharpness: f32,
    ) {
        self.candidates.clear();
        self.candidates.extend(entrants.iter().map(|&entrant| Candidate::of(Action::Enter(entrant))));
        if self.is_forced() {
            return;
        }
        self.look(state, side, true);
        let situation = self.describe_situation(expert, state, side, None);
        for &entrant in entrants {
            let parts =
                [situation, NO_PART, self.describe_entrant(expert, state, entrant, General::IsReplacement)];
            let heads = [General::Output.row(), General::ReplacementOutput.row()];
            self.inputs.items.push(Item { parts, heads, prior: 0.0 });
        }
        self.score(expert, sharpness);
    }

    fn is_forced(&mut self) -> bool {
        self.chances.clear();
        self.chances.extend((self.candidates.len() == 1).then_some(1.0));
        self.candidates.len() == 1
    }

    fn look(&mut self, state: &State, side: Side, at_bench: bool) {
        self.survey.take(state, Side::BOTH.map(|own| own == side && at_bench));
        self.inputs.clear();
    }

    fn score(&mut self, expert: &Expert, sharpness: f32) {
        expert.policy.run(&self.inputs, &mut self.outputs);
        softmax(&self.outputs.values, sharpness, &mut self.chances);
    }

    /// What all the candidates share. `actor` comes with the worth of its best move.
    fn describe_situation(
        &mut self,
        expert: &Expert,
        state: &State,
        side: Side,
        actor: Option<(UnitId, f32)>,
    ) -> PartId {
        let mut out = Describer { state, layout: &expert.layout, inputs: &mut self.inputs };
        out.battle(side, Strength::of_both(state));
        out.flag(General::IsSwitchPhase.row(), state.is_switch_phase());
        if let Some((actor, best)) = actor {
            out.curve(General::BestWorth.row(), best, 1.0);
            out.monster(actor, Role::Actor, 1.0);
            out.moves(actor, Role::Actor, 1.0);
            if let Some(fighter) = self.survey.find(side, actor) {
                out.standing(&fighter, self.survey.standing(state, side, &fighter, false), Role::Actor, 1.0);
            }
        }
        let enemies = self.survey.on_field(side.opposite());
        for enemy in enemies {
            out.monster(enemy.id, Role::Enemy, 1.0 / enemies.len() as f32);
        }
        if let [enemy] = enemies {
            out.moves(enemy.id, Role::Enemy, 1.0);
        }
        let allies = self.survey.on_field(side);
        for ally in allies.iter().filter(|ally| actor.is_none_or(|(actor, _)| actor != ally.id)) {
            out.monster(ally.id, Role::Ally, 1.0 / (allies.len() - 1).max(1) as f32);
        }
        for id in plans_of(&self.plans, state, side).filter_map(|plan| plan.id) {
            out.inputs.add(expert.layout.row(Owner::Move, id) + OfMove::Planned as u32, 1.0);
        }
        self.inputs.end_part()
    }

    fn describe_target(&mut self, expert: &Expert, state: &State, actor: UnitId, target: UnitId) -> PartId {
        let (side, own_side) = (state[target].side, state[actor].side);
        // The situation has said it all.
        if side != own_side && state.active(side).len() == 1 && state.active(own_side).len() == 1 {
            return NO_PART;
        }
        if let Some(&(_, part)) = self.targets.iter().find(|&&(described, _)| described == target) {
            return part;
        }
        let role = if side == own_side { Role::AllyTarget } else { Role::EnemyTarget };
        let mut out = Describer { state, layout: &expert.layout, inputs: &mut self.inputs };
        out.monster(target, role, 1.0);
        if let Some(fighter) = self.survey.find(side, target) {
            out.standing(&fighter, self.survey.standing(state, side, &fighter, false), role, 1.0);
            let aimed = plans_of(&self.plans, state, own_side)
                .filter(|plan| matches!(plan.action, Action::Move(_, Some(aim)) if aim == target));
            let planned: f32 = aimed.map(|plan| plan.strikes.of_rest).sum();
            if planned > 0.0 {
                out.curve(General::PlannedDamage.row(), 0.85 * planned, 1.0);
            }
        }
        let part = self.inputs.end_part();
        self.targets.push((target, part));
        part
    }

    fn describe_move<'g>(
        &mut self,
        expert: &Expert,
        state: &State<'g>,
        actor: UnitId,
        def: &'g Move,
        Candidate { worth, strikes, action, .. }: Candidate,
        best: f32,
    ) -> PartId {
        let (layout, rules) = (&expert.layout, &state.game.rules);
        let mut out = Describer { state, layout, inputs: &mut self.inputs };
        out.inputs.add(layout.row(Owner::Move, def.id) + OfMove::Chosen as u32, 1.0);
        for &part in &def.parts {
            out.inputs.add(layout.row(Owner::Move, part) + OfMove::Chosen as u32, 0.5);
        }
        out.inputs.add(General::Worth.row(), 2.0 * worth);
        out.curve(General::WorthBelowBest.row(), (best - worth) / (best + 0.02), 1.0);
        out.flag(General::Fails.row(), worth <= 0.0);
        if strikes.dealt > 0.0 {
            out.inputs.add(General::Damage.row(), 2.0 * strikes.dealt);
            out.curve(General::DamageOfRest.row(), 0.85 * strikes.of_rest, 1.0);
            out.amount(General::HitChance.row(), 3.0 * (1.0 - strikes.chance));
            if strikes.knock_outs > 0.0 {
                let is_first = def.priority > 0
                    || (def.priority == 0
                        && state.enemies(actor).all(|enemy| state.speed(actor) > state.speed(enemy)));
                out.inputs.add(General::KnockOuts.row(), strikes.knock_outs);
                out.flag(General::KnocksOutFirst.row(), is_first);
            }
        } else {
            out.inputs.add(General::OtherWorth.row(), 1.0);
        }
        out.amount(General::DamageToAllies.row(), 2.0 * strikes.to_allies);
        out.flag(General::Priority.row() + u32::from(def.priority < 0), def.priority != 0);
        out.flag(General::Charge.row(), def.charge.is_some());
        out.flag(General::IsMove.row(), matches!(action, Action::Move(_, Some(target)) if target == actor));
        if rules.moves.cooldowns {
            out.amount(General::Cooldown.row(), saturated(def.cooldown as f32, 2.0));
        }
        out.flag(General::IsRepeat.row(), state[actor].moves.last.is_some_and(|last| last.id == def.id));
        if let Some(known) = state[actor].known(def.id).filter(|_| def.parts.is_empty()) {
            out.amount(
                General::LastUses.row(),
                known.pp.filter(|&left| left < 4).map_or(0.0, |left| 1.0 / left.max(1) as f32),
            );
            out.amount(General::Streak.row(), saturated(known.streak as f32, 2.0));
        }
        if state.game.restricts_moves {
            for resource in rules.resources.ids() {
                let (cost, row) = (
                    state.cost(actor, def, resource) as f32,
                    layout.row_at(Owner::Resource, resource.index()),
                );
                out.amount(row, 2.0 * saturated(cost, 0.25 * rules.resources[resource].max.max(1) as f32));
                out.amount(row + 1, (cost / state.resource(actor, resource).max(1) as f32).clamp(0.0, 1.5));
            }
        }
        self.inputs.end_part()
    }

    fn describe_entrant(&mut self, expert: &Expert, state: &State, entrant: UnitId, kind: General) -> PartId {
        let (mut out, side) =
            (Describer { state, layout: &expert.layout, inputs: &mut self.inputs }, state[entrant].side);
        out.inputs.add(kind.row(), 1.0);
        out.monster(entrant, Role::Benched, 1.0);
        if let Some(fighter) = self.survey.find(side, entrant) {
            out.standing(&fighter, self.survey.standing(state, side, &fighter, false), Role::Benched, 1.0);
        }
        self.inputs.end_part()
    }
}

/// What the allies of a monster have chosen before it, in this turn.
fn plans_of<'a>(
    plans: &'a [(u32, Side, Candidate)],
    state: &State,
    side: Side,
) -> impl Iterator<Item = &'a Candidate> + use<'a> {
    let now = state.is_choosing_blind().then_some(state.turn);
    plans.iter().filter(move |&&(turn, own, _)| Some(turn) == now && own == side).map(|(.., plan)| plan)
}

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

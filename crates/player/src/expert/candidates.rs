//! Describes the choices at one decision to the policy: the situation that they share, their targets, and each one.

use tiltyard_battle::engine::{Prompt, Side, State, UnitId};
use tiltyard_game::ir::{Id, Move};

use super::decision::{Action, Candidate, Decider};
use super::features::{Describer, Strength, saturated};
use super::layout::{General, Head, Layout, OfMove, OfRun, Owner, Role};
use super::network::{Item, NO_PART, PartId};
use crate::camp::LEAST_WORTH;

/// Before anything is learned: how far below the best a move scores if it is worth nothing to `normal`, and the least
/// score, which a switch and a pass have too.
const WORTH_SCALE: f32 = 4.0;
const LEAST_PRIOR: f32 = -3.0;

fn prior_of(worth: f32, best: f32) -> f32 {
    (WORTH_SCALE * (worth - best) / (best + 0.1)).max(LEAST_PRIOR)
}

impl Decider {
    /// Makes an item of each candidate. `best` is the greatest worth among them, or 0.
    pub(super) fn describe_actions<'g>(
        &mut self,
        layout: &Layout,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        best: f32,
    ) {
        let (actor, side) = (prompt.actor, state[prompt.actor].side);
        self.look(
            state,
            side,
            self.candidates.last().is_some_and(|last| matches!(last.action, Action::Enter(_))),
        );
        let situation = self.describe_situation(layout, state, side, Some((actor, best)));
        self.targets.clear();
        let mut priced = None;
        for at in 0..self.candidates.len() {
            let candidate = self.candidates[at];
            let item = match candidate.action {
                Action::Move(place, target) => {
                    let def = prompt.moves[place].def;
                    if priced.replace(place) != Some(place) {
                        let resources = state.game.rules.resources.ids();
                        self.costs.clear();
                        self.costs.extend(resources.map(|resource| state.cost(actor, def, resource) as f32));
                    }
                    let target =
                        target.map_or(NO_PART, |target| self.describe_target(layout, state, actor, target));
                    Item {
                        parts: [
                            situation,
                            target,
                            self.describe_move(layout, state, actor, def, candidate, best),
                        ],
                        heads: [Head::Move.row(), layout.row(Owner::Move, def.id) + OfMove::Head as u32],
                        prior: prior_of(candidate.worth, best),
                    }
                }
                Action::Pass => {
                    self.inputs.add(General::IsPass.row(), 1.0);
                    Item {
                        parts: [situation, NO_PART, self.inputs.end_part()],
                        heads: [Head::Shared.row(), Head::Pass.row()],
                        prior: match () {
                            () if prompt.moves.is_empty() => 0.0,
                            () if state.is_in_camp() => prior_of(LEAST_WORTH as f32, best),
                            () => LEAST_PRIOR,
                        },
                    }
                }
                Action::Enter(entrant) => Item {
                    parts: [
                        situation,
                        NO_PART,
                        self.describe_entrant(layout, state, entrant, General::IsSwitch),
                    ],
                    heads: [Head::Shared.row(), Head::Switch.row()],
                    prior: LEAST_PRIOR,
                },
            };
            self.inputs.items.push(item);
        }
    }

    pub(super) fn describe_replacements(
        &mut self,
        layout: &Layout,
        state: &State,
        side: Side,
        entrants: &[UnitId],
    ) {
        self.look(state, side, true);
        let situation = self.describe_situation(layout, state, side, None);
        for &entrant in entrants {
            let parts =
                [situation, NO_PART, self.describe_entrant(layout, state, entrant, General::IsReplacement)];
            self.inputs.items.push(Item {
                parts,
                heads: [Head::Shared.row(), Head::Replacement.row()],
                prior: 0.0,
            });
        }
    }

    /// Where several fight on each side, those on the field stand for the enemy's whole team.
    fn look(&mut self, state: &State, side: Side, may_change_monsters: bool) {
        let sees_bench = state.game.rules.active == 1 || state.is_choosing_leads();
        self.survey.take(state, Side::BOTH.map(|own| may_change_monsters && (own == side || sees_bench)));
        self.inputs.clear();
    }

    /// What all the candidates share. `actor` comes with the worth of its best move.
    fn describe_situation(
        &mut self,
        layout: &Layout,
        state: &State,
        side: Side,
        actor: Option<(UnitId, f32)>,
    ) -> PartId {
        let mut out = Describer { state, layout, inputs: &mut self.inputs };
        out.battle(side, Strength::of_both(state));
        out.flag(General::IsSwitchPhase.row(), state.is_switch_phase());
        if let Some((actor, best)) = actor {
            out.curve(General::BestWorth.row(), best, 1.0);
            out.monster(actor, Role::Actor, 1.0);
            out.moves(actor, Role::Actor);
            if let Some(fighter) = self.survey.find(side, actor) {
                out.standing(&fighter, self.survey.standing(state, side, &fighter, false), Role::Actor);
                if self.survey.has_bench(side.opposite()) {
                    out.standing_in_team(self.survey.standing(state, side, &fighter, true), Role::Actor);
                }
            }
        }
        let enemies = self.survey.on_field(side.opposite());
        for enemy in enemies {
            out.monster(enemy.id, Role::Enemy, 1.0 / enemies.len() as f32);
        }
        if let [enemy] = enemies {
            out.moves(enemy.id, Role::Enemy);
        }
        let allies = self.survey.on_field(side);
        for ally in allies.iter().filter(|ally| actor.is_none_or(|(actor, _)| actor != ally.id)) {
            out.monster(ally.id, Role::Ally, 1.0 / (allies.len() - 1).max(1) as f32);
        }
        for id in plans_of(&self.plans, state, side).filter_map(|plan| plan.id) {
            out.inputs.add(layout.row(Owner::Move, id) + OfMove::Planned as u32, 1.0);
        }
        self.inputs.end_part()
    }

    fn describe_target(&mut self, layout: &Layout, state: &State, actor: UnitId, target: UnitId) -> PartId {
        let (side, own_side) = (state[target].side, state[actor].side);
        // The situation has said it all.
        if side != own_side && state.active(side).len() == 1 && state.active(own_side).len() == 1 {
            return NO_PART;
        }
        if let Some(&(_, part)) = self.targets.iter().find(|&&(described, _)| described == target) {
            return part;
        }
        let role = if side == own_side { Role::AllyTarget } else { Role::EnemyTarget };
        let mut out = Describer { state, layout, inputs: &mut self.inputs };
        out.monster(target, role, 1.0);
        if let Some(fighter) = self.survey.find(side, target) {
            let standing = self.survey.standing(state, side, &fighter, false);
            out.standing(&fighter, standing, role);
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
        layout: &Layout,
        state: &State<'g>,
        actor: UnitId,
        def: &'g Move,
        Candidate { worth, strikes, action, .. }: Candidate,
        best: f32,
    ) -> PartId {
        let rules = &state.game.rules;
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
            out.inputs.add(General::DealsNothing.row(), 1.0);
        }
        out.amount(General::DamageToAllies.row(), 2.0 * strikes.to_allies);
        out.flag(General::Priority.row() + u32::from(def.priority < 0), def.priority != 0);
        out.flag(General::Charge.row(), def.charge.is_some());
        out.flag(layout.of_run(OfRun::IsConsumable), def.is_consumable);
        out.flag(
            General::AimsAtItself.row(),
            matches!(action, Action::Move(_, Some(target)) if target == actor),
        );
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
        for (resource, &cost) in rules.resources.ids().zip(&self.costs) {
            let row = layout.row_at(Owner::Resource, resource.index());
            out.amount(row, 2.0 * saturated(cost, 0.25 * rules.resources[resource].max.max(1) as f32));
            out.amount(row + 1, (cost / state.resource(actor, resource).max(1) as f32).clamp(0.0, 1.5));
        }
        self.inputs.end_part()
    }

    fn describe_entrant(&mut self, layout: &Layout, state: &State, entrant: UnitId, kind: General) -> PartId {
        let (mut out, side) = (Describer { state, layout, inputs: &mut self.inputs }, state[entrant].side);
        out.inputs.add(kind.row(), 1.0);
        out.monster(entrant, Role::Benched, 1.0);
        if let Some(fighter) = self.survey.find(side, entrant) {
            out.standing(&fighter, self.survey.standing(state, side, &fighter, false), Role::Benched);
            if self.survey.has_bench(side.opposite()) {
                out.standing_in_team(self.survey.standing(state, side, &fighter, true), Role::Benched);
            }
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

//! Follows a priority list: finds the first of its rules that applies to what is on offer.

use std::ops::ControlFlow;

use tiltyard_battle::engine::{
    Choice, Dice, Expected, Frame, InPlay, MoveOption, Prompt, State, Stream, UnitId,
};
use tiltyard_game::ir::lists::{Action, Among, Rule};
use tiltyard_game::ir::{ListId, Local, Move, MoveId, SpeciesId};
use tiltyard_game::vocabulary::{MoveTarget, Role};
use tiltyard_syntax::source::Span;

use crate::normal::bounded;
use crate::{Player, mean_damage};

/// Plays a team that follows priority lists, or whose AI is one. The players in it are plain levels.
#[derive(Debug)]
pub struct Listed {
    /// The level of each of the members' lists that names one under `otherwise`.
    pub otherwise: Vec<(ListId, Player)>,
    /// The team's AI, if that is a list.
    pub shared: Option<ListId>,
    /// Who chooses after that.
    pub last: Player,
}

impl Listed {
    /// Gives the choice of the monster's list or of the shared one, or else the level that is to choose.
    #[inline(never)]
    pub(super) fn consult<'g>(
        &self,
        state: &State<'g>,
        monster: UnitId,
        question: Question<'_, 'g>,
        dice: &mut Stream,
        buffers: &mut Buffers,
    ) -> ControlFlow<Choice<'g>, &Player> {
        let (own, mut follower) = (state[monster].list, Follower { state, monster, question, dice, buffers });
        follower.follow(own)?;
        if let Some((_, level)) = self.otherwise.iter().find(|&&(list, _)| Some(list) == own) {
            return ControlFlow::Continue(level);
        }
        follower.follow(self.shared.filter(|_| self.shared != own))?;
        ControlFlow::Continue(&self.last)
    }
}

/// Gives the choice of one list, if it has one.
pub(super) fn follow<'g>(
    list: ListId,
    state: &State<'g>,
    monster: UnitId,
    question: Question<'_, 'g>,
    dice: &mut Stream,
    buffers: &mut Buffers,
) -> ControlFlow<Choice<'g>> {
    Follower { state, monster, question, dice, buffers }.follow(Some(list))
}

/// What a monster or its side is asked.
#[derive(Clone, Copy)]
pub(super) enum Question<'a, 'g> {
    Action(&'a Prompt<'a, 'g>),
    /// Which of these takes its place.
    Replacement(&'a [UnitId]),
}

/// They outlive a choice, so that following a list allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Buffers {
    targets: Vec<UnitId>,
    /// Those that pass the rule in hand, in the order of their moves.
    candidates: Vec<Candidate>,
    /// The place of the rule that last made a choice.
    pub fired: Option<Span>,
}

/// One way to take a rule's action.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    /// The place of its move among those on offer.
    option: Option<usize>,
    target: Option<UnitId>,
    enemy: Option<UnitId>,
    /// The highest is taken.
    rank: f64,
}

/// What a rule has come to.
struct Answer<'g> {
    /// A replacement is given as a switch to it.
    choice: Choice<'g>,
    /// The place of the rule.
    rule: Span,
    weight: f64,
}

struct Follower<'a, 'p, 'g> {
    state: &'a State<'g>,
    /// The monster that acts, or that is being replaced.
    monster: UnitId,
    question: Question<'p, 'g>,
    dice: &'a mut Stream,
    buffers: &'a mut Buffers,
}

impl<'g> Follower<'_, '_, 'g> {
    /// If no rule applies, the seat's stream is as it was, so whoever chooses next plays as without the list.
    fn follow(&mut self, list: Option<ListId>) -> ControlFlow<Choice<'g>> {
        let (game, before) = (self.state.game, self.dice.clone());
        let mut rules = list.into_iter().flat_map(|id| &game.lists[id].rules);
        let Some(answer) = rules.find_map(|rule| self.apply(rule)) else {
            *self.dice = before;
            return ControlFlow::Continue(());
        };
        self.buffers.fired = Some(answer.rule);
        ControlFlow::Break(answer.choice)
    }

    fn apply(&mut self, rule: &Rule) -> Option<Answer<'g>> {
        let Candidate { option, target, enemy, .. } = self.best_candidate(rule)?;
        let option = self.option(option);
        let choice = match (&rule.action, self.question) {
            (Action::OneOf(rules), _) => return self.draw(rules),
            (Action::Move(..), _) => Choice::use_move(option?, target),
            (Action::Switch(_) | Action::Send(_), _) => Choice::switch_to(target?),
            (Action::Pass, Question::Action(prompt)) => prompt.pass(self.state)?,
            (Action::Pass, Question::Replacement(_)) => return None,
        };
        let weight = rule.weight.as_ref().map_or(1.0, |weight| {
            let mut frame = self.frame(rule, option.map(|option| option.def), target);
            frame[Role::Other] = enemy;
            bounded(self.state.eval(weight, &frame, &mut self.own_dice()))
        });
        Some(Answer { choice, rule: rule.span, weight })
    }

    /// Each rule that applies replaces the one drawn so far by its share of the weights so far.
    fn draw(&mut self, rules: &[Rule]) -> Option<Answer<'g>> {
        let (mut drawn, mut total) = (None, 0.0);
        for rule in rules {
            if let Some(answer) = self.apply(rule).filter(|answer| answer.weight > 0.0) {
                total += answer.weight;
                if drawn.is_none() || self.dice.unit() * total < answer.weight {
                    drawn = Some(answer);
                }
            }
        }
        drawn
    }

    /// Among equals it draws a move, and then a target.
    fn best_candidate(&mut self, rule: &Rule) -> Option<Candidate> {
        self.list_candidates(rule);
        let candidates = &mut self.buffers.candidates;
        let best = candidates.iter().map(|candidate| candidate.rank).reduce(f64::max)?;
        candidates.retain(|candidate| candidate.rank == best);
        let of_one_move = self.dice.pick(candidates.chunk_by(|one, other| one.option == other.option))?;
        self.dice.pick(of_one_move.iter().copied())
    }

    fn list_candidates(&mut self, rule: &Rule) {
        self.buffers.candidates.clear();
        let (state, rolls) = (self.state, self.own_dice());
        let is_among =
            |species: &Among<SpeciesId>, unit: &UnitId| species.has(&state[*unit].identity.species_id);
        match (&rule.action, self.question) {
            (Action::Move(moves, parts), Question::Action(prompt)) => {
                for (at, option) in prompt.moves.iter().enumerate() {
                    if moves.has(&option.def.id) && is_made_of(option.def, parts) {
                        self.list_targets(option.def);
                        for place in 0..self.buffers.targets.len() {
                            self.consider(rule, Some(at), Some(self.buffers.targets[place]), &rolls);
                        }
                    }
                }
            }
            (Action::Switch(species), Question::Action(prompt)) => {
                for entrant in prompt.switches(state).filter(|unit| is_among(species, unit)) {
                    self.consider(rule, None, Some(entrant), &rolls);
                }
            }
            (Action::Send(species), Question::Replacement(entrants)) => {
                for &entrant in entrants.iter().filter(|unit| is_among(species, unit)) {
                    self.consider(rule, None, Some(entrant), &rolls);
                }
            }
            (Action::Pass | Action::OneOf(_), _) => self.consider(rule, None, None, &rolls),
            _ => {}
        }
    }

    /// Those that a move may be aimed at; or if its targets are not chosen, those that it may affect.
    fn list_targets(&mut self, def: &'g Move) {
        let (state, user, targets) = (self.state, self.monster, &mut self.buffers.targets);
        targets.clear();
        match def.target {
            chosen if chosen.is_chosen() => state.list_target_options(user, def, targets),
            MoveTarget::RandomEnemy | MoveTarget::RandomEnemies => targets.extend(state.enemies(user)),
            automatic => state.list_targets(user, automatic, None, &mut Expected, targets),
        }
        if state.may_block_moves_of(user) {
            targets.retain(|&target| !state.is_blocked(user, def, def.target.is_chosen().then_some(target)));
        }
    }

    /// Lists a candidate if the rule's condition holds against some enemy, which is its target if that is one.
    /// Every candidate gets the same `rolls`, so that a `chance` is rolled once however many there are.
    fn consider(&mut self, rule: &Rule, option: Option<usize>, target: Option<UnitId>, rolls: &Dice) {
        let (state, side) = (self.state, self.state[self.monster].side);
        let mut frame = self.frame(rule, self.option(option).map(|option| option.def), target);
        let aimed_at = target.filter(|&target| state[target].side != side);
        let enemies = state.enemies(self.monster).filter(|&enemy| aimed_at.is_none_or(|only| only == enemy));
        let mut best = None::<Candidate>;
        for enemy in enemies.map(Some).chain((state.enemies(self.monster).len() == 0).then_some(None)) {
            (frame[Role::Other], frame[Role::Target]) = (enemy, target.or(enemy));
            if rule.condition.as_ref().is_some_and(|test| !state.holds(test, &frame, &mut rolls.clone())) {
                continue;
            }
            let rank = rule
                .ranking
                .as_ref()
                .map_or(0.0, |(value, sign)| sign * bounded(state.eval(value, &frame, &mut self.own_dice())));
            if best.is_none_or(|best| rank > best.rank) {
                best = Some(Candidate { option, target: target.or(enemy), enemy, rank });
            }
        }
        self.buffers.candidates.extend(best);
    }

    fn frame(&self, rule: &Rule, def: Option<&'g Move>, target: Option<UnitId>) -> Frame<'g> {
        let (state, user) = (self.state, self.monster);
        let Some((def, target)) = def.zip(target) else { return Frame::between(user, target) };
        let def = state.as_used(user, Some(target), def);
        let damage =
            if rule.reads_damage && def.deals_damage { mean_damage(state, user, def, target) } else { 0.0 };
        state.strike_frame(user, target, InPlay::new(def), 1).with(Local::Damage, damage)
    }

    fn option(&self, place: Option<usize>) -> Option<MoveOption<'g>> {
        let Question::Action(prompt) = self.question else { return None };
        prompt.moves.get(place?).copied()
    }

    /// For a formula, from the seat's stream.
    fn own_dice(&mut self) -> Dice {
        Dice::new(self.dice.seed().stream(0))
    }
}

/// With no parts given, any will do.
fn is_made_of(def: &Move, parts: &[MoveId]) -> bool {
    parts.is_empty() || def.parts[..] == *parts || def.parts.iter().rev().eq(parts)
}

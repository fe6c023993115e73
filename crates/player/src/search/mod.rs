//! The `search` level: Monte Carlo tree search on copies of the state, with dice of its own.
//!
//! Each side has its own tree, and picks from it without seeing the other's pick. That is what makes it correct
//! where both choose at once.

mod options;
mod tree;

use tiltyard_battle::engine::{
    Battle, Choice, Chooser, Ending, Prompt, Refused, Side, State, Stream, UnitId,
};
use tree::{ChoiceKey, Tree};

use crate::{Cancel, Scratch, normal};

/// A playout ends with the turn of this many decisions, and is then judged by HP.
const DEPTH: u32 = 24;
/// So that asking costs nothing beside the playouts.
const PLAYOUTS_BETWEEN_ASKING: u32 = 64;

#[derive(Default)]
pub(super) struct Searcher<'a> {
    pub cancel: Option<&'a dyn Cancel>,
    /// The latest choice of each monster that it has played.
    chosen: Vec<(UnitId, ChoiceKey)>,
}

/// What a search is to decide.
#[derive(Clone, Copy)]
struct Question {
    side: Side,
    /// `None` for a replacement.
    actor: Option<UnitId>,
}

impl Searcher<'_> {
    #[inline(never)]
    pub fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        playouts: u32,
        dice: &mut Stream,
        scratch: &mut Scratch,
    ) -> Choice<'g> {
        let (actor, mut options) = (prompt.actor, Vec::new());
        options::of_prompt(state, prompt, scratch, &mut options);
        let key = self.decide(
            state,
            Question { side: state[actor].side, actor: Some(actor) },
            &options,
            playouts,
            dice,
        );
        self.chosen.retain(|chosen| chosen.0 != actor);
        self.chosen.push((actor, key));
        key.choice(state, prompt).unwrap_or(Choice::PASS)
    }

    pub fn replace(
        &self,
        state: &State,
        candidates: &[UnitId],
        playouts: u32,
        dice: &mut Stream,
        scratch: &mut Scratch,
    ) -> Option<UnitId> {
        let (side, mut options) = (state[*candidates.first()?].side, Vec::new());
        options::of_bench(state, candidates, scratch, &mut options);
        if let ChoiceKey::Enter(entrant) =
            self.decide(state, Question { side, actor: None }, &options, playouts, dice)
        {
            Some(entrant)
        } else {
            None
        }
    }

    fn decide(
        &self,
        state: &State,
        question: Question,
        options: &[(f64, ChoiceKey)],
        playouts: u32,
        dice: &mut Stream,
    ) -> ChoiceKey {
        if let [(_, only)] = options {
            return *only;
        }
        // Allies that were asked before it this turn keep to their choices. In a switch phase it looks at none.
        let earlier = state
            .active(question.side)
            .take_while(|&ally| Some(ally) != question.actor)
            .filter(|_| question.actor.is_some() && !state.is_switch_phase());
        let settled =
            earlier.filter_map(|unit| self.chosen.iter().find(|chosen| chosen.0 == unit)).copied().collect();
        let playout = Playout {
            question,
            settled,
            answer: None,
            trees: Default::default(),
            decisions: 0,
            options: Vec::new(),
            scratch: Scratch::default(),
        };
        let (mut battle, seed, own) =
            (Battle::new(state.game, playout, ()), dice.seed(), question.side as usize);
        battle.chooser.trees.iter_mut().for_each(Tree::clear);
        for playout in 0..playouts {
            if playout.is_multiple_of(PLAYOUTS_BETWEEN_ASKING) && self.cancel.is_some_and(Cancel::should_stop)
            {
                break;
            }
            let Playout { trees, answer, decisions, .. } = &mut battle.chooser;
            let key = trees[own].select(options);
            // Every option meets the same dice on its nth try, so that their differences are not noise.
            let seed = seed.child(trees[own].visits(key).into());
            trees[own].descend(key);
            (*answer, *decisions) = (Some(key), 0);
            battle.resume(state, question.actor, seed);
            let Some(value) = play_out(&mut battle) else { break };
            battle
                .chooser
                .trees
                .iter_mut()
                .zip([value, 1.0 - value])
                .for_each(|(tree, value)| tree.back_up(value));
        }
        let tree = &mut battle.chooser.trees[own];
        tree.back_up(0.5);
        options
            .iter()
            .rev()
            .map(|option| option.1)
            .max_by_key(|&key| tree.visits(key))
            .unwrap_or(ChoiceKey::Pass)
    }
}

/// The worth of how it goes on to the first side, from 0 to 1. `None` if it runs over the engine's budget.
fn play_out(battle: &mut Battle<Playout, ()>) -> Option<f64> {
    for _ in 0..DEPTH {
        if battle.halted().is_some() || (battle.chooser.decisions >= DEPTH && !battle.state().is_decided()) {
            break;
        }
        match battle.play_turn() {
            Some(Ending::Won(side)) => return Some(f64::from(u8::from(side == Side::First))),
            Some(_) => return Some(0.5),
            None => {}
        }
    }
    let state = battle.state();
    let [first, second] = Side::BOTH.map(|side| {
        state
            .members(side)
            .filter(|&member| !state[member].is_fainted())
            .map(|member| 0.3 + 0.7 * state[member].hp_fraction())
            .sum::<f64>()
    });
    battle.halted().is_none().then(|| (first + 1e-9) / (first + second + 2e-9))
}

/// Plays both sides of a copy of the battle.
struct Playout {
    question: Question,
    settled: Vec<(UnitId, ChoiceKey)>,
    /// The option that is being tried, until the question comes up again.
    answer: Option<ChoiceKey>,
    trees: [Tree; 2],
    decisions: u32,
    options: Vec<(f64, ChoiceKey)>,
    scratch: Scratch,
}

impl Playout {
    fn pick(&mut self, side: Side) -> ChoiceKey {
        let tree = &mut self.trees[side as usize];
        let key = tree.select(&self.options);
        tree.descend(key);
        key
    }

    fn is_in_tree(&self, side: Side) -> bool {
        !self.trees[side as usize].is_past_leaf() && (side != self.question.side || self.answer.is_none())
    }
}

impl Chooser for Playout {
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let (actor, side) = (prompt.actor, state[prompt.actor].side);
        self.decisions += 1;
        let key = match self.answer {
            Some(_) if self.question.actor == Some(actor) => self.answer.take(),
            Some(_) if side == self.question.side => {
                self.settled.iter().find(|settled| settled.0 == actor).map(|settled| settled.1)
            }
            _ if self.is_in_tree(side) => {
                options::of_prompt(state, prompt, &mut self.scratch, &mut self.options);
                Some(self.pick(side))
            }
            _ => None,
        };
        Ok(key
            .and_then(|key| key.choice(state, prompt))
            .unwrap_or_else(|| normal::act(state, prompt, dice, &mut self.scratch)))
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let key = if self.question.actor.is_none() && side == self.question.side && self.answer.is_some() {
            self.answer.take()
        } else if self.is_in_tree(side) {
            options::of_bench(state, candidates, &mut self.scratch, &mut self.options);
            Some(self.pick(side))
        } else {
            None
        };
        let entrant = candidates.iter().copied().find(|&candidate| key == Some(ChoiceKey::Enter(candidate)));
        entrant.or_else(|| normal::replace(state, candidates, dice, &mut self.scratch)).ok_or(Refused)
    }
}

//! Fights battles, and hands on each choice that a monster had, with the situations that held.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tiltyard_battle::TeamId;
use tiltyard_battle::engine::{
    Battle, Choice, Decision, Note, Prompt, Side, State, UnitId, Watcher, Wording,
};
use tiltyard_game::ir::MoveId;

use super::reading::{Prospect, Reader};
use super::situation::Situation;
use crate::{Error, Matchup, Runner};

/// A choice, whatever its target. The moves that are derived from one pattern are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Action {
    Move(MoveId),
    Switch,
    Pass,
}

pub(super) trait Counter {
    /// An action was open to a monster that had another.
    fn count(&mut self, action: Action, is_chosen: bool, situations: &[Situation]);

    /// The battles of a pair are over.
    fn end_sample(&mut self) {}
}

/// Where the teams have different AIs, only the first's is watched.
pub(super) fn watches_both(matchup: &Matchup) -> bool {
    matchup.ai[0] == matchup.ai[1]
}

pub(super) fn watch(
    runner: &Runner,
    matchup: &Matchup,
    reader: &Reader,
    battles: Range<u64>,
    counter: &mut dyn Counter,
) -> Result<(), Error> {
    let mut chooser = runner.policies(matchup)?;
    let mut watcher = ChoiceWatcher {
        reader,
        counter,
        only: None,
        settled: Vec::new(),
        prospects: Vec::new(),
        situations: Vec::new(),
        targets: Vec::new(),
    };
    for sample in runner.samples(battles, matchup.sample_size()) {
        let lineups = matchup.lineups(sample.start);
        for index in sample {
            chooser.seat(matchup.seating(index));
            watcher.only = (!watches_both(matchup)).then(|| matchup.seating(index).side(TeamId::A));
            watcher.settled.clear();
            matchup.fight(&mut Battle::watched(matchup.game, &mut chooser, &mut watcher), index, &lineups)?;
        }
        watcher.counter.end_sample();
    }
    Ok(())
}

struct ChoiceWatcher<'a> {
    reader: &'a Reader,
    counter: &'a mut dyn Counter,
    /// The side to watch, unless it is both.
    only: Option<Side>,
    /// The monsters that have had a turn since they entered.
    settled: Vec<UnitId>,
    /// This and the rest are buffers.
    prospects: Vec<(MoveId, Prospect)>,
    situations: Vec<Situation>,
    targets: Vec<UnitId>,
}

impl Watcher for ChoiceWatcher<'_> {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, _: Option<Wording<'g>>) {
        match note {
            Note::Entered { unit } => self.settled.retain(|&other| other != unit),
            Note::Chose { prompt, choice }
                if self.only.is_none_or(|side| side == state[prompt.actor].side) =>
            {
                let is_first_turn = !self.settled.contains(&prompt.actor);
                self.settled.extend((is_first_turn && !state.is_switch_phase()).then_some(prompt.actor));
                self.count(state, prompt, choice, is_first_turn);
            }
            _ => {}
        }
    }
}

impl ChoiceWatcher<'_> {
    fn count<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        choice: Choice<'g>,
        is_first_turn: bool,
    ) {
        let Self { reader, counter, prospects, situations, targets, .. } = self;
        let (can_switch, can_pass) = (prompt.switches(state).next().is_some(), prompt.pass(state).is_some());
        let sorts_of_move = prompt.moves.chunk_by(|one, other| one.def.id == other.def.id).take(2).count();
        if sorts_of_move + usize::from(can_switch) + usize::from(can_pass) < 2 {
            return;
        }
        prospects.clear();
        let moves = prompt.moves.iter().map(|option| option.def);
        prospects.extend(moves.map(|def| (def.id, Prospect::of(state, prompt.actor, def, targets))));
        prospects.sort_by_key(|&(id, _)| id);
        let best_of =
            |some: &[(MoveId, Prospect)]| some.iter().fold(Prospect::default(), |best, one| best.or(one.1));
        let best = best_of(prospects);

        reader.read(state, prompt.actor, is_first_turn, situations);
        let chosen = match choice.decision() {
            Decision::Move(option, _) => Action::Move(option.def.id),
            Decision::Switch(_) => Action::Switch,
            Decision::Pass | Decision::Wait => Action::Pass,
        };
        let shared = situations.len();
        let mut count = |action, own: &mut dyn Iterator<Item = Situation>| {
            situations.truncate(shared);
            situations.extend(own);
            counter.count(action, action == chosen, situations);
        };
        for alike in prospects.chunk_by(|one, other| one.0 == other.0) {
            count(Action::Move(alike[0].0), &mut best_of(alike).of_move(best));
        }
        // To stay in between two rounds is not to pass.
        for (action, is_open) in
            [(Action::Switch, can_switch), (Action::Pass, can_pass && !state.is_switch_phase())]
        {
            if is_open {
                count(action, &mut best.forgone());
            }
        }
    }
}

//! Puts the course of a run into words.

use tiltyard_game::ir::campaign::Interlude;
use tiltyard_syntax::diagnostic::{and, counted};

use crate::engine::{Ending, Outcome, Run, Side, State};

pub(super) fn encounter_line(run: Run) -> String {
    let (step, steps) = (run.def(), run.campaign.steps.len());
    let drawn =
        run.team.filter(|_| step.table.len() > 1).map(|at| format!(" ({})", run.campaign.teams[at].0));
    format!("Encounter {} of {steps}: {}{}", run.step + 1, step.name, drawn.unwrap_or_default())
}

pub(super) fn interlude_line(state: &State, interlude: &Interlude) -> String {
    let rewards = interlude.rewards.iter().filter(|&&(_, count)| count > 0);
    let rewards =
        and(rewards.map(|&(id, count)| format!("{} ×{count}", state.game.title(&state.game.moves[id]))));
    let deeds = [
        (interlude.levels > 0).then(|| format!("gains {}", counted(interlude.levels as usize, "level"))),
        (!rewards.is_empty()).then(|| format!("finds {rewards}")),
        interlude.rest.as_ref().map(|_| "rests".into()),
    ];
    let deeds = and(deeds.into_iter().flatten());
    format!("The party {}.", if deeds.is_empty() { "goes on" } else { &deeds })
}

pub(super) fn last_line(run: Run, outcome: Outcome) -> String {
    let turns = counted(outcome.turns as usize, "turn");
    if outcome.ending == Ending::Won(Side::First) {
        format!("The party clears {} in {turns}.", run.campaign.name)
    } else {
        format!("The run ends at encounter {}, {}, after {turns}.", run.step + 1, run.def().name)
    }
}

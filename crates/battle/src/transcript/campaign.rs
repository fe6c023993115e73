//! Puts the course of a run into words.

use tiltyard_game::ir::campaign::Interlude;
use tiltyard_words::{Language, say};

use crate::engine::{Ending, Outcome, Run, Side, State};

pub(super) fn encounter_line(language: Language, run: Run) -> String {
    let (step, steps) = (run.def(), run.campaign.steps.len());
    let drawn =
        run.team.filter(|_| step.table.len() > 1).map(|at| format!(" ({})", run.campaign.teams[at].0));
    say!(
        language,
        "battle-encounter-of",
        number = run.step + 1,
        count = steps,
        name = step.name,
        team = drawn.unwrap_or_default()
    )
}

pub(super) fn interlude_line(language: Language, state: &State, interlude: &Interlude) -> String {
    let rewards = interlude.rewards.iter().filter(|&&(_, count)| count > 0);
    let rewards = language
        .and(rewards.map(|&(id, count)| format!("{} ×{count}", state.game.title(&state.game.moves[id]))));
    let deeds = [
        (interlude.levels > 0).then(|| {
            say!(
                language,
                "battle-gains-levels",
                levels = language.counted(interlude.levels as usize, "level")
            )
        }),
        (!rewards.is_empty()).then(|| say!(language, "battle-finds", rewards)),
        interlude.rest.as_ref().map(|_| language.text("battle-rests").into()),
    ];
    let deeds = language.and(deeds.into_iter().flatten());
    say!(
        language,
        "battle-the-party-deeds",
        deeds = if deeds.is_empty() { language.text("battle-goes-on") } else { &deeds }
    )
}

pub(super) fn last_line(language: Language, run: Run, outcome: Outcome) -> String {
    let turns = language.counted(outcome.turns as usize, "turn");
    if outcome.ending == Ending::Won(Side::First) {
        say!(language, "battle-the-party-clears-in", campaign = run.campaign.name, turns)
    } else {
        say!(
            language,
            "battle-the-run-ends-at-encounter",
            number = run.step + 1,
            name = run.def().name,
            turns
        )
    }
}

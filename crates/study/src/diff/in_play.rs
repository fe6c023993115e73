//! Watches the first battles of some trials, to see which changes they really contain.

use std::collections::HashSet;
use std::ops::Range;

use tiltyard_battle::engine::{Battle, Note, State, Watcher, Wording};
use tiltyard_game::ir::Sym;
use tiltyard_game::vocabulary::Kind;

use super::subjects::Subject;
use super::trial::Trial;
use super::versions::{NEW, OLD, Versions};
use crate::teams::TeamSpec;
use crate::teams::matched::Entry;
use crate::{Error, Matchup, Runner};

/// How many battles of a trial have been watched after each look. Most changes show in the first.
const LOOKS: [u64; 4] = [4, 32, 256, 1024];
/// Of many trials, only so many get the looks after the second.
const MAX_WATCHED_LONG: usize = 16;

/// The kinds and ids of the entries that have come into play. A type does so with a move of it.
#[derive(Default)]
struct InPlay(HashSet<(Kind, Sym)>);

impl Watcher for InPlay {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, _: Option<Wording<'g>>) {
        let game = state.game;
        match note {
            Note::Used { def, .. } => {
                let parts = def.parts.iter().map(|&id| game.moves[id].label.id);
                self.0.extend(parts.chain([def.label.id]).map(|id| (Kind::Move, id)));
                self.0.extend(def.element.map(|element| (Kind::Type, game.types[element].id)));
            }
            Note::Entered { unit, .. } => {
                let unit = &state[unit];
                self.0.insert((Kind::Species, unit.identity.species.id));
                self.0.extend(unit.ability.map(|ability| (Kind::Ability, ability.label.id)));
                self.0.extend(unit.item.map(|item| (Kind::Item, item.label.id)));
                self.0.extend(unit.attachment().map(|status| (Kind::Status, status.passive.label.id)));
            }
            Note::StatusApplied { status, .. } | Note::Granted { status, .. } => {
                self.0.insert((Kind::Status, status.passive.label.id));
            }
            Note::FieldSet { field, .. } => _ = self.0.insert((Kind::Field, field.passive.label.id)),
            _ => {}
        }
    }
}

fn watch(runner: &Runner, matchup: &Matchup, battles: Range<u64>) -> Result<InPlay, Error> {
    let work = |battles| {
        let (mut chooser, mut in_play) = (runner.policies(matchup)?, InPlay::default());
        for index in runner.samples(battles, 1).flatten() {
            chooser.seat(matchup.seating(index));
            let lineups = matchup.lineups(index);
            matchup.fight(&mut Battle::watched(matchup.game, &mut chooser, &mut in_play), index, &lineups)?;
        }
        Ok(in_play)
    };
    runner.fold(battles, work, |earlier: &mut InPlay, later| earlier.0.extend(later.0))
}

/// What comes into play in either version, as entries of the new.
fn entries(
    runner: &Runner,
    versions: &Versions,
    trial: &Trial,
    battles: &Range<u64>,
) -> Result<Vec<Entry>, Error> {
    let mut all = Vec::new();
    for version in [OLD, NEW] {
        let matchup = trial.arms[version].matchup();
        let played = watch(runner, &matchup, battles.clone())?
            .0
            .into_iter()
            .map(|(kind, id)| (kind, &matchup.game.texts[id]));
        let teams = matchup.teams.iter().filter_map(|team| match &team.spec {
            Some(TeamSpec::Saved(stem)) => Some((Kind::Team, stem.as_str())),
            _ => None,
        });
        let own = played.chain(teams).filter_map(|(kind, id)| versions.find(version, kind, id));
        all.extend(
            own.filter_map(
                |entry| if version == NEW { Some(entry) } else { versions.counterpart(OLD, entry) },
            ),
        );
    }
    Ok(all)
}

/// Those of the subjects that no trial contains in its first battles, of which it watches at most `most`.
pub(super) fn missing<'s>(
    runner: &Runner,
    versions: &Versions,
    trials: &[&Trial],
    mut subjects: Vec<&'s Subject>,
    most: u64,
) -> Result<Vec<&'s Subject>, Error> {
    let (mut seen, mut watched) = (vec![HashSet::new(); trials.len()], 0);
    let is_met =
        |opponent| trials.iter().any(|trial| trial.arms[NEW].base.teams[1].spec.as_ref() == Some(opponent));
    let unmet: Vec<_> = subjects
        .iter()
        .copied()
        .filter(|subject| subject.opponent().is_some_and(|own| !is_met(own)))
        .collect();
    subjects
        .retain(|subject| subject.opponent().is_none() && (trials.is_empty() || !subject.needs.is_empty()));
    for (look, count) in LOOKS.into_iter().enumerate() {
        let (battles, step) =
            (watched..count.min(most), if look < 2 { 1 } else { trials.len().div_ceil(MAX_WATCHED_LONG) });
        for (trial, seen) in trials.iter().zip(&mut seen).step_by(step.max(1)) {
            if subjects.is_empty() || battles.is_empty() {
                return Ok([subjects, unmet].concat());
            }
            seen.extend(entries(runner, versions, trial, &battles)?);
            subjects.retain(|subject| {
                !subject.needs.iter().all(|any| any.iter().any(|entry| seen.contains(entry)))
            });
        }
        watched = battles.end;
    }
    Ok([subjects, unmet].concat())
}

//! Whether a rename has changed any battle, and the goldens that it may record again.

use std::collections::{BTreeMap, HashSet};

use tiltyard_compile::Input;
use tiltyard_compile::ast::suite::golden_stem;
use tiltyard_game::ir::suite::Golden;
use tiltyard_game::ir::{Game, Tracing};
use tiltyard_game::vocabulary::{Ai, Level};
use tiltyard_syntax::diagnostic::quoted;
use tiltyard_syntax::source::Content;

use super::recording::transcript;
use super::{Kind, Outcome, Status, TestSession, matchup};
use crate::teams::TeamSpec;
use crate::{Counts, Error, Matchup, MatchupSpec, Runner, Version};

/// The battles of random teams, and of each of the first saved teams against the next.
const RANDOM_BATTLES: u64 = 40;
const SAVED_BATTLES: u64 = 4;
const MAX_SAVED_TEAMS: usize = 8;

/// What a rename has done to a game's battles.
#[derive(Default)]
pub struct Renamed {
    /// The match-ups that go otherwise than before, in words.
    pub differences: Vec<String>,
    /// Whether the species are in another order, so that a seed draws other random teams.
    pub is_reordered: bool,
    /// The stems and new texts of the goldens that passed before, and whose battles are the same.
    pub recordings: Vec<(String, String)>,
    /// The names of the goldens that failed before.
    pub failing: Vec<String>,
}

/// All that some battles came to, without any id.
#[derive(PartialEq)]
struct Results {
    wins: [u64; 2],
    lengths: Vec<(u32, u64)>,
    /// Of each monster and move, sorted.
    counts: Vec<[u64; 5]>,
    /// Of each battle that is recorded whole.
    events: Vec<usize>,
}

/// `None` if the battles cannot be fought.
fn results(
    runner: &Runner,
    matchup: Result<Matchup, Error>,
    count: u64,
    logs: &[u64],
) -> Result<Option<Results>, Error> {
    let fought = matchup.and_then(|matchup| {
        let summary = runner.summary(&matchup, count)?;
        let all =
            summary.monsters.iter().map(|own| own.counts).chain(summary.moves.iter().map(|own| own.counts));
        let mut counts: Vec<_> = all
            .map(|Counts { uses, damage, healing, knockouts, faints }| {
                [uses, damage, healing, knockouts, faints]
            })
            .collect();
        counts.sort_unstable();
        let events = logs.iter().map(|&index| Ok(transcript(runner, &matchup, index)?.logged_events.len()));
        Ok(Results {
            wins: summary.wins,
            lengths: summary.lengths,
            counts,
            events: events.collect::<Result<_, Error>>()?,
        })
    });
    match fought {
        Err(Error::Cancelled) => Err(Error::Cancelled),
        other => Ok(other.ok()),
    }
}

fn goldens(version: &Version) -> impl Iterator<Item = &Golden> {
    version.compiled.suites.iter().flat_map(|suite| suite.goldens.iter().flatten())
}

/// Fights the same battles in a setup before and after a rename. `recorded` are its goldens, by their stems.
pub fn renamed(
    runner: &Runner,
    inputs: [&Input; 2],
    recorded: &BTreeMap<String, Content>,
) -> Result<Renamed, Error> {
    let [old, new] = &inputs.map(|input| Version::compile(input.clone(), Vec::new(), Tracing::Off));
    let (Ok(old_game), Ok(new_game)) = (old.game(), new.game()) else {
        return Ok(Renamed { failing: recorded.keys().cloned().collect(), ..Renamed::default() });
    };
    let mut renamed = Renamed { is_reordered: is_reordered([old_game, new_game]), ..Renamed::default() };
    let valid: HashSet<_> = new.valid_teams().map(|(stem, _)| stem).collect();
    let saved: Vec<_> = old
        .valid_teams()
        .map(|(stem, _)| stem)
        .filter(|stem| valid.contains(stem))
        .take(MAX_SAVED_TEAMS)
        .collect();
    let pairs =
        saved.iter().zip(saved.iter().cycle().skip(1)).take(if saved.len() == 2 { 1 } else { saved.len() });
    let trials = pairs
        .map(|(a, b)| ([a, b].map(|&stem| TeamSpec::Saved(stem.into())), SAVED_BATTLES))
        .chain(
            old.adventures()
                .into_iter()
                .filter(|teams| new.adventures().contains(teams))
                .map(|teams| (teams, SAVED_BATTLES)),
        )
        .chain((!renamed.is_reordered).then(|| (Default::default(), RANDOM_BATTLES)));
    for (teams, count) in trials {
        let spec = MatchupSpec { teams, ai: Ai::both(Level::Easy), ..MatchupSpec::default() };
        if results(runner, Matchup::new(old, &spec), count, &[])?
            != results(runner, Matchup::new(new, &spec), count, &[])?
        {
            let [a, b] = spec.teams.map(|team| quoted(&team.to_string()));
            renamed.differences.push(format!("{a} against {b}"));
        }
    }
    if !recorded.is_empty() {
        record_again(runner, [old, new], recorded, &mut renamed)?;
    }
    Ok(renamed)
}

fn is_reordered(games: [&Game; 2]) -> bool {
    let [old, new] = games.map(|game| game.species.iter().map(move |species| &game.texts[species.id]));
    old.zip(new).filter(|(old, new)| old != new).count() > 1
}

fn record_again(
    runner: &Runner,
    [old, new]: [&Version; 2],
    recorded: &BTreeMap<String, Content>,
    renamed: &mut Renamed,
) -> Result<(), Error> {
    let run = |version, update| -> Result<Vec<Outcome>, Error> {
        Ok(TestSession { version, ruleset: None, recorded, update }
            .run(runner, &|_, kind, _| kind == Kind::Golden)?
            .0)
    };
    let mut sound = HashSet::new();
    for (before, outcome) in goldens(old).zip(run(old, false)?) {
        let name = &before.matchup.name.value;
        let of = |version: &Version, golden: &Golden| {
            let version = version.under(golden.matchup.ruleset.as_deref());
            let own = goldens(&version).find(|own| own.matchup.name.value == *name);
            own.map_or(Ok(None), |own| results(runner, matchup(&version, &own.matchup), own.count, &own.logs))
        };
        match goldens(new).find(|after| after.matchup.name.value == *name) {
            _ if outcome.status != Status::Pass => renamed.failing.push(name.clone()),
            Some(after) if of(old, before)? == of(new, after)? => _ = sound.insert(golden_stem(name)),
            _ => renamed.differences.push(format!("the golden {}", quoted(name))),
        }
    }
    let recordings = run(new, true)?.into_iter().filter_map(|outcome| outcome.recording);
    renamed.recordings.extend(recordings.filter(|(stem, _)| sound.contains(stem)));
    Ok(())
}

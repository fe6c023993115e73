//! The goldens that a setup gets when it has none.

use std::collections::HashSet;

use serde_json::{Value, json};
use tiltyard_battle::TeamId;
use tiltyard_compile::ast::suite::golden_stem;
use tiltyard_game::ir::{Member, Team};
use tiltyard_game::vocabulary::{Ai, Level};
use tiltyard_syntax::json::Layout;

use super::recording::transcript;
use crate::teams::{TeamSource, random, team_file};
use crate::{Error, Matchup, MatchupSpec, Runner, Version};

/// From the setup's folder of tests.
pub const STARTER_FILE: &str = "Goldens.json";

/// The battles that logs are chosen from, and the most that are chosen for one match-up.
const CANDIDATES: u64 = 40;
const MAX_LOGS: usize = 3;
/// A longer log is chosen only if there is no shorter one.
const USUAL_MAX_LINES: usize = 1000;
const MAX_WRITTEN_TEAMS: usize = 8;

/// The text of a test file. Each team meets the next, so that all are fielded in few match-ups.
pub fn starter_goldens(runner: &Runner, version: &Version) -> Result<String, Error> {
    let base = Matchup::without_teams(
        version,
        &MatchupSpec { ai: Ai::both(Level::Easy), ..MatchupSpec::default() },
    )?;
    let mut teams: Vec<_> = version
        .valid_teams()
        .map(|(stem, team)| (stem.to_string(), Value::from(stem), team.clone()))
        .collect();
    if teams.is_empty() {
        let written = written_teams(&base)?.into_iter().zip(1..);
        teams.extend(written.map(|(team, number)| {
            (format!("Team {number}"), json!({ "members": team_file(base.game, "", &team)["members"] }), team)
        }));
    }
    let pairs: Vec<_> = (0..if teams.len() == 2 { 1 } else { teams.len() })
        .map(|at| [at, (at + 1) % teams.len()].map(|at| &teams[at]))
        .collect();
    let logs = runner.map(&pairs, |[a, b]| {
        best_covering_battles(
            runner,
            &base.between(TeamSource::Fixed(&a.2).unnamed(), TeamSource::Fixed(&b.2).unnamed()),
        )
    })?;
    let mut stems = HashSet::new();
    let goldens = pairs.iter().zip(logs).enumerate().map(|(at, ([a, b], logs))| {
        let name = format!("{} against {}", a.0, b.0);
        let name = if stems.insert(golden_stem(&name)) { name } else { format!("{} {name}", at + 1) };
        json!({ "name": name, "teams": [a.1, b.1], "logs": logs })
    });
    Ok(Layout::default().file(&json!({ "version": 1, "goldens": goldens.collect::<Value>() })))
}

/// Random legal teams, until every species is in one.
fn written_teams(base: &Matchup) -> Result<Vec<Team>, Error> {
    let (game, mut unseen) = (base.game, base.game.species.ids().collect::<HashSet<_>>());
    random::check_size(game)?;
    if random::size(game) < game.team_rules.min {
        return Err(Error::NothingToRecord);
    }
    let mut teams = Vec::new();
    for draw in (0..400).map(|pair| base.team(TeamId::A, 2 * pair).into_owned()) {
        let is_new = |member: &&Member| unseen.remove(&member.species);
        if (draw.members.iter().filter(is_new).count() > 0 || teams.len() < 2)
            && teams.len() < MAX_WRITTEN_TEAMS
        {
            teams.push(draw);
        }
    }
    Ok(teams)
}

/// A few battles that between them run the most moves and triggers, for the fewest lines.
fn best_covering_battles(runner: &Runner, matchup: &Matchup) -> Result<Vec<u64>, Error> {
    let mut candidates = Vec::new();
    for index in 0..CANDIDATES {
        match transcript(runner, matchup, index) {
            Ok(log) => {
                let causes: HashSet<_> = log
                    .logged_events
                    .iter()
                    .flat_map(|logged| &logged.causes)
                    .map(|cause| cause.span)
                    .collect();
                candidates.push((index, log.logged_events.len(), causes));
            }
            Err(Error::TooManyEvents) => break,
            Err(other) => return Err(other),
        }
    }
    let longest = candidates.iter().map(|&(_, lines, _)| lines).min().unwrap_or(0).max(USUAL_MAX_LINES);
    candidates.retain(|&(_, lines, _)| lines <= longest);
    let (mut chosen, mut seen) = (Vec::new(), HashSet::new());
    while chosen.len() < MAX_LOGS {
        let worth = |(_, lines, causes): &&(u64, usize, HashSet<_>)| {
            causes.difference(&seen).count() as f64 / (*lines as f64).max(1.0).sqrt()
        };
        let best = candidates.iter().rev().max_by(|one, other| worth(one).total_cmp(&worth(other)));
        let Some((index, _, causes)) = best.filter(|best| chosen.is_empty() || worth(best) > 0.0) else {
            break;
        };
        chosen.push(*index);
        seen.extend(causes);
    }
    chosen.sort_unstable();
    Ok(chosen)
}

//! A golden: the text that records a match-up, and how a new run differs from it.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tiltyard_battle::TeamId;
use tiltyard_battle::engine::{Battle, DICE_VERSION};
use tiltyard_battle::transcript::{LoggedEvent, Transcript, roster};
use tiltyard_compile::ast::suite::golden_stem;
use tiltyard_compile::catalog::{Catalog, members, texts};
use tiltyard_game::ir::suite::Golden;
use tiltyard_game::vocabulary::LogEvent;

use super::comparison::{in_context, plain_line, sources_of, what_changed, word};
use super::fingerprint::{Fingerprint, changed, digest, fingerprint, numbers};
use super::{Evidence, Outcome, TestSession, matchup};
use crate::{Counts, Detail, Error, Matchup, Run, Runner, Summary};

/// From the setup's folder of tests.
pub const FOLDER: &str = "Goldens";
pub const EXTENSION: &str = "golden";

const MARK: &str = "tiltyard golden ";
const VERSION: &str = "1";
const SUMMARY: &str = "summary";
const NUMBERS: &str = "numbers";
const SETUP: &str = "setup";
/// The most lines of a summary that a failure shows.
const FIGURES_SHOWN: usize = 12;

pub(crate) fn is_golden(text: &str) -> bool {
    text.starts_with(MARK)
}

/// The sections of a golden's text, each with a title and lines.
struct Sections(Vec<(String, Vec<String>)>);

impl Sections {
    /// Line ends, blank lines and spaces at the end of a line do not count.
    fn parse(text: &str) -> Self {
        let mut sections: Vec<(String, Vec<String>)> = Vec::new();
        for line in text.split(['\n', '\r']).map(str::trim_end).filter(|line| !line.is_empty()) {
            match (line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')), sections.last_mut()) {
                (Some(title), _) => sections.push((title.into(), Vec::new())),
                (None, Some((_, lines))) => lines.push(line.into()),
                (None, None) => {}
            }
        }
        Self(sections)
    }

    fn text(&self) -> String {
        let sections = self.0.iter().map(|(title, lines)| format!("\n[{title}]\n{}\n", lines.join("\n")));
        format!(
            "{MARK}{VERSION}\n# Written by `tiltyard test --update`. Do not edit it.\n{}",
            sections.collect::<String>()
        )
    }

    fn get(&self, title: &str) -> &[String] {
        self.0.iter().find(|(own, _)| own == title).map_or(&[], |(_, lines)| lines)
    }

    /// For a section whose lines are each a name, a colon and a value.
    fn values(&self, title: &str) -> BTreeMap<String, String> {
        self.get(title)
            .iter()
            .filter_map(|line| line.rsplit_once(": "))
            .map(|(name, value)| (name.into(), value.into()))
            .collect()
    }
}

pub(super) fn run(
    runner: &Runner,
    session: &TestSession,
    catalog: &Catalog,
    golden: &Golden,
    outcome: Outcome,
) -> Result<Outcome, Error> {
    let (matchup, stem) =
        (matchup(session.version, &golden.matchup)?, golden_stem(&golden.matchup.name.value));
    let logs = runner.map(&golden.logs, |&index| log(runner, &matchup, index))?;
    let run = Run {
        matchup: &matchup,
        count: golden.count,
        detail: Detail { is_direct: true, ..Detail::default() },
    };
    let mut new = Sections(vec![(SUMMARY.into(), summary(&run.go::<Error>(runner, &mut |_| Ok(()))?))]);
    new.0.extend(
        golden.logs.iter().zip(&logs).map(|(index, (lines, _))| (format!("battle {index}"), lines.clone())),
    );
    let [a, b] = TeamId::BOTH.map(|team| matchup.team(team, 0));
    let numbers = numbers(catalog, &matchup, [&a, &b])
        .into_iter()
        .map(|(path, number)| format!("{}: {number}", word(&json!(path))));
    new.0.push((NUMBERS.into(), numbers.collect()));
    new.0.push((
        SETUP.into(),
        digests(catalog, &matchup, golden)
            .iter()
            .map(|(path, digest)| format!("{}: {digest}", word(&json!(path))))
            .collect(),
    ));

    let recorded = session.recorded.get(&stem).map(|content| content.text());
    let version = recorded.and_then(|text| text.strip_prefix(MARK)?.split_whitespace().next());
    if let Some(version) = version.filter(|&version| version != VERSION) {
        return Ok(outcome
            .failed(format!("its file is of version {version}, which needs a newer tiltyard"), Vec::new()));
    }
    let old = recorded.filter(|_| version.is_some()).map(Sections::parse);
    if session.update {
        let line_end = if recorded.is_some_and(|text| text.contains("\r\n")) { "\r\n" } else { "\n" };
        let recording =
            old.is_none_or(|old| old.0 != new.0).then(|| (stem, new.text().replace('\n', line_end)));
        return Ok(Outcome {
            message: if recording.is_some() { "recorded" } else { "" }.into(),
            recording,
            ..outcome
        });
    }
    let Some(old) = old else {
        let why = if recorded.is_some() { "its file is not a golden" } else { "it has not been recorded" };
        return Ok(outcome.failed(format!("{why}; run `tiltyard test --update`"), Vec::new()));
    };

    let differs = |(title, lines): &(String, Vec<String>)| {
        title != SETUP && title != NUMBERS && old.get(title) != lines
    };
    let ([before, after], mut evidence) =
        ([&old, &new].map(|sections| sections.values(SETUP)), moved_numbers(&old, &new));
    let changed = changed(&before, &after);
    if evidence.is_empty() && old.0.len() == new.0.len() && !new.0.iter().any(differs) {
        let remark = (!changed.is_empty())
            .then(|| format!("{}, but no recorded battle shows it", what_changed(&changed, "golden")));
        return Ok(Outcome { message: remark.unwrap_or_default(), ..outcome });
    }
    if let Some(((title, lines), (_, logged_events))) =
        new.0[1..].iter().zip(&logs).find(|(section, _)| differs(section))
    {
        let before = old.get(title);
        let at = before.iter().zip(lines).take_while(|(old, new)| old == new).count();
        evidence.extend([
            Evidence::Text(format!("The first event that differs, in {title}:")),
            in_context(before, lines, at),
        ]);
        let logged = (at + logged_events.len()).checked_sub(lines.len()).and_then(|at| logged_events.get(at));
        evidence.extend(logged.map(|logged| sources_of(logged, &matchup.game.texts)).unwrap_or_default());
    }
    evidence.extend(moved_figures(&old, &new));
    evidence.push(Evidence::Text("If this is meant, run `tiltyard test --update`.".into()));
    Ok(outcome.failed(what_changed(&changed, "golden"), evidence))
}

/// The rules and entries, and the golden's own conditions.
fn digests(catalog: &Catalog, matchup: &Matchup, golden: &Golden) -> Fingerprint {
    let [a, b] = TeamId::BOTH.map(|team| matchup.team(team, 0));
    let mut digests = fingerprint(catalog, matchup, [&a, &b]);
    digests.insert(
        "test".into(),
        digest(&json!([
            golden.matchup.ai,
            golden.matchup.fields,
            golden.matchup.seed,
            golden.count,
            golden.logs
        ])),
    );
    digests
}

pub(super) fn transcript(runner: &Runner, matchup: &Matchup, index: u64) -> Result<Transcript, Error> {
    let (mut policies, mut transcript) =
        (runner.policies(matchup)?.seated(matchup.seating(index)), Transcript::new(matchup.seating(index)));
    let mut battle = Battle::watched(matchup.game, &mut policies, &mut transcript);
    let (outcome, state) =
        (matchup.fight(&mut battle, index, &matchup.lineups(index))?, battle.state().clone());
    outcome.into_iter().for_each(|outcome| transcript.end(&state, outcome));
    if transcript.is_overflowing() { Err(Error::TooManyEvents) } else { Ok(transcript) }
}

/// A battle's lines, and the events that the last of them stand for.
fn log(runner: &Runner, matchup: &Matchup, index: u64) -> Result<(Vec<String>, Vec<LoggedEvent>), Error> {
    let mut logged_events = transcript(runner, matchup, index)?.logged_events;
    logged_events.retain(|logged| !logged.kind().is_some_and(LogEvent::is_commentary));
    let monsters = roster(matchup.game, &matchup.lineups(index)).into_iter().map(|(tag, monster)| {
        let moves: Vec<_> = texts(&monster["moves"]).map(|id| word(&id.into())).collect();
        let details = members(&monster)
            .filter(|(key, value)| !value.is_null() && !matches!(key.as_str(), "species" | "name" | "moves"));
        let details: String = details.map(|(key, value)| format!(" {key}={}", word(value))).collect();
        format!("{tag} is {}{details} moves={}", word(&monster["species"]), moves.join(","))
    });
    Ok((
        monsters.chain(logged_events.iter().map(|logged| plain_line(&logged.event))).collect(),
        logged_events,
    ))
}

fn summary(run: &Summary) -> Vec<String> {
    let ([a, b], conditions) = (run.conditions.ai.each_ref().map(|ai| ai.name()), &run.conditions);
    let mut lines = vec![
        format!(
            "conditions: {} battles, {a} against {b}, seed {}, dice {DICE_VERSION}",
            run.battles, conditions.seed
        ),
        format!("results: A wins {}, B wins {}, draws {}", run.wins[0], run.wins[1], run.draws),
        format!(
            "turns: mean {:.3}, median {}, from {} to {}",
            run.turns.mean, run.turns.median, run.turns.min, run.turns.max
        ),
    ];
    let line = |owner: String, id: &str, counts: &Counts| {
        let Counts { uses, damage, healing, knockouts, faints } = *counts;
        let all = [
            ("uses", uses),
            ("damage", damage),
            ("healing", healing),
            ("knockouts", knockouts),
            ("faints", faints),
        ];
        let shown: Vec<_> = all
            .iter()
            .filter(|&&(name, count)| count > 0 || name == "uses")
            .map(|(name, count)| format!("{name} {count}"))
            .collect();
        format!("{owner} {}: {}", word(&Value::from(id)), shown.join(", "))
    };
    lines.extend(run.monsters.iter().map(|monster| {
        line(
            format!(
                "{}{}{}",
                monster.team.to_uppercase(),
                monster.place.unwrap_or(0),
                monster
                    .enemies
                    .as_deref()
                    .map_or(String::new(), |stem| format!(" of {}", word(&stem.into())))
            ),
            &monster.species,
            &monster.counts,
        )
    }));
    lines.extend(
        run.moves.iter().map(|figures| {
            line(format!("{} move", figures.team.to_uppercase()), &figures.id, &figures.counts)
        }),
    );
    lines
}

/// Rounding can hide a small change from every recorded battle.
fn moved_numbers(old: &Sections, new: &Sections) -> Vec<Evidence> {
    let before = old.values(NUMBERS);
    let moved = new.values(NUMBERS).into_iter().filter_map(|(path, now)| {
        before
            .get(&path)
            .filter(|&was| *was != now)
            .map(|was| (' ', format!("{path} was {was}, and is {now}")))
    });
    let lines: Vec<_> = moved.take(FIGURES_SHOWN).collect();
    if lines.is_empty() {
        Vec::new()
    } else {
        vec![Evidence::Text("These numbers changed:".into()), Evidence::Lines(lines)]
    }
}

/// The results first, and then the monsters and moves whose figures moved most.
fn moved_figures(old: &Sections, new: &Sections) -> Vec<Evidence> {
    let (before, after) = (old.values(SUMMARY), new.values(SUMMARY));
    let mut names = changed(&before, &after);
    if names.is_empty() {
        return vec![Evidence::Text("The summary is as it was.".into())];
    }
    let damage_a_use = |figures: &BTreeMap<String, String>, name: &str| {
        let count = |what| {
            figures
                .get(name)?
                .split(", ")
                .find_map(|part| part.strip_prefix(what)?.trim().parse::<f64>().ok())
        };
        Some(count("damage").unwrap_or(0.0) / count("uses")?.max(1.0) + 1.0)
    };
    let shift = |name: &str| {
        damage_a_use(&before, name)
            .zip(damage_a_use(&after, name))
            .map_or(f64::INFINITY, |(a, b)| a.max(b) / a.min(b))
    };
    names.sort_by(|one, other| shift(other).total_cmp(&shift(one)));
    let pairs = names.iter().take(FIGURES_SHOWN / 2).flat_map(|&name| {
        [('-', &before), ('+', &after)]
            .into_iter()
            .filter_map(move |(mark, figures)| Some((mark, format!("{name}: {}", figures.get(name)?))))
    });
    let heading = match names.len() {
        count if count > FIGURES_SHOWN / 2 => {
            format!("{count} lines of the summary moved; these moved most:")
        }
        _ => "The summary moved:".into(),
    };
    vec![Evidence::Text(heading), Evidence::Lines(pairs.collect())]
}

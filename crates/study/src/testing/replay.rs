//! A saved battle: all that it takes to run it again, and all that happened in it.

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_battle::engine::{Battle, DICE_VERSION};
use tiltyard_battle::transcript::{LoggedEvent, Transcript, roster};
use tiltyard_battle::{Seating, TeamId};
use tiltyard_compile::catalog::{Catalog, members};
use tiltyard_compile::edit::{Edit, roots};
use tiltyard_compile::{Compiled, Input};
use tiltyard_game::ir::Tracing;
use tiltyard_game::ir::rulings::Rulings;
use tiltyard_game::ir::script::Script;
use tiltyard_game::vocabulary::{LogEvent, Word};
use tiltyard_player::{Scripted, rulings};
use tiltyard_syntax::json::{Node, one_line};
use tiltyard_syntax::source::{Content, Sources};

use super::comparison::{in_context, plain_line, sources_of, what_changed};
use super::fingerprint::{Fingerprint, changed, digest, fingerprint};
use super::{Evidence, only_scenario, with_only_scenario};
use crate::teams::{NamedTeam, TeamSource, TeamSpec, team_file};
use crate::{Error, Matchup, MatchupSpec};

const FORMAT: &str = "tiltyard-log";
/// Version 2 adds `rulings`, and version 3 `enemies`, bags and `keys`. A log is written as the lowest that holds it,
/// which older releases read.
const VERSION: u64 = 3;

#[derive(Debug, Serialize, Deserialize)]
pub struct Replay {
    format: String,
    version: u64,
    /// The release that wrote it.
    tiltyard: String,
    pub game: String,
    pub setup: Origin,
    dice_version: u32,
    #[serde(with = "as_text")]
    pub seed: i64,
    #[serde(with = "as_text")]
    pub battle: u64,
    pub one_way: bool,
    pub fields: Vec<String>,
    /// The round after which it stopped, if it is to be continued.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paused: Option<u32>,
    /// Those of a refereed match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rulings: Option<Rulings>,
    /// By team, as are the teams.
    pub players: [String; 2],
    pub teams: [Value; 2],
    /// The enemy's team or the campaign that is team B, which is taken from the setup.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub enemies: Option<TeamSpec>,
    /// As a script.
    choices: Value,
    /// For each choice in its order, the key of the dice that follow it, or 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    keys: Vec<u32>,
    pub events: Vec<Value>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Origin {
    /// From the log's own folder.
    pub path: String,
    /// The edits that it ran under.
    pub set: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ruleset: Option<String>,
    /// What its teams were drawn without.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ban: Vec<String>,
    /// Of every value in its data files.
    digest: String,
    /// Of each rule and entry that could affect the battle.
    entries: Fingerprint,
}

/// A number that is written as text only if a double cannot hold it.
mod as_text {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_json::Value;

    pub fn serialize<T: Copy + Serialize + Into<i128>, S: Serializer>(
        number: &T,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        let wide: i128 = (*number).into();
        if wide.abs() < 1 << 53 { number.serialize(out) } else { out.collect_str(&wide) }
    }

    pub fn deserialize<'de, T: std::str::FromStr, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
        let value = Value::deserialize(input)?;
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        text.parse().map_err(|_| D::Error::custom(format!("{value} is no seed or index of a battle")))
    }
}

fn whole_digest(input: &Input) -> String {
    let files = roots(input).into_iter().filter(|root| root.part.stops_game());
    digest(&files.map(|root| root.rough_tree().to_plain()).collect())
}

fn start(matchup: &Matchup, index: u64) -> LoggedEvent {
    LoggedEvent::bare(json!({ "event": "start", "monsters": roster(matchup.game, &matchup.lineups(index)) }))
}

impl Replay {
    pub fn new(
        matchup: &Matchup,
        index: u64,
        transcript: &Transcript,
        [game, path]: [String; 2],
        players: [String; 2],
    ) -> Self {
        let (conditions, input) = (matchup.conditions(), &matchup.version.input);
        let teams = TeamId::BOTH.map(|team| matchup.team(team, index));
        let entries = fingerprint(&Catalog::new(input), matchup, [&teams[0], &teams[1]]);
        let enemies = matchup.teams[1].spec.clone().filter(|_| matchup.has_party());
        // The teams are written out as they were after any edit, but for the enemies.
        let is_needed = |edit: &String| {
            let is_outside = input.outside_teams.iter().any(|(name, _)| edit.contains(name));
            !edit.to_lowercase().starts_with("teams.") || (enemies.is_some() && !is_outside)
        };
        Self {
            format: FORMAT.into(),
            version: match () {
                () if enemies.is_some() || teams.iter().any(|team| !team.bag.is_empty()) => VERSION,
                () if !transcript.keys.is_empty() => VERSION,
                () => 1 + u64::from(transcript.rulings.is_some()),
            },
            tiltyard: env!("CARGO_PKG_VERSION").into(),
            game,
            setup: Origin {
                path,
                set: conditions.set.into_iter().filter(is_needed).collect(),
                ruleset: conditions.ruleset,
                ban: conditions.ban,
                digest: whole_digest(input),
                entries,
            },
            dice_version: DICE_VERSION,
            seed: matchup.seed,
            battle: index,
            one_way: matchup.one_way,
            fields: conditions.fields,
            paused: transcript.paused,
            rulings: transcript.rulings.clone(),
            players,
            teams: [0, 1].map(|at| team_file(matchup.game, &matchup.teams[at].name(), &teams[at])),
            enemies,
            choices: json!({ "A": transcript.choices[0], "B": transcript.choices[1] }),
            keys: transcript.keys.clone(),
            events: [&start(matchup, index)]
                .into_iter()
                .chain(&transcript.logged_events)
                .map(|logged| logged.event.clone())
                .collect(),
        }
    }

    pub fn script(&self) -> Result<Script, Error> {
        let (script, _) = tiltyard_compile::script(
            String::new(),
            Content::Text(self.choices.to_string()),
            &mut Sources::default(),
        );
        script.ok_or(Error::BrokenChoices)
    }

    pub fn seating(&self) -> Seating {
        Seating::of_battle(self.battle, self.one_way)
    }

    /// JSON, with an event to a line.
    pub fn text(&self) -> String {
        let list = |items: &[Value]| {
            format!("[\n    {}\n  ]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n    "))
        };
        let whole = json!(self);
        let lines = members(&whole).map(|(key, value)| match (&**key, value) {
            ("teams" | "events", Value::Array(items)) => format!("  \"{key}\": {}", list(items)),
            _ => format!("  \"{key}\": {}", one_line(value)),
        });
        format!("{{\n{}\n}}\n", lines.collect::<Vec<_>>().join(",\n"))
    }
}

/// A replay, with the tree that it was read from.
pub struct ReplayFile {
    pub replay: Replay,
    tree: Node,
}

/// Why a file is not a battle's log.
#[derive(Debug, thiserror::Error)]
pub enum LogError {
    #[error("it is not JSON")]
    NotJson,
    #[error("it has no `\"format\": \"{FORMAT}\"`")]
    Unmarked,
    #[error("it is of version {0}, which needs a newer tiltyard")]
    Newer(u64),
    #[error(transparent)]
    Shape(#[from] serde_path_to_error::Error<serde_json::Error>),
    #[error("{0}")]
    Edit(<Edit as FromStr>::Err),
}

#[derive(Debug)]
pub struct Verification {
    /// The index of the first event that differs, and its offset in the log's text.
    pub difference: Option<(usize, u32)>,
    pub message: String,
    pub evidence: Vec<Evidence>,
    /// What the evidence points into.
    pub compiled: Arc<Compiled>,
}

impl ReplayFile {
    pub fn read(tree: Node) -> Result<Self, LogError> {
        let plain = tree.to_plain();
        match plain["version"].as_u64() {
            _ if plain["format"] != FORMAT => Err(LogError::Unmarked),
            Some(version) if version > VERSION => Err(LogError::Newer(version)),
            _ => Ok(Self { replay: serde_path_to_error::deserialize(plain)?, tree }),
        }
    }

    /// Runs it again on a setup that has had its edits.
    pub fn verify(&self, input: &Input) -> Result<Verification, Error> {
        let replay = &self.replay;
        // A scenario needs two teams, so the party stands in for enemies that are not written out.
        let [a, b] = [&replay.teams[0], &replay.teams[usize::from(replay.enemies.is_none())]];
        let mut keys = json!({ "A": a["members"], "B": b["members"] });
        for (letter, team) in [("A", a), ("B", b)].into_iter().filter(|(_, team)| !team["bag"].is_null()) {
            keys["bags"][letter] = team["bag"].clone();
        }
        let version = with_only_scenario(input, "log", keys, Tracing::Off);
        let spec = MatchupSpec {
            fields: replay.fields.clone(),
            seed: replay.seed,
            one_way: replay.one_way,
            ..MatchupSpec::default()
        };
        let [a, b] = &only_scenario(&version)?.teams;
        let opponent = match &replay.enemies {
            Some(enemies) => NamedTeam::find_opponent(&version, enemies)?,
            None => TeamSource::Fixed(b).unnamed(),
        };
        let matchup =
            Matchup::without_teams(&version, &spec)?.between(TeamSource::Fixed(a).unnamed(), opponent);
        let entries =
            fingerprint(&Catalog::new(input), &matchup, [a, &matchup.team(TeamId::B, replay.battle)]);
        let script = replay.script()?;

        let (seating, lineups) = (replay.seating(), matchup.lineups(replay.battle));
        let rulings = rulings::resolve(
            &mut replay.rulings.clone().unwrap_or_default(),
            matchup.game,
            &lineups,
            seating,
        )
        .map_err(|(_, why)| Error::BrokenRulings(why))?;
        let (mut scripted, mut transcript) = (
            Scripted::saved(&script, seating, replay.rulings.is_some()).with_keys(&replay.keys),
            Transcript::new(seating),
        );
        let mut battle = Battle::watched(matchup.game, &mut scripted, &mut transcript);
        battle.last_round = replay.paused;
        battle.set_rulings(rulings);
        let (ending, state) = (matchup.fight(&mut battle, replay.battle, &lineups)?, battle.state().clone());
        ending.into_iter().for_each(|ending| transcript.end(&state, ending));
        transcript.logged_events.insert(0, start(&matchup, replay.battle));

        // Words are compared only where nothing that they come from can have changed.
        let is_same_setup = whole_digest(input) == replay.setup.digest
            && (replay.enemies.is_none() || entries == replay.setup.entries);
        let with_words =
            is_same_setup && replay.enemies.is_none() && replay.tiltyard == env!("CARGO_PKG_VERSION");
        let counts = |event: &Value| {
            with_words
                || !event["event"].as_str().and_then(LogEvent::find).is_some_and(LogEvent::is_commentary)
        };
        let old: Vec<_> = replay.events.iter().enumerate().filter(|(_, event)| counts(event)).collect();
        let new: Vec<_> = transcript.logged_events.iter().filter(|logged| counts(&logged.event)).collect();
        let at = old
            .iter()
            .zip(&new)
            .take_while(|((_, old), new)| difference(old, &new.event, with_words).is_none())
            .count();
        let unused = TeamId::BOTH.into_iter().any(|team| scripted.unused(team) > 0);
        let compiled = Arc::clone(&version.compiled);
        if at == old.len() && at == new.len() && !unused {
            let message = if is_same_setup {
                ""
            } else {
                "the setup has changed since, but not so as to touch this battle"
            };
            return Ok(Verification {
                difference: None,
                message: message.into(),
                evidence: Vec::new(),
                compiled,
            });
        }

        let what = match (old.get(at), new.get(at), scripted.refusal) {
            (Some((_, old)), Some(new), _) => difference(old, &new.event, with_words).unwrap_or_default(),
            (_, None, Some(refusal)) => refusal.message,
            (Some(_), None, None) => "the battle has ended, but the log goes on".into(),
            (None, Some(_), _) => "the log stops, but the battle goes on".into(),
            (None, None, None) => "the battle ends with some of the log's choices unused".into(),
        };
        let (old_lines, new_lines): (Vec<_>, Vec<_>) = (
            old.iter().map(|recorded| plain_line(recorded.1)).collect(),
            new.iter().map(|logged| plain_line(&logged.event)).collect(),
        );
        let mut evidence =
            Vec::from_iter((at > 0).then(|| in_context(&old_lines[1..], &new_lines[1..], at - 1)));
        evidence
            .extend(new.get(at).map(|logged| sources_of(logged, &matchup.game.texts)).unwrap_or_default());

        let changed: Vec<_> =
            changed(&replay.setup.entries, &entries).into_iter().filter(|_| !is_same_setup).collect();
        evidence.push(Evidence::Text(match &changed[..] {
            [] if replay.tiltyard == env!("CARGO_PKG_VERSION") => {
                "Neither the setup nor tiltyard has changed, so the log was edited.".into()
            }
            _ => format!("Since the log was written, {}.", what_changed(&changed, "log")),
        }));
        let index = old.get(at).map_or(replay.events.len(), |&(index, _)| index);
        let list = self.tree.member("events").map_or(&self.tree, |member| &member.node);
        let offset = list.items().get(index).map_or(list.span.end - 1, |event| event.span.start);
        Ok(Verification { difference: Some((index, offset)), message: what, evidence, compiled })
    }
}

/// The first key of a recorded value that the new one has otherwise. Keys that a later release adds do not count.
fn difference(old: &Value, new: &Value, with_words: bool) -> Option<String> {
    fn find(old: &Value, new: &Value, with_words: bool, path: &str) -> Option<String> {
        let is_same = match (old, new) {
            (Value::Object(_), Value::Object(_))
                if !path.ends_with(".statuses") && !path.ends_with(".stages") =>
            {
                let mut keys =
                    members(old).filter(|(key, _)| with_words || !matches!(key.as_str(), "text" | "name"));
                return keys
                    .find_map(|(key, value)| find(value, &new[key], with_words, &format!("{path}.{key}")));
            }
            (Value::Number(old), Value::Number(new)) => old.as_f64() == new.as_f64(),
            _ => old == new,
        };
        (!is_same).then(|| {
            format!("`{}` is {old} in the log, and {new} when it is run again", path.trim_start_matches('.'))
        })
    }
    find(old, new, with_words, "")
}

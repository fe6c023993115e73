//! `battle`.

mod referee;
mod show;
mod start;
mod witnesses;

use std::io::Write;
use std::path::{Path, PathBuf};

use referee::{Referee, draw_seed, is_secret};
use serde::{Deserialize, Serialize};
use show::Show;
use start::Prepared;
use tiltyard_battle::TeamId;
use tiltyard_compile::dialect::Dialect;
use tiltyard_game::ir::Tracing;
use tiltyard_game::ir::rulings::Rulings;
use tiltyard_player::{Ordered, Policies, Scripted};
use tiltyard_report::LogFormat;
use tiltyard_study::Matchup;
use tiltyard_study::teams::TeamSpec;
use tiltyard_syntax::diagnostic::counted;
use tiltyard_syntax::source::Sources;
use tiltyard_words::Language;

use crate::files::Expected;
use crate::log::{LogError, LogFile, SavedBattle};
use crate::players::players;
use crate::setup::{Conditions, Source, Teams};
use crate::studies::OptionError;
use crate::{Context, Error, Host, Job, Progress, files};

/// Fights one battle, and tells it event by event.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Battle {
    /// A new battle, or the rest of a saved one.
    pub start: Start,
    /// A file to play instead of the AI: both teams' choices, or their orders for one round. With orders, a new
    /// battle whose conditions have no seed draws one from the system, which only its log has.
    pub script: Option<PathBuf>,
    /// Shows each roll, and each hit's damage term by term. A script of orders always does.
    pub explain: bool,
    /// Also saves the battle to this file.
    pub log: Option<PathBuf>,
    /// The form of its text.
    pub format: LogFormat,
    /// The language of that text, if it is for people. JSON and logs are always in English.
    pub language: Language,
}

/// Where a battle starts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[allow(clippy::large_enum_variant, reason = "a job has only one")]
pub enum Start {
    /// At its beginning.
    New(NewBattle),
    /// Where orders left it, between two rounds.
    Continue {
        /// Its log.
        log: PathBuf,
        /// The setup's folder, if it is no longer where the log says.
        setup: Option<PathBuf>,
        /// Without it, the files' content tells.
        dialect: Option<Dialect>,
    },
}

impl Default for Start {
    fn default() -> Self {
        Self::New(NewBattle::default())
    }
}

/// One battle of a simulation.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NewBattle {
    /// The game.
    pub setup: Source,
    /// What it is fought under.
    pub conditions: Conditions,
    /// Who fights.
    pub teams: Teams,
    /// Keeps team A on the first side.
    pub one_way: bool,
    /// Which battle of that simulation, from 0.
    pub index: u64,
}

/// How a battle went.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Fought {
    /// `None` for a draw, or a battle that is to be continued.
    pub winner: Option<TeamId>,
    /// Whether orders left it between two rounds.
    pub is_paused: bool,
    /// How many turns have been played.
    pub turns: u32,
    /// Its events in the format asked for, without colours. It is empty if the host has a stream for them.
    pub text: String,
}

impl Job for Battle {
    type Answer = Fought;

    fn run(&self, context: &Context) -> Result<Fought, Error> {
        if let Some(mut stream) = context.host.stream() {
            let fought = self.fight(context.host, &mut stream);
            let flushed = stream.flush();
            return fought.and_then(|fought| Ok(flushed.map(|()| fought)?));
        }
        let mut text = anstream::StripStream::new(Vec::new());
        let fought = self.fight(context.host, &mut text)?;
        Ok(Fought { text: String::from_utf8_lossy(&text.into_inner()).into_owned(), ..fought })
    }
}

/// Whether the file is the log of a paused match that no single command could give again.
fn is_under_way(path: &Path) -> bool {
    path.is_file()
        && SavedBattle::open(path, &()).is_ok_and(|saved| {
            saved.log.replay.paused.is_some_and(|rounds| rounds > 1 || is_secret(saved.log.replay.seed))
        })
}

impl Battle {
    fn fight(&self, host: &dyn Host, out: &mut dyn Write) -> Result<Fought, Error> {
        // Of two rounds that are played on from one log at once, the later would wipe out the other.
        let expected = match (&self.start, &self.log) {
            (Start::Continue { log: past, .. }, Some(log)) if files::is_among(log, [past.clone()]) => {
                Expected::at(log)?
            }
            _ => Expected::Anything,
        };
        let mut prepared = Prepared::new(&self.start, host)?;
        let log = self.log.as_deref().map(|path| LogFile::new(path, &prepared.folder)).transpose()?;
        if let (Start::New(_), Some(path)) = (&self.start, &self.log)
            && is_under_way(path)
        {
            return Err(LogError::UnderWay(path.clone()).into());
        }
        let log = log.map(|file| file.expecting(expected));
        let (mut sources, mut script) = (Sources::default(), None);
        if let Some(path) = &self.script {
            let (name, content) = (path.display().to_string(), files::read_file(path)?);
            let (read, findings) = tiltyard_compile::script(name.clone(), content.clone(), &mut sources);
            let read = read.ok_or_else(|| Error::findings(findings.iter(), &sources))?;
            host.findings(findings.iter().as_slice(), &sources);
            prepared.version.input.script = read.has_orders.then_some((name, content));
            script = Some(read);
        }
        let has_orders = prepared.version.input.script.is_some();
        let explains = self.explain || has_orders;
        if explains {
            prepared.version = prepared.version.traced(Tracing::Parts);
        }
        let draws_seed =
            has_orders && matches!(&self.start, Start::New(new) if new.conditions.seed.is_none());
        if draws_seed {
            prepared.spec.seed = draw_seed()?;
        }
        let mut matchup = Matchup::new(&prepared.version, &prepared.spec)?;
        for (team, name) in matchup.teams.iter_mut().zip(prepared.past.iter().flat_map(|past| &past.names)) {
            team.spec = Some(TeamSpec::Saved(name.clone()));
        }
        if has_orders && matchup.campaign().is_some() {
            return Err(OptionError::OrdersInCampaign.into());
        }
        let last_round = has_orders.then(|| prepared.past.as_ref().map_or(0, |past| past.rounds) + 1);
        let seating = matchup.seating(prepared.index);
        let earlier = match &prepared.past {
            Some(past) => Some(past.rulings.clone().unwrap_or_default()),
            None => has_orders.then(|| Rulings { hashed: is_secret(matchup.seed), ..Rulings::default() }),
        };
        let mut referee = earlier.map(|earlier| Referee::new(earlier, &sources));
        if let (Some(referee), Some(round), Some(script)) = (&mut referee, last_round, &script) {
            referee.add_round(round, script);
        }
        let mut show = Show {
            request: self,
            prepared: &prepared,
            matchup: &matchup,
            explains,
            last_round,
            log,
            referee,
            players: None,
            host,
            out,
        };
        match script {
            None => {
                let players = players(&matchup, host)?;
                show.players = Some(players.clone());
                show.play(&mut Policies::new(players).seated(seating).until(&(host as &dyn Progress)))
            }
            Some(script) if has_orders => {
                let refused = |refusal: &_| Error::findings([refusal], &prepared.version.compiled.sources);
                let lineups = matchup.lineups(prepared.index);
                let mut ordered = Ordered::new(matchup.game, &lineups, seating, script.passes_if_illegal)
                    .map_err(|fault| refused(&*fault))?;
                let fought = show.play(&mut ordered)?;
                ordered.remarks().for_each(|remark| host.note(&remark));
                let Some(refusal) = &ordered.refusal else { return Ok(fought) };
                if draws_seed {
                    host.note(
                        "the match has not begun, so its next run draws other dice; with `\"passIfIllegal\": true` in the script, an illegal order is a lost action on any dice",
                    );
                }
                Err(refused(refusal))
            }
            Some(script) => {
                let mut scripted = Scripted::new(&script, seating);
                let fought = show.play(&mut scripted)?;
                if let Some(refusal) = &scripted.refusal {
                    return Err(Error::findings([refusal], &sources));
                }
                for team in TeamId::BOTH.into_iter().filter(|&team| scripted.unused(team) > 0) {
                    let unused = counted(scripted.unused(team), "choice");
                    host.note(&format!("the battle ended with {unused} of {} unused", team.letter()));
                }
                Ok(fought)
            }
        }
    }
}

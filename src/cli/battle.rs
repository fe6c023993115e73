//! `tiltyard battle`.

use std::io::Write;
use std::path::{Path, PathBuf};

use tiltyard_battle::TeamId;
use tiltyard_battle::engine::{Battle, Chooser, Note, State, Trace, Watcher, Wording};
use tiltyard_battle::transcript::Transcript;
use tiltyard_compile::Input;
use tiltyard_game::ir::Tracing;
use tiltyard_game::ir::script::Script;
use tiltyard_player::{Ordered, Policies, Resumed, Scripted};
use tiltyard_project::files;
use tiltyard_report::findings::write_full;
use tiltyard_report::{Log, LogFormat};
use tiltyard_study::{Matchup, MatchupSpec, Version};
use tiltyard_syntax::diagnostic::{Diagnostic, counted};
use tiltyard_syntax::source::{Content, Sources};

use super::matchup::{Conditions, Teams};
use super::replay::{self, Saved};
use super::setup::Place;
use super::{Exit, Failure, notice};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup's folder [default: the current one, or that of the battle to continue]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    teams: Teams,
    /// Which battle to show, from 0: the row of a simulation with the same options
    #[arg(long, value_name = "I", default_value_t = 0)]
    index: u64,
    /// A JSON file to play instead of the AI: both teams' choices, or their orders for one round
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Go on with a battle that orders left between two rounds
    #[arg(long = "continue", value_name = "LOG", conflicts_with_all = ["who", "conditions", "index"])]
    resume: Option<PathBuf>,
    /// Show each roll, and each hit's damage term by term; a script of orders always does
    #[arg(long)]
    explain: bool,
    /// Also save the battle to this file, for `replay` or `--continue`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// How to print the battle
    #[arg(long, value_enum, default_value_t = LogFormat::Text)]
    format: LogFormat,
    #[command(flatten)]
    conditions: Conditions,
}

/// The part of a battle that was played before.
struct Past {
    choices: Script,
    rounds: u32,
    turns: u32,
    /// Of the teams.
    names: [String; 2],
}

/// A battle that is ready to be played.
struct Bout {
    place: Place,
    version: Version,
    spec: MatchupSpec,
    index: u64,
    past: Option<Past>,
}

impl Bout {
    fn new(arguments: &Arguments) -> Result<Self, Failure> {
        arguments.conditions.one_seed()?;
        let place =
            Place::find(arguments.folder.as_deref().unwrap_or(Path::new(".")), &arguments.conditions)?;
        let (version, spec) = place.load_matchup(&arguments.teams, &arguments.conditions.set)?;
        Ok(Self { place, version, spec, index: arguments.index, past: None })
    }

    fn resumed(path: &Path, folder: Option<&Path>) -> Result<Self, Failure> {
        let saved = Saved::open(path)?;
        let (it, refuse) = (&saved.log.replay, |why: &str, help: &str| Failure::Usage {
            message: format!("{} cannot be continued: {why}", path.display()),
            help: Some(help.into()),
        });
        let rounds = it.paused.ok_or_else(|| {
            refuse(
                "it does not stop between two rounds",
                "a script of `orders` leaves a battle there, unless it ends it",
            )
        })?;
        let (folder, version) = saved.setup(folder, "name the setup's folder after `battle`")?;
        let outcome = saved.log.verify(&version.input)?;
        if outcome.difference.is_some() {
            return Err(refuse(
                &outcome.message,
                "`tiltyard replay --verify` shows where it differs, and why",
            ));
        }
        let teams = TeamId::BOTH.map(|team| format!("(team {} of the log)", team.letter()));
        let guests =
            teams.iter().zip(&it.teams).map(|(name, team)| (name.clone(), Content::Text(team.to_string())));
        let turns = it.events.last().and_then(|event| event["turn"].as_u64()).unwrap_or(0) as u32;
        let names = it.teams.each_ref().map(|team| team["name"].as_str().unwrap_or_default().into());
        Ok(Self {
            place: Place::bare(folder, &Conditions::default()),
            version: version.with_guests(guests.collect()),
            spec: MatchupSpec {
                teams,
                fields: it.fields.clone(),
                seed: it.seed,
                one_way: it.one_way,
                ..MatchupSpec::default()
            },
            index: it.battle,
            past: Some(Past { choices: it.script()?, rounds, turns, names }),
        })
    }
}

fn refused(refusal: &Diagnostic, sources: &Sources) -> Failure {
    Failure::faults(|out| write_full(out, [(refusal, sources)].into_iter(), 1))
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let mut bout = match &arguments.resume {
        Some(path) => Bout::resumed(path, arguments.folder.as_deref())?,
        None => Bout::new(arguments)?,
    };
    let (mut sources, mut script) = (Sources::default(), None);
    if let Some(path) = &arguments.script {
        let file = (path.display().to_string(), files::read_file(path)?);
        let (read, diagnostics) = tiltyard_compile::script(file.0.clone(), file.1.clone(), &mut sources);
        let report = |out: &mut dyn Write| {
            write_full(out, diagnostics.iter().map(|it| (it, &sources)), diagnostics.iter().len())
        };
        let read = read.ok_or_else(|| Failure::faults(report))?;
        report(&mut anstream::stderr())?;
        bout.version.input = Input { script: read.has_orders.then_some(file), ..bout.version.input };
        script = Some(read);
    }
    let has_orders = bout.version.input.script.is_some();
    let explains = arguments.explain || has_orders;
    if explains {
        bout.version = bout.version.traced(Tracing::Parts);
    }
    let mut matchup = Matchup::new(&bout.version, &bout.spec)?;
    if let Some(past) = &bout.past {
        matchup.teams.iter_mut().zip(&past.names).for_each(|(entrant, name)| entrant.name.clone_from(name));
    }
    let last_round = has_orders.then(|| bout.past.as_ref().map_or(0, |past| past.rounds) + 1);
    let (seating, mut show) = (
        matchup.seating(bout.index),
        Show { arguments, bout: &bout, matchup: &matchup, explains, last_round, out },
    );
    match script {
        None => show.play(&mut Policies::new(matchup.seated_ai(bout.index)))?,
        Some(_) if has_orders => {
            let mut ordered = Ordered::new(&matchup.game.orders, seating);
            show.play(&mut ordered)?;
            ordered.remarks.iter().for_each(|remark| notice(remark));
            ordered
                .refusal
                .map_or(Ok(()), |refusal| Err(refused(&refusal, &bout.version.compiled.sources)))?;
        }
        Some(script) => {
            let mut scripted = Scripted::new(&script, seating);
            show.play(&mut scripted)?;
            scripted.refusal.as_ref().map_or(Ok(()), |refusal| Err(refused(refusal, &sources)))?;
            for team in TeamId::BOTH.into_iter().filter(|&team| scripted.unused(team) > 0) {
                notice(&format!(
                    "the battle ended with {} of {} unused",
                    counted(scripted.unused(team), "choice"),
                    team.letter()
                ));
            }
        }
    }
    Ok(Exit::Done)
}

struct Show<'a> {
    arguments: &'a Arguments,
    bout: &'a Bout,
    matchup: &'a Matchup<'a>,
    explains: bool,
    last_round: Option<u32>,
    out: &'a mut dyn Write,
}

impl Show<'_> {
    fn play(&mut self, chooser: &mut dyn Chooser) -> Result<(), Failure> {
        match &self.bout.past {
            Some(past) => self.play_whole(&mut Resumed {
                saved: Scripted::new(&past.choices, self.matchup.seating(self.bout.index)),
                then: chooser,
            }),
            None => self.play_whole(chooser),
        }
    }

    fn play_whole(&mut self, chooser: &mut dyn Chooser) -> Result<(), Failure> {
        let Self { arguments, bout, matchup, .. } = *self;
        let (lineups, is_scripted, trace) =
            (matchup.lineups(bout.index), arguments.script.is_some(), Trace::default());
        let mut log = Log::begin(self.out, arguments.format, matchup, bout.index, &lineups, is_scripted);
        log.shown_turns = bout.past.as_ref().map(|past| past.turns);
        let mut transcript = Transcript::new(matchup.seating(bout.index));
        let mut witnesses = Witnesses(vec![&mut log]);
        witnesses.0.extend(arguments.log.is_some().then_some(&mut transcript as &mut dyn Watcher));
        let mut battle = Battle::watched(matchup.game, chooser, &mut witnesses);
        battle.last_round = self.last_round;
        if self.explains {
            battle = battle.explained(&trace);
        }
        let outcome = matchup.fight(&mut battle, bout.index, &lineups);
        let (state, is_paused) =
            (battle.state().clone(), matches!(outcome, Ok(None)) && battle.halted().is_none());
        if is_paused {
            log.pause(&state);
        }
        // The battle is saved even if it could not be printed.
        let printed = log.finish(&state, outcome.as_ref().ok().copied().flatten()).map_err(Failure::from);
        match outcome? {
            Some(ending) => transcript.end(&state, ending),
            None if is_paused => transcript.paused = self.last_round,
            None => return printed,
        }
        let Some(path) = &arguments.log else {
            if is_paused {
                notice("the battle is not saved; with `--log FILE`, `--continue FILE` plays its next round");
            }
            return printed;
        };
        let players = matchup.ai.map(|level| if is_scripted { "scripted".into() } else { level.name() });
        replay::save(path, &bout.place, matchup, bout.index, &transcript, players).and(printed)
    }
}

struct Witnesses<'a>(Vec<&'a mut dyn Watcher>);

impl Watcher for Witnesses<'_> {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        self.0.iter_mut().for_each(|it| it.note(state, note, wording));
    }
}

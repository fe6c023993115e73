//! `tiltyard play`.

mod console;
mod lobby;
mod menu;
mod session;

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::SystemTime;

pub use console::Console;
use session::{Session, Stop};
use tiltyard_battle::engine::Battle;
use tiltyard_battle::transcript::Transcript;
use tiltyard_battle::{Seating, TeamId};
use tiltyard_compile::catalog::Catalog;
use tiltyard_compile::dialect::Dialect;
use tiltyard_player::{Level, Policies};
use tiltyard_project::log::LogFile;
use tiltyard_project::players::players;
use tiltyard_project::setup::{Folder, OpenSetup, Teams};
use tiltyard_report::printable;

use tiltyard_study::{Matchup, MatchupSpec};
use tiltyard_words::Language;

use super::options::{Conditions, Seeds};
use super::{Exit, Failure, Terminal, workbench};

#[derive(Default, clap::Args)]
#[command(mut_arg("ai", |option| option.help("The AI that you play against; of two, the first takes the turns that you hand over [default: expert]")))]
#[command(mut_arg("seed", |option| option.help("Any signed 64-bit number [default: a new one each time]")))]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Your team and the other, as for `simulate`; without it, you are asked for teams, opponent and fields
    #[arg(long, value_name = "A,B")]
    teams: Option<String>,
    /// Go through a campaign; --teams may name another party
    #[arg(long, value_name = "NAME")]
    campaign: Option<String>,
    /// Have a second person play the other side
    #[arg(long)]
    two_players: bool,
    /// Save the last battle to this file on leaving, for `replay`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
}

impl Arguments {
    pub fn of_folder(folder: PathBuf, seed: Option<i64>) -> Self {
        Self {
            folder,
            conditions: Conditions { seed: seed.map(|seed| Seeds(vec![seed])), ..Conditions::default() },
            ..Self::default()
        }
    }
}

/// It is played on the workbench's screens if `is_full_screen`, and otherwise a line at a time.
pub fn open(
    arguments: Arguments,
    dialect: Option<Dialect>,
    language: Language,
    mut console: Console,
    is_full_screen: bool,
) -> Result<Exit, Failure> {
    let source = Folder { path: arguments.folder, dialect }.into();
    let teams = match arguments.campaign {
        Some(name) => Some(Teams::campaign(&name, arguments.teams.as_deref())),
        None => arguments.teams.map(Teams::Text),
    };
    let (conditions, terminal) = (arguments.conditions.with_one_seed()?, Terminal::default());
    let setup = OpenSetup::new(&source, &conditions, &terminal)?;
    let (version, mut spec) = setup.load_matchup(&teams.clone().unwrap_or_default(), true)?;
    // A battle that takes an hour to play should not end in a refusal to save it.
    arguments.log.iter().try_for_each(|path| LogFile::new(path, setup.folder()).map(drop))?;
    let (game, mut people) = (version.game()?, [true, arguments.two_players]);
    if is_full_screen {
        let (folder, log, is_settled, keeps_seed) =
            (setup.folder(), arguments.log.as_deref(), teams.is_some(), conditions.seed.is_some());
        let lobby =
            tiltyard_tui::Lobby { version: &version, folder, spec, people, log, is_settled, keeps_seed };
        Matchup::new(&version, &lobby.spec)?;
        return Ok(workbench::open(language, |ui| tiltyard_tui::play(ui, lobby))?
            .map_or(Exit::Interrupted, |()| Exit::Done));
    }
    writeln!(
        console.out,
        "{}. Type `help` in a battle for what you can do, and `quit` to leave.",
        printable(&setup.title(&version))
    )?;
    if conditions.seed.is_none() {
        spec.seed = SystemTime::UNIX_EPOCH.elapsed().map_or(1, |time| (time.as_micros() % 1_000_000) as i64);
    }
    let adventure = if teams.is_none() { lobby::adventure(&mut console, &version)? } else { Some(None) };
    let Some(adventure) = adventure else { return Ok(Exit::Done) };
    if let Some(teams) = adventure {
        spec.teams = teams;
    } else if teams.is_none() {
        if conditions.ai.is_none() && !arguments.two_players {
            let Some(level) = lobby::opponent(&mut console)? else { return Ok(Exit::Done) };
            (spec.ai[1], people[1]) = (level.unwrap_or_default().into(), level.is_none());
        }
        let Some(teams) = lobby::teams(&mut console, &version)? else { return Ok(Exit::Done) };
        let fields = if spec.fields.is_empty() {
            lobby::fields(&mut console, game)?
        } else {
            Some(spec.fields.clone())
        };
        let Some(fields) = fields else { return Ok(Exit::Done) };
        spec = MatchupSpec { teams, fields, ..spec };
    }

    spec.ai = Matchup::new(&version, &spec)?.ai;
    // Nobody should wait for a player to be trained only in case they hand it a turn.
    if conditions.ai.is_none() && (people[1] || spec.ai[1] != Level::Expert) {
        let handed_over =
            spec.ai.iter_mut().zip(people).filter(|(ai, is_person)| *is_person && **ai == Level::Expert);
        handed_over.for_each(|(ai, _)| *ai = Level::Normal.into());
    }

    // A rematch keeps teams that were drawn at random.
    let drawn = Matchup::new(&version, &spec)?;
    let fielded = TeamId::BOTH.map(|team| drawn.team(team, 0));
    let (matchup, catalog) = (drawn.fielding(&fielded), Catalog::new(&version.input));
    let transcript = RefCell::new(Transcript::new(Seating::A_FIRST));
    let policies = Policies::new(players(&drawn, &terminal)?);
    let mut session =
        Session::new(console, setup.folder(), &matchup, &catalog, &transcript, people, policies);
    loop {
        let (index, mut watcher) = (session.begin()?, &transcript);
        let mut battle = Battle::watched(game, &mut session, &mut watcher);
        let (ending, state) =
            (matchup.fight(&mut battle, index, &matchup.lineups(index))?, battle.state().clone());
        if let Some(ending) = ending {
            transcript.borrow_mut().end(&state, ending);
            session.conclude(&state);
        }
        match session.stop.take() {
            Some(Stop::Undo | Stop::Rematch) => {}
            Some(Stop::Failed(failure)) => return Err(failure),
            Some(Stop::Quit) | None => break,
        }
    }
    arguments.log.iter().try_for_each(|path| session.save(path))?;
    Ok(Exit::Done)
}

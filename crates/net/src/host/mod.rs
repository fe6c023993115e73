//! The host's end of a match: the series, its clock and its logs.

mod company;
mod door;
mod switchboard;

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, TcpListener, UdpSocket};
use std::path::{Path, PathBuf};
use std::time::Instant;

use company::{Company, Incident};
use switchboard::Switchboard;
use tiltyard_battle::TeamId;
use tiltyard_project::Host;
use tiltyard_project::log::LogFile;
use tiltyard_project::setup::{Conditions, OpenSetup, Source, Teams};
use tiltyard_study::Version;
use tiltyard_study::stepping::Duel;

use crate::link::line_of;
use crate::wire::{Beginning, Terms, ToGuest, ToHost};
use crate::{Code, Error, News, pairing, random};

/// What a room is opened with.
#[derive(Clone, Debug, Default)]
pub struct Hosting {
    pub setup: Source,
    /// By default, any free port at this machine's address on its network.
    pub bind: Option<SocketAddrV4>,
    pub terms: Terms,
    /// For the first battle. Later ones have their number after its stem.
    pub log: Option<PathBuf>,
}

pub struct Room {
    pub code: Code,
    listener: TcpListener,
    version: Version,
    terms: Terms,
    /// One for each battle, or none.
    logs: Vec<LogFile>,
}

/// The one by which this machine would reach another. Nothing is sent: the other is an address kept for examples.
fn own_address() -> Result<Ipv4Addr, Error> {
    let route = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).and_then(|socket| {
        socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).and_then(|()| socket.local_addr())
    });
    if let Ok(SocketAddr::V4(own)) = route { Ok(*own.ip()) } else { Err(Error::NoNetwork) }
}

fn log_of(first: &Path, battle: u8) -> PathBuf {
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{battle}"));
    first.extension().into_iter().for_each(|ending| name.extend([".".as_ref(), ending]));
    if battle == 1 { first.into() } else { first.with_file_name(name) }
}

impl Room {
    pub fn open(hosting: &Hosting, host: &dyn Host) -> Result<Self, Error> {
        let conditions = Conditions::default();
        let setup = OpenSetup::new(&hosting.setup, &conditions, host)?;
        let version = setup.load_matchup(&Teams::Pair(Default::default()), true)?.0;
        version.game()?;
        let paths = hosting
            .log
            .iter()
            .flat_map(|first| (1..=hosting.terms.best_of).map(|battle| log_of(first, battle)));
        let logs = paths.map(|path| LogFile::new(&path, setup.folder())).collect::<Result<_, _>>()?;
        let bind = hosting.bind.map_or_else(|| own_address().map(|own| SocketAddrV4::new(own, 0)), Ok)?;
        let listener = TcpListener::bind(bind).map_err(Error::Listen)?;
        let port = listener
            .set_nonblocking(true)
            .and_then(|()| listener.local_addr())
            .map_err(Error::Listen)?
            .port();
        let address =
            SocketAddrV4::new(if bind.ip().is_unspecified() { own_address()? } else { *bind.ip() }, port);
        Ok(Self { code: Code::new(address, random()?), listener, version, terms: hosting.terms, logs })
    }

    /// Waits for two players, and gives the last news of their match.
    pub fn serve(self, host: &dyn Host, report: &mut dyn FnMut(&News)) -> Result<News, Error> {
        let Self { code, listener, version, terms, logs } = self;
        report(&News::Open { code: code.to_string() });
        let (board, seats, history) = (Switchboard::new(listener), Default::default(), String::new());
        let mut company = Company { board, seats, secret: code.secret, version: &version, report, history };
        while company.seats.free().is_some() {
            company.poll()?;
        }
        let players = company.seats.names();
        let teams = company
            .seats
            .0
            .each_ref()
            .map(|seat| seat.as_ref().map(|player| player.team.clone()).unwrap_or_default());
        let (paired, mut wins, mut first, mut gone) =
            (pairing::with_teams(&version, &teams), [0; 2], 0, None);
        for battle in 1..=terms.best_of {
            // The second battle has the sides the other way round.
            first = if battle == 2 { 1 - first } else { random()? as usize % 2 };
            let (seed, players, teams) = (i64::from(random()? as u32), players.clone(), teams.clone());
            let beginning = Beginning { battle, seed, first: TeamId::BOTH[first], players, teams };
            let (mut duel, players) = (pairing::duel(&paired, &beginning)?, beginning.players.clone());
            company.tell_all(&ToGuest::Begin(beginning.into()));
            company.announce(News::Battle { battle, best_of: terms.best_of, first: players[first].clone() });
            gone = fight(&mut company, &mut duel, battle, terms)?;
            let fought = duel.battle();
            if let Some((log, transcript)) = logs.get(usize::from(battle) - 1).zip(fought.transcript()) {
                log.save(fought.matchup(), fought.index(), transcript, players.clone(), host)?;
            }
            if gone.is_some() {
                break;
            }
            fought.winner().into_iter().for_each(|team| wins[team as usize] += 1);
            let (winner, capped) =
                (fought.winner().map(|team| players[team as usize].clone()), fought.outcome().is_none());
            company.announce(News::Result {
                battle,
                winner,
                turns: fought.state().turn - u32::from(capped),
                capped,
            });
            if wins.iter().any(|&own| 2 * own > terms.best_of) {
                break;
            }
        }
        let winner =
            (gone.is_none() && wins[0] != wins[1]).then(|| players[usize::from(wins[1] > wins[0])].clone());
        let end = News::End {
            abandoned_by: gone.map(|team| players[team as usize].clone()),
            players,
            wins,
            winner,
        };
        company.announce(end.clone());
        company.board.finish();
        Ok(end)
    }
}

/// Plays one battle. It gives the player who has abandoned it, if one has.
fn fight(company: &mut Company, duel: &mut Duel, battle: u8, terms: Terms) -> Result<Option<TeamId>, Error> {
    while duel.battle().outcome().is_none() && duel.battle().state().turn <= terms.turn_cap {
        if let Some(gone) = gather(company, duel, battle, terms)? {
            // What was chosen blind stays out of the log.
            duel.follow(&[])?;
            return Ok(Some(gone));
        }
        let mut failure = None;
        let (replies, digest) =
            duel.close(|| random().map_err(|error| failure = Some(error)).unwrap_or(0) as u32 | 1)?;
        failure.map_or(Ok(()), Err)?;
        company.tell_all(&ToGuest::Played { replies, digest });
    }
    Ok(None)
}

/// Waits for both players' replies to one exchange, or gives the player who has gone for good.
fn gather(company: &mut Company, duel: &mut Duel, number: u8, terms: Terms) -> Result<Option<TeamId>, Error> {
    let (mut left, mut since) = (terms.clock, Instant::now());
    let mut is_asked = [duel.open(TeamId::A)?, duel.open(TeamId::B)?];
    let clock = |company: &Company, left| ToGuest::Clock(company.absentee().is_none().then_some(left));
    company.tell_all(&clock(company, left));
    company.tell_all(&ToGuest::Open);
    while is_asked.contains(&true) {
        let spent = std::mem::replace(&mut since, Instant::now()).elapsed();
        match company.absentee() {
            Some((team, away)) if away > terms.grace => return Ok(Some(team)),
            Some(_) => {}
            None => left = left.saturating_sub(spent),
        }
        if left.is_zero() {
            for team in TeamId::BOTH.into_iter().filter(|&team| is_asked[team as usize]) {
                while duel.give(team, None)? {}
                company.announce(News::OutOfTime { name: company.seats.names()[team as usize].clone() });
            }
            break;
        }
        match company.poll()? {
            Some(Incident::Said(team, ToHost::Leave)) => return Ok(Some(team)),
            Some(Incident::Said(team, ToHost::Choose { battle, exchange, nth, reply }))
                if (battle, exchange, nth) == (number, duel.exchanges, duel.given(team)) =>
            {
                duel.give(team, Some(reply))?;
                is_asked[team as usize] = duel.open(team)?;
            }
            Some(Incident::Came(Some((team, peer)))) => {
                duel.take_back(team);
                is_asked[team as usize] = duel.open(team)?;
                company.tell_all(&clock(company, left));
                company.board.send(peer, line_of(&ToGuest::Open));
            }
            Some(Incident::Came(None) | Incident::Went) => company.tell_all(&clock(company, left)),
            Some(Incident::Said(..)) | None => {}
        }
    }
    Ok(None)
}

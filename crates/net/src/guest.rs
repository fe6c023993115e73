//! A guest's end of a match: it mirrors the host's battle, checks each exchange, and comes back after a drop.

use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use serde_json::json;
use tiltyard_battle::TeamId;
use tiltyard_player::outside::Reply;
use tiltyard_project::Host;
use tiltyard_project::setup::{Conditions, OpenSetup, Source, Teams};
use tiltyard_study::stepping::{Duel, Stepper};
use tiltyard_study::teams::team_file;
use tiltyard_study::{Matchup, Version};
use tiltyard_words::Language;

use crate::link::{Link, line_of};
use crate::wire::{Beginning, Entry, Hello, PROTOCOL, RELEASE, ToGuest, ToHost};
use crate::{Code, Error, News, pairing};

const MOST_BYTES: u64 = 1 << 20;
/// For a connection, and then for the host's answer.
const PATIENCE: Duration = Duration::from_secs(10);
/// For how long a guest tries to come back, and how often.
const RETURNING: Duration = Duration::from_secs(60);
const RETRY: Duration = Duration::from_millis(250);
/// A seat that has no wish is shown the match this often.
const TICK: Duration = Duration::from_millis(20);

/// Whoever plays or watches at this end.
pub trait Seat {
    fn hear(&mut self, news: &News);

    /// It is called again and again, and must return within a moment.
    fn look(&mut self, view: &View) -> Wish;

    /// That of the battle's text.
    fn language(&self) -> Language;
}

/// How the match stands.
pub struct View<'a, 'g> {
    /// With its players' names, by team. `None` until the first battle.
    pub battle: Option<(&'a Stepper<'g>, &'a [String; 2])>,
    /// Of the battle in its series, from 1.
    pub number: u8,
    /// `None` for one who watches.
    pub team: Option<TeamId>,
    /// Whether the battle's question is this seat's to answer.
    pub is_asked: bool,
    pub time_left: Option<Duration>,
    pub is_connected: bool,
}

pub enum Wish {
    Nothing,
    Reply(Reply),
    Leave,
}

/// The lines that a link has read. `None` is its end.
type Lines = Receiver<Option<Vec<u8>>>;

pub struct Guest {
    code: Code,
    /// Without the guests' teams.
    version: Version,
    entry: Entry,
    team: Option<TeamId>,
    /// Or since when there is none.
    link: Result<(Link, Lines), Instant>,
    deadline: Option<Instant>,
}

/// What ends the following of one battle.
enum Next {
    Battle(Box<Beginning>),
    /// `None` if the seat has left.
    End(Option<News>),
}

impl Guest {
    /// Reads the game and the team, which is as `--teams` takes one. Without a team it is to watch.
    pub fn new(
        code: Code,
        setup: &Source,
        team: Option<&str>,
        name: &str,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        let (conditions, seed) = (Conditions::default(), crate::random()? as i64);
        let setup = OpenSetup::new(setup, &conditions, host)?;
        let version = setup.load_matchup(&Teams::Pair(Default::default()), true)?.0;
        let written = |text: &str| {
            let (version, spec) = setup.load_matchup(&Teams::Text(text.into()), true)?;
            let matchup = Matchup::new(&version, &spec)?.with_seed(seed);
            Ok::<_, Error>(team_file(matchup.game, &matchup.teams[0].name(), &matchup.team(TeamId::A, 0)))
        };
        version.game()?;
        let (game, team) = (version.game_digest().into(), team.map(written).transpose()?);
        let entry = Entry { game, name: name.into(), team, token: None };
        Ok(Self { code, version, entry, team: None, link: Err(Instant::now()), deadline: None })
    }

    pub fn version(&self) -> &Version {
        &self.version
    }

    /// Knocks at the door.
    pub fn enter(&mut self) -> Result<(), Error> {
        let stream =
            TcpStream::connect_timeout(&self.code.address.into(), PATIENCE).map_err(Error::Unreachable)?;
        let (tell, lines) = sync_channel(64);
        let link = Link::open(stream, MOST_BYTES, move |line| tell.send(line).is_ok())
            .map_err(Error::Unreachable)?;
        let (secret, entry) = (self.code.secret, json!(self.entry));
        link.send(line_of(&Hello { secret, protocol: PROTOCOL, release: RELEASE.into(), entry }));
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = lines.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok().flatten();
            match line.and_then(|line| serde_json::from_slice(&line).ok()) {
                Some(ToGuest::Ping) => {}
                Some(ToGuest::Refused(refusal)) => return Err(Error::Refused(refusal)),
                Some(ToGuest::Welcome { team, token }) => {
                    (self.team, self.entry.token, self.link) = (team, Some(token), Ok((link, lines)));
                    return Ok(());
                }
                _ => {
                    return Err(Error::Unreachable(io::Error::new(
                        ErrorKind::InvalidData,
                        "no room answers there",
                    )));
                }
            }
        }
    }

    /// After [`enter`](Self::enter). It gives the last news, or `None` if the seat has left.
    pub fn play(mut self, seat: &mut dyn Seat) -> Result<Option<News>, Error> {
        let mut next = self.follow(None, seat);
        while let Ok(Next::Battle(beginning)) = next {
            let version = pairing::with_teams(&self.version, &beginning.teams);
            let duel = pairing::duel(&version, &beginning).map_err(Error::from);
            next = duel.and_then(|mut duel| self.follow(Some((&mut duel, &beginning)), seat));
        }
        if let (Ok((link, lines)), false) = (self.link, matches!(next, Ok(Next::End(Some(_))))) {
            link.send(line_of(&ToHost::Leave));
            drop(link);
            // The link closes once that is written.
            while let Ok(Some(_)) = lines.recv_timeout(RETRY) {}
        }
        next.map(|next| if let Next::End(news) = next { news } else { None })
    }

    fn follow(
        &mut self,
        mut battle: Option<(&mut Duel, &Beginning)>,
        seat: &mut dyn Seat,
    ) -> Result<Next, Error> {
        let (mut is_asked, mut language, mut has_looked) = (false, Language::English, false);
        loop {
            if let Some((duel, _)) = battle.as_mut().filter(|_| language != seat.language()) {
                language = seat.language();
                duel.retell(language)?;
            }
            let message = self.next_message(if has_looked { TICK } else { Duration::ZERO })?;
            has_looked = matches!(message, None | Some(ToGuest::News(_)));
            match (message, &mut battle) {
                (Some(ToGuest::Begin(beginning)), _) => return Ok(Next::Battle(beginning)),
                (Some(ToGuest::Played { replies, digest }), Some((duel, _))) => {
                    is_asked = false;
                    if duel.follow(&replies)? != Some(digest) {
                        return Err(Error::OutOfStep(duel.battle().state().turn));
                    }
                }
                (Some(ToGuest::Open), Some((duel, _))) if let Some(team) = self.team => {
                    duel.take_back(team);
                    is_asked = duel.open(team)?;
                }
                (Some(ToGuest::Clock(left)), _) => {
                    self.deadline = left.and_then(|left| Instant::now().checked_add(left))
                }
                (Some(ToGuest::News(news)), _) => {
                    // It sees how the battle has ended, before it hears of that.
                    seat.look(&self.view(&battle, false));
                    seat.hear(&news);
                    if let News::End { .. } = news {
                        seat.look(&self.view(&battle, false));
                        return Ok(Next::End(Some(news)));
                    }
                    has_looked = false;
                }
                (Some(_), _) => {}
                (None, _) => {
                    match (seat.look(&self.view(&battle, is_asked)), &mut battle, self.team, &self.link) {
                        (Wish::Leave, ..) => return Ok(Next::End(None)),
                        (Wish::Reply(reply), Some((duel, beginning)), Some(team), Ok((link, _)))
                            if is_asked =>
                        {
                            let (exchange, nth) = (duel.exchanges, duel.given(team));
                            if duel.give(team, Some(reply))? {
                                link.send(line_of(&ToHost::Choose {
                                    battle: beginning.battle,
                                    exchange,
                                    nth,
                                    reply,
                                }));
                            }
                            (is_asked, has_looked) = (duel.open(team)?, false);
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    fn view<'a, 'g>(&self, battle: &'a Option<(&mut Duel<'g>, &Beginning)>, is_asked: bool) -> View<'a, 'g> {
        View {
            battle: battle.as_ref().map(|(duel, beginning)| (duel.battle(), &beginning.players)),
            number: battle.as_ref().map_or(0, |(_, beginning)| beginning.battle),
            team: self.team,
            is_asked: is_asked && self.link.is_ok(),
            time_left: self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())),
            is_connected: self.link.is_ok(),
        }
    }

    /// Without a link it tries to come back, upon which the host begins the battle afresh.
    fn next_message(&mut self, wait: Duration) -> Result<Option<ToGuest>, Error> {
        match &self.link {
            Ok((_, lines)) => match lines.recv_timeout(wait) {
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Ok(Some(line)) if let Ok(message) = serde_json::from_slice(&line) => {
                    return Ok(Some(message));
                }
                _ => (self.link, self.deadline) = (Err(Instant::now()), None),
            },
            &Err(since) => match self.enter() {
                Err(Error::Unreachable(_)) if since.elapsed() < RETURNING => std::thread::sleep(RETRY),
                other => other?,
            },
        }
        Ok(None)
    }
}

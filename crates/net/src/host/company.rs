//! The people in a room as they come and go, and what they are told.

use std::time::{Duration, Instant};

use tiltyard_battle::TeamId;
use tiltyard_study::Version;
use tiltyard_words::Language;

use super::door::{Player, Seats, examine};
use super::switchboard::{PeerId, Switchboard};
use crate::link::line_of;
use crate::wire::{Entry, Hello, Refusal, ToGuest, ToHost};
use crate::{Error, News, pairing, random};

const MOST_WATCHERS: usize = 16;

pub struct Company<'a> {
    pub board: Switchboard,
    pub seats: Seats,
    pub secret: u64,
    pub version: &'a Version,
    pub report: &'a mut dyn FnMut(&News),
    /// The lines that bring a guest to the present exchange. It is empty before the first battle.
    pub history: String,
}

/// What a battle must know of.
pub enum Incident {
    Said(TeamId, ToHost),
    /// A guest has been given the history. One who only watches is `None`.
    Came(Option<(TeamId, PeerId)>),
    /// A player has dropped out.
    Went,
}

impl Company<'_> {
    pub fn tell_all(&mut self, message: &ToGuest) {
        let line = line_of(message);
        self.board.guests().for_each(|id| self.board.send(id, line.clone()));
        match message {
            ToGuest::Begin(_) => self.history = line.to_string(),
            ToGuest::Played { .. } => self.history += &line,
            _ => {}
        }
    }

    pub fn announce(&mut self, news: News) {
        (self.report)(&news);
        self.tell_all(&ToGuest::News(news));
    }

    /// The player who has been away the longest, and for how long.
    pub fn absentee(&self) -> Option<(TeamId, Duration)> {
        let away =
            self.seats.players().filter_map(|(team, player)| Some((team, player.peer.err()?.elapsed())));
        away.max_by_key(|&(_, time)| time)
    }

    /// Waits a moment. Whatever is no message ends its own connection, and nothing else.
    pub fn poll(&mut self) -> Result<Option<Incident>, Error> {
        let Some((id, line)) = self.board.poll() else { return Ok(None) };
        let line = line.unwrap_or_default();
        if !self.board.guests().any(|guest| guest == id) {
            return match serde_json::from_slice(&line) {
                Ok(hello) => self.receive(id, hello),
                Err(_) => Ok(self.lose(id)),
            };
        }
        Ok(match (serde_json::from_slice(&line), self.seats.of_peer(id)) {
            (Ok(ToHost::Ping), _) => None,
            (Ok(message), Some(team)) if !self.history.is_empty() => Some(Incident::Said(team, message)),
            _ => self.lose(id),
        })
    }

    fn lose(&mut self, id: PeerId) -> Option<Incident> {
        self.board.close(id);
        let seat = &mut self.seats.0[self.seats.of_peer(id)? as usize];
        let player = seat.as_mut()?;
        player.peer = Err(Instant::now());
        let name = player.name.clone();
        if self.history.is_empty() {
            *seat = None;
        }
        self.announce(if self.history.is_empty() { News::Left { name } } else { News::Dropped { name } });
        Some(Incident::Went)
    }

    fn receive(&mut self, id: PeerId, hello: Hello) -> Result<Option<Incident>, Error> {
        let token = random()?;
        let (team, news) =
            match examine(hello, self.secret, self.version).and_then(|entry| self.seat(id, entry, token)) {
                Ok(seated) => seated,
                Err(refusal) => {
                    let why = match &refusal {
                        // A stranger is not to fill the host's screen.
                        Refusal::Code => None,
                        Refusal::Release { .. } => Some("it has another release of tiltyard".into()),
                        Refusal::Game => Some("its game differs from this one".into()),
                        Refusal::Team(why) => Some(why.clone()),
                        Refusal::Full => Some(refusal.line(Language::English)),
                    };
                    why.into_iter().for_each(|why| (self.report)(&News::Refused { why }));
                    self.board.send(id, line_of(&ToGuest::Refused(refusal)));
                    self.board.close(id);
                    return Ok(None);
                }
            };
        let token =
            team.and_then(|team| self.seats.0[team as usize].as_ref()).map_or(0, |player| player.token);
        self.board.admit(id);
        self.board.send(id, format!("{}{}", line_of(&ToGuest::Welcome { team, token }), self.history).into());
        self.announce(news);
        Ok(Some(Incident::Came(team.map(|team| (team, id)))))
    }

    fn seat(&mut self, id: PeerId, entry: Entry, token: u64) -> Result<(Option<TeamId>, News), Refusal> {
        let Some(written) = entry.team.clone() else {
            let watchers = self.board.guests().filter(|&guest| self.seats.of_peer(guest).is_none()).count();
            let news = News::Joined { name: entry.name, team: None };
            return if watchers < MOST_WATCHERS { Ok((None, news)) } else { Err(Refusal::Full) };
        };
        if let Some(team) = self.seats.former(&entry)
            && let Some(player) = &mut self.seats.0[team as usize]
        {
            std::mem::replace(&mut player.peer, Ok(id)).into_iter().for_each(|old| self.board.close(old));
            return Ok((Some(team), News::Rejoined { name: player.name.clone() }));
        }
        let (team, label) = (self.seats.free().ok_or(Refusal::Full)?, pairing::name_of(&written).to_string());
        let name = self.seats.distinct(entry.name);
        self.seats.0[team as usize] = Some(Player { name: name.clone(), team: written, token, peer: Ok(id) });
        Ok((Some(team), News::Joined { name, team: Some(label) }))
    }
}

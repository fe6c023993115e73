//! Who may enter, and who has which seat.

use std::time::Instant;

use serde_json::Value;
use tiltyard_battle::TeamId;
use tiltyard_study::Version;

use super::switchboard::PeerId;
use crate::pairing;
use crate::wire::{Entry, Hello, PROTOCOL, RELEASE, Refusal};

const MOST_NAME_LETTERS: usize = 40;

pub struct Player {
    pub name: String,
    /// As the host writes it.
    pub team: Value,
    pub token: u64,
    /// Or since when it is gone.
    pub peer: Result<PeerId, Instant>,
}

/// By team.
#[derive(Default)]
pub struct Seats(pub [Option<Player>; 2]);

/// One who has the code, the release and the game, and no team or a legal one.
pub fn examine(hello: Hello, secret: u64, version: &Version) -> Result<Entry, Refusal> {
    if hello.secret != secret {
        return Err(Refusal::Code);
    }
    let entry = serde_json::from_value(hello.entry)
        .ok()
        .filter(|_| (hello.protocol, &*hello.release) == (PROTOCOL, RELEASE));
    let entry: Entry = entry.ok_or(Refusal::Release { protocol: PROTOCOL, release: RELEASE.into() })?;
    if entry.game != version.game_digest() {
        return Err(Refusal::Game);
    }
    let team =
        entry.team.as_ref().map(|team| pairing::checked(version, team)).transpose().map_err(Refusal::Team)?;
    Ok(Entry { team, name: entry.name.chars().take(MOST_NAME_LETTERS).collect(), ..entry })
}

impl Seats {
    pub fn players(&self) -> impl Iterator<Item = (TeamId, &Player)> {
        TeamId::BOTH.into_iter().zip(&self.0).filter_map(|(team, seat)| Some((team, seat.as_ref()?)))
    }

    pub fn of_peer(&self, id: PeerId) -> Option<TeamId> {
        self.players().find(|(_, player)| player.peer == Ok(id)).map(|(team, _)| team)
    }

    /// The seat that a player comes back to: by its token, or else one that has been dropped with the same team.
    pub fn former(&self, entry: &Entry) -> Option<TeamId> {
        let by_token = self.players().find(|(_, player)| Some(player.token) == entry.token);
        let dropped = self
            .players()
            .filter(|(_, player)| player.peer.is_err() && Some(&player.team) == entry.team.as_ref());
        by_token.or(dropped.min_by_key(|(_, player)| player.name != entry.name)).map(|(team, _)| team)
    }

    pub fn free(&self) -> Option<TeamId> {
        TeamId::BOTH.into_iter().find(|&team| self.0[team as usize].is_none())
    }

    /// It is told apart from the other player's.
    pub fn distinct(&self, name: String) -> String {
        if self.players().any(|(_, player)| player.name == name) { name + " 2" } else { name }
    }

    pub fn names(&self) -> [String; 2] {
        self.0.each_ref().map(|seat| seat.as_ref().map(|player| player.name.clone()).unwrap_or_default())
    }
}

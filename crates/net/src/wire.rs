//! The messages. Each is one line of JSON on a TCP connection.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_battle::TeamId;
use tiltyard_player::outside::Reply;

use crate::News;

/// Rises with any change to the messages.
pub const PROTOCOL: u32 = 1;
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// How a match is played.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub best_of: u8,
    /// For the choices that a player makes at one time.
    pub clock: Duration,
    /// A battle that is not over after so many turns is a draw.
    pub turn_cap: u32,
    /// How long a player who has dropped out has to come back.
    pub grace: Duration,
}

impl Default for Terms {
    fn default() -> Self {
        Self { best_of: 1, clock: Duration::from_secs(90), turn_cap: 400, grace: Duration::from_secs(60) }
    }
}

/// A guest's first message. Every protocol has these keys, so that any two can tell who must update.
#[derive(Debug, Serialize, Deserialize)]
pub struct Hello {
    pub secret: u64,
    pub protocol: u32,
    pub release: String,
    /// An [`Entry`], in this protocol.
    #[serde(default)]
    pub entry: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// The digest of the compiled game.
    pub game: String,
    pub name: String,
    /// As a team's file. One who only watches has none.
    pub team: Option<Value>,
    /// That of an earlier welcome.
    pub token: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToHost {
    /// The `nth` reply of the guest in that exchange of that battle. A late one is ignored.
    Choose {
        battle: u8,
        exchange: u32,
        nth: usize,
        reply: Reply,
    },
    Ping,
    Leave,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToGuest {
    Refused(Refusal),
    Welcome {
        team: Option<TeamId>,
        token: u64,
    },
    Begin(Box<Beginning>),
    /// An exchange that is closed.
    Played {
        replies: Vec<(Reply, u32)>,
        digest: String,
    },
    /// The guest is up to date, and may answer from the start of this exchange.
    Open,
    /// The time that is left for it. `None` while the clock stands still.
    Clock(Option<Duration>),
    News(News),
    Ping,
}

/// What a battle starts from. The seed is no secret, as it decides only what happens before the first choice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beginning {
    /// From 1.
    pub battle: u8,
    pub seed: i64,
    pub first: TeamId,
    pub players: [String; 2],
    pub teams: [Value; 2],
}

/// Why a guest is turned away. The guest puts it into words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Code,
    /// The host's, which are not the guest's.
    Release {
        protocol: u32,
        release: String,
    },
    Game,
    /// With what the checker says of it.
    Team(String),
    Full,
}

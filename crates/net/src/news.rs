//! What a room tells its host and its guests.

use serde::{Deserialize, Serialize};
use tiltyard_report::short;
use tiltyard_words::{Language, say};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum News {
    Open {
        code: String,
    },
    /// One who only watches has no team.
    Joined {
        name: String,
        team: Option<String>,
    },
    /// Somebody who has the code.
    Refused {
        why: String,
    },
    Dropped {
        name: String,
    },
    Rejoined {
        name: String,
    },
    /// Before the match has begun.
    Left {
        name: String,
    },
    Battle {
        battle: u8,
        best_of: u8,
        first: String,
    },
    OutOfTime {
        name: String,
    },
    Result {
        battle: u8,
        winner: Option<String>,
        turns: u32,
        capped: bool,
    },
    /// `players` and `wins` are in the order of joining.
    End {
        players: [String; 2],
        wins: [u8; 2],
        winner: Option<String>,
        abandoned_by: Option<String>,
    },
}

impl News {
    pub fn is_abandonment(&self) -> bool {
        matches!(self, Self::End { abandoned_by: Some(_), .. })
    }

    pub fn line(&self, language: Language) -> String {
        match self {
            Self::Open { code } => say!(language, "room-the-room-code-is", code = short(code)),
            Self::Joined { name, team: Some(team) } => {
                say!(language, "room-joins-with", name = short(name), team = short(team))
            }
            Self::Joined { name, team: None } => say!(language, "room-is-watching", name = short(name)),
            Self::Refused { why } => {
                say!(language, "room-a-guest-was-turned-away", why = tiltyard_report::printable(why))
            }
            Self::Dropped { name } => say!(language, "room-has-lost-the-connection-the", name = short(name)),
            Self::Rejoined { name } => say!(language, "room-is-back", name = short(name)),
            Self::Left { name } => say!(language, "room-has-left", name = short(name)),
            Self::Battle { battle, best_of, first } => {
                say!(language, "room-battle-of-at-most-has", first = short(first), battle, best_of)
            }
            Self::OutOfTime { name } => say!(language, "room-is-out-of-time-and", name = short(name)),
            Self::Result { battle, winner, turns, capped } => {
                let turns = language.counted(*turns as usize, "turn");
                match winner {
                    Some(winner) => {
                        say!(language, "room-wins-battle-in", winner = short(winner), battle, turns)
                    }
                    None if *capped => say!(language, "room-battle-is-stopped-as-a", battle, turns),
                    None => say!(language, "room-battle-is-a-draw-after", battle, turns),
                }
            }
            Self::End { abandoned_by: Some(name), .. } => {
                say!(language, "room-has-gone-so-the-match", name = short(name))
            }
            Self::End { wins: [a, b], winner: Some(winner), .. } => say!(
                language,
                "room-wins-the-match-to",
                winner = short(winner),
                won = a.max(b),
                lost = a.min(b)
            ),
            Self::End { .. } => language.text("room-the-match-is-a-draw").into(),
        }
    }
}

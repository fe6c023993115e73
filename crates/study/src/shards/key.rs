//! What a shard stores its sums under: a digest of all that they depend on.

use std::ops::Range;

use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_game::ir::{Game, MoveId};
use tiltyard_game::vocabulary::Word;

use super::key_version_1;
use crate::teams::{TeamSource, team_file};
use crate::weigh::LoadoutPart;
use crate::{Matchup, digest};

/// Which figures of some battles are summed.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Summed<'a> {
    Totals,
    Tally,
    Bout,
    Habits,
    /// What happens in each encounter of a campaign.
    Course,
    /// Totals of runs, with the players for a party of that level.
    Runs {
        trained_at: Option<i32>,
        favoured: Option<MoveId>,
    },
    /// With whether some are played by `easy`.
    Coverage(bool),
    /// Of the second match-up, with the players of the first.
    Order,
    /// Of the mixture with that key.
    Census(&'a str),
    Weights {
        nudge: Option<f64>,
        only: Option<&'a [LoadoutPart]>,
    },
}

/// How keys are made, which depends on the version of the shard file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyVersion {
    One,
    Two,
}

impl KeyVersion {
    pub(crate) fn key(self, what: Summed, matchups: &[Matchup], battles: &Range<u64>) -> String {
        digest(&match self {
            Self::One => key_version_1::text(what, matchups, battles),
            Self::Two => json!([what, matchups.iter().map(matchup).collect::<Value>(), battles]).to_string(),
        })
    }
}

fn matchup(matchup @ Matchup { version, game, teams, ai, fields, seed, one_way, level }: &Matchup) -> Value {
    let teams = teams.each_ref().map(|named| team(game, named.source));
    let fields: Vec<_> = fields.iter().map(|(field, side)| (field, side.text())).collect();
    let ai = matchup.expert_version().map_or_else(|| json!(ai), |version| json!([ai, version]));
    json!([version.digest(), teams, ai, fields, seed, one_way, level])
}

fn team(game: &Game, source: TeamSource) -> Value {
    match source {
        TeamSource::Fixed(team) if let Some(id) = team.encounter => {
            json!({ "enemies": game.encounters[id].team })
        }
        TeamSource::Fixed(team) => team_file(game, "", team),
        TeamSource::Campaign(campaign) => {
            let rewards: Vec<_> = campaign.interludes().map(|interlude| &interlude.rewards).collect();
            json!({ "campaign": campaign.id, "rewards": rewards })
        }
        TeamSource::Random => json!("random"),
        TeamSource::Lone(species) => json!({ "monster": species }),
        TeamSource::AnyBut(species) => json!({ "other_than": species }),
        TeamSource::OneOf(sources) => sources.iter().map(|&source| team(game, source)).collect(),
        TeamSource::Meta(field, subset) => json!({ "meta": [field.key, subset] }),
        TeamSource::Matched(matched) => json!({ "matched": matched }),
    }
}

//! From the teams that guests bring to a battle, in the same way on every machine.

use serde_json::Value;
use tiltyard_battle::TeamId;
use tiltyard_player::{Player, Policies};
use tiltyard_study::stepping::{Duel, Stepper};
use tiltyard_study::teams::{NamedTeam, TeamSpec, team_file};
use tiltyard_study::{Error, Matchup, MatchupSpec, Version};
use tiltyard_syntax::source::Content;

use crate::wire::Beginning;

const LABELS: [&str; 2] = ["(the team of player A)", "(the team of player B)"];

pub fn name_of(team: &Value) -> &str {
    team["name"].as_str().unwrap_or_default()
}

/// The game with those teams.
pub fn with_teams(version: &Version, teams: &[Value]) -> Version {
    let files =
        LABELS.iter().zip(teams).map(|(label, team)| (label.to_string(), Content::Text(team.to_string())));
    version.clone().with_outside_teams(files.collect())
}

/// The team as the host writes it, or why no player may bring it.
pub fn checked(version: &Version, team: &Value) -> Result<Value, String> {
    let own = with_teams(version, std::slice::from_ref(team));
    let found = NamedTeam::find(&own, &TeamSpec::Saved(LABELS[0].into())).map_err(|error| {
        let file = own.compiled.teams.last().map(|saved| saved.extent.file);
        let first = own
            .compiled
            .diagnostics
            .iter()
            .find(|finding| finding.is_error() && Some(finding.span.file) == file);
        first.map_or_else(|| error.to_string(), |finding| finding.message.clone())
    })?;
    let (game, fixed) = own.game().ok().zip(found.source.fixed()).ok_or("it is no team")?;
    // No rule limits a bag.
    if !fixed.bag.is_empty() && own.valid_teams().all(|(_, saved)| saved.bag != fixed.bag) {
        return Err("none of the host's teams has such a bag".into());
    }
    Ok(team_file(game, name_of(team), fixed))
}

/// `version` has the beginning's teams.
pub fn duel<'g>(version: &'g Version, beginning: &Beginning) -> Result<Duel<'g>, Error> {
    let teams = LABELS.map(|label| TeamSpec::Saved(label.into()));
    let mut matchup =
        Matchup::new(version, &MatchupSpec { teams, seed: beginning.seed, ..MatchupSpec::default() })?;
    for (team, written) in matchup.teams.iter_mut().zip(&beginning.teams) {
        team.spec = Some(TeamSpec::Saved(name_of(written).into()));
    }
    let nobody = Policies::new([Player::Easy, Player::Easy]);
    Duel::begin(Stepper::new(matchup, nobody, [true; 2]), u64::from(beginning.first == TeamId::B))
}

//! What a run must say of the species and the teams that its rule set and its bans bear on.

use std::collections::BTreeSet;

use tiltyard_game::ir::{BannedBy, Team};
use tiltyard_game::vocabulary::Kind;
use tiltyard_study::Version;
use tiltyard_study::teams::{NamedTeam, TeamSpec, breach, rules_in_force};
use tiltyard_syntax::diagnostic::{listed, quoted};

/// What is left out, though nobody banned it: a line for each reason.
pub(super) fn left_out(version: &Version) -> Vec<String> {
    let Some(game) = &version.compiled.game else { return Vec::new() };
    let species = |lacks: Kind| {
        let all = game.allowed.unplayable.iter().filter(|&&(_, kind)| kind == lacks);
        all.map(|&(id, _)| &game.texts[game.species[id].id]).collect::<Vec<_>>()
    };
    let teams = |test: &dyn Fn(&Team) -> bool| {
        let all = version.saved_teams().iter().filter(|saved| saved.team.as_ref().is_some_and(test));
        all.map(|saved| saved.stem.as_str()).collect::<Vec<_>>()
    };
    let lists = [
        ("species that the bans leave no move are not drawn".to_string(), species(Kind::Move)),
        ("species that the bans leave no ability are not drawn".into(), species(Kind::Ability)),
        (
            format!("saved teams that do not fit {} are left out", rules_in_force(game)),
            teams(&|team| team.encounter.is_none() && breach(game, team).is_some()),
        ),
        (
            "saved teams with a banned entry fight only if they are named".into(),
            teams(&|team| breach(game, team).is_none() && game.banned_in(team, BannedBy::Request).is_some()),
        ),
    ];
    lists
        .into_iter()
        .filter(|(_, ids)| !ids.is_empty())
        .map(|(lead, ids)| format!("{lead}: {}", listed(ids)))
        .collect()
}

/// A line for each of these teams that is written with a banned entry.
pub(super) fn banned_in_named<'t>(
    version: &Version,
    teams: impl IntoIterator<Item = &'t TeamSpec>,
) -> BTreeSet<String> {
    let lines = teams.into_iter().filter_map(|spec| {
        let team = NamedTeam::find(version, spec).ok()?;
        let (kind, id) = version.game().ok()?.banned_in(team.source.fixed()?, BannedBy::Request)?;
        let (name, kind) = (quoted(&team.name()), version.input.dialect.noun(kind));
        Some(format!("the team {name} fights as it is written, with the banned {kind} {}", quoted(id)))
    });
    lines.collect()
}

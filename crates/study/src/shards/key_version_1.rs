//! The keys in shards of format 1. This text is frozen: its names are the format's, not the code's.

use std::ops::Range;

use tiltyard_game::ir::{Id, Member};
use tiltyard_game::vocabulary::{Ai, Level, StartSide};

use super::Summed;
use crate::teams::{NamedTeam, TeamSource};
use crate::{Budget, Matchup};

pub(super) fn text(what: Summed, matchups: &[Matchup], battles: &Range<u64>) -> String {
    let what = match what {
        Summed::Totals => "totals".into(),
        Summed::Tally => "tally".into(),
        Summed::Bout => "bout".into(),
        // No shard of this format has these, so any text that none has will do.
        Summed::Habits
        | Summed::Census(_)
        | Summed::Coverage(_)
        | Summed::Order
        | Summed::Course
        | Summed::Runs { .. } => "habits".into(),
        // No study that can be sharded weighs only some entries.
        Summed::Weights { nudge, .. } => format!("weights {nudge:?} None"),
    };
    format!("{:?}", (what, matchups.iter().map(matchup).collect::<Vec<_>>(), battles))
}

/// Of what a config can change in a study.
pub fn defaults(seed: i64, ai: &[Ai; 2], budget: Budget, teams: Option<&str>) -> String {
    let budget = if let Budget::Count(count) = budget { format!("Count({count})") } else { "Usual".into() };
    format!("({seed}, {}, {budget}, {teams:?})", levels(ai))
}

fn levels(ais: &[Ai; 2]) -> String {
    list(ais, |ai| match ai {
        Ai::Level(Level::Easy) => "Easy".into(),
        Ai::Level(Level::Normal) => "Normal".into(),
        Ai::Level(Level::Hard) => "Hard".into(),
        Ai::Level(Level::FirstUsable) => "FirstUsable".into(),
        Ai::Level(Level::Search(playouts)) => format!("Search({playouts})"),
        // No shard of this version was played by one.
        other => other.name(),
    })
}

fn matchup(Matchup { version, teams, ai, fields, seed, one_way, level, .. }: &Matchup) -> String {
    let fields = list(fields, |&(field, side)| {
        let side = match side {
            StartSide::Both => "Both",
            StartSide::First => "First",
            StartSide::Second => "Second",
        };
        format!("({}, {side})", id("FieldId", field))
    });
    let teams = list(teams, |team: &NamedTeam| {
        format!("Entrant {{ name: {:?}, squad: {} }}", team.name(), source(&team.source))
    });
    format!("({:?}, {teams}, {}, {fields}, {seed}, {one_way}, {level:?})", version.digest(), levels(ai))
}

fn source(team: &TeamSource) -> String {
    match *team {
        TeamSource::Fixed(team) => format!("Fixed(Team {{ members: {} }})", list(&team.members, member)),
        TeamSource::Random => "Random".into(),
        TeamSource::Lone(species) => format!("Lone({})", id("SpeciesId", species)),
        TeamSource::AnyBut(species) => format!("AnyBut({})", id("SpeciesId", species)),
        TeamSource::OneOf(teams) => format!("OneOf({})", list(teams, source)),
        // No shard of this format has such a team, so any text that none has will do.
        TeamSource::Matched(_) | TeamSource::Meta(..) | TeamSource::Campaign(_) => "Matched".into(),
    }
}

fn member(member: &Member) -> String {
    let Member { species, names, level, form, .. } = member;
    let (plain, with_side) = (id("Sym", names.plain), list(names.with_side, |name| id("Sym", name)));
    format!(
        "Member {{ species: {}, names: Names {{ plain: {plain}, with_side: {with_side} }}, level: {level}, \
         ability: {}, item: {}, attachment: {}, moves: {}, points: {}, form: {form:?}, slot: {}, nudge: None }}",
        id("SpeciesId", *species),
        optional(member.ability.map(|ability| id("AbilityId", ability))),
        optional(member.item.map(|item| id("ItemId", item))),
        optional(member.attachment.map(|status| id("StatusId", status))),
        list(&member.moves, |&known| id("MoveId", known)),
        list(&member.points, |&(stat, points)| format!("({}, {points})", id("StatId", stat))),
        optional(member.slot.map(|cell| format!("Cell {{ column: {}, row: {} }}", cell.column, cell.row))),
    )
}

fn id(kind: &str, id: impl Id) -> String {
    format!("{kind}({})", id.index() + 1)
}

fn optional(text: Option<String>) -> String {
    text.map_or("None".into(), |text| format!("Some({text})"))
}

fn list<T>(items: impl IntoIterator<Item = T>, text: impl Fn(T) -> String) -> String {
    format!("[{}]", items.into_iter().map(text).collect::<Vec<_>>().join(", "))
}

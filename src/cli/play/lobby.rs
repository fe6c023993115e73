//! The questions before a battle. Each gives `None` if the player quits.

use std::io;

use tiltyard_game::ir::{Field, Game, SIDE_NAMES};
use tiltyard_game::vocabulary::{FieldScope, StartSide, USUAL_PLAYOUTS, Word};
use tiltyard_player::Level;
use tiltyard_report::short;
use tiltyard_study::Version;
use tiltyard_study::teams::{RANDOM, TeamSpec};

use super::Console;

/// A party and its enemies, if the game has any. The inner `None` is a battle between two teams.
pub fn adventure(console: &mut Console, version: &Version) -> io::Result<Option<Option<[TeamSpec; 2]>>> {
    let all = version.adventures();
    if all.is_empty() {
        return Ok(Some(None));
    }
    let names = all.iter().map(|[party, enemies]| match enemies {
        TeamSpec::Campaign(name) => format!("the campaign {name}"),
        _ => format!("{party} against {enemies}"),
    });
    let names: Vec<_> = names.chain(["a battle between two teams".into()]).collect();
    Ok(console.choose("What do you want to play?", &names)?.map(|at| all.get(at).cloned()))
}

/// The inner `None` is a second person.
pub fn opponent(console: &mut Console) -> io::Result<Option<Option<Level>>> {
    let levels = [
        Some(Level::Expert),
        Some(Level::Easy),
        Some(Level::Hard),
        Some(Level::FirstUsable),
        None,
        Some(Level::Search(USUAL_PLAYOUTS)),
        Some(Level::Normal),
    ];
    let names = levels.map(|level| level.map_or("a second person", Level::word).to_string());
    Ok(console.choose("Who plays the other side?", &names)?.map(|at| levels[at]))
}

pub fn teams(console: &mut Console, version: &Version) -> io::Result<Option<[TeamSpec; 2]>> {
    let game = version.compiled.game.iter().filter(|_| !version.input.dialect.is_native());
    let monsters =
        game.flat_map(|game| game.allowed.species.iter().map(|&id| &game.texts[game.species[id].id]));
    let names: Vec<_> = version
        .valid_teams()
        .map(|(stem, _)| stem)
        .chain([RANDOM])
        .chain(monsters)
        .map(String::from)
        .collect();
    let mut teams = <[TeamSpec; 2]>::default();
    for (team, side) in teams.iter_mut().zip(SIDE_NAMES) {
        let Some(at) = console.choose(&format!("Which team does {side} field?"), &names)? else {
            return Ok(None);
        };
        *team = TeamSpec::named(&names[at]);
    }
    Ok(Some(teams))
}

/// As `--fields` takes them. A group is one question, and so is each field without one.
pub fn fields(console: &mut Console, game: &Game) -> io::Result<Option<Vec<String>>> {
    let name = |field: &Field| game.texts[field.passive.label.name].to_string();
    let mut questions: Vec<Vec<&Field>> = Vec::new();
    for field in game.fields.iter().filter(|field| field.selectable) {
        match questions.iter_mut().find(|fields| field.group.is_some() && fields[0].group == field.group) {
            Some(group) => group.push(field),
            None => questions.push(vec![field]),
        }
    }
    if questions.is_empty() {
        return Ok(Some(Vec::new()));
    }
    let fixed: Vec<_> =
        game.rules.start_fields.iter().map(|start| short(&name(&game.fields[start.field]))).collect();
    if !fixed.is_empty() {
        writeln!(console.out, "\nEvery battle starts with {}.", fixed.join(", "))?;
    }
    match console.choose("Starting fields", &["no more".into(), "pick some".into()])? {
        Some(1) => {}
        other => return Ok(other.map(|_| Vec::new())),
    }
    let mut picked = Vec::new();
    for fields in questions {
        let (title, options): (_, Vec<_>) = match fields[0].group {
            Some(group) => (
                format!("Which field of the group {}", &game.texts[group]),
                ["none".into()].into_iter().chain(fields.iter().map(|field| name(field))).collect(),
            ),
            None => (name(fields[0]), vec!["no".into(), "yes".into()]),
        };
        let Some(at) = console.choose(&format!("{title}?"), &options)? else { return Ok(None) };
        let Some(field) = at.checked_sub(1).map(|at| fields[at]) else { continue };
        let sides = ["both", SIDE_NAMES[0], SIDE_NAMES[1]].map(String::from);
        let side =
            if field.scope == FieldScope::Side { console.choose("On whose side?", &sides)? } else { Some(0) };
        let id = &game.texts[field.passive.label.id];
        picked.push(match side {
            None => return Ok(None),
            Some(0) => id.into(),
            Some(at) => format!("{id}:{}", StartSide::ALL[at].text()),
        });
    }
    Ok(Some(picked))
}

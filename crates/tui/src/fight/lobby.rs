//! Who meets whom.

use std::path::Path;
use std::time::SystemTime;

use tiltyard_compile::catalog::Catalog;
use tiltyard_game::vocabulary::{Kind, Level};
use tiltyard_study::teams::{RANDOM, TeamSpec};
use tiltyard_study::{MatchupSpec, Version};
use tiltyard_words::{Language, say};

use super::local::fight;
use crate::browse;
use crate::edition::{Edition, description};
use crate::studies::LEVELS;
use crate::ui::{Cursor, Lines, Page, Press, Row, Step, Ui};

pub struct Lobby<'a> {
    pub version: &'a Version,
    /// The game's.
    pub folder: &'a Path,
    pub spec: MatchupSpec,
    /// By team.
    pub people: [bool; 2],
    /// Where the last battle is saved on leaving.
    pub log: Option<&'a Path>,
    /// Whether the match-up is given, so that the battle begins at once.
    pub is_settled: bool,
    /// Whether every battle is to have the spec's seed.
    pub keeps_seed: bool,
}

pub fn in_workbench(ui: &mut Ui, edition: &Edition, team: Option<&str>) -> Step<()> {
    let mut spec = MatchupSpec {
        one_way: true,
        ai: [Level::Normal.into(), Level::Normal.into()],
        ..MatchupSpec::default()
    };
    let (version, folder) = (edition.version(), &edition.folder.path);
    team.into_iter().for_each(|team| spec.teams[0] = TeamSpec::Saved(team.into()));
    play(
        ui,
        Lobby {
            version,
            folder,
            spec,
            people: [true, false],
            log: None,
            is_settled: false,
            keeps_seed: false,
        },
    )
}

/// Those that a player may bring.
pub fn teams(version: &Version) -> Vec<TeamSpec> {
    let game = version.compiled.game.iter().filter(|_| !version.input.dialect.is_native());
    let monsters =
        game.flat_map(|game| game.allowed.species.iter().map(|&id| &game.texts[game.species[id].id]));
    version.valid_teams().map(|(stem, _)| stem).chain([RANDOM]).chain(monsters).map(TeamSpec::named).collect()
}

fn team_row(language: Language, team: &TeamSpec) -> String {
    match team {
        TeamSpec::Campaign(name) => say!(language, "bench-the-campaign", name),
        _ if *team == TeamSpec::default() => language.text("bench-a-random-team").into(),
        _ => team.to_string(),
    }
}

fn team_details(catalog: &Catalog, language: Language, team: &TeamSpec) -> Lines {
    let (kind, id) = match team {
        TeamSpec::Campaign(name) => (Kind::Campaign, name.clone()),
        _ => (Kind::Team, team.to_string()),
    };
    if catalog.all(kind).contains_key(&id) { description(catalog, language, kind, &id) } else { Vec::new() }
}

pub fn pick_team(ui: &mut Ui, catalog: &Catalog, all: &[TeamSpec]) -> Step<Option<TeamSpec>> {
    let list = |language: Language| {
        (
            language.text("bench-which-team").into(),
            all.iter().map(|team| Row::of(team_row(language, team))).collect(),
        )
    };
    Ok(ui
        .pick(0, &list, &|language, at| team_details(catalog, language, &all[at]))?
        .map(|at| all[at].clone()))
}

pub fn play(ui: &mut Ui, mut lobby: Lobby) -> Step<()> {
    let Some(game) = ui.or_tell(lobby.version.game())? else { return Ok(()) };
    let (catalog, adventures, mut cursor) =
        (Catalog::new(&lobby.version.input), lobby.version.adventures(), Cursor::default());
    let fields: Vec<_> = game
        .fields
        .iter()
        .filter(|field| field.selectable)
        .map(|field| &game.texts[field.passive.label.id])
        .collect();
    if let Some(first) =
        adventures.first().filter(|_| !lobby.is_settled && lobby.spec.teams == <[TeamSpec; 2]>::default())
    {
        lobby.spec.teams = first.clone();
    }
    loop {
        let (language, spec) = (ui.language, &mut lobby.spec);
        let opponent = if lobby.people[1] {
            language.text("bench-a-second-person").into()
        } else {
            language.term("level", &spec.ai[1].name()).to_string()
        };
        let mut rows = vec![
            Row::of(language.text("bench-begin")),
            Row::new(language.text("bench-your-team"), team_row(language, &spec.teams[0])),
            Row::new(language.text("bench-the-other-team"), team_row(language, &spec.teams[1])),
            Row::new(language.text("bench-played-by"), opponent),
        ];
        let is_on = |id: &str| spec.fields.iter().any(|own| own == id);
        rows.extend(fields.iter().map(|id| {
            Row::new(
                browse::row(&catalog, Kind::Field, id).label,
                if is_on(id) { language.text("bench-yes") } else { language.text("bench-no") },
            )
        }));
        let details = match cursor.current(&rows) {
            Some(at @ 4..) => description(&catalog, language, Kind::Field, fields[at - 4]),
            at => team_details(&catalog, language, &spec.teams[usize::from(at == Some(2))]),
        };
        let page = Page {
            title: language.text("bench-fight-2").into(),
            rows,
            details,
            keys: vec![("Enter", language.text("bench-choose"))],
            ..Page::default()
        };
        match if lobby.is_settled { Press::Enter(0) } else { ui.show(&mut cursor, &page)? } {
            Press::Enter(0) => {
                if !lobby.keeps_seed {
                    spec.seed = SystemTime::UNIX_EPOCH
                        .elapsed()
                        .map_or(1, |time| (time.as_micros() % 1_000_000) as i64);
                }
                fight(ui, &lobby)?;
                if lobby.is_settled {
                    return Ok(());
                }
            }
            Press::Enter(at @ (1 | 2)) => {
                let enemies = adventures.iter().map(|[_, enemies]| enemies.clone()).filter(|_| at == 2);
                let all: Vec<_> = enemies.chain(teams(lobby.version)).collect();
                pick_team(ui, &catalog, &all)?.into_iter().for_each(|team| spec.teams[at - 1] = team);
            }
            Press::Enter(3) => {
                let list = |language: Language| {
                    let levels = LEVELS.iter().map(|level| language.term("level", level.word()));
                    (
                        language.text("bench-played-by").into(),
                        levels.chain([language.text("bench-a-second-person")]).map(Row::of).collect(),
                    )
                };
                if let Some(at) = ui.pick(0, &list, &|_, _| Vec::new())? {
                    lobby.people[1] = at == LEVELS.len();
                    spec.ai[1] = LEVELS.get(at).copied().unwrap_or(Level::Normal).into();
                }
            }
            Press::Enter(at) if is_on(fields[at - 4]) => spec.fields.retain(|id| id != fields[at - 4]),
            Press::Enter(at) => spec.fields.push(fields[at - 4].into()),
            Press::Back => return Ok(()),
            _ => {}
        }
    }
}

//! Studies of the game as it has been edited.

use tiltyard_game::vocabulary::{Ai, Kind, Level};
use tiltyard_project::setup::{Conditions, Teams};
use tiltyard_project::studies::{Campaign, Coverage, Matrix, Meta, Report, Simulate, Size, Spar, Study};
use tiltyard_project::{Error, Host, Request};
use tiltyard_study::teams::{RANDOM, TeamSpec};
use tiltyard_words::say;

use crate::edition::Edition;
use crate::ui::{Cursor, Page, Press, Row, Step, Ui, bold, dim, line, plain};
use crate::workspace::Workspace;

pub const LEVELS: [Level; 4] = [Level::Easy, Level::Normal, Level::Hard, Level::Expert];
/// Against each opponent.
const SPAR_BATTLES: u64 = 400;

fn study(edition: &Edition, level: Level) -> Study {
    Study {
        conditions: Conditions { ai: Some(Ai::both(level)), ..Conditions::default() },
        ..Study::of(edition.snapshot())
    }
}

pub fn menu(ui: &mut Ui, workspace: &Workspace) -> Step<()> {
    let (mut cursor, mut level) = (Cursor::default(), LEVELS.len() - 1);
    loop {
        let (language, own) = (ui.language, study(&workspace.now, LEVELS[level]));
        let study = || own.clone();
        let mut all: Vec<(String, Request)> = vec![
            (
                language.text("bench-who-is-too-strong-or").into(),
                Report { study: study(), exploit: false }.into(),
            ),
            (language.text("bench-what-will-players-field").into(), Meta { study: study() }.into()),
            (
                language.text("bench-which-team-beats-which").into(),
                Matrix { study: study(), ..Matrix::default() }.into(),
            ),
            (
                language.text("bench-what-never-runs").into(),
                Coverage { study: study(), ..Coverage::default() }.into(),
            ),
        ];
        all.extend(workspace.now.catalog.ids(Kind::Campaign).map(|name| {
            (
                say!(language, "bench-how-hard-is", name),
                Campaign { study: study(), name: Some(name.into()), ..Campaign::default() }.into(),
            )
        }));
        let details = vec![
            line(say!(
                language,
                "bench-played-by-level",
                level = language.term("level", LEVELS[level].word())
            )),
            dim(language.text("bench-the-expert-first-learns-the")),
        ];
        let (rows, keys) = (
            all.iter().map(|(name, _)| Row::of(name)).collect(),
            vec![("Enter", language.text("bench-run")), ("←→", language.text("bench-player"))],
        );
        match ui.show(
            &mut cursor,
            &Page {
                title: workspace.title(language.text("bench-study")),
                rows,
                details,
                keys,
                ..Page::default()
            },
        )? {
            Press::Enter(at) => run(ui, &all[at].1)?,
            Press::Sideways(way) => level = level.saturating_add_signed(way).min(LEVELS.len() - 1),
            Press::Back => return Ok(()),
            _ => {}
        }
    }
}

fn run(ui: &mut Ui, request: &Request) -> Step<()> {
    let text = ui.wait(|host| {
        let answer = tiltyard_project::run(request, host)?;
        Ok(plain(|out| answer.writeup().into_iter().try_for_each(|writeup| writeup.document.write_text(out))))
    })?;
    text.map_or(Ok(()), |text| ui.read(&|_| (format!("tiltyard {}", request.name()), text.clone())))
}

/// A species against the cast, or a team against each saved one.
pub fn spar(ui: &mut Ui, edition: &Edition, kind: Kind, id: &str) -> Step<()> {
    let study = Study { size: Size::Count(SPAR_BATTLES), ..study(edition, Level::Hard) };
    if kind == Kind::Species {
        return run(ui, &Spar { study, species: id.into(), ..Spar::default() }.into());
    }
    if kind != Kind::Team {
        return Ok(());
    }
    let others: Vec<_> = edition
        .version()
        .valid_teams()
        .map(|(stem, _)| stem)
        .filter(|&stem| stem != id)
        .chain([RANDOM])
        .collect();
    let against = |other: &str, host: &dyn Host| {
        let matchups = Teams::Pair([TeamSpec::Saved(id.into()), TeamSpec::named(other)]).into();
        let simulated =
            tiltyard_project::run(&Simulate { study: study.clone(), matchups, ..Simulate::default() }, host)?;
        Ok::<_, Error>(
            simulated
                .summary()
                .map(|own| [own.score, own.interval[0], own.interval[1]].map(|share| 100.0 * share))
                .unwrap_or_default(),
        )
    };
    let Some(scores) =
        ui.wait(|host| others.iter().map(|other| against(other, host)).collect::<Result<Vec<_>, _>>())?
    else {
        return Ok(());
    };
    ui.read(&|language| {
        let rows = others
            .iter()
            .zip(&scores)
            .map(|(other, [score, low, high])| line(format!("{score:>5.1}%  ({low:.0}–{high:.0})  {other}")));
        let aside = dim(say!(language, "bench-battles-against-each-with-hard", battles = SPAR_BATTLES));
        (
            id.into(),
            [bold(language.text("bench-its-score-against-each-team"))]
                .into_iter()
                .chain(rows)
                .chain([aside])
                .collect(),
        )
    })
}

//! The first screen: choose a game, or make one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tiltyard_author::templates::{QUESTIONS, Template};
use tiltyard_compile::dialect::Dialect;
use tiltyard_project::authoring::New;
use tiltyard_project::files::Finder;
use tiltyard_project::setup::Folder;

use crate::edit::{answer, question_row};
use crate::game;
use crate::ui::{Cursor, Page, Press, Row, Step, Ui, line};
use crate::workspace::Workspace;

/// It lists the games in and just under that folder.
pub fn home(ui: &mut Ui, here: &Path, dialect: Option<Dialect>) -> Step<()> {
    let (mut cursor, mut games) = (Cursor::default(), Finder { dialect }.setups_near(here));
    loop {
        let language = ui.language;
        let shown = games.iter().map(|path| match path.strip_prefix(here).unwrap_or(path) {
            own if own.as_os_str().is_empty() => Row::of(language.text("bench-this-folder")),
            own => Row::of(own.to_string_lossy()),
        });
        let rows = shown
            .chain(
                [language.text("bench-make-a-new-game"), language.text("bench-open-another-folder")]
                    .map(Row::of),
            )
            .collect();
        let details = vec![line(language.text("bench-choose-a-game-to-browse"))];
        let page = Page {
            title: "tiltyard".into(),
            rows,
            details,
            keys: vec![("Enter", language.text("bench-open")), ("q", language.text("bench-quit"))],
            ..Page::default()
        };
        let path = match ui.show(&mut cursor, &page)? {
            Press::Enter(at) if at < games.len() => Some(games[at].clone()),
            Press::Enter(at) if at == games.len() => new_game(ui, here)?,
            Press::Enter(_) => ui
                .ask("", &|language| language.text("bench-which-folder").into())?
                .map(|typed| here.join(typed)),
            Press::Back | Press::Letter('q') => return Ok(()),
            _ => None,
        };
        if let Some(path) = path
            && let Some(mut workspace) = ui.or_tell(Workspace::open(Folder { path, dialect }))?
        {
            game::menu(ui, &mut workspace)?;
            games = Finder { dialect }.setups_near(here);
        }
    }
}

/// Gives its folder.
fn new_game(ui: &mut Ui, here: &Path) -> Step<Option<PathBuf>> {
    let Some(name) = ui.ask("", &|language| language.text("bench-the-new-game-name-which").into())? else {
        return Ok(None);
    };
    let (mut cursor, folder) = (Cursor::default(), here.join(&name));
    let mut answers: BTreeMap<_, _> =
        QUESTIONS.iter().map(|question| (question.flag.clone(), question.recommended())).collect();
    loop {
        let language = ui.language;
        let starts =
            [language.text("bench-make-it-with-these-rules"), language.text("bench-make-a-dungeon-instead")]
                .map(Row::of);
        let questions: Vec<_> = QUESTIONS
            .iter()
            .map(|question| question_row(language, question, Some(&answers[&question.flag])))
            .collect();
        let rows: Vec<_> =
            starts.iter().cloned().chain(questions.iter().map(|(row, _)| row.clone())).collect();
        let details = match cursor.current(&rows) {
            Some(1) => vec![line(language.text("bench-a-party-with-mp-and"))],
            Some(at @ 2..) => questions[at - 2].1.clone(),
            _ => vec![line(language.text("bench-it-starts-with-a-few"))],
        };
        let request = match ui.show(
            &mut cursor,
            &Page {
                title: name.clone(),
                rows,
                details,
                keys: vec![("Enter", language.text("bench-choose"))],
                ..Page::default()
            },
        )? {
            Press::Enter(0) => New { answers: answers.clone(), ..New::default() },
            Press::Enter(1) => New { template: Some(Template::Dungeon), ..New::default() },
            Press::Enter(at) => {
                let question = &QUESTIONS[at - 2];
                let given = answer(ui, question, Some(&answers[&question.flag]))?;
                answers.extend(given.map(|given| (question.flag.clone(), given)));
                continue;
            }
            Press::Back => return Ok(None),
            _ => continue,
        };
        let request = New { folder: folder.clone(), ..request };
        if ui.wait(|host| tiltyard_project::run(&tiltyard_project::run(&request, host)?, host))?.is_some() {
            return Ok(Some(folder));
        }
    }
}

//! A game's files as forms and as raw text, and the findings in them.

use tiltyard_compile::edit::roots;
use tiltyard_syntax::diagnostic::Severity;
use tiltyard_syntax::source::Content;

use super::fields::fitted;
use super::form::Form;
use super::place::Place;
use crate::ui::{Cursor, Page, Press, Row, Step, Ui, bold, dim, line};
use crate::workspace::Workspace;

/// Where a text is opened.
pub enum Start {
    /// From 1.
    Line(usize),
    Offset(usize),
}

pub fn text(ui: &mut Ui, workspace: &mut Workspace, file: &str, start: Start) -> Step<()> {
    let Some(at) = workspace.now.draft.0.files.iter().position(|(path, _)| path == file) else {
        return Ok(());
    };
    let (language, before) = (ui.language, workspace.now.draft.clone());
    let content = &before.0.files[at].1;
    if matches!(content, Content::TooLarge) {
        ui.notice = language.text("bench-the-file-is-too-large").into();
        return Ok(());
    }
    let first = match start {
        Start::Line(number) => number.saturating_sub(1),
        Start::Offset(offset) => content.text().get(..offset).map_or(0, |above| above.matches('\n').count()),
    };
    ui.edit_text(file, content.text(), first, &mut |language, text| {
        let mut draft = before.clone();
        if text != content.text() {
            draft.0.files[at].1 = Content::Text(text.into());
        }
        workspace.set(draft);
        let here = workspace.now.findings().iter().filter(|finding| finding.file == file).take(2);
        let here =
            here.map(|finding| line(format!("{}:{}: {}", finding.line, finding.column, finding.message)));
        [bold(workspace.now.verdict(language))].into_iter().chain(here).collect()
    })
}

/// The form of the whole file, if it has one.
pub fn form(ui: &mut Ui, workspace: &mut Workspace, file: &str) -> Step<()> {
    let draft = &workspace.now.draft;
    let place = roots(&draft.0).iter().find(|root| root.file == file).map(|root| Place::of_file(&root.name));
    match place.and_then(|place| Some((place.find(draft)?, place))) {
        Some((found, place)) => Form { place, shape: fitted(found.shape, &found.value) }.run(ui, workspace),
        None => text(ui, workspace, file, Start::Line(1)),
    }
}

pub fn files(ui: &mut Ui, workspace: &mut Workspace) -> Step<()> {
    let mut cursor = Cursor::default();
    loop {
        let (language, all) = (ui.language, &workspace.now.draft.0.files);
        let rows: Vec<_> = all.iter().map(|(path, _)| Row::of(path)).collect();
        let current = cursor.current(&rows).map(|at| all[at].0.clone());
        let details = current
            .as_ref()
            .and_then(|path| workspace.now.draft.text(path))
            .unwrap_or_default()
            .lines()
            .take(200)
            .map(dim)
            .collect();
        let keys = vec![
            ("Enter", language.text("bench-edit")),
            ("t", language.text("bench-text")),
            ("^S", language.text("bench-save")),
        ];
        match (
            ui.show(
                &mut cursor,
                &Page {
                    title: workspace.title(language.text("bench-files")),
                    rows,
                    details,
                    keys,
                    ..Page::default()
                },
            )?,
            current,
        ) {
            (Press::Enter(_), Some(file)) => form(ui, workspace, &file)?,
            (Press::Letter('t'), Some(file)) => text(ui, workspace, &file, Start::Line(1))?,
            (Press::Save, _) => _ = workspace.save(ui)?,
            (Press::Back, _) => return Ok(()),
            _ => {}
        }
    }
}

pub fn findings(ui: &mut Ui, workspace: &mut Workspace) -> Step<()> {
    let mut cursor = Cursor::default();
    loop {
        let (language, all) = (ui.language, workspace.now.findings());
        let mark = |severity| match severity {
            Severity::Error => language.text("bench-error"),
            Severity::Warning => language.text("bench-warning"),
            _ => language.text("bench-note"),
        };
        let rows: Vec<_> =
            all.iter().map(|finding| Row::new(mark(finding.severity), &finding.message)).collect();
        let details = match cursor.current(&rows).map(|at| &all[at]) {
            Some(own) => vec![
                bold(format!("{}:{}:{}", own.file, own.line, own.column)),
                line(&own.message),
                dim(own.rule),
            ],
            None => vec![line(workspace.now.verdict(language))],
        };
        let keys = vec![("Enter", language.text("bench-go-to-it"))];
        match ui.show(
            &mut cursor,
            &Page {
                title: workspace.title(language.text("bench-findings")),
                rows,
                details,
                keys,
                ..Page::default()
            },
        )? {
            Press::Enter(at) => {
                let (file, number) = (all[at].file.clone(), all[at].line);
                text(ui, workspace, &file, Start::Line(number))?;
            }
            Press::Save => _ = workspace.save(ui)?,
            Press::Back => return Ok(()),
            _ => {}
        }
    }
}

//! The questions that make a native game's rules.

use tiltyard_author::templates::{Alternative, QUESTIONS, Question};
use tiltyard_compile::parts::DataFile;
use tiltyard_words::Language;

use super::files;
use crate::ui::{Cursor, Lines, Page, Press, Row, Step, Ui, bold, line};
use crate::workspace::Workspace;

fn wording(language: Language, question: &Question) -> &str {
    language.known_term("question", &question.flag).unwrap_or(&question.ask)
}

fn meaning<'a>(language: Language, question: &Question, alternative: &'a Alternative) -> &'a str {
    language
        .known_term("answer", &format!("{}-{}", question.flag, alternative.id))
        .unwrap_or(&alternative.help)
}

/// With its details. `current` is `None` for a rule that was written by hand.
pub fn question_row(language: Language, question: &Question, current: Option<&str>) -> (Row, Lines) {
    let chosen = question.alternatives.iter().find(|own| Some(&*own.id) == current);
    let words = chosen
        .map(|own| meaning(language, question, own))
        .or(current)
        .unwrap_or(language.text("bench-written-by-hand"));
    (Row::of(wording(language, question)), vec![bold(wording(language, question)), line(words)])
}

pub fn answer(ui: &mut Ui, question: &Question, current: Option<&str>) -> Step<Option<String>> {
    let all = &question.alternatives;
    if all.is_empty() {
        return ui.ask(current.unwrap_or_default(), &|language| wording(language, question).into());
    }
    let list = |language| {
        (
            wording(language, question).into(),
            all.iter().map(|own| Row::new(&own.id, meaning(language, question, own))).collect(),
        )
    };
    let start = all.iter().position(|own| Some(&*own.id) == current).unwrap_or(0);
    Ok(ui
        .pick(start, &list, &|language, at| vec![line(meaning(language, question, &all[at]))])?
        .map(|at| all[at].id.clone()))
}

pub fn rules(ui: &mut Ui, workspace: &mut Workspace) -> Step<()> {
    let mut cursor = Cursor::default();
    loop {
        let language = ui.language;
        let answers: Vec<_> =
            QUESTIONS.iter().map(|question| question.current(&workspace.now.catalog)).collect();
        let questions = QUESTIONS
            .iter()
            .zip(&answers)
            .map(|(question, current)| question_row(language, question, current.as_deref()));
        let others =
            [language.text("bench-every-rule-one-by-one"), language.text("bench-the-chart-of-types")]
                .map(|name| (Row::of(name), Lines::new()));
        let (rows, mut all): (Vec<_>, Vec<_>) = questions.chain(others).unzip();
        let mut details = cursor.current(&rows).map(|at| all.swap_remove(at)).unwrap_or_default();
        details.extend(workspace.now.finding_lines(language, ""));
        let keys = vec![("Enter", language.text("bench-change")), ("^S", language.text("bench-save"))];
        match ui.show(
            &mut cursor,
            &Page {
                title: workspace.title(language.text("bench-rules")),
                rows,
                details,
                keys,
                ..Page::default()
            },
        )? {
            Press::Enter(at) if at < answers.len() => {
                let replaces = |language: Language| {
                    (language.text("bench-replace-the-rule-that-was").into(), Lines::new())
                };
                if let Some(given) = answer(ui, &QUESTIONS[at], answers[at].as_deref())?
                    && (answers[at].is_some() || ui.confirm(&replaces)?)
                {
                    let mut draft = workspace.now.draft.clone();
                    ui.or_tell(draft.answer(&QUESTIONS[at], &given))?
                        .into_iter()
                        .for_each(|()| workspace.set(draft.clone()));
                }
            }
            Press::Enter(at) => {
                let file = workspace.now.draft.path_of(if at == answers.len() {
                    DataFile::Rules
                } else {
                    DataFile::Types
                });
                files::form(ui, workspace, &file)?;
            }
            Press::Save => _ = workspace.save(ui)?,
            Press::Back => return Ok(()),
            _ => {}
        }
    }
}

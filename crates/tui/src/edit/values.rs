//! Asks for one value of a form, in the way that suits its shape.

use serde_json::Value;
use tiltyard_author::describe::when;
use tiltyard_compile::catalog::texts;
use tiltyard_compile::edit::read_typed;
use tiltyard_game::vocabulary::{Event, Kind, Shape, Word};
use tiltyard_words::Language;

use super::fields::Field;
use super::form::{Form, set};
use crate::browse;
use crate::edition::{Edition, description};
use crate::ui::{Cursor, Page, Press, Row, Step, Ui, line};
use crate::workspace::Workspace;

/// `row` is the field's in the form.
pub fn change(ui: &mut Ui, workspace: &mut Workspace, form: &Form, row: usize, field: &Field) -> Step<()> {
    let (now, old) = (&workspace.now, field.setting());
    let title =
        |language| form.fields(now, language).get(row).map(|own| own.label.clone()).unwrap_or_default();
    let new = match *field.shape {
        Shape::Bool => Some((old != true).into()),
        Shape::Reference(kind) if !now.catalog.all(kind).is_empty() => {
            pick_id(ui, now, kind, &browse::ids(&now.catalog, kind), old.as_str(), &title)?.map(Value::from)
        }
        Shape::List(&Shape::Reference(kind)) if !now.catalog.all(kind).is_empty() => {
            let options = browse::ids(&now.catalog, kind);
            return several(ui, workspace, form, field, kind, &options);
        }
        Shape::Word(words) => {
            let meaning = |language, text: &str| {
                Event::find(text)
                    .filter(|_| words.name == Event::LIST.name)
                    .map_or("", |event| when(language, event))
            };
            let list = |language| {
                (
                    title(language),
                    words.texts.iter().map(|&text| Row::new(text, meaning(language, text))).collect(),
                )
            };
            let start = old.as_str().and_then(|text| words.position(text)).unwrap_or(0);
            ui.pick(start, &list, &|_, at| vec![line(words.helps[at])])?.map(|at| words.texts[at].into())
        }
        _ => typed(ui, workspace, form, row, field)?,
    };
    new.filter(|new| *new != old)
        .map_or(Ok(()), |new| set(ui, workspace, &form.place.below(field.step.clone()), new))
}

/// One of some entries, each with its description.
pub fn pick_id(
    ui: &mut Ui,
    edition: &Edition,
    kind: Kind,
    ids: &[String],
    old: Option<&str>,
    title: &dyn Fn(Language) -> String,
) -> Step<Option<String>> {
    let list =
        |language| (title(language), ids.iter().map(|id| browse::row(&edition.catalog, kind, id)).collect());
    let start = ids.iter().position(|id| Some(&**id) == old).unwrap_or(0);
    Ok(ui
        .pick(start, &list, &|language, at| description(&edition.catalog, language, kind, &ids[at]))?
        .map(|at| ids[at].clone()))
}

/// The form is made again at each key, as it would be with what has been typed.
fn typed(ui: &mut Ui, workspace: &Workspace, form: &Form, row: usize, field: &Field) -> Step<Option<Value>> {
    let (place, now, old) = (form.place.below(field.step.clone()), &workspace.now, field.text());
    let read = |text: &str| match field.shape {
        _ if text == old => field.value.clone(),
        _ if text.trim().is_empty() => Value::Null,
        Shape::Text | Shape::Message(_) => text.into(),
        shape => read_typed(text.trim(), shape),
    };
    let page = |language, text: &str| {
        // An item that is emptied keeps its row until that is accepted.
        let value =
            Some(read(text)).filter(|value| !value.is_null() || field.key.is_some()).unwrap_or("".into());
        let (trial, mut cursor) =
            (place.with(&now.draft, value).map(|draft| now.with(draft)), Cursor::default());
        cursor.row = row;
        let page = form.page(workspace, trial.as_ref().unwrap_or(now), language, &cursor);
        if page.rows.is_empty() { Page { rows: vec![Row::of(text)], ..page } } else { page }
    };
    Ok(ui.ask_line(&old, row, &page)?.filter(|text| *text != old).map(|text| read(&text)))
}

/// Any of some entries, in the order in which they are chosen.
pub fn several(
    ui: &mut Ui,
    workspace: &mut Workspace,
    form: &Form,
    field: &Field,
    kind: Kind,
    options: &[String],
) -> Step<()> {
    let (place, mut cursor) = (form.place.below(field.step.clone()), Cursor::picker(0));
    let strays = texts(&field.value).filter(|id| options.iter().all(|own| own != id));
    let options: Vec<_> = options.iter().map(String::as_str).chain(strays).collect();
    loop {
        let (language, now) = (ui.language, &workspace.now);
        let value = place.value(&now.draft);
        let mut chosen: Vec<_> = texts(&value).collect();
        let rows = options.iter().map(|id| {
            let (mark, row) = (chosen.iter().position(|own| own == id), browse::row(&now.catalog, kind, id));
            Row::new(
                format!("[{}] {}", mark.map_or(" ".into(), |at| (at + 1).to_string()), row.label),
                row.value,
            )
        });
        let (rows, mut details): (Vec<_>, _) = (rows.collect(), now.finding_lines(language, ""));
        details.extend(
            cursor
                .current(&rows)
                .into_iter()
                .flat_map(|at| description(&now.catalog, language, kind, options[at])),
        );
        let title = language.term("key", field.step.as_str().unwrap_or_default());
        let page = Page {
            title: workspace.title(title),
            rows,
            details,
            keys: vec![("Enter", language.text("bench-take-or-drop"))],
            ..Page::default()
        };
        match ui.show(&mut cursor, &page)? {
            Press::Enter(at) => {
                match chosen.iter().position(|&id| id == options[at]) {
                    Some(old) => _ = chosen.remove(old),
                    None => chosen.push(options[at]),
                }
                set(ui, workspace, &place, chosen.into())?;
            }
            Press::Back => return Ok(()),
            _ => {}
        }
    }
}

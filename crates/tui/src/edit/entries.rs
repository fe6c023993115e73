//! Opens, adds, renames and removes whole entries.

use serde_json::json;
use tiltyard_game::vocabulary::Kind;
use tiltyard_project::Error;
use tiltyard_project::authoring::ask::Asker;
use tiltyard_project::authoring::{AuthoringError, NewEntry, remove_from, rename_in};
use tiltyard_words::{Language, say};

use super::fields::fitted;
use super::form::Form;
use super::place::Place;
use super::team::pick_species;
use super::values::pick_id;
use crate::browse;
use crate::ui::{Step, Ui, Watch, line};
use crate::workspace::Workspace;

pub fn entry(ui: &mut Ui, workspace: &mut Workspace, kind: Kind, id: &str) -> Step<()> {
    let (language, draft) = (ui.language, &workspace.now.draft);
    match Place::of_entry(draft, kind, id).and_then(|place| Some((place.find(draft)?.shape, place))) {
        Some((shape, place)) => return Form { place, shape: fitted(shape, &json!({})) }.run(ui, workspace),
        None => ui.notice = language.text("bench-it-has-no-form-of").into(),
    }
    Ok(())
}

/// A new one, or a copy of `model`, whose form then opens. It gives the id.
pub fn add(ui: &mut Ui, workspace: &mut Workspace, kind: Kind, model: Option<&str>) -> Step<Option<String>> {
    let Some(id) = ui.ask("", &|language| language.text("bench-its-id-such-as-ember").into())? else {
        return Ok(None);
    };
    let (now, mut new) =
        (&workspace.now, NewEntry { id: Some(id), from: model.map(String::from), ..NewEntry::default() });
    if kind == Kind::Team && model.is_none() {
        let Some(first) = pick_species(ui, now, None)? else { return Ok(None) };
        new.members.push(first);
    }
    let added = |new: &NewEntry| {
        let mut draft = now.draft.clone();
        new.add_to(Asker::new(&()), &mut draft, kind).map(|()| draft)
    };
    let mut result = added(&new);
    if let Err(Error::Authoring(AuthoringError::NoMoves)) = result {
        let title = |language: Language| language.text("bench-its-first-move").into();
        new.moves = pick_id(ui, now, Kind::Move, &browse::ids(&now.catalog, Kind::Move), None, &title)?;
        result = added(&new);
    }
    let Some(draft) = ui.or_tell(result)? else { return Ok(None) };
    // A dialect may make the id from what was typed.
    let before = browse::ids(&now.catalog, kind);
    workspace.set(draft);
    let made = browse::ids(&workspace.now.catalog, kind).into_iter().find(|id| !before.contains(id));
    made.iter().try_for_each(|id| entry(ui, workspace, kind, id))?;
    Ok(made)
}

/// Wherever it stands. It gives the new id.
pub fn rename(ui: &mut Ui, workspace: &mut Workspace, kind: Kind, id: &str) -> Step<Option<String>> {
    let Some(new) = ui.ask(id, &|language| language.text("bench-its-new-id").into())?.filter(|new| new != id)
    else {
        return Ok(None);
    };
    let (mut draft, watch) = (workspace.now.draft.clone(), Watch::default());
    let renamed =
        rename_in(Asker::new(&watch), &mut draft, &mut workspace.companions, kind, [id, &new], false);
    Ok(ui.or_tell(renamed)?.map(|()| {
        workspace.set(draft);
        ui.notice = watch.notes().join("; ");
        new
    }))
}

/// With its uses, which are shown first.
pub fn remove(ui: &mut Ui, workspace: &mut Workspace, kind: Kind, id: &str) -> Step<()> {
    let (mut draft, watch) = (workspace.now.draft.clone(), Watch::default());
    // A trial lists the uses.
    remove_from(Asker::new(&watch), &mut draft.clone(), &mut Default::default(), kind, id, false).ok();
    let question = |language: Language| {
        (say!(language, "bench-remove-and-its-uses", id), watch.notes().iter().map(line).collect())
    };
    if ui.confirm(&question)?
        && ui
            .or_tell(remove_from(Asker::new(&()), &mut draft, &mut workspace.companions, kind, id, true))?
            .is_some()
    {
        workspace.set(draft);
    }
    Ok(())
}

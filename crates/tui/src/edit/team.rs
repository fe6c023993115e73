//! What a form of a team knows besides its keys: new members, what a species can learn, and places on a board.

use serde_json::{Value, json};
use tiltyard_author::Draft;
use tiltyard_compile::catalog::{items, members, texts};
use tiltyard_game::vocabulary::keys::{member, species, team};
use tiltyard_game::vocabulary::{Key, Kind, Shape};
use tiltyard_project::Error;
use tiltyard_project::authoring::NewEntry;
use tiltyard_project::authoring::ask::Asker;
use tiltyard_words::Language;

use super::fields::Field;
use super::form::{Form, set};
use super::place::Place;
use super::values::{pick_id, several};
use crate::browse;
use crate::edition::Edition;
use crate::ui::{Row, Step, Ui};
use crate::workspace::Workspace;

/// The id of a team that is made only to have its members taken.
const MODEL: &str = "tiltyard_model";

/// The key of a member that names its species.
fn species_key(shape: &Shape) -> Option<&'static Key> {
    match shape {
        Shape::Block(block) => {
            block.keys.iter().copied().find(|key| matches!(key.shape, Shape::Reference(Kind::Species)))
        }
        Shape::OneOf(shapes) => shapes.iter().find_map(species_key),
        _ => None,
    }
}

pub fn is_of_members(form: &Form) -> bool {
    form.place.kind() == Some(Kind::Team)
        && matches!(form.shape, Shape::List(inner) if species_key(inner).is_some())
}

pub fn pick_species(ui: &mut Ui, edition: &Edition, old: Option<&str>) -> Step<Option<String>> {
    let all = browse::ids(&edition.catalog, Kind::Species);
    pick_id(ui, edition, Kind::Species, &all, old, &|language: Language| {
        language.text("bench-which-monster").into()
    })
}

/// The last member of a new team of those species, so that its dialect gives it a legal loadout and a free place.
fn last_member(draft: &Draft, species: Vec<String>) -> Result<Value, Error> {
    let mut draft = draft.clone();
    NewEntry { id: Some(MODEL.into()), members: species, ..NewEntry::default() }.add_to(
        Asker::new(&()),
        &mut draft,
        Kind::Team,
    )?;
    let written =
        Place::of_entry(&draft, Kind::Team, MODEL).map(|place| place.value(&draft)).unwrap_or_default();
    Ok(members(&written).find_map(|(_, list)| items(list).last()).cloned().unwrap_or_default())
}

pub fn new_member(ui: &mut Ui, workspace: &Workspace, form: &Form) -> Step<Option<Value>> {
    let now = &workspace.now;
    let Some(new) = pick_species(ui, now, None)? else { return Ok(None) };
    let own =
        form.place.entry.iter().flat_map(|(kind, id)| items(&now.catalog.get(*kind, id)[team::MEMBERS.name]));
    let species =
        own.filter_map(|one| one[member::SPECIES.name].as_str()).map(String::from).chain([new.clone()]);
    ui.or_tell(last_member(&now.draft, species.collect()).or_else(|_| last_member(&now.draft, vec![new])))
}

/// False if the field is none that a member's species bears on.
pub fn change(ui: &mut Ui, workspace: &mut Workspace, form: &Form, row: usize, field: &Field) -> Step<bool> {
    let Some(key) = species_key(form.shape).filter(|_| form.place.kind() == Some(Kind::Team)) else {
        return Ok(false);
    };
    let (now, place) = (&workspace.now, form.place.below(field.step.clone()));
    let written = form.place.value(&now.draft);
    let own = now.catalog.get(Kind::Species, written[key.name].as_str().unwrap_or_default());
    let learnable = |kind| -> Vec<String> {
        texts(&own[if kind == Kind::Move { species::MOVES.name } else { species::ABILITIES.name }])
            .map(String::from)
            .collect()
    };
    match *field.shape {
        Shape::Reference(Kind::Species) => {
            let Some(new) = pick_species(ui, now, field.value.as_str())?.filter(|new| field.value != **new)
            else {
                return Ok(true);
            };
            let Some(mut fresh) = ui.or_tell(last_member(&now.draft, vec![new]))?.filter(Value::is_object)
            else {
                return Ok(true);
            };
            // What goes with a species is made afresh.
            for key in ["id", member::PLACE.name, member::NICKNAME.name]
                .into_iter()
                .filter(|key| !written[key].is_null())
            {
                fresh[key] = written[key].clone();
            }
            set(ui, workspace, &form.place, fresh)?;
        }
        Shape::List(&Shape::Reference(kind @ (Kind::Move | Kind::Ability)))
            if !learnable(kind).is_empty() =>
        {
            let options = learnable(kind);
            several(ui, workspace, form, field, kind, &options)?;
        }
        Shape::Reference(Kind::Ability) if !learnable(Kind::Ability).is_empty() => {
            let title = |language| form.fields(now, language)[row].label.clone();
            let picked =
                pick_id(ui, now, Kind::Ability, &learnable(Kind::Ability), field.value.as_str(), &title)?;
            picked.map_or(Ok(()), |id| set(ui, workspace, &place, id.into()))?;
        }
        _ if field.step == member::PLACE.name
            && let Some(cell) = pick_cell(ui, now, form, field)? =>
        {
            cell.map_or(Ok(()), |cell| set(ui, workspace, &place, cell))?;
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// The team is drawn as it would stand. The outer `None` is for a game without a board.
fn pick_cell(ui: &mut Ui, now: &Edition, form: &Form, field: &Field) -> Step<Option<Option<Value>>> {
    let Some((board, (_, id))) = now.game().and_then(|game| game.rules.board).zip(form.place.entry.as_ref())
    else {
        return Ok(None);
    };
    let cells: Vec<_> = board.slots().collect();
    let value = |at: usize| match field.shape {
        Shape::Block(block) => {
            block.keys.iter().map(|key| key.name).zip([cells[at].column, cells[at].row]).collect()
        }
        _ => json!([cells[at].column, cells[at].row]),
    };
    let details = |language, at| {
        let trial =
            form.place.below(field.step.clone()).with(&now.draft, value(at)).map(|draft| now.with(draft));
        trial
            .map(|trial| {
                [trial.finding_lines(language, ""), trial.figures(language, Kind::Team, id)].concat()
            })
            .unwrap_or_default()
    };
    let list = |language: Language| {
        (
            language.text("bench-where-does-it-stand").into(),
            cells.iter().map(|cell| Row::of(cell.to_string())).collect(),
        )
    };
    let start = (0..cells.len()).find(|&at| value(at) == field.value).unwrap_or(0);
    Ok(Some(ui.pick(start, &list, &details)?.map(value)))
}

//! Ready-made behaviours, conditions and effects, so that native triggers need no formulas.

use serde_json::{Value, json};
use tiltyard_author::UsablePresets;
use tiltyard_author::describe::{when, whom};
use tiltyard_author::presets::{self, Arguments, Preset};
use tiltyard_game::vocabulary::keys::trigger;
use tiltyard_game::vocabulary::{Event, Holder, Selector, Word};
use tiltyard_words::Language;

use super::fields::holder_of;
use super::form::set;
use super::place::Place;
use super::values::pick_id;
use crate::browse;
use crate::edition::Edition;
use crate::ui::{Row, Step, Ui, line};
use crate::workspace::Workspace;

fn behaviours(edition: &Edition, place: &Place) -> Vec<&'static Preset> {
    let kind = place.kind().filter(|_| place.steps.is_empty() && edition.draft.0.dialect.is_native());
    kind.into_iter()
        .flat_map(presets::behaviours)
        .filter(|preset| preset.sample(&edition.catalog).is_some())
        .collect()
}

pub fn has_behaviours(edition: &Edition, place: &Place) -> bool {
    !behaviours(edition, place).is_empty()
}

/// One of them, or with `other` a last row that is none.
fn pick(ui: &mut Ui, all: &[&Preset], other: Option<fn(Language) -> &'static str>) -> Step<Option<usize>> {
    let list = |language: Language| {
        let rows =
            all.iter().map(|preset| Row::of(&preset.help)).chain(other.map(|other| Row::of(other(language))));
        (language.text("bench-which-one").into(), rows.collect())
    };
    ui.pick(0, &list, &|_, at| all.get(at).map(|preset| line(&preset.help)).into_iter().collect())
}

/// A value for each of its parameters.
fn arguments(ui: &mut Ui, edition: &Edition, preset: &Preset) -> Step<Option<Arguments>> {
    let mut arguments = Arguments::default();
    for (name, parameter) in &preset.with {
        let title = |language: Language| language.term("key", name).to_string();
        let typed = match presets::kind_of(parameter) {
            Some(kind) => pick_id(ui, edition, kind, &browse::ids(&edition.catalog, kind), None, &title)?,
            None => ui.ask(&parameter.to_string(), &title)?,
        };
        let Some(typed) = typed else { return Ok(None) };
        let Some(value) = ui.or_tell(presets::argument(&edition.catalog, name, parameter, &typed))? else {
            return Ok(None);
        };
        arguments.insert(name.clone(), value);
    }
    Ok(Some(arguments))
}

pub fn add_behaviour(ui: &mut Ui, workspace: &mut Workspace, place: &Place) -> Step<()> {
    let (now, all) = (&workspace.now, behaviours(&workspace.now, place));
    if !all.is_empty()
        && let Some(at) = pick(ui, &all, None)?
        && let Some(arguments) = arguments(ui, now, all[at])?
    {
        let mut entry = place.value(&now.draft);
        all[at].apply(&now.catalog, &arguments, &mut entry);
        set(ui, workspace, place, entry)?;
    }
    Ok(())
}

pub fn new_trigger(ui: &mut Ui, list: &Place) -> Step<Option<Value>> {
    let is_of_move = holder_of(list.kind()) == Holder::Move;
    let events: Vec<_> =
        Event::ALL.iter().copied().filter(|event| !is_of_move || event.facts().for_moves).collect();
    let rows = |language: Language| {
        (
            language.text("bench-when-does-it-fire").into(),
            events.iter().map(|&event| Row::of(when(language, event))).collect(),
        )
    };
    let picked = ui.pick(0, &rows, &|_, at| vec![line(events[at].help())])?;
    Ok(picked.map(|at| json!({ trigger::ON.name: events[at].text(), trigger::EFFECTS.name: [] })))
}

/// Those that work in the trigger at that place.
fn usable(edition: &Edition, place: &Place) -> Option<UsablePresets> {
    let event = Event::find(place.value(&edition.draft)[trigger::ON.name].as_str()?)?;
    let (kind, id) = place.entry.as_ref()?;
    edition.draft.usable_presets(*kind, edition.catalog.get(*kind, id), event).ok()
}

/// All of a trigger's conditions must hold. False if the user wants to write the formula.
pub fn add_condition(ui: &mut Ui, workspace: &mut Workspace, place: &Place) -> Step<bool> {
    let (now, own) = (&workspace.now, place.below(trigger::CONDITION.name));
    let Some(UsablePresets { conditions, .. }) = usable(now, place) else { return Ok(false) };
    let Some(at) = pick(ui, &conditions, Some(|language| language.text("bench-write-a-formula")))? else {
        return Ok(true);
    };
    let Some(preset) = conditions.get(at) else { return Ok(false) };
    let Some(arguments) = arguments(ui, now, preset)? else { return Ok(true) };
    let whole = match (own.value(&now.draft), preset.filled(&now.catalog, &arguments)) {
        (Value::String(old), Value::String(new)) if old.contains(['|', '?']) => {
            format!("({old}) && {new}").into()
        }
        (Value::String(old), Value::String(new)) => format!("{old} && {new}").into(),
        (_, new) => new,
    };
    set(ui, workspace, &own, whole).map(|()| true)
}

/// For the trigger at that place.
pub fn new_effect(ui: &mut Ui, workspace: &Workspace, place: &Place) -> Step<Option<Value>> {
    let (now, holder) = (&workspace.now, holder_of(place.kind()));
    let Some(UsablePresets { effects, .. }) = usable(now, place) else { return Ok(Some(json!({}))) };
    let all: Vec<_> = effects.iter().map(|&(preset, _)| preset).collect();
    let Some(at) = pick(ui, &all, Some(|language| language.text("bench-another-effect")))? else {
        return Ok(None);
    };
    let Some((preset, targets)) = effects.get(at) else { return Ok(Some(json!({}))) };
    let Some(mut given) = arguments(ui, now, preset)? else { return Ok(None) };
    // In a move, the other monster is its target.
    let is_twin = |selector: &Selector| {
        holder == Holder::Move && matches!(selector, Selector::Other | Selector::User | Selector::OtherTarget)
    };
    let targets: Vec<_> = targets.iter().copied().filter(|selector| !is_twin(selector)).collect();
    if !targets.is_empty() {
        let rows = |language: Language| {
            (
                language.text("bench-to-whom").into(),
                targets.iter().map(|&selector| Row::of(whom(language, selector, holder))).collect(),
            )
        };
        let Some(at) = ui.pick(0, &rows, &|_, _| Vec::new())? else { return Ok(None) };
        given.insert("target".into(), targets[at].text().into());
    }
    Ok(Some(preset.filled(&now.catalog, &given)))
}

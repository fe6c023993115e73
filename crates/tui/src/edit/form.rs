//! A form for any object or list. A key that it is not asked to change stays as it is.

use serde_json::{Value, json};
use tiltyard_author::Describer;
use tiltyard_compile::catalog::items;
use tiltyard_game::vocabulary::keys::trigger;
use tiltyard_game::vocabulary::{Kind, Shape};
use tiltyard_words::Language;

use super::fields::{Field, fields, fitted, holder_of, is_block, is_nested, label};
use super::place::Place;
use super::{files, presets, team, values};
use crate::edition::{Edition, description};
use crate::ui::{Cursor, Page, Press, Step, Ui, dim, line};
use crate::workspace::Workspace;
use crate::{fight, studies};

pub struct Form {
    pub place: Place,
    pub shape: &'static Shape,
}

impl Form {
    pub fn fields(&self, edition: &Edition, language: Language) -> Vec<Field> {
        let is_entry = self.place.entry.is_some() && self.place.steps.is_empty();
        fields(
            Describer { catalog: &edition.catalog, language },
            self.shape,
            &self.place.value(&edition.draft),
            is_entry,
        )
    }

    /// With what follows from the values beside them: findings, figures, and the entry in words.
    pub fn page(
        &self,
        workspace: &Workspace,
        edition: &Edition,
        language: Language,
        cursor: &Cursor,
    ) -> Page<'static> {
        let (describer, fields) =
            (Describer { catalog: &edition.catalog, language }, self.fields(edition, language));
        let rows: Vec<_> =
            fields.iter().map(|field| field.row(describer, holder_of(self.place.kind()))).collect();
        let file = self.place.find(&edition.draft).map(|found| found.file).unwrap_or_default();
        let (mut details, entry) = (edition.finding_lines(language, &file), self.place.entry.iter());
        details.extend(entry.clone().flat_map(|(kind, id)| edition.figures(language, *kind, id)));
        details.extend(entry.flat_map(|(kind, id)| description(&edition.catalog, language, *kind, id)));
        let help =
            cursor.current(&rows).and_then(|at| fields[at].key).filter(|_| language == Language::English);
        details.extend(help.into_iter().flat_map(|key| [line(""), dim(key.help)]));
        let name =
            self.place.entry.as_ref().map_or(&*self.place.root, |(kind, id)| edition.catalog.name(*kind, id));
        let steps = self.place.steps.iter().map(|step| match step.as_str() {
            Some(key) => label(language, key),
            None => (step.as_u64().unwrap_or(0) + 1).to_string(),
        });
        let title =
            workspace.title(&[name.to_string()].into_iter().chain(steps).collect::<Vec<_>>().join(" › "));
        Page { title, rows, details, ..Page::default() }
    }

    pub fn run(&self, ui: &mut Ui, workspace: &mut Workspace) -> Step<()> {
        let mut cursor = Cursor::default();
        let team = self.place.entry.as_ref().filter(|(kind, _)| *kind == Kind::Team).map(|(_, id)| id);
        // An edit of raw text, or of a name that the id is made from, may take the entry away.
        while let Some(found) = self.place.find(&workspace.now.draft) {
            let (language, is_list) = (ui.language, matches!(self.shape, Shape::List(_)));
            let mut page = self.page(workspace, &workspace.now, language, &cursor);
            let (fields, current) = (self.fields(&workspace.now, language), cursor.current(&page.rows));
            let keys = [
                Some(("Enter", language.text("bench-change"))),
                (is_list || matches!(self.shape, Shape::Map(None, _)))
                    .then_some(("a", language.text("bench-add"))),
                Some((
                    "x",
                    if is_list { language.text("bench-remove") } else { language.text("bench-clear") },
                )),
                is_list.then_some(("u", language.text("bench-move-up"))),
                presets::has_behaviours(&workspace.now, &self.place)
                    .then_some(("p", language.text("bench-ready-made-behaviour"))),
                team.map(|_| ("s", language.text("bench-spar"))),
                team.map(|_| ("f", language.text("bench-fight"))),
                Some(("t", language.text("bench-text"))),
                Some(("^S", language.text("bench-save"))),
            ];
            page.keys = keys.into_iter().flatten().collect();
            match (ui.show(&mut cursor, &page)?, current, team) {
                (Press::Back, ..) => break,
                (Press::Save, ..) => _ = workspace.save(ui)?,
                (Press::Enter(at), ..) => self.change(ui, workspace, at, &fields[at])?,
                (Press::Letter('a'), ..) => self.add(ui, workspace, fields.len())?,
                (Press::Letter('x'), Some(at), _) => {
                    set(ui, workspace, &self.place.below(fields[at].step.clone()), Value::Null)?
                }
                (Press::Letter('u'), Some(at @ 1..), _) if is_list => {
                    let mut list = items(&self.place.value(&workspace.now.draft)).to_vec();
                    list.swap(at - 1, at);
                    cursor.row = at - 1;
                    set(ui, workspace, &self.place, list.into())?;
                }
                (Press::Letter('p'), ..) => presets::add_behaviour(ui, workspace, &self.place)?,
                (Press::Letter('s'), _, Some(id)) => studies::spar(ui, &workspace.now, Kind::Team, id)?,
                (Press::Letter('f'), _, Some(id)) => fight::in_workbench(ui, &workspace.now, Some(id))?,
                (Press::Letter('t'), ..) => {
                    files::text(ui, workspace, &found.file, files::Start::Offset(found.offset()))?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn change(&self, ui: &mut Ui, workspace: &mut Workspace, row: usize, field: &Field) -> Step<()> {
        let place = self.place.below(field.step.clone());
        let is_condition = is_block(self.shape, &trigger::BLOCK) && field.step == trigger::CONDITION.name;
        if team::change(ui, workspace, self, row, field)?
            || (is_condition && presets::add_condition(ui, workspace, &self.place)?)
        {
            Ok(())
        } else if is_nested(field.shape) {
            Self { place, shape: field.shape }.run(ui, workspace)
        } else {
            values::change(ui, workspace, self, row, field)
        }
    }

    /// To a list of so many items, or to an object whose keys are free.
    fn add(&self, ui: &mut Ui, workspace: &mut Workspace, count: usize) -> Step<()> {
        let (step, inner): (Value, _) = match *self.shape {
            Shape::List(inner) => (count.into(), fitted(inner, &json!({}))),
            Shape::Map(None, inner) => {
                match ui.ask("", &|language| language.text("bench-its-name").into())? {
                    Some(key) => (key.into(), fitted(inner, &Value::Null)),
                    None => return Ok(()),
                }
            }
            _ => return Ok(()),
        };
        let field =
            Field { label: String::new(), step: step.clone(), shape: inner, key: None, value: Value::Null };
        let start = match inner {
            _ if team::is_of_members(self) => team::new_member(ui, workspace, self)?,
            Shape::Effect => presets::new_effect(ui, workspace, &self.place.above())?,
            _ if is_block(inner, &trigger::BLOCK) => presets::new_trigger(ui, &self.place)?,
            Shape::Block(_) | Shape::Variants(_) => Some(json!({})),
            _ => return self.change(ui, workspace, count, &field),
        };
        let Some(start) = start else { return Ok(()) };
        set(ui, workspace, &self.place.below(step), start)?;
        self.change(ui, workspace, count, &field)
    }
}

pub fn set(ui: &mut Ui, workspace: &mut Workspace, place: &Place, value: Value) -> Step<()> {
    ui.or_tell(place.with(&workspace.now.draft, value))?.into_iter().for_each(|draft| workspace.set(draft));
    Ok(())
}

//! A value in a game's files, as its own dialect writes it.

use serde_json::{Value, json};
use tiltyard_author::Draft;
use tiltyard_compile::edit::{Edit, Found, apply, locate, roots};
use tiltyard_game::vocabulary::{Kind, Shape};
use tiltyard_project::Error;

#[derive(Clone)]
pub struct Place {
    /// The path of its entry or its file, as `--set` takes one.
    pub root: String,
    /// The entry, if it is in one.
    pub entry: Option<(Kind, String)>,
    /// Below the root: keys, and positions in lists.
    pub steps: Vec<Value>,
}

impl Place {
    pub fn of_file(root: &str) -> Self {
        Self { root: root.into(), entry: None, steps: Vec::new() }
    }

    /// `None` for one that no file spells out.
    pub fn of_entry(draft: &Draft, kind: Kind, id: &str) -> Option<Self> {
        let in_files = roots(&draft.0).into_iter().map(|root| format!("{}.{id}", root.name));
        let paths = [draft.path_to(kind, id)].into_iter().chain(in_files).enumerate();
        let fits = |at: usize, found: Found| match found.shape {
            Shape::Block(block) if at > 0 => {
                block.declares().is_none_or(|own| own == kind) && found.value.is_object()
            }
            _ => at == 0,
        };
        let (_, root) = paths
            .into_iter()
            .find(|(at, path)| locate(&draft.0, path).is_ok_and(|found| fits(*at, found)))?;
        Some(Self { root, entry: Some((kind, id.into())), steps: Vec::new() })
    }

    pub fn below(&self, step: impl Into<Value>) -> Self {
        Self { steps: self.steps.iter().cloned().chain([step.into()]).collect(), ..self.clone() }
    }

    pub fn above(&self) -> Self {
        Self { steps: self.steps[..self.steps.len().saturating_sub(1)].into(), ..self.clone() }
    }

    pub fn kind(&self) -> Option<Kind> {
        self.entry.as_ref().map(|(kind, _)| *kind)
    }

    /// That of its root.
    pub fn find(&self, draft: &Draft) -> Option<Found> {
        locate(&draft.0, &self.root).ok()
    }

    /// `null` if nothing is written there.
    pub fn value(&self, draft: &Draft) -> Value {
        let root = self.find(draft).map(|found| found.value).unwrap_or_default();
        let own = self.steps.iter().fold(&root, |value, step| match step.as_u64() {
            Some(at) => &value[at as usize],
            None => &value[step.as_str().unwrap_or_default()],
        });
        own.clone()
    }

    /// The draft with another value there, or with `null` none. Every other byte stays.
    pub fn with(&self, draft: &Draft, value: Value) -> Result<Draft, Error> {
        let mut root = Self { steps: Vec::new(), ..self.clone() }.value(draft);
        put(&mut root, &self.steps, value);
        let mut draft = draft.clone();
        apply(&mut draft.0, &Edit::set(&self.root, &root.to_string()))
            .map_err(tiltyard_study::Error::from)?;
        Ok(draft)
    }
}

/// A position just past a list's end adds to it.
fn put(parent: &mut Value, steps: &[Value], value: Value) {
    let Some((step, rest)) = steps.split_first() else { return *parent = value };
    let is_removal = rest.is_empty() && value.is_null();
    match (step.as_u64().map(|at| at as usize), &mut *parent) {
        (Some(at), Value::Array(list)) if at < list.len() && is_removal => _ = list.remove(at),
        (Some(at), Value::Array(list)) if at < list.len() => put(&mut list[at], rest, value),
        (None, Value::Object(keys)) if is_removal => _ = keys.shift_remove(step.as_str().unwrap_or_default()),
        _ if is_removal => {}
        (Some(_), Value::Array(list)) => put(list.push_mut(Value::Null), rest, value),
        (None, Value::Object(keys)) => {
            put(keys.entry(step.as_str().unwrap_or_default()).or_insert(Value::Null), rest, value)
        }
        (position, _) => {
            *parent = if position.is_some() { json!([]) } else { json!({}) };
            put(parent, steps, value);
        }
    }
}

//! Changes to the files of another dialect.

use serde_json::{Value, json};
use tiltyard_compile::dialect::{Addition, Designer, NewEntry};
use tiltyard_compile::edit::{Edit, apply};
use tiltyard_compile::parts::Part;
use tiltyard_game::vocabulary::Kind;

use crate::{Draft, Error};

impl Draft {
    /// Has the dialect make an entry, puts it at the end of its file's list, and makes `edits` inside it.
    pub fn add_foreign(
        &mut self,
        kind: Kind,
        order: &NewEntry,
        edits: &[Edit],
        designer: &dyn Designer,
    ) -> Result<(), Error> {
        if let Some(entries) = self.0.dialect.entry_files() {
            let id = entries.add(&mut self.0, kind, order, designer)?;
            let parent = self.path_to(kind, &id);
            return Ok(edits.iter().try_for_each(|edit| apply(&mut self.0, &edit.under(&parent)))?);
        }
        let Addition { file, id, entry } = self.0.dialect.new_entry(&self.0.files, kind, order, designer)?;
        let is_own =
            |path: &&String| matches!(self.0.part_of(path), Some(Part::Named(own)) if own.stem == file.stem);
        let found = self.0.files.iter().map(|(path, _)| path).find(is_own);
        let path = found.cloned().unwrap_or_else(|| format!("{}.json", file.stem));
        let key = file.list.ok_or_else(|| Error::NoListIn { path: path.clone() })?.name;
        self.change(&path, |value| {
            if (value.is_object() || value.is_null()) && value[key].is_null() {
                value[key] = json!([]);
            }
            let list = value.get_mut(key).and_then(Value::as_array_mut);
            list.map(|list| list.push(entry)).ok_or_else(|| Error::NoListUnder { path: path.clone(), key })
        })?;
        let parent = format!("{}.{id}", file.stem);
        Ok(edits.iter().try_for_each(|edit| apply(&mut self.0, &edit.under(&parent)))?)
    }

    /// What the dialect has to tell a designer about the changes since an earlier draft.
    pub fn describe_edit(&self, earlier: &Self) -> Vec<String> {
        self.0.dialect.describe_edit(&earlier.0.files, &self.0.files)
    }
}

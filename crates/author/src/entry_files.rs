//! What renames and removals need in a dialect that gives each entry a file, where ids come from the names of
//! files and entries, and one entry holds others.

use std::collections::HashMap;

use tiltyard_compile::dialect::{Declaration, EntryFiles};
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::json::splice::{Splice, applied};
use tiltyard_syntax::source::Content;

use crate::expected::Usage;
use crate::index::{Index, Mention};
use crate::{Draft, Error};

/// The new id of each entry that a rename changes, by its kind and its old id.
type NewIds = HashMap<(Kind, String), String>;

impl Draft {
    /// The dialect's interface, if it is such a dialect and its own files declare that kind.
    fn entry_files_of(&self, kind: Kind) -> Result<Option<&'static dyn EntryFiles>, Error> {
        match (self.0.dialect.entry_files(), kind) {
            (None, _) | (_, Kind::Team | Kind::List | Kind::Campaign) => Ok(None),
            (entries, Kind::Species | Kind::Move | Kind::Ability) => Ok(entries),
            _ => Err(Error::NotNative),
        }
    }

    /// The id that a designer means, who may have typed a name.
    pub fn id_of(&self, kind: Kind, typed: &str) -> Result<String, Error> {
        Ok(self
            .entry_files_of(kind)?
            .map_or(Ok(typed.into()), |entries| entries.id_of(&self.0, kind, typed))?)
    }

    /// With the position of its file.
    fn declarations(&self, entries: &dyn EntryFiles) -> Vec<(usize, Declaration)> {
        let files = self.0.entry_ids().into_iter().flat_map(|(file, id)| {
            entries.declarations(&id, self.0.files[file].1.text()).into_iter().map(move |own| (file, own))
        });
        files.collect()
    }

    /// Gives the number of places that changed, or `None` if the id is one that the files spell out.
    pub(crate) fn rename_entry(
        &mut self,
        index: &Index,
        kind: Kind,
        old: &str,
        new: &str,
    ) -> Result<Option<usize>, Error> {
        let Some(entries) =
            self.0.dialect.entry_files().filter(|_| !matches!(kind, Kind::List | Kind::Campaign))
        else {
            return Ok(None);
        };
        let is_entry = self.entry_files_of(kind)?.is_some();
        let before = self.clone();
        entries.rename(&mut self.0, kind, old, new)?;
        if !is_entry {
            return Ok(None);
        }
        let new_ids = self.new_ids(&before);
        let names: HashMap<_, _> =
            self.declarations(entries).into_iter().map(|(_, own)| ((own.kind, own.id), own.name)).collect();
        let uses: Vec<_> = index.mentions.iter().filter(|mention| mention.usage == Usage::Refers).collect();
        let mut places = 1;
        for in_file in uses.chunk_by(|one, other| one.file == other.file) {
            if self.0.is_team_text(&self.0.files[in_file[0].file].0) {
                places += in_file
                    .iter()
                    .filter(|mention| new_id(&new_ids, mention.kind, &mention.id).is_some())
                    .count();
                continue;
            }
            let content = &mut self.0.files[in_file[0].file].1;
            let splices = in_file.iter().filter_map(|mention| {
                let id = new_id(&new_ids, mention.kind, &mention.id)?;
                let name = names.get(&(mention.kind, id.clone())).map_or("", String::as_str);
                let text = respelt(mention, &content.text()[mention.range.clone()], &id, name)?;
                Some((mention.range.clone(), mention.quoting.quote(text)))
            });
            let splices: Vec<Splice> = splices.collect();
            if !splices.is_empty() {
                *content = Content::Text(applied(content.text(), &splices));
                places += splices.len();
            }
        }
        self.rename_in_texts(before.0.text_teams(), &|kind, id| new_id(&new_ids, kind, id))?;
        Ok(Some(places))
    }

    /// What has become of the ids of an earlier draft's entry files, if only a rename lies between.
    fn new_ids(&self, earlier: &Self) -> NewIds {
        let Some(entries) = self.0.dialect.entry_files() else { return NewIds::new() };
        let pairs = earlier.declarations(entries).into_iter().zip(self.declarations(entries));
        pairs
            .filter(|((_, old), (_, new))| old.id != new.id)
            .map(|((_, old), (_, new))| ((old.kind, old.id), new.id))
            .collect()
    }

    /// The position of the file that holds an entry and no other.
    pub(crate) fn file_of(&self, kind: Kind, id: &str) -> Option<usize> {
        let entries = self.0.dialect.entry_files()?;
        let (file, _) = self.0.entry_ids().into_iter().find(|(_, own)| own == id)?;
        matches!(entries.entries(id, self.0.files[file].1.text())[..], [(own, ..)] if own == kind)
            .then_some(file)
    }
}

/// A status that carries a block has the id of its move or ability, and a number.
fn new_id(new_ids: &NewIds, kind: Kind, id: &str) -> Option<String> {
    if kind != Kind::Status {
        return new_ids.get(&(kind, id.into())).cloned();
    }
    let (holder, number) = id.rsplit_once('.')?;
    let new = [Kind::Move, Kind::Ability].into_iter().find_map(|kind| new_ids.get(&(kind, holder.into())))?;
    Some(format!("{new}.{number}"))
}

fn last_part(id: &str) -> &str {
    id.rsplit('.').next().unwrap_or(id)
}

/// The new text for a use, in the style of the old: an id, the last part of one, or a name. `None` if it still holds.
fn respelt<'a>(mention: &Mention, written: &str, id: &'a str, name: &'a str) -> Option<&'a str> {
    let written = serde_json::from_str::<String>(written).unwrap_or_else(|_| mention.id.clone());
    let (old_end, end) = (last_part(&mention.id), last_part(id));
    let is_name = written.to_lowercase() == name.to_lowercase();
    match mention.kind {
        _ if written == mention.id => Some(id),
        Kind::Species => (!is_name).then_some(id),
        _ if written == old_end => (end != old_end).then_some(end),
        _ => (end != old_end).then_some(name),
    }
}

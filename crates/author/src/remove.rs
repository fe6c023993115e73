//! Takes an entry out of a setup, with its uses if need be.

use std::collections::HashSet;
use std::ops::Range;

use serde_json::Value;
use tiltyard_compile::catalog::{items, texts, unknown};
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::{member, species, team};
use tiltyard_syntax::json::{self, Node, Value as Json, set_key};

use crate::Error;
use crate::draft::Draft;
use crate::expected::Usage;
use crate::index::Mention;

impl Draft {
    /// Where an entry is used, outside itself.
    pub fn uses(&self, kind: Kind, id: &str) -> Result<Vec<Mention>, Error> {
        let index = self.whole_index()?;
        let own = index
            .declaration(kind, id)
            .ok_or_else(|| unknown(kind, id, index.declarations(kind).map(|it| &*it.id)))?;
        let is_inside = |it: &Mention| {
            it.file == own.file && own.whole.as_ref().is_some_and(|entry| entry.contains(&it.range.start))
        };
        Ok(index.of(kind, id).filter(|it| it.usage == Usage::Refers && !is_inside(it)).cloned().collect())
    }

    /// Removes it and all its uses.
    pub fn remove(&mut self, kind: Kind, id: &str) -> Result<(), Error> {
        let uses = self.uses(kind, id)?;
        let index = self.whole_index()?;
        let declarations = index.of(kind, id).filter(|it| it.usage == Usage::Declares);
        let going: Vec<_> =
            declarations.chain(&uses).filter_map(|it| Some((it.file, it.whole.clone()?))).collect();
        let is_gone = |it: &Mention| {
            going.iter().any(|(file, whole)| *file == it.file && whole.contains(&it.range.start))
        };
        let stuck = uses.iter().filter(|it| it.whole.is_none() && !is_gone(it)).count();
        if stuck > 0 {
            return Err(Error::StillUsed { id: id.into(), uses: stuck });
        }
        for (file, (path, content)) in self.0.files.clone().into_iter().enumerate() {
            let ranges: HashSet<_> =
                going.iter().filter(|(own, _)| *own == file).map(|(_, range)| range.clone()).collect();
            if !ranges.is_empty() {
                self.change(&path, |value| {
                    *value = without(&json::rough_tree_of(content.text()), &ranges);
                    Ok(())
                })?;
            }
        }
        let path = self.team_path(id);
        self.0.files.retain(|(own, _)| kind != Kind::Team || *own != path);
        if matches!(kind, Kind::Move | Kind::Ability) && self.0.dialect.is_native() {
            self.refit_teams()
        } else {
            Ok(())
        }
    }

    /// A member that is left with no move, or no ability, gets its species' first.
    fn refit_teams(&mut self) -> Result<(), Error> {
        let catalog = self.catalog();
        for (name, written) in catalog.all(Kind::Team) {
            let mut refitted = written.clone();
            for it in refitted.get_mut(team::MEMBERS.name).and_then(Value::as_array_mut).into_iter().flatten()
            {
                let own = catalog.get(Kind::Species, it[member::SPECIES.name].as_str().unwrap_or_default());
                if it[member::ABILITY.name].is_null()
                    && let Some(first) = texts(&own[species::ABILITIES.name]).next()
                {
                    set_key(it, member::ABILITY.name, first.into());
                }
                if items(&it[member::MOVES.name]).is_empty() {
                    set_key(it, member::MOVES.name, texts(&own[species::MOVES.name]).take(1).collect());
                }
            }
            if refitted != *written {
                self.put(Kind::Team, name, refitted)?;
            }
        }
        Ok(())
    }
}

/// Its value without the members and items that have these ranges.
fn without(node: &Node, ranges: &HashSet<Range<usize>>) -> Value {
    match &node.value {
        Json::Array(items) => items
            .iter()
            .filter(|it| !ranges.contains(&it.span.range()))
            .map(|it| without(it, ranges))
            .collect(),
        Json::Object { members, .. } => {
            let kept = members.iter().filter(|it| !ranges.contains(&it.span().range()));
            kept.map(|it| (it.key.to_string(), without(&it.node, ranges))).collect()
        }
        _ => node.to_plain(),
    }
}

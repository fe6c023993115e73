//! Takes an entry out of a setup, with its uses if need be.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use serde_json::Value;
use tiltyard_compile::catalog::{Catalog, items, texts, unknown};
use tiltyard_compile::dialect::team_text::{self, TextTeam};
use tiltyard_compile::parts::has_ending;
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::{member, species, team};
use tiltyard_syntax::json::{self, Node, set_key, splice};
use tiltyard_syntax::source::{Content, FileId, Span};

use crate::Error;
use crate::draft::Draft;
use crate::expected::Usage;
use crate::index::{Index, Mention};

impl Draft {
    /// Where an entry is used, outside itself.
    pub fn uses(&self, kind: Kind, id: &str) -> Result<Vec<Mention>, Error> {
        let (index, id) = (self.whole_index()?, &*self.id_of(kind, id)?);
        let own = index
            .declaration(kind, id)
            .ok_or_else(|| unknown(kind, id, index.declarations(kind).map(|mention| &*mention.id)))?;
        let is_inside = |mention: &Mention| {
            mention.file == own.file
                && own.whole.as_ref().is_some_and(|entry| entry.contains(&mention.range.start))
        };
        // A monster's file may declare its moves and its ability, which go with it.
        let parts = index.mentions.iter().filter(|mention| {
            mention.usage == Usage::Declares
                && matches!(mention.kind, Kind::Move | Kind::Ability)
                && is_inside(mention)
        });
        let parts: HashSet<_> = parts.map(|part| (part.kind, &*part.id)).collect();
        Ok(index
            .mentions
            .iter()
            .filter(|mention| mention.is(kind, id) || parts.contains(&(mention.kind, &*mention.id)))
            .filter(|mention| mention.usage == Usage::Refers && !is_inside(mention))
            .cloned()
            .collect())
    }

    /// Removes it, all its uses, and the constants that only they read.
    pub fn remove(&mut self, kind: Kind, id: &str) -> Result<(), Error> {
        let id = &*self.id_of(kind, id)?;
        let (uses, own_file) = (self.uses(kind, id)?, self.file_of(kind, id));
        let index = self.whole_index()?;
        let declarations = index.of(kind, id).filter(|mention| mention.usage == Usage::Declares);
        let going: Vec<_> = declarations
            .chain(&uses)
            .filter_map(|mention| Some((mention.file, mention.whole.clone()?)))
            .collect();
        let is_gone = |mention: &Mention| {
            going.iter().any(|(file, whole)| *file == mention.file && whole.contains(&mention.range.start))
        };
        let stuck = uses.iter().filter(|mention| mention.whole.is_none() && !is_gone(mention)).count();
        if stuck > 0 {
            return Err(Error::StillUsed { id: id.into(), uses: stuck });
        }
        let before = self.catalog();
        let is_refitted = matches!(kind, Kind::Move | Kind::Ability) && self.0.dialect.is_native();
        let (text_teams, mut changed_teams) = (self.0.text_teams(), Vec::new());
        let is_listed = |team: &&TextTeam| kind == Kind::Team && team.name == id && team.heading.is_some();
        if let Some(team) = text_teams.iter().find(is_listed) {
            return Err(Error::AmongOtherTeams { id: id.into(), path: team.path.clone() });
        }
        let named_file = self.named_file(kind, id, id);
        for (file, (path, content)) in self.0.files.iter_mut().enumerate() {
            let ranges: Vec<_> =
                going.iter().filter(|(own, _)| *own == file).map(|(_, range)| range.clone()).collect();
            if has_ending(path, team_text::ENDING) {
                let teams = text_teams.iter().filter(|team| team.path == *path);
                changed_teams.extend(teams.map(|team| (team.clone(), value_without(&team.tree, &ranges))));
            } else if !ranges.is_empty() && Some(file) != own_file {
                *content = Content::Text(without(content.text(), ranges));
            }
        }
        own_file.into_iter().for_each(|file| _ = self.0.files.remove(file));
        if kind != Kind::Team || named_file.is_none() {
            // Without its last move, a text might no longer be taken for a team, and so could not be refitted later.
            if is_refitted {
                let catalog = self.catalog();
                for (team, value) in &mut changed_teams {
                    *value = refitted(&catalog, before.get(Kind::Team, &team.name), value);
                }
            }
            self.0.put_text_teams(&changed_teams)?;
        }
        named_file.into_iter().for_each(|[path, _]| self.0.files.retain(|(own, _)| *own != path));
        self.drop_spent_constants(&index, &before)?;
        if is_refitted { self.refit_teams(&before) } else { Ok(()) }
    }

    /// The constants that were read, and no longer are, go too.
    fn drop_spent_constants(&mut self, before: &Index, catalog: &Catalog) -> Result<(), Error> {
        let is_read = |index: &Index, name: &str| {
            index.of(Kind::Formula, name).any(|mention| mention.usage == Usage::Refers)
        };
        let now = self.whole_index()?;
        let mut names = now.declarations(Kind::Formula).map(|mention| &*mention.id);
        let spent = names
            .find(|name| catalog.constant(name).is_some() && is_read(before, name) && !is_read(&now, name));
        let Some(name) = spent else { return Ok(()) };
        self.remove(Kind::Formula, name)?;
        self.drop_spent_constants(before, catalog)
    }

    fn refit_teams(&mut self, before: &Catalog) -> Result<(), Error> {
        let catalog = self.catalog();
        for (name, written) in catalog.all(Kind::Team) {
            let refitted = refitted(&catalog, before.get(Kind::Team, name), written);
            if refitted != *written {
                self.put(Kind::Team, name, refitted)?;
            }
        }
        Ok(())
    }
}

/// A team in which a member that is left with no move, or no ability, has its species' first.
fn refitted(catalog: &Catalog, before: &Value, written: &Value) -> Value {
    let (old_members, mut refitted) = (items(&before[team::MEMBERS.name]), written.clone());
    let members = refitted.get_mut(team::MEMBERS.name).and_then(Value::as_array_mut).into_iter().flatten();
    for member in members.filter(|member| !old_members.contains(member)) {
        let own = catalog.get(Kind::Species, member[member::SPECIES.name].as_str().unwrap_or_default());
        if member[member::ABILITY.name].is_null()
            && let Some(first) = texts(&own[species::ABILITIES.name]).next()
        {
            set_key(member, member::ABILITY.name, first.into());
        }
        if items(&member[member::MOVES.name]).is_empty() {
            set_key(member, member::MOVES.name, texts(&own[species::MOVES.name]).take(1).collect());
        }
    }
    refitted
}

/// A tree's value without the members and items that have these ranges.
fn value_without(node: &Node, ranges: &[Range<usize>]) -> Value {
    let stays = |span: Span| !ranges.contains(&span.range());
    match &node.value {
        json::Value::Array(items) => {
            items.iter().filter(|item| stays(item.span)).map(|item| value_without(item, ranges)).collect()
        }
        json::Value::Object { members, .. } => {
            let kept = members.iter().filter(|member| stays(member.span()));
            kept.map(|member| (member.key.to_string(), value_without(&member.node, ranges))).collect()
        }
        _ => node.to_plain(),
    }
}

/// A text without the members and items that have these ranges. Every comment stays with what it was beside.
fn without(text: &str, mut ranges: Vec<Range<usize>>) -> String {
    ranges.sort_by_key(|range| (range.start, Reverse(range.end)));
    ranges.dedup_by(|inner, outer| inner.end <= outer.end);
    let (comments, mut text) = (json::comments(text), text.to_string());
    // From the end, so that each range is still right when its turn comes.
    for range in ranges.into_iter().rev() {
        for (range, new) in
            splice::removal(&text, Span::new(FileId::NOWHERE, range), &comments).into_iter().rev()
        {
            text.replace_range(range, &new);
        }
    }
    text
}

//! Gives an id a new spelling wherever it stands.

use serde_json::Value;
use tiltyard_compile::catalog::unknown;
use tiltyard_compile::dialect::team_text::TextTeam;
use tiltyard_compile::parts::{DataFile, Part, as_file_stem};
use tiltyard_game::vocabulary::keys::{member, rules, team, why_no_list_name};
use tiltyard_game::vocabulary::{
    AnyTeam, HitTypePick, Kind, MonsterField, MovePick, TypePick, Wildcard, Word,
};
use tiltyard_syntax::diagnostic::{Quoting, Rule};
use tiltyard_syntax::json;
use tiltyard_syntax::json::set_key;
use tiltyard_syntax::json::splice::{Splice, applied};
use tiltyard_syntax::source::Content;

use crate::draft::Draft;
use crate::index::Index;
use crate::{Error, IdError};

/// Refuses an id that is taken, or that would be read as something else.
pub fn check_new_id(index: &Index, kind: Kind, id: &str) -> Result<(), Error> {
    let is_name = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !id.starts_with(|letter: char| letter.is_ascii_digit());
    let why = match kind {
        _ if id.trim().is_empty() => IdError::Blank,
        _ if index.declaration(kind, id).is_some() => IdError::Taken,
        _ if kind.is_simple() && !is_name => IdError::NotSimple,
        Kind::Stat if id == "default" => IdError::UsedBy("statFormulas"),
        Kind::Move if MovePick::find(id).is_some() => IdError::UsedBy("useMove"),
        Kind::Status | Kind::Field if Wildcard::find(id).is_some() => IdError::Wildcard,
        Kind::Type if TypePick::find(id).is_some() => IdError::UsedBy("changeType"),
        Kind::HitType if HitTypePick::find(id).is_some() => IdError::UsedByScenarios,
        Kind::Team if AnyTeam::find(&id.to_lowercase()).is_some() => IdError::DrawnTeam,
        Kind::List if let Some(why) = why_no_list_name(id) => IdError::NotForAi(why),
        _ if kind.is_named_by_file() && (as_file_stem(id) != id || id.starts_with('.')) => {
            IdError::NotAFileName
        }
        _ if kind.is_named_by_file()
            && index.declarations(kind).any(|mention| mention.id.to_lowercase() == id.to_lowercase()) =>
        {
            IdError::TakenInAnotherCase
        }
        _ => return Ok(()),
    };
    Err(Error::BadId { kind, id: id.into(), why })
}

impl Draft {
    /// Gives the number of places that changed.
    pub fn rename(&mut self, kind: Kind, old: &str, new: &str) -> Result<usize, Error> {
        let index = self.whole_index()?;
        if let Some(places) = self.rename_entry(&index, kind, old, new)? {
            return Ok(places);
        }
        if let Some(of) = self.0.dialect.fixed_names(kind) {
            return Err(Error::FixedNames { of });
        }
        index
            .declaration(kind, old)
            .ok_or_else(|| unknown(kind, old, index.declarations(kind).map(|mention| &*mention.id)))?;
        check_new_id(&index, kind, new)?;
        if let Some(tied) = [old, new].into_iter().find(|id| self.0.dialect.is_tied_id(kind, id)) {
            return Err(Error::TiedId { id: tied.into() });
        }
        let mentions: Vec<_> = index.of(kind, old).collect();
        let reads_it_bare = |text: &str, at: usize| {
            !["raw.", "base.", "stage."].iter().any(|view| text[..at].ends_with(view))
        };
        if MonsterField::find(new).is_some()
            && mentions.iter().any(|mention| {
                mention.quoting == Quoting::Bare
                    && kind == Kind::Stat
                    && !self.0.is_team_text(&self.0.files[mention.file].0)
                    && reads_it_bare(self.0.files[mention.file].1.text(), mention.range.start)
            })
        {
            return Err(Error::ShadowedStat { id: new.into() });
        }
        let (before, text_teams) = (self.clone(), self.0.text_teams());
        let moved = self.named_file(kind, old, new);
        if let Some([_, taken]) = moved.as_ref().filter(|[_, path]| self.text(path).is_some()) {
            return Err(Error::FileInTheWay { path: taken.clone() });
        }
        for in_file in mentions.chunk_by(|one, other| one.file == other.file) {
            // A name in a team's text stays as long as it stands for the entry.
            if kind != Kind::Team && self.0.is_team_text(&self.0.files[in_file[0].file].0) {
                continue;
            }
            let (_, content) = &mut self.0.files[in_file[0].file];
            let splices: Vec<Splice> = in_file
                .iter()
                .filter(|mention| !mention.range.is_empty())
                .map(|mention| {
                    (
                        mention.range.clone(),
                        spelt(new, mention.quoting, &content.text()[mention.range.clone()]),
                    )
                })
                .collect();
            *content = Content::Text(applied(content.text(), &splices));
        }
        if let Some([old_path, new_path]) = moved {
            self.0
                .files
                .iter_mut()
                .filter(|(path, _)| *path == old_path)
                .for_each(|(path, _)| path.clone_from(&new_path));
        }
        if kind == Kind::Stat {
            self.rename_in_defaults(old, new)?;
        }
        if kind != Kind::Team {
            self.rename_in_texts(text_teams, &|own, id| (own == kind && id == old).then(|| new.into()))?;
        }
        let is_clash = |rule| matches!(rule, Rule::RepeatedKey | Rule::RepeatedId);
        match self.new_findings(&before).0.into_iter().find(|finding| is_clash(finding.rule)) {
            Some(clash) => Err(Error::RenameBreaks { finding: clash.message }),
            None => Ok(mentions.len()),
        }
    }

    /// `teams` were read before the entries were renamed.
    pub(crate) fn rename_in_texts(&mut self, teams: Vec<TextTeam>, new_id: NewId) -> Result<(), Error> {
        let with_value = |team: TextTeam| {
            let value = renamed_in_team(team.tree.to_plain(), new_id);
            (team, value)
        };
        Ok(self.0.put_text_teams(&teams.into_iter().map(with_value).collect::<Vec<_>>())?)
    }

    /// The index, unless a file has a syntax error, which could hide a use of an id. An entry's own file uses no other.
    pub(super) fn whole_index(&self) -> Result<Index, Error> {
        match self
            .0
            .files
            .iter()
            .filter(|(path, _)| !matches!(self.0.part_of(path), Some(Part::Entry | Part::TeamText { .. })))
            .find(|(_, content)| !matches!(content, Content::Text(text) if json::tree_of(text).is_some()))
        {
            Some((path, _)) => Err(Error::HiddenUses { path: path.clone() }),
            None => Ok(Index::new(&self.0)),
        }
    }

    /// `hpStat` and `speedStat` name a stat by default, so renaming that stat adds the key at the end of
    /// the rules. Renaming it back removes the key again.
    fn rename_in_defaults(&mut self, old: &str, new: &str) -> Result<(), Error> {
        let keys = [&rules::HP_STAT, &rules::SPEED_STAT];
        self.change_object(DataFile::Rules, |file| {
            for key in keys {
                let (default, names) = (
                    key.presence.default().unwrap_or_default(),
                    file.as_object().into_iter().flat_map(|rules| rules.keys()),
                );
                let is_last = names
                    .rev()
                    .take_while(|name| keys.iter().any(|key| key.name == *name))
                    .any(|name| name == key.name);
                if file[key.name].is_null() && default == old {
                    set_key(file, key.name, new.into());
                } else if is_last && default == new && file[key.name] == new {
                    set_key(file, key.name, Value::Null);
                }
            }
            Ok(())
        })
    }
}

/// Gives the id that takes the place of one, if any does.
type NewId<'a> = &'a dyn Fn(Kind, &str) -> Option<String>;

/// The value of a team file, with the new ids.
fn renamed_in_team(mut file: Value, new_id: NewId) -> Value {
    if let Some(id) = file[team::RULESET.name].as_str().and_then(|id| new_id(Kind::Ruleset, id)) {
        file[team::RULESET.name] = id.into();
    }
    let keys = [
        (Kind::Species, &member::SPECIES),
        (Kind::Move, &member::MOVES),
        (Kind::Ability, &member::ABILITY),
        (Kind::Item, &member::ITEM),
        (Kind::Status, &member::ATTACHMENT),
        (Kind::Stat, &member::POINTS),
        (Kind::List, &member::LIST),
    ];
    for (kind, key) in keys {
        let rename = |value: &mut Value| {
            if let Some(id) = value.as_str().and_then(|id| new_id(kind, id)) {
                *value = id.into();
            }
        };
        let members = file[team::MEMBERS.name].as_array_mut().into_iter().flatten();
        for value in members.filter_map(|member| member.get_mut(key.name)) {
            match value {
                Value::Array(ids) => ids.iter_mut().for_each(rename),
                Value::Object(by_id) => {
                    let pairs = std::mem::take(by_id).into_iter();
                    *by_id = pairs.map(|(id, value)| (new_id(kind, &id).unwrap_or(id), value)).collect();
                }
                id => rename(id),
            }
        }
    }
    file
}

/// The new id, in the same quotes as the old one if it needs no escapes.
fn spelt(id: &str, quoting: Quoting, written: &str) -> String {
    let is_plain = !id.contains(|letter: char| letter == '"' || letter == '\\' || letter.is_control());
    if quoting == Quoting::FormulaText && written.starts_with("\\\"") && is_plain {
        format!("\\\"{id}\\\"")
    } else {
        quoting.quote(id)
    }
}

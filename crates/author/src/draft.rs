//! A setup that is being changed, in memory. Changes are made to plain values, and reconciled with the texts.

use std::collections::HashMap;

use serde_json::{Map, Value, json};
use tiltyard_compile::catalog::Catalog;
use tiltyard_compile::dialect::team_text::{self, TextTeam};
use tiltyard_compile::edit::rewrite;
use tiltyard_compile::edit::roots::LISTS;
use tiltyard_compile::parts::{DataFile, NAMED_FOLDERS, TEAMS_FOLDER};
use tiltyard_compile::{Compiled, Goal, Input, compile};
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::{rules, types};
use tiltyard_syntax::diagnostic::Diagnostic;
use tiltyard_syntax::json::reconcile::reconcile;
use tiltyard_syntax::json::{self, Layout, TokenKind};
use tiltyard_syntax::source::Content;

use crate::Error;

#[derive(Clone, Debug)]
pub struct Draft(pub Input);

impl Draft {
    pub fn catalog(&self) -> Catalog {
        Catalog::new(&self.0)
    }

    pub fn require_native(&self) -> Result<(), Error> {
        if self.0.dialect.is_native() { Ok(()) } else { Err(Error::NotNative) }
    }

    /// In its dialect's words.
    pub fn kind_named(&self, text: &str) -> Option<Kind> {
        self.0.dialect.kind_named(text)
    }

    pub fn compile(&self) -> Compiled {
        compile(self.0.clone(), &|image| Some(image.into()), Goal::Check)
    }

    /// Its findings that an earlier draft lacked. Moving one does not make it new.
    pub fn new_findings(&self, earlier: &Self) -> (Vec<Diagnostic>, Compiled) {
        let (old, new, mut known) = (earlier.compile(), self.compile(), HashMap::<_, usize>::new());
        old.diagnostics
            .iter()
            .for_each(|finding| *known.entry((finding.rule, finding.message.clone())).or_default() += 1);
        let mut findings = Vec::new();
        for finding in new.diagnostics.iter() {
            match known.get_mut(&(finding.rule, finding.message.clone())) {
                Some(left @ 1..) => *left -= 1,
                _ => findings.push(finding.clone()),
            }
        }
        (findings, new)
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.0.files.iter().find(|(own, _)| own == path).map(|(_, content)| content.text())
    }

    pub fn path_of(&self, data: DataFile) -> String {
        data.position(&self.0.files).map_or(data.name(), |at| &self.0.files[at].0).into()
    }

    /// As `--set` names an entry.
    pub fn path_to(&self, kind: Kind, id: &str) -> String {
        let is_bare = |data| {
            self.text(&self.path_of(data))
                .is_some_and(|text| json::token_at(text, 0).kind == TokenKind::OpenArray)
        };
        let root = match kind {
            Kind::Species => "bakemons".into(),
            Kind::List => LISTS.into(),
            Kind::Type if !is_bare(DataFile::Types) => "types.types".into(),
            Kind::Stat | Kind::Category | Kind::Resource | Kind::Term | Kind::Pattern | Kind::Summon => {
                format!("rules.{}", kind.plural())
            }
            Kind::Ruleset => format!("rules.{}", rules::RULESETS.name),
            Kind::Formula if self.catalog().constant(id).is_some() => {
                format!("rules.{}", rules::CONSTANTS.name)
            }
            Kind::Formula => format!("rules.{}", rules::FORMULAS.name),
            Kind::HitType => format!("rules.{}", rules::HIT_TYPES.name),
            _ => kind.plural(),
        };
        format!("{root}.{id}")
    }

    /// The file of an entry that has one to itself, and its path once that has another name.
    pub(crate) fn named_file(&self, kind: Kind, name: &str, new_name: &str) -> Option<[String; 2]> {
        let Some(team) = (kind == Kind::Team).then(|| self.text_team(name)).flatten() else {
            let paths = [name, new_name].map(|name| self.named_path(kind, name));
            return (kind.is_named_by_file() && self.text(&paths[0]).is_some()).then_some(paths);
        };
        let (folder, _) = team.path.split_once('/').filter(|_| team.heading.is_none())?;
        Some([team.path.clone(), format!("{folder}/{new_name}.{}", team_text::ENDING)])
    }

    pub(crate) fn text_team(&self, name: &str) -> Option<TextTeam> {
        self.0.text_teams().into_iter().find(|team| team.name == name)
    }

    /// Where the JSON file of a team, a priority list or a campaign is, or would be.
    pub fn named_path(&self, kind: Kind, stem: &str) -> String {
        let (paths, usual) = (
            || self.0.files.iter().map(|(path, _)| path),
            NAMED_FOLDERS.iter().find(|(own, _)| *own == kind).map_or(TEAMS_FOLDER, |(_, folder)| folder),
        );
        let mut folders = paths().filter_map(|path| Some(path.split_once('/')?.0));
        let folder = folders.find(|folder| folder.eq_ignore_ascii_case(usual)).unwrap_or(usual);
        let is_own = |path: &&String| {
            self.0.part_of(path).is_some_and(|part| part.named_entry() == Some((kind, stem)))
        };
        paths().find(is_own).map_or_else(|| format!("{folder}/{stem}.json"), String::clone)
    }

    /// Changes the whole value of a file. One that is not there starts as `null`.
    pub fn change<T>(
        &mut self,
        path: &str,
        change: impl FnOnce(&mut Value) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some((_, content)) = self.0.files.iter().find(|(own, _)| own == path) else {
            let (mut value, rules) = (Value::Null, self.path_of(DataFile::Rules));
            let result = change(&mut value)?;
            let text = Layout::of(self.text(&rules).unwrap_or_default()).file(&value);
            self.0.files.push((path.into(), Content::Text(text)));
            return Ok(result);
        };
        let tree = if let Content::Text(text) = content { json::tree_of(text) } else { None };
        let tree = tree.ok_or_else(|| Error::NotJson { path: path.into() })?;
        let mut value = tree.to_plain();
        let result = change(&mut value)?;
        rewrite(&mut self.0, path, |text| reconcile(text, tree.span.start, &value));
        Ok(result)
    }

    /// The same for a file that must be an object.
    pub fn change_object<T>(
        &mut self,
        data: DataFile,
        change: impl FnOnce(&mut Value) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.change(&self.path_of(data), |file| match file {
            Value::Array(_) if data == DataFile::Types => {
                *file = json!({ types::TYPES.name: file });
                change(file)
            }
            Value::Object(_) => change(file),
            _ => Err(Error::NotAnObject(data)),
        })
    }

    /// Changes the list of the entries of a kind.
    pub fn change_list<T>(
        &mut self,
        kind: Kind,
        change: impl FnOnce(&mut Vec<Value>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let unlisted = || Error::NoListOf(kind);
        let data = DataFile::of(kind).ok_or_else(unlisted)?;
        let key = match kind {
            Kind::Stat => &rules::STATS,
            Kind::HitType => &rules::HIT_TYPES,
            Kind::Resource => &rules::RESOURCES,
            Kind::Term => &rules::TERMS,
            Kind::Formula => &rules::FORMULAS,
            Kind::Pattern => &rules::PATTERNS,
            Kind::Summon => &rules::SUMMONS,
            Kind::Ruleset => &rules::RULESETS,
            _ => data.list().filter(|_| data.declares()[0] == kind).ok_or_else(unlisted)?,
        };
        self.change(&self.path_of(data), |file| {
            let list = if file.is_object() { &mut file[key.name] } else { file };
            if list.is_null() {
                *list = json!([]);
            }
            change(list.as_array_mut().ok_or(Error::NotAList { kind, file: data })?)
        })
    }

    /// Replaces an entry, or adds it.
    pub fn put(&mut self, kind: Kind, id: &str, entry: Value) -> Result<(), Error> {
        match kind {
            Kind::Team if let Some(team) = self.text_team(id) => {
                Ok(self.0.put_text_teams(&[(team, entry)])?)
            }
            _ if kind.is_named_by_file() => self.change(&self.named_path(kind, id), |file| {
                *file = entry;
                Ok(())
            }),
            Kind::Category => self.change_object(DataFile::Rules, |file| {
                object_at(file, rules::CATEGORIES.name)[id] = entry;
                Ok(())
            }),
            _ => self.change_list(kind, |list| {
                match list.iter_mut().find(|listed| listed["id"] == id || **listed == id) {
                    // A stat may be a bare id.
                    Some(old) if old.is_string() && entry == json!({ "id": id }) => {}
                    Some(old) => *old = entry,
                    None => list.push(entry),
                }
                Ok(())
            }),
        }
    }

    /// Declares constants in the rules.
    pub fn declare(&mut self, constants: Map<String, Value>) -> Result<(), Error> {
        if constants.is_empty() {
            return Ok(());
        }
        self.change_object(DataFile::Rules, |file| {
            constants
                .into_iter()
                .for_each(|(name, value)| object_at(file, rules::CONSTANTS.name)[name] = value);
            Ok(())
        })
    }

    /// Sets multipliers of the type chart, each by attacker and defender. A multiplier that is already so is not written.
    pub fn chart(&mut self, cells: &[(&str, &str, f64)]) -> Result<(), Error> {
        let catalog = self.catalog();
        let changed: Vec<_> = cells
            .iter()
            .filter(|&&(attacker, defender, times)| catalog.multiplier(attacker, defender) != times)
            .collect();
        if changed.is_empty() {
            return Ok(());
        }
        self.change_object(DataFile::Types, |file| {
            for &&(attacker, defender, times) in &changed {
                object_at(object_at(file, types::CHART.name), attacker)[defender] = json::number(times);
            }
            Ok(())
        })
    }
}

/// What an object has under a key, made an object first if it is none.
pub fn object_at<'a>(parent: &'a mut Value, key: &str) -> &'a mut Value {
    if !parent[key].is_object() {
        parent[key] = json!({});
    }
    &mut parent[key]
}

//! The first parts of paths: one for each of a setup's files.

use tiltyard_game::vocabulary::Shape;
use tiltyard_game::vocabulary::keys::{campaign, priority_list, team, types};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::json::{self, Node, Value};
use tiltyard_syntax::source::{Content, FileId};

use crate::Input;
use crate::dialect::Dialect;
use crate::dialect::team_text::{TextTeam, is_text};
use crate::parts::{DataFile, Part};

pub const TEAMS: &str = "teams";
pub const LISTS: &str = "lists";
pub const CAMPAIGNS: &str = "campaigns";

static TYPES: Shape = Shape::Block(&types::BLOCK);
static LIST: Shape = Shape::Block(&priority_list::BLOCK);
static CAMPAIGN: Shape = Shape::Block(&campaign::BLOCK);
static TEAM: Shape = Shape::Block(&team::BLOCK);

/// A file, as paths name it.
pub struct Root<'a> {
    /// `moves`, or `teams.` and a team's name.
    pub name: String,
    /// Its path from the setup's folder, or as it was given for a team from outside.
    pub file: &'a str,
    pub text: &'a str,
    pub part: Part,
    dialect: Dialect,
    /// Where an entry begins in its file, which may have other text around it.
    offset: Option<usize>,
    pub(super) text_team: Option<TextTeam>,
}

/// Every data file, present or not, and then the dialect's own files, the priority lists, the campaigns and the teams.
pub fn roots(input: &Input) -> Vec<Root<'_>> {
    let data = DataFile::ALL
        .into_iter()
        .filter(|data| matches!(input.part_of(data.name()), Some(Part::Data(_))))
        .map(|data| {
            let found = data.position(&input.files).map(|at| &input.files[at]);
            let (file, text) =
                found.map_or((data.name(), blank(data.name())), |(path, content)| (path, content.text()));
            Root {
                name: root_name(data),
                file,
                text,
                part: Part::Data(data),
                dialect: input.dialect,
                offset: None,
                text_team: None,
            }
        });
    let entries = input.entry_ids().into_iter().flat_map(|(at, id)| {
        let (file, content) = &input.files[at];
        let entries =
            input.dialect.entry_files().map(|own| own.entries(&id, content.text())).unwrap_or_default();
        entries.into_iter().filter_map(move |(kind, id, offset)| {
            let name = format!("{}.{id}", root_name(DataFile::of(kind)?));
            let (text, part, dialect) = (content.text(), Part::Entry, input.dialect);
            Some(Root { name, file, text, part, dialect, offset: Some(offset), text_team: None })
        })
    });
    let named = input.files.iter().filter_map(|(file, content)| match input.part_of(file)? {
        part @ Part::Named(named) => Some(Root {
            name: named.stem.into(),
            file,
            text: content.text(),
            part,
            dialect: input.dialect,
            offset: None,
            text_team: None,
        }),
        _ => None,
    });
    let saved = input.files.iter().filter_map(|entry| match input.part_of(&entry.0) {
        Some(Part::Team(stem)) => Some(team_root(&stem, entry)),
        Some(Part::Campaign(stem)) => Some(Root {
            name: format!("{CAMPAIGNS}.{stem}"),
            part: Part::Campaign(stem),
            ..team_root("", entry)
        }),
        Some(Part::List(stem)) => {
            Some(Root { name: format!("{LISTS}.{stem}"), part: Part::List(stem), ..team_root("", entry) })
        }
        _ => None,
    });
    let outside = input.outside_teams.iter().filter(|(path, content)| !is_text(path, content.text()));
    let in_text = input.text_teams().into_iter().filter_map(|team| {
        let entry = input.files.iter().chain(&input.outside_teams).find(|(path, _)| *path == team.path)?;
        let root = team_root(&team.name, entry);
        Some(Root { text_team: Some(team), ..root })
    });
    data.chain(entries)
        .chain(named)
        .chain(saved)
        .chain(outside.map(|entry| team_root(&entry.0, entry)))
        .chain(in_text)
        .collect()
}

pub fn root_name(data: DataFile) -> String {
    data.name().trim_end_matches(".json").to_lowercase()
}

/// What a file that is not there starts as.
pub(super) fn blank(file: &str) -> &'static str {
    if DataFile::named(file) == Some(DataFile::Rules) { "{}\n" } else { "[]\n" }
}

fn team_root<'a>(name: &str, (file, content): &'a (String, Content)) -> Root<'a> {
    Root {
        name: format!("{TEAMS}.{name}"),
        file,
        text: content.text(),
        part: Part::Team(name.into()),
        dialect: Dialect::NATIVE,
        offset: None,
        text_team: None,
    }
}

impl Root<'_> {
    /// `None` if it has a syntax error.
    pub fn parse(&self) -> Option<Node> {
        if let Some(team) = &self.text_team {
            return Some(team.tree.clone());
        }
        let Some(offset) = self.offset else { return json::tree_of(self.text) };
        let mut diagnostics = Diagnostics::default();
        let entry = json::value_at(self.text, offset, FileId::NOWHERE, &mut diagnostics);
        (diagnostics.errors_in(FileId::NOWHERE) == 0).then_some(entry)
    }

    /// As far as it can be made out.
    pub fn rough_tree(&self) -> Node {
        json::value_at(self.text, self.offset.unwrap_or(0), FileId::NOWHERE, &mut Diagnostics::default())
    }

    /// Whether a place in its file is its own, since a file of text may hold several teams.
    pub fn holds(&self, offset: usize) -> bool {
        self.text_team.as_ref().is_none_or(|team| team.tree.span.range().contains(&offset))
    }

    /// The node that its name stands for. That of a list file is the list, bare or under its key.
    pub(super) fn start<'n>(&self, tree: &'n Node) -> (&'n Node, &'static Shape) {
        let data = if let Part::Data(data) = self.part { Some(data) } else { None };
        match (data, data.and_then(DataFile::list)) {
            (None, _) if let (Part::Entry, Some(entries)) = (&self.part, self.dialect.entry_files()) => {
                (tree, entries.shape_of(tree))
            }
            (None, _) if let Part::Named(file) = self.part => {
                let is_only_key = matches!(file.shape, Shape::Block(block) if block.keys.len() == 1);
                let list = file
                    .list
                    .filter(|_| is_only_key)
                    .and_then(|key| Some((&tree.member(key.name)?.node, &key.shape)));
                list.unwrap_or((tree, file.shape))
            }
            (None, _) if let Part::List(_) = self.part => (tree, &LIST),
            (None, _) if let Part::Campaign(_) = self.part => (tree, &CAMPAIGN),
            (None, _) => (tree, &TEAM),

            (Some(DataFile::Types), _) if matches!(tree.value, Value::Object { .. }) => (tree, &TYPES),
            (_, Some(key)) => (tree.member(key.name).map_or(tree, |list| &list.node), &key.shape),
            (_, None) => (tree, self.dialect.rules_shape()),
        }
    }
}

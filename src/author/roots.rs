//! The first parts of paths: one for each of a setup's files.

use crate::compile::{Input, part_of};
use crate::dialect::bakemon::{DataFile, Part};
use crate::source::Content;
use crate::syntax::json::{self, Node, Value};
use crate::vocabulary::Shape;
use crate::vocabulary::keys::{rules, team, types};

pub const TEAMS: &str = "teams";

static RULES: Shape = Shape::Block(&rules::BLOCK);
static TYPES: Shape = Shape::Block(&types::BLOCK);
static TEAM: Shape = Shape::Block(&team::BLOCK);

/// A file, as paths name it.
pub struct Root<'a> {
    /// `moves`, or `teams.` and a team's name.
    pub name: String,
    /// Its path from the setup's folder, or a guest's own.
    pub file: &'a str,
    pub text: &'a str,
    pub part: Part,
}

/// Every data file, present or not, and then every team.
pub fn roots(input: &Input) -> Vec<Root<'_>> {
    let data = DataFile::ALL.into_iter().map(|data| {
        let found = data.position(&input.files).map(|at| &input.files[at]);
        let (file, text) = found.map_or((data.name(), "[]\n"), |(path, content)| (path, content.text()));
        let name = data.name().trim_end_matches(".json").to_lowercase();
        Root { name, file, text, part: Part::Data(data) }
    });
    let saved = input.files.iter().filter_map(|entry| match part_of(&entry.0) {
        Some(Part::Team(stem)) => Some(team_root(&stem, entry)),
        _ => None,
    });
    data.chain(saved).chain(input.guests.iter().map(|entry| team_root(&entry.0, entry))).collect()
}

fn team_root<'a>(name: &str, (file, content): &'a (String, Content)) -> Root<'a> {
    Root { name: format!("{TEAMS}.{name}"), file, text: content.text(), part: Part::Team(name.into()) }
}

impl Root<'_> {
    /// `None` if it has a syntax error.
    pub fn parse(&self) -> Option<Node> {
        json::tree_of(self.text)
    }

    /// The node that its name stands for. That of a list file is the list, bare or under its key.
    pub(super) fn start<'n>(&self, tree: &'n Node) -> (&'n Node, &'static Shape) {
        let data = if let Part::Data(data) = self.part { Some(data) } else { None };
        match (data, data.and_then(DataFile::list)) {
            (None, _) => (tree, &TEAM),
            (Some(DataFile::Types), _) if matches!(tree.value, Value::Object { .. }) => (tree, &TYPES),
            (_, Some(key)) => (tree.member(key.name).map_or(tree, |list| &list.node), &key.shape),
            (_, None) => (tree, &RULES),
        }
    }
}

//! The native files that a setup in any dialect stands for.

use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::json::{self, Node};
use tiltyard_syntax::source::FileId;

use crate::dialect::Files;
use crate::parts::{DataFile, Part, TEAMS_FOLDER, as_file_stem};
use crate::{Input, arrange};

/// The value of each native file that a setup stands for, by its path. A monster that has errors is left out.
pub fn native_files(input: &Input) -> Vec<(String, serde_json::Value)> {
    let (mut sources, parts) = arrange(Input {
        prefix: String::new(),
        files: input.files.clone(),
        dialect: input.dialect,
        ..Input::default()
    });
    let files =
        Files { sources: &mut sources, prefix: "", parts: &parts, find_file: &|image| Some(image.into()) };
    let trees = input.dialect.read(files, &mut Diagnostics::default()).trees;
    let value = |file: FileId| {
        trees.get(&file).map_or_else(|| json::rough_tree_of(sources[file].text()).to_plain(), Node::to_plain)
    };
    let mut text_teams = input.text_teams().into_iter().peekable();
    let files = parts.iter().flat_map(|(file, part)| match part {
        Part::Data(data) | Part::Absent(data) => vec![(DataFile::name(*data).to_string(), value(*file))],
        Part::Team(_) | Part::Tests | Part::List(_) | Part::Campaign(_) => {
            vec![(sources[*file].name.clone(), value(*file))]
        }
        Part::Named(_) => {
            let teams = trees.get(file).into_iter().flat_map(Node::members);
            teams
                .map(|team| {
                    (format!("{TEAMS_FOLDER}/{}.json", as_file_stem(&team.key)), team.node.to_plain())
                })
                .collect()
        }
        Part::TeamText { .. } => {
            let teams = std::iter::from_fn(|| text_teams.next_if(|team| team.path == sources[*file].name));
            teams.map(|team| (format!("{TEAMS_FOLDER}/{}.json", team.name), team.tree.to_plain())).collect()
        }
        Part::Entry | Part::Question | Part::Script => Vec::new(),
    });
    files.filter(|(_, value)| !value.is_null()).collect()
}

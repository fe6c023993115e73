//! Setups in another dialect: which of the checker's findings they keep, and their native files.

use std::collections::HashMap;

use tiltyard_game::ir::{Game, MechanismKind};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule};
use tiltyard_syntax::json::{self, Node};
use tiltyard_syntax::source::{FileId, Sources, Span};

use crate::ast::Setup;
use crate::check::FindFile;
use crate::dialect::pictuary::{self, Piclet};
use crate::dialect::{Dialect, hexarena};
use crate::parts::{DataFile, Part, TEAMS_FOLDER, as_file_stem};
use crate::{Goal, Input, arrange};

/// What a front end has to say, besides its trees.
pub(super) enum Foreign {
    Pictuary(pictuary::Translation),
    /// The findings in the books.
    Hexarena(Diagnostics),
}

/// The trees to read in place of files. Findings in native files go to `diagnostics`.
pub(super) fn translate(
    (dialect, prefix): (Dialect, &str),
    sources: &mut Sources,
    parts: &[(FileId, Part)],
    find_file: FindFile,
    diagnostics: &mut Diagnostics,
) -> (HashMap<FileId, Node>, Option<Foreign>) {
    match dialect {
        Dialect::Bakemon => (HashMap::new(), None),
        Dialect::Pictuary => {
            let mut translation = pictuary::translate(sources, prefix, parts, diagnostics);
            (std::mem::take(&mut translation.trees), Some(Foreign::Pictuary(translation)))
        }
        Dialect::Hexarena => {
            let (trees, findings) = hexarena::translate(sources, prefix, parts, find_file);
            (trees, Some(Foreign::Hexarena(findings)))
        }
    }
}

impl Foreign {
    /// Adds the front end's findings. The checker's warnings about the translation are dropped, as they
    /// speak of keys that nobody wrote.
    pub fn merge(
        &mut self,
        checked: Diagnostics,
        (setup, parts): (&Setup, &[(FileId, Part)]),
        goal: Goal,
    ) -> Diagnostics {
        match self {
            Self::Pictuary(translation) => of_monsters(checked, translation, goal),
            Self::Hexarena(findings) => of_books(checked, std::mem::take(findings), setup, parts),
        }
    }

    /// Coverage is of what was written, and one key may have become several triggers.
    pub fn trim(&self, game: &mut Game, parts: &[(FileId, Part)]) {
        match self {
            Self::Pictuary(translation) => game.mechanisms.retain(|it| it.span.file != translation.defaults),
            Self::Hexarena(_) => game
                .mechanisms
                .retain(|it| it.kind != MechanismKind::Branch || is_native(parts, it.span.file)),
        }
        game.mechanisms.dedup_by_key(|it| it.span);
    }

    pub fn into_piclets(self) -> Vec<Piclet> {
        if let Self::Pictuary(translation) = self { translation.files } else { Vec::new() }
    }
}

fn is_native(parts: &[(FileId, Part)], file: FileId) -> bool {
    matches!(super::part_in(parts, file), Some(Part::Team(_) | Part::Tests | Part::Question | Part::Script))
}

/// What the checker says of a broken book or team would only follow from what has been said.
fn of_books(
    checked: Diagnostics,
    mut all: Diagnostics,
    setup: &Setup,
    parts: &[(FileId, Part)],
) -> Diagnostics {
    all.sort();
    let is_sound =
        !all.iter().any(|it| it.is_error() && super::part_stops_game(super::part_in(parts, it.span.file)));
    let broken: Vec<_> = setup
        .teams
        .iter()
        .map(|it| super::extent(parts, it.span))
        .filter(|&it| all.has_error_in(it))
        .collect();
    let is_in_broken = |span: Span| {
        broken[..broken.partition_point(|it| (it.file, it.start) <= (span.file, span.start))]
            .last()
            .is_some_and(|it| it.contains(span))
    };
    let is_kept = |it: &Diagnostic| {
        is_native(parts, it.span.file) || (it.is_error() && is_sound && !is_in_broken(it.span))
    };
    checked.into_vec().into_iter().filter(is_kept).for_each(|it| all.push(it));
    all
}

fn of_monsters(checked: Diagnostics, translation: &mut pictuary::Translation, goal: Goal) -> Diagnostics {
    let (defaults, mut all) = (translation.defaults, std::mem::take(&mut translation.findings));
    let is_translated =
        |file| file == defaults || translation.files.binary_search_by_key(&file, |it| it.file).is_ok();
    for it in checked.into_vec() {
        match it {
            // Lone moves and abilities can be checked. If every file is broken, their own errors say why.
            Diagnostic { rule: Rule::EmptyList, span, .. } if span.file == defaults => {
                let first = Span::new(translation.files.first().map_or(defaults, |it| it.file), 0..0);
                let is_news = goal != Goal::Check
                    && (translation.files.is_empty() || translation.files.iter().any(|it| !it.is_broken));
                if is_news {
                    all.push(Diagnostic::new(
                        Rule::EmptyList,
                        first,
                        "there is no monster without errors here, so nothing can battle",
                    ));
                }
            }
            _ if it.is_error() || !is_translated(it.span.file) => all.push(it),
            _ => {}
        }
    }
    all
}

/// The value of each native file that a setup stands for, by its path. A monster that has errors is left out.
pub fn native_files(input: &Input) -> Vec<(String, serde_json::Value)> {
    let (mut sources, parts) = arrange(Input {
        prefix: String::new(),
        files: input.files.clone(),
        dialect: input.dialect,
        ..Input::default()
    });
    let (trees, _) = translate(
        (input.dialect, ""),
        &mut sources,
        &parts,
        &|image| Some(image.into()),
        &mut Diagnostics::default(),
    );
    let value = |file: FileId| {
        trees.get(&file).map_or_else(|| json::rough_tree_of(sources[file].text()).to_plain(), Node::to_plain)
    };
    let files = parts.iter().flat_map(|(file, part)| match part {
        Part::Data(data) | Part::Absent(data) => vec![(DataFile::name(*data).to_string(), value(*file))],
        Part::Team(_) | Part::Tests => vec![(sources[*file].name.clone(), value(*file))],
        Part::Book(_) => {
            let teams = trees.get(file).into_iter().flat_map(Node::members);
            teams
                .map(|it| (format!("{TEAMS_FOLDER}/{}.json", as_file_stem(&it.key)), it.node.to_plain()))
                .collect()
        }
        Part::Piclet | Part::Question | Part::Script => Vec::new(),
    });
    files.filter(|(_, value)| !value.is_null()).collect()
}

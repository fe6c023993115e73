//! Setups in another dialect: which of the checker's findings they keep, and their native files.

use std::collections::HashMap;

use super::{Goal, Input, arrange};
use crate::diagnostic::{Diagnostic, Diagnostics, Rule};
use crate::dialect::Dialect;
use crate::dialect::bakemon::{DataFile, Part};
use crate::dialect::pictuary::{self, Translation};
use crate::source::{FileId, Sources, Span};
use crate::syntax::json;

/// Adds the front end's findings. The checker's warnings about the translation are dropped, as they
/// speak of keys that nobody wrote.
pub(super) fn merge(checked: Diagnostics, translation: &mut Translation, goal: Goal) -> Diagnostics {
    let (defaults, mut all) = (translation.defaults, std::mem::take(&mut translation.findings));
    let is_translated =
        |file| file == defaults || translation.files.binary_search_by_key(&file, |it| it.file).is_ok();
    for it in checked.into_vec() {
        match it {
            // Lone moves and abilities can be checked.
            Diagnostic { rule: Rule::EmptyList, span, .. } if span.file == defaults => {
                let none = Diagnostic::new(
                    Rule::EmptyList,
                    Span::new(translation.files.first().map_or(defaults, |it| it.file), 0..0),
                    "there is no monster without errors here, so nothing can battle",
                );
                // If every file is broken, their own errors say why.
                Some(none)
                    .filter(|_| {
                        goal != Goal::Check
                            && (translation.files.is_empty()
                                || translation.files.iter().any(|it| !it.is_broken))
                    })
                    .into_iter()
                    .for_each(|it| all.push(it));
            }
            _ if it.is_error() || !is_translated(it.span.file) => all.push(it),
            _ => {}
        }
    }
    all
}

/// The value of each native file that a setup stands for, by its path. What has errors is left out.
pub fn native_files(input: &Input) -> Vec<(String, serde_json::Value)> {
    let (mut sources, parts) = arrange(Input {
        prefix: String::new(),
        files: input.files.clone(),
        dialect: input.dialect,
        ..Input::default()
    });
    let mut trees = match input.dialect {
        Dialect::Bakemon => HashMap::new(),
        Dialect::Pictuary => pictuary::translate(&mut sources, "", &parts, &mut Diagnostics::default()).trees,
    };
    let mut value = |sources: &Sources, file: FileId| {
        trees.remove(&file).unwrap_or_else(|| json::rough_tree_of(sources[file].text())).to_plain()
    };
    let files = parts.iter().filter_map(|(file, part)| match part {
        Part::Data(data) | Part::Absent(data) => {
            Some((DataFile::name(*data).to_string(), value(&sources, *file)))
        }
        Part::Team(_) | Part::Tests => Some((sources[*file].name.clone(), value(&sources, *file))),
        Part::Piclet | Part::Question | Part::Script => None,
    });
    files.filter(|(_, value)| !value.is_null()).collect()
}

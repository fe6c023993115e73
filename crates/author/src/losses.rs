//! What goes with a use of an entry that is removed, in words.

use std::collections::HashMap;

use tiltyard_compile::edit::{path_at, roots};
use tiltyard_compile::parts::Part;
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::{golden, suite};
use tiltyard_syntax::diagnostic::quoted;
use tiltyard_syntax::json::{self, Node};

use crate::Draft;
use crate::index::Mention;

/// One of a game's own tests.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TestName {
    /// `scenario`, `expectation` or `golden`.
    pub noun: String,
    pub name: String,
    pub is_golden: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    Test(TestName),
    /// The test stays, and tests something else.
    PartOfTest(TestName),
    /// The object or the key at this path.
    Value(String),
}

impl std::fmt::Display for TestName {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "the {} `{}`", self.noun, self.name)
    }
}

impl std::fmt::Display for Loss {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Test(test) => write!(out, "deletes {test}"),
            Self::PartOfTest(test) => write!(out, "changes {test}"),
            Self::Value(path) => write!(out, "deletes {}", quoted(path)),
        }
    }
}

impl Draft {
    /// One for each use; `None` where only the id goes, or nothing can.
    pub fn losses(&self, uses: &[Mention]) -> Vec<Option<Loss>> {
        let (roots, mut trees) = (roots(&self.0), HashMap::new());
        let loss = |mention: &Mention| {
            let ((path, content), whole) = (&self.0.files[mention.file], mention.whole.clone()?);
            let tree = trees.entry(mention.file).or_insert_with(|| json::rough_tree_of(content.text()));
            if let Some(Part::Tests) = self.0.part_of(path) {
                let (test, node) = test_at(tree, whole.start as u32)?;
                return Some(if node.span.range() == whole {
                    Loss::Test(test)
                } else {
                    Loss::PartOfTest(test)
                });
            }
            let root = roots.iter().find(|root| root.file == path && root.holds(whole.start));
            let root = root.filter(|_| whole != mention.range)?;
            if !self.0.is_team_text(path) {
                return Some(Loss::Value(path_at(root, tree, whole.start as u32)));
            }
            // In text, a member begins where its first key does.
            let path = path_at(root, &root.parse()?, mention.range.start as u32);
            let end = path.rfind('.').filter(|_| mention.kind == Kind::Species).unwrap_or(path.len());
            Some(Loss::Value(path[..end].into()))
        };
        uses.iter().map(loss).collect()
    }
}

fn test_at(file: &Node, offset: u32) -> Option<(TestName, &Node)> {
    let (list, test) = (*file.path_to(offset).first()?, file.around(offset).nth(2)?);
    let name = test.text_of(golden::NAME.name).unwrap_or_default().into();
    Some((
        TestName { noun: list.trim_end_matches('s').into(), name, is_golden: list == suite::GOLDENS.name },
        test,
    ))
}

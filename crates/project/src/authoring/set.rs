//! `set`.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tiltyard_compile::edit::{Edit, apply};
use tiltyard_syntax::diagnostic::quoted;

use super::Changes;
use super::changes::edit_and_describe;
use crate::setup::Source;
use crate::{Context, Error, Job};

/// Changes values in the files, and keeps every other byte.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Set {
    /// The game.
    pub setup: Source,
    /// Each is parsed from a text such as `moves.snap.power=50`.
    pub edits: Vec<Edit>,
}

impl Job for Set {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        let mut paths = HashSet::new();
        for edit in &self.edits {
            if !paths.insert(&edit.path) && edit.replaces() {
                context
                    .host
                    .note(&format!("{} is given twice, and the later value holds", quoted(&edit.path)));
            }
        }
        edit_and_describe(&self.setup.snapshot()?, context.host, |draft| {
            Ok(self.edits.iter().try_for_each(|edit| apply(&mut draft.0, edit))?)
        })
    }
}

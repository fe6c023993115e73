//! What a setup runs without, so that its results can say so.

use serde::Serialize;
use tiltyard_game::ir::Team;
use tiltyard_syntax::diagnostic::{Rule, counted};

use crate::Version;

/// A block that cannot be run, or a file that has errors.
#[derive(Clone, Debug, Serialize)]
pub struct Omission {
    /// `block` or `file`.
    pub what: &'static str,
    pub file: String,
    pub line: usize,
    pub message: String,
}

impl Omission {
    /// `None` if there are none.
    pub fn in_words(all: &[Self]) -> Option<String> {
        let parts = [("block", "that cannot be run"), ("file", "with errors")]
            .map(|(what, why)| (all.iter().filter(|omission| omission.what == what).count(), what, why));
        let parts: Vec<_> = parts
            .into_iter()
            .filter(|&(count, ..)| count > 0)
            .map(|(count, what, why)| format!("{} {why}", counted(count, what)))
            .collect();
        (!parts.is_empty()).then(|| format!("leaving out {}", parts.join(" and ")))
    }
}

impl Version {
    /// The omissions in the monsters of two teams, or else all of the setup's.
    pub fn omissions(&self, teams: Option<[&Team; 2]>) -> Vec<Omission> {
        let (compiled, mut all) = (&self.compiled, Vec::new());
        let Some(game) = compiled.game.as_ref().filter(|_| !compiled.entry_files.is_empty()) else {
            return all;
        };
        let is_fielded = |id: &str| {
            teams.is_none_or(|teams| {
                teams
                    .iter()
                    .flat_map(|team| &team.members)
                    .filter_map(|member| game.texts[game.species[member.species].id].strip_prefix(id))
                    // Monsters that share a file have its id, a dot and their names.
                    .any(|rest| rest.is_empty() || rest.starts_with('.'))
            })
        };
        for findings in
            compiled.diagnostics.iter().as_slice().chunk_by(|one, other| one.span.file == other.span.file)
        {
            let Some(entry) =
                compiled.entry_file(findings[0].span.file).filter(|entry| is_fielded(&entry.id))
            else {
                continue;
            };
            let (file, (what, most)) = (
                &compiled.sources[entry.file],
                if entry.is_broken { ("file", 1) } else { ("block", usize::MAX) },
            );
            let causes = findings.iter().filter(|finding| {
                if entry.is_broken { finding.is_error() } else { finding.rule == Rule::SkippedBlock }
            });
            all.extend(causes.take(most).map(|finding| Omission {
                what,
                file: file.name.clone(),
                line: file.position(finding.span.start).line,
                message: finding.message.clone(),
            }));
        }
        all
    }
}

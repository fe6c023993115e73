//! Findings that a game has been allowed to keep, known by what stays the same when lines move.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_syntax::diagnostic::Diagnostic;
use tiltyard_syntax::source::{FileId, Sources};

use super::tree;

const VERSION: u32 = 1;
/// Characters of a finding's own text that help to identify it.
const TEXT_LENGTH: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Identity {
    pub file: String,
    /// The keys and ids that lead to it.
    pub path: Vec<String>,
    pub rule: String,
    /// What it underlines, without white space.
    pub text: String,
}

/// One for each finding. Those of one file are next to each other.
pub fn identities(
    sources: &Sources,
    findings: &[Diagnostic],
    name_of: &dyn Fn(FileId) -> String,
) -> Vec<Identity> {
    let mut identities = Vec::new();
    for in_file in findings.chunk_by(|one, other| one.span.file == other.span.file) {
        let file = in_file[0].span.file;
        let (root, name) = (tree(sources, file), name_of(file));
        identities.extend(in_file.iter().map(|finding| {
            Identity {
                file: name.clone(),
                path: root
                    .path_to(finding.span.start)
                    .into_iter()
                    .map(|step| step.chars().take(TEXT_LENGTH).collect())
                    .collect(),
                rule: finding.rule.name().into(),
                text: sources[file].text()[finding.span.range()]
                    .chars()
                    .filter(|letter| !letter.is_whitespace())
                    .take(TEXT_LENGTH)
                    .collect(),
            }
        }));
    }
    identities
}

/// How many findings of each identity are allowed.
#[derive(Debug, Default)]
pub struct Baseline(BTreeMap<Identity, usize>);

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    findings: Vec<Counted>,
}

#[derive(Serialize, Deserialize)]
struct Counted {
    #[serde(flatten)]
    identity: Identity,
    count: usize,
}

/// Why a text is no baseline.
#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    #[error(transparent)]
    NotJson(#[from] serde_json::Error),
    #[error("it has version {0}, and this tiltyard reads version {VERSION}")]
    LaterVersion(u64),
    #[error(transparent)]
    WrongShape(#[from] serde_path_to_error::Error<serde_json::Error>),
}

impl Baseline {
    pub fn parse(text: &str) -> Result<Self, BaselineError> {
        let stored: serde_json::Value = serde_json::from_str(text)?;
        if let Some(version) = stored["version"].as_u64().filter(|&version| version > VERSION.into()) {
            return Err(BaselineError::LaterVersion(version));
        }
        let stored: Stored = serde_path_to_error::deserialize(stored)?;
        Ok(Self(stored.findings.into_iter().map(|counted| (counted.identity, counted.count)).collect()))
    }

    pub fn add(&mut self, identity: Identity) {
        *self.0.entry(identity).or_default() += 1;
    }

    /// One finding a line, in a fixed order, so that it reviews and merges well.
    pub fn text(&self) -> String {
        let lines = self.0.iter().map(|(identity, &count)| Counted { identity: identity.clone(), count });
        let lines: Vec<_> = lines.map(|line| format!("\n    {}", serde_json::json!(line))).collect();
        format!("{{\n  \"version\": {VERSION},\n  \"findings\": [{}\n  ]\n}}\n", lines.join(","))
    }

    /// Drops the findings that it allows. `identities` has one for each finding.
    pub fn filter(&self, findings: &mut Vec<Diagnostic>, identities: &[Identity]) {
        let (mut seen, mut identities) = (BTreeMap::<_, usize>::new(), identities.iter());
        findings.retain(|_| {
            identities.next().is_none_or(|identity| {
                let seen = seen.entry(identity).or_default();
                *seen += 1;
                *seen > self.0.get(identity).copied().unwrap_or(0)
            })
        });
    }
}

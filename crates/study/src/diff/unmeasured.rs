//! The changes that no figure speaks for: what has broken or gone, and what no battle contains.

use std::collections::HashSet;

use serde::Serialize;
use tiltyard_compile::SavedCampaign;
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{Rule, quoted};
use tiltyard_syntax::json::{self, Node};

use super::adventures::title;
use super::versions::{NEW, OLD, Versions};
use crate::Version;
use crate::teams::TeamSpec;

#[derive(Debug, Serialize)]
pub struct Unmeasured {
    pub variant: Option<String>,
    /// As a message names it: "the move `lurk`".
    pub subject: String,
    pub reason: Reason,
    /// Whether it fails the gates.
    pub fails: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// A monster, a team or a campaign has errors that it did not have.
    Broken,
    /// One of those is gone.
    Removed,
    /// It is in the files, and battles leave it out.
    NotSimulated,
    /// Nothing in the game leads to it, or nothing that the bans leave.
    Unused,
    /// It did not come into play in the battles that were made to contain it.
    NeverInPlay,
    /// The match-ups that were asked for do not contain it.
    NotReached,
    /// Every match-up is of a team against its like, so no score can show it.
    OnlyMirrors,
    /// It is new, and there is nothing to set it beside.
    NoPeers,
}

impl Reason {
    /// Under a gate. A first team is no change to the game.
    pub(super) fn fails(self, allows_unmeasured: bool) -> bool {
        self == Self::Broken || (self != Self::NoPeers && !allows_unmeasured)
    }
}

/// The monsters and teams that the new version has lost, and what is newly left out of its battles.
pub(super) fn losses(versions: &Versions) -> Vec<(String, Reason)> {
    let mut all = Vec::new();
    for kind in [Kind::Species, Kind::Team] {
        let [before, now] = versions.both.map(|version| broken(version, kind));
        let (before, still): (HashSet<_>, HashSet<_>) =
            (before.into_iter().collect(), now.iter().copied().collect());
        let newly = now.into_iter().filter(|id| !before.contains(id));
        all.extend(newly.map(|id| (format!("the {} {}", versions.noun(kind), quoted(id)), Reason::Broken)));
        let gone =
            versions.only_in(OLD, kind).into_iter().filter(|&entry| !still.contains(versions.id(OLD, entry)));
        all.extend(gone.map(|entry| (versions.title(OLD, entry), Reason::Removed)));
    }
    let [old, new] = versions.meanings.map(|meaning| &meaning.adventures);
    for (own, adventure) in old.iter().filter(|(own, _)| !new.contains_key(*own)) {
        let is_there = |saved: &SavedCampaign| title(Kind::Campaign, &saved.stem) == *own;
        let is_saved =
            versions.both[NEW].saved_teams().iter().any(|saved| title(Kind::Team, &saved.stem) == *own);
        match adventure.teams[1] {
            TeamSpec::Campaign(_) if versions.both[NEW].compiled.campaigns.iter().any(is_there) => {
                all.push((own.clone(), Reason::Broken))
            }
            _ if is_saved => {}
            _ => all.push((own.clone(), Reason::Removed)),
        }
    }
    let compared: HashSet<_> = versions.adventures().map(|(own, _)| own).collect();
    all.extend(
        new.keys().filter(|own| !compared.contains(own.as_str())).map(|own| (own.clone(), Reason::NoPeers)),
    );
    let before: HashSet<_> =
        not_simulated(versions.both[OLD]).into_iter().map(|(_, written)| written).collect();
    let newly =
        not_simulated(versions.both[NEW]).into_iter().filter(|(_, written)| !before.contains(written));
    all.extend(newly.map(|(place, _)| (place, Reason::NotSimulated)));
    all.dedup();
    all
}

/// The ids of the teams, or of the entries with files of their own, that are left out for their errors.
fn broken(version: &Version, kind: Kind) -> Vec<&str> {
    if kind == Kind::Team {
        return version
            .saved_teams()
            .iter()
            .filter(|saved| saved.team.is_none())
            .map(|saved| &*saved.stem)
            .collect();
    }
    version.compiled.entry_files.iter().filter(|file| file.is_broken).map(|file| &*file.id).collect()
}

/// The place of each key and block that battles leave out, and what is written there.
fn not_simulated(version: &Version) -> Vec<(String, String)> {
    let findings = version.compiled.diagnostics.iter();
    let findings: Vec<_> =
        findings.filter(|finding| matches!(finding.rule, Rule::SkippedBlock | Rule::NotSimulated)).collect();
    let mut all = Vec::new();
    for in_file in findings.chunk_by(|one, other| one.span.file == other.span.file) {
        let file = &version.compiled.sources[in_file[0].span.file];
        let tree = json::rough_tree_of(file.text());
        for start in in_file.iter().map(|finding| finding.span.start) {
            let object = tree.around(start).filter(|node| !node.members().is_empty()).last();
            let key =
                object.into_iter().flat_map(Node::members).find(|member| member.key_span.start == start);
            let written = match key {
                Some(member) => serde_json::json!({ &*member.key: member.node.to_plain() }),
                None => object.map(Node::to_plain).unwrap_or_default(),
            };
            all.push((
                format!("what is written at {}:{}", file.name, file.position(start).line),
                written.to_string(),
            ));
        }
    }
    all
}

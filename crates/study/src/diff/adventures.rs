//! What the campaigns and the enemies' teams of one version are made of.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};
use tiltyard_compile::catalog::Catalog;
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::{block_of, team};
use tiltyard_syntax::diagnostic::quoted;

use crate::Version;
use crate::normalizer::Normalizer;
use crate::teams::TeamSpec;

/// One of [`Version::adventures`].
pub(super) struct Adventure {
    pub teams: [TeamSpec; 2],
    /// Its own file, and those of the teams and the priority lists that it leads to.
    pub meaning: Value,
    /// The entries that those files and its party name.
    pub names: HashSet<(Kind, String)>,
}

/// By their titles.
pub(super) fn adventures(
    version: &Version,
    catalog: &Catalog,
    keeps_names: bool,
) -> BTreeMap<String, Adventure> {
    let all = version.adventures().into_iter().map(|teams| {
        let own = match &teams[1] {
            TeamSpec::Campaign(id) => (Kind::Campaign, id.clone()),
            team => (Kind::Team, team.to_string()),
        };
        let mut normalizer = Normalizer { keeps_names, waiting: vec![own.clone()], ..Normalizer::default() };
        let (party, mut names, mut meaning) = (teams[0].to_string(), HashSet::new(), BTreeMap::new());
        // An edit of the party is a change of its own.
        normalizer.object(catalog.get(Kind::Team, &party), team::BLOCK.keys);
        names.insert((Kind::Team, party));
        while let Some(name @ (kind, _)) = normalizer.waiting.pop() {
            let block = block_of(kind).filter(|_| kind.is_named_by_file() && !names.contains(&name));
            let value = block.map(|block| normalizer.object(catalog.get(kind, &name.1), block.keys));
            meaning.extend(value.map(|value| (format!("{}.{}", kind.name(), name.1), value)));
            names.insert(name);
        }
        (title(own.0, &own.1), Adventure { teams, meaning: json!(meaning), names })
    });
    all.collect()
}

pub(super) fn title(kind: Kind, id: &str) -> String {
    format!("the {} {}", kind.name(), quoted(id))
}

//! A team as it is asked for.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize, Serializer};
use tiltyard_compile::parts::TEAMS_FOLDER;
use tiltyard_game::vocabulary::Kind;

use super::find_team;
use super::inline::renamed_inline;

pub const RANDOM: &str = "random";
const MONSTER: &str = "random:";
const OTHER_THAN: &str = "random:not:";
const CAMPAIGN: &str = "campaign:";
const META: &str = "meta";
const META_WITH: &str = "meta:";
const META_WITHOUT: &str = "meta:not:";

/// A team, or a way to draw one. It displays as `--teams` takes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TeamSpec {
    /// A legal team, drawn anew for each pair of battles.
    #[default]
    Random,
    /// One monster of this species, with a random loadout.
    Monster(String),
    /// One random monster of any species but this.
    OtherThan(String),
    /// One of the setup's own, by its name.
    Saved(String),
    /// A team file from outside the setup.
    File(PathBuf),
    /// Written on one line, as in `newt@shell:snap,bask`.
    Inline(String),
    /// A team of the game's metagame, drawn anew for each pair of battles.
    Meta,
    /// One of those that have this species.
    MetaWith(String),
    /// One of those that do not.
    MetaWithout(String),
    /// As team B, a campaign that team A runs through. As both, one that its own party does.
    Campaign(String),
}

impl TeamSpec {
    /// `random`, `random:ID` or `random:not:ID`; any other name is that of a saved team.
    pub fn named(name: &str) -> Self {
        match (name.strip_prefix(OTHER_THAN), name.strip_prefix(MONSTER)) {
            (Some(species), _) => Self::OtherThan(species.into()),
            (_, Some(species)) => Self::Monster(species.into()),
            _ if name == RANDOM => Self::Random,
            _ => Self::Saved(name.into()),
        }
    }

    /// `meta`, `meta:ID`, `meta:not:ID` or `campaign:NAME`, which a saved team of that name comes before.
    pub(super) fn prefixed(text: &str) -> Option<Self> {
        match (text.strip_prefix(META_WITHOUT), text.strip_prefix(META_WITH)) {
            _ if let Some(name) = text.strip_prefix(CAMPAIGN) => Some(Self::Campaign(name.into())),
            (Some(species), _) => Some(Self::MetaWithout(species.into())),
            (_, Some(species)) => Some(Self::MetaWith(species.into())),
            _ => (text == META).then_some(Self::Meta),
        }
    }

    /// Whether it can be fielded only once the metagame has been found.
    pub fn needs_metagame(&self) -> bool {
        matches!(self, Self::Meta | Self::MetaWith(_) | Self::MetaWithout(_))
    }

    /// The same team, once an id has been renamed.
    pub fn renamed(&self, kind: Kind, old: &str, new: &str) -> Self {
        let is_old = |name: &str| find_team([old].into_iter(), name).is_some();
        match (self, kind) {
            (Self::Saved(name), Kind::Team) if is_old(name) => Self::Saved(new.into()),
            (Self::Campaign(name), Kind::Campaign) if is_old(name) => Self::Campaign(new.into()),
            (Self::Monster(id), Kind::Species) if is_old(id) => Self::Monster(new.into()),
            (Self::OtherThan(id), Kind::Species) if is_old(id) => Self::OtherThan(new.into()),
            (Self::File(path), Kind::Team)
                if let Some(ending) = path.extension().and_then(|ending| ending.to_str())
                    && path.ends_with(format!("{TEAMS_FOLDER}/{old}.{ending}")) =>
            {
                Self::File(path.with_file_name(format!("{new}.{ending}")))
            }
            (Self::Inline(text), _) => Self::Inline(renamed_inline(text, kind, old, new)),
            _ => self.clone(),
        }
    }

    /// One monster of a species, and one of any other.
    pub fn against_the_rest(species: &str) -> [Self; 2] {
        [Self::Monster(species.into()), Self::OtherThan(species.into())]
    }

    /// Results give teams as their texts.
    pub(crate) fn serialize_texts<S: Serializer>(teams: &[Self], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(teams.iter().map(Self::to_string))
    }

    pub(crate) fn serialize_text<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl fmt::Display for TeamSpec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Random => out.write_str(RANDOM),
            Self::Monster(species) => write!(out, "{MONSTER}{species}"),
            Self::OtherThan(species) => write!(out, "{OTHER_THAN}{species}"),
            Self::Saved(text) | Self::Inline(text) => out.write_str(text),
            Self::Meta => out.write_str(META),
            Self::Campaign(name) => write!(out, "{CAMPAIGN}{name}"),
            Self::MetaWith(species) => write!(out, "{META_WITH}{species}"),
            Self::MetaWithout(species) => write!(out, "{META_WITHOUT}{species}"),
            Self::File(path) => path.display().fmt(out),
        }
    }
}

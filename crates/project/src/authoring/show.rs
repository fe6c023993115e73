//! `show`.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tiltyard_author::presets::{BEHAVIOURS, Preset};
use tiltyard_author::{Describer, Description};

use tiltyard_compile::catalog::Catalog;
use tiltyard_compile::dialect::team_text::{Names, Printed, heading};
use tiltyard_compile::{Input, Legality};
use tiltyard_game::ir::Game;
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::{ruleset, team};
use tiltyard_study::teams::{NamedTeam, TeamSpec, breach, find_species, first_loadout, read_team, team_file};
use tiltyard_study::{Matchup, MatchupSpec, Version};
use tiltyard_syntax::diagnostic::quoted;
use tiltyard_words::{Language, say};

use super::AuthoringError;
use crate::setup::{Source, with_outside_teams};
use crate::{Context, Error, Host, Job, preview};

/// Describes a game's entries in plain words.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Show {
    /// The game.
    pub setup: Source,
    /// Only the entries of this kind.
    pub kind: Option<Kind>,
    /// Only those with this id, or else with this id or name in any letter case.
    pub id: Option<String>,
    /// Only those whose id, name or description holds this text.
    pub search: Option<String>,
    /// The level of the monsters' stats; by default the rules'.
    pub level: Option<i32>,
    /// One of the game's rule sets. Its level is the default, and the entries that it bears on say so.
    pub ruleset: Option<String>,
    /// Gives a team in the text form that Showdown exports, and no entries. `id` is then a saved team, the path of a
    /// team file or an inline team; without one, every saved team is given under a heading.
    pub team_text: bool,
    /// That of the descriptions.
    pub language: Language,
}

/// Lists the ready-made behaviours that a new entry can have.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Presets {
    /// Only those for this kind of entry.
    pub kind: Option<Kind>,
    /// Only those whose id or description holds this text.
    pub search: Option<String>,
}

/// The entries that were asked for.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Shown {
    /// By kind, and then in the order of the files.
    pub entries: Vec<ShownEntry>,
    /// What [`Show::team_text`] asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team_text: Option<String>,
    #[doc(hidden)]
    #[serde(skip)]
    pub catalog: Catalog,
}

/// One entry in words.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ShownEntry {
    /// Its id, its name and what it does.
    #[serde(flatten)]
    pub description: Description,
    /// The level of `stats`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    /// A monster's, by id, if the setup runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Map<String, Value>>,
}

/// The kind that a word such as `moves` or `monster` stands for in native files.
pub fn kind_named(text: &str) -> Result<Kind, AuthoringError> {
    Kind::named(text).ok_or(AuthoringError::UnknownKind)
}

impl Job for Show {
    type Answer = Shown;

    fn run(&self, context: &Context) -> Result<Shown, Error> {
        let setup = self.setup.snapshot()?;
        let (catalog, level) = (setup.draft().catalog(), self.level);
        if self.team_text {
            let input = Input { legality: Legality::of(self.ruleset.clone()), ..setup.input().clone() };
            let text = self.print_teams(Version::new(input, &[])?, &catalog, context.host)?;
            return Ok(Shown { entries: Vec::new(), team_text: Some(text), catalog });
        }
        let wanted = self.wanted(&catalog)?;
        let version = Version::new(
            Input { legality: Legality::of(self.ruleset.clone()), ..setup.input().clone() },
            &[],
        )?;
        if version.game().is_ok() || version.compiled.refusal.is_some() || level.is_some() {
            Matchup::without_teams(&version, &MatchupSpec { level, ..MatchupSpec::default() })?;
        }
        if version.compiled.diagnostics.iter().any(|finding| finding.is_error()) {
            let option = self.ruleset.as_ref().map(|id| format!(" --ruleset {id}")).unwrap_or_default();
            context.host.note(&format!(
                "the setup has errors, so this may be incomplete; `tiltyard check{option}` shows them"
            ));
        }
        let (mut entries, search) =
            (Vec::new(), tiltyard_words::folded(self.search.as_deref().unwrap_or_default()));
        for (kind, id) in wanted {
            let mut entry = ShownEntry {
                description: Describer { catalog: &catalog, language: self.language }.describe(kind, id),
                level: None,
                stats: None,
            };
            if let (Ok(game), Kind::Species) = (version.game(), kind) {
                entry.add_stats(self.language, game, id, level)?;
            }
            let remark = version
                .game()
                .ok()
                .and_then(|game| under_ruleset(self.language, &version, game, &catalog, kind, id));
            entry.description.lines.extend(remark);
            let Description { id, name, flavour, lines, .. } = &entry.description;
            if [id, name]
                .into_iter()
                .chain(flavour)
                .chain(lines)
                .any(|text| tiltyard_words::folded(text).contains(&search))
            {
                entries.push(entry);
            }
        }
        Ok(Shown { entries, team_text: None, catalog })
    }
}

impl Show {
    fn print_teams(&self, version: Version, catalog: &Catalog, host: &dyn Host) -> Result<String, Error> {
        if self.kind.is_some_and(|kind| kind != Kind::Team) || self.search.is_some() || self.level.is_some() {
            return Err(AuthoringError::OnlyTeamsAsText.into());
        }
        let specs = match &self.id {
            Some(id) => vec![read_team(&version, id)],
            None => version.saved_teams().iter().map(|team| TeamSpec::Saved(team.stem.clone())).collect(),
        };
        let version = with_outside_teams(version, &specs)?;
        let (game, names, mut texts) = (version.game()?, Names::of(&version.input), Vec::new());
        for spec in &specs {
            let (name, found) = (spec.to_string(), NamedTeam::find_opponent(&version, spec)?);
            let team = found.source.fixed().ok_or_else(|| AuthoringError::DrawnTeam(name.clone()))?;
            let Printed { text, lost } = names.print(&team_file(game, &name, team));
            lost.iter().for_each(|lost| host.note(&format!("as text, {} lacks {lost}", quoted(&name))));
            let ruleset = catalog.get(Kind::Team, &found.name())[team::RULESET.name].as_str();
            let needs_heading = self.id.is_none() || ruleset.is_some();
            texts.push(if needs_heading { heading(&found.name(), ruleset) + &text } else { text });
        }
        Ok(texts.join("\n"))
    }

    fn wanted<'c>(&self, catalog: &'c Catalog) -> Result<Vec<(Kind, &'c str)>, Error> {
        let kinds = self.kind.map_or(catalog.kinds(), |kind| vec![kind]);
        let mut entries: Vec<_> =
            kinds.into_iter().flat_map(|kind| catalog.ids(kind).map(move |id| (kind, id))).collect();
        let is_helper =
            |kind, id| catalog.written.as_ref().is_some_and(|written| written.is_helper(kind, id));
        entries.retain(|&(kind, id)| self.id.as_deref() == Some(id) || !is_helper(kind, id));
        let Some(wanted) = &self.id else { return Ok(entries) };
        let is_exact = entries.iter().any(|(_, id)| id == wanted);
        let is_like = |text: &&str| text.to_lowercase() == wanted.to_lowercase();
        entries.retain(|&(kind, id)| {
            if is_exact { id == wanted } else { [id, catalog.name(kind, id)].iter().any(is_like) }
        });
        if entries.is_empty() {
            self.kind.map(|kind| catalog.find(kind, wanted)).transpose()?;
            return Err(AuthoringError::UnknownEntry(wanted.clone()).into());
        }
        Ok(entries)
    }
}

/// What the rule set in force makes of an entry, as a sentence.
fn under_ruleset(
    language: Language,
    version: &Version,
    game: &Game,
    catalog: &Catalog,
    kind: Kind,
    id: &str,
) -> Option<String> {
    let chosen = game.allowed.ruleset.as_ref()?;
    let entry = catalog.get(Kind::Ruleset, chosen);
    let remark = match kind {
        Kind::Status => match entry[ruleset::TEAM_LIMITS.name][id].as_u64()? {
            0 => language.text("entry-any-number-of-a-team").into(),
            most => say!(language, "entry-at-most-of-a-team", most),
        },
        Kind::Team => {
            let saved = version.saved_teams().iter().find(|saved| saved.stem == id)?;
            saved
                .team
                .as_ref()
                .map_or(Some(language.text("entry-it-has-errors").into()), |team| breach(game, team))?
        }
        _ => {
            let at = game.bannable(kind).iter().position(|&[own, _]| own == id)?;
            game.allowed.is_banned(kind, at).then(|| language.text("entry-it-is-banned").to_string())?
        }
    };
    Some(say!(language, "entry-under-the-rule-set", name = catalog.name(Kind::Ruleset, chosen), remark))
}

impl ShownEntry {
    /// In words too.
    fn add_stats(
        &mut self,
        language: Language,
        game: &Game,
        species: &str,
        level: Option<i32>,
    ) -> Result<(), Error> {
        let first = first_loadout(game, find_species(game, species)?, level);
        let (level, stats) = (first.level, preview::stats(game, first));
        let words: Vec<_> = stats.iter().map(|(name, value)| format!("{name} {value}")).collect();
        self.description.lines.insert(1, say!(language, "entry-at-level", level, stats = words.join(", ")));
        let by_id = game
            .stats
            .iter()
            .zip(stats)
            .map(|(stat, (_, value))| (game.texts[stat.label.id].into(), value.into()));
        (self.level, self.stats) = (Some(level), Some(by_id.collect()));
        Ok(())
    }
}

impl Job for Presets {
    type Answer = Vec<&'static Preset>;

    fn run(&self, _: &Context) -> Result<Vec<&'static Preset>, Error> {
        let search = self.search.as_deref().unwrap_or_default().to_lowercase();
        let suits =
            |preset: &&Preset| self.kind.is_none_or(|kind| preset.kinds.iter().any(|own| own == kind.name()));
        let matches =
            |preset: &&Preset| format!("{} {}", preset.id, preset.help).to_lowercase().contains(&search);
        Ok(BEHAVIOURS.iter().filter(suits).filter(matches).collect())
    }
}

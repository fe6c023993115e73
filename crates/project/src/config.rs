//! A `tiltyard.toml` on disk, with the schemas that its house rules name, and the setups that use it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tiltyard_compile::parts::Part;
use tiltyard_compile::triage::{Config, Usage};
use tiltyard_compile::{Input, Legality, LegalityError, ast};
use tiltyard_game::vocabulary::{Ai, LevelError};
use tiltyard_report::findings::Report;
use tiltyard_study::Version;
use tiltyard_study::teams::{NamedTeam, split_pair};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule, quoted};
use tiltyard_syntax::source::{Content, Sources, with_slashes};

use crate::files::{self, CONFIG_FILE, Finder};

pub struct ConfigFile {
    path: PathBuf,
    pub sources: Sources,
    pub diagnostics: Diagnostics,
    pub written: ast::Config,
}

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Self, files::Error> {
        Ok(Self::new(path, files::read_file(path)?))
    }

    pub fn new(path: &Path, content: Content) -> Self {
        let mut sources = Sources::default();
        let (written, diagnostics) = tiltyard_compile::config(shown(path), content, &mut sources);
        Self { path: path.into(), sources, diagnostics, written }
    }

    /// Only what it says of the checker's own rules, which takes no other file.
    pub(crate) fn without_house_rules(mut self) -> Config {
        self.written.house_rules.clear();
        self.resolve().config
    }

    /// Reads its schemas.
    pub(crate) fn resolve(self) -> ConfigInUse {
        let Self { path, mut sources, mut diagnostics, written } = self;
        let read = |name: &str| {
            let schema = files::shown_from_here(&path.with_file_name(name)).to_path_buf();
            if schema.exists() && !schema.is_file() {
                return Err(format!("{} is not a regular file", schema.display()).into());
            }
            files::read_file(&schema)
                .map(|content| (shown(&schema), content))
                .map_err(Box::<dyn std::error::Error>::from)
        };
        let config = Config::new(&written, &read, &mut sources, &mut diagnostics);

        diagnostics.sort();
        let omitted = diagnostics.omitted();
        // Fixes are for JSON.
        let findings = diagnostics.into_vec().into_iter().map(|finding| finding.fix(None)).collect();
        ConfigInUse {
            usage: Usage::new(&config),
            config,
            report: Report { name: shown(&path), sources, findings, omitted },
            unknown_ai: written.studies.ai_text,
            unknown_teams: written.studies.teams,
            unknown_ruleset: written.studies.ruleset,
            setups: HashSet::new(),
            path,
        }
    }
}

/// A config during a check, which notes the settings that no setup has given a meaning.
pub(crate) struct ConfigInUse {
    path: PathBuf,
    pub config: Config,
    /// The mistakes in it and in its schemas.
    pub report: Report,
    usage: Usage,
    /// The default teams, until a setup has them.
    unknown_teams: Option<ast::Name>,
    /// Likewise, the default rule set.
    unknown_ruleset: Option<ast::Name>,
    /// Likewise, the default AI, which may name priority lists.
    unknown_ai: Option<ast::Name>,
    /// The real paths of those that have been added.
    setups: HashSet<PathBuf>,
}

impl ConfigInUse {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Takes in a setup that uses it, or a lone file of one. `folder` is the real path that its files are named from.
    pub fn add(&mut self, setup: PathBuf, folder: &Path, input: &Input) {
        let root = self.folder().to_path_buf();
        self.usage.add(&self.config, input, &|name| path_from(&root, folder, name));
        self.unknown_teams.take_if(|teams| may_have_teams(input, &teams.value));
        self.unknown_ruleset.take_if(|ruleset| may_have_ruleset(input, &ruleset.value));
        self.unknown_ai.take_if(|ai| has_lists(input, &ai.value));
        self.setups.insert(setup);
    }

    /// Reports the settings that apply to nothing. While any seem to, it reads the other setups that use the config.
    pub fn report_unused(&mut self, finder: Finder) {
        let is_settled = |own: &Self| {
            own.usage.is_complete()
                && [&own.unknown_teams, &own.unknown_ruleset, &own.unknown_ai]
                    .iter()
                    .all(|name| name.is_none())
        };
        if is_settled(self) || !self.config.reports(Rule::UnusedConfig, CONFIG_FILE) {
            return;
        }
        for setup in finder.find_setups(self.folder()).unwrap_or_default() {
            let real = files::real(&setup);
            if self.setups.contains(&real) || files::find_config(&setup).as_ref() != Some(&self.path) {
                continue;
            }
            // A setup that cannot be read may be the one that they are for.
            let Ok(input) = finder.read_setup(&setup) else { return };
            self.add(real.clone(), &real, &input);
            if is_settled(self) {
                return;
            }
        }
        let mut findings = self.usage.findings(&self.config);
        findings.extend(self.unknown_teams.iter().map(|teams| {
            let message = format!("no game that uses this config has the teams {}", quoted(&teams.value));
            Diagnostic::new(Rule::UnusedConfig, teams.span, message).help("write them as for `--teams`")
        }));
        findings.extend(self.unknown_ruleset.iter().map(|ruleset| {
            let message =
                format!("no game that uses this config has the rule set {}", quoted(&ruleset.value));
            Diagnostic::new(Rule::UnusedConfig, ruleset.span, message)
                .help("`tiltyard show rulesets` lists a game's")
        }));
        findings.extend(self.unknown_ai.iter().map(|ai| {
            let message = format!("no game that uses this config has the AI {}", quoted(&ai.value));
            let help = format!("{}; any other name is that of a priority list", LevelError::Unknown);
            Diagnostic::new(Rule::InvalidConfig, ai.span, message).help(help)
        }));
        findings.iter_mut().for_each(|finding| self.config.set_severity(finding));
        self.report.findings.extend(findings);
        self.report.findings.sort_by_key(|finding| (finding.span.file, finding.span.start));
    }
}

/// Whether it has every priority list that a text for `--ai` names.
fn has_lists(input: &Input, ai: &str) -> bool {
    let has = |name: &str| {
        let mut parts = input.files.iter().filter_map(|(path, _)| input.part_of(path));
        parts.any(|part| matches!(part, Part::List(stem) if stem.to_lowercase() == name.to_lowercase()))
    };
    Ai::pair(ai).iter().flatten().all(|ai| !matches!(ai, Ai::List(name) if !has(name)))
}

fn may_have_ruleset(input: &Input, id: &str) -> bool {
    let version = Version::new(Input { legality: Legality::of(Some(id.into())), ..input.clone() }, &[]);
    !version.is_ok_and(|version| matches!(version.compiled.refusal, Some(LegalityError::UnknownRuleset(_))))
}

/// Whether `--teams` could take this text. A game with errors cannot tell.
fn may_have_teams(input: &Input, text: &str) -> bool {
    let is_saved = |name: &str| {
        input
            .files
            .iter()
            .any(|(path, _)| matches!(input.part_of(path), Some(Part::Team(stem)) if stem == name))
    };
    // The usual case needs no game.
    if text.split_once(',').is_some_and(|(a, b)| is_saved(a) && is_saved(b)) {
        return true;
    }
    let Some(version) = Version::new(input.clone(), &[]).ok().filter(|version| version.game().is_ok()) else {
        return true;
    };
    let is_unknown =
        |team| matches!(NamedTeam::find(&version, &team), Err(tiltyard_study::Error::Unknown { .. }));
    split_pair(&version, text).is_some_and(|teams| !teams.into_iter().any(is_unknown))
}

fn shown(path: &Path) -> String {
    files::shown_from_here(path).display().to_string()
}

/// The path from a folder above a setup to a file inside it.
pub fn path_from(above: &Path, setup: &Path, inside: &str) -> String {
    with_slashes(&setup.strip_prefix(above).unwrap_or(Path::new("")).join(inside).to_string_lossy())
}

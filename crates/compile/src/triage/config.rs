//! `tiltyard.toml`, with its rule names, globs and schemas resolved.

use std::collections::HashMap;

use globset::{GlobBuilder, GlobMatcher};
use tiltyard_game::vocabulary::Loudness;
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule, Severity, nearest, quoted};
use tiltyard_syntax::source::{Content, Sources};

use super::house_rules::HouseRule;
use crate::ast::{self, Name};

/// Gives a file's name as it is shown and its content, or why it cannot be read.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<(String, Content), Box<dyn std::error::Error>>;

#[derive(Default)]
pub struct Config {
    loudness: HashMap<Rule, Loudness>,
    pub(super) ignores: Vec<Ignore>,
    pub(super) house_rules: Vec<HouseRule>,
}

/// Some rules that are not reported in some files.
pub(super) struct Ignore {
    pub pattern: Name,
    pub files: GlobMatcher,
    rules: Vec<Rule>,
}

impl Config {
    /// Whatever has a mistake is reported and left out. Schemas are added to `sources`.
    pub fn new(
        written: &ast::Config,
        read: ReadFile,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut config = Self::default();
        for (name, loudness) in
            written.rules.iter().filter_map(|(name, loudness)| Some((name, loudness.as_ref()?.value)))
        {
            config
                .loudness
                .extend(rule(name, loudness != Loudness::Error, diagnostics).map(|rule| (rule, loudness)));
        }
        for (pattern, names) in &written.ignores {
            let rules = names.iter().filter_map(|name| rule(name, true, diagnostics)).collect();
            config.ignores.extend(glob(pattern, diagnostics).map(|files| Ignore {
                pattern: pattern.clone(),
                files,
                rules,
            }));
        }
        for rule in &written.house_rules {
            let files = glob(&rule.files, diagnostics);
            config
                .house_rules
                .extend(files.and_then(|files| HouseRule::new(rule, files, read, sources, diagnostics)));
        }
        config
    }

    pub fn has_house_rules(&self) -> bool {
        !self.house_rules.is_empty()
    }

    pub fn severity_of(&self, rule: Rule) -> Severity {
        self.loudness.get(&rule).copied().and_then(severity).unwrap_or(rule.severity())
    }

    pub fn set_severity(&self, finding: &mut Diagnostic) {
        finding.severity =
            self.loudness.get(&finding.rule).copied().and_then(severity).unwrap_or(finding.severity);
    }

    /// Whether a rule is on for a file, given its path from the config's folder.
    pub fn reports(&self, rule: Rule, path: &str) -> bool {
        self.loudness.get(&rule) != Some(&Loudness::Off)
            && !self.ignores.iter().any(|ignore| ignore.rules.contains(&rule) && covers(&ignore.files, path))
    }
}

pub(super) fn severity(loudness: Loudness) -> Option<Severity> {
    match loudness {
        Loudness::Error => Some(Severity::Error),
        Loudness::Warning => Some(Severity::Warning),
        Loudness::Note => Some(Severity::Note),
        Loudness::Off => None,
    }
}

/// Whether a glob matches a path or one of the folders that it is in.
pub(super) fn covers(glob: &GlobMatcher, path: &str) -> bool {
    glob.is_match(path) || path.match_indices('/').any(|(at, _)| glob.is_match(&path[..at]))
}

/// Tells whether a config's glob covers a path from the config's folder. One with a mistake covers none.
pub fn glob_covers(pattern: &Name) -> impl Fn(&str) -> bool + use<> {
    let matcher = glob(pattern, &mut Diagnostics::default());
    move |path| matcher.as_ref().is_some_and(|matcher| covers(matcher, path))
}

/// Finds a rule by name, or says why it cannot be used. `is_lowered` is set if it is to be turned down.
pub(super) fn find_rule(name: &str, is_lowered: bool) -> Result<Rule, (String, Option<&'static str>)> {
    match Rule::named(name) {
        None => Err((
            format!("unknown rule {}", quoted(name)),
            nearest(name, Rule::ALL.iter().map(|rule| rule.name())),
        )),
        Some(rule) if is_lowered && rule.severity() == Severity::Error => {
            Err((format!("`{name}` stops a setup from running, so it stays an error"), None))
        }
        Some(rule) => Ok(rule),
    }
}

fn rule(name: &Name, is_lowered: bool, diagnostics: &mut Diagnostics) -> Option<Rule> {
    let report = |(message, near)| {
        diagnostics.push(Diagnostic::new(Rule::InvalidConfig, name.span, message).suggest(near))
    };
    find_rule(&name.value, is_lowered).map_err(report).ok()
}

/// As in `.gitignore`, a pattern without a slash matches at any depth.
fn glob(pattern: &Name, diagnostics: &mut Diagnostics) -> Option<GlobMatcher> {
    let text = pattern.value.trim_end_matches('/');
    let anchored = if text.contains('/') {
        text.trim_start_matches("./").trim_start_matches('/').into()
    } else {
        format!("**/{text}")
    };
    let built = GlobBuilder::new(&anchored).literal_separator(true).case_insensitive(true).build();
    let report = |error: globset::Error| {
        diagnostics.push(Diagnostic::new(
            Rule::InvalidConfig,
            pattern.span,
            format!("bad glob: {}", error.kind()),
        ))
    };
    built.map(|glob| glob.compile_matcher()).map_err(report).ok()
}

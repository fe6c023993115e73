//! Which of a config's house rules and ignores apply to anything, over all the setups that use it.

use tiltyard_game::vocabulary::Loudness;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};
use tiltyard_syntax::json;

use super::Config;
use super::config::covers;
use super::house_rules::{HouseRule, entries, list_of};
use crate::Input;
use crate::parts::{DataFile, Part};

/// The most that a house rule has met, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Met {
    NoFile,
    Tests,
    EmptyList,
    /// A whole list, where its schema describes one entry.
    WholeList,
    Something,
}

/// Each list is in the order of the config's own.
pub struct Usage {
    house_rules: Vec<Met>,
    ignores_match: Vec<bool>,
}

impl Usage {
    pub fn new(config: &Config) -> Self {
        let start = |rule: &HouseRule| {
            if rule.loudness == Some(Loudness::Off) { Met::Something } else { Met::NoFile }
        };
        Self {
            house_rules: config.house_rules.iter().map(start).collect(),
            ignores_match: vec![false; config.ignores.len()],
        }
    }

    /// Whether every setting applies to something.
    pub fn is_complete(&self) -> bool {
        self.house_rules.iter().all(|&met| met == Met::Something) && !self.ignores_match.contains(&false)
    }

    /// Takes in one setup. `path_of` turns a path from its folder into one from the config's.
    pub fn add(&mut self, config: &Config, input: &Input, path_of: &dyn Fn(&str) -> String) {
        // A finding can be in a data file that is not there.
        let absent = DataFile::ALL.map(|data| (data.name(), None));
        let present =
            input.files.iter().map(|(name, content)| (&**name, input.part_of(name).zip(Some(content))));
        for (name, file) in present.chain(absent) {
            if self.is_complete() {
                return;
            }
            let path = path_of(name);
            for (ignore, matches) in config.ignores.iter().zip(&mut self.ignores_match) {
                *matches = *matches || covers(&ignore.files, &path);
            }
            let Some((part, content)) = file else { continue };
            for (rule, most) in config.house_rules.iter().zip(&mut self.house_rules) {
                if *most != Met::Something && covers(&rule.files, &path) {
                    *most = met_in(rule, &part, content.text()).max(*most);
                }
            }
        }
    }

    /// One for each setting that applies to nothing.
    pub fn findings(&self, config: &Config) -> Vec<Diagnostic> {
        const PATTERNS: &str =
            "a pattern starts from this file's folder, or matches at any depth if it has no slash";
        let house_rules = config.house_rules.iter().zip(&self.house_rules).filter_map(|(rule, met)| {
            let pattern = quoted(&rule.pattern.value);
            let (why, help) = match met {
                Met::NoFile => (format!("{pattern} matches no file of a game"), PATTERNS),
                Met::Tests => {
                    (format!("{pattern} matches only tests"), "house rules apply to data files and teams")
                }
                Met::EmptyList => (
                    format!("there is no entry in {pattern}"),
                    "until there is, `severity = \"off\"` keeps the rule without this warning",
                ),
                Met::WholeList => (
                    format!("its schema describes one entry, and {pattern} is a list"),
                    "add `each-entry = true`",
                ),
                Met::Something => return None,
            };
            let message = format!("this house rule guards nothing: {why}");
            Some(Diagnostic::new(Rule::UnusedConfig, rule.pattern.span, message).help(help))
        });
        let ignores = config.ignores.iter().zip(&self.ignores_match).filter(|&(_, matches)| !matches);
        let ignores = ignores.map(|(ignore, _)| {
            let message = format!("{} matches no file of a game", quoted(&ignore.pattern.value));
            Diagnostic::new(Rule::UnusedConfig, ignore.pattern.span, message).help(PATTERNS)
        });
        house_rules.chain(ignores).collect()
    }
}

fn met_in(rule: &HouseRule, part: &Part, text: &str) -> Met {
    let Some(list) = list_of(part) else { return Met::Tests };
    // A file that cannot be parsed has its own finding.
    let Some((list, root)) = list.and_then(|list| Some((list, json::tree_of(text)?))) else {
        return Met::Something;
    };
    match entries(&root, list) {
        [] if rule.each_entry => Met::EmptyList,
        entries if !rule.each_entry && rule.is_about_entries(&root, entries) => Met::WholeList,
        _ => Met::Something,
    }
}

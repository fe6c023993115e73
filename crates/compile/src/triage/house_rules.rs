//! A team's own JSON Schemas, with their findings put on the right spans.

use std::collections::HashSet;

use globset::GlobMatcher;
use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{ValidationError, Validator};
use tiltyard_game::vocabulary::keys::{campaign, priority_list, team};
use tiltyard_game::vocabulary::{Key, Loudness};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule, quoted};
use tiltyard_syntax::json::{self, Node, Value};
use tiltyard_syntax::source::{FileId, Sources, Span};

use super::config::{ReadFile, covers, severity};
use super::{Config, tree};
use crate::dialect::team_text;
use crate::parts::Part;
use crate::{Compiled, ast};

pub(super) struct HouseRule {
    pub pattern: ast::Name,
    pub files: GlobMatcher,
    pub each_entry: bool,
    pub loudness: Option<Loudness>,
    name: String,
    schema: serde_json::Value,
    validator: Validator,
}

impl HouseRule {
    pub fn new(
        written: &ast::HouseRule,
        files: GlobMatcher,
        read: ReadFile,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let invalid = |span, message: String| Diagnostic::new(Rule::InvalidConfig, span, message);
        let (name, content) = read(&written.schema.value)
            .map_err(|why| diagnostics.push(invalid(written.schema.span, why.to_string())))
            .ok()?;
        let file = sources.add(name, content);
        let root = json::parse(sources, file, diagnostics).root;
        let schema = Some(root.to_plain()).filter(|_| diagnostics.errors_in(file) == 0)?;
        let validator = jsonschema::validator_for(&schema).map_err(|error| {
            let unusable =
                invalid(span_of(&root, &error), format!("this schema cannot be used: {}", describe(&error)));
            diagnostics.push(unusable.related(written.schema.span, "it is named here"));
        });
        let (each_entry, loudness, name) =
            (written.each_entry, written.loudness, written.schema.value.clone());
        Some(Self {
            pattern: written.files.clone(),
            files,
            each_entry,
            loudness,
            name,
            validator: validator.ok()?,
            schema,
        })
    }

    /// Whether its schema speaks only of the keys of a file's entries, and so finds nothing in the file as a whole.
    pub fn is_about_entries(&self, root: &Node, entries: &[Node]) -> bool {
        let described = self.schema["properties"]
            .as_object()
            .into_iter()
            .flat_map(|keys| keys.keys().map(String::as_str));
        let required =
            self.schema["required"].as_array().into_iter().flatten().filter_map(|key| key.as_str());
        let keys: Vec<_> = described.chain(required).collect();
        let has_any = |node: &Node| keys.iter().any(|key| node.member(key).is_some());
        !keys.is_empty()
            && self.schema.get("items").is_none()
            && (matches!(root.value, Value::Array(_)) || (!has_any(root) && entries.iter().any(has_any)))
    }

    fn check(&self, node: &Node, config: &Config, findings: &mut Vec<Diagnostic>) {
        let plain = node.to_plain();
        for error in self.validator.iter_errors(&plain) {
            let mut finding = Diagnostic::new(Rule::HouseSchema, span_of(node, &error), describe(&error));
            config.set_severity(&mut finding);
            finding.severity = self.loudness.and_then(severity).unwrap_or(finding.severity);
            findings.push(finding.help(match self.reason(&error) {
                Some(reason) => format!("{reason} ({})", self.name),
                None => format!("a house rule in {}", self.name),
            }));
        }
    }

    /// The description or title of the innermost part of the schema around the failed keyword.
    fn reason(&self, error: &ValidationError) -> Option<&str> {
        let path = error.schema_path().as_str();
        let mut parts = path.rmatch_indices('/').filter_map(|(at, _)| self.schema.pointer(&path[..at]));
        parts.find_map(|part| part["description"].as_str().or(part["title"].as_str()))
    }
}

pub(super) fn check(
    compiled: &Compiled,
    config: &Config,
    path_of: &dyn Fn(FileId) -> String,
) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    let is_unreadable =
        |finding: &&Diagnostic| matches!(finding.rule, Rule::JsonSyntax | Rule::NestingTooDeep);
    let unreadable: HashSet<_> =
        compiled.diagnostics.iter().filter(is_unreadable).map(|finding| finding.span.file).collect();
    for (file, part) in compiled.parts.iter().filter(|(file, _)| !unreadable.contains(file)) {
        let applies =
            |rule: &&HouseRule| rule.loudness != Some(Loudness::Off) && covers(&rule.files, &path_of(*file));
        let rules: Vec<_> = config.house_rules.iter().filter(applies).collect();
        let Some(list) = list_of(part).filter(|_| !rules.is_empty()) else { continue };
        let (is_text, earlier) = (matches!(part, Part::TeamText { .. }), findings.len());
        // An entry may have other text around it.
        let roots: Vec<_> = match compiled.entry_file(*file).filter(|entry| !entry.offsets.is_empty()) {
            Some(entry) => {
                let at = |&offset| {
                    json::value_at(compiled.sources[*file].text(), offset, *file, &mut Diagnostics::default())
                };
                entry.offsets.iter().map(at).collect()
            }
            None if is_text => {
                let trees = compiled.text_teams.iter().map(|team| &team.tree);
                trees.filter(|tree| tree.span.file == *file).cloned().collect()
            }
            None => vec![tree(&compiled.sources, *file)],
        };
        for root in roots.iter().filter(|root| !matches!(root.value, Value::Error)) {
            for rule in &rules {
                let nodes = match list.filter(|_| rule.each_entry) {
                    Some(key) => entries(root, key),
                    None => std::slice::from_ref(root),
                };
                nodes.iter().for_each(|node| rule.check(node, config, &mut findings));
            }
        }
        for finding in findings[earlier..].iter_mut().filter(|_| is_text) {
            team_text::widen(finding, &compiled.sources);
        }
    }
    findings
}

/// For a part that house rules apply to: the key of its list, if it has one.
pub(super) fn list_of(part: &Part) -> Option<Option<&'static Key>> {
    match part {
        Part::Absent(_) | Part::Tests | Part::Question | Part::Script => None,
        Part::Data(data) => Some(data.list()),
        Part::Team(_) | Part::TeamText { .. } => Some(Some(&team::MEMBERS)),
        Part::List(_) => Some(Some(&priority_list::RULES)),
        Part::Campaign(_) => Some(Some(&campaign::ENCOUNTERS)),
        Part::Entry => Some(None),
        Part::Named(file) => Some(file.list),
    }
}

/// Those of a list file, bare or under its key.
pub(super) fn entries<'n>(root: &'n Node, list: &Key) -> &'n [Node] {
    root.member(list.name).map_or(root, |member| &member.node).items()
}

/// The library's message, without the whole of a list or an object in it.
fn describe(error: &ValidationError) -> String {
    match &**error.instance() {
        serde_json::Value::Array(_) => error.masked_with("this list").to_string(),
        serde_json::Value::Object(_) => error.masked_with("this object").to_string(),
        serde_json::Value::String(text) => error.masked_with(quoted(text)).to_string(),
        _ => error.to_string(),
    }
}

fn span_of(root: &Node, error: &ValidationError) -> Span {
    let (mut node, mut key) = (root, None);
    for step in error.instance_path().as_str().split('/').skip(1) {
        let member = node.member(&step.replace("~1", "/").replace("~0", "~"));
        let Some(next) =
            member.map(|member| &member.node).or_else(|| node.items().get(step.parse::<usize>().ok()?))
        else {
            break;
        };
        (node, key) = (next, member.map(|member| member.key_span));
    }
    let unexpected = match error.kind() {
        Kind::AdditionalProperties { unexpected } | Kind::UnevaluatedProperties { unexpected } => {
            unexpected.first()
        }
        _ => None,
    };
    match (&node.value, unexpected.and_then(|name| node.member(name))) {
        (_, Some(member)) => member.key_span,
        (Value::Object { .. } | Value::Array(_), _) => {
            node.identity().map(|(id, _)| id.span()).or(key).unwrap_or(node.span.opening())
        }
        _ => node.span,
    }
}

//! Writes out the entries of a list that extend others, and takes its templates away. Each inherited key keeps the
//! span at which it is written, so later steps need not know of it.

use std::collections::{HashMap, HashSet};

use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::moves::{DESCRIPTION, EXTENDS, FLAGS, ID, NAME, TEMPLATE, TRIGGERS};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Quoting, Rule, nearest, quoted};
use tiltyard_syntax::json::{Member, Node, Value};

/// Of one entry, with those that they extend.
const MAX_ANCESTORS: usize = 100;
/// Of the text that all the entries of a list inherit.
const MAX_INHERITED_BYTES: usize = 64 << 20;

const NEVER_INHERITED: [&str; 3] = [ID.name, NAME.name, DESCRIPTION.name];
const ADDED_TO: [&str; 2] = [TRIGGERS.name, FLAGS.name];

pub fn is_template(entry: &Node) -> bool {
    entry.member(TEMPLATE.name).is_some_and(|member| matches!(member.node.value, Value::Bool(true)))
}

/// Whether a member is one of the two keys, with a value that it takes.
fn is_about_extending(member: &Member) -> bool {
    match member.node.value {
        Value::Null => [EXTENDS.name, TEMPLATE.name].contains(&&*member.key),
        Value::Bool(_) => &*member.key == TEMPLATE.name,
        Value::Array(_) => &*member.key == EXTENDS.name,
        _ => false,
    }
}

fn parents(entry: &Node) -> &[Node] {
    entry.member(EXTENDS.name).map_or(&[], |member| member.node.items())
}

/// The list as the game has it, or `None` if that is the list as it is written.
pub fn written_out(list: &Node, kind: Kind, diagnostics: &mut Diagnostics) -> Option<Node> {
    let entries = list.items();
    entries.iter().flat_map(Node::members).find(|member| is_about_extending(member))?;
    let by_id = entries.iter().rev().filter_map(|entry| Some((entry.text_of(ID.name)?, entry))).collect();
    let mut family = Family { by_id, kind, diagnostics };
    entries.iter().flat_map(parents).for_each(|parent| family.report_unknown(parent));
    family.check_templates(entries);

    let mut bytes_left = Some(MAX_INHERITED_BYTES);
    let whole = entries.iter().filter(|entry| !is_template(entry)).map(|entry| {
        let mut ancestors = family.ancestors(entry);
        let bytes = ancestors.iter().map(|ancestor| ancestor.span.range().len()).sum();
        if bytes_left.is_some_and(|left| left < bytes) {
            let message =
                format!("the entries up to this one inherit over {} MiB of text", MAX_INHERITED_BYTES >> 20);
            family.diagnostics.push(Diagnostic::new(Rule::FileTooLarge, entry.span.opening(), message));
        }
        bytes_left = bytes_left.and_then(|left| left.checked_sub(bytes));
        ancestors.retain(|_| bytes_left.is_some());
        merged(&ancestors, entry)
    });
    Some(Node { span: list.span, value: Value::Array(whole.collect()) })
}

/// The entries of one list.
struct Family<'n, 'd> {
    by_id: HashMap<&'n str, &'n Node>,
    kind: Kind,
    diagnostics: &'d mut Diagnostics,
}

impl<'n> Family<'n, '_> {
    fn report_unknown(&mut self, parent: &Node) {
        let finding = match parent.text() {
            Some(id) if self.by_id.contains_key(id) => return,
            Some(id) => {
                let mut ids: Vec<_> = self.by_id.keys().copied().collect();
                ids.sort_unstable();
                let message = format!("there is no {} {} to extend", self.kind.name(), quoted(id));
                Diagnostic::new(Rule::UnknownId, parent.span, message).correct(
                    nearest(id, ids),
                    Quoting::Json,
                    false,
                )
            }
            None if matches!(parent.value, Value::Error) => return,
            None => {
                let message = format!("`extends` takes ids, but this is {}", parent.value.describe());
                Diagnostic::new(Rule::WrongType, parent.span.opening(), message)
            }
        };
        self.diagnostics.push(finding);
    }

    /// The reader never sees a template by itself, so it would say nothing of these.
    fn check_templates(&mut self, entries: &'n [Node]) {
        let extended: HashSet<_> = entries.iter().flat_map(parents).filter_map(Node::text).collect();
        for entry in entries {
            let id = entry.member(ID.name).and_then(|id| Some((id.node.span, id.node.text()?)));
            let finding = match id.map(|(span, id)| (span, id, self.by_id[id])) {
                Some((span, id, first))
                    if !std::ptr::eq(first, entry) && (is_template(first) || is_template(entry)) =>
                {
                    Diagnostic::new(Rule::RepeatedId, span, format!("the id {} is used twice", quoted(id)))
                        .related(first.span.opening(), "it is first used here")
                }
                _ if !is_template(entry) => continue,
                Some((span, id, _)) if !extended.contains(id) => Diagnostic::new(
                    Rule::UnusedEntry,
                    span,
                    format!("nothing extends the template {}", quoted(id)),
                )
                .help("its keys are checked only in the entries that extend it"),
                Some(_) => continue,
                None => Diagnostic::new(Rule::MissingKey, entry.span.opening(), "a template must have `id`"),
            };
            self.diagnostics.push(finding);
        }
    }

    /// All that an entry extends, each once, and each after those that it extends itself.
    fn ancestors(&mut self, entry: &'n Node) -> Vec<&'n Node> {
        let mut found = Vec::new();
        if let Err(finding) = self.add_ancestors(&mut vec![entry], &mut found) {
            self.diagnostics.push(*finding);
        }
        found
    }

    /// `line` leads from the entry to the one whose parents are next.
    fn add_ancestors(
        &self,
        line: &mut Vec<&'n Node>,
        found: &mut Vec<&'n Node>,
    ) -> Result<(), Box<Diagnostic>> {
        for name in line.last().map_or(&[][..], |&last| parents(last)) {
            let Some((id, &parent)) = name.text().and_then(|id| self.by_id.get_key_value(id)) else {
                continue;
            };
            let is_parent = |other: &&Node| std::ptr::eq(*other, parent);
            if line.iter().any(is_parent) {
                let message = format!("{} extends itself through this", quoted(id));
                return Err(Diagnostic::new(Rule::ConflictingKeys, name.span, message).into());
            }
            if found.iter().any(is_parent) {
                continue;
            }
            if found.len() + line.len() > MAX_ANCESTORS {
                let message =
                    format!("this entry extends over {MAX_ANCESTORS} others, with those that they extend");
                return Err(Diagnostic::new(Rule::NestingTooDeep, line[0].span.opening(), message).into());
            }
            line.push(parent);
            self.add_ancestors(line, found)?;
            line.pop();
            found.push(parent);
        }
        Ok(())
    }
}

fn merged(ancestors: &[&Node], entry: &Node) -> Node {
    let Value::Object { members: own, .. } = &entry.value else { return entry.clone() };
    let is_inherited = |member: &&Member| !NEVER_INHERITED.contains(&&*member.key);
    let inherited = ancestors.iter().flat_map(|ancestor| ancestor.members()).filter(is_inherited);
    let members = overlaid(inherited.chain(own).filter(|member| !is_about_extending(member)), combine);
    // With a parent that is not there, a key may seem to be missing though it is not.
    let lacks_a_parent = parents(entry)
        .iter()
        .any(|name| ancestors.iter().all(|ancestor| ancestor.text_of(ID.name) != name.text()));
    let is_damaged = |node: &Node| matches!(node.value, Value::Object { damaged: true, .. });
    let damaged =
        lacks_a_parent || is_damaged(entry) || ancestors.iter().any(|ancestor| is_damaged(ancestor));
    Node { span: entry.span, value: Value::Object { members, damaged } }
}

/// One member for each key. `combine` makes it from the earlier and the later.
fn overlaid<'n>(
    members: impl Iterator<Item = &'n Member>,
    combine: fn(&Member, &Member) -> Member,
) -> Box<[Member]> {
    let (mut all, mut places) = (Vec::<Member>::new(), HashMap::new());
    for member in members {
        match *places.entry(&*member.key).or_insert(all.len()) {
            at if at < all.len() => all[at] = combine(&all[at], member),
            _ => all.push(member.clone()),
        }
    }
    all.into()
}

fn combine(earlier: &Member, later: &Member) -> Member {
    let value = match (&earlier.node.value, &later.node.value) {
        (Value::Array(first), Value::Array(then)) if ADDED_TO.contains(&&*later.key) => {
            let is_new =
                |item: &&Node| item.text().is_none() || first.iter().all(|old| old.text() != item.text());
            Value::Array(first.iter().chain(then.iter().filter(is_new)).cloned().collect())
        }
        (Value::Object { members: first, .. }, Value::Object { members: then, damaged }) => Value::Object {
            members: overlaid(first.iter().chain(then), |_, later| later.clone()),
            damaged: *damaged,
        },
        (_, value) => value.clone(),
    };
    Member { key: later.key.clone(), key_span: later.key_span, node: Node { span: later.node.span, value } }
}

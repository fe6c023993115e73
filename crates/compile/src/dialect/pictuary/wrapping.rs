//! Finds the entries in a file, whatever a generator has put around them: a Markdown fence, prose, a list or an object.

use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Fix, Rule, listed};
use tiltyard_syntax::json::{self, Node, TokenKind, Value as Json, token_at};
use tiltyard_syntax::source::{FileId, Span};

use super::files::{self, Sort};
use super::findings::meant;

const FENCE: &str = "```";
/// So many brackets in prose may open nothing, which keeps the search linear.
const MAX_FALSE_STARTS: usize = 32;

/// A monster, or a lone move or ability, as it is written.
pub struct Entry {
    pub id: String,
    pub sort: Sort,
    pub node: Node,
}

/// Those of a text, without findings.
pub fn entries_of(id: &str, text: &str) -> Vec<Entry> {
    entries(id, text, FileId::NOWHERE, &mut Diagnostics::default())
}

/// Reports syntax errors and the wrapping. A key that is given twice is left to whoever reads the entry.
pub fn entries(id: &str, text: &str, file: FileId, diagnostics: &mut Diagnostics) -> Vec<Entry> {
    let (root, mut errors) = checked(|diagnostics| json::parse_text(text, file, diagnostics).root);
    let embedded = if errors.is_empty() { None } else { embedded(text, file) };
    let is_bare = embedded.is_none();
    let values = embedded.map_or(vec![root], |(values, own)| {
        errors = own;
        values
    });
    let mut found: Vec<_> = values.iter().flat_map(monsters_in).map(|node| (Sort::Monster, node)).collect();
    if let ([], [only]) = (&found[..], &values[..]) {
        found.extend(only_children(only).find_map(|node| Some((Sort::of(node)?, node))));
    }
    let ids = match found.len() {
        1 => vec![id.into()],
        _ => files::part_ids(id, found.iter().map(|(_, node)| files::name_of(node))),
    };
    let top = Span::new(file, token_at(text, 0).range);
    match found[..] {
        [] => {}
        [(_, only)] if is_bare && only.span == values[0].span => {}
        [(sort, only)] => diagnostics.push(unwrapped(text, top, sort, only)),
        _ => diagnostics.push(
            meant(
                top,
                format!(
                    "this file holds several monsters, which run as {}",
                    listed(ids.iter().map(|id| &**id))
                ),
            )
            .help("give each a file of its own"),
        ),
    }
    if let (Some(last), Some(value)) = (errors.last_mut().filter(|error| error.fix.is_none()), values.last())
        && let Some(fix) = closed(text, value.span)
    {
        last.help = Some("the file is cut off; the fix ends it after the last part that is whole".into());
        last.fix = Some(Box::new(fix));
    }
    errors.into_iter().for_each(|error| diagnostics.push(error));
    found.into_iter().zip(ids).map(|((sort, node), id)| Entry { id, sort, node: node.clone() }).collect()
}

/// For a file that holds no entry.
pub fn stray(text: &str, file: FileId) -> Diagnostic {
    let message = "this is no monster, move or ability, so it is not read";
    let finding = Diagnostic::new(Rule::StrayFile, Span::new(file, token_at(text, 0).range), message);
    match quoted_monster(&json::rough_tree_of(text)) {
        Some(inner) => finding
            .help("a monster stands in one of its texts; the fix makes that text the file")
            .fix(Fix::replace(Span::new(file, 0..text.len()), inner)),
        None => finding.help("a monster has the keys `name`, `primaryType`, `baseStats` and `movepool`"),
    }
}

/// As in the whole answer of a model's API.
fn quoted_monster(node: &Node) -> Option<&str> {
    let holds_monster = |text: &&str| entries_of("", text).iter().any(|entry| entry.sort == Sort::Monster);
    node.text().filter(holds_monster).or_else(|| children(node).find_map(quoted_monster))
}

fn checked(parse: impl FnOnce(&mut Diagnostics) -> Node) -> (Node, Vec<Diagnostic>) {
    let mut diagnostics = Diagnostics::default();
    let node = parse(&mut diagnostics);
    (node, diagnostics.into_vec().into_iter().filter(|error| error.rule != Rule::RepeatedKey).collect())
}

/// The values that hold entries in a text that is not JSON as a whole, with their syntax errors. `None` if the
/// text is rather one broken value.
fn embedded(text: &str, file: FileId) -> Option<(Vec<Node>, Vec<Diagnostic>)> {
    let (mut values, mut from, mut limit, mut false_starts) = (Vec::new(), 0, 0, 0);
    while let Some(start) = text[from..].find(['{', '[']).map(|gap| from + gap) {
        if start >= limit {
            let rest = &text[start..];
            limit = start + rest.find(&format!("\n{FENCE}")).or(rest.rfind(FENCE)).unwrap_or(rest.len());
        }
        let (node, errors) = checked(|diagnostics| json::value_at(&text[..limit], start, file, diagnostics));
        let holds_entry =
            !monsters_in(&node).is_empty() || only_children(&node).any(|inner| Sort::of(inner).is_some());
        let is_first = start == token_at(text, 0).range.start;
        from = if errors.is_empty() { node.span.end as usize } else { start + 1 };
        match (holds_entry, errors.is_empty()) {
            (true, true) if goes_on(&text[from..limit]) => return None,
            (true, true) => values.push(node),
            (true, false) if is_first => return None,
            (true, false) => return Some(([values, vec![node]].concat(), errors)),
            (false, _) if false_starts == MAX_FALSE_STARTS => break,
            (false, _) => false_starts += 1,
        }
    }
    (!values.is_empty()).then_some((values, Vec::new()))
}

/// Whether what follows a value is more of it, as after a closing bracket too many.
fn goes_on(rest: &str) -> bool {
    let first = token_at(rest, 0);
    let next = if first.kind == TokenKind::Comma { token_at(rest, first.range.end) } else { first };
    matches!(next.kind, TokenKind::String | TokenKind::CloseArray | TokenKind::CloseObject)
        && rest.contains("\":")
}

fn children(node: &Node) -> impl Iterator<Item = &Node> {
    node.items().iter().chain(node.members().iter().map(|member| &member.node))
}

/// A value, and whatever is all that the one before holds.
fn only_children(node: &Node) -> impl Iterator<Item = &Node> {
    std::iter::successors(Some(node), |outer| children(outer).next().filter(|_| children(outer).count() == 1))
}

fn monsters_in(node: &Node) -> Vec<&Node> {
    if files::is_monster(node) { vec![node] } else { children(node).flat_map(monsters_in).collect() }
}

fn unwrapped(text: &str, top: Span, sort: Sort, entry: &Node) -> Diagnostic {
    let (before, after) = (&text[..entry.span.start as usize], &text[entry.span.end as usize..]);
    let wrapping = match text[top.range()].chars().next() {
        _ if before.contains(FENCE) => "a Markdown fence",
        Some('[') if !before.trim().is_empty() => "a list",
        Some('{') if !before.trim().is_empty() => "another object",
        _ => "other text",
    };
    let written = &text[entry.span.range()];
    let last_line = written.rsplit_once('\n').map_or("", |(_, line)| line);
    let indent = &last_line[..last_line.len() - last_line.trim_start().len()];
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let alone = written.replace(&format!("\n{indent}"), "\n") + line_end;
    // One word is a fence's language, or the key that the entry stands under.
    let words = [before, after].map(|around| around.split(|letter: char| !letter.is_alphanumeric()));
    let loses_nothing = words.into_iter().flatten().filter(|word| !word.is_empty()).count() <= 1;
    let is_whole = matches!(entry.value, Json::Object { damaged: false, .. });
    let fix = Fix::replace(Span::new(top.file, 0..text.len()), alone).safe_if(loses_nothing);
    meant(
        top,
        format!("this {} is wrapped in {wrapping}; it is read, and what is around it is not", sort.noun()),
    )
    .fix(is_whole.then_some(fix))
}

/// If a value is cut off, what ends it after its last whole key or move.
fn closed(text: &str, value: Span) -> Option<Fix> {
    let (text, mut at) = (&text[..value.end as usize], value.start as usize);
    let (mut open, mut entry_depth, mut kept, mut follows_colon) = (String::new(), 1, None, false);
    loop {
        let token = token_at(text, at);
        at = token.range.end;
        let ends_part = match token.kind {
            TokenKind::End => break,
            TokenKind::OpenObject | TokenKind::OpenArray => {
                open.push(if token.kind == TokenKind::OpenObject { '}' } else { ']' });
                false
            }
            TokenKind::CloseObject | TokenKind::CloseArray => {
                open.pop().filter(|&closer| text[token.range].starts_with(closer))?;
                open.len() <= entry_depth || (open.len() == entry_depth + 1 && open.ends_with(']'))
            }
            TokenKind::String if follows_colon => open.len() == entry_depth,
            _ => {
                if &text[token.range] == "\"movepool\"" {
                    entry_depth = open.len();
                }
                false
            }
        };
        follows_colon = token.kind == TokenKind::Colon;
        if ends_part {
            kept = Some((at, open.chars().rev().collect::<String>()));
        }
    }
    let (end, closers) = kept.filter(|_| !open.is_empty())?;
    let mended = format!("{}{closers}", &text[value.start as usize..end]);
    json::tree_of(&mended).map(|_| Fix::replace(Span::new(value.file, end..text.len()), closers))
}

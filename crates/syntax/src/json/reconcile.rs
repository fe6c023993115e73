//! Brings a JSON text to a new value by small changes, so that comments, layout and the spelling of
//! whatever is the same stay as they were.

use std::cell::LazyCell;
use std::ops::Range;

use serde_json::Value;

use super::Layout;
use super::layout::{indent_of, one_line};
use super::splice::{self, Splice};
use crate::diagnostic::Diagnostics;
use crate::json::{self, Node, Value as Json};
use crate::source::{FileId, Span};

/// `at` is where the value to change begins. That value must have no syntax errors.
pub fn reconcile(text: &str, at: u32, wanted: &Value) -> String {
    let mut text = text.to_string();
    loop {
        let node = json::value_at(&text, at as usize, FileId::NOWHERE, &mut Diagnostics::default());
        let comments = LazyCell::new(|| json::comments(&text));
        let mut pass = Pass {
            text: &text,
            layout: Layout::of(&text),
            comments: &|| &comments,
            splices: Vec::new(),
            is_last: true,
        };
        pass.value(&node, wanted);
        let (changed, is_last) = (splice::applied(&text, &pass.splices), pass.is_last);
        if is_last {
            return changed;
        }
        drop(comments);
        text = changed;
    }
}

/// Neighbours share commas, so one pass removes at most one part of a list or an object.
struct Pass<'a> {
    text: &'a str,
    layout: Layout<'a>,
    comments: &'a dyn Fn() -> &'a [(usize, Range<usize>, usize)],
    /// In order.
    splices: Vec<Splice>,
    is_last: bool,
}

/// Whether a node is written as that value.
fn is(node: &Node, value: &Value) -> bool {
    match (&node.value, value) {
        (&Json::Number(own), Value::Number(number)) => number.as_f64() == Some(own),
        (Json::Array(own), Value::Array(items)) => {
            own.len() == items.len() && own.iter().zip(items).all(|(own, item)| is(own, item))
        }
        (Json::Object { members, .. }, Value::Object(map)) => {
            members.len() == map.len()
                && members
                    .iter()
                    .all(|member| map.get(&*member.key).is_some_and(|value| is(&member.node, value)))
        }
        (Json::Array(_) | Json::Object { .. }, _) => false,
        _ => node.to_plain() == *value,
    }
}

impl Pass<'_> {
    fn value(&mut self, node: &Node, wanted: &Value) {
        match (&node.value, wanted) {
            (Json::Object { members, .. }, Value::Object(map)) if let Some(last) = members.last() => {
                if let Some(gone) = members.iter().find(|member| !map.contains_key(&*member.key)) {
                    return self.remove(gone.span());
                }
                members.iter().for_each(|member| self.value(&member.node, &map[&*member.key]));
                let new =
                    map.iter().filter(|(key, _)| members.len() < map.len() && node.member(key).is_none());
                self.append(
                    node,
                    last.span(),
                    new.map(|(key, value)| (format!("{}: ", Value::from(&**key)), value)).collect(),
                );
            }
            (Json::Array(own), Value::Array(items)) if let Some(last) = own.last() => {
                if own.len() > items.len() {
                    // An item that has changed as well is known by its id.
                    let is_kept = |at: usize| {
                        let same_id = own[at].identity().is_some_and(|(key, id)| items[at][&*key.key] == id);
                        is(&own[at], &items[at]) || same_id
                    };
                    return self
                        .remove(own[(0..items.len()).find(|&at| !is_kept(at)).unwrap_or(items.len())].span);
                }
                own.iter().zip(items).for_each(|(own, item)| self.value(own, item));
                self.append(
                    node,
                    last.span,
                    items[own.len()..].iter().map(|item| (String::new(), item)).collect(),
                );
            }
            _ if is(node, wanted) => {}
            _ => self.replace(node, wanted),
        }
    }

    fn remove(&mut self, part: Span) {
        self.splices.extend(splice::removal(self.text, part, (self.comments)()));
        self.is_last = false;
    }

    /// Each part comes with its key.
    fn append(&mut self, parent: &Node, last: Span, parts: Vec<(String, &Value)>) {
        let (layout, is_tall) = (self.layout, self.text[last.range()].contains(['\n', '\r']));
        let texts = |indent: Option<&str>| {
            let text = |(key, value): &(String, &Value)| match indent {
                Some(indent) if is_tall && key.is_empty() => layout.spread(value, indent),
                Some(indent) => key.clone() + &layout.fitted(value, indent, key.len()),
                None => key.clone() + &one_line(value),
            };
            parts.iter().map(text).collect()
        };
        self.splices.extend(
            (!parts.is_empty())
                .then(|| splice::addition(self.text, parent, last, texts))
                .into_iter()
                .flatten(),
        );
    }

    fn replace(&mut self, node: &Node, wanted: &Value) {
        let Range { start, end } = node.span.range();
        let mut new = one_line(wanted);
        if wanted.is_array() || wanted.is_object() {
            let line = &self.text[self.text[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1)..start];
            let holds_entries =
                wanted.as_array().is_some_and(|items| items.iter().any(|item| item.get("id").is_some()));
            let indent = indent_of(line);
            new = if holds_entries {
                self.layout.spread(wanted, indent)
            } else {
                self.layout.fitted(wanted, indent, line.len() - indent.len())
            };
        }
        // An empty list or object may hold a comment.
        let inside = self.text.get(start + 1..end - 1).unwrap_or_default();
        let is_filled = matches!(
            (&node.value, wanted),
            (Json::Array(_), Value::Array(_)) | (Json::Object { .. }, Value::Object(_))
        );
        if is_filled && !inside.trim().is_empty() {
            new.insert_str(1, if new[1..].starts_with(['\n', '\r']) { inside.trim_end() } else { inside });
        }
        self.splices.push((start..end, new));
    }
}

//! Writes JSON as people lay it out: on one line where it fits, and otherwise a part to a line.

use serde_json::Value;

const WIDTH: usize = 110;

#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    /// One step of indentation.
    step: &'a str,
    line_end: &'a str,
}

impl Default for Layout<'_> {
    fn default() -> Self {
        Self { step: "  ", line_end: "\n" }
    }
}

impl<'a> Layout<'a> {
    /// That of a file's own text.
    pub fn of(text: &'a str) -> Self {
        let is_code = |line: &&str| line.trim_start().starts_with(['"', '{', '[']);
        let step = text.split(['\n', '\r']).filter(is_code).map(indent_of).find(|indent| !indent.is_empty());
        let line_end = text
            .find(['\n', '\r'])
            .map(|at| if text[at..].starts_with("\r\n") { "\r\n" } else { &text[at..=at] });
        Self { step: step.unwrap_or(Self::default().step), line_end: line_end.unwrap_or("\n") }
    }

    pub fn file(&self, value: &Value) -> String {
        self.spread(value, "") + self.line_end
    }

    /// For a value on a line that has that indentation, and `taken` more characters before it.
    pub(super) fn fitted(&self, value: &Value, indent: &str, taken: usize) -> String {
        let line = one_line(value);
        if indent.len() + taken + line.len() < WIDTH { line } else { self.spread(value, indent) }
    }

    pub(super) fn spread(&self, value: &Value, indent: &str) -> String {
        let inner = format!("{indent}{}", self.step);
        let member = |(key, value): (&String, _)| {
            format!("{}: {}", Value::from(&**key), self.fitted(value, &inner, key.len() + 4))
        };
        let (brackets, parts): (_, Vec<_>) = match value {
            Value::Array(items) if !items.is_empty() => {
                (["[", "]"], items.iter().map(|item| self.fitted(item, &inner, 0)).collect())
            }
            Value::Object(members) if !members.is_empty() => {
                (["{", "}"], members.iter().map(member).collect())
            }
            _ => return value.to_string(),
        };
        let gap = format!("{}{inner}", self.line_end);
        format!(
            "{}{gap}{}{}{indent}{}",
            brackets[0],
            parts.join(&format!(",{gap}")),
            self.line_end,
            brackets[1]
        )
    }
}

pub(super) fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

pub fn one_line(value: &Value) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Array(items) => format!("[{}]", joined(items.iter().map(one_line).collect())),
        Value::Object(members) if !members.is_empty() => {
            let members =
                members.iter().map(|(key, value)| format!("{}: {}", Value::from(&**key), one_line(value)));
            format!("{{ {} }}", joined(members.collect()))
        }
        _ => value.to_string(),
    }
}

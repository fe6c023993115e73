//! One file's change in git's form of the unified diff.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

use crate::printable;

const CONTEXT_LINES: usize = 3;

pub struct FilePatch<'a> {
    /// With `/` between its parts, and no `..`.
    pub path: &'a str,
    /// Whether the file is a symbolic link, whose bytes are the path that it leads to.
    pub is_link: bool,
    /// `None` where there is no such file.
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

impl FilePatch<'_> {
    pub fn write(&self, out: &mut Vec<u8>) {
        let [old_name, new_name] = ["a", "b"].map(|side| quoted(&format!("{side}/{}", self.path)));
        let mode = if self.is_link { 120_000 } else { 100_644 };
        let (status, from, to) = match (&self.before, &self.after) {
            (None, _) => (format!("new file mode {mode}\n"), "/dev/null", &*new_name),
            (_, None) => (format!("deleted file mode {mode}\n"), &*old_name, "/dev/null"),
            _ => (String::new(), &*old_name, &*new_name),
        };
        out.extend(format!("diff --git {old_name} {new_name}\n{status}").bytes());
        // Only a line feed ends a line, for the tools that read a patch.
        let [old, new] = [&self.before, &self.after].map(|bytes| {
            bytes.as_deref().unwrap_or_default().split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>()
        });
        if old != new {
            out.extend(format!("--- {from}\n+++ {to}\n").bytes());
        }
        // Places are counted here, since a change's place on the side where it has no lines is not to be relied on.
        let mut growth = 0;
        for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT_LINES) {
            let mut lines = Vec::new();
            for change in &hunk {
                let (tag, removed, added) = change.as_tag_tuple();
                if tag == DiffTag::Equal {
                    lines.extend(old[removed].iter().map(|&line| (b' ', line)));
                } else {
                    lines.extend(old[removed].iter().map(|&line| (b'-', line)));
                    lines.extend(new[added].iter().map(|&line| (b'+', line)));
                }
            }
            let start = hunk.iter().map(|change| change.old_range()).find(|range| !range.is_empty());
            let start = start.map_or(0, |range| range.start);
            let [old_count, new_count] =
                [b'+', b'-'].map(|other| lines.iter().filter(|line| line.0 != other).count());
            let new_start = start.saturating_add_signed(growth);
            growth += new_count as isize - old_count as isize;
            let [from, to] = [start..start + old_count, new_start..new_start + new_count].map(span);
            out.extend(format!("@@ -{from} +{to} @@\n").bytes());
            for (sign, line) in lines {
                out.push(sign);
                out.extend(line);
                if !line.ends_with(b"\n") {
                    out.extend(b"\n\\ No newline at end of file\n");
                }
            }
        }
    }
}

/// Lines count from 1, and an empty span has the number of the line before it.
fn span(lines: Range<usize>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => lines.end.to_string(),
        count => format!("{},{count}", lines.start + 1),
    }
}

/// In quotes as in C, if it has anything that could end a name or that a terminal would obey.
fn quoted(name: &str) -> String {
    if printable(name) == name && !name.contains([' ', '"', '\\']) {
        return name.into();
    }
    let escaped = name.chars().map(String::from).map(|character| match &*character {
        "\"" | "\\" => format!("\\{character}"),
        plain if printable(plain) == plain => character,
        _ => character.bytes().map(|byte| format!("\\{byte:03o}")).collect(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

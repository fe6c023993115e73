//! A named formula that calls itself. The formula checker finds it.

use tiltyard_syntax::diagnostic::Rule;

use super::{Doc, Example};

pub(super) const DOC: Doc = Doc {
    rule: Rule::FormulaCycle,
    why: "A call stands for the named formula written out in its place, so one that leads back to itself would have no end.",
    example: Some(Example {
        file: "Rules.json",
        bad: r#"{"formulas": [{"id": "luck", "formula": "luck / 2"}], "critChance": "luck"}"#,
        good: r#"{"formulas": [{"id": "luck", "formula": "user.level / 1000"}], "critChance": "luck"}"#,
    }),
    fix: None,
};

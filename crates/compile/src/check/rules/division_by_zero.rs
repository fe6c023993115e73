//! A division or a remainder whose divisor is always zero.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use super::{Context, Doc, Example};

pub(super) const DOC: Doc = Doc {
    rule: Rule::DivisionByZero,
    why: "Dividing by zero gives 0, with no error. A divisor that is only sometimes zero is not reported.",
    example: Some(Example {
        file: "Moves.json",
        bad: r#"{"id": "zap", "category": "blow", "power": "user.atk / (2 - 2)"}"#,
        good: r#"{"id": "zap", "category": "blow", "power": "user.atk / 2"}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    for division in cx.ranges.iter().flat_map(|findings| &findings.zero_divisions) {
        let message = "this always divides by zero, which gives 0";
        cx.report(Diagnostic::new(Rule::DivisionByZero, division.span, message));
    }
}

//! `a < b < c`, which does not mean what it does in mathematics.

use tiltyard_game::vocabulary::Type;
use tiltyard_syntax::diagnostic::{Diagnostic, Edit, Fix, Rule};
use tiltyard_syntax::formula::Binary;

use super::{Context, Doc, Example};
use crate::check::{Meaning, Typed};

pub(super) const DOC: Doc = Doc {
    rule: Rule::ChainedComparison,
    why: "A comparison gives 1 or 0, and the next one compares that. So `25 < x < 75` is always true.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "condition": "25 < self.hpPercent < 75", "effects": [{"type": "heal", "amount": 5}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "condition": "25 < self.hpPercent && self.hpPercent < 75", "effects": [{"type": "heal", "amount": 5}]}]}"#,
    }),
    fix: Some("Unsafe: repeats the middle value after `&&`."),
};

pub(super) fn check(cx: &mut Context) {
    for node in cx.formulas.iter().flat_map(Typed::nodes) {
        if let Some(middle) = middle(node) {
            let chained = Diagnostic::new(
                Rule::ChainedComparison,
                node.span,
                "this compares the result of a comparison, which is 1 or 0",
            );
            let fix = middle.children().is_empty().then(|| Fix::new(Edit::Repeat(middle.span, " && ")));
            cx.report(chained.help("make two comparisons, with `&&` between them").fix(fix));
        }
    }
}

/// The value between the two operators of a chain.
pub(super) fn middle(typed: &Typed) -> Option<&Typed> {
    use Binary::*;
    let Meaning::Binary(outer, operands) = &typed.meaning else { return None };
    let Meaning::Binary(inner, parts) = &operands[0].meaning else { return None };
    let is_ordering = |operator: &Binary| matches!(operator, Less | LessOrEqual | Greater | GreaterOrEqual);
    let is_chain = (is_ordering(outer) && is_ordering(inner))
        || (matches!((outer, inner), (Equal | NotEqual, Equal | NotEqual)) && operands[1].ty != Type::Truth);
    // Brackets around the first comparison say that its result is meant.
    (is_chain && operands[0].span.start == typed.span.start).then_some(&parts[1])
}

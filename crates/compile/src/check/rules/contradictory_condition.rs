//! A test that an earlier part of the same formula settles.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use super::{Context, Doc, Example};
use crate::check::ranges::{Reason, Settled};

pub(super) const DOC: Doc = Doc {
    rule: Rule::ContradictoryCondition,
    why: "The right side of `&&` is reached only if the left is true, that of `||` only if it is false, and a branch only if its condition went that way. When that already settles a later test, `&&` and `||` have usually been mixed up, or two thresholds are in the wrong order. A monster has one major status, one ability and one item, and a group has one field.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "condition": "self.hpPercent < 25 && self.hpPercent > 75", "effects": [{"type": "heal", "amount": 5}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "condition": "self.hpPercent < 25 || self.hpPercent > 75", "effects": [{"type": "heal", "amount": 5}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    for settled in cx.ranges.iter().filter_map(|findings| findings.settled.as_ref()) {
        if let Settled { test, result, reason: Reason::Earlier(earlier) } = *settled {
            let message = format!("whenever this is reached, it is {result}");
            let finding = Diagnostic::new(Rule::ContradictoryCondition, test.span, message);
            cx.report(finding.related(earlier, "this has settled it"));
        }
    }
}

//! A test that the bounds of its variables settle.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use super::{Context, Doc, Example, chained_comparison, measures};
use crate::check::ranges::{Interval, Reason, Settled};

pub(super) const DOC: Doc = Doc {
    rule: Rule::ConstantCondition,
    why: "Each variable has known bounds: `hpPercent` is from 0 to 100, a stage is within the rules' range, `stacks` is at most `maxStacks`, and HP is at most what the stat formula can give. A test that those bounds settle is dead, or does nothing. A bare `true`, `false` or number is taken as a switch, and is not reported, unless it follows a test as in `turn == 1 || 2`.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "condition": "self.stage.atk > 6", "effects": [{"type": "heal", "amount": 5}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "condition": "self.stage.atk >= 6", "effects": [{"type": "heal", "amount": 5}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    for settled in cx.ranges.iter().filter_map(|findings| findings.settled.as_ref()) {
        let Settled { test, result, reason: Reason::Bounds(operand, range) } = *settled else { continue };
        // Those rules say more about the same mistake.
        if measures::mismatch(test).is_some() || chained_comparison::middle(test).is_some() {
            continue;
        }
        let message = if result { "this is always true" } else { "this is never true" };
        let finding = Diagnostic::new(Rule::ConstantCondition, test.span, message);
        cx.report(match range {
            Interval::ANY => finding.label("both sides are the same"),
            _ if operand == test.span => finding.label(format!("its value is {range}")),
            _ => finding.related(operand, format!("this is {range}")),
        });
    }
}

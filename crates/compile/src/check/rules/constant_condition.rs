//! A test that the bounds of its variables settle.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use super::{Context, Doc, Example, chained_comparison, measures};
use crate::check::ranges::{Reason, Settled};

pub(super) const DOC: Doc = Doc {
    rule: Rule::ConstantCondition,
    why: "Each variable has known bounds: `hpPercent` is from 0 to 100, a stage is within the rules' range, `stacks` is at most `maxStacks`, `turn` is at most the `turnLimit`, and HP is at most the monster's own `maxHp`. A test that those bounds settle is dead, or does nothing. The event counts too: `user` or `target` may be `self`, a monster that has fainted has 0 HP, and one that hears any other event has more. A bare `true`, `false` or number is taken as a switch, and is not reported, unless it follows a test as in `turn == 1 || 2`.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "condition": "self.stage.atk > 6", "effects": [{"type": "heal", "amount": 5}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "condition": "self.stage.atk >= 6", "effects": [{"type": "heal", "amount": 5}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    for settled in cx.ranges.iter().filter_map(|findings| findings.settled.as_ref()) {
        let Settled { test, result, ref reason } = *settled;
        // Those rules say more about the same mistake.
        if measures::mismatch(test).is_some()
            || measures::compared_percent_of_max_hp(test).is_some()
            || measures::compares_hp_with_percent(test)
            || chained_comparison::middle(test).is_some()
        {
            continue;
        }
        let message = if result { "this is always true" } else { "this is never true" };
        let finding = Diagnostic::new(Rule::ConstantCondition, test.span, message);
        cx.report(match *reason {
            Reason::Earlier(_) => continue,
            Reason::Fact(fact) => finding.label(fact),
            Reason::Bounds(operand, range) if operand == test.span => {
                finding.label(format!("its value is {range}"))
            }
            Reason::Bounds(operand, range) => finding.related(operand, format!("this is {range}")),
        });
    }
}

//! A move whose cost can never be paid.

use std::collections::HashSet;

use tiltyard_game::vocabulary::{Kind, effect};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::{Context, Doc, Example};
use crate::ast::{FormulaId, Maybe, MaybeExt};
use crate::check::Interval;

pub(super) const DOC: Doc = Doc {
    rule: Rule::UnaffordableMove,
    why: "Unless a resource has `overdraw`, a move is offered only to a monster that can pay for it. If nothing raises the resource, its `start` is the most. This is not reported if the resource has a `cost` formula, which may lower the price.",
    example: Some(Example {
        file: "Moves.json",
        bad: r#"{"id": "nova", "category": "blow", "power": 90, "cost": {"mana": 120}}"#,
        good: r#"{"id": "nova", "category": "blow", "power": 90, "cost": {"mana": 100}}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules() else { return };
    // Each that a cost or an effect may raise above what it starts at.
    let costs = || cx.setup.moves.iter().flat_map(|a_move| &a_move.costs);
    let range =
        |formula: Maybe<FormulaId>| formula.map_or(Interval::ANY, |formula| cx.ranges[formula.value.0].range);
    let gains = costs().filter(|(_, cost)| range(*cost).low < 0.0).map(|(name, _)| name.value.clone());
    let raises = cx.setup.effects().filter(|of| range(of.get(&effect::AMOUNT)).high > 0.0);
    let raised: HashSet<_> =
        gains.chain(raises.filter_map(|of| Some(of.get::<String>(&effect::RESOURCE)?.value))).collect();
    for (name, cost) in cx.setup.moves.iter().flat_map(|a_move| &a_move.costs) {
        let Some(resource) = cx.symbols.find(Kind::Resource, &name.value).map(|at| &rules.resources[at])
        else {
            continue;
        };
        let start = resource.start.filter(|_| cx.game_has_no_errors && !raised.contains(&name.value));
        let Some((cost, max)) = cost.zip(start.or(resource.max)) else { continue };
        let is_strict = resource.cost.is_none() && resource.overdraw.value() == Some(false);
        if is_strict && cx.ranges[cost.value.0].range.low.floor() > max.value.into() {
            let message = format!(
                "no monster can have this much {}, so the move can never be used",
                quoted(&name.value)
            );
            cx.report(
                Diagnostic::new(Rule::UnaffordableMove, cost.with_key(), message)
                    .related(max.with_key(), "this is the most"),
            );
        }
    }
}

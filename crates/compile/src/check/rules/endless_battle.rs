//! A game without a turn limit in which a battle can stall.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::Span;

use super::{Context, Doc, Example};
use crate::ast::{MaybeExt, Rules};

pub(super) const DOC: Doc = Doc {
    rule: Rule::EndlessBattle,
    why: "Without a `turnLimit`, a battle ends only when a side faints. Healing without a limit, an immunity, a harmless move that never runs out, or running out of moves with no fallback can each put that off for ever. A simulation then spends 100,000 turns on the draw.",
    example: Some(Example { file: "Rules.json", bad: r#"{"turnLimit": 0}"#, good: r#"{"turnLimit": 200}"# }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules().filter(|_| cx.game_has_no_errors) else { return };
    let Some(limit) = rules.turn_limit.filter(|limit| limit.value == 0) else { return };
    if let Some((span, cause)) = stall(cx, rules) {
        let finding = Diagnostic::new(
            Rule::EndlessBattle,
            limit.with_key(),
            "a battle can go on for ever, as there is no turn limit",
        );
        cx.report(finding.related(span, cause).help("set `turnLimit`"));
    }
}

/// One thing that can keep either side from winning.
fn stall(cx: &Context, rules: &Rules) -> Option<(Span, &'static str)> {
    let setup = cx.setup;
    let has_pp = rules.pp.value() == Some(true);
    let (limited, unlimited): (Vec<_>, Vec<_>) =
        setup.moves.iter().partition(|a_move| has_pp && a_move.pp.value() != Some(0));
    let lasting = unlimited
        .iter()
        .flat_map(|a_move| &a_move.triggers)
        .chain(setup.passives().flat_map(|passive| &passive.triggers));
    let mut effects =
        lasting.filter(|trigger| trigger.limit.value() == Some(0)).flat_map(|trigger| trigger.all_effects());
    let healing = effects.find(|(effect, _)| effect.kind.value.facts().prolongs_battle);
    let harmless =
        unlimited.iter().find(|a_move| a_move.power.is_none()).and_then(|a_move| a_move.entry.id.as_ref());
    let immunity = setup
        .types
        .chart
        .iter()
        .flat_map(|(_, row)| row)
        .find_map(|(_, cell)| cell.filter(|times| times.value == 0.0));
    let running_out = limited.first().and_then(|a_move| a_move.pp).filter(|_| rules.fallback_move.is_none());
    let causes = [
        healing.map(|(effect, _)| (effect.kind.span, "this can undo damage again and again")),
        harmless.map(|id| (id.span, "this deals no damage, and never runs out")),
        immunity.map(|cell| (cell.span, "a monster can be immune to all its enemy's moves")),
        running_out.map(|pp| (pp.with_key(), "moves run out, and there is no `fallbackMove`")),
        rules
            .min_damage
            .filter(|least| least.value == 0)
            .map(|least| (least.with_key(), "a hit can deal nothing")),
    ];
    causes.into_iter().flatten().next()
}

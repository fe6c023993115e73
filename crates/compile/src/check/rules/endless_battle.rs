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
    let Some(rules) = cx.rules().filter(|_| cx.game_is_sound) else { return };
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

/// One thing that can keep both sides standing.
fn stall(cx: &Context, rules: &Rules) -> Option<(Span, &'static str)> {
    let setup = cx.setup;
    let has_pp = rules.pp.value() == Some(true);
    let (limited, unlimited): (Vec<_>, Vec<_>) =
        setup.moves.iter().partition(|it| has_pp && it.pp.value() != Some(0));
    let lasting =
        unlimited.iter().flat_map(|it| &it.triggers).chain(setup.passives().flat_map(|it| &it.triggers));
    let mut effects =
        lasting.filter(|trigger| trigger.limit.value() == Some(0)).flat_map(|trigger| trigger.all_effects());
    let healing = effects.find(|(it, _)| it.kind.value.facts().prolongs_battle);
    let harmless = unlimited.iter().find(|it| it.power.is_none()).and_then(|it| it.entry.id.as_ref());
    let immunity = setup
        .types
        .chart
        .iter()
        .flat_map(|(_, row)| row)
        .find_map(|(_, cell)| cell.filter(|it| it.value == 0.0));
    let running_out = limited.first().and_then(|it| it.pp).filter(|_| rules.fallback_move.is_none());
    let causes = [
        healing.map(|(it, _)| (it.kind.span, "this can undo damage again and again")),
        harmless.map(|id| (id.span, "this deals no damage, and never runs out")),
        immunity.map(|cell| (cell.span, "a monster can be immune to all its enemy's moves")),
        running_out.map(|pp| (pp.with_key(), "moves run out, and there is no `fallbackMove`")),
        rules.min_damage.filter(|it| it.value == 0).map(|it| (it.with_key(), "a hit can deal nothing")),
    ];
    causes.into_iter().flatten().next()
}

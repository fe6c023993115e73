//! An `attack` effect with no category that deals damage.

use tiltyard_game::vocabulary::{EffectKind, Kind, effect};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::{Context, Doc, Example};

pub(super) const DOC: Doc = Doc {
    rule: Rule::NonDamagingAttack,
    why: "An `attack` goes through the damage formula, which needs the two stats of a category.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "switchIn", "effects": [{"type": "attack", "target": "enemies", "power": 20, "category": "trick"}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "switchIn", "effects": [{"type": "attack", "target": "enemies", "power": 20, "category": "blow"}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules() else { return };
    let none_at_all = cx.symbols.is_complete(Kind::Category)
        && rules
            .categories
            .iter()
            .all(|category| !category.deals_damage() && cx.is_whole(category.entry.span));
    let effects = cx.setup.triggers().flat_map(|trigger| trigger.all_effects());
    for (attack, _) in effects.filter(|(effect, _)| effect.kind.value == EffectKind::Attack) {
        let named = attack.get(&effect::CATEGORY);
        if let (Some(name), Some(category)) = (&named, cx.harmless_category(&named)) {
            let message = format!("an `attack` cannot be of the category {}", quoted(&name.value));
            let declared = category.entry.id.as_ref().map(|id| id.span);
            cx.report(
                Diagnostic::new(Rule::NonDamagingAttack, name.span, message)
                    .related(declared, "it deals no damage"),
            );
        } else if named.is_none() && none_at_all {
            let message = "an `attack` needs a category that deals damage, and this game has none";
            cx.report(Diagnostic::new(Rule::NonDamagingAttack, attack.kind.span, message));
        }
    }
}

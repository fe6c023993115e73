//! A stat whose id a formula would read as something else.

use tiltyard_game::vocabulary::{MonsterField, StatView, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use super::{Context, Doc, Example};

pub(super) const DOC: Doc = Doc {
    rule: Rule::ShadowedStat,
    why: "`self.shield` is the monster's shield even in a game with a stat of that id, so no formula can read the stat.",
    example: Some(Example {
        file: "Rules.json",
        bad: r#"{"stats": ["hp", "atk", "def", "spe", "shield"]}"#,
        good: r#"{"stats": ["hp", "atk", "def", "spe"]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    for id in cx.rules().into_iter().flat_map(|rules| &rules.stats).flat_map(|stat| &stat.id) {
        let is_field = MonsterField::find(&id.value).is_some_and(|field| field != MonsterField::Hp);
        if is_field || StatView::find(&id.value).is_some() {
            let message =
                format!("in a formula, `self.{}` has a built-in meaning that hides this stat", id.value);
            cx.report(Diagnostic::new(Rule::ShadowedStat, id.span, message).help("give the stat another id"));
        }
    }
}

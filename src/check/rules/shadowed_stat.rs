//! A stat whose id a formula would read as something else.

use super::Context;
use crate::diagnostic::{Diagnostic, Rule};
use crate::vocabulary::{MonsterField, StatView, Word};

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

//! A move all of whose damage has a condition, so that at other times it deals none.

use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule, quoted};
use tiltyard_words::Language;

use crate::dialect::pictuary::describe::test_in_words;
use crate::dialect::pictuary::model::{Block, Move, Test, When};
use crate::dialect::pictuary::vocabulary::TriggerEvent;

pub fn check(a_move: &Move) -> Option<Diagnostic> {
    let test = |block: &Block| match block.when.value {
        When::On(TriggerEvent::OnCritical) => Some(Test::Critical),
        _ => block.test().filter(|test| !test.is_about_move() || *test == Test::NotSuperEffective),
    };
    let blocks = a_move.blocks.iter().filter(|block| block.deals_damage());
    let tests: Vec<_> = blocks.map(|block| Some((test(block)?, block.when.span))).collect::<Option<_>>()?;
    let find = |wanted: Test| tests.iter().find(|(test, _)| *test == wanted).map(|&(_, span)| span);
    // A gamble is meant to fail at times.
    if !a_move.is_whole || tests.iter().any(|(test, _)| matches!(test, Test::Luck(_))) {
        return None;
    }
    let (name, (first, span)) = (quoted(&a_move.name.value), tests.first()?);
    Some(match find(Test::HighHp).zip(find(Test::LowHp)) {
        Some((high, low)) => {
            let message = format!("{name} deals no damage while its user has from 25% to 75% of its HP");
            Diagnostic::new(Rule::DamageGap, high, message)
                .label("only over 75%")
                .related(low, "only under 25%")
                .help("make this one `always`; the other then adds to it")
                .fix(Fix::replace(high, "\"always\""))
        }
        None => {
            let others = if tests.len() > 1 { ", or another of its conditions holds" } else { "" };
            let message = format!(
                "{name} deals no damage unless {}{others}",
                test_in_words(Language::English, first, "its user")
            );
            Diagnostic::new(Rule::DamageGap, *span, message)
                .help("for extra damage, add a `damage` block that has no condition")
        }
    })
}

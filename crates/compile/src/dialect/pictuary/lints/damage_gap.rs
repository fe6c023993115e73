//! A move that deals damage at high and at low HP, and none between.

use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule, quoted};

use crate::dialect::pictuary::model::{Block, Does, Move, Test};
use crate::dialect::pictuary::vocabulary::Target;

pub fn check(a_move: &Move) -> Option<Diagnostic> {
    let is_damage = |block: &&Block| {
        matches!(block.does, Does::Strike { .. } | Does::Hurt(_)) && block.target != Target::Own
    };
    let blocks = || a_move.blocks.iter().filter(is_damage);
    let [high, low] =
        [Test::HighHp, Test::LowHp].map(|test| blocks().find(|block| block.test().as_ref() == Some(&test)));
    let (high, low) = high.zip(low).filter(|_| {
        a_move.is_whole && blocks().all(|block| matches!(block.test(), Some(Test::HighHp | Test::LowHp)))
    })?;
    let message = format!(
        "{} deals no damage while its user has from 25% to 75% of its HP",
        quoted(&a_move.name.value)
    );
    let finding = Diagnostic::new(Rule::DamageGap, high.when.span, message)
        .label("only over 75%")
        .related(low.when.span, "only under 25%");
    Some(
        finding
            .help("make this one `always`; the other then adds to it")
            .fix(Fix::replace(high.when.span, "\"always\"")),
    )
}

//! A block or a key that can be run, and changes nothing.

use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Quoting, Rule};

use crate::dialect::pictuary::model::{Amount, Block, Does, Move, Override, When};
use crate::dialect::pictuary::vocabulary::Category;

const WORKING_FLAGS: [&str; 4] = ["contact", "priority", "multiHit", "charging"];

pub fn check(block: &Block) -> Option<Diagnostic> {
    let why = match &block.does {
        Does::Inflict { chance: 0.0, .. } => "its chance is 0",
        Does::Strike { multiplier: 0.0, .. } | Does::Counter(_, 0.0) => "its multiplier is 0",
        Does::Override(Override::DamageDealt(1.0) | Override::DamageTaken(1.0)) => "its multiplier is 1",
        Does::Hurt(amount) | Does::Heal(amount) | Does::Override(Override::ContactDamage(amount))
            if matches!(amount, Amount::Hp(..1.0) | Amount::Percent(0.0)) =>
        {
            "it comes to under 1 HP"
        }
        Does::Recoil(0.0)
        | Does::Pp(0, _)
        | Does::Priority(0)
        | Does::Override(Override::Priority(0) | Override::Reflection(0.0)) => "its amount is 0",
        _ => return None,
    };
    Some(
        Diagnostic::new(Rule::IdleBlock, block.head, format!("this block does nothing, as {why}"))
            .fix(Fix::remove_item(block.span)),
    )
}

pub fn in_move(a_move: &Move) -> Vec<Diagnostic> {
    let idle = |span, message: &str| Diagnostic::new(Rule::IdleBlock, span, message);
    let has_no_strike =
        a_move.is_whole && !a_move.blocks.iter().any(|block| matches!(block.does, Does::Strike { .. }));
    let has_priority = a_move.priority > 0
        && !a_move.blocks.iter().any(|block| {
            matches!(
                block.does,
                Does::Priority(_) | Does::Override(Override::Priority(_) | Override::Bracket(_))
            )
        });
    let counter = a_move.blocks.iter().find(|block| {
        has_priority
            && matches!(block.does, Does::Counter(..))
            && matches!(block.when.value, When::Always | When::If(_))
    });
    let misspelt = a_move.flags.iter().filter_map(|flag| {
        let letters = flag.value.replace(|letter: char| !letter.is_alphanumeric(), "");
        let meant = WORKING_FLAGS
            .into_iter()
            .find(|known| known.eq_ignore_ascii_case(&letters) && *known != flag.value)?;
        Some(idle(flag.span, "this flag is only a tag").correct(Some(meant), Quoting::Json, false))
    });
    let findings = [
        counter.map(|block| {
            idle(block.head, "this counter goes before most moves, and so has no damage to return")
        }),
        (a_move.is_whole && a_move.blocks.is_empty())
            .then(|| idle(a_move.name.span, "this move has no blocks, so it does nothing")),
        (has_no_strike && a_move.power.value > 0.0 && !a_move.blocks.is_empty()).then(|| {
            idle(
                a_move.power.with_key(),
                "this power does nothing, as no `damage` block is `standard` or `drain`",
            )
        }),
        a_move
            .flag("multiHit")
            .filter(|_| has_no_strike)
            .map(|flag| idle(flag.span, "only standard damage hits several times, and this move deals none")),
        a_move.flag("contact").filter(|_| a_move.category != Category::Physical).map(|flag| {
            idle(flag.span, "only a physical move makes contact")
                .fix(Fix::remove_item(flag.span).safe_if(true))
        }),
    ];
    findings.into_iter().flatten().chain(misspelt).collect()
}

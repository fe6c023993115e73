//! A block or a key that can be run, and changes nothing.

use tiltyard_game::vocabulary::MoveTarget;
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule, quoted};

use crate::ast::Name;
use crate::dialect::pictuary::findings::idle;
use crate::dialect::pictuary::model::{Amount, Block, Does, Move, Override, Test, When};
use crate::dialect::pictuary::slips::squashed;
use crate::dialect::pictuary::vocabulary::{Category, Target};

pub fn check(block: &Block) -> Option<Diagnostic> {
    let why = match &block.does {
        _ if block.chance == Some(0.0) => "its chance is 0",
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
    let has_no_strike =
        a_move.is_whole && !a_move.blocks.iter().any(|block| matches!(block.does, Does::Strike { .. }));
    let has_priority = a_move.priority.value > 0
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
    let tags = a_move.flags.iter().filter(|_| a_move.is_whole).filter_map(|flag| empty_promise(a_move, flag));
    let own = [Some(Test::Category(a_move.category)), a_move.element.clone().map(Test::MoveType)];
    let sure = a_move.blocks.iter().filter(|block| {
        (!block.is_lasting() || a_move.is_for_one_use(block))
            && block.test().is_some()
            && own.contains(&block.test())
    });
    let sure = sure.map(|block| {
        idle(block.when.span, "this tests the move that it is in, and not the opponent, so it always holds")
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
        (a_move.is_whole
            && a_move.aim() == MoveTarget::User
            && a_move.accuracy.value > 0.0
            && a_move.accuracy.value < 100.0)
            .then(|| {
                idle(
                    a_move.accuracy.with_key(),
                    "this accuracy does nothing: no block is aimed at the opponent, so the move never misses",
                )
            }),
    ];
    findings.into_iter().flatten().chain(tags).chain(sure).collect()
}

/// A flag that is only a tag, and names something that no block of its move does.
fn empty_promise(a_move: &Move, flag: &Name) -> Option<Diagnostic> {
    let has = |test: fn(&Block) -> bool| a_move.blocks.iter().any(test);
    let outcome = match &*squashed(&flag.value) {
        "reckless" | "recoil" if !has(|block| block.target == Target::Own && block.is_harmful()) => {
            "the move gains no power by it, and its user takes no recoil"
        }
        "drain" | "draining" | "lifesteal"
            if !has(|block| match block.does {
                Does::Strike { drain, .. } => drain > 0.0,
                _ => matches!(block.does, Does::Drain(_) | Does::Heal(_) | Does::Pp(..)),
            }) =>
        {
            "the user regains no HP"
        }
        "highcrit" | "highcritical" | "alwayscrit"
            if !has(|block| matches!(block.does, Does::Override(Override::CritsDealt(_)))) =>
        {
            "critical hits come as often as usual"
        }
        "nevermiss" | "alwayshit" | "alwayshits" | "surehit"
            if !has(|block| block.does == Does::Override(Override::SureHit)) =>
        {
            "the move goes by its accuracy"
        }
        "protect" if !has(Block::stops_damage) => "it stops no damage",
        "recharge" | "recharging" => "the user loses no turn",
        "flinch" => "nothing flinches",
        _ => return None,
    };
    Some(idle(flag.span, format!("the flag {} is only a tag: {outcome}", quoted(&flag.value))))
}

//! A block whose condition cannot hold where it stands. It is reported as an idle one.

use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule};

use crate::dialect::pictuary::model::{Block, Does, Move, Override, Reaction, Test};
use crate::dialect::pictuary::vocabulary::{Category, Target, TriggerEvent};

pub fn in_move(a_move: &Move) -> impl Iterator<Item = Diagnostic> {
    let own: Vec<_> = [Test::Category(a_move.category)]
        .into_iter()
        .chain(a_move.element.clone().map(Test::MoveType))
        .collect();
    // A lasting block's test is of later moves.
    let is_later = |block: &Block| block.is_lasting() && !a_move.is_for_one_use(block);
    a_move.blocks.iter().filter_map(move |block| check(block, if is_later(block) { &[] } else { &own }))
}

pub fn in_reaction(reaction: &Reaction) -> impl Iterator<Item = Diagnostic> {
    use TriggerEvent::*;
    let implied = match reaction.event {
        OnContactDamage | OnOpponentContactMove => Some(Test::Category(Category::Physical)),
        OnStatusMove => Some(Test::Category(Category::Status)),
        OnLowHp => Some(Test::LowHp),
        _ => None,
    };
    let around: Vec<_> = implied.into_iter().chain(reaction.tests.clone()).collect();
    // One that an event grants is tested later, when the event is over.
    let is_tested_now =
        move |block: &Block| !block.is_lasting() || block.test().is_none_or(|test| !test.is_about_move());
    reaction
        .blocks
        .iter()
        .filter_map(move |block| check(block, if is_tested_now(block) { &around } else { &[] }))
}

fn check(block: &Block, around: &[Test]) -> Option<Diagnostic> {
    let own = block.test();
    let tests = || around.iter().chain(&own);
    let clash = |one: &Test, other: &Test| match (one, other) {
        (Test::Category(_), Test::Category(_)) | (Test::MoveType(_), Test::MoveType(_)) => one != other,
        _ => matches!((one, other), (Test::LowHp, Test::HighHp | Test::FullHp)),
    };
    let why = match block.does {
        _ if tests().any(|one| tests().any(|other| clash(one, other))) => "its conditions cannot all hold",
        Does::Heal(_) if block.target == Target::Own && tests().any(|test| *test == Test::FullHp) => {
            "there is nothing to heal at full HP"
        }
        Does::Override(Override::Absorption | Override::DamageTaken(_) | Override::Reflection(_))
            if own == Some(Test::Category(Category::Status)) =>
        {
            "a status move deals no damage"
        }
        _ => return None,
    };
    Some(
        Diagnostic::new(Rule::IdleBlock, block.head, format!("this block does nothing, as {why}"))
            .fix(Fix::remove_item(block.span)),
    )
}

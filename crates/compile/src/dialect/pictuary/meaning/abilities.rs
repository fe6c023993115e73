//! What an ability's blocks mean: the event that each waits for, and who the attacker is.

use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_words::Language;

use super::hints::Hints;
use super::overrides::{self, Holder, Surroundings};
use super::{aim, own_event, settle_target, settle_turns};
use crate::dialect::pictuary::abilities::filter_of;
use crate::dialect::pictuary::describe::event_in_words;
use crate::dialect::pictuary::findings::{doubtful, idle, meant, reworded};
use crate::dialect::pictuary::model::{Ability, Amount, Block, Does, Override, Reaction, Test, When};
use crate::dialect::pictuary::vocabulary::Target;
use crate::dialect::pictuary::vocabulary::TriggerEvent::{self, *};

pub fn settle(ability: &mut Ability, diagnostics: &mut Diagnostics) {
    let hints = Hints::of(&ability.description);
    let gains = ability
        .reactions
        .iter()
        .flat_map(|reaction| &reaction.blocks)
        .filter(|block| block.is_gain())
        .count();
    for mut reaction in std::mem::take(&mut ability.reactions) {
        let holder = Holder::Ability { absorbs: reaction.blocks.iter().any(Block::stops_damage) };
        for block in &mut reaction.blocks {
            let event = Some(reaction.event).filter(|&event| event != Always).or(own_event(block));
            let has_other_gain = gains > usize::from(block.is_gain());
            settle_target(block, diagnostics);
            settle_turns(block, false, diagnostics);
            damage(block, event, diagnostics);
            let around =
                Surroundings { holder, event, tests: &reaction.tests, has_other_gain, hints: &hints };
            overrides::settle(block, &around, diagnostics);
        }
        for mut reaction in by_event(reaction, &hints, diagnostics) {
            attacker(&mut reaction, diagnostics);
            repeated_conditions(&mut reaction, diagnostics);
            lasting(&reaction, diagnostics);
            ability.reactions.push(reaction);
        }
    }
}

/// An ability has no power for `standard` damage to go by.
fn damage(block: &mut Block, event: Option<TriggerEvent>, diagnostics: &mut Diagnostics) {
    match (&block.does, block.spare_value) {
        (&Does::Strike { multiplier, .. }, Some(value)) => {
            let message =
                "an ability has no power for `standard` damage, so this value runs as `fixed` damage";
            diagnostics.push(meant(value.with_key(), message).fix(reworded(block.word_span, "fixed")));
            block.does = Does::Hurt(Amount::Hp(value.value * multiplier));
        }
        (&Does::Strike { multiplier, drain }, _)
            if drain > 0.0 && matches!(event, Some(OnHit | OnDamageDealt)) =>
        {
            let message =
                "in an ability `drain` deals no damage; its owner regains this share of what its move dealt";
            diagnostics.push(meant(block.word_span.unwrap_or(block.head), message));
            (block.does, block.target) = (Does::Drain(drain * multiplier), Target::Opponent);
        }
        _ => {}
    }
}

/// Gives each block that names no event, and cannot hold all the time, the event that suits it.
fn by_event(reaction: Reaction, hints: &Hints, diagnostics: &mut Diagnostics) -> Vec<Reaction> {
    if reaction.event != Always {
        return vec![reaction];
    }
    let mut all: Vec<Reaction> = Vec::new();
    for mut block in reaction.blocks {
        let (event, event_span) = match own_event(&block) {
            Some(event) => {
                block.when.value = When::Always;
                (event, block.when.span)
            }
            None => (guess(&block, &reaction.tests, hints), block.head),
        };
        if event != Always && event_span == block.head {
            let message =
                format!("this block names no event, so it runs {}", event_in_words(Language::English, event));
            diagnostics.push(
                doubtful(block.head, message)
                    .help(format!("put it under a trigger, such as `{}`", event.text())),
            );
        }
        match all.last_mut().filter(|last| last.event == event) {
            Some(last) => last.blocks.push(block),
            None => all.push(Reaction {
                event,
                event_span,
                tests: reaction.tests.clone(),
                test_span: reaction.test_span,
                blocks: vec![block],
            }),
        }
    }
    all
}

fn guess(block: &Block, tests: &[Test], hints: &Hints) -> TriggerEvent {
    let tests: Vec<_> =
        tests.iter().cloned().chain(block.test()).filter(|test| !matches!(test, Test::Chance(_))).collect();
    let is_own = block.target == Target::Own;
    match (&block.when.value, &block.does) {
        (When::ThisTurn | When::Later(_), _) => OnSwitchIn,
        (When::Charging | When::AfterCharging, _) | (_, Does::Counter(..)) => Always,
        _ if block.turns.is_some() && is_own => OnSwitchIn,
        (_, does) if is_own && (block.is_lasting() || matches!(does, Does::Stats(_))) => Always,
        (_, Does::Override(Override::ExtraTurn)) => AfterMoveUse,
        _ if block.is_aimed_at_opponent() && hints.has_any("contact touch touches touched") => {
            OnContactDamage
        }
        _ if block.target == Target::Attacker || tests.iter().any(Test::is_about_move) => OnDamageTaken,
        (
            _,
            Does::Stats(_)
            | Does::Inflict { .. }
            | Does::Field { .. }
            | Does::Override(_)
            | Does::Priority(_),
        ) if tests.is_empty() => OnSwitchIn,
        _ => EndOfTurn,
    }
}

fn attacker(reaction: &mut Reaction, diagnostics: &mut Diagnostics) {
    let strikes_back = |block: &Block| block.target == Target::Attacker && block.is_harmful();
    if reaction.event == OnHit && reaction.blocks.iter().any(strikes_back) {
        let message = "`onHit` is when its owner's move hits; this answers an `attacker`, so it runs as `onDamageTaken`";
        let fix = reworded(Some(reaction.event_span), OnDamageTaken.text());
        diagnostics.push(meant(reaction.event_span, message).fix(fix));
        reaction.event = OnDamageTaken;
    }
    let event = reaction.event;
    for block in reaction.blocks.iter_mut().filter(|block| block.target == Target::Attacker) {
        match event {
            _ if event.is_own_move() && !block.is_harmful() => {
                aim(block, Target::Own, "in this event the `attacker` is the ability's owner", diagnostics)
            }
            _ if event.is_own_move()
                || matches!(event, OnSwitchIn | OnSwitchOut | OnWeatherChange | EndOfTurn) =>
            {
                let message = format!(
                    "nobody attacks its owner in `{}`; this block runs on the opponent {}",
                    event.text(),
                    event_in_words(Language::English, event)
                );
                diagnostics.push(doubtful(block.target_place(), message));
            }
            _ => {}
        }
    }
}

/// `onHit` and `afterUse` on a block are a move's conditions. In a trigger they only repeat its event, or contradict it.
fn repeated_conditions(reaction: &mut Reaction, diagnostics: &mut Diagnostics) {
    let event = reaction.event;
    for block in &mut reaction.blocks {
        let agrees = match own_event(block) {
            Some(own) if own == event => true,
            Some(OnHit) => {
                event.is_blow_taken() || matches!(event, OnDamageDealt | OnCritical | OnCriticalHit | OnKo)
            }
            Some(AfterMoveUse) => event.is_own_move() && event != BeforeMoveUse,
            _ => continue,
        };
        if !agrees {
            let message = format!(
                "this condition is not tested under `{}`: the block runs {}",
                event.text(),
                event_in_words(Language::English, event)
            );
            diagnostics.push(idle(block.when.span, message));
        }
        block.when.value = When::Always;
    }
}

/// An override under an event that it is not about begins with that event, and stays.
fn lasting(reaction: &Reaction, diagnostics: &mut Diagnostics) {
    let (event, absorbs) = (reaction.event, reaction.blocks.iter().any(Block::stops_damage));
    for block in reaction
        .blocks
        .iter()
        .filter(|block| block.target == Target::Own && block.when.value != When::RestOfBattle)
    {
        let is_open_ended = block.is_lasting()
            && block.turns.is_none()
            && matches!(block.when.value, When::Always | When::If(_))
            && filter_of(event, block).is_none();
        let stops_all =
            matches!(block.does, Does::Override(Override::Absorption | Override::DamageTaken(0.0)));
        match (event, &block.does) {
            (OnSwitchOut, does) if block.is_lasting() || matches!(does, Does::Stats(_)) => {
                diagnostics.push(idle(
                    block.head,
                    "this block does nothing, as its monster loses the change when it leaves",
                ));
            }
            (Always, _) | (OnStatusInflicted, Does::Override(Override::StatusEffect(..))) => {}
            // These have a finding of their own, or are the reward for a blow that is stopped.
            (_, Does::Override(Override::DamageDealt(factor))) if *factor < 1.0 || event.is_blow_taken() => {}
            _ if !stops_all && (absorbs || matches!(event, OnSwitchIn | OnLowHp | OnKo)) => {}
            _ if is_open_ended && !(stops_all && block.test().is_some()) => {
                let message = format!(
                    "this is not for one `{}`: it begins then, and lasts for as long as its owner stays in",
                    event.text()
                );
                let help = "the condition `thisTurn` ends it with the turn, and `restOfBattle` keeps it";
                diagnostics.push(doubtful(block.word_span.unwrap_or(block.head), message).help(help));
            }
            _ => {}
        }
    }
}

//! Reads one building block. A key is asked for only where its value is used, so the reader reports any other.

use tiltyard_game::vocabulary::{Key, Word};
use tiltyard_syntax::diagnostic::{Fix, quoted};
use tiltyard_syntax::json::{Node, Value as Json};
use tiltyard_syntax::source::{Setting, Span};

use super::findings::{Skip, doubtful, idle, meant, skip};
use super::game_data::GameData;
use super::model::{Amount, Block, Does, Override};
use super::names::{Written, with_subject, word};
use super::read::refuse_custom;
use super::slips::squashed;
use super::units;
use crate::ast::{FromValue, Maybe, MaybeExt, Name};
use crate::dialect::pictuary::vocabulary::*;
use crate::dialect::reader::Object;

/// `Err(None)` is for a fault that the reader has reported.
type Read<T> = Result<T, Option<Skip>>;

/// The shares in the format's own examples, for a block that gives none.
const USUAL_DRAIN: f64 = 0.5;
const USUAL_RECOIL: f64 = 0.25;

pub fn a_block(object: &mut Object, node: &Node, game_data: &GameData) -> Read<Block> {
    let read = keys_of(object, node, game_data);
    if read.is_err() {
        // The rest of its keys were never asked for.
        object.allow_all();
    }
    read
}

fn keys_of(object: &mut Object, node: &Node, game_data: &GameData) -> Read<Block> {
    for member in node.members() {
        if let Json::String(text) = &member.node.value {
            refuse_custom(&Setting { value: text.to_string(), span: member.node.span, key: None })?;
        }
    }
    let kind = need::<BlockKind>(object, &block::TYPE)?;
    let keys = kind.value.block().keys;
    let condition = need(object, keys[keys.len() - 1])?;
    let when = game_data.condition(&condition, object.reader.diagnostics)?;
    let target =
        (kind.value != BlockKind::FieldEffect).then(|| object.get::<Target>(keys[0])).flatten().value();
    let (mut turns, mut spare_value) = (object.get::<i32>(&extra::DURATION), None);
    let does = match kind.value {
        BlockKind::Damage => a_damage(object, &mut spare_value)?,
        BlockKind::ModifyStats => {
            let steps = |object: &mut Object| {
                steps::BLOCK
                    .keys
                    .iter()
                    .filter_map(|key| Some((key.name, object.get::<Step>(key).value()?.stages())))
                    .collect()
            };
            let steps: Vec<_> = object.child(&modify_stats::STATS, steps).ok_or(None)?;
            if steps.is_empty() {
                return Err(Some(skip(kind.span, "this names no stat that can change")));
            }
            Does::Stats(steps)
        }
        BlockKind::ApplyStatus => {
            let (status, chance) =
                (need::<String>(object, &apply_status::STATUS)?, need(object, &apply_status::CHANCE)?);
            let chance = units::odds(object.reader, chance);
            Does::Inflict {
                status: game_data.status(&status, object.reader.diagnostics)?,
                chance,
                costs_move: false,
            }
        }
        BlockKind::Heal => {
            let (unit, value) = (need::<HealAmount>(object, &heal::AMOUNT)?, finite(object, &heal::VALUE)?);
            let is_hp = !unit.is_written() && value.value > 100.0;
            if is_hp {
                let message = "this is over 100 and has no `amount`, so it runs as `fixed` HP";
                object.reader.diagnostics.push(meant(value.span, message));
            }
            Does::Heal(an_amount(object, value, is_hp || unit.value == HealAmount::Fixed, 1.0))
        }
        BlockKind::ManipulatePp => {
            use manipulate_pp::*;
            let (action, which) = (need(object, &ACTION)?, need(object, &TARGET_MOVE)?.value);
            let amount = || object.get::<i32>(&AMOUNT);
            match (
                action.value,
                (action.value != PpAction::Disable || turns.is_none()).then(amount).flatten(),
            ) {
                (PpAction::Disable, amount) => {
                    turns = turns.or(amount);
                    Does::Disable(which)
                }
                (PpAction::Drain, Some(amount)) => Does::Pp(-amount.value, which),
                (PpAction::Restore, Some(amount)) => Does::Pp(amount.value, which),
                (_, None) => return Err(Some(skip(action.span, "this needs an `amount` of PP"))),
            }
        }
        BlockKind::FieldEffect => {
            use field_effect::*;
            let (name, side, stackable) =
                (need(object, &EFFECT)?, object.get(&TARGET).value(), need::<bool>(object, &STACKABLE)?);
            let id = game_data.field(&name, object.reader.diagnostics)?;
            if stackable.value && game_data.fields.iter().any(|field| field.id == id && !field.stacks) {
                let message = format!("{} has no layers, so `stackable` adds none", quoted(&id));
                object.reader.diagnostics.push(idle(stackable.with_key(), message));
            }
            let is_hazard = FieldEffect::find(&id).is_some_and(FieldEffect::is_hazard);
            let usual = if is_hazard { FieldTarget::OpponentSide } else { FieldTarget::PlayerSide };
            Does::Field { id, side: side.unwrap_or(usual), stackable: stackable.value }
        }
        BlockKind::Counter => {
            let (kind, times) =
                (need(object, &counter::COUNTER_TYPE)?, finite(object, &counter::MULTIPLIER)?);
            Does::Counter(kind.value, units::multiplier(object.reader, times))
        }
        BlockKind::Priority => Does::Priority(need(object, &priority::VALUE)?.value),
        BlockKind::RemoveStatus => match need::<String>(object, &remove_status::STATUS)? {
            all if is_all(&all) => Does::Cure(None),
            status => Does::Cure(Some(game_data.status(&status, object.reader.diagnostics)?)),
        },
        BlockKind::MechanicOverride => Does::Override(an_override(object, game_data)?),
    };
    let is_own = match &does {
        Does::Stats(steps) => steps.iter().any(|&(_, stages)| stages > 0),
        other => matches!(other, Does::Recoil(_) | Does::Field { .. }),
    };
    // A word that was supplied stands at the object's opening.
    let written = |key: &Key| -> Option<Span> {
        let word = &node.member(key.name)?.node;
        Some(word.span).filter(|&span| word.text().is_some() && span != node.span.opening())
    };
    Ok(Block {
        span: object.span,
        head: kind.span,
        when,
        names_subject: with_subject(&condition.value).is_some(),
        target: target.unwrap_or(if is_own { Target::Own } else { Target::Opponent }),
        target_span: written(&damage::TARGET),
        word_span: written(&damage::FORMULA).or(written(&mechanic_override::MECHANIC)),
        chance: (kind.value != BlockKind::ApplyStatus).then(|| extra_chance(object, "block")).flatten(),
        does,
        spare_value,
        turns,
    })
}

/// In percent, if it is under 100.
pub fn extra_chance(object: &mut Object, noun: &str) -> Option<f64> {
    let written = object.get(&extra::CHANCE)?;
    let chance = units::odds(object.reader, written);
    let lead = "the format gives only `applyStatus` a `chance`";
    object.reader.diagnostics.push(if chance < 100.0 {
        meant(
            written.with_key(),
            format!("{lead}; it is rolled here too, so this {noun} runs {chance} times in 100"),
        )
    } else {
        idle(written.with_key(), format!("{lead}, and this {noun} runs every time without one"))
            .fix(Fix::remove_item(written.member()).safe_if(true))
    });
    Some(chance).filter(|&chance| chance < 100.0)
}

fn is_all(status: &Name) -> bool {
    squashed(&status.value) == Curable::All.text()
}

fn need<T: FromValue>(object: &mut Object, key: &'static Key) -> Read<Setting<T>> {
    object.get(key).ok_or(None)
}

fn checked(number: Setting<f64>) -> Read<Setting<f64>> {
    Some(number)
        .filter(|number| number.value.abs() <= i32::MAX.into())
        .ok_or_else(|| Some(skip(number.span, "this number does not fit in 32 bits")))
}

fn finite(object: &mut Object, key: &'static Key) -> Read<Setting<f64>> {
    checked(need(object, key)?)
}

fn an_amount(object: &mut Object, written: Setting<f64>, is_hp: bool, times: f64) -> Amount {
    match written.value {
        hp if is_hp && (hp == 0.0 || hp >= 1.0) => Amount::Hp(hp * times),
        fraction if is_hp => {
            let percent = units::as_percent(fraction);
            let message = format!("this is under 1 HP, so it runs as {percent}% of max HP");
            object.reader.diagnostics.push(meant(written.span, message));
            Amount::Percent(percent * times)
        }
        percent => {
            if percent > 100.0 {
                let message = format!("this is a percentage of max HP, so {percent} is more than all of it");
                object.reader.diagnostics.push(doubtful(written.span, message).help("`fixed` counts in HP"));
            }
            Amount::Percent(units::percent(object.reader, written) * times)
        }
    }
}

fn a_damage(object: &mut Object, spare_value: &mut Maybe<f64>) -> Read<Does> {
    let (formula, times) =
        (need::<DamageFormula>(object, &damage::FORMULA)?, finite(object, &damage::MULTIPLIER)?);
    let (value, name) = (object.get(&damage::VALUE).map(checked).transpose()?, quoted(formula.value.text()));
    if let (DamageFormula::Drain | DamageFormula::Recoil, None) = (formula.value, value) {
        let is_drain = formula.value == DamageFormula::Drain;
        let (share, source) = match times.is_written() && times.value != 1.0 {
            true => (units::share(object.reader, times), "its `multiplier`"),
            false => (if is_drain { USUAL_DRAIN } else { USUAL_RECOIL }, "the format's example"),
        };
        let message = format!(
            "{name} has no `value`, so it runs as {}% of the damage, after {source}",
            units::as_percent(share)
        );
        object.reader.diagnostics.push(meant(formula.span, message));
        return Ok(if is_drain {
            Does::Strike { multiplier: 1.0, drain: share }
        } else {
            Does::Recoil(share)
        });
    }
    let multiplier = units::multiplier(object.reader, times);
    Ok(match (formula.value, value) {
        (DamageFormula::Standard, value) => {
            *spare_value = value;
            Does::Strike { multiplier, drain: 0.0 }
        }
        (_, None) => return Err(Some(skip(formula.span, format!("{name} damage needs a `value`")))),
        (DamageFormula::Drain, Some(value)) => {
            if value.value == 0.0 {
                object
                    .reader
                    .diagnostics
                    .push(idle(value.with_key(), "the user regains nothing, as this share is 0"));
            }
            Does::Strike { multiplier, drain: units::share(object.reader, value) }
        }
        (DamageFormula::Recoil, Some(value)) => Does::Recoil(units::share(object.reader, value) * multiplier),
        (_, Some(value)) => {
            Does::Hurt(an_amount(object, value, formula.value == DamageFormula::Fixed, multiplier))
        }
    })
}

fn an_override(object: &mut Object, game_data: &GameData) -> Read<Override> {
    use Mechanic as M;
    use OverrideWord::*;
    let (name, item) =
        (need(object, &mechanic_override::MECHANIC)?, object.find(&mechanic_override::VALUE).ok_or(None)?);
    let ((mechanic, argument), node) = (word::<Mechanic>(&name)?, item.node);
    let texts = if let Json::Array(items) = &node.value { &items[..] } else { std::slice::from_ref(node) };
    let names: Option<Vec<Name>> = texts
        .iter()
        .map(|text| Some(Setting { value: text.text()?.into(), span: text.span, key: None }))
        .collect();
    let names = names.filter(|names| !names.is_empty());
    let (truth, number) = match node.value {
        Json::Bool(truth) => (Some(truth), None),
        Json::Number(value) => (None, Some(checked(Setting { value, span: node.span, key: None })?)),
        _ => (None, None),
    };
    let amount = number.filter(|number| number.value >= 0.0).map(|number| match mechanic {
        M::DamageReflection => units::share(object.reader, number),
        M::DamageCalculation | M::DamageMultiplier => units::multiplier(object.reader, number),
        _ => number.value,
    });
    let (written_word, diagnostics) =
        (node.text().and_then(OverrideWord::find), &mut *object.reader.diagnostics);
    let is = |word| truth == Some(true) || written_word == Some(word);
    let times = amount.or((written_word == Some(Double)).then_some(2.0));
    let strength = [
        (written_word == Some(Invert), -1.0),
        (written_word == Some(Double), 2.0),
        (truth == Some(false), 0.0),
    ]
    .into_iter()
    .find(|pair| pair.0)
    .map(|pair| pair.1);
    let usual_contact = game_data.number(&numbers::CONTACT_DAMAGE);
    let found = match mechanic {
        M::CriticalHits => match (truth, written_word) {
            (Some(true), _) => Some(Override::CritsDealt("1")),
            (Some(false), _) => Some(Override::CritsTaken("0")),
            (_, Some(Double)) => Some(Override::CritsDealt("value * 2")),
            (_, Some(AlwaysReceive)) => Some(Override::CritsTaken("1")),
            _ => None,
        },
        M::StatusImmunity if truth == Some(true) || names.iter().flatten().any(is_all) => {
            Some(Override::StatusImmunity(game_data.statuses.clone()))
        }
        M::StatusImmunity => {
            let statuses = names.map(|names| {
                names.iter().map(|name| game_data.status(name, diagnostics)).collect::<Result<_, _>>()
            });
            statuses.transpose()?.map(Override::StatusImmunity)
        }
        M::TypeImmunity => names.filter(|_| written_word.is_none()).map(|names| {
            Override::TypeImmunity(names.iter().map(|name| game_data.element(name, diagnostics)).collect())
        }),
        M::DamageReflection => times.or(is(Reflect).then_some(1.0)).map(Override::Reflection),
        M::HealingInversion => is(Invert).then_some(Override::Healing(-1.0)),
        M::HealingBlocked => (truth == Some(true)).then_some(Override::Healing(0.0)),
        M::PriorityOverride if is(First) => Some(Override::Bracket(true)),
        M::PriorityOverride if truth == Some(false) || written_word == Some(Last) => {
            Some(Override::Bracket(false))
        }
        M::PriorityOverride => number
            .value()
            .filter(|number| number.fract() == 0.0)
            .map(|number| Override::Priority(number as i32)),
        M::AccuracyBypass => (truth == Some(true)).then_some(Override::SureHit),
        M::ContactDamage => match amount {
            Some(share @ ..1.0) => Some(Amount::Percent(share * 100.0)),
            Some(hp) => Some(Amount::Hp(hp)),
            None => times
                .or((truth == Some(true)).then_some(1.0))
                .map(|times| Amount::Percent(usual_contact * times)),
        }
        .map(Override::ContactDamage),
        M::DrainInversion => is(Invert).then_some(Override::DrainInversion),
        M::WeatherImmunity => (truth == Some(true)).then_some(Override::WeatherImmunity),
        M::DamageAbsorption => is(Absorb).then_some(Override::Absorption),
        M::DamageCalculation => times.or((truth == Some(false)).then_some(0.0)).map(Override::DamageTaken),
        M::DamageMultiplier => times.map(Override::DamageDealt),
        M::StatusEffect => {
            let status = game_data.status(argument, diagnostics)?;
            strength.map(|strength| Override::StatusEffect(status, strength))
        }
        M::StatModification => strength.map(Override::StatChanges),
        M::TargetRedirection => is(Reflect).then_some(Override::Redirection),
        M::TypeChange if written_word == Some(MatchMoveType) => Some(Override::TypeChange(None)),
        M::TypeChange => names.filter(|names| names.len() == 1 && written_word.is_none()).map(|names| {
            Override::TypeChange(Some(game_data.element(Written::from(&names[0]), diagnostics)))
        }),
        M::ExtraTurn => (truth == Some(true)).then_some(Override::ExtraTurn),
    };
    found.ok_or_else(|| {
        Some(skip(
            node.span,
            format!("{} takes {}", quoted(mechanic.text().trim_end_matches(':')), mechanic.values()),
        ))
    })
}

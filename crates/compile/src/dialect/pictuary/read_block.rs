//! Reads one building block.

use tiltyard_game::vocabulary::{Key, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule, quoted};
use tiltyard_syntax::json::{Node, Value as Json};
use tiltyard_syntax::source::Setting;

use super::game_data::GameData;
use super::model::{Amount, Block, Does, Override};
use super::names::{Skip, Written, skip, word};
use super::read::refuse_custom;
use crate::ast::{FromValue, Maybe, MaybeExt, Name};
use crate::dialect::pictuary::vocabulary::*;
use crate::dialect::reader::Object;

/// `Err(None)` is for a fault that the reader has reported.
type Read<T> = Result<T, Option<Skip>>;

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
    let does = match kind.value {
        BlockKind::Damage => a_damage(object)?,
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
                (need::<String>(object, &apply_status::STATUS)?, percent(object, &apply_status::CHANCE)?);
            if let Some(item) = object.find(&apply_status::CHANCE).filter(|_| chance > 100.0) {
                object.reader.diagnostics.push(
                    Diagnostic::new(Rule::IdleBlock, item.node.span, "a chance over 100 is no more than 100")
                        .fix(Fix::replace(item.node.span, "100").safe_if(true)),
                );
            }
            Does::Inflict { status: game_data.status(&status, object.reader.diagnostics)?, chance }
        }
        BlockKind::Heal => Does::Heal(match need(object, &heal::AMOUNT)?.value {
            HealAmount::Percentage => Amount::Percent(percent(object, &heal::VALUE)?),
            HealAmount::Fixed => Amount::Hp(finite(object, &heal::VALUE)?),
        }),
        BlockKind::ManipulatePp => {
            use manipulate_pp::*;
            let (action, amount, which) = (
                need(object, &ACTION)?,
                object.get::<i32>(&AMOUNT).value(),
                need(object, &TARGET_MOVE)?.value,
            );
            match (action.value, amount) {
                (PpAction::Disable, _) => Does::Disable(which),
                (PpAction::Drain, Some(amount)) => Does::Pp(-amount, which),
                (PpAction::Restore, Some(amount)) => Does::Pp(amount, which),
                (_, None) => return Err(Some(skip(action.span, "this needs an `amount` of PP"))),
            }
        }
        BlockKind::FieldEffect => {
            use field_effect::*;
            let (name, side, stackable) =
                (need(object, &EFFECT)?, object.get(&TARGET).value(), need(object, &STACKABLE)?.value);
            let id = game_data.field(&name, object.reader.diagnostics)?;
            let is_hazard =
                matches!(FieldEffect::find(&id), Some(FieldEffect::Spikes | FieldEffect::ToxicSpikes));
            Does::Field {
                id,
                side: side.unwrap_or(if is_hazard {
                    FieldTarget::OpponentSide
                } else {
                    FieldTarget::PlayerSide
                }),
                stackable,
            }
        }
        BlockKind::Counter => {
            Does::Counter(need(object, &counter::COUNTER_TYPE)?.value, finite(object, &counter::MULTIPLIER)?)
        }
        BlockKind::Priority => Does::Priority(need(object, &priority::VALUE)?.value),
        BlockKind::RemoveStatus => match need::<String>(object, &remove_status::STATUS)? {
            all if all.value == Curable::All.text() => Does::Cure(None),
            status => Does::Cure(Some(game_data.status(&status, object.reader.diagnostics)?)),
        },
        BlockKind::MechanicOverride => Does::Override(an_override(object, game_data)?),
    };
    let is_own = match &does {
        Does::Stats(steps) => steps.iter().any(|&(_, stages)| stages > 0),
        other => matches!(other, Does::Recoil(_) | Does::Field { .. }),
    };
    Ok(Block {
        span: object.span,
        head: kind.span,
        when,
        target: target.unwrap_or(if is_own { Target::Own } else { Target::Opponent }),
        does,
    })
}

fn need<T: FromValue>(object: &mut Object, key: &'static Key) -> Read<Setting<T>> {
    object.get(key).ok_or(None)
}

fn checked(number: Setting<f64>) -> Read<f64> {
    Some(number.value)
        .filter(|value| value.abs() <= i32::MAX.into())
        .ok_or_else(|| Some(skip(number.span, "this number does not fit in 32 bits")))
}

fn finite(object: &mut Object, key: &'static Key) -> Read<f64> {
    checked(need(object, key)?)
}

fn percent(object: &mut Object, key: &'static Key) -> Read<f64> {
    let number = need(object, key)?;
    suspect_fraction(object, number);
    checked(number)
}

fn suspect_fraction(object: &mut Object, Setting { value, span, .. }: Setting<f64>) {
    if 0.0 < value && value < 1.0 {
        let fix = format!("{value}e2").parse::<f64>().ok().map(|meant| Fix::replace(span, meant.to_string()));
        let finding = Diagnostic::new(
            Rule::FractionForPercent,
            span,
            format!("this is a percentage, so it means {value}%"),
        );
        object.reader.diagnostics.push(finding.fix(fix));
    }
}

/// A fraction up to 1, or else a percentage.
fn share(value: f64) -> f64 {
    if value <= 1.0 { value } else { value / 100.0 }
}

fn a_damage(object: &mut Object) -> Read<Does> {
    let (formula, multiplier) =
        (need::<DamageFormula>(object, &damage::FORMULA)?, finite(object, &damage::MULTIPLIER)?);
    let written: Maybe<f64> = object.get(&damage::VALUE);
    let value = || {
        checked(written.ok_or_else(|| {
            skip(formula.span, format!("{} damage needs a `value`", quoted(formula.value.text())))
        })?)
    };
    Ok(match formula.value {
        DamageFormula::Standard => {
            let idle = written.map(|setting| {
                Diagnostic::new(
                    Rule::IdleBlock,
                    setting.with_key(),
                    "this value does nothing, as `standard` damage goes by the move's `power`",
                )
            });
            idle.into_iter().for_each(|finding| object.reader.diagnostics.push(finding));
            Does::Strike { multiplier, drain: 0.0 }
        }
        DamageFormula::Drain => Does::Strike { multiplier, drain: share(value()?) },
        DamageFormula::Fixed => Does::Hurt(Amount::Hp(value()? * multiplier)),
        DamageFormula::Recoil => Does::Recoil(share(value()?) * multiplier),
        DamageFormula::Percentage => {
            written.into_iter().for_each(|number| suspect_fraction(object, number));
            Does::Hurt(Amount::Percent(value()? * multiplier))
        }
    })
}

fn an_override(object: &mut Object, game_data: &GameData) -> Read<Override> {
    use Mechanic as M;
    use OverrideWord::*;
    let (name, item) =
        (need(object, &mechanic_override::MECHANIC)?, object.find(&mechanic_override::VALUE).ok_or(None)?);
    let ((mechanic, argument), node, diagnostics) =
        (word::<Mechanic>(&name)?, item.node, &mut *object.reader.diagnostics);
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
    let (written_word, amount) =
        (node.text().and_then(OverrideWord::find), number.filter(|&number| number >= 0.0));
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
        M::StatusImmunity
            if truth == Some(true)
                || names.iter().flatten().any(|name| name.value == Curable::All.text()) =>
        {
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
        M::DamageReflection => {
            amount.map(share).or(times).or(is(Reflect).then_some(1.0)).map(Override::Reflection)
        }
        M::HealingInversion => is(Invert).then_some(Override::Healing(-1.0)),
        M::HealingBlocked => (truth == Some(true)).then_some(Override::Healing(0.0)),
        M::PriorityOverride if is(First) => Some(Override::Bracket(true)),
        M::PriorityOverride if truth == Some(false) || written_word == Some(Last) => {
            Some(Override::Bracket(false))
        }
        M::PriorityOverride => {
            number.filter(|number| number.fract() == 0.0).map(|number| Override::Priority(number as i32))
        }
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

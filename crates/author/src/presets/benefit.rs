//! Whether a field is good or bad for the side that it covers, so that a preset can set it on the right one.

use serde_json::Value;
use tiltyard_compile::catalog::{Catalog, items, members, setting};
use tiltyard_game::vocabulary::effect_facts::Intent;
use tiltyard_game::vocabulary::keys::{field, field_rules, status, trigger};
use tiltyard_game::vocabulary::{
    Audience, EffectKind, Event, FieldScope, Key, Kind, Selector, StatusKind, Word, effect,
};
use tiltyard_syntax::formula::plain_constant;

/// How deep statuses that give statuses are followed.
const MAX_DEPTH: u8 = 2;

/// Whether it covers one side, and more of what it does is bad for that side than is good.
pub(super) fn harms_its_side(catalog: &Catalog, entry: &Value) -> bool {
    use field_rules::*;
    let has = |key: &Key| !matches!(entry[field::RULES.name][key.name], Value::Null | Value::Bool(false));
    let rules = [
        (&DISABLE_ITEMS, -1),
        (&DISABLE_ABILITIES, -1),
        (&BLOCK_MOVE, -1),
        (&BLOCK_STATUS, 1),
        (&BLOCK_STAT_STAGE, 1),
    ];
    let by_rules: i32 = rules.into_iter().filter(|(key, _)| has(key)).map(|(_, benefit)| benefit).sum();
    word(entry, &field::SCOPE) == Some(FieldScope::Side)
        && by_rules + of_passive(catalog, entry, MAX_DEPTH) < 0
}

fn word<W: Word>(object: &Value, key: &Key) -> Option<W> {
    W::find(setting(object, key).as_str()?)
}

/// 1 if it is a number above `neutral`, and -1 if it is below or is a formula that begins with a minus. Otherwise 0.
fn side_of(catalog: &Catalog, value: &Value, neutral: f64) -> i32 {
    let of_formula = |text: &str| {
        plain_constant(text).or(catalog.constant(text)).or(text.trim_start().starts_with('-').then_some(-1.0))
    };
    let number = value.as_f64().or_else(|| of_formula(value.as_str()?));
    number.and_then(|number| number.partial_cmp(&neutral)).map_or(0, |order| order as i32)
}

/// The things that a field or a status does for its holder, less those that it does against it.
fn of_passive(catalog: &Catalog, entry: &Value, depth: u8) -> i32 {
    let modifiers =
        members(&entry[field::STAT_MODIFIERS.name]).map(|(_, factor)| side_of(catalog, factor, 1.0));
    let grants = items(&entry[field::GRANTS.name]).iter().map(|grant| of_status(catalog, grant, depth));
    let triggers = items(&entry[field::TRIGGERS.name]).iter().map(|written| {
        let event = word(written, &trigger::ON);
        let sign = if word(written, &trigger::FOR) == Some(Audience::Opponents) { -1 } else { 1 };
        sign * of_effects(catalog, &written[trigger::EFFECTS.name], event, depth)
    });
    modifiers.chain(grants).chain(triggers).sum()
}

/// Of the status that a grant or an effect gives.
fn of_status(catalog: &Catalog, giver: &Value, depth: u8) -> i32 {
    let entry = catalog.get(Kind::Status, giver[effect::STATUS.name].as_str().unwrap_or_default());
    match word(entry, &status::KIND) {
        Some(StatusKind::Buff) => 1,
        Some(StatusKind::Debuff | StatusKind::Major) => -1,
        _ => depth.checked_sub(1).map_or(0, |depth| of_passive(catalog, entry, depth).signum()),
    }
}

fn of_effects(catalog: &Catalog, list: &Value, event: Option<Event>, depth: u8) -> i32 {
    let each = items(list).iter().filter_map(|written| {
        let kind: EffectKind = word(written, &effect::TYPE)?;
        let for_its_target = match (kind, kind.facts().intent) {
            (EffectKind::MultiplyDamage, _) if event == Some(Event::ModifyDamageTaken) => {
                -side_of(catalog, &written[effect::VALUE.name], 1.0)
            }
            (EffectKind::MultiplyDamage, _) => side_of(catalog, &written[effect::VALUE.name], 1.0),
            (EffectKind::CancelAction | EffectKind::ConsumeItem, _) => -1,
            (EffectKind::Prevent | EffectKind::ReflectMove, _) => 1,
            (EffectKind::Delay, _) => of_effects(catalog, &written[effect::EFFECTS.name], None, depth),
            (EffectKind::ChangePp | EffectKind::ChangeResource, _) => {
                side_of(catalog, &written[effect::AMOUNT.name], 0.0)
            }
            (_, Intent::Helps) => 1,
            (_, Intent::Harms) => -1,
            (_, Intent::HelpsIfPositive(key)) => side_of(catalog, &written[key.name], 0.0),
            (_, Intent::HarmsIfPositive(key)) => -side_of(catalog, &written[key.name], 0.0),
            (_, Intent::AsItsStatus) => of_status(catalog, written, depth),
            (
                _,
                Intent::Neutral
                | Intent::Cosmetic
                | Intent::AgainstItsStatus
                | Intent::AsItsField
                | Intent::AgainstItsField
                | Intent::AsItsEvent,
            ) => 0,
        };
        let is_on_enemy = matches!(
            word(written, &effect::TARGET),
            Some(
                Selector::Other
                    | Selector::Enemies
                    | Selector::RandomEnemy
                    | Selector::LowestHpEnemy
                    | Selector::HighestHpEnemy
            )
        );
        Some(if is_on_enemy { -for_its_target } else { for_its_target })
    });
    each.sum()
}

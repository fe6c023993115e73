//! The default statuses and field effects in words, with the game's own numbers.

use tiltyard_game::vocabulary::{Key, Kind, Word};

use super::blocks::percent;
use crate::dialect::pictuary::game_data::GameData;
use crate::dialect::pictuary::vocabulary::numbers::*;
use crate::dialect::pictuary::vocabulary::{Ailment, FieldEffect};

/// Those that the game has not replaced.
pub fn all(game_data: &GameData) -> impl Iterator<Item = ((Kind, String), Vec<String>)> {
    let statuses =
        Ailment::ALL.iter().map(|&ailment| (Kind::Status, ailment.text(), status(ailment, game_data)));
    let fields =
        FieldEffect::ALL.iter().map(|&effect| (Kind::Field, effect.text(), field(effect, game_data)));
    let all = statuses.chain(fields).filter(|&(kind, id, _)| game_data.is_default(kind, id));
    all.map(|(kind, id, lines)| ((kind, id.into()), lines))
}

fn status(ailment: Ailment, game_data: &GameData) -> Vec<String> {
    let number = |key: &Key| game_data.number(key);
    let loss =
        |key: &Key| format!("the monster loses {}% of its max HP at the end of each turn", number(key));
    let mut lines = match ailment {
        Ailment::Burn => {
            vec![
                loss(&BURN_DAMAGE),
                format!("its physical moves deal {} of their usual damage", percent(number(&BURN_FACTOR))),
            ]
        }
        Ailment::Freeze => {
            vec![format!(
                "the monster cannot move, and has a {}% chance to thaw before each move",
                number(&THAW_CHANCE)
            )]
        }
        Ailment::Paralyze => vec![format!(
            "the monster has {} of its speed, and a {}% chance to lose each move",
            percent(number(&PARALYZE_FACTOR)),
            number(&PARALYZE_CHANCE)
        )],
        Ailment::Poison => vec![loss(&POISON_DAMAGE)],
        Ailment::Sleep => vec![format!("the monster cannot move for 1 to {} turns", number(&SLEEP_TURNS))],
        Ailment::Confuse => vec![format!(
            "for 1 to {} turns the monster has a {}% chance to hit itself with power {} in place of each move",
            number(&CONFUSE_TURNS),
            number(&CONFUSE_CHANCE),
            number(&CONFUSE_POWER)
        )],
    };
    lines.extend(
        (ailment != Ailment::Confuse)
            .then(|| "it is a major status, of which a monster has one at a time".into()),
    );
    lines
}

fn field(effect: FieldEffect, game_data: &GameData) -> Vec<String> {
    let number = |key: &Key| game_data.number(key);
    let screen = |category: &str| {
        let (turns, share) = (number(&SCREEN_TURNS), percent(number(&SCREEN_FACTOR)));
        format!(
            "for {turns} turns, each layer leaves one side {share} of the damage of {category} hits that are not critical"
        )
    };
    let spikes = |layers: f64| percent(number(&SPIKES_DAMAGE) / 100.0 * 4.0 / (5.0 - layers));
    let line = match effect {
        FieldEffect::Reflect => screen("physical"),
        FieldEffect::LightScreen => screen("special"),
        FieldEffect::Spikes => format!(
            "whoever enters on one side loses {} of its max HP; {} with two layers, and {} with three",
            spikes(1.0),
            spikes(2.0),
            spikes(3.0)
        ),
        FieldEffect::HealingMist => format!(
            "for {} turns, each layer heals one side by {}% of max HP at the end of each turn",
            number(&MIST_TURNS),
            number(&MIST_HEALING)
        ),
        FieldEffect::ToxicSpikes => return vec!["whoever enters on one side is poisoned".into()],
    };
    vec![line, "it has at most three layers".into()]
}

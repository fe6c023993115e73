//! The default statuses and field effects in words, with the game's own numbers.

use tiltyard_game::vocabulary::{Key, Kind, Word};
use tiltyard_words::{Language, say};

use super::blocks::percent;
use crate::dialect::pictuary::game_data::GameData;
use crate::dialect::pictuary::vocabulary::numbers::*;
use crate::dialect::pictuary::vocabulary::{Ailment, FieldEffect};

/// Those that the game has not replaced.
pub fn all(language: Language, game_data: &GameData) -> impl Iterator<Item = ((Kind, String), Vec<String>)> {
    let statuses = Ailment::ALL
        .iter()
        .map(move |&ailment| (Kind::Status, ailment.text(), status(language, ailment, game_data)));
    let fields = FieldEffect::ALL
        .iter()
        .map(move |&effect| (Kind::Field, effect.text(), field(language, effect, game_data)));
    let all = statuses.chain(fields).filter(|&(kind, id, _)| game_data.is_default(kind, id));
    all.map(|(kind, id, lines)| ((kind, id.into()), lines))
}

fn status(language: Language, ailment: Ailment, game_data: &GameData) -> Vec<String> {
    let number = |key: &Key| game_data.number(key);
    let loss = |key: &Key| say!(language, "dialect-the-monster-loses-of-its", percent = number(key));
    let mut lines = match ailment {
        Ailment::Burn => {
            vec![
                loss(&BURN_DAMAGE),
                say!(language, "dialect-its-physical-moves-deal-of", share = percent(number(&BURN_FACTOR))),
            ]
        }
        Ailment::Freeze => {
            vec![say!(language, "dialect-the-monster-cannot-move-and", percent = number(&THAW_CHANCE))]
        }
        Ailment::Paralyze => vec![say!(
            language,
            "dialect-the-monster-has-of-its",
            share = percent(number(&PARALYZE_FACTOR)),
            percent = number(&PARALYZE_CHANCE)
        )],
        Ailment::Poison => vec![loss(&POISON_DAMAGE)],
        Ailment::Sleep => {
            vec![say!(language, "dialect-the-monster-cannot-move-for", most = number(&SLEEP_TURNS))]
        }
        Ailment::Confuse => vec![say!(
            language,
            "dialect-for-1-to-turns-the",
            most = number(&CONFUSE_TURNS),
            percent = number(&CONFUSE_CHANCE),
            power = number(&CONFUSE_POWER)
        )],
    };
    lines.extend((ailment != Ailment::Confuse).then(|| language.text("dialect-it-is-a-major-status").into()));
    lines
}

fn field(language: Language, effect: FieldEffect, game_data: &GameData) -> Vec<String> {
    let number = |key: &Key| game_data.number(key);
    let screen = |category: &str| {
        let (turns, share) = (number(&SCREEN_TURNS), percent(number(&SCREEN_FACTOR)));
        say!(language, "dialect-for-turns-each-layer-leaves", turns, share, category)
    };
    let spikes = |layers: f64| percent(number(&SPIKES_DAMAGE) / 100.0 * 4.0 / (5.0 - layers));
    let line = match effect {
        FieldEffect::Reflect => screen(language.text("dialect-physical")),
        FieldEffect::LightScreen => screen(language.text("dialect-special")),
        FieldEffect::Spikes => say!(
            language,
            "dialect-whoever-enters-on-one-side",
            one = spikes(1.0),
            two = spikes(2.0),
            three = spikes(3.0)
        ),
        FieldEffect::HealingMist => say!(
            language,
            "dialect-for-turns-each-layer-heals",
            turns = number(&MIST_TURNS),
            percent = number(&MIST_HEALING)
        ),
        FieldEffect::ToxicSpikes => {
            return vec![language.text("dialect-whoever-enters-on-one-side-is-poisoned").into()];
        }
    };
    vec![line, language.text("dialect-it-has-at-most-three").into()]
}

//! The generated games reach the whole vocabulary: each word does something in a battle, and is not only written.
//! The lists come from the vocabulary's tables, so a new word fails here until the generator reaches it.

use serde_json::Value;
use tiltyard_battle::engine::{Cause, Note, State, Watcher, Wording};
use tiltyard_game::ir::Tracing;
use tiltyard_game::vocabulary::{EffectKind, Event, Strike, TurnSystem, Word};
use tiltyard_testkit::GeneratedGame;

use crate::support::{GAMES, Playable};

const NOTHING: [&str; 0] = [];

/// The events for which no trigger has fired yet.
struct Unfired(Vec<Event>);

impl Watcher for Unfired {
    fn note<'g>(&mut self, _: &State<'g>, _: Note<'_, 'g>, _: Option<Wording<'g>>) {}

    fn enter(&mut self, cause: Cause) {
        self.0.retain(|&event| Some(event) != cause.event);
    }
}

/// Whether, in some game, making this edit to every value changes the log of a battle.
fn changes_a_battle(edit: impl Fn(&mut Value)) -> bool {
    fn edit_all(value: &mut Value, edit: &impl Fn(&mut Value)) {
        edit(value);
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| edit_all(item, edit)),
            Value::Object(keys) => keys.values_mut().for_each(|inner| edit_all(inner, edit)),
            _ => {}
        }
    }
    GAMES.iter().any(|game| {
        let mut edited = game.clone();
        edited.0.values_mut().for_each(|file| edit_all(file, &edit));
        edited != *game && {
            let [game, edited] = [game, &edited].map(|files| Playable::new(files, Tracing::Off));
            (0..2).any(|seed| game.log(seed) != edited.log(seed))
        }
    })
}

#[test]
fn every_event_fires_a_trigger() {
    let mut unfired = Unfired(Event::ALL.to_vec());
    for game in GAMES.iter() {
        let playable = Playable::new(game, Tracing::Off);
        (0..12).for_each(|seed| playable.watch(seed, &mut unfired));
        if unfired.0.is_empty() {
            break;
        }
    }
    assert_eq!(unfired.0, []);
}

#[test]
fn taking_away_any_effect_changes_a_battle() {
    // One that rolls dice stays, since taking it away would change later rolls even if it did nothing.
    let rolls_dice = |effect: &Value| {
        let text = effect.to_string();
        ["rand", "chance", "successes"].iter().any(|word| text.contains(word))
    };
    let is_idle = |&kind: &&str| {
        !changes_a_battle(|value| {
            if let Value::Array(items) = value {
                items.retain(|item| item["type"] != kind || rolls_dice(item));
            }
        })
    };
    assert_eq!(EffectKind::LIST.texts.iter().copied().filter(is_idle).collect::<Vec<_>>(), NOTHING);
}

#[test]
fn taking_away_any_mechanism_changes_a_battle() {
    // Summons have an effect of their own, above.
    let keys = "round board pattern range cost terms grants forms inherits startFields rules item ability attachment \
        statModifiers statBonuses perStack parries taunts requires charge windUp hitTypes oneBlow tieBreak order";
    let is_idle = |key: &&str| {
        !changes_a_battle(|value| {
            // The rules' list of terms stays, as formulas name them.
            let stays = *key == "terms" && value[*key].is_array();
            if let Some(object) = value.as_object_mut().filter(|_| !stays) {
                object.shift_remove(*key);
            }
        })
    };
    assert_eq!(keys.split_whitespace().filter(is_idle).collect::<Vec<_>>(), NOTHING);
}

#[test]
fn every_turn_system_is_fought_with_every_strike_alone_and_in_groups() {
    let systems = TurnSystem::LIST.texts.iter().map(|&system| (system, false));
    for (system, has_rounds) in systems.chain([(TurnSystem::SpeedOrder.text(), true)]) {
        for (&strike, is_alone) in
            Strike::LIST.texts.iter().flat_map(|strike| [(strike, true), (strike, false)])
        {
            let fits = |game: &&GeneratedGame| {
                let rules = &game.0["Rules.json"];
                let leads = ["Teams/A.json", "Teams/B.json"].map(|team| {
                    let size = game.0[team]["members"].as_array().unwrap().len() as u64;
                    size.min(rules["team"]["active"].as_u64().unwrap())
                });
                rules["turnSystem"] == system
                    && rules["round"].is_object() == has_rounds
                    && rules["strike"] == strike
                    && leads.iter().all(|&count| (count == 1) == is_alone)
            };
            let has_knockout =
                |game| Playable::new(game, Tracing::Off).log(0).iter().any(|event| event["event"] == "faint");
            assert!(
                GAMES.iter().filter(fits).any(has_knockout),
                "no knockout under {system} and {strike}, with rounds {has_rounds} and alone {is_alone}"
            );
        }
    }
}

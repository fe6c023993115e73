//! The presets, the questions and the starter cast that are built in: each is parsed, used and checked.
#![allow(clippy::unwrap_used, reason = "tests")]

use std::collections::HashSet;

use serde_json::json;
use tiltyard_author::Draft;
use tiltyard_author::presets::{BEHAVIOURS, CONDITIONS, EFFECTS};
use tiltyard_author::templates::{QUESTIONS, Question};
use tiltyard_game::vocabulary::{Event, Kind, Word};
use tiltyard_syntax::diagnostic::Severity;

/// With these answers in place of the recommended ones.
fn new_game(given: &[(&str, &str)]) -> Draft {
    let answer = |question: &Question| {
        let own = given.iter().find(|(flag, _)| *flag == question.flag);
        own.map_or(question.recommended(), |&(_, answer)| answer.into())
    };
    Draft::new_game("Test", &QUESTIONS.iter().map(answer).collect::<Vec<_>>(), true).unwrap()
}

/// It has an id of every kind that a preset can take.
fn full_game(given: &[(&str, &str)], field_scope: &str) -> Draft {
    let mut draft = new_game(given);
    draft
        .put(
            Kind::Field,
            "dusk",
            json!({"id": "dusk", "selectable": true, "scope": field_scope, "group": "sky"}),
        )
        .unwrap();
    draft.put(Kind::Term, "weight", json!({"id": "weight"})).unwrap();
    draft
}

/// The errors and warnings.
fn faults(draft: &Draft) -> Vec<String> {
    let compiled = draft.compile();
    let faults = compiled.diagnostics.iter().filter(|finding| finding.severity != Severity::Note);
    faults.map(|finding| finding.message.clone()).collect()
}

#[test]
fn every_answer_makes_a_clean_game_and_is_recognised_in_it() {
    assert!(!QUESTIONS.is_empty());
    for question in QUESTIONS.iter() {
        let answers = question.alternatives.iter().map(|known| known.id.clone());
        for answer in answers.chain([question.recommended()]) {
            let draft = new_game(&[(&question.flag, &answer)]);
            assert_eq!(faults(&draft), [""; 0], "--{} {answer}", question.flag);
            assert_eq!(question.current(&draft.catalog()), Some(answer), "--{}", question.flag);
        }
    }
}

#[test]
fn every_behaviour_is_clean_in_each_kind_that_it_suits() {
    let base = full_game(&[("active", "2")], "global");
    let catalog = base.catalog();
    assert!(!BEHAVIOURS.is_empty());
    for preset in BEHAVIOURS.iter() {
        assert!(!preset.kinds.is_empty(), "{} suits nothing", preset.id);
        for kind in preset.kinds.iter().map(|kind| Kind::named(kind).unwrap()) {
            let mut entry = match kind {
                Kind::Move => json!({"id": "tried", "category": "physical", "power": 40}),
                Kind::Status => json!({"id": "tried", "kind": "volatile"}),
                _ => json!({"id": "tried"}),
            };
            preset.apply(&catalog, &preset.sample(&catalog).unwrap(), &mut entry);
            let mut draft = base.clone();
            draft.put(kind, "tried", entry).unwrap();
            assert_eq!(faults(&draft), [""; 0], "{} for {}", preset.id, kind.plural());
        }
    }
}

/// One that the checker faults everywhere would never be offered, and nothing else would say so.
#[test]
fn every_condition_and_effect_is_usable_somewhere() {
    let (mut conditions, mut effects) = (HashSet::new(), HashSet::new());
    let turns = QUESTIONS.iter().find(|question| question.flag == "turns").unwrap();
    let cases = [
        (full_game(&[("active", "2")], "global"), Kind::Item, json!({"id": "tried"})),
        (
            full_game(&[("turns", &turns.alternatives[1].id), ("uses", "both")], "side"),
            Kind::Status,
            json!({"id": "tried", "kind": "debuff"}),
        ),
    ];
    for (draft, kind, entry) in &cases {
        for &event in Event::ALL {
            let usable = draft.usable_presets(*kind, entry, event).unwrap();
            conditions.extend(usable.conditions.iter().map(|preset| &preset.id));
            effects.extend(usable.effects.iter().map(|(preset, _)| &preset.id));
        }
    }
    for (presets, usable) in [(&CONDITIONS, conditions), (&EFFECTS, effects)] {
        let unusable: Vec<_> =
            presets.iter().map(|preset| &preset.id).filter(|id| !usable.contains(id)).collect();
        assert!(!presets.is_empty() && unusable.is_empty(), "{unusable:?}");
    }
}

//! What differs in the events of a refereed match, which players read: numbers too coarse to give the dice away, and
//! a fuller account of how things stand.

use serde_json::{Map, Value, json};
use tiltyard_battle::Seating;
use tiltyard_battle::engine::{Roll, State};
use tiltyard_battle::transcript::Events;

/// To two decimals, as the text has it.
pub(crate) fn coarse_number(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

/// As the text has it. In full, a roll is nearly the whole state of its generator.
pub(crate) fn coarse_roll(roll: Roll) -> Roll {
    const STEPS: f64 = 10_000.0;
    let value = match roll.under {
        _ if roll.is_supplied => roll.value,
        None => coarse_number(roll.value),
        Some(under) => {
            let steps = roll.value * STEPS;
            let keeps_outcome = |coarse: &f64| (*coarse < under) == (roll.value < under);
            let mut near =
                [steps.round(), steps.floor(), steps.ceil()].into_iter().map(|steps| steps / STEPS);
            near.find(keeps_outcome).unwrap_or(under)
        }
    };
    Roll { value, ..roll }
}

/// With each monster's counters, durations and streaks, and each field's duration.
pub(crate) fn pause_event(state: &State, seating: Seating) -> Value {
    let (mut event, texts) = (Events { state, seating }.pause(), &state.game.texts);
    for unit in state.units.iter() {
        let Some(monster) = event["state"]["monsters"].get_mut(seating.tag(unit)) else { continue };
        let statuses =
            || unit.statuses.iter().map(|held| (texts[held.def.passive.label.id].to_string(), held));
        let counted = statuses().filter(|(_, held)| held.def.counter.is_some() || held.counter > 0);
        let timed = statuses().filter_map(|(id, held)| Some((id, held.instance.turns?.into())));
        let streaks = unit.moves.iter().filter(|known| known.streak > 0);
        let streaks = streaks.map(|known| (texts[known.def.label.id].to_string(), known.streak.into()));
        monster["counters"] =
            counted.map(|(id, held)| (id, held.counter.into())).collect::<Map<_, _>>().into();
        monster["durations"] = timed.collect::<Map<_, _>>().into();
        monster["streaks"] = streaks.collect::<Map<_, _>>().into();
    }
    for (at, field) in state.fields.iter().enumerate() {
        event["state"]["fields"][at]["duration"] = json!(field.instance.turns);
    }
    event
}

#[cfg(test)]
mod tests {
    use tiltyard_battle::engine::Purpose;

    use super::*;

    #[test]
    fn a_coarse_roll_keeps_its_outcome() {
        let coarse = |value, under| {
            coarse_roll(Roll { purpose: Purpose::Crit, value, under: Some(under), is_supplied: false }).value
        };
        assert_eq!(coarse(0.274_83, 0.95), 0.2748);
        assert_eq!(coarse(0.299_99, 0.3), 0.2999);
        assert_eq!(coarse(0.333_34, 1.0 / 3.0), 0.3334);
    }
}

//! What a designer should look at in a campaign.

use serde::Serialize;

use super::{Encounter, Part, PartKind, Supply, Worth};
use crate::statistics::{Estimate, MANY_STALLS};

/// A spike surely ends this share of the runs that reach it, and so many times what any later encounter does.
const SPIKE: f64 = 0.1;
const SPIKE_FACTOR: f64 = 2.0;
/// Or it ends this share. The last encounter is meant to be the hardest, so it must also end so many times what any
/// earlier one does.
const WALL: f64 = 0.5;
const LAST_SPIKE_FACTOR: f64 = 5.0;
/// An encounter never threatens if it takes less than this share of the party's HP, and seldom fells anybody.
const HARMLESS: f64 = 0.1;
/// Of the runs. It must be surely less.
const SELDOM: f64 = 0.03;
/// In a run.
const FEWEST_USES: f64 = 0.01;

/// An `encounter` counts from 1.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Finding {
    /// `easy` nearly always clears it, and does not without any one of `parts`.
    NeedsNoThought {
        clear_rate: Estimate,
        parts: Vec<Part>,
    },
    /// A party that uses it whenever it can, and otherwise plays as `easy`, nearly always clears it.
    OneMove {
        part: Part,
        clear_rate: Estimate,
    },
    /// This member nearly always clears it alone.
    OneMember {
        part: Part,
        clear_rate: Estimate,
    },
    Spike {
        encounter: usize,
    },
    OutOfTurns {
        encounter: usize,
    },
    NeverThreatens {
        encounter: usize,
    },
    /// By its key.
    NeverShort {
        supply: String,
    },
    Unused {
        part: Part,
    },
}

fn is_spike(encounters: &[Encounter], at: usize) -> bool {
    let worst = |others: &[Encounter]| {
        others.iter().filter_map(|other| Some(other.loss_rate?.value)).fold(0.0, f64::max)
    };
    let least = match &encounters[at + 1..] {
        [] => WALL.max(LAST_SPIKE_FACTOR * worst(&encounters[..at])),
        later => (SPIKE_FACTOR * worst(later)).clamp(SPIKE, WALL),
    };
    encounters.len() > 1 && encounters[at].loss_rate.is_some_and(|rate| rate.interval()[0] >= least)
}

fn never_threatens(encounter: &Encounter) -> bool {
    encounter.loss_rate.is_some_and(|rate| rate.interval()[1] < SELDOM)
        && encounter.faints.is_some_and(|faints| faints < SELDOM)
        && encounter.hp_lost.is_some_and(|share| share < HARMLESS)
}

pub(super) fn of_course(encounters: &[Encounter], supplies: &[Supply], parts: &[Worth]) -> Vec<Finding> {
    let mut found = Vec::new();
    for (at, own) in encounters.iter().enumerate() {
        let encounter = at + 1;
        found.extend(is_spike(encounters, at).then_some(Finding::Spike { encounter }));
        found.extend((own.endings.out_of_turns >= MANY_STALLS).then_some(Finding::OutOfTurns { encounter }));
        found.extend(never_threatens(own).then_some(Finding::NeverThreatens { encounter }));
    }
    // Of a party that falls early, nothing can be said about what it would have needed.
    if encounters.last().is_some_and(|last| last.reached >= 0.5) {
        let unused: Vec<_> =
            parts.iter().filter(|own| own.uses.is_some_and(|uses| uses < FEWEST_USES)).collect();
        let is_unused = |supply: &Supply| {
            unused.iter().any(|own| own.part.kind == PartKind::Consumable && own.part.name == supply.name)
        };
        let ample =
            supplies.iter().filter(|supply| supply.short.interval()[1] < SELDOM && !is_unused(supply));
        found.extend(ample.map(|supply| Finding::NeverShort { supply: supply.key.clone() }));
        found.extend(unused.iter().map(|own| Finding::Unused { part: own.part.clone() }));
    }
    found
}

//! How often each action was chosen, in all and in each situation. The sums are whole numbers, and only what has come
//! up has any.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::situation::Situation;
use super::watching::{Action, Counter};
use crate::statistics::{Count, PartSums, RateSums};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct HabitSums(
    #[serde(serialize_with = "to_list", deserialize_with = "from_list")] pub BTreeMap<Action, ActionSums>,
);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct ActionSums {
    pub all: RateSums,
    #[serde(serialize_with = "to_list", deserialize_with = "from_list")]
    pub within: BTreeMap<Situation, PartSums>,
}

/// JSON has only texts as keys.
fn to_list<S: Serializer>(
    map: &BTreeMap<impl Serialize, impl Serialize>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(map)
}

fn from_list<'de, D: Deserializer<'de>, K: Deserialize<'de> + Ord, V: Deserialize<'de>>(
    deserializer: D,
) -> Result<BTreeMap<K, V>, D::Error> {
    Vec::<(K, V)>::deserialize(deserializer).map(BTreeMap::from_iter)
}

impl HabitSums {
    pub fn add(&mut self, other: Self) {
        for (action, more) in other.0 {
            let own = self.0.entry(action).or_default();
            own.all.add(&more.all);
            more.within
                .iter()
                .for_each(|(&situation, sums)| own.within.entry(situation).or_default().add(sums));
        }
    }
}

#[derive(Default)]
pub(super) struct Summing {
    pub sums: HabitSums,
    /// The counts of the pair that is being fought.
    sample: BTreeMap<Action, (Count, BTreeMap<Situation, Count>)>,
}

impl Counter for Summing {
    fn count(&mut self, action: Action, is_chosen: bool, situations: &[Situation]) {
        let (all, within) = self.sample.entry(action).or_default();
        all.record(is_chosen);
        situations.iter().for_each(|&situation| within.entry(situation).or_default().record(is_chosen));
    }

    fn end_sample(&mut self) {
        for (action, (all, within)) in std::mem::take(&mut self.sample) {
            let sums = self.sums.0.entry(action).or_default();
            sums.all.add(&RateSums::of(all));
            for (situation, part) in within {
                sums.within.entry(situation).or_default().add(&PartSums::of(part, all));
            }
        }
    }
}

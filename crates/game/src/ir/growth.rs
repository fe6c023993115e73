//! What a species is and knows at a level: its forms, and what they unlock.

use super::{AbilityId, MoveId, Names, Species};

#[derive(Debug, Default)]
pub struct Growth {
    pub forms: Vec<Form>,
    pub moves: Vec<(MoveId, Unlock)>,
    pub abilities: Vec<(AbilityId, Unlock)>,
}

#[derive(Debug)]
pub struct Form {
    pub names: Names,
    pub min_level: i32,
    pub parent: Option<usize>,
    pub base_stats: Vec<f64>,
    pub peak_stats: Vec<f64>,
}

#[derive(Debug)]
pub struct Unlock {
    pub level: i32,
    /// Empty for all.
    pub forms: Vec<usize>,
}

fn unlocked<I: Copy + PartialEq>(
    all: &[I],
    unlocks: &[(I, Unlock)],
    level: i32,
    form: Option<usize>,
) -> Vec<I> {
    if unlocks.is_empty() {
        return all.to_vec();
    }
    let is_met = |unlock: &Unlock| {
        unlock.level <= level
            && (unlock.forms.is_empty() || form.is_some_and(|form| unlock.forms.contains(&form)))
    };
    all.iter().copied().filter(|id| unlocks.iter().all(|(own, unlock)| own != id || is_met(unlock))).collect()
}

impl Species {
    /// The tip of each arm of its line; none if it has no forms.
    pub fn furthest(&self, level: i32) -> impl Iterator<Item = usize> + Clone {
        let forms = &self.growth.forms;
        let reached = (0..forms.len()).filter(move |&at| at == 0 || forms[at].min_level <= level);
        reached.clone().filter(move |&at| reached.clone().all(|later| forms[later].parent != Some(at)))
    }

    pub fn names_in(&self, form: Option<usize>) -> Names {
        form.map_or(self.names, |at| self.growth.forms[at].names)
    }

    pub fn moves_at(&self, level: i32, form: Option<usize>) -> Vec<MoveId> {
        unlocked(&self.moves, &self.growth.moves, level, form)
    }

    pub fn abilities_at(&self, level: i32, form: Option<usize>) -> Vec<AbilityId> {
        unlocked(&self.abilities, &self.growth.abilities, level, form)
    }
}

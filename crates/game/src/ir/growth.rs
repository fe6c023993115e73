//! What a species is and knows at a level: its forms, and what they unlock.

use super::{AbilityId, Game, Member, MoveId, Names, Species};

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
    let is_met = |unlock: &Unlock| {
        unlock.level <= level
            && (unlock.forms.is_empty() || form.is_some_and(|form| unlock.forms.contains(&form)))
    };
    all.iter().copied().filter(|id| unlocks.iter().all(|(own, unlock)| own != id || is_met(unlock))).collect()
}

impl Member {
    /// Takes it to another level, as a member of a party. One that had grown as far as it could goes on growing along
    /// its line. It loses the moves that it could not know yet, unless they are all that it has, and learns those that
    /// the new level unlocks while it has room.
    pub fn grow_to(&mut self, game: &Game, level: i32) {
        let (species, before) = (&game.species[self.species], (self.level, self.form));
        let line = |form: usize| std::iter::successors(Some(form), |&at| species.growth.forms[at].parent);
        if let Some(own) = self.form {
            let was_furthest = species.furthest(self.level).any(|form| form == own);
            let grown = species.furthest(level).find(|&form| was_furthest && line(form).any(|at| at == own));
            self.form =
                grown.or(line(own).find(|&at| at == 0 || species.growth.forms[at].min_level <= level));
            if self.names == species.names_in(Some(own)) {
                self.names = species.names_in(self.form);
            }
        }
        self.level = level;
        let (old, new) = (species.moves_at(before.0, before.1), species.moves_at(level, self.form));
        let is_kept = |id: &MoveId| new.contains(id) || !old.contains(id);
        if self.moves.iter().any(is_kept) {
            self.moves.retain(is_kept);
        }
        let room = game.team_rules.max_moves.saturating_sub(self.moves.len());
        let learned: Vec<_> =
            new.iter().filter(|id| !old.contains(id) && !self.moves.contains(id)).take(room).collect();
        self.moves.extend(learned);
    }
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

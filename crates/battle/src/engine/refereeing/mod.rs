//! What a referee decides in place of the rules and the dice. Only a watched battle heeds it, so no other pays for it.
//! Monsters go by tags in which team A is the first side.

mod overrides;
mod rolls;

pub use overrides::{Change, Override};
pub(crate) use rolls::Supply;
pub use rolls::{RollFor, SuppliedRoll};

use super::{Battle, Chooser, Observer};

/// What a referee has decided, for a whole battle.
#[derive(Debug, Default)]
pub struct Rulings<'g> {
    /// Whether each turn's dice are keyed so that their rolls tell nothing of another turn's.
    pub is_hashed: bool,
    pub overrides: Vec<Override<'g>>,
    pub rolls: Vec<SuppliedRoll>,
}

/// Why an override or a roll was not used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unused {
    /// Its time never came.
    NotReached,
    NoMonster,
    Fainted,
    /// A monster on the bench cannot have it.
    Benched,
    NotHeld,
    /// It must be from the one to the other.
    Outside(f64, f64),
}

/// A ruling, by its place in its list.
#[derive(Clone, Copy, Debug)]
pub enum RulingId {
    Override(usize),
    Roll(usize),
}

/// The part of the rulings that the dice do not keep.
#[derive(Debug, Default)]
pub(crate) struct Refereeing<'g> {
    pub is_hashed: bool,
    /// Each with why it has not been made, until it is.
    overrides: Vec<(Override<'g>, Option<Unused>)>,
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// For the next battle that it runs.
    pub fn set_rulings(&mut self, Rulings { is_hashed, overrides, rolls }: Rulings<'g>) {
        let overrides = overrides.into_iter().map(|each| (each, Some(Unused::NotReached))).collect();
        self.refereeing = Refereeing { is_hashed, overrides };
        self.dice.set_supply(Supply::new(rolls));
    }

    /// Those that have not been used so far.
    pub fn unused_rulings(&mut self) -> Vec<(RulingId, Unused)> {
        let overrides = self.refereeing.overrides.iter().enumerate();
        let overrides = overrides.filter_map(|(at, (_, why))| Some((RulingId::Override(at), (*why)?)));
        let rolls = self.dice.supply().into_iter().flat_map(|supply| supply.unused());
        overrides.chain(rolls.map(|(at, why)| (RulingId::Roll(at), why))).collect()
    }
}

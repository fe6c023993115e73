//! A short cut for the commonest of all triggers: at the end of each turn, its holder gains or loses an amount
//! that never changes.

use super::{Action, Bounds, Effect, Expr, Trigger};
use crate::vocabulary::{Role, Selector};

#[derive(Clone, Copy, Debug)]
pub struct Upkeep {
    /// As in [`Expr::HpTest`].
    pub test: Option<(Bounds, u8, f64)>,
    /// Its place among the holder's fixed values.
    pub amount: u8,
    pub heals: bool,
}

impl Upkeep {
    /// `None` unless these, a holder's triggers on `turnEnd`, are just one such trigger.
    pub fn of(triggers: &[Trigger]) -> Option<Self> {
        let [Trigger { conditions, effects, chance: None, limit: 0, move_type: None, .. }] = triggers else {
            return None;
        };
        let test = match conditions[..] {
            [] => None,
            [Expr::HpTest(Role::Owner, bounds, place, factor)] => Some((bounds, place, factor)),
            _ => return None,
        };
        let (amount, heals) = match &effects[..] {
            [Effect::Each(Selector::Owner, Action::Heal { amount })] => (amount, true),
            [Effect::Each(Selector::Owner, Action::Damage { amount })] => (amount, false),
            _ => return None,
        };
        let &Expr::Fixed(Role::Owner | Role::Recipient, amount, _) = amount else { return None };
        Some(Self { test, amount, heals })
    }
}

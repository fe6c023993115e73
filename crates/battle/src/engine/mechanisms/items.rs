//! Held items that are used up or change hands.

use tiltyard_game::ir::Passive;

use crate::engine::{Battle, Chooser, Note, Observer, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    pub(crate) fn set_item(&mut self, holder: UnitId, item: Option<&'g Passive>) {
        let unit = &mut self.state[holder];
        (unit.item, unit.awaits_grants) = (item, true);
        unit.passives_changed(self.game);
    }

    /// False if neither holds an item, or one holds a permanent one.
    pub(crate) fn swap_items(&mut self, owner: UnitId, target: UnitId) -> bool {
        let items = [self.state[owner].item, self.state[target].item];
        let mut held = items.iter().flatten().peekable();
        if owner == target
            || self.state[owner].is_fainted()
            || held.peek().is_none()
            || held.any(|item| item.is_permanent)
        {
            return false;
        }
        for (unit, from, item) in [(owner, target, items[1]), (target, owner, items[0])] {
            self.set_item(unit, item);
            item.into_iter().for_each(|item| self.note(Note::ItemTaken { unit, item, from }));
        }
        true
    }
}

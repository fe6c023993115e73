//! Between two encounters, the party's members use moves and consumables on each other.

use tiltyard_game::ir::campaign::Interlude;
use tiltyard_game::ir::lists::Among;
use tiltyard_game::ir::{Action, Effect, Id, Move, MoveId};
use tiltyard_game::vocabulary::MoveTarget;

use crate::engine::{Battle, Chooser, Decision, Lineup, Note, Observer, Seed, Side, State, UnitId};

/// Of one member in one camp. A move that costs nothing could be chosen for ever.
const MAX_ACTIONS: usize = 100;

/// Whether it gives back anything that may carry over.
fn restores(def: &Move) -> bool {
    def.triggers.all().iter().flat_map(|trigger| &trigger.effects).any(|effect| {
        matches!(
            effect,
            Effect::Each(
                _,
                Action::Heal { .. }
                    | Action::SetHp { .. }
                    | Action::Revive { .. }
                    | Action::RemoveStatus { .. }
                    | Action::ChangeResource { .. }
                    | Action::ChangePp { .. }
            )
        )
    })
}

impl State<'_> {
    /// The bag is offered only to the last member that stands, after the others have used their own moves. A
    /// consumable that is only for its user is offered to each.
    fn may_use_in_camp(&self, actor: UnitId, def: &Move, usable: &Among<MoveId>) -> bool {
        let is_usable = if let Among::Any = usable { restores(def) } else { usable.has(&def.id) };
        let holds_bag = || def.target == MoveTarget::User || self.all_active().last() == Some(actor);
        is_usable
            && def.target.can_help()
            && !def.deals_damage
            && def.charge.is_none()
            && (!def.is_consumable || holds_bag())
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The whole party, of so many members, is on the field, and nobody faces it.
    pub(super) fn make_camp(&mut self, members: usize, interlude: &'g Interlude, seed: Seed) {
        self.state.face(members, &Lineup::NOBODY);
        self.state.sides[Side::Second].standing = 1;
        self.state.sides[Side::First].slots.resize(members, None);
        // Nobody chooses blind, and it is no switch phase.
        self.state.schedule.mid_turn = true;
        self.state.schedule.round.skip_into_action();
        self.begin(seed);
        self.restore_statuses();
        (0..members).for_each(|place| self.state.put(UnitId::new(place), place));
        self.note(Note::Interlude { interlude });
        let Some(usable) = &interlude.usable else { return };
        self.chooser.begin_battle();
        for actor in (0..members).map(UnitId::new) {
            for _ in 0..MAX_ACTIONS {
                let decision = self.ask_among(actor, |state, def| state.may_use_in_camp(actor, def, usable));
                let Some(decision @ Decision::Move(..)) = decision else { break };
                self.act(actor, Some(decision));
            }
        }
    }
}

//! What keeps a monster from choosing a move or a switch.

use tiltyard_game::ir::{Field, FieldRule, Move, Resource, Status};

use crate::engine::moves::known::KnownMove;
use crate::engine::{Expected, Frame, InPlay, State, UnitId};

/// Why a move cannot be used.
#[derive(Clone, Copy, Debug)]
pub enum WhyUnusable<'g> {
    NoPp,
    Cooldown(i32),
    NoTarget,
    Blocked(&'g Field),
    Restricted(&'g Status),
    /// The `requires` of this move, or of this part of it, does not hold.
    Unmet(&'g Move),
    TooCostly {
        resource: &'g Resource,
        cost: i32,
        left: i32,
    },
}

impl KnownMove<'_> {
    fn why_unusable<'g>(&self) -> Option<WhyUnusable<'g>> {
        match *self {
            Self { pp: Some(0), .. } => Some(WhyUnusable::NoPp),
            Self { cooldown: turns @ 1.., .. } => Some(WhyUnusable::Cooldown(turns)),
            _ => None,
        }
    }
}

impl<'g> State<'g> {
    /// Whether a field or the game's own rules may keep any move from being used.
    #[inline]
    pub(crate) fn may_block_moves(&self) -> bool {
        self.fields.rules.has(FieldRule::BlockMove)
    }

    /// Whether anything but PP and cooldowns may keep any move of this monster from being used.
    #[inline]
    pub fn may_block_moves_of(&self, user: UnitId) -> bool {
        self.may_block_moves() || self[user].passives.restricts_moves
    }

    /// Whether anything but its PP and its cooldown would stop this use of a move.
    #[cold]
    #[inline(never)]
    pub fn is_blocked(&self, user: UnitId, def: &'g Move, target: Option<UnitId>) -> bool {
        self.what_blocks(user, def, target).is_some()
    }

    pub fn why_unusable(&self, actor: UnitId, known: &KnownMove<'g>) -> Option<WhyUnusable<'g>> {
        if self[actor].forced_move().is_some() {
            return self.restriction(actor, known.def, None);
        }
        let has_target = self.has_target(actor, known.def.target, self.enemies(actor).len() > 0);
        known
            .why_unusable()
            .or((!has_target).then_some(WhyUnusable::NoTarget))
            .or_else(|| self.what_blocks(actor, known.def, None))
    }

    /// The same, apart from its PP and its cooldown, for that target.
    pub fn what_blocks(
        &self,
        user: UnitId,
        def: &'g Move,
        target: Option<UnitId>,
    ) -> Option<WhyUnusable<'g>> {
        let frame = || Frame::of_move(user, target, InPlay::new(def));
        let field = self.blocker(FieldRule::BlockMove, user, frame, &mut Expected);
        field.map(|(field, _)| WhyUnusable::Blocked(field)).or_else(|| self.restriction(user, def, target))
    }

    /// What stands in the way in the user's statuses, the move, its parts or its costs.
    pub(crate) fn restriction(
        &self,
        user: UnitId,
        def: &'g Move,
        target: Option<UnitId>,
    ) -> Option<WhyUnusable<'g>> {
        if let Some((forced, status)) = self[user].forced_move() {
            return ((forced.id, &forced.parts) != (def.id, &def.parts))
                .then_some(WhyUnusable::Restricted(status));
        }
        if !self.game.restricts_moves && !self[user].passives.restricts_moves {
            return None;
        }
        for held in &self[user].statuses {
            if let Some(blocks) = &held.def.block_move {
                let mut frame = Frame::of_move(user, target, InPlay::new(def));
                frame.set_instance(&held.instance);
                if self.holds(blocks, &frame, &mut Expected) {
                    return Some(WhyUnusable::Restricted(held.def));
                }
            }
        }
        let parts = || def.parts.iter().filter_map(|&part| self[user].known(part));
        let mut whole_and_parts = std::iter::once(def).chain(parts().map(|known| known.def));
        if let Some(unmet) = whole_and_parts.find(|part| !self.is_met(user, part, target)) {
            return Some(WhyUnusable::Unmet(unmet));
        }
        let limited = self.game.rules.resources.entries().filter(|(_, resource)| !resource.can_overdraw);
        let short = limited
            .map(|(id, resource)| (resource, self.cost(user, def, id), self.resource(user, id)))
            .find(|(_, cost, left)| cost > left);
        parts()
            .find_map(KnownMove::why_unusable)
            .or(short.map(|(resource, cost, left)| WhyUnusable::TooCostly { resource, cost, left }))
    }

    /// Without a target, it is enough that the move's `requires` holds for any that could be chosen.
    fn is_met(&self, user: UnitId, def: &'g Move, target: Option<UnitId>) -> bool {
        let Some(requires) = &def.requires else { return true };
        let holds =
            |target| self.holds(requires, &Frame::of_move(user, target, InPlay::new(def)), &mut Expected);
        if target.is_none() && def.target.is_chosen() {
            self.units.ids().any(|unit| self.can_aim(user, def.target, unit) && holds(Some(unit)))
        } else {
            holds(target)
        }
    }

    pub fn is_trapped(&self, unit: UnitId) -> bool {
        self[unit].statuses.iter().any(|held| held.def.traps)
    }
}

//! What keeps a monster from choosing a move or a switch.

use tiltyard_game::ir::{Expr, Field, FieldRule, Move, Resource, Status};

use crate::engine::moves::known::KnownMove;
use crate::engine::{Expected, Frame, InPlay, State, UnitId};

/// Why a move cannot be used.
#[derive(Clone, Copy, Debug)]
pub enum WhyUnusable<'g> {
    NoPp,
    /// In the bag.
    NoneLeft,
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
            Self { pp: Some(0), def, .. } if def.is_consumable => Some(WhyUnusable::NoneLeft),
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
        self.fields.may_block_moves
    }

    /// Whether anything but PP and cooldowns may keep any move of this monster from being used.
    #[inline]
    pub fn may_block_moves_of(&self, user: UnitId) -> bool {
        self.may_block_moves() || self[user].passives.restricts_moves
    }

    /// Whether anything but its PP and its cooldown would stop this use of a move.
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
    #[inline]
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
    #[inline]
    pub(crate) fn restriction(
        &self,
        user: UnitId,
        def: &'g Move,
        target: Option<UnitId>,
    ) -> Option<WhyUnusable<'g>> {
        if self[user].passives.restricts_moves {
            if let Some((forced, status)) = self[user].forced_move() {
                return ((forced.id, &forced.parts) != (def.id, &def.parts))
                    .then_some(WhyUnusable::Restricted(status));
            }
            if let Some(status) = self.blocking_status(user, def, target) {
                return Some(WhyUnusable::Restricted(status));
            }
        }
        if !self.game.restricts_moves {
            return None;
        }
        if !self.is_met(user, def, target) {
            return Some(WhyUnusable::Unmet(def));
        }
        let mut unready = None;
        for known in def.parts.iter().filter_map(|&part| self[user].known(part)) {
            if !self.is_met(user, known.def, target) {
                return Some(WhyUnusable::Unmet(known.def));
            }
            unready = unready.or(known.why_unusable());
        }
        unready.or_else(|| {
            let limited = self.game.rules.resources.entries().filter(|(_, resource)| !resource.can_overdraw);
            limited
                .map(|(id, resource)| (resource, self.cost(user, def, id), self.resource(user, id)))
                .find(|(_, cost, left)| cost > left)
                .map(|(resource, cost, left)| WhyUnusable::TooCostly { resource, cost, left })
        })
    }

    #[inline(never)]
    fn blocking_status(&self, user: UnitId, def: &'g Move, target: Option<UnitId>) -> Option<&'g Status> {
        let blocking = self[user].statuses.iter().find(|held| {
            held.def.block_move.as_ref().is_some_and(|blocks| {
                let mut frame = Frame::of_move(user, target, InPlay::new(def));
                frame.set_instance(&held.instance);
                self.holds(blocks, &frame, &mut Expected)
            })
        });
        blocking.map(|held| held.def)
    }

    /// Without a target, it is enough that the move's `requires` holds for any that could be chosen.
    #[inline(always)]
    fn is_met(&self, user: UnitId, def: &'g Move, target: Option<UnitId>) -> bool {
        def.requires.as_ref().is_none_or(|requires| self.holds_for_target(requires, user, def, target))
    }

    #[inline(never)]
    fn holds_for_target(&self, requires: &Expr, user: UnitId, def: &'g Move, target: Option<UnitId>) -> bool {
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

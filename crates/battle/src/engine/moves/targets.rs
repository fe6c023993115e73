//! Who a move or an effect is aimed at.

use tiltyard_game::ir::Move;
use tiltyard_game::vocabulary::{MoveTarget, Role, Selector};

use crate::engine::dice::Randomness;
use crate::engine::{Dice, Expected, Frame, Purpose, State, UnitId};

/// Settles the random selectors: by a draw in a battle, and by the first option in an estimate.
pub trait Picker: Randomness {
    fn one_of(&mut self, options: impl Iterator<Item = UnitId> + Clone) -> Option<UnitId>;
}

impl Picker for Dice {
    #[inline]
    fn one_of(&mut self, options: impl Iterator<Item = UnitId> + Clone) -> Option<UnitId> {
        self.pick(Purpose::Target, options)
    }
}

impl Picker for Expected {
    fn one_of(&mut self, mut options: impl Iterator<Item = UnitId> + Clone) -> Option<UnitId> {
        options.next()
    }
}

impl State<'_> {
    /// Whether a move has anybody to affect.
    #[inline(always)]
    pub(crate) fn has_target(&self, user: UnitId, target: MoveTarget, has_enemy: bool) -> bool {
        use MoveTarget::*;
        match target {
            Ally | AllAllies | FaintedAlly => self.has_teammate_for(user, target),
            All | Any => has_enemy || self.has_teammate_for(user, target),
            _ => has_enemy || matches!(target, User | AllyOrSelf | AnyOrSelf | Team | LowestHpAlly),
        }
    }

    #[cold]
    #[inline(never)]
    fn has_teammate_for(&self, user: UnitId, target: MoveTarget) -> bool {
        match target {
            MoveTarget::FaintedAlly => self.revivable_teammates(user).next().is_some(),
            _ => self.allies(user).next().is_some(),
        }
    }

    /// Adds the targets that the user's side may choose from; none if the move's are automatic.
    #[inline]
    pub fn list_target_options(&self, user: UnitId, def: &Move, list: &mut Vec<UnitId>) {
        match def.target {
            MoveTarget::Enemy if self.game.is_tactical => self.list_enemies_in_range(user, def, list),
            MoveTarget::Enemy => self.enemies(user).for_each(|enemy| list.push(enemy)),
            MoveTarget::Ally => list.extend(self.allies(user)),
            MoveTarget::Any | MoveTarget::AnyOrSelf => {
                self.list_enemies_in_range(user, def, list);
                list.extend(self.allies(user).chain((def.target == MoveTarget::AnyOrSelf).then_some(user)));
            }
            MoveTarget::AllyOrSelf => list.extend(std::iter::once(user).chain(self.allies(user))),
            MoveTarget::FaintedAlly => list.extend(self.revivable_teammates(user)),
            _ => {}
        }
    }

    /// The targets that a choice of this move may name, or just `None` if it names no target.
    #[inline]
    pub fn aims<'b>(
        &self,
        user: UnitId,
        def: &Move,
        buffer: &'b mut Vec<UnitId>,
    ) -> impl Iterator<Item = Option<UnitId>> + use<'b> {
        buffer.clear();
        self.list_target_options(user, def, buffer);
        buffer.iter().copied().map(Some).chain(buffer.is_empty().then_some(None))
    }

    /// Whether a target of a move can still be affected by it.
    #[inline]
    pub(crate) fn is_there_for(&self, def: &Move, target: UnitId) -> bool {
        if def.target == MoveTarget::FaintedAlly {
            self[target].is_fainted()
        } else {
            self[target].is_active()
        }
    }

    /// Whether `chosen` is among those options.
    #[inline(always)]
    pub(crate) fn can_aim(&self, user: UnitId, target: MoveTarget, chosen: UnitId) -> bool {
        let (unit, is_friend) = (&self[chosen], self[chosen].side == self[user].side);
        match target {
            MoveTarget::Enemy => unit.is_active() && !is_friend,
            MoveTarget::Ally => unit.is_active() && is_friend && chosen != user,
            MoveTarget::AllyOrSelf => unit.is_active() && is_friend,
            MoveTarget::Any => unit.is_active() && chosen != user,
            MoveTarget::AnyOrSelf => unit.is_active(),
            MoveTarget::FaintedAlly => unit.can_be_revived() && is_friend && chosen != user,
            _ => false,
        }
    }

    /// Adds those whom one use strikes: its targets, less synchronized allies and any over `maxTargets`. `named`
    /// has users, each with a target that is not to be left out.
    #[inline(never)]
    pub(crate) fn list_move_targets(
        &self,
        user: UnitId,
        def: &Move,
        chosen: Option<UnitId>,
        named: &[[UnitId; 2]],
        dice: &mut Dice,
        list: &mut Vec<UnitId>,
    ) {
        let start = list.len();
        if self.game.is_tactical {
            self.list_covered(user, def, chosen, dice, list)
        } else {
            self.list_targets(user, def.target, chosen, dice, list)
        }
        let partners = self.schedule.round.partners;
        if def.target == MoveTarget::All && partners != [None; 2] {
            list.extract_if(start.., |&mut unit| partners.contains(&Some(unit))).count();
        }
        while def.max_targets.is_some_and(|most| list.len() - start > most)
            && let Some(at) = dice.pick(
                Purpose::Target,
                (start..list.len()).rev().filter(|&at| !named.contains(&[user, list[at]])),
            )
        {
            list.remove(at);
        }
    }

    /// Adds a move's targets. `randomEnemies` has none, as it picks one for each hit.
    #[inline(never)]
    pub fn list_targets(
        &self,
        user: UnitId,
        target: MoveTarget,
        chosen: Option<UnitId>,
        picker: &mut impl Picker,
        list: &mut Vec<UnitId>,
    ) {
        let team = || self.active(self[user].side);
        match target {
            _ if let Some(chosen) = chosen.filter(|&chosen| self.can_aim(user, target, chosen)) => {
                list.push(chosen)
            }
            MoveTarget::User | MoveTarget::AllyOrSelf => list.push(user),
            MoveTarget::Enemy | MoveTarget::Any | MoveTarget::AnyOrSelf | MoveTarget::RandomEnemy => {
                list.extend(picker.one_of(self.enemies(user)))
            }
            MoveTarget::Ally if chosen.is_none() => list.extend(picker.one_of(self.allies(user))),
            MoveTarget::Ally | MoveTarget::RandomEnemies => {}
            MoveTarget::FaintedAlly => list.extend(self.revivable_teammates(user).next()),
            MoveTarget::AllEnemies => list.extend(self.enemies(user)),
            MoveTarget::AllAllies => list.extend(self.allies(user)),
            MoveTarget::Team => list.extend(team()),
            MoveTarget::All => list.extend(self.all_active().filter(|&unit| unit != user)),
            MoveTarget::LowestHpEnemy => list.extend(self.extreme_hp(self.enemies(user), f64::lt)),
            MoveTarget::LowestHpAlly => list.extend(self.extreme_hp(team(), f64::lt)),
        }
    }

    /// The holder of a selector that names a role, fainted or not.
    #[inline(always)]
    pub fn role(&self, selector: Selector, viewer: UnitId, frame: &Frame) -> Option<UnitId> {
        match selector {
            Selector::Owner => Some(viewer),
            Selector::Other => frame[Role::Other],
            Selector::Target => frame[Role::Target],
            Selector::User => frame.in_play.and(frame[Role::User]).or(Some(viewer)),
            Selector::OtherTarget => frame.aim.filter(|_| frame[Role::Other] == frame[Role::User]),
            _ => None,
        }
    }

    /// Adds those whom a selector picks, as `viewer` sees it. Fainted ones are not left out.
    pub fn list_selected(
        &self,
        selector: Selector,
        viewer: UnitId,
        frame: &Frame,
        picker: &mut impl Picker,
        list: &mut Vec<UnitId>,
    ) {
        let team = || self.active(self[viewer].side);
        let party = || self.members(self[viewer].side).filter(|&unit| !self[unit].is_fainted());
        match selector {
            Selector::Party => list.extend(party()),
            Selector::LowestHpTeammate => {
                list.extend(self.extreme_hp(party().filter(|&unit| unit != viewer), f64::lt))
            }
            Selector::Allies => list.extend(self.allies(viewer)),
            Selector::Team => list.extend(team()),
            Selector::Enemies => list.extend(self.enemies(viewer)),
            Selector::All => list.extend(self.all_active()),
            Selector::FaintedAllies => list.extend(self.revivable_teammates(viewer)),
            Selector::RandomEnemy => list.extend(picker.one_of(self.enemies(viewer))),
            Selector::RandomAlly => list.extend(picker.one_of(self.allies(viewer))),
            Selector::RandomFaintedAlly => list.extend(picker.one_of(self.revivable_teammates(viewer))),
            Selector::LowestHpAlly => list.extend(self.extreme_hp(team(), f64::lt)),
            Selector::LowestHpEnemy => list.extend(self.extreme_hp(self.enemies(viewer), f64::lt)),
            Selector::HighestHpEnemy => list.extend(self.extreme_hp(self.enemies(viewer), f64::gt)),
            _ => list.extend(self.role(selector, viewer, frame)),
        }
    }

    /// The earliest of those whose share of HP beats the others'.
    fn extreme_hp(
        &self,
        units: impl Iterator<Item = UnitId>,
        beats: fn(&f64, &f64) -> bool,
    ) -> Option<UnitId> {
        units.reduce(
            |best, next| {
                if beats(&self[next].hp_fraction(), &self[best].hp_fraction()) { next } else { best }
            },
        )
    }
}

//! What a status is worth to its holder: the damage and the turns that it brings or takes, over a few turns.
//! The horizons are short on purpose. Rating a status too low loses little, and rating it too high passes up a
//! knock-out.

use tiltyard_battle::engine::{Frame, HeldStatus, InPlay, UnitId};
use tiltyard_game::ir::{
    Action, CategoryId, Effect, Expr, Id, Local, Move, StatId, Status, StatusGroup, Trigger,
};
use tiltyard_game::vocabulary::{Event, Role, StackUse, Stacking, StatusKind};

use super::{Evaluator, FAILURE, GUARD_HORIZON, TURN};

/// In the holder's turns.
const HORIZON: f64 = 3.0;

/// For a status whose workings are not understood.
const BY_KIND: f64 = 0.26;
/// The share of its worth that a move earns by giving a status, and by giving one that is rated only by its kind.
const NEW_STATUS: f64 = 0.8;
const UNKNOWN_STATUS: f64 = 0.4;
/// How much of a rise in a defending stat, or in any stat that no category names, shows in damage.
const DEFENCE_WEIGHT: f64 = 0.9;
const OTHER_WEIGHT: f64 = 0.12;

/// Stacks of a status on a monster.
#[derive(Clone, Copy)]
struct StatusStacks<'g> {
    holder: UnitId,
    status: &'g Status,
    /// Below 0 for stacks that it has, and would lose.
    stacks: f64,
    turns: f64,
    /// What they all keep.
    kept: f64,
}

impl<'g> Evaluator<'_, 'g> {
    pub(super) fn of_new_status(
        &self,
        id: UnitId,
        status: &'g Status,
        (stacks, category): (f64, Option<CategoryId>),
        frame: &Frame<'g>,
    ) -> f64 {
        let (state, held) = (self.state, self.state[id].status(status).map(|held| held.instance));
        let room = match held {
            Some(_) if status.lasting.stacking != Stacking::Stack => 0,
            _ => status.lasting.max_stacks - held.map_or(0, |instance| instance.stacks),
        };
        if room <= 0 || !state.is_open_to(id, status) {
            return self.side_sign(id) * FAILURE;
        }
        if self.hp_left(id) == 0.0 {
            return 0.0;
        }
        let (stacks, turns) = (
            stacks.clamp(1.0, room.into()),
            status
                .lasting
                .duration
                .as_ref()
                .map_or(HORIZON, |duration| self.eval(duration, frame).clamp(1.0, HORIZON)),
        );
        let kept = stacks * state.stack_amount(status, [self.user, id], category, frame);
        self.of_stacks(StatusStacks { holder: id, status, stacks, turns, kept })
            .map(|worth| worth * NEW_STATUS)
            .unwrap_or_else(|| {
                let is_side_effect = frame.in_play.is_some_and(|in_play| in_play.def.deals_damage);
                // A status move is assumed to be good for its own side.
                let worth = if status.kind == StatusKind::Volatile && !is_side_effect {
                    self.side_sign(id) * 0.6 * BY_KIND
                } else {
                    by_kind(status)
                };
                UNKNOWN_STATUS * self.turn_worth(id) / TURN * worth * state[id].hp_fraction()
            })
    }

    pub(super) fn of_held(&self, id: UnitId, held: &HeldStatus<'g>) -> f64 {
        self.of_some(id, held, held.instance.stacks.into())
    }

    fn of_some(
        &self,
        holder: UnitId,
        &HeldStatus { def: status, instance, .. }: &HeldStatus<'g>,
        stacks: f64,
    ) -> f64 {
        let kept = f64::from(self.state.kept(holder, instance.serial)) * stacks / f64::from(instance.stacks);
        let turns = instance.turns.map_or(HORIZON, |left| HORIZON.min(left.into()));
        self.of_stacks(StatusStacks { holder, status, stacks: -stacks, turns, kept })
            .unwrap_or(by_kind(status))
    }

    pub(super) fn of_removal(&self, id: UnitId, group: StatusGroup, mut most: f64) -> f64 {
        let timed = self.state[id]
            .statuses
            .iter()
            .filter(|held| self.state.is_among(held.def, group))
            .take_while(|held| held.instance.turns.is_some());
        let losses = timed.map(|held| {
            let taken = most.min(held.instance.stacks.into());
            most -= taken;
            if taken > 0.0 { -self.of_some(id, held, taken) } else { 0.0 }
        });
        losses.sum()
    }

    /// `None` if it has triggers or rules of which none is understood.
    fn of_stacks(&self, held_stacks: StatusStacks<'g>) -> Option<f64> {
        let (StatusStacks { holder, status, turns, .. }, passive) =
            (held_stacks, &held_stacks.status.passive);
        let guards = if status.parries { 0.6 * held_stacks.stacks.abs().min(GUARD_HORIZON) } else { 0.0 }
            + if status.taunts { 0.3 } else { 0.0 };
        let is_idling = status.skips_turn || matches!(status.block_move, Some(Expr::Const(1.0)));
        let parts = [
            status.per_stack.as_ref().map(|&(usage, _)| self.of_kept(usage, held_stacks)),
            is_idling.then(|| if status.skips_turn { -turns * self.turn_worth(holder) } else { -0.6 * TURN }),
            (guards > 0.0).then(|| guards * self.danger(holder)),
            (!status.bonuses.is_empty() || !passive.modifiers.is_empty()).then(|| self.of_stats(held_stacks)),
        ];
        let triggers =
            passive.triggers.all().iter().filter_map(|trigger| self.of_trigger(trigger, held_stacks));
        let is_inert = || {
            passive.triggers.all().is_empty()
                && passive.terms.is_empty()
                && status.block_move.is_none()
                && !status.traps
        };
        parts
            .into_iter()
            .flatten()
            .chain(triggers)
            .reduce(|all, worth| all + worth)
            .or_else(|| is_inert().then(|| self.of_counter(held_stacks)).flatten())
    }

    fn of_kept(
        &self,
        usage: StackUse,
        StatusStacks { holder, turns, kept, stacks, .. }: StatusStacks,
    ) -> f64 {
        let unit = &self.state[holder];
        match usage {
            StackUse::Damage => {
                let already_due =
                    if stacks > 0.0 { 2.0 * f64::from(self.state.kept_as(holder, usage)) } else { 0.0 };
                -self.future_harm(holder, (kept * turns).min(self.hp_left(holder) - already_due))
            }
            StackUse::Healing => {
                self.of_hp(holder, f64::from(unit.health.hp) + kept * turns.min(GUARD_HORIZON))
            }
            StackUse::Barrier => {
                (0.6 * kept / f64::from(unit.health.max_hp)).min(GUARD_HORIZON * self.danger(holder))
            }
        }
    }

    fn of_stats(&self, StatusStacks { holder, status, stacks, turns, .. }: StatusStacks<'g>) -> f64 {
        let state = self.state;
        let bonuses = status.bonuses.iter().map(|&(stat, bonus)| {
            let changed = state.with_bonuses(holder, stat, bonus.map(|each| f64::from(each) * stacks));
            (stat, stacks.signum() * (changed / state.with_bonuses(holder, stat, [0.0; 2]).max(1.0) - 1.0))
        });
        let frame = || Frame::between(holder, None).with(Local::Stacks, stacks.abs());
        let modifiers = status
            .passive
            .modifiers
            .iter()
            .map(|modifier| (modifier.stat, self.eval(&modifier.factor, &frame()) - 1.0));
        let staying = self.hp_left(holder) / f64::from(state[holder].health.max_hp);
        let total: f64 = bonuses
            .chain(modifiers)
            .map(|(stat, rise)| rise.clamp(-1.0, 1.0) * self.of_doubling(holder, stat))
            .sum();
        total * turns * (2.0 * staying).min(1.0)
    }

    /// What twice as much of a stat is worth for one turn.
    pub(super) fn of_doubling(&self, id: UnitId, stat: StatId) -> f64 {
        let game = self.state.game;
        let attacks = || {
            self.state[id]
                .moves
                .iter()
                .any(|known| game.categories[known.def.category].stats.is_some_and(|stats| stats.0 == stat))
        };
        match stat {
            // Speed then only decides who is first.
            _ if stat == game.rules.stats.speed && game.rules.scheduler.is_simultaneous() => {
                OTHER_WEIGHT * self.turn_worth(id)
            }
            _ if stat == game.rules.stats.speed || attacks() => self.turn_worth(id),
            _ if game
                .categories
                .iter()
                .any(|category| category.stats.is_some_and(|stats| stats.1 == stat)) =>
            {
                DEFENCE_WEIGHT * self.danger(id)
            }
            _ => OTHER_WEIGHT * self.turn_worth(id),
        }
    }

    /// The worth of a trigger that fires each turn, and hurts or heals the holder, stops its move, or scales the damage
    /// that it deals or takes.
    fn of_trigger(
        &self,
        trigger: &'g Trigger,
        StatusStacks { holder, stacks, turns, .. }: StatusStacks<'g>,
    ) -> Option<f64> {
        use Event::{BeforeMove, ModifyDamageDealt, ModifyDamageTaken, TurnEnd, TurnStart};
        if !matches!(trigger.event, TurnStart | TurnEnd | BeforeMove | ModifyDamageDealt | ModifyDamageTaken)
        {
            return None;
        }
        let state = self.state;
        let in_play = InPlay::new(
            state[holder]
                .moves
                .iter()
                .map(|known| known.def)
                .find(|def| def.deals_damage)
                .unwrap_or(&state.game.blank_move),
        );
        let mut frame = Frame::of_move(holder, state.enemies(holder).next(), in_play)
            .with(Local::Stacks, stacks.abs())
            .with(Local::TurnsLeft, turns);
        frame[Role::Recipient] = Some(holder);
        let times = turns * state.firing_chance(trigger, holder, &frame);
        let worths = trigger
            .effects
            .iter()
            .filter_map(|effect| self.of_status_effect(effect, trigger.event, holder, times, &frame));
        worths.reduce(|all, worth| all + worth).filter(|_| times > 0.0)
    }

    /// A status that does nothing itself is worth something to whoever has a move that spends it, and less as
    /// it piles up.
    fn of_counter(&self, StatusStacks { holder, status, stacks, .. }: StatusStacks<'g>) -> Option<f64> {
        let state = self.state;
        let spent_by = |effect: &Effect| {
            if let Effect::Each(_, Action::RemoveStacks { group: StatusGroup::One(id), .. }) = effect {
                Some(*id)
            } else if let Effect::Each(_, Action::Arc(arc)) = effect {
                Some(arc.status)
            } else {
                None
            }
        };
        let spends = |def: &Move| {
            let mut spent =
                def.triggers.all().iter().flat_map(|trigger| &trigger.effects).filter_map(spent_by);
            spent.any(|id| std::ptr::eq(&state.game.statuses[id], status))
        };
        let (sign, can) = (by_kind(status).signum(), |unit: &UnitId| {
            state[*unit].moves.iter().any(|known| spends(known.def))
        });
        let spender = if sign > 0.0 { Some(holder).filter(can) } else { state.enemies(holder).find(can) };
        let held = state[holder].status(status).map_or(0.0, |held| f64::from(held.instance.stacks));
        let worth = spender.map(|spender| {
            sign * 0.5 * self.turn_worth(spender) * stacks.abs() / (stacks.max(0.0) + held + 2.0)
        });
        worth.or(self.of_unused_status())
    }

    /// Damage that is still to come, and so brings no sure knock-out.
    pub(super) fn future_harm(&self, id: UnitId, damage: f64) -> f64 {
        let unit = &self.state[id];
        0.8 * damage.max(0.0)
            * (0.75 / f64::from(unit.health.max_hp) + 0.25 / f64::from(unit.health.hp.max(1)))
    }

    /// After the damage of the move that is being evaluated.
    pub(super) fn hp_left(&self, id: UnitId) -> f64 {
        (f64::from(self.state[id].health.hp)
            - self.pending_damage.filter(|pending| pending.0 == id).map_or(0.0, |pending| pending.1))
        .max(0.0)
    }

    /// An ordinary turn of a monster's: the mean of its damaging moves, on one enemy.
    pub(super) fn turn_worth(&self, id: UnitId) -> f64 {
        let (state, known) = (self.state, &self.turn_worths[id.index()]);
        if known.get().is_nan() {
            let enemy =
                Some(self.user).filter(|_| self.side_sign(id) < 0.0).or_else(|| state.enemies(id).next());
            known.set(enemy.and_then(|enemy| state.usual_share(id, enemy)).unwrap_or(TURN / 4.0));
        }
        known.get()
    }

    /// What a monster stands to lose in one turn, going by one enemy.
    pub(super) fn danger(&self, id: UnitId) -> f64 {
        let enemy =
            Some(self.user).filter(|_| self.side_sign(id) < 0.0).or_else(|| self.state.enemies(id).next());
        enemy.map_or(0.0, |enemy| self.turn_worth(enemy))
    }
}

fn by_kind(status: &Status) -> f64 {
    BY_KIND
        * match status.kind {
            StatusKind::Attachment => 0.0,
            StatusKind::Buff => 0.8,
            StatusKind::Debuff => -0.8,
            StatusKind::Volatile => -0.4,
            StatusKind::Major => -1.0,
        }
}

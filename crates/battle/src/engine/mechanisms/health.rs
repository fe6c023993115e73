//! Losing and regaining HP, fainting and reviving.

use tiltyard_game::ir::{FieldRule, Local, Upkeep, math};
use tiltyard_game::vocabulary::{Event, Selector};

use crate::engine::{
    Battle, Chooser, Credit, Detail, Frame, InPlay, Note, Observer, Remark, ShortCut, Unit, UnitId, Wording,
};

#[derive(Clone, Copy, Debug)]
pub struct Health {
    pub hp: i32,
    pub max_hp: i32,
    pub shield: i32,
    pub(crate) fainting: Fainting,
    /// How often it has been revived.
    pub revives: i32,
    pub revive_blocked: bool,
}

impl Health {
    pub(crate) fn full(max_hp: i32) -> Self {
        Self {
            hp: max_hp,
            max_hp,
            shield: 0,
            fainting: Fainting::NotBegun,
            revives: 0,
            revive_blocked: false,
        }
    }
}

/// How far a monster at 0 HP is through fainting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fainting {
    NotBegun,
    UnderWay,
    Done,
}

/// A revive, which may have to wait for the end of a faint.
#[derive(Clone, Copy, Debug)]
pub struct Revival<'g> {
    pub unit: UnitId,
    pub hp: i32,
    pub source: UnitId,
    pub credit: Credit<'g>,
    pub wording: Option<Wording<'g>>,
}

impl Unit<'_> {
    #[inline]
    pub fn is_fainted(&self) -> bool {
        self.health.hp == 0
    }

    /// On the field, and not fainted.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.health.hp > 0 && self.slot.is_some()
    }

    #[inline]
    pub fn can_be_revived(&self) -> bool {
        self.is_fainted() && !self.health.revive_blocked
    }

    #[inline]
    pub fn hp_fraction(&self) -> f64 {
        f64::from(self.health.hp) / f64::from(self.health.max_hp)
    }
}

/// Where a change of HP comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin<'g> {
    pub source: UnitId,
    /// The move that its events carry.
    pub in_play: Option<InPlay<'g>>,
    pub credit: Credit<'g>,
    /// Whether it passes through a shield.
    pub ignores_shield: bool,
}

impl<'g> Origin<'g> {
    /// The frame of its events, as the source sees them.
    #[inline(always)]
    fn frame(&self, victim: UnitId) -> Frame<'g> {
        match self.in_play {
            Some(in_play) => Frame::of_move(self.source, Some(victim), in_play),
            None => Frame::between(self.source, Some(victim)),
        }
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// A short cut for `hurt`, where the victim has no shield and survives, and no trigger listens. False if it
    /// does not apply.
    #[inline(always)]
    pub(crate) fn try_plain_damage(
        &mut self,
        victim: UnitId,
        amount: i32,
        source: UnitId,
        credit: Credit<'g>,
    ) -> bool {
        let unit = &self.state[victim];
        if amount >= unit.health.hp
            || unit.health.shield != 0
            || self.game.watches_damage
            || self.hears(victim, Event::Damaged)
            || !self.observer.allows(ShortCut::PlainDamage)
        {
            return false;
        }
        self.state[victim].health.hp -= amount;
        self.note(Note::Damaged { unit: victim, lost: amount, absorbed: 0, overkill: 0, source, credit });
        true
    }

    /// Takes a positive amount from a living monster. Gives the HP and shield that it really lost.
    pub(crate) fn hurt(&mut self, victim: UnitId, amount: i32, origin: &Origin<'g>) -> i32 {
        let dealt = self.take_hp(victim, amount, 0, origin);
        self.faint_if_down(victim, origin, dealt);
        dealt
    }

    #[inline(always)]
    pub(crate) fn faint_if_down(&mut self, victim: UnitId, origin: &Origin<'g>, dealt: i32) {
        if self.state[victim].is_fainted() && self.state[victim].health.fainting == Fainting::NotBegun {
            self.faint(victim, origin, dealt);
        }
    }

    /// The same as `hurt`, but a victim at 0 HP does not faint yet. `blocked` is for the log.
    #[inline(always)]
    pub(crate) fn take_hp(&mut self, victim: UnitId, amount: i32, blocked: i32, origin: &Origin<'g>) -> i32 {
        let (unit, source) = (&mut self.state[victim], origin.source);
        let absorbed = if origin.ignores_shield { 0 } else { amount.min(unit.health.shield) };
        let (before, lost) = (unit.health.hp, (amount - absorbed).min(unit.health.hp));
        unit.health.shield -= absorbed;
        unit.health.hp -= lost;
        if unit.is_fainted() {
            let side = unit.side;
            self.state.sides[side].standing -= 1;
            self.state.refresh_active();
        }
        let dealt = absorbed + lost;
        self.note(Note::Damaged {
            unit: victim,
            lost,
            absorbed: absorbed + blocked,
            overkill: amount - dealt,
            source,
            credit: origin.credit,
        });
        if self.game.counts_damage && source != victim {
            self.state.damage_taken.extend(origin.in_play.map(|in_play| (victim, in_play.category, dealt)));
        }
        let frame = || origin.frame(victim).with(Local::Damage, dealt);
        let attacker = Some(source).filter(|&source| source != victim);
        self.fire(Event::Damaged, victim, || {
            frame().seen_by(victim, attacker).about(Detail::Damaged { hp_before: before })
        });
        if attacker.is_some() {
            self.fire(Event::DealtDamage, source, frame);
        }
        self.broadcast([Event::AllyDamaged, Event::EnemyDamaged], victim, frame);
        dealt
    }

    /// A short cut for a monster's `turnEnd`, where that is one fixed gain or loss of HP that nothing modifies.
    /// False if it does not apply.
    #[inline(always)]
    pub(crate) fn try_upkeep(&mut self, id: UnitId) -> bool {
        let (unit, state) = (&self.state[id], &self.state);
        let Some(&Upkeep { test, amount, heals }) = unit.passives.upkeep else { return false };
        if state.fields.hears.has(Event::TurnEnd)
            || (unit.passives.hears | state.fields.hears).has_any([
                Event::ModifyHealing,
                Event::Healed,
                Event::ModifyStatusEffects,
            ])
            || state.fields.rules.has(FieldRule::DisableAbilities)
            || state.fields.rules.has(FieldRule::DisableItems)
            || self.game.ordered.has(Event::TurnEnd)
            || !self.budget.can_spend(2)
            || !self.observer.allows(ShortCut::Upkeep)
        {
            return false;
        }
        if let Some((bounds, place, factor)) = test
            && !bounds.hold(f64::from(unit.health.hp) * factor, unit.fixed[place as usize])
        {
            return true;
        }
        let status = unit.statuses.iter().find(|held| held.def.passive.triggers.events.has(Event::TurnEnd));
        let credit = Credit::of_author(status.and_then(|held| held.instance.author));
        match math::whole(unit.fixed[amount as usize]) {
            amount if heals => self.restore_hp(id, amount, id, credit),
            amount if amount > 0 && self.try_plain_damage(id, amount, id, credit) => {}
            _ => return false,
        }
        self.budget.spend() && self.budget.spend()
    }

    /// Heals by what the triggers on `modifyHealing` make of the amount.
    #[inline(always)]
    pub(crate) fn heal(&mut self, target: UnitId, amount: i32, source: UnitId, credit: Credit<'g>) {
        if self.hears(target, Event::ModifyHealing) {
            self.heal_modified(target, amount, source, credit)
        } else {
            self.restore_hp(target, amount, source, credit)
        }
    }

    #[cold]
    #[inline(never)]
    fn heal_modified(&mut self, target: UnitId, amount: i32, source: UnitId, credit: Credit<'g>) {
        if amount <= 0 {
            return;
        }
        let frame = || Frame::between(target, Some(source).filter(|&source| source != target));
        match self.modified(Event::ModifyHealing, target, amount.into(), frame) as i32 {
            _ if self.state[target].is_fainted() => {}
            amount @ ..0 => {
                _ = self.hurt(
                    target,
                    amount.saturating_neg(),
                    &Origin { source, in_play: None, credit, ignores_shield: false },
                )
            }
            amount => self.restore_hp(target, amount, source, credit),
        }
    }

    /// The `drainHp` effect.
    pub(crate) fn drain(&mut self, victim: UnitId, amount: i32, drainer: UnitId, credit: Credit<'g>) {
        if amount <= 0 {
            return;
        }
        let amount =
            self.modified(Event::Drained, victim, amount.into(), || Frame::between(victim, Some(drainer)));
        if !self.state[drainer].is_fainted() {
            self.heal(drainer, math::whole(amount), drainer, credit);
        }
    }

    #[inline(always)]
    fn restore_hp(&mut self, target: UnitId, amount: i32, source: UnitId, credit: Credit<'g>) {
        let room = self.state[target].health.max_hp - self.state[target].health.hp;
        if amount > room {
            self.remark(Remark::Overhealed { unit: target, amount: amount - room });
        }
        let amount = amount.min(room);
        if amount <= 0 {
            return;
        }
        self.state[target].health.hp += amount;
        self.note(Note::Healed { unit: target, amount, source, credit });
        let healer = Some(source).filter(|&source| source != target);
        self.fire(Event::Healed, target, || Frame::between(target, healer).about(Detail::Healed { amount }))
    }

    /// Heals a living monster, or below 0 hurts it.
    pub(crate) fn shift_hp(&mut self, target: UnitId, change: f64, origin: &Origin<'g>) {
        match change as i32 {
            change @ ..0 => _ = self.hurt(target, change.saturating_neg(), origin),
            change => self.heal(target, change, origin.source, origin.credit),
        }
    }

    /// Moves a living monster's HP to a value, by healing or by damage that ignores its shield.
    pub(crate) fn set_hp(&mut self, target: UnitId, hp: i32, origin: Origin<'g>) {
        let unit = &self.state[target];
        match hp.clamp(0, unit.health.max_hp) - unit.health.hp {
            _ if unit.is_fainted() => {}
            change @ ..0 => _ = self.hurt(target, -change, &Origin { ignores_shield: true, ..origin }),
            change => self.restore_hp(target, change, origin.source, origin.credit),
        }
    }

    fn set_hp_fraction(&mut self, target: UnitId, fraction: f64, origin: Origin<'g>) {
        if self.state.is_decided() {
            return;
        }
        self.set_hp(
            target,
            math::whole(fraction * f64::from(self.state[target].health.max_hp) + math::ROUNDING_MARGIN)
                .max(1),
            origin,
        )
    }

    pub(crate) fn swap_hp(&mut self, target: UnitId, origin: Origin<'g>) {
        let (owner, origin) = (origin.source, Origin { in_play: None, ..origin });
        if owner == target || self.state[owner].is_fainted() {
            return;
        }
        let (own, theirs) = (self.state[owner].hp_fraction(), self.state[target].hp_fraction());
        self.set_hp_fraction(target, own, origin);
        self.set_hp_fraction(owner, theirs, origin)
    }

    pub(crate) fn balance_hp(&mut self, selector: Selector, frame: &Frame<'g>, origin: Origin<'g>) {
        let group = self.select_living(selector, origin.source, frame);
        let total: f64 = self.lists[group.clone()].iter().map(|&unit| self.state[unit].hp_fraction()).sum();
        let count = group.len();
        self.walk(group, |battle, unit| {
            if count > 1 {
                battle.set_hp_fraction(unit, total / count as f64, origin);
            }
        })
    }

    /// Has a living monster faint with no damage.
    pub(crate) fn faint_without_damage(&mut self, victim: UnitId, source: UnitId) {
        let side = self.state[victim].side;
        self.state[victim].health.hp = 0;
        self.state.sides[side].standing -= 1;
        self.state.refresh_active();
        self.faint(
            victim,
            &Origin { source, in_play: None, credit: Credit::default(), ignores_shield: true },
            0,
        );
    }

    #[cold]
    #[inline(never)]
    fn faint(&mut self, victim: UnitId, origin: &Origin<'g>, dealt: i32) {
        let source = origin.source;
        let attacker = Some(source).filter(|&source| source != victim);
        self.state[victim].health.fainting = Fainting::UnderWay;
        if self.game.rules.faint_ends_turn {
            self.cut_turn_short();
        }
        self.note(Note::Fainted { unit: victim, source, credit: origin.credit });
        self.fire(Event::Fainted, victim, || {
            origin.frame(victim).seen_by(victim, attacker).with(Local::Damage, dealt)
        });
        self.clear_on_leaving(victim, |_| false);
        if attacker.is_some() {
            let def = origin.in_play.map_or(&self.game.blank_move, |in_play| in_play.def);
            self.fire_with(Event::KnockedOut, source, def, || origin.frame(victim));
        }
        self.broadcast([Event::AllyFainted, Event::EnemyFainted], victim, Frame::empty);
        self.state[victim].health.fainting = Fainting::Done;
        if self.state.has_summons() {
            self.release_summons(victim);
        }
        if let Some(at) = self.running.revivals.iter().position(|revival| revival.unit == victim) {
            let revival = self.running.revivals.swap_remove(at);
            self.revive(revival);
        }
        self.judge_faints();
    }

    pub(crate) fn revive(&mut self, revival: Revival<'g>) {
        let Revival { unit: target, hp, source, credit, wording } = revival;
        if !self.state[target].can_be_revived() {
            return;
        }
        if self.state[target].health.fainting == Fainting::UnderWay {
            if !self.running.revivals.iter().any(|waiting| waiting.unit == target) {
                self.running.revivals.push(revival);
            }
            return;
        }
        self.clear_on_leaving(target, |_| false);
        let unit = &mut self.state[target];
        unit.health.hp = hp.clamp(1, unit.health.max_hp);
        (unit.health.fainting, unit.timing.bar) = (Fainting::NotBegun, 0.0);
        unit.health.revives = unit.health.revives.saturating_add(1);
        let (side, hp) = (unit.side, unit.health.hp);
        self.state.sides[side].standing += 1;
        if !self.state.schedule.just_revived.contains(&target) {
            self.state.schedule.just_revived.push(target);
        }
        self.state.refresh_active();
        self.tell(Note::Revived { unit: target, source, credit }, wording);
        let reviver = Some(source).filter(|&source| source != target);
        self.fire(Event::Revived, target, || {
            Frame::between(target, reviver).about(Detail::Healed { amount: hp })
        });
        self.broadcast([Event::AllyRevived, Event::EnemyRevived], target, Frame::empty)
    }
}

//! Losing and regaining HP, fainting and reviving.

use tiltyard_game::ir::{FieldRule, Local, Move, Upkeep, math};
use tiltyard_game::vocabulary::{Event, Selector};

use super::unit::{Fainting, Revival};
use super::{Battle, Chooser, Frame, InPlay, Note, Observer, ShortCut, UnitId};

/// Where a change of HP comes from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blow<'g> {
    pub source: UnitId,
    /// The move that its events carry.
    pub in_play: Option<InPlay<'g>>,
    /// The move that statistics count it for.
    pub credit: Option<&'g Move>,
    /// Whether it passes through a shield.
    pub pierces: bool,
}

impl<'g> Blow<'g> {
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
    /// Does what `hurt` would if the victim has no shield, survives, and nobody hears of it. False otherwise.
    #[inline(always)]
    pub(super) fn graze(
        &mut self,
        victim: UnitId,
        amount: i32,
        source: UnitId,
        credit: Option<&'g Move>,
    ) -> bool {
        let unit = &self.state[victim];
        if amount >= unit.hp
            || unit.shield != 0
            || self.game.watches_damage
            || self.hears(victim, Event::Damaged)
            || !self.observer.allows(ShortCut::PlainDamage)
        {
            return false;
        }
        self.state[victim].hp -= amount;
        self.note(Note::Damaged { unit: victim, lost: amount, absorbed: 0, overkill: 0, source, credit });
        true
    }

    /// Takes a positive amount from a living monster. Gives the HP and shield that it really lost.
    pub(super) fn hurt(&mut self, victim: UnitId, amount: i32, blow: &Blow<'g>) -> i32 {
        let dealt = self.wound(victim, amount, 0, blow);
        self.faint_if_down(victim, blow, dealt);
        dealt
    }

    #[inline(always)]
    pub(super) fn faint_if_down(&mut self, victim: UnitId, blow: &Blow<'g>, dealt: i32) {
        if self.state[victim].is_fainted() && self.state[victim].fainting == Fainting::NotBegun {
            self.faint(victim, blow, dealt);
        }
    }

    /// The same as `hurt`, but for the faint. `soaked` is what barriers took besides.
    #[inline(always)]
    pub(super) fn wound(&mut self, victim: UnitId, amount: i32, soaked: i32, blow: &Blow<'g>) -> i32 {
        let (unit, source) = (&mut self.state[victim], blow.source);
        let absorbed = if blow.pierces { 0 } else { amount.min(unit.shield) };
        let (before, lost) = (unit.hp, (amount - absorbed).min(unit.hp));
        unit.shield -= absorbed;
        unit.hp -= lost;
        if unit.is_fainted() {
            let side = unit.side;
            self.state.camps[side as usize].standing -= 1;
            self.state.refresh_active();
        }
        let dealt = absorbed + lost;
        self.note(Note::Damaged {
            unit: victim,
            lost,
            absorbed: absorbed + soaked,
            overkill: amount - dealt,
            source,
            credit: blow.credit,
        });
        if self.game.counts_damage && source != victim {
            self.state.wounds.extend(blow.in_play.map(|it| (victim, it.category, dealt)));
        }
        let frame = || blow.frame(victim).with(Local::Subject, dealt);
        let attacker = Some(source).filter(|&source| source != victim);
        self.fire(Event::Damaged, victim, || frame().seen_by(victim, attacker).with(Local::Detail, before));
        if attacker.is_some() {
            self.fire(Event::DealtDamage, source, frame);
        }
        self.broadcast([Event::AllyDamaged, Event::EnemyDamaged], victim, frame);
        dealt
    }

    /// Does all of a monster's `turnEnd`, if that is one upkeep which nothing else has a say in. False otherwise.
    #[inline(always)]
    pub(super) fn keep_up(&mut self, id: UnitId) -> bool {
        let (unit, state) = (&self.state[id], &self.state);
        let Some(&Upkeep { test, amount, heals }) = unit.upkeep else { return false };
        if state.fields_hear.has(Event::TurnEnd)
            || (unit.hears | state.fields_hear).has_any([
                Event::ModifyHealing,
                Event::Healed,
                Event::ModifyStatusEffects,
            ])
            || state.field_rules.has(FieldRule::DisableAbilities)
            || state.field_rules.has(FieldRule::DisableItems)
            || self.game.ordered.has(Event::TurnEnd)
            || !self.can_spend(2)
            || !self.observer.allows(ShortCut::Upkeep)
        {
            return false;
        }
        if let Some((bounds, place, factor)) = test
            && !bounds.hold(f64::from(unit.hp) * factor, unit.fixed[place as usize])
        {
            return true;
        }
        match math::whole(unit.fixed[amount as usize]) {
            amount if heals => self.heal(id, amount, id, None),
            amount if amount > 0 && self.graze(id, amount, id, None) => {}
            _ => return false,
        }
        self.spend() && self.spend()
    }

    /// Healing that `modifyHealing` has its say in.
    #[inline(always)]
    pub(super) fn mend(&mut self, target: UnitId, amount: i32, source: UnitId, credit: Option<&'g Move>) {
        if self.hears(target, Event::ModifyHealing) {
            self.mend_heard(target, amount, source, credit)
        } else {
            self.heal(target, amount, source, credit)
        }
    }

    #[cold]
    #[inline(never)]
    fn mend_heard(&mut self, target: UnitId, amount: i32, source: UnitId, credit: Option<&'g Move>) {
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
                    &Blow { source, in_play: None, credit, pierces: false },
                )
            }
            amount => self.heal(target, amount, source, credit),
        }
    }

    /// The `drainHp` effect.
    pub(super) fn drain(&mut self, victim: UnitId, amount: i32, drainer: UnitId, credit: Option<&'g Move>) {
        if amount <= 0 {
            return;
        }
        let amount =
            self.modified(Event::Drained, victim, amount.into(), || Frame::between(victim, Some(drainer)));
        if !self.state[drainer].is_fainted() {
            self.mend(drainer, math::whole(amount), drainer, credit);
        }
    }

    #[inline(always)]
    fn heal(&mut self, target: UnitId, amount: i32, source: UnitId, credit: Option<&'g Move>) {
        let unit = &mut self.state[target];
        let amount = amount.min(unit.max_hp - unit.hp);
        if amount <= 0 {
            return;
        }
        unit.hp += amount;
        self.note(Note::Healed { unit: target, amount, source, credit });
        let healer = Some(source).filter(|&source| source != target);
        self.fire(Event::Healed, target, || Frame::between(target, healer).with(Local::Subject, amount))
    }

    /// Moves a living monster's HP to a value, by damage that no shield takes or by healing.
    pub(super) fn set_hp(&mut self, target: UnitId, hp: i32, blow: Blow<'g>) {
        let unit = &self.state[target];
        match hp.clamp(0, unit.max_hp) - unit.hp {
            _ if unit.is_fainted() => {}
            change @ ..0 => _ = self.hurt(target, -change, &Blow { pierces: true, ..blow }),
            change => self.heal(target, change, blow.source, blow.credit),
        }
    }

    fn set_hp_fraction(&mut self, target: UnitId, fraction: f64, blow: Blow<'g>) {
        if self.state.is_decided() {
            return;
        }
        self.set_hp(
            target,
            math::whole(fraction * f64::from(self.state[target].max_hp) + math::ROUNDING_MARGIN).max(1),
            blow,
        )
    }

    pub(super) fn swap_hp(&mut self, target: UnitId, blow: Blow<'g>) {
        let (owner, blow) = (blow.source, Blow { in_play: None, ..blow });
        if owner == target || self.state[owner].is_fainted() {
            return;
        }
        let (own, theirs) = (self.state[owner].hp_fraction(), self.state[target].hp_fraction());
        self.set_hp_fraction(target, own, blow);
        self.set_hp_fraction(owner, theirs, blow)
    }

    pub(super) fn balance_hp(&mut self, selector: Selector, frame: &Frame<'g>, blow: Blow<'g>) {
        let group = self.select_living(selector, blow.source, frame);
        let total: f64 = self.lists[group.clone()].iter().map(|&unit| self.state[unit].hp_fraction()).sum();
        let count = group.len();
        self.walk(group, |battle, unit| {
            if count > 1 {
                battle.set_hp_fraction(unit, total / count as f64, blow);
            }
        })
    }

    /// Has a living monster faint with no damage.
    pub(super) fn collapse(&mut self, victim: UnitId, source: UnitId) {
        let side = self.state[victim].side;
        self.state[victim].hp = 0;
        self.state.camps[side as usize].standing -= 1;
        self.state.refresh_active();
        self.faint(victim, &Blow { source, in_play: None, credit: None, pierces: true }, 0);
    }

    #[cold]
    #[inline(never)]
    fn faint(&mut self, victim: UnitId, blow: &Blow<'g>, dealt: i32) {
        let source = blow.source;
        let attacker = Some(source).filter(|&source| source != victim);
        self.state[victim].fainting = Fainting::UnderWay;
        self.note(Note::Fainted { unit: victim, source, credit: blow.credit });
        self.fire(Event::Fainted, victim, || {
            blow.frame(victim).seen_by(victim, attacker).with(Local::Subject, dealt)
        });
        self.strip(victim, |_| false);
        if attacker.is_some() {
            let def = blow.in_play.map_or(&self.game.blank_move, |in_play| in_play.def);
            self.fire_with(Event::KnockedOut, source, def, || blow.frame(victim));
        }
        self.broadcast([Event::AllyFainted, Event::EnemyFainted], victim, || Frame::EMPTY);
        self.state[victim].fainting = Fainting::Done;
        if self.state.units.len() > self.state.roster {
            self.release_summons(victim);
        }
        if let Some(at) = self.waiting_revivals.iter().position(|revival| revival.unit == victim) {
            let revival = self.waiting_revivals.swap_remove(at);
            self.revive(revival);
        }
    }

    pub(super) fn revive(&mut self, revival: Revival<'g>) {
        let Revival { unit: target, hp, source, credit, wording } = revival;
        if !self.state[target].can_be_revived() {
            return;
        }
        if self.state[target].fainting == Fainting::UnderWay {
            if !self.waiting_revivals.iter().any(|waiting| waiting.unit == target) {
                self.waiting_revivals.push(revival);
            }
            return;
        }
        self.strip(target, |_| false);
        let unit = &mut self.state[target];
        unit.hp = hp.clamp(1, unit.max_hp);
        (unit.fainting, unit.bar) = (Fainting::NotBegun, 0.0);
        unit.revives = unit.revives.saturating_add(1);
        let (side, hp) = (unit.side, unit.hp);
        self.state.camps[side as usize].standing += 1;
        if !self.state.just_revived.contains(&target) {
            self.state.just_revived.push(target);
        }
        self.state.refresh_active();
        self.tell(Note::Revived { unit: target, source, credit }, wording);
        let reviver = Some(source).filter(|&source| source != target);
        self.fire(Event::Revived, target, || Frame::between(target, reviver).with(Local::Subject, hp));
        self.broadcast([Event::AllyRevived, Event::EnemyRevived], target, || Frame::EMPTY)
    }
}

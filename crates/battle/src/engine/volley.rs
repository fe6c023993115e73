//! The sequence of a volley on one target: its numbers are fixed, and then each hit is rolled by itself.

use tiltyard_game::ir::{Arc, CategoryId, FieldRule, Local, Move, Trigger, math};
use tiltyard_game::vocabulary::{Event, MoveTarget, Role};
use tiltyard_syntax::formula::truth;

use super::dice::{Expected, Luck, Purpose};
use super::events::Firing;
use super::health::Blow;
use super::modify::{CRIT_CHANCE, HIT_CHANCE};
use super::strike::Sally;
use super::{Battle, Chooser, Frame, InPlay, Note, Observer, State, UnitId};

/// What a volley came to.
#[derive(Clone, Copy, Default)]
struct Tally {
    landed: bool,
    parried: bool,
}

impl<'g> State<'g> {
    /// The attacking and the defending stat, if the category deals damage.
    pub(super) fn opposed_stats(
        &self,
        user: UnitId,
        target: UnitId,
        category: CategoryId,
    ) -> Option<(f64, f64)> {
        let category = &self.game.categories[category];
        let (attack, defense) = category.stats?;
        Some((
            if category.is_raw { self[user].stats[attack].raw } else { self.stat(user, attack) },
            self.stat(target, defense),
        ))
    }

    /// The damage formula for one hit. `frame` has the volley's numbers.
    pub fn volley_damage(&self, user: UnitId, frame: &Frame<'g>, luck: &mut impl Luck) -> i32 {
        let rules = &self.game.rules;
        math::whole(self.ruled(FieldRule::Damage, &rules.damage, user, frame, luck)).max(rules.min_damage)
    }

    /// Puts in a strike's frame the numbers that a volley would have, if its triggers only changed values. False if it deals no damage.
    pub fn foresee_volley(
        &self,
        [user, target]: [UnitId; 2],
        def: &'g Move,
        is_aim: bool,
        frame: &mut Frame<'g>,
    ) -> bool {
        let power = self.power(def, frame, &mut Expected);
        frame[Local::IS_AIM] = truth(is_aim);
        let power = self.foreseen_value(Event::ModifyPower, user, def, power, frame);
        let Some((attack, defense)) = self.opposed_stats(user, target, def.category).filter(|_| power > 0.0)
        else {
            return false;
        };
        let defense = self.foreseen_value(
            Event::ModifyDefense,
            user,
            def,
            self.pierced(defense, def, frame, &mut Expected),
            frame,
        );
        frame.fix_volley(def, [power, attack, defense]);
        true
    }
}

impl<'g> Frame<'g> {
    fn fix_volley(&mut self, def: &'g Move, [power, attack, defense]: [f64; 3]) {
        self.in_play = Some(InPlay { power, ..InPlay::new(def) });
        (self[Local::Power], self[Local::Attack], self[Local::Defense]) = (power, attack, defense);
        (self[Local::HitIndex], self[Local::Crit]) = (1.0, 1.0);
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// `struck` is the target's place on the stack of those struck. A target at 0 HP faints only at the end.
    #[inline(never)]
    pub(super) fn loose_volley(
        &mut self,
        sally: &Sally<'g>,
        target: UnitId,
        struck: Option<usize>,
        is_aim: bool,
    ) {
        let Sally { user, def, .. } = *sally;
        if !self.spend() || !self.state.is_there_for(def, target) {
            return;
        }
        let mut frame = self.state.strike_frame(user, target, InPlay::new(def), sally.targets);
        let (outer, seen) = (std::mem::take(&mut self.dealt), frame.with(Local::IS_AIM, truth(is_aim)));
        let power = self.state.power(def, &frame, &mut self.dice);
        let power = self.own_value(Event::ModifyPower, def, power, &seen);
        let mut tally = Tally::default();
        match self.state.opposed_stats(user, target, def.category).filter(|_| power > 0.0) {
            _ if !self.state.is_there_for(def, target) => {}
            _ if target != user && self.state[target].is_out_of_reach() => {
                _ = self.miss(user, target, def, true)
            }
            Some(_) if self.is_immune(target, &frame) => {}
            Some((attack, defense)) => {
                let defense = self.state.pierced(defense, def, &frame, &mut self.dice);
                let defense = self.own_value(Event::ModifyDefense, def, defense, &seen);
                frame.fix_volley(def, [power, attack, defense]);
                tally = self.roll_hits(sally, target, &mut frame, &seen);
            }
            None => {
                let chance = self.volley_chance(sally, target, &frame);
                tally.landed = self.dice.passes(Purpose::Hit, chance) || self.miss(user, target, def, false);
                if tally.landed {
                    self.fire_with(Event::Hit, user, def, || {
                        frame.with(Local::HitIndex, 1).with(Local::HitCount, 1)
                    });
                }
            }
        }
        let (dealt, Tally { landed, parried }) = (std::mem::replace(&mut self.dealt, outer), tally);
        if let Some(struck) = struck.map(|at| &mut self.struck[at]) {
            (struck.damage, struck.landed) = (struck.damage.saturating_add(dealt), struck.landed || landed);
        }
        self.fire_with(Event::Resolved, user, def, || {
            seen.with(Local::Subject, dealt)
                .with(Local::Detail, truth(landed))
                .with(Local::PARRIED, truth(parried))
        });
        self.faint_if_down(target, &own_blow(sally), dealt);
        self.review_grants(target);
        self.review_grants(user);
    }

    /// What the triggers of a move and of its user make of a value.
    #[inline(always)]
    fn own_value(&mut self, event: Event, def: &Move, value: f64, frame: &Frame<'g>) -> f64 {
        match frame[Role::User] {
            Some(user) if self.state.hears_with(user, event, def) => {
                self.modified(event, user, value, || *frame)
            }
            _ => value,
        }
    }

    fn volley_chance(
        &mut self,
        &Sally { user, def, .. }: &Sally<'g>,
        target: UnitId,
        frame: &Frame<'g>,
    ) -> f64 {
        if def.target == MoveTarget::User {
            return 1.0;
        }
        let chance = self.state.hit_chance(user, target, def, frame, &mut self.dice);
        self.contested(HIT_CHANCE, [user, target], chance, frame)
    }

    fn roll_hits(
        &mut self,
        sally: &Sally<'g>,
        target: UnitId,
        frame: &mut Frame<'g>,
        seen: &Frame<'g>,
    ) -> Tally {
        let (Sally { user, def, .. }, mut tally) = (*sally, Tally::default());
        let chance = self.volley_chance(sally, target, frame);
        // A move that scatters has counted its hits already.
        let count = if def.target == MoveTarget::RandomEnemies {
            1
        } else {
            math::whole(self.eval(&def.hits, frame)).max(1)
        };
        frame[Local::HitCount] = count.into();
        for hit in 1..=count {
            if !self.spend() || !self.state[target].is_active() || !self.state[user].is_active() {
                break;
            }
            frame[Local::HitIndex] = hit.into();
            if !self.dice.passes(Purpose::Hit, chance) {
                self.miss(user, target, def, false);
                continue;
            }
            if !def.is_unblockable && self.parry(target) {
                tally.parried = true;
            } else {
                tally.landed |= self.land(sally, target, frame, !tally.landed);
            }
            self.fire_with(Event::Contact, user, def, || seen.with(Local::HitIndex, hit));
        }
        tally
    }

    /// False if a trigger prevents the hit.
    fn land(&mut self, sally: &Sally<'g>, target: UnitId, frame: &mut Frame<'g>, is_first: bool) -> bool {
        let Sally { user, def, strength, .. } = *sally;
        let chance = self.state.crit_chance(user, InPlay::new(def), frame, &mut self.dice);
        let chance = self.contested(CRIT_CHANCE, [user, target], chance, frame);
        let is_critical = self.dice.passes(Purpose::Crit, chance);
        frame[Local::Crit] =
            if is_critical { self.state.crit_multiplier(user, frame, &mut self.dice) } else { 1.0 };
        frame[Local::IsCrit] = truth(is_critical);
        let base = self.showing_terms([user, target], |it| it.state.volley_damage(user, frame, &mut it.dice));
        frame[Local::Subject] = base.into();
        let mut factor = strength / 100.0 * self.fire_in(Event::ModifyDamageDealt, user, def, frame);
        if self.hears(target, Event::ModifyDamageTaken) {
            let Some(taken) = self.modify_taken(target, frame.seen_by(target, Some(user))) else {
                return false;
            };
            factor *= taken;
        }
        if !self.state[target].is_active() {
            return false;
        }
        let damage = if factor == 1.0 { base } else { self.state.scale(base, factor, 1.0) };
        if is_critical {
            self.note(Note::Critical { target });
        }
        if O::READS_MESSAGES && is_first && (frame[Local::Effectiveness] - 1.0).abs() >= 1e-9 {
            self.tell_matchup(target, frame[Local::Effectiveness]);
        }
        let soaked = if def.is_unblockable { 0 } else { self.soak(target, damage) };
        self.dealt = self.dealt.saturating_add(damage - soaked);
        frame[Local::Subject] = self.wound(target, damage - soaked, soaked, &own_blow(sally)).into();
        self.drop_empty_barriers(target, soaked);
        if is_critical {
            self.fire(Event::TookCrit, target, || frame.seen_by(target, Some(user)));
        }
        self.fire_in(Event::Hit, user, def, frame);
        true
    }

    /// The `arc` effect.
    pub(super) fn arc(&mut self, first: UnitId, arc: &'g Arc, trigger: &Trigger, firing: &Firing<'_, 'g>) {
        let (status, blow) = (&self.game.statuses[arc.status], super::effects::blow(trigger, firing));
        let def = firing.frame.in_play.map_or(&self.game.blank_move, |it| it.def);
        let chain = self.list(|state, _, list| state.list_chain(first, status, def, arc.chains, list));
        self.walk(chain, |battle, unit| {
            let mut frame = *firing.frame;
            frame[Role::Recipient] = Some(unit);
            let most = arc.stacks.as_ref().map_or(i32::MAX, |most| math::whole(battle.eval(most, &frame)));
            let spent = battle.take_stacks(unit, status, most);
            let amount = math::whole(battle.eval(&arc.amount, &frame.with(Local::SPENT, spent)));
            if spent > 0 && amount > 0 && !battle.state[unit].is_fainted() {
                battle.dealt = battle.dealt.saturating_add(amount);
                battle.hurt(unit, amount, &blow);
            }
        });
    }
}

fn own_blow<'g>(&Sally { user, def, .. }: &Sally<'g>) -> Blow<'g> {
    Blow { source: user, in_play: Some(InPlay::new(def)), credit: Some(def), pierces: false }
}

//! Effective stats: the raw stat with its bonuses, times the stage multiplier and every modifier.

use std::cell::Cell;

use tiltyard_game::ir::{Species, Stages, StatId, math};

use crate::engine::{Detail, Dice, Expected, Frame, Seed, State, Unit, UnitId};

#[derive(Clone, Debug)]
pub struct StatValue {
    pub raw: f64,
    /// The stat points that went into it.
    pub points: i32,
    pub stage: i32,
    /// Whether the stage has changed since the last decay.
    pub is_fresh: bool,
    /// What `setStat` has put in place of the raw stat and its stage, or else NaN.
    pub stored: f64,
    /// The effective stat, or NaN when it must be worked out again.
    pub cached: Cell<f64>,
}

impl StatValue {
    #[inline]
    pub(crate) fn new(raw: f64, points: i32) -> Self {
        Self { raw, points, stage: 0, is_fresh: false, stored: f64::NAN, cached: Cell::new(f64::NAN) }
    }

    #[inline]
    pub(crate) fn set_stage(&mut self, stage: i32) {
        (self.stage, self.stored) = (stage, f64::NAN);
    }
}

impl Unit<'_> {
    /// To be called whenever its stats, stages, types, moves, statuses or item change, or the fields do.
    #[inline]
    pub(crate) fn clear_caches(&self) {
        self.changes.set(self.changes.get().wrapping_add(1));
        self.stats.iter().for_each(|stat| stat.cached.set(f64::NAN));
    }

    #[inline]
    pub(crate) fn clear_stages(&mut self) {
        self.stats.iter_mut().for_each(|stat| *stat = StatValue::new(stat.raw, stat.points));
        self.clear_caches();
    }
}

impl<'g> State<'g> {
    #[inline(always)]
    pub fn stat(&self, unit: UnitId, stat: StatId) -> f64 {
        let cached = self[unit].stats[stat].cached.get();
        if cached.is_nan() {
            return self.stat_uncached(unit, stat);
        }
        debug_assert_eq!(cached, self.work_out_stat(unit, stat), "a cached stat is stale");
        cached
    }

    #[inline(always)]
    pub fn speed(&self, unit: UnitId) -> f64 {
        self.stat(unit, self.game.rules.stats.speed)
    }

    #[inline(never)]
    fn stat_uncached(&self, unit: UnitId, stat: StatId) -> f64 {
        let own = &self[unit].stats[stat];
        if own.stage != 0
            || !own.stored.is_nan()
            || (self[unit].passives.modified | self.fields.modified).may_have(stat)
            || !self.game.rules.stats.stages.is_neutral_at_zero
        {
            return self.stat_modified(unit, stat);
        }
        own.cached.set(own.raw + 0.0);
        own.raw + 0.0
    }

    #[inline(never)]
    fn stat_modified(&self, unit: UnitId, stat: StatId) -> f64 {
        let (value, is_steady) = self.with_steadiness(|| self.work_out_stat(unit, stat));
        if is_steady {
            self[unit].stats[stat].cached.set(value);
        }
        value
    }

    fn work_out_stat(&self, id: UnitId, stat: StatId) -> f64 {
        let (unit, mut value) = (&self[id], self.before_modifiers(id, stat));
        let is_modified = (unit.passives.modified | self.fields.modified).may_have(stat);
        for (passive, instance) in is_modified.then(|| self.passives(id)).into_iter().flatten() {
            if let Some(modifier) = passive.modifiers.iter().find(|modifier| modifier.stat == stat) {
                let mut frame = Frame::between(id, None);
                instance.into_iter().for_each(|instance| frame.set_instance(instance));
                value *= self.eval(&modifier.factor, &frame, &mut Expected);
            }
        }
        if value > 0.0 { value } else { 0.0 }
    }

    /// The value that is stored for a stat, or else the raw stat with its bonuses and its stage.
    pub(crate) fn before_modifiers(&self, id: UnitId, stat: StatId) -> f64 {
        let own = &self[id].stats[stat];
        if !own.stored.is_nan() {
            return own.stored;
        }
        let value = self.with_bonuses(id, stat, [0.0; 2]);
        if stat == self.game.rules.stats.hp { value } else { value * self.stage_multiplier(own.stage) }
    }

    /// A raw stat, as the newest status with a base value for it makes it.
    fn raw_in_form(&self, id: UnitId, stat: StatId) -> f64 {
        let (unit, own) = (&self[id], &self[id].stats[stat]);
        let mut bases = unit.statuses.iter().flat_map(|held| &held.def.base_stats);
        let Some(&(_, base)) = bases.rfind(|(of, _)| *of == stat) else { return own.raw };
        let detail = Detail::RawStat { base, peak: base, level: unit.identity.level, points: own.points };
        self.stat_formula(unit.identity.species, stat, detail).max(0.0)
    }

    /// What the stat formulas and a species' factor make of the numbers in `detail`.
    pub(crate) fn stat_formula(&self, species: &Species, stat: StatId, detail: Detail) -> f64 {
        let formula =
            self.game.stats[stat].formula.as_ref().unwrap_or(&self.game.rules.stats.default_formula);
        let value = self.eval(formula, &Frame::empty().about(detail), &mut Expected);
        let factor = species.stat_factors.iter().find(|(of, _)| *of == stat);
        factor.map_or(value, |(_, factor)| math::floor(value * factor))
    }

    /// A raw stat with the bonuses of its holder's statuses, and a further `flat` and `share`.
    pub fn with_bonuses(&self, id: UnitId, stat: StatId, [mut flat, mut share]: [f64; 2]) -> f64 {
        for held in &self[id].statuses {
            for (_, bonus) in held.def.bonuses.iter().filter(|(own, _)| *own == stat) {
                let [more_flat, more_share] =
                    bonus.map(|each| f64::from(each) * f64::from(held.instance.stacks));
                (flat, share) = (flat + more_flat, share + more_share);
            }
        }
        let base = self.raw_in_form(id, stat);
        match &self.game.stats[stat].bonus_formula {
            _ if flat == 0.0 && share == 0.0 => base,
            Some(formula) => {
                self.eval(formula, &Frame::empty().about(Detail::Bonus { base, flat, share }), &mut Expected)
            }
            None => (base + flat) * (100.0 + share) / 100.0,
        }
    }

    pub fn stage_multiplier(&self, stage: i32) -> f64 {
        let stages = &self.game.rules.stats.stages;
        let tabled = usize::try_from(stage.saturating_add(Stages::WINDOW))
            .ok()
            .and_then(|at| *stages.tabled.get(at)?);
        let multiplier = tabled.unwrap_or_else(|| {
            // Dice in this formula give each stage one value, the same in every battle.
            let mut dice = Dice::new(Seed::new(stage.into()).stream(0));
            self.eval(&stages.multiplier, &Frame::empty().about(Detail::Stage(stage)), &mut dice)
        });
        if multiplier.is_nan() { 1.0 } else { multiplier }
    }
}

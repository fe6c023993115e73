//! The numbers of a hit: its chances, and the damage formula with its rounding. Each is written once. A battle works
//! it out with the dice, and an estimate with `Expected`.

use tiltyard_game::ir::{
    CategoryId, DamageRules, DamageStep, Expr, FieldRule, Local, Move, StatStep, TypeId, math,
};
use tiltyard_syntax::formula::truth;

use crate::engine::dice::Randomness;
use crate::engine::triggers::values::{CRIT_CHANCE, HIT_CHANCE};
use crate::engine::{Expected, Frame, InPlay, State, UnitId};

impl<'g> Frame<'g> {
    /// Makes a strike's frame that of its first hit, at that power and not critical.
    #[inline]
    pub(crate) fn set_first_hit(&mut self, def: &'g Move, power: f64) {
        self.in_play = Some(InPlay { power, ..InPlay::new(def) });
        (self[Local::Power], self[Local::HitIndex], self[Local::Crit]) = (power, 1.0, 1.0);
    }

    #[inline(always)]
    pub(crate) fn is_crit(&self) -> bool {
        self[Local::IsCrit] > 0.0
    }

    /// With the multiplier if the hit is critical.
    #[inline(always)]
    pub(crate) fn set_crit(&mut self, multiplier: Option<f64>) {
        (self[Local::Crit], self[Local::IsCrit]) = (multiplier.unwrap_or(1.0), truth(multiplier.is_some()));
    }
}

/// A critical hit, as an estimate sees it.
#[derive(Clone, Copy)]
pub(crate) struct ExpectedCrit {
    pub chance: f64,
    pub multiplier: f64,
}

impl ExpectedCrit {
    /// The mean of the variable `crit`.
    #[inline]
    pub fn mean(self) -> f64 {
        1.0 + self.chance * (self.multiplier - 1.0)
    }
}

impl<'g> State<'g> {
    /// The frame of a strike, with the match-up filled in.
    #[inline(always)]
    pub fn strike_frame(
        &self,
        user: UnitId,
        target: UnitId,
        in_play: InPlay<'g>,
        targets: usize,
    ) -> Frame<'g> {
        let effectiveness = match &in_play.def.effectiveness {
            None => self[target].matchup(in_play.element),
            Some(formula) => self.own_effectiveness(formula, [user, target], in_play, targets),
        };
        self.strike_frame_with(effectiveness, [user, target], in_play, targets)
    }

    /// Nothing borrows the frame here, so it is written in its place and not copied there.
    #[inline(always)]
    fn strike_frame_with(
        &self,
        effectiveness: f64,
        [user, target]: [UnitId; 2],
        in_play: InPlay<'g>,
        targets: usize,
    ) -> Frame<'g> {
        let same_type = in_play.element.is_some_and(|element| self[user].types().contains(&element));
        Frame::of_move(user, Some(target), in_play)
            .with(Local::Effectiveness, effectiveness)
            .with(Local::SameType, truth(same_type))
            .with(Local::Targets, targets as u32)
    }

    #[cold]
    #[inline(never)]
    fn own_effectiveness(
        &self,
        formula: &Expr,
        [user, target]: [UnitId; 2],
        in_play: InPlay<'g>,
        targets: usize,
    ) -> f64 {
        let frame =
            self.strike_frame_with(self[target].matchup(in_play.element), [user, target], in_play, targets);
        self.eval(formula, &frame, &mut Expected).max(0.0)
    }

    /// Those for the frame's move, unless an `attack` effect has made it another.
    #[inline(always)]
    fn damage_rules(&self, frame: &Frame<'g>) -> &'g DamageRules {
        match frame.in_play {
            Some(InPlay { def, element, category, is_attack_effect: false, .. })
                if (element, category) == (def.element, def.category) =>
            {
                self.game.damage_rules_for(def)
            }
            _ => &self.game.rules.damage,
        }
    }

    /// What an `attack` effect strikes with. A type or category that it does not name is `current`'s.
    #[inline]
    pub fn attack_in_play(
        &self,
        current: InPlay<'g>,
        power: f64,
        (element, category): (Option<TypeId>, Option<CategoryId>),
    ) -> InPlay<'g> {
        let inherited = Some(current.category).filter(|&own| self.game.categories[own].stats.is_some());
        let category = category.or(inherited).unwrap_or(self.game.blank_move.category);
        InPlay { element: element.or(current.element), category, power, ..current }
    }

    /// A move's power formula; never negative or NaN.
    #[inline(always)]
    pub(crate) fn power(&self, def: &Move, frame: &Frame<'g>, randomness: &mut impl Randomness) -> f64 {
        let Some(power) = &def.power else { return 0.0 };
        let power = if let &Expr::Const(power) = power {
            power
        } else if self.game.rules.terms.is_empty() {
            self.eval(power, frame, randomness)
        } else {
            // A term that it reads may read `move.power`, which is 0 here.
            let mut frame = *frame;
            frame.in_play.iter_mut().for_each(|in_play| in_play.power = 0.0);
            self.eval(power, &frame, randomness)
        };
        if power > 0.0 { power } else { 0.0 }
    }

    /// How many times a move hits; at least 1.
    #[inline(always)]
    pub(crate) fn hit_count(&self, def: &Move, frame: &Frame<'g>, randomness: &mut impl Randomness) -> i32 {
        math::whole(self.eval(&def.hits, frame, randomness)).max(1)
    }

    /// Before any trigger, for two between whom accuracy counts.
    #[inline(always)]
    pub(crate) fn hit_chance(
        &self,
        user: UnitId,
        def: &Move,
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        if def.accuracy.is_none() {
            return 1.0;
        }
        self.eval_rule(
            FieldRule::HitChance,
            &self.game.damage_rules_for(def).hit_chance,
            user,
            frame,
            randomness,
        )
    }

    /// From 0 to 1, after what triggers would make of it. `frame` is a strike's.
    #[inline]
    pub fn expected_hit_chance(&self, user: UnitId, target: UnitId, def: &Move, frame: &Frame<'g>) -> f64 {
        if !self.can_miss(user, target) {
            return 1.0;
        }
        self.expected_chance(
            HIT_CHANCE,
            [user, target],
            def,
            self.hit_chance(user, def, frame, &mut Expected),
            frame,
        )
    }

    /// Before any trigger.
    #[inline(always)]
    pub(crate) fn crit_chance(
        &self,
        user: UnitId,
        def: &Move,
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        let base = self.eval_rule(
            FieldRule::CritChance,
            &self.damage_rules(frame).crit_chance,
            user,
            frame,
            randomness,
        );
        let Some(bonus) = &def.crit_bonus else { return base };
        base + self.eval(bonus, frame, randomness)
    }

    /// From 0 to 1, after what triggers would make of it.
    #[inline(always)]
    pub(crate) fn expected_crit_chance(
        &self,
        user: UnitId,
        target: UnitId,
        def: &Move,
        frame: &Frame<'g>,
    ) -> f64 {
        self.expected_chance(
            CRIT_CHANCE,
            [user, target],
            def,
            self.crit_chance(user, def, frame, &mut Expected),
            frame,
        )
    }

    #[inline]
    pub(crate) fn crit_multiplier(
        &self,
        user: UnitId,
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        self.eval_rule(
            FieldRule::CritMultiplier,
            &self.game.rules.damage.crit_multiplier,
            user,
            frame,
            randomness,
        )
    }

    #[inline(always)]
    pub(crate) fn expected_crit(
        &self,
        user: UnitId,
        target: UnitId,
        def: &Move,
        frame: &Frame<'g>,
    ) -> ExpectedCrit {
        let chance = self.expected_crit_chance(user, target, def, frame);
        let multiplier = if chance > 0.0 { self.crit_multiplier(user, frame, &mut Expected) } else { 1.0 };
        ExpectedCrit { chance, multiplier }
    }

    /// The attacking and the defending stat, if the category deals damage.
    #[inline]
    pub(crate) fn opposed_stats(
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

    /// A defending stat after `ignoreDefense`.
    #[inline(always)]
    pub(crate) fn after_ignore_defense(
        &self,
        defense: f64,
        def: &Move,
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        let Some(percent) = &def.ignore_defense else { return defense };
        let ignored = math::within(self.eval(percent, frame, randomness), 100.0);
        (defense * (1.0 - ignored / 100.0)).max(defense.min(1.0))
    }

    /// The damage formula that is in force for a user: a field's, or else the rules'.
    pub(crate) fn damage_formula(&self, user: UnitId) -> &'g Expr {
        let of_field = self.fields.newest_with(FieldRule::Damage, self[user].side);
        of_field.map_or(&self.game.rules.damage.formula, |(_, formula)| formula)
    }

    /// The damage formula times `multiplier`, rounded down, and at least the minimum. `frame` has the hit's numbers.
    #[inline(always)]
    pub(crate) fn formula_damage(
        &self,
        user: UnitId,
        frame: &Frame<'g>,
        multiplier: f64,
        randomness: &mut impl Randomness,
    ) -> i32 {
        let rules = self.damage_rules(frame);
        let damage = if rules.has_steps {
            self.damage_in_steps(rules, user, *frame, randomness)
        } else {
            self.eval_rule(FieldRule::Damage, &rules.formula, user, frame, randomness)
        };
        if multiplier == 1.0 {
            return math::whole(damage).max(rules.min);
        }
        std::hint::cold_path();
        math::whole(damage * multiplier + math::ROUNDING_MARGIN).max(rules.min)
    }

    /// The damage formula, between the steps that come before it and after it.
    #[inline(never)]
    fn damage_in_steps(
        &self,
        rules: &DamageRules,
        user: UnitId,
        mut frame: Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        for StatStep { condition, attack, defense } in &rules.before {
            if condition.as_ref().is_none_or(|condition| self.holds(condition, &frame, randomness)) {
                let mut value = |formula: &Option<Expr>, local| {
                    formula.as_ref().map_or(frame[local], |formula| self.eval(formula, &frame, randomness))
                };
                (frame[Local::Attack], frame[Local::Defense]) =
                    (value(attack, Local::Attack), value(defense, Local::Defense));
            }
        }
        frame[Local::Damage] = self.eval_rule(FieldRule::Damage, &rules.formula, user, &frame, randomness);
        for DamageStep { condition, damage } in &rules.after {
            if condition.as_ref().is_none_or(|condition| self.holds(condition, &frame, randomness)) {
                frame[Local::Damage] = self.eval(damage, &frame, randomness);
            }
        }
        frame[Local::Damage]
    }

    /// `damage × factor / per`, rounded down, and at least the minimum; 0 unless `factor` is positive.
    #[cold]
    #[inline(never)]
    pub(crate) fn scale(&self, damage: i32, factor: f64, per: f64) -> i32 {
        if damage > 0 && factor > 0.0 {
            math::whole(f64::from(damage) * factor / per + math::ROUNDING_MARGIN)
                .max(self.game.rules.damage.min)
        } else {
            0
        }
    }
}

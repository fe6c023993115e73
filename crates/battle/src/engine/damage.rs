//! The numbers of a hit: its chances, and the damage formula with its rounding. The battle rolls
//! them, and an AI takes their expected values.

use tiltyard_game::ir::{CategoryId, FieldRule, HitType, Local, LocalText, Move, TypeId, math};
use tiltyard_syntax::formula::truth;

use super::dice::{Dice, Expected, Luck};
use super::{Frame, InPlay, State, UnitId};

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
        let same_type = in_play.element.is_some_and(|element| self[user].types().contains(&element));
        let mut frame = Frame::of_move(user, Some(target), in_play);
        frame[Local::Effectiveness] = self[target].matchup(in_play.element);
        frame[Local::SameType] = truth(same_type);
        frame[Local::Targets] = (targets as u32).into();
        frame
    }

    /// What an `attack` effect strikes with. A type or category that it does not name is `current`'s.
    pub fn attack_in_play(
        &self,
        current: InPlay<'g>,
        power: f64,
        (element, category): (Option<TypeId>, Option<CategoryId>),
    ) -> InPlay<'g> {
        let inherited = Some(current.category).filter(|&it| self.game.categories[it].stats.is_some());
        let category = category.or(inherited).unwrap_or(self.game.blank_move.category);
        InPlay { element: element.or(current.element), category, power, ..current }
    }

    #[inline(always)]
    pub fn hit_chance(
        &self,
        user: UnitId,
        target: UnitId,
        def: &Move,
        frame: &Frame<'g>,
        luck: &mut impl Luck,
    ) -> f64 {
        if def.accuracy.is_none() || (self[user].side == self[target].side && !self.game.rules.is_volley) {
            return 1.0;
        }
        let tabled = def.hit_chance.filter(|_| !self.field_rules.has(FieldRule::HitChance));
        tabled.unwrap_or_else(|| {
            self.ruled(FieldRule::HitChance, &self.game.rules.hit_chance, user, frame, luck)
        })
    }

    #[inline(always)]
    pub(super) fn crit_chance(
        &self,
        user: UnitId,
        in_play: InPlay,
        frame: &Frame<'g>,
        luck: &mut impl Luck,
    ) -> f64 {
        let base = self.ruled(FieldRule::CritChance, &self.game.rules.crit_chance, user, frame, luck);
        let Some(bonus) = &in_play.def.crit_bonus else { return base };
        base + self.eval(bonus, frame, luck)
    }

    pub fn crit_multiplier(&self, user: UnitId, frame: &Frame<'g>, luck: &mut impl Luck) -> f64 {
        self.ruled(FieldRule::CritMultiplier, &self.game.rules.crit_multiplier, user, frame, luck)
    }

    /// Tries the hit types in order, and sets the frame for the one that comes up. Gives it and its multiplier.
    #[inline(never)]
    pub(super) fn roll_hit_type(&self, frame: &mut Frame<'g>, dice: &mut Dice) -> (Option<&'g HitType>, f64) {
        let comes_up = |hit_type: &&HitType| {
            let percent = self.eval(&hit_type.chance, frame, dice);
            dice.comes_up(hit_type.id, percent / 100.0)
        };
        let Some(hit_type) = self.game.rules.hit_types.iter().find(comes_up) else { return (None, 1.0) };
        if hit_type.cancels_crit {
            (frame[Local::Crit], frame[Local::IsCrit], frame[Local::CRITS]) = (1.0, 0.0, 0.0);
        }
        let multiplier = self.hit_type_multiplier(hit_type, frame, dice);
        frame.texts[LocalText::Subject as usize] = hit_type.id;
        (Some(hit_type), multiplier)
    }

    fn hit_type_multiplier(&self, hit_type: &HitType, frame: &Frame<'g>, luck: &mut impl Luck) -> f64 {
        let multiplier = self.eval(&hit_type.multiplier, frame, luck);
        if multiplier.is_nan() { 1.0 } else { multiplier.max(0.0) }
    }

    /// The damage formula times `multiplier`, rounded down, and at least the minimum.
    #[inline(always)]
    pub(super) fn base_damage(
        &self,
        user: UnitId,
        target: UnitId,
        in_play: InPlay<'g>,
        frame: &mut Frame<'g>,
        multiplier: f64,
        luck: &mut impl Luck,
    ) -> i32 {
        let rules = &self.game.rules;
        let Some((attack, defense)) = self.game.categories[in_play.category].stats else { return 0 };
        let defense = self.pierced(self.stat(target, defense), in_play.def, frame, luck);
        (frame[Local::Attack], frame[Local::Defense]) = (self.stat(user, attack), defense);
        let damage = self.ruled(FieldRule::Damage, &rules.damage, user, frame, luck);
        math::whole(if multiplier == 1.0 { damage } else { damage * multiplier + math::ROUNDING_MARGIN })
            .max(rules.min_damage)
    }

    /// A defending stat after `ignoreDefense`.
    #[inline(always)]
    pub(super) fn pierced(&self, defense: f64, def: &Move, frame: &Frame<'g>, luck: &mut impl Luck) -> f64 {
        let Some(percent) = &def.ignore_defense else { return defense };
        let ignored = math::within(self.eval(percent, frame, luck), 100.0);
        (defense * (1.0 - ignored / 100.0)).max(defense.min(1.0))
    }

    /// Roughly one use of a move that lands: with no crit, and no trigger.
    pub fn plain_damage(&self, user: UnitId, target: UnitId, def: &'g Move) -> f64 {
        let mut frame = self.strike_frame(user, target, InPlay::new(def), 1);
        let (hits, power) =
            (self.eval(&def.hits, &frame, &mut Expected).max(1.0), self.power(def, &frame, &mut Expected));
        if power == 0.0 || frame[Local::Effectiveness] <= 0.0 {
            return 0.0;
        }
        let in_play = InPlay { power, ..InPlay::new(def) };
        (frame.in_play, frame[Local::Power], frame[Local::Crit]) = (Some(in_play), power, 1.0);
        (frame[Local::HitIndex], frame[Local::HitCount]) = (1.0, hits);
        f64::from(self.base_damage(user, target, in_play, &mut frame, 1.0, &mut Expected))
            * if self.game.rules.one_blow { 1.0 } else { hits }
    }

    /// `damage × factor / per`, rounded down, and at least the minimum; 0 unless `factor` is positive.
    #[cold]
    #[inline(never)]
    pub(super) fn scale(&self, damage: i32, factor: f64, per: f64) -> i32 {
        if damage > 0 && factor > 0.0 {
            math::whole(f64::from(damage) * factor / per + math::ROUNDING_MARGIN)
                .max(self.game.rules.min_damage)
        } else {
            0
        }
    }

    /// The mean damage of one hit that lands, before the modify events. `frame` is a strike's,
    /// with the hit's number and power set.
    pub fn expected_damage(&self, user: UnitId, target: UnitId, frame: &mut Frame<'g>) -> f64 {
        let Some(in_play) = frame.in_play.filter(|it| it.power > 0.0 && frame[Local::Effectiveness] > 0.0)
        else {
            return 0.0;
        };
        frame[Local::Power] = in_play.power;
        let chance = self.foreseen_crit_chance(user, target, in_play, frame);
        let on_crit = if chance > 0.0 { self.crit_multiplier(user, frame, &mut Expected) } else { 1.0 };
        let crit = 1.0 + chance * (on_crit - 1.0);
        let mut multiplier = 1.0;
        if !self.game.rules.hit_types.is_empty() {
            let [critical, usual] = self.expected_factors(frame, on_crit);
            let mean = chance * critical + (1.0 - chance) * usual;
            multiplier = Some(mean / crit).filter(|scale| crit > 0.0 && scale.is_finite()).unwrap_or(1.0);
        }
        (frame[Local::Crit], frame[Local::IsCrit]) = (crit, 0.0);
        frame[Local::CRITS] = chance * frame[Local::HitCount];
        self.base_damage(user, target, in_play, frame, multiplier, &mut Expected).into()
    }

    /// The mean of the crit and hit type multipliers together, with a critical roll and without.
    fn expected_factors(&self, frame: &mut Frame<'g>, on_crit: f64) -> [f64; 2] {
        let (mut means, mut left) = ([0.0; 2], [1.0; 2]);
        for hit_type in &self.game.rules.hit_types {
            let mut read = |crit: Option<f64>| {
                (frame[Local::Crit], frame[Local::IsCrit]) = (crit.unwrap_or(1.0), truth(crit.is_some()));
                let chance = math::within(self.eval(&hit_type.chance, frame, &mut Expected) / 100.0, 1.0);
                if hit_type.cancels_crit {
                    (frame[Local::Crit], frame[Local::IsCrit]) = (1.0, 0.0);
                }
                (chance, self.hit_type_multiplier(hit_type, frame, &mut Expected))
            };
            let usual = read(None);
            let critical = if hit_type.reads_crit { read(Some(on_crit)) } else { usual };
            let kept = [if hit_type.cancels_crit { 1.0 } else { on_crit }, 1.0];
            for (at, (chance, multiplier)) in [critical, usual].into_iter().enumerate() {
                let share = left[at] * chance;
                means[at] += share * kept[at] * multiplier;
                left[at] -= share;
            }
        }
        [means[0] + left[0] * on_crit, means[1] + left[1]]
    }
}

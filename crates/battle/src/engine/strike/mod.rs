//! What a move does to one target. The rules choose one [`Sequence`] of steps for that, and each has a file.
//! All are made of the same parts: `numbers` works out the chances and the damage, and `steps` rolls and deals them.

#![deny(clippy::wildcard_enum_match_arm)]

pub(crate) mod hits;
mod numbers;
mod steps;
pub(crate) mod volley;

use tiltyard_game::ir::{Expr, Local, Move};
use tiltyard_game::vocabulary::Strike;

use super::formulas::memo::{EstimateKind, Subject};
use super::moves::MoveUse;
use super::{Battle, Chooser, Detail, Dice, Expected, Frame, InPlay, Moment, Observer, State, UnitId};

/// One variant of [`Strike`]: how it is played, and how it is estimated.
trait Sequence {
    /// Whether a move is rolled for accuracy against its user's own side too.
    fn can_miss_allies(&self) -> bool;

    fn strike<'g>(
        &self,
        battle: &mut Battle<'g, impl Chooser, impl Observer>,
        move_use: &MoveUse<'g>,
        target: UnitId,
        aim: Aim,
    ) -> StrikeOutcome;

    /// The damage formula for a first hit that is not critical, with no trigger run. `frame` is set for that hit, and
    /// is left with every variable of the formula.
    fn first_hit_damage<'g>(
        &self,
        state: &State<'g>,
        user_and_target: [UnitId; 2],
        def: &'g Move,
        frame: &mut Frame<'g>,
        dice: &mut Dice,
    ) -> i32;

    /// As [`State::expected_damage`]. `frame` has the count of hits.
    fn expected_damage<'g>(
        &self,
        state: &State<'g>,
        user_and_target: [UnitId; 2],
        def: &'g Move,
        frame: &mut Frame<'g>,
    ) -> (f64, f64);
}

/// Evaluates `$body` with the game's own sequence. It is a macro so that each call is direct, and can be inlined.
macro_rules! with_sequence {
    ($game:expr, |$sequence:ident| $body:expr) => {
        match $game.rules.strike {
            Strike::Hits => {
                let $sequence = hits::Hits;
                $body
            }
            Strike::Volley => {
                let $sequence = volley::Volley;
                $body
            }
        }
    };
}

/// How a monster came to be a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Direct,
    /// It stands in the move's pattern.
    Splash,
    /// It was drawn for one hit of a move that aims each hit anew. `hit` counts from 1.
    Scattered {
        hit: i32,
        hits: i32,
    },
}

/// What a move has done to one target.
#[derive(Clone, Copy, Debug, Default)]
pub struct StrikeOutcome {
    pub damage: i32,
    pub landed: bool,
    pub parried: bool,
}

impl StrikeOutcome {
    #[inline]
    pub(crate) fn landed(damage: i32) -> Self {
        Self { damage, landed: true, parried: false }
    }

    #[inline]
    pub(crate) fn add(&mut self, more: Self) {
        self.damage = self.damage.saturating_add(more.damage);
        self.landed |= more.landed;
        self.parried |= more.parried;
    }
}

impl Frame<'_> {
    /// For an event at the end of a strike.
    #[inline]
    pub(crate) fn with_outcome(
        self,
        StrikeOutcome { damage, landed, parried }: StrikeOutcome,
        is_aim: bool,
    ) -> Self {
        self.with(Local::Damage, damage).about(Detail::Strike { is_aim, landed, parried })
    }
}

/// What a move would do to one target, on average.
#[derive(Clone, Copy, Debug)]
pub struct StrikeEstimate {
    pub effectiveness: f64,
    /// The chance that the target neither prevents nor reflects it.
    pub unstopped: f64,
    pub hit_chance: f64,
    /// Of all its hits, if it lands.
    pub damage: f64,
    pub hits: f64,
}

/// The figures of the first hit of a move, before any trigger.
#[derive(Debug)]
pub struct FirstHit<'g> {
    pub hit_chance: f64,
    pub crit_chance: f64,
    pub crit_multiplier: f64,
    /// The damage formula that is in force.
    pub formula: &'g Expr,
    /// For a hit that is not critical.
    pub damage: i32,
    /// With every variable of the damage formula.
    pub frame: Frame<'g>,
}

impl<'g> State<'g> {
    /// Whether accuracy counts between these two.
    #[inline(always)]
    fn can_miss(&self, user: UnitId, target: UnitId) -> bool {
        self[user].side != self[target].side
            || (self.game.rules.damage.misses_allies && user != target)
            || with_sequence!(self.game, |sequence| sequence.can_miss_allies())
    }

    /// The mean damage of all the hits of a move that lands on one target, and their number. `frame` is a strike's,
    /// and is left as that of a hit.
    #[inline]
    fn expected_damage(
        &self,
        user: UnitId,
        target: UnitId,
        def: &'g Move,
        frame: &mut Frame<'g>,
    ) -> (f64, f64) {
        frame[Local::HitCount] = self.eval(&def.hits, frame, &mut Expected).max(1.0);
        with_sequence!(self.game, |sequence| sequence.expected_damage(self, [user, target], def, frame))
    }

    /// `targets` is how many the move has. `hit_frame` is set to the frame of its last hit, or else of the strike.
    #[inline(always)]
    pub fn estimate_strike(
        &self,
        [user, target]: [UnitId; 2],
        def: &'g Move,
        targets: usize,
        hit_frame: Option<&mut Frame<'g>>,
    ) -> StrikeEstimate {
        let subject = Subject { def, kind: EstimateKind::Strike { targets: targets as u32 } };
        let work =
            |hit_frame: Option<&mut Frame<'g>>| self.strike_figures([user, target], def, targets, hit_frame);
        let [effectiveness, unstopped, hit_chance, damage, hits] =
            self.remembered([user, target], subject, hit_frame, work);
        StrikeEstimate { effectiveness, unstopped, hit_chance, damage, hits }
    }

    fn strike_figures(
        &self,
        [user, target]: [UnitId; 2],
        def: &'g Move,
        targets: usize,
        hit_frame: Option<&mut Frame<'g>>,
    ) -> [f64; 5] {
        let mut frame = self.strike_frame(user, target, InPlay::new(def), targets);
        let unstopped = self.chance_not_stopped(user, target, def, &frame);
        let hit_chance = self.expected_hit_chance(user, target, def, &frame);
        let (damage, hits) =
            if def.deals_damage { self.expected_damage(user, target, def, &mut frame) } else { (0.0, 1.0) };
        if let Some(hit_frame) = hit_frame {
            *hit_frame = frame;
        }
        [frame[Local::Effectiveness], unstopped, hit_chance, damage, hits]
    }

    /// The mean over a monster's damaging moves of the share of the target's HP that one takes, by `rough_damage`.
    pub fn usual_share(&self, user: UnitId, target: UnitId) -> Option<f64> {
        let work = |_: Option<&mut Frame<'g>>| {
            let (mut sum, mut count) = (0.0, 0.0);
            for def in self[user].plain_moves().filter(|def| def.deals_damage) {
                sum +=
                    (self.rough_damage(user, target, def) / f64::from(self[target].health.max_hp)).min(1.0);
                count += 1.0;
            }
            [sum, count, 0.0, 0.0, 0.0]
        };
        let subject = Subject { def: &self.game.blank_move, kind: EstimateKind::Turn };
        let [sum, count, ..] = self.remembered([user, target], subject, None, work);
        (count > 0.0).then(|| sum / count)
    }

    /// The chances are means; the rest goes by the dice.
    pub fn first_hit(&self, user: UnitId, def: &'g Move, target: UnitId, dice: &mut Dice) -> FirstHit<'g> {
        let mut struck = Vec::new();
        self.list_covered(user, def, Some(target), &mut Expected, &mut struck);
        let targets = struck.len().min(def.max_targets.unwrap_or(usize::MAX)).max(1);
        let mut frame = self.strike_frame(user, target, InPlay::new(def), targets);
        let hit_chance = self.expected_hit_chance(user, target, def, &frame);
        frame[Local::HitCount] = self.hit_count(def, &frame, dice).into();
        frame[Local::HitIndex] = 1.0;
        frame.set_first_hit(def, self.power(def, &frame, dice));
        let damage = with_sequence!(self.game, |sequence| sequence.first_hit_damage(
            self,
            [user, target],
            def,
            &mut frame,
            dice
        ));
        FirstHit {
            hit_chance,
            crit_chance: self.expected_crit_chance(user, target, def, &frame),
            crit_multiplier: self.crit_multiplier(user, &frame, &mut Expected),
            formula: self.damage_formula(user),
            damage,
            frame,
        }
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    #[inline(always)]
    pub(crate) fn strike(&mut self, move_use: &MoveUse<'g>, target: UnitId, aim: Aim) -> StrikeOutcome {
        self.reach(Moment::Strike { user: move_use.user, def: move_use.def.id, target });
        with_sequence!(self.game, |sequence| sequence.strike(self, move_use, target, aim))
    }
}

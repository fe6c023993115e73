//! The parts of a formula, each with what it comes to at the first hit.

use std::collections::HashMap;

use serde::Serialize;
use tiltyard_battle::engine::{Dice, Frame, Luck, Moment, Seed, State, Trace, UnitId, Walk};
use tiltyard_game::ir::{Expr, Local, Move, WrittenStep};
use tiltyard_syntax::source::Span;

use super::situation::Situation;
use super::trial::{Landing, Stretch, Trial, aim};
use crate::Error;

/// A part of a formula. The parts of a part follow it, one deeper.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub depth: usize,
    pub text: String,
    /// The least and the most.
    pub value: [f64; 2],
}

/// The first hit of a move as its formulas have it, whether or not it comes to be dealt.
pub(super) struct ByFormula {
    pub hit_chance: f64,
    pub crit_chance: f64,
    pub crit_multiplier: f64,
    pub power: [f64; 2],
    pub damage: [i32; 2],
    pub power_parts: Vec<Step>,
    pub damage_parts: Vec<Step>,
    /// Those of the steps before the damage formula, and of those after it.
    pub step_parts: [Vec<Step>; 2],
}

/// The least and the most of each part that was worked out.
type Ranges = HashMap<Span, [f64; 2]>;

impl<'g> Situation<'g> {
    pub fn by_formula(&self, def: &'g Move) -> Result<ByFormula, Error> {
        let (trace, (state, struck)) = (Trace::default(), self.at_strike(def)?);
        let (state, mut power, mut damage) = (state.traced(&trace), NO_RANGE, [i32::MAX, i32::MIN]);
        let ranges = self.ranges(&trace, |dice| {
            let hit = state.first_hit(self.user, def, struck, dice);
            power = widened(power, hit.frame[Local::Power]);
            damage = [damage[0].min(hit.damage), damage[1].max(hit.damage)];
        });
        let hit = state.first_hit(self.user, def, struck, &mut dice(Luck::Lowest, 0));
        let parts = |formula: Option<&Expr>| {
            let span = formula.and_then(Expr::span).filter(|_| def.deals_damage);
            span.map_or(Vec::new(), |span| self.steps(span, &ranges))
        };
        Ok(ByFormula {
            hit_chance: hit.hit_chance,
            crit_chance: if def.deals_damage { hit.crit_chance } else { 0.0 },
            crit_multiplier: hit.crit_multiplier,
            power,
            damage: if def.deals_damage { damage } else { [0; 2] },
            power_parts: parts(def.power.as_ref()),
            damage_parts: parts(Some(hit.formula)),
            step_parts: state.game.rules.damage.written_steps().map(|steps| {
                let steps = steps.iter().filter(|_| def.deals_damage);
                steps.flat_map(|step| self.parts_of_step(step, &ranges)).collect()
            }),
        })
    }

    /// The formula that was asked about, in the place of the damage formula if there is a move.
    pub fn answer(&self, formula: &Expr, def: Option<&'g Move>) -> Result<Vec<Step>, Error> {
        let trace = Trace::default();
        let (state, struck) =
            def.map_or_else(|| Ok((self.state.clone(), self.target)), |def| self.at_strike(def))?;
        let (state, mut value) = (state.traced(&trace), 0.0);
        let ranges = self.ranges(&trace, |dice| {
            let frame = def.map_or(Frame::between(self.user, Some(struck)), |def| {
                state.first_hit(self.user, def, struck, dice).frame
            });
            value = state.eval(formula, &frame, dice);
        });
        Ok(match formula {
            Expr::Probe(root) => self.steps(root.span, &ranges),
            _ => vec![Step { depth: 0, text: value.to_string(), value: [value; 2] }],
        })
    }

    /// The battle as a plain use is about to strike, and whom. If it never does, the situation.
    fn at_strike(&self, def: &'g Move) -> Result<(State<'g>, UnitId), Error> {
        let Self { ref state, user, target, .. } = *self;
        let struck = aim(state, user, def, target).unwrap_or(user);
        self.fighting(Trial { def, stretch: Stretch::Uses(1), landing: Some(Landing::PLAIN) }, |fighting| {
            fighting.battle.dice_mut().follow(Walk::new(Luck::Lowest, false, Seed::new(0)));
            fighting.battle.copy_state_at(Moment::Strike { user, def: def.id, target: struck });
            fighting.fight(Seed::new(0))?;
            Ok((fighting.battle.take_copied_state().unwrap_or_else(|| state.clone()), struck))
        })
    }

    /// Does the work with the lowest rolls, with the highest, and then with random ones.
    fn ranges(&self, trace: &Trace, mut work: impl FnMut(&mut Dice)) -> Ranges {
        let mut ranges = Ranges::new();
        let lucks = [Luck::Lowest, Luck::Highest].into_iter().chain((0..self.count).map(|_| Luck::Random));
        for (luck, index) in lucks.zip(0..) {
            let mut dice = dice(luck, index);
            work(&mut dice);
            for (span, reading) in trace.take() {
                let range = ranges.entry(span).or_insert([reading.last; 2]);
                *range = widened(*range, reading.last);
            }
            if dice.walk().is_some_and(|walk| !walk.has_rolled && !walk.has_skipped) {
                break;
            }
        }
        ranges
    }

    /// Its condition; and one deeper, if that ever held, what it sets.
    fn parts_of_step(&self, step: &WrittenStep, ranges: &Ranges) -> Vec<Step> {
        let condition = step.condition.and_then(|span| {
            Some(Step {
                depth: 0,
                text: format!("if {}", self.source_text(span)),
                value: *ranges.get(&span)?,
            })
        });
        let formulas = step.formulas.iter().flat_map(|&(name, span)| {
            self.steps(span, ranges).into_iter().map(move |part| Step {
                text: if part.depth == 0 { format!("{name} = {}", part.text) } else { part.text },
                depth: part.depth + usize::from(step.condition.is_some()),
                value: part.value,
            })
        });
        condition.into_iter().chain(formulas).collect()
    }

    fn steps(&self, formula: Span, ranges: &Ranges) -> Vec<Step> {
        let mut spans: Vec<_> = ranges.keys().copied().filter(|&span| formula.contains(span)).collect();
        spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        let mut around = Vec::<Span>::new();
        let steps = spans.into_iter().map(|span| {
            around.retain(|outer| outer.contains(span));
            around.push(span);
            Step { depth: around.len() - 1, text: self.source_text(span).into(), value: ranges[&span] }
        });
        steps.collect()
    }

    pub fn source_text(&self, span: Span) -> &str {
        &self.version.compiled.sources[span.file].text()[span.range()]
    }
}

const NO_RANGE: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

fn widened([low, high]: [f64; 2], value: f64) -> [f64; 2] {
    [low.min(value), high.max(value)]
}

fn dice(luck: Luck, index: u64) -> Dice {
    let seed = Seed::new(0).child(index);
    let mut dice = Dice::new(seed.stream(0));
    dice.follow(Walk::new(luck, false, seed));
    dice
}

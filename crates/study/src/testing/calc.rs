//! What one move does to one target. The figures come from the engine itself, on fixed dice.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use serde_json::Value;
use tiltyard_battle::engine::{
    Battle, Cause, Dice, FirstHit, Frame, Halt, Lineup, Note, Opening, Seed, State, Trace, UnitId, Watcher,
    Wording,
};
use tiltyard_compile::Input;
use tiltyard_game::ir::script::Tag;
use tiltyard_game::ir::suite::{FixedDice, FixedRolls, Scenario};
use tiltyard_game::ir::{Expr, Game, Local, Move, Sym, Tracing};
use tiltyard_game::vocabulary::{Event, Holder};
use tiltyard_player::{Level, Policies};
use tiltyard_syntax::source::Span;

use super::derivation::{Derivation, find_move};
use super::scenario::impossible_hp;
use super::{only_scenario, with_only_scenario};
use crate::{Error, Matchup, MatchupSpec, Version};

/// Uses with free rolls, which find the mean, and any extreme that the lowest and highest rolls miss.
pub const TRIES: u64 = 2000;

/// The runs of uses until a knockout, and the most uses in one.
const RUNS: u64 = 400;
pub const MAX_USES: u32 = 100;

#[derive(Debug, Serialize)]
pub struct Calculation {
    pub user: Combatant,
    pub target: Combatant,
    pub moves: Vec<MoveFigures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<Vec<Step>>,
}

#[derive(Debug, Serialize)]
pub struct Combatant {
    pub species: String,
    pub name: String,
    pub level: i32,
    pub ability: Option<String>,
    pub item: Option<String>,
    pub hp: i32,
    pub max_hp: i32,
    pub shield: i32,
}

#[derive(Debug, Serialize)]
pub struct MoveFigures {
    #[serde(rename = "move")]
    pub id: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub derived: Option<Derivation>,
    /// What this use takes, by resource.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, i32>,
    pub hit_chance: f64,
    pub crit_chance: f64,
    pub crit_multiplier: f64,
    /// Of a use that lands, with no critical hit, special hit or effect that is left to chance.
    pub damage: [i64; 2],
    pub mean_damage: f64,
    /// `None` if there can be no such hit.
    pub crit_damage: Option<[i64; 2]>,
    /// The damage under each hit type that can come up.
    pub hit_types: BTreeMap<String, [i64; 2]>,
    pub hits: [u32; 2],
    /// The fewest and the most such uses in a row; `None` where [`MAX_USES`] would not do.
    pub uses_to_knock_out: [Option<u32>; 2],
    /// The share of runs in which the fewest are enough, where they are not sure to be.
    pub knockout_chance: Option<f64>,
    /// The formula's own result for the first hit.
    pub formula_damage: [i32; 2],
    /// The abilities, items, statuses and fields that change it from there, and the move's own triggers.
    pub modifiers: Vec<String>,
    pub power: Vec<Step>,
    #[serde(rename = "terms")]
    pub formula_parts: Vec<Step>,
}

/// A part of a formula. The parts of a part follow it, one deeper.
#[derive(Debug, Serialize)]
pub struct Step {
    pub depth: usize,
    pub text: String,
    /// The least and the most.
    pub value: [f64; 2],
}

/// `setting` has the keys of a scenario, whose first monsters are the user and the target.
/// Without a move, it takes all of the user's, unless there is only a formula to work out.
pub fn calculate(input: &Input, setting: Value, wanted: Option<&str>) -> Result<Calculation, Error> {
    let version = with_only_scenario(input, "calc", setting, Tracing::Parts);
    let (game, scenario, trace) = (version.game()?, only_scenario(&version)?, Trace::default());
    let lineups = scenario.teams.each_ref().map(|team| Lineup::new(game, team));
    let calculator = Calculator { version: &version, game, scenario, lineups: &lineups, trace: &trace };
    let (state, _) = calculator.run(fixed_dice(None, false, Sym::EMPTY), 0, &game.blank_move, 0)?;
    impossible_hp(scenario, &state).next().map_or(Ok(()), |(why, _)| Err(Error::ImpossibleHp(why)))?;
    let [user, target] = user_and_target(&state)
        .filter(|both| both.iter().all(|&unit| state[unit].is_active()))
        .ok_or(Error::FaintedAtStart)?;

    let moves: Vec<_> = match wanted {
        Some(text) => vec![find_move(&state, user, text)?],
        None => state[user].plain_moves().filter(|_| game.question.is_none()).collect(),
    };
    let formula = game.question.as_ref().map(|question| {
        calculator.parts(question, |dice| {
            let frame = moves.first().map_or(Frame::between(user, Some(target)), |def| {
                state.first_hit(user, def, target, dice).frame
            });
            state.eval(question, &frame, dice)
        })
    });
    let moves = moves
        .into_iter()
        .map(|def| calculator.figures(&state, [user, target], def))
        .collect::<Result<_, _>>()?;
    Ok(Calculation { user: combatant(&state, user), target: combatant(&state, target), moves, formula })
}

fn user_and_target(state: &State) -> Option<[UnitId; 2]> {
    Some([state.tagged(Tag { team: 0, place: 0 })?, state.tagged(Tag { team: 1, place: 0 })?])
}

fn combatant(state: &State, id: UnitId) -> Combatant {
    let (unit, texts) = (&state[id], &state.game.texts);
    let [ability, item] =
        [unit.ability, unit.item].map(|held| held.map(|passive| texts[passive.label.id].into()));
    let (species, name) = (texts[unit.identity.species.id].into(), texts[unit.identity.names.plain].into());
    Combatant {
        species,
        name,
        level: unit.identity.level,
        ability,
        item,
        hp: unit.health.hp,
        max_hp: unit.health.max_hp,
        shield: unit.health.shield,
    }
}

fn fixed_dice(roll: Option<f64>, crit: bool, hit_type: Sym) -> FixedDice {
    let [always, never] = [0.0, 1.0].map(|chance| vec![Some(chance)]);
    let crit = if crit { always.clone() } else { never.clone() };
    let rolls = FixedRolls {
        hit: always.clone(),
        crit,
        chance: never,
        roll: vec![roll],
        tie: always.clone(),
        target: always,
    };
    FixedDice { rolls, hit_type: Some(hit_type) }
}

struct Calculator<'a, 'g> {
    version: &'g Version,
    game: &'g Game,
    scenario: &'g Scenario,
    lineups: &'a [Lineup<'g>; 2],
    trace: &'g Trace,
}

/// What some uses of a move did to the target.
#[derive(Default)]
struct UseResult {
    running: Vec<Cause>,
    /// The hit type that `is_special` is about.
    wanted: Option<Sym>,
    damage: i64,
    hits: u32,
    is_special: bool,
    /// How many uses it took, if the target fainted.
    knockout: Option<u32>,
    modifiers: Vec<(Holder, Sym)>,
}

impl Watcher for UseResult {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, _: Option<Wording<'g>>) {
        self.is_special |=
            matches!(note, Note::SpecialHit { hit_type, .. } if self.wanted == Some(hit_type.id));
        if let Note::Damaged { unit, lost, absorbed, overkill, source, .. } = note
            && user_and_target(state) == Some([source, unit])
            && self.running.first().is_some_and(|cause| cause.event.is_none())
        {
            self.damage += i64::from(lost) + i64::from(absorbed) + i64::from(overkill);
            self.hits += 1;
        }
    }

    fn enter(&mut self, cause: Cause) {
        let modifier = (cause.holder, cause.label.id);
        if matches!(cause.event, Some(Event::ModifyDamageDealt | Event::ModifyDamageTaken))
            && !self.modifiers.contains(&modifier)
        {
            self.modifiers.push(modifier);
        }
        self.running.push(cause);
    }

    fn leave(&mut self) {
        self.running.pop();
    }
}

impl<'g> Calculator<'_, 'g> {
    /// The state after that many uses, or after fewer if either monster has gone.
    fn run(
        &self,
        fixed: FixedDice,
        seed: i64,
        def: &'g Move,
        uses: u32,
    ) -> Result<(State<'g>, UseResult), Error> {
        let (mut policies, mut result) = (
            Policies::new([Level::FirstUsable; 2]),
            UseResult { wanted: fixed.hit_type, ..UseResult::default() },
        );
        let mut battle = Battle::watched(self.game, &mut policies, &mut result).traced(self.trace);
        let knockout = self.trace.paused(|| {
            battle.fix_dice(fixed_dice(Some(0.5), false, Sym::EMPTY));
            battle.start(Opening { lineups: self.lineups.each_ref(), fields: &[], seed: Seed::new(seed) });
            battle.stage(&self.scenario.staging);
            battle.skip_into_turn();
            battle.fix_dice(fixed);
            let [user, target] = user_and_target(battle.state())?;
            (1..=uses).find(|_| {
                if battle.state()[user].is_active() && battle.state()[target].is_active() {
                    battle.use_move_freely(user, def, target);
                }
                battle.state()[target].is_fainted()
            })
        });
        match battle.halted() {
            Some(Halt::OverBudget(limit)) => {
                Err(Matchup::without_teams(self.version, &MatchupSpec::default())?.overrun(&battle, 0, limit))
            }
            _ => Ok((battle.state().clone(), UseResult { knockout, ..result })),
        }
    }

    /// With the lowest rolls, with the highest, and then with free ones.
    fn tries(
        &self,
        def: &'g Move,
        (crit, hit_type): (bool, Sym),
        count: u64,
        uses: u32,
    ) -> Result<Vec<UseResult>, Error> {
        let rolls = [Some(0.0), Some(1.0)].into_iter().chain((0..count).map(|_| None));
        rolls
            .zip(0..)
            .map(|(roll, seed)| Ok(self.run(fixed_dice(roll, crit, hit_type), seed, def, uses)?.1))
            .collect()
    }

    fn figures(
        &self,
        state: &State<'g>,
        [user, target]: [UnitId; 2],
        def: &'g Move,
    ) -> Result<MoveFigures, Error> {
        fn range<T: Ord + Copy + Default>(uses: &[UseResult], of: fn(&UseResult) -> T) -> [T; 2] {
            [uses.iter().map(of).min(), uses.iter().map(of).max()].map(Option::unwrap_or_default)
        }
        let texts = &self.game.texts;
        let (plain, special) = ((false, Sym::EMPTY), |hit| self.tries(def, hit, TRIES / 10, 1));
        let first_hit = |mut dice| state.first_hit(user, def, target, &mut dice);
        let FirstHit { hit_chance, crit_chance, crit_multiplier, formula, .. } = first_hit(dice(0.0));
        let by_formula = [0.0, 1.0]
            .map(dice)
            .into_iter()
            .chain((0..TRIES).map(free_dice))
            .map(|dice| first_hit(dice).damage);
        let by_formula =
            by_formula.fold([i32::MAX, i32::MIN], |[low, high], damage| [low.min(damage), high.max(damage)]);
        let (uses, crit_chance) =
            (self.tries(def, plain, TRIES, 1)?, if def.deals_damage { crit_chance } else { 0.0 });
        let (damage, free) = (range(&uses, |result| result.damage), &uses[2..]);
        let runs = self.tries(def, plain, RUNS, if damage[1] > 0 { MAX_USES } else { 0 })?;
        let [fewest, most] = range(&runs, |result| result.knockout.unwrap_or(u32::MAX));
        let uses_to_knock_out = [fewest, most].map(|uses| Some(uses).filter(|&uses| uses <= MAX_USES));
        let knockout_chance = (fewest != most).then(|| {
            runs[2..].iter().filter(|result| result.knockout == Some(fewest)).count() as f64 / RUNS as f64
        });
        let mut hit_types = BTreeMap::new();
        for hit_type in &self.game.rules.damage.hit_types {
            let uses = special((false, hit_type.id))?;
            hit_types.extend(
                uses.iter()
                    .any(|result| result.is_special)
                    .then(|| (texts[hit_type.id].into(), range(&uses, |result| result.damage))),
            );
        }
        let itemised = |expr: Option<&Expr>| {
            let expr = expr.filter(|_| def.deals_damage);
            expr.map_or(Vec::new(), |expr| {
                self.parts(expr, |dice| state.first_hit(user, def, target, dice).damage.into())
            })
        };
        Ok(MoveFigures {
            id: texts[def.label.id].into(),
            name: self.game.title(def).into(),
            derived: Derivation::of(
                def,
                self.game,
                [0.0, 1.0].map(|roll| first_hit(dice(roll)).frame[Local::Power]),
            ),
            costs: self
                .game
                .rules
                .resources
                .entries()
                .map(|(id, resource)| (texts[resource.label.id].into(), state.cost(user, def, id)))
                .collect(),
            hit_chance,
            crit_chance,
            crit_multiplier,
            damage,
            mean_damage: free.iter().map(|result| result.damage as f64).sum::<f64>() / free.len() as f64,
            crit_damage: (crit_chance > 0.0)
                .then(|| special((true, Sym::EMPTY)))
                .transpose()?
                .map(|uses| range(&uses, |result| result.damage)),
            hit_types,
            hits: range(&uses, |result| result.hits),
            uses_to_knock_out,
            knockout_chance,
            formula_damage: if def.deals_damage { by_formula } else { [0; 2] },
            modifiers: uses[1]
                .modifiers
                .iter()
                .map(|&(holder, id)| format!("{} {}", holder.name(), &texts[id]))
                .collect(),
            power: itemised(def.power.as_ref()),
            formula_parts: itemised(Some(formula)),
        })
    }

    /// The parts of `expr` that `work` evaluates. A literal has none, unless it is the question.
    fn parts(&self, expr: &Expr, work: impl Fn(&mut Dice) -> f64) -> Vec<Step> {
        let (mut ranges, mut value) = (HashMap::<Span, [f64; 2]>::new(), 0.0);
        for mut dice in [0.0, 1.0].map(dice).into_iter().chain((0..TRIES).map(free_dice)) {
            self.trace.take();
            value = work(&mut dice);
            for (span, reading) in self.trace.take() {
                let [low, high] = ranges.entry(span).or_insert([reading.last; 2]);
                (*low, *high) = (low.min(reading.last), high.max(reading.last));
            }
        }
        let Expr::Probe(root) = expr else {
            let is_question =
                self.game.question.as_ref().is_some_and(|question| std::ptr::eq(question, expr));
            return Vec::from_iter(is_question.then(|| Step {
                depth: 0,
                text: value.to_string(),
                value: [value; 2],
            }));
        };
        let mut spans: Vec<_> = ranges.keys().copied().filter(|&span| root.span.contains(span)).collect();
        spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));

        let (text, mut around) = (self.version.compiled.sources[root.span.file].text(), Vec::<Span>::new());
        let parts = spans.into_iter().map(|span| {
            around.retain(|outer| outer.contains(span));
            around.push(span);

            Step { depth: around.len() - 1, text: text[span.range()].into(), value: ranges[&span] }
        });
        parts.collect()
    }
}

fn free_dice(seed: u64) -> Dice {
    let mut dice = Dice::new(Seed::new(0).stream(seed));
    dice.fix(fixed_dice(None, false, Sym::EMPTY));
    dice
}

fn dice(roll: f64) -> Dice {
    let mut dice = Dice::new(Seed::new(0).stream(0));
    dice.fix(fixed_dice(Some(roll), false, Sym::EMPTY));
    dice
}

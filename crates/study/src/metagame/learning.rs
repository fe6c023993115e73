//! Learns a mixture in rounds. Each fights battles near the mixture, fits the model to all the battles so far, and moves
//! the mixture to the model's equilibrium. Meanwhile `expert` goes on training with the mixture's teams.

use std::sync::{Arc, PoisonError, RwLock};

use tiltyard_battle::engine::{Lineup, Seed, Stream};
use tiltyard_game::ir::{Game, Member};
use tiltyard_player::Player;
use tiltyard_player::expert::Expert;
use tiltyard_player::expert::training::{Effort, Trainer, TrainingBattles};

use super::battles::{Outcome, fight_each};
use super::equilibrium::Payoffs;
use super::exploring::{Explorer, Fought};
use super::loadout::Builder;
use super::mixture::Mixture;
use super::regression::Regression;
use super::roster::allowed_place;
use super::stored::StoredMixture;
use crate::pace::Pace;
use crate::{Error, Matchup, Runner};

/// A species that scores this much more is played e times as much, and likewise a loadout. A member of a team that is
/// larger than the size makes less difference, so there they fall with the root of the size.
const SPECIES_TEMPERATURE: f32 = 0.024;
const LOADOUT_TEMPERATURE: f32 = 0.005;
const USUAL_SIZE: f32 = 4.0;
/// Learning from nothing begins at this many times the temperatures, and has cooled after this share of its rounds.
const FIRST_HEAT: f32 = 4.0;
const COOLING: f32 = 0.6;
/// The player trains between these shares of the rounds, with this share of the work of its first training.
const TRAINING: [f32; 2] = [0.2, 0.8];
const TRAINING_EFFORT: f64 = 0.5;
/// What a battle of an earlier version still counts for, where the two versions cannot fight the same battles.
const TRUST: f32 = 0.3;
/// Of a round's battles, for each challenger.
const BATTLES_A_CHALLENGER: u64 = 24;
/// The members of all the rosters.
const PICKS: usize = 6000;
/// Of a species' loadouts, one in this many is moved in a round, by this many steps.
const ROUNDS_A_LOADOUT: usize = 3;
const STEPS: usize = 40;
/// A loadout that is tried is the best of up to this many changes.
const CHANGES_RATED: usize = 3;

fn for_size(temperature: f32, size: usize) -> f32 {
    temperature * (USUAL_SIZE / size as f32).sqrt().min(1.0)
}

pub(super) fn loadout_temperature(size: usize) -> f32 {
    for_size(LOADOUT_TEMPERATURE, size)
}

/// How much learning there is to be.
#[derive(Clone, Copy)]
pub(super) struct Rounds {
    pub rounds: u32,
    /// Of all the rounds' battles together.
    pub work: u64,
    pub most_battles: u64,
}

/// What is being learned.
struct Learner {
    mixture: Mixture,
    /// By species, the loadouts to try next.
    variants: Vec<Vec<Member>>,
}

fn seed_of(round: u32) -> Seed {
    Seed::new(0).named("metagame").child(round.into())
}

impl Rounds {
    fn battles(self, pace: Pace) -> u64 {
        pace.battles(self.work).min(self.most_battles)
    }

    fn battles_a_round(self, pace: Pace) -> u64 {
        (self.battles(pace) / u64::from(self.rounds)).max(BATTLES_A_CHALLENGER)
    }

    /// From nothing. `base` has the conditions.
    pub fn learn(self, runner: &Runner, base: &Matchup, mut pace: Pace) -> Result<Mixture, Error> {
        let (game, builder) = (base.game, Builder::new(base.game, base.level));
        let mixture = Mixture::even(&builder, &mut seed_of(0).stream(0));
        let shared = RwLock::new(Learner { variants: mixture.pools.clone(), mixture });
        let teams = |seed: Seed| {
            let Learner { mixture, .. } = &*shared.read().unwrap_or_else(PoisonError::into_inner);
            let explorer = Explorer::new(&builder, mixture, &mixture.pools);
            [0, 1].map(|side| Lineup::new(game, &explorer.team(&mut seed.stream(side)).team))
        };
        let scale = self.battles(pace) as f64 / pace.battles(self.work) as f64;
        let effort = Effort::first(game).of_trained_player(game).times(TRAINING_EFFORT * scale);
        let source = TrainingBattles { game, teams: &teams, fields: &base.fields, enemies: None };
        let mut trainer = if let [Player::Expert(start), _] = runner.players(base)? {
            Some(Trainer::new(source, Expert::clone(&start), effort))
        } else {
            None
        };

        runner.begin("learning the metagame", self.battles(pace));
        let mut regression = Regression::new(0.0);
        for round in 0..self.rounds {
            let (mut learner, done) = (
                shared.write().unwrap_or_else(PoisonError::into_inner),
                (round + 1) as f32 / self.rounds as f32,
            );
            learner.mixture.player = trainer.as_ref().map(|trainer| Arc::new(trainer.expert().clone()));
            let fought = learner.fight(runner, base, &builder, round, self.battles_a_round(pace))?;
            pace = pace.with_turns(learner.mixture.turns.into());
            let model = &mut learner.mixture.model;
            fought.iter().for_each(|battle| {
                regression.add(model, &battle.teams, battle.outcome.result_with_lead(), round)
            });
            // The mixture and the player have moved on since the early rounds.
            let worth: Vec<_> =
                (0..=round).map(|then| libm::powf((then + 1) as f32 / (round + 1) as f32, 1.25)).collect();
            regression.fit(runner, model, &worth)?;
            regression.fit_played(model, &worth);
            learner.follow_model(
                runner,
                &builder,
                libm::powf(FIRST_HEAT, (1.0 - done / COOLING).max(0.0)),
                round,
            )?;
            drop(learner);

            let share = f64::from((done - TRAINING[0]) / (TRAINING[1] - TRAINING[0]));
            while let Some(trainer) =
                trainer.as_mut().filter(|trainer| !trainer.is_finished() && trainer.share_done() < share)
            {
                runner.check_cancelled()?;
                runner.install(|| trainer.round());
            }
        }
        let mut mixture = shared.read().unwrap_or_else(PoisonError::into_inner).mixture.clone();
        regression.keep_loadouts(&mut mixture.model, &mixture.pools);
        Ok(mixture)
    }

    /// From the mixture of an earlier version, whose player stays as it is.
    ///
    /// Each battle is fought in that version too if it can be, and the model learns only how the two differ. So the luck
    /// of these battles moves it no more than the edit moves them, and an edit that changes none changes nothing.
    pub fn adapt(
        self,
        runner: &Runner,
        [before, base]: [&Matchup; 2],
        stored: &StoredMixture,
        pace: Pace,
    ) -> Result<Mixture, Error> {
        let (builder, [earlier, mixture]) =
            (Builder::new(base.game, base.level), [before, base].map(|version| stored.in_game(version.game)));
        let (pace, is_comparable) =
            (pace.with_turns(mixture.turns.into()), earlier.model.features == mixture.model.features);
        let mut regression = Regression::new(if is_comparable { 0.0 } else { TRUST });
        let mut learner = Learner { variants: Vec::new(), mixture };
        learner.vary(runner, &builder, None, self.rounds)?;

        runner.begin("adapting the metagame", self.battles(pace) * (1 + u64::from(is_comparable)));
        for round in 0..self.rounds {
            let fought = learner.fight(runner, base, &builder, round, self.battles_a_round(pace))?;
            let mut results: Vec<_> = fought.iter().map(|battle| battle.outcome.result_with_lead()).collect();
            if is_comparable {
                let outcomes =
                    fight_again(runner, &before.with_seed(seed_of(round).short().into()), &earlier, &fought)?;
                if round == 0
                    && fought.iter().zip(&outcomes).all(|(battle, before)| battle.outcome == *before)
                    && before.game.allowed.species == base.game.allowed.species
                {
                    return Ok(stored.in_game(base.game));
                }
                for ((result, battle), before) in results.iter_mut().zip(&fought).zip(outcomes) {
                    *result += earlier.model.predict(&battle.teams) - before.result_with_lead();
                }
            }
            let model = &mut learner.mixture.model;
            fought
                .iter()
                .zip(results)
                .for_each(|(battle, result)| regression.add(model, &battle.teams, result, 0));
            regression.fit(runner, model, &[1.0])?;
            learner.follow_model(runner, &builder, 1.0, round)?;
        }
        regression.keep_loadouts(&mut learner.mixture.model, &learner.mixture.pools);
        Ok(learner.mixture)
    }
}

/// The same teams on the same dice, in the version of `base` and its mixture.
fn fight_again(
    runner: &Runner,
    base: &Matchup,
    mixture: &Mixture,
    fought: &[Fought],
) -> Result<Vec<Outcome>, Error> {
    let player = mixture.player(runner, base)?;
    let work = |places| {
        fight_each(runner, base, &player, places, |arena, at| {
            let Fought { teams: [a, b], number, .. } = &fought[at as usize];
            arena.fight([&a.team, &b.team], *number)
        })
    };
    runner.fold(0..fought.len() as u64, work, Vec::extend)
}

impl Learner {
    /// A challenger that is still in at the end joins the mixture.
    fn fight<'g>(
        &mut self,
        runner: &Runner,
        base: &Matchup<'g>,
        builder: &Builder<'g>,
        round: u32,
        count: u64,
    ) -> Result<Vec<Fought>, Error> {
        let (explorer, seed) =
            (Explorer::new(builder, &self.mixture, &self.variants), seed_of(round).named("teams"));
        let (base, player) =
            (base.with_seed(seed_of(round).short().into()), self.mixture.player(runner, base)?);
        let work = |numbers| {
            fight_each(runner, &base, &player, numbers, |arena, number| {
                if number % BATTLES_A_CHALLENGER == 0 {
                    // No other battle of the round has a number so high.
                    return explorer.challenge(arena, seed, count + number);
                }
                let dice = &mut seed.child(number).stream(0);
                let teams = [explorer.team(dice), explorer.team(dice)];
                let outcome = arena.fight([&teams[0].team, &teams[1].team], number)?;
                Ok((vec![Fought { teams, number, outcome }], None))
            })
        };
        let all = runner.fold(0..count, work, Vec::extend)?;
        let dice = &mut seed.named("joining").stream(0);
        for (first, roster) in all.iter().filter_map(|(battles, roster)| battles.first().zip(roster.clone()))
        {
            self.admit(builder.game, &first.teams[0].team.members, dice);
            self.mixture.rosters.push(roster);
        }
        let fought: Vec<_> = all.into_iter().flat_map(|(battles, _)| battles).collect();
        self.mixture.turns = fought.iter().map(|battle| u64::from(battle.outcome.turns())).sum::<u64>()
            as f32
            / fought.len() as f32;
        Ok(fought)
    }

    fn admit(&mut self, game: &Game, members: &[Member], dice: &mut Stream) {
        for member in members {
            let pool = &mut self.mixture.pools[allowed_place(game, member.species)];
            let at = dice.below(pool.len());
            pool[at] = Member { slot: None, ..member.clone() };
            let next = (at + 1) % pool.len();
            pool[next] = pool[at].clone();
        }
    }

    /// `heat` multiplies the temperatures.
    fn follow_model(
        &mut self,
        runner: &Runner,
        builder: &Builder,
        heat: f32,
        round: u32,
    ) -> Result<(), Error> {
        let (game, size) = (builder.game, self.mixture.model.features.size);
        self.vary(runner, builder, Some(heat * loadout_temperature(size)), round)?;
        let (payoffs, temperature) =
            (Payoffs::of(game, &self.mixture), heat * for_size(SPECIES_TEMPERATURE, size));
        self.mixture.settle(
            runner,
            game,
            &payoffs,
            temperature,
            (PICKS / size).clamp(16, 2000),
            seed_of(round).named("rosters"),
        )
    }

    /// Moves some of the loadouts at that temperature, if there is one, and makes a variant of each.
    fn vary(
        &mut self,
        runner: &Runner,
        builder: &Builder,
        temperature: Option<f32>,
        round: u32,
    ) -> Result<(), Error> {
        let mixture = &self.mixture;
        let pools = runner.map(&Vec::from_iter(0..mixture.pools.len()), |&species| {
            let dice = &mut seed_of(round).named("loadouts").child(species as u64).stream(0);
            let each = mixture.pools[species].iter().enumerate().map(|(at, member)| {
                let member =
                    match temperature.filter(|_| (at + round as usize).is_multiple_of(ROUNDS_A_LOADOUT)) {
                        Some(temperature) => {
                            mixture.improved(builder, species, member.clone(), temperature, STEPS, dice)
                        }
                        None => member.clone(),
                    };
                let changes = (0..=dice.below(CHANGES_RATED)).map(|_| builder.changed(&member, dice));
                let best = changes
                    .map(|changed| (mixture.model.of_loadout(&changed), changed))
                    .max_by(|one, other| one.0.total_cmp(&other.0));
                (best.map_or_else(|| member.clone(), |(_, variant)| variant), member)
            });
            Ok(each.unzip::<_, _, Vec<_>, Vec<_>>())
        })?;
        (self.variants, self.mixture.pools) = pools.into_iter().unzip();
        Ok(())
    }
}

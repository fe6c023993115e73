//! Breeds teams for some generations, keeping those that do best against some opponents.

use tiltyard_battle::engine::Seed;
use tiltyard_game::ir::{Member, Team};

use super::elimination::{Candidate, Stage, battles_in, eliminate};
use super::mutation::mutated;
use crate::teams::random;
use crate::{Error, Matchup, Runner};

/// The stages of the first generation, which has the saved teams, random ones, and against a metagame those that
/// its model expects to beat it.
const FIRST_GENERATION: [Stage; 3] = [(600, 8), (100, 24), (16, 96)];
/// The stages of each later one, which has the parents, their children and some random teams.
const GENERATION: [Stage; 3] = [(150, 8), (30, 32), (8, 96)];
const PARENTS: usize = 4;
const CHILDREN_A_RANDOM_ONE: usize = 5;
const FINAL: [Stage; 1] = [(PARENTS, 600)];

#[derive(Clone, Copy)]
pub(crate) struct Search {
    pub generations: u32,
    /// The share of the usual teams that each generation has.
    pub breadth: f64,
}

impl Search {
    /// The longest that takes about that many battles.
    pub fn within(battles: u64) -> Self {
        let (fixed, each) = (battles_in(&FIRST_GENERATION) + battles_in(&FINAL), battles_in(&GENERATION));
        let generations = (battles.saturating_sub(fixed) / each).max(2);
        Self {
            generations: generations as u32,
            breadth: (battles as f64 / (fixed + generations * each) as f64).clamp(0.05, 1.0),
        }
    }

    fn stages(self) -> ([Stage; 3], [Stage; 3], [Stage; 1]) {
        let narrowed =
            |(places, battles): Stage| (((places as f64 * self.breadth) as usize).max(PARENTS + 1), battles);
        let shortened =
            |(places, battles): Stage| (places, ((battles as f64 * self.breadth) as u64).next_multiple_of(2));
        (FIRST_GENERATION.map(narrowed), GENERATION.map(narrowed), FINAL.map(shortened))
    }

    pub fn teams_tried(self) -> usize {
        let (first, each, _) = self.stages();
        first[0].0 + self.generations as usize * (each[0].0 - PARENTS)
    }

    /// The team that scores best against team B of `trial`.
    pub fn run(&self, runner: &Runner, trial: &Matchup) -> Result<Team, Error> {
        let (game, (first, each, last)) = (trial.game, self.stages());
        let later = u64::from(self.generations) * battles_in(&each) + battles_in(&last);
        runner.begin("searching", battles_in(&first) + later);
        let dice = &mut Seed::new(trial.seed).named("exploit").stream(0);
        let as_loadout = |member: &Member| Member {
            names: game.species[member.species].names,
            level: game.team_rules.level,
            list: None,
            ..member.clone()
        };
        let saved = trial
            .version
            .valid_teams()
            .map(|(_, team)| Team::of(team.members.iter().map(as_loadout).collect()));
        let answers = trial.teams[1].source.mixture().map(|mixture| {
            mixture.likely_answers(
                game,
                trial.level,
                first[0].0 * 2 / 3,
                Seed::new(trial.seed).named("answers"),
            )
        });
        let first_generation = saved
            .chain(answers.into_iter().flatten())
            .chain(std::iter::repeat_with(|| random::draw(game, game.team_rules.level, dice)))
            .take(first[0].0);
        let best_of = |teams: Vec<Team>, stages: &[Stage], part: &str| {
            let candidates = eliminate(
                runner,
                &trial.reseeded(part),
                distinct(teams).into_iter().map(Candidate::new).collect(),
                stages,
                1.0,
            )?;
            Ok::<Vec<_>, Error>(
                candidates.into_iter().take(PARENTS).map(|candidate| candidate.team).collect(),
            )
        };
        let mut parents = best_of(first_generation.collect(), &first, "founders")?;
        for generation in 0..self.generations {
            let mut teams = parents.clone();
            for place in PARENTS..each[0].0 {
                let (parent, donor) = (&parents[place % parents.len()], &parents[dice.below(parents.len())]);
                let child = if place < PARENTS + each[0].0 / CHILDREN_A_RANDOM_ONE {
                    random::draw(game, game.team_rules.level, dice)
                } else {
                    mutated(game, parent, donor, dice)
                };
                if !teams.contains(&child) {
                    teams.push(child);
                }
            }
            // A parent is not to be lost to the luck of one short stage.
            let mut finalists = best_of(teams, &each[..2], &format!("generation {generation}"))?;
            finalists.retain(|team| !parents.contains(team));
            finalists.append(&mut parents);
            parents = best_of(finalists, &each[2..], &format!("generation {generation}"))?;
        }
        Ok(best_of(parents, &last, "final")?.swap_remove(0))
    }
}

/// Copies of a team meet the same dice, so those of a lucky one would crowd out all the rest.
fn distinct(teams: Vec<Team>) -> Vec<Team> {
    let mut seen = Vec::new();
    let is_new = |team: &Team| {
        let mut sorted = team.clone();
        sorted.members.iter_mut().for_each(|member| member.moves.sort_unstable());
        let is_new = !seen.contains(&sorted);
        seen.extend(is_new.then_some(sorted));
        is_new
    };
    teams.into_iter().filter(is_new).collect()
}

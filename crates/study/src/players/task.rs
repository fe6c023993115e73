//! What an `expert` is trained for: a version of a game, and the battles that it is to fight in it.

use serde_json::json;
use tiltyard_battle::TeamId;
use tiltyard_battle::engine::{DICE_VERSION, Lineup, Seed};
use tiltyard_game::ir::Team;
use tiltyard_game::vocabulary::Word;
use tiltyard_player::expert::training::{Effort, Trainer, TrainingBattles};
use tiltyard_player::expert::{EXPERT_VERSION, Expert};
use tiltyard_player::{Ai, Level};

use super::digest::digest_of;
use crate::teams::{NamedTeam, TeamSource, TeamSpec, breach, random, team_file};
use crate::{Error, Matchup, Runner, Version, digest};

/// In times that of one match-up.
const PRACTICE_OF_ALL_SAVED: f64 = 1.5;

/// Its match-up has the usual seed and AIs, so that a study's own do not reach the player.
#[derive(Clone)]
pub(crate) struct TrainingTask<'g> {
    pub matchup: Matchup<'g>,
    /// If there are any, each battle is between two of these, in place of the match-up's teams.
    saved: Vec<&'g Team>,
}

/// Whether a player practises with this team. A duel is much like the end of a battle of random teams, and a
/// ranking has too many of them.
fn is_practised(team: &NamedTeam) -> bool {
    match (&team.spec, team.source) {
        (Some(TeamSpec::Saved(_) | TeamSpec::File(_)), TeamSource::Fixed(_)) => true,
        (Some(TeamSpec::Inline(_)), TeamSource::Fixed(team)) => team.members.len() > 1,
        _ => false,
    }
}

impl<'g> TrainingTask<'g> {
    /// With its own teams if a request can name them, and otherwise with random ones. One player serves all the pairs of
    /// saved teams, of which a ranking has too many to practise each.
    pub fn of(matchup: &Matchup<'g>) -> Result<Self, Error> {
        let mut task = Self::general(matchup.version.untraced())?;
        (task.matchup.fields, task.matchup.level) = (matchup.fields.clone(), matchup.level);
        if matchup.has_party() {
            // A player file may change under its name, which is all that a key has of it.
            let enemies = if let Ai::File(_) | Ai::Agent(_) = matchup.ai[1] {
                Level::Hard.into()
            } else {
                matchup.ai[1].clone()
            };
            (task.matchup.teams, task.matchup.ai[1], task.matchup.one_way) =
                (matchup.teams.clone(), enemies, true);
            return Ok(task);
        }
        if matchup.teams.iter().any(is_practised) && matchup.teams.iter().all(|team| team.spec.is_some()) {
            task.matchup.teams = matchup.teams.clone();
            task.matchup.teams.sort_by_cached_key(|team| team_text(matchup, team));
        }
        if matchup
            .teams
            .iter()
            .all(|team| matches!(team.spec, Some(TeamSpec::Saved(_))) && is_practised(team))
        {
            let version = matchup.version.untraced();
            let all = version.saved_teams().iter().filter_map(|saved| saved.team.as_ref());
            task.saved = all.filter(|team| breach(task.matchup.game, team).is_none()).collect();
            task.saved.sort_by_cached_key(|team| team_file(matchup.game, "", team).to_string());
            let is_among =
                |team: &NamedTeam| team.source.fixed().is_some_and(|own| task.saved.contains(&own));
            if task.saved.len() <= 2 || !matchup.teams.iter().all(is_among) {
                task.saved.clear();
            }
        }
        Ok(task)
    }

    /// Random teams, under the game's own conditions.
    pub fn general(version: &'g Version) -> Result<Self, Error> {
        Ok(Self { matchup: Matchup::without_teams(version, &Default::default())?, saved: Vec::new() })
    }

    /// For a player that has had its first training, or for a party's.
    pub fn practice(&self) -> Effort {
        if self.matchup.has_party() {
            return Effort::for_run(self.matchup.campaign().map_or(1, |campaign| campaign.steps.len()));
        }
        let effort = Effort::practice(self.matchup.game);
        if self.saved.is_empty() { effort } else { effort.times(PRACTICE_OF_ALL_SAVED) }
    }

    pub fn is_general(&self) -> bool {
        let Matchup { teams, fields, level, .. } = &self.matchup;
        !self.matchup.has_party() && !teams.iter().any(is_practised) && fields.is_empty() && level.is_none()
    }

    /// The same in the version that its own is a change of, if that has these teams and fields.
    pub fn in_basis(&self) -> Option<Self> {
        let Matchup { version, game, teams, .. } = &self.matchup;
        let basis = version.basis()?;
        let conditions = self.matchup.in_version(basis).ok()?;
        if self.matchup.has_party() {
            let party = NamedTeam::find(basis, teams[0].spec.as_ref()?).ok()?;
            let before =
                conditions.between(party, NamedTeam::find_opponent(basis, teams[1].spec.as_ref()?).ok()?);
            return Self::of(&before).ok().filter(|_| before.has_party());
        }
        if !teams.iter().any(is_practised) {
            return Self::of(&conditions).ok();
        }
        let [a, b] = teams.each_ref().map(|team| {
            let renamed = || {
                let wanted = team_file(game, "", team.source.fixed()?);
                let (stem, _) =
                    basis.valid_teams().find(|(_, saved)| team_file(conditions.game, "", saved) == wanted)?;
                NamedTeam::find(basis, &TeamSpec::Saved(stem.into())).ok()
            };
            NamedTeam::find(basis, team.spec.as_ref()?).ok().or_else(renamed)
        });
        // All the saved teams have one player, so any of them will do for one that is new.
        let any = || {
            basis
                .valid_teams()
                .find_map(|(stem, _)| NamedTeam::find(basis, &TeamSpec::Saved(stem.into())).ok())
                .filter(|_| !self.saved.is_empty())
        };
        Self::of(&conditions.between(a.or_else(any)?, b.or_else(any)?)).ok()
    }

    /// All that its battles depend on.
    pub fn content(&self) -> String {
        let matchup @ Matchup { version, teams, fields, level, .. } = &self.matchup;
        let teams: Vec<_> = match &self.saved[..] {
            [] if matchup.has_party() => vec![team_text(matchup, &teams[0]), enemies_digest(matchup)],
            [] => teams.iter().map(|team| team_text(matchup, team)).collect(),
            saved => saved.iter().map(|team| team_file(matchup.game, "", team).to_string()).collect(),
        };
        let fields: Vec<_> = fields.iter().map(|(field, side)| (field, side.text())).collect();
        json!([version.game_digest(), teams, fields, level]).to_string()
    }

    /// What its player is kept under.
    pub fn key(&self) -> String {
        let versions = (env!("CARGO_PKG_VERSION"), EXPERT_VERSION, DICE_VERSION);
        let bases = std::iter::successors(self.matchup.version.basis(), |basis| basis.basis());
        let bases: Vec<_> = bases.map(Version::game_digest).collect();
        let in_basis = self.in_basis().map(|task| task.key());
        digest(&json!([versions, self.content(), bases, in_basis]).to_string())
    }

    /// It is to be called on one of the runner's threads. `watch` sees the trainer after each round.
    pub fn train(
        &self,
        runner: &Runner,
        start: Expert,
        effort: Effort,
        watch: &mut dyn FnMut(&Trainer) -> Result<(), Error>,
    ) -> Result<Expert, Error> {
        let Matchup { game, fields, teams, .. } = &self.matchup;
        if teams.iter().any(|team| matches!(team.source, TeamSource::Random))
            && random::check_size(game).is_err()
        {
            return Ok(start);
        }
        let enemies =
            self.matchup.has_party().then(|| runner.player_of_team(&self.matchup, TeamId::B)).transpose()?;
        let fixed = match teams[0].source.fixed().filter(|_| enemies.is_some()) {
            Some(_) => self.matchup.lineups(0).map(Some),
            None => TeamId::BOTH.map(|team| {
                teams[team as usize].source.fixed().map(|_| Lineup::new(game, &self.matchup.team(team, 0)))
            }),
        };
        // A lineup cannot be shared between threads.
        let fixed = std::sync::Mutex::new(fixed);
        // No study fights with this seed, unless by chance, so none meets the teams that were trained with.
        let drawn = self.matchup.reseeded("training");
        let draw = |seed: Seed| {
            let battle = u64::from(seed.short());
            if let count @ 1.. = self.saved.len() {
                let mut dice = seed.stream(0);
                let first = dice.below(count);
                let pair = [first, (first + 1 + dice.below(count - 1)) % count]
                    .map(|at| TeamSource::Fixed(self.saved[at]).unnamed());
                return drawn.between(pair[0].clone(), pair[1].clone()).lineups(0);
            }
            let mut fixed = fixed.lock().unwrap_or_else(std::sync::PoisonError::into_inner).clone();
            if drawn.has_party() {
                return if let [Some(party), Some(enemies)] = fixed {
                    [party, enemies]
                } else {
                    drawn.lineups(battle)
                };
            }
            let mut lineups = TeamId::BOTH.map(|team| {
                fixed[team as usize].take().unwrap_or_else(|| Lineup::new(game, &drawn.team(team, battle)))
            });
            lineups.rotate_left((battle % 2) as usize);
            lineups
        };
        let mut trainer = Trainer::new(
            TrainingBattles { game, teams: &draw, fields, enemies: enemies.as_ref() },
            start,
            effort,
        );
        while !trainer.is_finished() {
            runner.check_cancelled()?;
            trainer.round();
            runner.progress.train(trainer.share_done());
            watch(&trainer)?;
        }
        Ok(trainer.expert().clone())
    }
}

/// Of all that a party meets, and of how that plays.
fn enemies_digest(matchup @ Matchup { game, teams, ai, .. }: &Matchup) -> String {
    let written = teams[1].source.written();
    let encounters: Vec<_> =
        written.iter().filter_map(|team| Some(&game.encounters[team.encounter?])).collect();
    let lists: Vec<_> = matchup.lists().map(|id| &game.lists[id]).collect();
    let course = matchup.campaign().map(|campaign| (&campaign.carry, &campaign.steps));
    digest_of(game, &(written, encounters, lists, course, ai[1].name()))
}

fn team_text(matchup: &Matchup, team: &NamedTeam) -> String {
    match team.source {
        TeamSource::Fixed(fixed) => team_file(matchup.game, "", fixed).to_string(),
        TeamSource::Random => String::new(),
        _ => team.name(),
    }
}

//! What an `expert` is trained for: a version of a game, and the battles that it is to fight in it.

use serde_json::json;
use tiltyard_battle::TeamId;
use tiltyard_battle::engine::{DICE_VERSION, Lineup, Seed};
use tiltyard_game::vocabulary::Word;
use tiltyard_player::expert::training::{Effort, Trainer, TrainingBattles};
use tiltyard_player::expert::{EXPERT_VERSION, Expert};

use crate::teams::{NamedTeam, TeamSource, TeamSpec, random, team_file};
use crate::{Error, Matchup, MatchupSpec, Runner, Version, digest};

/// Its match-up has the usual seed and AIs, so that a study's own do not reach the player.
#[derive(Clone)]
pub(crate) struct TrainingTask<'g>(pub Matchup<'g>);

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
    /// With its own teams if a request can name them, and otherwise with random ones.
    pub fn of(matchup: &Matchup<'g>) -> Result<Self, Error> {
        let mut task = Self::general(matchup.version.untraced())?;
        (task.0.fields, task.0.level) = (matchup.fields.clone(), matchup.level);
        if matchup.teams.iter().any(is_practised) && matchup.teams.iter().all(|team| team.spec.is_some()) {
            task.0.teams = matchup.teams.clone();
            task.0.teams.sort_by_cached_key(|team| team_text(matchup, team));
        }
        Ok(task)
    }

    /// Random teams, under the game's own conditions.
    pub fn general(version: &'g Version) -> Result<Self, Error> {
        Ok(Self(Matchup::without_teams(version, &Default::default())?))
    }

    pub fn is_general(&self) -> bool {
        let Matchup { teams, fields, level, .. } = &self.0;
        !teams.iter().any(is_practised) && fields.is_empty() && level.is_none()
    }

    /// The same in the version that its own is a change of, if that has these teams and fields.
    pub fn in_basis(&self) -> Option<Self> {
        let Matchup { version, game, teams, level, .. } = &self.0;
        let basis = version.basis()?;
        let spec = MatchupSpec { fields: self.0.conditions().fields, level: *level, ..Default::default() };
        let conditions = Matchup::without_teams(basis, &spec).ok()?;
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
        Self::of(&conditions.between(a?, b?)).ok()
    }

    /// All that its battles depend on.
    pub fn content(&self) -> String {
        let matchup @ Matchup { version, teams, fields, level, .. } = &self.0;
        let teams = teams.each_ref().map(|team| team_text(matchup, team));
        let fields: Vec<_> = fields.iter().map(|(field, side)| (field, side.text())).collect();
        json!([version.game_digest(), teams, fields, level]).to_string()
    }

    /// What its player is kept under.
    pub fn key(&self) -> String {
        let versions = (env!("CARGO_PKG_VERSION"), EXPERT_VERSION, DICE_VERSION);
        let bases = std::iter::successors(self.0.version.basis(), |basis| basis.basis());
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
        let Matchup { game, fields, teams, .. } = &self.0;
        if teams.iter().any(|team| matches!(team.source, TeamSource::Random))
            && random::check_size(game).is_err()
        {
            return Ok(start);
        }
        let fixed = TeamId::BOTH.map(|team| {
            teams[team as usize].source.fixed().map(|_| Lineup::new(game, &self.0.team(team, 0)))
        });
        // A lineup cannot be shared between threads.
        let fixed = std::sync::Mutex::new(fixed);
        // No study fights with this seed, unless by chance, so none meets the teams that were trained with.
        let drawn = self.0.reseeded("training");
        let draw = |seed: Seed| {
            let battle = u64::from(seed.short());
            let mut fixed = fixed.lock().unwrap_or_else(std::sync::PoisonError::into_inner).clone();
            let mut lineups = TeamId::BOTH.map(|team| {
                fixed[team as usize].take().unwrap_or_else(|| Lineup::new(game, &drawn.team(team, battle)))
            });
            lineups.rotate_left((battle % 2) as usize);
            lineups
        };
        let mut trainer = Trainer::new(TrainingBattles { game, teams: &draw, fields }, start, effort);
        while !trainer.is_finished() {
            runner.check_cancelled()?;
            trainer.round();
            runner.progress.train(trainer.share_done());
            watch(&trainer)?;
        }
        Ok(trainer.expert().clone())
    }
}

fn team_text(matchup: &Matchup, team: &NamedTeam) -> String {
    match team.source {
        TeamSource::Fixed(fixed) => team_file(matchup.game, "", fixed).to_string(),
        TeamSource::Random => String::new(),
        _ => team.name(),
    }
}

//! Which priority lists a match-up's teams follow.

use std::collections::BTreeMap;

use tiltyard_battle::TeamId;
use tiltyard_game::ir::campaign::Campaign;
use tiltyard_game::ir::{Game, ListId, Team};
use tiltyard_game::vocabulary::keys::LEVELS;
use tiltyard_player::Ai;

use crate::teams::{TeamSource, find_team};
use crate::{Error, Matchup, Version};

/// By its name, or else in any letter case.
pub(crate) fn find_list(game: &Game, name: &str) -> Result<ListId, Error> {
    let names = || game.lists.iter().map(|list| &*list.name);
    find_team(names(), name).and_then(|at| game.lists.ids().nth(at)).ok_or_else(|| {
        let levels = LEVELS.texts.iter().copied().filter(|level| !level.ends_with(':'));
        let they =
            if game.lists.is_empty() { "the levels are" } else { "the priority lists and the levels are" };
        Error::unknown("AI", name, they, &names().chain(levels).collect::<Vec<_>>())
    })
}

/// With a list's name as its file spells it.
pub(crate) fn as_spelt(game: &Game, ai: &Ai) -> Result<Ai, Error> {
    let Ai::List(name) = ai else { return Ok(ai.clone()) };
    Ok(Ai::List(game.lists[find_list(game, name)?].name.as_str().into()))
}

impl TeamSource<'_> {
    /// Those that any member follows, in order, each once.
    pub(crate) fn lists(self) -> Vec<ListId> {
        let mut all: Vec<_> = match self {
            Self::OneOf(sources) => sources.iter().flat_map(|source| source.lists()).collect(),
            _ => self
                .written()
                .into_iter()
                .flat_map(|team| &team.members)
                .filter_map(|member| member.list)
                .collect(),
        };
        all.sort_unstable();
        all.dedup();
        all
    }
}

/// The names of the lists of those teams that follow any.
fn by_team<'a>(
    game: &Game,
    teams: impl Iterator<Item = (String, &'a Team)>,
) -> BTreeMap<String, Vec<String>> {
    let following = teams.filter(|(_, team)| team.members.iter().any(|member| member.list.is_some()));
    following.map(|(name, team)| (name, names(game, TeamSource::Fixed(team)))).collect()
}

fn names(game: &Game, team: TeamSource) -> Vec<String> {
    team.lists().into_iter().map(|id| game.lists[id].name.clone()).collect()
}

impl Version {
    /// Of every team that a study of many could field.
    pub(crate) fn lists_by_team(&self, game: &Game) -> BTreeMap<String, Vec<String>> {
        let teams = self.compiled.teams.iter().filter(|_| !game.lists.is_empty());
        let teams = teams.filter_map(|saved| Some((saved.stem.clone(), saved.team.as_ref()?)));
        by_team(game, teams.filter(|(_, team)| team.encounter.is_none()))
    }
}

impl Matchup<'_> {
    /// Enemies' lists are part of the game, and are left out.
    pub(crate) fn lists_by_team(&self) -> BTreeMap<String, Vec<String>> {
        let teams =
            self.teams[..if self.has_party() { 1 } else { 2 }].iter().filter(|team| team.spec.is_some());
        by_team(self.game, teams.filter_map(|team| Some((team.name(), team.source.fixed()?))))
    }

    /// Those of its teams, of its AIs and of its camps.
    pub(crate) fn lists(&self) -> impl Iterator<Item = ListId> {
        let of_ai = self.ai.iter().filter_map(|ai| match ai {
            Ai::List(name) => find_list(self.game, name).ok(),
            _ => None,
        });
        self.teams.iter().flat_map(|team| team.source.lists()).chain(of_ai).chain(
            self.campaign().into_iter().flat_map(Campaign::interludes).filter_map(|interlude| interlude.list),
        )
    }

    /// Who chooses for a team, as a log says it.
    pub fn player_name(&self, team: TeamId) -> String {
        let (ai, lists) = (self.ai[team as usize].name(), names(self.game, self.teams[team as usize].source));
        if lists.is_empty() { ai } else { format!("{}, then {ai}", lists.join(" and ")) }
    }
}

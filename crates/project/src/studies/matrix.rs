//! `matrix`.

use serde::{Deserialize, Serialize};
use tiltyard_study::matrix::{self, Entries, Loadouts, Selection};
use tiltyard_study::teams::TeamSpec;
use tiltyard_study::{DEFAULT_COUNT, Version};

use super::session::Session;
use super::{Studied, Study};
use crate::setup::TeamList;
use crate::{Context, Error, Job};

/// Ranks every team, or every monster, against every other.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Matrix {
    /// What every study takes.
    pub study: Study,
    /// Who is ranked.
    pub of: Ranked,
    /// Gives the table a row for each entry and a column for each opponent.
    pub wide: bool,
}

/// Who is in a ranking. Monsters meet in duels, and each brings what [`Loadouts`] says.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ranked {
    /// The saved teams if there are two or more, and otherwise the monsters.
    #[default]
    Usual,
    /// These teams; with none, all the saved ones.
    Teams(TeamList),
    /// These species; with none, all.
    Monsters(Vec<String>, Loadouts),
    /// The species of one tier.
    Tier(String, Loadouts),
}

impl Ranked {
    pub(super) fn team_list(&self) -> TeamList {
        if let Self::Teams(list) = self { list.clone() } else { TeamList::default() }
    }

    /// `teams` are those of its [`team_list`](Self::team_list).
    pub(super) fn selection(&self, version: &Version, teams: Vec<TeamSpec>) -> Selection {
        match self {
            Self::Usual if version.eligible_teams().count() < 2 => {
                Selection::Monsters(Vec::new(), Loadouts::Sample)
            }
            Self::Usual | Self::Teams(_) => Selection::Teams(teams),
            Self::Monsters(ids, loadouts) => Selection::Monsters(ids.clone(), *loadouts),
            Self::Tier(tier, loadouts) => Selection::Tier(tier.clone(), *loadouts),
        }
    }
}

impl Job for Matrix {
    type Answer = Studied<matrix::Matrix>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        let (session, teams) = Session::with_teams(&self.study, context, &self.of.team_list())?;
        let selection = self.of.selection(&session.version, teams);
        session.each_variant(None, |runner, writer, version| {
            let base = session.base(version)?;
            let entries =
                Entries::select(runner, &base, &selection)?.with_loadout_ranges(runner, &base, None)?;
            let teams: Vec<_> = entries.list.iter().map(|entry| entry.team.clone()).collect();
            let matrix = matrix::Matrix::fight(runner, &base, entries, session.budget(), DEFAULT_COUNT)?;
            let battles = matrix.ranking.iter().map(|ranked| ranked.figures.battles).sum::<u64>() / 2;
            let studied =
                Studied::new(matrix.with_nash_weights(runner)?, |matrix| writer.matrix(matrix, self.wide));
            session.mention_orders(runner, version, &teams, battles, studied)
        })
    }
}

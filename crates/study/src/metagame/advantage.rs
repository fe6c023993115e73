//! What a change does for a species while the metagame's teams stay as they are.

use tiltyard_compile::edit::Edit;
use tiltyard_game::ir::SpeciesId;

use super::profile::named_species;
use crate::statistics::Estimate;
use crate::teams::{NamedTeam, TeamSpec};
use crate::{Error, Matchup, Runner};

/// What a lead of all one's HP is worth beside a win. It shows a change where the teams always win or lose.
const LEAD: f64 = 0.5;

/// How the teams with a species fare against those without it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Advantage {
    pub score: Estimate,
    /// The score less one half, and the lead with it.
    pub merit: f64,
}

impl Advantage {
    /// `base` has the metagame's teams. Every change meets the same teams on the same dice. `None` if the edited game cannot run.
    pub fn of(
        runner: &Runner,
        base: &Matchup,
        species: SpeciesId,
        edits: &[Edit],
        count: u64,
    ) -> Result<Option<Self>, Error> {
        let (version, id) = (base.version.edited(edits)?, named_species(base.game, species).id);
        let fight = || {
            let [with, without] = [TeamSpec::MetaWith(id.clone()), TeamSpec::MetaWithout(id.clone())]
                .map(|spec| NamedTeam::find(&version, &spec));
            runner.totals(&base.in_version(&version)?.between(with?, without?).reseeded(&id), 0..count)
        };
        let totals = match fight() {
            Err(Error::SetupErrors(_) | Error::Overrun(_)) => return Ok(None),
            totals => totals?,
        };
        let score = totals.score();
        Ok(Some(Self {
            score,
            merit: score.value - 0.5 + LEAD * totals.sum.lead as f64 / 1000.0 / totals.sum.battles as f64,
        }))
    }
}

//! `campaign`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tiltyard_study::campaign::{Runs, USUAL_RATE};
use tiltyard_study::teams::TeamSpec;
use tiltyard_study::{Matchup, MatchupSpec, Version};

use super::session::Session;
use super::{OptionError, Studied, Study};
use crate::setup::TeamList;
use crate::{Context, Error, Job};

/// Runs a campaign many times: how often it is cleared, where runs end, and what the party needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Campaign {
    /// What every study takes. Its AI is the party's.
    pub study: Study,
    /// The name of its file in `Campaigns/`. It may be left out if the game has only one.
    pub name: Option<String>,
    /// In place of the campaign's own party, as a person types a team for `--teams`.
    pub party: Option<String>,
    /// The clear rate for which the party's level is looked for; by default 0.7.
    pub rate: Option<f64>,
}

impl Campaign {
    /// What a rate may be.
    pub const RATES: RangeInclusive<f64> = 0.01..=1.0;

    fn wanted(&self, version: &Version) -> Result<String, Error> {
        let stems = || version.compiled.campaigns.iter().map(|saved| saved.stem.clone());
        match &self.name {
            Some(name) => Ok(name.clone()),
            None if stems().len() > 1 => Err(OptionError::WhichCampaign(stems().collect()).into()),
            None => Ok(stems().next().unwrap_or_default()),
        }
    }
}

impl Job for Campaign {
    type Answer = Studied<Runs>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        let rate = self.rate.unwrap_or(USUAL_RATE);
        OptionError::check("rate", rate, Self::RATES)?;
        let party = self.party.clone().map_or_else(TeamList::default, TeamList::Text);
        let (session, mut party) = Session::with_teams(&self.study, context, &party)?;
        if party.len() > 1 {
            return Err(OptionError::SeveralParties.into());
        }
        let campaign = TeamSpec::Campaign(self.wanted(&session.version)?);
        let teams = [party.pop().unwrap_or_else(|| campaign.clone()), campaign];
        let spec = MatchupSpec { teams, ..session.setup.spec.clone() };
        session.each_variant(None, |runner, writer, version| {
            let runs = Runs::study(runner, &Matchup::new(version, &spec)?, rate, session.exact_budget())?;
            Ok(Studied::new(runs, |runs| writer.campaign(runs)))
        })
    }
}

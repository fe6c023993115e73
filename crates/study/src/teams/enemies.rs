//! What a party can be set against: an enemy's team, or a campaign.

use tiltyard_game::ir::campaign::Campaign;

use super::{NamedTeam, TeamSource, TeamSpec, find_team};
use crate::error::Scope;
use crate::{Error, Version};

impl<'g> NamedTeam<'g> {
    /// As [`find`](Self::find), for the second team of a match-up, which may also be one of those.
    pub fn find_opponent(version: &'g Version, spec: &TeamSpec) -> Result<Self, Error> {
        let TeamSpec::Campaign(name) = spec else { return Self::find_any(version, spec) };
        let campaign = version.campaign(name)?;
        Ok(Self {
            spec: Some(TeamSpec::Campaign(campaign.id.clone())),
            source: TeamSource::Campaign(campaign),
        })
    }
}

impl Version {
    /// By its file's stem.
    pub fn campaign(&self, name: &str) -> Result<&Campaign, Error> {
        self.game()?;
        let stems = || self.compiled.campaigns.iter().map(|saved| saved.stem.as_str());
        let unknown = || match &stems().collect::<Vec<_>>()[..] {
            [] => Error::NoCampaigns,
            all => Error::unknown("campaign", name, "the campaigns are", all),
        };
        let found = &self.compiled.campaigns[find_team(stems(), name).ok_or_else(unknown)?];
        found.campaign.as_ref().ok_or_else(|| {
            let mut teams = self.saved_teams().iter();
            match teams.find(|saved| saved.team.is_none() && found.enemies.contains(&saved.stem)) {
                Some(broken) => self.errors(Some(broken)),
                None => self.errors_of(Scope::Campaign(found.stem.clone(), found.extent)),
            }
        })
    }

    /// A match-up for each campaign, and for each enemy's team that none meets. Those with errors are left out. Such a
    /// team meets the first campaign's party, or else the first saved team, or else random ones.
    pub fn adventures(&self) -> Vec<[TeamSpec; 2]> {
        let is_valid = |party: &str| self.valid_teams().any(|(stem, _)| stem == party);
        let campaigns = self.compiled.campaigns.iter().filter_map(|saved| saved.campaign.as_ref());
        let campaigns: Vec<_> = campaigns.filter(|campaign| is_valid(&campaign.party)).collect();
        let party =
            campaigns.first().map(|campaign| &*campaign.party).or(self.valid_teams().next().map(|own| own.0));
        let party = party.map_or(TeamSpec::Random, |stem| TeamSpec::Saved(stem.into()));
        let alone = self.saved_teams().iter().filter(|saved| {
            saved.team.as_ref().is_some_and(|team| team.encounter.is_some())
                && self.compiled.campaigns.iter().all(|campaign| !campaign.enemies.contains(&saved.stem))
        });
        let runs = campaigns
            .iter()
            .map(|own| [TeamSpec::Saved(own.party.clone()), TeamSpec::Campaign(own.id.clone())]);
        runs.chain(alone.map(|saved| [party.clone(), TeamSpec::Saved(saved.stem.clone())])).collect()
    }
}

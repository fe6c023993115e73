//! Who is in a matrix, and what each monster brings.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use tiltyard_game::ir::{Game, SpeciesId, Team};

use super::sample::MAX_UNSAMPLED;
use crate::metagame::Subset;
use crate::search::{LoadoutRange, best_loadout, loadout_range};
use crate::teams::{NamedTeam, TeamSource, TeamSpec, find_allowed, first_loadout, inline_text};
use crate::{Error, Matchup, MetaTeams, Runner};

/// How the moves, ability, item and points of a lone monster are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Loadouts {
    /// Its first moves and ability, with no item or points
    First,
    /// A random legal one for each pair of battles
    #[default]
    Sample,
    /// Whichever of its first and some random ones does best against the other monsters
    Best,
}

/// Who is asked for. An empty list is everybody.
#[derive(Clone, Debug)]
pub enum Selection {
    Teams(Vec<TeamSpec>),
    Monsters(Vec<String>, Loadouts),
    Tier(String, Loadouts),
}

/// The teams or monsters of a ranking: two or more, each once.
#[derive(Clone, Debug)]
pub struct Entries {
    pub list: Vec<Entry>,
    /// `None` for teams.
    pub loadouts: Option<Loadouts>,
    /// The tier, if they were chosen by one.
    pub tier: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub id: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tier: Option<String>,
    /// What `--teams` calls it.
    #[serde(serialize_with = "TeamSpec::serialize_text")]
    pub team: TeamSpec,
    /// Its worst and its best loadout, where they were looked for.
    pub range: Option<LoadoutRange>,
    #[serde(skip)]
    source: OwnedSource,
}

#[derive(Clone, Debug)]
enum OwnedSource {
    Fixed(Team),
    Drawn(TeamSource<'static>),
    Meta(Arc<MetaTeams>, Subset),
}

impl Entry {
    fn of_species(game: &Game, at: SpeciesId) -> Self {
        let (id, name) = (&game.texts[game.species[at].id], &game.texts[game.species[at].names.plain]);
        Self {
            id: id.into(),
            name: name.into(),
            tier: game.species[at].tier.map(|tier| game.texts[tier].into()),
            team: TeamSpec::Monster(id.into()),
            range: None,
            source: OwnedSource::Drawn(TeamSource::Lone(at)),
        }
    }

    /// The metagame's teams with that species.
    pub(super) fn in_metagame(game: &Game, field: &Arc<MetaTeams>, species: SpeciesId) -> Self {
        let alone = Self::of_species(game, species);
        Self {
            team: TeamSpec::MetaWith(alone.id.clone()),
            source: OwnedSource::Meta(Arc::clone(field), Subset::With(species)),
            ..alone
        }
    }

    pub(crate) fn named_team(&self) -> NamedTeam<'_> {
        let source = match &self.source {
            OwnedSource::Fixed(team) => TeamSource::Fixed(team),
            OwnedSource::Drawn(source) => *source,
            OwnedSource::Meta(field, subset) => TeamSource::Meta(field, *subset),
        };
        NamedTeam { spec: Some(self.team.clone()), source }
    }

    fn species(&self) -> Option<SpeciesId> {
        if let OwnedSource::Drawn(TeamSource::Lone(id)) = self.source { Some(id) } else { None }
    }
}

impl Entries {
    pub fn select(runner: &Runner, base: &Matchup, selection: &Selection) -> Result<Self, Error> {
        if base.ai[0] != base.ai[1] {
            return Err(Error::MixedLevelsInRanking);
        }
        let (mut list, loadouts) = match selection {
            Selection::Teams(names) => (teams(base, names)?, None),
            Selection::Monsters(ids, loadouts) => (monsters(base, ids)?, Some(*loadouts)),
            Selection::Tier(tier, loadouts) => (of_tier(base, tier)?, Some(*loadouts)),
        };
        let mut seen = std::collections::HashSet::new();
        list.retain(|entry| seen.insert(entry.id.clone()));
        if list.len() < 2 {
            return Err(match loadouts {
                Some(_) => Error::TooFewSpecies(list.len()),
                None => Error::TooFewTeams(list.len()),
            });
        }
        let mut namesakes = std::collections::HashMap::<_, usize>::new();
        list.iter().for_each(|entry| *namesakes.entry(entry.name.clone()).or_default() += 1);
        for entry in list.iter_mut().filter(|entry| namesakes[&entry.name] > 1) {
            entry.name = format!("{} ({})", entry.name, entry.id);
        }
        let tier = list[0].tier.clone().filter(|_| matches!(selection, Selection::Tier(..)));
        let mut entries = Self { list, loadouts, tier };
        match loadouts {
            Some(Loadouts::First) => {
                entries.equip(base, entries.species().into_iter().map(|id| first_team(base, id)).collect());
            }
            Some(Loadouts::Best) => {
                let all = entries.species();
                runner.begin("loadouts", LoadoutRange::BATTLES / 3 * all.len() as u64);
                let best = runner.map(&all, |&id| match has_a_choice(base.game, id) {
                    true => best_loadout(runner, base, id, &field(&all, id)),
                    false => Ok(first_team(base, id)),
                })?;
                entries.equip(base, best);
            }
            _ => {}
        }
        Ok(entries)
    }

    pub(crate) fn is_sampled(&self) -> bool {
        self.list.len() > MAX_UNSAMPLED
    }

    /// Finds the range of each monster whose loadouts are drawn, or only of one. A sampled ranking has none.
    pub fn with_loadout_ranges(
        mut self,
        runner: &Runner,
        base: &Matchup,
        only: Option<usize>,
    ) -> Result<Self, Error> {
        let all = if self.loadouts.is_some() { self.species() } else { Vec::new() };
        let is_wanted = |&at: &usize| {
            only.map_or(!self.is_sampled(), |only| only == at) && has_a_choice(base.game, all[at])
        };
        let wanted: Vec<_> = (0..all.len()).filter(is_wanted).collect();
        runner.begin("loadouts", LoadoutRange::BATTLES * wanted.len() as u64);
        let ranges =
            runner.map(&wanted, |&at| loadout_range(runner, base, all[at], &field(&all, all[at])))?;
        wanted.into_iter().zip(ranges).for_each(|(at, range)| self.list[at].range = Some(range));
        Ok(self)
    }

    pub(crate) fn position(&self, base: &Matchup, species: &str) -> Result<usize, Error> {
        let id = &base.game.texts[base.game.species[find_allowed(base.game, species)?].id];
        self.list.iter().position(|entry| entry.id == id).ok_or_else(|| Error::NotAnEntry(id.into()))
    }

    fn species(&self) -> Vec<SpeciesId> {
        self.list.iter().filter_map(Entry::species).collect()
    }

    fn equip(&mut self, base: &Matchup, teams: Vec<Team>) {
        for (entry, team) in self.list.iter_mut().zip(teams) {
            (entry.team, entry.source) =
                (TeamSpec::Inline(inline_text(base.game, &team)), OwnedSource::Fixed(team));
        }
    }
}

fn first_team(base: &Matchup, id: SpeciesId) -> Team {
    Team::of(vec![first_loadout(base.game, id, base.level)])
}

fn has_a_choice(game: &Game, id: SpeciesId) -> bool {
    let (species, rules) = (&game.species[id], &game.team_rules);
    species.moves.len() > rules.max_moves
        || species.abilities.len() > 1
        || species.growth.forms.len() > 1
        || !game.allowed.items.is_empty()
        || rules.points_total.min(rules.points_per_stat) > 0
}

/// The game's tiers, the one with the highest base stats first.
pub(crate) fn tiers(game: &Game) -> Vec<&str> {
    let mut sums = BTreeMap::<&str, (f64, f64)>::new();
    let allowed = game.allowed.species.iter().map(|&id| &game.species[id]);
    for (tier, species) in allowed.filter_map(|species| Some((species.tier?, species))) {
        let (total, count) = sums.entry(&game.texts[tier]).or_default();
        (*total, *count) = (*total + species.base_stats.iter().sum::<f64>(), *count + 1.0);
    }
    let mut means: Vec<_> = sums.into_iter().map(|(tier, (total, count))| (tier, total / count)).collect();
    means.sort_by(|one, other| other.1.total_cmp(&one.1));
    means.into_iter().map(|(tier, _)| tier).collect()
}

fn of_tier(base: &Matchup, wanted: &str) -> Result<Vec<Entry>, Error> {
    let all = tiers(base.game);
    let tier = all
        .iter()
        .find(|tier| **tier == wanted)
        .or(all.iter().find(|tier| tier.to_lowercase() == wanted.to_lowercase()));
    let tier = tier.ok_or_else(|| Error::unknown("tier", wanted, "the tiers are", &all))?;
    Ok(monsters(base, &[])?.into_iter().filter(|entry| entry.tier.as_deref() == Some(tier)).collect())
}

fn field(all: &[SpeciesId], but: SpeciesId) -> Vec<TeamSource<'static>> {
    all.iter().filter(|&&id| id != but).map(|&id| TeamSource::Lone(id)).collect()
}

fn teams(base: &Matchup, names: &[TeamSpec]) -> Result<Vec<Entry>, Error> {
    let saved =
        base.version.valid_teams().map(|(stem, _)| TeamSpec::Saved(stem.into())).filter(|_| names.is_empty());
    let list = saved.chain(names.iter().cloned()).map(|spec| {
        let found = NamedTeam::find(base.version, &spec)?;
        let source = match found.source {
            TeamSource::Fixed(team) => OwnedSource::Fixed(team.clone()),
            TeamSource::Lone(id) => OwnedSource::Drawn(TeamSource::Lone(id)),
            TeamSource::AnyBut(id) => OwnedSource::Drawn(TeamSource::AnyBut(id)),
            TeamSource::Meta(_, subset) => OwnedSource::Meta(Arc::clone(base.version.meta_teams()?), subset),
            TeamSource::Random | TeamSource::OneOf(_) | TeamSource::Matched(_) | TeamSource::Campaign(_) => {
                OwnedSource::Drawn(TeamSource::Random)
            }
        };
        Ok(Entry {
            id: found.name(),
            name: found.name(),
            tier: None,
            team: found.spec.unwrap_or(spec),
            range: None,
            source,
        })
    });
    list.collect()
}

fn monsters(Matchup { game, .. }: &Matchup, ids: &[String]) -> Result<Vec<Entry>, Error> {
    let all = game.allowed.species.iter().filter(|_| ids.is_empty()).map(|&id| Ok(id));
    all.chain(ids.iter().map(|id| find_allowed(game, id)))
        .map(|found| Ok(Entry::of_species(game, found?)))
        .collect()
}

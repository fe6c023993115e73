//! Two match-ups that are fought on the same dice to be compared, and the ways to make them.

use std::collections::HashSet;

use tiltyard_game::vocabulary::Kind;

use super::gate::{Direction, Directions, Gate};
use super::versions::{NEW, OLD, Versions};
use crate::statistics::Measure;
use crate::teams::matched::{Entry, Holder, MatchedDraw};
use crate::teams::{NamedTeam, TeamSource, TeamSpec, random};
use crate::{Error, Matchup, MatchupSpec, NamedMatchup};

/// The most saved teams of which every pairing is fought.
const MAX_PAIRED_TEAMS: usize = 100;

/// A match-up that owns the ways in which its teams are drawn.
#[derive(Clone)]
pub(super) struct Arm<'v> {
    pub base: Matchup<'v>,
    /// By team, in place of the base's own.
    pub draws: [Option<MatchedDraw>; 2],
}

impl Arm<'_> {
    pub fn matchup(&self) -> Matchup<'_> {
        let [a, b] = [0, 1].map(|team| match &self.draws[team] {
            Some(draw) => TeamSource::Matched(draw).unnamed(),
            None => self.base.teams[team].clone(),
        });
        self.base.between(a, b)
    }
}

#[derive(Clone)]
pub(super) struct Trial<'v> {
    pub name: String,
    /// The old and the new. For something new, both are of the new version, and the first has what it is set beside.
    pub arms: [Arm<'v>; 2],
    pub directions: Directions,
    /// The change that it is fought for.
    pub subject: Option<String>,
    /// For something new, what the first arm has in its place.
    pub beside: Option<String>,
}

impl<'v> Trial<'v> {
    pub fn new(name: String, arms: [Arm<'v>; 2]) -> Self {
        Self { name, arms, directions: [Some(Direction::Either); 3], subject: None, beside: None }
    }

    /// If both its teams are the same or are drawn in the same way, any change of its score is luck.
    fn mirrored_if(mut self, are_alike: bool) -> Self {
        let Matchup { ai: [a, b], one_way, .. } = &self.arms[NEW].base;
        if are_alike && a == b && !one_way {
            self.directions[Measure::Score as usize] = None;
        }
        self
    }

    /// Whether it can show a change of what a gate limits.
    pub fn speaks_to(&self, gate: &Gate) -> bool {
        self.directions[gate.measure as usize].is_some()
    }
}

/// Makes the trials of two versions.
pub(super) struct Trials<'v> {
    pub versions: &'v Versions<'v>,
    /// By version, the study's conditions.
    pub bases: [Matchup<'v>; 2],
    spec: &'v MatchupSpec,
    are_drawn_alike: bool,
}

impl<'v> Trials<'v> {
    pub fn new(versions: &'v Versions<'v>, spec: &'v MatchupSpec) -> Result<Self, Error> {
        let [old, new] = versions.both.map(|version| Matchup::without_teams(version, spec));
        Ok(Self { versions, bases: [old?, new?], spec, are_drawn_alike: versions.are_drawn_alike() })
    }

    /// A team may go by its name in either version.
    pub fn asked(&self, NamedMatchup { name, spec, .. }: &NamedMatchup) -> Result<Trial<'v>, Error> {
        let [old, new] = [OLD, NEW].map(|version| {
            let teams = spec.teams.each_ref().map(|team| self.versions.team_in(version, team));
            let base = Matchup::new(self.versions.both[version], &MatchupSpec { teams, ..spec.clone() })?;
            Ok::<_, Error>(Arm { base, draws: [None, None] })
        });
        let (old, new) = (old?, new?);
        let [a, b] = &new.base.teams;
        let are_alike = a.spec == b.spec;
        Ok(Trial::new(name.clone(), [old, new]).mirrored_if(are_alike))
    }

    pub fn between(&self, teams: [TeamSpec; 2]) -> Result<Trial<'v>, Error> {
        self.asked(&NamedMatchup::new(MatchupSpec { teams, ..self.spec.clone() }))
    }

    /// Every pairing of the saved teams, each campaign, and random teams. Where there are too few saved teams to show a shift of
    /// strength, each monster against the others too.
    pub fn usual(&self) -> Result<Vec<Trial<'v>>, Error> {
        let (versions, mut trials) = (self.versions, Vec::new());
        let teams: Vec<_> = versions.shared(Kind::Team).collect();
        for (at, &one) in teams.iter().enumerate() {
            if teams.len() > MAX_PAIRED_TEAMS {
                trials.push(self.team_against_the_rest(at, one));
                continue;
            }
            for other in &teams[at..] {
                trials.push(self.between(
                    [one, *other].map(|team| TeamSpec::Saved(versions.id(NEW, team[NEW]).into())),
                )?);
            }
        }
        for (_, [_, new]) in versions.adventures() {
            trials.push(self.between(new.teams.clone())?);
        }
        trials.push(self.between(Default::default())?);
        if teams.len() < 2 && versions.pools[NEW].species.len() > 1 {
            for species in versions.allowed(Kind::Species) {
                trials.push(self.species(species, true)?);
            }
        }
        Ok(trials)
    }

    /// `at` is its place among the teams that both versions have. If it is the only one, it meets random teams.
    pub fn team_against_the_rest(&self, at: usize, team: [Entry; 2]) -> Trial<'v> {
        let versions = self.versions;
        let is_only = versions.shared_teams(NEW, None).len() == 1 && !versions.pools[NEW].species.is_empty();
        let arms = [OLD, NEW].map(|version| {
            let others = versions.shared_teams(version, Some(at));
            let others = if others.is_empty() { versions.shared_teams(version, None) } else { others };
            let drawn = is_only.then(|| MatchedDraw::new(&versions.pools[version], Vec::new(), &[], false));
            Arm { draws: [None, drawn], ..self.saved(version, team[version], others) }
        });
        let others = if is_only { "random teams" } else { "the other teams" };
        Trial::new(format!("{} against {others}", versions.id(NEW, team[NEW])), arms)
    }

    pub fn saved(&self, version: usize, team: Entry, opponents: &'v [TeamSource<'v>]) -> Arm<'v> {
        let own = NamedTeam {
            spec: Some(TeamSpec::Saved(self.versions.id(version, team).into())),
            source: TeamSource::Fixed(self.versions.teams[version][team.index]),
        };
        Arm {
            base: self.bases[version].between(own, TeamSource::OneOf(opponents).unnamed()),
            draws: [None, None],
        }
    }

    /// Whether a monster fights alone: in duels, and then in teams if the game has them.
    pub fn formats(&self) -> Result<&'static [bool], Error> {
        self.versions.games.into_iter().try_for_each(random::check_size)?;
        Ok(if self.versions.games.iter().any(|game| random::size(game) > 1) {
            &[true, false]
        } else {
            &[true]
        })
    }

    /// A team with one of the holders, against one with one of the opponents that goes without `avoided`.
    pub fn drawn(
        &self,
        version: usize,
        [holders, opponents]: [Vec<Holder>; 2],
        avoided: &[Entry],
        is_alone: bool,
    ) -> Arm<'v> {
        let draw = |holders, avoided| {
            Some(MatchedDraw::new(&self.versions.pools[version], holders, avoided, is_alone))
        };
        Arm { base: self.bases[version].clone(), draws: [draw(holders, &[]), draw(opponents, avoided)] }
    }

    /// One species against the others.
    pub fn species(&self, species: [Entry; 2], is_alone: bool) -> Result<Trial<'v>, Error> {
        let id = self.versions.id(NEW, species[NEW]);
        // `--monster` then fights the very same battles.
        if is_alone && self.are_drawn_alike && self.versions.pools[NEW].species.len() > 1 {
            return self.between(TeamSpec::against_the_rest(id));
        }
        let arms = [OLD, NEW].map(|version| {
            self.drawn(version, [vec![species[version].into()], Vec::new()], &[species[version]], is_alone)
        });
        let name = if is_alone { format!("{id} against the cast") } else { format!("a team with {id}") };
        Ok(Trial::new(name, arms).mirrored_if(self.versions.pools[NEW].species.len() == 1))
    }
}

/// Those of some trials whose names are not yet taken.
pub(super) fn unrepeated<'v>(trials: Vec<Trial<'v>>, taken: &mut HashSet<String>) -> Vec<Trial<'v>> {
    trials.into_iter().filter(|trial| taken.insert(trial.name.clone())).collect()
}

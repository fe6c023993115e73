//! Two versions of a game side by side: which entries and teams of one are which of the other, and which differ.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use tiltyard_game::ir::{Game, Id, ItemId, SpeciesId, Team};
use tiltyard_game::vocabulary::Kind;

use super::adventures::Adventure;
use super::meaning::{Meaning, text_with};
use crate::teams::matched::{Entry, Pool};
use crate::teams::{TeamSource, TeamSpec, find_team};
use crate::{Error, Version};

/// The places in a pair of things, one of each version.
pub(super) const OLD: usize = 0;
pub(super) const NEW: usize = 1;

pub(super) const KINDS: [Kind; 8] =
    [Kind::Species, Kind::Move, Kind::Ability, Kind::Item, Kind::Status, Kind::Field, Kind::Type, Kind::Team];

/// The entries of one kind. Each field is by version.
#[derive(Default)]
struct Matching<'v> {
    ids: [Vec<&'v str>; 2],
    places: [HashMap<&'v str, usize>; 2],
    /// Each entry's place in the other version.
    counterparts: [Vec<Option<usize>>; 2],
}

impl<'v> Matching<'v> {
    fn by_id(ids: [Vec<&'v str>; 2]) -> Self {
        let places = ids.each_ref().map(|ids| ids.iter().copied().zip(0..).collect::<HashMap<_, usize>>());
        let counterparts =
            [OLD, NEW].map(|own| ids[own].iter().map(|id| places[1 - own].get(id).copied()).collect());
        Self { ids, places, counterparts }
    }

    fn only_in(&self, version: usize) -> Vec<usize> {
        (0..self.ids[version].len()).filter(|&at| self.counterparts[version][at].is_none()).collect()
    }

    fn join(&mut self, [old, new]: [usize; 2]) {
        (self.counterparts[OLD][old], self.counterparts[NEW][new]) = (Some(new), Some(old));
    }

    /// Takes an entry that is gone for one that has come, if they have the same `likeness`.
    fn join_alike(&mut self, likeness: impl Fn(usize, &str) -> String) {
        let mut gone = HashMap::<_, VecDeque<_>>::new();
        for old in self.only_in(OLD) {
            gone.entry(likeness(OLD, self.ids[OLD][old])).or_default().push_back(old);
        }
        for new in self.only_in(NEW) {
            if let Some(old) = gone.get_mut(&likeness(NEW, self.ids[NEW][new])).and_then(VecDeque::pop_front)
            {
                self.join([old, new]);
            }
        }
    }
}

pub(super) struct Versions<'v> {
    pub both: [&'v Version; 2],
    pub games: [&'v Game; 2],
    pub meanings: [&'v Meaning; 2],
    pub pools: [Arc<Pool>; 2],
    /// The valid saved teams.
    pub teams: [Vec<&'v Team>; 2],
    /// Those that both have, twice over, so that all but any one of them are a slice.
    shared_teams: [Vec<TeamSource<'v>>; 2],
    matchings: HashMap<Kind, Matching<'v>>,
    /// The new id of each entry that has another.
    new_ids: HashMap<&'v str, &'v str>,
}

fn ids<'v>(version: &'v Version, game: &'v Game, kind: Kind) -> Vec<&'v str> {
    let ids: Vec<_> = match kind {
        Kind::Species => game.species.iter().map(|species| species.id).collect(),
        Kind::Move => game.moves.iter().map(|def| def.label.id).collect(),
        Kind::Ability => game.abilities.iter().map(|ability| ability.label.id).collect(),
        Kind::Item => game.items.iter().map(|item| item.label.id).collect(),
        Kind::Status => game.statuses.iter().map(|status| status.passive.label.id).collect(),
        Kind::Field => game.fields.iter().map(|field| field.passive.label.id).collect(),
        Kind::Type => game.types.iter().map(|element| element.id).collect(),
        _ => return version.valid_teams().map(|(stem, _)| stem).collect(),
    };
    ids.into_iter().map(|id| &game.texts[id]).collect()
}

impl<'v> Versions<'v> {
    pub fn new(both: [&'v Version; 2], meanings: [&'v Meaning; 2]) -> Result<Self, Error> {
        let games = [both[OLD].game()?, both[NEW].game()?];
        let mut matchings: HashMap<_, _> = KINDS
            .into_iter()
            .map(|kind| (kind, Matching::by_id([OLD, NEW].map(|at| ids(both[at], games[at], kind)))))
            .collect();
        // Entries are often renamed together with those that they refer to.
        let unmatched = [OLD, NEW].map(|version| {
            let ids = matchings
                .values()
                .flat_map(|all| all.only_in(version).into_iter().map(|at| all.ids[version][at]));
            ids.collect::<HashSet<_>>()
        });
        for (&kind, matching) in &mut matchings {
            matching.join_alike(|version, id| {
                text_with(meanings[version].get(kind, id), &|id| {
                    unmatched[version].contains(id).then_some("?")
                })
            });
        }
        let mut versions = Self {
            both,
            games,
            meanings,
            pools: Default::default(),
            teams: both.map(|version| version.valid_teams().map(|(_, team)| team).collect()),
            shared_teams: Default::default(),
            matchings,
            new_ids: HashMap::new(),
        };
        versions.join_similar_teams();
        let renamed = versions.renamed().filter(|(kind, _)| *kind != Kind::Team);
        versions.new_ids = renamed.map(|(_, [old, new])| (old, new)).collect();
        versions.pools = [OLD, NEW].map(|version| versions.pool(version).into());
        versions.shared_teams = [OLD, NEW].map(|version| {
            let twice = versions.shared(Kind::Team).chain(versions.shared(Kind::Team));
            twice.map(|pair| TeamSource::Fixed(versions.teams[version][pair[version].index])).collect()
        });
        Ok(versions)
    }

    /// A team that was renamed and edited at once is the new one that has the most of its species, and at least half.
    fn join_similar_teams(&mut self) {
        let is_saved = |version: usize, stem: &str| {
            self.both[version].saved_teams().iter().any(|team| team.stem == stem)
        };
        let [gone, mut come] = [OLD, NEW].map(|version| {
            let mut teams = self.only_in(version, Kind::Team);
            teams.retain(|&team| !is_saved(1 - version, self.id(version, team)));
            teams
        });
        let mut pairs = Vec::new();
        for old in gone {
            let members = &self.teams[OLD][old.index].members;
            let kept = |new: &Entry| {
                let theirs = self.teams[NEW][new.index]
                    .members
                    .iter()
                    .map(|member| Entry::new(Kind::Species, member.species));
                let own = members
                    .iter()
                    .filter_map(|member| self.counterpart(OLD, Entry::new(Kind::Species, member.species)));
                own.filter(|&species| theirs.clone().any(|other| other == species)).count()
            };
            let best = (0..come.len()).rev().max_by_key(|&at| kept(&come[at]));
            if let Some(at) = best.filter(|&at| 2 * kept(&come[at]) >= members.len()) {
                pairs.push([old.index, come.remove(at).index]);
            }
        }
        let matching = self.matchings.entry(Kind::Team).or_default();
        pairs.into_iter().for_each(|pair| matching.join(pair));
    }

    fn pool(&self, version: usize) -> Pool {
        let numbers = |kind| {
            let Matching { ids, counterparts, .. } = &self.matchings[&kind];
            let number = |at: usize| {
                if version == OLD { at } else { counterparts[NEW][at].unwrap_or(ids[OLD].len() + at) }
            };
            (0..ids[version].len()).map(number).collect()
        };
        // A species that has only gained options is drawn without them, since nobody has to take them.
        let withheld = self.shared(Kind::Species).filter(|_| version == NEW).flat_map(|species| {
            let lost = self.options_only_in(OLD, species);
            let gained = self.options_only_in(NEW, species).into_iter();
            let only_gained = gained.filter(move |option| lost.iter().all(|other| other.kind != option.kind));
            only_gained.map(move |option| (SpeciesId::new(species[NEW].index), option))
        });
        Pool {
            species: self.allowed(Kind::Species).map(|pair| SpeciesId::new(pair[version].index)).collect(),
            items: self.allowed(Kind::Item).map(|pair| ItemId::new(pair[version].index)).collect(),
            move_numbers: numbers(Kind::Move),
            ability_numbers: numbers(Kind::Ability),
            withheld: withheld.collect(),
        }
    }

    /// The moves and abilities that a species has in one version and not in the other.
    pub fn options_only_in(&self, version: usize, species: [Entry; 2]) -> Vec<Entry> {
        let options =
            |version: usize| Entry::options_of(self.games[version], SpeciesId::new(species[version].index));
        let others: HashSet<_> =
            options(1 - version).filter_map(|option| self.counterpart(1 - version, option)).collect();
        options(version).filter(|option| !others.contains(option)).collect()
    }

    pub fn id(&self, version: usize, entry: Entry) -> &'v str {
        self.matchings[&entry.kind].ids[version][entry.index]
    }

    /// As a message names an entry of that version: "the move `lurk`".
    pub fn title(&self, version: usize, entry: Entry) -> String {
        format!(
            "the {} {}",
            self.noun(entry.kind),
            tiltyard_syntax::diagnostic::quoted(self.id(version, entry))
        )
    }

    pub fn noun(&self, kind: Kind) -> &'static str {
        self.both[NEW].input.dialect.noun(kind)
    }

    pub fn find(&self, version: usize, kind: Kind, id: &str) -> Option<Entry> {
        Some(Entry { kind, index: *self.matchings.get(&kind)?.places[version].get(id)? })
    }

    /// What an entry of one version is in the other.
    pub fn counterpart(&self, version: usize, entry: Entry) -> Option<Entry> {
        Some(Entry { index: self.matchings[&entry.kind].counterparts[version][entry.index]?, ..entry })
    }

    /// An entry of the new version in both, if both have it.
    pub fn pair(&self, new: Entry) -> Option<[Entry; 2]> {
        Some([self.counterpart(NEW, new)?, new])
    }

    /// In the old version's order.
    pub fn shared(&self, kind: Kind) -> impl Iterator<Item = [Entry; 2]> {
        let places = self.matchings[&kind].counterparts[OLD].iter().enumerate();
        places.filter_map(move |(old, new)| Some([old, (*new)?].map(|index| Entry { kind, index })))
    }

    /// Those that both versions have, by their titles.
    pub fn adventures(&self) -> impl Iterator<Item = (&'v str, [&'v Adventure; 2])> {
        let [old, new] = self.meanings.map(|meaning| &meaning.adventures);
        let has_party = |adventure: &Adventure| match &adventure.teams[0] {
            TeamSpec::Saved(stem) => {
                self.find(NEW, Kind::Team, stem).and_then(|party| self.pair(party)).is_some()
            }
            _ => true,
        };
        new.iter()
            .filter(move |(_, own)| has_party(own))
            .filter_map(|(title, own)| Some((&**title, [old.get(title)?, own])))
    }

    /// Whether a drawn team may have an entry of that version.
    pub fn allows(&self, version: usize, entry: Entry) -> bool {
        let allowed = &self.games[version].allowed;
        match entry.kind {
            Kind::Species => allowed.has_species(SpeciesId::new(entry.index)),
            kind => !allowed.is_banned(kind, entry.index),
        }
    }

    pub fn both_allow(&self, pair: &[Entry; 2]) -> bool {
        self.allows(OLD, pair[OLD]) && self.allows(NEW, pair[NEW])
    }

    /// Those of the shared entries that neither version bans.
    pub fn allowed(&self, kind: Kind) -> impl Iterator<Item = [Entry; 2]> {
        self.shared(kind).filter(|pair| self.both_allow(pair))
    }

    pub fn only_in(&self, version: usize, kind: Kind) -> Vec<Entry> {
        self.matchings[&kind].only_in(version).into_iter().map(|index| Entry { kind, index }).collect()
    }

    /// Each entry's old id and its new one.
    pub fn renamed(&self) -> impl Iterator<Item = (Kind, [&'v str; 2])> {
        let all = KINDS.into_iter().flat_map(|kind| self.shared(kind));
        let ids = all.map(|pair| (pair[NEW].kind, [OLD, NEW].map(|version| self.id(version, pair[version]))));
        ids.filter(|(_, [old, new])| old != new)
    }

    /// Whether two values mean something else, renames apart.
    pub fn differ(&self, old: &serde_json::Value, new: &serde_json::Value) -> bool {
        (old != new || !self.new_ids.is_empty())
            && text_with(old, &|id| self.new_ids.get(id).copied()) != text_with(new, &|_| None)
    }

    pub fn is_edited(&self, pair: [Entry; 2]) -> bool {
        let [old, new] = [OLD, NEW].map(|at| self.meanings[at].get(pair[at].kind, self.id(at, pair[at])));
        self.differ(old, new)
    }

    /// Whether ordinary random loadouts and opponents, which go by places in lists, are the same in both versions.
    pub fn are_drawn_alike(&self) -> bool {
        let [old, new] = [OLD, NEW].map(|version| {
            let options = self.games[version].species.ids().map(|id| {
                Entry::options_of(self.games[version], id)
                    .map(|option| (option.kind, self.id(version, option)))
                    .collect()
            });
            let lists = [Kind::Species, Kind::Item].map(|kind| &self.matchings[&kind].ids[version]);
            let allowed = &self.games[version].allowed;
            (lists, options.collect::<Vec<Vec<_>>>(), &allowed.species, &allowed.bans)
        });
        old == new
    }

    /// The saved teams that both versions have; with `but`, a place among them, all but that one.
    pub fn shared_teams(&self, version: usize, but: Option<usize>) -> &[TeamSource<'v>] {
        let (twice, count) = (&self.shared_teams[version], self.shared_teams[version].len() / 2);
        but.map_or(&twice[..count], |at| &twice[at + 1..at + count])
    }

    /// A team as one version calls it, if it was asked for by the name that it has in the other.
    pub fn team_in(&self, version: usize, team: &TeamSpec) -> TeamSpec {
        let other = 1 - version;
        let own = |kind, id: &str| {
            let ids = |version: usize| self.matchings[&kind].ids[version].iter().copied();
            let found = find_team(ids(other), id).filter(|_| find_team(ids(version), id).is_none());
            let own = found.and_then(|index| self.counterpart(other, Entry { kind, index }));
            own.map_or(id, |own| self.id(version, own)).to_string()
        };
        match team {
            TeamSpec::Saved(name) => TeamSpec::Saved(own(Kind::Team, name)),
            TeamSpec::Monster(id) => TeamSpec::Monster(own(Kind::Species, id)),
            TeamSpec::OtherThan(id) => TeamSpec::OtherThan(own(Kind::Species, id)),
            other => other.clone(),
        }
    }
}

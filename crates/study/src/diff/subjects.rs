//! The changes between two versions that can alter a battle, each with the ways to put it into one.

use std::collections::{BTreeMap, HashMap, HashSet};

use tiltyard_compile::catalog::members;
use tiltyard_game::ir::{FieldId, Game, Id, SpeciesId, StatusId, TypeId};
use tiltyard_game::vocabulary::{Kind, StatusKind};
use tiltyard_syntax::diagnostic::{listed, quoted};

use super::adventures::Adventure;
use super::meaning::Reach;
use super::trial::Trials;
use super::versions::{NEW, OLD};
use super::ways::{Held, Way};
use crate::NamedMatchup;
use crate::players::lists::find_list;
use crate::teams::TeamSpec;
use crate::teams::matched::{Entry, Holder};

/// A change to something that both versions have.
pub(super) struct Subject {
    /// As a message names it.
    pub title: String,
    /// One entry of each of these lists must come into play for a battle to contain it. They are the new version's.
    pub needs: Vec<Vec<Entry>>,
    /// Whether only its id has changed, so that nothing is amiss if no battle contains it.
    pub is_only_renamed: bool,
    pub ways: Vec<Way>,
}

impl Subject {
    /// If it is a change of a campaign or of an enemy's team, that one, which only a trial against it contains.
    pub fn opponent(&self) -> Option<&TeamSpec> {
        if let ([Way::Adventure([_, opponent])], []) = (&self.ways[..], &self.needs[..]) {
            Some(opponent)
        } else {
            None
        }
    }
}

/// The changes of one version from another.
#[derive(Default)]
pub(super) struct Subjects {
    pub changed: Vec<Subject>,
    /// Species, items, attachments, fields to start with and teams, which a player can newly pick.
    pub added: Vec<Entry>,
    /// The titles of what has changed or is new, and that nothing in the game leads to.
    pub unused: Vec<String>,
}

/// Whether a species can leave out any one of its moves, or of its abilities.
pub(super) fn has_a_choice(game: &Game, species: SpeciesId, kind: Kind) -> bool {
    let species = &game.species[species];
    if kind == Kind::Move {
        species.moves.len() > game.team_rules.max_moves
    } else {
        species.abilities.len() > 1
    }
}

/// Whether any monster can be given it.
pub(super) fn is_for_anybody(game: &Game, entry: Entry) -> bool {
    match entry.kind {
        Kind::Item => game.team_rules.held_items && !game.allowed.is_banned(Kind::Item, entry.index),
        Kind::Status => game.statuses[StatusId::new(entry.index)].kind == StatusKind::Attachment,
        _ => false,
    }
}

fn is_selectable(game: &Game, entry: Entry) -> bool {
    entry.kind == Kind::Field && game.fields[FieldId::new(entry.index)].selectable
}

fn holding(species: Entry, held: Entry) -> Holder {
    Holder { holds: Some(held), ..species.into() }
}

/// Goes through the entries of two versions.
struct Survey<'a, 'v> {
    trials: &'a Trials<'v>,
    /// By version, the species that can have each move and ability.
    learners: [HashMap<Entry, Vec<Entry>>; 2],
    found: Subjects,
}

impl Subjects {
    /// `asked` are the match-ups that were named, which may have AIs of their own.
    pub fn of(trials: &Trials, asked: &[NamedMatchup]) -> Self {
        let learners = trials.versions.games.map(|game| {
            let mut learners = HashMap::<_, Vec<_>>::new();
            for &id in &game.allowed.species {
                Entry::options_of(game, id).for_each(|option| {
                    learners.entry(option).or_default().push(Entry::new(Kind::Species, id))
                });
            }
            learners
        });
        let mut survey = Survey { trials, learners, found: Self::default() };
        survey.species();
        [Kind::Move, Kind::Ability, Kind::Item, Kind::Status, Kind::Field]
            .into_iter()
            .for_each(|kind| survey.entries(kind));
        survey.chart();
        survey.rules();
        survey.teams();
        survey.lists(asked);
        survey.adventures();
        survey.found
    }

    pub fn is_empty(&self) -> bool {
        self.changed.is_empty() && self.added.is_empty() && self.unused.is_empty()
    }
}

impl Survey<'_, '_> {
    fn add(&mut self, title: String, needs: Vec<Vec<Entry>>, ways: Vec<Way>) {
        self.found.changed.push(Subject { title, needs, is_only_renamed: false, ways });
    }

    /// Nothing, unless an entry has been edited or renamed. A formula may already test for its new id.
    fn add_entry(&mut self, pair: [Entry; 2], ways: impl FnOnce(&Self) -> Vec<Way>) {
        let versions = self.trials.versions;
        let is_edited = versions.is_edited(pair);
        if !is_edited
            && (pair[NEW].kind == Kind::Team || versions.id(OLD, pair[OLD]) == versions.id(NEW, pair[NEW]))
        {
            return;
        }
        let (title, mut ways) = (versions.title(NEW, pair[NEW]), ways(self));
        let holding = versions.adventures().filter(|(_, both)| self.is_in(both[NEW], NEW, pair[NEW]));
        ways.extend(holding.map(|(_, both)| Way::Adventure(both[NEW].teams.clone())));
        if !ways.is_empty() {
            self.found.changed.push(Subject {
                title,
                needs: vec![vec![pair[NEW]]],
                is_only_renamed: !is_edited,
                ways,
            });
        } else if is_edited && ![OLD, NEW].iter().any(|&at| self.is_used(at, pair[at], Reach::AnyMove)) {
            self.found.unused.push(title);
        }
    }

    fn species(&mut self) {
        let (versions, mut gains) = (self.trials.versions, BTreeMap::<_, (Entry, Vec<_>)>::new());
        for pair in versions.shared(Kind::Species) {
            if !versions.both_allow(&pair) {
                self.add_entry(pair, |_| Vec::new());
                continue;
            }
            self.add_entry(pair, |survey| {
                let [old, new] =
                    [OLD, NEW].map(|at| &versions.games[at].species[SpeciesId::new(pair[at].index)]);
                let forms = old.growth.forms.iter().zip(&new.growth.forms).enumerate().filter(
                    |(at, (old_form, new_form))| {
                        (&old_form.base_stats, &old_form.peak_stats)
                            != (&new_form.base_stats, &new_form.peak_stats)
                            && new.furthest(survey.trials.level()).all(|furthest| furthest != *at)
                    },
                );
                let own = Way::Species { species: vec![pair], in_teams: true };
                std::iter::once(own).chain(forms.map(|(at, _)| Way::Form(pair, at))).collect()
            });
            for option in versions.options_only_in(NEW, pair) {
                gains
                    .entry((option.kind as usize, option.index))
                    .or_insert((option, Vec::new()))
                    .1
                    .push(pair);
            }
        }
        for (option, species) in gains.into_values() {
            let gains = format!("that gains the {} {}", versions.noun(option.kind), versions.id(NEW, option));
            let has_choice = |[_, new]: &[Entry; 2]| {
                has_a_choice(versions.games[NEW], SpeciesId::new(new.index), option.kind)
            };
            let held = Held {
                words: gains,
                holders: species.iter().map(|&[old, new]| [old.into(), holding(new, option)]).collect(),
                is_optional: species.iter().all(has_choice),
                ..Held::default()
            };
            let ids = listed(species.iter().map(|pair| versions.id(NEW, pair[NEW])));
            let needs = vec![vec![option], species.iter().map(|pair| pair[NEW]).collect()];
            self.add(
                format!("{} of {ids}", versions.title(NEW, option)),
                needs,
                vec![Way::Held(held.into())],
            );
        }
        let (added, banned): (Vec<_>, Vec<_>) =
            versions.only_in(NEW, Kind::Species).into_iter().partition(|&entry| versions.allows(NEW, entry));
        self.found.added.extend(added);
        let banned: Vec<_> =
            banned.into_iter().filter(|&entry| !self.is_in_any_adventure(NEW, entry)).collect();
        self.found.unused.extend(banned.into_iter().map(|entry| versions.title(NEW, entry)));
    }

    fn is_in(&self, adventure: &Adventure, version: usize, entry: Entry) -> bool {
        let versions = self.trials.versions;
        let sources =
            versions.meanings[version].sources(entry.kind, versions.id(version, entry), Reach::Named);
        sources.iter().any(|name| adventure.names.contains(name))
    }

    fn is_in_any_adventure(&self, version: usize, entry: Entry) -> bool {
        self.trials.versions.meanings[version].adventures.values().any(|own| self.is_in(own, version, entry))
    }

    fn adventures(&mut self) {
        let versions = self.trials.versions;
        for (title, [old, new]) in versions.adventures() {
            if versions.differ(&old.meaning, &new.meaning)
                || versions.team_in(NEW, &old.teams[0]) != new.teams[0]
            {
                self.add(title.into(), Vec::new(), vec![Way::Adventure(new.teams.clone())]);
            }
        }
    }

    /// An entry and all that bring it, and whether the rules or the study's fields bring it into every battle.
    fn sources(&self, version: usize, entry: Entry, reach: Reach) -> (Vec<Entry>, bool) {
        let versions = self.trials.versions;
        let names = versions.meanings[version].sources(entry.kind, versions.id(version, entry), reach);
        let sources: Vec<_> =
            names.iter().filter_map(|(kind, id)| versions.find(version, *kind, id)).collect();
        let is_everywhere = names.iter().any(|name| versions.meanings[version].is_of_the_rules(name))
            || self.trials.bases[version]
                .fields
                .iter()
                .any(|&(id, _)| sources.contains(&Entry::new(Kind::Field, id)));
        (sources, is_everywhere)
    }

    /// Whether the rules or a monster can bring it into a battle.
    fn is_brought(&self, version: usize, entry: Entry, reach: Reach) -> bool {
        let ((sources, is_everywhere), game) =
            (self.sources(version, entry, reach), self.trials.versions.games[version]);
        is_everywhere
            || sources
                .iter()
                .any(|&source| self.learners[version].contains_key(&source) || is_for_anybody(game, source))
    }

    fn is_used(&self, version: usize, entry: Entry, reach: Reach) -> bool {
        let game = self.trials.versions.games[version];
        self.is_brought(version, entry, reach)
            || self.is_in_any_adventure(version, entry)
            || self.sources(version, entry, reach).0.iter().any(|&source| is_selectable(game, source))
    }

    /// The ways to an entry that only a pick of any move leads to. There are none to any other.
    fn ways_by_pick(&self, version: usize, entry: Entry) -> Vec<Way> {
        if self.is_used(version, entry, Reach::Named) {
            return Vec::new();
        }
        let mut ways = self.ways_to(version, entry, Reach::AnyMove);
        // It is too small a part of any one species to show in that species' score.
        ways.retain(|way| !matches!(way, Way::Species { .. }));
        ways
    }

    /// The species that can have a move or an ability in both versions.
    fn learners_of(&self, option: [Entry; 2]) -> Vec<[Entry; 2]> {
        let [old, new] = [OLD, NEW].map(|at| self.learners[at].get(&option[at]).into_iter().flatten());
        let old: HashSet<_> = old.collect();
        new.filter_map(|&species| self.trials.versions.pair(species))
            .filter(|pair| old.contains(&pair[OLD]))
            .collect()
    }

    /// Those who can have any of some entries in both versions.
    fn holders_of(&self, entries: &[[Entry; 2]]) -> Vec<[Holder; 2]> {
        let holders = entries.iter().flat_map(|&entry| {
            let games = self.trials.versions.games;
            let anybody = [OLD, NEW]
                .iter()
                .all(|&at| is_for_anybody(games[at], entry[at]))
                .then(|| entry.map(Holder::from));
            let learners = self.learners_of(entry).into_iter();
            learners.map(move |species| [OLD, NEW].map(|at| holding(species[at], entry[at]))).chain(anybody)
        });
        holders.collect()
    }

    fn entries(&mut self, kind: Kind) {
        let (versions, game) = (self.trials.versions, self.trials.versions.games[NEW]);
        versions.shared(kind).for_each(|pair| self.add_entry(pair, |survey| survey.ways_of(pair)));
        // Any other new entry is a part of the change to whatever has it or brings it.
        for entry in versions.only_in(NEW, kind) {
            if is_for_anybody(game, entry)
                || (is_selectable(game, entry) && !self.is_brought(NEW, entry, Reach::Named))
            {
                self.found.added.push(entry);
            } else if !self.is_used(NEW, entry, Reach::AnyMove) {
                self.found.unused.push(versions.title(NEW, entry));
            } else {
                // What picks any move has not been edited, and yet does something new.
                let ways = self.ways_by_pick(NEW, entry);
                if !ways.is_empty() {
                    self.add(versions.title(NEW, entry), vec![vec![entry]], ways);
                }
            }
        }
    }

    fn ways_of(&self, pair: [Entry; 2]) -> Vec<Way> {
        let mut ways = self.ways_to(NEW, pair[NEW], Reach::Named);
        for version in [NEW, OLD] {
            if ways.is_empty() {
                ways = self.ways_by_pick(version, pair[version]);
            }
        }
        ways
    }

    /// Through those of its sources that both versions have.
    fn ways_to(&self, version: usize, entry: Entry, reach: Reach) -> Vec<Way> {
        let (versions, (sources, is_everywhere)) =
            (self.trials.versions, self.sources(version, entry, reach));
        let in_new = |source| if version == NEW { Some(source) } else { versions.counterpart(OLD, source) };
        let sources: Vec<_> =
            sources.into_iter().filter_map(|source| versions.pair(in_new(source)?)).collect();
        let (holders, mut ways) = (self.holders_of(&sources), Vec::new());
        if !holders.is_empty() {
            let mut seen = HashSet::new();
            let species =
                sources.iter().flat_map(|&source| self.learners_of(source)).filter(|pair| seen.insert(*pair));
            let species = Way::Species { species: species.collect(), in_teams: false };
            let verb = if holders.iter().any(|pair| pair[version].holds == Some(entry)) {
                "with"
            } else {
                "that brings"
            };
            let words = format!("{verb} the {} {}", versions.noun(entry.kind), versions.id(version, entry));
            let held = Held { words, holders, avoided: sources.clone(), ..Held::default() };
            ways.extend([Way::Held(held.into()), species]);
        }
        if is_everywhere {
            ways.push(Way::Cast(None));
        }
        if ways.is_empty() {
            let fields = sources.into_iter().filter(|source| is_selectable(versions.games[NEW], source[NEW]));
            ways.extend(fields.map(|field| Way::Cast(Some(field))));
        }
        ways
    }

    fn chart(&mut self) {
        let (versions, game) = (self.trials.versions, self.trials.versions.games[NEW]);
        let (mut attacks, mut defenders) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (id, def) in game.moves.entries() {
            def.element.into_iter().for_each(|element| {
                attacks.entry(element.index()).or_default().push(Entry::new(Kind::Move, id))
            });
        }
        for &id in &game.allowed.species {
            game.species[id].types.iter().for_each(|element| {
                defenders.entry(element.index()).or_default().push(Entry::new(Kind::Species, id))
            });
        }
        let is_had =
            |element: &Entry| attacks.contains_key(&element.index) || defenders.contains_key(&element.index);
        let unused = versions.only_in(NEW, Kind::Type).into_iter().filter(|element| !is_had(element));
        self.found.unused.extend(unused.map(|element| versions.title(NEW, element)));

        let (mut is_met, mut unmet) = (false, Vec::new());
        for [attacker, defender] in self.changed_cells() {
            let [attacking, defending] = [attacker, defender].map(|element| versions.id(NEW, element));
            let title = format!("the type chart's {} against {}", quoted(attacking), quoted(defending));
            let Some((moves, species)) = attacks.get(&attacker.index).zip(defenders.get(&defender.index))
            else {
                unmet.push(title);
                continue;
            };
            let shared =
                |all: &[Entry]| all.iter().filter_map(|&entry| versions.pair(entry)).collect::<Vec<_>>();
            let held = Held {
                words: format!("with a {attacking} {} against {defending}", versions.noun(Kind::Move)),
                holders: self.holders_of(&shared(moves)),
                opponents: shared(species)
                    .into_iter()
                    .filter(|pair| versions.both_allow(pair))
                    .map(|pair| pair.map(Holder::from))
                    .collect(),
                avoided: shared(moves),
                is_optional: false,
            };
            is_met |= moves.iter().any(|&id| self.is_brought(NEW, id, Reach::AnyMove));
            if held.holders.is_empty() || held.opponents.is_empty() {
                unmet.push(title);
            } else {
                self.add(title, vec![vec![attacker], species.clone()], vec![Way::Held(held.into())]);
            }
        }
        // A chart is edited by rows and columns, of which some cells may be for types that no monster has yet.
        if is_met {
            self.add("the type chart".into(), Vec::new(), vec![Way::Cast(None)]);
        } else {
            self.found.unused.extend(unmet);
        }
    }

    /// The attacking and the defending type of each, among the types that both versions have.
    fn changed_cells(&self) -> Vec<[Entry; 2]> {
        let (versions, mut changed) = (self.trials.versions, Vec::new());
        for defender in versions.shared(Kind::Type) {
            let mut cells = BTreeMap::new();
            for at in [OLD, NEW] {
                for &(attacker, multiplier) in
                    &versions.games[at].types[TypeId::new(defender[at].index)].multipliers
                {
                    let attacker = Entry::new(Kind::Type, attacker);
                    if let Some(other) = versions.counterpart(at, attacker) {
                        cells
                            .entry(if at == NEW { attacker.index } else { other.index })
                            .or_insert([1.0; 2])[at] = multiplier;
                    }
                }
            }
            let attackers = cells.into_iter().filter(|(_, [old, new])| old != new);
            changed.extend(attackers.map(|(index, _)| [Entry { kind: Kind::Type, index }, defender[NEW]]));
        }
        changed
    }

    fn rules(&mut self) {
        let versions = self.trials.versions;
        let [old, new] = versions.meanings.map(|meaning| &meaning.rules);
        let keys = members(old).chain(members(new).filter(|(key, _)| old.get(key).is_none()));
        let keys: Vec<_> =
            keys.map(|(key, _)| key.as_str()).filter(|&key| versions.differ(&old[key], &new[key])).collect();
        if !keys.is_empty() {
            self.add(format!("the rules' {}", listed(keys)), Vec::new(), vec![Way::Cast(None)]);
        }
    }

    /// The edit of a list that a team follows is an edit of that team.
    fn lists(&mut self, asked: &[NamedMatchup]) {
        let (versions, game) = (self.trials.versions, self.trials.versions.games[NEW]);
        let ais = asked.iter().flat_map(|named| &named.spec.ai).chain(&self.trials.bases[NEW].ai);
        let played: HashSet<_> = ais.filter_map(|ai| find_list(game, &ai.name()).ok()).collect();
        let followed: HashSet<_> = versions.both[NEW].lists_by_team(game).into_values().flatten().collect();
        for (id, list) in game.lists.entries() {
            let [old, new] = versions.meanings.map(|meaning| meaning.get(Kind::List, &list.name));
            if old.is_null() || !versions.differ(old, new) {
                continue;
            }
            let title = format!("the priority list {}", quoted(&list.name));
            if played.contains(&id) {
                self.add(title, Vec::new(), vec![Way::Cast(None)]);
            } else if !followed.contains(&list.name)
                && versions
                    .adventures()
                    .all(|(_, [_, new])| !new.names.contains(&(Kind::List, list.name.clone())))
            {
                self.found.unused.push(title);
            }
        }
    }

    fn teams(&mut self) {
        let versions = self.trials.versions;
        for (at, pair) in versions.shared(Kind::Team).enumerate() {
            self.add_entry(pair, |_| vec![Way::Team(at, pair)]);
        }
        self.found.added.extend(versions.only_in(NEW, Kind::Team));
    }
}

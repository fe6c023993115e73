//! What the model knows of a team: its species, their loadouts and places, and who fights beside and against whom.

use serde::{Deserialize, Serialize};
use tiltyard_battle::engine::Seed;
use tiltyard_game::ir::{Game, Id, Member, SpeciesId, StatId, Sym};

use super::loadout::{Part, parts};
use crate::teams::random;

/// Pairs are taken among this many parts of a loadout, and in teams of up to this many.
const MAX_PAIRED_PARTS: usize = 8;
const MAX_PAIRED_MEMBERS: usize = 12;

/// Names a feature. It is made from ids as they are written, so it means the same in every version of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Key(u64);

impl Key {
    fn named(kind: &str, id: &str) -> Self {
        let seed = Seed::new(0).named(kind).named(id);
        Self(u64::from(seed.short()) << 32 | u64::from(seed.child(0).short()))
    }

    /// The order matters.
    #[inline]
    fn and(self, more: u64) -> Self {
        let mixed = (self.0.rotate_left(29) ^ more).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ (mixed >> 32))
    }

    #[inline]
    fn pair(self, other: Self, kind: Kind) -> Self {
        self.min(other).and(self.max(other).0).and(kind as u64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Species,
    /// A move, an ability, an item or the like, whoever has it.
    Part,
    /// The same on one species.
    OwnPart,
    PairOfParts,
    /// All that a whole loadout is worth beyond its parts.
    Loadout,
    /// What a species is worth beyond all that with the loadouts that it is played with, as against those that are tried.
    Played,
    Place,
    Partners,
    Opponents,
}

impl Kind {
    /// How large such a feature's weight is expected to be, as a share of the score, in teams of that size.
    pub fn spread(self, size: usize) -> f32 {
        let size = size as f32;
        match self {
            Self::Species => 0.25 / size.sqrt(),
            Self::Part => 0.06 / size.sqrt(),
            Self::OwnPart => 0.04 / size.sqrt(),
            Self::PairOfParts => 0.02 / size.sqrt(),
            Self::Loadout => 0.012 / size.sqrt(),
            Self::Played => 0.045 / size.sqrt(),
            Self::Place => 0.03 / size.sqrt(),
            Self::Partners => 0.05 / size,
            Self::Opponents => 0.25 / (size * size),
        }
    }
}

/// The keys of one game. Where two games have the same, a team of one can fight in the other.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Features {
    species: Vec<Key>,
    moves: Vec<Key>,
    abilities: Vec<Key>,
    items: Vec<Key>,
    statuses: Vec<Key>,
    stats: Vec<Key>,
    /// By species, how many it has.
    forms: Vec<usize>,
    board: Option<[i8; 2]>,
    most_points: f32,
    /// Of a team.
    pub size: usize,
    /// How many places a member can take. They are the cells of a board, or else the order of the team.
    pub places: usize,
    /// The places from this one on are all alike.
    first_of_bench: usize,
}

impl Features {
    pub fn of(game: &Game) -> Self {
        let keys = |kind: &str, ids: &mut dyn Iterator<Item = Sym>| {
            ids.map(|id| Key::named(kind, &game.texts[id])).collect()
        };
        let (size, rules) = (random::size(game), &game.team_rules);
        let cells = game.rules.board.map(|board| board.slots().count());
        Self {
            species: keys("species", &mut game.species.iter().map(|species| species.id)),
            moves: keys("move", &mut game.moves.iter().map(|def| def.label.id)),
            abilities: keys("ability", &mut game.abilities.iter().map(|ability| ability.label.id)),
            items: keys("item", &mut game.items.iter().map(|item| item.label.id)),
            statuses: keys("status", &mut game.statuses.iter().map(|status| status.passive.label.id)),
            stats: keys("stat", &mut game.stats.iter().map(|stat| stat.label.id)),
            forms: game.species.iter().map(|species| species.growth.forms.len()).collect(),
            board: game.rules.board.map(|board| [board.columns, board.rows]),
            most_points: rules.points_per_stat.min(rules.points_total).max(1) as f32,
            size,
            places: cells.unwrap_or(0).max(size),
            first_of_bench: cells.unwrap_or(game.rules.active),
        }
    }

    pub fn has_pairs(&self) -> bool {
        self.size <= MAX_PAIRED_MEMBERS
    }

    #[inline]
    pub fn species(&self, id: SpeciesId) -> Key {
        self.species[id.index()]
    }

    pub fn stat(&self, id: StatId) -> Key {
        self.stats[id.index()]
    }

    #[inline]
    pub fn part(&self, species: SpeciesId, part: Part) -> Key {
        match part {
            Part::Move(id) => self.moves[id.index()],
            Part::Ability(id) => self.abilities[id.index()],
            Part::Item(id) => self.items[id.index()],
            Part::Attachment(id) => self.statuses[id.index()],
            Part::Form(form) => self.species(species).and(form as u64).and(Kind::Part as u64),
        }
    }

    pub fn played(&self, species: SpeciesId) -> Key {
        self.species(species).and(Kind::Played as u64)
    }

    #[inline]
    pub fn place(&self, species: SpeciesId, place: usize) -> Key {
        self.species(species).and(place.min(self.first_of_bench) as u64).and(Kind::Place as u64)
    }

    #[inline]
    pub fn partners(&self, one: SpeciesId, other: SpeciesId) -> Key {
        self.species(one).pair(self.species(other), Kind::Partners)
    }

    /// With whether its weight counts against `one`. A species gains nothing by meeting itself.
    #[inline]
    pub fn opponents(&self, one: SpeciesId, other: SpeciesId) -> Option<(Key, bool)> {
        let [one, other] = [one, other].map(|id| self.species(id));
        (one != other).then(|| (one.pair(other, Kind::Opponents), one > other))
    }

    #[inline]
    pub fn loadout(&self, member: &Member) -> Key {
        let of_parts = parts(member).map(|part| self.part(member.species, part).0);
        let of_points = member.points.iter().map(|&(stat, points)| self.stat(stat).and(points as u64).0);
        self.species(member.species)
            .and(of_parts.chain(of_points).fold(0, u64::wrapping_add))
            .and(Kind::Loadout as u64)
    }

    /// The features that a loadout shares with others, each with its amount.
    #[inline]
    pub fn of_loadout(&self, member: &Member, mut each: impl FnMut(Kind, Key, f32)) {
        let species = self.species(member.species);
        let mut single = |key: Key, amount| {
            each(Kind::Part, key, amount);
            each(Kind::OwnPart, species.pair(key, Kind::OwnPart), amount);
        };
        let (mut paired, mut count) = ([species; MAX_PAIRED_PARTS], 0);
        for key in parts(member).map(|part| self.part(member.species, part)) {
            single(key, 1.0);
            if count < MAX_PAIRED_PARTS {
                (paired[count], count) = (key, count + 1);
            }
        }
        member
            .points
            .iter()
            .for_each(|&(stat, points)| single(self.stat(stat), points as f32 / self.most_points));
        each(Kind::Species, species, 1.0);
        for (at, key) in paired[..count].iter().enumerate() {
            paired[..at]
                .iter()
                .for_each(|&earlier| each(Kind::PairOfParts, key.pair(earlier, Kind::PairOfParts), 1.0));
        }
    }
}

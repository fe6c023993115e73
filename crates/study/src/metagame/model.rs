//! Predicts the score of one team against another, as the sum of the weights of their features.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tiltyard_game::ir::{Game, Member, SpeciesId};

use super::features::{Features, Key};
use super::mixture::Drawn;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Weight {
    /// As a share of the score.
    pub value: f32,
    /// About how many battles it rests on.
    pub battles: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Model {
    pub features: Features,
    pub weights: FxHashMap<Key, Weight>,
}

impl Model {
    pub fn untrained(game: &Game) -> Self {
        Self { features: Features::of(game), weights: FxHashMap::default() }
    }

    #[inline]
    pub fn value(&self, key: Key) -> f32 {
        self.weights.get(&key).map_or(0.0, |weight| weight.value)
    }

    pub fn set(&mut self, key: Key, value: f32) {
        self.weights.entry(key).or_default().value = value;
    }

    /// With its species.
    pub fn of_loadout(&self, member: &Member) -> f32 {
        let mut sum = self.value(self.features.loadout(member));
        self.features.of_loadout(member, |_, key, amount| sum += amount * self.value(key));
        sum
    }

    pub fn of_being_played(&self, species: SpeciesId) -> f32 {
        self.value(self.features.played(species))
    }

    /// The first team's score, less one half, if neither's loadouts are those that it is played with.
    pub fn predict(&self, teams: &[Drawn; 2]) -> f32 {
        let [own, theirs] = [0, 1].map(|side| {
            let (members, enemies) = (&teams[side].team.members, &teams[1 - side].team.members);
            let each = members.iter().zip(&teams[side].places).enumerate().map(|(at, (member, &place))| {
                let partners =
                    members[..at].iter().map(|partner| self.of_partners(member.species, partner.species));
                // Each meeting is counted from both sides.
                let meetings =
                    enemies.iter().map(|enemy| self.of_opponents(member.species, enemy.species) / 2.0);
                self.of_loadout(member)
                    + self.of_place(member.species, place)
                    + partners.chain(meetings).take_while(|_| self.features.has_pairs()).sum::<f32>()
            });
            each.sum::<f32>()
        });
        own - theirs
    }

    /// About how many battles it has seen a species in.
    pub fn battles_of(&self, species: SpeciesId) -> f32 {
        self.weights.get(&self.features.species(species)).map_or(0.0, |weight| weight.battles)
    }

    pub fn has_met(&self, member: &Member) -> bool {
        self.weights.contains_key(&self.features.loadout(member))
    }

    #[inline]
    pub fn of_place(&self, species: SpeciesId, place: usize) -> f32 {
        self.value(self.features.place(species, place))
    }

    #[inline]
    pub fn of_partners(&self, one: SpeciesId, other: SpeciesId) -> f32 {
        self.value(self.features.partners(one, other))
    }

    /// What the first one's team gains by their meeting.
    pub fn of_opponents(&self, one: SpeciesId, other: SpeciesId) -> f32 {
        let feature = self.features.opponents(one, other);
        feature.map_or(0.0, |(key, is_against)| if is_against { -self.value(key) } else { self.value(key) })
    }
}

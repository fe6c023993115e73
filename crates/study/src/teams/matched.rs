//! Draws random teams that come out alike in two versions of a game, whatever has been added to its lists,
//! taken from them or moved in them. A team can be made to hold an entry, or to go without one.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;
use tiltyard_battle::engine::{Seed, Stream};
use tiltyard_game::ir::{AbilityId, Game, Id, ItemId, Member, MoveId, SpeciesId, StatusId, Team};
use tiltyard_game::vocabulary::Kind;

use super::{first_in_form, random};

/// A pick that is refused is drawn again this often, before the options are gone through in order.
const REDRAWS: usize = 32;

/// An entry of one version, by its place among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Entry {
    pub kind: Kind,
    pub index: usize,
}

impl Entry {
    pub fn new(kind: Kind, id: impl Id) -> Self {
        Self { kind, index: id.index() }
    }

    /// What a species can learn, and the abilities that it may have.
    pub fn options_of(game: &Game, id: SpeciesId) -> impl Iterator<Item = Self> {
        let species = &game.species[id];
        let moves = species.moves.iter().map(|&id| Self::new(Kind::Move, id));
        moves.chain(species.abilities.iter().map(|&id| Self::new(Kind::Ability, id)))
    }

    /// Whether a species can have it at that level and in that form.
    fn suits(self, game: &Game, id: SpeciesId, level: i32, form: Option<usize>) -> bool {
        match self.kind {
            Kind::Move => game.species[id].moves_at(level, form).contains(&MoveId::new(self.index)),
            Kind::Ability => game.species[id].abilities_at(level, form).contains(&AbilityId::new(self.index)),
            _ => true,
        }
    }
}

/// What one version's teams are drawn from.
#[derive(Debug, Default)]
pub struct Pool {
    /// Those that both versions have, in the same order in both. So are the items.
    pub species: Vec<SpeciesId>,
    pub items: Vec<ItemId>,
    /// By move, a number that it has in both versions.
    pub move_numbers: Vec<usize>,
    pub ability_numbers: Vec<usize>,
    /// Moves and abilities that a species has only if it is made to.
    pub withheld: HashSet<(SpeciesId, Entry)>,
}

/// What one member of a team is made to be. All else about it is drawn.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Holder {
    pub species: Option<SpeciesId>,
    pub form: Option<usize>,
    /// A move, an ability, an item or an attachment.
    pub holds: Option<Entry>,
}

/// A monster that is a species, or any that holds another entry.
impl From<Entry> for Holder {
    fn from(entry: Entry) -> Self {
        match entry.kind {
            Kind::Species => Self { species: Some(SpeciesId::new(entry.index)), ..Self::default() },
            _ => Self { holds: Some(entry), ..Self::default() },
        }
    }
}

impl Holder {
    /// The forms in which a species can be it: the furthest, or else any that the level has reached.
    fn forms(&self, game: &Game, id: SpeciesId, level: i32) -> Vec<Option<usize>> {
        let (species, suits) = (&game.species[id], |form: &Option<usize>| {
            self.holds.is_none_or(|held| held.suits(game, id, level, *form))
        });
        let forms = &species.growth.forms;
        if self.form.is_some() || forms.is_empty() {
            return [self.form].into_iter().filter(suits).collect();
        }
        let furthest: Vec<_> = species.furthest(level).map(Some).filter(suits).collect();
        let reached = (0..forms.len()).filter(|&at| forms[at].min_level <= level);
        if furthest.is_empty() { reached.map(Some).filter(suits).collect() } else { furthest }
    }

    pub fn is_possible(&self, game: &Game, level: i32) -> bool {
        self.species.is_none_or(|id| !self.forms(game, id, level).is_empty())
    }
}

/// Serialised, it is all that its teams depend on besides the two versions.
#[derive(Clone, Debug, Serialize)]
pub struct MatchedDraw {
    /// It has a species.
    #[serde(skip)]
    pool: Arc<Pool>,
    /// Each team has one of these, if there are any.
    holders: Vec<Holder>,
    /// What its members go without wherever they have a choice, in order.
    avoided: Vec<(usize, usize)>,
    is_alone: bool,
}

impl MatchedDraw {
    pub fn new(pool: &Arc<Pool>, holders: Vec<Holder>, avoided: &[Entry], is_alone: bool) -> Self {
        let mut avoided: Vec<_> = avoided.iter().map(|entry| (entry.kind as usize, entry.index)).collect();
        avoided.sort_unstable();
        Self { pool: Arc::clone(pool), holders, avoided, is_alone }
    }

    fn avoids(&self, kind: Kind, id: impl Id) -> bool {
        self.avoided.binary_search(&(kind as usize, id.index())).is_ok()
    }

    pub(super) fn draw(&self, game: &Game, level: i32, seed: Seed) -> Team {
        let (rules, pool, mut dice) = (&game.team_rules, &self.pool, seed.stream(0));
        let most = if rules.species_clause { pool.species.len() } else { usize::MAX };
        let size = if self.is_alone { 1 } else { rules.max.min(most) };
        let place = dice.unit();
        let mut holder = self.holders.get(dice.below(self.holders.len())).copied();
        let mut members: Vec<Member> = Vec::new();
        for seed in (0..size as u64).map(|at| seed.child(at)) {
            let holder = holder.take().unwrap_or_default();
            let is_free = |id| !rules.species_clause || members.iter().all(|member| member.species != id);
            let species = holder
                .species
                .or_else(|| {
                    pick(&pool.species, seed.stream(0), |id| is_free(id) && !self.avoids(Kind::Species, id))
                })
                .or_else(|| pick(&pool.species, seed.stream(0), is_free));
            let Some(species) = species else { break };
            let is_free = |id| !rules.item_clause || members.iter().all(|member| member.item != Some(id));
            let item = match holder.holds {
                _ if !rules.held_items => None,
                Some(Entry { kind: Kind::Item, index }) => Some(ItemId::new(index)),
                _ => pick(&pool.items, seed.stream(1), |id| is_free(id) && !self.avoids(Kind::Item, id)),
            };
            members.push(Member { item, ..self.member(game, species, holder, level, seed) });
        }
        let place = (place * members.len() as f64) as usize;
        members.swap(0, place);
        Team::of(members)
    }

    fn member(&self, game: &Game, id: SpeciesId, holder: Holder, level: i32, seed: Seed) -> Member {
        let (species, pool) = (&game.species[id], &self.pool);
        let form = seed.stream(2).pick(holder.forms(game, id, level).into_iter()).flatten();
        let held = |kind| holder.holds.filter(|held| held.kind == kind).map(|held| held.index);
        let is_open = |entry| holder.holds == Some(entry) || !pool.withheld.contains(&(id, entry));

        // Each option has a turn of its own in the draw, so that no other option's being there changes it.
        let mut abilities = species.abilities_at(level, form);
        abilities.retain(|&ability| is_open(Entry::new(Kind::Ability, ability)));
        let ability = abilities.into_iter().min_by_key(|&ability| {
            let turn = seed.child(0).child(pool.ability_numbers[ability.index()] as u64).short();
            (held(Kind::Ability) != Some(ability.index()), self.avoids(Kind::Ability, ability), turn)
        });

        let turn = |id: &MoveId| seed.child(1).child(pool.move_numbers[id.index()] as u64).short();
        let is_held = |id: &MoveId| held(Kind::Move) == Some(id.index());
        let mut moves = species.moves_at(level, form);
        moves.retain(|&id| is_open(Entry::new(Kind::Move, id)));
        moves.sort_by_cached_key(|id| (!is_held(id), self.avoids(Kind::Move, *id), turn(id)));
        // As in any random team, it gets an attack if it can learn one.
        let attack = moves.iter().copied().find(|&id| game.moves[id].deals_damage);
        let wanted = moves.partition_point(|&id| !self.avoids(Kind::Move, id)).max(1);
        moves.truncate(wanted.min(game.team_rules.max_moves));
        if let Some(attack) = attack.filter(|attack| !moves.contains(attack)) {
            let has_room = moves.len() < game.team_rules.max_moves;
            match moves.last_mut() {
                Some(last) if !has_room => *last = if is_held(last) { *last } else { attack },
                _ => moves.push(attack),
            }
        }
        moves.sort_by_key(turn);
        Member {
            ability,
            moves,
            attachment: held(Kind::Status).map(StatusId::new),
            points: random::points(game, &mut seed.stream(3)),
            ..first_in_form(game, id, level, form)
        }
    }
}

fn pick<I: Copy>(options: &[I], mut dice: Stream, is_allowed: impl Fn(I) -> bool) -> Option<I> {
    let drawn = (0..REDRAWS).filter_map(|_| options.get(dice.below(options.len())));
    drawn.chain(options).copied().find(|&option| is_allowed(option))
}

//! Draws a random team. The order of the draws is part of the dice's version.

use tiltyard_battle::engine::Stream;
use tiltyard_game::ir::{Game, ItemId, Member, MoveId, SpeciesId, StatId, Team};

use crate::Error;

/// `team.max` may be two billion, and must not size a team.
const MAX_MEMBERS: usize = 1000;
const MAX_POINT_ROUNDS: usize = 10_000;

pub(crate) fn size(game: &Game) -> usize {
    let rules = &game.team_rules;
    if rules.species_clause { rules.max.min(game.allowed.species.len()) } else { rules.max }
}

pub(crate) fn check_size(game: &Game) -> Result<(), Error> {
    if size(game) > MAX_MEMBERS { Err(Error::RandomTeamTooLarge(size(game), MAX_MEMBERS)) } else { Ok(()) }
}

pub(crate) fn draw(game: &Game, level: i32, dice: &mut Stream) -> Team {
    let (rules, allowed) = (&game.team_rules, &game.allowed);
    let species = picks(dice, allowed.species.len(), size(game), rules.species_clause);
    let mut items = picks(dice, allowed.items.len(), species.len(), rules.item_clause)
        .into_iter()
        .map(|at| allowed.items[at]);
    let members = species.into_iter().map(|at| holding(game, allowed.species[at], level, items.next(), dice));
    Team::of(members.collect())
}

/// One monster, as if it were alone in its team.
pub(crate) fn member(game: &Game, id: SpeciesId, level: i32, dice: &mut Stream) -> Member {
    let item = dice.pick(game.allowed.items.iter().copied());
    holding(game, id, level, item, dice)
}

fn holding(game: &Game, id: SpeciesId, level: i32, item: Option<ItemId>, dice: &mut Stream) -> Member {
    let species = &game.species[id];
    let form = dice.pick(species.furthest(level));
    Member {
        species: id,
        names: species.names_in(form),
        level,
        form,
        slot: None,
        item,
        attachment: None,
        list: None,
        ability: dice.pick(species.abilities_at(level, form).into_iter()),
        moves: moves(game, &species.moves_at(level, form), dice),
        points: points(game, dice),
        nudge: None,
    }
}

/// Up to `count` uniform picks from `0..options`, in the order drawn.
fn picks(dice: &mut Stream, options: usize, count: usize, distinct: bool) -> Vec<usize> {
    if !distinct && options > 0 {
        return (0..count).map(|_| dice.below(options)).collect();
    }
    let mut taken = Vec::with_capacity(count.min(options));
    let picks = (0..count.min(options)).map(|done| {
        let mut pick = dice.below(options - done);
        let mut at = 0;
        while taken.get(at).is_some_and(|&earlier| earlier <= pick) {
            (pick, at) = (pick + 1, at + 1);
        }
        taken.insert(at, pick);
        pick
    });
    picks.collect()
}

fn moves(game: &Game, learnt: &[MoveId], dice: &mut Stream) -> Vec<MoveId> {
    let picks = picks(dice, learnt.len(), game.team_rules.max_moves, true);
    let mut moves: Vec<_> = picks.into_iter().map(|at| learnt[at]).collect();
    let deals_damage = |id: &MoveId| game.moves[*id].deals_damage;
    if !moves.iter().any(deals_damage)
        && let Some(attack) = dice.pick(learnt.iter().copied().filter(deals_damage))
    {
        let slot = dice.below(moves.len());
        moves[slot] = attack;
    }
    moves
}

pub(super) fn points(game: &Game, dice: &mut Stream) -> Vec<(StatId, i32)> {
    let (mut left, cap) = (game.team_rules.points_total, game.team_rules.points_per_stat);
    if left == 0 || cap == 0 {
        return Vec::new();
    }
    let mut points: Vec<_> = game.stats.ids().map(|stat| (stat, 0)).collect();
    // The stats under the cap are kept at the front.
    let mut open = points.len();
    for _ in 0..MAX_POINT_ROUNDS {
        if left == 0 || open == 0 {
            break;
        }
        let at = dice.below(open);
        let added = (1 + dice.below((cap / 4) as usize) as i32).min(left).min(cap - points[at].1);
        points[at].1 += added;
        left -= added;
        if points[at].1 == cap {
            open -= 1;
            points.swap(at, open);
        }
    }
    points
}

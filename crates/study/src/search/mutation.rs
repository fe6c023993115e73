//! Small changes to a team that keep it legal.

use tiltyard_battle::engine::Stream;
use tiltyard_game::ir::{Game, Member, StatId, Team};

use crate::teams::random;

/// A team that differs from `parent` in one to three ways. `donor` may give it a member.
pub(super) fn mutated(game: &Game, parent: &Team, donor: &Team, dice: &mut Stream) -> Team {
    let mut team = parent.clone();
    for _ in 0..=dice.below(3) {
        let mut changed = team.clone();
        change(game, &mut changed.members, donor, dice);
        if keeps_clauses(game, &changed.members) {
            team = changed;
        }
    }
    team
}

fn change(game: &Game, members: &mut Vec<Member>, donor: &Team, dice: &mut Stream) {
    let (rules, at) = (&game.team_rules, dice.below(members.len()));
    let (species, other) = (&game.species[members[at].species], dice.below(members.len()));
    let random_member = |dice: &mut Stream| {
        dice.pick(game.allowed.species.iter()).map(|&id| random::member(game, id, rules.level, dice))
    };
    let (has_room, member) = (members.len() < random::size(game), &mut members[at]);
    let learnt = species.moves_at(member.level, member.form);
    match dice.below(12) {
        0..=2 => {
            let (slot, unknown) =
                (dice.below(member.moves.len()), learnt.iter().filter(|id| !member.moves.contains(id)));
            match dice.pick(unknown) {
                Some(&id) if member.moves.len() < rules.max_moves => member.moves.push(id),
                Some(&id) => member.moves[slot] = id,
                None if member.moves.is_empty() => {}
                None => member.moves.swap(0, slot),
            }
        }
        // An AI is sometimes better off without a move.
        3 if member.moves.len() > 1 => _ = member.moves.remove(dice.below(member.moves.len())),
        4 | 5 if rules.held_items => {
            let (item, before) = (dice.pick(game.allowed.items.iter().copied()), member.item);
            members
                .iter_mut()
                .filter(|teammate| rules.item_clause && teammate.item == item)
                .for_each(|teammate| teammate.item = before);
            members[at].item = item;
        }
        6 => member.ability = dice.pick(species.abilities_at(member.level, member.form).into_iter()),
        7 if rules.points_total > 0 => member.points = focused_points(game, dice),
        8 if let Some(board) = game.rules.board => {
            member.slot = dice.pick(0..board.slots().count()).and_then(|at| board.slots().nth(at))
        }
        8 => members.swap(at, other),
        9 => dice.pick(donor.members.iter()).into_iter().for_each(|donated| *member = donated.clone()),
        10 if has_room => members.extend(random_member(dice)),
        10 => *member = random::member(game, member.species, rules.level, dice),
        _ => random_member(dice).into_iter().for_each(|new| *member = new),
    }
}

/// As many points as may be in one stat, and then in another, as players spend them.
fn focused_points(game: &Game, dice: &mut Stream) -> Vec<(StatId, i32)> {
    let (mut left, mut open, mut points) =
        (game.team_rules.points_total, game.stats.ids().collect::<Vec<_>>(), Vec::new());
    while left > 0 && !open.is_empty() {
        let spent = left.min(game.team_rules.points_per_stat);
        points.push((open.swap_remove(dice.below(open.len())), spent));
        left -= spent;
    }
    points
}

fn keeps_clauses(game: &Game, members: &[Member]) -> bool {
    let rules = &game.team_rules;
    let clash = |one: &Member, other: &Member| {
        (rules.species_clause && one.species == other.species)
            || (one.slot.is_some() && one.slot == other.slot)
            || (rules.item_clause && one.item.is_some() && one.item == other.item)
    };
    members.iter().enumerate().all(|(at, one)| !members[..at].iter().any(|other| clash(one, other)))
}

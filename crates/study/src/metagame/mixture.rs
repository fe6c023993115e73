//! A way to draw teams: a roster, and for each of its species one of the loadouts that the species is played with.

use std::sync::Arc;

use tiltyard_battle::engine::Stream;
use tiltyard_game::ir::{Game, Member, SpeciesId, Team};
use tiltyard_player::Player;
use tiltyard_player::expert::Expert;

use super::loadout::Builder;
use super::model::Model;
use super::roster::{Odds, Pick, Roster, Subset, Walker};
use crate::{Error, Matchup, Runner};

/// How many loadouts a species has, unless all the species together would have over the most.
const POOL: usize = 96;
const MOST_LOADOUTS: usize = 20_000;
/// From a roster of the mixture to another, and to one that it seldom has.
const SWEEPS: [usize; 2] = [1, 8];
/// A roster that is among those asked for is looked for this many times.
const LOOKS: usize = 30;
/// Under an item clause, the items are shared out in this many ways, of which the best is taken.
const SHARINGS: usize = 3;

/// Teams, in the proportions in which they are played.
#[derive(Clone, Debug)]
pub struct Mixture {
    pub(super) model: Model,
    /// For each allowed species. A loadout is there as many times as it is played.
    pub(super) pools: Vec<Vec<Member>>,
    pub(super) odds: Odds,
    /// A sample, from which draws begin.
    pub(super) rosters: Vec<Roster>,
    /// The `expert` that was trained on these teams.
    pub(crate) player: Option<Arc<Expert>>,
    /// The mean length of its battles.
    pub(super) turns: f32,
}

/// A team, with the place of each member.
#[derive(Clone, Debug)]
pub(super) struct Drawn {
    pub team: Team,
    pub places: Vec<usize>,
    /// The species whose loadouts are only being tried.
    pub on_trial: Vec<SpeciesId>,
}

pub(super) fn pool_size(game: &Game) -> usize {
    (MOST_LOADOUTS / game.allowed.species.len()).clamp(4, POOL)
}

impl Mixture {
    /// Of random teams.
    pub(super) fn even(builder: &Builder, dice: &mut Stream) -> Self {
        let (game, model) = (builder.game, Model::untrained(builder.game));
        let species = &game.allowed.species;
        let pools = species
            .iter()
            .map(|&id| (0..pool_size(game)).map(|_| builder.random(id, dice)).collect())
            .collect();
        let odds = Odds::new(vec![0.0; species.len()], 1.0, model.features.size);
        let mut mixture = Self { model, pools, odds, rosters: Vec::new(), player: None, turns: 0.0 };
        mixture.rosters = vec![mixture.walker(game).complete(&[], dice)];
        mixture
    }

    /// Its own, or else the first AI of `base`.
    pub(super) fn player(&self, runner: &Runner, base: &Matchup) -> Result<Player, Error> {
        self.player.clone().map_or_else(
            || runner.players(base).map(|[player, _]| player),
            |expert| Ok(Player::Expert(expert)),
        )
    }

    pub(super) fn walker<'a>(&'a self, game: &'a Game) -> Walker<'a> {
        Walker { game, model: &self.model, odds: &self.odds }
    }

    pub(crate) fn draw(&self, game: &Game, subset: Subset, dice: &mut Stream) -> Team {
        self.equipped(game, &self.roster(game, subset, dice), dice).team
    }

    pub(super) fn roster(&self, game: &Game, subset: Subset, dice: &mut Stream) -> Roster {
        let (walker, mut any) = (self.walker(game), || &self.rosters[dice.below(self.rosters.len())]);
        let found = (0..LOOKS).map(|_| any()).find(|roster| walker.is_in(roster, subset));
        let mut roster = found.unwrap_or_else(any).clone();
        walker.bring_into(&mut roster, subset, dice);
        walker.walk(&mut roster, subset, SWEEPS[usize::from(found.is_none())], dice);
        roster
    }

    pub(super) fn loadout(&self, species: usize, dice: &mut Stream) -> &Member {
        &self.pools[species][dice.below(self.pools[species].len())]
    }

    pub(super) fn equipped(&self, game: &Game, roster: &[Pick], dice: &mut Stream) -> Drawn {
        let members = roster.iter().map(|pick| self.loadout(pick.species, dice).clone()).collect();
        self.team(game, roster, members, dice)
    }

    /// `members` are in the roster's order.
    pub(super) fn team(
        &self,
        game: &Game,
        roster: &[Pick],
        mut members: Vec<Member>,
        dice: &mut Stream,
    ) -> Drawn {
        let shares_item = |(at, member): (usize, &Member)| {
            member.item.is_some() && members[..at].iter().any(|other| other.item == member.item)
        };
        if game.team_rules.item_clause && members.iter().enumerate().any(shares_item) {
            let ways = (0..SHARINGS).map(|_| self.with_items_shared(game, roster, &members, dice));
            let worth =
                |members: &[Member]| members.iter().map(|member| self.model.of_loadout(member)).sum::<f32>();
            let best = ways.map(|way| (worth(&way), way)).max_by(|one, other| one.0.total_cmp(&other.0));
            members = best.map_or(members, |(_, way)| way);
        }
        let mut placed: Vec<_> = roster.iter().map(|pick| pick.place).zip(members).collect();
        placed.sort_by_key(|&(place, _)| place);
        for (place, member) in &mut placed {
            member.slot = game.rules.board.and_then(|board| board.slots().nth(*place));
        }
        let (places, members) = placed.into_iter().unzip();
        Drawn { team: Team::of(members), places, on_trial: Vec::new() }
    }

    /// They choose in turn, from a random one on. One whose item is taken tries another loadout, or else takes the
    /// item that suits it best of those that are left.
    fn with_items_shared(
        &self,
        game: &Game,
        roster: &[Pick],
        members: &[Member],
        dice: &mut Stream,
    ) -> Vec<Member> {
        let (mut members, mut taken, first) = (members.to_vec(), Vec::new(), dice.below(roster.len()));
        for at in (first..roster.len()).chain(0..first) {
            if taken.contains(&members[at].item) {
                let other =
                    Some(self.loadout(roster[at].species, dice)).filter(|other| !taken.contains(&other.item));
                members[at] = other.cloned().unwrap_or_else(|| {
                    let mut member = members[at].clone();
                    let free =
                        game.allowed.items.iter().copied().map(Some).filter(|item| !taken.contains(item));
                    let rated = free.map(|item| {
                        member.item = item;
                        (self.model.of_loadout(&member), item)
                    });
                    Member {
                        item: rated.max_by(|one, other| one.0.total_cmp(&other.0)).and_then(|(_, item)| item),
                        ..member
                    }
                });
            }
            taken.push(members[at].item);
        }
        members
    }
}

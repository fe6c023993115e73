//! The teams that the model learns from: those of the mixture, with some members that it would not play.

use tiltyard_battle::engine::{Seed, Stream};
use tiltyard_game::ir::Member;

use super::battles::{Arena, Outcome};
use super::loadout::Builder;
use super::mixture::{Drawn, Mixture};
use super::roster::{Lottery, Roster, Subset, levelled};
use crate::Error;

/// The chances that a member is of a species that is tried out, and that it has a loadout that is.
const NEW_SPECIES: f32 = 0.27;
const NEW_LOADOUT: f32 = 0.5;
/// The chance that a team is given several copies of one species, where the rules allow that.
const STACK: f32 = 0.3;
/// Species are tried out by their odds at this many times the temperature, or else evenly.
const HEAT: f32 = 5.0;
const EVEN_SHARE: f32 = 0.25;
/// A challenger fights on while it has won this many battles for each that it has lost, up to the most.
const WINS_FOR_A_LOSS: f32 = 2.0;
const LONGEST_RUN: u64 = 48;
/// How many loadouts are drawn in search of one that has never fought.
const DRAWS_FOR_A_NEW_ONE: usize = 12;

pub(super) struct Fought {
    pub teams: [Drawn; 2],
    pub number: u64,
    pub outcome: Outcome,
}

pub(super) struct Explorer<'a, 'g> {
    builder: &'a Builder<'g>,
    mixture: &'a Mixture,
    /// By species, loadouts that differ a little from those that it is played with.
    variants: &'a [Vec<Member>],
    species: Lottery,
}

impl<'a, 'g> Explorer<'a, 'g> {
    pub fn new(builder: &'a Builder<'g>, mixture: &'a Mixture, variants: &'a [Vec<Member>]) -> Self {
        let logs: Vec<_> = mixture.odds.logs.iter().map(|log| log / HEAT).collect();
        Self {
            builder,
            mixture,
            variants,
            species: Lottery::new(levelled(&logs, mixture.model.features.size, EVEN_SHARE)),
        }
    }

    pub fn team(&self, dice: &mut Stream) -> Drawn {
        let Self { mixture, builder: Builder { game, .. }, .. } = self;
        let mut roster = mixture.roster(game, Subset::All, dice);
        let size = roster.len();
        for at in 0..size {
            let species = self.species.at(dice.unit());
            if (dice.unit() as f32) < NEW_SPECIES && mixture.walker(game).may_join(&roster, species) {
                roster[at].species = species;
            }
        }
        if !game.team_rules.species_clause && size > 1 && (dice.unit() as f32) < STACK {
            let (species, copies) = (dice.below(mixture.pools.len()), 2 + dice.below(size - 1));
            let first = dice.below(size);
            (first..first + copies).for_each(|at| roster[at % size].species = species);
        }
        if (dice.unit() as f32) < NEW_SPECIES {
            let at = dice.below(roster.len());
            mixture.walker(game).move_one(&mut roster, at, dice);
        }
        let mut on_trial = Vec::new();
        let members = roster.iter().map(|pick| {
            if dice.unit() as f32 >= NEW_LOADOUT {
                return mixture.loadout(pick.species, dice).clone();
            }
            on_trial.push(game.allowed.species[pick.species]);
            self.variants[pick.species][dice.below(self.variants[pick.species].len())].clone()
        });
        let team = mixture.team(game, &roster, members.collect(), dice);
        Drawn { on_trial, ..team }
    }

    /// A team of the mixture with a few wholly random members, which have not fought before if that can be.
    fn challenger(&self, dice: &mut Stream) -> (Roster, Drawn) {
        let Self { mixture, builder: builder @ Builder { game, .. }, .. } = self;
        let mut roster = mixture.roster(game, Subset::All, dice);
        let mut members: Vec<_> =
            roster.iter().map(|pick| mixture.loadout(pick.species, dice).clone()).collect();
        let mut on_trial = Vec::new();
        for _ in 0..[1, 1, 2, 3][dice.below(4)].min(roster.len()) {
            for _ in 0..DRAWS_FOR_A_NEW_ONE {
                let species = dice.below(mixture.pools.len());
                let member = builder.random(game.allowed.species[species], dice);
                let is_new = !mixture.model.has_met(&member);
                let at = match roster.iter().position(|pick| pick.species == species) {
                    Some(at) if game.team_rules.species_clause => at,
                    _ => dice.below(roster.len()),
                };
                if is_new
                    || members.iter().all(|other| mixture.model.has_met(other))
                        && dice.below(DRAWS_FOR_A_NEW_ONE) == 0
                {
                    on_trial.push(member.species);
                    (roster[at].species, members[at]) = (species, member);
                    break;
                }
            }
        }
        let team = mixture.team(game, &roster, members, dice);
        (roster, Drawn { on_trial, ..team })
    }

    /// Has a challenger fight the mixture for as long as it wins. Nearly all are out after a battle or two, so this
    /// finds a combination that no small step points to. Gives the battles, and the roster if it is still in.
    pub fn challenge(
        &self,
        arena: &mut Arena<'_, 'g>,
        seed: Seed,
        number: u64,
    ) -> Result<(Vec<Fought>, Option<Roster>), Error> {
        let (game, dice) = (self.builder.game, &mut seed.child(number).stream(0));
        let ((roster, challenger), mut battles, mut balance) = (self.challenger(dice), Vec::new(), 0.0);
        for number in (number * (LONGEST_RUN + 1)..).take(LONGEST_RUN as usize) {
            let opponent = self.mixture.equipped(game, &self.mixture.roster(game, Subset::All, dice), dice);
            let outcome = arena.fight([&challenger.team, &opponent.team], number)?;
            battles.push(Fought { teams: [challenger.clone(), opponent], number, outcome });
            balance += if outcome.result() > 0.0 { 1.0 } else { -WINS_FOR_A_LOSS };
            if balance < 0.0 {
                return Ok((battles, None));
            }
        }
        Ok((battles, Some(roster)))
    }
}

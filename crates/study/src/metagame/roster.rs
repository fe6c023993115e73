//! Draws the species of a team and their places. A roster is the likelier, the higher its species' odds, and the more
//! the model makes of their places and of their being partners.

use serde::Serialize;
use tiltyard_battle::engine::Stream;
use tiltyard_game::ir::{Game, SpeciesId};

use super::model::Model;

/// How often a step proposes a species without regard to its odds.
const EVEN_SHARE: f32 = 0.15;
const MOST_PLACES_TRIED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pick {
    /// Its place among the species that are allowed.
    pub species: usize,
    pub place: usize,
}

pub(super) type Roster = Vec<Pick>;

/// Of an allowed species, among those that are allowed.
pub(super) fn allowed_place(game: &Game, id: SpeciesId) -> usize {
    game.allowed.species.partition_point(|&other| other < id)
}

/// Which of a mixture's teams are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Subset {
    All,
    With(SpeciesId),
    Without(SpeciesId),
}

/// Draws places in a list, by their weights.
#[derive(Clone, Debug, Default)]
pub(super) struct Lottery {
    running_totals: Vec<f64>,
}

impl Lottery {
    pub fn new(weights: impl IntoIterator<Item = f32>) -> Self {
        let totals = weights.into_iter().scan(0.0, |total, weight| {
            *total += f64::from(weight);
            Some(*total)
        });
        Self { running_totals: totals.collect() }
    }

    /// The place that lies that far along, from 0 to 1.
    #[inline]
    pub fn at(&self, share: f64) -> usize {
        let Some((total, earlier)) = self.running_totals.split_last() else { return 0 };
        earlier.partition_point(|&sum| sum <= share * total)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Odds {
    /// By species, the logarithm of its odds.
    pub logs: Vec<f32>,
    /// A roster that the model rates this much higher is e times as likely.
    pub temperature: f32,
    proposals: Lottery,
    /// By species, `logs` less the logarithm of the chance that it is proposed.
    over_proposal: Vec<f32>,
}

impl Odds {
    pub fn new(logs: Vec<f32>, temperature: f32, size: usize) -> Self {
        let chances = levelled(&logs, size, EVEN_SHARE);
        let over_proposal =
            logs.iter().zip(&chances).map(|(log, &chance)| log - libm::logf(chance)).collect();
        Self { logs, temperature, proposals: Lottery::new(chances), over_proposal }
    }
}

/// Chances that follow the odds, but that no few species can take all of: those above the one that a team would
/// take last are levelled with it, and a share is spread evenly.
pub(super) fn levelled(logs: &[f32], size: usize, even_share: f32) -> Vec<f32> {
    let mut sorted = logs.to_vec();
    let (_, &mut level, _) =
        sorted.select_nth_unstable_by(size.min(logs.len() - 1), |one, other| other.total_cmp(one));
    let odds: Vec<_> = logs.iter().map(|log| libm::expf((log - level).min(1.0))).collect();
    let total: f32 = odds.iter().sum();
    odds.iter().map(|odds| (1.0 - even_share) * odds / total + even_share / logs.len() as f32).collect()
}

/// The Metropolis rule, for a step that raises the logarithm of the odds by that much.
pub(super) fn is_taken(gain: f32, dice: &mut Stream) -> bool {
    gain >= 0.0 || (gain > -20.0 && (dice.unit() as f32) < libm::expf(gain))
}

/// Moves rosters about by the Metropolis rule, so that in the long run each comes up as often as it should.
pub(super) struct Walker<'a> {
    pub game: &'a Game,
    pub model: &'a Model,
    pub odds: &'a Odds,
}

impl Walker<'_> {
    fn id(&self, pick: Pick) -> SpeciesId {
        self.game.allowed.species[pick.species]
    }

    /// Whether the species clause lets it join.
    pub fn may_join(&self, roster: &[Pick], species: usize) -> bool {
        !self.game.team_rules.species_clause || roster.iter().all(|pick| pick.species != species)
    }

    /// Fills it up with random species in random places, after dropping what cannot stay.
    pub fn complete(&self, roster: &[Pick], dice: &mut Stream) -> Roster {
        let (features, count, mut whole) = (&self.model.features, self.odds.logs.len(), Roster::new());
        let is_free = |whole: &Roster, pick: &Pick| {
            self.may_join(whole, pick.species)
                && pick.place < features.places
                && whole.iter().all(|other| other.place != pick.place)
        };
        let mut given = roster.iter().copied();
        while whole.len() < features.size {
            let pick = given.next().unwrap_or_else(|| {
                let species = dice.pick((0..count).filter(|&species| self.may_join(&whole, species)));
                let place = dice.pick(
                    (0..features.places).filter(|&place| whole.iter().all(|other| other.place != place)),
                );
                Pick { species: species.unwrap_or(0), place: place.unwrap_or(0) }
            });
            whole.extend(Some(pick).filter(|pick| is_free(&whole, pick)));
        }
        whole
    }

    /// Makes the least change by which it is among those.
    pub fn bring_into(&self, roster: &mut Roster, subset: Subset, dice: &mut Stream) {
        let all = &self.game.allowed.species;
        match subset {
            Subset::With(id) if !self.is_in(roster, subset) => {
                let at = dice.below(roster.len());
                roster[at].species = allowed_place(self.game, id);
                // A walk would seldom move this very one.
                for _ in 0..2 * self.model.features.places.min(MOST_PLACES_TRIED) {
                    let mut moved = roster.clone();
                    if is_taken(self.move_one(&mut moved, at, dice), dice) {
                        *roster = moved;
                    }
                }
            }
            Subset::Without(id) => {
                while let Some(at) = roster.iter().position(|&pick| self.id(pick) == id)
                    && let Some(species) = dice.pick(
                        (0..all.len()).filter(|&other| all[other] != id && self.may_join(roster, other)),
                    )
                {
                    roster[at].species = species;
                }
            }
            _ => {}
        }
    }

    pub fn is_in(&self, roster: &[Pick], subset: Subset) -> bool {
        let holds = |id| roster.iter().any(|&pick| self.id(pick) == id);
        match subset {
            Subset::All => true,
            Subset::With(id) => holds(id),
            Subset::Without(id) => !holds(id),
        }
    }

    /// A sweep has about one step for each member.
    pub fn walk(&self, roster: &mut Roster, subset: Subset, sweeps: usize, dice: &mut Stream) {
        let (size, mut proposed) = (roster.len(), roster.clone());
        for _ in 0..sweeps * (size + 2) {
            // Two or three may be good only together, and so must be able to come and go at once.
            let gain = match dice.below(8) {
                0 | 1 => self.move_one(&mut proposed, dice.below(size), dice),
                2 if !self.game.team_rules.species_clause => self.replace_copies(&mut proposed, dice),
                kind => (0..[1, 1, 1, 1, 2, 3][kind - 2].min(size))
                    .map(|_| self.replace_one(&mut proposed, dice))
                    .sum(),
            };
            if is_taken(gain, dice) && self.is_in(&proposed, subset) {
                roster.copy_from_slice(&proposed);
            } else {
                proposed.copy_from_slice(roster);
            }
        }
    }

    /// Gives the logarithm of the odds of taking the step.
    fn replace_one(&self, roster: &mut Roster, dice: &mut Stream) -> f32 {
        let (at, species) = (dice.below(roster.len()), self.odds.proposals.at(dice.unit()));
        if !self.may_join(roster, species) {
            return f32::NEG_INFINITY;
        }
        let before = self.of_member(roster, at);
        roster[at].species = species;
        self.of_member(roster, at) - before
    }

    /// The same for all the copies of one species at once, as a few of another may be worse than none or many.
    fn replace_copies(&self, roster: &mut Roster, dice: &mut Stream) -> f32 {
        let (old, new) = (roster[dice.below(roster.len())].species, self.odds.proposals.at(dice.unit()));
        if roster.iter().any(|pick| pick.species == new) {
            return f32::NEG_INFINITY;
        }
        let Odds { logs, over_proposal, temperature, .. } = self.odds;
        let (before, mut copies) = (self.of_arrangement(roster), 0.0);
        for pick in roster.iter_mut().filter(|pick| pick.species == old) {
            (pick.species, copies) = (new, copies + 1.0);
        }
        // The new species was proposed only once.
        over_proposal[new] - over_proposal[old]
            + (copies - 1.0) * (logs[new] - logs[old])
            + (self.of_arrangement(roster) - before) / temperature
    }

    fn of_member(&self, roster: &[Pick], at: usize) -> f32 {
        let (pick, id) = (roster[at], self.id(roster[at]));
        let mut worth = self.model.of_place(id, pick.place);
        if self.model.features.has_pairs() {
            let others = roster[..at].iter().chain(&roster[at + 1..]);
            worth += others.map(|&other| self.model.of_partners(id, self.id(other))).sum::<f32>();
        }
        self.odds.over_proposal[pick.species] + worth / self.odds.temperature
    }

    /// What the model makes of its places and partners.
    pub fn of_arrangement(&self, roster: &[Pick]) -> f32 {
        let of_member = |(at, &pick): (usize, &Pick)| {
            let earlier = roster[..at].iter().filter(|_| self.model.features.has_pairs());
            self.model.of_place(self.id(pick), pick.place)
                + earlier.map(|&other| self.model.of_partners(self.id(pick), self.id(other))).sum::<f32>()
        };
        roster.iter().enumerate().map(of_member).sum()
    }

    /// To another place, whose holder takes its own.
    pub fn move_one(&self, roster: &mut Roster, at: usize, dice: &mut Stream) -> f32 {
        let places = [roster[at].place, dice.below(self.model.features.places)];
        let mut gain = 0.0;
        for pick in roster.iter_mut().filter(|pick| places.contains(&pick.place)) {
            let (id, from) = (self.id(*pick), pick.place);
            pick.place = places[0] + places[1] - from;
            gain += self.model.of_place(id, pick.place) - self.model.of_place(id, from);
        }
        gain / self.odds.temperature
    }
}

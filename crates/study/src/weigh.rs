//! What each move, ability, item and stat of team A is worth: each pair of battles is fought again,
//! on the same dice, with one of them taken away or nudged.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;
use tiltyard_battle::TeamId;

use tiltyard_game::ir::{AbilityId, Game, ItemId, Label, Member, MoveId, SpeciesId, StatId, Team};

use crate::metagame::Subset;
use crate::sampler::Sampler;
use crate::shards::Summed;
use crate::statistics::{Differences, Figures, Shifts, Totals};
use crate::teams::{TeamSource, random};
use crate::{Budget, Conditions, Error, Matchup, Runner};

/// The battles for each entry.
const USUAL_COUNT: u64 = 2000;

/// A game with more entries than this many teams hold gets fewer battles for each.
const MAX_COUNT_FACTOR: u64 = 20;

/// Something that a monster can do without, or have more of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum LoadoutPart {
    Move(MoveId),
    Ability(AbilityId),
    Item(ItemId),
    Stat(StatId),
}

impl LoadoutPart {
    pub(crate) fn entries_of(member: &Member) -> impl Iterator<Item = Self> {
        let passives = member.ability.map(Self::Ability).into_iter().chain(member.item.map(Self::Item));
        member.moves.iter().copied().map(Self::Move).chain(passives)
    }

    fn all_of(game: &Game, member: &Member) -> impl Iterator<Item = Self> {
        Self::entries_of(member).chain(game.stats.ids().map(Self::Stat))
    }

    pub(crate) fn is_held_by(self, member: &Member) -> bool {
        match self {
            Self::Move(id) => member.moves.contains(&id),
            Self::Ability(id) => member.ability == Some(id),
            Self::Item(id) => member.item == Some(id),
            Self::Stat(_) => true,
        }
    }

    pub(crate) fn remove_or_nudge(self, member: &mut Member, nudge: f64) {
        match self {
            Self::Move(id) => member.moves.retain(|&known| known != id),
            Self::Ability(id) => _ = member.ability.take_if(|own| *own == id),
            Self::Item(id) => _ = member.item.take_if(|own| *own == id),
            Self::Stat(id) => member.nudge = Some((id, 1.0 + nudge)),
        }
    }

    pub(crate) fn describe(self, game: &Game) -> (&'static str, Label) {
        match self {
            Self::Move(id) => ("move", game.moves[id].label),
            Self::Ability(id) => ("ability", game.abilities[id].label),
            Self::Item(id) => ("item", game.items[id].label),
            Self::Stat(id) => ("stat", game.stats[id].label),
        }
    }
}

/// What to weigh.
#[derive(Clone, Copy)]
pub struct WeighPlan<'a> {
    /// The share by which a stat is raised. `None` leaves the stats out.
    pub nudge: Option<f64>,
    pub only: Option<&'a [LoadoutPart]>,
    /// Leaves the members of other species as they are.
    pub holder: Option<SpeciesId>,
}

#[derive(Debug, Serialize)]
pub struct Weighing {
    pub conditions: Conditions,
    pub nudge: Option<f64>,
    /// Of the team as it is.
    #[serde(flatten)]
    pub figures: Figures,
    /// The most valuable first.
    pub weights: Vec<Weight>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Weight {
    pub kind: &'static str,
    pub id: String,
    pub name: String,
    /// Whether another entry of its kind has that name.
    #[serde(skip)]
    pub is_namesake: bool,
    /// The member's place, from 1. `None` in a random team, which loses the entry wherever it has it.
    pub place: Option<usize>,
    pub monster: Option<String>,
    /// The battles in which the team had it.
    pub battles: u64,
    /// The figures with it minus those without it; for a stat, those with it raised minus those as it is.
    #[serde(flatten)]
    pub worth: Differences,
    /// Whether any battle ended otherwise at all.
    pub matters: bool,
    #[serde(skip)]
    pub part: LoadoutPart,
}

type WeighSums = (Totals, Vec<((Option<usize>, LoadoutPart), Shifts)>);

impl WeighPlan<'_> {
    pub const ENTRIES: Self = Self { nudge: None, only: None, holder: None };

    /// Of the metagame's teams with a species, it weighs what that species has.
    pub fn run(mut self, runner: &Runner, matchup: &Matchup, budget: Budget) -> Result<Weighing, Error> {
        if let TeamSource::Meta(_, Subset::With(species)) = matchup.teams[0].source {
            self.holder = Some(species);
        }
        let usual = if self.holder.is_some() { USUAL_COUNT } else { count_for(matchup, USUAL_COUNT) };
        let count = budget.count(usual, 1, matchup.seed, |seed, count, measure| {
            let pilot = self.weigh(runner, &matchup.with_seed(seed), count)?;
            Ok(pilot.weights.iter().map(|weight| weight.worth.get(measure).delta).collect())
        })?;
        self.weigh(runner, matchup, count)
    }

    pub(crate) fn weigh(&self, runner: &Runner, matchup: &Matchup, count: u64) -> Result<Weighing, Error> {
        runner.begin("weighing", count);
        let (totals, by_part) = runner.fold_shared(
            Summed::Weights { nudge: self.nudge, only: self.only },
            std::slice::from_ref(matchup),
            0..count,
            |battles| self.fight_chunk(runner, matchup, battles),
            |earlier: &mut WeighSums, later| {
                earlier.0.add(&later.0);
                let mut by_part: BTreeMap<_, _> = earlier.1.drain(..).collect();
                later.1.into_iter().for_each(|(key, shifts)| by_part.entry(key).or_default().add(&shifts));
                earlier.1.extend(by_part);
            },
        )?;
        let by_part = BTreeMap::from_iter(by_part);
        let (game, team) = (matchup.game, matchup.teams[0].source.fixed());
        let worths = Differences::family(&by_part.values().copied().map(Some).collect::<Vec<_>>());
        let mut named = HashMap::<_, HashSet<_>>::new();
        for (kind, label) in by_part.keys().map(|(_, part)| part.describe(game)) {
            named.entry((kind, label.name)).or_default().insert(label.id);
        }
        let weights = by_part.into_iter().zip(worths).map(|(((place, part), shifts), worth)| {
            let (kind, label) = part.describe(game);
            Weight {
                kind,
                id: game.texts[label.id].into(),
                name: game.texts[label.name].into(),
                is_namesake: named[&(kind, label.name)].len() > 1,
                place: place.map(|at| at + 1),
                monster: team.zip(place).map(|(team, at)| game.texts[team.members[at].names.plain].into()),
                battles: shifts.battles,
                worth,
                matters: shifts.any,
                part,
            }
        });
        let mut weights: Vec<_> = weights.collect();
        weights.sort_by(|one, other| other.worth.score.delta.value.total_cmp(&one.worth.score.delta.value));
        Ok(Weighing {
            conditions: matchup.conditions(),
            nudge: self.nudge,
            figures: Figures::of(&[totals]),
            weights,
        })
    }

    fn fight_chunk(
        &self,
        runner: &Runner,
        matchup: &Matchup,
        battles: std::ops::Range<u64>,
    ) -> Result<WeighSums, Error> {
        let (mut sampler, (mut totals, mut by_part)) = (
            Sampler::new(runner, matchup, battles.start)?,
            (Totals::default(), BTreeMap::<_, Shifts>::new()),
        );
        for battles in runner.samples(battles, matchup.sample_size()) {
            let team = matchup.team(TeamId::A, battles.start);
            sampler.draw(battles.start);
            let mut fight = |team: &Team| {
                sampler.field(team);
                sampler.fight(battles.clone(), &mut |_, _| {})
            };
            let whole = fight(&team)?;
            totals.record(whole);
            for key @ (place, part) in self.parts(matchup, &team) {
                let mut changed = team.clone().into_owned();
                let members =
                    changed.members.iter_mut().enumerate().filter(|(at, member)| {
                        place.is_none_or(|place| place == *at) && self.is_holder(member)
                    });
                members.for_each(|(_, member)| part.remove_or_nudge(member, self.nudge.unwrap_or(0.0)));
                let changed = fight(&changed)?;
                let (less, more) =
                    if matches!(part, LoadoutPart::Stat(_)) { (whole, changed) } else { (changed, whole) };
                by_part.entry(key).or_default().record(less, more);
            }
        }
        Ok((totals, by_part.into_iter().collect()))
    }

    fn is_holder(&self, member: &Member) -> bool {
        self.holder.is_none_or(|species| species == member.species)
    }

    fn parts(&self, matchup: &Matchup, team: &Team) -> Vec<(Option<usize>, LoadoutPart)> {
        let is_fixed = matchup.teams[0].source.fixed().is_some();
        let all = team.members.iter().enumerate().filter(|(_, member)| self.is_holder(member)).flat_map(
            |(at, member)| {
                LoadoutPart::all_of(matchup.game, member).map(move |part| (is_fixed.then_some(at), part))
            },
        );
        let mut parts: Vec<_> =
            all.filter(|(_, part)| self.nudge.is_some() || !matches!(part, LoadoutPart::Stat(_))).collect();
        parts.retain(|(_, part)| self.only.is_none_or(|only| only.contains(part)));
        parts.sort();
        parts.dedup();
        parts
    }
}

/// The battles that give the average entry about `each` of its own.
pub(super) fn count_for(matchup: &Matchup, each: u64) -> u64 {
    let game = matchup.game;
    let (TeamSource::Random | TeamSource::Meta(..)) = matchup.teams[0].source else { return each };
    let entries = game.moves.len() + game.abilities.len() + game.items.len();
    let known = game.species.iter().map(|species| species.moves.len()).max().unwrap_or(0);
    let held = random::size(game).saturating_mul(game.team_rules.max_moves.min(known) + 2);
    (each * entries as u64 / held as u64).clamp(each, each * MAX_COUNT_FACTOR).next_multiple_of(2)
}

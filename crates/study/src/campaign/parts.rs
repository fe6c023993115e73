//! What each member, move and item of a party is worth: the same runs are made again without it. And whether any of
//! them makes the run trivial.

use serde::Serialize;
use tiltyard_battle::TeamId;
use tiltyard_game::ir::campaign::Campaign;
use tiltyard_game::ir::{Game, Label, MoveId, Team};
use tiltyard_player::Level;

use super::watching::RunSums;
use super::{Finding, Skill, with_its_players};
use crate::statistics::{Difference, Differences, Estimate};
use crate::teams::TeamSource;
use crate::weigh::LoadoutPart;
use crate::{Error, Matchup, Runner};

/// The clear rate of another run, and how it differs from the run as written.
type Compared = (Estimate, Difference);

/// A run is trivial from this clear rate, and is not up to the second.
const TRIVIAL: f64 = 0.9;
const NOT_TRIVIAL: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PartKind {
    Member,
    Move,
    Ability,
    Item,
    Consumable,
}

#[derive(Clone, Debug, Serialize)]
pub struct Part {
    pub kind: PartKind,
    pub id: String,
    pub name: String,
    /// The place of the member that it is or that has it, from 1, and that member's name.
    pub place: Option<usize>,
    pub member: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Worth {
    #[serde(flatten)]
    pub part: Part,
    /// Of a move or a consumable, in a run.
    pub uses: Option<f64>,
    pub clear_rate_without: Estimate,
    /// The clear rate with it, less that without.
    #[serde(flatten)]
    pub worth: Difference,
}

#[derive(Clone, Copy)]
enum Piece {
    Member(usize),
    Held(usize, LoadoutPart),
    Consumable(MoveId),
}

impl Piece {
    fn describe(self, game: &Game, party: &Team) -> Part {
        let (kind, label, place) = match self {
            Self::Member(at) => {
                let member = &party.members[at];
                (
                    PartKind::Member,
                    Label { id: game.species[member.species].id, name: member.names.plain },
                    Some(at),
                )
            }
            Self::Held(at, part @ LoadoutPart::Move(_)) => (PartKind::Move, part.describe(game).1, Some(at)),
            Self::Held(at, part @ LoadoutPart::Item(_)) => (PartKind::Item, part.describe(game).1, Some(at)),
            Self::Held(at, part) => (PartKind::Ability, part.describe(game).1, Some(at)),
            Self::Consumable(id) => (PartKind::Consumable, game.moves[id].label, None),
        };
        Part {
            kind,
            id: game.texts[label.id].into(),
            name: game.texts[label.name].into(),
            place: place.map(|at| at + 1),
            member: place.map(|at| game.texts[party.members[at].names.plain].into()),
        }
    }

    fn remove(self, party: &mut Team, campaign: &mut Campaign) {
        match self {
            Self::Member(at) => _ = party.members.remove(at),
            Self::Held(at, part) => part.remove_or_nudge(&mut party.members[at], 0.0),
            Self::Consumable(id) => {
                let rewards = campaign.steps.iter_mut().map(|step| &mut step.after.rewards);
                rewards.chain([&mut party.bag]).for_each(|bag| bag.retain(|stock| stock.0 != id));
            }
        }
    }
}

pub(super) struct Trials<'a, 'g> {
    pub runner: &'a Runner<'a>,
    pub matchup: &'a Matchup<'g>,
    pub campaign: &'g Campaign,
    pub count: u64,
}

impl Trials<'_, '_> {
    /// `None` if it is drawn anew for each run.
    fn party(&self) -> Option<Team> {
        self.matchup.teams[0].source.fixed().map(|_| self.matchup.team(TeamId::A, 0).into_owned())
    }

    /// The first place from which a member can leave, since a goal's tag would then be another's.
    fn first_free_place(&self) -> usize {
        let encounters = self.campaign.teams.iter().filter_map(|(_, team)| team.encounter);
        let tags = encounters
            .flat_map(|id| self.matchup.game.encounters[id].conditions())
            .flat_map(|goal| &goal.tags);
        tags.filter(|tag| tag.team == 0).map(|tag| tag.place + 1).max().unwrap_or(0)
    }

    fn pieces(&self, party: &Team) -> Vec<Piece> {
        let members = (self.first_free_place()..party.members.len()).filter(|_| party.members.len() > 1);
        let held = party.members.iter().enumerate();
        let held = held
            .flat_map(|(at, member)| LoadoutPart::entries_of(member).map(move |part| Piece::Held(at, part)));
        let rewards = self.campaign.interludes().flat_map(|interlude| &interlude.rewards);
        let mut bag: Vec<_> =
            party.bag.iter().chain(rewards).filter(|stock| stock.1 > 0).map(|stock| stock.0).collect();
        bag.sort_unstable();
        bag.dedup();
        members.map(Piece::Member).chain(held).chain(bag.into_iter().map(Piece::Consumable)).collect()
    }

    /// The clear rate of each party in its campaign, and what it lacks of the match-up's own.
    fn compare(&self, matchup: &Matchup, others: &[(Team, Campaign)]) -> Result<Vec<Compared>, Error> {
        let arms = others.iter().map(|(party, campaign)| {
            matchup.between(TeamSource::Fixed(party).unnamed(), TeamSource::Campaign(campaign).unnamed())
        });
        let arms: Vec<_> = std::iter::once(matchup.clone()).chain(arms).collect();
        self.runner.begin("trying without each part", self.count);
        let sums = with_its_players(self.runner, matchup, None, &arms, self.count)?;
        let shifts: Vec<_> = sums[1..].iter().map(|(_, shifts)| Some(*shifts)).collect();
        let each = sums[1..].iter().zip(Differences::family(&shifts)).map(
            |((totals, _), Differences { score, .. })| {
                (totals.score(), Difference { delta: score.delta.times(-1.0).plus(0.0), ..score })
            },
        );
        Ok(each.collect())
    }

    fn without_each(&self, matchup: &Matchup, party: &Team) -> Result<Vec<(Piece, Compared)>, Error> {
        let pieces = self.pieces(party);
        let others = pieces.iter().map(|piece| {
            let (mut party, mut campaign) = (party.clone(), self.campaign.clone());
            piece.remove(&mut party, &mut campaign);
            (party, campaign)
        });
        let compared = self.compare(matchup, &others.collect::<Vec<_>>())?;
        Ok(pieces.into_iter().zip(compared).collect())
    }

    pub fn worths(&self, sums: &RunSums) -> Result<Vec<Worth>, Error> {
        let Some(party) = self.party() else { return Ok(Vec::new()) };
        let uses = |piece| match piece {
            Piece::Held(at, LoadoutPart::Move(id)) => Some(sums.uses.get((at, id))),
            Piece::Consumable(id) => Some((0..party.members.len()).map(|at| sums.uses.get((at, id))).sum()),
            Piece::Member(_) | Piece::Held(..) => None,
        };
        let each =
            self.without_each(self.matchup, &party)?.into_iter().map(|(piece, (without, worth))| Worth {
                part: piece.describe(self.matchup.game, &party),
                uses: uses(piece).map(|uses| uses as f64 / sums.totals.sum.battles.max(1) as f64),
                clear_rate_without: without,
                worth,
            });
        let mut all: Vec<_> = each.collect();
        all.sort_by(|one, other| other.worth.delta.value.total_cmp(&one.worth.delta.value));
        Ok(all)
    }

    /// The ways in which the run needs no thought, or no party.
    pub fn short_cuts(&self, skill: &[Skill]) -> Result<Vec<Finding>, Error> {
        let careless = skill.iter().find(|rung| rung.ai == Level::Easy).map(|rung| rung.clear_rate);
        let (Some(careless), false) = (careless, self.runner.is_shard()) else { return Ok(Vec::new()) };
        let (game, easy) = (self.matchup.game, self.matchup.with_party_played_by(Level::Easy.into()));
        let party = self.party().unwrap_or_default();
        if careless.value >= TRIVIAL {
            let without =
                if party.members.is_empty() { Vec::new() } else { self.without_each(&easy, &party)? };
            let needed = without.into_iter().filter(|(piece, (without, worth))| {
                worth.significant && without.value <= NOT_TRIVIAL && !matches!(piece, Piece::Member(_))
            });
            let parts = needed.map(|(piece, _)| piece.describe(game, &party)).collect();
            return Ok(vec![Finding::NeedsNoThought { clear_rate: careless, parts }]);
        }
        let (mut found, mut tried) = (Vec::new(), Vec::new());
        for piece in self.pieces(&party).into_iter().filter(|_| careless.value <= NOT_TRIVIAL) {
            let (Piece::Held(_, LoadoutPart::Move(id)) | Piece::Consumable(id)) = piece else { continue };
            if !tried.contains(&id) {
                tried.push(id);
                let sums =
                    with_its_players(self.runner, &easy, Some(id), std::slice::from_ref(&easy), self.count)?;
                let (part, clear_rate) = (piece.describe(game, &party), sums[0].0.score());
                found.extend((clear_rate.value >= TRIVIAL).then_some(Finding::OneMove { part, clear_rate }));
            }
        }
        if party.members.len() > 1 && self.first_free_place() == 0 {
            let alone = party.members.iter().map(|member| {
                (Team { members: vec![member.clone()], ..party.clone() }, self.campaign.clone())
            });
            let rates = self.compare(self.matchup, &alone.collect::<Vec<_>>())?.into_iter().enumerate();
            found.extend(rates.filter(|(_, (rate, _))| rate.value >= TRIVIAL).map(
                |(at, (clear_rate, _))| Finding::OneMember {
                    part: Piece::Member(at).describe(game, &party),
                    clear_rate,
                },
            ));
        }
        Ok(found)
    }
}

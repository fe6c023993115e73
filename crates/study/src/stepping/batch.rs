//! Many battles that agents step together, by numbers.

use std::ops::Range;

use tiltyard_battle::TeamId;
use tiltyard_player::outside::{Reply, Spaces};
use tiltyard_player::{Player, Policies};

use super::Stepper;
use crate::{Error, Matchup};

/// So many battles in a row may end without a question, before it is taken that none has one.
const MOST_SKIPPED: u64 = 1000;

/// A share of some places, each of which fights one battle of the match-up after another. It leaves out any battle in
/// which no agent is asked anything.
pub struct Batch<'g> {
    spaces: Spaces,
    share: Range<usize>,
    battles: Vec<Stepper<'g>>,
    /// For each place.
    next_indices: Vec<u64>,
    /// From one index of a place to its next. It is odd, so that a place changes sides.
    stride: u64,
    replies: Vec<Reply>,
}

/// What to do with the battles.
#[derive(Debug)]
pub enum Order {
    /// Begins new ones: the first of a seed, or else the next.
    Reset(Option<i64>),
    /// Takes an action in each. One that is over ignores its action, and gives way to the next.
    Step(Vec<usize>),
    /// Only gives them as this team sees them.
    Look(TeamId),
}

/// Where the battles stand. Each list has the same number of items for each battle.
#[derive(Debug, Default)]
pub struct Steps {
    pub observations: Vec<f32>,
    pub masks: Vec<bool>,
    /// The team that is asked, or `None` in a battle that is over.
    pub asked: Vec<Option<TeamId>>,
    pub winners: Vec<Option<TeamId>>,
    /// Whether the last action was not legal, so that the first legal reply was made in its place.
    pub were_illegal: Vec<bool>,
}

impl<'g> Batch<'g> {
    /// Agents play the teams for which `is_outside` holds, and `players` the other. No battle has begun.
    pub fn new(
        matchup: &Matchup<'g>,
        spaces: Spaces,
        players: &[Player; 2],
        is_outside: [bool; 2],
        share: Range<usize>,
        places: usize,
    ) -> Self {
        let battle = |_| Stepper::new(matchup.clone(), Policies::new(players.clone()), is_outside);
        let (battles, next_indices) =
            (share.clone().map(battle).collect(), share.clone().map(|at| at as u64).collect());
        Self { spaces, share, battles, next_indices, stride: places as u64 | 1, replies: Vec::new() }
    }

    /// Each battle is then given as the team that is asked sees it, or else as team A does.
    pub fn obey(&mut self, order: &Order) -> Result<Steps, Error> {
        let mut steps = Steps::default();
        for (at, place) in self.share.clone().enumerate() {
            let (mut viewer, mut is_illegal) = (None, false);
            match *order {
                Order::Reset(seed) => {
                    if let Some(seed) = seed {
                        self.battles[at].reseed(seed);
                        self.next_indices[at] = place as u64;
                    }
                    self.begin(at)?;
                }
                Order::Step(ref actions) => {
                    is_illegal = !self.step(at, actions.get(place).copied().unwrap_or(0))?
                }
                Order::Look(team) => viewer = Some(team),
            }
            self.look(at, viewer, &mut steps);
            steps.were_illegal.push(is_illegal);
            if at == 0 {
                steps.observations.reserve_exact(steps.observations.len() * (self.battles.len() - 1));
            }
        }
        Ok(steps)
    }

    /// False if the action is not legal.
    fn step(&mut self, at: usize, action: usize) -> Result<bool, Error> {
        let Some(asked) = self.battles[at].asked() else { return self.begin(at).map(|()| true) };
        asked.list_replies(&mut self.replies);
        let reply = self.spaces.reply(&asked, &self.replies, action);
        self.battles[at].reply(reply.unwrap_or(self.replies[0])).map(|()| reply.is_some())
    }

    /// A team that is not asked can only pass.
    fn look(&mut self, at: usize, viewer: Option<TeamId>, steps: &mut Steps) {
        let (spaces, battle) = (self.spaces, &self.battles[at]);
        let side = battle.seating().side(viewer.or(battle.asked_team()).unwrap_or(TeamId::A));
        let asked = battle.asked().filter(|asked| asked.side == side);
        spaces.observe(battle.state(), side, asked.and_then(|asked| asked.actor()), &mut steps.observations);
        if let Some(asked) = asked {
            asked.list_replies(&mut self.replies);
            spaces.mask(&asked, &self.replies, &mut steps.masks);
        } else {
            steps.masks.extend((0..spaces.actions()).map(|action| action == 0));
        }
        steps.asked.push(battle.asked_team());
        steps.winners.push(battle.winner());
    }

    fn begin(&mut self, at: usize) -> Result<(), Error> {
        for _ in 0..MOST_SKIPPED {
            self.battles[at].begin(self.next_indices[at])?;
            self.next_indices[at] += self.stride;
            if self.battles[at].asked().is_some() {
                return Ok(());
            }
        }
        Err(Error::NeverAsked(MOST_SKIPPED))
    }
}

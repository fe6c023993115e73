//! Battles for agents to learn in. They borrow their game and cannot move, so each thread keeps its own share.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use serde::{Deserialize, Serialize};
use tiltyard_player::Level;
use tiltyard_study::Matchup;
use tiltyard_study::stepping::{Batch, Order, Steps, spaces_of};

use crate::players::players;
use crate::setup::{Conditions, OpenSetup, Source, Teams};
use crate::studies::OptionError;
use crate::{Context, Error, Job};

const MAX_BATTLES: usize = 100_000;
/// With fewer battles than these for each, waking another thread costs more than it saves.
const LEAST_FOR_A_THREAD: usize = 32;
/// That of a program's main thread, for which the limits on nesting are made.
pub const STACK_BYTES: usize = 8 << 20;

/// Opens battles of one match-up that are under way at once, in which an agent plays team A.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arena {
    /// The game.
    pub setup: Source,
    /// What they are fought under. The second AI is the agent's opponent.
    pub conditions: Conditions,
    /// Who fights.
    pub teams: Teams,
    /// Keeps team A on the first side.
    pub one_way: bool,
    /// Has an agent play team B too, unless that is an enemy's team or a campaign.
    pub self_play: bool,
    /// How many there are.
    pub battles: usize,
}

/// What the numbers of an arena stand for.
#[derive(Debug, Serialize)]
pub struct Legend {
    /// The keys of the teams that agents play.
    pub agents: Vec<&'static str>,
    pub observations: Vec<String>,
    pub actions: Vec<String>,
}

/// The way to a thread that plays some of the battles, and back.
type Line = (Sender<Arc<Order>>, Receiver<Result<Steps, tiltyard_study::Error>>);

/// An arena's battles. Their threads end when it is dropped.
pub struct Battles {
    pub legend: Legend,
    threads: Vec<Line>,
}

impl Job for Arena {
    type Answer = Battles;

    fn run(&self, context: &Context) -> Result<Battles, Error> {
        OptionError::check("battles", self.battles as f64, 1.0..=MAX_BATTLES as f64)?;
        let setup = OpenSetup::new(&self.setup, &self.conditions, context.host)?;
        let (version, spec) = setup.load_matchup(&self.teams, self.one_way)?;
        let mut matchup = Matchup::new(&version, &spec)?;
        let is_outside = [true, self.self_play && !matchup.has_party()];
        // No player is trained for a seat that an agent has.
        for (ai, _) in matchup.ai.iter_mut().zip(is_outside).filter(|(_, is_agent)| *is_agent) {
            *ai = Level::Easy.into();
        }
        let (players, spaces, size) = (players(&matchup, context.host)?, spaces_of(&matchup), self.battles);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (count, mut threads) = (cores.min(size / LEAST_FOR_A_THREAD).max(1), Vec::new());
        for at in 0..count {
            let ((ask, orders), (tell, told)) = (channel::<Arc<Order>>(), channel());
            let (version, spec, players) = (version.clone(), spec.clone(), players.clone());
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                let Ok(matchup) = Matchup::new(&version, &spec) else { return };
                let share = size * at / count..size * (at + 1) / count;
                let mut batch = Batch::new(&matchup, spaces, &players, is_outside, share, size);
                orders.iter().for_each(|order| _ = tell.send(batch.obey(&order)));
            })?;
            threads.push((ask, told));
        }
        let agents = if is_outside[1] { vec!["a", "b"] } else { vec!["a"] };
        let legend = Legend {
            agents,
            observations: spaces.observation_names(matchup.game),
            actions: spaces.action_names(),
        };
        Ok(Battles { legend, threads })
    }
}

impl Battles {
    /// Gives where they then stand, in some parts that follow one another. No result depends on the number of parts.
    ///
    /// # Errors
    /// If a battle runs over its budget, or none has a question.
    pub fn obey(&self, order: Order) -> Result<Vec<Steps>, Error> {
        let order = Arc::new(order);
        self.threads.iter().for_each(|(ask, _)| _ = ask.send(Arc::clone(&order)));
        // Every thread is heard out, so that none is an order behind after an error.
        let parts: Vec<_> = self.threads.iter().map(|(_, told)| told.recv()).collect();
        parts.into_iter().map(|part| Ok(part.map_err(|_| Error::Interrupted)??)).collect()
    }
}

//! Compiled encounters and campaigns.

use super::lists::Among;
use super::script::Tag;
use super::{Expr, ListId, Message, MoveId, ResourceId, StartField, StatId, StatusId, Team};

/// What an enemy team brings to a battle besides its members. The party has the first side.
#[derive(Debug)]
pub struct Encounter {
    /// The stem of its team's file.
    pub team: String,
    /// In place of the rules' own, for the enemies.
    pub active: Option<usize>,
    /// By member, the raw stats that take the place of those that the formulas give.
    pub stats: Vec<Vec<(StatId, f64)>>,
    pub fields: Vec<StartField>,
    /// By side. A side wins once any of its own holds.
    pub goals: [Vec<Condition>; 2],
    /// Those after the first.
    pub phases: Vec<Phase>,
}

impl Encounter {
    /// How many of its team's last members wait for a phase.
    pub fn reinforcements(&self) -> usize {
        self.phases.iter().map(|phase| phase.reinforcements).sum()
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.goals.iter().flatten().chain(self.phases.iter().flat_map(|phase| &phase.when))
    }
}

#[derive(Debug)]
pub struct Condition {
    pub expr: Expr,
    /// The monsters that it names, by role.
    pub tags: Vec<Tag>,
    /// The shortest unit of time that it reads. It is tested only when one is over.
    pub needs: Pause,
}

/// A point at which conditions are tested. Each later one is also an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    AfterFaint,
    AfterTurn,
    AfterRound,
}

#[derive(Debug)]
pub struct Phase {
    pub name: Option<String>,
    pub when: Option<Condition>,
    pub message: Option<Message>,
    pub fields: Vec<StartField>,
    pub statuses: Vec<StatusId>,
    /// How many members join.
    pub reinforcements: usize,
}

#[derive(Clone, Debug)]
pub struct Campaign {
    /// The stem of its file.
    pub id: String,
    pub name: String,
    /// The stem of its party's file.
    pub party: String,
    /// Each of the teams that it meets, once, with its stem.
    pub teams: Vec<(String, Team)>,
    pub carry: Carry,
    /// There is at least one.
    pub steps: Vec<Step>,
}

/// One of a campaign's encounters.
#[derive(Clone, Debug)]
pub struct Step {
    pub name: String,
    /// Places among the campaign's teams, each once and with its chance. There is at least one.
    pub table: Vec<(usize, f64)>,
    pub after: Interlude,
}

#[derive(Clone, Debug)]
pub struct Carry {
    pub hp: bool,
    pub fainting: bool,
    pub pp: bool,
    pub resources: Vec<ResourceId>,
    /// `Any` stands for those that are kept on the bench.
    pub statuses: Among<StatusId>,
    pub items: bool,
    pub bag: bool,
}

/// What happens between two encounters, in this order.
#[derive(Clone, Debug)]
pub struct Interlude {
    pub levels: i32,
    pub rewards: Vec<(MoveId, i32)>,
    pub rest: Option<Rest>,
    /// What the party may use on itself. `None` if it is asked nothing.
    pub usable: Option<Among<MoveId>>,
    pub list: Option<ListId>,
}

/// In percent of the most.
#[derive(Clone, Debug)]
pub struct Rest {
    pub hp: i32,
    pub revive: i32,
    pub pp: i32,
    pub resources: Vec<(ResourceId, i32)>,
    pub cures: bool,
}

impl Campaign {
    /// Those that a run can come to, which leaves out what follows the last encounter.
    pub fn interludes(&self) -> impl Iterator<Item = &Interlude> {
        self.steps[..self.steps.len() - 1].iter().map(|step| &step.after)
    }
}

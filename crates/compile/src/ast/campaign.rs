//! What an encounter and a campaign say.

use tiltyard_game::ir::lists::Among;
use tiltyard_syntax::source::{Setting, Span};

use super::{FormulaId, Map, Maybe, MessageId, Name, StartField};

#[derive(Debug, Default)]
pub struct Encounter {
    pub active: Maybe<i32>,
    pub fields: Vec<StartField>,
    pub win: Vec<Setting<FormulaId>>,
    pub lose: Vec<Setting<FormulaId>>,
    pub phases: Vec<Phase>,
}

impl Encounter {
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Setting<FormulaId>> {
        self.win.iter().chain(&self.lose).chain(self.phases.iter().flat_map(|phase| &phase.when))
    }
}

#[derive(Debug)]
pub struct Phase {
    pub span: Span,
    pub name: Option<Name>,
    pub when: Maybe<FormulaId>,
    pub message: Maybe<MessageId>,
    pub fields: Vec<StartField>,
    pub statuses: Vec<Name>,
    /// How many there are. They follow the earlier ones among their team's members.
    pub reinforcements: usize,
}

#[derive(Debug)]
pub struct Campaign {
    pub span: Span,
    /// Its file's name without the extension, by which it is asked for.
    pub stem: String,
    pub name: Option<Name>,
    pub party: Option<Name>,
    pub carry: Carry,
    pub between: Interlude,
    pub steps: Vec<Step>,
}

impl Campaign {
    /// The teams that it meets.
    pub(crate) fn enemies(&self) -> impl Iterator<Item = &Name> {
        self.steps.iter().flat_map(|step| &step.table).map(|(team, _)| team)
    }

    pub(crate) fn interludes(&self) -> impl Iterator<Item = &Interlude> {
        self.steps.iter().map(|step| &step.after).chain([&self.between])
    }
}

#[derive(Debug)]
pub struct Step {
    pub name: Option<Name>,
    /// Each team with its weight.
    pub table: Vec<(Name, f64)>,
    pub after: Interlude,
    /// The key `after`.
    pub after_key: Option<Span>,
}

#[derive(Debug, Default)]
pub struct Carry {
    pub hp: Maybe<bool>,
    pub fainting: Maybe<bool>,
    pub pp: Maybe<bool>,
    pub resources: Option<Among<Name>>,
    pub statuses: Option<Among<Name>>,
    pub items: Maybe<bool>,
    pub bag: Maybe<bool>,
}

/// What is `None` in an encounter's own is taken from the campaign's.
#[derive(Debug, Default)]
pub struct Interlude {
    pub levels: Maybe<i32>,
    pub rewards: Option<Map<i32>>,
    pub rest: Option<Rest>,
    pub usable: Option<Among<Name>>,
    pub list: Option<Name>,
}

#[derive(Debug)]
pub struct Rest {
    pub hp: Maybe<i32>,
    pub revive: Maybe<i32>,
    pub pp: Maybe<i32>,
    pub resources: Map<i32>,
    pub cure: Maybe<bool>,
}

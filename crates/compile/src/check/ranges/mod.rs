//! Range analysis: what each formula can give, and which of its tests are settled in advance.

mod bounds;
mod durations;
mod interval;
mod moments;
mod probe;
mod shares;
mod walk;

use bounds::{Bounds, LocalBounds, max_stacks};
pub use interval::Interval;
pub(crate) use probe::value_at;
pub(crate) use shares::share_of_max_hp;
use tiltyard_game::vocabulary::{Holder, Kind, Unit};
use tiltyard_syntax::source::Span;
use walk::Walk;

use super::{Checked, Typed};
use crate::ast::{Entry, FormulaId, MaybeExt, Setup};

/// What was learnt of one formula.
#[derive(Debug)]
pub struct Findings<'a> {
    pub range: Interval,
    /// The range of each value that it can come to: of each branch, if it is a conditional.
    pub outcomes: Vec<(&'a Typed, Interval)>,
    /// The first of its tests that always comes out the same.
    pub settled: Option<Settled<'a>>,
    /// Divisions whose divisor is always zero.
    pub zero_divisions: Vec<&'a Typed>,
}

#[derive(Debug)]
pub struct Settled<'a> {
    pub test: &'a Typed,
    pub result: bool,
    pub reason: Reason,
}

#[derive(Debug)]
pub enum Reason {
    /// The bounds of what it reads, shown for one operand.
    Bounds(Span, Interval),
    /// An earlier test of the same formula, which is known to have come out one way.
    Earlier(Span),
    /// A fact of the format, in words.
    Fact(&'static str),
}

/// What was learnt of a setup.
pub(crate) struct Ranges<'a> {
    /// One for each of its formulas.
    pub formulas: Vec<Findings<'a>>,
    /// The highest maximum HP that any legal monster has, or infinity.
    pub most_hp: f64,
}

pub(crate) fn analyse<'a>(checked: &'a Checked<'a>) -> Ranges<'a> {
    let analysis = Analysis::new(checked);
    let findings = |at: usize| {
        let (bounds, around, formula) = (&analysis.bounds, analysis.local(at), &checked.formulas[at]);
        let mut found = run(checked, bounds, at, around);
        if found.settled.is_none()
            && formula.nodes().any(|node| bounds.moments.bounds(node, &around).is_some())
        {
            let is_condition = checked.setup.formulas[at].unit == Unit::Condition;
            found.settled = Walk::new(bounds, around).at_that_moment().run(formula, is_condition).settled;
        }
        found
    };
    Ranges { formulas: (0..checked.formulas.len()).map(findings).collect(), most_hp: analysis.bounds.hp.high }
}

/// The name or call at a place in a formula, and the values that it can have there.
pub(crate) fn range_at<'a>(checked: &'a Checked<'a>, place: Span) -> Option<(&'a Typed, Interval)> {
    let (at, formula) = checked.formulas.iter().enumerate().find(|(_, typed)| typed.span.contains(place))?;
    let (node, analysis) =
        (formula.nodes().filter(|node| node.span.contains(place)).last()?, Analysis::new(checked));
    Some((node, Walk::new(&analysis.bounds, analysis.local(at)).run(node, false).range))
}

fn run<'a>(checked: &'a Checked<'a>, bounds: &Bounds, at: usize, around: LocalBounds) -> Findings<'a> {
    Walk::new(bounds, around).run(&checked.formulas[at], checked.setup.formulas[at].unit == Unit::Condition)
}

struct Analysis<'a> {
    setup: &'a Setup,
    bounds: Bounds<'a>,
    /// By move.
    most_hits: Vec<f64>,
}

impl<'a> Analysis<'a> {
    fn new(checked: &'a Checked<'a>) -> Self {
        let setup = checked.setup;
        let mut bounds = Bounds::new(setup, &checked.symbols);
        bounds.hp.high = most_hp(checked, &bounds).unwrap_or(f64::INFINITY);
        let plain =
            |id: FormulaId| run(checked, &bounds, id.0, LocalBounds::new(setup.formulas[id.0].place)).range;
        let most_hits = setup
            .moves
            .iter()
            .map(|a_move| a_move.hits.value().map_or(f64::INFINITY, |id| plain(id).high.floor().max(1.0)))
            .collect();
        [bounds.status_turns, bounds.field_turns] = durations::turns_left(setup, &checked.symbols, plain);
        Self { setup, bounds, most_hits }
    }

    fn local(&self, formula: usize) -> LocalBounds<'a> {
        let (setup, formula) = (self.setup, &self.setup.formulas[formula]);
        let (mut around, span) = (LocalBounds::new(formula.place), formula.expr.span);
        let Some(at) = formula.entry else { return around };
        // An inherited formula is written for several entries, so the bounds of one prove nothing about it.
        let holds = |entry: &Entry| entry.span.contains(span);
        match formula.place.site.holder {
            Holder::Move if let Some(own) = setup.moves.get(at).filter(|own| holds(&own.entry)) => {
                (around.own_move, around.max_hits) = (Some(own), self.most_hits[at]);
            }
            Holder::Status
                if let Some(own) = setup.statuses.get(at).filter(|own| holds(&own.passive.entry)) =>
            {
                (around.max_stacks, around.turns_left) =
                    (max_stacks(&own.lasting), self.bounds.status_turns[at]);
            }
            Holder::Field if let Some(own) = setup.fields.get(at).filter(|own| holds(&own.passive.entry)) => {
                (around.max_stacks, around.turns_left) =
                    (max_stacks(&own.lasting), self.bounds.field_turns[at]);
            }
            _ => {}
        }
        around
    }
}

/// The highest maximum HP that any legal monster has.
fn most_hp(checked: &Checked, bounds: &Bounds) -> Option<f64> {
    let (setup, rules) = (checked.setup, checked.setup.rules.as_ref()?);
    let hp = &rules.hp_stat.as_ref()?.value;
    let bases = setup
        .species
        .iter()
        .map(|species| species.base_stats.iter().find(|(stat, _)| stat.value == *hp)?.1.value());
    let base = bases.map(|base| base.map_or(Interval::ANY, Interval::exactly)).reduce(Interval::hull)?;
    let own = rules.stat_formulas.iter().find(|(stat, _)| stat.value == *hp).map(|(_, formula)| formula);
    let stat = match own.or(rules.default_stat_formula.is_some().then_some(&rules.default_stat_formula)) {
        None => base,
        Some(formula) => {
            let at = formula.value()?.0;
            let points = Interval::wholes(0, rules.points_per_stat.value()?);
            let around =
                LocalBounds { base_and_points: [base, points], ..LocalBounds::new(setup.formulas[at].place) };
            Walk::new(bounds, around).run(&checked.formulas[at], false).range
        }
    };
    let is_sure = checked.symbols.is_complete(Kind::Species) && checked.symbols.is_complete(Kind::Stat);
    let own = setup.free_teams().flat_map(|team| &team.members).flat_map(|member| &member.stats);
    let own = own.filter(|(stat, _)| stat.value == *hp).filter_map(|(_, value)| value.value());
    is_sure.then_some(own.fold(stat.high, f64::max).floor().max(1.0))
}

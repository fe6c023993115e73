//! Reads a test file.

mod band;
mod scenario;

use tiltyard_game::ir::suite::Quantity;
use tiltyard_game::vocabulary::keys::{expectation, golden, suite};
use tiltyard_game::vocabulary::{AnyTeam, Holder, Key, Shape, Site};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::json::{Node, ValueType};
use tiltyard_syntax::source::{Setting, Span};

use super::bakemon::{rulesets, team, top_level};
use super::reader::{Item, Object, Reader};
use crate::ast::suite::{Expectation, Golden, Side, Suite, TestMatchup};
use crate::ast::{Name, WordOr};

pub fn read(reader: &mut Reader, root: &Node) -> Suite {
    reader.site = Site::of(Holder::Game);
    let read = top_level(reader, root, suite::BLOCK.what, |object| {
        object.get::<i32>(&suite::VERSION);
        let (scenarios, expectations) = (
            objects(object, &suite::SCENARIOS, scenario::read),
            objects(object, &suite::EXPECTATIONS, an_expectation),
        );
        let goldens = objects(object, &suite::GOLDENS, a_golden);
        (scenarios, expectations, object.has(&suite::GOLDENS).then_some(goldens))
    });
    let (scenarios, expectations, goldens) = read.unwrap_or_default();
    Suite { span: root.span, scenarios, expectations, goldens }
}

fn objects<T>(object: &mut Object, key: &'static Key, read: fn(&mut Object) -> T) -> Vec<T> {
    object.each(key, |reader, item| reader.object(item.node, item.block().what, read))
}

fn invalid(reader: &mut Reader, span: Span, message: impl Into<String>) {
    reader.diagnostics.push(Diagnostic::new(Rule::InvalidTest, span, message));
}

fn an_expectation(object: &mut Object) -> Expectation {
    use expectation::*;
    let measures =
        [(&SCORE, Quantity::Score), (&DRAWS, Quantity::Draws), (&MEDIAN_TURNS, Quantity::MedianTurns)];
    if !measures.iter().any(|(key, _)| object.is_given(key)) {
        invalid(
            object.reader,
            object.span.opening(),
            "an expectation needs a `score`, `draws` or `medianTurns`",
        );
    }
    if [&TEAMS, &MONSTER, &EACH].into_iter().filter(|key| object.is_given(key)).count() > 1 {
        invalid(
            object.reader,
            object.span.opening(),
            "an expectation takes only one of `teams`, `monster` and `each`",
        );
    }
    if object.is_given(&CAMPAIGN) && (object.is_given(&MONSTER) || object.is_given(&EACH)) {
        invalid(
            object.reader,
            object.span.opening(),
            "an expectation of a `campaign` takes no `monster` or `each`",
        );
    }
    let bands = measures.into_iter().filter_map(|(key, quantity)| {
        let text: Name = object.get(key)?;
        band::parse(&text, quantity).map_err(|why| invalid(object.reader, text.span, why.to_string())).ok()
    });
    Expectation {
        bands: bands.collect(),
        matchup: matchup(object, [&NAME, &TEAMS, &CAMPAIGN, &RULESET, &AI, &FIELDS, &SEED]),
        monster: object.get(&MONSTER),
        each: object.get(&EACH),
        max_battles: object.get(&MAX_BATTLES),
    }
}

fn a_golden(object: &mut Object) -> Golden {
    use golden::*;
    if !object.is_given(&TEAMS) && !object.is_given(&CAMPAIGN) {
        let missing = Diagnostic::new(
            Rule::MissingKey,
            object.span.opening(),
            "a golden must have `teams` or `campaign`",
        );
        object.report_unless_damaged(missing.label("this has none"));
    }
    Golden {
        matchup: matchup(object, [&NAME, &TEAMS, &CAMPAIGN, &RULESET, &AI, &FIELDS, &SEED]),
        count: object.get(&COUNT),
        logs: Some(object.list(&LOGS)).filter(|_| object.is_given(&LOGS)),
    }
}

fn matchup(
    object: &mut Object,
    [name, teams, campaign, ruleset, ai, fields, seed]: [&'static Key; 7],
) -> TestMatchup {
    let list = object.find(teams);
    let items: Vec<_> = list.and_then(|list| object.reader.items(list)).into_iter().flatten().collect();
    if let Some(list) =
        list.filter(|list| list.node.value.form() == Some(ValueType::List) && !(1..=2).contains(&items.len()))
    {
        invalid(object.reader, list.node.span, "this needs one team or two");
    }
    let campaign = object.get(campaign);
    if let (Some(_), [_, second]) = (&campaign, &items[..]) {
        invalid(object.reader, second.node.span.opening(), "with a `campaign`, the only team is its party");
    }
    let ruleset = rulesets::named(object, ruleset);
    TestMatchup {
        campaign,
        teams: items.into_iter().filter_map(|item| side(object.reader, item, &ruleset)).collect(),
        ruleset,
        name: object.get(name),
        ai: object.get(ai),
        fields: object.list(fields),
        seed: object.get(seed),
    }
}

/// A team that is written out is for the test's rule set, unless it names another.
fn side(reader: &mut Reader, item: Item, ruleset: &Option<Name>) -> Option<Side> {
    if let Shape::Block(_) = item.shape {
        let mut team = team::read(reader, item.node, "");
        team.ruleset = team.ruleset.or_else(|| ruleset.clone());
        return Some(Side::Written(Box::new(team)));
    }
    let Setting { value, span, key } = reader.scalar::<WordOr<AnyTeam>>(item)?;
    Some(match value {
        WordOr::Word(AnyTeam::Random) => Side::Random(span),
        WordOr::Id(value) => Side::Saved(Setting { value, span, key }),
    })
}

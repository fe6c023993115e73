//! The chart of elements, the patterns and the origins.

use std::collections::HashMap;

use tiltyard_game::vocabulary::{Direction, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, listed, quoted};
use tiltyard_syntax::source::Span;

use super::Context;
use crate::dialect::hexarena::View;
use crate::dialect::hexarena::vocabulary::{
    Book, Element, cycle, elements, multipliers, origin, pattern, patterns,
};

/// By winner and loser, where that is said.
pub type Chart = HashMap<(Element, Element), Span>;

pub fn check(cx: &mut Context) {
    if cx.has(&[Book::Elements]) {
        chart(cx, cx.books.book(Book::Elements));
    }
    if cx.has(&[Book::Patterns]) {
        shapes(cx, cx.books.book(Book::Patterns));
    }
    for origin in
        cx.entries(Book::Origins).into_iter().filter(|origin| (1..=1850).contains(&origin.int(&origin::YEAR)))
    {
        cx.say(Rule::OutOfRange, origin.get(&origin::YEAR), "`year` must be after 1850");
    }
}

fn chart(cx: &mut Context, book: View) {
    let times = book.get(&elements::MULTIPLIERS);
    for [high, low] in [
        [&multipliers::ADVANTAGE, &multipliers::NEUTRAL],
        [&multipliers::NEUTRAL, &multipliers::DISADVANTAGE],
    ] {
        if times.int(high) <= times.int(low) {
            let (own, other) = if high.name == multipliers::NEUTRAL.name { (low, high) } else { (high, low) };
            let finding = Diagnostic::new(
                Rule::ElementChart,
                times.get(own).span,
                format!("{} must be above {}", quoted(high.name), quoted(low.name)),
            );
            cx.report(finding.related(times.get(other).span, "that is set here"));
        }
    }
    let mut classes = HashMap::new();
    let groups = book.list(&elements::CYCLES).map(|cycle| ("a cycle", cycle.get(&cycle::CHAIN)));
    for (class, group) in groups
        .chain(book.list(&elements::MUTUAL).map(|pair| ("a mutual pair", pair)))
        .chain([("`inert`", book.get(&elements::INERT))])
    {
        let members: Vec<_> =
            group.items().filter_map(|name| Some((Element::find(name.as_text())?, name.span))).collect();
        cx.once(group.items(), Rule::ElementChart, class);
        for &(element, span) in &members {
            let (first_class, first) = *classes.entry(element).or_insert((class, span));
            if first_class != class {
                let message =
                    format!("{} is in {first_class}, so it cannot be in {class}", quoted(element.text()));
                cx.report(Diagnostic::new(Rule::ElementChart, span, message).related(first, "it is here"));
            }
        }
        match (class, members.len()) {
            ("a cycle", ..3) => cx.say(Rule::ElementChart, group, "a cycle needs at least three elements"),
            ("a mutual pair", count) if count != 2 => {
                cx.say(Rule::ElementChart, group, "a mutual pair has two elements")
            }
            ("`inert`", _) => {}
            _ => a_cycle(cx, &members),
        }
    }
    let missing: Vec<_> = Element::ALL
        .iter()
        .filter(|element| !classes.contains_key(element))
        .map(|element| element.text())
        .collect();
    if !missing.is_empty() {
        let message = format!(
            "each element must be in a cycle, a mutual pair or `inert`; in none: {}",
            listed(missing)
        );
        cx.say(Rule::ElementChart, book.get(&elements::INERT), message);
    }
}

/// Each beats the next, and the last the first.
fn a_cycle(cx: &mut Context, members: &[(Element, Span)]) {
    for (&(winner, span), &(loser, _)) in members.iter().zip(members.iter().cycle().skip(1)) {
        if let Some(&other) = cx.beats.get(&(loser, winner)).filter(|_| members.len() > 2 && winner != loser)
        {
            let message =
                format!("{} cannot beat {}, which beats it", quoted(winner.text()), quoted(loser.text()));
            cx.report(Diagnostic::new(Rule::ElementChart, span, message).related(other, "that is said here"));
        }
        cx.beats.insert((winner, loser), span);
    }
}

fn shapes(cx: &mut Context, book: View) {
    match cx.find(Book::Patterns, "single") {
        Some(single) => cx.refuse(single, &[&pattern::SPLASH], "must be empty in `single`"),
        None => cx.say(Rule::MissingKey, book.get(&patterns::PATTERNS), "one pattern must be named `single`"),
    }
    let most = book.int(&patterns::MAX_TARGETS);
    for pattern in cx.entries(Book::Patterns) {
        let mut cells = vec![[0; 2]];
        for walk in pattern.list(&pattern::SPLASH) {
            let steps =
                walk.items().filter_map(|step| Direction::find(step.as_text())).map(Direction::offset);
            let cell = steps.fold([0; 2], |[across, down], step| [across + step[0], down + step[1]]);
            cx.conflict(
                cells.contains(&cell),
                walk,
                "these steps lead to the aim, or to a cell that is covered already",
            );
            cells.push(cell);
            if cells.len() as i64 > most {
                let finding = Diagnostic::new(
                    Rule::OutOfRange,
                    walk.span,
                    format!("a pattern may cover at most {most} cells, with the aim"),
                );
                cx.report(finding.related(book.get(&patterns::MAX_TARGETS).span, "that is set here"));
                break;
            }
        }
    }
}

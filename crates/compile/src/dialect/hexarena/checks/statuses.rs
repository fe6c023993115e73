//! Statuses, and the bonuses that grant them.

use tiltyard_game::vocabulary::{Key, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::Context;
use crate::dialect::hexarena::View;
use crate::dialect::hexarena::native::MAX_HEAL_CUTS;
use crate::dialect::hexarena::vocabulary::status::*;
use crate::dialect::hexarena::vocabulary::{Axis, Book, Category, bonus, grant, modifier, rung, statuses};

pub fn check(cx: &mut Context) {
    let all = cx.entries(Book::Statuses);
    all.iter().for_each(|&each| status(cx, each));
    if let Some(each) = all.iter().filter(|each| each.has(&HEAL_SHARE)).nth(MAX_HEAL_CUTS) {
        cx.say(
            Rule::OutOfRange,
            each.identity(),
            format!("a game may have at most {MAX_HEAL_CUTS} heal cuts"),
        );
    }
    cx.entries(Book::Bonuses).into_iter().for_each(|bonus| a_bonus(cx, bonus));
}

fn status(cx: &mut Context, entry: View) {
    let (Some(category), book) = (entry.word::<Category>(&CATEGORY), cx.books.book(Book::Statuses)) else {
        return;
    };
    let stack_limit = if category.is_counter() && book.has(&statuses::MAX_COUNTER_STACKS) {
        &statuses::MAX_COUNTER_STACKS
    } else {
        &statuses::MAX_STACKS
    };
    for (key, limit) in [(&MAX_STACKS, stack_limit), (&DURATION, &statuses::MAX_DURATION)] {
        if book.has(limit) && cx.is_whole(book.get(limit)) && entry.int(key) > book.int(limit) {
            let finding = Diagnostic::new(
                Rule::OutOfRange,
                entry.get(key).span,
                format!("{} may be at most {}", quoted(key.name), book.int(limit)),
            );
            cx.report(finding.related(book.get(limit).span, "that is set here"));
        }
    }
    let (ticks, what) = (
        matches!(category, Category::Dot | Category::Regen),
        format!("a status of the category {}", quoted(category.text())),
    );
    if entry.has(&PERMANENT) {
        cx.refuse(entry, &[&DURATION], "must be 0 in a permanent status");
        cx.conflict(
            ticks,
            entry.get(&PERMANENT),
            "a status that ticks cannot be permanent, as nothing would ever end it",
        );
    } else {
        cx.need(entry, &DURATION, "a status that is not permanent");
    }
    for (key, is_needed) in [
        (&TICK_POWER, ticks),
        (&HEAL_SHARE, category == Category::HealCut),
        (&POOL_POWER, category == Category::Absorb),
    ] {
        if is_needed {
            cx.need(entry, key, &what)
        } else {
            cx.refuse(entry, &[key], &format!("has no meaning in {what}"))
        }
    }
    if category.is_counter() {
        cx.refuse(entry, &[&MODIFIERS], "have no place in a counter, which does nothing to its holder");
    }
    entry.list(&MODIFIERS).for_each(|each| cx.need(each, &modifier::BY, "a modifier"));
}

fn a_bonus(cx: &mut Context, bonus: View) {
    if bonus.word(&bonus::AXIS) == Some(Axis::Column) {
        cx.say(
            Rule::NotSimulated,
            bonus.get(&bonus::AXIS),
            "this axis is from a later revision of the game, so the bonus is not simulated",
        );
    }
    cx.need(bonus, &bonus::RUNGS, "a bonus");
    let mut below = 0;
    for each in bonus.list(&bonus::RUNGS) {
        cx.conflict(
            each.int(&rung::AT) <= below,
            each.get(&rung::AT),
            "each rung must be higher than the one before",
        );
        below = each.int(&rung::AT);
        cx.need(each, &rung::GRANTS, "a rung");
        grants(cx, each.get(&rung::GRANTS));
    }
}

/// Those of a rung or a trait.
pub fn grants(cx: &mut Context, list: View) {
    cx.once(list.items().map(|grant| grant.get(&grant::STATUS)), Rule::RepeatedId, "this list");
    for grant in list.items() {
        let Some(given) = cx.find(Book::Statuses, grant.text(&grant::STATUS)) else { continue };
        if !given.has(&PERMANENT) {
            let message =
                format!("only a permanent status can be granted, and {} is timed", quoted(given.id()));
            cx.report(
                Diagnostic::new(Rule::ConflictingKeys, grant.get(&grant::STATUS).span, message)
                    .related(given.identity().span, "it is declared here"),
            );
        }
        within_stacks(cx, grant, &grant::STACKS, given);
    }
}

/// Reports a number of stacks that a status cannot reach.
pub fn within_stacks(cx: &mut Context, object: View, key: &Key, status: View) {
    if object.int(key) > status.int(&MAX_STACKS) {
        let message = format!("{} stacks to at most {}", quoted(status.id()), status.int(&MAX_STACKS));
        cx.report(
            Diagnostic::new(Rule::OutOfRange, object.get(key).span, message)
                .related(status.get(&MAX_STACKS).span, "that is set here"),
        );
    }
}

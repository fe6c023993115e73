//! The native files that the books stand for.

mod cast;
mod rules;
mod skills;
mod statuses;
mod traits;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Event, Word};
use tiltyard_syntax::json::{Node, merged, number};

use super::{Books, View};
use crate::dialect::hexarena::vocabulary::{
    Book, Category, Source, application, combat, passive, scaling, skill, status,
};
use crate::dialect::span_table::{SpanTable, pruned};

/// Each has a trigger that names all the others.
pub const MAX_HEAL_CUTS: usize = 100;

struct Translator<'a> {
    books: &'a Books,
    spans: SpanTable,
    /// The stats that anything scales off, each with whether it is read before buffs.
    scalings: BTreeSet<(&'a str, bool)>,
    has_draining_trait: bool,
    /// Those that any status has.
    categories: BTreeSet<&'a str>,
}

/// The trees of the data files in their order, and then for each book of teams an object of them by name.
/// A roster that has errors adds nobody to the cast.
pub fn files(books: &Books, has_roster: bool) -> ([Node; 8], [Node; 3]) {
    let has_draining_trait = books.entries(Book::Passives).any(|passive| passive.has(&passive::DRAINS));
    let categories = books.entries(Book::Statuses).map(|status| status.text(&status::CATEGORY)).collect();
    let mut translator = Translator {
        books,
        has_draining_trait,
        categories,
        spans: SpanTable::default(),
        scalings: BTreeSet::from([("attack", false)]),
    };
    let (moves, abilities) = (
        translator.each(Book::Skills, Translator::skill),
        translator.each(Book::Passives, Translator::a_trait),
    );
    let data = [
        (Book::Combat, translator.rules()),
        (Book::Elements, translator.types()),
        (Book::Cast, translator.cast(has_roster)),
        (Book::Skills, moves),
        (Book::Passives, abilities),
        (Book::Passives, json!([])),
        (Book::Statuses, translator.statuses()),
        (Book::Bonuses, translator.bonuses()),
    ];
    let teams = translator.teams();
    let tree = |(book, value): (Book, Value)| translator.spans.tree(&value, books.book(book).span);
    (data.map(tree), teams.map(tree))
}

/// A share per mille, as a percentage.
fn percent(share: i64) -> Value {
    number(share as f64 / 10.0)
}

/// That `who` has at most that share of its health.
fn below(who: &str, share: i64) -> String {
    format!("{who}.hp * 1000 <= {who}.maxHp * {share}")
}

fn all_of(tests: impl IntoIterator<Item = String>) -> Option<String> {
    Some(tests.into_iter().collect::<Vec<_>>().join(" && ")).filter(|formula| !formula.is_empty())
}

fn change(reason: &str, value: String) -> Value {
    json!({ "type": "modifyValue", "value": value, "reason": reason })
}

/// The category that stands for a scaling.
fn category((stat, is_raw): (&str, bool)) -> String {
    format!("{}{stat}", if is_raw { "base_" } else { "" })
}

impl<'a> Translator<'a> {
    fn each(&mut self, book: Book, translate: fn(&mut Self, View<'a>) -> Value) -> Value {
        self.books.entries(book).map(|entry| translate(self, entry)).collect()
    }

    /// With the id, name and flavour of `view`.
    fn entry(&mut self, view: View, keys: Value) -> Value {
        let head = json!({ "id": view.id(), "name": view.words(&skill::NAME), "description": view.words(&skill::FLAVOUR) });
        self.spans.object(view.span, view.identity().span, merged(head, keys))
    }

    /// `at` is what it stands for, and `within` the object around that.
    fn trigger(
        &mut self,
        within: View,
        at: View,
        on: Event,
        tests: impl IntoIterator<Item = String>,
        effects: Vec<Value>,
    ) -> Value {
        self.spans.object(
            within.span,
            at.head,
            json!({ "on": on.text(), "condition": all_of(tests), "effects": effects }),
        )
    }

    /// The category for a skill's or a reply's scaling, and how a formula reads that stat.
    fn scaling(&mut self, object: View<'a>) -> (String, String) {
        let own = object.get(&skill::SCALING);
        let (stat, is_raw) = (own.text(&scaling::STAT), own.word(&scaling::SOURCE) == Some(Source::Base));
        self.scalings.insert((stat, is_raw));
        (category((stat, is_raw)), format!("self.{}{stat}", if is_raw { "raw." } else { "" }))
    }

    /// Without a category, the stacks scale as the move in play does.
    fn application(&self, entry: View, target: &str, category: Option<&str>) -> Value {
        let id = entry.text(&application::STATUS);
        let keeps = self
            .books
            .find(Book::Statuses, id)
            .is_some_and(|status| status.has(&status::TICK_POWER) || status.has(&status::POOL_POWER));
        pruned(json!({
            "type": "applyStatus", "target": target, "status": id,
            "chance": Some(entry.int(&application::CHANCE)).filter(|&per_mille| per_mille < 1000).map(percent),
            "stacks": Some(entry.count(&application::STACKS)).filter(|&count| count > 1),
            "category": category.filter(|_| keeps),
        }))
    }

    /// The condition under which a volley applies a status. A blocked strike still gives a `dot` or a `charge`.
    fn gets_through(&self, skill: View) -> String {
        if matches!(
            self.books.category(skill.text(&application::STATUS)),
            Some(Category::Dot | Category::Charge)
        ) {
            "(landed || parried)"
        } else {
            "landed"
        }
        .into()
    }

    /// A strike outside a volley, which cannot be critical.
    fn plain_strike(&self, [stat, power, matchup, defense]: [&str; 4]) -> String {
        format!(
            "max({}, strike({stat}, {power}, {matchup}, 1, {defense}))",
            self.books.book(Book::Combat).int(&combat::MINIMUM_DAMAGE)
        )
    }
}

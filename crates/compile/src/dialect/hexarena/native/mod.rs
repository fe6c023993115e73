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

use super::{Shelf, View};
use crate::dialect::hexarena::vocabulary::{
    Book, Category, Source, application, combat, passive, scaling, skill, status,
};
use crate::dialect::marks::{Marks, pruned};

/// Each has a trigger that names all the others.
pub const MAX_HEAL_CUTS: usize = 100;

struct Translator<'a> {
    shelf: &'a Shelf,
    marks: Marks,
    /// The stats that anything scales off, each with whether it is read before buffs.
    scalings: BTreeSet<(&'a str, bool)>,
    has_draining_trait: bool,
    /// Those that any status has.
    categories: BTreeSet<&'a str>,
}

/// The trees of the data files in their order, and then for each book of teams an object of them by name.
/// A roster that has errors adds nobody to the cast.
pub fn files(shelf: &Shelf, has_roster: bool) -> ([Node; 8], [Node; 3]) {
    let has_draining_trait = shelf.entries(Book::Passives).any(|it| it.has(&passive::DRAINS));
    let categories = shelf.entries(Book::Statuses).map(|it| it.text(&status::CATEGORY)).collect();
    let mut it = Translator {
        shelf,
        has_draining_trait,
        categories,
        marks: Marks::default(),
        scalings: BTreeSet::from([("attack", false)]),
    };
    let (moves, abilities) =
        (it.each(Book::Skills, Translator::skill), it.each(Book::Passives, Translator::a_trait));
    let data = [
        (Book::Combat, it.rules()),
        (Book::Elements, it.types()),
        (Book::Cast, it.cast(has_roster)),
        (Book::Skills, moves),
        (Book::Passives, abilities),
        (Book::Passives, json!([])),
        (Book::Statuses, it.statuses()),
        (Book::Bonuses, it.bonuses()),
    ];
    let teams = it.teams();
    let tree = |(book, value): (Book, Value)| it.marks.tree(&value, shelf.book(book).span);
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
    Some(tests.into_iter().collect::<Vec<_>>().join(" && ")).filter(|it| !it.is_empty())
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
        self.shelf.entries(book).map(|it| translate(self, it)).collect()
    }

    /// With the id, name and flavour of `it`.
    fn entry(&mut self, it: View, keys: Value) -> Value {
        let head = json!({ "id": it.id(), "name": it.words(&skill::NAME), "description": it.words(&skill::FLAVOUR) });
        self.marks.object(it.span, it.identity().span, merged(head, keys))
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
        self.marks.object(
            within.span,
            at.head,
            json!({ "on": on.text(), "condition": all_of(tests), "effects": effects }),
        )
    }

    /// The category for a skill's or a reply's scaling, and how a formula reads that stat.
    fn scaling(&mut self, it: View<'a>) -> (String, String) {
        let own = it.get(&skill::SCALING);
        let (stat, is_raw) = (own.text(&scaling::STAT), own.word(&scaling::SOURCE) == Some(Source::Base));
        self.scalings.insert((stat, is_raw));
        (category((stat, is_raw)), format!("self.{}{stat}", if is_raw { "raw." } else { "" }))
    }

    /// Without a category, the stacks scale as the move in play does.
    fn application(&self, it: View, target: &str, category: Option<&str>) -> Value {
        let id = it.text(&application::STATUS);
        let keeps = self
            .shelf
            .find(Book::Statuses, id)
            .is_some_and(|it| it.has(&status::TICK_POWER) || it.has(&status::POOL_POWER));
        pruned(json!({
            "type": "applyStatus", "target": target, "status": id,
            "chance": Some(it.int(&application::CHANCE)).filter(|&it| it < 1000).map(percent),
            "stacks": Some(it.count(&application::STACKS)).filter(|&it| it > 1),
            "category": category.filter(|_| keeps),
        }))
    }

    /// What an application needs of a volley. A block stops all but what seeps in.
    fn gets_through(&self, it: View) -> String {
        if matches!(
            self.shelf.category(it.text(&application::STATUS)),
            Some(Category::Dot | Category::Charge)
        ) {
            "(landed || parried)"
        } else {
            "landed"
        }
        .into()
    }

    /// A strike that is no volley's, and so has no crit.
    fn blow(&self, [stat, power, matchup, defense]: [&str; 4]) -> String {
        format!(
            "max({}, strike({stat}, {power}, {matchup}, 1, {defense}))",
            self.shelf.book(Book::Combat).int(&combat::MINIMUM_DAMAGE)
        )
    }
}

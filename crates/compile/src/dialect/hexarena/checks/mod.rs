//! What the books must hold to, beyond the shape of each value. An entry that could not be read whole is
//! passed over, so one mistake makes one finding.

mod balance;
mod cast;
mod skills;
mod statuses;
mod teams;
mod traits;
mod world;

use std::collections::HashMap;

use tiltyard_game::vocabulary::{Key, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule, quoted};
use tiltyard_syntax::source::Span;

use super::{Shelf, View};
use crate::dialect::hexarena::vocabulary::{Book, build, skill};

struct Context<'a> {
    shelf: &'a Shelf,
    findings: &'a mut Diagnostics,
    /// The places of the errors met while reading, in order.
    unread: Vec<Span>,
    /// Whether each element beats each other one.
    beats: world::Chart,
}

pub fn run(shelf: &Shelf, find_file: &dyn Fn(&str) -> Option<String>, findings: &mut Diagnostics) {
    let mut unread: Vec<_> = findings.iter().filter(|it| it.is_error()).map(|it| it.span).collect();
    unread.sort_unstable();
    let cx = &mut Context { shelf, findings, unread, beats: Default::default() };
    for &book in Book::ALL {
        if book != Book::Elements {
            cx.once(shelf.entries(book).map(View::identity), Rule::RepeatedId, &book.file());
        }
        let keys =
            if book == Book::Builds { &[&build::NAME, &build::INTENT][..] } else { &[&skill::FLAVOUR] };
        for text in shelf.entries(book).flat_map(|it| keys.iter().map(move |key| it.get(key))) {
            if text.as_text().contains(|it: char| it.is_ascii_digit()) {
                cx.report(
                    Diagnostic::new(Rule::DigitInFlavour, text.span, "this text has a digit in it")
                        .help("`tiltyard show` gives the figures as they are"),
                );
            }
        }
    }
    for check in [
        world::check,
        statuses::check,
        skills::check,
        traits::check,
        cast::check,
        teams::check,
        balance::check,
    ] {
        check(cx);
    }
    cast::art(cx, find_file);
}

impl<'a> Context<'a> {
    fn report(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }

    fn say(&mut self, rule: Rule, at: View, message: impl Into<String>) {
        self.report(Diagnostic::new(rule, at.place(), message));
    }

    /// Reports a value that does not go with those around it, if `is_so`.
    fn conflict(&mut self, is_so: bool, at: View, message: &str) {
        if is_so {
            self.say(Rule::ConflictingKeys, at, message);
        }
    }

    /// Reports each of these keys that is set.
    fn refuse(&mut self, it: View, keys: &[&Key], why: &str) {
        for key in keys.iter().filter(|key| it.has(key)) {
            self.say(Rule::ConflictingKeys, it.get(key), format!("{} {why}", quoted(key.name)));
        }
    }

    /// Reports a key that is not set. `whose` is what needs it.
    fn need(&mut self, it: View, key: &Key, whose: &str) {
        match it.get(key).given() {
            _ if it.has(key) => {}
            Some(value) if value.plain().is_number() => {
                self.say(Rule::OutOfRange, value, format!("{} cannot be 0 in {whose}", quoted(key.name)))
            }
            Some(value) if value.plain().is_array() => {
                self.say(Rule::EmptyList, value, format!("{} cannot be empty in {whose}", quoted(key.name)))
            }
            _ => self.say(Rule::MissingKey, it.get(key), format!("{whose} must have {}", quoted(key.name))),
        }
    }

    /// Reports each text that stands earlier too.
    fn once<'v>(&mut self, texts: impl IntoIterator<Item = View<'v>>, rule: Rule, place: &str) {
        let mut firsts = HashMap::new();
        for it in texts.into_iter().filter(|it| !it.as_text().is_empty()) {
            let first = *firsts.entry(it.as_text()).or_insert(it.span);
            if first != it.span {
                self.report(
                    Diagnostic::new(rule, it.span, format!("{place} has {} twice", quoted(it.as_text())))
                        .related(first, "the first is here"),
                );
            }
        }
    }

    fn is_whole(&self, it: View) -> bool {
        let first =
            self.unread.partition_point(|error| (error.file, error.start) < (it.span.file, it.span.start));
        self.unread.get(first).is_none_or(|error| error.file != it.span.file || error.start > it.span.end)
    }

    /// Whether these books are there, and could be read whole.
    fn has(&self, books: &[Book]) -> bool {
        books.iter().all(|&book| self.is_whole(self.shelf.book(book)))
    }

    fn entries(&self, book: Book) -> Vec<View<'a>> {
        self.shelf.entries(book).filter(|&it| self.is_whole(it)).collect()
    }

    fn find(&self, book: Book, id: &str) -> Option<View<'a>> {
        self.shelf.find(book, id).filter(|&it| self.is_whole(it))
    }
}

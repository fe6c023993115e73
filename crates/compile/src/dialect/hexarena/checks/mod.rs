//! What the books must hold to, beyond the shape of each value. An entry that could not be read whole is
//! passed over, so one mistake makes one finding.

mod balance;
mod cast;
mod chart;
mod skills;
mod statuses;
mod teams;
mod traits;

use std::collections::HashMap;

use tiltyard_game::vocabulary::{Key, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule, quoted};
use tiltyard_syntax::source::Span;

use super::{Books, View};
use crate::dialect::hexarena::vocabulary::{Book, build, skill};

struct Context<'a> {
    books: &'a Books,
    findings: &'a mut Diagnostics,
    /// The places of the errors met while reading, in order.
    unread: Vec<Span>,
    /// Whether each element beats each other one.
    beats: chart::Chart,
}

pub fn run(books: &Books, find_file: &dyn Fn(&str) -> Option<String>, findings: &mut Diagnostics) {
    let mut unread: Vec<_> =
        findings.iter().filter(|finding| finding.is_error()).map(|finding| finding.span).collect();
    unread.sort_unstable();
    let cx = &mut Context { books, findings, unread, beats: Default::default() };
    for &book in Book::ALL {
        if book != Book::Elements {
            cx.once(books.entries(book).map(View::identity), Rule::RepeatedId, &book.file());
        }
        let keys =
            if book == Book::Builds { &[&build::NAME, &build::INTENT][..] } else { &[&skill::FLAVOUR] };
        for text in books.entries(book).flat_map(|entry| keys.iter().map(move |key| entry.get(key))) {
            if text.as_text().contains(|letter: char| letter.is_ascii_digit()) {
                cx.report(
                    Diagnostic::new(Rule::DigitInFlavour, text.span, "this text has a digit in it")
                        .help("`tiltyard show` gives the figures as they are"),
                );
            }
        }
    }
    for check in [
        chart::check,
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

    /// Reports a value that does not go with those around it, if `applies`.
    fn conflict(&mut self, applies: bool, at: View, message: &str) {
        if applies {
            self.say(Rule::ConflictingKeys, at, message);
        }
    }

    /// Reports each of these keys that is set.
    fn refuse(&mut self, object: View, keys: &[&Key], why: &str) {
        for key in keys.iter().filter(|key| object.has(key)) {
            self.say(Rule::ConflictingKeys, object.get(key), format!("{} {why}", quoted(key.name)));
        }
    }

    /// Reports a key that is not set. `whose` is what needs it.
    fn need(&mut self, object: View, key: &Key, whose: &str) {
        match object.get(key).given() {
            _ if object.has(key) => {}
            Some(value) if value.plain().is_number() => {
                self.say(Rule::OutOfRange, value, format!("{} cannot be 0 in {whose}", quoted(key.name)))
            }
            Some(value) if value.plain().is_array() => {
                self.say(Rule::EmptyList, value, format!("{} cannot be empty in {whose}", quoted(key.name)))
            }
            _ => {
                self.say(Rule::MissingKey, object.get(key), format!("{whose} must have {}", quoted(key.name)))
            }
        }
    }

    /// Reports each text that stands earlier too.
    fn once<'v>(&mut self, texts: impl IntoIterator<Item = View<'v>>, rule: Rule, place: &str) {
        let mut firsts = HashMap::new();
        for text in texts.into_iter().filter(|text| !text.as_text().is_empty()) {
            let first = *firsts.entry(text.as_text()).or_insert(text.span);
            if first != text.span {
                self.report(
                    Diagnostic::new(rule, text.span, format!("{place} has {} twice", quoted(text.as_text())))
                        .related(first, "the first is here"),
                );
            }
        }
    }

    fn is_whole(&self, view: View) -> bool {
        let first = self
            .unread
            .partition_point(|error| (error.file, error.start) < (view.span.file, view.span.start));
        self.unread.get(first).is_none_or(|error| error.file != view.span.file || error.start > view.span.end)
    }

    /// Whether these books are there, and could be read whole.
    fn has(&self, books: &[Book]) -> bool {
        books.iter().all(|&book| self.is_whole(self.books.book(book)))
    }

    fn entries(&self, book: Book) -> Vec<View<'a>> {
        self.books.entries(book).filter(|&entry| self.is_whole(entry)).collect()
    }

    fn find(&self, book: Book, id: &str) -> Option<View<'a>> {
        self.books.find(book, id).filter(|&entry| self.is_whole(entry))
    }
}

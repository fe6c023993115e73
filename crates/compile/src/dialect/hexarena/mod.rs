//! hexarena: sixteen books for squads on a board of hexes. They are checked in their own words, and then
//! turned into the trees of native files, whose spans point into them.

mod checks;
mod native;
mod reckoning;
mod shelf;
mod structure;
mod view;

use std::collections::HashMap;

pub use reckoning::{REFERENCE, stat_at};
pub use shelf::{Shelf, bar_to_carrying};
use tiltyard_game::vocabulary::Word;
use tiltyard_game::vocabulary::hexarena::Book;
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::json::{self, Node};
use tiltyard_syntax::source::{Content, FileId, Sources};
pub use view::View;

use crate::parts::Part;

/// Whether a folder with files of these names is a game's. Some of the names are common, so it takes several.
pub fn are_books<'a>(names: impl IntoIterator<Item = &'a str>) -> bool {
    names.into_iter().filter_map(Book::named).filter(|&it| it != Book::Statuses).count() >= 4
}

/// Gives what to read in place of each data file and each book of teams, and what is wrong in the books.
/// `prefix` is that of the sources' names.
pub fn translate(
    sources: &mut Sources,
    prefix: &str,
    parts: &[(FileId, Part)],
    find_file: &dyn Fn(&str) -> Option<String>,
) -> (HashMap<FileId, Node>, Diagnostics) {
    let mut findings = Diagnostics::default();
    let shelf = structure::read(sources, prefix, parts, &mut findings);
    checks::run(&shelf, find_file, &mut findings);
    let has_roster = findings.errors_in(shelf.book(Book::Roster).span.file) == 0;
    let (mut data, teams) = native::files(&shelf, has_roster);
    // The rules get a text of their own, from which `calc` and `--explain` quote the formulas.
    let rules = sources.add(format!("{prefix}(rules)"), Content::Text(format!("{:#}", data[0].to_plain())));
    data[0] = json::parse(sources, rules, &mut findings).root;
    let books = Book::ALL.iter().filter(|it| it.holds_teams()).map(|&it| shelf.book(it).span.file);
    (parts.iter().map(|&(file, _)| file).zip(data).chain(books.zip(teams)).collect(), findings)
}

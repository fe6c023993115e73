//! hexarena: sixteen books for squads on a board of hexes. They are checked in their own words, and then
//! turned into the trees of native files, whose spans point into them.

mod add;
mod arithmetic;
mod books;
mod checks;
mod describe;
mod front_end;
mod native;
mod rule_docs;
mod structure;
mod tables;
mod view;
mod vocabulary;

use arithmetic::{REFERENCE, stat_at};
use books::{Books, bar_to_carrying};
pub(super) use front_end::Hexarena;
use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::json::{self};
use tiltyard_syntax::source::Content;
use view::View;
use vocabulary::Book;

use super::{Files, Translation};

/// Gives what to read in place of each data file and each book of teams, and what is wrong in the books.
fn translate(Files { sources, prefix, parts, find_file }: Files) -> Translation {
    let mut findings = Diagnostics::default();
    let books = structure::read(sources, prefix, parts, &mut findings);
    checks::run(&books, find_file, &mut findings);
    let has_roster = findings.errors_in(books.book(Book::Roster).span.file) == 0;
    let (mut data, teams) = native::files(&books, has_roster);
    // The rules get a text of their own, from which `calc` and `--explain` quote the formulas.
    let rules = sources.add(format!("{prefix}(rules)"), Content::Text(format!("{:#}", data[0].to_plain())));
    data[0] = json::parse(sources, rules, &mut findings).root;
    let team_books =
        Book::ALL.iter().filter(|book| book.holds_teams()).map(|&book| books.book(book).span.file);
    let trees = parts.iter().map(|&(file, _)| file).zip(data).chain(team_books.zip(teams)).collect();
    Translation { trees, findings, ..Translation::default() }
}

//! Changes to hexarena's books.

use serde_json::{Value, json};
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::dialect::hexarena::{REFERENCE, Shelf};
use tiltyard_game::vocabulary::hexarena::Book;
use tiltyard_syntax::diagnostic::quoted;

use crate::Draft;
use crate::describe::books::BookDescriber;
use crate::draft::Refusal;

impl Draft {
    /// Puts an entry at the end of a book's list.
    pub fn add_to_book(&mut self, book: Book, entry: Value) -> Result<(), Refusal> {
        let path = self
            .0
            .files
            .iter()
            .find(|(path, _)| Book::named(path) == Some(book))
            .map_or(book.file(), |(path, _)| path.clone());
        let key = book.list().ok_or_else(|| format!("{path} has no list"))?.name;
        self.change(&path, |file| {
            if (file.is_object() || file.is_null()) && file[key].is_null() {
                file[key] = json!([]);
            }
            let list = file.get_mut(key).and_then(Value::as_array_mut);
            list.map(|list| list.push(entry))
                .ok_or_else(|| format!("{path} must be an object with a list under `{key}`"))
        })
    }

    /// A line for each damaging skill that is not as it was in an earlier draft.
    pub fn damage_changes(&self, earlier: &Self) -> Vec<String> {
        if self.0.dialect != Dialect::Hexarena {
            return Vec::new();
        }
        let ([old, new], [attack, defense]) = ([earlier, self].map(|it| Shelf::of(&it.0.files)), REFERENCE);
        let lines = new.entries(Book::Skills).filter_map(|it| {
            let was = old.find(Book::Skills, it.id());
            let (before, after) = (
                was.map(|was| BookDescriber(&old).damage_in_words(was)),
                BookDescriber(&new).damage_in_words(it),
            );
            let change = match before {
                _ if was.is_some_and(|was| was.plain() == it.plain()) => return None,
                Some(before) if before != after => format!("dealt {before}, and now deals {after}"),
                _ if after == "0" => return None,
                Some(_) => format!("still deals {after}"),
                None => format!("deals {after}"),
            };
            Some(format!("{} {change}, at attack {attack} against defence {defense}", quoted(it.id())))
        });
        lines.collect()
    }
}

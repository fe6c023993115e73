//! Parses the books, and holds them to the vocabulary: keys, types, ranges and references.

use std::collections::HashMap;

use tiltyard_game::vocabulary::{Block, Presence, Shape, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Quoting, Rule, listed, nearest, quoted};
use tiltyard_syntax::json::{self, Node, Value as Json, ValueType};
use tiltyard_syntax::source::{Content, FileId, Sources, Span};

use super::{Books, View};
use crate::dialect::bakemon::top_level;
use crate::dialect::hexarena::vocabulary::{Book, LATER_KEYS, noun};
use crate::dialect::reader::{Item, Object, Reader};
use crate::parts::Part;

/// How many unknown ids get a search for the one that was meant.
const MAX_SPELT: usize = 200;

/// `prefix` is that of the sources' names.
pub fn read(
    sources: &mut Sources,
    prefix: &str,
    parts: &[(FileId, Part)],
    findings: &mut Diagnostics,
) -> Books {
    let mut files = HashMap::new();
    for (file, part) in parts {
        let Part::Named(named) = part else { continue };
        let Some(book) = Book::find(named.stem) else { continue };
        if let Some(&first) = files.get(&book) {
            let twice = format!("{} is the same book as {}", sources[*file].name, sources[first].name);
            findings.push(Diagnostic::new(Rule::RepeatedId, Span::new(*file, 0..0), twice));
        } else {
            files.insert(book, *file);
        }
    }
    let documents = Book::ALL.iter().map(|book| match files.get(book) {
        Some(&file) => json::parse(sources, file, findings),
        None => absent(
            *book,
            sources.add(format!("{prefix}{}", book.file()), Content::Text(String::new())),
            findings,
        ),
    });
    let documents: Vec<_> = documents.collect();
    let mut reader = Reader::new(sources, findings);
    for (book, document) in Book::ALL.iter().zip(&documents) {
        let is_read =
            top_level(&mut reader, &document.root, book.block().what, |object| keys(object, book.block()))
                .is_some();
        let has_list = book.list().is_some_and(|key| {
            document.root.member(key.name).map_or(key.presence != Presence::Required, |member| {
                matches!(member.node.value, Json::Array(_))
            })
        });
        if !document.whole || (files.contains_key(book) && !(is_read && has_list)) {
            book.entry().and_then(Block::declares).into_iter().for_each(|kind| reader.mark_incomplete(kind));
        }
    }
    let books = Books::new(documents.into_iter().map(|document| document.root).collect());
    references(&books, |book| files.contains_key(&book), reader);
    books
}

fn absent(book: Book, file: FileId, findings: &mut Diagnostics) -> json::Document {
    let (span, message) = (Span::new(file, 0..0), format!("this game has no {}", book.file()));
    let is_needed = book.block().keys.iter().any(|key| key.presence == Presence::Required);
    if is_needed {
        findings.push(Diagnostic::new(Rule::MissingFile, span, message));
    } else if !book.holds_teams() {
        findings.push(
            Diagnostic::new(Rule::MissingOptionalFile, span, message)
                .help("if it has none, create the file with `{}` in it"),
        );
    }
    json::Document { root: Node { span, value: Json::Error }, whole: !is_needed }
}

fn keys(object: &mut Object, block: &'static Block) {
    for key in block.keys {
        // Blank text is the same as none.
        let is_blank = |item: &Item| {
            key.presence != Presence::Required
                && item.node.text() == Some("")
                && item.shape.takes(ValueType::Text)
        };
        object
            .find(key)
            .filter(|item| !is_blank(item))
            .into_iter()
            .for_each(|item| value(object.reader, item));
    }
    for &(_, name) in LATER_KEYS.iter().filter(|(own, _)| std::ptr::eq(*own, block)) {
        object.allow(name);
        let message = format!("{} is from a later revision of the game, and is not simulated", quoted(name));
        object.key_span(name).into_iter().for_each(|span| {
            object.reader.diagnostics.push(Diagnostic::new(Rule::NotSimulated, span, message.clone()))
        });
    }
}

fn value(reader: &mut Reader, item: Item) {
    match item.shape {
        Shape::List(_) => reader.items(item).into_iter().flatten().for_each(|item| value(reader, item)),
        Shape::Block(block) => _ = reader.object(item.node, block.what, |inner| keys(inner, block)),
        _ => _ = reader.value(item),
    }
}

fn references(books: &Books, is_there: impl Fn(Book) -> bool, reader: Reader) {
    let mut missed = Vec::new();
    let unknown = reader
        .setup
        .references
        .iter()
        .filter(|(kind, _)| !reader.setup.incomplete.contains(kind))
        .filter_map(|(kind, name)| {
            Book::of(*kind)
                .filter(|&book| books.find(book, &name.value).is_none())
                .map(|book| (*kind, book, name))
        })
        .enumerate();
    for (at, (kind, book, name)) in unknown {
        if !is_there(book) {
            if !missed.contains(&book) {
                missed.push(book);
                reader.diagnostics.push(Diagnostic::new(
                    Rule::MissingFile,
                    name.span,
                    format!("this names {}, but the game has no {}", quoted(&name.value), book.file()),
                ));
            }
            continue;
        }
        let finding = Diagnostic::new(
            Rule::UnknownId,
            name.span,
            format!("unknown {} {}", noun(kind), quoted(&name.value)),
        );
        let ids = || books.entries(book).map(View::id);
        let near = (at < MAX_SPELT).then(|| nearest(&name.value, ids())).flatten();
        reader.diagnostics.push(finding.help(format!("{} has: {}", book.file(), listed(ids()))).correct(
            near,
            Quoting::Json,
            false,
        ));
    }
}

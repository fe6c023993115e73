//! The sixteen books together, with their entries by id.

use std::collections::HashMap;

use tiltyard_game::vocabulary::{Key, Word};
use tiltyard_syntax::json::{self, Node, Value as Json};
use tiltyard_syntax::source::{Content, FileId, Span};

use super::View;
use crate::dialect::hexarena::vocabulary::{Book, Category, Element, character, restriction, skill, status};

#[derive(Debug)]
pub struct Books {
    /// One for each book. That of an absent book is an error.
    trees: Vec<Node>,
    /// The position of the first entry that has each id.
    positions: Vec<HashMap<Box<str>, usize>>,
}

impl Books {
    pub(super) fn new(trees: Vec<Node>) -> Self {
        let mut books = Self { trees, positions: Vec::new() };
        let positions = Book::ALL.iter().map(|&book| {
            let ids: Vec<_> = books.entries(book).map(View::id).enumerate().collect();
            ids.into_iter().rev().filter(|(_, id)| !id.is_empty()).map(|(at, id)| (id.into(), at)).collect()
        });
        books.positions = positions.collect();
        books
    }

    /// Of a setup's files, as far as they can be made out.
    pub fn of(files: &[(String, Content)]) -> Self {
        let absent = || Node { span: Span::new(FileId::NOWHERE, 0..0), value: Json::Error };
        let tree = |&book| {
            files
                .iter()
                .find(|(path, _)| Book::named(path) == Some(book))
                .map_or_else(absent, |(_, content)| json::rough_tree_of(content.text()))
        };
        Self::new(Book::ALL.iter().map(tree).collect())
    }

    pub fn book(&self, book: Book) -> View<'_> {
        View::new(&self.trees[book as usize])
    }

    fn nodes(&self, book: Book) -> &[Node] {
        book.list()
            .and_then(|key| self.trees[book as usize].member(key.name))
            .map_or(&[], |member| member.node.items())
    }

    pub fn entries(&self, book: Book) -> impl ExactSizeIterator<Item = View<'_>> + Clone {
        self.nodes(book).iter().map(View::new)
    }

    pub fn find(&self, book: Book, id: &str) -> Option<View<'_>> {
        self.positions[book as usize].get(id).map(|&at| View::new(&self.nodes(book)[at]))
    }

    pub fn category(&self, id: &str) -> Option<Category> {
        self.find(Book::Statuses, id)?.word(&status::CATEGORY)
    }
}

/// The key of a skill that keeps a carrier from it, if one does. A unit that is no character is bound by
/// elements alone.
pub fn bar_to_carrying<'a>(skill: View<'a>, carrier: View) -> Option<(&'static Key, View<'a>)> {
    let (elements, restrict) = (carrier.texts(&character::ELEMENT), skill.get(&skill::RESTRICT));
    if skill.word(&skill::ELEMENT) != Some(Element::Neutral)
        && !elements.contains(&skill.text(&skill::ELEMENT))
    {
        return Some((&skill::ELEMENT, skill.get(&skill::ELEMENT)));
    }
    let lists = [
        (&restriction::ELEMENTS, &character::ELEMENT),
        (&restriction::ORIGINS, &character::ORIGIN),
        (&restriction::SPECIES, &character::SPECIES),
        (&restriction::ARCHETYPES, &character::ARCHETYPE),
        (&restriction::CHARACTERS, &character::ID),
    ];
    let mut binding = lists
        .into_iter()
        .take(if carrier.has(&character::STAGES) { lists.len() } else { 1 })
        .filter(|(list, _)| restrict.has(list));
    let bar = binding.find(|(list, own)| {
        !carrier.list(own).any(|own| restrict.list(list).any(|allowed| allowed.as_text() == own.as_text()))
    });
    bar.map(|(list, _)| (list, restrict.get(list)))
}

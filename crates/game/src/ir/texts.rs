//! Interned text, and messages.

use std::collections::HashMap;

use super::{Id, Table, TypeId};
use crate::ids;
use crate::vocabulary::Placeholder;

/// What the two sides are called, first side first.
pub const SIDE_NAMES: [&str; 2] = ["Player 1", "Player 2"];

ids!(
    /// A text. Equal texts have equal symbols.
    Sym
);

impl Sym {
    pub const EMPTY: Self = Self(std::num::NonZeroU32::MIN);
}

#[derive(Debug)]
struct Interned {
    text: Box<str>,
    /// The first text that is the same but for letter case.
    folded: Sym,
    element: Option<TypeId>,
}

#[derive(Debug)]
pub struct Texts {
    interned: Table<Sym, Interned>,
    by_text: HashMap<Box<str>, Sym>,
    by_lower_case: HashMap<String, Sym>,
    /// The texts that are numbers as a formula would spell them, in order.
    numerals: Vec<(f64, Sym)>,
}

impl Default for Texts {
    fn default() -> Self {
        Self::new()
    }
}

impl Texts {
    pub fn new() -> Self {
        let mut texts = Self {
            interned: Table::default(),
            by_text: HashMap::new(),
            by_lower_case: HashMap::new(),
            numerals: Vec::new(),
        };
        texts.intern("");
        texts
    }

    pub fn intern(&mut self, text: &str) -> Sym {
        if let Some(&known) = self.by_text.get(text) {
            return known;
        }
        let sym = Sym::new(self.interned.len());
        let folded = *self.by_lower_case.entry(text.to_lowercase()).or_insert(sym);
        self.interned.push(Interned { text: text.into(), folded, element: None });
        self.by_text.insert(text.into(), sym);
        let numeral = text.parse::<f64>().ok().filter(|number| number.to_string() == text);
        self.numerals.extend(numeral.map(|number| (number, sym)));
        sym
    }

    pub fn names(&mut self, name: &str) -> Names {
        Names {
            plain: self.intern(name),
            with_side: SIDE_NAMES.map(|side| self.intern(&format!("{name} ({side})"))),
        }
    }

    pub fn declare_type(&mut self, id: Sym, element: TypeId) {
        self.interned[id].element = Some(element);
    }

    pub fn finish(mut self) -> Self {
        self.numerals.sort_by(|one, other| one.0.total_cmp(&other.0));
        self
    }

    #[inline]
    pub fn same_ignoring_case(&self, one: Sym, other: Sym) -> bool {
        self.interned[one].folded == self.interned[other].folded
    }

    #[inline]
    pub fn as_type(&self, id: Sym) -> Option<TypeId> {
        self.interned[id].element
    }

    /// The text that spells a number, if the game has it.
    pub fn numeral(&self, number: f64) -> Option<Sym> {
        // Adding zero turns -0 into 0.
        let at = self.numerals.binary_search_by(|(known, _)| known.total_cmp(&(number + 0.0))).ok()?;
        Some(self.numerals[at].1)
    }
}

impl std::ops::Index<Sym> for Texts {
    type Output = str;

    fn index(&self, sym: Sym) -> &str {
        &self.interned[sym].text
    }
}

/// A monster's name, and the forms that it takes when both sides have one of that name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Names {
    pub plain: Sym,
    pub with_side: [Sym; 2],
}

/// A line that a setup supplies. One without pieces is silent.
#[derive(Clone, Debug, Default)]
pub struct Message(pub Vec<Piece>);

#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    Placeholder(Placeholder),
}

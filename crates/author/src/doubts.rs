//! The places that a rename cannot follow, and whose meaning it may change.

use std::collections::HashSet;
use std::ops::Range;

use tiltyard_compile::catalog::Catalog;
use tiltyard_game::vocabulary::{Function, Kind, MonsterField, MoveField, Type, Word};
use tiltyard_syntax::diagnostic::{Diagnostics, quoted};
use tiltyard_syntax::formula::{self, Binary, Expr, ExprKind};
use tiltyard_syntax::json::{self, StringSpans};
use tiltyard_syntax::source::{FileId, Span};

use crate::Draft;
use crate::expected::Usage;
use crate::index::{Index, is_move, kind_of_name, outcomes};

pub struct Doubt {
    /// Its file's position in the input.
    pub file: usize,
    pub offset: usize,
    pub why: String,
}

/// One side of a comparison of texts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side<'a> {
    Id(Kind),
    /// What players call an entry of this kind, which is its id if it has no name.
    Name(Kind),
    /// With where it begins.
    Text(&'a str, u32),
    Other,
}

struct Renaming<'a> {
    catalog: Catalog,
    kind: Kind,
    ids: [&'a str; 2],
    /// Whether players see the id, for want of a name.
    is_shown: bool,
}

/// Whether a text has a word in it, and not just as a part of a longer one. Gives where.
pub fn find_word(text: &str, word: &str) -> Option<usize> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut places = text.match_indices(word).map(|(at, _)| at);
    places.find(|&at| !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter))
}

impl Draft {
    /// Of renaming an id in this draft, in the order of their places.
    pub fn doubts(&self, kind: Kind, old: &str, new: &str) -> Vec<Doubt> {
        let (index, catalog) = (Index::new(&self.0), self.catalog());
        let is_shown = catalog.get(kind, old)["name"].as_str().is_none_or(|name| name.trim().is_empty());
        let renaming = Renaming { catalog, kind, ids: [old, new], is_shown };
        let mut doubts = self.leftovers(&index, kind, old, new);
        let followed: HashSet<_> =
            index.mentions.iter().map(|mention| (mention.file, mention.range.start)).collect();
        for (file, range) in &index.formulas {
            let is_followed = |start: u32| followed.contains(&(*file, start as usize));
            let whys = renaming.in_formula(self.0.files[*file].1.text(), range, is_followed);
            doubts.extend(whys.into_iter().map(|why| Doubt { file: *file, offset: range.start, why }));
        }
        for mention in index.causes.iter().filter(|mention| renaming.ids.contains(&&*mention.id)) {
            let why = format!("{} may stand for an entry of any kind", quoted(&mention.id));
            doubts.push(Doubt { file: mention.file, offset: mention.range.start, why });
        }
        for (file, offset, text) in index.log_texts.iter().filter(|_| is_shown) {
            doubts.extend(find_word(text, old).map(|_| Doubt {
                file: *file,
                offset: *offset,
                why: format!(
                    "this looks for {} in the log, which shows the id for want of a name",
                    quoted(old)
                ),
            }));
        }
        doubts.sort_by(|one, other| {
            (one.file, one.offset, &one.why).cmp(&(other.file, other.offset, &other.why))
        });
        doubts.dedup_by(|one, other| {
            (one.file, one.offset, &one.why) == (other.file, other.offset, &other.why)
        });
        doubts
    }

    /// What names the new id already, and would come to life. Where that is an error now, the rename mends it.
    fn leftovers(&self, index: &Index, kind: Kind, old: &str, new: &str) -> Vec<Doubt> {
        let uses =
            index.of(kind, new).filter(|mention| mention.usage == Usage::Refers && !mention.is(kind, old));
        let uses: Vec<_> = uses.collect();
        let Some(compiled) = (!uses.is_empty()).then(|| self.compile()) else { return Vec::new() };
        let errors = compiled.diagnostics.iter().filter(|finding| finding.is_error());
        let errors: HashSet<_> = errors
            .map(|finding| {
                (
                    &compiled.sources[finding.span.file].name[self.0.prefix.len()..],
                    finding.span.start as usize,
                )
            })
            .collect();
        uses.into_iter()
            .filter(|mention| !errors.contains(&(&*self.0.files[mention.file].0, mention.range.start)))
            .map(|mention| Doubt {
                file: mention.file,
                offset: mention.range.start,
                why: format!(
                    "this names {} already, and would then mean this {}",
                    quoted(&mention.id),
                    kind.name()
                ),
            })
            .collect()
    }
}

impl Renaming<'_> {
    fn in_formula(&self, text: &str, range: &Range<usize>, is_followed: impl Fn(u32) -> bool) -> Vec<String> {
        let (written, spans) = (
            json::rough_tree_of(&text[range.clone()]),
            StringSpans::new(text, Span::new(FileId::NOWHERE, range.clone())),
        );
        let expr = formula::parse(written.text().unwrap_or_default(), &spans, &mut Diagnostics::default());
        let (mut whys, mut compared) = (Vec::new(), HashSet::new());
        for pair in expr.nodes().flat_map(comparisons) {
            for [one, other] in [pair, [pair[1], pair[0]]] {
                if let (Side::Id(_) | Side::Name(_), Side::Text(_, start)) = (one, other) {
                    compared.insert(start);
                }
                whys.extend(self.in_comparison(one, other));
            }
        }
        for node in
            expr.nodes().filter(|node| !compared.contains(&node.span.start) && !is_followed(node.span.start))
        {
            if let ExprKind::Text(id) = &node.kind
                && self.ids.contains(&&**id)
            {
                whys.push(format!(
                    "there is no telling whether {} here is this {}",
                    quoted(id),
                    self.kind.name()
                ));
            }
        }
        whys
    }

    /// If `own` changes with the rename, and `other` does not but may be either of its spellings.
    fn in_comparison(&self, own: Side, other: Side) -> Option<String> {
        let noun = self.kind.name();
        (own != other && (own == Side::Id(self.kind) || (own == Side::Name(self.kind) && self.is_shown)))
            .then_some(())?;
        let is_either = |text: &&str| self.ids.iter().any(|id| id.to_lowercase() == text.to_lowercase());
        let (text, whose) = match other {
            Side::Text(text, _) if own == Side::Name(self.kind) && self.ids.contains(&text) => {
                return Some(format!(
                    "this tests a name for {}, and the {noun} has only its id for one",
                    quoted(text)
                ));
            }
            Side::Id(kind) if kind != self.kind => (self.catalog.ids(kind).find(is_either)?, kind),
            Side::Name(kind) if kind != self.kind => {
                (self.catalog.ids(kind).map(|id| self.catalog.name(kind, id)).find(is_either)?, kind)
            }
            _ => return None,
        };
        Some(format!(
            "this compares {} with {}, of which one is {}",
            self.kind.plural(),
            whose.plural(),
            quoted(text)
        ))
    }
}

/// Each pair of texts that a node may compare. A function compares its argument with ids of some kind.
fn comparisons(node: &Expr) -> Vec<[Side<'_>; 2]> {
    match &node.kind {
        ExprKind::Binary(Binary::Equal | Binary::NotEqual, operands) => {
            let [left, right] = [&operands[0], &operands[1]].map(sides);
            left.iter().flat_map(|&one| right.iter().map(move |&other| [one, other])).collect()
        }
        ExprKind::Call(callee, arguments) if let Some(function) = Function::find(&callee.text) => {
            let ids = arguments.iter().enumerate().filter_map(|(at, argument)| {
                match function.signature().parameter(at) {
                    Type::Id(kind) => {
                        Some(sides(argument).into_iter().map(move |side| [Side::Id(kind), side]))
                    }
                    _ => None,
                }
            });
            ids.flatten().collect()
        }
        _ => Vec::new(),
    }
}

fn sides(expr: &Expr) -> Vec<Side<'_>> {
    let sides = outcomes(expr).into_iter().map(|outcome| match &outcome.kind {
        ExprKind::Text(text) => Side::Text(text, outcome.span.start),
        ExprKind::Path(parts) => match parts.iter().map(|part| &*part.text).collect::<Vec<_>>()[..] {
            [whose, field] if is_move(whose) && field == MoveField::Name.text() => Side::Name(Kind::Move),
            [_, field] if field == MonsterField::Name.text() => Side::Name(Kind::Species),
            ref name => kind_of_name(name).map_or(Side::Other, Side::Id),
        },
        _ => Side::Other,
    });
    sides.collect()
}

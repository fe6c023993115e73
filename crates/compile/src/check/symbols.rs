//! The ids that a setup declares, and the resolution of references to them.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use tiltyard_game::vocabulary::{Kind, StatusKind, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Quoting, Rule, Speller, listed, quoted};
use tiltyard_syntax::source::Span;

use crate::ast::{Entry, Name, Setup};

#[derive(Debug, Default)]
struct Namespace<'a> {
    /// Each id's position among its kind's entries, and where it is declared.
    ids: HashMap<&'a str, (usize, Option<Span>)>,
    speller: Speller<'a>,
    name_speller: Speller<'a>,
    /// Ids by their own and their display names, in lower case.
    by_name: HashMap<String, &'a str>,
    overlaps: [OnceCell<bool>; Kind::COUNT],
    has_numeric_ids: OnceCell<bool>,
    incomplete: bool,
}

#[derive(Debug, Default)]
pub struct Symbols<'a>([Namespace<'a>; Kind::COUNT]);

impl<'a> Symbols<'a> {
    pub(super) fn declare(setup: &'a Setup, diagnostics: &mut Diagnostics) -> Self {
        let mut symbols = Self::default();
        let mut declare = |kind, entries: &mut dyn Iterator<Item = &'a Entry>| {
            entries.enumerate().for_each(|(at, entry)| symbols.add_entry(kind, at, entry, diagnostics));
        };
        if let Some(rules) = &setup.rules {
            declare(Kind::Stat, &mut rules.stats.iter());
            declare(Kind::Category, &mut rules.categories.iter().map(|category| &category.entry));
            declare(Kind::HitType, &mut rules.hit_types.iter().map(|hit_type| &hit_type.entry));
            declare(Kind::Resource, &mut rules.resources.iter().map(|resource| &resource.entry));
            declare(Kind::Term, &mut rules.terms.iter().map(|term| &term.entry));
            declare(Kind::Formula, &mut rules.formulas.iter().map(|formula| &formula.entry));
            declare(Kind::Pattern, &mut rules.patterns.iter().map(|pattern| &pattern.entry));
            declare(Kind::Ruleset, &mut rules.rulesets.iter().map(|ruleset| &ruleset.entry));
            declare(Kind::Summon, &mut rules.summons.iter().map(|summon| &summon.entry));
        }
        declare(Kind::Type, &mut setup.types.list.iter().map(|(entry, _)| entry));
        declare(Kind::Species, &mut setup.species.iter().map(|species| &species.entry));
        declare(Kind::Move, &mut setup.moves.iter().map(|a_move| &a_move.entry));
        declare(Kind::Ability, &mut setup.abilities.iter().map(|ability| &ability.entry));
        declare(Kind::Item, &mut setup.items.iter().map(|item| &item.entry));
        declare(Kind::Status, &mut setup.statuses.iter().map(|status| &status.passive.entry));
        declare(Kind::Field, &mut setup.fields.iter().map(|field| &field.passive.entry));

        setup
            .fields
            .iter()
            .flat_map(|field| &field.group)
            .for_each(|group| symbols.add_tag(Kind::Group, &group.value));
        let flags = setup
            .moves
            .iter()
            .flat_map(|a_move| &a_move.flags)
            .chain(setup.statuses.iter().flat_map(|status| &status.flags));
        flags.for_each(|flag| symbols.add_tag(Kind::Flag, &flag.value));
        setup.teams.iter().for_each(|team| symbols.add_tag(Kind::Team, &team.stem));
        let lists = setup.lists.iter().map(|list| (Kind::List, &list.stem, list.span));
        for (kind, stem, span) in
            lists.chain(setup.campaigns.iter().map(|own| (Kind::Campaign, &own.stem, own.span)))
        {
            // Two files may differ only in the letter case of their folder or their ending.
            if symbols.find(kind, stem).is_some() {
                let message = format!("there is already a {} {}", kind.name(), quoted(stem));
                diagnostics.push(Diagnostic::new(Rule::RepeatedId, span.opening(), message));
            }
            symbols.add_tag(kind, stem);
        }
        StatusKind::LIST.texts.iter().for_each(|text| symbols.add_tag(Kind::StatusKind, text));
        setup.incomplete.iter().for_each(|&kind| symbols.0[kind as usize].incomplete = true);
        symbols
    }

    fn add_entry(&mut self, kind: Kind, at: usize, entry: &'a Entry, diagnostics: &mut Diagnostics) {
        let Some(id) = &entry.id else { return };
        let space = &mut self.0[kind as usize];
        match space.ids.entry(&id.value) {
            Slot::Occupied(first) => {
                let message = format!("there is already {} {}", kind.an_id(), quoted(&id.value));
                let repeat = Diagnostic::new(Rule::RepeatedId, id.span, message);
                diagnostics.push(repeat.related(first.get().1, "first declared here"));
            }
            Slot::Vacant(slot) => {
                slot.insert((at, Some(id.span)));
                space.speller.add(&id.value);
                space.by_name.insert(id.value.to_lowercase(), &id.value);
                if let Some(name) = &entry.name {
                    space.name_speller.add(&name.value);
                    space.by_name.entry(name.value.to_lowercase()).or_insert(&id.value);
                }
            }
        }
    }

    /// Declares an id that any number of entries may give.
    fn add_tag(&mut self, kind: Kind, tag: &'a str) {
        let space = &mut self.0[kind as usize];
        let at = space.ids.len();
        if let Slot::Vacant(slot) = space.ids.entry(tag) {
            slot.insert((at, None));
            space.by_name.insert(tag.to_lowercase(), tag);
            space.speller.add(tag);
        }
    }

    pub(super) fn resolve(&self, setup: &Setup, diagnostics: &mut Diagnostics) {
        for (kind, name) in &setup.references {
            if self.lacks(*kind, &name.value) {
                let unknown = self.unknown(Rule::UnknownId, *kind, &name.value, name.span, Quoting::Json);
                let by_default = "this uses that id by default; name another";
                diagnostics.push(if name.is_written() {
                    unknown
                } else {
                    unknown.label(by_default).fix(None)
                });
            }
        }
    }

    /// The position of an id among the entries of its kind.
    pub fn find(&self, kind: Kind, id: &str) -> Option<usize> {
        self.0[kind as usize].ids.get(id).map(|&(at, _)| at)
    }

    pub(crate) fn find_name(&self, kind: Kind, name: &Option<Name>) -> Option<usize> {
        self.find(kind, &name.as_ref()?.value)
    }

    /// Whether an id is known not to exist.
    pub(crate) fn lacks(&self, kind: Kind, id: &str) -> bool {
        self.is_complete(kind) && self.find(kind, id).is_none()
    }

    pub(crate) fn is_complete(&self, kind: Kind) -> bool {
        !self.0[kind as usize].incomplete
    }

    /// Whether some id belongs to both kinds, or may.
    pub(crate) fn overlap(&self, one: Kind, other: Kind) -> bool {
        *self.0[one as usize].overlaps[other as usize]
            .get_or_init(|| !self.is_complete(one) || self.ids(one).iter().any(|id| !self.lacks(other, id)))
    }

    /// Whether some id is written like a number, or may be.
    pub(crate) fn has_numeric_ids(&self, kind: Kind) -> bool {
        *self.0[kind as usize].has_numeric_ids.get_or_init(|| {
            !self.is_complete(kind) || self.ids(kind).iter().any(|id| id.parse::<f64>().is_ok())
        })
    }

    /// The id that equals `id` but for letter case.
    pub(crate) fn find_ignoring_case(&self, kind: Kind, id: &str) -> Option<&'a str> {
        let id = id.to_lowercase();
        self.0[kind as usize].by_name.get(&id).copied().filter(|found| found.to_lowercase() == id)
    }

    pub fn ids(&self, kind: Kind) -> &[&'a str] {
        self.0[kind as usize].speller.names()
    }

    /// The id that `typed` was probably meant to be. A display name counts: `speed` means the
    /// stat named Speed, however near `spd` is.
    pub fn meant(&self, kind: Kind, typed: &str) -> Option<&'a str> {
        let space = &self.0[kind as usize];
        let by_display_name = || self.named(kind, space.name_speller.nearest(typed)?);
        self.named(kind, typed).or_else(|| space.speller.nearest(typed)).or_else(by_display_name)
    }

    /// The id that `typed` is but for letter case, or is the display name of.
    pub fn named(&self, kind: Kind, typed: &str) -> Option<&'a str> {
        self.0[kind as usize].by_name.get(&typed.trim().to_lowercase()).copied()
    }

    /// The finding for an id that does not exist.
    pub fn unknown(&self, rule: Rule, kind: Kind, id: &str, span: Span, quoting: Quoting) -> Diagnostic {
        let unknown = Diagnostic::new(rule, span, format!("unknown {} {}", kind.name(), quoted(id)));
        match self.meant(kind, id) {
            Some(meant) => unknown.correct(Some(meant), quoting, self.named(kind, id).is_some()),
            None => unknown.help(format!("this setup has: {}", listed(self.ids(kind).iter().copied()))),
        }
    }
}

//! The rules that look at several settings together, one file for each.

mod conflicting_keys;
mod event_not_for_moves;
mod illegal_team;
mod ineffective_effect;
mod ineffective_setting;
mod missing_base_stat;
mod missing_image;
mod non_damaging_attack;
mod placeholders;
mod repeated_entry;
mod shadowed_stat;
mod too_few_species;

use std::collections::HashMap;

use super::{Checked, HasFile, Symbols};
use crate::ast::{Category, Field, MaybeExt, Name, Rules, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::Span;
use crate::vocabulary::{Kind, TurnSystem};

const RULES: &[fn(&mut Context)] = &[
    conflicting_keys::check,
    event_not_for_moves::check,
    illegal_team::check,
    ineffective_effect::check,
    ineffective_setting::check,
    missing_base_stat::check,
    missing_image::check,
    non_damaging_attack::check,
    placeholders::check,
    repeated_entry::check,
    shadowed_stat::check,
    too_few_species::check,
];

pub(super) fn run(
    checked: &Checked,
    has_file: HasFile,
    unreadable: &Unreadable,
    diagnostics: &mut Diagnostics,
) {
    let mut context =
        Context { setup: checked.setup, symbols: &checked.symbols, has_file, unreadable, diagnostics };
    RULES.iter().for_each(|rule| rule(&mut context));
}

/// The places of the errors met while reading, in order.
pub(super) struct Unreadable(Vec<Span>);

impl Unreadable {
    pub(super) fn new(diagnostics: &Diagnostics) -> Self {
        let mut spans: Vec<_> = diagnostics.iter().filter(|it| it.is_error()).map(|it| it.span).collect();
        spans.sort_unstable();
        Self(spans)
    }
}

struct Context<'a> {
    setup: &'a Setup,
    symbols: &'a Symbols<'a>,
    has_file: HasFile<'a>,
    unreadable: &'a Unreadable,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Context<'a> {
    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Whether everything in `span` could be read. A rule that reasons from a key's absence asks
    /// this first, since a broken value is absent too.
    fn is_whole(&self, span: Span) -> bool {
        let errors = &self.unreadable.0;
        let first = errors.partition_point(|error| (error.file, error.start) < (span.file, span.start));
        errors.get(first).is_none_or(|error| error.file != span.file || error.start > span.end)
    }

    fn rules(&self) -> Option<&'a Rules> {
        self.setup.rules.as_ref()
    }

    /// The place of the rules' turn system, if it is that one.
    fn turn_system_is(&self, system: TurnSystem) -> Option<Span> {
        let setting = self.rules()?.turn_system;
        setting.filter(|_| setting.value() == Some(system)).map(|it| it.span)
    }

    fn is_hp_stat(&self, stat: &Name) -> bool {
        self.rules().and_then(|rules| rules.hp_stat.as_ref()).is_some_and(|hp| hp.value == stat.value)
    }

    fn field(&self, id: &str) -> Option<&'a Field> {
        self.setup.fields.get(self.symbols.find(Kind::Field, id)?)
    }

    /// The category of that name, if it is known to deal no damage.
    fn harmless_category(&self, name: &Option<Name>) -> Option<&'a Category> {
        let category = self.rules()?.categories.get(self.symbols.find_name(Kind::Category, name)?)?;
        (!category.deals_damage() && self.is_whole(category.entry.span)).then_some(category)
    }
}

/// Each name that stands earlier in the list too, with the place where it first does.
fn repeats<'n>(names: impl IntoIterator<Item = &'n Name>) -> impl Iterator<Item = (&'n Name, Span)> {
    let mut firsts = HashMap::new();
    names.into_iter().filter_map(move |name| {
        let first = *firsts.entry(&name.value).or_insert(name.span);
        (first != name.span).then_some((name, first))
    })
}

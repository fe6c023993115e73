//! The rules that look at several settings together: one file for each, with its documentation.
//! `measures` and `reachability` hold what two rules share.

mod always_absent;
mod chained_comparison;
mod conflicting_keys;
mod constant_condition;
mod contradictory_condition;
mod disabled_by_rules;
mod division_by_zero;
mod endless_battle;
mod event_not_for_moves;
mod formula_cycle;
mod fraction_for_percent;
mod harm_to_owner;
mod harmless_species;

mod ignored_input;
mod illegal_growth;
mod illegal_team;
mod ineffective_effect;
mod ineffective_setting;
mod invalid_test;
mod measures;
mod missing_base_stat;
mod missing_image;
mod negative_multiplier;
mod non_damaging_attack;
mod outclassed_move;
mod path_case;
mod percent_for_fraction;

mod placeholders;
mod reachability;
mod repeated_entry;
mod rounds_to_nothing;
mod shadowed_stat;
mod structural;
mod too_few_species;
mod trigger_loop;
mod unaffordable_move;
mod unused_entry;

use std::collections::HashMap;

use tiltyard_game::vocabulary::{Event, Kind, TurnSystem};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule};
use tiltyard_syntax::source::Span;

use super::ranges::{self, Findings};
use super::{Checked, FindFile, Meaning, Symbols, Typed};
use crate::ast::{Category, Field, MaybeExt, Name, Rules, Setup, Trigger};
use crate::dialect::Dialect;

/// Why a rule exists, for `explain` and the rules' page.
#[derive(Debug)]
pub struct Doc {
    pub rule: Rule,
    pub why: &'static str,
    /// `None` where no snippet can show it, as for a missing file.
    pub example: Option<Example>,
    /// What its fix does, and when that is safe.
    pub fix: Option<&'static str>,
}

/// An entry of a list file, some keys of the rules or the types, or the whole of any other file.
#[derive(Debug, serde::Serialize)]
pub struct Example {
    pub file: &'static str,
    pub bad: &'static str,
    pub good: &'static str,
}

type Check = fn(&mut Context);

const RULES: &[(Check, &[Doc])] = &[
    (always_absent::check, &[always_absent::DOC]),
    (chained_comparison::check, &[chained_comparison::DOC]),
    (conflicting_keys::check, &[conflicting_keys::DOC]),
    (constant_condition::check, &[constant_condition::DOC]),
    (contradictory_condition::check, &[contradictory_condition::DOC]),
    (disabled_by_rules::check, &[disabled_by_rules::DOC]),
    (division_by_zero::check, &[division_by_zero::DOC]),
    (endless_battle::check, &[endless_battle::DOC]),
    (event_not_for_moves::check, &[event_not_for_moves::DOC]),
    (fraction_for_percent::check, &[fraction_for_percent::DOC]),
    (harm_to_owner::check, &[harm_to_owner::DOC]),
    (harmless_species::check, &[harmless_species::DOC]),
    (ignored_input::check, &[ignored_input::DOC]),
    (illegal_growth::check, &[]),
    (illegal_team::check, &[illegal_team::DOC]),
    (ineffective_effect::check, &[ineffective_effect::DOC]),
    (ineffective_setting::check, &[ineffective_setting::DOC]),
    (invalid_test::check, &[invalid_test::DOC]),
    (missing_base_stat::check, &[missing_base_stat::DOC]),
    (missing_image::check, &[missing_image::DOC]),
    (negative_multiplier::check, &[negative_multiplier::DOC]),
    (non_damaging_attack::check, &[non_damaging_attack::DOC]),
    (outclassed_move::check, &[outclassed_move::DOC]),
    (path_case::check, &[path_case::DOC]),
    (percent_for_fraction::check, &[percent_for_fraction::DOC]),
    (repeated_entry::check, &[repeated_entry::DOC]),
    (rounds_to_nothing::check, &[rounds_to_nothing::DOC]),
    (shadowed_stat::check, &[shadowed_stat::DOC]),
    (too_few_species::check, &[too_few_species::DOC]),
    (trigger_loop::check, &[trigger_loop::DOC]),
    (unaffordable_move::check, &[unaffordable_move::DOC]),
    (unused_entry::check, &[unused_entry::DOC]),
    (placeholders::check, &[placeholders::UNKNOWN, placeholders::UNFILLED]),
];

pub fn doc(rule: Rule) -> Option<&'static Doc> {
    RULES
        .iter()
        .flat_map(|(_, docs)| *docs)
        .chain(structural::DOCS)
        .chain(Dialect::ALL.iter().flat_map(|dialect| dialect.rule_docs()))
        .chain([&formula_cycle::DOC])
        .find(|doc| doc.rule == rule)
}

pub(super) fn run(
    checked: &Checked,
    find_file: FindFile,
    unreadable: &Unreadable,
    diagnostics: &mut Diagnostics,
) {
    let Checked { setup, symbols, formulas, .. } = checked;
    let game_has_no_errors =
        diagnostics.iter().all(|finding| !finding.is_error() || setup.is_side_file(finding.span.file));
    let ranges = &ranges::analyse(checked);
    let mut context = Context {
        checked,
        setup,
        symbols,
        formulas,
        ranges,
        game_has_no_errors,
        find_file,
        unreadable,
        diagnostics,
    };
    RULES.iter().for_each(|(check, _)| check(&mut context));
}

/// The places of the errors met while reading, in order.
pub(super) struct Unreadable(Vec<Span>);

impl Unreadable {
    pub(super) fn new(diagnostics: &Diagnostics) -> Self {
        let mut spans: Vec<_> =
            diagnostics.iter().filter(|finding| finding.is_error()).map(|finding| finding.span).collect();
        spans.sort_unstable();
        Self(spans)
    }
}

struct Context<'a> {
    checked: &'a Checked<'a>,
    setup: &'a Setup,
    symbols: &'a Symbols<'a>,
    /// One of each for every formula of the setup.
    formulas: &'a [Typed],
    ranges: &'a [Findings<'a>],
    /// Whether all but the teams was read and resolved, as a rule about the whole game needs.
    game_has_no_errors: bool,
    find_file: FindFile<'a>,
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
        setting.filter(|_| setting.value() == Some(system)).map(|setting| setting.span)
    }

    /// Whether any formula has such a node.
    fn reads(&self, test: impl Fn(&Meaning) -> bool) -> bool {
        self.formulas.iter().flat_map(Typed::nodes).any(|node| test(&node.meaning))
    }

    /// Whether the rules, a field or a move may give a hit a chance to be critical.
    fn crits_happen(&self) -> bool {
        let of_fields = self.setup.fields.iter().map(|field| field.rules.crit_chance);
        let of_moves = self.setup.moves.iter().map(|a_move| a_move.crit_bonus);
        let chances =
            self.rules().map(|rules| rules.crit_chance).into_iter().chain(of_fields).chain(of_moves);
        let is_modified = |trigger: &Trigger| {
            matches!(trigger.event.value(), Some(Event::ModifyCritChance | Event::ModifyCritChanceTaken))
        };
        chances.flatten().any(|chance| self.ranges[chance.value.0].range.high > 0.0)
            || self.setup.triggers().any(is_modified)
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

//! The rules that look at several settings together: one file for each, with its documentation.
//! `measures`, `reachability`, `play` and `worth` hold what several rules share.

mod absurd_number;
mod always_absent;
mod campaigns;
mod chained_comparison;
mod conflicting_keys;
mod constant_condition;
mod contradictory_condition;
mod disabled_by_rules;
mod division_by_zero;
mod does_nothing;
mod endless_battle;
mod endless_effect;
mod ends_too_soon;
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
mod never_fires;
mod never_given;
mod non_damaging_attack;
mod outclassed_move;
mod path_case;
mod percent_for_fraction;
mod placeholders;
mod play;
mod reachability;
mod repeated_entry;
mod reversed_formula;
mod rounds_to_nothing;
mod shadowed_stat;
mod structural;
mod too_few_species;
mod trigger_loop;
mod unaffordable_move;
mod unreachable_rule;
mod unused_entry;
mod worth;
mod wrong_side;

use std::collections::{HashMap, HashSet};

use tiltyard_game::vocabulary::{Event, Kind, MoveField, TurnSystem};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule};
use tiltyard_syntax::source::{Setting, Span};

use self::play::Play;
use super::ranges::{self, Findings};
use super::{Checked, FindFile, Meaning, Symbols, Typed};
use crate::ast::{Category, Field, FormulaId, MaybeExt, Name, Rules, Setup, Trigger};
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
    (absurd_number::check, &[absurd_number::DOC]),
    (always_absent::check, &[always_absent::DOC]),
    (campaigns::check, &[]),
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
    (reversed_formula::check, &[reversed_formula::DOC]),
    (rounds_to_nothing::check, &[rounds_to_nothing::DOC]),
    (shadowed_stat::check, &[shadowed_stat::DOC]),
    (too_few_species::check, &[too_few_species::DOC]),
    (trigger_loop::check, &[trigger_loop::DOC]),
    (unaffordable_move::check, &[unaffordable_move::DOC]),
    (placeholders::check, &[placeholders::UNKNOWN, placeholders::UNFILLED]),
];

type CheckOfPlay = for<'a> fn(&mut Context<'a>, &Play<'a>);

/// The rules that reason from all that is in play, and so need a game without errors. They run after the others, in
/// this order: the last two pass over an entry whose fault has been reported.
const RULES_OF_PLAY: &[(CheckOfPlay, &Doc)] = &[
    (always_absent::check_givers, &always_absent::DOC),
    (endless_effect::check, &endless_effect::DOC),
    (ends_too_soon::check, &ends_too_soon::DOC),
    (never_fires::check, &never_fires::DOC),
    (never_given::check, &never_given::DOC),
    (unreachable_rule::check, &unreachable_rule::DOC),
    (unused_entry::check, &unused_entry::DOC),
    (wrong_side::check, &wrong_side::DOC),
    (does_nothing::check, &does_nothing::DOC),
];

pub fn doc(rule: Rule) -> Option<&'static Doc> {
    RULES
        .iter()
        .flat_map(|(_, docs)| *docs)
        .chain(RULES_OF_PLAY.iter().map(|(_, doc)| *doc))
        .chain(structural::DOCS)
        .chain(Dialect::ALL.iter().flat_map(|dialect| dialect.rule_docs()))
        .chain([&formula_cycle::DOC])
        .find(|doc| doc.rule == rule)
}

/// Gives the spans of the enemies' teams.
pub(super) fn run(
    checked: &Checked,
    find_file: FindFile,
    unreadable: &Reported,
    diagnostics: &mut Diagnostics,
) -> HashSet<Span> {
    let Checked { setup, symbols, formulas, .. } = checked;
    let game_has_no_errors =
        diagnostics.iter().all(|finding| !finding.is_error() || setup.is_side_file(finding.span.file));
    let ranges = &ranges::analyse(checked);
    let mut context = Context {
        checked,
        setup,
        symbols,
        formulas,
        ranges: &ranges.formulas,
        most_hp: ranges.most_hp,
        largest_team: setup.largest_team(),
        most_active: setup.most_active(),
        enemy_teams: HashSet::new(),
        game_has_no_errors,
        find_file,
        unreadable,
        diagnostics,
    };
    RULES.iter().for_each(|(check, _)| check(&mut context));
    if let Some(rules) = context.rules().filter(|_| game_has_no_errors) {
        let play = Play::new(&context, rules);
        RULES_OF_PLAY.iter().for_each(|(check, _)| check(&mut context, &play));
    }
    context.enemy_teams
}

/// The places of some of the findings so far, in order.
pub(super) struct Reported(Vec<Span>);

impl Reported {
    pub(super) fn of(diagnostics: &Diagnostics, counts: impl Fn(&Diagnostic) -> bool) -> Self {
        let mut spans: Vec<_> =
            diagnostics.iter().filter(|finding| counts(finding)).map(|finding| finding.span).collect();
        spans.sort_unstable();
        Self(spans)
    }

    fn has_any_in(&self, span: Span) -> bool {
        let first = self.0.partition_point(|found| (found.file, found.start) < (span.file, span.start));
        self.0.get(first).is_some_and(|found| found.file == span.file && found.start <= span.end)
    }
}

struct Context<'a> {
    checked: &'a Checked<'a>,
    setup: &'a Setup,
    symbols: &'a Symbols<'a>,
    /// One of each for every formula of the setup.
    formulas: &'a [Typed],
    ranges: &'a [Findings<'a>],
    /// The highest maximum HP that any legal monster has, or infinity.
    most_hp: f64,
    largest_team: Option<i32>,
    most_active: Option<i32>,
    /// Filled in by `illegal_team`.
    enemy_teams: HashSet<Span>,
    /// Whether all but the teams was read and resolved, as a rule about the whole game needs.
    game_has_no_errors: bool,
    find_file: FindFile<'a>,
    /// The errors met while reading.
    unreadable: &'a Reported,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Context<'a> {
    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Whether everything in `span` could be read. A rule that reasons from a key's absence asks
    /// this first, since a broken value is absent too.
    fn is_whole(&self, span: Span) -> bool {
        !self.unreadable.has_any_in(span)
    }

    fn rules(&self) -> Option<&'a Rules> {
        self.setup.rules.as_ref()
    }

    /// The place of the rules' turn system, if it is that one.
    fn turn_system_is(&self, system: TurnSystem) -> Option<Span> {
        let setting = self.rules()?.turn_system;
        setting.filter(|_| setting.value() == Some(system)).map(|setting| setting.span)
    }

    /// The same, if it is another.
    fn turn_system_is_not(&self, system: TurnSystem) -> Option<Span> {
        self.rules()?.turn_system.filter(|setting| setting.value != system).map(|setting| setting.span)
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

    /// Whether a monster can have an ally on the field, or may.
    fn has_allies(&self) -> bool {
        self.most_active != Some(1)
    }

    /// Whether a team can have more members than are on the field, or may.
    fn has_bench(&self) -> bool {
        let sizes = self.rules().and_then(|rules| self.largest_team.zip(rules.active.value()));
        sizes.is_none_or(|(max, active)| max > active)
    }

    /// Whether a trigger fires every time that its event comes.
    fn is_unconditional(&self, trigger: &Trigger) -> bool {
        let range = |formula: Setting<FormulaId>| self.ranges[formula.value.0].range;
        trigger.limit.value() == Some(0)
            && trigger.condition.is_none_or(|condition| range(condition).truth() == Some(true))
            && trigger.chance.is_none_or(|chance| range(chance).low >= 100.0)
            && self.is_whole(trigger.span)
    }

    /// The rules' chance to hit with a move of that accuracy, between equals.
    fn hit_chance_at(&self, accuracy: f64) -> f64 {
        let read = |node: &Typed| match node.meaning {
            Meaning::MoveField(MoveField::Accuracy) => accuracy,
            _ => reversed_formula::usual(node, 100.0),
        };
        let formula = self.rules().and_then(|rules| rules.hit_chance);
        formula
            .map_or(accuracy / 100.0, |formula| ranges::value_at(self.checked.runnable(formula.value), &read))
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

//! The values that changed, beside what they did.

use serde_json::Value;
use tiltyard_study::diff::{Comparison, Diff, Direction, Gate, Reason, Unmeasured};
use tiltyard_study::statistics::Measure;
use tiltyard_syntax::diagnostic::{counted, quoted};

use super::phrases::{self, STARRED, amount, battles, change, change_cell, title, typed};
use super::{Writer, Writeup, metagame, plain};
use crate::document::{Block, Cell, Finding, Table};
use crate::grouped;
use crate::rows::tidy_row;

/// A longer value is cut.
const MAX_VALUE: usize = 70;
/// The most that a sentence or a list names.
const MAX_NAMED: usize = 10;

impl Writer {
    pub fn diff(&self, diff: &Diff) -> Writeup {
        let (matchups, gates, measure) = (&diff.matchups, &diff.gates, self.measure);
        let all = || matchups.iter().chain(&diff.additions);
        let counts = || all().map(|comparison| comparison.new.battles);
        let size = match [counts().min(), counts().max()].map(Option::unwrap_or_default) {
            [fewest, most] if fewest < most => format!("{} to {}", grouped(fewest), battles(most)),
            [count, _] => battles(count),
        };
        let size = format!("{size} a match-up and version, on the same dice");
        let mut blocks =
            vec![phrases::conditions(&size, &diff.conditions), Block::Text(conclusion(matchups))];
        blocks.extend(verdicts(diff));
        blocks.extend(unmeasured(&diff.unmeasured));

        blocks.extend(diff.metagame.iter().flat_map(|shifts| metagame::shifts(shifts)));
        blocks.push(Block::Heading("Values".into()));
        let shown = |value: &Value| match typed(value) {
            _ if value.is_null() => "none".into(),
            text if text.chars().count() > MAX_VALUE => {
                Cell::code(text.chars().take(MAX_VALUE).chain(['…']).collect::<String>())
            }
            text => Cell::code(text),
        };
        let rows = diff.changes.iter().map(|changed| {
            vec![
                changed.variant.clone().unwrap_or_default().into(),
                Cell::code(&changed.change.path),
                shown(&changed.change.old),
                shown(&changed.change.new),
            ]
        });
        let changes = Table::new(["Variant", "Path", "Old", "New"], rows);
        blocks.push(if diff.changes.is_empty() {
            Block::Text("No value differs.".into())
        } else {
            Block::Table(changes)
        });
        let renamed = diff.renamed.iter().map(|renamed| {
            let words = format!(
                "the {} {} is now {}",
                renamed.kind.name(),
                quoted(&renamed.old),
                quoted(&renamed.new)
            );
            of_variant(&words, &renamed.variant)
        });
        blocks.extend(some_of(renamed.collect()).map(|list| Block::Text(format!("Renamed: {list}."))));
        blocks.extend(additions(&diff.additions));

        let moves =
            |measure| matchups.iter().any(|comparison| comparison.differences.get(measure).significant);
        let is_shown = |&other: &Measure| {
            other != measure && (moves(other) || gates.iter().any(|gate| gate.measure == other))
        };
        for measure in [measure].into_iter().chain(Measure::ALL.into_iter().filter(is_shown)) {
            blocks.extend([Block::Heading(title(measure).into()), Block::Table(table(matchups, measure))]);
        }
        blocks.push(Block::Aside(format!("A change is the new less the old, in points or turns. {STARRED}")));
        blocks.extend(phrases::draws_warning(
            matchups.iter().map(|comparison| (name(comparison), &comparison.new)),
        ));
        Writeup {
            rows: all().filter(|_| self.needs_rows).map(|comparison| tidy_row([plain(comparison)])).collect(),
            failed: !diff.passed,
            ..self.writeup("what changed", diff, blocks)
        }
    }
}

fn of_variant(words: &str, variant: &Option<String>) -> String {
    variant.as_ref().map_or(words.into(), |variant| format!("{words} ({variant})"))
}

fn name(comparison: &Comparison) -> String {
    let beside = comparison.beside.as_ref().map_or(String::new(), |peer| format!(", beside {peer}"));
    of_variant(&format!("{}{beside}", comparison.matchup), &comparison.variant)
}

/// Each reason that the gates fail for, or else that they pass.
fn verdicts(diff: &Diff) -> Vec<Block> {
    let all = || diff.matchups.iter().chain(&diff.additions);
    let limit = |gate: &Gate| {
        let unit = if gate.measure == Measure::Turns { "turns" } else { "points" };
        format!("a change of {} {unit} in {}", gate.limit, gate.measure.name())
    };
    if diff.passed {
        return diff
            .gates
            .iter()
            .map(|gate| Block::Text(format!("Passed: nothing is over {}.", limit(gate))))
            .collect();
    }
    let over = diff.gates.iter().filter_map(|gate| {
        let delta = |comparison: &Comparison| comparison.differences.get(gate.measure).delta;
        let mut failing: Vec<_> = all().filter(|row| gate.stops(&row.differences, row.directions)).collect();
        failing.sort_by(|one, other| delta(other).value.abs().total_cmp(&delta(one).value.abs()));
        let names = failing
            .iter()
            .map(|row| format!("{} ({})", name(row), phrases::signed(gate.measure, delta(row).value)));
        Some(format!("over {}: {}", limit(gate), some_of(names.collect())?))
    });
    let undecided = some_of(all().filter(|row| row.undecided).map(name).collect()).map(|names| {
        format!("too few battles to tell whether these are over the limit, so raise --count: {names}")
    });
    let unmeasured = Some(diff.unmeasured.iter().filter(|change| change.fails).count())
        .filter(|&count| count > 0)
        .map(|count| format!("{} could not be measured", counted(count, "change")));
    over.chain(undecided).chain(unmeasured).map(|why| Block::Text(format!("FAILED: {why}."))).collect()
}

fn unmeasured(changes: &[Unmeasured]) -> Vec<Block> {
    let reasons = [
        (Reason::Broken, "Left out for new errors, which `tiltyard check` shows"),
        (Reason::Removed, "Gone from the new version"),
        (Reason::NotSimulated, "Left out of battles, as `tiltyard check` explains"),
        (Reason::Unused, "Used by nothing in the game"),
        (Reason::NeverInPlay, "Never came into play, even in battles made for it"),
        (Reason::NotReached, "Not in the match-ups that were asked for"),
        (Reason::OnlyMirrors, "No score can show it, as the game has only mirror matches"),
        (Reason::NoPeers, "New, with nothing to set it beside"),
    ];
    let lines = reasons.into_iter().filter_map(|(reason, words)| {
        let own = changes.iter().filter(|change| change.reason == reason);
        let list = some_of(own.map(|change| of_variant(&change.subject, &change.variant)).collect())?;
        Some(Finding { text: format!("{words}: {list}."), ..Finding::default() })
    });
    let mut blocks = vec![Block::Heading("Not measured".into()), Block::Findings(lines.collect())];
    let can_be_allowed = changes.iter().any(|change| change.fails && change.reason != Reason::Broken);
    blocks.extend(
        can_be_allowed.then(|| Block::Aside("If that is meant, --allow-unmeasured lets it pass.".into())),
    );
    if changes.is_empty() { Vec::new() } else { blocks }
}

fn additions(all: &[Comparison]) -> Vec<Block> {
    let rows = all.iter().filter_map(|row| {
        let (measure, end) =
            Measure::ALL.into_iter().zip(row.directions).find_map(|(measure, end)| Some((measure, end?)))?;
        let ends = [["strongest", "weakest"], ["most draws", "fewest draws"], ["longest", "shortest"]]
            [measure as usize];
        let [peer, own] =
            [row.old, row.new].map(|figures| phrases::figure_cell(measure, figures.get(measure)));
        Some(vec![
            row.variant.clone().unwrap_or_default().into(),
            (&row.matchup).into(),
            own,
            format!("{} ({})", row.beside.as_ref()?, ends[usize::from(end == Direction::Down)]).into(),
            peer,
            change_cell(measure, row.differences.get(measure)),
        ])
    });
    let table = Table::new(["Variant", "Match-up", "Figure", "Beside", "Its figure", "Difference"], rows);
    let about = "What is new meets the same opponents as the one that it is set beside. Only going beyond that one counts against a limit.";
    if all.is_empty() {
        Vec::new()
    } else {
        vec![Block::Heading("New".into()), Block::Table(table), Block::Aside(about.into())]
    }
}

/// The largest change of each measure that is beyond chance.
fn conclusion(matchups: &[Comparison]) -> String {
    let sentences = Measure::ALL.into_iter().filter_map(|measure| {
        let (size, moved) = (
            |comparison: &Comparison| comparison.differences.get(measure).delta.value.abs(),
            matchups.iter().filter(|comparison| comparison.differences.get(measure).significant),
        );
        let most = moved.clone().rev().max_by(|one, other| size(one).total_cmp(&size(other)))?;
        let [old, new] = [most.old, most.new].map(|figures| amount(measure, figures.get(measure).value));
        let (count, delta) = (moved.count(), change(measure, most.differences.get(measure).delta));
        let place =
            if count == 1 { "only in".into() } else { format!("in {count} of {}, most in", matchups.len()) };
        Some(format!("{} moved {place} {}: from {old} to {new} ({delta}).", title(measure), name(most)))
    });
    Some(sentences.collect::<Vec<_>>().join(" "))
        .filter(|text| !text.is_empty())
        .unwrap_or("No score, share of draws or length moved by more than chance.".into())
}

fn table(matchups: &[Comparison], measure: Measure) -> Table {
    let deltas = matchups.iter().map(|comparison| comparison.differences.get(measure).delta);
    let reach = deltas.map(|delta| delta.value.abs() + delta.margin()).fold(5.0 * measure.unit(), f64::max);
    // A saved team's score against itself cannot move.
    let says_nothing = |comparison: &Comparison| {
        measure == Measure::Score
            && matches!(&comparison.teams[..], [a, b] if a == b)
            && [comparison.old, comparison.new].map(|figures| figures.score.value) == [0.5; 2]
    };
    let is_all_there_is = matchups.iter().all(says_nothing);
    let rows =
        matchups.iter().filter(|comparison| is_all_there_is || !says_nothing(comparison)).map(|comparison| {
            let difference = comparison.differences.get(measure);
            let [old, new] = [comparison.old, comparison.new]
                .map(|figures| phrases::figure_cell(measure, figures.get(measure)));
            let variant = comparison.variant.clone().unwrap_or_default().into();
            vec![
                variant,
                (&comparison.matchup).into(),
                change_cell(measure, difference),
                Cell::bar(difference.delta, 0.0, reach),
                old,
                new,
            ]
        });
    Table::new(["Variant", "Match-up", "Change", "", "Old", "New"], rows)
}

/// The first few phrases, and how many more there are. `None` if there are none.
fn some_of(mut items: Vec<String>) -> Option<String> {
    let more = items.len().saturating_sub(MAX_NAMED);
    items.truncate(MAX_NAMED);
    items.extend((more > 0).then(|| format!("and {more} more")));
    (!items.is_empty()).then(|| items.join("; "))
}

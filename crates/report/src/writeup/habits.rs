//! What an AI chooses, and when.

use std::collections::HashMap;

use serde_json::json;
use tiltyard_study::habits::{Habit, Habits, Influence};
use tiltyard_study::statistics::Measure::Score;
use tiltyard_syntax::diagnostic::quoted;

use super::phrases::{self, and, battles};
use super::{Writer, Writeup};
use crate::document::{Block, Cell, Table};
use crate::grouped;
use crate::rows::{Row, tidy_row};
use crate::text::percent;

/// The habits that a report shows outside its page, and the moves that a sentence names.
const MAX_IN_BRIEF: usize = 8;

impl Writer {
    pub fn habits(&self, result: &Habits) -> Writeup {
        let size = format!("{} of {}", battles(result.battles), result.conditions.teams_text(" against "));
        let mut blocks = vec![phrases::conditions(&size, &result.conditions)];
        blocks.extend(unwanted(result).map(|(_, text)| Block::Text(text)));
        blocks.extend(sections(result));
        let headlines = named(result).map(|(name, habit)| (name, phrases::score(habit.rate)));
        Writeup {
            rows: result.choices.iter().filter(|_| self.needs_rows).flat_map(rows).collect(),
            headlines: headlines.collect(),
            ..self.writeup(&format!("the habits of {}", whose(result)), result, blocks)
        }
    }

    pub(super) fn habits_command(&self, habits: &Habits) -> String {
        self.commands.of("habits", &habits.conditions, &[("--count", &habits.battles.to_string())])
    }
}

fn whose(habits: &Habits) -> String {
    format!("the {} AI", habits.conditions.ai[0].name())
}

/// Each with its name, and its id too where it shares that name.
fn named(habits: &Habits) -> impl Iterator<Item = (String, &Habit)> {
    let mut uses = HashMap::<&str, usize>::new();
    habits.choices.iter().for_each(|habit| *uses.entry(&habit.name).or_default() += 1);
    habits.choices.iter().map(move |habit| match &habit.id {
        Some(id) if uses[&*habit.name] > 1 => (format!("{} ({id})", habit.name), habit),
        _ => (habit.name.clone(), habit),
    })
}

/// The ids of the moves that the AI does not want, from the most often usable, and a sentence about them.
pub(super) fn unwanted(habits: &Habits) -> Option<(Vec<&str>, String)> {
    let mut all: Vec<_> = named(habits).filter(|(_, habit)| habit.unwanted).collect();
    all.sort_by_key(|(_, habit)| std::cmp::Reverse(habit.usable));
    let how = if all.iter().all(|(_, habit)| habit.chosen == 0) { "never" } else { "almost never" };
    let shown = all.iter().take(MAX_IN_BRIEF).map(|(name, _)| name.clone());
    let more = (all.len() > MAX_IN_BRIEF).then(|| format!("{} more", all.len() - MAX_IN_BRIEF));
    let text = format!(
        "The {} AI {how} chooses {}, although it often could.",
        habits.conditions.ai[0].name(),
        and(shown.chain(more))
    );
    (!all.is_empty()).then(|| (all.iter().filter_map(|(_, habit)| habit.id.as_deref()).collect(), text))
}

pub(super) fn sections(habits: &Habits) -> Vec<Block> {
    if habits.choices.is_empty() {
        return vec![Block::Text("No monster ever had more than one choice.".into())];
    }
    let rates = named(habits).map(|(name, habit)| {
        vec![
            name.into(),
            count_cell(habit.usable),
            phrases::figure_cell(Score, habit.rate),
            Cell::bar(habit.rate, 0.5, 0.5),
            phrases::interval_cell(Score, habit.rate),
        ]
    });
    let team = if habits.both_teams { "" } else { " of the first team" };
    let mut blocks = vec![
        Block::Heading("How often each choice is made".into()),
        Block::Table(Table::new(["Choice", "Usable", "Chosen", "", "Interval"], rates)),
        Block::Aside(format!("Usable counts the decisions{team} in which it was one of several choices.")),
        Block::Heading("When it is made".into()),
    ];
    let all: Vec<_> = named(habits)
        .flat_map(|(name, habit)| habit.situations.iter().map(move |situation| (name.clone(), situation)))
        .collect();
    if all.is_empty() {
        blocks.push(Block::Text("No situation changes a choice by more than chance.".into()));
    } else {
        blocks.extend([
            situations(all),
            Block::Aside(
                "Each is beyond chance, allowing for the number that were tried, and says something that those above it do not. It goes with the choice, and need not be its cause.".into(),
            ),
        ]);
    }
    if !habits.untried.is_empty() {
        let kinds = and(&habits.untried);
        blocks.push(Block::Warning(format!(
            "the game has too many {kinds} to try each with each move. Name two saved teams with {} to try theirs.",
            quoted("--teams")
        )));
    }
    blocks
}

/// The choices that go most by a situation, each with its strongest.
pub(super) fn in_brief(habits: &Habits) -> Vec<Block> {
    let mut all: Vec<_> =
        named(habits).filter_map(|(name, habit)| Some((name, habit.situations.first()?))).collect();
    all.sort_by(|one, other| other.1.strength.total_cmp(&one.1.strength));
    all.truncate(MAX_IN_BRIEF);
    if all.is_empty() {
        return vec![Block::Text(format!(
            "No situation changes a choice of {} by more than chance.",
            whose(habits)
        ))];
    }
    let about = format!("The clearest habits of {}: how often it makes a choice that it has.", whose(habits));
    vec![situations(all), Block::Aside(about)]
}

fn situations(all: Vec<(String, &Influence)>) -> Block {
    let rows = all.into_iter().map(|(name, situation)| {
        let [rate, otherwise] =
            [situation.rate, situation.otherwise].map(|rate| Cell::number(rate, percent(rate)));
        vec![name.into(), (&situation.text).into(), count_cell(situation.usable), rate, otherwise]
    });
    Block::Table(Table::new(["Choice", "When", "Usable", "Chosen", "Otherwise"], rows))
}

fn count_cell(count: u64) -> Cell {
    Cell::number(count as f64, grouped(count))
}

/// One for the choice in all its decisions, and one for each of its situations.
fn rows(habit: &Habit) -> impl Iterator<Item = Row> {
    let Habit { kind, id, name, usable, chosen, rate, unwanted, situations } = habit;
    let own = json!({
        "kind": kind, "id": id, "name": name, "usable": usable, "chosen": chosen, "rate": rate, "unwanted": unwanted
    });
    let none =
        json!({ "kind": null, "id": null, "text": null, "usable": null, "rate": null, "otherwise": null });
    let situations = std::iter::once(none).chain(situations.iter().map(|situation| json!(situation)));
    situations.map(move |situation| tidy_row([own.clone(), json!({ "situation": situation })]))
}

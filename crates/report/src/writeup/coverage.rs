//! What never ran, in the source.

use tiltyard_game::ir::MechanismKind as Is;
use tiltyard_study::coverage::{Coverage, Covered};

use super::lcov::lcov;
use super::phrases::{self, and, battles};
use super::{Writer, Writeup, plain};
use crate::document::{Block, Cell, Table};
use crate::findings::excerpt_of;
use crate::rows::tidy_row;

const MAX_SHOWN: usize = 30;
const KINDS: [(&str, &str); 9] = [
    ("Moves", "was never used"),
    ("Abilities", "was never on the field"),
    ("Items", "was never on the field"),
    ("Statuses", "was never applied"),
    ("Fields", "was never set"),
    ("Hit types", "never came up"),
    ("Triggers", "never fired"),
    ("Branches", "has a branch that never ran"),
    ("Rules of lists", "never fired"),
];

impl Writer {
    pub fn coverage(&self, result: &Coverage) -> Writeup {
        let among = match &result.conditions.teams[..] {
            [] if result.battles == result.battles_each => "random teams".into(),
            [] => "saved and random teams".into(),
            _ => result.conditions.teams_text(" and "),
        };
        let mut blocks = vec![Block::Aside(phrases::setting(
            &format!("{} among {among}", battles(result.battles)),
            &result.conditions,
        ))];
        blocks.extend(
            result
                .partly_easy
                .then(|| Block::Aside("The easy AI played a quarter of those among random teams.".into())),
        );
        blocks.extend(sections(result));
        blocks.extend(result.unfollowed_lists.first().map(|first| {
            Block::Aside(format!(
                "Nobody followed {}, so those rules are not counted; `--ai {first}` has every team follow that list.",
                and(result.unfollowed_lists.iter().cloned())
            ))
        }));
        Writeup {
            rows: result
                .mechanisms
                .iter()
                .filter(|_| self.needs_rows)
                .map(|mechanism| tidy_row([plain(mechanism)]))
                .collect(),
            headlines: result
                .totals
                .iter()
                .map(|(&kind, total)| {
                    (KINDS[kind as usize].0.into(), format!("{} of {}", total.ran, total.all))
                })
                .collect(),
            attachment: Some(lcov(result)),
            ..self.writeup("what ever ran", result, blocks)
        }
    }
}

pub(super) fn name(mechanism: &Covered) -> String {
    format!("{}{}", if mechanism.kind == Is::Branch { "a branch of " } else { "" }, mechanism.path)
}

pub(super) fn sections(coverage: &Coverage) -> Vec<Block> {
    let count = |count: usize| Cell::number(count as f64, count.to_string());
    let rows = coverage.totals.iter().map(|(&kind, total)| {
        vec![
            KINDS[kind as usize].0.into(),
            count(total.all),
            count(total.ran),
            total.ran_in_saved_teams.map(count).unwrap_or_default(),
        ]
    });
    let mut blocks = vec![Block::Table(Table::new(["Kind", "All", "Ran", "Ran in saved teams"], rows))];
    let never = coverage.outermost(|mechanism| mechanism.runs == 0);
    blocks.extend(never.iter().take(MAX_SHOWN).map(|mechanism| {
        let message = format!("{} {}", mechanism.path, KINDS[mechanism.kind as usize].1);
        Block::Code(excerpt_of(&coverage.sources, mechanism.span, &message))
    }));
    match never.len() {
        0 => blocks.push(Block::Text("Everything ran.".into())),
        1..=MAX_SHOWN => {}
        all => {
            blocks.push(Block::Aside(format!("… and {} more, which --format json lists.", all - MAX_SHOWN)))
        }
    }
    let mut unfielded: Vec<_> = coverage
        .outermost(|mechanism| mechanism.runs > 0 && mechanism.runs_in_saved_teams == Some(0))
        .iter()
        .map(|mechanism| name(mechanism))
        .collect();
    unfielded.dedup();
    if !unfielded.is_empty() {
        let more = Some(unfielded.len().saturating_sub(MAX_SHOWN))
            .filter(|&more| more > 0)
            .map(|more| format!("{more} more"));
        let paths = and(unfielded.into_iter().take(MAX_SHOWN).chain(more));
        blocks.push(Block::Text(format!(
            "Only random teams reached these, so no study of the saved teams measures them: {paths}."
        )));
    }
    blocks
}

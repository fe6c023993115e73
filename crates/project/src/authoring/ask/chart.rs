//! The chart of types.

use tiltyard_author::Draft;
use tiltyard_game::vocabulary::Kind;

use super::Asker;
use crate::Error;

/// Sets a type's row and column of the chart, a cell at a time.
pub fn chart(asker: Asker, draft: &mut Draft, id: &str) -> Result<(), Error> {
    loop {
        let catalog = draft.catalog();
        let others = || catalog.ids(Kind::Type);
        let cells: Vec<_> = others()
            .map(|other| (id, other))
            .chain(others().filter(|&other| other != id).map(|other| (other, id)))
            .collect();
        let rows = cells.iter().map(|&(attacker, defender)| {
            format!("{attacker} against {defender}: ×{}", catalog.multiplier(attacker, defender))
        });
        let Some(at) =
            asker.select("Which match-up?", ["Done".into()].into_iter().chain(rows), 0)?.checked_sub(1)
        else {
            return Ok(());
        };
        let read = |text: &str| {
            text.parse()
                .ok()
                .filter(|times: &f64| times.is_finite() && *times >= 0.0)
                .ok_or_else(|| "give a number from 0".into())
        };
        let times = asker.text(
            "Its multiplier; 2 is strong, 0.5 weak and 0 immune:",
            &catalog.multiplier(cells[at].0, cells[at].1).to_string(),
            read,
        )?;
        draft.chart(&[(cells[at].0, cells[at].1, times)])?;
    }
}

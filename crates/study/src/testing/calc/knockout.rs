//! How soon a move knocks the target out, in real turns: with poison, weather, healing items and all else.

use tiltyard_game::ir::Move;

use super::ledger::Record;
use super::situation::Situation;
use super::trial::{Landing, Stretch, Trial};
use super::tries::{Figure, Tries};
use crate::Error;

pub const MAX_USES: u32 = 100;

/// The turns that are tried unless some are asked for, and those for a move that is slower than that.
const USUAL_TURNS: u32 = 10;
const SLOW_TURNS: u32 = 50;

impl<'g> Situation<'g> {
    /// The fewest and the most plain uses; and if those differ, the chance that the fewest are enough.
    pub fn uses_to_knock_out(&self, def: &'g Move) -> Result<([Option<u32>; 2], Option<Figure>), Error> {
        let trial = Trial { def, stretch: Stretch::Uses(MAX_USES), landing: Some(Landing::PLAIN) };
        let runs = self.tries(trial, self.count / 5)?;
        let uses = |record: &Record| record.knockout.map_or(u32::MAX, |_| record.uses);
        let [fewest, most] = runs.range(uses);
        let chance = (fewest != most).then(|| runs.chance(|record| uses(record) == fewest));
        Ok(([fewest, most].map(|uses| Some(uses).filter(|&uses| uses <= MAX_USES)), chance))
    }

    /// With whole uses, for each turn up to the last. Paths multiply with the turns, so they are followed for as many
    /// turns as they can be, and the later turns are sampled.
    pub fn knockout_by_turn(&self, def: &'g Move, asked: Option<u32>) -> Result<Vec<Figure>, Error> {
        let (trial, last) = (
            |turns| Trial { def, stretch: Stretch::Turns(turns), landing: None },
            asked.unwrap_or(USUAL_TURNS),
        );
        let mut longest = self.probe(trial(last))?.map(|probed| (last, probed));
        for turns in if longest.is_none() { 1..last } else { 0..0 } {
            let Some(probed) = self.probe(trial(turns))? else { break };
            longest = Some((turns, probed));
        }
        let mut chances = Vec::new();
        if let Some((turns, probed)) = longest {
            extend(&mut chances, &self.follow_paths(probed, self.count)?, turns);
        }
        if chances.len() < last as usize {
            extend(&mut chances, &self.sample(trial(last), self.count)?, last);
        }
        if asked.is_none() && chances.last().is_some_and(|chance| chance.value() <= 0.5) {
            let runs = self.sample(trial(SLOW_TURNS), self.count / 2)?;
            if runs.records().any(|record| record.knockout.is_some_and(|turn| turn > last)) {
                extend(&mut chances, &runs, SLOW_TURNS);
            }
        }
        Ok(chances)
    }
}

/// Adds the turns up to the last. A sample of a later turn may fall short of what is known of an earlier one.
fn extend(chances: &mut Vec<Figure>, runs: &Tries, last: u32) {
    let least = chances.last().map_or(0.0, Figure::value);
    let later = (chances.len() as u32 + 1..=last)
        .map(|turn| runs.chance(|record| record.knockout.is_some_and(|at| at <= turn)));
    chances.extend(later.map(|chance| Figure { estimate: chance.estimate.at_least(least), ..chance }));
}

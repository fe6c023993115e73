//! What a party knows of its run, and what the run is worth to it. A lone encounter is a run of one.

use tiltyard_battle::engine::{Side, State};

use super::features::{Describer, Strength, saturated};
use super::layout::{OfMove, OfRun, Owner, POINTS, Role};

/// How much of a clear's worth goes by the HP that is left.
const HP_SHARE: f32 = 0.2;
/// How much better than the worst a loss at the very end is, so that a party that always loses can still improve.
const PROGRESS_SHARE: f32 = 0.6;

/// The encounters before this one, and in all.
pub fn place(state: &State) -> (usize, usize) {
    state.run().map_or((0, 1), |run| (run.step, run.campaign.steps.len()))
}

/// From 0 to 1. It does not leap from one encounter to the next.
fn progress(state: &State, enemies: Strength) -> f32 {
    let ((step, steps), left) = (place(state), if state.is_in_camp() { 1.0 } else { enemies.share() });
    (step as f32 + 1.0 - left) / steps as f32
}

/// Of a run that has ended, from -1 to 1.
pub fn result(state: &State) -> f32 {
    let [party, enemies] = Strength::of_both(state);
    if state.is_standing(Side::First) && !state.is_standing(Side::Second) {
        1.0 - HP_SHARE * (1.0 - party.share())
    } else {
        PROGRESS_SHARE * progress(state, enemies) - 1.0
    }
}

impl Describer<'_, '_> {
    /// How far the run has got, and what is in the party's bag.
    pub fn run(&mut self, enemies: Strength) {
        let (state, layout, (step, steps)) = (self.state, self.layout, place(self.state));
        self.curve(layout.of_run(OfRun::Progress), progress(state, enemies), 1.0);
        self.inputs.add(layout.of_run(OfRun::Ahead) + ((steps - 1 - step) as u32).min(POINTS - 1), 1.0);
        self.inputs.add(layout.of_run(OfRun::Step) + step as u32 % POINTS, 1.0);
        self.inputs.add(layout.of_run(OfRun::Phase) + (state.phase() - 1).min(POINTS - 1), 1.0);
        self.flag(layout.of_run(OfRun::IsCamp), state.is_in_camp());
        for &(def, count) in state.bag(Side::First) {
            let row = layout.row(Owner::Move, def.id) + OfMove::COUNT + Role::STOCK as u32;
            self.amount(row, 3.0 * saturated(count as f32, 4.0));
            self.flag(row + Role::COUNT, count == 0);
        }
    }
}

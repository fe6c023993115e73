//! Who is ahead between two turns, and by how much. Only training needs to know.

use tiltyard_battle::engine::{Side, State};

use super::features::{Describer, Strength};
use super::layout::{Head, Layout, Role};
use super::network::{Inputs, Item, NO_PART};
use super::run;
use super::survey::Survey;

/// What a monster at full HP is worth before anything is learned.
const FIRST_WORTH: f32 = 2.2;
/// How much of a result goes by the HP that is left.
const HP_SHARE: f32 = 0.2;

/// What all the enemies of a run are worth beside the party, likewise.
const ENEMIES_OF_A_RUN: f32 = 0.7;

/// How the outputs for the monsters make one forecast.
#[derive(Clone, Copy, Debug)]
pub struct Weighing {
    /// How many of the items are of the first side.
    pub first_side: usize,
    /// The same lead counts for more when little is left.
    pub scale: f32,
}

impl Weighing {
    /// For the first side, from -1 to 1.
    pub fn forecast(self, outputs: &[f32]) -> f32 {
        let (first, second) = outputs.split_at(self.first_side);
        libm::tanhf(self.scale * (first.iter().sum::<f32>() - second.iter().sum::<f32>()))
    }
}

/// Makes an item of each monster, whose output is what it is worth to its side.
pub fn describe(state: &State, layout: &Layout, survey: &mut Survey, inputs: &mut Inputs) -> Weighing {
    survey.take(state, [true; 2]);
    inputs.clear();
    let (mut out, strengths) = (Describer { state, layout, inputs }, Strength::of_both(state));
    // Each encounter has an even share, so that the forecast does not drop as the next begins.
    let ((step, steps), party) = (run::place(state), strengths[0].members);
    let of_encounter = ENEMIES_OF_A_RUN * party / steps as f32;
    let of_enemy = if state.has_party() { of_encounter / strengths[1].members.max(1.0) } else { 1.0 };
    for side in Side::BOTH {
        out.battle(side, strengths);
        let battle = out.inputs.end_part();
        if side == Side::Second && state.has_party() {
            let ahead = of_encounter * (steps - 1 - step) as f32 + of_enemy * state.reinforcements() as f32;
            let heads = [Head::Shared, Head::Pass].map(Head::row);
            out.inputs.items.push(Item {
                parts: [battle, NO_PART, NO_PART],
                heads,
                prior: FIRST_WORTH * ahead,
            });
        }
        let enemies = survey.on_field(side.opposite());
        if let [enemy] = enemies {
            out.monster(enemy.id, Role::Enemy, 1.0);
        }
        let opposite = out.inputs.end_part();
        let has_bench = survey.has_bench(side.opposite());
        for at in 0..survey.all(side).len() {
            let (fighter, is_out) = (survey.all(side)[at], at < survey.on_field(side).len());
            let (role, unit) = (if is_out { Role::Actor } else { Role::Benched }, &state[fighter.id]);
            out.monster(fighter.id, role, 1.0);
            out.moves(fighter.id, Role::Actor);
            let standing = survey.standing(state, side, &fighter, false);
            out.standing(&fighter, standing, role);
            out.standing_in_team(
                if has_bench { survey.standing(state, side, &fighter, true) } else { standing },
                Role::Actor,
            );
            let prior = FIRST_WORTH
                * (0.3 + 0.7 * unit.hp_fraction() as f32)
                * if unit.summoned.is_some() { 0.2 } else { 1.0 }
                * [1.0, of_enemy][side as usize];
            let parts = [battle, if is_out { opposite } else { NO_PART }, out.inputs.end_part()];
            let heads = [Head::Shared, if is_out { Head::OnField } else { Head::OnBench }].map(Head::row);
            out.inputs.items.push(Item { parts, heads, prior });
        }
    }
    let left: f32 = strengths.iter().map(|own| 0.3 * own.standing as f32 + 0.7 * own.hp).sum();
    let left = if state.has_party() { 2.0 * party } else { left };
    Weighing { first_side: survey.all(Side::First).len(), scale: 1.0 / left.max(0.5).sqrt() }
}

/// What a battle that has ended was worth to the first side, from -1 to 1. The HP that is left counts a little, so
/// that a side that always loses can still tell better play from worse.
pub fn result(state: &State) -> f32 {
    if state.has_party() {
        return run::result(state);
    }
    let [first, second] = Strength::of_both(state);
    let [first_stands, second_stands] = Side::BOTH.map(|side| f32::from(state.is_standing(side)));
    (1.0 - HP_SHARE) * (first_stands - second_stands) + HP_SHARE * (first.share() - second.share())
}

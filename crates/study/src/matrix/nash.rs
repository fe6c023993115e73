//! The mixture of entries that no entry beats. Of all such, it takes the one of the most entropy,
//! which is unique and shares evenly among entries that are alike.

use clarabel::algebra::CscMatrix;
use clarabel::solver::SupportedConeT::{ExponentialConeT, NonnegativeConeT, ZeroConeT};
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, SolverStatus};
use serde::Serialize;
use tiltyard_battle::engine::Seed;

use super::Matrix;
use crate::statistics::standard_normal;
use crate::{Error, Runner};

/// How much an entry may gain against the mixture. With none, the solver would have no interior.
const SLACK: f64 = 1e-8;
/// The interval is the middle 76 of the solutions to this many matrices.
const RESAMPLES: u64 = 80;
/// Each solution takes time with the cube of this.
const MAX_RESAMPLED_ENTRIES: usize = 40;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Weight {
    pub value: f64,
    /// Where it lies when each score is drawn again within its error. `None` in a large matrix.
    pub interval: Option<[f64; 2]>,
}

/// In the order of the ranking. `None` if the solver fails.
pub(super) fn weights(runner: &Runner, matrix: &Matrix) -> Result<Option<Vec<Weight>>, Error> {
    let size = matrix.tabled;
    let score = |row, column| matrix.cell(row, column).figures.score;
    let Some(values) = solve(size, |row, column| score(row, column).value) else { return Ok(None) };
    let rounds: Vec<_> = (0..RESAMPLES).filter(|_| size <= MAX_RESAMPLED_ENTRIES).collect();
    let resampled = runner.map(&rounds, |&round| {
        let mut dice = Seed::new(matrix.conditions.seed).named("nash").child(round).stream(0);
        Ok(solve(size, |row, column| {
            let noise = standard_normal(&mut dice);
            (score(row, column).value + noise * score(row, column).error).clamp(0.0, 1.0)
        }))
    })?;
    let weights = values.iter().enumerate().map(|(at, &value)| {
        let mut own: Vec<_> = resampled.iter().flatten().map(|weights| weights[at]).collect();
        own.sort_by(f64::total_cmp);
        let tail = own.len() / 40;
        let interval = own.get(tail).map(|low| [low.min(value), own[own.len() - 1 - tail].max(value)]);
        Weight { value, interval }
    });
    Ok(Some(weights.collect()))
}

/// `score` is asked for each row against each later column.
///
/// The variables are the weights p and their entropies t. The exponential cone holds (t, p, 1) to
/// t ≤ −p ln p. Each constraint is a row of A and b, with b − Ax in its cone.
fn solve(size: usize, mut score: impl FnMut(usize, usize) -> f64) -> Option<Vec<f64>> {
    let (mut entries, mut bounds) = (Vec::new(), vec![1.0]);
    bounds.extend(std::iter::repeat_n(SLACK, size));
    for own in 0..size {
        entries.extend([(0, own, 1.0), (bounds.len(), size + own, -1.0), (bounds.len() + 1, own, -1.0)]);
        bounds.extend([0.0, 0.0, 1.0]);
        for other in own + 1..size {
            let gain = score(own, other) - 0.5;
            entries.extend([(1 + own, other, gain), (1 + other, own, -gain)]);
        }
    }
    let (rows, columns, values) = entries.into_iter().collect();
    let constraints = CscMatrix::new_from_triplets(bounds.len(), 2 * size, rows, columns, values);
    let mut cones = vec![ZeroConeT(1), NonnegativeConeT(size)];
    cones.extend(std::iter::repeat_n(ExponentialConeT(), size));
    let costs = [vec![0.0; size], vec![-1.0; size]].concat();
    let settings = DefaultSettings { verbose: false, ..DefaultSettings::default() };
    let no_squares = CscMatrix::zeros((2 * size, 2 * size));
    let mut solver = DefaultSolver::new(&no_squares, &costs, &constraints, &bounds, &cones, settings).ok()?;
    solver.solve();
    // The last digits are the solver's, and differ between platforms.
    let weights = solver.solution.x[..size].iter().map(|weight| (weight.max(0.0) * 1e3).round() / 1e3);
    matches!(solver.solution.status, SolverStatus::Solved | SolverStatus::AlmostSolved)
        .then(|| weights.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_uneven_trio_is_weighted_by_the_opposite_wins() {
        // Each entry's weight is in proportion to the margin between the other two: 0.2, 0.1, 0.5.
        let scores = [[0.5, 1.0, 0.4], [0.0, 0.5, 0.7]];
        assert_eq!(solve(3, |row, column| scores[row][column]).unwrap(), [0.25, 0.125, 0.625]);
    }

    #[test]
    fn twins_share_one_weight_and_a_loser_has_none() {
        // Rock, paper, scissors, a second scissors, and one that loses to all.
        let scores = [
            [0.5, 0.0, 1.0, 1.0, 0.6],
            [1.0, 0.5, 0.0, 0.0, 0.6],
            [0.0, 1.0, 0.5, 0.5, 0.6],
            [0.0, 1.0, 0.5, 0.5, 0.6],
        ];
        assert_eq!(solve(5, |row, column| scores[row][column]).unwrap(), [0.333, 0.333, 0.167, 0.167, 0.0]);
    }

    #[test]
    fn large_matrices_give_mixtures_that_nothing_beats() {
        for (seed, size) in [(1, 8), (2, 20), (3, 40), (4, 60)] {
            let score = |row: usize, column: usize| {
                let luck = Seed::new(seed).child(row as u64).child(column as u64).stream(0).unit();
                (luck * 1.4 - 0.2 + (column - row) as f64 / 100.0).clamp(0.0, 1.0)
            };
            let weights = solve(size, score).unwrap();
            for row in 0..size {
                let against =
                    |column| if row < column { score(row, column) - 0.5 } else { 0.5 - score(column, row) };
                let gain: f64 = (0..size)
                    .filter(|&column| column != row)
                    .map(|column| weights[column] * against(column))
                    .sum();
                assert!(gain < 0.003, "{size}: {gain}");
            }
        }
    }
}

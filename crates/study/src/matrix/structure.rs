//! Dominated entries and counter cycles. Both count only wins that are beyond doubt.

use std::collections::VecDeque;

use petgraph::graph::{DiGraph, NodeIndex};
use serde::Serialize;

use super::{Matrix, differ_from_half};

/// A large game has thousands, and only the strongest are worth reading.
const MAX_CYCLES: usize = 50;

/// Each entry beats the next, and the last beats the first.
#[derive(Clone, Debug, Serialize)]
pub struct Cycle {
    pub entries: Vec<String>,
    /// Each entry's, against the next.
    pub scores: Vec<f64>,
}

/// Says which cells are beyond doubt, and from those the cycles and who is dominated.
pub(super) fn work_out(matrix: &mut Matrix) {
    let (size, cells) = (matrix.tabled, &mut matrix.cells);
    let above: Vec<_> = (0..size).flat_map(|row| (row + 1..size).map(move |column| (row, column))).collect();
    let significances =
        differ_from_half(above.iter().map(|(row, column)| &cells[row * size + column].figures));
    for (&(row, column), significant) in above.iter().zip(significances) {
        (cells[row * size + column].significant, cells[column * size + row].significant) =
            (significant, significant);
    }
    matrix.cycles = cycles(matrix);
    (0..size).for_each(|at| matrix.ranking[at].dominated_by = dominators(matrix, at));
}

/// Those that beat an entry, and score at least as much as it does against every other.
fn dominators(matrix: &Matrix, entry: usize) -> Vec<String> {
    let score = |row, column| matrix.cell(row, column).figures.score.value;
    let dominates = |&better: &usize| {
        let mut others = (0..matrix.tabled).filter(|&other| other != better && other != entry);
        matrix.cell(better, entry).is_win() && others.all(|other| score(better, other) >= score(entry, other))
    };
    (0..entry).filter(dominates).map(|better| matrix.ranking[better].entry.id.clone()).collect()
}

/// The cycles of three whose weakest win is strongest; and one longer cycle from each group that
/// has cycles, but none of three.
fn cycles(matrix: &Matrix) -> Vec<Cycle> {
    let size = matrix.tabled;
    let beats = |one, other| matrix.cell(one, other).is_win();
    let scores = |cycle: &[usize]| -> Vec<f64> {
        cycle
            .iter()
            .zip(cycle.iter().cycle().skip(1))
            .map(|(&one, &next)| matrix.cell(one, next).figures.score.value)
            .collect()
    };
    let weakest = |cycle: &[usize]| scores(cycle).into_iter().fold(1.0, f64::min);
    let keep_sharpest = |cycles: &mut Vec<(f64, Vec<usize>)>| {
        cycles.sort_by(|one, other| other.0.total_cmp(&one.0));
        cycles.truncate(MAX_CYCLES);
    };

    let wins: Vec<_> = (0..size)
        .flat_map(|one| (0..size).map(move |other| (one, other)))
        .filter(|&(one, other)| beats(one, other))
        .collect();
    let (mut cycles, mut in_a_trio) = (Vec::new(), vec![false; size]);
    for &(first, second) in wins.iter().filter(|(first, second)| first < second) {
        for third in (first + 1..size).filter(|&third| beats(second, third) && beats(third, first)) {
            in_a_trio[first] = true;
            cycles.push((weakest(&[first, second, third]), vec![first, second, third]));
        }
        keep_sharpest(&mut cycles);
    }
    let graph = DiGraph::<(), (), usize>::from_edges(&wins);
    for group in petgraph::algo::kosaraju_scc(&graph) {
        let members = group.iter().copied().map(NodeIndex::index);
        if let Some(start) =
            members.clone().min().filter(|_| !members.clone().any(|member| in_a_trio[member]))
        {
            cycles.extend(shortest_cycle(start, size, beats).map(|cycle| (weakest(&cycle), cycle)));
        }
    }
    keep_sharpest(&mut cycles);
    let cycles = cycles.iter().map(|(_, cycle)| Cycle {
        entries: cycle.iter().map(|&at| matrix.ranking[at].entry.id.clone()).collect(),
        scores: scores(cycle),
    });
    cycles.collect()
}

fn shortest_cycle(start: usize, size: usize, beats: impl Fn(usize, usize) -> bool) -> Option<Vec<usize>> {
    let (mut paths, mut seen) = (VecDeque::from([vec![start]]), vec![false; size]);
    while let Some(path) = paths.pop_front() {
        let last = *path.last()?;
        if beats(last, start) {
            return Some(path);
        }
        let onward = (0..size).filter(|&next| beats(last, next) && !std::mem::replace(&mut seen[next], true));
        paths.extend(onward.map(|next| [&path[..], &[next]].concat()));
    }
    None
}

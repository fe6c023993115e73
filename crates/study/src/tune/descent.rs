//! Searches a grid for the least loss, and among equals for the point nearest its start. Every
//! point meets the same dice, so the loss is a fixed function of the point.

use std::collections::BTreeMap;

use crate::Error;

/// A scan tries this many intervals.
const SCAN: usize = 8;
const MAX_TRIALS: usize = 400;

/// A position on each axis.
pub(super) type GridPoint = Vec<usize>;

pub(super) struct Descent<'a> {
    /// The values on each axis.
    pub sizes: Vec<usize>,
    pub start: GridPoint,
    /// A loss this small does as well as any, if its point is nearer.
    pub acceptable: f64,
    pub miss: &'a mut dyn FnMut(&GridPoint) -> Result<Miss, Error>,
    pub tried: BTreeMap<GridPoint, Miss>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Miss {
    /// Infinite where the setup cannot run.
    pub loss: f64,
    /// Whether the figures are over their targets on the whole, or under.
    pub is_over: bool,
}

impl Descent<'_> {
    pub fn run(&mut self) -> Result<GridPoint, Error> {
        let start = self.start.clone();
        if self.try_at(&start)? == 0.0 {
            return Ok(start);
        }
        let slopes = (0..start.len()).map(|axis| self.scan(axis)).collect::<Result<Vec<_>, _>>()?;
        // For one figure, the gradient is the shortest way to its target.
        let steepest = slopes.iter().fold(0.0, |most: f64, slope| most.max(slope.abs()));
        if start.len() > 1 && steepest > 0.0 {
            let direction: Vec<_> = slopes.iter().map(|slope| slope / steepest).collect();
            let (mut near, mut far) = (0.0, 0.0);
            for reach in [0.0625, 0.125, 0.25, 0.375, 0.5, 0.75, 1.0, 2.0, 8.0] {
                let loss = self.try_at(&self.along(&direction, reach))?;
                let last = self.try_at(&self.along(&direction, far))?;
                if (loss > last || last == 0.0) && far > 0.0 {
                    break;
                }
                (near, far) = (far, reach);
            }
            let mut step = (far - near) / 2.0;
            for _ in 0..5 {
                for reach in [far - step, far + step] {
                    let [new, old] = [reach, far].map(|reach| self.along(&direction, reach));
                    if (self.try_at(&new)?, self.distance(&new)) < (self.try_at(&old)?, self.distance(&old)) {
                        far = reach;
                    }
                }
                step /= 2.0;
            }
        }
        let best = self.local_search(2 * SCAN)?;
        Ok(self.nearest_minimum().unwrap_or(best))
    }

    /// On a single axis the target may be met in several places, as when a move is too weak to be
    /// chosen at all.
    fn nearest_minimum(&self) -> Option<GridPoint> {
        let line: Vec<_> = self.tried.iter().filter(|_| self.start.len() == 1).collect();
        let is_minimum = |&at: &usize| {
            let around = &line[at.saturating_sub(1)..line.len().min(at + 2)];
            line[at].1.loss <= self.acceptable && around.iter().all(|(_, miss)| miss.loss >= line[at].1.loss)
        };
        let minima = (0..line.len()).filter(is_minimum).map(|at| line[at].0);
        minima.min_by(|one, other| self.distance(one).total_cmp(&self.distance(other))).cloned()
    }

    /// Looks only around a point that is nearly right.
    pub fn refine(&mut self, near: &GridPoint) -> Result<GridPoint, Error> {
        self.try_at(near)?;
        self.local_search(8 * SCAN)
    }

    /// Tries one axis from end to end. Gives how fast the miss falls towards its best point.
    fn scan(&mut self, axis: usize) -> Result<f64, Error> {
        let (mut point, mut best) = (self.start.clone(), (self.tried[&self.start].loss, 0.0_f64));
        let mut stops: Vec<_> =
            (0..=SCAN).map(|part| (self.sizes[axis] - 1) * part / SCAN).chain([point[axis]]).collect();
        stops.sort_unstable();
        for ends in stops.clone().windows(2) {
            stops.extend(self.crossing(axis, [ends[0], ends[1]])?);
        }
        for stop in stops {
            point[axis] = stop;
            let (loss, shift) = (self.try_at(&point)?, self.shift(&point, axis));
            if (loss, shift.abs()) < (best.0, best.1.abs()) {
                best = (loss, shift);
            }
        }
        let slope = (self.tried[&self.start].loss.sqrt() - best.0.sqrt()) / best.1;
        Ok(if slope.is_finite() { slope } else { 0.0 })
    }

    /// Narrows a stretch of an axis to where the figures pass their targets, if its ends are on
    /// either side of them. A flat stretch elsewhere would mislead a search by the loss alone.
    fn crossing(&mut self, axis: usize, [mut low, mut high]: [usize; 2]) -> Result<[usize; 2], Error> {
        let mut is_over = |at| {
            let point = [&self.start[..axis], &[at], &self.start[axis + 1..]].concat();
            self.try_at(&point)
                .map(|loss| (loss > 0.0 && loss.is_finite()).then(|| self.tried[&point].is_over))
        };
        let sides = [is_over(low)?, is_over(high)?];
        while sides[0] != sides[1] && high - low > 1 {
            let middle = low.midpoint(high);
            let side = is_over(middle)?;
            // From a point that meets the target, it is the edge of the stretch that is wanted.
            *(if side == sides[0] || (side != sides[1] && sides[0].is_none()) {
                &mut low
            } else {
                &mut high
            }) = middle;
        }
        Ok([low, high])
    }

    /// Steps along each axis from the best point, in ever smaller steps. The first is one of `parts`.
    fn local_search(&mut self, parts: usize) -> Result<GridPoint, Error> {
        let mut steps: Vec<_> = self.sizes.iter().map(|size| size.div_ceil(parts)).collect();
        loop {
            let before = self.best();
            for (axis, &step) in steps.iter().enumerate() {
                let from = self.best();
                for at in [from[axis].saturating_sub(step), (from[axis] + step).min(self.sizes[axis] - 1)] {
                    self.try_at(&[&from[..axis], &[at], &from[axis + 1..]].concat())?;
                }
            }
            let is_stuck = self.best() == before;
            if (is_stuck && steps.iter().all(|&step| step == 1)) || self.tried.len() >= MAX_TRIALS {
                return Ok(self.best());
            }
            steps.iter_mut().filter(|_| is_stuck).for_each(|step| *step = step.div_ceil(2));
        }
    }

    fn try_at(&mut self, point: &GridPoint) -> Result<f64, Error> {
        if !self.tried.contains_key(point) {
            self.tried.insert(point.clone(), (self.miss)(point)?);
        }
        Ok(self.tried[point].loss)
    }

    fn best(&self) -> GridPoint {
        let best = self.tried.iter().min_by(|one, other| {
            one.1.loss.total_cmp(&other.1.loss).then(self.distance(one.0).total_cmp(&self.distance(other.0)))
        });
        best.map_or(&self.start, |(point, _)| point).clone()
    }

    /// From the start, as a share of the axis.
    fn shift(&self, point: &GridPoint, axis: usize) -> f64 {
        (point[axis] as f64 - self.start[axis] as f64) / self.sizes[axis] as f64
    }

    fn distance(&self, point: &GridPoint) -> f64 {
        (0..point.len()).map(|axis| self.shift(point, axis)).map(|shift| shift * shift).sum()
    }

    fn along(&self, direction: &[f64], reach: f64) -> GridPoint {
        let axes = self.start.iter().zip(&self.sizes).zip(direction);
        axes.map(|((&start, &size), way)| {
            ((start as f64 + way * reach * size as f64).round() as usize).min(size - 1)
        })
        .collect()
    }
}

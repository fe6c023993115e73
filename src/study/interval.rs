//! A score and its 95% interval, with the pair of battles as the sample.

/// The 97.5th percentile of the standard normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// Samples, counted by the half-points scored in them: a win is 2 and a draw 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scores {
    singles: [u64; 3],
    pairs: [u64; 5],
}

impl Scores {
    /// Adds a sample of one or two battles.
    #[inline]
    pub fn record(&mut self, battles: u64, half_points: usize) {
        (if battles == 1 { &mut self.singles[..] } else { &mut self.pairs[..] })[half_points] += 1;
    }

    pub fn add(&mut self, other: &Self) {
        let own = self.singles.iter_mut().chain(&mut self.pairs);
        own.zip(other.singles.iter().chain(&other.pairs)).for_each(|(own, other)| *own += other);
    }

    pub fn mean(&self) -> f64 {
        ratio(self.samples()).0
    }

    /// Agresti and Coull's interval, for samples of any score: z²/2 imagined samples that lose
    /// everything and as many that win everything keep it honest at 0%, at 100%, and when every
    /// sample agrees.
    pub fn interval(&self) -> [f64; 2] {
        let size = if self.pairs == [0; 5] { 1.0 } else { 2.0 };
        let imagined = [(Z * Z / 2.0, size, 0.0), (Z * Z / 2.0, size, size)];
        let (centre, error) = ratio(self.samples().chain(imagined));
        [(centre - Z * error).clamp(0.0, self.mean()), (centre + Z * error).clamp(self.mean(), 1.0)]
    }

    /// How many samples there are of each size and number of points.
    fn samples(&self) -> impl Iterator<Item = (f64, f64, f64)> + Clone {
        fn sized(counts: &[u64], size: f64) -> impl Iterator<Item = (f64, f64, f64)> + Clone {
            counts.iter().zip(0..).map(move |(&count, halves)| (count as f64, size, f64::from(halves) / 2.0))
        }
        sized(&self.singles, 1.0).chain(sized(&self.pairs, 2.0))
    }
}

/// Points a battle, and its standard error.
fn ratio(samples: impl Iterator<Item = (f64, f64, f64)> + Clone) -> (f64, f64) {
    let battles: f64 = samples.clone().map(|(count, size, _)| count * size).sum();
    let mean = samples.clone().map(|(count, _, points)| count * points).sum::<f64>() / battles;
    let squares: f64 =
        samples.map(|(count, size, points)| count * (points - mean * size) * (points - mean * size)).sum();
    (mean, squares.sqrt() / battles)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn singles(wins: u64, losses: u64) -> Scores {
        Scores { singles: [losses, 0, wins], pairs: [0; 5] }
    }

    #[test]
    fn single_battles_give_the_agresti_coull_interval() {
        // Worked out apart from this code: p = (30 + z²/2) / (100 + z²), ± z √(p (1 − p) / (100 + z²)).
        let [low, high] = singles(30, 70).interval();
        assert!((low - 0.218_651).abs() < 1e-6 && (high - 0.396_146).abs() < 1e-6, "{low} {high}");
    }

    #[test]
    fn a_clean_sweep_keeps_its_doubt() {
        let [low, high] = singles(20, 0).interval();
        assert!(low < 0.85 && high == 1.0, "{low} {high}");
    }

    #[test]
    fn pairs_that_agree_count_once() {
        let paired = Scores { singles: [0; 3], pairs: [70, 0, 0, 0, 30] };
        assert_eq!(paired.interval(), singles(30, 70).interval());
    }
}

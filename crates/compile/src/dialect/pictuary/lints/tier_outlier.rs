//! Base stats that are far out of line with the rest of their tier.

use std::collections::BTreeMap;

use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use crate::dialect::pictuary::Contents;
use crate::dialect::pictuary::model::Monster;

/// The fewest monsters that make a tier's median mean something.
const MIN_TIER: usize = 4;
/// Makes a median absolute deviation comparable with a standard deviation.
const TO_SIGMA: f64 = 1.4826;
/// How far is far: in such deviations, and as a share of the median. It must be both.
const TOTAL: (f64, f64) = (3.5, 0.2);
const ONE_STAT: (f64, f64) = (5.0, 1.0);

pub fn check(contents: &Contents) -> Vec<Diagnostic> {
    let (mut tiers, mut findings) = (BTreeMap::<_, Vec<&Monster>>::new(), Vec::new());
    for (_, monster) in &contents.monsters {
        monster
            .tier
            .iter()
            .for_each(|tier| tiers.entry(tier.value.trim().to_lowercase()).or_default().push(monster));
    }
    for (tier, members) in tiers.into_iter().filter(|(_, members)| members.len() >= MIN_TIER) {
        let total = |monster: &Monster| monster.stats.iter().map(|(_, base)| base.value).sum::<f64>();
        let of_totals = Spread::of(members.iter().map(|monster| total(monster)));
        let of_stats: Vec<_> = (0..members[0].stats.len())
            .map(|at| Spread::of(members.iter().map(|monster| monster.stats[at].1.value)))
            .collect();
        let finding = |span, what: String, usual: &Spread| {
            let message = format!(
                "{what}, where the median of the {} in the tier {} is {}",
                members.len(),
                quoted(&tier),
                usual.median
            );
            Diagnostic::new(Rule::TierOutlier, span, message)
                .help("bring it into line, or move it to another tier")
        };
        for monster in &members {
            if of_totals.is_far(total(monster), TOTAL) {
                findings.push(finding(
                    monster.stats_key,
                    format!("these stats add up to {}", total(monster)),
                    &of_totals,
                ));
                continue;
            }
            let far = monster
                .stats
                .iter()
                .zip(&of_stats)
                .filter(|((_, base), usual)| usual.is_far(base.value, ONE_STAT));
            findings.extend(far.map(|((id, base), usual)| {
                finding(base.with_key(), format!("`{id}` is {}", base.value), usual)
            }));
        }
    }
    findings
}

struct Spread {
    median: f64,
    deviation: f64,
}

impl Spread {
    fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let middle = median(values.clone().collect());
        Self {
            median: middle,
            deviation: TO_SIGMA * median(values.map(|value| (value - middle).abs()).collect()),
        }
    }

    fn is_far(&self, value: f64, (deviations, share): (f64, f64)) -> bool {
        (value - self.median).abs() > (deviations * self.deviation).max(share * self.median)
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

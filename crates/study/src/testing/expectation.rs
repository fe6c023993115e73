//! Judges a claim about balance. It looks after fixed counts of battles, with intervals that hold
//! at every look of every expectation of the setup together.

use serde::Serialize;
use tiltyard_battle::engine::MAX_TURNS;
use tiltyard_game::ir::suite::{Band, Contestant, Expectation, Quantity};
use tiltyard_game::vocabulary::{Entrants, Word};
use tiltyard_syntax::source::Span;

use super::{Evidence, Outcome, Status, matchup};
use crate::teams::{NamedTeam, TeamSource, TeamSpec};
use crate::{Error, Matchup, Runner, Tally, Version};

/// The most often that noise may give any wrong result in a run of a setup's tests.
const RISK: f64 = 0.001;
const FIRST_LOOK: u64 = 500;
const GROWTH: u64 = 4;
/// Every monster or team is measured this far, so that a failure names all that are plainly out. Any that are
/// still undecided then fight on one at a time, until the expectation has its verdict.
const LAST_LOOK_AT_ALL: u64 = 32_000;

#[derive(Clone, Debug, Serialize)]
pub struct Measurement {
    /// The monster or the team, where there is one for each.
    #[serde(rename = "subject")]
    pub entry: Option<String>,
    pub measure: Quantity,
    pub value: f64,
    pub interval: [f64; 2],
    pub battles: u64,
    #[serde(rename = "verdict")]
    pub status: Status,
    #[serde(skip)]
    band: Span,
}

impl std::fmt::Display for Measurement {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [value, low, high] =
            [self.value, self.interval[0], self.interval[1]].map(|share| match self.measure {
                Quantity::MedianTurns => share.to_string(),
                _ => format!("{:.1}%", 100.0 * share),
            });
        self.entry.iter().try_for_each(|entry| write!(out, "{entry}: "))?;
        let measure = ["score", "draws", "median turns"][self.measure as usize];
        write!(
            out,
            "{measure} {value} ({low} to {high}) in {} battles",
            tiltyard_syntax::diagnostic::grouped(self.battles)
        )
    }
}

fn looks(expectation: &Expectation) -> impl Iterator<Item = u64> {
    let last = expectation.max_battles / 2 * 2;
    std::iter::successors(Some(FIRST_LOOK), |count| Some(count * GROWTH))
        .take_while(move |&count| count < last)
        .chain([last])
}

/// The most intervals that it can look at.
pub(super) fn max_intervals(version: &Version, expectation: &Expectation) -> usize {
    let entries = match expectation.each {
        Some(Entrants::Monster) => version.game().map_or(0, |game| game.species.len()),
        Some(Entrants::Team) => version.saved_teams().len(),
        None => 1,
    };
    entries * expectation.bands.len() * looks(expectation).count()
}

/// `intervals` is the sum of [`max_intervals`] over all of the setup's expectations.
pub(super) fn run(
    runner: &Runner,
    version: &Version,
    expectation: &Expectation,
    intervals: usize,
    outcome: Outcome,
) -> Result<Outcome, Error> {
    let base = matchup(version, &expectation.matchup)?;
    if let Some((message, evidence)) = blind_spot(version, expectation, &base) {
        return Ok(outcome.failed(message, evidence));
    }
    let duel = |id| {
        let id = &base.game.texts[base.game.species[id].id];
        let [one, others] = TeamSpec::against_the_rest(id).map(|team| NamedTeam::find(version, &team));
        Ok::<_, Error>((id, base.between(one?, others?)))
    };
    let saved = version.eligible_teams().filter(|_| expectation.each == Some(Entrants::Team));
    let mut teams: Vec<_> = saved
        .map(|team| NamedTeam::find(version, &TeamSpec::Saved(team.stem.clone())))
        .collect::<Result<_, _>>()?;
    teams.sort_by_key(NamedTeam::name);
    let names: Vec<_> = teams.iter().map(NamedTeam::name).collect();
    // The others of the team at `at` are the window after it.
    let twice: Vec<_> = teams.iter().chain(&teams).map(|team| team.source).collect();
    let entries = match (expectation.each, expectation.monster) {
        (Some(Entrants::Monster), _) => base
            .game
            .allowed
            .species
            .iter()
            .map(|&id| duel(id).map(|(id, duel)| (Some(id), duel)))
            .collect::<Result<_, _>>()?,
        (Some(Entrants::Team), _) if teams.len() < 2 => {
            return Err(Error::TooFewSavedTeams);
        }
        (Some(Entrants::Team), _) => {
            let field = |at: usize| TeamSource::OneOf(&twice[at + 1..at + teams.len()]).unnamed();
            teams
                .iter()
                .enumerate()
                .map(|(at, team)| (Some(&*names[at]), base.between(team.clone(), field(at))))
                .collect()
        }
        (None, Some(id)) => vec![(None, duel(id)?.1)],
        (None, None) => vec![(None, base.clone())],
    };
    // Each interval has two ends.
    let log_inverse_risk = libm::log(2.0 * intervals as f64 / RISK);
    let measure = |(entry, matchup): &(Option<&str>, Matchup), most| {
        measure(runner, matchup, expectation, *entry, log_inverse_risk, most)
    };
    let mut found = runner.map(&entries, |entry| measure(entry, LAST_LOOK_AT_ALL))?;
    if expectation.max_battles > LAST_LOOK_AT_ALL && verdict(found.iter().flatten()) == Status::Undecided {
        for (entry, own) in
            entries.iter().zip(&mut found).filter(|(_, own)| verdict(own.iter()) != Status::Pass)
        {
            *own = measure(entry, expectation.max_battles)?;
            if verdict(own.iter()) != Status::Pass {
                break;
            }
        }
    }
    let measurements = found.concat();
    let status = verdict(&measurements);
    let worst: Vec<_> = measurements.iter().filter(|measurement| measurement.status == status).collect();
    let message = match &worst[..] {
        [_, _, _, _, ..] if status == Status::Pass => {
            format!("all {} figures are within their bands", worst.len())
        }
        [first, rest @ ..] if rest.len() > 2 => format!("{first}; and {} more", rest.len()),
        few => few.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "),
    };
    let complaint = match status {
        Status::Undecided => "this figure is too near an end of its band to tell which side it is on",
        _ => "expected a figure in this band, but it is outside",
    };
    let failures = worst.iter().filter(|_| status != Status::Pass).take(20);
    let places = failures.map(|measurement| {
        Evidence::Places(complaint.into(), vec![(measurement.band, measurement.to_string())])
    });
    let advice = (status == Status::Undecided).then(|| {
        Evidence::Text(format!(
            "Widen the band, or move the figure away from its end. Or raise `maxBattles` from {}: four times the battles halve the interval.",
            expectation.max_battles
        ))
    });
    Ok(Outcome { status, message, evidence: places.chain(advice).collect(), measurements, ..outcome })
}

fn verdict<'m>(measurements: impl IntoIterator<Item = &'m Measurement>) -> Status {
    measurements.into_iter().map(|measurement| measurement.status).max().unwrap_or(Status::Fail)
}

/// Why its battles would not show what it claims, if they would not.
fn blind_spot(
    version: &Version,
    expectation: &Expectation,
    base: &Matchup,
) -> Option<(String, Vec<Evidence>)> {
    let is_of_teams = expectation.each.is_none() && expectation.monster.is_none();
    let is_mirror = match &expectation.matchup.teams[..] {
        [Contestant::Written(_), _] | [_, Contestant::Written(_)] => false,
        _ => is_of_teams && base.teams[0].name() == base.teams[1].name() && base.ai[0] == base.ai[1],
    };
    if let ([band @ Band { quantity: Quantity::Score, .. }], true) = (&expectation.bands[..], is_mirror) {
        let message = "both sides are alike and swap seats, so the score is 50% in any game";
        let advice = "name two different `teams`, a `monster` or `each`";
        return Some((
            message.into(),
            vec![Evidence::Places(message.into(), vec![(band.span, advice.into())])],
        ));
    }
    let has_random_team = base.teams.iter().any(|team| matches!(team.source, TeamSource::Random));
    let (compiled, entrants) = (
        &version.compiled,
        expectation.each.or((!is_of_teams || has_random_team).then_some(Entrants::Monster))?,
    );
    // In a game that runs, an error outside the tests is in a monster's own file, or else in a team.
    let errors = compiled.diagnostics.iter().filter(|finding| {
        finding.is_error()
            && !compiled.is_test_file(finding.span.file)
            && compiled.entry_file(finding.span.file).is_some() == (entrants == Entrants::Monster)
    });
    let errors: Vec<_> = errors.cloned().collect();
    let message = format!("it needs every {}, and some are left out for their errors", entrants.text());
    (!errors.is_empty()).then(|| {
        (
            message.clone(),
            vec![Evidence::Text(format!("It fails because {message}.")), Evidence::Findings(errors)],
        )
    })
}

/// A band keeps the first pass or failure that it gets. It takes no look past `most` battles.
fn measure(
    runner: &Runner,
    matchup: &Matchup,
    expectation: &Expectation,
    entry: Option<&str>,
    log_inverse_risk: f64,
    most: u64,
) -> Result<Vec<Measurement>, Error> {
    let (mut tally, mut done, mut found) = (Tally::default(), 0, Vec::<Measurement>::new());
    for count in looks(expectation).take_while(|&count| count <= most) {
        tally.add(&runner.tally(matchup, done..count)?);
        let fresh = expectation.bands.iter().map(|band| Measurement {
            entry: entry.map(String::from),
            ..judge(&tally, band, log_inverse_risk)
        });
        let earlier = found.into_iter().map(Some).chain(std::iter::repeat(None));
        found = fresh
            .zip(earlier)
            .map(|(fresh, old)| {
                old.filter(|measurement| measurement.status != Status::Undecided).unwrap_or(fresh)
            })
            .collect();
        if found.iter().all(|measurement| measurement.status != Status::Undecided) {
            break;
        }
        done = count;
    }
    Ok(found)
}

fn judge(tally: &Tally, band: &Band, log_inverse_risk: f64) -> Measurement {
    let (sum, battles) = (tally.totals.sum, tally.totals.sum.battles as f64);
    let reach = log_inverse_risk / (battles / 2.0);
    let share = |value: f64| (value, [0.0, 1.0].map(|end| bound(value, end, reach)));
    let (value, [low, high]) = match band.quantity {
        Quantity::Score => share(sum.half_points as f64 / battles / 2.0),
        Quantity::Draws => share(sum.draws as f64 / battles),
        Quantity::MedianTurns => {
            // The shortest length by which that share of the battles has ended.
            let quantile = |share: f64| {
                let mut ended = 0;
                let reaches = |&count: &u64| {
                    ended += count;
                    ended as f64 >= share * battles
                };
                tally.lengths.iter().position(reaches).map_or(MAX_TURNS.into(), |turns| turns as f64)
            };
            // The share that has ended by the true median is no further from a half than this.
            let slack = solve(0.5, 1.0, |seen| divergence(seen, 0.5) <= reach) - 0.5;
            let is_blind = divergence(1.0, 0.5) <= reach;
            (
                quantile(0.5),
                if is_blind {
                    [0.0, MAX_TURNS.into()]
                } else {
                    [quantile(0.5 - slack), quantile(0.5 + slack)]
                },
            )
        }
    };
    let status = match () {
        () if high < band.low || low > band.high => Status::Fail,
        () if band.low <= low && high <= band.high => Status::Pass,
        () => Status::Undecided,
    };
    Measurement {
        entry: None,
        measure: band.quantity,
        value,
        interval: [low, high],
        battles: battles as u64,
        status,
        band: band.span,
    }
}

/// The furthest truth towards `end` that could give the mean that was seen. By Hoeffding's theorem,
/// the mean of n samples from 0 to 1 lies that far to one side with a chance of at most
/// exp(−n × divergence), whatever their distribution.
fn bound(seen: f64, end: f64, reach: f64) -> f64 {
    solve(seen, end, |truth| divergence(seen, truth) <= reach)
}

/// The Kullback–Leibler divergence between two Bernoulli distributions.
fn divergence(seen: f64, truth: f64) -> f64 {
    let part = |p: f64, q: f64| if p > 0.0 { p * libm::log(p / q) } else { 0.0 };
    part(seen, truth) + part(1.0 - seen, 1.0 - truth)
}

/// Where a test that holds at `inside` stops holding on the way to `outside`, erring outwards.
fn solve(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..50 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    outside
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::*;

    /// Pairs that always agree are the noisiest that there are, and their exact law is known.
    #[test]
    fn an_interval_misses_the_truth_no_more_often_than_it_may() {
        let risk = 1e-5;
        for (pairs, truth) in [(250, 0.5), (250, 0.02), (4000, 0.45), (4000, 0.001), (1, 0.3)] {
            let (law, reach) = (Binomial::new(truth, pairs).unwrap(), libm::log(1.0 / risk) / pairs as f64);
            let chance = |misses: &dyn Fn(f64) -> bool| {
                (0..=pairs)
                    .filter(|&wins| misses(wins as f64 / pairs as f64))
                    .map(|wins| law.pmf(wins))
                    .sum::<f64>()
            };
            let (over, under) = (
                chance(&|seen| bound(seen, 0.0, reach) > truth),
                chance(&|seen| bound(seen, 1.0, reach) < truth),
            );
            assert!(over <= risk && under <= risk, "{pairs} at {truth}: {over} {under}");
            assert!(pairs == 1 || over > risk / 100.0, "{pairs} at {truth} is needlessly wide: {over}");
        }
    }
}

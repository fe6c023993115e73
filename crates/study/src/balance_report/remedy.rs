//! A change of a strong or a weak species that brings its teams near even.

use serde::Serialize;
use tiltyard_compile::edit::{Edit, numbers};
use tiltyard_game::ir::{Id, SpeciesId};

use crate::metagame::{Advantage, named_species};
use crate::statistics::Estimate;
use crate::{Error, Matchup, Runner};

/// How many stats are tried besides HP: those in which it stands highest in the cast.
const STATS: usize = 1;
/// A stat and a move's power are tried at these factors; and the best then at up to this power of its own. A move is
/// only a part of what a monster does, so it gets the larger.
const STEPS: [f64; 2] = [1.3, 2.0];
const MOST_POWER: f64 = 3.5;
/// A remedy leaves at most this share of the gap.
const ENOUGH: f64 = 0.7;
/// The last measurement has the battles of this many trials.
const FINAL_TRIALS: u64 = 3;
/// In all: as it is, each stat, a move, a second size, and the last.
pub(super) const TRIALS: u64 = 1 + (1 + STATS as u64) + 2 + FINAL_TRIALS;

#[derive(Clone, Debug, Serialize)]
pub struct Remedy {
    /// What is changed: a stat's name, or the power of a move.
    pub what: String,
    /// The largest number that is changed, before and after.
    pub old: f64,
    pub new: f64,
    /// As `--set` takes them.
    pub edits: Vec<String>,
    /// Of the metagame's teams with the species against those without it, after the change.
    pub score: Estimate,
}

/// Numbers that are scaled together, such as one stat in all of a species' forms.
struct Lever {
    what: String,
    numbers: Vec<(String, f64)>,
    /// They are first tried at this many times their values, or at its inverse.
    step: f64,
}

fn scaled(value: f64, factor: f64) -> f64 {
    let unit = if value.fract() == 0.0 { 1.0 } else { 100.0 };
    (value * factor * unit).round().max(1.0) / unit
}

impl Lever {
    fn edits(&self, factor: f64) -> Vec<Edit> {
        let changed = self.numbers.iter().filter(|(_, value)| scaled(*value, factor) != *value);
        changed.map(|(path, value)| Edit::set(path, &scaled(*value, factor).to_string())).collect()
    }
}

/// Whether a path goes through those steps, in that order, however the dialect names the rest.
fn goes_through(path: &str, [first, then]: [&str; 2]) -> bool {
    format!("{path}.")
        .split_once(&format!(".{first}"))
        .is_some_and(|(_, rest)| rest.starts_with('.') && rest.contains(&format!(".{then}.")))
}

/// `main_move` is the id and the name of a move that it owes much to.
fn levers(base: &Matchup, species: SpeciesId, main_move: Option<[&str; 2]>) -> Vec<Lever> {
    let (game, all, id) = (base.game, numbers(&base.version.input), named_species(base.game, species).id);
    let lever = |what: String, steps: [&str; 2], step| {
        let own = all.iter().filter(|(path, value)| *value > 0.0 && goes_through(path, steps));
        Some(Lever { what, numbers: own.cloned().collect(), step }).filter(|lever| !lever.numbers.is_empty())
    };
    let standing = |stat: usize| {
        let cast = game.allowed.species.iter().map(|&other| game.species[other].base_stats[stat]);
        game.species[species].base_stats[stat] / cast.sum::<f64>().max(f64::MIN_POSITIVE)
    };
    let mut stats: Vec<_> = game.stats.ids().collect();
    let is_hp = |stat| stat == game.rules.stats.hp;
    stats.sort_by(|&one, &other| {
        is_hp(other).cmp(&is_hp(one)).then(standing(other.index()).total_cmp(&standing(one.index())))
    });
    let of_stats = stats.into_iter().map(|stat| game.stats[stat].label).filter_map(|label| {
        lever(format!("its {}", &game.texts[label.name]), [&id, &game.texts[label.id]], STEPS[0])
    });
    of_stats
        .take(1 + STATS)
        .chain(
            main_move.and_then(|[id, name]| lever(format!("the power of {name}"), [id, "power"], STEPS[1])),
        )
        .collect()
}

impl Remedy {
    /// `base` has the metagame's teams, `gain` is what the census says that the teams with the species score more than the rest, and
    /// `count` is the battles of a trial. `None` if no number that was tried helps.
    pub(super) fn find(
        runner: &Runner,
        base: &Matchup,
        species: SpeciesId,
        gain: f64,
        main_move: Option<[&str; 2]>,
        count: u64,
    ) -> Result<Option<Self>, Error> {
        let (sign, levers) = (-gain.signum(), levers(base, species, main_move));
        let factor = |lever: &Lever, power: f64| libm::pow(lever.step, sign * power);
        let measure = |lever: &Lever, power: f64, count| {
            Advantage::of(runner, base, species, &lever.edits(factor(lever, power)), count)
        };
        let Some(before) = Advantage::of(runner, base, species, &[], count)? else { return Ok(None) };
        let mut tried = Vec::new();
        for lever in &levers {
            tried.extend(measure(lever, 1.0, count)?.map(|advantage| (lever, advantage)));
        }
        let help = |advantage: &Advantage| sign * (advantage.merit - before.merit);
        let best = tried
            .into_iter()
            .filter(|(_, advantage)| help(advantage) > 0.0)
            .max_by(|one, other| help(&one.1).total_cmp(&help(&other.1)));
        let Some((lever, first)) = best else { return Ok(None) };

        // Each size is where the line through no change and the last size crosses even.
        let (mut power, mut advantage) = (1.0, first);
        for count in [count, FINAL_TRIALS * count] {
            let left = sign * (0.5 - advantage.score.value);
            let by_merit = power * -sign * before.merit / help(&advantage);
            let next =
                if left < 0.9 * gain.abs() { power * gain.abs() / (gain.abs() - left) } else { by_merit };
            power = if next > 0.0 { next.clamp(0.1, MOST_POWER) } else { MOST_POWER };
            let Some(measured) = measure(lever, power, count)? else { return Ok(None) };
            advantage = measured;
        }
        let (old, edits) = (
            lever.numbers.iter().map(|&(_, value)| value).fold(0.0, f64::max),
            lever.edits(factor(lever, power)),
        );
        let helps = !edits.is_empty() && (advantage.score.value - 0.5).abs() < ENOUGH * gain.abs();
        Ok(helps.then(|| Self {
            what: lever.what.clone(),
            old,
            new: scaled(old, factor(lever, power)),
            edits: edits.iter().map(Edit::to_string).collect(),
            score: advantage.score,
        }))
    }
}

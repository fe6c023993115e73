//! The findings about monsters: those that the metagame shows to be strong or weak, why, and what would help.

use tiltyard_game::ir::SpeciesId;

use super::claims::{Cause, Check, Claim, Finding, MAX_OF_A_SORT, judge, other_ai};
use super::remedy::{self, Remedy};
use crate::matrix::tiers;
use crate::metagame::{LOSING_MARGIN, Metagame, Solution, Usage, Verdict};
use crate::teams::{NamedTeam, TeamSpec, find_species};
use crate::weigh::{LoadoutPart, WeighPlan};
use crate::{Error, Matchup, Runner};

/// The work of all the remedies and of all the causes, as shares of that of a first training.
const REMEDIES: f32 = 0.16;
const CAUSES: f32 = 0.06;
/// The bounds of the battles behind each figure.
const COUNTS: [u64; 2] = [60, 600];

/// `base` is of a version whose team `meta` is the solution.
pub(super) fn findings(
    runner: &Runner,
    base: &Matchup,
    solution: &Solution,
    metagame: &Metagame,
) -> Result<Vec<Finding>, Error> {
    let game = base.game;
    let ids = metagame
        .usage
        .iter()
        .map(|usage| find_species(game, &usage.species.id))
        .collect::<Result<Vec<_>, _>>()?;
    let all = || metagame.usage.iter().enumerate();
    let mut strong: Vec<_> = all().filter(|(_, usage)| usage.verdict == Some(Verdict::Strong)).collect();
    let without = |usage: &Usage| usage.without.map_or(0.5, |figures| figures.score.value);
    strong.sort_by(|one, other| without(one.1).total_cmp(&without(other.1)));
    // Losing to what is too strong is no weakness of one's own, and a lower tier is meant to lose to a higher one.
    let (others_can_win, tiers) = (all().any(|(_, usage)| usage.verdict.is_none()), tiers(game));
    let is_of_top_tier =
        |place: usize| game.species[ids[place]].tier.is_none_or(|tier| game.texts[tier] == *tiers[0]);
    let mut weak: Vec<_> = all()
        .filter(|&(place, usage)| {
            usage.verdict == Some(Verdict::Weak) && others_can_win && is_of_top_tier(place)
        })
        .collect();
    weak.sort_by(|one, other| one.1.with.score.value.total_cmp(&other.1.with.score.value));

    let chosen: Vec<_> = strong.iter().take(MAX_OF_A_SORT).chain(weak.iter().take(MAX_OF_A_SORT)).collect();
    let count = |share, figures: u64| {
        (solution.battles(base, share) / figures.max(1)).clamp(COUNTS[0], COUNTS[1]).next_multiple_of(2)
    };
    let trial = count(REMEDIES, remedy::TRIALS * chosen.len() as u64);
    let mut findings = Vec::new();
    for &(place, usage) in chosen {
        let (is_strong, id) = (usage.verdict == Some(Verdict::Strong), &usage.species.id);
        let against_field = |spec| {
            Ok::<_, Error>(base.between(
                NamedTeam::find(base.version, &spec)?,
                NamedTeam::find(base.version, &TeamSpec::Meta)?,
            ))
        };
        let with = against_field(TeamSpec::MetaWith(id.clone()))?;
        let weighings = 7 * strong.len().min(MAX_OF_A_SORT) as u64;
        let cause =
            if is_strong { cause(runner, &with, ids[place], usage, count(CAUSES, weighings))? } else { None };
        runner.begin("trying changes", trial * remedy::TRIALS);
        let main_move = cause.as_ref().map(|cause| &cause.weight).filter(|weight| weight.kind == "move");
        let remedy = Remedy::find(
            runner,
            base,
            ids[place],
            usage.with.score.value - without(usage),
            main_move.map(|weight| [&*weight.id, &*weight.name]),
            trial,
        )?;

        let (level, losing) = (
            other_ai(base),
            if is_strong { against_field(TeamSpec::MetaWithout(id.clone()))? } else { with },
        );
        let again =
            runner.totals(&Matchup { ai: tiltyard_player::Ai::both(level), ..losing }, 0..2 * trial)?;
        let (verdict, figure) = judge(again.score(), 0.5 - LOSING_MARGIN / 2.0, -1.0);
        let checks = vec![Check { option: "ai", value: level.word(), verdict, figure }];
        findings
            .push(Finding { claim: Claim::Monster { place, cause: cause.map(Box::new), remedy }, checks });
    }
    Ok(findings)
}

/// The part of its commonest loadout that its teams lose most without.
fn cause(
    runner: &Runner,
    with: &Matchup,
    species: SpeciesId,
    usage: &Usage,
    count: u64,
) -> Result<Option<Cause>, Error> {
    let parts: Vec<_> = usage
        .profile
        .loadouts
        .iter()
        .take(1)
        .flat_map(|loadout| LoadoutPart::entries_of(&loadout.member))
        .collect();
    let weighing = WeighPlan { only: Some(&parts), holder: Some(species), ..WeighPlan::ENTRIES }
        .weigh(runner, with, count)?;
    Ok(Cause::greatest(weighing, with))
}

//! Judges what is new, which has no old figure, beside the strongest and the weakest of its kind against the same
//! opponents. So something of ordinary strength passes, however uneven the game already is.

use tiltyard_game::ir::{FieldId, Id, SpeciesId};
use tiltyard_game::vocabulary::{Kind, StartSide};

use super::gate::{Direction, Gate};
use super::subjects::{has_a_choice, is_for_anybody};
use super::trial::{Arm, Trial, Trials};
use super::versions::NEW;
use crate::sampler::Sampler;
use crate::statistics::{Measure, Totals};
use crate::teams::matched::{Entry, Holder};
use crate::{Error, Runner};

/// The search for the best of many: what share of them goes on, the fewest that do, and their further battles.
const STAGES: [(usize, usize, u64); 3] = [(1, 1, 40), (4, 6, 160), (16, 3, 640)];
/// A species that scores more against the cast leaves no room to be beaten. The opponents are then the finalists.
const NEAR_PERFECT: f64 = 0.85;

/// A figure, and the end of its range.
type End = (Measure, Direction);

/// One that may be at an end of the range.
#[derive(Clone)]
struct Candidate<'v> {
    entry: Option<Entry>,
    arm: Arm<'v>,
    totals: Totals,
}

impl<'v> Candidate<'v> {
    fn new(entry: Option<Entry>, arm: Arm<'v>) -> Self {
        Self { entry, arm, totals: Totals::default() }
    }
}

/// The last stage's candidates, the nearest to that end first. These battles only choose, on dice of their own, and
/// every shard fights them all, so that all choose alike.
fn finalists<'v>(
    runner: &Runner,
    mut candidates: Vec<Candidate<'v>>,
    (measure, direction): End,
) -> Result<Vec<Candidate<'v>>, Error> {
    let (all, sign) = (candidates.len(), if direction == Direction::Down { -1.0 } else { 1.0 });
    let stages = STAGES.map(|(share, fewest, battles)| ((all / share).max(fewest).min(all), battles));
    runner.begin("choosing peers", stages.iter().map(|&(places, battles)| places as u64 * battles).sum());
    for (places, battles) in stages {
        candidates.truncate(places);
        candidates = runner.map(&candidates, |candidate| {
            let matchup = candidate.arm.matchup().reseeded(&format!("peers of {battles}"));
            let work = |battles: std::ops::Range<u64>| {
                let (mut sampler, mut totals) =
                    (Sampler::new(runner, &matchup, battles.start)?, Totals::default());
                for battles in runner.samples(battles, matchup.sample_size()) {
                    totals.record(sampler.sample(battles)?);
                }
                Ok(totals)
            };
            let mut totals =
                runner.fold(0..battles, work, |earlier: &mut Totals, later| earlier.add(&later))?;
            totals.add(&candidate.totals);
            Ok(Candidate { totals, ..candidate.clone() })
        })?;
        let figure = |candidate: &Candidate| sign * Totals::mean(&[candidate.totals], measure).value;
        candidates.sort_by(|one, other| figure(other).total_cmp(&figure(one)));
    }
    Ok(candidates)
}

impl<'v> Trials<'v> {
    /// Whether the old version has anything to set a new entry beside.
    pub(super) fn has_peers(&self, entry: Entry) -> bool {
        match entry.kind {
            Kind::Team => self.versions.shared_teams(NEW, None).len() > 1,
            _ => !self.versions.pools[NEW].species.is_empty(),
        }
    }

    /// The trials of new entries that have peers, for the score and for each figure that has a gate.
    pub(super) fn of_additions(
        &self,
        runner: &Runner,
        added: &[Entry],
        gates: &[Gate],
    ) -> Result<Vec<Trial<'v>>, Error> {
        let measures = Measure::ALL
            .into_iter()
            .filter(|&measure| measure == Measure::Score || gates.iter().any(|gate| gate.measure == measure));
        let (ends, mut trials): (Vec<_>, _) = (
            measures.flat_map(|measure| [Direction::Up, Direction::Down].map(|end| (measure, end))).collect(),
            Vec::new(),
        );
        let of_kinds = |kinds: &[Kind]| {
            added.iter().copied().filter(|entry| kinds.contains(&entry.kind)).collect::<Vec<_>>()
        };
        for &end in &ends {
            // Nobody has to pick an item, a field or a team, and nobody minds fewer draws.
            let is_up = end.1 == Direction::Up;
            if is_up {
                trials.extend(self.of_teams(runner, &of_kinds(&[Kind::Team]), end)?);
            }
            let drawn = of_kinds(&[Kind::Species, Kind::Field, Kind::Item, Kind::Status]);
            let formats = if drawn.is_empty() { &[] } else { self.formats()? };
            for &is_alone in formats {
                // A monster that only helps its allies is weak in duels, so weakness is judged in teams.
                if is_up || (end.0 != Measure::Draws && Some(&is_alone) == formats.last()) {
                    let kinds: &[_] = if is_up { &[Kind::Species, Kind::Field] } else { &[Kind::Species] };
                    trials.extend(self.beside_the_cast(runner, &of_kinds(kinds), end, is_alone)?);
                }
                for kind in [Kind::Item, Kind::Status].into_iter().filter(|_| is_up) {
                    trials.extend(self.of_held(runner, &of_kinds(&[kind]), end, is_alone)?);
                }
            }
        }
        // Each entry's trials together.
        trials.sort_by(|one: &Trial, other| one.subject.cmp(&other.subject));
        Ok(trials)
    }

    fn beside(
        &self,
        name: String,
        entry: Entry,
        arm: Arm<'v>,
        peer: &Candidate<'v>,
        (measure, direction): End,
    ) -> Trial<'v> {
        Trial {
            directions: Measure::ALL.map(|own| (own == measure).then_some(direction)),
            subject: Some(self.versions.title(NEW, entry)),
            beside: Some(peer.entry.map_or("none", |peer| self.versions.id(NEW, peer)).into()),
            ..Trial::new(name, [peer.arm.clone(), arm])
        }
    }

    fn of_teams(&self, runner: &Runner, added: &[Entry], end: End) -> Result<Vec<Trial<'v>>, Error> {
        if added.is_empty() {
            return Ok(Vec::new());
        }
        let arm = |team| self.saved(NEW, team, self.versions.shared_teams(NEW, None));
        let peers = self.versions.shared(Kind::Team).map(|[_, team]| Candidate::new(Some(team), arm(team)));
        let peer = finalists(runner, peers.collect(), end)?.swap_remove(0);
        let name = |team| format!("{} against the saved teams", self.versions.id(NEW, team));
        Ok(added.iter().map(|&team| self.beside(name(team), team, arm(team), &peer, end)).collect())
    }

    /// Of items, or of attachments. Where the old version has none, they are set beside going without.
    fn of_held(
        &self,
        runner: &Runner,
        added: &[Entry],
        end: End,
        is_alone: bool,
    ) -> Result<Vec<Trial<'v>>, Error> {
        let Some(&Entry { kind, .. }) = added.first() else { return Ok(Vec::new()) };
        let versions = self.versions;
        let arm = |entry: Option<Entry>| {
            self.drawn(NEW, [entry.map(Holder::from).into_iter().collect(), Vec::new()], &[], is_alone)
        };
        let peers = versions
            .shared(kind)
            .map(|[_, new]| new)
            .filter(|&entry| is_for_anybody(versions.games[NEW], entry));
        let mut peers: Vec<_> = peers.map(Some).collect();
        peers.extend((peers.is_empty() || kind == Kind::Status).then_some(None));
        let peers = peers.into_iter().map(|entry| Candidate::new(entry, arm(entry)));
        let peer = finalists(runner, peers.collect(), end)?.swap_remove(0);
        let name = |entry| {
            format!("a {} with {}", if is_alone { "monster" } else { "team" }, versions.id(NEW, entry))
        };
        Ok(added.iter().map(|&entry| self.beside(name(entry), entry, arm(Some(entry)), &peer, end)).collect())
    }

    /// Of species; and of fields, each of which is judged by the species that it takes furthest.
    fn beside_the_cast(
        &self,
        runner: &Runner,
        added: &[Entry],
        end: End,
        is_alone: bool,
    ) -> Result<Vec<Trial<'v>>, Error> {
        if added.is_empty() {
            return Ok(Vec::new());
        }
        let (versions, game, is_strength) =
            (self.versions, self.versions.games[NEW], end == (Measure::Score, Direction::Up));
        let arm =
            |holder, opponents: &[Holder]| self.drawn(NEW, [vec![holder], opponents.into()], &[], is_alone);
        let cast = |opponents: &[Holder]| {
            let all = versions
                .allowed(Kind::Species)
                .map(|[_, species]| Candidate::new(Some(species), arm(species.into(), opponents)));
            all.collect::<Vec<_>>()
        };
        let (mut peers, mut opponents) = (finalists(runner, cast(&[]), end)?, Vec::new());
        if is_strength && peers[0].totals.score().value > NEAR_PERFECT {
            opponents = peers.iter().filter_map(|peer| peer.entry.map(Holder::from)).collect();
            peers = finalists(runner, cast(&opponents), end)?;
        }
        let name = |who: &str| match (is_alone, opponents.is_empty()) {
            (true, true) => format!("{who} against the cast"),
            (true, false) => format!("{who} against the strongest"),
            (false, true) => format!("a team with {who}"),
            (false, false) => format!("a team with {who} against the strongest"),
        };
        let mut trials = Vec::new();
        for &entry in added {
            let id = versions.id(NEW, entry);
            if entry.kind == Kind::Field {
                let mut all = cast(&opponents);
                all.iter_mut()
                    .for_each(|one| one.arm.base.fields.push((FieldId::new(entry.index), StartSide::Both)));
                let Candidate { entry: species, arm, .. } = finalists(runner, all, end)?.swap_remove(0);
                let who = species.map_or("", |species| versions.id(NEW, species));
                trials.push(self.beside(format!("{}, in {id}", name(who)), entry, arm, &peers[0], end));
                continue;
            }
            trials.push(self.beside(name(id), entry, arm(entry.into(), &opponents), &peers[0], end));
            // Random loadouts would hide one new move that is too strong among many.
            let species = SpeciesId::new(entry.index);
            for option in Entry::options_of(game, species).filter(|_| is_strength) {
                let holder = Holder { holds: Some(option), ..entry.into() };
                if versions.pair(option).is_none()
                    && has_a_choice(game, species, option.kind)
                    && holder.is_possible(game, self.level())
                {
                    let who = format!("{id} and its {}", versions.id(NEW, option));
                    trials.push(self.beside(name(&who), entry, arm(holder, &opponents), &peers[0], end));
                }
            }
        }
        Ok(trials)
    }
}

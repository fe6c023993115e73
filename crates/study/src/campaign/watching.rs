//! Watches runs, and adds up what happens in each encounter. The sums are integers, so they merge to the same however
//! they are split.

use serde::{Deserialize, Serialize};
use tiltyard_battle::engine::{Battle, Ending, Note, Side, State, UnitId, Watcher, WhyUnusable, Wording};
use tiltyard_game::ir::campaign::Campaign;
use tiltyard_game::ir::{Id, MoveId, ResourceId, SpeciesId};

use crate::shards::Summed;
use crate::statistics::{Sample, Totals};
use crate::{Error, Matchup, Runner};

/// Shares are summed in these.
pub(super) const PARTS: f64 = 10_000.0;

/// Sums by key, in the order of the keys. As a list, it can be written as JSON.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Counter<K>(pub Vec<(K, u64)>);

impl<K> Default for Counter<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Ord + Copy> Counter<K> {
    fn add(&mut self, key: K, more: u64) {
        match self.0.binary_search_by_key(&key, |own| own.0) {
            Ok(at) => self.0[at].1 = self.0[at].1.saturating_add(more),
            Err(at) => self.0.insert(at, (key, more)),
        }
    }

    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, more)| self.add(key, more));
    }

    pub fn get(&self, key: K) -> u64 {
        self.0.binary_search_by_key(&key, |own| own.0).map_or(0, |at| self.0[at].1)
    }
}

/// Something that the party can run short of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Store {
    Resource(ResourceId),
    Pp,
    Consumable(MoveId),
}

/// What is summed for one encounter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Figure {
    /// By the place of the enemies among the campaign's teams.
    Met(usize),
    Lost(usize),
    WipedOut,
    FailedGoal,
    OutOfTurns,
    /// The enemy and the move behind the last faint of a run that is lost.
    LastBlow(SpeciesId, Option<MoveId>),
    Turns,
    HpLost,
    Faints,
    /// These three are as it begins.
    Hp,
    Standing,
    Left(Store),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct StepSums {
    pub figures: Counter<Figure>,
    pub first_loss: Option<u64>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct RunSums {
    pub totals: Totals,
    pub first_clear: Option<u64>,
    pub steps: Vec<StepSums>,
    /// By the member's place.
    pub uses: Counter<(usize, MoveId)>,
    /// The runs in which any was spent, and those in which it ran short.
    pub spent: Counter<Store>,
    pub short: Counter<Store>,
    /// At the end of the runs that clear it.
    pub left: Counter<Store>,
}

impl RunSums {
    /// The other's runs come after its own.
    fn merge(&mut self, other: Self) {
        self.totals.add(&other.totals);
        self.first_clear = self.first_clear.or(other.first_clear);
        for (own, other) in self.steps.iter_mut().zip(other.steps) {
            own.figures.merge(other.figures);
            own.first_loss = own.first_loss.or(other.first_loss);
        }
        self.uses.merge(other.uses);
        self.spent.merge(other.spent);
        self.short.merge(other.short);
        self.left.merge(other.left);
    }
}

/// What the party has left of each store: a share of the most, or a count of consumables.
fn stores(state: &State) -> Vec<(Store, u64)> {
    let (party, rules) = (|| state.members(Side::First), &state.game.rules);
    let resources = rules.resources.entries().map(|(id, def)| {
        (Store::Resource(id), share(party().map(|unit| [state.resource(unit, id), def.max])))
    });
    let own = || party().flat_map(|unit| state[unit].moves.iter()).filter(|known| !known.def.is_consumable);
    let pp = || own().filter_map(|known| Some([known.pp?, known.def.pp]));
    let bag = state.bag(Side::First).iter().map(|&(def, count)| (Store::Consumable(def.id), count as u64));
    resources.chain(pp().next().map(|_| (Store::Pp, share(pp())))).chain(bag).collect()
}

/// Each item is an amount and its most.
fn share(each: impl Iterator<Item = [i32; 2]>) -> u64 {
    let [left, most] = each.fold([0.0; 2], |sums, own| [0, 1].map(|at| sums[at] + f64::from(own[at])));
    (PARTS * left / most.max(1.0)).round() as u64
}

#[derive(Default)]
struct Follower {
    sums: RunSums,
    /// The rest is of the run under way.
    index: u64,
    spent: Vec<Store>,
    short: Vec<Store>,
    /// Of the encounter under way.
    hp_lost: i64,
    last_blow: Option<Figure>,
    has_failed_goal: bool,
}

fn mark(stores: &mut Vec<Store>, store: Store) {
    if !stores.contains(&store) {
        stores.push(store);
    }
}

impl Follower {
    fn begin_encounter(&mut self, state: &State, step: usize, team: usize) {
        (self.hp_lost, self.last_blow, self.has_failed_goal) = (0, None, false);
        let (figures, party) = (&mut self.sums.steps[step].figures, || state.members(Side::First));
        figures.add(Figure::Met(team), 1);
        figures
            .add(Figure::Hp, share(party().map(|unit| [state[unit].health.hp, state[unit].health.max_hp])));
        figures.add(Figure::Standing, party().filter(|&unit| !state[unit].is_fainted()).count() as u64);
        stores(state).into_iter().for_each(|(store, left)| figures.add(Figure::Left(store), left));
    }

    fn end_encounter(&mut self, state: &State, step: usize, team: usize, ending: Ending) {
        let own = &mut self.sums.steps[step];
        let most: f64 = state.members(Side::First).map(|unit| f64::from(state[unit].health.max_hp)).sum();
        own.figures.add(Figure::Turns, state.turn.into());
        own.figures.add(Figure::HpLost, (PARTS * self.hp_lost as f64 / most).round() as u64);
        let how = match ending {
            Ending::Won(Side::First) => return,
            _ if self.has_failed_goal => Figure::FailedGoal,
            Ending::Won(Side::Second) | Ending::BothFell => Figure::WipedOut,
            Ending::TurnLimit | Ending::Standstill | Ending::Unfinished => Figure::OutOfTurns,
        };
        let blow = self.last_blow.filter(|_| how != Figure::OutOfTurns);
        [Figure::Lost(team), how].into_iter().chain(blow).for_each(|figure| own.figures.add(figure, 1));
        own.first_loss.get_or_insert(self.index);
    }

    fn note_shortages(&mut self, state: &State, actor: UnitId) {
        for known in state[actor].moves.iter() {
            match state.why_unusable(actor, known) {
                Some(WhyUnusable::NoPp) => mark(&mut self.short, Store::Pp),
                Some(WhyUnusable::TooCostly { resource, .. }) => {
                    let id = ResourceId::new(state.game.rules.resources.place_of(resource));
                    mark(&mut self.short, Store::Resource(id));
                }
                _ => {}
            }
        }
    }

    fn end_run(&mut self, state: &State, is_clear: bool, turns: u32) {
        let (sums, half_points) = (&mut self.sums, 2 * i64::from(is_clear));
        sums.totals.record(Sample { battles: 1, half_points, turns: turns.into(), ..Sample::default() });
        self.spent.drain(..).for_each(|store| sums.spent.add(store, 1));
        self.short.drain(..).for_each(|store| sums.short.add(store, 1));
        if is_clear {
            sums.first_clear.get_or_insert(self.index);
            stores(state).into_iter().for_each(|(store, left)| sums.left.add(store, left));
        }
    }
}

impl Watcher for Follower {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, _: Option<Wording<'g>>) {
        let Some(run) = state.run() else { return };
        let is_member = |unit: UnitId| state[unit].side == Side::First && state[unit].summoned.is_none();
        match (note, run.team) {
            (Note::Encounter, Some(team)) => self.begin_encounter(state, run.step, team),
            (Note::EncounterEnd { ending }, Some(team)) => self.end_encounter(state, run.step, team, ending),
            (Note::Goal { winner }, _) => self.has_failed_goal = winner == Side::Second,
            (Note::Chose { prompt, .. }, Some(_)) if is_member(prompt.actor) => {
                self.note_shortages(state, prompt.actor)
            }
            (Note::Damaged { unit, lost, .. }, _) if is_member(unit) => self.hp_lost += i64::from(lost),
            (Note::Fainted { unit, source, credit }, Some(_)) if is_member(unit) => {
                let author = credit.first(source);
                self.last_blow =
                    Some(Figure::LastBlow(state[author.monster].identity.species_id, author.by_move));
                self.sums.steps[run.step].figures.add(Figure::Faints, 1);
            }
            (Note::ResourceChanged { unit, resource, change: ..0 }, _) if is_member(unit) => {
                mark(&mut self.spent, Store::Resource(resource));
            }
            (Note::Used { unit, def }, _) if is_member(unit) => {
                for &id in def.parts.iter().chain([&def.id]) {
                    self.sums.uses.add((state[unit].identity.place, id), 1);
                }
                let store = if def.is_consumable { Store::Consumable(def.id) } else { Store::Pp };
                // The use is told of before it is paid for.
                if let Some(left) = state[unit].known(def.id).and_then(|known| known.pp) {
                    mark(&mut self.spent, store);
                    if left <= 1 {
                        mark(&mut self.short, store);
                    }
                }
            }
            _ => {}
        }
    }
}

pub(super) fn watch(
    runner: &Runner,
    matchup: &Matchup,
    campaign: &Campaign,
    runs: u64,
) -> Result<RunSums, Error> {
    let players = runner.players(matchup)?;
    runner.begin("running", runs);
    let work = |runs: std::ops::Range<u64>| {
        let (mut policies, mut lineups) = (runner.policies_of(players.clone()), matchup.lineups(runs.start));
        let mut follower = Follower::default();
        follower.sums.steps.resize_with(campaign.steps.len(), StepSums::default);
        for index in runner.samples(runs, 1).flatten() {
            if matchup.teams[0].source.fixed().is_none() {
                lineups = matchup.lineups(index);
            }
            follower.index = index;
            let mut battle = Battle::watched(matchup.game, &mut policies, &mut follower);
            let Some(outcome) = matchup.fight(&mut battle, index, &lineups)? else { continue };
            let state = battle.state().clone();
            follower.end_run(&state, outcome.ending == Ending::Won(Side::First), outcome.turns);
        }
        Ok(follower.sums)
    };
    let mut sums =
        runner.fold_shared(Summed::Course, std::slice::from_ref(matchup), 0..runs, work, RunSums::merge)?;
    sums.steps.resize_with(campaign.steps.len(), StepSums::default);
    Ok(sums)
}

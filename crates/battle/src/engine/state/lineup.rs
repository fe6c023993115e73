//! Makes a team ready for battle.

use tiltyard_game::ir::campaign::{Campaign, Encounter};
use tiltyard_game::ir::{Game, Id, Member, StatId, Table, Team, math};

use crate::engine::campaign::run::Route;
use crate::engine::mechanisms::bags::Bag;
use crate::engine::mechanisms::stats::StatValue;
use crate::engine::mechanisms::summons::Summons;
use crate::engine::{Detail, Expected, Frame, State, Trace, Unit, UnitId};

/// A team with its stats worked out, ready to be copied into any number of battles.
#[derive(Clone, Debug)]
pub struct Lineup<'g> {
    members: Vec<Unit<'g>>,
    bag: Bag<'g>,
    pub(crate) encounter: Option<&'g Encounter>,
    /// Set for a campaign, which has no members of its own.
    route: Option<Box<Route<'g>>>,
}

impl<'g> Lineup<'g> {
    pub(crate) const NOBODY: Self =
        Self { members: Vec::new(), bag: Bag::EMPTY, encounter: None, route: None };

    /// The second lineup of a run of that party.
    pub fn of_campaign(game: &'g Game, campaign: &'g Campaign, party: &Team) -> Self {
        Self { route: Some(Route::new(game, campaign, party).into()), ..Self::NOBODY }
    }
    pub fn new(game: &'g Game, team: &Team) -> Self {
        Self::traced(game, team, None)
    }

    pub fn traced(game: &'g Game, team: &Team, trace: Option<&'g Trace>) -> Self {
        let mut state = State::new(game, trace);
        let encounter = team.encounter.map(|id| &game.encounters[id]);
        let given =
            |place: usize| encounter.and_then(|def| def.stats.get(place)).map_or(&[][..], Vec::as_slice);
        state.units = team
            .members
            .iter()
            .enumerate()
            .map(|(place, member)| Unit::new(game, place, member, raw_stats(&state, member, given(place))))
            .collect();
        state.summons = Summons::after(state.units.len());
        state.units.ids().for_each(|unit| state.work_out_fixed(unit));
        if let Some(board) = game.rules.board {
            let free =
                board.slots().filter(|&cell| team.members.iter().all(|member| member.slot != Some(cell)));
            let unplaced =
                state.units.iter_mut().zip(&team.members).filter(|(_, member)| member.slot.is_none());
            unplaced.zip(free).for_each(|((unit, _), cell)| unit.cell = cell);
        }
        if game.restricts_moves || !game.rules.moves.commands.is_empty() {
            state.reset_resources(0..state.units.len());
            state.units.ids().for_each(|unit| state.complete_moves(unit));
        }
        let (mut members, mut bag) = (std::mem::take(&mut *state.units), Bag::EMPTY);
        bag.add(game, &team.bag);
        members.iter_mut().for_each(|member| bag.offer_to(member));
        Self { members, bag, encounter, route: None }
    }

    #[inline]
    pub(crate) fn bag(&self) -> &Bag<'g> {
        &self.bag
    }

    #[inline]
    pub(crate) fn route(&self) -> Option<&Route<'g>> {
        self.route.as_deref()
    }

    /// The encounters of a run against it: those of its campaign, or else one.
    pub fn encounters(&self) -> usize {
        self.route().map_or(1, |route| route.campaign.steps.len())
    }

    #[inline]
    pub fn members(&self) -> &[Unit<'g>] {
        &self.members
    }
}

/// `given` are in place of what the formulas give.
fn raw_stats(blank: &State, member: &Member, given: &[(StatId, f64)]) -> Table<StatId, StatValue> {
    let game = blank.game;

    let species = &game.species[member.species];
    let [bases, peaks] = member
        .form
        .map(|at| &species.growth.forms[at])
        .map_or([&species.base_stats; 2], |form| [&form.base_stats, &form.peak_stats]);
    let stats = game.stats.ids().map(|id| {
        let (base, peak) = (bases[id.index()], peaks[id.index()]);
        let points = member.points.iter().rfind(|(stat, _)| *stat == id).map_or(0, |&(_, points)| points);
        let value =
            blank.stat_formula(species, id, Detail::RawStat { base, peak, level: member.level, points });
        let value = given.iter().rfind(|(stat, _)| *stat == id).map_or(value, |&(_, given)| given);
        let value = member.nudge.filter(|(stat, _)| *stat == id).map_or(value, |(_, factor)| value * factor);
        let value = if value.is_finite() { value } else { 0.0 };
        let raw = if id == game.rules.stats.hp { math::floor(value).max(1.0) } else { value.max(0.0) };
        StatValue::new(raw, points)
    });
    stats.collect()
}

impl State<'_> {
    pub(crate) fn work_out_fixed(&mut self, unit: UnitId) {
        let (mut fixed, frame) = (std::mem::take(&mut self[unit].fixed), Frame::between(unit, None));
        fixed.clear();
        fixed.extend(self.game.fixed.iter().map(|expr| self.eval(expr, &frame, &mut Expected)));
        self[unit].fixed = fixed;
    }
}

//! One monster in a battle.

use std::cell::Cell;

use tiltyard_game::ids;
use tiltyard_game::ir::{
    EventSet, Game, Id, IdSet, Local, Member, Move, MoveId, Names, Passive, Rules, Species, SpeciesId,
    StatId, Status, Sym, Table, Team, TermId, TypeId, Upkeep, math,
};
use tiltyard_game::vocabulary::{Event, StatusKind};
use tiltyard_syntax::source::Span;

use super::dice::Expected;
use super::summons::Summoned;
use super::{Frame, Side, State, Trace, Wording};

ids!(
    /// A monster's place in the battle's arena, which is neither its place in its team nor its slot.
    UnitId,
    /// A move's place among those that a monster knows.
    KnownId
);

/// That of every attachment, which is older than anything else.
pub const ATTACHMENT_SERIAL: u64 = 1;

/// What a status or a field that is in play has of its own.
#[derive(Clone, Copy, Debug)]
pub struct Instance {
    /// Unique in the battle, and rising: lists of instances are in this order.
    pub serial: u64,
    pub stacks: i32,
    /// `None` if it is permanent.
    pub turns: Option<i32>,
    /// Who applied or set it first.
    pub source: Option<UnitId>,
}

#[derive(Clone, Copy, Debug)]
pub struct HeldStatus<'g> {
    pub def: &'g Status,
    pub instance: Instance,
    /// The battle's serial when it was last applied.
    pub renewed: u64,
    /// It came after the holder's action began, so this turn's countdown passes it by.
    pub fresh: bool,
    pub counter: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct KnownMove<'g> {
    pub def: &'g Move,
    /// `None` if uses are unlimited.
    pub pp: Option<i32>,
    pub cooldown: i32,
    /// How many times in a row it has just been used.
    pub streak: i32,
}

impl<'g> KnownMove<'g> {
    pub(super) fn new(def: &'g Move, rules: &Rules) -> Self {
        Self { def, pp: (rules.pp && def.pp > 0).then_some(def.pp), cooldown: 0, streak: 0 }
    }

    #[inline]
    pub(super) fn spend(&mut self, rules: &Rules) {
        self.pp = self.pp.map(|left| (left - 1).max(0));
        if rules.cooldowns && self.def.cooldown > 0 {
            // One more, because this turn's own countdown is still to come.
            self.cooldown = self.def.cooldown.saturating_add(1);
        }
    }

    #[inline]
    pub fn is_ready(&self) -> bool {
        self.pp != Some(0) && self.cooldown == 0
    }
}

#[derive(Clone, Debug)]
pub struct StatValue {
    pub raw: f64,
    pub stage: i32,
    /// Whether the stage has changed since the last decay.
    pub is_fresh: bool,
    /// The effective stat, or NaN when it must be worked out again.
    pub cached: Cell<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Charging<'g> {
    pub def: &'g Move,
    pub target: Option<UnitId>,
    pub turns: i32,
}

/// How far a monster at 0 HP is through fainting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fainting {
    NotBegun,
    UnderWay,
    Done,
}

/// A revive, which may have to wait for the end of a faint.
#[derive(Clone, Copy, Debug)]
pub struct Revival<'g> {
    pub unit: UnitId,
    pub hp: i32,
    pub source: UnitId,
    pub credit: Option<&'g Move>,
    pub wording: Option<Wording<'g>>,
}

#[derive(Clone, Debug)]
pub struct Unit<'g> {
    pub side: Side,
    /// Its place in its team, from 0.
    pub place: usize,
    pub species_id: SpeciesId,
    pub species: &'g Species,
    pub names: Names,
    /// One of `names`.
    pub name: Sym,
    pub level: i32,
    pub max_hp: i32,
    pub hp: i32,
    pub shield: i32,
    /// Points in its action bar.
    pub bar: f64,
    /// Where it stands on the field. A fainted monster keeps its slot until it is replaced.
    pub slot: Option<u32>,
    /// Its slot on its side's half of a board.
    pub cell: tiltyard_game::ir::Cell,
    /// Under action values, the time of its next turn, and the speed that it was booked at; 0 until it is booked.
    pub due: i64,
    pub pace: i32,
    pub summoned: Option<Summoned>,
    pub ability: Option<&'g Passive>,
    pub item: Option<&'g Passive>,
    /// The events that its ability, item and statuses listen to.
    pub hears: EventSet,
    /// Those that its statuses do.
    pub statuses_hear: EventSet,
    /// The stats that any of them modifies.
    pub modified: IdSet<StatId>,
    /// The terms that any of them declares.
    pub declared: IdSet<TermId>,
    /// The types of move whose damage any of them may modify.
    pub boosted: IdSet<TypeId>,
    /// Whether any of them has a grant with a `while`.
    pub has_gates: bool,
    /// Set if it is all that they do on `turnEnd`.
    pub upkeep: Option<&'g Upkeep>,
    pub charging: Option<Charging<'g>>,
    /// Since it entered.
    pub last_move: Option<KnownId>,
    /// In place of its species' types.
    assumed_type: Option<TypeId>,
    pub fainting: Fainting,
    pub revives: i32,
    pub revive_blocked: bool,
    /// Its action for this turn has begun, and its countdown has not come.
    pub acted: bool,
    /// It has left the field, or been revived, since it last chose.
    pub interrupted: bool,
    pub stats: Table<StatId, StatValue>,
    /// The chart's multiplier against it, by attacking type.
    pub matchups: Table<TypeId, f64>,
    /// The values of [`Game::fixed`].
    pub fixed: Vec<f64>,
    pub moves: Table<KnownId, KnownMove<'g>>,
    pub statuses: Vec<HeldStatus<'g>>,
    /// Firings so far of each trigger that has a limit.
    pub firings: Vec<(Span, i32)>,
}

// A battle copies and walks these all the time, so a change of size should be a decision.
const _: () = assert!(size_of::<Unit>() <= 344);

impl<'g> Unit<'g> {
    fn new(blank: &State<'g>, place: usize, member: &Member) -> Self {
        let game = blank.game;
        let species = &game.species[member.species];
        let stats = raw_stats(blank, member);
        let max_hp = math::whole(stats[game.rules.hp_stat].raw);

        let moves = member.moves.iter().map(|&id| KnownMove::new(&game.moves[id], &game.rules));
        let instance = Instance { serial: ATTACHMENT_SERIAL, stacks: 1, turns: None, source: None };
        let attachment = member.attachment.map(|id| HeldStatus {
            def: &game.statuses[id],
            instance,
            renewed: ATTACHMENT_SERIAL,
            fresh: false,
            counter: 0,
        });
        let mut unit = Self {
            side: Side::First,
            place,
            species_id: member.species,
            species,
            names: member.names,
            name: member.names.plain,
            level: member.level,
            max_hp,
            hp: max_hp,
            shield: 0,
            bar: 0.0,
            slot: None,
            cell: member.slot.unwrap_or_default(),
            due: 0,
            pace: 0,
            summoned: None,
            ability: member.ability.map(|id| &game.abilities[id]),
            item: member.item.map(|id| &game.items[id]),
            hears: EventSet::default(),
            statuses_hear: EventSet::default(),
            modified: IdSet::NONE,
            declared: IdSet::NONE,
            boosted: IdSet::NONE,
            has_gates: false,
            upkeep: None,
            charging: None,
            last_move: None,
            assumed_type: None,
            fainting: Fainting::NotBegun,
            revives: 0,
            revive_blocked: false,
            acted: false,
            interrupted: false,
            stats,
            matchups: game.types.iter().map(|_| 1.0).collect(),
            fixed: Vec::new(),
            moves: moves.collect(),
            statuses: Vec::from_iter(attachment),
            firings: Vec::new(),
        };
        unit.chart_matchups(game);
        unit.holdings_changed();
        unit
    }

    /// Becomes a copy of `other`, in its own buffers.
    pub(super) fn copy_from(&mut self, other: &Self) {
        fn refilled<T: Clone, List: Default + std::borrow::BorrowMut<Vec<T>>>(
            own: &mut List,
            with: &[T],
        ) -> List {
            let mut list = std::mem::take(own);
            with.clone_into(list.borrow_mut());
            list
        }
        *self = Self {
            stats: refilled(&mut self.stats, &other.stats),
            matchups: refilled(&mut self.matchups, &other.matchups),
            fixed: refilled(&mut self.fixed, &other.fixed),
            moves: refilled(&mut self.moves, &other.moves),
            statuses: refilled(&mut self.statuses, &other.statuses),
            firings: refilled(&mut self.firings, &other.firings),
            ..*other
        };
    }

    #[inline]
    pub fn is_fainted(&self) -> bool {
        self.hp == 0
    }

    /// On the field, and not fainted.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.hp > 0 && self.slot.is_some()
    }

    pub fn can_be_revived(&self) -> bool {
        self.is_fainted() && !self.revive_blocked
    }

    pub fn is_out_of_reach(&self) -> bool {
        self.charging.is_some_and(|charging| charging.def.charge.as_ref().is_some_and(|it| it.invulnerable))
    }

    pub fn hp_fraction(&self) -> f64 {
        f64::from(self.hp) / f64::from(self.max_hp)
    }

    #[inline]
    pub fn types(&self) -> &[TypeId] {
        self.assumed_type.as_ref().map_or(&self.species.types, std::slice::from_ref)
    }

    /// With `None` it has its own again.
    pub(super) fn assume_type(&mut self, game: &Game, element: Option<TypeId>) {
        if std::mem::replace(&mut self.assumed_type, element) != element {
            self.chart_matchups(game);
            self.clear_stat_cache();
        }
    }

    pub(super) fn chart_matchups(&mut self, game: &Game) {
        let mut matchups = std::mem::take(&mut self.matchups);
        matchups.fill(1.0);
        for &(attacker, multiplier) in self.types().iter().flat_map(|&own| &game.types[own].suffers) {
            matchups[attacker] *= multiplier;
        }
        self.matchups = matchups;
    }

    #[inline]
    pub fn matchup(&self, attack: Option<TypeId>) -> f64 {
        attack.map_or(1.0, |element| self.matchups[element])
    }

    /// Of a pattern, the first move that is derived from it.
    pub fn known(&self, id: MoveId) -> Option<&KnownMove<'g>> {
        self.moves.iter().find(|known| known.def.id == id)
    }

    /// Its own moves and the commands.
    pub fn plain_moves(&self) -> impl Iterator<Item = &'g Move> {
        self.moves.iter().map(|known| known.def).filter(|def| def.parts.is_empty())
    }

    pub fn attachment(&self) -> Option<&'g Status> {
        self.statuses.iter().map(|held| held.def).find(|def| def.kind == StatusKind::Attachment)
    }

    pub fn status(&self, def: &Status) -> Option<&HeldStatus<'g>> {
        self.statuses.iter().find(|held| std::ptr::eq(held.def, def))
    }

    pub(super) fn status_position(&self, serial: u64) -> Option<usize> {
        self.statuses.binary_search_by_key(&serial, |held| held.instance.serial).ok()
    }

    /// The oldest status whose serial is above `after` and at most `newest`. Walking by serial
    /// needs no copy of a list that triggers may change.
    #[inline]
    pub(super) fn status_after(&self, after: u64, newest: u64) -> Option<HeldStatus<'g>> {
        let at =
            if after == 0 { 0 } else { self.statuses.partition_point(|held| held.instance.serial <= after) };
        self.statuses.get(at).filter(|held| held.instance.serial <= newest).copied()
    }

    #[cold]
    pub(super) fn count_firing(&mut self, trigger: Span) {
        match self.firings.iter_mut().find(|(span, _)| *span == trigger) {
            Some((_, count)) => *count += 1,
            None => self.firings.push((trigger, 1)),
        }
    }

    pub(super) fn clear_stat_cache(&self) {
        self.stats.iter().for_each(|stat| stat.cached.set(f64::NAN));
    }

    pub(super) fn clear_stages(&mut self) {
        self.stats.iter_mut().for_each(|stat| (stat.stage, stat.is_fresh) = (0, false));
        self.clear_stat_cache();
    }

    /// To be called whenever its item or its statuses change.
    pub(super) fn holdings_changed(&mut self) {
        let statuses = self.statuses.iter().map(|held| &held.def.passive);
        self.statuses_hear = statuses.clone().fold(EventSet::default(), |all, it| all | it.triggers.events);
        (self.hears, self.modified, self.boosted) = (EventSet::default(), IdSet::NONE, IdSet::NONE);
        (self.upkeep, self.has_gates, self.declared) = (None, false, IdSet::NONE);
        for Passive { triggers, modified, declared, gated_grants, .. } in
            self.ability.into_iter().chain(self.item).chain(statuses)
        {
            if triggers.events.has(Event::TurnEnd) {
                self.upkeep = triggers.upkeep.as_ref().filter(|_| !self.hears.has(Event::TurnEnd));
            }
            self.hears = self.hears | triggers.events;
            self.declared = self.declared | *declared;
            self.has_gates |= !gated_grants.is_empty();
            (self.modified, self.boosted) = (self.modified | *modified, self.boosted | triggers.boosted);
        }
        self.clear_stat_cache();
    }
}

fn raw_stats(blank: &State, member: &Member) -> Table<StatId, StatValue> {
    let game = blank.game;
    let mut points = vec![0; game.stats.len()];
    member.points.iter().for_each(|&(stat, spent)| points[stat.index()] = spent);
    let species = &game.species[member.species];
    let [bases, peaks] = member
        .form
        .map(|at| &species.growth.forms[at])
        .map_or([&species.base_stats; 2], |it| [&it.base_stats, &it.peak_stats]);
    let stats = game.stats.entries().map(|(id, stat)| {
        let frame = Frame::EMPTY
            .with(Local::BASE, bases[id.index()])
            .with(Local::PEAK, peaks[id.index()])
            .with(Local::LEVEL, member.level)
            .with(Local::POINTS, points[id.index()]);
        let value = blank.eval(
            stat.formula.as_ref().unwrap_or(&game.rules.default_stat_formula),
            &frame,
            &mut Expected,
        );
        let factor = species.stat_factors.iter().find(|(stat, _)| *stat == id);
        let value = factor.map_or(value, |(_, factor)| math::floor(value * factor));
        let value = member.nudge.filter(|(stat, _)| *stat == id).map_or(value, |(_, factor)| value * factor);
        let value = if value.is_finite() { value } else { 0.0 };
        let raw = if id == game.rules.hp_stat { math::floor(value).max(1.0) } else { value.max(0.0) };
        StatValue { raw, stage: 0, is_fresh: false, cached: Cell::new(f64::NAN) }
    });
    stats.collect()
}

impl State<'_> {
    pub(super) fn work_out_fixed(&mut self, unit: UnitId) {
        let (mut fixed, frame) = (std::mem::take(&mut self[unit].fixed), Frame::between(unit, None));
        fixed.clear();
        fixed.extend(self.game.fixed.iter().map(|expr| self.eval(expr, &frame, &mut Expected)));
        self[unit].fixed = fixed;
    }
}

/// A team with its stats worked out, ready to be copied into any number of battles.
#[derive(Clone, Debug)]
pub struct Lineup<'g>(pub(super) Vec<Unit<'g>>);

impl<'g> Lineup<'g> {
    pub fn new(game: &'g Game, team: &Team) -> Self {
        Self::traced(game, team, None)
    }

    pub fn traced(game: &'g Game, team: &Team, trace: Option<&'g Trace>) -> Self {
        let mut state = State::new(game, trace);
        state.units =
            team.members.iter().enumerate().map(|(place, member)| Unit::new(&state, place, member)).collect();
        state.roster = state.units.len();
        state.units.ids().for_each(|unit| state.work_out_fixed(unit));
        if let Some(board) = game.rules.board {
            let free = board.slots().filter(|&cell| team.members.iter().all(|it| it.slot != Some(cell)));
            let unplaced = state.units.iter_mut().zip(&team.members).filter(|(_, it)| it.slot.is_none());
            unplaced.zip(free).for_each(|((unit, _), cell)| unit.cell = cell);
        }
        if game.restricts_moves || !game.rules.commands.is_empty() {
            state.fill_pools();
            state.units.ids().for_each(|unit| state.complete_moves(unit));
        }
        Self(std::mem::take(&mut *state.units))
    }

    pub fn members(&self) -> &[Unit<'g>] {
        &self.0
    }
}

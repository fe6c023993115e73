//! One monster in a battle. A mechanism's part of it is declared with that mechanism.

use tiltyard_game::ids;
use tiltyard_game::ir::{
    Cell, Game, ListId, Member, Names, Passive, Species, SpeciesId, StatId, Sym, Table, TriggerKey, math,
};

use crate::engine::cloning::clone_by_field;
use crate::engine::mechanisms::health::Health;
use crate::engine::mechanisms::stats::StatValue;
use crate::engine::mechanisms::summons::Summoned;
use crate::engine::mechanisms::typing::Typing;
use crate::engine::moves::known::Moveset;
use crate::engine::schedule::Timing;
use crate::engine::triggers::passives::PassiveSummary;
use crate::engine::{HeldStatus, Side};

ids!(
    /// A monster's place among all those of a battle, which is neither its place in its team nor its slot.
    UnitId
);

/// Who a monster is.
#[derive(Clone, Copy, Debug)]
pub struct Identity<'g> {
    /// Its place in its team, from 0.
    pub place: usize,
    pub species_id: SpeciesId,
    pub species: &'g Species,
    pub names: Names,
    /// The one of `names` that the log uses.
    pub name: Sym,
    pub level: i32,
}

#[derive(Debug)]
pub struct Unit<'g> {
    pub side: Side,
    pub identity: Identity<'g>,
    /// The priority list that it follows. A summon has its summoner's.
    pub list: Option<ListId>,
    pub summoned: Option<Summoned>,
    /// Where it stands on the field. A fainted monster keeps its slot until it is replaced.
    pub slot: Option<u32>,
    /// Where it stands on its side's half of a board.
    pub cell: Cell,
    pub health: Health,
    pub stats: Table<StatId, StatValue>,
    pub(crate) typing: Typing<'g>,
    pub moves: Moveset<'g>,
    pub ability: Option<&'g Passive>,
    pub item: Option<&'g Passive>,
    /// From the oldest.
    pub statuses: Vec<HeldStatus<'g>>,
    pub(crate) passives: PassiveSummary<'g>,
    /// The firings so far of each trigger that has a limit.
    pub(crate) firings: Vec<(TriggerKey, i32)>,
    /// Whether it has entered the field, or its item or the fields have changed, since its grants were updated.
    pub(crate) awaits_grants: bool,
    pub(crate) timing: Timing,
    /// How often its caches have been cleared.
    pub(crate) changes: std::cell::Cell<u32>,
    /// The values of [`Game::fixed`].
    pub(crate) fixed: Vec<f64>,
}

clone_by_field!(Unit<'_> {
    side, identity, list, summoned, slot, cell, health, stats, typing, moves, ability, item, statuses, passives, firings,
    awaits_grants, timing, changes, fixed
});

// A battle copies and walks these all the time, so a change of size should be a decision.
const _: () = assert!(size_of::<Unit>() <= 416);

impl<'g> Unit<'g> {
    /// As it starts a battle, but for its side and its fixed values.
    pub(crate) fn new(
        game: &'g Game,
        place: usize,
        member: &Member,
        stats: Table<StatId, StatValue>,
    ) -> Self {
        let Member { species: species_id, names, level, .. } = *member;
        let species = &game.species[species_id];
        let mut unit = Self {
            side: Side::First,
            identity: Identity { place, species_id, species, names, name: names.plain, level },
            list: member.list,
            summoned: None,
            slot: None,
            cell: member.slot.unwrap_or_default(),
            health: Health::full(math::whole(stats[game.rules.stats.hp].raw)),
            stats,
            typing: Typing::new(game),
            moves: Moveset::new(game, &member.moves),
            ability: member.ability.map(|id| &game.abilities[id]),
            item: member.item.map(|id| &game.items[id]),
            statuses: Vec::from_iter(member.attachment.map(|id| HeldStatus::attachment(&game.statuses[id]))),
            passives: PassiveSummary::default(),
            firings: Vec::new(),
            awaits_grants: true,
            timing: Timing::default(),
            changes: 0.into(),
            fixed: Vec::new(),
        };
        unit.chart_matchups(game);
        unit.passives_changed(game);
        unit
    }
}

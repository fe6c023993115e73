//! The moves that a monster knows, with their PP and their cooldowns.

use std::ops::{Deref, DerefMut};

use tiltyard_game::ids;
use tiltyard_game::ir::{Game, Move, MoveId, Rules, Status, Table};
use tiltyard_game::vocabulary::WhichMoves;

use crate::engine::cloning::clone_by_field;
use crate::engine::{Battle, Chooser, Expected, Frame, InPlay, Note, Observer, Purpose, Unit, UnitId};

ids!(
    /// A move's place among those that a monster knows.
    KnownId
);

#[derive(Clone, Copy, Debug)]
pub struct KnownMove<'g> {
    pub def: &'g Move,
    /// `None` if uses are unlimited.
    pub pp: Option<i32>,
    pub cooldown: i32,
    /// How many times in a row it has just been used, counting a use that is under way.
    pub streak: i32,
}

impl<'g> KnownMove<'g> {
    #[inline]
    pub(crate) fn new(def: &'g Move, rules: &Rules) -> Self {
        Self { def, pp: (rules.moves.pp && def.pp > 0).then_some(def.pp), cooldown: 0, streak: 0 }
    }

    #[inline]
    pub(crate) fn spend(&mut self, rules: &Rules) {
        self.pp = self.pp.map(|left| (left - 1).max(0));
        if rules.moves.cooldowns && self.def.cooldown > 0 {
            // One more, because this turn's own countdown is still to come.
            self.cooldown = self.def.cooldown.saturating_add(1);
        }
    }

    #[inline]
    pub fn is_ready(&self) -> bool {
        self.pp != Some(0) && self.cooldown == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Charging<'g> {
    pub def: &'g Move,
    pub target: Option<UnitId>,
    pub turns: i32,
}

/// A monster's moves. It derefs to their table.
#[derive(Debug)]
pub struct Moveset<'g> {
    known: Table<KnownId, KnownMove<'g>>,
    /// The one that it last paid for, since it entered.
    pub(crate) last_used: Option<KnownId>,
    /// Whether that use is counted in the streaks and is not over, so that formulas must leave it out.
    pub(crate) is_in_use: bool,
    /// The move that it last used since it entered, which an effect may have called.
    pub last: Option<&'g Move>,
    /// Whether no enemy has entered since then.
    pub(crate) was_seen: bool,
    /// Its move for this turn, once everyone has chosen. It is kept only if a formula reads it.
    pub(crate) chosen: Option<&'g Move>,
    pub charging: Option<Charging<'g>>,
}

clone_by_field!(Moveset<'_> { known, last_used, is_in_use, last, was_seen, chosen, charging });

impl<'g> Moveset<'g> {
    pub(crate) fn new(game: &'g Game, moves: &[MoveId]) -> Self {
        let mut moveset = Self {
            known: Table::default(),
            last_used: None,
            is_in_use: false,
            last: None,
            was_seen: false,
            chosen: None,
            charging: None,
        };
        moveset.replace(game, moves);
        moveset
    }

    #[inline]
    pub(crate) fn forget_uses(&mut self) {
        (self.last_used, self.last, self.chosen, self.charging) = (None, None, None, None);
    }

    /// Has it know these, unused, and no others.
    pub(crate) fn replace(&mut self, game: &'g Game, moves: &[MoveId]) {
        self.known.clear();
        self.known.extend(moves.iter().map(|&id| KnownMove::new(&game.moves[id], &game.rules)));
    }
}

impl<'g> Deref for Moveset<'g> {
    type Target = Table<KnownId, KnownMove<'g>>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.known
    }
}

impl DerefMut for Moveset<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.known
    }
}

impl<'g> Unit<'g> {
    /// For a pattern's id, the first move that is derived from it.
    #[inline]
    pub fn known(&self, id: MoveId) -> Option<&KnownMove<'g>> {
        self.moves.iter().find(|known| known.def.id == id)
    }

    /// Its own moves and the commands, without consumables and those that are derived.
    #[inline]
    pub fn plain_moves(&self) -> impl Iterator<Item = &'g Move> {
        self.moves.iter().map(|known| known.def).filter(|def| def.parts.is_empty() && !def.is_consumable)
    }

    /// The move that its newest such status makes it use.
    #[inline]
    pub fn forced_move(&self) -> Option<(&'g Move, &'g Status)> {
        self.statuses
            .iter()
            .rev()
            .find_map(|held| Some((held.kept_move.filter(|_| held.def.forces_move)?, held.def)))
    }

    #[inline]
    pub fn is_out_of_reach(&self) -> bool {
        self.moves
            .charging
            .is_some_and(|charging| charging.def.charge.as_ref().is_some_and(|charge| charge.invulnerable))
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Adds to the PP of some of the moves of `target`. False if nothing changes.
    pub(crate) fn change_pp(&mut self, [owner, target]: [UnitId; 2], which: WhichMoves, amount: i32) -> bool {
        let after = |known: &KnownMove| {
            let amount = if known.def.is_consumable { 0 } else { amount };
            known.pp.map(|left| left.saturating_add(amount).min(known.def.pp.max(left)).max(0))
        };
        let (only, mut changed) =
            (self.pick_move([owner, target], which, |known| after(known) != known.pp), false);
        for at in self.state[target].moves.ids().filter(|&at| which == WhichMoves::All || only == Some(at)) {
            let known = &mut self.state[target].moves[at];
            if let Some((before, left)) = known.pp.zip(after(known)).filter(|(before, left)| before != left) {
                (known.pp, changed) = (Some(left), true);
                let def = known.def;
                self.withdraw_offers();
                self.note(Note::PpChanged { unit: target, def, change: left - before });
            }
        }
        changed
    }

    pub(crate) fn change_cooldowns(&mut self, [owner, target]: [UnitId; 2], which: WhichMoves, turns: i32) {
        if !self.game.rules.moves.cooldowns || turns == 0 {
            return;
        }
        let only = self.pick_move([owner, target], which, |known| {
            known.pp != Some(0) && (turns > 0 || known.cooldown > 0)
        });
        if which != WhichMoves::All && only.is_none() {
            return;
        }
        let unit = &mut self.state[target];
        for at in unit.moves.ids().filter(|&at| only.is_none_or(|only| only == at)) {
            let known = &mut unit.moves[at];
            // Once its action has begun, a ready move must also outlast this turn's countdown.
            let extra = i32::from(turns > 0 && known.cooldown == 0 && unit.timing.acted);
            known.cooldown = known.cooldown.saturating_add(turns).saturating_add(extra).max(0);
        }
        let only = only.map(|at| unit.moves[at].def);
        self.note(Note::CooldownsChanged { unit: target, turns, only });
    }

    /// The one move that `which` means, if it means one.
    fn pick_move(
        &mut self,
        [owner, target]: [UnitId; 2],
        which: WhichMoves,
        can_change: impl Fn(&KnownMove) -> bool,
    ) -> Option<KnownId> {
        let (state, unit) = (&self.state, &self.state[target]);
        let options = unit.moves.ids().filter(|&at| can_change(&unit.moves[at]));
        let power = |at: KnownId| {
            let def = unit.moves[at].def;
            state.power(def, &Frame::of_move(target, Some(owner), InPlay::new(def)), &mut Expected)
        };
        match which {
            WhichMoves::All => None,
            WhichMoves::Last => unit.moves.last_used,
            WhichMoves::Random => self.dice.pick(Purpose::Target, options),
            WhichMoves::Strongest => {
                options.reduce(|best, next| if power(next) > power(best) { next } else { best })
            }
        }
    }
}

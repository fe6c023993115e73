//! Taking on another monster's form or one of its moves, and getting one's own back on leaving the field.

use tiltyard_game::ir::{Move, PickedMove};

use super::stats::StatValue;
use crate::engine::cloning::clone_by_field;
use crate::engine::moves::known::{KnownId, KnownMove};
use crate::engine::{Battle, Chooser, Frame, Note, Observer, UnitId};

/// What the monsters that imitate others had of their own.
#[derive(Debug, Default)]
pub(crate) struct Originals<'g> {
    /// Of each that has transformed, all its raw stats and all its moves, in order.
    stats: Vec<(UnitId, f64)>,
    moves: Vec<(UnitId, KnownMove<'g>)>,
    /// The moves that copies have replaced, from the earliest.
    replaced: Vec<(UnitId, KnownId, &'g Move)>,
}

clone_by_field!(Originals<'_> { stats, moves, replaced });

impl Originals<'_> {
    pub fn clear(&mut self) {
        self.stats.clear();
        self.moves.clear();
        self.replaced.clear();
    }

    fn has_transformed(&self, unit: UnitId) -> bool {
        self.stats.iter().any(|&(owner, _)| owner == unit)
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The `transform` effect. False if it fails.
    pub(crate) fn transform(&mut self, owner: UnitId, model: UnitId, most_pp: i32) -> bool {
        let (state, game) = (&mut self.state, self.game);
        if owner == model || !state[owner].is_active() {
            return false;
        }
        if !state.originals.has_transformed(owner) {
            state.originals.stats.extend(state.units[owner].stats.iter().map(|stat| (owner, stat.raw)));
            state.originals.moves.extend(state.units[owner].moves.iter().map(|&known| (owner, known)));
        }
        for stat in game.stats.ids().filter(|&stat| stat != game.rules.stats.hp) {
            let points = state[owner].stats[stat].points;
            state[owner].stats[stat] = StatValue { points, ..state[model].stats[stat].clone() };
        }
        state[owner].moves.clear();
        for at in state[model].moves.ids() {
            let known = KnownMove::new(state[model].moves[at].def, &game.rules);
            let copy = KnownMove { pp: known.pp.map(|full| full.min(most_pp.max(0))), ..known };
            state[owner].moves.extend(Some(copy).filter(|copy| !copy.def.is_consumable));
        }
        let types = state[model].types();
        state[owner].assume_types(game, Some(types));
        self.form_changed(owner);
        self.note(Note::Transformed { unit: owner, from: model });
        true
    }

    fn form_changed(&mut self, unit: UnitId) {
        self.state[unit].moves.last_used = None;
        self.state.offer_bag_to(unit);
        self.state[unit].clear_caches();
        self.state.work_out_fixed(unit);
        self.withdraw_offers();
    }

    /// The `copyMove` effect. False if it fails.
    pub(crate) fn copy_move(
        &mut self,
        owner: UnitId,
        model: UnitId,
        pick: PickedMove,
        frame: &Frame<'g>,
    ) -> bool {
        let unit = &self.state[owner];
        let is_current = |&at: &KnownId| {
            frame.in_play.is_some_and(|in_play| std::ptr::eq(in_play.def, unit.moves[at].def))
        };
        let Some(at) = unit
            .moves
            .ids()
            .find(is_current)
            .filter(|&at| unit.is_active() && !unit.moves[at].def.is_consumable)
        else {
            return false;
        };
        let Some(def) = self.pick_one_move(pick, model, frame) else { return false };
        let replaced = std::mem::replace(&mut self.state[owner].moves[at].def, def);
        if !self.state.originals.has_transformed(owner) {
            self.state.originals.replaced.push((owner, at, replaced));
        }
        self.state[owner].clear_caches();
        self.withdraw_offers();
        self.note(Note::MoveCopied { unit: owner, def, replaced });
        true
    }

    /// Gives a monster its own stats and moves back.
    #[inline]
    pub(crate) fn restore_original(&mut self, id: UnitId) {
        if !self.state.originals.stats.is_empty() || !self.state.originals.replaced.is_empty() {
            self.restore_imitator(id);
        }
    }

    #[cold]
    fn restore_imitator(&mut self, id: UnitId) {
        let (unit, originals) = (&mut self.state.units[id], &mut self.state.originals);
        if originals.has_transformed(id) {
            let raws = originals.stats.extract_if(.., |&mut (owner, _)| owner == id);
            raws.zip(unit.stats.iter_mut())
                .for_each(|((_, raw), stat)| *stat = StatValue::new(raw, stat.points));
            unit.moves.clear();
            unit.moves.extend(
                originals.moves.extract_if(.., |&mut (owner, _)| owner == id).map(|(_, known)| known),
            );
        }
        while let Some(latest) = originals.replaced.iter().rposition(|&(owner, ..)| owner == id) {
            let (_, at, def) = originals.replaced.remove(latest);
            unit.moves[at].def = def;
        }
        self.form_changed(id);
    }
}

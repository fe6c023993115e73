//! Effects that pick one move, and that have a monster use one.

use tiltyard_game::ir::{Id, Move, MoveSource, PickedMove, Trigger, UseMove};
use tiltyard_game::vocabulary::{MovePick, OneMove, Role};

use super::UseReason;
use super::known::KnownId;
use crate::engine::triggers::events::Firing;
use crate::engine::{Battle, Chooser, Frame, MoveOption, Observer, Purpose, UnitId};

/// The most moves that effects can have running inside one another.
const MAX_NESTED_MOVES: u32 = 3;

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The move that an effect on `target` means, if there is one.
    pub(crate) fn pick_one_move(
        &mut self,
        PickedMove { which, except }: PickedMove,
        target: UnitId,
        frame: &Frame<'g>,
    ) -> Option<&'g Move> {
        let is_allowed = |def: &&Move| {
            except.is_none_or(|flag| !def.flags.contains(&flag))
                && def.recipe.is_none()
                && (!def.is_consumable || which == OneMove::Current)
        };
        let moves = &self.state[target].moves;
        match which {
            OneMove::Current => {
                frame.in_play.filter(|in_play| !in_play.is_attack_effect).map(|in_play| in_play.def)
            }
            OneMove::Last => moves.last,
            OneMove::Seen => moves.last.filter(|_| moves.was_seen),
            OneMove::Random | OneMove::Ready => {
                let known = moves.iter().filter(|known| which == OneMove::Random || known.is_ready());
                self.dice.pick(Purpose::Target, known.map(|known| known.def).filter(is_allowed))
            }
            OneMove::Any => self.dice.pick(Purpose::Target, self.game.moves.iter().filter(is_allowed)),
        }
        .filter(is_allowed)
    }

    fn can_be_made_to_move(&self, actor: UnitId) -> bool {
        self.state[actor].is_active()
            && self.running.nested_moves < MAX_NESTED_MOVES
            && !self.state.is_decided()
    }

    fn use_nested_move(
        &mut self,
        actor: UnitId,
        option: MoveOption<'g>,
        chosen: Option<UnitId>,
        reason: UseReason,
    ) {
        self.running.nested_moves += 1;
        self.use_move(actor, option, chosen, reason);
        self.running.nested_moves -= 1;
    }

    /// The `callMove` effect. False if it fails.
    pub(crate) fn call_move(
        &mut self,
        actor: UnitId,
        target: UnitId,
        pick: PickedMove,
        frame: &Frame<'g>,
    ) -> bool {
        if !self.can_be_made_to_move(actor) {
            return false;
        }
        let Some(def) = self.pick_one_move(pick, target, frame) else { return false };
        let chosen = Some(target)
            .filter(|&target| def.target.is_chosen() && self.state.can_aim(actor, def.target, target));
        self.use_nested_move(actor, MoveOption { def, known: None }, chosen, UseReason::Chosen);
        true
    }

    /// The `useMove` effect.
    pub(crate) fn use_move_now(
        &mut self,
        actor: UnitId,
        effect: &'g UseMove,
        trigger: &'g Trigger,
        firing: &Firing<'_, 'g>,
    ) {
        let (unit, frame) = (&self.state[actor], &*firing.frame);
        if !self.can_be_made_to_move(actor) {
            return;
        }
        let position =
            |def: &Move| unit.moves.iter().position(|known| std::ptr::eq(known.def, def)).map(KnownId::new);
        let (def, known) = match effect.source {
            MoveSource::Named(id) => (&self.game.moves[id], position(&self.game.moves[id])),
            MoveSource::Pick(pick) => {
                let same = frame
                    .in_play
                    .filter(|_| pick == MovePick::Same)
                    .and_then(|in_play| position(in_play.def));
                let at = same.unwrap_or(KnownId::new(0));
                let Some(known) = unit.moves.get(at.index()) else { return };
                (known.def, Some(at))
            }
        };
        let known = known.filter(|_| !effect.free);
        if known.is_some_and(|at| !unit.moves[at].is_ready()) {
            return;
        }
        let chosen = match effect.target {
            None => frame[Role::Other].filter(|&other| other != actor),
            Some(selector) => {
                let Some(first) = self.first_selected(selector, actor, frame) else { return };
                Some(first)
            }
        };
        let can_be_aimed = match chosen.filter(|_| def.target.is_chosen()) {
            Some(chosen) => self.state.can_aim(actor, def.target, chosen),
            None => self.state.has_target(actor, def.target, self.state.enemies(actor).next().is_some()),
        };
        if !can_be_aimed {
            return;
        }
        let strength = self.eval(&effect.strength, frame);
        self.say(effect.message.as_ref(), trigger, firing);
        self.use_nested_move(actor, MoveOption { def, known }, chosen, UseReason::Effect(strength));
    }
}

//! What can change about a move as it begins: whom it goes to, its type and its accuracy.

use tiltyard_game::ir::{DerivedValues, Move, math};
use tiltyard_game::vocabulary::MoveTarget;

use crate::engine::formulas::query::Value;
use crate::engine::{Battle, Chooser, Expected, Frame, InPlay, Note, Observer, State, UnitId};

/// The game keeps a move for each accuracy that a formula gives, so there is a highest.
const MAX_ACCURACY: f64 = 1000.0;

impl<'g> State<'g> {
    /// A move with the type and the accuracy that its formulas give it now.
    #[inline]
    pub fn as_used(&self, user: UnitId, target: Option<UnitId>, def: &'g Move) -> &'g Move {
        if def.type_formula.is_none() && def.accuracy_formula.is_none() {
            def
        } else {
            self.varied(user, target, def)
        }
    }

    #[cold]
    fn varied(&self, user: UnitId, target: Option<UnitId>, def: &'g Move) -> &'g Move {
        let frame = Frame::of_move(user, target, InPlay::new(def));
        let element = def.type_formula.as_ref().map_or(def.element, |formula| {
            match self.value(formula, &frame, &mut Expected) {
                Value::Text(id) => self.game.texts.as_type(id),
                Value::Number(_) | Value::Monster(_) => None,
            }
        });
        let percent =
            |formula| math::floor(math::within(self.eval(formula, &frame, &mut Expected), MAX_ACCURACY));
        let accuracy = def.accuracy_formula.as_ref().map(percent).or(def.accuracy);
        self.game.derived(
            def,
            &def.parts,
            DerivedValues { element, category: def.category, accuracy, priority: def.priority },
        )
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The target of a move that was aimed at `chosen`: the first enemy whose status draws it, if any does.
    pub(crate) fn redirected(
        &mut self,
        user: UnitId,
        def: &'g Move,
        chosen: Option<UnitId>,
    ) -> Option<UnitId> {
        let state = &self.state;
        let statuses = state.enemies(user).filter(|_| def.target == MoveTarget::Enemy);
        let mut statuses =
            statuses.flat_map(|enemy| state[enemy].statuses.iter().map(move |held| (enemy, held)));
        let drawn = statuses.find(|&(enemy, held)| {
            held.def.redirects.as_ref().is_some_and(|redirects| {
                let mut frame = Frame::of_move(user, chosen, InPlay::new(def)).seen_by(enemy, Some(user));
                frame.set_instance(&held.instance);
                state.can_aim(user, def.target, enemy) && state.holds(redirects, &frame, &mut Expected)
            })
        });
        let Some((unit, status)) =
            drawn.map(|(unit, held)| (unit, held.def)).filter(|&(unit, _)| Some(unit) != chosen)
        else {
            return chosen;
        };
        self.note(Note::Redirected { unit, status, def });
        Some(unit)
    }
}

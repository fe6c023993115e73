//! Works out which derived moves a monster has, before any battle.

use tiltyard_game::ir::{DerivedValues, Move, MoveId, Operand, math};
use tiltyard_game::vocabulary::Parts;

use super::known::KnownMove;
use crate::engine::formulas::query::Value;
use crate::engine::{Expected, Frame, InPlay, State, UnitId};

impl<'g> State<'g> {
    /// Adds the rules' commands to a monster's moves, and puts in place of each pattern all that it gives.
    pub(crate) fn complete_moves(&mut self, unit: UnitId) {
        let game = self.game;
        let own: Vec<_> = self[unit]
            .moves
            .iter()
            .filter(|known| known.def.recipe.is_none())
            .map(|known| known.def.id)
            .collect();
        for &command in &game.rules.moves.commands {
            if self[unit].known(command).is_none() {
                self[unit].moves.push(KnownMove::new(&game.moves[command], &game.rules));
            }
        }
        let patterns: Vec<_> = self[unit].moves.extract_if(.., |known| known.def.recipe.is_some()).collect();
        for KnownMove { def: pattern, .. } in patterns {
            for (at, &first) in own.iter().enumerate() {
                let pairs = own[at..].iter().map(|&second| ([first, second], 2));
                for (parts, count) in pairs.chain([([first; 2], 1)]) {
                    let derived = self.derive(unit, pattern, &parts[..count]);
                    self[unit].moves.extend(derived.map(|def| KnownMove::new(def, &game.rules)));
                }
            }
        }
    }

    /// `None` unless the pattern takes those parts from that user.
    pub fn derive(&self, user: UnitId, pattern: &'g Move, parts: &[MoveId]) -> Option<&'g Move> {
        let (game, recipe, own) = (self.game, pattern.recipe.as_ref()?, DerivedValues::of(pattern));
        let fits = match *parts {
            [_] => recipe.parts == Parts::One,
            [first, second] => recipe.parts == if first == second { Parts::Same } else { Parts::Different },
            _ => false,
        };
        let draft = fits.then(|| game.derived(pattern, parts, own))?;
        let (frame, recipe) =
            (Frame::of_move(user, None, InPlay::new(draft)), game.recipe_for(draft, recipe));
        if recipe.condition.as_ref().is_some_and(|condition| !self.holds(condition, &frame, &mut Expected)) {
            return None;
        }
        let id = |operand: &Option<Operand>| match self.value(operand.as_ref()?, &frame, &mut Expected) {
            Value::Text(id) => Some(id),
            _ => None,
        };
        let category = id(&recipe.category)
            .and_then(|id| game.categories.entries().find(|(_, category)| category.id == id));
        let [accuracy, priority] = [&recipe.accuracy, &recipe.priority]
            .map(|formula| formula.as_ref().map(|formula| self.eval(formula, &frame, &mut Expected)));
        let values = DerivedValues {
            element: id(&recipe.element).map_or(own.element, |id| game.texts.as_type(id)),
            category: category.map_or(own.category, |(id, _)| id),
            accuracy: accuracy.map_or(own.accuracy, |percent| Some(percent).filter(|&percent| percent > 0.0)),
            priority: priority.map_or(own.priority, math::whole),
        };
        Some(game.derived(pattern, parts, values))
    }
}

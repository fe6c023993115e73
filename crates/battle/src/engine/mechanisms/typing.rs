//! A monster's types, and what the type chart makes of them.

use tiltyard_game::ir::{Game, Table, TypeId};

use crate::engine::cloning::clone_by_field;
use crate::engine::{Battle, Chooser, Note, Observer, Unit, UnitId};

#[derive(Debug)]
pub(crate) struct Typing {
    /// In place of its species' types.
    assumed: Option<TypeId>,
    /// The chart's multiplier against it, by attacking type.
    matchups: Table<TypeId, f64>,
}

clone_by_field!(Typing { assumed, matchups });

impl Typing {
    /// Every multiplier is 1 until `chart_matchups` is called.
    pub fn new(game: &Game) -> Self {
        Self { assumed: None, matchups: game.types.iter().map(|_| 1.0).collect() }
    }
}

impl Unit<'_> {
    #[inline]
    pub fn types(&self) -> &[TypeId] {
        self.typing.assumed.as_ref().map_or(&self.identity.species.types, std::slice::from_ref)
    }

    /// The chart's multiplier against it. An attack with no type has 1.
    #[inline]
    pub fn matchup(&self, attack: Option<TypeId>) -> f64 {
        attack.map_or(1.0, |element| self.typing.matchups[element])
    }

    /// With `None` it has its own types again.
    #[inline]
    pub(crate) fn assume_type(&mut self, game: &Game, element: Option<TypeId>) {
        if std::mem::replace(&mut self.typing.assumed, element) != element {
            self.chart_matchups(game);
            self.clear_stat_cache();
        }
    }

    /// To be called whenever its types change.
    pub(crate) fn chart_matchups(&mut self, game: &Game) {
        let mut matchups = std::mem::take(&mut self.typing.matchups);
        matchups.fill(1.0);
        for &(attacker, multiplier) in self.types().iter().flat_map(|&own| &game.types[own].multipliers) {
            matchups[attacker] *= multiplier;
        }
        self.typing.matchups = matchups;
    }
}

impl<C: Chooser, O: Observer> Battle<'_, C, O> {
    /// The `changeType` effect.
    pub(crate) fn change_type(&mut self, target: UnitId, element: Option<TypeId>) {
        let unit = &mut self.state[target];
        let Some(element) = element.filter(|&element| unit.is_active() && unit.types() != [element]) else {
            return;
        };
        unit.assume_type(self.game, Some(element));
        self.note(Note::TypeChanged { unit: target, element });
    }
}

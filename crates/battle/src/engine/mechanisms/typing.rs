//! A monster's types, and what the type chart makes of them.

use tiltyard_game::ir::{Game, Table, TypeId};

use crate::engine::cloning::clone_by_field;
use crate::engine::{Battle, Chooser, Note, Observer, Unit, UnitId};

#[derive(Debug)]
pub(crate) struct Typing<'g> {
    /// In place of its species' types.
    assumed: Option<&'g [TypeId]>,
    /// The chart's multiplier against it, by attacking type.
    matchups: Table<TypeId, f64>,
}

clone_by_field!(Typing<'_> { assumed, matchups });

impl Typing<'_> {
    /// Every multiplier is 1 until `chart_matchups` is called.
    pub fn new(game: &Game) -> Self {
        Self { assumed: None, matchups: game.types.iter().map(|_| 1.0).collect() }
    }
}

impl<'g> Unit<'g> {
    #[inline]
    pub fn types(&self) -> &'g [TypeId] {
        match self.passives.retyped_by {
            Some(status) => &status.types,
            None => self.typing.assumed.unwrap_or(&self.identity.species.types),
        }
    }

    /// The chart's multiplier against it. An attack with no type has 1.
    #[inline]
    pub fn matchup(&self, attack: Option<TypeId>) -> f64 {
        attack.map_or(1.0, |element| self.typing.matchups[element])
    }

    /// With `None` it has its own types again.
    #[inline]
    pub(crate) fn assume_types(&mut self, game: &Game, types: Option<&'g [TypeId]>) {
        if std::mem::replace(&mut self.typing.assumed, types) != types {
            self.chart_matchups(game);
            self.clear_caches();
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
        unit.assume_types(self.game, Some(&self.game.types[element].alone));
        self.note(Note::TypeChanged { unit: target, element });
    }

    /// The `copyTypes` effect.
    pub(crate) fn copy_types(&mut self, owner: UnitId, from: UnitId) {
        let (types, unit) = (self.state[from].types(), &mut self.state[owner]);
        if unit.is_active() && unit.types() != types {
            unit.assume_types(self.game, Some(types));
            self.note(Note::TypesCopied { unit: owner, from });
        }
    }
}

//! Lowers summons, grants and forms.

use tiltyard_game::ir::{Form, Grant, Growth, Id, Species, Summon, Unlock};
use tiltyard_game::vocabulary::Kind;

use super::Lowering;
use crate::ast::{self, Map, MaybeExt};

impl Lowering<'_> {
    pub(super) fn summon(&mut self, written: &ast::Summon) -> Option<Summon> {
        let species = Species {
            terms: Vec::new(),
            id: self.label(&written.entry).id,
            names: self.texts.names(written.entry.display_name()),
            types: self.ids(Kind::Type, &written.types)?,
            base_stats: vec![0.0; self.checked.setup.rules.as_ref()?.stats.len()],
            stat_factors: Vec::new(),
            tier: None,
            is_enemy_only: false,
            abilities: Vec::new(),
            moves: Vec::new(),
            growth: Growth::default(),
        };
        Some(Summon {
            names: written.entry.name.as_ref().map(|_| species.names),
            species: Some(species).filter(|species| !species.types.is_empty()),
            stats: self.formulas(Kind::Stat, &written.stats)?,
            moves: self.ids(Kind::Move, &written.moves)?,
            lasts: written.lasts.value().filter(|&turns| turns > 0),
            is_bound: written.bound.value()?,
        })
    }

    pub(super) fn grants(&mut self, all: &[ast::Grant], are_conditional: bool) -> Option<Vec<Grant>> {
        let grants = all.iter().filter(|grant| grant.gate.is_some() == are_conditional).map(|grant| {
            Some(Grant {
                status: self.id(Kind::Status, &grant.status)?,
                stacks: grant.stacks.value()?,
                amount: self.formula(&grant.amount),
                condition: self.formula(&grant.gate.or(grant.condition)),
            })
        });
        grants.collect()
    }

    pub(super) fn growth(&mut self, species: &ast::Species, own_stats: &[f64]) -> Option<Growth> {
        let forms = species.forms.iter().enumerate().map(|(at, form)| {
            let base_stats = self.stats_over(own_stats, &form.base_stats)?;
            Some(Form {
                names: self.texts.names(&form.name.as_ref()?.value),
                min_level: form.min_level.value()?,
                parent: species.parent(at),
                peak_stats: self.stats_over(&base_stats, &form.peak_stats)?,
                base_stats,
            })
        });
        Some(Growth {
            forms: forms.collect::<Option<_>>()?,
            moves: self.unlocks(Kind::Move, species, &species.move_unlocks)?,
            abilities: self.unlocks(Kind::Ability, species, &species.ability_unlocks)?,
        })
    }

    pub(super) fn stats_over(&self, usual: &[f64], written: &Map<f64>) -> Option<Vec<f64>> {
        let mut stats = usual.to_vec();
        for (stat, value) in written {
            if let Some(at) = self.checked.symbols.find(Kind::Stat, &stat.value) {
                stats[at] = value.value()?;
            }
        }
        Some(stats)
    }

    fn unlocks<I: Id>(
        &self,
        kind: Kind,
        species: &ast::Species,
        all: &[ast::Unlock],
    ) -> Option<Vec<(I, Unlock)>> {
        let unlocks = all.iter().map(|unlock| {
            let forms = unlock.forms.iter().map(|name| species.form(&name.value)).collect::<Option<_>>()?;
            Some((self.id_of(kind, &unlock.id.value)?, Unlock { level: unlock.level.value()?, forms }))
        });
        unlocks.collect()
    }
}

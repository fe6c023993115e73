//! Puts together the figures of one move.

use std::collections::BTreeMap;

use tiltyard_game::ir::Move;

use super::effects::Key;
use super::parts::ByFormula;
use super::situation::Situation;
use super::trial::{Landing, Stretch, Trial};
use super::tries::Tries;
use super::{Derivation, Figure, Happening, MoveFigures, ObstacleKind, Precision};
use crate::Error;

impl<'g> Situation<'g> {
    pub fn move_figures(&self, def: &'g Move, turns: Option<u32>) -> Result<MoveFigures, Error> {
        let (state, game, texts) = (&self.state, self.state.game, &self.state.game.texts);
        let (plain, whole) =
            (self.uses(def, Some(Landing::PLAIN), self.count)?, self.uses(def, None, self.count)?);
        let by_formula = self.by_formula(def)?;
        let hit_chance = whole.mean_of_some(|record| record.hit_chance).unwrap_or(by_formula.hit_chance);
        let crit_chance = whole.mean_of_some(|record| record.crit_chance).unwrap_or(by_formula.crit_chance);
        let critical = Landing { is_critical: true, ..Landing::PLAIN };
        let critical =
            (crit_chance > 0.0).then(|| self.uses(def, Some(critical), self.count / 10)).transpose()?;
        let (uses_to_knock_out, knockout_chance) =
            if damage_of(&plain)[1] > 0 { self.uses_to_knock_out(def)? } else { ([None; 2], None) };
        let [mean_damage, expected_damage] = [&plain, &whole].map(|uses| uses.mean(|record| record.damage));
        let costs = game.rules.resources.entries();
        let costs =
            costs.map(|(id, resource)| (texts[resource.label.id].into(), state.cost(self.user, def, id)));
        let mut modifiers = Vec::new();
        for &modifier in plain.records().flat_map(|record| &record.modifiers) {
            modifiers.extend((!modifiers.contains(&modifier)).then_some(modifier));
        }
        let obstacles = self.obstacles(def, &whole, hit_chance, &by_formula);
        let [before_damage, after_damage] = by_formula.step_parts;
        Ok(MoveFigures {
            id: texts[def.label.id].into(),
            name: game.title(def).into(),
            derived: Derivation::of(def, game, by_formula.power),
            costs: costs.collect(),
            hit_chance,
            crit_chance,
            crit_multiplier: by_formula.crit_multiplier,
            damage: damage_of(&plain),
            mean_damage: mean_damage.value(),
            crit_damage: critical.as_ref().map(damage_of),
            hit_types: self.hit_types(def)?,
            hits: plain.range(|record| record.hits()),
            whole_damage: damage_of(&whole),
            expected_damage: expected_damage.value(),
            turns: plain.range(|record| record.last_turn)[1].max(1),
            effects: self.happenings(def, &whole, |record| &record.effects),
            obstacles,
            order: self.order(def)?,
            uses_to_knock_out,
            knockout_chance: knockout_chance.as_ref().map(Figure::value),
            knockout_by_turn: self.knockout_by_turn(def, turns)?,
            precision: Precision { mean_damage, expected_damage, knockout_chance },
            formula_damage: by_formula.damage,
            modifiers: modifiers
                .iter()
                .map(|&(holder, id)| format!("{} {}", holder.name(), &texts[id]))
                .collect(),
            power: by_formula.power_parts,
            before_damage,
            formula_parts: by_formula.damage_parts,
            after_damage,
        })
    }

    fn uses(&self, def: &'g Move, landing: Option<Landing>, count: u64) -> Result<Tries, Error> {
        self.tries(Trial { def, stretch: Stretch::Uses(1), landing }, count)
    }

    fn hit_types(&self, def: &'g Move) -> Result<BTreeMap<String, [i64; 2]>, Error> {
        let (game, mut found) = (self.state.game, BTreeMap::new());
        for hit_type in game.rules.damage.hit_types.iter().map(|hit_type| hit_type.id) {
            let uses = self.uses(def, Some(Landing { hit_type, ..Landing::PLAIN }), self.count / 10)?;
            if uses.records().any(|record| record.hit_types.contains(&hit_type)) {
                found.insert(game.texts[hit_type].into(), damage_of(&uses));
            }
        }
        Ok(found)
    }

    /// Those that the engine tells of; or if it tells of none and yet nothing happens, the reason for that.
    fn obstacles(
        &self,
        def: &'g Move,
        whole: &Tries,
        hit_chance: f64,
        by_formula: &ByFormula,
    ) -> Vec<Happening<ObstacleKind>> {
        if let Some(refusal) = self.refusal(def) {
            return vec![refusal];
        }
        let told = self.happenings(def, whole, |record| &record.obstacles);
        let reason = |kind| vec![self.certain(def, Key::bare(kind))];
        match () {
            () if !told.is_empty() || damage_of(whole)[1] > 0 => told,
            () if hit_chance == 0.0 => reason(ObstacleKind::NeverHits),
            () if whole.records().any(|record| !record.effects.is_empty()) => told,
            () if def.deals_damage && (by_formula.power[1] == 0.0 || by_formula.damage[1] == 0) => {
                [reason(ObstacleKind::NoDamage), self.unmet_conditions(def, whole)].concat()
            }
            () => self.unmet_conditions(def, whole),
        }
    }
}

fn damage_of(uses: &Tries) -> [i64; 2] {
    uses.range(|record| record.damage)
}

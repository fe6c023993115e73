//! Moves that are derived from a pattern and one or two others. Each is made when a team first needs it.

use std::borrow::Cow;

use elsa::sync::FrozenMap;

use super::{
    Action, CategoryId, Chain, Effect, Expr, Game, Id, Move, MoveId, Operand, Step, Trigger, Triggers, TypeId,
};
use crate::vocabulary::{Event, Inheritance, MoveTarget, Parts, Selector};

#[derive(Clone, Debug)]
pub struct Recipe {
    pub parts: Parts,
    pub condition: Option<Expr>,
    pub element: Option<Operand>,
    pub category: Option<Operand>,
    pub accuracy: Option<Expr>,
    pub priority: Option<Expr>,
    pub inherits: Vec<Inheritance>,
}

/// What a recipe's formulas come to for one monster.
#[derive(Clone, Copy, Debug)]
pub struct DerivedValues {
    pub element: Option<TypeId>,
    pub category: CategoryId,
    pub accuracy: Option<f64>,
    pub priority: i32,
}

impl DerivedValues {
    pub fn of(def: &Move) -> Self {
        Self { element: def.element, category: def.category, accuracy: def.accuracy, priority: def.priority }
    }
}

/// The pattern and the parts, and then the derived values. One array is hashed in one go.
type Key = [u32; 8];

#[derive(Default)]
pub struct Store(FrozenMap<Key, Box<Move>>);

impl std::fmt::Debug for Store {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Store").finish_non_exhaustive()
    }
}

impl Game {
    pub fn derived(&self, pattern: &Move, parts: &[MoveId], values: DerivedValues) -> &Move {
        let DerivedValues { element, category, accuracy, priority } = values;
        let bits = accuracy.map_or(u64::MAX, f64::to_bits);
        let [whole, first, second] =
            [Some(&pattern.id), parts.first(), parts.get(1)].map(|id| number(id.copied()));
        let key = [
            whole,
            first,
            second,
            number(element),
            number(Some(category)),
            priority as u32,
            bits as u32,
            (bits >> 32) as u32,
        ];
        self.derived.0.get(&key).unwrap_or_else(|| {
            let deals_damage = pattern.power.is_some() && self.categories[category].stats.is_some();
            let mut def = Move {
                element,
                category,
                accuracy,
                priority,
                deals_damage,
                is_plain: false,
                parts: parts.into(),
                ..pattern.clone()
            };
            let inherits = def.recipe.take().map(|recipe| recipe.inherits).unwrap_or_default();
            inherit(&mut def, &parts.iter().map(|&id| &self.moves[id]).collect::<Vec<_>>(), &inherits);
            self.fold_parts(&mut def);
            self.derived.0.insert(key, Box::new(def))
        })
    }

    /// A move's name, with those of its parts.
    pub fn title(&self, def: &Move) -> Cow<'_, str> {
        let name = &self.texts[def.label.name];
        if def.parts.is_empty() {
            return name.into();
        }
        let parts: Vec<_> = def.parts.iter().map(|&id| &self.texts[self.moves[id].label.name]).collect();
        format!("{name} ({})", parts.join(" + ")).into()
    }

    pub fn part_ids(&self, def: &Move) -> Vec<&str> {
        def.parts.iter().map(|&id| &self.texts[self.moves[id].label.id]).collect()
    }
}

fn number(id: Option<impl Id>) -> u32 {
    id.map_or(u32::MAX, |id| id.index() as u32)
}

fn inherit(def: &mut Move, parts: &[&Move], inherits: &[Inheritance]) {
    let widest =
        parts.iter().rev().max_by_key(|part| (breadth(part.target), part.max_targets.unwrap_or(usize::MAX)));
    if let Some(widest) = widest.filter(|_| inherits.contains(&Inheritance::Target)) {
        (def.target, def.max_targets) = (widest.target, widest.max_targets);
    }
    if inherits.contains(&Inheritance::Flags) {
        def.flags.extend(parts.iter().flat_map(|part| &part.flags));
    }
    if !inherits.contains(&Inheritance::Triggers) {
        return;
    }
    let mut triggers: Vec<Trigger> = Vec::new();
    for part in parts {
        // Each trigger of an earlier part takes in at most one of this part's.
        let mut open: Vec<_> = (0..triggers.len()).collect();
        for mut trigger in part.triggers.all().iter().cloned() {
            if part.target == MoveTarget::User && def.target != MoveTarget::User {
                redirect_to_user(&mut trigger);
            }
            let is_alike = |&at: &usize| {
                (triggers[at].likeness, triggers[at].event) == (trigger.likeness, trigger.event)
            };
            match open.iter().position(is_alike) {
                Some(found) => merge(&mut triggers[open.remove(found)], trigger),
                None => triggers.push(trigger),
            }
        }
    }
    triggers.extend_from_slice(def.triggers.all());
    def.triggers = Triggers::new(triggers);
}

fn breadth(target: MoveTarget) -> u8 {
    use MoveTarget::*;
    match target {
        User => 0,
        Ally | AllyOrSelf | FaintedAlly | LowestHpAlly => 1,
        Enemy | Any | AnyOrSelf | RandomEnemy | LowestHpEnemy => 2,
        AllAllies | Team => 3,
        RandomEnemies => 4,
        AllEnemies => 5,
        All => 6,
    }
}

/// Keeps what a part does to its user from going to the targets of the whole.
fn redirect_to_user(trigger: &mut Trigger) {
    if trigger.event == Event::Hit {
        trigger.event = Event::AfterMove;
    }
    for effect in &mut trigger.effects {
        if let Effect::Each(selector @ (Selector::Target | Selector::Other), _) = effect {
            *selector = Selector::Owner;
        }
    }
}

/// Adds up the `chance` and `stages` of two triggers that are otherwise alike.
fn merge(into: &mut Trigger, other: Trigger) {
    let add_chances = |own: &mut Option<Expr>, other: Option<Expr>| {
        *own = own.take().zip(other).map(|(own, other)| sum(own, other))
    };
    add_chances(&mut into.chance, other.chance);
    for pair in into.effects.iter_mut().zip(other.effects) {
        match pair {
            (Effect::Each(_, Action::ApplyStatus(own)), Effect::Each(_, Action::ApplyStatus(other))) => {
                add_chances(&mut own.chance, other.chance)
            }
            (Effect::SetField(own), Effect::SetField(other)) => add_chances(&mut own.chance, other.chance),
            (
                Effect::Each(_, Action::StatStage { stages, .. }),
                Effect::Each(_, Action::StatStage { stages: more, .. }),
            ) => *stages = sum(stages.clone(), more),
            _ => {}
        }
    }
}

fn sum(first: Expr, second: Expr) -> Expr {
    Expr::Chain(Box::new(Chain { first, steps: vec![Step::Add(second)] }))
}

#[cfg(test)]
mod tests {
    use crate::vocabulary::effect::{CHANCE, STAGES};
    use crate::vocabulary::{EffectKind, Word};

    #[test]
    fn merge_has_an_arm_for_every_effect_with_a_chance_or_stages() {
        let has_sum =
            |kind: &EffectKind| kind.keys().iter().any(|key| [CHANCE.name, STAGES.name].contains(&key.name));
        let kinds: Vec<_> = EffectKind::ALL.iter().copied().filter(has_sum).collect();
        assert_eq!(kinds, [EffectKind::ApplyStatus, EffectKind::StatStage, EffectKind::SetField]);
    }
}

//! What a trigger does apart from its chances and stages, as text that holds no place in a file.

use tiltyard_game::vocabulary::effect::{CHANCE, STAGES};

use super::Lowering;
use crate::ast::{self, FormulaId, Maybe, MaybeExt, Value};

impl Lowering<'_> {
    pub(super) fn likeness(&self, trigger: &ast::Trigger) -> String {
        let effects = trigger.all_effects().map(|(effect, is_delayed)| {
            let is_added_up = |name| !is_delayed && [CHANCE.name, STAGES.name].contains(&name);
            let arguments =
                effect.arguments.iter().filter(|argument| !is_added_up(argument.key.name)).filter_map(
                    |argument| match &argument.setting.value {
                        Value::Message(_) => None,
                        &Value::Formula(id) => Some((argument.key.name, self.shape(id))),
                        plain => Some((argument.key.name, format!("{plain:?}"))),
                    },
                );
            (effect.kind.value, is_delayed, arguments.collect::<Vec<_>>())
        });
        let shape = |formula: &Maybe<FormulaId>| formula.value().map(|id| self.shape(id));
        format!(
            "{:?}",
            (
                shape(&trigger.condition),
                trigger.limit.value(),
                trigger.order.value(),
                effects.collect::<Vec<_>>()
            )
        )
    }

    fn shape(&self, id: FormulaId) -> String {
        self.checked.formulas[id.0].shape()
    }
}

//! Lowers triggers, and gives each compiled effect the keys that it asks for.

use tiltyard_game::ir::{Arguments, Effect, EventSet, Expr, Id, Label, Message, Sym, Trigger, Triggers};
use tiltyard_game::vocabulary::effect::{ACTOR, ATTACH_TO, TARGET};
use tiltyard_game::vocabulary::{Audience, Event, Holder, Key, Kind, Selector, Shape, Word};

use super::Lowering;
use crate::ast::{self, MaybeExt};

impl Lowering<'_> {
    pub(super) fn triggers(&mut self, written: &[ast::Trigger], holder_label: Label) -> Option<Triggers> {
        let mut triggers = Vec::new();
        for source in written {
            let event = source.event?;
            self.heard = self.heard | EventSet::of(event.value);
            let order = source.order.value().unwrap_or(0);
            self.trigger_orders[event.value as usize].insert(order);
            let is_inherited = self.derives_moves && source.holder == Holder::Move;
            if is_inherited && event.value == Event::Hit {
                // A derived move may run it there.
                self.trigger_orders[Event::AfterMove as usize].insert(order);
            }
            let likeness = is_inherited.then(|| self.likeness(source)).map(|text| self.texts.intern(&text));
            let conditions = self.conditions(&source.condition);
            let move_type = match conditions.first() {
                Some(&Expr::MoveTypeIs(id)) => self.id_of(Kind::Type, &self.texts[id]),
                _ => None,
            };
            let trigger = Trigger {
                span: event.span,
                event: event.value,
                holder: source.holder,
                holder_label,
                audience: source.audience.value().unwrap_or(Audience::Covered),
                move_type,
                conditions,
                chance: self.formula(&source.chance),
                limit: source.limit.value()?,
                order,
                likeness,
                message: self.message(&source.message),
                effects: self.effects(source, &source.effects, Some(event.value))?,
            };
            triggers.push(trigger);
        }
        Some(Triggers::new(triggers))
    }

    /// `open_event` is the event that is still open when the effects run; in a delay there is none.
    fn effects(
        &mut self,
        trigger: &ast::Trigger,
        list: &[ast::Effect],
        open_event: Option<Event>,
    ) -> Option<Vec<Effect>> {
        let can_work = |effect: &&ast::Effect| effect.kind.value.works_in(open_event);
        let effects = list.iter().filter(can_work);
        effects
            .map(|effect| Effect::new(effect.kind.value, &mut Written { lowering: self, trigger, effect }))
            .collect()
    }
}

/// One effect as it is written.
struct Written<'l, 'a> {
    lowering: &'l mut Lowering<'a>,
    trigger: &'l ast::Trigger,
    effect: &'l ast::Effect,
}

impl Arguments for Written<'_, '_> {
    fn target(&self) -> Selector {
        self.word(&ACTOR).unwrap_or(self.trigger.target_of(self.effect))
    }

    fn formula(&mut self, key: &Key) -> Option<Expr> {
        self.lowering.formula(&self.effect.get(key))
    }

    fn message(&self, key: &Key) -> Option<Message> {
        self.lowering.message(&self.effect.get(key))
    }

    fn text(&mut self, key: &Key) -> Option<Sym> {
        Some(self.lowering.texts.intern(&self.effect.get::<String>(key)?.value))
    }

    fn truth(&self, key: &Key) -> Option<bool> {
        self.effect.get(key).value()
    }

    fn id<I: Id>(&self, key: &Key) -> Option<I> {
        let (Shape::Reference(kind) | Shape::WordOrReference(_, kind)) = key.shape else { return None };
        self.lowering.id(kind, &self.effect.get(key))
    }

    fn word<W: Word>(&self, key: &Key) -> Option<W> {
        // The default of these two depends on what holds the trigger, so their rows have none.
        let is_target = [TARGET.name, ATTACH_TO.name].contains(&key.name);
        let default = || W::find(self.trigger.default_target().text()).filter(|_| is_target);
        self.effect.get(key).value().or_else(default)
    }

    fn effects(&mut self) -> Option<Vec<Effect>> {
        self.lowering.effects(self.trigger, &self.effect.nested, None)
    }
}

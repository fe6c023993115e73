//! Lowers triggers and effects.

use tiltyard_game::ir::{
    Action, Arc, Delay, Effect, EventSet, Expr, FieldFilter, Holding, Label, MoveSource, SetField,
    StatusFilter, Transfer, Trigger, Triggers, UseMove,
};
use tiltyard_game::vocabulary::effect::*;
use tiltyard_game::vocabulary::{Audience, EffectKind as Is, Event, Holder, Kind, MovePick, Wildcard};

use super::Lowering;
use crate::ast::{self, MaybeExt, WordOr};

impl Lowering<'_> {
    pub(super) fn triggers(&mut self, written: &[ast::Trigger], holder_label: Label) -> Option<Triggers> {
        let mut triggers = Vec::new();
        for it in written {
            let event = it.event?;
            self.heard = self.heard | EventSet::of(event.value);
            let order = it.order.value().unwrap_or(0);
            self.trigger_orders[event.value as usize].insert(order);
            let is_inherited = self.derives_moves && it.holder == Holder::Move;
            if is_inherited && event.value == Event::Hit {
                // A derived move may run it there.
                self.trigger_orders[Event::AfterMove as usize].insert(order);
            }
            let likeness = is_inherited.then(|| self.likeness(it)).map(|text| self.texts.intern(&text));
            let conditions = self.conditions(&it.condition);
            let move_type = match conditions.first() {
                Some(&Expr::MoveTypeIs(id)) => self.id_of(Kind::Type, &self.texts[id]),
                _ => None,
            };
            let trigger = Trigger {
                span: event.span,
                event: event.value,
                holder: it.holder,
                holder_label,
                audience: it.audience.value().unwrap_or(Audience::Covered),
                move_type,
                conditions,
                chance: self.formula(&it.chance),
                limit: it.limit.value()?,
                order,
                likeness,
                message: self.message(&it.message),
                effects: self.effects(it, &it.effects, Some(event.value))?,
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
        list.iter().filter(can_work).map(|effect| self.effect(trigger, effect)).collect()
    }

    fn effect(&mut self, trigger: &ast::Trigger, it: &ast::Effect) -> Option<Effect> {
        let target = trigger.target_of(it);
        let each = |action| Effect::Each(target, action);
        let message = self.message(&it.get(&MESSAGE));
        Some(match it.kind.value {
            Is::Damage => each(Action::Damage(self.formula(&it.get(&AMOUNT))?)),
            Is::Heal => each(Action::Heal(self.formula(&it.get(&AMOUNT))?)),
            Is::Shield => each(Action::Shield(self.formula(&it.get(&AMOUNT))?)),
            Is::SetHp => each(Action::SetHp(self.formula(&it.get(&AMOUNT))?)),
            Is::BalanceHp => Effect::BalanceHp(target),
            Is::SwapHp => each(Action::SwapHp),
            Is::Attack => each(Action::Attack {
                power: self.formula(&it.get(&POWER))?,
                element: self.id(Kind::Type, &it.get(&MOVE_TYPE)),
                category: self.id(Kind::Category, &it.get(&CATEGORY)),
            }),
            Is::MultiplyDamage => Effect::MultiplyDamage(self.formula(&it.get(&VALUE))?),
            Is::CancelAction | Is::Prevent => Effect::Cancel(message),
            Is::ReflectMove => Effect::Reflect,
            Is::ModifyValue => Effect::SetValue(
                self.formula(&it.get(&NEW_VALUE))?,
                it.get::<String>(&REASON).map(|it| self.texts.intern(&it.value)),
            ),
            Is::DrainHp => each(Action::Drain(self.formula(&it.get(&AMOUNT))?)),
            Is::ChangePp => each(Action::Pp(self.formula(&it.get(&AMOUNT))?, it.get(&WHICH_MOVES).value()?)),
            Is::ChangeType => each(Action::ChangeType(self.id(Kind::Type, &it.get(&NEW_TYPE)))),
            Is::ApplyStatus => each(Action::ApplyStatus {
                status: self.id(Kind::Status, &it.get(&STATUS))?,
                chance: self.formula(&it.get(&CHANCE)),
                duration: self.formula(&it.get(&DURATION)),
                stacks: self.formula(&it.get(&STACKS))?,
                counter: self.formula(&it.get(&COUNTER)).map(Box::new),
                category: self.id(Kind::Category, &it.get(&STACK_CATEGORY)),
                message,
            }),
            Is::ChangeResource => each(Action::Resource(
                self.id(Kind::Resource, &it.get(&RESOURCE))?,
                self.formula(&it.get(&AMOUNT))?,
            )),
            Is::ChangeCounter => each(Action::Counter(
                self.id(Kind::Status, &it.get(&STATUS))?,
                self.formula(&it.get(&AMOUNT))?,
            )),
            Is::RemoveStacks => {
                let flagged =
                    it.get::<String>(&FLAG).map(|flag| Holding::Flagged(self.texts.intern(&flag.value)));
                let holding = self.id(Kind::Status, &it.get(&ONE_STATUS)).map(Holding::Status).or(flagged)?;
                each(Action::RemoveStacks(holding, self.formula(&it.get(&TAKEN))))
            }
            Is::Arc => each(Action::Arc(Box::new(Arc {
                status: self.id(Kind::Status, &it.get(&STATUS))?,
                stacks: self.formula(&it.get(&TAKEN)),
                chains: it.get(&CHAINS).value()?,
                amount: self.formula(&it.get(&ARC_AMOUNT))?,
            }))),
            Is::Summon => each(Action::Summon(
                self.id(Kind::Summon, &it.get(&SUMMON))?,
                self.formula(&it.get(&HOW_MANY))?,
            )),
            Is::DecayStages => each(Action::DecayStages),
            Is::RemoveStatus => each(Action::RemoveStatus(self.status_filter(it))),
            Is::TransferStatus => each(Action::TransferStatus(Transfer {
                to: it.get(&TO).value()?,
                filter: self.status_filter(it),
                count: self.formula(&it.get(&COUNT))?,
                mode: it.get(&MODE).value()?,
            })),
            Is::StatStage => {
                each(Action::StatStage(self.id(Kind::Stat, &it.get(&STAT))?, self.formula(&it.get(&STAGES))?))
            }
            Is::CopyStages => each(Action::CopyStages { to: it.get(&TO).value()? }),
            Is::Gauge => each(Action::Gauge(self.formula(&it.get(&PERCENT))?)),
            Is::Cooldown => {
                each(Action::Cooldown(self.formula(&it.get(&AMOUNT))?, it.get(&WHICH_MOVES).value()?))
            }
            Is::ConsumeItem => each(Action::ConsumeItem(message)),
            Is::Message => Effect::Say(self.message(&it.get(&TEXT))?),
            Is::SetField => Effect::SetField(Box::new(SetField {
                field: self.id(Kind::Field, &it.get(&FIELD))?,
                side: it.get(&SET_SIDE).value()?,
                chance: self.formula(&it.get(&FIELD_CHANCE)),
                duration: self.formula(&it.get(&FIELD_DURATION)),
                stacks: self.formula(&it.get(&FIELD_STACKS))?,
                renews: it.get(&RENEW).value()?,
                message,
            })),
            Is::RemoveField => Effect::RemoveField {
                filter: self.field_filter(it)?,
                side: it.get(&REMOVE_SIDE).value()?,
                message,
            },
            Is::Revive => each(Action::Revive(self.formula(&it.get(&AMOUNT))?, message)),
            Is::PreventRevive => each(Action::PreventRevive(message)),
            Is::UseMove => {
                let source = match it.get::<WordOr<MovePick>>(&MOVE)?.value {
                    WordOr::Word(pick) => MoveSource::Pick(pick),
                    WordOr::Id(id) => MoveSource::Named(self.id_of(Kind::Move, &id)?),
                };
                let (target, free) = (it.get(&MOVE_TARGET).value(), it.get(&FREE).value()?);
                let strength = self.formula(&it.get(&STRENGTH))?;
                Effect::Each(
                    it.get(&ACTOR).value()?,
                    Action::UseMove(UseMove { source, target, strength, free, message }),
                )
            }
            Is::ExtraTurn => each(Action::ExtraTurn),
            Is::ForceSwitch => each(Action::ForceSwitch),
            Is::SwitchOut => each(Action::SwitchOut),
            Is::Delay => Effect::Delay(Box::new(Delay {
                turns: self.formula(&it.get(&TURNS))?,
                attach_to: it.get(&ATTACH_TO).value().unwrap_or(trigger.default_target()),
                effects: self.effects(trigger, &it.nested, None)?,
                message,
            })),
        })
    }

    fn status_filter(&self, it: &ast::Effect) -> StatusFilter {
        StatusFilter { status: self.id(Kind::Status, &it.get(&WHICH_STATUS)), kind: it.get(&KIND).value() }
    }

    fn field_filter(&mut self, it: &ast::Effect) -> Option<FieldFilter> {
        Some(match it.get(&WHICH_FIELD).map(|field| field.value) {
            Some(WordOr::Word(Wildcard::All)) => FieldFilter::All,
            Some(WordOr::Id(id)) => FieldFilter::One(self.id_of(Kind::Field, &id)?),
            None => FieldFilter::Group(self.texts.intern(&it.get::<String>(&GROUP)?.value)),
        })
    }
}

//! Evaluates a formula's texts, monsters and battle functions.

use tiltyard_game::ir::{CategoryId, Move, Operand, Query, Sym};
use tiltyard_game::vocabulary::{Function, MoveField, StatusKind};
use tiltyard_syntax::formula::truth;

use crate::engine::dice::Randomness;
use crate::engine::mechanisms::fields::ActiveField;
use crate::engine::{Frame, Side, State, UnitId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Number(f64),
    Text(Sym),
    Monster(Option<UnitId>),
}

impl<'g> State<'g> {
    pub(crate) fn value(
        &self,
        operand: &Operand,
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> Value {
        Value::Text(match operand {
            Operand::Number(expr) => return Value::Number(self.eval(expr, frame, randomness)),
            Operand::Monster(role) => return Value::Monster(frame[*role]),
            Operand::If(parts) => {
                let branch = if self.holds(&parts.0, frame, randomness) { &parts.1 } else { &parts.2 };
                return self.value(branch, frame, randomness);
            }
            Operand::Text(text) => *text,
            Operand::HitType => frame.hit_type,
            Operand::Detail(variable) => frame.detail.id(*variable),
            Operand::Species(role) => frame[*role].map_or(Sym::EMPTY, |unit| self[unit].identity.species.id),
            Operand::Name(role) => frame[*role].map_or(Sym::EMPTY, |unit| self[unit].identity.name),
            Operand::LastMove(role) => self.fleeting_id(frame[*role].and_then(|unit| self[unit].moves.last)),
            Operand::SideLastMove(role) => {
                self.fleeting_id(frame[*role].and_then(|unit| self.last_moves[self[unit].side as usize]))
            }
            Operand::ChosenMove(role) => {
                self.fleeting_id(frame[*role].and_then(|unit| self[unit].moves.chosen))
            }
            Operand::KeptMove => self.fleeting_id(self.status_in(frame).and_then(|held| held.kept_move)),
            Operand::Move(field) => self.move_text(frame, *field),
            Operand::Part(part, field) => self.move_text(&self.of_part(*part, frame), *field),
        })
    }

    #[inline]
    pub(crate) fn move_text(&self, frame: &Frame, field: MoveField) -> Sym {
        frame.in_play.map_or(Sym::EMPTY, |in_play| match field {
            MoveField::Element => in_play.element.map_or(Sym::EMPTY, |element| self.game.types[element].id),
            MoveField::Category => self.game.categories[in_play.category].id,
            MoveField::Name => in_play.name,
            _ => in_play.def.label.id,
        })
    }

    #[inline(never)]
    pub(crate) fn query(&self, query: &Query, frame: &Frame<'g>, randomness: &mut impl Randomness) -> f64 {
        let (first, second) = match query.arguments[..] {
            [Operand::Monster(role), Operand::Text(id)] => {
                (Some(Value::Monster(frame[role])), Some(Value::Text(id)))
            }
            [Operand::Text(id)] => (Some(Value::Text(id)), None),
            _ => [0, 1]
                .map(|at| query.arguments.get(at).map(|operand| self.value(operand, frame, randomness)))
                .into(),
        };
        let global = || self.field_named(self.as_id(first), None).map(|field| field.instance);
        match query.function {
            Function::HasFlag => {
                let flag = self.as_id(first).zip(frame.in_play);
                truth(flag.is_some_and(|(flag, in_play)| in_play.def.flags.contains(&flag)))
            }
            Function::FieldActive => {
                let id = self.as_id(first);
                truth(self.fields.iter().any(|field| Some(field.def.passive.label.id) == id))
            }
            Function::FieldStacks => global().map_or(0, |field| field.stacks).into(),
            Function::FieldTurns => self.fleeting(global().and_then(|field| field.turns).unwrap_or(0)),
            Function::TypeMultiplier => {
                let element = self.as_id(first).and_then(|id| self.game.texts.as_type(id));
                as_monster(second).map_or(1.0, |unit| self[unit].matchup(element))
            }
            Function::MoveHasFlag | Function::MoveHasType | Function::MoveHasCategory => {
                let (id, game) = (self.as_id(first), self.game);
                let def = game.moves.iter().find(|def| Some(def.label.id) == id);
                truth(def.zip(self.as_id(second)).is_some_and(|(def, wanted)| match query.function {
                    Function::MoveHasFlag => def.flags.contains(&wanted),
                    Function::MoveHasType => def.element.is_some_and(|own| game.types[own].id == wanted),
                    _ => game.categories[def.category].id == wanted,
                }))
            }
            _ => as_monster(first).map_or(0.0, |unit| self.query_monster(query, unit, second)),
        }
    }

    #[inline(always)]
    fn query_monster(&self, query: &Query, id: UnitId, second: Option<Value>) -> f64 {
        let (unit, texts, named) = (&self[id], &self.game.texts, self.as_id(second));
        let is_any_case = |text| named.is_some_and(|named| texts.same_ignoring_case(named, text));
        let status = || unit.statuses.iter().find(|held| Some(held.def.passive.label.id) == named);
        if matches!(
            query.function,
            Function::StatusCounter | Function::TypeCount | Function::CanChoose | Function::DamageTaken
        ) {
            self.read_fleeting();
        }
        match query.function {
            Function::HasType => truth(unit.types().iter().any(|&own| is_any_case(self.game.types[own].id))),
            Function::HasStatus => truth(status().is_some()),
            Function::StatusStacks => status().map_or(0, |held| held.instance.stacks).into(),
            Function::StatusCounter => status().map_or(0, |held| held.counter).into(),
            Function::TypeCount => {
                let element = named.and_then(|id| texts.as_type(id));
                self.members(unit.side)
                    .filter(|&member| element.is_some_and(|element| self[member].types().contains(&element)))
                    .count() as f64
            }
            Function::CanChoose => {
                let mut options = Vec::new();
                self.list_moves(id, &mut options);
                truth(unit.is_active() && options.iter().any(|option| Some(option.def.label.id) == named))
            }
            Function::IsTrapped => truth(self.is_trapped(id)),
            Function::StatusCount => unit
                .statuses
                .iter()
                .filter(|held| {
                    (second.is_none() && held.def.kind != StatusKind::Attachment)
                        || is_any_case(held.def.kind_text)
                })
                .count() as f64,
            Function::HasAbility => {
                let ability = if query.ignores_disabling { unit.ability } else { self.working_ability(id) };
                truth(ability.is_some_and(|ability| Some(ability.label.id) == named))
            }
            Function::HasItem => {
                let item = if query.ignores_disabling { unit.item } else { self.working_item(id) };
                truth(item.is_some_and(|item| second.is_none() || Some(item.label.id) == named))
            }
            Function::SideField => truth(self.field_named(named, Some(unit.side)).is_some()),
            Function::SideFieldStacks => {
                self.field_named(named, Some(unit.side)).map_or(0, |field| field.instance.stacks).into()
            }
            Function::DamageTaken => {
                let counts = |category: CategoryId| {
                    second.is_none() || Some(self.game.categories[category].id) == named
                };
                self.damage_taken
                    .iter()
                    .filter(|&&(victim, category, _)| victim == id && counts(category))
                    .map(|&(.., dealt)| f64::from(dealt))
                    .fold(0.0, |all, dealt| all + dealt)
            }
            Function::SameSide => {
                truth(as_monster(second).is_some_and(|other| self[other].side == unit.side))
            }
            _ => 0.0,
        }
    }

    fn fleeting_id(&self, def: Option<&Move>) -> Sym {
        self.read_fleeting();
        def.map_or(Sym::EMPTY, |def| def.label.id)
    }

    fn field_named(&self, id: Option<Sym>, side: Option<Side>) -> Option<&ActiveField<'g>> {
        self.fields.iter().find(|field| Some(field.def.passive.label.id) == id && field.side == side)
    }

    /// A value where an id is expected. `None` is text that no id equals.
    fn as_id(&self, value: Option<Value>) -> Option<Sym> {
        match value? {
            Value::Text(text) => Some(text),
            Value::Number(number) => self.game.texts.numeral(number),
            Value::Monster(unit) => Some(unit.map_or(Sym::EMPTY, |unit| self[unit].identity.name)),
        }
    }
}

fn as_monster(value: Option<Value>) -> Option<UnitId> {
    if let Some(Value::Monster(unit)) = value { unit } else { None }
}

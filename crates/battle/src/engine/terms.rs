//! Evaluates what entries declare for formulas to read: terms, a move's costs, and its parts.

use tiltyard_game::ir::{Expr, Id, Move, MoveValue, Passive, ResourceId, TermId};
use tiltyard_game::vocabulary::{MoveField, MovePart, Role};

use super::dice::{Expected, Luck};
use super::unit::Instance;
use super::{Frame, InPlay, State, UnitId};

fn entry<I: PartialEq>(map: &[(I, Expr)], wanted: I) -> Option<&Expr> {
    map.iter().find(|(id, _)| *id == wanted).map(|(_, formula)| formula)
}

impl<'g> State<'g> {
    /// A monster's working ability and item, its statuses, and the fields over it.
    pub(super) fn passives(&self, id: UnitId) -> impl Iterator<Item = (&'g Passive, Option<&Instance>)> {
        let held = self.working_ability(id).into_iter().chain(self.working_item(id)).map(|it| (it, None));
        let statuses = self[id].statuses.iter().map(|it| (&it.def.passive, Some(&it.instance)));
        let covering = self.fields.iter().filter(move |field| field.covers(self[id].side));
        held.chain(statuses).chain(covering.map(|it| (&it.def.passive, Some(&it.instance))))
    }

    #[inline(always)]
    pub(super) fn total(
        &self,
        unit: Option<UnitId>,
        term: TermId,
        frame: &Frame<'g>,
        luck: &mut impl Luck,
    ) -> f64 {
        let rule = self.game.rules.terms[term];
        match unit {
            Some(unit)
                if rule.is_from_allies || (self[unit].declared | self.fields_declare).may_have(term) =>
            {
                self.add_up(unit, term, frame, luck)
            }
            _ => rule.total(std::iter::empty()),
        }
    }

    #[inline(never)]
    fn add_up(&self, unit: UnitId, term: TermId, frame: &Frame<'g>, luck: &mut impl Luck) -> f64 {
        let rule = self.game.rules.terms[term];
        let mut of = |owner: UnitId| {
            let other =
                [Role::Target, Role::User].into_iter().find_map(|role| frame[role].filter(|&it| it != owner));
            rule.total(self.passives(owner).filter_map(|(passive, instance)| {
                let formula = entry(&passive.terms, term)?;
                let mut frame = frame.seen_by(owner, other);
                instance.into_iter().for_each(|instance| frame.remember(instance));
                Some(self.eval(formula, &frame, luck))
            }))
        };
        if rule.is_from_allies { rule.total(self.allies(unit).map(of)) } else { of(unit) }
    }

    /// Works out the fixed terms of a move that begins. Gives how many were fixed before.
    pub(super) fn fix_terms(&mut self, user: UnitId, aim: Option<UnitId>, def: &'g Move) -> usize {
        let before = self.fixed_terms.len();
        for (term, formula) in def.terms.iter().filter(|(term, _)| self.game.rules.terms[*term].is_fixed) {
            let value = self.eval(formula, &Frame::of_move(user, aim, InPlay::new(def)), &mut Expected);
            self.fixed_terms.push((def.id, *term, value));
        }
        before
    }

    /// The same frame, about a part of its move. It has no move if there is no such part.
    pub(super) fn of_part(&self, part: MovePart, frame: &Frame<'g>) -> Frame<'g> {
        let mut frame = *frame;
        frame.in_play = self.move_in(Some(part), &frame).map(InPlay::new);
        frame
    }

    /// The frame's move, or a part of it.
    #[inline(always)]
    fn move_in(&self, part: Option<MovePart>, frame: &Frame<'g>) -> Option<&'g Move> {
        let whole = frame.in_play.filter(|it| !it.is_strike)?.def;
        part.map_or(Some(whole), |part| whole.parts.get(part as usize).map(|&id| &self.game.moves[id]))
    }

    #[inline(never)]
    pub(super) fn move_value(
        &self,
        part: Option<MovePart>,
        value: MoveValue,
        frame: &Frame<'g>,
        luck: &mut impl Luck,
    ) -> f64 {
        let (def, about) =
            (self.move_in(part, frame), || part.map_or(*frame, |part| self.of_part(part, frame)));
        // A move's own formulas see it as its user does.
        let mut own = |formula: &Expr| {
            if let Expr::Const(value) = formula {
                return *value;
            }
            let frame = about();
            let seen = frame[Role::User].map_or(frame, |user| frame.seen_by(user, frame[Role::Target]));
            self.eval(formula, &seen, luck)
        };
        match value {
            MoveValue::Cost(at) => {
                def.and_then(|def| entry(&def.costs, ResourceId::new(at as usize))).map_or(0.0, own)
            }
            MoveValue::Term(at) => {
                let term = TermId::new(at as usize);
                if let Some(&(.., value)) =
                    self.fixed_terms.iter().rfind(|it| (Some(it.0), it.1) == (def.map(|def| def.id), term))
                {
                    return value;
                }
                self.game.rules.terms[term]
                    .total(def.and_then(|def| entry(&def.terms, term)).map(own).into_iter())
            }
            MoveValue::Field(MoveField::Hits) => def.map_or(0.0, |def| own(&def.hits).max(1.0)),
            MoveValue::Field(MoveField::Streak) => {
                let known = def.zip(frame[Role::User]).and_then(|(def, user)| self[user].known(def.id));
                known.map_or(0, |known| known.streak).into()
            }
            MoveValue::Field(field) => self.eval(&Expr::Move(field), &about(), luck),
        }
    }
}

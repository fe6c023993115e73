//! Evaluates what entries declare for formulas to read: terms, a move's costs, and its parts.

use tiltyard_game::ir::{Expr, Id, Move, MoveValue, ResourceId, TermId};
use tiltyard_game::vocabulary::{MoveField, MovePart, Role};

use crate::engine::dice::Randomness;
use crate::engine::{Expected, Frame, InPlay, State, UnitId};

impl<'g> State<'g> {
    #[inline(always)]
    pub(crate) fn total(
        &self,
        unit: Option<UnitId>,
        term: TermId,
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        let rule = self.game.rules.terms[term];
        match unit {
            Some(unit)
                if rule.is_from_allies
                    || (self[unit].passives.declared | self.fields.declared).may_have(term) =>
            {
                self.add_up(unit, term, frame, randomness)
            }
            _ => rule.total(std::iter::empty()),
        }
    }

    #[inline(never)]
    fn add_up(&self, unit: UnitId, term: TermId, frame: &Frame<'g>, randomness: &mut impl Randomness) -> f64 {
        let rule = self.game.rules.terms[term];
        let mut of = |owner: UnitId| {
            let other = [Role::Target, Role::User]
                .into_iter()
                .find_map(|role| frame[role].filter(|&other| other != owner));
            let of_species =
                self[owner].identity.species.terms.iter().filter(|own| own.0 == term).map(|own| own.1);
            let mut total = rule.total(of_species);
            self.passives(owner).for_each(|(passive, instance)| {
                let value = match passive.term(term) {
                    None => return,
                    Some(&Expr::Const(value)) => value,
                    Some(formula) => {
                        let mut frame = *frame;
                        frame.set_owner(owner, other);
                        instance.into_iter().for_each(|instance| frame.set_instance(instance));
                        self.eval(formula, &frame, randomness)
                    }
                };
                total = rule.combined(total, value);
            });
            total
        };
        if rule.is_from_allies { self.fleeting(rule.total(self.allies(unit).map(of))) } else { of(unit) }
    }

    /// Works out the fixed terms of a move that begins. Gives how many were fixed before.
    pub(crate) fn fix_terms(&mut self, user: UnitId, aim: Option<UnitId>, def: &'g Move) -> usize {
        let before = self.formulas.fixed_terms.len();
        for (term, formula) in def.terms.iter().filter(|(term, _)| self.game.rules.terms[*term].is_fixed) {
            let value = self.eval(formula, &Frame::of_move(user, aim, InPlay::new(def)), &mut Expected);
            self.formulas.fixed_terms.push((def.id, *term, value));
        }
        before
    }

    /// The `refreshTerm` effect.
    pub(crate) fn refresh_term(&mut self, term: TermId, frame: &Frame<'g>) {
        let (Some(def), Some(user)) = (self.move_in(None, frame), frame[Role::User]) else { return };
        let at = self.formulas.fixed_terms.iter().rposition(|fixed| (fixed.0, fixed.1) == (def.id, term));
        if let Some((at, formula)) = at.zip(def.term(term)) {
            let frame = Frame::of_move(user, frame[Role::Target], InPlay::new(def));
            self.formulas.fixed_terms[at].2 = self.eval(formula, &frame, &mut Expected);
        }
    }

    /// The same frame, about a part of its move. It has no move if there is no such part.
    pub(crate) fn of_part(&self, part: MovePart, frame: &Frame<'g>) -> Frame<'g> {
        let mut frame = *frame;
        frame.in_play = self.move_in(Some(part), &frame).map(InPlay::new);
        frame
    }

    /// The frame's move, or a part of it.
    #[inline(always)]
    fn move_in(&self, part: Option<MovePart>, frame: &Frame<'g>) -> Option<&'g Move> {
        let whole = frame.in_play.filter(|in_play| !in_play.is_attack_effect)?.def;
        part.map_or(Some(whole), |part| whole.parts.get(part as usize).map(|&id| &self.game.moves[id]))
    }

    #[inline(never)]
    pub(crate) fn move_value(
        &self,
        part: Option<MovePart>,
        value: MoveValue,
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        let def = self.move_in(part, frame);
        // A move's own formulas see it as its user does.
        let mut own = |formula: &Expr| {
            if let Expr::Const(value) = formula {
                return *value;
            }
            if part.is_none()
                && [frame[Role::Owner], frame[Role::Other]] == [frame[Role::User], frame[Role::Target]]
            {
                return self.eval(formula, frame, randomness);
            }
            let mut seen = *frame;
            if part.is_some() {
                seen.in_play = def.map(InPlay::new);
            }
            if let Some(user) = frame[Role::User] {
                seen.set_owner(user, frame[Role::Target]);
            }
            self.eval(formula, &seen, randomness)
        };
        match value {
            MoveValue::Cost(at) => {
                def.and_then(|def| def.cost(ResourceId::new(at as usize))).map_or(0.0, own)
            }
            MoveValue::Term(at) => {
                let term = TermId::new(at as usize);
                if let Some(&(.., value)) = self
                    .formulas
                    .fixed_terms
                    .iter()
                    .rfind(|fixed| (Some(fixed.0), fixed.1) == (def.map(|def| def.id), term))
                {
                    return value;
                }
                self.game.rules.terms[term].total(def.and_then(|def| def.term(term)).map(own).into_iter())
            }
            MoveValue::Field(MoveField::Hits) => def.map_or(0.0, |def| own(&def.hits).max(1.0)),
            MoveValue::Field(MoveField::Streak) => {
                self.fleeting(def.zip(frame[Role::User]).map_or(0, |(def, user)| self.streak(user, def)))
            }
            MoveValue::Field(field) => match part {
                Some(part) => self.eval(&Expr::Move(field), &self.of_part(part, frame), randomness),
                None => self.eval(&Expr::Move(field), frame, randomness),
            },
        }
    }
}

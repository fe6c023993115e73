//! Walks one formula with intervals for values, keeping what its earlier tests have shown.

use tiltyard_game::vocabulary::{Function, Place, Purity, Role, Type};
use tiltyard_syntax::formula::{Binary, Unary};
use tiltyard_syntax::source::Span;

use super::bounds::{Bounds, LocalBounds};
use super::moments::JUST_HURT;
use super::shares::share;
use super::{Findings, Interval, Reason, Settled};
use crate::check::{Meaning, Typed};

/// The most that is remembered at once, and the most nodes in anything remembered, which keep the
/// walk linear.
const MAX_FACTS: usize = 16;
const MAX_FACT_NODES: usize = 16;

/// What a test that has come out one way says of some value.
struct Fact<'a> {
    about: &'a Typed,
    is: Known<'a>,
    from: Span,
}

#[derive(Clone, Copy)]
enum Known<'a> {
    Within(Interval),
    Text(&'a str),
}

pub struct Walk<'a, 'b> {
    bounds: &'b Bounds<'b>,
    around: LocalBounds<'b>,
    facts: Vec<Fact<'a>>,
    /// The test behind the last fact that was used.
    used_fact: Option<Span>,
    /// Set while an operand is looked at again, when nothing is reported or assumed.
    quiet: bool,
    /// Whether the bounds of the moment are used.
    is_at_the_moment: bool,
    /// The reason for the last of those that was used.
    used_moment: Option<&'static str>,
    /// Whether the test stands under an odd number of `!`.
    is_negated: bool,
    found: Findings<'a>,
}

impl<'a, 'b> Walk<'a, 'b> {
    pub fn new(bounds: &'b Bounds<'b>, around: LocalBounds<'b>) -> Self {
        let found = Findings {
            range: Interval::ANY,
            outcomes: Vec::new(),
            settled: None,
            zero_divisions: Vec::new(),
        };
        Self {
            bounds,
            around,
            facts: Vec::new(),
            used_fact: None,
            quiet: false,
            is_at_the_moment: false,
            used_moment: None,
            is_negated: false,
            found,
        }
    }

    /// Uses the bounds of the moment too, and reports only the tests that cannot pass.
    pub fn at_that_moment(self) -> Self {
        Self { is_at_the_moment: true, ..self }
    }

    pub fn run(mut self, formula: &'a Typed, is_condition: bool) -> Findings<'a> {
        self.found.range =
            if is_condition { Interval::of_truth(self.test(formula)) } else { self.outcome(formula) };
        self.found
    }

    fn outcome(&mut self, typed: &'a Typed) -> Interval {
        if let Meaning::If(parts) = &typed.meaning {
            return self.conditional(parts, Self::outcome);
        }
        let range = self.range(typed);
        self.found.outcomes.push((typed, range));
        range
    }

    fn conditional(
        &mut self,
        [condition, yes, no]: &'a [Typed; 3],
        branch: fn(&mut Self, &'a Typed) -> Interval,
    ) -> Interval {
        let result = self.test(condition);
        let [yes, no] = [(true, yes), (false, no)]
            .map(|(way, value)| self.assuming(condition, way, |walk| branch(walk, value)));
        result.map_or(yes.hull(no), |result| if result { yes } else { no })
    }

    /// A value that is used as a condition.
    fn test(&mut self, typed: &'a Typed) -> Option<bool> {
        self.used_moment = None;
        let outer = self.used_fact.take();
        let range = self.range(typed);
        // Operators have reported their own parts, and a bare literal is constant on purpose.
        let is_leaf = !matches!(typed.meaning, Meaning::Unary(Unary::Not, _))
            && !matches!(typed.meaning, Meaning::Binary(op, _) if op.gives_truth());
        if is_leaf && typed.literal().is_none() {
            self.settle(typed, range.truth(), (typed.span, range));
        }
        self.used_fact = self.used_fact.or(outer);
        range.truth()
    }

    fn settle(&mut self, test: &'a Typed, result: Option<bool>, (operand, range): (Span, Interval)) {
        let reason = match self.used_moment.take() {
            Some(fact) if result == Some(self.is_negated) => Reason::Fact(fact),
            _ if self.is_at_the_moment => return,
            _ => self.used_fact.map_or(Reason::Bounds(operand, range), Reason::Earlier),
        };
        self.settle_by(test, result, reason);
    }

    fn settle_by(&mut self, test: &'a Typed, result: Option<bool>, reason: Reason) {
        if let (Some(result), false, None) = (result, self.quiet, &self.found.settled) {
            self.found.settled = Some(Settled { test, result, reason });
        }
    }

    fn range(&mut self, typed: &'a Typed) -> Interval {
        let mut range = match &typed.meaning {
            Meaning::Number(value) => return Interval::exactly(*value),
            Meaning::Unary(Unary::Plus, operand) => self.range(operand),
            Meaning::Unary(Unary::Minus, operand) => self.range(operand).negated(),
            Meaning::Unary(Unary::Not, operand) => {
                self.is_negated = !self.is_negated;
                let result = self.test(operand);
                self.is_negated = !self.is_negated;
                Interval::of_truth(result.map(|result| !result))
            }
            Meaning::Binary(operator, operands) => self.binary(typed, *operator, operands),
            Meaning::If(parts) => self.conditional(parts, Self::range),
            Meaning::Call(function, arguments) if function.signature().purity != Purity::ReadsBattle => {
                self.call(*function, arguments)
            }
            Meaning::Call(Function::SameSide, monsters)
                if let [one, other] = &monsters[..]
                    && is_same(self.around.place, one, other) =>
            {
                self.settle_by(typed, Some(true), Reason::Fact("both are the same monster here"));
                Interval::exactly(1.0)
            }
            Meaning::Call(..) if let Some(from) = self.excluded_by(typed) => {
                self.used_fact = Some(from);
                Interval::exactly(0.0)
            }
            _ => self.bounds.of(typed, &self.around),
        };
        if self.is_at_the_moment
            && let Some((narrower, why)) = self.bounds.moments.bounds(typed, &self.around)
        {
            (range, self.used_moment) = (range.within(narrower), Some(why));
        }
        for fact in self.facts.iter().filter(|fact| is_same(self.around.place, fact.about, typed)) {
            if let Known::Within(known) = fact.is
                && range.within(known) != range
            {
                (range, self.used_fact) = (range.within(known), Some(fact.from));
            }
        }
        range
    }

    /// The earlier test that has found what cannot be had together with what this call asks for.
    fn excluded_by(&self, call: &Typed) -> Option<Span> {
        let is_of_same_monster = |other: &Typed| {
            let mut arguments = call.children().iter().zip(other.children());
            arguments.all(|(one, other)| one.ty != Type::Monster || is_same(self.around.place, one, other))
        };
        let excludes = |fact: &&Fact| {
            matches!(fact.is, Known::Within(known) if known.truth() == Some(true))
                && self.bounds.exclude_each_other(fact.about, call)
                && is_of_same_monster(fact.about)
        };
        self.facts.iter().find(excludes).map(|fact| fact.from)
    }

    /// Two values as shares of one whole, such as one monster's maximum HP, and the limit that the whole sets.
    fn shares(&self, left: &Typed, right: &Typed) -> Option<(Interval, Interval, &'static str)> {
        let place = self.around.place;
        let one = share(left, place)?;
        // `maxHp == 0` asks whether the monster is absent.
        if right.literal() == Some(0.0) && one.range.truth().is_none() {
            return Some((one.range, Interval::exactly(0.0), one.whole.limit()));
        }
        let other = share(right, place).filter(|other| other.whole == one.whole)?;
        if self.is_at_the_moment && self.bounds.moments.has_just_lost_hp(left, place) {
            return Some((Interval::new(0.0, 1f64.next_down()), other.range, JUST_HURT));
        }
        Some((one.range, other.range, one.whole.limit()))
    }

    fn binary(&mut self, typed: &'a Typed, operator: Binary, [left, right]: &'a [Typed; 2]) -> Interval {
        if matches!(operator, Binary::And | Binary::Or) {
            let goes_on = operator == Binary::And;
            let first = self.side(left, right, goes_on);
            let second = self.assuming(left, goes_on, |walk| walk.side(right, left, goes_on));
            // In `turn == 1 || 2` the number is not constant on purpose: its comparison has been left out.
            if let (Some(value), Meaning::Binary(..), true) =
                (right.literal(), &left.meaning, right.ty != Type::Truth)
            {
                self.settle(right, second, (right.span, Interval::exactly(value)));
            }
            let stops = first == Some(!goes_on) || second == Some(!goes_on);
            return Interval::of_truth(if stops { Some(!goes_on) } else { first.and(second) });
        }
        if operator.gives_truth() {
            return Interval::of_truth(self.comparison(typed, operator, left, right));
        }
        let (dividend, divisor) = (self.range(left), self.range(right));
        if matches!(operator, Binary::Divide | Binary::Remainder)
            && divisor.single() == Some(0.0)
            && !self.quiet
        {
            self.found.zero_divisions.push(typed);
            // What follows from a result of 0 is the same mistake.
            return Interval::ANY;
        }
        let range = dividend.arithmetic(operator, divisor);
        if operator == Binary::Divide
            && let Some((part, whole, _)) = self.shares(left, right)
            && whole.single().is_some()
        {
            // The monster may be absent, and then the quotient is 0.
            return range.within(part.arithmetic(operator, whole).hull(Interval::exactly(0.0)));
        }
        range
    }

    /// One side of `&&` or `||`. A range that is written in full, as in `turn >= 1 && turn <= 5`, may
    /// end where its variable does.
    fn side(&mut self, typed: &'a Typed, other: &Typed, is_and: bool) -> Option<bool> {
        let result = self.test(typed);
        if let (Meaning::Binary(operator, these), Meaning::Binary(_, those), true) =
            (&typed.meaning, &other.meaning, is_and)
        {
            let range = self.bounds.of(&these[0], &self.around);
            let ends = [(Binary::GreaterOrEqual, Some(range.low)), (Binary::LessOrEqual, Some(range.high))];
            if ends.contains(&(*operator, these[1].literal()))
                && is_same(self.around.place, &these[0], &those[0])
            {
                self.found.settled.take_if(|settled| settled.test.span == typed.span);
            }
        }
        result
    }

    fn comparison(
        &mut self,
        typed: &'a Typed,
        operator: Binary,
        left: &'a Typed,
        right: &'a Typed,
    ) -> Option<bool> {
        let outer = self.used_fact.take();
        let (one, other) = (self.range(left), self.range(right));
        let (place, mut known) = (self.around.place, None);
        let mut result = match text_test(left, right) {
            Some((subject, text)) => {
                self.is_text(subject, text).map(|equal| equal == (operator == Binary::Equal))
            }
            None if is_same(place, left, right) => {
                known = Some("both sides are the same here");
                Interval::exactly(0.0).compare(operator, Interval::exactly(0.0))
            }
            None if left.ty.is_numeric() && right.ty.is_numeric() => {
                one.compare(operator, other).or_else(|| {
                    let (one, other, limit) = self.shares(left, right)?;
                    known = Some(limit);
                    one.compare(operator, other)
                })
            }
            None => None,
        };
        if let Some(fact) = known.filter(|_| !self.is_at_the_moment || result == Some(self.is_negated)) {
            self.settle_by(typed, result, Reason::Fact(fact));
        }
        if let Some(fact) = self
            .facts
            .iter()
            .find(|fact| result.is_none() && is_opposite_or_same(place, fact.about, typed).is_some())
            && let (Known::Within(known), Some(same)) =
                (fact.is, is_opposite_or_same(place, fact.about, typed))
        {
            (result, self.used_fact) = (known.truth().map(|truth| truth == same), Some(fact.from));
        }
        self.settle(
            typed,
            result,
            if left.literal().is_some() { (right.span, other) } else { (left.span, one) },
        );
        self.used_fact = self.used_fact.or(outer);
        result
    }

    fn is_text(&mut self, subject: &Typed, text: &str) -> Option<bool> {
        self.facts.iter().find_map(|fact| match fact.is {
            Known::Text(known) if is_same(self.around.place, fact.about, subject) => {
                self.used_fact = Some(fact.from);
                Some(known == text)
            }
            _ => None,
        })
    }

    fn call(&mut self, function: Function, arguments: &'a [Typed]) -> Interval {
        let ranges: Vec<_> = arguments.iter().map(|argument| self.range(argument)).collect();
        let combined = |function| ranges.iter().copied().reduce(|all, next| all.pairwise(next, function));
        match (function, &ranges[..]) {
            (Function::Min, _) => combined(f64::min).unwrap_or(Interval::ANY),
            (Function::Max, _) => combined(f64::max).unwrap_or(Interval::ANY),
            (Function::Floor, [x]) => x.rounded(f64::floor),
            (Function::Ceil, [x]) => x.rounded(f64::ceil),
            (Function::Round, [x]) => x.rounded(|x| (x + 0.5).floor()),
            (Function::Abs, [x]) => x.pairwise(x.negated(), f64::max).within(Interval::at_least(0.0)),
            (Function::Sqrt, [x]) => x.map(|x| x.max(0.0).sqrt()),
            (Function::Pow, [base, exponent]) => base.arithmetic(Binary::Power, *exponent),
            (Function::Clamp, [x, low, high]) if low.high <= high.low => {
                x.pairwise(*low, f64::max).pairwise(*high, f64::min)
            }
            (Function::Pick, [_, first, rest @ ..]) => rest.iter().fold(*first, |all, &next| all.hull(next)),
            (Function::Random, []) => Interval::new(0.0, 1f64.next_down()),
            (Function::Random, [a, b]) => Interval { whole: false, ..a.hull(*b) },
            (Function::Randint, [a, b]) => Interval::wholes(a.hull(*b).low.ceil(), a.hull(*b).high.ceil()),
            (Function::Chance, [percent]) => Interval::of_truth(
                (percent.high <= 0.0 || percent.low >= 100.0).then_some(percent.high > 0.0),
            ),
            _ => Interval::ANY,
        }
    }

    /// Looks at something that is reached only when `test` has come out as `result`.
    fn assuming<T>(&mut self, test: &'a Typed, result: bool, look: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.facts.len();
        if !self.quiet {
            let mut steps = MAX_FACTS;
            self.assume(test, result, &mut steps);
        }
        let seen = look(self);
        self.facts.truncate(before);
        seen
    }

    fn assume(&mut self, test: &'a Typed, result: bool, steps: &mut usize) {
        if *steps == 0 || self.facts.len() >= MAX_FACTS {
            return;
        }
        *steps -= 1;
        match &test.meaning {
            Meaning::Unary(Unary::Not, operand) => return self.assume(operand, !result, steps),
            Meaning::Binary(operator @ (Binary::And | Binary::Or), operands)
                if result == (*operator == Binary::And) =>
            {
                return operands.iter().rev().for_each(|operand| self.assume(operand, result, steps));
            }
            _ if test.nodes().nth(MAX_FACT_NODES).is_some() => return,
            Meaning::Binary(operator, operands) if let Some(opposite) = opposite(*operator) => {
                self.assume_relation(test.span, if result { *operator } else { opposite }, operands);
            }
            _ => {}
        }
        if test.ty == Type::Truth || !result {
            self.facts.push(Fact {
                about: test,
                is: Known::Within(Interval::of_truth(Some(result))),
                from: test.span,
            });
        }
    }

    fn assume_relation(&mut self, from: Span, operator: Binary, [left, right]: &'a [Typed; 2]) {
        if let Some((about, text)) = text_test(left, right) {
            self.facts.extend((operator == Binary::Equal).then_some(Fact {
                about,
                is: Known::Text(text),
                from,
            }));
            return;
        }
        let used = (self.used_fact, self.used_moment);
        self.quiet = true;
        let (one, other) = (self.range(left), self.range(right));
        (self.quiet, (self.used_fact, self.used_moment)) = (false, used);
        self.facts.push(Fact { about: left, is: Known::Within(other.satisfying(operator)), from });
        self.facts.push(Fact { about: right, is: Known::Within(one.satisfying(mirrored(operator))), from });
    }
}

/// The comparison that holds when this one does not.
fn opposite(operator: Binary) -> Option<Binary> {
    use Binary::*;
    let pairs = [(Less, GreaterOrEqual), (Greater, LessOrEqual), (Equal, NotEqual)];
    pairs
        .into_iter()
        .flat_map(|(one, other)| [(one, other), (other, one)])
        .find(|pair| pair.0 == operator)
        .map(|pair| pair.1)
}

/// The comparison with its sides exchanged.
fn mirrored(operator: Binary) -> Binary {
    match operator {
        Binary::Less => Binary::Greater,
        Binary::LessOrEqual => Binary::GreaterOrEqual,
        Binary::Greater => Binary::Less,
        Binary::GreaterOrEqual => Binary::LessOrEqual,
        other => other,
    }
}

/// The two sides of a comparison with a text literal: what is tested, and the text.
fn text_test<'a>(left: &'a Typed, right: &'a Typed) -> Option<(&'a Typed, &'a str)> {
    match (&left.meaning, &right.meaning) {
        (_, Meaning::Text(text)) => Some((left, text)),
        (Meaning::Text(text), _) => Some((right, text)),
        _ => None,
    }
}

/// True for the same comparison of the same values, false for its opposite.
fn is_opposite_or_same(place: Place, one: &Typed, other: &Typed) -> Option<bool> {
    let (Meaning::Binary(first, these), Meaning::Binary(second, those)) = (&one.meaning, &other.meaning)
    else {
        return None;
    };
    let same_operands = is_same(place, &these[0], &those[0]) && is_same(place, &these[1], &those[1]);
    (same_operands && (first == second || opposite(*first) == Some(*second))).then_some(first == second)
}

/// Whether two formulas always have the same value, as they are written alike and roll no dice.
fn is_same(place: Place, one: &Typed, other: &Typed) -> bool {
    let plain = |role: &Role| place.plain_role(*role);
    let same_head = match (&one.meaning, &other.meaning) {
        (Meaning::Number(a), Meaning::Number(b)) => a == b,
        (Meaning::Text(a), Meaning::Text(b)) => a == b,
        (Meaning::Variable(a), Meaning::Variable(b)) => a == b,
        (Meaning::Monster(a), Meaning::Monster(b)) => plain(a) == plain(b),
        (Meaning::MonsterField(a, x), Meaning::MonsterField(b, y)) => (plain(a), x) == (plain(b), y),
        (Meaning::Stat(a, x, i), Meaning::Stat(b, y, j)) => (plain(a), x, i) == (plain(b), y, j),
        (Meaning::MoveField(a), Meaning::MoveField(b)) => a == b,
        (Meaning::Unary(a, _), Meaning::Unary(b, _)) => a == b,
        (Meaning::Binary(a, _), Meaning::Binary(b, _)) => a == b,
        (Meaning::Call(a, _), Meaning::Call(b, _)) => a == b && a.signature().purity != Purity::RollsDice,
        _ => false,
    };
    let (these, those) = (one.children(), other.children());
    same_head
        && these.len() == those.len()
        && these.iter().zip(those).all(|(one, other)| is_same(place, one, other))
}

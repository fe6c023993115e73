//! Precedence climbing, with recovery and the limits on depth.

use std::ops::Range;

use super::lexer::{Token, token_at};
use super::{Binary, Expr, ExprKind, MAX_HEIGHT, MAX_NESTING, Part, Unary};
use crate::diagnostic::{Diagnostic, Diagnostics, Quoting, Rule, quoted};
use crate::json::StringSpans;
use crate::source::Span;

/// Arithmetic on literals may be any length, so past this height it is replaced by its value.
const COLLAPSE_HEIGHT: usize = 32;

pub fn parse(text: &str, spans: &StringSpans, diagnostics: &mut Diagnostics) -> Expr {
    let (token, range) = token_at(text, 0);
    let mut parser = Parser {
        text,
        spans,
        diagnostics,
        token,
        range,
        end: 0,
        nesting: 0,
        failed: false,
        abandoned: false,
    };
    let mut tree = parser.conditional();
    if parser.token != Token::End {
        parser.unexpected("an operator");
        tree = tree.fragment();
    }
    if parser.abandoned { Expr { span: spans.whole(), kind: ExprKind::Error } } else { tree.expr }
}

struct Tree {
    expr: Expr,
    height: usize,
    /// The value, if the tree is arithmetic on literals alone.
    literal: Option<f64>,
}

impl Tree {
    fn leaf(span: Span, kind: ExprKind) -> Self {
        let literal = if let ExprKind::Number(value) = kind { Some(value) } else { None };
        Self { expr: Expr { span, kind }, height: 1, literal }
    }

    fn fragment(self) -> Self {
        let expr = Expr { span: self.expr.span, kind: ExprKind::Fragment(Box::new(self.expr)) };
        Self { expr, height: self.height + 1, literal: None }
    }

    fn counted_height(&self) -> usize {
        if self.literal.is_some() { 1 } else { self.height }
    }
}

struct Parser<'a> {
    text: &'a str,
    spans: &'a StringSpans,
    diagnostics: &'a mut Diagnostics,
    token: Token,
    range: Range<usize>,
    /// Where the last token taken ends.
    end: usize,
    nesting: usize,
    /// After one unexpected token, more of them are noise.
    failed: bool,
    /// A limit was passed.
    abandoned: bool,
}

impl Parser<'_> {
    fn nested(&mut self, rule: fn(&mut Self) -> Tree) -> Tree {
        if self.nesting == MAX_NESTING {
            return self.abandon(format!("this formula nests deeper than the limit of {MAX_NESTING} levels"));
        }
        self.nesting += 1;
        let tree = rule(self);
        self.nesting -= 1;
        tree
    }

    fn conditional(&mut self) -> Tree {
        let start = self.range.start;
        let condition = self.binary(0);
        if !self.take('?') {
            return condition;
        }
        let yes = self.nested(Self::conditional);
        if !self.take(':') {
            self.unexpected("`:` and the value for a false condition");
        }
        let no = self.nested(Self::conditional);
        let below = condition.counted_height().max(yes.counted_height()).max(no.counted_height());
        self.branch(start, below, ExprKind::Conditional(Box::new([condition.expr, yes.expr, no.expr])))
    }

    fn binary(&mut self, floor: u8) -> Tree {
        let start = self.range.start;
        let mut left = self.unary();
        while let Some(operator) = self.take_operator(floor) {
            let right = self.binary(operator.precedence());
            left = self.join(start, operator, left, right);
        }
        left
    }

    fn unary(&mut self) -> Tree {
        let start = self.range.start;
        let operator = match self.token {
            Token::Operator(Binary::Subtract) => Unary::Minus,
            Token::Operator(Binary::Add) => Unary::Plus,
            Token::Mark('!') => Unary::Not,
            _ => return self.power(),
        };
        self.advance();
        let Tree { expr, height, literal } = self.nested(Self::unary);
        let kind = ExprKind::Unary(operator, Box::new(expr));
        match literal {
            Some(value) => self.literal(start, height, kind, operator.apply(value)),
            None => self.branch(start, height, kind),
        }
    }

    fn power(&mut self) -> Tree {
        let start = self.range.start;
        let base = self.primary();
        if self.take_operator(Binary::Power.precedence() - 1).is_none() {
            return base;
        }
        let exponent = self.nested(Self::unary);
        self.join(start, Binary::Power, base, exponent)
    }

    fn primary(&mut self) -> Tree {
        let (range, span) = (self.range.clone(), self.here());
        let kind = match &mut self.token {
            Token::Number(value) => ExprKind::Number(*value),
            Token::Text(text) => ExprKind::Text(std::mem::take(text)),
            Token::Name => {
                self.advance();
                return self.name(range);
            }
            Token::Mark('(') => {
                self.advance();
                let inner = self.nested(Self::conditional);
                return if self.close(span) { inner } else { inner.fragment() };
            }
            Token::Invalid(_) => {
                self.unexpected("a value");
                ExprKind::Error
            }
            _ => {
                self.unexpected("a value");
                return Tree::leaf(span, ExprKind::Error);
            }
        };
        self.advance();
        Tree::leaf(span, kind)
    }

    fn name(&mut self, range: Range<usize>) -> Tree {
        let (text, span, opening) = (&self.text[range.clone()], self.spans.span(range.clone()), self.here());
        if self.take('(') {
            return self.call(range.start, Part { span, text: text.into() }, opening);
        }
        let parts = text.split('.').scan(range.start, |at, part| {
            let span = self.spans.span(*at..*at + part.len());
            *at += part.len() + 1;
            Some(Part { span, text: part.into() })
        });
        let kind = match text {
            "true" => ExprKind::Bool(true),
            "false" => ExprKind::Bool(false),
            _ => ExprKind::Path(parts.collect()),
        };
        Tree::leaf(span, kind)
    }

    fn call(&mut self, start: usize, name: Part, opening: Span) -> Tree {
        let (mut arguments, mut below) = (Vec::new(), 0);
        let mut more = self.token != Token::Mark(')');
        while more {
            let argument = self.nested(Self::conditional);
            below = below.max(argument.counted_height());
            arguments.push(argument.expr);
            more = self.take(',');
        }
        if !self.close(opening) {
            // Stands for the arguments that may be missing, so that their count is not judged.
            arguments.push(Expr { span: opening, kind: ExprKind::Error });
        }
        self.branch(start, below, ExprKind::Call(name, arguments))
    }

    fn join(&mut self, start: usize, operator: Binary, left: Tree, right: Tree) -> Tree {
        let literals = left.literal.zip(right.literal);
        let below = match literals {
            Some(_) => left.height.max(right.height),
            None => left.counted_height().max(right.counted_height()),
        };
        let kind = ExprKind::Binary(operator, Box::new([left.expr, right.expr]));
        match literals {
            Some((left, right)) => self.literal(start, below, kind, operator.apply(left, right)),
            None => self.branch(start, below, kind),
        }
    }

    fn literal(&self, start: usize, below: usize, kind: ExprKind, value: f64) -> Tree {
        let span = self.since(start);
        if below == COLLAPSE_HEIGHT {
            return Tree::leaf(span, ExprKind::Number(value));
        }
        Tree { expr: Expr { span, kind }, height: below + 1, literal: Some(value) }
    }

    fn branch(&mut self, start: usize, below: usize, kind: ExprKind) -> Tree {
        if below >= MAX_HEIGHT {
            return self.abandon(format!("this formula's tree is deeper than the limit of {MAX_HEIGHT}"));
        }
        Tree { expr: Expr { span: self.since(start), kind }, height: below + 1, literal: None }
    }

    /// Takes a binary operator that binds more tightly than `floor`.
    fn take_operator(&mut self, floor: u8) -> Option<Binary> {
        let found = &self.text[self.range.clone()];
        let (operator, mistyped) = match (&self.token, found) {
            (&Token::Operator(operator), _) => (operator, false),
            (&Token::Mistyped(operator), _) => (operator, true),
            (Token::Name, "and" | "AND") => (Binary::And, true),
            (Token::Name, "or" | "OR") => (Binary::Or, true),
            _ => return None,
        };
        if operator.precedence() <= floor {
            return None;
        }
        if mistyped {
            let message = format!("{} is not an operator", quoted(found));
            let error = Diagnostic::new(Rule::FormulaSyntax, self.here(), message);
            self.diagnostics.push(error.correct(Some(operator.symbol()), Quoting::Bare, true));
        }
        self.advance();
        Some(operator)
    }

    fn close(&mut self, opening: Span) -> bool {
        let closed = self.take(')');
        if !closed && self.token == Token::End {
            self.fail(Diagnostic::new(Rule::FormulaSyntax, opening, "this `(` is never closed"));
        } else if !closed {
            self.unexpected("an operator or `)`");
        }
        closed
    }

    fn unexpected(&mut self, expected: &str) {
        let found = quoted(&self.text[self.range.clone()]);
        let (span, message) = match self.token {
            Token::End if self.end == 0 => (self.spans.whole(), "this formula is empty".into()),
            Token::End => {
                let last = self.text.floor_char_boundary(self.end - 1)..self.end;
                (self.spans.span(last), format!("the formula ends where {expected} should follow"))
            }
            Token::Invalid(fault) => (self.here(), format!("{found} {fault}")),
            _ => (self.here(), format!("expected {expected}, found {found}")),
        };
        let is_percent = self.token == Token::End && self.text.trim_end().ends_with('%');
        let help =
            "`%` is the remainder: write a chance of 50% as `50`, and half of a bar as `self.maxHp / 2`";
        let help = is_percent.then(|| help.into());
        self.fail(Diagnostic { help, ..Diagnostic::new(Rule::FormulaSyntax, span, message) });
    }

    fn abandon(&mut self, message: String) -> Tree {
        let here = self.here();
        self.fail(Diagnostic::new(Rule::NestingTooDeep, here, message));
        self.abandoned = true;
        (self.token, self.range) = token_at(self.text, self.text.len());
        Tree::leaf(here, ExprKind::Error)
    }

    fn fail(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.failed, true) {
            self.diagnostics.push(error);
        }
    }

    fn take(&mut self, mark: char) -> bool {
        let found = self.token == Token::Mark(mark);
        if found {
            self.advance();
        }
        found
    }

    fn advance(&mut self) {
        self.end = self.range.end;
        (self.token, self.range) = token_at(self.text, self.end);
    }

    fn here(&self) -> Span {
        self.spans.span(self.range.clone())
    }

    fn since(&self, start: usize) -> Span {
        self.spans.span(start..self.end.max(start))
    }
}

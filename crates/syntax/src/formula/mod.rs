//! Formulas, as a tree whose spans point into the file that holds the formula's string.

mod lexer;
mod operator;
mod parser;

pub use lexer::{Token, token_at};
pub use operator::{Binary, Unary, divide, is_true, truth};
pub use parser::parse;

use crate::diagnostic::Diagnostics;
use crate::json::StringSpans;
use crate::source::{FileId, Span};

/// Groups, arguments, branches, prefix operators and exponents inside one another.
pub(crate) const MAX_NESTING: usize = 200;
/// The height of a tree, once arithmetic on literals alone is taken as one number.
pub(crate) const MAX_HEIGHT: usize = 500;

#[derive(Clone, Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(f64),
    Bool(bool),
    Text(String),
    /// The dot-joined parts of a name; never empty.
    Path(Vec<Part>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    /// The condition and the two branches.
    Conditional(Box<[Expr; 3]>),
    Call(Part, Vec<Expr>),
    /// What was read before an error. Its names can be checked, but its type says nothing.
    Fragment(Box<Expr>),
    Error,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub span: Span,
    pub text: String,
}

impl Expr {
    /// Every node, parents first, from left to right.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            let parts = match &node.kind {
                ExprKind::Unary(_, inner) | ExprKind::Fragment(inner) => std::slice::from_ref(&**inner),
                ExprKind::Binary(_, operands) => &operands[..],
                ExprKind::Conditional(parts) => &parts[..],
                ExprKind::Call(_, arguments) => arguments,
                _ => &[],
            };
            waiting.extend(parts.iter().rev());
            Some(node)
        })
    }
}

/// The tree of a formula that stands in no file. Its spans mean nothing.
pub fn tree_of(text: &str) -> Expr {
    parse(text, &StringSpans::unwritten(Span::new(FileId::NOWHERE, 0..0)), &mut Diagnostics::default())
}

/// The value of a formula that is one numeric literal with an optional minus. The format checks
/// the range of these, and of no other formula.
pub fn plain_constant(text: &str) -> Option<f64> {
    let text = text.trim();
    let (sign, digits) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest.trim_start()));
    match lexer::token_at(digits, 0) {
        (lexer::Token::Number(value), range) if range.end == digits.len() => Some(sign * value),
        _ => None,
    }
}

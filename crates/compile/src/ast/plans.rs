//! What a file of variants or of match-ups says.

use tiltyard_syntax::source::Span;

use super::Name;

#[derive(Debug)]
pub struct Variant {
    pub name: Name,
    pub edits: Vec<Name>,
}

#[derive(Debug)]
pub struct Matchup {
    pub span: Span,
    pub name: Option<Name>,
    pub teams: [Name; 2],
    pub ai: Option<Name>,
    pub fields: Vec<Name>,
}

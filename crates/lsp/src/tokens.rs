//! Semantic tokens, for the insides of formulas.

use lsp_types::{Position, SemanticToken, SemanticTokens, SemanticTokensResult, Uri};

use crate::formula::pieces;
use crate::setups::Setups;

/// In the order of [`Sort`](super::formula::Sort).
pub const LEGEND: [&str; 9] = [
    "parameter",
    "variable",
    "property",
    "enumMember",
    "function",
    "number",
    "string",
    "operator",
    "keyword",
];

pub fn tokens(setups: &Setups, uri: &Uri) -> Option<SemanticTokensResult> {
    let (document, mut last) = (setups.document(uri)?, Position::default());
    let formulas = document.setup.index().formulas.iter().filter(|(file, _)| *file == document.file);
    let data = formulas.flat_map(|(_, string)| pieces(document.text, string.clone())).map(|piece| {
        let range = document.lines.range(piece.range);
        let before = std::mem::replace(&mut last, range.start);
        SemanticToken {
            delta_line: range.start.line - before.line,
            delta_start: range.start.character
                - if range.start.line == before.line { before.character } else { 0 },
            length: range.end.character - range.start.character,
            token_type: piece.sort as u32,
            token_modifiers_bitset: 0,
        }
    });
    Some(SemanticTokens { result_id: None, data: data.collect() }.into())
}

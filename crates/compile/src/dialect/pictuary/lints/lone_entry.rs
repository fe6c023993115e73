//! A move or an ability whose file stands among those of monsters.

use std::collections::HashSet;

use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::{Sources, Span};

use crate::dialect::pictuary::Contents;

pub fn check(contents: &Contents, sources: &Sources) -> Vec<Diagnostic> {
    let folder = |span: Span| sources[span.file].name.rsplit_once('/').map_or("", |(folder, _)| folder);
    let of_monsters: HashSet<_> = contents.monsters.iter().map(|(_, monster)| folder(monster.span)).collect();
    let moves = contents.moves.iter().map(|(_, a_move)| (a_move.span, "a move", "moves"));
    let abilities = contents.abilities.iter().map(|(_, ability)| (ability.span, "an ability", "abilities"));
    let findings = moves.chain(abilities).filter(|&(span, ..)| of_monsters.contains(folder(span))).map(
        |(span, what, home)| {
            Diagnostic::new(
                Rule::LoneEntry,
                span.opening(),
                format!("this file is read as {what} and not as a monster, so it is not in the cast"),
            )
            .help(format!("if that is meant, move it to a folder `{home}`"))
        },
    );
    findings.collect()
}

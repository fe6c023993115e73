//! A species clause that no team can meet.

use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use super::{Context, Doc, Example};
use crate::ast::MaybeExt;

pub(super) const DOC: Doc = Doc {
    rule: Rule::TooFewSpecies,
    why: "Under the species clause a team's members all differ, so no team can be legal.",
    example: Some(Example {
        file: "Rules.json",
        bad: r#"{"team": {"min": 3, "speciesClause": true}}"#,
        good: r#"{"team": {"min": 1, "speciesClause": true}}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules() else { return };
    let species = cx.setup.species.len();
    if let (Some(clause), Some(min)) =
        (rules.species_clause.filter(|clause| clause.value), rules.team_min.value())
        && (1..min as usize).contains(&species)
        && cx.symbols.is_complete(Kind::Species)
    {
        let message = format!("a team needs {min} different species, and the game has {species}");
        let finding = Diagnostic::new(Rule::TooFewSpecies, clause.with_key(), message);
        cx.report(
            finding
                .related(rules.team_min.map(|setting| setting.with_key()), "the smallest team is set here"),
        );
    }
}

//! A species clause, or a rule set's bans, that no team can meet.

use std::collections::HashSet;

use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::{Context, Doc, Example};
use crate::ast::{MaybeExt, Rules, Ruleset};

pub(super) const DOC: Doc = Doc {
    rule: Rule::TooFewSpecies,
    why: "Under the species clause a team's members all differ, so no team can be legal. A rule set has only the species that it does not ban.",
    example: Some(Example {
        file: "Rules.json",
        bad: r#"{"team": {"min": 3, "speciesClause": true}}"#,
        good: r#"{"team": {"min": 1, "speciesClause": true}}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules() else { return };
    let species = cx.setup.species.iter().filter(|species| species.enemy_only.value() != Some(true)).count();
    if let Some(key) = cx.setup.species.first().and_then(|first| first.enemy_only).filter(|_| species == 0) {
        return cx.report(Diagnostic::new(
            Rule::TooFewSpecies,
            key.with_key(),
            "every species is an enemy only",
        ));
    }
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
    } else if cx.game_has_no_errors {
        rules.rulesets.iter().for_each(|ruleset| of_ruleset(cx, rules, ruleset));
    }
}

fn of_ruleset(cx: &mut Context, rules: &Rules, ruleset: &Ruleset) {
    let (bounds, Some(id)) = (rules.bounds(Some(ruleset)), &ruleset.entry.id) else { return };
    let banned = ruleset.bans.iter().filter(|(kind, _)| *kind == Kind::Species);
    let left =
        cx.setup.species.len().saturating_sub(banned.map(|(_, id)| &id.value).collect::<HashSet<_>>().len());
    let needed = bounds.min.value().filter(|_| bounds.species_clause.value() == Some(true)).unwrap_or(1);
    if left < needed as usize {
        let message =
            format!("the rule set {} leaves {left} species, and a team needs {needed}", quoted(&id.value));
        cx.report(Diagnostic::new(Rule::TooFewSpecies, id.span, message));
    }
}

//! Base stats that do not match the rules' stats.

use std::collections::HashSet;

use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{Diagnostic, Quoting, Rule, listed, quoted};

use super::{Context, Doc, Example};

pub(super) const DOC: Doc = Doc {
    rule: Rule::MissingBaseStat,
    why: "Every stat in the rules is worked out for every monster, so every species needs a base value for each that has no `base` of its own.",
    example: Some(Example {
        file: "Bakemons.json",
        bad: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50}, "moves": ["jab"]}"#,
        good: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["jab"]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    if !cx.symbols.is_complete(Kind::Stat) {
        return;
    }
    let stats = cx.symbols.ids(Kind::Stat);
    let usual = cx.rules().into_iter().flat_map(|rules| rules.stats.iter().zip(&rules.usual_bases));
    let usual: HashSet<_> =
        usual.filter(|(_, base)| base.is_some()).map(|(stat, _)| stat.id_text()).collect();
    for species in &cx.setup.species {
        let Some(key) = species.base_stats_key else { continue };
        let (known, extra): (Vec<_>, Vec<_>) = species
            .base_stats
            .iter()
            .map(|(stat, _)| stat)
            .partition(|stat| !cx.symbols.lacks(Kind::Stat, &stat.value));
        for stat in extra {
            let unknown =
                cx.symbols.unknown(Rule::UnknownKey, Kind::Stat, &stat.value, stat.span, Quoting::Json);
            let is_given = |id| known.len() == stats.len() || known.iter().any(|stat| stat.value == id);
            let would_repeat = cx.symbols.meant(Kind::Stat, &stat.value).is_some_and(is_given);
            cx.report(if would_repeat { unknown.fix(None) } else { unknown }.label("ignored"));
        }
        let covered = usual.len() + known.iter().filter(|stat| !usual.contains(&*stat.value)).count();
        if covered < stats.len() {
            let given: HashSet<_> = known.iter().map(|stat| stat.value.as_str()).collect();
            let some: Vec<_> = stats
                .iter()
                .copied()
                .filter(|stat| !given.contains(stat) && !usual.contains(stat))
                .take(10)
                .collect();
            let rest = stats.len() - covered - some.len();
            let more = if rest > 0 { format!(" and {rest} more") } else { String::new() };
            let message =
                format!("{} has no base value for {}{more}", quoted(species.entry.id_text()), listed(some));
            cx.report(Diagnostic::new(Rule::MissingBaseStat, key, message));
        }
    }
}

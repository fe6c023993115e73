//! A type, ability or move that a species lists twice.

use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule, quoted};

use super::{Context, Doc, Example, repeats};

pub(super) const DOC: Doc = Doc {
    rule: Rule::RepeatedEntry,
    why: "A repeated type has its multipliers counted twice, and a repeated ability is drawn twice as often. A repeated move or ban adds nothing, and is often a slip for another.",
    example: Some(Example {
        file: "Bakemons.json",
        bad: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["jab", "jab"]}"#,
        good: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["jab"]}"#,
    }),
    fix: Some("Removes the repeat: safe for a move or a ban, unsafe for a type or an ability."),
};

pub(super) fn check(cx: &mut Context) {
    for list in
        cx.setup.rulesets().iter().flat_map(|ruleset| ruleset.bans.chunk_by(|one, other| one.0 == other.0))
    {
        for (name, first) in repeats(list.iter().map(|(_, name)| name)) {
            let message = format!("the {} {} is banned twice", list[0].0.name(), quoted(&name.value));
            let repeat = Diagnostic::new(Rule::RepeatedEntry, name.span, message).label("this adds nothing");
            cx.report(
                repeat.related(first, "first listed here").fix(Fix::remove_item(name.span).safe_if(true)),
            );
        }
    }
    for species in &cx.setup.species {
        for (names, what, result) in [
            (&species.types, "type", "its multipliers count twice"),
            (&species.abilities, "ability", "random teams pick it twice as often"),
            (&species.moves, "move", "this adds nothing"),
        ] {
            for (name, first) in repeats(names) {
                let message = format!("the {what} {} is listed twice", quoted(&name.value));
                let repeat = Diagnostic::new(Rule::RepeatedEntry, name.span, message).label(result);
                let fix = Fix::remove_item(name.span).safe_if(what == "move");
                cx.report(repeat.related(first, "first listed here").fix(fix));
            }
        }
    }
}

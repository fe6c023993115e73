//! What follows in a battle from a key that nothing reads.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use super::squashed;

/// The first row that has a part of the key's name speaks for it.
const CONSEQUENCES: &[(&str, &str)] = &[
    (
        "chance probability",
        "it is never rolled, so what it stands for happens every time, or as a block's own `chance` says",
    ),
    ("description comment note flavor flavour lore", "it is only text, so no battle changes"),
    ("duration turns", "how long each effect lasts does not change"),
    ("cooldown recharge", "the move can be used again at once"),
    ("threshold", "low HP is still under 25%, and high HP over 75%"),
    ("once limit times uses maxstacks", "there is no such limit"),
    ("condition require trigger event when unless", "nothing waits for it or tests it"),
    ("recoil", "the user takes no recoil from it; that needs a `damage` block with the formula `recoil`"),
    ("drain", "the user regains nothing by it; that needs a `damage` block with the formula `drain`"),
    ("crit", "critical hits come as often as usual"),
    ("hits", "the number of hits does not change"),
    ("target", "each block goes by its own `target`"),
    ("evasion evasiveness", "there is no such stat, so moves hit as often as before"),
    ("ignore bypass pierc", "nothing is ignored or bypassed"),
    ("type", "no type is given or tested by it"),
    ("value amount multiplier power percent", "no amount changes by it"),
];

/// Adds it to a finding about an unknown key in `text`.
pub fn with_consequence(mut finding: Diagnostic, text: &str) -> Diagnostic {
    if finding.rule == Rule::UnknownKey {
        let key = squashed(&text[finding.span.range()]);
        let row = CONSEQUENCES.iter().find(|(parts, _)| parts.split(' ').any(|part| key.contains(part)));
        let consequence =
            row.map_or("the battle runs as if it were not there", |&(_, consequence)| consequence);
        finding.message = format!("{}: {consequence}", finding.message);
    }
    finding
}

//! The documentation of the rules that the hexarena front end reports. Each takes several books to show.

use tiltyard_syntax::diagnostic::Rule;

use crate::check::Doc;

const fn doc(rule: Rule, why: &'static str) -> Doc {
    Doc { rule, why, example: None, fix: None }
}

pub(super) const DOCS: &[Doc] = &[
    doc(
        Rule::ElementChart,
        "Each of the eleven elements is in cycles, in mutual pairs or inert, and in only one of the three. A cycle has three or more, no two cycles disagree, and `advantage` is above `neutral`, which is above `disadvantage`.",
    ),
    doc(
        Rule::OverBudget,
        "The limits in `progression.json` hold for every stage and archetype at all 60 levels, and for a roster's inline units. Effective health is `hp` over the share of damage that `defense` lets through. `tiltyard show character ID` gives what each stage spends.",
    ),
    doc(
        Rule::CannotCarry,
        "A carrier needs a skill's element, unless that is `neutral`, and must match every list under its `restrict`. A summon cannot summon. An archetype is for anybody, so it cannot hold a skill that is restricted to a species or a character, or need three elements. `tiltyard show skill ID` says who may carry one.",
    ),
    doc(
        Rule::DigitInFlavour,
        "A figure in a `flavour`, or in a build's `name` or `intent`, goes stale when the numbers are tuned. `tiltyard show` works the figures out.",
    ),
    doc(
        Rule::InvalidImage,
        "The books travel with their art, so a path cannot be absolute, hold `..` or use a backslash.",
    ),
    doc(
        Rule::BalanceBound,
        "At attack 800 and defence 400, a detonate may deal twice what its plain strikes and the consumed status would: a dot's ticks, or the extra damage that a plain attack does while a debuff lasts. One stack may not arc for more than the strike's own power. A skill that spends every stack may not chain, pay more for a stack than one that spends a few, or be ready again as soon. What a trait grants all the time may take a stage to 120% of the budget. `block` may stack to `max_block_charges`.",
    ),
    doc(
        Rule::ShortReach,
        "Range counts occupied ranks, so such a character can do nothing about the ranks behind until the first is dead.",
    ),
    doc(
        Rule::NotSimulated,
        "The game has gained keys since the revision that tiltyard follows: a trait's `renews` and `spares`, a summon's `splits`, a bonus's `value` and the axis `column`. Battles run as if they were not there. Any other new key is an `unknown-key`.",
    ),
];

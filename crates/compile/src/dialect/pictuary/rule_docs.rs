//! The documentation of the rules that the Pictuary front end reports.

use tiltyard_syntax::diagnostic::Rule;

use crate::check::{Doc, Example};

/// An example is a lone move, which tests put in a folder of its own.
const fn lone(bad: &'static str, good: &'static str) -> Option<Example> {
    Some(Example { file: "move.json", bad, good })
}

pub(super) const DOCS: &[Doc] = &[
    Doc {
        rule: Rule::SkippedBlock,
        why: "tiltyard skips a block that has an unknown word, lacks a key that it needs, or has a condition that can never be true there. The monster fights without it, and every result says so. A status or a field effect of your own can be defined in a `Statuses.json` or a `Fields.json` beside the monsters.",
        example: lone(
            r#"{"name": "Hex", "pp": 5, "effects": [{"type": "applyStatus", "status": "cursed"}]}"#,
            r#"{"name": "Hex", "pp": 5, "effects": [{"type": "applyStatus", "status": "confuse"}]}"#,
        ),
        fix: Some("Unsafe: puts in the nearest known word, if there is one."),
    },
    Doc {
        rule: Rule::ReadAsMeant,
        why: "A generator wraps its JSON, spells a word in another way, puts a number in quotes, or writes a block that would do the opposite of what it is for. Where that has one plain reading, tiltyard runs the reading and says so, since the game that the file is for may not.",
        example: lone(
            r#"{"name": "Sip", "power": 40, "effects": [{"type": "damage"}, {"type": "damage", "formula": "drain", "value": 0.5}]}"#,
            r#"{"name": "Sip", "power": 40, "effects": [{"type": "damage", "formula": "drain", "value": 0.5}]}"#,
        ),
        fix: Some(
            "Writes the reading into the file, where the format can say it. Safe for a spelling, a type of value or a wrapping.",
        ),
    },
    Doc {
        rule: Rule::DoubtfulBlock,
        why: "A block heals the opponent, harms its own side for nothing, repeats another, or names no event. That can be meant, or can be mended in more than one way, so it runs as the finding says.",
        example: lone(
            r#"{"name": "Mend", "pp": 5, "effects": [{"type": "heal", "target": "opponent", "value": 50}]}"#,
            r#"{"name": "Mend", "pp": 5, "effects": [{"type": "heal", "target": "self", "value": 50}]}"#,
        ),
        fix: Some("Unsafe: puts in the other target, or removes the repeat."),
    },
    Doc {
        rule: Rule::UndefinedName,
        why: "Another form of a status's name, or a name in another letter case, runs as what was meant. An unknown type is neutral in every match-up, and an unknown nature changes no stat.",
        example: lone(
            r#"{"name": "Chill", "pp": 5, "effects": [{"type": "applyStatus", "status": "frozen"}]}"#,
            r#"{"name": "Chill", "pp": 5, "effects": [{"type": "applyStatus", "status": "freeze"}]}"#,
        ),
        fix: Some("Puts in the known name. Safe if it already runs as that."),
    },
    Doc {
        rule: Rule::IdleBlock,
        why: "A chance or an amount of 0, a power or an accuracy that no block uses, a flag that is only a tag, contact on a move that is not physical, and a move or an ability without blocks all change nothing.",
        example: lone(
            r#"{"name": "Jab", "power": 40, "effects": [{"type": "damage"}, {"type": "heal", "value": 0}]}"#,
            r#"{"name": "Jab", "power": 40, "effects": [{"type": "damage"}, {"type": "heal", "value": 10}]}"#,
        ),
        fix: Some("Removes the block or the flag. Safe for the flag."),
    },
    Doc {
        rule: Rule::DamageGap,
        why: "A condition on a move's only damage is often meant for extra damage. `ifHighHp` is over 75% and `ifLowHp` under 25%, so they are not each other's opposites.",
        example: lone(
            r#"{"name": "Rage", "power": 40, "effects": [{"type": "damage", "condition": "ifHighHp"}, {"type": "damage", "condition": "ifLowHp"}]}"#,
            r#"{"name": "Rage", "power": 40, "effects": [{"type": "damage", "condition": "always"}, {"type": "damage", "condition": "ifLowHp"}]}"#,
        ),
        fix: Some("Unsafe: makes the `ifHighHp` block `always`. The other then adds to it."),
    },
    Doc {
        rule: Rule::UnsetWeather,
        why: "The format can ask about the weather, but defines none. Until a block or a start field sets one, only `--fields` brings it.",
        example: lone(
            r#"{"name": "Soak", "pp": 5, "effects": [{"type": "heal", "value": 30, "condition": "ifWeather:rain"}]}"#,
            r#"{"name": "Soak", "pp": 5, "effects": [{"type": "heal", "value": 30}]}"#,
        ),
        fix: None,
    },
    Doc {
        rule: Rule::NoDrawback,
        why: "The format asks that every strong move cost something. Strong is a power of 100 or more once its multipliers, mean hits and accuracy are counted. A drawback is a charge, a priority under 0, or a block that harms the user's side or helps the opponent. Few PP are none.",
        example: lone(
            r#"{"name": "Crush", "power": 130, "effects": [{"type": "damage"}]}"#,
            r#"{"name": "Crush", "power": 130, "effects": [{"type": "damage"}, {"type": "damage", "formula": "recoil", "value": 0.3}]}"#,
        ),
        fix: None,
    },
    Doc {
        rule: Rule::TierOutlier,
        why: "In a tier of four or more, a total of base stats is far out if it is over 20% and 3.5 deviations from the median. One stat is if it is over twice the median, and 5 deviations from it. A deviation is 1.48 times the median distance from the median, so outliers do not hide one another.",
        example: None,
        fix: None,
    },
    Doc {
        rule: Rule::StrayFile,
        why: "Every JSON file among the monsters is looked at. One with none of their keys may be a generator's failure, or may be something else altogether.",
        example: None,
        fix: Some("Unsafe: if a monster stands in one of the file's texts, makes that text the file."),
    },
    Doc {
        rule: Rule::LoneEntry,
        why: "A generator that was asked for a monster may write only a move. A move or an ability that is meant to stand alone belongs in a folder of its own, such as `moves/`.",
        example: None,
        fix: None,
    },
];

//! The documentation of the rules that the parsers, the reader, the type checker and the triage
//! report as they go.

use tiltyard_syntax::diagnostic::Rule;

use super::{Doc, Example};

pub(super) const DOCS: &[Doc] = &[
    Doc {
        rule: Rule::MissingFile,
        why: "A battle needs all four. Their names may be in any letter case.",
        example: None,
        fix: None,
    },
    Doc {
        rule: Rule::MissingOptionalFile,
        why: "A game may have no abilities or items, but a file that is missing may also have been misnamed. A file with `[]` in it says that there are none.",
        example: None,
        fix: None,
    },
    Doc {
        rule: Rule::FileNameCase,
        why: "tiltyard reads `moves.json` as `Moves.json` everywhere. The original engine does so only on Windows.",
        example: None,
        fix: None,
    },
    Doc {
        rule: Rule::FileTooLarge,
        why: "The limit is 64 MiB, far above any real game's.",
        example: None,
        fix: None,
    },
    Doc {
        rule: Rule::InvalidEncoding,
        why: "Text in another encoding cannot be read without guessing, and a guess could garble names without a word.",
        example: None,
        fix: None,
    },
    Doc {
        rule: Rule::JsonSyntax,
        why: "Comments and one trailing comma are allowed; otherwise a file is standard JSON. The rest of the file is still checked.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap" "category": "blow"}"#,
            good: r#"{"id": "zap", "category": "blow"}"#,
        }),
        fix: Some(
            "Safe: adds a missing comma, straightens quotes, quotes a bare key, and puts `True` in lower case.",
        ),
    },
    Doc {
        rule: Rule::NestingTooDeep,
        why: "JSON may nest 512 levels. A formula may nest 200 groups, and its tree may be 500 deep.",
        example: None,
        fix: None,
    },
    Doc {
        rule: Rule::RepeatedKey,
        why: "Programs disagree on which of the two counts, so neither does.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "power": 40, "power": 60}"#,
            good: r#"{"id": "zap", "category": "blow", "power": 60}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::MissingKey,
        why: "The key has no default.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "power": 40}"#,
            good: r#"{"id": "zap", "category": "blow", "power": 40}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::UnknownKey,
        why: "It is ignored, so a misspelt key silently leaves its default in force. `$schema` is allowed at the top of any file.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "acuracy": 90}"#,
            good: r#"{"id": "zap", "category": "blow", "accuracy": 90}"#,
        }),
        fix: Some("Unsafe: renames it to the nearest key, which then takes effect."),
    },
    Doc {
        rule: Rule::WrongType,
        why: "Nothing is converted: `\"5\"` is not a plain number, 1 is not `true`, and one id is not a list.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "pp": "10"}"#,
            good: r#"{"id": "zap", "category": "blow", "pp": 10}"#,
        }),
        fix: Some("Safe: adds or removes quotes or brackets, where that is all it takes."),
    },
    Doc {
        rule: Rule::UnknownChoice,
        why: "Letter case does not matter in these words, but spelling does.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "target": "allEnemys"}"#,
            good: r#"{"id": "zap", "category": "blow", "target": "allEnemies"}"#,
        }),
        fix: Some(
            "Puts the suggested name in its place: safe if only letter case or a display name was mistaken, and otherwise unsafe.",
        ),
    },
    Doc {
        rule: Rule::UnknownColor,
        why: "The type is shown without a colour.",
        example: Some(Example {
            file: "Types.json",
            bad: r#"{"types": [{"id": "sun", "color": "orange"}, {"id": "mud"}]}"#,
            good: r#"{"types": [{"id": "sun", "color": "yellow"}, {"id": "mud"}]}"#,
        }),
        fix: Some("Unsafe: puts the nearest colour in its place."),
    },
    Doc {
        rule: Rule::OutOfRange,
        why: "Whole numbers fit 32 bits, and most have a lower bound. Only a plain constant is checked, not a formula.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "hits": 0}"#,
            good: r#"{"id": "zap", "category": "blow", "hits": 1}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::EmptyList,
        why: "A game needs a stat, a category and a species, and a species needs a move.",
        example: Some(Example {
            file: "Bakemons.json",
            bad: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": []}"#,
            good: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["jab"]}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::InvalidId,
        why: "The id of a stat or a hit type must be a simple name, and `all` is not free for a status or a field.",
        example: Some(Example {
            file: "Statuses.json",
            bad: r#"{"id": "all", "kind": "buff"}"#,
            good: r#"{"id": "awl", "kind": "buff"}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::RepeatedId,
        why: "References could mean either.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "jab", "category": "blow"}"#,
            good: r#"{"id": "jab2", "category": "blow"}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::UnknownId,
        why: "Ids are case-sensitive. Nothing is reported while the file that should declare the id is itself broken.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "type": "Sun"}"#,
            good: r#"{"id": "zap", "category": "blow", "type": "sun"}"#,
        }),
        fix: Some(
            "Puts the suggested name in its place: safe if only letter case or a display name was mistaken, and otherwise unsafe.",
        ),
    },
    Doc {
        rule: Rule::FormulaSyntax,
        why: "The names in the rest of the formula are still checked.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "power": "user.hp = 1 ? 80 : 40"}"#,
            good: r#"{"id": "zap", "category": "blow", "power": "user.hp == 1 ? 80 : 40"}"#,
        }),
        fix: Some("Safe: replaces a well-known slip, such as `=` or `and`, with its operator."),
    },
    Doc {
        rule: Rule::UnknownVariable,
        why: "Names are case-sensitive, and a stat or a field needs its monster before it.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "power": "user.maxhp / 2"}"#,
            good: r#"{"id": "zap", "category": "blow", "power": "user.maxHp / 2"}"#,
        }),
        fix: Some(
            "Puts the suggested name in its place: safe if only letter case or a display name was mistaken, and otherwise unsafe.",
        ),
    },
    Doc {
        rule: Rule::UnknownFunction,
        why: "Names are case-sensitive.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "power": "flor(user.atk / 2)"}"#,
            good: r#"{"id": "zap", "category": "blow", "power": "floor(user.atk / 2)"}"#,
        }),
        fix: Some(
            "Puts the suggested name in its place: safe if only letter case or a display name was mistaken, and otherwise unsafe.",
        ),
    },
    Doc {
        rule: Rule::UnavailableName,
        why: "Each place has its own variables, and each event too. The finding says where the name does exist.",
        example: Some(Example {
            file: "Abilities.json",
            bad: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "condition": "damage > 0", "effects": [{"type": "heal", "amount": 5}]}]}"#,
            good: r#"{"id": "knack", "triggers": [{"on": "damaged", "condition": "damage > 0", "effects": [{"type": "heal", "amount": 5}]}]}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::WrongArgumentCount,
        why: "The finding shows how the function is called.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "power": "clamp(user.atk, 10)"}"#,
            good: r#"{"id": "zap", "category": "blow", "power": "clamp(user.atk, 10, 90)"}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::TypeMismatch,
        why: "Text and monsters never turn into numbers or truth values. They can only be compared with `==` and `!=`, or given to a battle function.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "power": "move.type ? 80 : 40"}"#,
            good: r#"{"id": "zap", "category": "blow", "power": "move.type != '' ? 80 : 40"}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::DiceNotAllowed,
        why: "Stats, stat modifiers, disable rules and `blockMove` are read many times, by the AI too, and must give one answer.",
        example: Some(Example {
            file: "Abilities.json",
            bad: r#"{"id": "knack", "statModifiers": {"atk": "random(1, 2)"}}"#,
            good: r#"{"id": "knack", "statModifiers": {"atk": 1.5}}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::UnknownIdInFormula,
        why: "No monster or move will ever have that status, type, item, ability, flag, species, move, category, field or hit type, so the test never passes.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "power": "hasType(target, 'mudd') ? 80 : 40"}"#,
            good: r#"{"id": "zap", "category": "blow", "power": "hasType(target, 'mud') ? 80 : 40"}"#,
        }),
        fix: Some("Unsafe: puts the suggested id in its place, so that the test can pass."),
    },
    Doc {
        rule: Rule::WrongArgumentType,
        why: "A battle function takes any value, and simply finds nothing for one of the wrong kind.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "power": "hasType('mud', target) ? 80 : 40"}"#,
            good: r#"{"id": "zap", "category": "blow", "power": "hasType(target, 'mud') ? 80 : 40"}"#,
        }),
        fix: Some("Unsafe: swaps the two arguments."),
    },
    Doc {
        rule: Rule::MismatchedComparison,
        why: "Values of different kinds are never equal, not even `'1'` and 1. Nor does it mean anything to compare HP with `hpPercent`.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "power": "target.id == 1 ? 80 : 40"}"#,
            good: r#"{"id": "zap", "category": "blow", "power": "target.id == 'imp' ? 80 : 40"}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::WrongFieldScope,
        why: "`fieldStacks` and `fieldTurns` see only global fields, and `sideField` and `sideFieldStacks` only side fields. `fieldActive` sees both.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", "power": "sideField(user, 'rain') ? 80 : 40"}"#,
            good: r#"{"id": "zap", "category": "blow", "power": "fieldActive('rain') ? 80 : 40"}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::TeamSyntax,
        why: "A member is a line with its species, then lines such as `Level: 50`, and moves after `- `. The error stops only the runs that field that team.",
        example: None,
        fix: Some("Unsafe: mends a misspelt label, or puts `- ` before a move."),
    },
    Doc {
        rule: Rule::ShadowedTeam,
        why: "A name asks for one team. A JSON team comes before one in text, and of two in text the first counts, so an edit of the other would change nothing.",
        example: None,
        fix: None,
    },
    Doc {
        rule: Rule::IgnoredText,
        why: "Team builders export natures, IVs and other things that a game may not have, and people keep notes beside their teams. Neither changes a battle.",
        example: None,
        fix: None,
    },
    Doc {
        rule: Rule::IllegalChoice,
        why: "Only `battle --script` reports it. The finding lists the choices that were on offer.",
        example: None,
        fix: None,
    },
    Doc {
        rule: Rule::HouseSchema,
        why: "A team's own conventions, such as a description on every move, are written as JSON Schemas and named in `tiltyard.toml`.",
        example: None,
        fix: None,
    },
    Doc {
        rule: Rule::InvalidConfig,
        why: "A config that is partly ignored would check less than its author thinks.",
        example: Some(Example {
            file: "tiltyard.toml",
            bad: r#"rules.unknown-kye = "off""#,
            good: r#"rules.unknown-key = "off""#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::InvalidIgnore,
        why: "The form is `// tiltyard: ignore[rule, rule] reason`. An error that stops a setup from running cannot be ignored.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", /* tiltyard: ignore[unknown-kye] */ "note": 1}"#,
            good: r#"{"id": "zap", "category": "blow", /* tiltyard: ignore[unknown-key] */ "note": 1}"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::UnusedIgnore,
        why: "It would hide the next real finding there. It is not reported while the setup has errors, since those hold some rules back.",
        example: Some(Example {
            file: "Moves.json",
            bad: r#"{"id": "zap", "category": "blow", /* tiltyard: ignore[unknown-key] */ "pp": 5}"#,
            good: r#"{"id": "zap", "category": "blow", "pp": 5}"#,
        }),
        fix: Some("Safe: removes the comment, if none of its rules is needed."),
    },
    Doc {
        rule: Rule::UnusedConfig,
        why: "A house rule that meets no file or no entry guards nothing. A pattern under `[ignores]` that matches no file, and default `teams` that no game has, are misspelt or left over. Every game that uses the config counts, whether or not it is being checked.",
        example: Some(Example {
            file: "tiltyard.toml",
            bad: r#"ignores."Move.json" = ["unknown-key"]"#,
            good: r#"ignores."Moves.json" = ["unknown-key"]"#,
        }),
        fix: None,
    },
    Doc {
        rule: Rule::StaleBaseline,
        why: "The entry would hide the same mistake if it were made again. `--update-baseline` drops it. Only the entries of the games that are checked are judged, and none while their game has errors, since those hold some rules back.",
        example: None,
        fix: None,
    },
];

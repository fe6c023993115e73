//! The keys of `tiltyard.toml`.

use crate::keys;
use crate::vocabulary::Presence::{Optional, OrBool, OrNumber, Required};
use crate::vocabulary::{Block, Key, Loudness, Shape, Word};

const SEVERITY: Shape = Shape::Word(Loudness::LIST);

keys!(config "the config" {
    VERSION "version" Shape::Integer { min: 1, max: 1 }, OrNumber(1.0), "The version of the config format.";
    RULES "rules" Shape::Map(None, &SEVERITY), Optional, "A severity for each rule named. A rule that stops a setup from running stays an error.";
    IGNORES "ignores" Shape::Map(None, &Shape::List(&Shape::Text)), Optional, "For each glob of paths from the config's folder, the rules that are not reported there.";
    HOUSE_RULES "house-rules" Shape::List(&Shape::Block(&house_rule::BLOCK)), Optional, "JSON Schemas of your own that files must meet.";
    STUDIES "studies" Shape::Block(&studies::BLOCK), Optional, "Defaults for the options of the studies and of `battle`.";
});

keys!(house_rule "a house rule" {
    SCHEMA "schema" Shape::Text, Required, "The path of a JSON Schema, from the config's folder.";
    FILES "files" Shape::Text, Required, "A glob of the files that it applies to, from the config's folder.";
    EACH_ENTRY "each-entry" Shape::Bool, OrBool(false), "Whether it applies to each entry of a list file, or member of a team, instead of to the whole file.";
    LOUDNESS "severity" SEVERITY, Optional, "By default that of the rule `house-rule`.";
});

keys!(studies "the study defaults" {
    TEAMS "teams" Shape::Text, Optional, "As for `--teams`.";
    AI "ai" Shape::Text, Optional, "As for `--ai`.";
    RULESET "ruleset" Shape::Text, Optional, "As for `--ruleset`.";
    SEED "seed" Shape::INTEGER, Optional, "As for `--seed`, within 32 bits.";
    COUNT "count" Shape::at_least(1), Optional, "As for `--count`.";
    THREADS "threads" Shape::Integer { min: 1, max: 1024 }, Optional, "As for `--threads`.";
});

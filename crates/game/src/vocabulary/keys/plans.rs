//! The keys of a file of variants and of a file of match-ups.

use crate::keys;
use crate::vocabulary::Presence::{Optional, OrNumber, Required};
use crate::vocabulary::{Block, Key, Shape};

const TEXTS: Shape = Shape::List(&Shape::Text);

keys!(variants "a file of variants" {
    VERSION "version" Shape::Integer { min: 1, max: 1 }, OrNumber(1.0), "The version of the variants format.";
    VARIANTS "variants" Shape::List(&Shape::Block(&variant::BLOCK)), Required, "Each is compared with the setup as it is.";
});

keys!(variant "a variant" {
    NAME "name" Shape::Text, Required, "Unique in the file.";
    SET "set" TEXTS, Required, "Edits, as `--set` takes them, in order.";
});

keys!(matchups "a file of match-ups" {
    VERSION "version" Shape::Integer { min: 1, max: 1 }, OrNumber(1.0), "The version of the match-ups format.";
    MATCHUPS "matchups" Shape::List(&Shape::Block(&matchup::BLOCK)), Required, "Each is fought on dice of its own.";
});

keys!(matchup "a match-up" {
    NAME "name" Shape::Text, Optional, "Unique in the file, as its dice go by it; by default made from its teams.";
    TEAMS "teams" TEXTS, Required, "Two teams, or one that plays itself, each as `--teams` takes it.";
    AI "ai" Shape::Text, Optional, "In place of `--ai`.";
    FIELDS "fields" TEXTS, Optional, "Besides those of `--fields`.";
});

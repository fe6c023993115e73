//! The keys of the files in `PriorityLists/`.

use crate::keys;
use crate::vocabulary::Presence::{Optional, OrNumber, Required};
use crate::vocabulary::{Ai, Block, Key, Kind, Shape, Slot, Unit, WordList};

const MOVES: Shape =
    Shape::OneOf(&[Shape::Reference(Kind::Move), Shape::List(&Shape::Reference(Kind::Move)), Shape::Bool]);
const SPECIES: Shape = Shape::OneOf(&[
    Shape::Reference(Kind::Species),
    Shape::List(&Shape::Reference(Kind::Species)),
    Shape::Bool,
]);
const VALUE: Shape = Shape::formula(Slot::Rule, Unit::Plain);

pub static LEVELS: WordList = WordList {
    name: "AI level",
    texts: &["first-usable", "easy", "normal", "hard", "expert", "search", "search:"],
    helps: &[
        "Takes the first move and the first target.",
        "Chooses at random.",
        "Takes what is worth most this turn.",
        "Also considers what the enemy can do.",
        "Has learned the game by playing it.",
        "Plays the battle onward before each choice.",
        "The same, as many times as the number after the colon.",
    ],
    ignore_case: false,
};

/// Why `--ai` or an inline team could not name a list that is called so.
pub fn why_no_list_name(name: &str) -> Option<&'static str> {
    if name.contains([',', '+', ':']) || name.trim() != name {
        Some("its name cannot hold `,`, `+` or `:`, or begin or end with a space")
    } else {
        (!matches!(name.parse(), Ok(Ai::List(_)))).then_some("`--ai` takes that for another player")
    }
}

keys!(priority_list "a priority list" {
    VERSION "version" Shape::Integer { min: 1, max: 1 }, OrNumber(1.0), "The version of the format of priority lists.";
    DESCRIPTION "description" Shape::Text, Optional, "Words for readers.";
    RULES "rules" Shape::List(&Shape::Block(&priority_rule::BLOCK)), Required, "At each choice, the first that applies is followed.";
    OTHERWISE "otherwise" Shape::Open(&LEVELS), Optional, "The level that chooses when no rule applies; by default the team's AI, or `normal` if this list is that AI.";
});

keys!(priority_rule "a rule of a priority list" {
    IF "if" Shape::formula(Slot::Rule, Unit::Condition), Optional, "Tested for each `target` that the action could have, with `other` as an enemy. The rule applies to those that pass.";
    MOVE "move" MOVES, Optional, "Use this move, one of these, or with `true` any.";
    OF "of" Shape::List(&Shape::Reference(Kind::Move)), Optional, "The parts of a derived move, in either order. `move` may then be left out.";
    SWITCH "switch" SPECIES, Optional, "Switch to a monster of this species, of one of these, or with `true` of any.";
    SEND "send" SPECIES, Optional, "The same, when a replacement is asked for.";
    PASS "pass" Shape::Bool, Optional, "`true`, to do nothing where the rules allow `passing`, or to stay in a switch phase.";
    LOWEST "lowest" VALUE, Optional, "Take the move and the target for which this is lowest; by default any, at random.";
    HIGHEST "highest" VALUE, Optional, "Likewise, the highest.";
    ONE_OF "oneOf" Shape::List(&Shape::Block(&weighted_rule::BLOCK)), Optional, "In place of an action: one of these rules is drawn from those that apply.";
});

pub mod weighted_rule {
    use super::priority_rule::{HIGHEST, IF, LOWEST, MOVE, OF, PASS, SEND, SWITCH};
    use super::*;

    pub static WEIGHT: Key = Key {
        name: "weight",
        shape: Shape::Formula { slot: Slot::Rule, unit: Unit::Plain, min: 0.0 },
        presence: OrNumber(1.0),
        help: "Its chance is in proportion to this.",
    };
    pub static BLOCK: Block = Block {
        what: "a rule under `oneOf`",
        keys: &[&IF, &MOVE, &OF, &SWITCH, &SEND, &PASS, &LOWEST, &HIGHEST, &WEIGHT],
    };
}

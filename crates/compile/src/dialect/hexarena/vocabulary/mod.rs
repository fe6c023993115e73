//! The keys of hexarena's books. Powers, chances and shares are per mille.

mod cast_keys;
mod skill_keys;
mod words;

pub use cast_keys::*;
pub use skill_keys::*;
use tiltyard_game::keys;
use tiltyard_game::vocabulary::Presence::{Optional, OrBool, OrNumber, OrText, Required};
use tiltyard_game::vocabulary::{Block, Direction, Key, Kind, Shape, Word};
pub use words::*;

/// The most that any number may be, so that the arithmetic stays exact.
const MOST: i32 = 1_000_000;
pub const LEVEL_CAP: i32 = 60;
pub const SQUAD_SIZE: i32 = 5;
pub const SKILL_SLOTS: usize = 4;

/// The ids of the statuses that cost a turn, cancel a strike and force an aim.
pub const TIED_STATUSES: [&str; 3] = ["stun", "block", "taunting"];

const fn whole(min: i32, max: i32) -> Shape {
    Shape::Integer { min, max }
}

const AMOUNT: Shape = whole(0, MOST);
const SOME: Shape = whole(1, MOST);
const SHARE: Shape = whole(0, 1000);
const AN_ELEMENT: Shape = Shape::Word(Element::LIST);
const ELEMENT_LIST: Shape = Shape::List(&AN_ELEMENT);
const ONE_OR_TWO_ELEMENTS: Shape = Shape::OneOf(&[AN_ELEMENT, ELEMENT_LIST]);
const A_STAT: Shape = Shape::Word(Stat::LIST);
const A_STATUS: Shape = Shape::Reference(Kind::Status);
const SKILL_LIST: Shape = Shape::List(&Shape::Reference(Kind::Move));

/// A list of such objects.
macro_rules! list_of {
    ($module:ident) => {
        Shape::List(&Shape::Block(&$module::BLOCK))
    };
}
use list_of;

/// Keys that later revisions of the game have. They are passed over, with a warning.
pub static LATER_KEYS: [(&Block, &str); 4] = [
    (&passive::BLOCK, "renews"),
    (&passive::BLOCK, "spares"),
    (&summon::BLOCK, "splits"),
    (&bonus::BLOCK, "value"),
];

keys!(stats "a block of stats" {
    HP "hp" SOME, Required, "Health.";
    ATTACK "attack" AMOUNT, Required, "What most skills scale off.";
    DEFENSE "defense" AMOUNT, Required, "Lessens damage.";
    SPEED "speed" SOME, Required, "How often its turn comes.";
    ACCURACY "accuracy" AMOUNT, Required, "Raises its chances to hit.";
    DODGE "dodge" AMOUNT, Required, "Lowers those of others.";
});

keys!(elements "the book of elements" {
    MULTIPLIERS "multipliers" Shape::Block(&multipliers::BLOCK), Required, "What a match-up multiplies damage by.";
    CYCLES "cycles" list_of!(cycle), Optional, "Rings of advantage. An element may be in several.";
    MUTUAL "mutual" Shape::List(&ELEMENT_LIST), Optional, "Pairs in which each has the advantage.";
    INERT "inert" ELEMENT_LIST, Optional, "Those that relate to none.";
});

keys!(multipliers "the multipliers" {
    ADVANTAGE "advantage" whole(1, 100_000), Required, "Above `neutral`.";
    NEUTRAL "neutral" whole(1, 100_000), Required, "Usually 1000.";
    DISADVANTAGE "disadvantage" whole(1, 100_000), Required, "Below `neutral`.";
});

keys!(cycle "a cycle" {
    NAME "name" Shape::Text, Optional, "For people.";
    CHAIN "chain" ELEMENT_LIST, Required, "Three or more. Each beats the next, and the last the first.";
});

keys!(combat "the book of combat" {
    DEFENSE_CONSTANT "defense_constant" SOME, Required, "The defence that halves damage.";
    MINIMUM_DAMAGE "minimum_damage" AMOUNT, OrNumber(0.0), "The least that a strike deals.";
    CRITICAL_MULTIPLIER "critical_multiplier" whole(1001, 100_000), Required, "For a critical strike.";
    MIN_HIT_CHANCE "min_hit_chance" SHARE, OrNumber(0.0), "No dodge brings a chance to hit down to this.";
    MAX_BLOCK_CHARGES "max_block_charges" AMOUNT, OrNumber(0.0), "What `block` is meant to stack to. In battle its own `max_stacks` holds.";
});

keys!(progression "the book of progression" {
    CAP "level_cap" whole(LEVEL_CAP, LEVEL_CAP), Required, "Always 60.";
    CEILINGS "ceilings" Shape::Block(&stats::BLOCK), Required, "The most that each stat may be before buffs.";
    MAX_EFFECTIVE_HP "max_effective_hp" Shape::at_least(1), Required, "The budget of health and defence together.";
});

keys!(modifiers "the book of modifiers" {
    HEADROOM "headroom" whole(1000, MOST), Required, "Buffs approach this share of a stat's ceiling.";
    FLOOR_FRACTION "floor_fraction" SHARE, OrNumber(0.0), "Debuffs approach this share of the stat.";
    MAX_AFFINITY_SCALE "max_affinity_scale" AMOUNT, OrNumber(0.0), "Nothing reads it, as no status can change an affinity.";
});

keys!(patterns "the book of patterns" {
    MAX_TARGETS "max_targets" whole(1, 18), Required, "The most cells in a pattern, with the aim.";
    SPLASH_POWER "splash_power" SHARE, OrNumber(0.0), "The share of power and of `restores` that a splash cell gets.";
    PATTERNS "patterns" list_of!(pattern), Required, "One must be named `single`.";
});

keys!(pattern "a pattern" {
    NAME "name" Shape::Id(Kind::Pattern), Required, "Unique in the book.";
    SPLASH "splash" Shape::List(&Shape::List(&Shape::Word(Direction::LIST))), Optional, "For each further cell, the steps from the aim. They are not turned round for the enemy.";
});

keys!(statuses "the book of statuses" {
    MAX_STACKS "max_stacks" SOME, Required, "The most that any status may stack to.";
    MAX_DURATION "max_duration" SOME, Required, "The longest that any may last.";
    MAX_COUNTER_STACKS "max_counter_stacks" AMOUNT, Optional, "In place of `max_stacks`, for a charge or a reserve.";
    KINDS "kinds" list_of!(status), Required, "The statuses.";
});

keys!(status "a status" {
    ID "id" Shape::Id(Kind::Status), Required, "Unique in the book. `stun`, `block` and `taunting` do what their names say.";
    NAME "name" Shape::Text, Optional, "Shown to players.";
    FLAVOUR "flavour" Shape::Text, Optional, "For players; no digits.";
    CATEGORY "category" Shape::Word(Category::LIST), Required, "What sort it is.";
    MAX_STACKS "max_stacks" SOME, Required, "The most stacks. A new one renews them all.";
    DURATION "duration" AMOUNT, OrNumber(0.0), "In its holder's turns; 0 exactly if it is permanent.";
    PERMANENT "permanent" Shape::Bool, OrBool(false), "Whether it never ends, and cannot be stripped.";
    TICK_POWER "tick_power" AMOUNT, OrNumber(0.0), "Of each stack, for a `dot` or a `regen` only.";
    HEAL_SHARE "heal_share" whole(-1000, 0), OrNumber(0.0), "Of each stack, for a `heal_cut` only.";
    POOL_POWER "pool_power" AMOUNT, OrNumber(0.0), "Of each stack, for an `absorb` only.";
    MODIFIERS "modifiers" list_of!(modifier), Optional, "Each counts once for every stack.";
});

keys!(modifier "a modifier" {
    TARGET "target" A_STAT, Required, "The stat.";
    MODE "mode" Shape::Word(Mode::LIST), Required, "What `amount` counts.";
    BY "amount" whole(-MOST, MOST), Required, "Not 0.";
});

keys!(bonuses "the book of bonuses" {
    BONUSES "bonuses" list_of!(bonus), Optional, "The bonuses.";
});

keys!(bonus "a bonus" {
    ID "id" Shape::Id(Kind::Bonus), Required, "Unique in the book.";
    NAME "name" Shape::Text, Optional, "Shown to players.";
    FLAVOUR "flavour" Shape::Text, Optional, "For players; no digits.";
    AXIS "axis" Shape::Word(Axis::LIST), Required, "What is shared.";
    SCOPE "scope" Shape::Word(Scope::LIST), Required, "Who gains.";
    RUNGS "rungs" list_of!(rung), Required, "In rising order. For each element, only the highest that is reached pays.";
});

keys!(rung "a rung" {
    AT "at" whole(2, SQUAD_SIZE), Required, "How many must share.";
    GRANTS "grants" list_of!(bonus_grant), Required, "What they get.";
});

keys!(bonus_grant "a rung's grant" {
    STATUS "status" A_STATUS, Required, "A permanent status.";
    STACKS "stacks" AMOUNT, OrNumber(1.0), "0 counts as 1.";
});

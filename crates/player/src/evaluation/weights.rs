//! What things are worth to the evaluator. The figures were fitted by playing versions of it against each other.

// In bars of HP.

/// On top of the damage that brings it about. A revival is worth as much.
pub const KNOCK_OUT: f64 = 0.45;
/// A stage that is copied, or lost by leaving the field.
pub const STAGE: f64 = 0.11;
/// An enemy's field that is removed.
pub const FIELD: f64 = 0.2;
pub const ITEM: f64 = 0.02;
/// Taking one from the bag. It keeps a potion for a bad wound.
pub const CONSUMABLE: f64 = 0.12;
/// An ordinary turn, where nothing better is known.
pub const TURN: f64 = 0.25;
/// A move that would fail, which is worse than one that merely does nothing.
pub const FAILURE: f64 = -0.01;

// In ordinary turns of the monster concerned.

pub const NEW_FIELD: f64 = 0.4;
pub const EXTRA_MOVE: f64 = 0.7;
pub const COOLDOWN_TURN: f64 = 0.2;
/// What each turn of its own cooldown adds to the time that a move takes.
pub const OWN_COOLDOWN: f64 = 0.05;
/// A turn of charging out of reach.
pub const INVULNERABLE_TURN: f64 = 0.3;
/// The most turns over which a status that guards, heals or stops its holder is counted.
pub const GUARD_HORIZON: f64 = 2.0;
/// The most turns of a summon that are counted.
pub const SUMMON_HORIZON: i32 = 3;
/// The most turns over which a stage is counted.
pub const STAGE_HORIZON: f64 = 4.0;

// Factors.

/// HP that is healed, when the bar is empty. It falls to 0 as the bar fills.
pub const HEALING: f64 = 1.3;
pub const SHIELD: f64 = 0.6;
pub const DELAYED: f64 = 0.7;
pub const NEW_STAGE: f64 = 0.65;
/// A knock-out with priority, which also spares its user the reply.
pub const FIRST_STRIKE: f64 = 1.5;
/// The odds of a move's own cancelling trigger that has a limit, and so may be spent.
pub const LIMITED_CANCEL: f64 = 0.3;
/// The share of damage that is measured against the HP that is left, and not against the whole bar.
pub const REMAINING_HP_WEIGHT: f64 = 0.35;
/// Where threats are weighed: the share of an enemy's weight that follows its threat, and the weight of what is done
/// to enemies beside what is done to allies.
pub const THREAT_WEIGHT: f64 = 0.25;
pub const ENEMY_WEIGHT: f64 = 0.7;
/// Using or getting a move that is not known in advance.
pub const BORROWED_MOVE: f64 = 0.1;

//! The keys of Pictuary's files.

mod words;

use std::sync::LazyLock;

use tiltyard_game::keys;
use tiltyard_game::vocabulary::Presence::{Optional, OrBool, OrNumber, OrText, Required};
use tiltyard_game::vocabulary::{Block, Key, Kind, Shape, Variants, Word};
pub use words::*;

static BLOCKS: Variants = Variants { tag: &block::TYPE, block: |at| BlockKind::ALL[at].block() };
const EFFECT_LIST: Shape = Shape::List(&Shape::Variants(&BLOCKS));
const WHOM: Shape = Shape::Word(Target::LIST);
const STEP: Shape = Shape::Word(Step::LIST);
const BASE: Shape = Shape::Positive;
const ELEMENT: Shape = Shape::Reference(Kind::Type);
const BRACKET: Shape = Shape::Integer { min: -5, max: 5 };
const TURNS: Shape = Shape::at_least(1);

/// The flags that change how a move works. Any other is a tag.
pub const WORKING_FLAGS: [&str; 4] = ["contact", "priority", "multiHit", "charging"];

keys!(monster "a monster" {
    NAME "name" Shape::Text, Required, "Shown to players. It or the file's stem names the monster as a team.";
    DESCRIPTION "description" Shape::Text, Optional, "For players.";
    TIER "tier" Shape::Text, Optional, "Its weight class, such as `medium` or `high`.";
    PRIMARY_TYPE "primaryType" ELEMENT, Required, "Its type.";
    SECONDARY_TYPE "secondaryType" ELEMENT, Optional, "A second type.";
    BASE_STATS "baseStats" Shape::Block(&base_stats::BLOCK), Required, "Its six base stats.";
    NATURE "nature" Shape::Open(Nature::LIST), Optional, "Raises one stat by 10%, and lowers another.";
    SPECIAL_ABILITY "specialAbility" Shape::Block(&ability::BLOCK), Optional, "Its ability.";
    MOVEPOOL "movepool" Shape::List(&Shape::Block(&moves::BLOCK)), Required, "Its moves; at least one.";
});

keys!(base_stats "the base stats" {
    HP "hp" BASE, Required, "For its max HP.";
    ATTACK "attack" BASE, Required, "Powers physical moves.";
    DEFENSE "defense" BASE, Required, "Guards against physical moves.";
    FIELD_ATTACK "fieldAttack" BASE, Required, "Powers special moves.";
    FIELD_DEFENSE "fieldDefense" BASE, Required, "Guards against special moves.";
    SPEED "speed" BASE, Required, "The faster moves first.";
});

keys!(moves "a Pictuary move" {
    NAME "name" Shape::Text, Required, "Shown to players.";
    DESCRIPTION "description" Shape::Text, Optional, "For players.";
    TYPE "type" ELEMENT, Optional, "Without one it is neutral against everything.";
    CATEGORY "category" Shape::Word(Category::LIST), Optional, "By default `physical` if it has a power, and otherwise `status`.";
    POWER "power" Shape::Amount, OrNumber(0.0), "For its `standard` and `drain` damage blocks.";
    ACCURACY "accuracy" Shape::Amount, OrNumber(100.0), "In percent.";
    PP "pp" Shape::at_least(1), OrNumber(10.0), "Uses in a battle.";
    PRIORITY "priority" BRACKET, OrNumber(0.0), "Higher goes first.";
    FLAGS "flags" Shape::List(&Shape::Text), Optional, "`contact`, `priority`, `multiHit` and `charging` change how it works. Any other is a tag.";
    EFFECTS "effects" EFFECT_LIST, Required, "Its blocks, in order.";
});

keys!(ability "a Pictuary ability" {
    NAME "name" Shape::Text, Required, "Shown to players.";
    DESCRIPTION "description" Shape::Text, Optional, "For players.";
    TRIGGER "trigger" Shape::Word(TriggerEvent::LIST), Optional, "When its `effects` run. Without it they hold all the time.";
    EFFECTS "effects" EFFECT_LIST, Optional, "Its blocks.";
    TRIGGERS "triggers" Shape::List(&Shape::Block(&trigger::BLOCK)), Optional, "Blocks that each wait for an event.";
});

keys!(trigger "an ability's trigger" {
    EVENT "event" Shape::Word(TriggerEvent::LIST), Required, "When it runs.";
    CONDITION "condition" Shape::Open(Condition::LIST), OrText("always"), "It runs only if this holds.";
    EFFECTS "effects" EFFECT_LIST, Required, "Its blocks, in order.";
});

keys!(block {
    TYPE "type" Shape::Word(BlockKind::LIST), Required, "Which block it is.";
});

/// Declares a block's keys, with those that all blocks have.
macro_rules! block {
    ($module:ident $what:literal { $($rows:tt)* }) => {
        keys!($module $what {
            $($rows)*
            CONDITION "condition" Shape::Open(Condition::LIST), OrText("always"), "When, or for how long, it applies.";
        });
    };
}

block!(damage "a `damage` block" {
    TARGET "target" WHOM, Optional, "By default `opponent`, or `self` for recoil.";
    FORMULA "formula" Shape::Word(DamageFormula::LIST), OrText("standard"), "How the damage is worked out.";
    VALUE "value" Shape::Amount, Optional, "The HP or the percentage. For recoil and drain, a fraction up to 1 or else a percentage.";
    MULTIPLIER "multiplier" Shape::Amount, OrNumber(1.0), "Multiplies the damage.";
});

block!(modify_stats "a `modifyStats` block" {
    TARGET "target" WHOM, Optional, "By default `self` if it raises a stat, and otherwise `opponent`.";
    STATS "stats" Shape::Block(&steps::BLOCK), Required, "The changes, by stat.";
});

keys!(steps "the changes of stats" {
    ATTACK "attack" STEP, Optional, "Powers physical moves.";
    DEFENSE "defense" STEP, Optional, "Guards against physical moves.";
    FIELD_ATTACK "fieldAttack" STEP, Optional, "Powers special moves.";
    FIELD_DEFENSE "fieldDefense" STEP, Optional, "Guards against special moves.";
    SPEED "speed" STEP, Optional, "The faster moves first.";
    ACCURACY "accuracy" STEP, Optional, "Multiplies the accuracy of its moves.";
});

block!(apply_status "an `applyStatus` block" {
    TARGET "target" WHOM, OrText("opponent"), "Who gets it.";
    STATUS "status" Shape::Open(Ailment::LIST), Required, "The status.";
    CHANCE "chance" Shape::Amount, OrNumber(100.0), "In percent.";
});

block!(heal "a `heal` block" {
    TARGET "target" WHOM, OrText("self"), "Who is healed.";
    AMOUNT "amount" Shape::Word(HealAmount::LIST), OrText("percentage"), "What `value` counts.";
    VALUE "value" Shape::Amount, Required, "How much.";
});

block!(manipulate_pp "a `manipulatePP` block" {
    TARGET "target" WHOM, OrText("opponent"), "Whose move it is.";
    ACTION "action" Shape::Word(PpAction::LIST), Required, "What is done to it.";
    AMOUNT "amount" Shape::at_least(0), Optional, "The PP to drain or restore, or the turns that a move is disabled for.";
    TARGET_MOVE "targetMove" Shape::Word(TargetMove::LIST), OrText("last"), "Which move.";
});

block!(field_effect "a `fieldEffect` block" {
    EFFECT "effect" Shape::Open(FieldEffect::LIST), Required, "The field effect.";
    TARGET "target" Shape::Word(FieldTarget::LIST), Optional, "By default `opponentSide` for both kinds of spikes, and otherwise `playerSide`.";
    STACKABLE "stackable" Shape::Bool, OrBool(false), "Whether setting it again adds a layer.";
});

block!(counter "a `counter` block" {
    TARGET "target" WHOM, OrText("opponent"), "Who takes it.";
    COUNTER_TYPE "counterType" Shape::Word(CounterType::LIST), OrText("any"), "Which damage it returns.";
    MULTIPLIER "multiplier" Shape::Amount, OrNumber(2.0), "Multiplies that damage.";
});

block!(priority "a `priority` block" {
    TARGET "target" WHOM, OrText("self"), "Whose priority it is.";
    VALUE "value" BRACKET, Required, "Added to the priority.";
});

block!(remove_status "a `removeStatus` block" {
    TARGET "target" WHOM, OrText("self"), "Who is cured.";
    STATUS "status" Shape::Open(Curable::LIST), Required, "The status, or `all`.";
});

block!(mechanic_override "a `mechanicOverride` block" {
    TARGET "target" WHOM, OrText("self"), "For whom the rule changes.";
    MECHANIC "mechanic" Shape::Open(Mechanic::LIST), Required, "The rule.";
    VALUE "value" Shape::OneOf(&[Shape::Bool, Shape::Real, Shape::Open(OverrideWord::LIST), Shape::List(&Shape::Text)]), Required, "How it changes; each mechanic takes its own values.";
});

/// Keys that the format lacks and a generator writes. They run, with a finding, and no schema has them.
pub mod extra {
    pub use own::*;

    use super::*;

    keys!(own {
        CHANCE "chance" Shape::Amount, Optional, "In percent.";
        DURATION "duration" TURNS, Optional, "In turns.";
        HITS "hits" Shape::Integer { min: 1, max: 100 }, Optional, "How many times the move hits.";
    });

    /// Those that an object has besides its own. A block has its `type` too.
    pub fn keys_of(object: &Block) -> &'static [&'static Key] {
        static OF_MOVE: [&Key; 1] = [&HITS];
        static OF_ABILITY: [&Key; 2] = [&CHANCE, &trigger::CONDITION];
        static OF_BLOCK: [&Key; 3] = [&block::TYPE, &DURATION, &CHANCE];
        let is = |other: &Block| std::ptr::eq(object, other);
        match object {
            _ if is(&moves::BLOCK) => &OF_MOVE,
            _ if is(&ability::BLOCK) => &OF_ABILITY,
            _ if is(&trigger::BLOCK) => &OF_ABILITY[..1],
            _ if is(&apply_status::BLOCK) => &OF_BLOCK[..2],
            _ if BlockKind::ALL.iter().any(|kind| is(kind.block())) => &OF_BLOCK,
            _ => &[],
        }
    }
}

keys!(rules {
    NUMBERS "numbers" Shape::Block(&numbers::BLOCK), Optional, "The numbers of the statuses and the field effects.";
    NATURES "natures" Shape::Map(None, &Shape::Map(Some(Kind::Stat), &Shape::Amount)), Optional, "For each nature to add or change, its multipliers by stat.";
});

keys!(numbers "the numbers of the statuses and field effects" {
    BURN_DAMAGE "burnDamage" Shape::Amount, OrNumber(12.5), "Percent of max HP each turn.";
    BURN_FACTOR "burnFactor" Shape::Amount, OrNumber(0.5), "Multiplies a burned monster's physical damage.";
    POISON_DAMAGE "poisonDamage" Shape::Amount, OrNumber(12.5), "Percent of max HP each turn.";
    PARALYZE_CHANCE "paralyzeChance" Shape::Amount, OrNumber(25.0), "Percent chance to lose a move.";
    PARALYZE_FACTOR "paralyzeFactor" Shape::Amount, OrNumber(0.25), "Multiplies speed.";
    THAW_CHANCE "thawChance" Shape::Amount, OrNumber(20.0), "Percent chance to thaw before each move.";
    SLEEP_TURNS "sleepTurns" TURNS, OrNumber(4.0), "Sleep costs from 1 to this many turns.";
    CONFUSE_TURNS "confuseTurns" TURNS, OrNumber(4.0), "Confusion lasts from 1 to this many turns.";
    CONFUSE_CHANCE "confuseChance" Shape::Amount, OrNumber(50.0), "Percent chance to hurt itself in place of a move.";
    CONFUSE_POWER "confusePower" Shape::Amount, OrNumber(40.0), "The power of that blow.";
    SCREEN_FACTOR "screenFactor" Shape::Amount, OrNumber(0.5), "For each layer of `reflect` or `lightScreen`, on a hit that is not critical.";
    SCREEN_TURNS "screenTurns" TURNS, OrNumber(5.0), "How long they last.";
    MIST_HEALING "mistHealing" Shape::Amount, OrNumber(6.25), "Percent of max HP each turn, for each layer of `healingMist`.";
    MIST_TURNS "mistTurns" TURNS, OrNumber(5.0), "How long it lasts.";
    SPIKES_DAMAGE "spikesDamage" Shape::Amount, OrNumber(12.5), "Percent of max HP for one layer of `spikes`; a third more for two, and double for three.";
    DISABLE_TURNS "disableTurns" TURNS, OrNumber(3.0), "How long `disable` lasts.";
    CONTACT_DAMAGE "contactDamage" Shape::Amount, OrNumber(12.5), "Percent of the attacker's max HP, for `contactDamage: true`.";
});

/// A `Rules.json` beside the monsters: the native keys, and the two above.
pub static RULES_FILE: LazyLock<Shape> = LazyLock::new(|| {
    let native = &tiltyard_game::vocabulary::keys::rules::BLOCK;
    let keys = [native.keys, &[&rules::NUMBERS, &rules::NATURES]].concat().leak();
    Shape::Block(Box::leak(Box::new(Block { keys, ..*native })))
});

//! The keys of the entries of the list files, and of triggers.

use super::game::ABOUT_MOVE;
use super::tactics::{GRANT_LIST, form, per_stack, stat_bonus, unlock};
use crate::keys;
use crate::vocabulary::Presence::{Optional, OrBool, OrNumber, OrText, Required};
use crate::vocabulary::{
    Audience, Block, DurationUnit, Event, FieldScope, HitAccuracy, Inheritance, Key, Kind, MoveTarget, Parts,
    Placeholder as P, Shape, Slot, Stacking, StatusKind, Unit, Word,
};

const TRIGGER_LIST: Shape = Shape::List(&Shape::Block(&trigger::BLOCK));
const MODIFIER_MAP: Shape = Shape::Map(Some(Kind::Stat), &Shape::formula(Slot::Modifier, Unit::Multiplier));
const TERM_MAP: Shape = Shape::Map(Some(Kind::Term), &Shape::formula(Slot::Term, Unit::Plain));
const STAGE_MAP: Shape = Shape::Map(Some(Kind::Stat), &Shape::INTEGER);
const OWN_DURATION: Shape = Shape::Formula { slot: Slot::Duration, unit: Unit::Plain, min: 0.0 };
const ABOUT_STATUS: Shape = Shape::Message(&[P::Target, P::Owner, P::User, P::Other, P::Status, P::Stacks]);
const ABOUT_FIELD: Shape = Shape::Message(&[P::Field, P::Side, P::User, P::Stacks]);
const EXTENDS_HELP: &str = "Other entries of this file, whose keys it has unless it gives its own. Their `triggers` and `flags` come before its own.";
const TEMPLATE_HELP: &str =
    "Whether it is only there to be extended. It is then no part of the game, and needs no key but `id`.";

keys!(lists {
    SPECIES "bakemons" Shape::List(&Shape::Block(&species::BLOCK)), Required, "The species.";
    MOVES "moves" Shape::List(&Shape::Block(&moves::BLOCK)), Required, "The moves.";
    ABILITIES "abilities" Shape::List(&Shape::Block(&ability::BLOCK)), Required, "The abilities.";
    ITEMS "items" Shape::List(&Shape::Block(&item::BLOCK)), Required, "The items.";
    STATUSES "statuses" Shape::List(&Shape::Block(&status::BLOCK)), Required, "The statuses.";
    FIELDS "fields" Shape::List(&Shape::Block(&field::BLOCK)), Required, "The fields.";
});

keys!(species "a species" {
    ID "id" Shape::Id(Kind::Species), Required, "Unique in the file.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the id.";
    DESCRIPTION "description" Shape::Text, Optional, "For players.";
    EXTENDS "extends" Shape::List(&Shape::Reference(Kind::Species)), Optional, EXTENDS_HELP;
    TEMPLATE "template" Shape::Bool, OrBool(false), TEMPLATE_HELP;
    TYPES "types" Shape::List(&Shape::Reference(Kind::Type)), Optional, "Their multipliers are multiplied together.";
    BASE_STATS "baseStats" Shape::Map(None, &Shape::Amount), Required, "A base value for every stat.";
    STAT_FACTORS "statFactors" Shape::Map(Some(Kind::Stat), &Shape::Amount), Optional, "Multiply what the stat formulas give, by stat, as a nature does. The result is rounded down.";
    ENEMY_ONLY "enemyOnly" Shape::Bool, OrBool(false), "Whether only an enemy's team may have it. No study then drafts or ranks it.";
    TIER "tier" Shape::Text, Optional, "Its weight class. A report also ranks each tier by itself.";
    TERMS "terms" Shape::Map(Some(Kind::Term), &Shape::Amount), Optional, "Its own numbers, such as a weight, by term. Each is a part of its total.";
    ABILITIES "abilities" Shape::List(&Shape::Reference(Kind::Ability)), Optional, "The abilities that it may have.";
    MOVES "moves" Shape::List(&Shape::Reference(Kind::Move)), Required, "The moves that it can learn; at least one.";
    FORMS "forms" Shape::List(&Shape::Block(&form::BLOCK)), Optional, "What it grows through, from the first. The line may fork.";
    MOVE_UNLOCKS "moveUnlocks" Shape::Map(Some(Kind::Move), &Shape::Block(&unlock::BLOCK)), Optional, "Those of its `moves` that need a level or a form.";
    ABILITY_UNLOCKS "abilityUnlocks" Shape::Map(Some(Kind::Ability), &Shape::Block(&unlock::BLOCK)), Optional, "The same for its `abilities`.";
    IMAGE "image" Shape::Text, Optional, "A path from the setup's folder.";
});

keys!(moves "a move" {
    ID "id" Shape::Id(Kind::Move), Required, "Unique in the file.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the id.";
    DESCRIPTION "description" Shape::Text, Optional, "For players.";
    EXTENDS "extends" Shape::List(&Shape::Reference(Kind::Move)), Optional, EXTENDS_HELP;
    TEMPLATE "template" Shape::Bool, OrBool(false), TEMPLATE_HELP;
    TYPE "type" Shape::Reference(Kind::Type), Optional, "Without one it is neutral against everything.";
    CATEGORY "category" Shape::Reference(Kind::Category), Required, "Decides the stats that it uses.";
    POWER "power" Shape::Formula { slot: Slot::Power, unit: Unit::Plain, min: 0.0 }, Optional, "Evaluated for each hit. Without it, or with 0, the move deals no damage itself.";
    ACCURACY "accuracy" Shape::Amount, Optional, "In percent. Without it the move never misses.";
    TYPE_FORMULA "typeFormula" Shape::formula(Slot::Use, Unit::Id(Kind::Type)), Optional, "Its type for one use, worked out as it begins; `''` is none. Until then it has its `type`.";
    ACCURACY_FORMULA "accuracyFormula" Shape::formula(Slot::Use, Unit::Percent), Optional, "Its accuracy for one use, likewise; rounded down.";
    PRIORITY "priority" Shape::INTEGER, OrNumber(0.0), "Higher goes first in a round.";
    PP "pp" Shape::at_least(0), OrNumber(0.0), "Uses in a battle; 0 is unlimited.";
    CONSUMABLE "consumable" Shape::Bool, OrBool(false), "Whether it comes from a team's `bag`, and is not learned. Any member can use it, which takes one from the bag.";
    COOLDOWN "cooldown" Shape::at_least(0), OrNumber(0.0), "The user's turns that it is unusable for after a use.";
    TARGET "target" Shape::Word(MoveTarget::LIST), OrText("enemy"), "Who it is aimed at.";
    HITS "hits" Shape::Formula { slot: Slot::BeforeHits, unit: Unit::Plain, min: 1.0 }, OrNumber(1.0), "Hits on each target; rounded down.";
    HIT_ACCURACY "hitAccuracy" Shape::Word(HitAccuracy::LIST), OrText("once"), "How often accuracy is rolled.";
    REPEATS_DAMAGE "repeatsDamage" Shape::Bool, OrBool(false), "Whether its later hits on a target deal what the first dealt, with no new rolls.";
    EFFECTIVENESS "effectiveness" Shape::formula(Slot::Matchup, Unit::Multiplier), Optional, "In place of the type chart's multiplier, which it can read as `effectiveness`. With 1 the move ignores the chart.";
    CRIT_BONUS "critBonus" Shape::formula(Slot::Odds, Unit::Fraction), Optional, "Added to the crit chance, from 0 to 1.";
    IGNORE_DEFENSE "ignoreDefense" Shape::formula(Slot::IgnoreDefense, Unit::Percent), Optional, "Percent of `defense` that is ignored; it is not lowered below 1.";
    CHARGE "charge" Shape::Block(&charge::BLOCK), Optional, "Makes the move charge before it strikes.";
    FLAGS "flags" Shape::List(&Shape::Text), Optional, "Free tags, for `hasFlag`.";
    COST "cost" Shape::Map(Some(Kind::Resource), &Shape::formula(Slot::Cost, Unit::Plain)), Optional, "Its own cost, by resource.";
    TERMS "terms" TERM_MAP, Optional, "Its own numbers, by term, which formulas read as `move.TERM`.";
    REQUIRES "requires" Shape::formula(Slot::BlockMove, Unit::Condition), Optional, "It can be used only while this holds.";
    MAX_TARGETS "maxTargets" Shape::at_least(1), Optional, "Of a larger group, so many are taken at random.";
    RANGE "range" Shape::at_least(1), Optional, "On a board, how many of the enemy's occupied columns it can be aimed into; by default all.";
    PATTERN "pattern" Shape::Reference(Kind::Pattern), Optional, "On a board, the cells around its chosen target that it also strikes.";
    UNBLOCKABLE "unblockable" Shape::Bool, OrBool(false), "Whether the hits of its volley pass parries and barriers.";
    WIND_UP "windUp" Shape::formula(Slot::Plan, Unit::Plain), Optional, "In a round of actions, a higher priority at which its `charging` triggers fire, earlier in the same action.";
    DERIVE "derive" Shape::Block(&derive::BLOCK), Optional, "Makes it a pattern: whoever has it gets one such move for each of its own moves, or pairs of them.";
    TRIGGERS "triggers" TRIGGER_LIST, Optional, "On the events that moves have.";
});

keys!(derive "a derivation" {
    PARTS "parts" Shape::Word(Parts::LIST), Required, "What it is made of. Any of its formulas reads them as `first` and `second`.";
    IF "if" Shape::formula(Slot::Recipe, Unit::Condition), Optional, "Which parts will do. This and the formulas below are worked out once, before the battle.";
    TYPE "type" Shape::formula(Slot::Recipe, Unit::Id(Kind::Type)), Optional, "Its type, as in `first.type`; `''` is none.";
    CATEGORY "category" Shape::formula(Slot::Recipe, Unit::Id(Kind::Category)), Optional, "Its category.";
    ACCURACY "accuracy" Shape::formula(Slot::Recipe, Unit::Plain), Optional, "Its accuracy in percent; 0 never misses.";
    PRIORITY "priority" Shape::formula(Slot::Recipe, Unit::Plain), Optional, "Its priority; rounded down.";
    INHERITS "inherits" Shape::List(&Shape::Word(Inheritance::LIST)), Optional, "What it takes from its parts.";
});

keys!(charge "a charge" {
    TURNS "turns" Shape::at_least(1), OrNumber(1.0), "Turns after the first until the release.";
    MESSAGE "message" ABOUT_MOVE, OrText("{user} is charging up!"), "Logged on each turn of charging.";
    INVULNERABLE "invulnerable" Shape::Bool, OrBool(false), "Whether other monsters' moves miss it meanwhile.";
    SKIP_IF "skipIf" Shape::formula(Slot::BeforeHits, Unit::Condition), Optional, "If true at the first use, the move strikes at once.";
});

keys!(ability "an ability" {
    ID "id" Shape::Id(Kind::Ability), Required, "Unique in the file.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the id.";
    DESCRIPTION "description" Shape::Text, Optional, "For players.";
    EXTENDS "extends" Shape::List(&Shape::Reference(Kind::Ability)), Optional, EXTENDS_HELP;
    TEMPLATE "template" Shape::Bool, OrBool(false), TEMPLATE_HELP;
    STAT_MODIFIERS "statModifiers" MODIFIER_MAP, Optional, "Multipliers, by stat.";
    TERMS "terms" TERM_MAP, Optional, "Its contributions, by term.";
    NATURAL_STAGES "naturalStages" STAGE_MAP, Optional, "Added to the stages that `decayStages` moves towards, by stat.";
    GRANTS "grants" GRANT_LIST, Optional, "Statuses that it gives.";
    TRIGGERS "triggers" TRIGGER_LIST, Optional, "What it reacts to.";
});

keys!(item "an item" {
    ID "id" Shape::Id(Kind::Item), Required, "Unique in the file.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the id.";
    DESCRIPTION "description" Shape::Text, Optional, "For players.";
    EXTENDS "extends" Shape::List(&Shape::Reference(Kind::Item)), Optional, EXTENDS_HELP;
    TEMPLATE "template" Shape::Bool, OrBool(false), TEMPLATE_HELP;
    STAT_MODIFIERS "statModifiers" MODIFIER_MAP, Optional, "Multipliers, by stat.";
    TERMS "terms" TERM_MAP, Optional, "Its contributions, by term.";
    NATURAL_STAGES "naturalStages" STAGE_MAP, Optional, "Added to the stages that `decayStages` moves towards, by stat.";
    PERMANENT "permanent" Shape::Bool, OrBool(false), "Whether nothing can consume or disable it.";
    GRANTS "grants" GRANT_LIST, Optional, "Statuses that it gives.";
    TRIGGERS "triggers" TRIGGER_LIST, Optional, "What it reacts to.";
});

keys!(status "a status" {
    ID "id" Shape::Id(Kind::Status), Required, "Unique in the file, and not `all`.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the id.";
    SHORT "short" Shape::Text, Optional, "An abbreviation, for players.";
    DESCRIPTION "description" Shape::Text, Optional, "For players.";
    EXTENDS "extends" Shape::List(&Shape::Reference(Kind::Status)), Optional, EXTENDS_HELP;
    TEMPLATE "template" Shape::Bool, OrBool(false), TEMPLATE_HELP;
    KIND "kind" Shape::Word(StatusKind::LIST), Required, "How it is held and lost.";
    DURATION "duration" OWN_DURATION, Optional, "The holder's turns that it affects; 0 is the rest of this turn. Without it, it stays until removed.";
    DURATION_UNIT "durationUnit" Shape::Word(DurationUnit::LIST), OrText("turns"), "What any duration of it counts.";
    STACKING "stacking" Shape::Word(Stacking::LIST), OrText("ignore"), "What applying it again does.";
    MAX_STACKS "maxStacks" Shape::at_least(1), OrNumber(1.0), "The most stacks, under `stack`.";
    COUNTER "counter" OWN_DURATION, Optional, "What its counter starts at each time that it is applied; by default 0.";
    BLOCK_MOVE "blockMove" Shape::Switch(Slot::BlockMove), Optional, "If true, its holder cannot choose the move, and one already chosen fails at no cost.";
    TRAPS "traps" Shape::Bool, OrBool(false), "Whether its holder cannot choose to switch.";
    FORCES_MOVE "forcesMove" Shape::Bool, OrBool(false), "Whether its holder can use only the move that it keeps, which then costs no PP.";
    DECOY "decoy" Shape::Bool, OrBool(false), "Whether it takes the hits of others in its holder's place. Its counter is its HP, and it ends at 0.";
    TEAM_LIMIT "teamLimit" Shape::at_least(0), OrNumber(0.0), "The most members of one team that can hold it at once; 0 is unlimited.";
    REDIRECTS "redirects" Shape::Switch(Slot::BlockMove), Optional, "If true as an enemy's move on one chosen `enemy` begins, the move goes to its holder, who is `self`.";
    TYPES "types" Shape::List(&Shape::Reference(Kind::Type)), Optional, "Its holder's types, in place of any others.";
    BASE_STATS "baseStats" Shape::Map(Some(Kind::Stat), &Shape::Amount), Optional, "Base values from which its holder's stats are worked out, in place of its species'. Maximum HP does not change.";
    TAUNTS "taunts" Shape::Bool, OrBool(false), "Whether moves for one chosen `enemy` can be aimed only at holders, at any range.";
    SKIPS_TURN "skipsTurn" Shape::Bool, OrBool(false), "Under `action_value`, whether its holder loses a turn that it begins with it.";
    PARRIES "parries" Shape::Bool, OrBool(false), "Whether each stack cancels one hit of a volley.";
    PER_STACK "perStack" Shape::Block(&per_stack::BLOCK), Optional, "An amount that each stack keeps from when it was applied.";
    STAT_BONUSES "statBonuses" Shape::Map(Some(Kind::Stat), &Shape::Block(&stat_bonus::BLOCK)), Optional, "Summed with those of other statuses, for the rules' `bonusFormulas`.";
    FLAGS "flags" Shape::List(&Shape::Text), Optional, "Free tags, for `removeStatus` and `removeStacks`.";
    KEPT_ON_BENCH "keptOnBench" Shape::Bool, OrBool(false), "Whether it outlasts a switch, as a major status always does.";
    IMMUNE_TYPES "immuneTypes" Shape::List(&Shape::Reference(Kind::Type)), Optional, "Types that cannot get it.";
    STAT_MODIFIERS "statModifiers" MODIFIER_MAP, Optional, "Multipliers, by stat.";
    TERMS "terms" TERM_MAP, Optional, "Its contributions, by term.";
    NATURAL_STAGES "naturalStages" STAGE_MAP, Optional, "Added to the stages that `decayStages` moves towards, by stat.";
    TRIGGERS "triggers" TRIGGER_LIST, Optional, "What it reacts to.";
    APPLY_MESSAGE "applyMessage" ABOUT_STATUS, Optional, "Logged when it is applied; `\"\"` is silent.";
    REMOVE_MESSAGE "removeMessage" ABOUT_STATUS, Optional, "Logged when it ends; `\"\"` is silent.";
});

keys!(field "a field" {
    ID "id" Shape::Id(Kind::Field), Required, "Unique in the file, and not `all`.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the id.";
    SHORT "short" Shape::Text, Optional, "An abbreviation, for players.";
    DESCRIPTION "description" Shape::Text, Optional, "For players.";
    EXTENDS "extends" Shape::List(&Shape::Reference(Kind::Field)), Optional, EXTENDS_HELP;
    TEMPLATE "template" Shape::Bool, OrBool(false), TEMPLATE_HELP;
    SCOPE "scope" Shape::Word(FieldScope::LIST), OrText("global"), "Who it covers.";
    GROUP "group" Shape::Text, Optional, "Setting it ends the other fields of this group in the same place.";
    DURATION "duration" OWN_DURATION, Optional, "Rounds, or with an action bar turns of the side that set it, counting the current one. Without it, it stays until removed.";
    DURATION_UNIT "durationUnit" Shape::Word(DurationUnit::LIST), OrText("turns"), "What any duration of it counts.";
    STACKING "stacking" Shape::Word(Stacking::LIST), OrText("ignore"), "What setting it again does.";
    MAX_STACKS "maxStacks" Shape::at_least(1), OrNumber(1.0), "The most stacks, under `stack`.";
    SELECTABLE "selectable" Shape::Bool, OrBool(false), "Whether players may pick it as a starting field.";
    STAT_MODIFIERS "statModifiers" MODIFIER_MAP, Optional, "Multipliers, by stat, for every covered monster.";
    TERMS "terms" TERM_MAP, Optional, "Its contributions, by term.";
    NATURAL_STAGES "naturalStages" STAGE_MAP, Optional, "Added to the stages that `decayStages` moves towards, by stat.";
    GRANTS "grants" GRANT_LIST, Optional, "Statuses that it gives.";
    TRIGGERS "triggers" TRIGGER_LIST, Optional, "Each runs as if the monster that the event is about owned it.";
    RULES "rules" Shape::Block(&field_rules::BLOCK), Optional, "How it changes the game's rules.";
    START_MESSAGE "startMessage" ABOUT_FIELD, Optional, "Logged when it is set; `\"\"` is silent.";
    END_MESSAGE "endMessage" ABOUT_FIELD, Optional, "Logged when it ends; `\"\"` is silent.";
});

keys!(field_rules "a field's rules" {
    DAMAGE "damage" Shape::formula(Slot::DamageFormula, Unit::Plain), Optional, "Replaces the rules' formula for a covered attacker; the newest field wins.";
    HIT_CHANCE "hitChance" Shape::formula(Slot::Odds, Unit::Fraction), Optional, "Replaces the rules' `hitChance` likewise.";
    CRIT_CHANCE "critChance" Shape::formula(Slot::Odds, Unit::Fraction), Optional, "Replaces the rules' `critChance` likewise.";
    CRIT_MULTIPLIER "critMultiplier" Shape::formula(Slot::Odds, Unit::Multiplier), Optional, "Replaces the rules' `critMultiplier` likewise.";
    ACTION_BAR_FILL "actionBarFill" Shape::formula(Slot::Bar, Unit::Plain), Optional, "Replaces `actionBar.fill` for covered monsters.";
    REVERSE_SPEED "reverseSpeed" Shape::Bool, OrBool(false), "In rounds, the slowest acts first within a priority. For global fields.";
    DISABLE_ITEMS "disableItems" Shape::Switch(Slot::Disable), Optional, "While true, a covered monster's item does nothing.";
    DISABLE_ABILITIES "disableAbilities" Shape::Switch(Slot::Disable), Optional, "While true, a covered monster's ability does nothing.";
    BLOCK_MOVE "blockMove" Shape::Switch(Slot::BlockMove), Optional, "If true, a covered monster cannot use the move. Tested without a target when choosing, and with it when the move runs.";
    BLOCK_MOVE_MESSAGE "blockMoveMessage" Shape::Message(&[P::User, P::Move, P::Target, P::Field]), OrText("{user} can't use {move} because of {field}!"), "Logged when a move is blocked.";
    BLOCK_STATUS "blockStatus" Shape::Switch(Slot::BlockStatus), Optional, "If true, the covered `self` does not get the status from `other`.";
    BLOCK_STATUS_MESSAGE "blockStatusMessage" Shape::Message(&[P::Owner, P::Target, P::Other, P::Status, P::Field]), OrText("{self} is protected by {field}!"), "Logged when a status is blocked.";
    BLOCK_STAT_STAGE "blockStatStage" Shape::Switch(Slot::BlockStage), Optional, "If true, `other` does not change the stage of the covered `self`.";
    BLOCK_STAT_STAGE_MESSAGE "blockStatStageMessage" Shape::Message(&[P::Owner, P::Target, P::Other, P::Stat, P::Field]), OrText("{self} is protected by {field}!"), "Logged when a change of stage is blocked.";
});

keys!(trigger "a trigger" {
    ON "on" Shape::Word(Event::LIST), Required, "The event.";
    FOR "for" Shape::Word(Audience::LIST), OrText("covered"), "In a field's trigger only: whose events it hears.";
    CONDITION "condition" Shape::formula(Slot::Trigger, Unit::Condition), Optional, "It fires only if this is true.";
    CHANCE "chance" Shape::formula(Slot::Trigger, Unit::Chance), Optional, "Percent chance that it fires.";
    LIMIT "limit" Shape::at_least(0), OrNumber(0.0), "The most firings in a battle, for each monster; 0 is unlimited.";
    ORDER "order" Shape::INTEGER, OrNumber(0.0), "Among the triggers of one event, the lower go first.";
    MESSAGE "message" Shape::Message(&[]), Optional, "Logged when it fires.";
    EFFECTS "effects" Shape::List(&Shape::Effect), Required, "Run in order, each on all its targets.";
});

//! The keys of skills and traits.

use super::*;

keys!(skills "the book of skills" {
    SKILLS "skills" list_of!(skill), Required, "The skills.";
});

keys!(skill "a skill" {
    ID "id" Shape::Id(Kind::Move), Required, "Unique in the book.";
    NAME "name" Shape::Text, Optional, "Shown to players.";
    FLAVOUR "flavour" Shape::Text, Optional, "For players; no digits.";
    ELEMENT "element" AN_ELEMENT, Required, "Its carrier must have it, unless it is `neutral`.";
    TARGET "target" Shape::Word(Aim::LIST), Required, "Who it can be aimed at.";
    RANGE "range" whole(0, 3), OrNumber(0.0), "How many of the enemy's occupied ranks it reaches; 0 exactly for `self`.";
    PATTERN "pattern" Shape::Reference(Kind::Pattern), Required, "The cells that it covers.";
    COOLDOWN "cooldown" AMOUNT, OrNumber(0.0), "The caster's turns that it sits out.";
    POWER "power" AMOUNT, OrNumber(0.0), "Of each strike.";
    STRIKES "strikes" whole(0, 1000), OrNumber(0.0), "On each target; 0 counts as 1.";
    REPEAT_CHANCE "repeat_chance" SHARE, OrNumber(0.0), "The chance of one more strike, again and again.";
    MAX_STRIKES "max_strikes" whole(0, 1000), OrNumber(0.0), "Where the repeats stop.";
    ACCURACY "accuracy" SHARE, OrNumber(0.0), "For each strike; 1000 never misses.";
    CRIT "crit" SHARE, OrNumber(0.0), "The chance that a strike is critical.";
    PIERCE "pierce" SHARE, OrNumber(0.0), "The share of defence that it ignores.";
    UNBLOCKABLE "unblockable" Shape::Bool, OrBool(false), "Whether it passes `block` and barriers.";
    SCALING "scaling" Shape::Block(&scaling::BLOCK), Optional, "The stat behind its damage, healing and statuses.";
    RESTORES "restores" AMOUNT, OrNumber(0.0), "Heals each target by this share of that stat, hit or miss.";
    DRAINS "drains" SHARE, OrNumber(0.0), "Heals the caster by this share of the damage.";
    COST "cost" SHARE, OrNumber(0.0), "The share of its full health that the caster pays; never its last point.";
    APPLIES "applies" list_of!(application), Optional, "Rolled once for each target that it lands on.";
    SELF_APPLIES "self_applies" list_of!(application), Optional, "Rolled for the caster, before the strikes.";
    STRIPS "strips" Shape::Block(&strip::BLOCK), Optional, "Taken off each target, hit or miss.";
    REQUIRES "requires" Shape::Block(&condition::BLOCK), Optional, "Pays if it holds of the unit aimed at. It never forbids the cast.";
    SELF_REQUIRES "self_requires" Shape::Block(&condition::BLOCK), Optional, "The same, of the caster.";
    SELF_GRADIENT "self_gradient" Shape::Block(&gradient::BLOCK), Optional, "More power as the caster's health falls.";
    RESTRICT "restrict" Shape::Block(&restriction::BLOCK), Optional, "Who may carry it.";
    SUMMONS "summons" Shape::Block(&summon::BLOCK), Optional, "Who it calls to the board.";
});

keys!(scaling "a scaling" {
    STAT "stat" A_STAT, OrText("attack"), "The caster's stat.";
    SOURCE "source" Shape::Word(Source::LIST), OrText("current"), "How it is read.";
});

keys!(application "an application" {
    STATUS "status" A_STATUS, Required, "The status.";
    CHANCE "chance" whole(1, 1000), Required, "One roll is for all the stacks.";
    STACKS "stacks" AMOUNT, OrNumber(1.0), "0 counts as 1.";
});

keys!(strip "a strip" {
    CATEGORIES "categories" Shape::List(&Shape::Word(Category::LIST)), Required, "What it takes, oldest first. A permanent status stops it.";
    STACKS "stacks" SOME, Required, "In all.";
});

keys!(condition "a condition" {
    STATUS "status" A_STATUS, Optional, "It must be held.";
    MIN_STACKS "min_stacks" AMOUNT, OrNumber(1.0), "At least so many stacks of it.";
    BELOW_HEALTH "below_health" SHARE, OrNumber(0.0), "Health must be at most this share.";
    CONSUME "consume" Shape::Bool, OrBool(false), "Whether stacks are spent.";
    CONSUME_STACKS "consume_stacks" AMOUNT, OrNumber(0.0), "How many; 0 is all.";
    BONUS_POWER "bonus_power" AMOUNT, OrNumber(0.0), "Added to each strike; under `requires`, on the aimed cell only.";
    ARC_POWER "arc_power" AMOUNT, OrNumber(0.0), "Under `requires`: after each strike that did not miss, stacks are spent for this much each.";
    CHAINS "chains" Shape::Bool, OrBool(false), "Whether the arc goes on through neighbours that hold the status.";
    APPLIES "applies" list_of!(application), Optional, "Under `requires`: rolled after the skill's own.";
    STACK_POWER "stack_power" whole(0, 4000), OrNumber(0.0), "Under `self_requires`: power for each stack spent, to 4000 in all.";
    STACK_RESTORE "stack_restore" whole(0, 2000), OrNumber(0.0), "Likewise `restores`, to 2000 in all.";
});

keys!(gradient "a gradient" {
    AT_EMPTY "at_empty" SOME, Required, "The share of power that is added with no health left.";
});

keys!(restriction "a restriction" {
    ORIGINS "origins" Shape::List(&Shape::Reference(Kind::Origin)), Optional, "A carrier must match one of every list that is given.";
    SPECIES "species" Shape::List(&Shape::Reference(Kind::Lineage)), Optional, "Likewise.";
    ELEMENTS "elements" ELEMENT_LIST, Optional, "Likewise.";
    ARCHETYPES "archetypes" Shape::List(&Shape::Reference(Kind::Archetype)), Optional, "Likewise.";
    CHARACTERS "characters" Shape::List(&Shape::Reference(Kind::Species)), Optional, "Likewise.";
});

keys!(summon "a summon" {
    COUNT "count" whole(1, SQUAD_SIZE), OrNumber(1.0), "As far as there is room.";
    NAME "name" Shape::Text, Optional, "By default the caster's.";
    ELEMENT "element" ONE_OR_TWO_ELEMENTS, Optional, "By default the caster's.";
    SKILLS "skills" SKILL_LIST, Required, "None of them may summon.";
    LASTS "lasts" AMOUNT, OrNumber(0.0), "Its own turns; 0 is no limit.";
    BOUND "bound" Shape::Bool, OrBool(false), "Whether it leaves when the caster dies.";
    OF_CURRENT "share" AMOUNT, OrNumber(0.0), "Of each of the caster's stats as they are. Exactly one of this and the next two is needed.";
    OF_BASE "share_of_base" AMOUNT, OrNumber(0.0), "The same without buffs and debuffs.";
    STATS "stats" Shape::Block(&stats::BLOCK), Optional, "Its own.";
});

keys!(passives "the book of traits" {
    PASSIVES "passives" list_of!(passive), Optional, "The traits.";
});

keys!(passive "a trait" {
    ID "id" Shape::Id(Kind::Ability), Required, "Unique in the book.";
    NAME "name" Shape::Text, Optional, "Shown to players.";
    FLAVOUR "flavour" Shape::Text, Optional, "For players; no digits.";
    WHILE "while" Shape::Block(&gate::BLOCK), Optional, "All of it works only while this holds.";
    GRANTS "grants" list_of!(grant), Optional, "Permanent statuses.";
    RESISTS "resists" list_of!(resistance), Optional, "Against harmful statuses.";
    AMPLIFIES "amplifies" list_of!(amplifier), Optional, "For the statuses that its holder gives.";
    APPLIES "applies" list_of!(application), Optional, "Riders on its holder's damaging skills.";
    REPLIES "replies" Shape::Block(&reply::BLOCK), Optional, "Its answer, once a cast, to a skill that hurts its holder.";
    DRAINS "drains" SHARE, OrNumber(0.0), "Added to a skill's, to at most 1000.";
    CONVERTS "converts" SHARE, OrNumber(0.0), "The share of power that meets no defence.";
});

keys!(gate "a gate" {
    BELOW_HEALTH "below_health" whole(1, 1000), Required, "Health must be at most this share.";
});

keys!(grant "a grant" {
    STATUS "status" A_STATUS, Required, "A permanent status.";
    STACKS "stacks" AMOUNT, OrNumber(1.0), "0 counts as 1.";
    POWER "power" AMOUNT, OrNumber(0.0), "For a barrier only: its pool, as a share of the stat before buffs.";
    SCALING "scaling" A_STAT, OrText("attack"), "That stat.";
});

keys!(resistance "a resistance" {
    STATUS "status" A_STATUS, Required, "A harmful status.";
    BY "amount" whole(-1000, 1000), Required, "Taken off its chance; below 0 it adds. Not 0.";
});

keys!(amplifier "an amplifier" {
    STATUS "status" A_STATUS, Required, "The status.";
    EFFECT "effect" AMOUNT, OrNumber(0.0), "The share that is added to each tick; for a `dot` only.";
    CHANCE "chance" AMOUNT, OrNumber(0.0), "The share that is added to its chance.";
});

keys!(reply "a reply" {
    POWER "power" AMOUNT, OrNumber(0.0), "Neutral damage that nothing blocks.";
    SCALING "scaling" Shape::Block(&scaling::BLOCK), Optional, "The holder's stat behind it.";
    APPLIES "applies" list_of!(application), Optional, "Rolled for the attacker.";
});

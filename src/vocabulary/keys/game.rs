//! The keys of `Rules.json`, `Types.json` and the team files.

use crate::vocabulary::Presence::{Optional, OrBool, OrNumber, OrText, Required};
use crate::vocabulary::shape::keys;
use crate::vocabulary::{
    Block, Color, Key, Kind, Placeholder, Shape, Slot, StartSide, TurnSystem, Unit, Word,
};

const STAT: Shape = Shape::Reference(Kind::Stat);
const ABOUT_TARGET: Shape = Shape::Message(&[Placeholder::Target]);
pub(super) const ABOUT_MOVE: Shape =
    Shape::Message(&[Placeholder::User, Placeholder::Target, Placeholder::Move]);

keys!(rules "the rules" {
    NAME "name" Shape::Text, Optional, "The game's name; by default its folder's.";
    DESCRIPTION "description" Shape::Text, Optional, "What the game is.";
    TURN_SYSTEM "turnSystem" Shape::Word(TurnSystem::LIST), Required, "How turns are taken.";
    TEAM "team" Shape::Block(&team_rules::BLOCK), Optional, "Team sizes and clauses.";
    SWITCHING "switching" Shape::Bool, OrBool(true), "Whether a monster may switch out as its action.";
    LEVEL "level" Shape::Block(&level::BLOCK), Optional, "The range of levels.";
    MAX_MOVES "maxMoves" Shape::at_least(1), OrNumber(4.0), "The most moves that a monster can know.";
    HELD_ITEMS "heldItems" Shape::Bool, OrBool(true), "Whether monsters hold items.";
    STATS "stats" Shape::List(&Shape::Block(&stat::BLOCK)), Required, "The stats. A bare id stands for a stat with that id.";
    HP_STAT "hpStat" STAT, OrText("hp"), "The stat that is maximum HP.";
    SPEED_STAT "speedStat" STAT, OrText("spe"), "The stat that orders turns.";
    STAT_FORMULAS "statFormulas" Shape::Map(None, &Shape::formula(Slot::StatFormula, Unit::Plain)), Optional, "A formula for each stat, and under `default` one for the rest. Without either, a stat is `base`.";
    STAT_POINTS "statPoints" Shape::Block(&stat_points::BLOCK), Optional, "Points that a team spreads over each member's stats.";
    STAT_STAGES "statStages" Shape::Block(&stat_stages::BLOCK), Optional, "The range and worth of stat stages.";
    CATEGORIES "categories" Shape::Map(None, &Shape::Block(&category::BLOCK)), Required, "The categories of move, by id.";
    DAMAGE "damage" Shape::formula(Slot::DamageFormula, Unit::Plain), Required, "The damage of one hit; rounded down.";
    HIT_CHANCE "hitChance" Shape::formula(Slot::Odds, Unit::Fraction), OrText("move.accuracy / 100"), "The chance to hit, from 0 to 1, for a move with an accuracy.";
    CRIT_CHANCE "critChance" Shape::formula(Slot::Odds, Unit::Fraction), OrNumber(0.0), "The chance of a critical hit, from 0 to 1.";
    CRIT_MULTIPLIER "critMultiplier" Shape::formula(Slot::Odds, Unit::Multiplier), OrNumber(1.5), "The value of `crit` on a critical hit.";
    HIT_TYPES "hitTypes" Shape::List(&Shape::Block(&hit_type::BLOCK)), Optional, "Special kinds of hit, tried in order after the crit roll.";
    MIN_DAMAGE "minDamage" Shape::at_least(0), OrNumber(1.0), "The least that a damaging hit deals.";
    PP "pp" Shape::Bool, OrBool(true), "Whether moves spend their `pp`.";
    COOLDOWNS "cooldowns" Shape::Bool, OrBool(false), "Whether moves wait out their `cooldown`.";
    FALLBACK_MOVE "fallbackMove" Shape::Reference(Kind::Move), Optional, "Used when no move is usable; without it the monster waits.";
    ACTION_BAR "actionBar" Shape::Block(&action_bar::BLOCK), Optional, "The bar, under `action_bar`.";
    FINISH_LAST_MOVE "finishLastMove" Shape::Bool, OrBool(false), "Whether `hit` and `afterMove` still fire after the blow that ends a battle, so that recoil can make it a draw.";
    TURN_LIMIT "turnLimit" Shape::at_least(0), OrNumber(0.0), "The battle is a draw after this many turns; 0 is no limit.";
    START_FIELDS "startFields" Shape::List(&Shape::Block(&start_field::BLOCK)), Optional, "Fields set before the leads enter.";
});

keys!(team_rules "the team rules" {
    MIN "min" Shape::at_least(1), OrNumber(1.0), "The fewest members.";
    MAX "max" Shape::at_least(1), OrNumber(6.0), "The most members, and the size of a random team.";
    ACTIVE "active" Shape::at_least(1), OrNumber(1.0), "How many of a side are on the field at once.";
    SPECIES_CLAUSE "speciesClause" Shape::Bool, OrBool(false), "Whether a team's species must differ.";
    ITEM_CLAUSE "itemClause" Shape::Bool, OrBool(false), "Whether a team's items must differ.";
});

keys!(level "the level range" {
    MIN "min" Shape::at_least(0), OrNumber(1.0), "The lowest level.";
    MAX "max" Shape::at_least(0), OrNumber(100.0), "The highest level.";
    DEFAULT "default" Shape::INTEGER, OrNumber(50.0), "The level of random teams.";
});

keys!(stat "a stat" {
    ID "id" Shape::Id(Kind::Stat), Required, "ASCII letters, digits and `_`, with no leading digit.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the id.";
});

keys!(stat_points "the stat points" {
    TOTAL "total" Shape::at_least(0), Required, "Points for one member; 0 turns them off.";
    MAX_PER_STAT "maxPerStat" Shape::at_least(0), Optional, "The most in one stat; by default the total.";
});

keys!(stat_stages "the stat stages" {
    MIN "min" Shape::Integer { min: i32::MIN, max: 0 }, OrNumber(-6.0), "The lowest stage.";
    MAX "max" Shape::at_least(0), OrNumber(6.0), "The highest stage.";
    MULTIPLIER "multiplier" Shape::formula(Slot::StageMultiplier, Unit::Multiplier), OrText("stage >= 0 ? (2 + stage) / 2 : 2 / (2 - stage)"), "What a stage multiplies its stat by.";
});

keys!(category "a category" {
    ATTACK "attack" STAT, Optional, "The user's stat. A category deals damage only if it names both stats.";
    DEFENSE "defense" STAT, Optional, "The target's stat.";
});

keys!(hit_type "a hit type" {
    ID "id" Shape::Id(Kind::HitType), Required, "ASCII letters, digits and `_`, with no leading digit.";
    CHANCE "chance" Shape::formula(Slot::HitTypeFormula, Unit::Chance), OrNumber(0.0), "Percent chance, if no earlier hit type came up.";
    MULTIPLIER "multiplier" Shape::formula(Slot::HitTypeFormula, Unit::Multiplier), OrNumber(1.0), "Multiplies the damage formula's result.";
    MESSAGE "message" ABOUT_MOVE, Optional, "Logged when such a hit deals damage.";
    CANCELS_CRIT "cancelsCrit" Shape::Bool, OrBool(false), "Whether such a hit is never critical.";
});

keys!(action_bar "the action bar" {
    SIZE "size" Shape::Positive, OrNumber(100.0), "The points in a full bar.";
    FILL "fill" Shape::formula(Slot::Bar, Unit::Plain), OrText("speed"), "Points gained in one unit of time.";
    START "start" Shape::formula(Slot::Bar, Unit::Percent), OrNumber(0.0), "How full a lead's bar starts, in percent.";
});

keys!(start_field "a start field" {
    FIELD "field" Shape::Reference(Kind::Field), Required, "The field.";
    SIDE "side" Shape::Word(StartSide::LIST), OrText("both"), "Where a side field goes.";
    DURATION "duration" Shape::formula(Slot::Duration, Unit::Plain), Optional, "Its turns.";
    PERMANENT "permanent" Shape::Bool, Optional, "By default true unless there is a `duration`. If false, without one, the field's own duration holds.";
});

keys!(types "the types file" {
    TYPES "types" Shape::List(&Shape::Block(&element::BLOCK)), Required, "The types.";
    CHART "chart" Shape::Map(Some(Kind::Type), &Shape::Map(Some(Kind::Type), &Shape::Amount)), Optional, "Multipliers by attacking type, then by defending type; 1 where none is given.";
    MESSAGES "messages" Shape::Block(&matchup_messages::BLOCK), Optional, "What the log says of a match-up.";
});

keys!(element "a type" {
    ID "id" Shape::Id(Kind::Type), Required, "Unique in the file.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the id.";
    COLOR "color" Shape::Word(Color::LIST), Optional, "The colour of its moves in the log.";
});

keys!(matchup_messages "the match-up messages" {
    STRONG "strong" ABOUT_TARGET, OrText("It's super effective!"), "For a multiplier above 1.";
    WEAK "weak" ABOUT_TARGET, OrText("It's not very effective..."), "For a multiplier below 1.";
    IMMUNE "immune" ABOUT_TARGET, OrText("It doesn't affect {target}..."), "For a multiplier of 0.";
});

keys!(team "a team" {
    NAME "name" Shape::Text, Optional, "Shown to players; by default the file's name.";
    MEMBERS "members" Shape::List(&Shape::Block(&member::BLOCK)), Optional, "The first `team.active` of them lead.";
});

keys!(member "a team member" {
    SPECIES "species" Shape::Reference(Kind::Species), Required, "Its species.";
    NICKNAME "nickname" Shape::Text, Optional, "At most 20 UTF-16 units.";
    LEVEL "level" Shape::INTEGER, Required, "Within the rules' range.";
    ABILITY "ability" Shape::Reference(Kind::Ability), Optional, "One of its species'; needed if the species has any.";
    ITEM "item" Shape::Reference(Kind::Item), Optional, "Its held item.";
    MOVES "moves" Shape::List(&Shape::Reference(Kind::Move)), Optional, "From 1 to `maxMoves` different moves of its species.";
    POINTS "points" Shape::Map(None, &Shape::INTEGER), Optional, "Stat points, by stat.";
});

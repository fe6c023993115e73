//! The keys of `Rules.json`, `Types.json` and the team files.

use super::campaigns::{self, encounter};
use super::ruleset;
use super::tactics::{SLOT, action_value, board, splash_pattern, summon};
use crate::keys;
use crate::vocabulary::Presence::{Optional, OrBool, OrNumber, OrText, Required};
use crate::vocabulary::{
    AtZero, Block, Color, Combine, Contributors, Key, Kind, Placeholder, Shape, Slot, StartSide, Strike,
    TurnSystem, Unit, Word,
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
    PASSING "passing" Shape::Bool, OrBool(false), "Whether a monster that has a move to use may do nothing instead.";
    LEVEL "level" Shape::Block(&level::BLOCK), Optional, "The range of levels.";
    RULESETS "rulesets" Shape::List(&Shape::Block(&ruleset::BLOCK)), Optional, "Named sets of bans, clauses, team sizes and levels, for `--ruleset` to choose from.";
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
    BEFORE_DAMAGE "beforeDamage" Shape::List(&Shape::Block(&stat_step::BLOCK)), Optional, "Steps that change `attack` and `defense` before the damage formula reads them.";
    AFTER_DAMAGE "afterDamage" Shape::List(&Shape::Block(&damage_step::BLOCK)), Optional, "Steps that change the damage formula's result, one after another.";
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
    FAINT_ENDS_TURN "faintEndsTurn" Shape::Bool, OrBool(false), "Whether a faint cancels the actions that are left in the turn, and the `afterAct` of this one.";
    MISS_ALLIES "missAllies" Shape::Bool, OrBool(false), "Whether a move is rolled for accuracy against its user's allies too. A volley always is.";
    TURN_LIMIT "turnLimit" Shape::at_least(0), OrNumber(0.0), "The battle is a draw after this many turns; 0 is no limit.";
    START_FIELDS "startFields" Shape::List(&Shape::Block(&start_field::BLOCK)), Optional, "Fields set before the leads enter.";
    ROUND "round" Shape::Block(&round::BLOCK), Optional, "Groups the turns of `speed_order` into rounds of several actions.";
    TIE_BREAK "tieBreak" Shape::formula(Slot::Plan, Unit::Plain), Optional, "Under `speed_order`, of two at one priority and speed, the higher goes first.";
    ONE_BLOW "oneBlow" Shape::Bool, OrBool(false), "Whether all the hits on one target go through the damage formula once, with `hitCount` and `crits`.";
    RESOURCES "resources" Shape::List(&Shape::Block(&resource::BLOCK)), Optional, "What moves cost, such as energy or mana.";
    TERMS "terms" Shape::List(&Shape::Block(&term::BLOCK)), Optional, "Numbers that entries contribute to, and formulas read.";
    CONSTANTS "constants" Shape::Map(None, &Shape::formula(Slot::Named, Unit::Plain)), Optional, "Numbers that any formula can read by name.";
    FORMULAS "formulas" Shape::List(&Shape::Block(&named_formula::BLOCK)), Optional, "Formulas that others call by name.";
    COMMANDS "commands" Shape::List(&Shape::Reference(Kind::Move)), Optional, "Moves that every monster has, besides its own.";
    ACTION_VALUE "actionValue" Shape::Block(&action_value::BLOCK), Optional, "The waits, under `action_value`.";
    STRIKE "strike" Shape::Word(Strike::LIST), OrText("hits"), "How a move deals with one target.";
    BOARD "board" Shape::Block(&board::BLOCK), Optional, "Puts each side on its half of a board of hexes. The second half is turned round.";
    PATTERNS "patterns" Shape::List(&Shape::Block(&splash_pattern::BLOCK)), Optional, "The shapes that moves cover on the board.";
    SUMMONS "summons" Shape::List(&Shape::Block(&summon::BLOCK)), Optional, "What `summon` effects call.";
    BONUS_FORMULAS "bonusFormulas" Shape::Map(Some(Kind::Stat), &Shape::formula(Slot::Bonus, Unit::Plain)), Optional, "What `statBonuses` make of each stat, before stages and modifiers; by default `(base + flat) * (100 + share) / 100`.";
});

keys!(stat_step "a step before damage" {
    DESCRIPTION "description" Shape::Text, Optional, "What it is for.";
    IF "if" Shape::formula(Slot::DamageFormula, Unit::Condition), Optional, "The step is taken only if this is true.";
    ATTACK "attack" Shape::formula(Slot::DamageFormula, Unit::Plain), Optional, "What `attack` becomes.";
    DEFENSE "defense" Shape::formula(Slot::DamageFormula, Unit::Plain), Optional, "What `defense` becomes. It reads `attack` as it was before this step.";
});

keys!(damage_step "a step after damage" {
    DESCRIPTION "description" Shape::Text, Optional, "What it is for.";
    IF "if" Shape::formula(Slot::DamageStep, Unit::Condition), Optional, "The step is taken only if this is true.";
    DAMAGE "damage" Shape::formula(Slot::DamageStep, Unit::Plain), Required, "What `damage` becomes. Only the last result is rounded down.";
});

keys!(round "a round" {
    ACTIONS "actions" Shape::at_least(1), Required, "The turns in a round.";
    SWITCH_PHASE "switchPhase" Shape::Bool, OrBool(false), "Whether monsters switch and are replaced only between rounds. A round then ends early once a side has nobody on the field.";
    SYNCHRONIZE "synchronize" Shape::Bool, OrBool(false), "Whether two allies that use one move on `all`, one straight after the other, spare each other.";
});

keys!(resource "a resource" {
    ID "id" Shape::Id(Kind::Resource), Required, "A simple name. `self.ID` is what a monster has, and `move.ID` a move's own cost.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the id.";
    MAX "max" Shape::at_least(1), Required, "The most that a monster can have.";
    START "start" Shape::at_least(0), Optional, "What each begins a battle with; by default the most.";
    COST "cost" Shape::formula(Slot::Plan, Unit::Plain), Optional, "What a use of any move really costs; rounded down. By default `move.ID`.";
    OVERDRAW "overdraw" Shape::Bool, OrBool(false), "Whether a move can be used that costs more than is left.";
    AT_ZERO "atZero" Shape::Word(AtZero::LIST), OrText("nothing"), "What running out does.";
});

keys!(term "a term" {
    ID "id" Shape::Id(Kind::Term), Required, "A simple name. `self.ID` is a monster's total, and `move.ID` a move's own.";
    DESCRIPTION "description" Shape::Text, Optional, "What it stands for.";
    COMBINE "combine" Shape::Word(Combine::LIST), OrText("sum"), "How contributions make a total.";
    FROM "from" Shape::Word(Contributors::LIST), OrText("self"), "Whose entries make up a monster's total.";
    FIXED "fixed" Shape::Bool, OrBool(false), "Whether a move's own value is worked out just once, before `moveBegins`, with `target` its aim.";
});

keys!(named_formula "a named formula" {
    ID "id" Shape::Id(Kind::Formula), Required, "A simple name, by which any formula can call it.";
    DESCRIPTION "description" Shape::Text, Optional, "What it works out.";
    PARAMETERS "parameters" Shape::List(&Shape::Text), Optional, "The names of the numbers that a call gives it. Each is worked out anew wherever it is named.";
    FORMULA "formula" Shape::formula(Slot::Named, Unit::Plain), Required, "It is worked out as if it were written in place of the call.";
});

keys!(team_rules "the team rules" {
    MIN "min" Shape::at_least(1), OrNumber(1.0), "The fewest members.";
    MAX "max" Shape::at_least(1), OrNumber(6.0), "The most members, and the size of a random team.";
    ACTIVE "active" Shape::at_least(1), OrNumber(1.0), "How many of a side are on the field at once.";
    SPECIES_CLAUSE "speciesClause" Shape::Bool, OrBool(false), "Whether a team's species must differ.";
    ITEM_CLAUSE "itemClause" Shape::Bool, OrBool(false), "Whether a team's items must differ.";
    CHOOSE_LEADS "chooseLeads" Shape::Bool, OrBool(false), "Whether each side chooses who starts on the field, without seeing the other's choice. Otherwise its first members do.";
    ABILITY_OPTIONAL "abilityOptional" Shape::Bool, OrBool(false), "Whether a member may go without an ability.";
});

keys!(level "the level range" {
    MIN "min" Shape::at_least(0), OrNumber(1.0), "The lowest level.";
    MAX "max" Shape::at_least(0), OrNumber(100.0), "The highest level.";
    DEFAULT "default" Shape::INTEGER, OrNumber(50.0), "The level of random teams.";
});

keys!(stat "a stat" {
    ID "id" Shape::Id(Kind::Stat), Required, "ASCII letters, digits and `_`, with no leading digit.";
    NAME "name" Shape::Text, Optional, "Shown to players; by default the id.";
    BASE "base" Shape::Amount, Optional, "The base value of any species that gives none, as for a stat that only has stages.";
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
    RAW "raw" Shape::Bool, OrBool(false), "In a volley, whether the user's stat is read before stages, bonuses and modifiers.";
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
    RULESET "ruleset" Shape::Reference(Kind::Ruleset), Optional, "The rule set that it is for, and is checked against.";
    LIST "list" Shape::Reference(Kind::List), Optional, "The priority list that its members follow, before the team's AI.";
    MEMBERS "members" Shape::List(&Shape::Block(&member::BLOCK)), Optional, "The first `team.active` of them lead.";
    BAG "bag" campaigns::BAG, Optional, "The consumables that its members share, and how many of each.";
    ENCOUNTER "encounter" Shape::Block(&encounter::BLOCK), Optional, "Makes it an enemy's team, which is free of the rules for players' teams. It may be `{}`.";
});

keys!(member "a team member" {
    SPECIES "species" Shape::Reference(Kind::Species), Required, "Its species.";
    NICKNAME "nickname" Shape::Text, Optional, "At most 20 UTF-16 units.";
    LEVEL "level" Shape::INTEGER, Required, "Within the rules' range.";
    ABILITY "ability" Shape::Reference(Kind::Ability), Optional, "One of its species'; needed if the species has any.";
    ITEM "item" Shape::Reference(Kind::Item), Optional, "Its held item.";
    ATTACHMENT "attachment" Shape::Reference(Kind::Status), Optional, "A status of the kind `attachment`.";
    MOVES "moves" Shape::List(&Shape::Reference(Kind::Move)), Optional, "From 1 to `maxMoves` different moves of its species.";
    POINTS "points" Shape::Map(None, &Shape::INTEGER), Optional, "Stat points, by stat.";
    STATS "stats" Shape::Map(Some(Kind::Stat), &Shape::Amount), Optional, "In an enemy's team only: its stats, in place of what the stat formulas give.";
    FORM "form" Shape::Text, Optional, "One of its species'; by default the furthest that its level has reached.";
    PLACE "slot" SLOT, Optional, "Its column and row on its half of the board; by default the first free one from the front.";
    LIST "list" Shape::Reference(Kind::List), Optional, "The priority list that it follows, in place of its team's.";
});

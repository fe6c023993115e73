//! The effects that a trigger can have: the keys of each, its facts and its help.

use super::Presence::{Optional, OrBool, OrNumber, OrText, Required};
use super::effect_facts::Intent::{
    AgainstItsField, AgainstItsStatus, AsItsEvent, AsItsField, AsItsStatus, Cosmetic, Harms, HarmsIfPositive,
    Helps, HelpsIfPositive, Neutral,
};
use super::effect_facts::{Causes, EffectFacts, Events, Needs, OnFainted};
use super::{
    Event, FieldSide, Key, Kind, MovePick, OneMove, Placeholder, Selector, Shape, Slot, StatusKind,
    TransferMode, TypePick, Unit, WhichMoves, Wildcard, Word,
};
use crate::{keys, words};

const SELECTOR: Shape = Shape::Word(Selector::LIST);

keys!(effect {
    TYPE "type" Shape::Word(EffectKind::LIST), Required, "What the effect does.";
    TARGET "target" SELECTOR, Optional, "Who is affected: by default `target` in a move's trigger, and `self` elsewhere.";
    OWN_TARGET "target" SELECTOR, OrText("self"), "Who is affected.";
    AMOUNT "amount" Shape::formula(Slot::PerTarget, Unit::Plain), Required, "How much; rounded down.";
    PERCENT "amount" Shape::formula(Slot::PerTarget, Unit::Percent), Required, "Percent of the bar; negative pushes back.";
    MESSAGE "message" Shape::Message(&[]), Optional, "Logged in place of the usual line; `\"\"` is silent.";
    TEXT "text" Shape::Message(&[]), Required, "The line to log.";
    STATUS "status" Shape::Reference(Kind::Status), Required, "The status.";
    CHANCE "chance" Shape::formula(Slot::PerTarget, Unit::Chance), Optional, "Percent chance, rolled for each target.";
    DURATION "duration" Shape::formula(Slot::PerTarget, Unit::Plain), Optional, "Turns, in place of the status's own duration.";
    STACKS "stacks" Shape::formula(Slot::PerTarget, Unit::Plain), OrNumber(1.0), "Stacks to add.";
    STATUS_MESSAGE "message" Shape::Message(&[Placeholder::Status]), Optional, "Logged in place of the status's `applyMessage`; `\"\"` is silent.";
    WHICH_STATUS "status" Shape::WordOrReference(Wildcard::LIST, Kind::Status), Optional, "A status, or `all`. This or `kind` is needed.";
    KIND "kind" Shape::Word(StatusKind::LIST), Optional, "Only statuses of this kind.";
    STAT "stat" Shape::Reference(Kind::Stat), Required, "The stat.";
    STAGES "stages" Shape::formula(Slot::PerTarget, Unit::Plain), Required, "Stages to add; negative lowers.";
    VALUE "value" Shape::formula(Slot::Trigger, Unit::Multiplier), Required, "The multiplier.";
    FIELD "field" Shape::Reference(Kind::Field), Required, "The field.";
    SET_SIDE "side" Shape::Word(FieldSide::LIST), OrText("self"), "Where a side field goes.";
    FIELD_CHANCE "chance" Shape::formula(Slot::Trigger, Unit::Chance), Optional, "Percent chance.";
    FIELD_DURATION "duration" Shape::formula(Slot::Trigger, Unit::Plain), Optional, "Turns, in place of the field's own duration.";
    FIELD_STACKS "stacks" Shape::formula(Slot::Trigger, Unit::Plain), OrNumber(1.0), "Stacks to add.";
    RENEW "renew" Shape::Bool, OrBool(true), "Whether it may stack on or renew the field where that is set already.";
    FIELD_MESSAGE "message" Shape::Message(&[Placeholder::Field, Placeholder::Side]), Optional, "Logged in place of the field's own message; `\"\"` is silent.";
    WHICH_FIELD "field" Shape::WordOrReference(Wildcard::LIST, Kind::Field), Optional, "A field, or `all`. Exactly one of this and `group` is needed.";
    GROUP "group" Shape::Reference(Kind::Group), Optional, "Every field of this group.";
    REMOVE_SIDE "side" Shape::Word(FieldSide::LIST), OrText("both"), "Which side loses its side fields.";
    ACTOR "actor" SELECTOR, OrText("self"), "Who uses the move.";
    MOVE "move" Shape::WordOrReference(MovePick::LIST, Kind::Move), OrText("first"), "`first`, `same`, or any move.";
    MOVE_TARGET "moveTarget" SELECTOR, Optional, "Its target, seen from the actor; by default the event's other monster.";
    STRENGTH "power" Shape::formula(Slot::PerTarget, Unit::Percent), OrNumber(100.0), "Percent of the move's usual damage.";
    FREE "free" Shape::Bool, OrBool(true), "Whether the use costs no PP or cooldown.";
    TO "to" SELECTOR, OrText("self"), "Who receives.";
    COUNT "count" Shape::formula(Slot::PerTarget, Unit::Plain), OrNumber(1.0), "How many of the oldest matches; 0 is all.";
    MODE "mode" Shape::Word(TransferMode::LIST), OrText("steal"), "Whether the source keeps them.";
    TURNS "turns" Shape::formula(Slot::Trigger, Unit::Plain), Required, "Turns to wait, counting this one; at least 1.";
    ATTACH_TO "attachTo" SELECTOR, Optional, "Whose turns are counted, and who must stay on the field; by default as for `target`.";
    EFFECTS "effects" Shape::List(&Shape::Effect), Required, "What happens then.";
    POWER "power" Shape::formula(Slot::PerTarget, Unit::Plain), Required, "The strike's power.";
    MOVE_TYPE "moveType" Shape::Reference(Kind::Type), Optional, "Its type; by default the current move's.";
    CATEGORY "category" Shape::Reference(Kind::Category), Optional, "Its category; by default the current move's if that deals damage, or else the first that does.";
    NEW_VALUE "value" Shape::formula(Slot::Trigger, Unit::Plain), Required, "What `value` becomes, as in `value * 2`.";
    WHICH_MOVES "which" Shape::Word(WhichMoves::LIST), OrText("all"), "Which of the target's moves.";
    NEW_TYPE "into" Shape::WordOrReference(TypePick::LIST, Kind::Type), OrText("move"), "A type, or `move` for that of the event's move.";
    RESOURCE "resource" Shape::Reference(Kind::Resource), Required, "The resource.";
    COUNTER "counter" Shape::formula(Slot::PerTarget, Unit::Plain), Optional, "In place of the status's own `counter`.";
    STACK_CATEGORY "category" Shape::Reference(Kind::Category), Optional, "Gives `attack` and `defense` to `perStack`; by default that of the owner's move, or else the first that deals damage.";
    REASON "reason" Shape::Text, Optional, "If given, the log tells of the change under this word, and by whom.";
    ONE_STATUS "status" Shape::Reference(Kind::Status), Optional, "The status. This or `flag` is needed.";
    FLAG "flag" Shape::Reference(Kind::Flag), Optional, "The statuses with this flag, oldest first. A permanent one ends the removal.";
    TAKEN "stacks" Shape::formula(Slot::PerTarget, Unit::Plain), Optional, "The most stacks to take; by default all.";
    ARC_AMOUNT "amount" Shape::formula(Slot::Arc, Unit::Plain), Required, "The damage to each; rounded down.";
    CHAINS "chains" Shape::Bool, OrBool(false), "Whether it goes on over the board, to each neighbour that holds the status.";
    TERM "term" Shape::Reference(Kind::Term), Required, "The term.";
    KEEP_MOVE "keepMove" Shape::Word(OneMove::LIST), Optional, "A move for the status to keep, for `forcesMove` and `keptMove`. If there is no such move, the effect fails.";
    REPLACES "replaces" Shape::Bool, OrBool(false), "Whether it takes the place of the same status, or of another major one.";
    WITH_FLAG "flag" Shape::Reference(Kind::Flag), Optional, "Only statuses with this flag.";
    KEEPS_CHARGE "keepsCharge" Shape::Bool, OrBool(false), "Whether a move that is being charged only waits, and is not lost.";
    PICK "pick" Shape::Word(OneMove::LIST), Required, "Which move.";
    EXCEPT "except" Shape::Reference(Kind::Flag), Optional, "Moves with this flag are never picked.";
    COPIED_PP "pp" Shape::formula(Slot::PerTarget, Unit::Plain), Optional, "The most PP that each copied move has; by default its full PP.";
    WHICH_STAT "stat" Shape::Reference(Kind::Stat), Optional, "The stat; by default the one whose stage the event is about.";
    NEW_STAT "value" Shape::formula(Slot::NewStat, Unit::Plain), Required, "What it becomes. `value` is what it is now, before modifiers.";
    NEW_DAMAGE "amount" Shape::formula(Slot::Trigger, Unit::Plain), Required, "What it becomes; rounded down.";
    PASSES_STAGES "passesStages" Shape::Bool, OrBool(false), "Whether the monster that comes in gets the stages of the one that leaves.";
    PASSES_FLAG "passesFlag" Shape::Reference(Kind::Flag), Optional, "The statuses with this flag go to the monster that comes in.";
    SUMMON "summon" Shape::Reference(Kind::Summon), Required, "One of the rules' `summons`.";
    HOW_MANY "count" Shape::formula(Slot::PerTarget, Unit::Plain), OrNumber(1.0), "How many, as far as there is room.";
});

use effect::*;

/// What every row must state: its keys, its intent and what it causes.
macro_rules! facts {
    ([$($key:ident),*], $intent:expr, $causes:expr) => {
        EffectFacts::new(const { &[$(&$key),*] }, $intent, $causes)
    };
}

words!(EffectKind "effect" any_case => facts: EffectFacts {
    Damage "damage" facts!([TARGET, AMOUNT], Harms, Causes::Damage)
        .reads("hurts {target} by {amount}")
        .can_knock_out(),
        "Takes HP, without the damage formula or types.";
    Heal "heal" facts!([TARGET, AMOUNT], Helps, Causes::Healing)
        .reads("heals {target} by {amount}")
        .prolongs_battle(),
        "Restores HP.";
    Shield "shield" facts!([TARGET, AMOUNT], Helps, Causes::Nothing)
        .reads("shields {target} for {amount}")
        .prolongs_battle(),
        "Adds to a shield, which takes damage first.";
    SetHp "setHp" facts!([TARGET, AMOUNT], Neutral, Causes::Nothing)
        .reads("sets the HP of {target} to {amount}")
        .can_knock_out(),
        "Sets HP, as damage that no shield takes or as healing.";
    BalanceHp "balanceHp" facts!([TARGET], Neutral, Causes::Nothing)
        .reads("evens out the HP of {target}"),
        "Gives each of a group their average share of HP.";
    SwapHp "swapHp" facts!([TARGET], Neutral, Causes::Nothing)
        .reads("swaps shares of HP with {target}")
        .can_knock_out(),
        "Swaps the owner's and the target's shares of HP.";
    Attack "attack" facts!([TARGET, POWER, MOVE_TYPE, CATEGORY], Harms, Causes::Strike)
        .can_knock_out(),
        "A strike through the damage formula. It never misses and fires no `hit`.";
    MultiplyDamage "multiplyDamage" facts!([VALUE], AsItsEvent, Causes::Nothing)
        .reads("damage ×{value}")
        .only_in(Events::Of(&[Event::ModifyDamageDealt, Event::ModifyDamageTaken])),
        "Multiplies the pending damage, in the two modify events.";
    CancelAction "cancelAction" facts!([MESSAGE, KEEPS_CHARGE], AsItsEvent, Causes::Nothing)
        .reads("stops the move")
        .only_in(Events::Of(&[Event::BeforeMove, Event::BeforeAct])),
        "Cancels the move, in `beforeMove` or `beforeAct`.";
    ApplyStatus "applyStatus" facts!([TARGET, STATUS, CHANCE, DURATION, STACKS, COUNTER, STACK_CATEGORY, KEEP_MOVE, REPLACES, STATUS_MESSAGE], AsItsStatus, Causes::StatusApplied)
        .brings(Kind::Status, &STATUS),
        "Applies a status.";
    RemoveStatus "removeStatus" facts!([TARGET, WHICH_STATUS, KIND, WITH_FLAG], AgainstItsStatus, Causes::StatusRemoved)
        .at_least_one_of(&WHICH_STATUS, &KIND),
        "Removes the statuses that match.";
    TransferStatus "transferStatus" facts!([TARGET, TO, WHICH_STATUS, KIND, WITH_FLAG, COUNT, MODE], AgainstItsStatus, Causes::Nothing)
        .at_least_one_of(&WHICH_STATUS, &KIND),
        "Transfers or copies the target's statuses to another monster, with their turns and stacks.";
    StatStage "statStage" facts!([TARGET, STAT, STAGES], HelpsIfPositive(&STAGES), Causes::Nothing)
        .needs(Needs::Stages),
        "Raises or lowers a stat's stage.";
    CopyStages "copyStages" facts!([TARGET, TO], Neutral, Causes::Nothing)
        .reads("copies the stages of {target} to {to}")
        .needs(Needs::Stages),
        "Copies the target's stages.";
    Gauge "gauge" facts!([TARGET, PERCENT], HelpsIfPositive(&PERCENT), Causes::Nothing)
        .reads("{amount:fills/drains} the action bar of {target} by {amount:size}%"),
        "Moves the action bar.";
    Cooldown "cooldown" facts!([TARGET, AMOUNT, WHICH_MOVES], HarmsIfPositive(&AMOUNT), Causes::Nothing)
        .needs(Needs::Cooldowns),
        "Adds turns to the cooldown of the target's moves; negative shortens.";
    ConsumeItem "consumeItem" facts!([TARGET, MESSAGE], Neutral, Causes::Nothing)
        .reads("uses up the item of {target}")
        .needs(Needs::Items),
        "Removes the held item for the rest of the battle.";
    Message "message" facts!([TEXT], Cosmetic, Causes::Nothing),
        "Logs a line.";
    SetField "setField" facts!([FIELD, SET_SIDE, FIELD_CHANCE, FIELD_DURATION, FIELD_STACKS, RENEW, FIELD_MESSAGE], AsItsField, Causes::FieldSet)
        .brings(Kind::Field, &FIELD),
        "Sets a field.";
    RemoveField "removeField" facts!([WHICH_FIELD, GROUP, REMOVE_SIDE, FIELD_MESSAGE], AgainstItsField, Causes::FieldRemoved)
        .exactly_one_of(&WHICH_FIELD, &GROUP),
        "Ends the fields that match.";
    Revive "revive" facts!([TARGET, AMOUNT, MESSAGE], Helps, Causes::Revival)
        .reads("revives {target} with {amount}")
        .on_fainted(OnFainted::Meant).prolongs_battle(),
        "Brings a fainted monster back with that much HP.";
    PreventRevive "preventRevive" facts!([TARGET, MESSAGE], Harms, Causes::Nothing)
        .reads("keeps {target} from being revived")
        .on_fainted(OnFainted::Meant),
        "Bars the target from being revived in this battle.";
    UseMove "useMove" facts!([ACTOR, MOVE, MOVE_TARGET, STRENGTH, FREE, MESSAGE], Neutral, Causes::Move)
        .brings(Kind::Move, &MOVE),
        "Uses a move at once, outside the actor's turn.";
    ExtraTurn "extraTurn" facts!([TARGET], Helps, Causes::Nothing)
        .reads("gives {target} an extra turn"),
        "Grants another turn; at most one between normal turns.";
    ForceSwitch "forceSwitch" facts!([TARGET], Neutral, Causes::Switch)
        .reads("drags {target} off the field"),
        "Replaces the target with a random monster from its bench.";
    SwitchOut "switchOut" facts!([OWN_TARGET, PASSES_STAGES, PASSES_FLAG], Neutral, Causes::Switch),
        "Replaces the target with a monster that its side chooses.";
    Delay "delay" facts!([TURNS, ATTACH_TO, EFFECTS, MESSAGE], Neutral, Causes::Nothing),
        "Runs effects at the end of a later turn.";
    ModifyValue "modifyValue" facts!([NEW_VALUE, REASON], AsItsEvent, Causes::Nothing)
        .reads("makes it {value}")
        .only_in(Events::WithValue),
        "Changes the event's `value`: a priority, a chance, healing, stages or a strength.";
    Prevent "prevent" facts!([MESSAGE], AsItsEvent, Causes::Nothing)
        .reads("prevents it")
        .only_in(Events::Of(&[Event::Targeted, Event::ModifyDamageTaken, Event::BeforeStatus])),
        "Keeps the move off the owner, in `targeted`; the hit and all that it brings, in `modifyDamageTaken`; or the status, in `beforeStatus`.";
    ReflectMove "reflectMove" facts!([], Neutral, Causes::Nothing)
        .reads("turns it on its user")
        .only_in(Events::Of(&[Event::Targeted])),
        "In `targeted`, turns the move on its user, as if the owner had used it.";
    RefreshTerm "refreshTerm" facts!([TERM], Neutral, Causes::Nothing)
        .reads("works out {term} again")
        .only_in(Events::Of(&[Event::MoveBegins, Event::ModifyPower, Event::Hit, Event::Contact, Event::Resolved])),
        "Works out a `fixed` term of the move again, against the present target, and fixes it at that.";
    DrainHp "drainHp" facts!([TARGET, AMOUNT], Neutral, Causes::Nothing)
        .reads("regains {amount} from {target}")
        .on_fainted(OnFainted::Works),
        "Heals the owner with HP that it has taken from the target, which hears `drained`. It deals no damage itself.";
    ChangePp "changePp" facts!([TARGET, AMOUNT, WHICH_MOVES], HelpsIfPositive(&AMOUNT), Causes::Nothing)
        .needs(Needs::Pp),
        "Restores PP; negative takes it.";
    ChangeType "changeType" facts!([TARGET, NEW_TYPE], Neutral, Causes::Nothing)
        .reads("gives {target} the type {into}"),
        "Gives the target one type in place of its own, until it leaves the field.";
    ChangeResource "changeResource" facts!([TARGET, RESOURCE, AMOUNT], HelpsIfPositive(&AMOUNT), Causes::Nothing)
        .reads("{amount:raises/lowers} the {resource} of {target} by {amount:size}"),
        "Adds to a resource; negative takes from it.";
    ChangeCounter "changeCounter" facts!([TARGET, STATUS, AMOUNT], Neutral, Causes::Nothing)
        .reads("{amount:raises/lowers} the {status} counter of {target} by {amount:size}"),
        "Adds to the counter of a status that the target holds. It stays at 0 or more, and ends nothing by itself.";
    DecayStages "decayStages" facts!([TARGET], Neutral, Causes::Nothing)
        .reads("moves the stages of {target} a step towards their natural ones")
        .needs(Needs::Stages),
        "Moves each stage one step towards its natural stage, unless it has changed since the last decay.";
    RemoveStacks "removeStacks" facts!([TARGET, ONE_STATUS, FLAG, TAKEN], Neutral, Causes::Nothing)
        .exactly_one_of(&ONE_STATUS, &FLAG),
        "Takes stacks of a status that has a duration, those that keep most first.";
    Arc "arc" facts!([TARGET, STATUS, TAKEN, CHAINS, ARC_AMOUNT], Neutral, Causes::Nothing)
        .on_fainted(OnFainted::Works).can_knock_out(),
        "If the target holds the status, takes stacks of it and deals damage for them, as part of the running volley.";
    Summon "summon" facts!([OWN_TARGET, SUMMON, HOW_MANY], Neutral, Causes::Nothing)
        .reads("summons {summon} ×{count}"),
        "Has the target call monsters to its side.";
    SetStat "setStat" facts!([TARGET, WHICH_STAT, NEW_STAT], Neutral, Causes::Nothing),
        "Stores a value for a stat, in place of its raw value and its stage. It holds until that stage changes or the target leaves the field.";
    ClearStages "clearStages" facts!([TARGET], Neutral, Causes::Nothing)
        .reads("clears the stages of {target}"),
        "Puts every stage back to 0, and drops the values that `setStat` has stored.";
    CopyTypes "copyTypes" facts!([TARGET], Neutral, Causes::Nothing)
        .reads("takes on the types of {target}"),
        "Gives the owner the target's types, until it leaves the field.";
    Transform "transform" facts!([TARGET, COPIED_PP], Neutral, Causes::Nothing)
        .reads("takes on the types, stats, stages and moves of {target}")
        .can_knock_out(),
        "Gives the owner the target's types, stats other than HP, stages and moves, until it leaves the field.";
    CopyMove "copyMove" facts!([TARGET, PICK, EXCEPT], Neutral, Causes::Nothing)
        .can_knock_out(),
        "Turns the event's move, among those that the owner knows, into another until it leaves the field. Its PP stays.";
    CallMove "callMove" facts!([TARGET, PICK, EXCEPT], Neutral, Causes::Move)
        .can_knock_out(),
        "Has the owner use a move as if it had chosen that, so that it charges, but at no cost.";
    StealItem "stealItem" facts!([TARGET], Harms, Causes::Nothing)
        .reads("steals the item of {target}, unless it holds one itself")
        .needs(Needs::Items).on_fainted(OnFainted::Works),
        "Gives the owner the target's item, if the owner holds none.";
    SwapItems "swapItems" facts!([TARGET], Neutral, Causes::Nothing)
        .reads("swaps items with {target}")
        .needs(Needs::Items),
        "Swaps the owner's and the target's items, of which one may be missing.";
    StopHits "stopHits" facts!([], Neutral, Causes::Nothing)
        .reads("strikes no further")
        .only_in(Events::Of(&[Event::Hit])),
        "Makes this hit the move's last on this target.";
    SetLastDamage "setLastDamage" facts!([NEW_DAMAGE], Neutral, Causes::Nothing)
        .reads("makes the last damage {amount}"),
        "Changes what formulas read as `lastDamage`.";
});

impl EffectKind {
    pub fn keys(self) -> &'static [&'static Key] {
        self.facts().keys
    }

    /// Whether it does anything while that event is open. In a delay none is.
    pub fn works_in(self, event: Option<Event>) -> bool {
        match self.facts().events {
            Events::Any => true,
            Events::Of(events) => event.is_some_and(|event| events.contains(&event)),
            Events::WithValue => event.is_some_and(Event::has_value),
        }
    }
}

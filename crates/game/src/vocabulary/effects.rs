//! The effects that a trigger can have, and the keys of each.

use super::Presence::{Optional, OrBool, OrNumber, OrText, Required};
use super::{
    Event, FieldSide, Key, Kind, MovePick, Placeholder, Selector, Shape, Slot, StatusKind, TransferMode,
    TypePick, Unit, WhichMoves, Wildcard, Word,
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
    SUMMON "summon" Shape::Reference(Kind::Summon), Required, "One of the rules' `summons`.";
    HOW_MANY "count" Shape::formula(Slot::PerTarget, Unit::Plain), OrNumber(1.0), "How many, as far as there is room.";
});

use effect::*;

words!(EffectKind "effect" any_case => keys: &'static [&'static Key] {
    Damage "damage" &[&TARGET, &AMOUNT], "Takes HP, without the damage formula or types.";
    Heal "heal" &[&TARGET, &AMOUNT], "Restores HP.";
    Shield "shield" &[&TARGET, &AMOUNT], "Adds to a shield, which takes damage first.";
    SetHp "setHp" &[&TARGET, &AMOUNT], "Sets HP, as damage that no shield takes or as healing.";
    BalanceHp "balanceHp" &[&TARGET], "Gives each of a group their average share of HP.";
    SwapHp "swapHp" &[&TARGET], "Swaps the owner's and the target's shares of HP.";
    Attack "attack" &[&TARGET, &POWER, &MOVE_TYPE, &CATEGORY], "A strike through the damage formula. It never misses and fires no `hit`.";
    MultiplyDamage "multiplyDamage" &[&VALUE], "Multiplies the pending damage, in the two modify events.";
    CancelAction "cancelAction" &[&MESSAGE], "Cancels the move, in `beforeMove` or `beforeAct`.";
    ApplyStatus "applyStatus" &[&TARGET, &STATUS, &CHANCE, &DURATION, &STACKS, &COUNTER, &STACK_CATEGORY, &STATUS_MESSAGE], "Applies a status.";
    RemoveStatus "removeStatus" &[&TARGET, &WHICH_STATUS, &KIND], "Removes the statuses that match.";
    TransferStatus "transferStatus" &[&TARGET, &TO, &WHICH_STATUS, &KIND, &COUNT, &MODE], "Moves or copies the target's statuses, with their turns and stacks.";
    StatStage "statStage" &[&TARGET, &STAT, &STAGES], "Raises or lowers a stat's stage.";
    CopyStages "copyStages" &[&TARGET, &TO], "Copies the target's stages.";
    Gauge "gauge" &[&TARGET, &PERCENT], "Moves the action bar.";
    Cooldown "cooldown" &[&TARGET, &AMOUNT, &WHICH_MOVES], "Adds turns to the cooldown of the target's moves; negative shortens.";
    ConsumeItem "consumeItem" &[&TARGET, &MESSAGE], "Removes the held item for the rest of the battle.";
    Message "message" &[&TEXT], "Logs a line.";
    SetField "setField" &[&FIELD, &SET_SIDE, &FIELD_CHANCE, &FIELD_DURATION, &FIELD_STACKS, &RENEW, &FIELD_MESSAGE], "Sets a field.";
    RemoveField "removeField" &[&WHICH_FIELD, &GROUP, &REMOVE_SIDE, &FIELD_MESSAGE], "Ends the fields that match.";
    Revive "revive" &[&TARGET, &AMOUNT, &MESSAGE], "Brings a fainted monster back with that much HP.";
    PreventRevive "preventRevive" &[&TARGET, &MESSAGE], "Bars the target from being revived in this battle.";
    UseMove "useMove" &[&ACTOR, &MOVE, &MOVE_TARGET, &STRENGTH, &FREE, &MESSAGE], "Uses a move at once, outside the actor's turn.";
    ExtraTurn "extraTurn" &[&TARGET], "Grants another turn; at most one between normal turns.";
    ForceSwitch "forceSwitch" &[&TARGET], "Replaces the target with a random monster from its bench.";
    SwitchOut "switchOut" &[&OWN_TARGET], "Replaces the target with a monster that its side chooses.";
    Delay "delay" &[&TURNS, &ATTACH_TO, &EFFECTS, &MESSAGE], "Runs effects at the end of a later turn.";
    ModifyValue "modifyValue" &[&NEW_VALUE, &REASON], "Changes the event's `value`: a priority, a chance, healing, stages or a strength.";
    Prevent "prevent" &[&MESSAGE], "Keeps the move off the owner, in `targeted`; the hit and all that it brings, in `modifyDamageTaken`; or the status, in `beforeStatus`.";
    ReflectMove "reflectMove" &[], "In `targeted`, turns the move on its user, as if the owner had used it.";
    DrainHp "drainHp" &[&TARGET, &AMOUNT], "Heals the owner with HP that it has taken from the target, which hears `drained`. It deals no damage itself.";
    ChangePp "changePp" &[&TARGET, &AMOUNT, &WHICH_MOVES], "Restores PP; negative takes it.";
    ChangeType "changeType" &[&TARGET, &NEW_TYPE], "Gives the target one type in place of its own, until it leaves the field.";
    ChangeResource "changeResource" &[&TARGET, &RESOURCE, &AMOUNT], "Adds to a resource; negative takes from it.";
    ChangeCounter "changeCounter" &[&TARGET, &STATUS, &AMOUNT], "Adds to the counter of a status that the target holds. It stays at 0 or more, and ends nothing by itself.";
    DecayStages "decayStages" &[&TARGET], "Moves each stage one step towards its natural stage, unless it has changed since the last decay.";
    RemoveStacks "removeStacks" &[&TARGET, &ONE_STATUS, &FLAG, &TAKEN], "Takes stacks of a status that has a duration, those that keep most first.";
    Arc "arc" &[&TARGET, &STATUS, &TAKEN, &CHAINS, &ARC_AMOUNT], "If the target holds the status, takes stacks of it and deals damage for them, as part of the running volley.";
    Summon "summon" &[&OWN_TARGET, &SUMMON, &HOW_MANY], "Has the target call monsters to its side, under `action_value`.";
});

impl EffectKind {
    /// Whether it does anything while that event is open. In a delay none is.
    pub fn works_in(self, event: Option<Event>) -> bool {
        match self {
            Self::MultiplyDamage => {
                matches!(event, Some(Event::ModifyDamageDealt | Event::ModifyDamageTaken))
            }
            Self::CancelAction => matches!(event, Some(Event::BeforeMove | Event::BeforeAct)),
            Self::ModifyValue => event.is_some_and(Event::has_value),
            Self::Prevent => {
                matches!(event, Some(Event::Targeted | Event::ModifyDamageTaken | Event::BeforeStatus))
            }
            Self::ReflectMove => event == Some(Event::Targeted),
            _ => true,
        }
    }
}

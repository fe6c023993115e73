//! The names that a formula can read.

use super::Kind;
use super::Type::{self, Id, Number, Text, Truth};
use crate::words;

words!(Role "monster" exact_case {
    Owner "self" "The trigger's owner; in a move or a rule about moves, the user.",
    Other "other" "The event's other monster; in a move or a rule about moves, the target; in a priority list, an enemy.",
    User "user" "The move's user if a move is involved, or else `self`.",
    Target "target" "The move's target if a move is involved, or else `other`.",
    Recipient "recipient" "The monster that an effect is being applied to.",
});

words!(Variable "variable" exact_case => ty: Type {
    Turn "turn" Number, "The round or turn, from 1; 0 before the first.";
    Allies "allies" Number, "Active allies of `self`.";
    Enemies "enemies" Number, "Active enemies of `self`.";
    Damage "damage" Number, "In the two modify events and in `afterDamage`, the damage still pending; in a priority list, the mean damage of the move if it lands; elsewhere the HP and shield really lost, with any overkill once a volley is over.";
    HpBefore "hpBefore" Number, "The owner's HP before this damage.";
    Landed "landed" Truth, "Whether any hit of the move connected with the owner.";
    HitIndex "hitIndex" Number, "The number of this hit, from 1. A volley's power is that of its first hit.";
    HitCount "hitCount" Number, "The hits planned.";
    Amount "amount" Number, "The HP regained.";
    Effectiveness "effectiveness" Number, "The type chart's multiplier for the move against the target; outside volleys, 1 in the `hit` of a move that deals no damage.";
    IsCrit "isCrit" Truth, "Whether the hit is critical.";
    HitType "hitType" Id(Kind::HitType), "The hit's type; `''` for a normal hit.";
    Cancelled "cancelled" Truth, "Whether an earlier trigger has cancelled the move.";
    Status "status" Id(Kind::Status), "The status concerned.";
    StatusKind "statusKind" Id(Kind::StatusKind), "The kind of the status being applied.";
    Stat "stat" Id(Kind::Stat), "The stat whose stage is changing.";
    Stages "stages" Number, "The change of stage asked for, or in `stageChanged` the change that was made.";
    Field "field" Id(Kind::Field), "The field concerned.";
    Stacks "stacks" Number, "Stacks of the status or field that holds the formula.";
    TurnsLeft "turnsLeft" Number, "Its remaining turns; 0 if it is permanent.";
    Attack "attack" Number, "The user's attacking stat for the move's category.";
    Defense "defense" Number, "The target's defending stat, after `ignoreDefense`.";
    SameType "sameType" Truth, "Whether the user has the move's type.";
    Crit "crit" Number, "The crit multiplier on a critical hit, or else 1.";
    Targets "targets" Number, "How many targets the move has.";
    Base "base" Number, "The species' base value of the stat; in a bonus formula, the stat before bonuses.";
    Level "level" Number, "The monster's level.";
    Points "points" Number, "The points put into the stat.";
    Stage "stage" Number, "The stage to convert.";
    Speed "speed" Number, "The effective speed of `self`.";
    Value "value" Number, "The number that the event is about, as earlier triggers have left it.";
    Round "round" Number, "The round, from 1, where the rules have `round`; elsewhere the same as `turn`.";
    Action "action" Number, "Which of the round's actions this is, from 1; 0 before the first.";
    Counter "counter" Number, "The counter of the status that holds the formula; 0 once it has ended.";
    Crits "crits" Number, "How many of the blow's hits are critical.";
    Resource "resource" Id(Kind::Resource), "The resource concerned.";
    IsAim "isAim" Truth, "Whether `other` is the one aimed at, and not in the splash.";
    Parried "parried" Truth, "Whether a status cancelled any hit.";
    Spent "spent" Number, "The stacks that the arc takes from `recipient`.";
    Peak "peak" Number, "The form's peak value of the stat; without one, the same as `base`.";
    Flat "flat" Number, "The sum of the stat's `flat` bonuses.";
    Share "share" Number, "The sum of its `share` bonuses.";
    LastDamage "lastDamage" Number, "What the battle's latest hit dealt, whoever dealt it; 0 after a miss, or a move that a type was immune to.";
    FirstEffectiveness "firstEffectiveness" Number, "The type chart's multiplier against the target's first type alone.";
    HitDecoy "hitDecoy" Truth, "Whether a decoy took the hit.";
    BrokeDecoy "brokeDecoy" Truth, "Whether the hit ended a decoy.";
    Phase "phase" Number, "The encounter's phase, from 1. It is 1 in any other battle.";
    KeptMove "keptMove" Id(Kind::Move), "The move that the status keeps, from `keepMove`; `''` if there is none.";
});

words!(MonsterField "monster field" exact_case => ty: Type {
    Hp "hp" Number, "Current HP.";
    MaxHp "maxHp" Number, "Maximum HP.";
    HpPercent "hpPercent" Number, "Current HP, from 0 to 100.";
    Level "level" Number, "Level.";
    Gauge "gauge" Number, "The action bar, from 0 to 100.";
    Shield "shield" Number, "Shield points left.";
    Fainted "fainted" Truth, "Whether it has fainted.";
    Revives "revives" Number, "Times revived in this battle.";
    ReviveBlocked "reviveBlocked" Truth, "Whether `preventRevive` has reached it.";
    Acted "acted" Truth, "In rounds, whether its action has begun; with an action bar, whether it is its turn.";
    Charging "charging" Truth, "Whether it is charging a move.";
    TurnsOut "turnsOut" Number, "The turns of its own that it has finished since it entered, not counting one in which it entered.";
    FaintedAllies "faintedAllies" Number, "How many other members of its team are fainted.";
    Species "id" Id(Kind::Species), "Its species.";
    Name "name" Text, "Its name as the log shows it.";
    LastMove "lastMove" Id(Kind::Move), "The move that it last used since it entered, or that it is using; `''` if there is none.";
    SideLastMove "sideLastMove" Id(Kind::Move), "The move that anybody on its side last used.";
    ChosenMove "chosenMove" Id(Kind::Move), "The move that it has chosen for this turn; `''` if there is none, and until everyone has chosen.";
});

words!(StatView "view of a stat" exact_case {
    Raw "raw" "The stat before stages and modifiers.",
    Base "base" "The species' base value.",
    Stage "stage" "The current stage.",
});

words!(MoveField "move field" exact_case => ty: Type {
    Move "id" Id(Kind::Move), "The move's id.";
    Name "name" Text, "Its name.";
    Element "type" Id(Kind::Type), "Its type; `''` if it has none.";
    Category "category" Id(Kind::Category), "Its category.";
    Power "power" Number, "Its power, evaluated; 0 inside the power formula.";
    Accuracy "accuracy" Number, "Its accuracy in percent; 0 if it never misses.";
    Priority "priority" Number, "Its priority.";
    Pp "pp" Number, "Its full PP.";
    Cooldown "cooldown" Number, "Its full cooldown.";
    Streak "streak" Number, "How many times in a row its user used it before the present use, alone or as a part; 0 for a derived move.";
    Hits "hits" Number, "Its `hits`, evaluated; only of `first` and `second`.";
});

words!(MovePart "part of a derived move" exact_case {
    First "first" "The first of the moves that the move is derived from, with the fields of `move`.",
    Second "second" "The second, or the first again if it is used twice.",
});

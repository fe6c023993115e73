//! The events that triggers listen to, and what each one supplies.

use super::Role;
use super::Variable::{self, *};
use crate::words;

#[derive(Clone, Copy, Debug)]
pub struct EventFacts {
    pub variables: &'static [Variable],
    /// Whether the event can have an `other` monster.
    pub has_other: bool,
    /// Whether it can involve a move.
    pub has_move: bool,
    /// Whether a move's own triggers can listen to it.
    pub for_moves: bool,
}

const fn alone(variables: &'static [Variable]) -> EventFacts {
    EventFacts { variables, has_other: false, has_move: false, for_moves: false }
}

const fn with_other(variables: &'static [Variable]) -> EventFacts {
    EventFacts { has_other: true, ..alone(variables) }
}

const fn with_move(variables: &'static [Variable]) -> EventFacts {
    EventFacts { has_move: true, ..with_other(variables) }
}

const fn own_move(variables: &'static [Variable]) -> EventFacts {
    EventFacts { for_moves: true, ..with_move(variables) }
}

const OF_A_HIT: &[Variable] = &[Damage, HitIndex, HitCount, Effectiveness, IsCrit, HitType];

words!(Event "event" any_case => facts: EventFacts {
    BattleStart "battleStart" alone(&[]), "The battle begins with the owner on the field.";
    SwitchIn "switchIn" alone(&[]), "The owner enters the field, as a lead too.";
    SwitchOut "switchOut" alone(&[]), "The owner is about to leave the field by a switch.";
    TurnStart "turnStart" alone(&[]), "The owner's turn begins.";
    TurnEnd "turnEnd" alone(&[]), "The owner's turn ends.";
    BeforeMove "beforeMove" own_move(&[Cancelled]), "The owner is about to use a move on `other`.";
    AfterMove "afterMove" own_move(&[]), "The owner has finished a move on `other`.";
    Hit "hit" own_move(&[Damage, HitIndex, HitCount, Effectiveness, IsCrit, HitType, HitDecoy, BrokeDecoy]), "The owner's move connected with `other`; once for each hit.";
    Missed "missed" own_move(&[]), "The owner's move missed `other`.";
    ModifyDamageDealt "modifyDamageDealt" own_move(OF_A_HIT), "The owner is about to deal move damage to `other`.";
    ModifyDamageTaken "modifyDamageTaken" with_move(OF_A_HIT), "The owner is about to take move damage from `other`.";
    DealtDamage "dealtDamage" with_move(&[Damage]), "The owner damaged `other`, by a move or an effect.";
    Damaged "damaged" with_move(&[Damage, HpBefore]), "The owner took damage, perhaps from `other`, and is still standing.";
    Healed "healed" with_other(&[Amount]), "The owner regained HP, perhaps from `other`.";
    StatusApplied "statusApplied" with_other(&[Status]), "The owner got a status, perhaps from `other`.";
    StatusRemoved "statusRemoved" alone(&[Status]), "A status of the owner's expired or was removed.";
    StatusInflicted "statusInflicted" with_other(&[Status]), "The owner gave `other` a status.";
    Fainted "fainted" with_move(&[Damage]), "The owner fainted, perhaps to `other`.";
    KnockedOut "knockedOut" own_move(&[]), "The owner made `other` faint.";
    AllyFainted "allyFainted" with_other(&[]), "The ally `other` fainted.";
    EnemyFainted "enemyFainted" with_other(&[]), "The enemy `other` fainted.";
    Revived "revived" with_other(&[Amount]), "The owner was revived, perhaps by `other`.";
    AllyRevived "allyRevived" with_other(&[]), "The ally `other` was revived.";
    EnemyRevived "enemyRevived" with_other(&[]), "The enemy `other` was revived.";
    FieldSet "fieldSet" with_other(&[Field]), "A field began or was renewed, perhaps by `other`.";
    FieldRemoved "fieldRemoved" with_other(&[Field]), "A field ended; `other` removed it, or else set it.";
    Targeted "targeted" with_move(&[]), "The move of `other` is aimed at the owner, before accuracy.";
    Attacked "attacked" with_move(&[Damage, Landed]), "The move that `other` aimed at the owner is over, hit or miss.";
    AllyDamaged "allyDamaged" with_move(&[Damage]), "The ally `other` took damage.";
    EnemyDamaged "enemyDamaged" with_move(&[Damage]), "The enemy `other` took damage.";
    AllyUsedMove "allyUsedMove" with_move(&[]), "The ally `other` finished a move.";
    EnemyUsedMove "enemyUsedMove" with_move(&[]), "The enemy `other` finished a move.";
    MoveBegins "moveBegins" own_move(&[]), "Nothing has stopped the owner's move on `other`, and it is about to strike.";
    Charging "charging" own_move(&[]), "The owner spends a turn charging a move.";
    TookCrit "tookCrit" with_move(&[Damage]), "The owner took a critical hit from `other`, and is still standing.";
    BeforeStatus "beforeStatus" with_other(&[Status]), "The owner is about to get a status, perhaps from `other`.";
    Drained "drained" with_other(&[Value]), "`other` drains the owner; `value` is the HP that it is to regain.";
    ModifyPriority "modifyPriority" own_move(&[Value]), "The owner has chosen a move for this round; `value` is its priority.";
    ModifyHitChance "modifyHitChance" own_move(&[Value]), "The owner aims at the enemy `other`; `value` is the chance to hit, from 0 to 1.";
    ModifyHitChanceTaken "modifyHitChanceTaken" with_move(&[Value]), "The same for the one aimed at, who has the last word.";
    ModifyCritChance "modifyCritChance" own_move(&[Value]), "The owner is about to hit `other`; `value` is the chance of a critical hit, from 0 to 1.";
    ModifyCritChanceTaken "modifyCritChanceTaken" with_move(&[Value]), "The same for the one hit, who has the last word.";
    ModifyHealing "modifyHealing" with_other(&[Value]), "A `heal` or a `drainHp` is about to give the owner `value` HP. Below 0 it hurts.";
    ModifyStages "modifyStages" with_other(&[Value, Stat]), "A stage of the owner's is about to change by `value`.";
    ModifyStatusEffects "modifyStatusEffects" alone(&[Value, Status]), "A status is about to act on the owner; `value` is its strength, 1 as written, 0 for none and -1 for the opposite.";
    ModifyFieldEffects "modifyFieldEffects" alone(&[Value, Field]), "The same for a field.";
    Depleted "depleted" alone(&[Resource]), "A resource of the owner's has fallen to 0.";
    RoundStart "roundStart" alone(&[]), "A round of actions begins, after its switches.";
    BeforeAct "beforeAct" with_move(&[Cancelled]), "The owner is about to act, other than by switching, whether or not it has a move. A move that an effect calls does not fire it.";
    AfterAct "afterAct" alone(&[]), "The owner has acted, or has been stopped.";
    RoundEnd "roundEnd" alone(&[]), "The round's last action is over; its durations have yet to count down.";
    AfterRound "afterRound" alone(&[]), "They have counted down.";
    ModifyPower "modifyPower" own_move(&[Value, IsAim]), "The owner's volley comes to `other`, before any roll; `value` is its power there, which may be 0.";
    ModifyDefense "modifyDefense" own_move(&[Value]), "Its power is fixed; `value` is the stat that `other` defends with.";
    Contact "contact" own_move(&[IsAim, HitIndex]), "A hit of it has landed on `other`, or been parried. `other` may be at 0 HP.";
    Resolved "resolved" own_move(&[Damage, Landed, Parried, IsAim]), "It is done with `other`, hit or miss. `damage` has overkill and arcs, but not what barriers took.";
    ModifyStatusChance "modifyStatusChance" with_other(&[Value, Status]), "The owner tries to give `other` a status; `value` is the chance, in percent.";
    ModifyStatusChanceTaken "modifyStatusChanceTaken" with_other(&[Value, Status]), "The same for the one who is to get it, who has the last word.";
    ModifyStackAmount "modifyStackAmount" with_other(&[Value, Status]), "The owner gives `other` a status with `perStack`; `value` is what each new stack keeps.";
    NoEffect "noEffect" own_move(&[]), "The owner's move reached `other`, whose type is immune to it.";
    StageChanged "stageChanged" with_other(&[Stat, Stages]), "A `statStage` effect, perhaps of `other`, has changed a stage of the owner's.";
});

impl Event {
    /// Whether it comes only where the rules have `round`.
    pub fn needs_rounds(self) -> bool {
        matches!(self, Self::RoundStart | Self::RoundEnd | Self::AfterRound)
    }

    pub fn needs_volley(self) -> bool {
        matches!(self, Self::ModifyPower | Self::ModifyDefense | Self::Contact | Self::Resolved)
    }

    /// In words, the number that its triggers can change. The strength of a status or a field has none, as it is
    /// asked for at each of their events.
    pub fn adjusts(self) -> Option<&'static str> {
        Some(match self {
            Self::ModifyDamageDealt | Self::ModifyDamageTaken => "damage",
            Self::Drained => "HP drained",
            Self::ModifyPriority => "priority",
            Self::ModifyHitChance | Self::ModifyHitChanceTaken => "chance to hit",
            Self::ModifyCritChance | Self::ModifyCritChanceTaken => "chance of a critical hit",
            Self::ModifyHealing => "healing",
            Self::ModifyStages => "change of stage",
            Self::ModifyPower => "power",
            Self::ModifyDefense => "defence",
            Self::ModifyStatusChance | Self::ModifyStatusChanceTaken => "chance of the status",
            Self::ModifyStackAmount => "amount of each stack",
            _ => return None,
        })
    }

    /// Whether it is about a move of `other` that is aimed at the owner.
    pub fn is_about_being_struck(self) -> bool {
        matches!(
            self,
            Self::Targeted
                | Self::Attacked
                | Self::ModifyDamageTaken
                | Self::TookCrit
                | Self::ModifyHitChanceTaken
                | Self::ModifyCritChanceTaken
        )
    }

    /// The monster that has fainted in it. A revive waits until its triggers are over.
    pub fn fainted_role(self) -> Option<Role> {
        match self {
            Self::Fainted => Some(Role::Owner),
            Self::KnockedOut | Self::AllyFainted | Self::EnemyFainted => Some(Role::Other),
            _ => None,
        }
    }

    pub(crate) fn has_value(self) -> bool {
        self.facts().variables.contains(&Value)
    }
}

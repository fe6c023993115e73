//! The closed lists of Pictuary's words. One that ends in a colon takes a name after it.

use tiltyard_game::vocabulary::Block;
use tiltyard_game::words;

use super::*;

words!(BlockKind "block" exact_case => block: &'static Block {
    Damage "damage" &damage::BLOCK, "Takes HP.";
    ModifyStats "modifyStats" &modify_stats::BLOCK, "Raises or lowers stats.";
    ApplyStatus "applyStatus" &apply_status::BLOCK, "Gives a status.";
    Heal "heal" &heal::BLOCK, "Restores HP.";
    ManipulatePp "manipulatePP" &manipulate_pp::BLOCK, "Drains or restores PP, or disables a move.";
    FieldEffect "fieldEffect" &field_effect::BLOCK, "Sets a field effect.";
    Counter "counter" &counter::BLOCK, "Returns the damage taken this turn.";
    Priority "priority" &priority::BLOCK, "Adds to a move's priority.";
    RemoveStatus "removeStatus" &remove_status::BLOCK, "Cures a status.";
    MechanicOverride "mechanicOverride" &mechanic_override::BLOCK, "Changes a rule of the battle for one monster.";
});

words!(Category "category" any_case {
    Physical "physical" "`attack` against `defense`.",
    Special "special" "`fieldAttack` against `fieldDefense`. It makes no contact.",
    Status "status" "No standard damage.",
});

words!(Target "target" exact_case {
    Own "self" "The monster that has the move or the ability.",
    Opponent "opponent" "The opponent.",
    Attacker "attacker" "The monster whose move set the trigger off.",
    All "all" "Everybody on the field. Damage spares the user.",
    Allies "allies" "The user's team. Damage spares the user, and only healing and statuses reach the bench.",
    Ally "ally" "The teammate with the smallest share of its HP, on the bench too.",
});

words!(FieldTarget "side of the field" exact_case {
    PlayerSide "playerSide" "The user's side.",
    OpponentSide "opponentSide" "The other side.",
    Field "field" "Both sides.",
});

words!(DamageFormula "damage formula" exact_case {
    Standard "standard" "The move's power, through the rules' formula.",
    Fixed "fixed" "`value` HP.",
    Percentage "percentage" "`value` percent of the target's max HP.",
    Recoil "recoil" "A share of the damage that the move dealt.",
    Drain "drain" "Standard damage, of which the user regains a share.",
});

words!(Step "change of a stat" exact_case => stages: i32 {
    Increase "increase" 1, "+25%: one stage.";
    Decrease "decrease" -1, "-25%: one stage.";
    GreatlyIncrease "greatly_increase" 2, "+50%: two stages.";
    GreatlyDecrease "greatly_decrease" -2, "-50%: two stages.";
});

words!(HealAmount "kind of amount" exact_case {
    Percentage "percentage" "`value` percent of max HP.",
    Fixed "fixed" "`value` HP.",
});

words!(PpAction "action" exact_case {
    Drain "drain" "Takes `amount` PP.",
    Restore "restore" "Gives back `amount` PP.",
    Disable "disable" "Keeps the move from being used for some turns.",
});

words!(TargetMove "target move" exact_case {
    Last "last" "The one that it used last.",
    Random "random" "One at random.",
    Strongest "strongest" "The one with the most power.",
});

words!(CounterType "counter type" exact_case {
    Physical "physical" "Damage from physical moves.",
    Special "special" "Damage from special moves.",
    Any "any" "Damage from any move.",
});

words!(Ailment "Pictuary status" exact_case => spellings: &'static [&'static str] {
    Burn "burn" &["burned", "burnt", "burning"], "Loses HP each turn, and deals less with physical moves.";
    Freeze "freeze" &["frozen"], "Cannot move until it thaws.";
    Paralyze "paralyze" &["paralyzed", "paralysed", "paralyse", "paralysis"], "Is slower, and may lose each move.";
    Poison "poison" &["poisoned", "toxic"], "Loses HP each turn.";
    Sleep "sleep" &["asleep", "sleeping"], "Cannot move for some turns.";
    Confuse "confuse" &["confused", "confusion"], "May hurt itself in place of a move, for some turns.";
});

words!(Curable "curable status" exact_case {
    Burn "burn" "", Freeze "freeze" "", Paralyze "paralyze" "", Poison "poison" "", Sleep "sleep" "", Confuse "confuse" "",
    All "all" "Every status.",
});

words!(FieldEffect "field effect" exact_case {
    Reflect "reflect" "One side takes less from physical moves for some turns.",
    LightScreen "lightScreen" "The same for special moves.",
    Spikes "spikes" "Hurts whoever enters on one side.",
    HealingMist "healingMist" "Heals one side each turn, for some turns.",
    ToxicSpikes "toxicSpikes" "Poisons whoever enters on one side.",
});

words!(TriggerEvent "trigger event" exact_case {
    Always "always" "For as long as it is on the field.",
    IfLowHp "ifLowHp" "While its HP is under 25%.",
    IfHighHp "ifHighHp" "While its HP is over 75%.",
    OnFullHp "onFullHP" "While its HP is full.",
    OnDamageTaken "onDamageTaken" "Another's move damages it.",
    OnDamageDealt "onDamageDealt" "Its move damages another.",
    OnContactDamage "onContactDamage" "A contact move damages it.",
    OnOpponentContactMove "onOpponentContactMove" "An opponent has used a contact move, hit or miss.",
    OnStatusInflicted "onStatusInflicted" "It gets a status.",
    OnStatusMove "onStatusMove" "A status move is aimed at it.",
    OnStatusMoveTargeted "onStatusMoveTargeted" "The same as `onStatusMove`.",
    OnCriticalHit "onCriticalHit" "It lands or takes a critical hit.",
    OnCritical "onCritical" "It lands a critical hit.",
    IfCritical "ifCritical" "The same as `onCritical`.",
    OnHit "onHit" "Its move hits.",
    OnHpDrained "onHPDrained" "A draining move has hit it.",
    OnKo "onKO" "It knocks an opponent out.",
    AfterKo "afterKO" "The same as `onKO`.",
    OnSwitchIn "onSwitchIn" "It enters the battle.",
    OnSwitchOut "onSwitchOut" "It leaves by a switch.",
    OnWeatherChange "onWeatherChange" "A weather begins or ends.",
    BeforeMoveUse "beforeMoveUse" "Its move is about to strike.",
    AfterMoveUse "afterMoveUse" "It has used a move, hit or miss.",
    AfterUse "afterUse" "The same as `afterMoveUse`.",
    OnLowHp "onLowHP" "Its HP drops below 25%.",
    EndOfTurn "endOfTurn" "Each turn ends.",
});

words!(Condition "condition" exact_case {
    Always "always" "Whenever the move is used. What is aimed at the opponent also needs a hit.",
    OnHit "onHit" "If the move hits.",
    AfterUse "afterUse" "After the move, hit or miss.",
    OnCritical "onCritical" "On a critical hit.",
    IfCritical "ifCritical" "The same as `onCritical`.",
    AfterKo "afterKO" "After knocking an opponent out.",
    EndOfTurn "endOfTurn" "At the end of each turn; from a move, until its user leaves.",
    OnSwitchIn "onSwitchIn" "On entering the battle.",
    OnOpponentContactMove "onOpponentContactMove" "When an opponent has used a contact move.",
    OnCharging "onCharging" "On the turn that a charging move waits.",
    AfterCharging "afterCharging" "On the turn that it strikes.",
    ThisTurn "thisTurn" "For the rest of this turn.",
    NextTurn "nextTurn" "On the next turn.",
    TurnAfterNext "turnAfterNext" "On the turn after that.",
    RestOfBattle "restOfBattle" "For the rest of the battle, on the bench too.",
    IfLowHp "ifLowHp" "If its HP is under 25%.",
    IfHighHp "ifHighHp" "If its HP is over 75%.",
    IfDamagedThisTurn "ifDamagedThisTurn" "If a move has damaged it this turn.",
    WhenStatusAfflicted "whenStatusAfflicted" "If it has any status.",
    WhileFrozen "whileFrozen" "If it is frozen. A change of its own stats holds only while it is.",
    IfStatus "ifStatus:" "If it has that status, or is getting it. In a move, on what is aimed at the opponent, if the opponent has it.",
    IfWeather "ifWeather:" "In that weather.",
    VsPhysical "vsPhysical" "If the move is physical.",
    VsSpecial "vsSpecial" "If the move is special.",
    IfStatusMove "ifStatusMove" "If the move is a status move.",
    IfMoveType "ifMoveType:" "If the move has that type.",
    IfNotSuperEffective "ifNotSuperEffective" "Unless the move is strong against its target.",
    IfLucky50 "ifLucky50" "If a coin falls one way.",
    IfUnlucky50 "ifUnlucky50" "If the same coin falls the other way.",
});

words!(Mechanic "mechanic" exact_case => values: &'static str {
    CriticalHits "criticalHits" "`true`, `false`, `\"double\"` or `\"alwaysReceive\"`", "Always lands them, never takes them, lands twice as many, or always takes them.";
    StatusImmunity "statusImmunity" "a list of statuses, or `true`", "Cannot get those statuses.";
    DamageReflection "damageReflection" "a share, `true`, `\"reflect\"` or `\"double\"`", "An attacker takes that share of the damage that it deals, all of it, or twice as much.";
    HealingInversion "healingInversion" "`true` or `\"invert\"`", "Healing hurts it.";
    HealingBlocked "healingBlocked" "`true`", "It cannot be healed.";
    PriorityOverride "priorityOverride" "a number, `true`, `false`, `\"first\"` or `\"last\"`", "Adds to its priority, or puts it before or after every bracket.";
    AccuracyBypass "accuracyBypass" "`true`", "Moves cannot miss it. In a move aimed at others, that move cannot miss.";
    TypeImmunity "typeImmunity" "a list of types", "Moves of those types do nothing to it.";
    ContactDamage "contactDamage" "`true`, `\"double\"`, a share of max HP, or HP", "Hurts whoever damages it with a contact move.";
    DrainInversion "drainInversion" "`true` or `\"invert\"`", "What is drained from it heals it, and not the drainer.";
    WeatherImmunity "weatherImmunity" "`true`", "A weather's triggers do nothing to it.";
    DamageAbsorption "damageAbsorption" "`true` or `\"absorb\"`", "Damaging moves do nothing to it.";
    DamageCalculation "damageCalculation" "`false`, `\"double\"` or a multiplier", "Damaging moves do nothing to it, or that many times their damage.";
    DamageMultiplier "damageMultiplier" "a multiplier or `\"double\"`", "Multiplies the damage that it deals.";
    StatusEffect "statusEffect:" "`\"invert\"`, `\"double\"` or `false`", "That status does the opposite to it, twice as much, or nothing.";
    StatModification "statModification" "`\"invert\"`, `\"double\"` or `false`", "Changes of its stats are reversed, doubled or ignored.";
    TargetRedirection "targetRedirection" "`true` or `\"reflect\"`", "Status moves that are aimed at it are turned on their user.";
    TypeChange "typeChange" "`\"matchMoveType\"` or a type", "It takes the type of each move that it uses, or that type.";
    ExtraTurn "extraTurn" "`true`", "It acts once more at the end of the round.";
});

words!(OverrideWord "value of an override" exact_case {
    Invert "invert" "", Double "double" "", Absorb "absorb" "", Reflect "reflect" "", First "first" "", Last "last" "",
    AlwaysReceive "alwaysReceive" "", MatchMoveType "matchMoveType" "",
});

words!(Nature "nature" any_case {
    Hardy "hardy" "", Lonely "lonely" "", Brave "brave" "", Adamant "adamant" "", Naughty "naughty" "",
    Bold "bold" "", Docile "docile" "", Relaxed "relaxed" "", Impish "impish" "", Lax "lax" "",
    Timid "timid" "", Hasty "hasty" "", Serious "serious" "", Jolly "jolly" "", Naive "naive" "",
    Modest "modest" "", Mild "mild" "", Quiet "quiet" "", Bashful "bashful" "", Rash "rash" "",
    Calm "calm" "", Gentle "gentle" "", Sassy "sassy" "", Careful "careful" "", Quirky "quirky" "",
});

impl Nature {
    /// The stat that it raises and the one that it lowers: its row and its column in the list.
    pub fn stats(self) -> Option<[&'static str; 2]> {
        let order = [
            &base_stats::ATTACK,
            &base_stats::DEFENSE,
            &base_stats::SPEED,
            &base_stats::FIELD_ATTACK,
            &base_stats::FIELD_DEFENSE,
        ];
        let (row, column) = (self as usize / order.len(), self as usize % order.len());
        (row != column).then(|| [order[row].name, order[column].name])
    }
}

impl FieldEffect {
    /// Whether it harms the side that it is on.
    pub fn is_hazard(self) -> bool {
        matches!(self, Self::Spikes | Self::ToxicSpikes)
    }
}

impl Mechanic {
    /// Whether `true` is all that a block of it can mean when it has no value.
    pub fn is_switch(self) -> bool {
        use Mechanic::*;
        matches!(
            self,
            HealingInversion
                | HealingBlocked
                | AccuracyBypass
                | ContactDamage
                | DrainInversion
                | WeatherImmunity
                | DamageAbsorption
                | TargetRedirection
                | ExtraTurn
        )
    }
}

impl TriggerEvent {
    /// Whether it is another monster's blow on the owner.
    pub fn is_blow_taken(self) -> bool {
        matches!(self, Self::OnDamageTaken | Self::OnContactDamage | Self::OnOpponentContactMove)
    }

    /// Whether it is a part of the owner's own move.
    pub fn is_own_move(self) -> bool {
        matches!(
            self,
            Self::BeforeMoveUse
                | Self::OnHit
                | Self::OnDamageDealt
                | Self::OnCritical
                | Self::OnKo
                | Self::AfterMoveUse
        )
    }

    /// One spelling for each event that has two.
    pub fn usual(self) -> Self {
        match self {
            Self::OnStatusMoveTargeted => Self::OnStatusMove,
            Self::IfCritical => Self::OnCritical,
            Self::AfterKo => Self::OnKo,
            Self::AfterUse => Self::AfterMoveUse,
            other => other,
        }
    }
}

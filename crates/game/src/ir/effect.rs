//! Compiled effects. Each has the name of its row in the vocabulary, and each field names the key that it is
//! read from, so this file is also how effects are lowered.

use super::arguments::{Argument, Arguments, FromArguments, effect_structs, effects};
use super::{
    CategoryId, Expr, FieldId, Message, MoveId, ResourceId, StatId, StatusId, SummonId, Sym, TermId, TypeId,
};
use crate::vocabulary::effect::*;
use crate::vocabulary::{
    EffectKind, FieldSide, Key, MovePick, OneMove, Selector, StatusKind, TransferMode, WhichMoves, Wildcard,
};

effects! {
    /// What a trigger does.
    pub enum Effect {
        BalanceHp { group: Selector = TARGET },
        MultiplyDamage { factor: Expr = VALUE },
        ModifyValue { value: Expr = NEW_VALUE, reason: Option<Sym> = REASON },
        CancelAction { message: Option<Message> = MESSAGE, keeps_charge: bool = KEEPS_CHARGE },
        Prevent { message: Option<Message> = MESSAGE },
        ReflectMove,
        RefreshTerm { term: TermId = TERM },
        Message { text: Message = TEXT },
        SetField(SetField),
        RemoveField {
            filter: FieldFilter = WHICH_FIELD,
            side: FieldSide = REMOVE_SIDE,
            message: Option<Message> = FIELD_MESSAGE
        },
        Delay(Delay),
        StopHits,
        SetLastDamage { amount: Expr = NEW_DAMAGE },
    }

    /// An effect that is done to each of its targets in turn.
    pub enum Action {
        Damage { amount: Expr = AMOUNT },
        Heal { amount: Expr = AMOUNT },
        StatStage { stat: StatId = STAT, stages: Expr = STAGES },
        Shield { amount: Expr = AMOUNT },
        SetHp { amount: Expr = AMOUNT },
        SwapHp,
        DrainHp { amount: Expr = AMOUNT },
        Attack { power: Expr = POWER, element: Option<TypeId> = MOVE_TYPE, category: Option<CategoryId> = CATEGORY },
        Revive { amount: Expr = AMOUNT, message: Option<Message> = MESSAGE },
        PreventRevive { message: Option<Message> = MESSAGE },
        ApplyStatus(ApplyStatus),
        RemoveStatus { filter: StatusFilter = WHICH_STATUS },
        TransferStatus(TransferStatus),
        ChangeCounter { status: StatusId = STATUS, amount: Expr = AMOUNT },
        RemoveStacks { group: StatusGroup = ONE_STATUS, most: Option<Expr> = TAKEN },
        Arc(Arc),
        CopyStages { to: Selector = TO },
        DecayStages,
        ClearStages,
        /// `None` is the stat that the event is about.
        SetStat { stat: Option<StatId> = WHICH_STAT, value: Expr = NEW_STAT },
        CopyTypes,
        Transform { pp: Option<Expr> = COPIED_PP },
        CopyMove { pick: PickedMove = PICK },
        CallMove { pick: PickedMove = PICK },
        Gauge { percent: Expr = PERCENT },
        Cooldown { turns: Expr = AMOUNT, which: WhichMoves = WHICH_MOVES },
        ChangePp { amount: Expr = AMOUNT, which: WhichMoves = WHICH_MOVES },
        ChangeResource { resource: ResourceId = RESOURCE, amount: Expr = AMOUNT },
        /// `None` is the type of the event's move.
        ChangeType { element: Option<TypeId> = NEW_TYPE },
        ConsumeItem { message: Option<Message> = MESSAGE },
        UseMove(UseMove),
        Summon { summon: SummonId = SUMMON, count: Expr = HOW_MANY },
        ExtraTurn,
        ForceSwitch,
        SwitchOut { passes_stages: bool = PASSES_STAGES, passes_flag: Option<Sym> = PASSES_FLAG },
        StealItem,
        SwapItems,
    }
}

effect_structs! {
    pub struct ApplyStatus {
        status: StatusId = STATUS,
        chance: Option<Expr> = CHANCE,
        duration: Option<Expr> = DURATION,
        stacks: Expr = STACKS,
        counter: Option<Expr> = COUNTER,
        category: Option<CategoryId> = STACK_CATEGORY,
        kept_move: Option<OneMove> = KEEP_MOVE,
        replaces: bool = REPLACES,
        message: Option<Message> = STATUS_MESSAGE,
    }

    pub struct TransferStatus {
        to: Selector = TO,
        filter: StatusFilter = WHICH_STATUS,
        count: Expr = COUNT,
        mode: TransferMode = MODE,
    }

    pub struct Arc {
        status: StatusId = STATUS,
        stacks: Option<Expr> = TAKEN,
        chains: bool = CHAINS,
        amount: Expr = ARC_AMOUNT,
    }

    pub struct UseMove {
        source: MoveSource = MOVE,
        target: Option<Selector> = MOVE_TARGET,
        /// In percent.
        strength: Expr = STRENGTH,
        free: bool = FREE,
        message: Option<Message> = MESSAGE,
    }

    pub struct SetField {
        field: FieldId = FIELD,
        side: FieldSide = SET_SIDE,
        chance: Option<Expr> = FIELD_CHANCE,
        duration: Option<Expr> = FIELD_DURATION,
        stacks: Expr = FIELD_STACKS,
        renews: bool = RENEW,
        message: Option<Message> = FIELD_MESSAGE,
    }

    pub struct Delay {
        turns: Expr = TURNS,
        attach_to: Selector = ATTACH_TO,
        effects: Vec<Effect> = EFFECTS,
        message: Option<Message> = MESSAGE,
    }
}

/// Matches the statuses that fit every part; an absent part fits all.
#[derive(Clone, Copy, Debug)]
pub struct StatusFilter {
    pub status: Option<StatusId>,
    pub kind: Option<StatusKind>,
    pub flag: Option<Sym>,
}

impl Argument for StatusFilter {
    fn read(arguments: &mut impl Arguments, key: &Key) -> Option<Self> {
        Some(Self {
            status: arguments.id(key),
            kind: arguments.word(&KIND),
            flag: arguments.text(&WITH_FLAG),
        })
    }
}

/// One status, or all that have a flag.
#[derive(Clone, Copy, Debug)]
pub enum StatusGroup {
    One(StatusId),
    Flagged(Sym),
}

impl Argument for StatusGroup {
    fn read(arguments: &mut impl Arguments, key: &Key) -> Option<Self> {
        arguments.id(key).map(Self::One).or_else(|| arguments.text(&FLAG).map(Self::Flagged))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum MoveSource {
    Pick(MovePick),
    Named(MoveId),
}

impl Argument for MoveSource {
    fn read(arguments: &mut impl Arguments, key: &Key) -> Option<Self> {
        arguments.word(key).map(Self::Pick).or_else(|| arguments.id(key).map(Self::Named))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PickedMove {
    pub which: OneMove,
    /// A flag that it must not have.
    pub except: Option<Sym>,
}

impl Argument for PickedMove {
    fn read(arguments: &mut impl Arguments, key: &Key) -> Option<Self> {
        Some(Self { which: arguments.word(key)?, except: arguments.text(&EXCEPT) })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum FieldFilter {
    All,
    One(FieldId),
    Group(Sym),
}

impl Argument for FieldFilter {
    fn read(arguments: &mut impl Arguments, key: &Key) -> Option<Self> {
        let all = arguments.word(key).map(|Wildcard::All| Self::All);
        all.or_else(|| arguments.id(key).map(Self::One)).or_else(|| arguments.text(&GROUP).map(Self::Group))
    }
}

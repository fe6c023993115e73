//! Where a formula can stand, and what exists there.

use Variable::*;

use super::{Event, Role, Variable};
use crate::words;

#[derive(Clone, Copy, Debug)]
pub struct SlotFacts {
    /// Besides those of the battle, the event and the holder.
    pub variables: &'static [Variable],
    pub roles: &'static [Role],
    /// Whether monsters go by their tags, such as `B2`, in place of roles.
    pub has_tags: bool,
    pub has_move: bool,
    pub has_dice: bool,
    /// Whether `self.<stat>` reads the raw stat, as it must where effective stats are worked out.
    pub raw_stats: bool,
}

const fn outside_battle(variables: &'static [Variable], has_dice: bool) -> SlotFacts {
    SlotFacts { variables, roles: &[], has_tags: false, has_move: false, has_dice, raw_stats: false }
}

const fn of_one(variables: &'static [Variable]) -> SlotFacts {
    SlotFacts { roles: &[Role::Owner], ..outside_battle(variables, true) }
}

const fn of_two(variables: &'static [Variable]) -> SlotFacts {
    SlotFacts { roles: &[Role::Owner, Role::Other, Role::User, Role::Target], ..of_one(variables) }
}

const fn of_move(variables: &'static [Variable]) -> SlotFacts {
    SlotFacts { has_move: true, ..of_two(variables) }
}

const PLANNED: SlotFacts = SlotFacts { has_dice: false, ..of_move(&[SameType]) };
const STEADY: SlotFacts = SlotFacts { has_dice: false, raw_stats: true, ..of_one(&[]) };

words!(Slot "place" exact_case => facts: SlotFacts {
    StatFormula "a stat formula" outside_battle(&[Base, Peak, Level, Points], false), "`statFormulas`";
    Bonus "a bonus formula" outside_battle(&[Base, Flat, Share], false), "`bonusFormulas`";
    StageMultiplier "the stage multiplier" outside_battle(&[Stage], true), "`statStages.multiplier`";
    DamageFormula "the damage formula"
        of_move(&[Attack, Defense, Effectiveness, SameType, Crit, IsCrit, Crits, HitType, Targets, HitIndex, HitCount]),
        "`damage`, `beforeDamage`";
    DamageStep "a step after damage"
        of_move(&[Damage, Attack, Defense, Effectiveness, FirstEffectiveness, SameType, Crit, IsCrit, Crits, HitType, Targets, HitIndex, HitCount]),
        "`afterDamage`";
    Matchup "a move's effectiveness" SlotFacts { has_dice: false, ..of_move(&[Effectiveness, SameType]) }, "a move's `effectiveness`";
    HitTypeFormula "a hit type's formula" of_move(&[Effectiveness, SameType, Crit, IsCrit, Targets, HitIndex, HitCount]),
        "a hit type's `chance` and `multiplier`";
    Odds "a hit or crit formula" of_move(&[Effectiveness, SameType]),
        "`hitChance`, `critChance`, `critMultiplier`, `critBonus`";
    Bar "an action bar formula" of_one(&[Speed]), "`fill`, `start`, `actionBarFill`";
    Power "a move's power" of_move(&[HitIndex, HitCount]), "a move's `power`";
    IgnoreDefense "`ignoreDefense`" of_move(&[HitIndex, HitCount]), "`ignoreDefense`";
    BeforeHits "a formula that is read before the first hit" of_move(&[]), "`hits`, `skipIf`";
    Duration "a duration" of_move(&[]), "the `duration` of a status, field or start field, and a status's `counter`";
    Modifier "a stat modifier" STEADY, "`statModifiers`";
    Disable "a disable rule" STEADY, "`disableItems`, `disableAbilities`";
    BlockMove "`blockMove`" SlotFacts { has_dice: false, ..of_move(&[]) }, "`blockMove`, `requires`, `redirects`";
    BlockStatus "`blockStatus`" of_two(&[Status, StatusKind]), "`blockStatus`";
    BlockStage "`blockStatStage`" of_two(&[Stat, Stages]), "`blockStatStage`";
    Trigger "a trigger" of_move(&[]), "`condition`, `chance`, and the numbers of effects without a target";
    PerTarget "an effect"
        SlotFacts { roles: &[Role::Owner, Role::Other, Role::User, Role::Target, Role::Recipient], ..of_move(&[]) },
        "the numbers of effects with a target";
    Arc "an arc" SlotFacts { roles: &[Role::Owner, Role::Other, Role::User, Role::Target, Role::Recipient], ..of_move(&[Spent]) }, "an arc's `amount`";
    NewStat "a stat's new value" SlotFacts { roles: &[Role::Owner, Role::Other, Role::User, Role::Target, Role::Recipient], ..of_move(&[Value]) }, "the `value` of `setStat`";
    PerStack "a stack's amount" SlotFacts { has_dice: false, ..of_move(&[Attack, Defense, Effectiveness, SameType]) }, "`perStack.amount`";
    Own "a formula about one monster" SlotFacts { has_dice: false, ..of_one(&[]) }, "those of a grant, and a summon's `stats`";
    Term "a term" SlotFacts { has_dice: false, ..of_move(&[Effectiveness, SameType, IsCrit, Targets, HitCount]) }, "the `terms` of an entry";
    Cost "a move's cost" PLANNED, "a move's `cost`";
    Plan "a formula about a chosen move" PLANNED, "a resource's `cost`, `tieBreak`, `windUp`, and a substitution's `where`";
    Use "a formula about a move that begins" SlotFacts { has_dice: false, ..of_move(&[]) }, "`typeFormula`, `accuracyFormula`";
    Recipe "a derived move's rule" SlotFacts { has_dice: false, ..of_move(&[]) }, "the formulas under `derive`";
    Named "a named formula" SlotFacts { roles: &[Role::Owner, Role::Other, Role::User, Role::Target, Role::Recipient], ..of_move(&[]) },
        "a named formula, which may read whatever exists where it is called";
    Rule "a rule of a priority list" of_move(&[Damage, Effectiveness, SameType]), "a rule's `if`, `lowest`, `highest` and `weight`";
    Encounter "an encounter's condition" SlotFacts { has_tags: true, ..outside_battle(&[], false) }, "an encounter's `win` and `lose`, and a phase's `when`";
    Scenario "a scenario" SlotFacts { has_tags: true, ..outside_battle(&[], false) }, "a scenario's `expect`, and a substitution's `if`";
});

impl SlotFacts {
    pub fn in_battle(&self) -> bool {
        self.has_tags || !self.roles.is_empty()
    }
}

/// The kind of entry that holds a formula, a message or a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// The rules or the types.
    Game,
    Move,
    Ability,
    Item,
    Status,
    Field,
}

impl Holder {
    pub fn name(self) -> &'static str {
        ["rules", "move", "ability", "item", "status", "field"][self as usize]
    }
}

/// What surrounds a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub holder: Holder,
    pub in_trigger: bool,
    /// `None` in a trigger whose event could not be read, where every event's names pass.
    pub event: Option<Event>,
}

impl Site {
    pub fn of(holder: Holder) -> Self {
        Self { holder, in_trigger: false, event: None }
    }

    /// Whether the site is in a trigger whose event passes the test, or may.
    pub(crate) fn event_is(&self, test: impl Fn(Event) -> bool) -> bool {
        self.in_trigger && self.event.is_none_or(test)
    }

    pub fn supplies(&self, variable: Variable) -> bool {
        self.event_is(|event| event.facts().variables.contains(&variable))
    }

    /// Whether `other` can be anybody: the event's, or the one who applied the status or field.
    pub fn may_have_other(&self) -> bool {
        matches!(self.holder, Holder::Status | Holder::Field)
            || self.event_is(|event| event.facts().has_other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub slot: Slot,
    pub site: Site,
}

impl Place {
    /// Whether anybody can hold a role that its slot has.
    pub fn may_have(&self, role: Role) -> bool {
        let (is_other, site) = (matches!(role, Role::Other | Role::Target), self.site);
        match (self.slot, site.holder) {
            // A start field has no setter, and no field has anybody that it is set on.
            (Slot::Duration, Holder::Game) => false,
            (Slot::Duration, Holder::Field) => !is_other,
            _ => !is_other || !site.in_trigger || site.holder == Holder::Move || site.may_have_other(),
        }
    }

    /// `self` or `other` in place of `user` or `target`, where that is always the same monster.
    pub fn plain_role(&self, role: Role) -> Role {
        let [user, target] = match (self.site.event, self.slot) {
            (Some(event), _) if event.is_about_being_struck() => [Role::Other, Role::Owner],
            (Some(Event::DealtDamage), _) => [Role::Owner, Role::Target],
            (Some(event), _) if event.facts().for_moves || !event.facts().has_move => {
                [Role::Owner, Role::Other]
            }
            (Some(_), _)
            | (
                _,
                Slot::Scenario | Slot::Encounter | Slot::Rule | Slot::Named | Slot::Term | Slot::Duration,
            ) => {
                return role;
            }
            _ if self.site.in_trigger => return role,
            // In `redirects`, `self` is the holder and the move is an enemy's.
            (None, Slot::BlockMove) if self.site.holder == Holder::Status => return role,
            (None, Slot::BlockStatus | Slot::BlockStage) => [Role::Other, Role::Owner],
            (None, _) => [Role::Owner, Role::Other],
        };
        match role {
            Role::User => user,
            Role::Target => target,
            _ => role,
        }
    }

    pub fn may_have_move(&self) -> bool {
        match self.site.event {
            Some(event) => event.facts().has_move || self.site.holder == Holder::Move,
            None => self.slot.facts().has_move && self.slot != Slot::Duration,
        }
    }

    pub fn has(&self, variable: Variable) -> bool {
        let facts = self.slot.facts();
        match variable {
            _ if self.slot == Slot::Named => true,
            Turn | Round | Action | LastDamage | Phase => facts.in_battle(),
            Counter | KeptMove => self.site.holder == Holder::Status,
            Allies | Enemies => !facts.roles.is_empty(),
            Stacks | TurnsLeft => matches!(self.site.holder, Holder::Status | Holder::Field),
            _ => facts.variables.contains(&variable) || self.site.supplies(variable),
        }
    }
}

//! The functions that a formula can call.

use std::ops::RangeInclusive;

use super::Kind;
use super::Type::{self, Id, Monster, Number, Truth};
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purity {
    Pure,
    RollsDice,
    ReadsBattle,
}

#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// How calls are written.
    pub usage: &'static str,
    /// A variadic function repeats its last parameter.
    pub parameters: &'static [Type],
    pub counts: &'static [RangeInclusive<usize>],
    pub gives: Type,
    pub purity: Purity,
}

impl Signature {
    pub fn accepts(&self, count: usize) -> bool {
        self.counts.iter().any(|counts| counts.contains(&count))
    }

    pub fn parameter(&self, at: usize) -> Type {
        self.parameters.get(at).or(self.parameters.last()).copied().unwrap_or(Type::Unknown)
    }
}

type Counts = &'static [RangeInclusive<usize>];

const ONE: Counts = &[1..=1];
const TWO: Counts = &[2..=2];
const THREE: Counts = &[3..=3];
const ONE_OR_TWO: Counts = &[1..=2];
const NONE_OR_TWO: Counts = &[0..=0, 2..=2];
const MANY: Counts = &[1..=usize::MAX];

const fn math(usage: &'static str, counts: Counts) -> Signature {
    Signature { usage, parameters: &[Number], counts, gives: Number, purity: Purity::Pure }
}

const fn dice(usage: &'static str, counts: Counts, gives: Type) -> Signature {
    Signature { gives, purity: Purity::RollsDice, ..math(usage, counts) }
}

const fn battle(usage: &'static str, parameters: &'static [Type], counts: Counts, gives: Type) -> Signature {
    Signature { usage, parameters, counts, gives, purity: Purity::ReadsBattle }
}

const FIELD: Type = Id(Kind::Field);
const MOVE: Type = Id(Kind::Move);

words!(Function "function" exact_case => signature: Signature {
    Min "min" math("min(a, b, …)", MANY), "The smallest.";
    Max "max" math("max(a, b, …)", MANY), "The largest.";
    Floor "floor" math("floor(x)", ONE), "Rounds down.";
    Ceil "ceil" math("ceil(x)", ONE), "Rounds up.";
    Round "round" math("round(x)", ONE), "Rounds to the nearest; halves go up.";
    Abs "abs" math("abs(x)", ONE), "The size, without the sign.";
    Sqrt "sqrt" math("sqrt(x)", ONE), "The square root; 0 for a negative number.";
    Log2 "log2" math("log2(x)", ONE), "The power of 2 that gives `x`; 0 unless `x` is positive.";
    Pow "pow" math("pow(a, b)", TWO), "The same as `a ^ b`.";
    Clamp "clamp" math("clamp(x, low, high)", THREE), "`x`, held between the bounds.";
    If "if" math("if(condition, a, b)", THREE), "The same as `condition ? a : b`.";
    Random "random" dice("random() or random(a, b)", NONE_OR_TWO, Number), "A real number from 0 up to 1, or between the bounds.";
    Randint "randint" dice("randint(a, b)", TWO, Number), "A whole number between the bounds, both included.";
    Chance "chance" dice("chance(percent)", ONE, Truth), "True with that chance.";
    HasType "hasType" battle("hasType(monster, 'type')", &[Monster, Id(Kind::Type)], TWO, Truth), "Whether it has the type, ignoring letter case.";
    HasStatus "hasStatus" battle("hasStatus(monster, 'status')", &[Monster, Id(Kind::Status)], TWO, Truth), "Whether it holds the status.";
    StatusStacks "statusStacks" battle("statusStacks(monster, 'status')", &[Monster, Id(Kind::Status)], TWO, Number), "Its stacks of the status.";
    StatusCount "statusCount" battle("statusCount(monster) or statusCount(monster, 'kind')", &[Monster, Id(Kind::StatusKind)], ONE_OR_TWO, Number), "How many statuses it holds besides its attachment, or how many of that kind.";
    HasAbility "hasAbility" battle("hasAbility(monster, 'ability')", &[Monster, Id(Kind::Ability)], TWO, Truth), "Whether it has the ability, and no field disables it.";
    HasItem "hasItem" battle("hasItem(monster) or hasItem(monster, 'item')", &[Monster, Id(Kind::Item)], ONE_OR_TWO, Truth), "Whether it holds an item, or that item, and no field disables it.";
    HasFlag "hasFlag" battle("hasFlag('flag')", &[Id(Kind::Flag)], ONE, Truth), "Whether the move has the flag.";
    FieldActive "fieldActive" battle("fieldActive('field')", &[FIELD], ONE, Truth), "Whether the field is set, globally or on either side.";
    FieldStacks "fieldStacks" battle("fieldStacks('field')", &[FIELD], ONE, Number), "Stacks of a global field.";
    FieldTurns "fieldTurns" battle("fieldTurns('field')", &[FIELD], ONE, Number), "Turns left of a global field; 0 if it is permanent.";
    SideField "sideField" battle("sideField(monster, 'field')", &[Monster, FIELD], TWO, Truth), "Whether its side has the side field.";
    SideFieldStacks "sideFieldStacks" battle("sideFieldStacks(monster, 'field')", &[Monster, FIELD], TWO, Number), "Stacks of the side field on its side.";
    TypeMultiplier "typeMultiplier" battle("typeMultiplier('type', monster)", &[Id(Kind::Type), Monster], TWO, Number), "The chart's multiplier for that type against it.";
    SameSide "sameSide" battle("sameSide(monster, monster)", &[Monster, Monster], TWO, Truth), "Whether both are present and on one side.";
    DamageTaken "damageTaken" battle("damageTaken(monster) or damageTaken(monster, 'category')", &[Monster, Id(Kind::Category)], ONE_OR_TWO, Number), "What others' moves, or those of that category, have dealt it since its last turn ended.";
    StatusCounter "statusCounter" battle("statusCounter(monster, 'status')", &[Monster, Id(Kind::Status)], TWO, Number), "The counter of that status of its.";
    IsTrapped "isTrapped" battle("isTrapped(monster)", &[Monster], ONE, Truth), "Whether a status keeps it from switching.";
    MulDiv "mulDiv" math("mulDiv(a, b, c)", THREE), "`a × b / c` in whole numbers, with an exact product. All four are cut towards 0, and a `c` of 0 gives 0.";
    Saturate "saturate" math("saturate(gap, push)", TWO), "How much of a gap a push closes: `mulDiv(gap, push, gap + push)`, or 0 unless both are above 0.";
    Successes "successes" dice("successes(percent, most)", TWO, Number), "How many times in a row that chance comes up, to at most `most` or 10,000.";
    TypeCount "typeCount" battle("typeCount(monster, 'type')", &[Monster, Id(Kind::Type)], TWO, Number), "How many members of its team have the type, fainted or not. Summons do not count.";
    Pick "pick" math("pick(n, first, second, …)", &[2..=usize::MAX]), "The value in place `n`, counting from 1. `n` is rounded down, and held within the list.";
    MoveHasFlag "moveHasFlag" battle("moveHasFlag('move', 'flag')", &[MOVE, Id(Kind::Flag)], TWO, Truth), "Whether a move, such as `target.lastMove`, has the flag.";
    MoveHasType "moveHasType" battle("moveHasType('move', 'type')", &[MOVE, Id(Kind::Type)], TWO, Truth), "Whether it is of the type.";
    MoveHasCategory "moveHasCategory" battle("moveHasCategory('move', 'category')", &[MOVE, Id(Kind::Category)], TWO, Truth), "Whether it is of the category.";
    CanChoose "canChoose" battle("canChoose(monster, 'move')", &[Monster, MOVE], TWO, Truth), "In a scenario or a substitution only: whether it could choose the move now.";
});

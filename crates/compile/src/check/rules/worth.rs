//! Whether each part of an entry is good or bad for the side that has it, where that is plain.

use std::collections::HashMap;

use tiltyard_game::vocabulary::effect_facts::Intent;
use tiltyard_game::vocabulary::{
    Audience, EffectKind, Event, FieldScope, FieldSide, Function, Holder, Key, Kind, MoveTarget, Role,
    Selector, StackUse, StatusKind, Variable, effect,
};
use tiltyard_syntax::source::Span;

use super::Context;
use crate::ast::{Effect, Field, FormulaId, MaybeExt, Move, Passive, Status, Trigger};
use crate::check::ranges::value_at;
use crate::check::{Interval, Meaning, Typed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    Nothing,
    Good,
    Bad,
    /// Both, or it depends on the battle.
    Mixed,
}

impl Worth {
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }

    pub fn of_all(points: &[Point]) -> Self {
        points.iter().map(|point| point.worth).fold(Self::Nothing, Self::and)
    }

    fn opposite(self) -> Self {
        match self {
            Self::Good => Self::Bad,
            Self::Bad => Self::Good,
            other => other,
        }
    }

    /// Of a number of which more is better, and `neutral` changes nothing.
    fn of_range(range: Interval, neutral: f64) -> Self {
        let (gain, loss) = (range.high > neutral, range.low < neutral);
        if gain { Self::Good } else { Self::Nothing }.and(if loss { Self::Bad } else { Self::Nothing })
    }

    /// Of something with this worth to those on `side`, for the owner's side.
    fn on(self, side: Side) -> Self {
        match (side, self) {
            (Side::Own, _) | (_, Self::Nothing) => self,
            (Side::Enemy, _) => self.opposite(),
            (Side::Either, _) => Self::Mixed,
        }
    }
}

/// Seen from an entry's owner; for a field, from the side that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Own,
    Enemy,
    Either,
}

impl Side {
    /// Where `other` is, which was given as seen from this side.
    fn then(self, other: Self) -> Self {
        match (self, other) {
            (Self::Either, _) | (_, Self::Either) => Self::Either,
            _ if self == other => Self::Own,
            _ => Self::Enemy,
        }
    }
}

/// One thing that an entry does.
#[derive(Clone, Copy)]
pub struct Point<'a> {
    pub span: Span,
    /// Where it lands.
    pub side: Side,
    /// To the owner's side.
    pub worth: Worth,
    pub part: Part<'a>,
}

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Power,
    /// With its stat, and the most that it multiplies by.
    Modifier(&'a str, f64),
    Effect(&'a Trigger, &'a Effect),
    Other,
}

/// What the roles of an entry's triggers stand for.
#[derive(Clone, Copy)]
struct Cast {
    /// The target of the move that holds them.
    aim: Option<Side>,
    /// Whoever gave the status or set the field that holds them.
    source: Side,
}

/// The worth of every status and field, by which effects that give or remove them are judged.
pub struct Worths {
    /// Each to its holder, when it comes from the holder's own side and when from the enemy's.
    statuses: Vec<[Worth; 2]>,
    fields: Vec<[Worth; 2]>,
    /// Of all the statuses of a kind, or with `None` of all the statuses.
    kinds: HashMap<Option<StatusKind>, Worth>,
}

impl Worths {
    pub fn new(cx: &Context) -> Self {
        // While these are worked out, a status that another gives goes by its kind alone.
        let mut worths = Self { statuses: Vec::new(), fields: Vec::new(), kinds: HashMap::new() };
        let sources = [Side::Own, Side::Enemy];
        let statuses = cx.setup.statuses.iter();
        let statuses =
            statuses.map(|status| sources.map(|source| Worth::of_all(&worths.of_status(cx, status, source))));
        let fields = cx.setup.fields.iter();
        let fields =
            fields.map(|field| sources.map(|source| Worth::of_all(&worths.of_field(cx, field, source))));
        (worths.statuses, worths.fields) = (statuses.collect(), fields.collect());
        for (at, status) in cx.setup.statuses.iter().enumerate() {
            let worth = worths.status(cx, at, Side::Either);
            for kind in [None, status.kind.value()] {
                worths.kinds.entry(kind).and_modify(|all| *all = all.and(worth)).or_insert(worth);
            }
        }
        worths
    }

    pub fn of_move<'a>(&self, cx: &Context<'a>, a_move: &'a Move) -> Vec<Point<'a>> {
        let aim = match a_move.target.value() {
            Some(MoveTarget::All | MoveTarget::Any) if !cx.has_allies() => Side::Enemy,
            Some(MoveTarget::All | MoveTarget::Any | MoveTarget::AnyOrSelf) | None => Side::Either,
            Some(target) if target.may_be_enemy() => Side::Enemy,
            Some(_) => Side::Own,
        };
        let power = a_move.power.filter(|_| cx.harmless_category(&a_move.category).is_none());
        let power = power.map(|power| Point {
            span: power.with_key(),
            side: aim,
            worth: Worth::Bad.on(aim),
            part: Part::Power,
        });
        let cast = Cast { aim: Some(aim), source: Side::Either };
        let mut points = Vec::from_iter(power);
        a_move.triggers.iter().for_each(|trigger| self.add_trigger(cx, trigger, cast, &mut points));
        // What these do is in other formulas, or in other moves.
        let is_indirect = a_move.recipe.is_some()
            || !a_move.terms.is_empty()
            || a_move.charge.as_ref().is_some_and(|charge| charge.invulnerable.value() == Some(true))
            || a_move
                .costs
                .iter()
                .any(|(_, cost)| cost.is_some_and(|cost| cx.ranges[cost.value.0].range.low < 0.0));
        points.extend(is_indirect.then(|| other(a_move.entry.span, Worth::Mixed)));
        points
    }

    pub fn of_passive<'a>(&self, cx: &Context<'a>, passive: &'a Passive, source: Side) -> Vec<Point<'a>> {
        let mut points = Vec::new();
        for (stat, factor) in passive.modifiers.iter().filter_map(|(stat, factor)| Some((stat, (*factor)?))) {
            let range = cx.ranges[factor.value.0].range;
            let part = Part::Modifier(&stat.value, range.high);
            points.push(Point {
                span: factor.with_key(),
                side: Side::Own,
                worth: Worth::of_range(range, 1.0),
                part,
            });
        }
        let cast = Cast { aim: None, source };
        passive.triggers.iter().for_each(|trigger| self.add_trigger(cx, trigger, cast, &mut points));
        let is_indirect =
            !(passive.terms.is_empty() && passive.natural_stages.is_empty() && passive.grants.is_empty());
        points.extend(is_indirect.then(|| other(passive.entry.span, Worth::Mixed)));
        points
    }

    pub fn of_status<'a>(&self, cx: &Context<'a>, status: &'a Status, source: Side) -> Vec<Point<'a>> {
        let mut points = self.of_passive(cx, &status.passive, source);
        let switches = [
            (status.traps, Worth::Bad),
            (status.skips_turn, Worth::Bad),
            (status.parries, Worth::Good),
            (status.taunts, Worth::Mixed),
            (status.forces_move, Worth::Mixed),
            (status.decoy, Worth::Good),
        ];
        for (switch, worth) in switches {
            points.extend(switch.filter(|switch| switch.value).map(|switch| other(switch.with_key(), worth)));
        }
        let changes_holder =
            status.redirects.is_some() || !status.types.is_empty() || !status.base_stats.is_empty();
        points.extend(changes_holder.then(|| other(status.passive.entry.span, Worth::Mixed)));
        points.extend(status.block_move.map(|rule| other(rule.with_key(), Worth::Bad)));
        let usage = status.per_stack.as_ref().and_then(|per_stack| per_stack.usage);
        points.extend(usage.map(|usage| {
            other(usage.span, if usage.value == StackUse::Damage { Worth::Bad } else { Worth::Good })
        }));
        for number in status.bonuses.iter().flat_map(|bonus| [bonus.flat, bonus.share]).flatten() {
            points
                .push(other(number.with_key(), Worth::of_range(Interval::exactly(number.value.into()), 0.0)));
        }
        points
    }

    pub fn of_field<'a>(&self, cx: &Context<'a>, field: &'a Field, source: Side) -> Vec<Point<'a>> {
        let (mut points, rules) = (self.of_passive(cx, &field.passive, source), &field.rules);
        let formulas = [
            rules.damage,
            rules.hit_chance,
            rules.crit_chance,
            rules.crit_multiplier,
            rules.bar_fill,
            rules.block_stage,
        ];
        let hindrances = [rules.disable_items, rules.disable_abilities, rules.block_move];
        points.extend(formulas.into_iter().flatten().map(|rule| other(rule.with_key(), Worth::Mixed)));
        points.extend(hindrances.into_iter().flatten().map(|rule| other(rule.with_key(), Worth::Bad)));
        points.extend(
            rules.reverse_speed.filter(|rule| rule.value).map(|rule| other(rule.with_key(), Worth::Mixed)),
        );
        points.extend(rules.block_status.map(|rule| {
            let mut tests = cx.formulas[rule.value.0].nodes().filter_map(Typed::tested_id);
            let picks_good =
                tests.any(|(kind, id, _)| kind == Kind::Status || id == "buff" || id == "volatile");
            other(rule.with_key(), if picks_good { Worth::Mixed } else { Worth::Good })
        }));
        points
    }

    /// One point for each effect of a trigger of an ability, an item or a status.
    pub fn of_trigger<'a>(&self, cx: &Context<'a>, trigger: &'a Trigger) -> Vec<Point<'a>> {
        let mut points = Vec::new();
        self.add_trigger(cx, trigger, Cast { aim: None, source: Side::Either }, &mut points);
        points
    }

    fn add_trigger<'a>(
        &self,
        cx: &Context<'a>,
        trigger: &'a Trigger,
        cast: Cast,
        points: &mut Vec<Point<'a>>,
    ) {
        let owner = match trigger.audience.value() {
            None | Some(Audience::Covered) => Side::Own,
            Some(Audience::Opponents) => Side::Enemy,
            Some(Audience::All) => Side::Either,
        };
        let other = side_of_other(cx, trigger, Cast { source: owner.then(cast.source), ..cast });
        for (effect, _) in trigger.all_effects().filter(|(effect, _)| effect.kind.value != EffectKind::Delay)
        {
            let (side, worth) = self.of_effect(cx, trigger, effect, other);
            let side = owner.then(side);
            points.push(Point {
                span: effect.kind.span,
                side,
                worth: worth.on(side),
                part: Part::Effect(trigger, effect),
            });
        }
    }

    /// Where an effect lands, seen from the trigger's owner, and its worth to those there.
    fn of_effect(&self, cx: &Context, trigger: &Trigger, of: &Effect, other: Side) -> (Side, Worth) {
        let side_of = |selector| side_of_selector(trigger, selector, other);
        let side = match of.get(&effect::SET_SIDE).value() {
            Some(FieldSide::Own) => Side::Own,
            Some(FieldSide::Enemy) => Side::Enemy,
            Some(FieldSide::Both) => Side::Either,
            None if of.takes_target() => side_of(trigger.target_of(of)),
            None => Side::Own,
        };
        let sign = |key: &Key| {
            of.get::<FormulaId>(key)
                .map_or(Worth::Mixed, |number| Worth::of_range(cx.ranges[number.value.0].range, 0.0))
        };
        let named_status = |source| {
            cx.symbols.find_name(Kind::Status, &of.get(&effect::STATUS)).map(|at| self.status(cx, at, source))
        };
        let named_field = |source| {
            let at = cx.symbols.find_name(Kind::Field, &of.get(&effect::FIELD));
            let sided = at.filter(|&at| cx.setup.fields[at].scope.value() == Some(FieldScope::Side));
            let worth = sided.and_then(|at| self.fields.get(at)).map(|worths| from_source(*worths, source));
            worth.filter(|&worth| worth != Worth::Nothing).unwrap_or(Worth::Mixed)
        };
        let worth = match of.kind.value.facts().intent {
            Intent::Cosmetic => Worth::Nothing,
            // An item that is used up has paid for the rest of its trigger.
            Intent::Neutral
                if of.kind.value == EffectKind::ConsumeItem
                    && trigger.holder == Holder::Item
                    && side == Side::Own =>
            {
                Worth::Nothing
            }
            Intent::Neutral => Worth::Mixed,
            Intent::Helps => Worth::Good,
            Intent::Harms => Worth::Bad,
            Intent::HelpsIfPositive(key) => sign(key),
            Intent::HarmsIfPositive(key) => sign(key).opposite(),
            Intent::AsItsStatus => named_status(side).unwrap_or(Worth::Mixed),
            Intent::AgainstItsStatus
                if of.get(&effect::TO).value().is_some_and(|to| side.then(side_of(to)) != Side::Enemy) =>
            {
                Worth::Mixed
            }
            Intent::AgainstItsStatus if of.get::<String>(&effect::WITH_FLAG).is_some() => Worth::Mixed,
            Intent::AgainstItsStatus => {
                let of_kind = || self.kinds.get(&of.get(&effect::KIND).value()).copied();
                named_status(Side::Either).or_else(of_kind).map_or(Worth::Mixed, Worth::opposite)
            }
            Intent::AsItsField => named_field(side),
            Intent::AgainstItsField => named_field(Side::Either).opposite(),
            Intent::AsItsEvent => of_change(cx, trigger, of),
        };
        (side, worth)
    }

    /// To its holder. What it does counts, and else its kind; if the two disagree, neither does.
    fn status(&self, cx: &Context, at: usize, source: Side) -> Worth {
        let does = self.statuses.get(at).map_or(Worth::Nothing, |worths| from_source(*worths, source));
        let status = &cx.setup.statuses[at];
        match (status.kind.value(), does) {
            // Drawing the enemy's moves costs its holder and spares its allies.
            _ if status.taunts.value() == Some(true) || status.redirects.is_some() => Worth::Mixed,
            (Some(StatusKind::Buff), Worth::Bad) | (Some(StatusKind::Debuff), Worth::Good) => Worth::Mixed,
            (Some(StatusKind::Buff), _) => Worth::Good,
            (Some(StatusKind::Debuff), _) | (Some(StatusKind::Major), Worth::Nothing) => Worth::Bad,
            (_, Worth::Nothing) => Worth::Mixed,
            _ => does,
        }
    }
}

fn other<'a>(span: Span, worth: Worth) -> Point<'a> {
    Point { span, side: Side::Own, worth, part: Part::Other }
}

fn from_source([own, enemy]: [Worth; 2], source: Side) -> Worth {
    match source {
        Side::Own => own,
        Side::Enemy => enemy,
        Side::Either => own.and(enemy),
    }
}

/// The side that an event's other monster is nearly always on.
fn side_of_other(cx: &Context, trigger: &Trigger, cast: Cast) -> Side {
    use Event::*;
    let condition = || trigger.condition.iter().flat_map(|condition| cx.formulas[condition.value.0].nodes());
    let asks_for_side = condition().any(|node| matches!(node.meaning, Meaning::Call(Function::SameSide, _)));
    // A condition on the move may pick those that are made for allies.
    let picks_moves = cx.has_allies()
        && condition()
            .any(|node| matches!(node.meaning, Meaning::MoveField(_) | Meaning::Call(Function::HasFlag, _)));
    match trigger.event.value() {
        _ if asks_for_side && cx.has_allies() => Side::Either,
        _ if let Some(aim) = cast.aim => aim,
        Some(AllyFainted | AllyRevived | AllyDamaged | AllyUsedMove) => Side::Own,
        Some(EnemyFainted | EnemyRevived | EnemyDamaged | EnemyUsedMove) => Side::Enemy,
        Some(
            DealtDamage | Damaged | Fainted | KnockedOut | Drained | ModifyDamageDealt | ModifyDamageTaken,
        ) => Side::Enemy,
        Some(event) if !event.facts().has_other => cast.source,
        Some(event) if (event.facts().for_moves || event.is_about_being_struck()) && !picks_moves => {
            Side::Enemy
        }
        Some(StatusApplied | StatusInflicted) if !cx.has_allies() => Side::Enemy,
        _ => Side::Either,
    }
}

fn side_of_selector(trigger: &Trigger, selector: Selector, other: Side) -> Side {
    use Selector::*;
    match (selector, trigger.plain_role(selector)) {
        (_, Some(Role::Owner)) => Side::Own,
        (_, Some(Role::Other)) => other,
        (
            Allies | Team | RandomAlly | LowestHpAlly | FaintedAllies | RandomFaintedAlly | Party
            | LowestHpTeammate,
            _,
        ) => Side::Own,
        (Enemies | RandomEnemy | LowestHpEnemy | HighestHpEnemy, _) => Side::Enemy,
        _ => Side::Either,
    }
}

/// To the owner, of an effect that changes or stops what its event is about.
fn of_change(cx: &Context, trigger: &Trigger, of: &Effect) -> Worth {
    use Event::*;
    let formula = of.get::<FormulaId>(&effect::VALUE).value();
    let gain = match (of.kind.value, formula) {
        // A move that stops itself has a condition of use, which is no part of what it does.
        (EffectKind::CancelAction, _) if trigger.holder == Holder::Move => return Worth::Nothing,
        (EffectKind::MultiplyDamage, Some(factor)) => Worth::of_range(cx.ranges[factor.0].range, 1.0),
        (EffectKind::ModifyValue, Some(value)) => of_new_value(&cx.formulas[value.0]),
        _ => Worth::Bad,
    };
    match trigger.event.value() {
        Some(
            BeforeMove | BeforeAct | ModifyDamageDealt | ModifyPriority | ModifyHitChance | ModifyCritChance,
        ) => gain,
        Some(ModifyHealing | ModifyPower | ModifyStatusChance) => gain,
        Some(event) if event.is_about_being_struck() || matches!(event, Drained | ModifyDefense) => {
            gain.opposite()
        }
        _ => Worth::Mixed,
    }
}

/// Whether a formula that reads only `value` raises it or lowers it.
fn of_new_value(formula: &Typed) -> Worth {
    let is_known = |node: &Typed| {
        !node.children().is_empty()
            || matches!(node.meaning, Meaning::Number(_) | Meaning::Variable(Variable::Value))
    };
    if !formula.nodes().all(is_known) {
        return Worth::Mixed;
    }
    let changes =
        [0.1, 0.9, 2.0, 50.0].map(|old| Worth::of_range(Interval::exactly(value_at(formula, &|_| old)), old));
    changes.into_iter().fold(Worth::Nothing, Worth::and)
}

//! A number that is far outside what its key measures, or far from all others of its kind.

use std::collections::BTreeMap;

use tiltyard_game::vocabulary::{EffectKind, Event, Kind, MoveField, Unit, Variable, effect};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule};
use tiltyard_syntax::formula::Binary;
use tiltyard_syntax::source::{Setting, Span};

use super::measures::{PERCENTAGES, percent_of_max_hp, shifted};
use super::{Context, Doc, Example};
use crate::ast::{Effect, FormulaId, Maybe, MaybeExt, Move, Rules};
use crate::check::ranges::share_of_max_hp;
use crate::check::{Interval, Meaning, Typed};

pub(super) const DOC: Doc = Doc {
    rule: Rule::AbsurdNumber,
    why: "A slip of one digit, or a percentage in the wrong place, gives a game that runs and means nothing. This reports an infinite number; a chance or a share of the action bar over 100; an accuracy under 10, or over 100 where nothing lowers the chance to hit; a multiplier of 10 or more; more stages than the range has, or more stacks than the cap; a wait that outlasts the battle; an amount of many times any monster's HP; a negative duration or power; and a power, a PP or a base stat that is about ten times all the others. A run of nines, such as `99` or `999`, is taken to mean \"as much as there can be\".",
    example: Some(Example {
        file: "Moves.json",
        bad: r#"{"id": "zap", "category": "blow", "power": 50, "accuracy": 900}"#,
        good: r#"{"id": "zap", "category": "blow", "power": 50, "accuracy": 90}"#,
    }),
    fix: Some("Unsafe: takes the last zero off a chance or an accuracy."),
};

const MOST_MULTIPLIER: f64 = 10.0;
const LEAST_ACCURACY: f64 = 10.0;
/// Where evasion can call for more than 100.
const MOST_ACCURACY: f64 = 300.0;
const MOST_HITS: f64 = 20.0;
const MOST_CHARGE_TURNS: f64 = 10.0;
const MOST_PRIORITY: f64 = 50.0;
/// In a game without a turn limit.
const MOST_TURNS: f64 = 100.0;

pub(super) fn check(cx: &mut Context) {
    for node in cx.formulas.iter().flat_map(Typed::nodes) {
        if matches!(node.meaning, Meaning::Number(value) if value.is_infinite()) {
            absurd(cx, node.span, "this number is too large to hold, and counts as infinity");
        }
    }
    by_unit(cx);
    let Some(rules) = cx.rules() else { return };
    accuracies(cx);
    cx.setup.moves.iter().for_each(|a_move| of_move(cx, rules, a_move));
    cx.setup.effects().for_each(|of| of_effect(cx, rules, of));
    let lastings = cx
        .setup
        .statuses
        .iter()
        .map(|status| &status.lasting)
        .chain(cx.setup.fields.iter().map(|field| &field.lasting));
    for duration in
        lastings.map(|lasting| lasting.duration).chain(rules.start_fields.iter().map(|start| start.duration))
    {
        turns(cx, rules, duration);
    }
    if let Some(least) =
        rules.min_damage.filter(|least| least.value > 1 && f64::from(least.value) * 2.0 >= cx.most_hp)
    {
        absurd(cx, least.with_key(), "every hit takes at least half of any monster's HP");
    }
    among_peers(cx);
}

fn absurd(cx: &mut Context, span: Span, message: impl Into<String>) {
    cx.report(Diagnostic::new(Rule::AbsurdNumber, span, message));
}

fn is_nines(value: f64) -> bool {
    value.abs() >= 99.0 && value.abs().to_string().bytes().all(|digit| digit == b'9')
}

/// `999` or `1000`, which say that the size does not matter.
fn is_overwhelming(value: f64) -> bool {
    value >= 999.0 && (is_nines(value) || is_nines(value - 1.0))
}

/// The values that a formula can come to, each with its place. An infinite literal has been reported.
fn outcomes<'a>(
    cx: &Context<'a>,
    formula: Maybe<FormulaId>,
) -> impl Iterator<Item = (&'a Typed, Interval)> + use<'a> {
    let ranges = cx.ranges;
    let all = formula.into_iter().flat_map(move |formula| &ranges[formula.value.0].outcomes);
    all.copied().filter(|(_, range)| range.single().is_none_or(f64::is_finite))
}

fn over_100(span: Span, what: &str, literal: Option<f64>) -> Diagnostic {
    let tenth = literal.filter(|value| value % 10.0 == 0.0 && (200.0..=1000.0).contains(value));
    let fix = tenth.and_then(|value| shifted(value, -1)).map(|tenth| Fix::replace(span, tenth));
    Diagnostic::new(Rule::AbsurdNumber, span, format!("{what} is a percentage, and this is over 100"))
        .fix(fix)
}

fn by_unit(cx: &mut Context) {
    let is_too_much = |factor: f64| {
        factor >= MOST_MULTIPLIER
            && !PERCENTAGES.contains(&factor)
            && !is_overwhelming(factor)
            && factor.is_finite()
    };
    let too_much = |span, factor| {
        Diagnostic::new(Rule::AbsurdNumber, span, format!("this multiplies by {factor}"))
            .help("a multiplier of 1.5 adds a half")
    };
    let resists =
        cx.setup.triggers().any(|trigger| trigger.event.value() == Some(Event::ModifyStatusChanceTaken));
    for (formula, findings) in cx.setup.formulas.iter().zip(cx.ranges) {
        for &(outcome, range) in &findings.outcomes {
            let is_infinite = range.single().is_some_and(f64::is_infinite);
            let is_reported = || outcome.nodes().any(|node| node.literal().is_some_and(f64::is_infinite));
            match (formula.unit, range.single()) {
                _ if is_infinite && !is_reported() => absurd(cx, outcome.span, "this comes to infinity"),
                _ if is_infinite => {}
                (Unit::Chance, _) if range.low > if resists { MOST_ACCURACY } else { 100.0 } => {
                    cx.report(over_100(outcome.span, "a chance", outcome.literal()));
                }
                (Unit::Multiplier, Some(factor)) if is_too_much(factor) => {
                    cx.report(too_much(outcome.span, factor))
                }
                _ => {}
            }
        }
    }
    for cell in cx.setup.types.chart.iter().flat_map(|(_, row)| row).filter_map(|(_, cell)| *cell) {
        if is_too_much(cell.value) {
            cx.report(too_much(cell.span, cell.value));
        }
    }
    for (outcome, _) in
        outcomes(cx, cx.rules().and_then(|rules| rules.bar_start)).filter(|(_, range)| range.low > 100.0)
    {
        cx.report(over_100(outcome.span, "`start`", outcome.literal()));
    }
}

fn accuracies(cx: &mut Context) {
    // The game may count accuracy in 256ths, or in thousandths.
    if cx.hit_chance_at(100.0) < 0.5 {
        return;
    }
    let mut inputs = cx
        .rules()
        .and_then(|rules| rules.hit_chance)
        .into_iter()
        .flat_map(|chance| cx.checked.runnable(chance.value).nodes());
    let has_evasion = inputs.any(|node| {
        node.children().is_empty()
            && !matches!(node.meaning, Meaning::Number(_) | Meaning::MoveField(MoveField::Accuracy))
    }) || cx.hit_chance_at(100.0) < 1.0
        || cx.setup.fields.iter().any(|field| field.rules.hit_chance.is_some())
        || cx.setup.triggers().any(|trigger| {
            matches!(trigger.event.value(), Some(Event::ModifyHitChance | Event::ModifyHitChanceTaken))
        });
    let is_added_to = cx.hit_chance_at(0.0) > 0.0;
    for Setting { value, span, .. } in cx.setup.moves.iter().filter_map(|a_move| a_move.accuracy) {
        if if has_evasion { value > MOST_ACCURACY && !is_nines(value) } else { value > 100.0 } {
            cx.report(over_100(span, "`accuracy`", Some(value)).help("a move without the key never misses"));
        } else if 1.0 < value && value < LEAST_ACCURACY && !is_added_to {
            absurd(cx, span, format!("`accuracy` is a percentage, so this move hits {value} times in 100"));
        }
    }
}

fn of_move(cx: &mut Context, rules: &Rules, a_move: &Move) {
    for (outcome, range) in outcomes(cx, a_move.hits) {
        if range.low >= MOST_HITS {
            absurd(cx, outcome.span, format!("this move hits at least {} times", range.low));
        } else if range.high < 1.0 && cx.setup.constant(&a_move.hits).is_none() {
            absurd(cx, outcome.span, format!("the number of hits is {range}, which counts as 1"));
        }
    }
    let charge = a_move.charge.as_ref().and_then(|charge| charge.turns);
    if let Some(turns) = charge.filter(|turns| f64::from(turns.value) >= MOST_CHARGE_TURNS) {
        absurd(cx, turns.with_key(), format!("this move charges for {} turns", turns.value));
    }
    if let Some(cooldown) = a_move.cooldown.filter(|_| rules.cooldowns.value() == Some(true)) {
        wait(cx, rules, cooldown.span, cooldown.value.into());
    }
    if let Some(priority) = a_move.priority.filter(|priority| {
        f64::from(priority.value).abs() >= MOST_PRIORITY && !is_nines(priority.value.into())
    }) {
        cx.report(
            Diagnostic::new(
                Rule::AbsurdNumber,
                priority.with_key(),
                "a priority is a rank, and this looks like a speed or a power",
            )
            .help("a priority of 1 goes before all the usual moves"),
        );
    }
}

fn turns(cx: &mut Context, rules: &Rules, formula: Maybe<FormulaId>) {
    outcomes(cx, formula).for_each(|(outcome, range)| wait(cx, rules, outcome.span, range.low));
}

fn wait(cx: &mut Context, rules: &Rules, span: Span, least: f64) {
    let limit = rules.turn_limit.value().filter(|&limit| limit > 0).map(f64::from);
    // Half of the limit is far beyond the length of a usual battle.
    let most = limit.map_or(MOST_TURNS, |limit| (limit / 2.0).clamp(20.0, MOST_TURNS));
    if least >= most && !is_nines(least) {
        let finding = Diagnostic::new(
            Rule::AbsurdNumber,
            span,
            format!("{least} turns is longer than nearly any battle"),
        );
        let limit = rules.turn_limit.filter(|_| limit.is_some()).map(|limit| limit.with_key());
        cx.report(
            finding
                .related(limit, "a battle is a draw after this many")
                .help("for the rest of the battle, write 99 or 999"),
        );
    }
}

fn of_effect(cx: &mut Context, rules: &Rules, of: &Effect) {
    turns(cx, rules, of.get(&effect::DURATION));
    turns(cx, rules, of.get(&effect::TURNS));
    for (key, counts_as) in [(&effect::DURATION, "0"), (&effect::STACKS, "1"), (&effect::POWER, "0")] {
        let is_added = key.name != effect::STACKS.name || of.kind.value.facts().brings.is_some();
        for (outcome, _) in outcomes(cx, of.get(key)).filter(|(_, range)| range.high < 0.0 && is_added) {
            absurd(cx, outcome.span, format!("`{}` is below 0, and counts as {counts_as}", key.name));
        }
    }
    stages(cx, rules, of);
    stacks(cx, of);
    let amount = of.get::<FormulaId>(&effect::AMOUNT);
    match of.kind.value {
        EffectKind::Gauge => {
            for (outcome, _) in outcomes(cx, amount)
                .filter(|(_, range)| (range.low > 100.0 || range.high < -100.0) && !is_nines(range.low))
            {
                cx.report(over_100(outcome.span, "this amount", outcome.literal()));
            }
        }
        EffectKind::Cooldown => turns(cx, rules, amount),
        EffectKind::Damage
        | EffectKind::Heal
        | EffectKind::Shield
        | EffectKind::Revive
        | EffectKind::SetHp
        | EffectKind::DrainHp => hp(cx, amount),
        _ => {}
    }
}

fn stages(cx: &mut Context, rules: &Rules, of: &Effect) {
    let Some((min, max)) =
        rules.stage_min.value().zip(rules.stage_max.value()).filter(|(min, max)| min < max)
    else {
        return;
    };
    let span = f64::from(max) - f64::from(min);
    for (outcome, range) in outcomes(cx, of.get(&effect::STAGES)) {
        let size = range.low.max(-range.high);
        // The whole span takes a stage from one end to the other. Short of that, a round number is a percentage.
        let is_percentage = size >= 10.0 && size > f64::from(max).max(-f64::from(min)) && size != span;
        let message = match range.single() {
            _ if (size > span || is_percentage) && !is_nines(size) => {
                format!("a stage is from {min} to {max}, and this changes it by {size}")
            }
            Some(value) if value > 1.0 && !range.whole => {
                format!("stages are whole, so this counts as {}", value.floor())
            }
            _ => continue,
        };
        cx.report(
            Diagnostic::new(Rule::AbsurdNumber, outcome.span, message)
                .help("`stages` counts steps; it is no percentage or multiplier"),
        );
    }
}

fn stacks(cx: &mut Context, of: &Effect) {
    let lasting = of.kind.value.facts().brings.and_then(|(kind, key)| {
        let at = cx.symbols.find_name(kind, &of.get(key))?;
        match kind {
            Kind::Status => Some(&cx.setup.statuses[at].lasting),
            Kind::Field => Some(&cx.setup.fields[at].lasting),
            _ => None,
        }
    });
    let Some(cap) = lasting.and_then(|lasting| lasting.max_stacks).filter(|cap| cap.value > 1) else {
        return;
    };
    for (outcome, range) in outcomes(cx, of.get(&effect::STACKS)) {
        if range.low.floor() > cap.value.into() && !is_nines(range.low) {
            let finding =
                Diagnostic::new(Rule::AbsurdNumber, outcome.span, "this is more stacks than there can be");
            cx.report(finding.related(cap.with_key(), "this is the most"));
        }
    }
}

/// An amount of HP.
fn hp(cx: &mut Context, amount: Maybe<FormulaId>) {
    let Some(place) = amount.map(|amount| cx.setup.formulas[amount.value.0].place) else { return };
    for (outcome, range) in outcomes(cx, amount).filter(|(outcome, _)| percent_of_max_hp(outcome).is_none()) {
        // Rounding and a floor of 1 hide nothing.
        let mut parts = vec![outcome];
        while let Some(part) = parts.pop() {
            let message = match (&part.meaning, share_of_max_hp(part, place)) {
                (_, Some(share)) if share.low >= 3.0 || share.high >= 10.0 => {
                    format!("this comes to as much as {} times a monster's maximum HP", share.high)
                }
                (Meaning::Binary(Binary::Multiply, factors), None)
                    if let Some(factor) = times_damage(&factors[..]) =>
                {
                    format!("this is {factor} times the damage")
                }
                (Meaning::Number(value), _)
                    if range.low >= 3.0 * cx.most_hp
                        && *value == range.low
                        && !is_overwhelming(*value)
                        && !is_nines(*value) =>
                {
                    format!("no monster has over {} HP", cx.most_hp)
                }
                (Meaning::Call(function, arguments), None) if super::measures::keeps_size(*function) => {
                    parts.extend(arguments);
                    continue;
                }
                _ => continue,
            };
            cx.report(
                Diagnostic::new(Rule::AbsurdNumber, part.span, message)
                    .help("an amount is in HP, and a quarter of something is `* 0.25`"),
            );
        }
    }
}

/// The factor in `damage * 50`.
fn times_damage(factors: &[Typed]) -> Option<f64> {
    let has_damage =
        factors.iter().any(|factor| matches!(factor.meaning, Meaning::Variable(Variable::Damage)));
    factors.iter().find_map(Typed::literal).filter(|&factor| has_damage && factor >= MOST_MULTIPLIER)
}

fn among_peers(cx: &mut Context) {
    let setup = cx.setup;
    let power = |a_move: &Move| {
        Some((setup.constant(&a_move.power).filter(|power| power.is_finite())?, a_move.power?.span))
    };
    let pays = |a_move: &Move| {
        !(a_move.triggers.is_empty()
            && a_move.costs.is_empty()
            && a_move.charge.is_none()
            && a_move.requires.is_none())
            || a_move.cooldown.value() != Some(0)
            || a_move.accuracy.value().is_some_and(|accuracy| accuracy <= 50.0)
    };
    // A move with a price may be twice as far out.
    let powers: Vec<_> = setup
        .moves
        .iter()
        .filter_map(|a_move| {
            power(a_move).map(|(value, span)| (value, span, if pays(a_move) { 2.0 } else { 1.0 }))
        })
        .collect();
    far_above(cx, "power", powers.clone());
    // A power of 1 often stands in for a damage that a trigger works out.
    let weakest = powers.iter().filter(|peer| peer.0 != 1.0).min_by(|one, other| one.0.total_cmp(&other.0));
    if let Some(&(value, span, _)) = weakest.filter(|peer| peer.0.fract() != 0.0 && powers.len() > 1)
        && powers.iter().all(|other| other.1 == span || other.0 == 1.0 || other.0 >= 8.0 * value)
    {
        absurd(cx, span, "this power is far below all the others, and looks like a multiplier");
    }
    let pp = setup.moves.iter().filter_map(|a_move| a_move.pp).filter(|pp| pp.value > 0);
    far_above(cx, "PP", pp.map(|pp| (pp.value.into(), pp.span, 2.0)).collect());
    let mut by_stat = BTreeMap::<_, Vec<_>>::new();
    for (stat, base) in setup.species.iter().flat_map(|species| &species.base_stats) {
        // A boss has many times the HP of the rest.
        let room = if cx.is_hp_stat(stat) { 2.0 } else { 1.0 };
        by_stat
            .entry(&stat.value)
            .or_default()
            .extend(base.filter(|base| base.value > 1.0).map(|base| (base.value, base.span, room)));
    }
    by_stat.into_values().for_each(|peers| far_above(cx, "base stat", peers));
}

/// Reports the greatest of some values if it stands alone. Each comes with how much further out than usual it may be.
fn far_above(cx: &mut Context, what: &str, mut peers: Vec<(f64, Span, f64)>) {
    peers.sort_by(|one, other| one.0.total_cmp(&other.0));
    let [others @ .., (value, span, room)] = &peers[..] else { return };
    let Some((next, median)) = others.last().zip(others.get(others.len().saturating_sub(1) / 2)) else {
        return;
    };
    // A few others say less of what is usual.
    let times = if others.len() < 3 { 12.5 } else { 8.0 };
    if *value > times * room * median.0 && *value >= 3.0 * room * next.0 && !is_nines(*value) {
        let finding =
            Diagnostic::new(Rule::AbsurdNumber, *span, format!("this {what} is far above all the others"));
        cx.report(finding.related(next.1, "this is the next highest"));
    }
}

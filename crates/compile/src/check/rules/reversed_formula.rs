//! A formula of the rules that falls where it should rise, or the reverse.

use tiltyard_game::vocabulary::{MonsterField, MoveField, Role, StatView, Type, Variable, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule, quoted};
use tiltyard_syntax::formula::Binary;

use super::{Context, Doc, Example};
use crate::ast::{FormulaId, Maybe, MaybeExt, Rules};
use crate::check::ranges::value_at;
use crate::check::{Meaning, Typed};

pub(super) const DOC: Doc = Doc {
    rule: Rule::ReversedFormula,
    why: "Damage should rise with the attack, the power, the effectiveness and a critical hit, and fall with the defence. A chance to hit should rise with the accuracy, a stat with its base, level, points and stage, and the action bar with speed; and no stat should work against its own monster. The formula is tried at several values, and is reported if it only ever goes the wrong way. A field may turn the chart or speed round. A stage of 0 that changes its stat is reported too, as is a multiplier for critical hits below 1.",
    example: Some(Example {
        file: "Rules.json",
        bad: r#"{"damage": "move.power * defense / attack * effectiveness * crit"}"#,
        good: r#"{"damage": "move.power * attack / defense * effectiveness * crit"}"#,
    }),
    fix: Some("Unsafe: swaps `attack` and `defense`, where each is written once."),
};

/// Larger formulas are not tried, nor are further inputs of one, which keeps the check linear.
const MAX_NODES: usize = 1000;
const MAX_INPUTS: usize = 16;
/// The usual size of stats and powers, in small, middling and large games.
const SCALES: [f64; 3] = [10.0, 60.0, 400.0];

/// Something that a formula reads.
#[derive(Clone, Copy, PartialEq)]
enum Input {
    Variable(Variable),
    Move(MoveField),
    UserLevel,
    /// Whether it is the user's, whether it is a stage, and which.
    Stat(bool, bool, usize),
}

impl Input {
    fn of(node: &Typed) -> Option<Self> {
        let is_user = |role| matches!(role, Role::Owner | Role::User);
        match node.meaning {
            Meaning::Variable(variable) => Some(Self::Variable(variable)),
            Meaning::MoveField(field) => Some(Self::Move(field)),
            Meaning::MonsterField(role, MonsterField::Level) if is_user(role) => Some(Self::UserLevel),
            Meaning::Stat(role, view, at) => {
                Some(Self::Stat(is_user(role), view == Some(StatView::Stage), at))
            }
            _ => None,
        }
    }

    fn name(self, cx: &Context) -> String {
        match self {
            Self::Variable(variable) => format!("`{}`", variable.text()),
            Self::Move(field) => format!("`move.{}`", field.text()),
            Self::UserLevel => "the user's level".into(),
            Self::Stat(is_user, _, at) => {
                let stat = cx.rules().and_then(|rules| rules.stats.get(at)).map_or("", |stat| stat.id_text());
                format!("the {}'s {}", if is_user { "user" } else { "target" }, quoted(stat))
            }
        }
    }

    /// Rising values to try it at.
    fn steps(self, scale: f64) -> Vec<f64> {
        match self {
            Self::Variable(variable) if variable.ty() == Type::Truth => vec![0.0, 1.0],
            Self::Variable(Variable::Effectiveness) => vec![0.5, 1.0, 2.0],
            Self::Variable(Variable::Crit) => vec![1.0, 1.5, 2.0],
            Self::Stat(_, true, _) => vec![-1.0, 0.0, 1.0, 2.0],
            Self::Move(MoveField::Accuracy) | Self::UserLevel | Self::Variable(Variable::Level) => {
                vec![5.0, 30.0, 70.0, 100.0]
            }
            _ => [0.25, 0.5, 1.0, 2.0, 4.0].map(|times| times * scale).into(),
        }
    }
}

/// What a name reads as in an ordinary hit between equals.
pub(super) fn usual(node: &Typed, scale: f64) -> f64 {
    use Variable::*;
    match node.meaning {
        _ if node.ty == Type::Truth => 0.0,
        Meaning::Stat(_, Some(StatView::Stage), _)
        | Meaning::Variable(Stage | Points | Flat | Share)
        | Meaning::Total(..) => 0.0,
        Meaning::Stat(..)
        | Meaning::Variable(Attack | Defense | Damage | Speed | Base | Peak)
        | Meaning::MoveField(MoveField::Power)
        | Meaning::MonsterField(_, MonsterField::Hp | MonsterField::MaxHp) => scale,
        Meaning::MonsterField(_, MonsterField::Level) | Meaning::Variable(Level) => 50.0,
        Meaning::MonsterField(_, MonsterField::HpPercent) | Meaning::MoveField(MoveField::Accuracy) => 100.0,
        _ => 1.0,
    }
}

pub(super) fn check(cx: &mut Context) {
    use Variable::*;
    let Some(rules) = cx.rules().filter(|_| cx.game_has_no_errors) else { return };
    // Whether the result should rise with an input, if it should go either way.
    let of_stats = |input| if let Input::Stat(is_user, ..) = input { Some(is_user) } else { None };
    let of_strength = |input| match input {
        Input::Variable(Attack) | Input::Move(MoveField::Power) => Some(true),
        Input::Variable(Defense) => Some(false),
        _ => None,
    };
    let is_defense = |at: usize| {
        let stat = rules.stats[at].id_text();
        rules
            .categories
            .iter()
            .any(|category| category.defense.as_ref().is_some_and(|name| name.value == stat))
    };
    let of_damage = |input| match input {
        Input::Variable(Effectiveness | Crit | IsCrit | SameType) | Input::UserLevel => Some(true),
        // Damage may well go by the target's attack or its weight.
        Input::Stat(false, _, at) if !is_defense(at) => None,
        _ => of_strength(input).or(of_stats(input)),
    };
    let of_accuracy = |input| (input == Input::Move(MoveField::Accuracy)).then_some(true);
    let of_stat =
        |input| matches!(input, Input::Variable(Base | Level | Points | Flat | Share)).then_some(true);
    direction(cx, rules.damage, "the damage", &of_damage);
    direction(cx, rules.hit_chance, "the chance to hit", &|input| of_accuracy(input).or(of_stats(input)));
    direction(cx, rules.crit_chance, "the chance of a critical hit", &of_stats);
    direction(cx, rules.bar_fill, "the rate of the action bar", &|input| {
        (input == Input::Variable(Speed)).then_some(true).or(of_stats(input))
    });
    let stat_formulas = rules.stat_formulas.iter().chain(&rules.bonus_formulas).map(|(_, formula)| *formula);
    stat_formulas
        .chain([rules.default_stat_formula])
        .for_each(|formula| direction(cx, formula, "the stat", &of_stat));
    for field in &cx.setup.fields {
        direction(cx, field.rules.damage, "the damage", &of_strength);
        direction(cx, field.rules.hit_chance, "the chance to hit", &of_accuracy);
    }
    for step in &rules.after_damage {
        direction(cx, step.damage, "the damage", &|input| {
            of_damage(input).or((input == Input::Variable(Damage)).then_some(true))
        });
    }
    stages(cx, rules);
    if let Some(multiplier) = rules.crit_multiplier
        && let range = cx.ranges[multiplier.value.0].range
        && 0.0 <= range.low
        && range.high < 1.0
        && !is_added(cx, rules)
    {
        let weaker = Diagnostic::new(
            Rule::ReversedFormula,
            multiplier.with_key(),
            "a critical hit deals less than any other",
        );
        cx.report(weaker.help("a multiplier of 1.5 adds a half"));
    }
    for category in &rules.categories {
        if let (Some(attack), Some(defense)) = (&category.attack, &category.defense)
            && attack.value.to_lowercase().starts_with("def")
            && ["atk", "att"].iter().any(|start| defense.value.to_lowercase().starts_with(start))
        {
            let swapped = Diagnostic::new(
                Rule::ReversedFormula,
                attack.with_key(),
                "this category attacks with a defence, against an attack",
            );
            cx.report(swapped.related(defense.with_key(), "the two look swapped"));
        }
    }
}

/// Whether the damage formula uses `crit` only on a critical hit, as in `isCrit ? 1 + crit : 1`.
fn is_added(cx: &Context, rules: &Rules) -> bool {
    let mut nodes = rules.damage.into_iter().flat_map(|damage| cx.checked.runnable(damage.value).nodes());
    nodes.any(|node| matches!(node.meaning, Meaning::Variable(Variable::IsCrit | Variable::Crits)))
}

fn small<'a>(cx: &Context<'a>, formula: Maybe<FormulaId>) -> Option<&'a Typed> {
    Some(cx.checked.runnable(formula.written()?.value)).filter(|typed| typed.nodes().nth(MAX_NODES).is_none())
}

/// The results at each of an input's steps.
fn results(formula: &Typed, input: Input, steps: &[f64], scale: f64) -> Vec<f64> {
    let at = |step| {
        value_at(formula, &|node| if Input::of(node) == Some(input) { step } else { usual(node, scale) })
    };
    steps.iter().copied().map(at).collect()
}

fn direction(
    cx: &mut Context,
    setting: Maybe<FormulaId>,
    what: &str,
    should_rise: &dyn Fn(Input) -> Option<bool>,
) {
    let Some((formula, setting)) = small(cx, setting).zip(setting) else { return };
    let mut tried = Vec::new();
    for (node, input) in formula.nodes().filter_map(|node| Some((node, Input::of(node)?))) {
        if tried.len() == MAX_INPUTS || tried.contains(&input) {
            continue;
        }
        tried.push(input);
        let Some(should_rise) = should_rise(input) else { continue };
        let runs = SCALES.map(|scale| results(formula, input, &input.steps(scale), scale));
        let goes = |way: Binary| {
            runs.iter().flat_map(|run| run.windows(2)).any(|pair| way.apply(pair[0], pair[1]) != 0.0)
        };
        let (rises, falls) = (goes(Binary::Less), goes(Binary::Greater));
        if rises != falls && rises != should_rise {
            let way = if rises { "rises" } else { "falls" };
            // The name may be in a named formula.
            let span = if setting.span.contains(node.span) { node.span } else { setting.with_key() };
            let finding = Diagnostic::new(
                Rule::ReversedFormula,
                span,
                format!("{what} {way} as {} rises", input.name(cx)),
            );
            let is_swappable = matches!(input, Input::Variable(Variable::Attack | Variable::Defense));
            let fix = swap(&cx.formulas[setting.value.0]).filter(|_| is_swappable && is_upside_down(formula));
            return cx
                .report(finding.related((span != node.span).then_some(node.span), "it reads this").fix(fix));
        }
    }
}

fn is_upside_down(formula: &Typed) -> bool {
    let gain = |variable| match results(formula, Input::Variable(variable), &[30.0, 120.0], 60.0)[..] {
        [low, high] => high - low,
        _ => 0.0,
    };
    gain(Variable::Attack) < 0.0 && gain(Variable::Defense) > 0.0
}

fn swap(formula: &Typed) -> Option<Fix> {
    let is_stat =
        |node: &&Typed| matches!(node.meaning, Meaning::Variable(Variable::Attack | Variable::Defense));
    match formula.nodes().filter(is_stat).collect::<Vec<_>>()[..] {
        [first, second] => Some(Fix::swap(first.span, second.span)),
        _ => None,
    }
}

/// Each stage is tried, as the two halves of the range are often written apart.
fn stages(cx: &mut Context, rules: &Rules) {
    const MOST_TRIED: i32 = 12;
    let (Some(formula), Some(setting), Some(min), Some(max)) = (
        small(cx, rules.stage_multiplier),
        rules.stage_multiplier,
        rules.stage_min.value(),
        rules.stage_max.value(),
    ) else {
        return;
    };
    let steps: Vec<_> = (min.max(-MOST_TRIED)..=max.min(MOST_TRIED)).map(f64::from).collect();
    let values = results(formula, Input::Variable(Variable::Stage), &steps, 1.0);
    let at_zero = value_at(formula, &|_| 0.0);
    let message = match steps.iter().zip(values.windows(2)).find(|(_, pair)| pair[1] < pair[0]) {
        Some((stage, _)) => format!("the stat falls as its stage rises from {stage} to {}", stage + 1.0),
        None if (at_zero - 1.0).abs() > 0.2
            && !cx.diagnostics.iter().any(|finding| setting.span.contains(finding.span)) =>
        {
            format!("at stage 0 this multiplies every stat by {at_zero}")
        }
        None => return,
    };
    cx.report(Diagnostic::new(Rule::ReversedFormula, setting.with_key(), message));
}

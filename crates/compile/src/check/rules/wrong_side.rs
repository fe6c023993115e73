//! An entry that helps the enemy, or only harms its own side.

use tiltyard_game::vocabulary::effect_facts::Intent;
use tiltyard_game::vocabulary::{
    EffectKind, Event, FieldSide, Kind, MonsterField, Role, Selector, StatusKind, Variable, Word, effect,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule, quoted};
use tiltyard_syntax::source::Span;

use super::play::Play;
use super::reachability::Place;
use super::worth::{Part, Point, Side, Worth, Worths};
use super::{Context, Doc, Example, Reported};
use crate::ast::{Effect, Entry, FormulaId, MaybeExt, Move, Passive, Status, Trigger};
use crate::check::{Meaning, Typed};

pub(super) const DOC: Doc = Doc {
    rule: Rule::WrongSide,
    why: "A move is aimed at an enemy, a move's effect at the move's target, any other effect at its owner, and a side field at its setter's side, unless each says otherwise. This reports a move, an ability or an item of which every part helps the enemy or harms its own side; a buff that only harms, and a debuff that only helps; and an effect of a move that goes the wrong way by one of those defaults. A drawback beside a benefit is not reported if it names its `target` or `side`, nor is a gift to the enemy beside a harmful effect, or a status that some formula looks for on that side.",
    example: Some(Example {
        file: "Moves.json",
        bad: r#"{"id": "nap", "category": "trick", "triggers": [{"on": "hit", "effects": [{"type": "heal", "amount": 20}]}]}"#,
        good: r#"{"id": "nap", "category": "trick", "target": "self", "triggers": [{"on": "hit", "effects": [{"type": "heal", "amount": 20}]}]}"#,
    }),
    fix: Some("Unsafe: aims the move, the effect or the field at the other side."),
};

/// An ability that multiplies a stat by at least this is taken as a handicap. Less looks like a change, such as `0.2` for +20%.
const LEAST_HANDICAP: f64 = 0.5;
/// A longer formula is not taken for recoil.
const MAX_RECOIL_NODES: usize = 16;

pub(super) fn check<'a>(cx: &mut Context<'a>, play: &Play<'a>) {
    let judge = Judge {
        cx,
        play,
        worths: Worths::new(cx),
        explained: Reported::of(cx.diagnostics, |finding| {
            use Rule::*;
            matches!(
                finding.rule,
                HarmToOwner | NegativeMultiplier | IneffectiveEffect | AlwaysAbsent | TriggerLoop
            )
        }),
        slowest_may_lead: cx.setup.fields.iter().any(|field| field.rules.reverse_speed.value() == Some(true)),
    };
    let setup = cx.setup;
    let mut findings: Vec<_> = setup.moves.iter().flat_map(|a_move| judge.a_move(a_move)).collect();
    findings.extend(setup.abilities.iter().flat_map(|ability| judge.passive(ability, Kind::Ability)));
    findings.extend(setup.items.iter().flat_map(|item| judge.passive(item, Kind::Item)));
    findings.extend(setup.statuses.iter().filter_map(|status| judge.status(status)));
    findings.into_iter().for_each(|finding| cx.report(finding));
}

struct Judge<'a, 'c> {
    cx: &'c Context<'a>,
    play: &'c Play<'a>,
    worths: Worths,
    /// The findings that say more about why an entry goes the wrong way.
    explained: Reported,
    slowest_may_lead: bool,
}

impl<'a> Judge<'a, '_> {
    fn a_move(&self, a_move: &'a Move) -> Vec<Diagnostic> {
        // A formula that singles the move out may give it another use.
        if self.explained.has_any_in(a_move.entry.span)
            || self.play.tests_for(Kind::Move, a_move.entry.id_text(), None)
        {
            return Vec::new();
        }
        let points = self.worths.of_move(self.cx, a_move);
        if let Some(first) = self.only_harm(&points) {
            let follows_aim = |point: &Point| match point.part {
                Part::Effect(trigger, of) => {
                    of.takes_target()
                        && of.get::<Selector>(&effect::TO).is_none()
                        && trigger.plain_role(trigger.target_of(of)) == Some(Role::Other)
                }
                _ => true,
            };
            let finding = whole_entry(&a_move.entry, first);
            let all_follow = points.iter().filter(|point| point.worth == Worth::Bad).all(follows_aim);
            return self.with_cause(
                if all_follow { reaim_move(finding, a_move, first) } else { reaim_effect(finding, first) },
                first,
            );
        }
        let hinders_enemy = points.iter().any(|point| {
            matches!(point.part, Part::Effect(..))
                && point.side == Side::Enemy
                && matches!(point.worth, Worth::Good | Worth::Mixed)
        });
        let has_power = points.iter().any(|point| matches!(point.part, Part::Power));
        let mut findings = Vec::new();
        for point in &points {
            let Part::Effect(trigger, of) = point.part else { continue };
            let is_unaimed = of.get::<Selector>(&effect::TARGET).is_none()
                && of.get::<FieldSide>(&effect::SET_SIDE).written().is_none();
            let is_bad = point.worth == Worth::Bad && !self.has_another_use(point);
            let name = of.kind.value.text();
            let message = match (of.kind.value.facts().intent, point.side) {
                (Intent::AsItsField, Side::Own) if is_bad && is_unaimed => {
                    "this field names no side, so it harms its setter's own".into()
                }
                // Waking a sleeper is the usual price of a blow against one.
                (Intent::AgainstItsStatus, _) if has_power => continue,
                (Intent::Helps, Side::Enemy) if is_bad && self.amount(of).is_some_and(reads_damage) => {
                    format!("this `{name}` gives the damage back to the enemy")
                }
                (_, Side::Enemy) if is_bad && is_unaimed && !hinders_enemy => {
                    format!("this `{name}` names no target, so it helps the enemy")
                }
                (Intent::Harms, Side::Enemy)
                    if has_power && is_unaimed && self.looks_like_recoil(trigger, of) =>
                {
                    "this looks like recoil, but it names no target, so it lands on the enemy".into()
                }
                _ => continue,
            };
            let is_drain = is_bad && self.amount(of).is_some_and(reads_damage);
            let key = if of.takes_target() { r#""target": "target""# } else { r#""side": "self""# };
            let label = if is_drain { String::new() } else { format!("if that is meant, write `{key}`") };
            let finding = Diagnostic::new(Rule::WrongSide, point.span, message).label(label);
            findings.extend(self.with_cause(reaim_effect(finding, point), point));
        }
        findings
    }

    fn passive(&self, passive: &'a Passive, kind: Kind) -> Vec<Diagnostic> {
        let points = self.worths.of_passive(self.cx, passive, Side::Either);
        let is_handicap = |point: &Point| match point.part {
            Part::Modifier(_, most) => kind == Kind::Ability && most >= LEAST_HANDICAP,
            Part::Effect(_, of) if of.kind.value == EffectKind::CancelAction => true,
            // A curse that works each turn is meant if it gives a status, or names its owner.
            Part::Effect(trigger, of) => {
                matches!(trigger.event.value(), Some(Event::TurnStart | Event::TurnEnd))
                    && point.side == Side::Own
                    && (of.kind.value == EffectKind::ApplyStatus
                        || of.get(&effect::TARGET).value() == Some(Selector::Owner))
            }
            _ => false,
        };
        let is_meant = points.iter().any(is_handicap)
            || self.explained.has_any_in(passive.entry.span)
            || self.play.tests_for(kind, passive.entry.id_text(), None);
        let first = self.only_harm(&points).filter(|_| !is_meant);
        first.map_or(Vec::new(), |first| {
            self.with_cause(reaim_effect(whole_entry(&passive.entry, first), first), first)
        })
    }

    fn status(&self, status: &'a Status) -> Option<Diagnostic> {
        let kind = status.kind.filter(|_| !self.explained.has_any_in(status.passive.entry.span))?;
        let (source, wrong, message) = match kind.value {
            StatusKind::Buff => (Side::Own, Worth::Bad, "this buff only harms its holder's side"),
            StatusKind::Debuff => (Side::Enemy, Worth::Good, "this debuff only helps its holder's side"),
            _ => return None,
        };
        let points = self.worths.of_status(self.cx, status, source);
        let first =
            points.iter().find(|point| point.worth == wrong).filter(|_| Worth::of_all(&points) == wrong)?;
        // A formula that looks for it may hold the rest of what it does.
        if self.play.tests_for(Kind::Status, status.passive.entry.id_text(), None) && !is_multiplier(first) {
            return None;
        }
        let finding =
            Diagnostic::new(Rule::WrongSide, first.span, message).related(kind.span, "its kind is set here");
        Some(finding.help(if is_multiplier(first) {
            MULTIPLIERS
        } else {
            "change what it does, or its `kind`"
        }))
    }

    /// The first point, if they are all bad and none has another use.
    fn only_harm<'p>(&self, points: &'p [Point<'a>]) -> Option<&'p Point<'a>> {
        let is_all_bad =
            Worth::of_all(points) == Worth::Bad && !points.iter().any(|point| self.has_another_use(point));
        points.iter().find(|point| point.worth == Worth::Bad).filter(|_| is_all_bad)
    }

    /// Whether something else in the game can turn it to account.
    fn has_another_use(&self, point: &Point<'a>) -> bool {
        let is_speed =
            |stat: &str| self.play.rules.speed_stat.as_ref().is_some_and(|speed| speed.value == stat);
        let is_slowing = |stat: &str| self.slowest_may_lead && point.side == Side::Own && is_speed(stat);
        match point.part {
            Part::Modifier(stat, _) => is_slowing(stat),
            Part::Effect(_, of) => {
                let role = if point.side == Side::Own { Role::Owner } else { Role::Other };
                let is_looked_for = |(kind, at): Place| {
                    kind == Kind::Status
                        && self.play.tests_for(
                            kind,
                            self.cx.setup.statuses[at].passive.entry.id_text(),
                            Some(role),
                        )
                };
                of.get::<String>(&effect::STAT).is_some_and(|stat| is_slowing(&stat.value))
                    || self.given(of).is_some_and(is_looked_for)
            }
            Part::Power | Part::Other => false,
        }
    }

    fn given(&self, of: &Effect) -> Option<Place> {
        let (kind, key) = of.kind.value.facts().brings?;
        Some((kind, self.cx.symbols.find_name(kind, &of.get(key))?))
    }

    fn amount(&self, of: &Effect) -> Option<&'a Typed> {
        Some(&self.cx.formulas[of.get::<FormulaId>(&effect::AMOUNT).value()?.0])
    }

    /// Sure damage that goes only by the hit's own damage, or by the user's maximum HP.
    fn looks_like_recoil(&self, trigger: &Trigger, of: &Effect) -> bool {
        let is_own = |node: &Typed| {
            matches!(
                node.meaning,
                Meaning::Variable(Variable::Damage)
                    | Meaning::MonsterField(Role::Owner | Role::User, MonsterField::MaxHp)
            )
        };
        let is_plain = |typed: &Typed| {
            typed.nodes().nth(MAX_RECOIL_NODES).is_none()
                && typed
                    .nodes()
                    .all(|node| is_own(node) || !node.children().is_empty() || node.literal().is_some())
        };
        let is_sure = trigger.chance.is_none()
            && trigger.condition.is_none_or(|condition| is_plain(&self.cx.formulas[condition.value.0]));
        is_sure && self.amount(of).is_some_and(|amount| is_plain(amount) && amount.nodes().any(is_own))
    }

    /// Adds a finding at the status or field that a point gives, if the fault may as well be there.
    fn with_cause(&self, finding: Diagnostic, point: &Point<'a>) -> Vec<Diagnostic> {
        let (setup, source) = (self.cx.setup, point.side);
        let given = if let Part::Effect(_, of) = point.part { self.given(of) } else { None };
        let (points, is_ailment) = match given.filter(|&place| self.play.givers(place).len() == 1) {
            Some((Kind::Field, at)) => (self.worths.of_field(self.cx, &setup.fields[at], source), false),
            Some((Kind::Status, at))
                if let Some(kind @ (StatusKind::Major | StatusKind::Volatile)) =
                    setup.statuses[at].kind.value() =>
            {
                (
                    self.worths.of_status(self.cx, &setup.statuses[at], source),
                    kind == StatusKind::Major && source == Side::Enemy,
                )
            }
            _ => return vec![finding],
        };
        let Some(first) = points.iter().find(|point| point.worth != Worth::Nothing) else {
            return vec![finding];
        };
        let (does, side) =
            if source == Side::Own { ("harms", "the side that gives it") } else { ("helps", "the enemy") };
        let cause = Diagnostic::new(
            Rule::WrongSide,
            first.span,
            format!("this only {does} those who have it, yet it is given to {side}"),
        )
        .related(point.span, "it is given here");
        let is_likely = is_ailment || is_multiplier(first);
        let cause = is_likely.then(|| if is_multiplier(first) { cause.help(MULTIPLIERS) } else { cause });
        [finding].into_iter().chain(cause).collect()
    }
}

const MULTIPLIERS: &str = "a multiplier of 1.2 adds a fifth and 0.8 takes one off; `modifyDamageDealt` is for the owner's hits, and `modifyDamageTaken` for hits on it";

fn is_multiplier(point: &Point) -> bool {
    match point.part {
        Part::Effect(_, of) => of.kind.value == EffectKind::MultiplyDamage,
        part => matches!(part, Part::Modifier(..)),
    }
}

fn reads_damage(amount: &Typed) -> bool {
    amount.nodes().any(|node| matches!(node.meaning, Meaning::Variable(Variable::Damage)))
}

fn whole_entry(entry: &Entry, first: &Point) -> Diagnostic {
    let does = if first.side == Side::Enemy { "help the enemy" } else { "harm its own side" };
    Diagnostic::new(
        Rule::WrongSide,
        first.span,
        format!("{} does nothing but {does}", quoted(entry.id_text())),
    )
}

fn add_key(after: Span, key: &str, word: &str) -> Fix {
    Fix::replace(Span { start: after.end, ..after }, format!(r#", "{key}": "{word}""#))
}

fn reaim_move(finding: Diagnostic, a_move: &Move, point: &Point) -> Diagnostic {
    let word = if point.side == Side::Enemy { "self" } else { "enemy" };
    match (a_move.target.written(), &a_move.entry.id) {
        (Some(target), _) => finding
            .related(target.with_key(), "the move is aimed here")
            .help(format!(r#"write `"target": "{word}"`"#))
            .fix(Fix::replace(target.span, format!(r#""{word}""#))),
        (None, id) => finding
            .help(r#"a move is aimed at an enemy unless it says otherwise; add `"target": "self"`"#)
            .fix(id.as_ref().map(|id| add_key(id.span, "target", word))),
    }
}

fn reaim_effect(finding: Diagnostic, point: &Point) -> Diagnostic {
    let Part::Effect(trigger, of) = point.part else { return finding.help(MULTIPLIERS) };
    let side = of.get::<FieldSide>(&effect::SET_SIDE);
    let has_enemy = trigger.event.value().is_some_and(Event::is_about_being_struck);
    let (key, written) = match side {
        Some(side) => ("side", side.key.map(|_| side.span)),
        None if of.takes_target() => {
            ("target", of.get::<Selector>(&effect::TARGET).map(|target| target.span))
        }
        None if is_multiplier(point) => return finding.help(MULTIPLIERS),
        None => return finding,
    };
    // Which way a transfer goes takes two keys.
    if of.get::<Selector>(&effect::TO).is_some() {
        return finding.help("`target` is the source and `to` receives");
    }
    let word = match (point.side, side) {
        (Side::Enemy, _) => "self",
        (_, Some(_)) => "enemy",
        _ if has_enemy => "other",
        _ => "enemies",
    };
    let fix =
        written.map_or(add_key(of.kind.span, key, word), |span| Fix::replace(span, format!(r#""{word}""#)));
    finding.help(format!(r#"write `"{key}": "{word}"`"#)).fix(fix)
}

//! An effect that does nothing where it stands.

use tiltyard_game::vocabulary::effect_facts::{Events, OnFainted};
use tiltyard_game::vocabulary::{
    EffectKind, Event, FieldScope, FieldSide, Kind, MovePick, MoveTarget, Role, Selector, Stacking,
    StatusKind, Strike, TurnSystem, TypePick, Word, effect,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::Span;

use super::{Context, Doc, Example};
use crate::ast::{Effect, FormulaId, MaybeExt, Trigger};

pub(super) const DOC: Doc = Doc {
    rule: Rule::IneffectiveEffect,
    why: "Some effects work only in certain events, on certain targets or under certain rules. Anywhere else they are skipped without a word. Only `revive` and `preventRevive` reach a monster that has fainted, as the target of a move has in `knockedOut`.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "hit", "effects": [{"type": "multiplyDamage", "value": 1.5}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "modifyDamageDealt", "effects": [{"type": "multiplyDamage", "value": 1.5}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let setup = cx.setup;
    let of_moves = setup
        .moves
        .iter()
        .flat_map(|a_move| a_move.triggers.iter().map(|trigger| (trigger, a_move.target.value())));
    let of_passives = setup.passives().flat_map(|passive| &passive.triggers).map(|trigger| (trigger, None));
    for (trigger, aim) in of_moves.chain(of_passives) {
        for (effect, delayed) in trigger.all_effects() {
            if cx.is_whole(effect.span) {
                let findings = [
                    wrong_event(trigger, effect, delayed),
                    wrong_target(trigger, effect)
                        .or_else(|| nobody(cx, effect))
                        .or_else(|| wrong_moment(cx, trigger, effect, aim).filter(|_| !delayed)),
                    against_rules(cx, effect),
                ];
                findings.into_iter().flatten().for_each(|finding| cx.report(finding));
            }
        }
        second_major_status(cx, trigger);
    }
}

fn ineffective(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Rule::IneffectiveEffect, span, message)
}

fn wrong_event(trigger: &Trigger, of: &Effect, delayed: bool) -> Option<Diagnostic> {
    let (name, event) = (of.kind.value.text(), trigger.event?);
    let events = match of.kind.value.facts().events {
        Events::Any => return missing_move(event.value, of),
        Events::WithValue => "an event that has a `value`, such as `modifyHealing`".into(),
        Events::Of(events) => {
            let names: Vec<_> = events.iter().map(|event| format!("`{}`", event.text())).collect();
            match &names[..] {
                [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
                _ => names.concat(),
            }
        }
    };
    if delayed {
        let late = ineffective(of.kind.span, format!("`{name}` does nothing inside a delay"));
        return Some(late.help("the event is over by the time a delay runs"));
    }
    let wrong = ineffective(of.kind.span, format!("`{name}` works only in {events}"));
    (!of.kind.value.works_in(Some(event.value)))
        .then(|| wrong.related(event.span, "this is the trigger's event"))
}

/// An effect that asks for the event's move, in an event that has none.
fn missing_move(event: Event, effect: &Effect) -> Option<Diagnostic> {
    if event.facts().has_move {
        return None;
    }
    let event = event.text();
    if let Some(of_move) = effect.get::<TypePick>(&effect::NEW_TYPE) {
        let message = format!("`{event}` has no move to take a type from; name one in `into`");
        return Some(ineffective(of_move.span, message));
    }
    let same = effect.get(&effect::MOVE).filter(|pick| MovePick::Same == pick.value)?;
    Some(ineffective(same.span, format!("`{event}` has no move, so `same` means the first move")))
}

fn wrong_target(trigger: &Trigger, of: &Effect) -> Option<Diagnostic> {
    let (kind, name) = (of.kind.value, of.kind.value.text());
    if kind.facts().on_fainted != OnFainted::Meant {
        let keys = [&effect::TARGET, &effect::ACTOR, &effect::ATTACH_TO, &effect::MOVE_TARGET, &effect::TO];
        let mut selectors = keys.into_iter().filter_map(|key| of.get::<Selector>(key));
        if let Some(fainted) = selectors.find(|selector| selector.value.picks_only_fainted()) {
            let wrong = ineffective(fainted.span, format!("`{name}` skips fainted monsters"));
            return Some(wrong.help("only `revive` and `preventRevive` reach them"));
        }
    }
    let target = trigger.target_of(of);
    let at = of.get::<Selector>(&effect::TARGET).map_or(of.kind.span, |target| target.span);
    let (message, help) = match kind {
        EffectKind::Revive if !target.is_role() && !target.picks_only_fainted() => (
            format!("`{}` picks only living monsters", target.text()),
            "use `faintedAllies` or `randomFaintedAlly`",
        ),
        EffectKind::TransferStatus | EffectKind::CopyStages
            if !target.is_group() && of.get(&effect::TO).value() == Some(target) =>
        {
            (
                format!("`{name}` goes from `{0}` to `{0}`", target.text()),
                "`target` is the source and `to` receives",
            )
        }
        EffectKind::BalanceHp if !target.is_group() => (
            format!("`{name}` needs a group, and `{}` is one monster", target.text()),
            "aim it at `team`, say",
        ),
        EffectKind::SwapHp if target == Selector::Owner => {
            (format!("`{name}` swaps the owner's HP with its own"), "give it another `target`")
        }
        _ => return None,
    };
    Some(ineffective(at, message).help(help))
}

/// A selector that picks nobody under the rules.
fn nobody(cx: &Context, of: &Effect) -> Option<Diagnostic> {
    let is_alone = cx.largest_team == Some(1) && !cx.has_allies();
    let keys = [&effect::TARGET, &effect::ACTOR, &effect::ATTACH_TO, &effect::MOVE_TARGET, &effect::TO];
    keys.into_iter().filter_map(|key| of.get::<Selector>(key)).find_map(|selector| {
        let why = match selector.value {
            Selector::Allies | Selector::RandomAlly if !cx.has_allies() => {
                "no monster has an ally on the field"
            }
            Selector::Team if of.kind.value == EffectKind::BalanceHp && !cx.has_allies() => {
                "no monster has an ally on the field"
            }
            Selector::FaintedAllies | Selector::RandomFaintedAlly | Selector::LowestHpTeammate
                if is_alone =>
            {
                "a team has one member"
            }
            _ => return None,
        };
        Some(ineffective(selector.span, format!("this effect does nothing, as {why}")))
    })
}

/// An effect on a monster that is in no state for it in this event. `aim` is the target of the trigger's move.
fn wrong_moment(cx: &Context, trigger: &Trigger, of: &Effect, aim: Option<MoveTarget>) -> Option<Diagnostic> {
    let (kind, name, event) = (of.kind.value, of.kind.value.text(), trigger.event?);
    let role = trigger.plain_role(trigger.target_of(of)).filter(|_| of.takes_target())?;
    let is_aimed_at_fainted =
        role == Role::Other && aim == Some(MoveTarget::FaintedAlly) && event.value == Event::Hit;
    let has_fainted = event.value.fainted_role() == Some(role);
    let revives = || trigger.effects.iter().any(|other| other.kind.value == EffectKind::Revive);
    let is_lost_on_bench = || {
        let status =
            cx.symbols.find_name(Kind::Status, &of.get(&effect::STATUS)).map(|at| &cx.setup.statuses[at]);
        status.is_some_and(|status| {
            status.kind.value() != Some(StatusKind::Major) && status.kept_on_bench.value() == Some(false)
        })
    };
    let is_leaving = event.value == Event::SwitchOut && role == Role::Owner;
    let (message, help) = match kind {
        // Fainting has done what these ask for.
        EffectKind::RemoveStatus | EffectKind::RemoveStacks => return None,
        EffectKind::ConsumeItem if trigger.limit.value() == Some(1) => return None,
        _ if has_fainted && kind.facts().on_fainted == OnFainted::Skips => (
            format!("`{name}` skips fainted monsters, and its target has fainted in this event"),
            if role == Role::Owner {
                "only `revive` brings it back, and a `limit` makes that happen once"
            } else {
                r#"for the owner, add `"target": "self"`"#
            },
        ),
        _ if is_aimed_at_fainted
            && kind.facts().on_fainted == OnFainted::Skips
            && trigger.effects.first().is_some_and(|first| std::ptr::eq(first, of))
            && !revives() =>
        {
            (format!("`{name}` skips fainted monsters, and this move is aimed at one"), "use `revive`")
        }
        EffectKind::Revive
            if role == Role::Owner
                && !has_fainted
                && trigger.effects.len() == 1
                && cx.rules()?.strike.value() == Some(Strike::Hits) =>
        {
            (
                "the owner is standing in this event, so there is nobody to revive".into(),
                "to bring it back, use the event `fainted`",
            )
        }
        EffectKind::Revive
            if role == Role::Other
                && event.value == Event::Hit
                && aim.is_some_and(|aim| aim != MoveTarget::FaintedAlly) =>
        {
            (
                "this move is aimed at a living monster, so there is nobody to revive".into(),
                "aim it at `faintedAlly`",
            )
        }
        EffectKind::StatStage | EffectKind::Shield | EffectKind::ApplyStatus
            if is_leaving && (kind != EffectKind::ApplyStatus || is_lost_on_bench()) =>
        {
            (
                format!("what this `{name}` gives is lost at once, as the owner leaves the field"),
                "use the event `switchIn`",
            )
        }
        _ => return None,
    };
    Some(ineffective(of.kind.span, message).help(help))
}

/// Of two major statuses that a trigger is sure to give one monster, the second never takes.
fn second_major_status(cx: &mut Context, trigger: &Trigger) {
    let major = |of: &Effect| {
        let at = cx
            .symbols
            .find_name(Kind::Status, &of.get(&effect::STATUS))
            .filter(|_| of.kind.value == EffectKind::ApplyStatus)?;
        let status = &cx.setup.statuses[at];
        (status.kind.value() == Some(StatusKind::Major)).then_some((
            at,
            status,
            trigger.target_of(of).role()?,
        ))
    };
    let blocked = trigger.effects.windows(2).find_map(|pair| {
        let ((first, status, role), (second, _, second_role)) = major(&pair[0]).zip(major(&pair[1]))?;
        let is_sure = pair[0].get::<FormulaId>(&effect::CHANCE).is_none() && status.immune_types.is_empty();
        (is_sure
            && pair[1].get(&effect::REPLACES).value() != Some(true)
            && first != second
            && role == second_role)
            .then_some((pair[0].kind.span, pair[1].kind.span))
    });
    if let Some((first, second)) = blocked {
        cx.report(
            ineffective(second, "a monster holds one major status at a time")
                .related(first, "this has given it one"),
        );
    }
}

fn against_rules(cx: &Context, of: &Effect) -> Option<Diagnostic> {
    let name = of.kind.value.text();
    match of.kind.value {
        EffectKind::StatStage => {
            let stat = of.get(&effect::STAT).filter(|stat| cx.is_hp_stat(stat))?;
            Some(ineffective(stat.span, "stages do not change the HP stat"))
        }
        EffectKind::ApplyStatus => {
            let stacks = of.get(&effect::STACKS);
            let status = &cx.setup.statuses[cx.symbols.find_name(Kind::Status, &of.get(&effect::STATUS))?];
            let is_lost =
                cx.setup.constant(&stacks)? >= 2.0 && status.lasting.stacking.value()? != Stacking::Stack;
            stacks.filter(|_| is_lost).map(|setting| {
                ineffective(setting.with_key(), "this status does not stack, so it gets 1 stack")
            })
        }
        EffectKind::Gauge => {
            let system = cx.turn_system_is_not(TurnSystem::ActionBar)?;
            Some(
                ineffective(of.kind.span, "`gauge` needs an action bar")
                    .related(system, "this turn system has none"),
            )
        }
        EffectKind::SetField | EffectKind::RemoveField => {
            let side = *of.get::<FieldSide>(&effect::SET_SIDE).written()?;
            let field = cx.field(&of.get::<String>(&effect::FIELD)?.value)?;
            (field.scope.value()? == FieldScope::Global)
                .then(|| ineffective(side.with_key(), "`side` is ignored for a global field"))
        }
        EffectKind::ForceSwitch | EffectKind::SwitchOut => {
            let (max, active) = (cx.rules()?.team_max?, cx.rules()?.active?);
            let no_bench =
                ineffective(of.kind.span, format!("`{name}` needs a bench, and this game has none"));
            (max.value <= active.value)
                .then(|| no_bench.related(max.key, "a whole team is on the field at once"))
        }
        EffectKind::Delay if of.nested.is_empty() => {
            Some(ineffective(of.kind.span, "this delay has no effects"))
        }
        EffectKind::Delay => {
            let turns = of.get::<FormulaId>(&effect::TURNS);
            let short = turns.filter(|_| cx.setup.constant(&turns).is_some_and(|turns| turns < 1.0))?;
            Some(ineffective(short.with_key(), "a delay waits at least 1 turn").label("counts as 1"))
        }
        _ => None,
    }
}

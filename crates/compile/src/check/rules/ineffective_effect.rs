//! An effect that does nothing where it stands.

use tiltyard_game::vocabulary::effect_facts::{Events, OnFainted};
use tiltyard_game::vocabulary::{
    EffectKind, Event, FieldScope, FieldSide, Kind, MovePick, Selector, Stacking, TurnSystem, TypePick, Word,
    effect,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::Span;

use super::{Context, Doc, Example};
use crate::ast::{Effect, FormulaId, MaybeExt, Trigger};

pub(super) const DOC: Doc = Doc {
    rule: Rule::IneffectiveEffect,
    why: "Some effects work only in certain events, on certain targets or under certain rules. Anywhere else they are skipped without a word.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "hit", "effects": [{"type": "multiplyDamage", "value": 1.5}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "modifyDamageDealt", "effects": [{"type": "multiplyDamage", "value": 1.5}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    for trigger in cx.setup.triggers() {
        for (effect, delayed) in trigger.all_effects() {
            if cx.is_whole(effect.span) {
                let findings = [
                    wrong_event(trigger, effect, delayed),
                    wrong_target(trigger, effect),
                    against_rules(cx, effect),
                ];
                findings.into_iter().flatten().for_each(|finding| cx.report(finding));
            }
        }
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
            let system = cx.turn_system_is(TurnSystem::SpeedOrder)?;
            Some(
                ineffective(of.kind.span, "`gauge` needs an action bar")
                    .related(system, "this game has rounds"),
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

//! A monster or a move that is used where there never is one.

use tiltyard_game::vocabulary::{
    EffectKind, Function, Holder, Kind, MoveField, Role, Selector, Site, Slot, Word, effect,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use super::play::Play;
use super::{Context, Doc, Example};
use crate::ast::MaybeExt;
use crate::check::Meaning;

pub(super) const DOC: Doc = Doc {
    rule: Rule::AlwaysAbsent,
    why: "Some events have no other monster, and many have no move. What is absent reads as 0 or as empty text, and an effect aimed at it does nothing. In a status or a field, `other` may be whoever applied it, so it is reported there only if monsters give the status to nobody but themselves.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "switchIn", "effects": [{"type": "statStage", "target": "other", "stat": "atk", "stages": -1}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "switchIn", "effects": [{"type": "statStage", "target": "enemies", "stat": "atk", "stages": -1}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let has_recipes = !cx.game_has_no_errors || cx.setup.moves.iter().any(|a_move| a_move.recipe.is_some());
    for (formula, typed) in cx.setup.formulas.iter().zip(cx.formulas) {
        let place = formula.place;
        let absent = typed.nodes().find_map(|node| match node.meaning {
            Meaning::Monster(role)
            | Meaning::MonsterField(role, _)
            | Meaning::Stat(role, ..)
            | Meaning::Resource(role, _)
            | Meaning::Total(role, _)
                if !place.may_have(role) =>
            {
                Some((node, role.text()))
            }
            Meaning::MoveValue(Some(part), _) if !has_recipes => Some((node, part.text())),
            Meaning::MoveField(_) | Meaning::MoveValue(..) | Meaning::Call(Function::HasFlag, _)
                if !place.may_have_move() =>
            {
                Some((node, "move"))
            }
            _ => None,
        });
        let own_power = typed.nodes().find(|node| {
            place.slot == Slot::Power && matches!(node.meaning, Meaning::MoveField(MoveField::Power))
        });
        if let Some(node) = own_power {
            let finding = Diagnostic::new(
                Rule::AlwaysAbsent,
                node.span,
                "the move has no power yet in its own `power`",
            );
            cx.report(finding.label("always reads as 0"));
        }
        if let Some((node, name)) = absent {
            let place =
                place.site.event.map_or(place.slot.text().into(), |event| format!("`{}`", event.text()));
            let finding = Diagnostic::new(
                Rule::AlwaysAbsent,
                node.span,
                format!("there is never a `{name}` in {place}"),
            );
            cx.report(finding.label("always reads as 0 or as empty text"));
        }
    }
    for trigger in cx.setup.triggers() {
        let Some(event) = trigger.event else { continue };
        let site = Site { holder: trigger.holder, in_trigger: true, event: Some(event.value) };
        let keys = [&effect::TARGET, &effect::TO, &effect::ACTOR, &effect::MOVE_TARGET, &effect::ATTACH_TO];
        for selector in trigger
            .all_effects()
            .flat_map(|(effect, _)| keys.into_iter().filter_map(|key| effect.get::<Selector>(key)))
        {
            let is_absent = match selector.value {
                Selector::Other | Selector::Target => !site.may_have_other(),
                Selector::OtherTarget => !event.value.facts().has_move,
                _ => false,
            };
            if is_absent && trigger.holder != Holder::Move {
                let message = format!(
                    "`{}` is nobody in `{}`, so this effect does nothing",
                    selector.value.text(),
                    event.value.text()
                );
                let finding = Diagnostic::new(Rule::AlwaysAbsent, selector.span, message)
                    .help("aim it at `enemies` or `randomEnemy`, say");
                cx.report(finding.related(event.span, "this event has no other monster"));
            }
        }
    }
}

/// A status that a monster gives itself has no giver to stand in for `other`.
pub(super) fn check_givers<'a>(cx: &mut Context<'a>, play: &Play<'a>) {
    let setup = cx.setup;
    let transfers = play.has_effect(&[EffectKind::TransferStatus]);
    for (place, _, triggers) in play.entries().filter(|(place, ..)| place.0 == Kind::Status && !transfers) {
        let givers = play.givers(place);
        if givers.is_empty() || !givers.iter().all(|giver| giver.is_on_owner(setup)) {
            continue;
        }
        for trigger in triggers
            .iter()
            .filter(|trigger| trigger.event.value().is_some_and(|event| !event.facts().has_other))
        {
            let targets =
                trigger.all_effects().filter_map(|(effect, _)| effect.get::<Selector>(&effect::TARGET));
            for target in targets.filter(|target| trigger.plain_role(target.value) == Some(Role::Other)) {
                let message = format!(
                    "`{}` is nobody here, as monsters give this status only to themselves",
                    target.value.text()
                );
                cx.report(
                    Diagnostic::new(Rule::AlwaysAbsent, target.span, message).help("its holder is `self`"),
                );
            }
        }
    }
}

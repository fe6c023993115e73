//! Mistakes in bags, encounters and campaigns. They are reported under the general rules.

use tiltyard_game::ir::lists::Among;
use tiltyard_game::vocabulary::{Kind, MoveTarget, Type, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, counted, quoted};

use super::Context;
use crate::ast::campaign::{Campaign, Encounter};
use crate::ast::{Map, MaybeExt, Move, Name, Team};

pub(super) fn check(cx: &mut Context) {
    let setup = cx.setup;
    let commands = setup.rules.iter().flat_map(|rules| rules.commands.iter().chain(&rules.fallback_move));
    let of_members = setup.all_teams().flat_map(|team| &team.members).flat_map(|member| &member.moves);
    for name in setup.species.iter().flat_map(|species| &species.moves).chain(commands).chain(of_members) {
        if let Some(key) = find_move(cx, name).and_then(|def| def.consumable).filter(|key| key.value) {
            let message = format!("{} is a consumable, so nobody can know it", quoted(&name.value));
            let known = Diagnostic::new(Rule::ConflictingKeys, name.span, message);
            cx.report(known.related(key.with_key(), "that is set here").help("put it in a team's `bag`"));
        }
    }
    for team in setup.all_teams() {
        consumables(cx, &team.bag);
        team.encounter.iter().for_each(|own| encounter(cx, team, own));
    }
    let scenarios = setup.suites.iter().flat_map(|suite| &suite.scenarios);
    scenarios.flat_map(|scenario| &scenario.bags).for_each(|bag| consumables(cx, bag));
    setup.campaigns.iter().for_each(|each| campaign(cx, each));
}

fn find_move<'a>(cx: &Context<'a>, name: &Name) -> Option<&'a Move> {
    cx.setup.moves.get(cx.symbols.find(Kind::Move, &name.value)?).filter(|def| cx.is_whole(def.entry.span))
}

fn consumables(cx: &mut Context, bag: &Map<i32>) {
    for (name, _) in bag {
        if let Some(def) = find_move(cx, name).filter(|def| def.consumable.value() != Some(true)) {
            let message = format!("{} is no consumable, so no bag can hold it", quoted(&name.value));
            let declared = def.entry.id.as_ref().map(|id| id.span);
            let stray = Diagnostic::new(Rule::ConflictingKeys, name.span, message);
            cx.report(stray.related(declared, "declared here").help("give the move `\"consumable\": true`"));
        }
    }
}

fn encounter(cx: &mut Context, team: &Team, own: &Encounter) {
    let may_summon = cx.rules().is_none_or(|rules| !rules.summons.is_empty());
    for formula in own.conditions() {
        if cx.checked.runnable(formula.value).ty == Type::Number {
            let message = "this is a number, and any but 0 would hold; compare it with something";
            cx.report(Diagnostic::new(Rule::WrongType, formula.span, message));
        }
        let tags = cx.setup.formulas[formula.value.0].cast.iter();
        for tag in tags.filter(|tag| tag.value.team == 1 && tag.value.place >= team.members.len()) {
            if !may_summon && cx.is_whole(team.span) {
                let message = format!(
                    "there is no {}, as this team has {}",
                    tag.value,
                    counted(team.members.len(), "member")
                );
                cx.report(Diagnostic::new(Rule::IllegalTeam, tag.span, message));
            }
        }
    }
    let is_last_wave = |at: usize| own.phases[at..].iter().all(|later| later.reinforcements == 0);
    for (at, phase) in own.phases.iter().enumerate() {
        if phase.when.is_none() && cx.is_whole(phase.span) && is_last_wave(at) {
            let never =
                Diagnostic::new(Rule::IneffectiveSetting, phase.span.opening(), "this phase never begins");
            cx.report(never.help("give it a `when`, or `reinforcements` that come once no enemy is left"));
        }
    }
}

fn campaign(cx: &mut Context, campaign: &Campaign) {
    let party = campaign.party.as_ref().and_then(|name| Some((name, cx.setup.team(&name.value)?)));
    if let Some((name, team)) = party {
        if team.encounter.is_some() {
            let message = format!("{} has an `encounter`, so it is an enemy's team", quoted(&name.value));
            cx.report(Diagnostic::new(Rule::ConflictingKeys, name.span, message));
        }
        for enemy in campaign.enemies() {
            let conditions = cx
                .setup
                .team(&enemy.value)
                .into_iter()
                .flat_map(|team| &team.encounter)
                .flat_map(Encounter::conditions);
            let mut tags = conditions.flat_map(|formula| &cx.setup.formulas[formula.value.0].cast);
            let absent = tags.find(|tag| tag.value.team == 0 && tag.value.place >= team.members.len());
            if let Some(tag) = absent.filter(|_| {
                cx.is_whole(team.span) && cx.rules().is_some_and(|rules| rules.summons.is_empty())
            }) {
                let message = format!(
                    "this encounter names {}, and the party has {}",
                    tag.value,
                    counted(team.members.len(), "member")
                );
                cx.report(
                    Diagnostic::new(Rule::ConflictingKeys, enemy.span, message)
                        .related(tag.span, "it is named here"),
                );
            }
        }
    }
    if let Some(key) = campaign.steps.last().and_then(|last| last.after_key) {
        cx.report(Diagnostic::new(Rule::IneffectiveSetting, key, "nothing follows the last encounter"));
    }
    for interlude in campaign.interludes() {
        interlude.rewards.iter().for_each(|bag| consumables(cx, bag));
        let Some(Among::These(moves)) = &interlude.usable else { continue };
        for name in moves {
            if let Some(target) = find_move(cx, name)
                .and_then(|def| def.target.value())
                .filter(|&target| !MoveTarget::can_help(target))
            {
                let message = format!(
                    "{} is aimed at `{}`, and between encounters there is no enemy",
                    quoted(&name.value),
                    target.text()
                );
                cx.report(Diagnostic::new(Rule::IneffectiveSetting, name.span, message));
            }
        }
    }
}

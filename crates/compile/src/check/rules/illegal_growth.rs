//! A species' forms, and the forms, moves and slots that a team's members may have. Findings in teams are `illegal-team`. The messages suit every dialect.

use std::collections::HashMap;

use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{Diagnostic, Quoting, Rule, listed, nearest, quoted};

use super::{Context, repeats};
use crate::ast::{MaybeExt, Member, Name, Rules, Species, Unlock};

const MAX_FORMS: usize = 100;

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules() else { return };
    cx.setup.species.iter().for_each(|species| line(cx, species));
    for team in cx.setup.all_teams() {
        slots(cx, rules, team.members.iter());
    }
    for team in cx.setup.suites.iter().flat_map(|suite| &suite.scenarios).flat_map(|scenario| &scenario.teams)
    {
        slots(cx, rules, team.iter().map(|actor| &actor.member));
        team.iter().for_each(|actor| known_form(cx, &actor.member));
    }
}

/// For a member that may have any of its forms.
pub(super) fn known_form(cx: &mut Context, member: &Member) {
    if let Some((species, name)) = species_of(cx, member).zip(member.form.as_ref()) {
        find_form(cx, species, name);
    }
}

fn names(species: &Species, forms: impl IntoIterator<Item = usize>) -> Vec<&str> {
    forms.into_iter().filter_map(|at| Some(&*species.forms[at].name.as_ref()?.value)).collect()
}

fn species_of<'a>(cx: &Context<'a>, member: &Member) -> Option<&'a Species> {
    let species = &cx.setup.species[cx.symbols.find_name(Kind::Species, &member.species)?];
    Some(species).filter(|species| cx.is_whole(species.entry.span) && species.forms.len() <= MAX_FORMS)
}

fn find_form(cx: &mut Context, species: &Species, name: &Name) -> Option<usize> {
    let found = species.form(&name.value);
    if found.is_none() {
        let all = names(species, 0..species.forms.len());
        let message = format!("{} is never {}", quoted(species.entry.id_text()), quoted(&name.value));
        let unknown = Diagnostic::new(Rule::UnknownId, name.span, message)
            .help(format!("it can be: {}", listed(all.iter().copied())));
        cx.report(unknown.correct(nearest(&name.value, all), Quoting::Json, false));
    }
    found
}

fn line(cx: &mut Context, species: &Species) {
    if let Some(name) = species.forms.get(MAX_FORMS).and_then(|form| form.name.as_ref()) {
        return cx.report(Diagnostic::new(
            Rule::OutOfRange,
            name.span,
            format!("a line may have at most {MAX_FORMS} steps"),
        ));
    }
    if !cx.is_whole(species.entry.span) {
        return;
    }
    for (name, first) in repeats(species.forms.iter().flat_map(|form| &form.name)) {
        cx.report(
            Diagnostic::new(
                Rule::RepeatedId,
                name.span,
                format!("this line has {} twice", quoted(&name.value)),
            )
            .related(first, "the first is here"),
        );
    }
    for (at, form) in species.forms.iter().enumerate() {
        let parent = form.after.as_ref().map_or(at.checked_sub(1), |name| find_form(cx, species, name));
        match (parent, &form.after, form.min_level) {
            (Some(parent), Some(after), _) if parent >= at => {
                cx.report(Diagnostic::new(
                    Rule::ConflictingKeys,
                    after.span,
                    "`after` must name one that is written earlier",
                ));
            }
            (Some(parent), _, Some(level))
                if species.forms[parent].min_level.value() >= Some(level.value) =>
            {
                let conflict = Diagnostic::new(
                    Rule::ConflictingKeys,
                    level.span,
                    "this must come at a higher level than what it grows out of",
                );
                cx.report(conflict.related(
                    species.forms[parent].min_level.written().map(|form| form.span),
                    "that comes here",
                ));
            }
            _ => {}
        }
    }
    species
        .move_unlocks
        .iter()
        .chain(&species.ability_unlocks)
        .flat_map(|unlock| &unlock.forms)
        .for_each(|name| _ = find_form(cx, species, name));
}

/// For one of a player's team.
pub(super) fn member(cx: &mut Context, written: &Member) {
    let (Some(species), Some(level)) = (species_of(cx, written), written.level.value()) else { return };
    let (id, furthest) = (quoted(species.entry.id_text()), species.furthest(level));
    let form = match (&written.form, &written.species) {
        (Some(name), _) => {
            let Some(form) = find_form(cx, species, name) else { return };
            if let Some(needed) = species.forms[form].min_level.filter(|least| least.value > level) {
                let message = format!(
                    "{id} becomes {} at level {}, and this one is level {level}",
                    quoted(&name.value),
                    needed.value
                );
                return cx.report(
                    Diagnostic::new(Rule::IllegalTeam, name.span, message)
                        .related(needed.span, "that is set here"),
                );
            }
            Some(form)
        }
        (None, Some(name)) if furthest.len() > 1 => {
            let ambiguous = Diagnostic::new(
                Rule::IllegalTeam,
                name.span,
                format!("by level {level} the line of {id} has forked, so this must say which it is"),
            );
            return cx.report(ambiguous.help(format!("it can be {}", listed(names(species, furthest)))));
        }
        _ => furthest.first().copied(),
    };
    let own = names(species, form).pop().unwrap_or_default();
    let lacks = |unlock: &Unlock| match unlock.level.value() {
        Some(needed) if needed > level => Some(format!("at level {needed}, and this one is level {level}")),
        _ if !unlock.forms.is_empty() && unlock.forms.iter().all(|name| name.value != own) => Some(format!(
            "only as {}, and this one is {}",
            listed(unlock.forms.iter().map(|name| &*name.value)),
            quoted(own)
        )),
        _ => None,
    };
    for (brought, all, unlocks) in [
        (&written.moves[..], &species.moves, &species.move_unlocks),
        (written.ability.as_slice(), &species.abilities, &species.ability_unlocks),
    ] {
        let locked: HashMap<_, _> = unlocks
            .iter()
            .filter_map(|unlock| Some((&unlock.id.value, (unlock.id.span, lacks(unlock)?))))
            .collect();
        for (name, (place, why)) in brought.iter().filter_map(|name| Some((name, locked.get(&name.value)?))) {
            let open: Vec<_> = all
                .iter()
                .map(|name| &name.value)
                .filter(|id| !locked.contains_key(id))
                .map(String::as_str)
                .collect();
            let early = Diagnostic::new(
                Rule::IllegalTeam,
                name.span,
                format!("{id} learns {} {why}", quoted(&name.value)),
            );
            cx.report(
                early.related(*place, "that is set here").help(format!("it can have: {}", listed(open))),
            );
        }
    }
}

fn slots<'m>(cx: &mut Context, rules: &Rules, members: impl Iterator<Item = &'m Member>) {
    let size = rules.board.as_ref().map(|board| board.columns.value().zip(board.rows.value()));
    let mut taken = HashMap::new();
    for (at, member) in members.enumerate() {
        let illegal = |span, message: String| Diagnostic::new(Rule::IllegalTeam, span, message);
        match (member.slot, size) {
            (_, Some(Some((columns, rows)))) if at as i32 == columns * rows => {
                cx.report(illegal(
                    member.span.opening(),
                    "there is no slot left on this half of the board".into(),
                ));
            }
            (Some(slot), None) => cx.report(illegal(slot.with_key(), "this game has no board".into())),
            (Some(slot), Some(Some((columns, rows))))
                if slot.value[0] >= columns || slot.value[1] >= rows =>
            {
                cx.report(illegal(
                    slot.span,
                    format!("a slot has a column from 0 to {} and a row from 0 to {}", columns - 1, rows - 1),
                ));
            }
            (Some(slot), _) if let Some(first) = taken.insert(slot.value, slot.span) => {
                cx.report(
                    illegal(slot.span, "two stand on this slot".into()).related(first, "the other is here"),
                );
            }
            _ => {}
        }
    }
}

//! The roster, squads and builds. Levels, stages and slots are left to the checker that all dialects share.

use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, listed, quoted};

use super::{Context, cast};
use crate::dialect::hexarena::View;
use crate::dialect::hexarena::vocabulary::unit::*;
use crate::dialect::hexarena::vocabulary::{Book, SKILL_SLOTS, SQUAD_SIZE, Side, squad, stats};

pub fn check(cx: &mut Context) {
    let units = cx.entries(Book::Roster);
    for &unit in &units {
        if unit.list(&SLOT).len() != 2 {
            cx.say(Rule::WrongType, unit.get(&SLOT), "a slot is a column and a row, as in `[2, 1]`");
        }
        if unit.has(&CHARACTER) {
            cx.refuse(
                unit,
                &[&NAME, &ELEMENT, &STATS],
                "comes from the character, so a unit that names one cannot set it",
            );
            if unit.get(&LEVEL).given().is_none() {
                cx.say(Rule::MissingKey, unit, "a unit that names a character must have `level`");
            }
        } else if [&NAME, &ELEMENT, &STATS].iter().any(|key| unit.has(key)) {
            inline(cx, unit);
        } else {
            cx.need(unit, &CHARACTER, "a unit");
        }
        loadout(cx, unit);
    }
    Side::ALL
        .iter()
        .for_each(|side| size(cx, units.iter().copied().filter(|unit| unit.text(&SIDE) == side.text())));
    for squad in cx.entries(Book::Squads) {
        cx.need(squad, &squad::UNITS, "a squad");
        cx.once(squad.list(&squad::UNITS).map(View::identity), Rule::RepeatedId, "this squad");
        size(cx, squad.list(&squad::UNITS));
        squad.list(&squad::UNITS).for_each(|each| loadout(cx, each));
    }
    cx.entries(Book::Builds).into_iter().for_each(|build| loadout(cx, build));
}

fn size<'a>(cx: &mut Context, mut units: impl Iterator<Item = View<'a>>) {
    if let Some(extra) = units.nth(SQUAD_SIZE as usize) {
        cx.say(Rule::IllegalTeam, extra.identity(), format!("a side may have at most {SQUAD_SIZE} units"));
    }
}

/// A unit that is no character.
fn inline(cx: &mut Context, unit: View) {
    [&NAME, &ELEMENT, &STATS]
        .into_iter()
        .for_each(|key| cx.need(unit, key, "a unit that names no character"));
    cx.refuse(unit, &[&LEVEL, &STAGE], "needs a `character`");
    cast::elements(cx, unit.get(&ELEMENT));
    let (own, books) = (unit.get(&STATS), cx.books);
    if unit.has(&STATS) && cx.has(&[Book::Progression, Book::Combat]) {
        for stat in stats::BLOCK.keys.iter().filter(|stat| own.int(stat) > books.ceiling(stat)) {
            cx.say(
                Rule::OverBudget,
                own.get(stat),
                format!("{} is over its ceiling of {}", quoted(stat.name), books.ceiling(stat)),
            );
        }
        let spent = books.effective_hp(own.int(&stats::HP), own.int(&stats::DEFENSE));
        if spent > books.budget() {
            cx.say(
                Rule::OverBudget,
                own.get(&stats::HP),
                format!(
                    "`hp` and `defense` come to {spent} effective health, over the budget of {}",
                    books.budget()
                ),
            );
        }
    }
    for name in unit.list(&SKILLS).filter(|_| unit.has(&ELEMENT)) {
        cx.find(Book::Skills, name.as_text())
            .into_iter()
            .for_each(|known| cast::carries(cx, ("this unit", unit), name, known));
    }
}

fn loadout(cx: &mut Context, unit: View) {
    cx.need(unit, &SKILLS, "a loadout");
    let character = cx.find(Book::Cast, unit.text(&CHARACTER));
    for (key, most, what) in [(&SKILLS, SKILL_SLOTS, "four skills"), (&PASSIVES, 1, "one trait")] {
        cx.once(unit.list(key), Rule::IllegalTeam, "this loadout");
        unit.list(key)
            .nth(most)
            .into_iter()
            .for_each(|extra| cx.say(Rule::IllegalTeam, extra, format!("a loadout holds at most {what}")));
        let Some(character) = character else { continue };
        let learnt = || character.list(key).map(View::id);
        for name in unit.list(key).take(most).filter(|name| !learnt().any(|id| id == name.as_text())) {
            let finding = Diagnostic::new(
                Rule::IllegalTeam,
                name.span,
                format!("{} never learns {}", quoted(character.id()), quoted(name.as_text())),
            );
            cx.report(
                finding
                    .related(character.get(key).place(), "its learnset is here")
                    .help(format!("it learns: {}", listed(learnt()))),
            );
        }
    }
}

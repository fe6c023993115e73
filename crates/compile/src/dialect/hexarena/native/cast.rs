//! Characters as species, and the roster, squads and builds as teams.

use std::collections::HashSet;

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Key, Word};

use super::Translator;
use crate::dialect::hexarena::View;
use crate::dialect::hexarena::vocabulary::character::*;
use crate::dialect::hexarena::vocabulary::{
    Book, LEVEL_CAP, Side, curve, curves, learnt_skill, slot, squad, stage, unit,
};

/// The id of the species that stands for a unit that is no character.
fn inline_id(unit: View) -> String {
    format!("{}.{}", Book::Roster.text(), unit.id())
}

/// One end of each curve of a stage.
fn ends(curves: View, end: &Key) -> Value {
    curves::BLOCK.keys.iter().map(|stat| (stat.name, curves.get(&stage::STATS).get(stat).int(end))).collect()
}

impl Translator<'_> {
    /// A value as it is written, at its place.
    fn placed(&mut self, name: View) -> Value {
        name.given()
            .filter(|name| name.plain() != "")
            .map(|name| self.spans.value(name.span, name.plain()))
            .unwrap_or_default()
    }

    fn placed_items(&mut self, list: View) -> Value {
        list.items().map(|item| self.placed(item)).collect()
    }

    pub(super) fn cast(&mut self, has_roster: bool) -> Value {
        let books = self.books;
        let mut all: Vec<_> = books.entries(Book::Cast).map(|character| self.character(character)).collect();
        for unit in books.entries(Book::Roster).filter(|unit| has_roster && !unit.has(&unit::CHARACTER)) {
            let keys = json!({
                "id": inline_id(unit), "name": unit.words(&unit::NAME), "types": unit.texts(&unit::ELEMENT), "baseStats": unit.get(&unit::STATS).plain(),
                "moves": unit.texts(&unit::SKILLS), "abilities": unit.texts(&unit::PASSIVES),
            });
            all.push(self.spans.object(unit.span, unit.identity().span, keys));
        }
        all.into()
    }

    fn character(&mut self, entry: View) -> Value {
        let forms = entry.list(&STAGES).map(|each| {
            let [name, level, after] = [&stage::NAME, &stage::MIN_LEVEL, &stage::AFTER].map(|key| self.placed(each.get(key)));
            let keys = json!({ "name": name, "minLevel": level, "after": after, "baseStats": ends(each, &curve::BASE), "peakStats": ends(each, &curve::MAX) });
            self.spans.object(each.span, each.head, keys)
        });
        let forms: Value = forms.collect();
        let ids = |key| entry.list(key).map(View::id).collect::<Value>();
        let keys = json!({
            "description": entry.words(&BIO), "image": entry.words(&IMAGE), "types": entry.texts(&ELEMENT),
            "baseStats": ends(entry.list(&STAGES).next().unwrap_or(entry), &curve::BASE), "forms": forms,
            "moves": ids(&SKILLS), "moveUnlocks": self.unlocks(entry.get(&SKILLS)), "abilities": ids(&PASSIVES), "abilityUnlocks": self.unlocks(entry.get(&PASSIVES)),
        });
        self.entry(entry, keys)
    }

    fn unlocks(&mut self, learnset: View) -> Value {
        let locked = learnset
            .items()
            .filter(|learnt| learnt.int(&learnt_skill::AT_LEVEL) > 1 || learnt.has(&learnt_skill::STAGES));
        let unlocks = locked.map(|learnt| {
            let keys = json!({ "level": learnt.int(&learnt_skill::AT_LEVEL), "forms": self.placed_items(learnt.get(&learnt_skill::STAGES)) });
            (learnt.id(), self.spans.object(learnt.span, learnt.head, keys))
        });
        unlocks.collect()
    }

    /// A squad or a build whose id an earlier team has goes by its book too, as in `builds.ally`.
    pub(super) fn teams(&mut self) -> [(Book, Value); 3] {
        let (books, mut taken) = (self.books, HashSet::new());
        [Book::Roster, Book::Squads, Book::Builds].map(|book| {
            let teams: Vec<(_, _, Vec<_>)> = match book {
                Book::Roster => Side::LIST
                    .texts
                    .iter()
                    .map(|&side| {
                        (
                            side,
                            books.book(book),
                            books.entries(book).filter(|unit| unit.text(&unit::SIDE) == side).collect(),
                        )
                    })
                    .collect(),
                Book::Squads => books
                    .entries(book)
                    .map(|squad| (squad.id(), squad, squad.list(&squad::UNITS).collect()))
                    .collect(),
                _ => books.entries(book).map(|build| (build.id(), build, vec![build])).collect(),
            };
            let teams = teams
                .into_iter()
                .filter(|(id, _, units)| !id.is_empty() && (book != Book::Roster || !units.is_empty()))
                .map(|(id, team, units)| {
                    let members: Value = units.into_iter().map(|each| self.member(each)).collect();
                    let name = if taken.insert(id.to_lowercase()) {
                        id.into()
                    } else {
                        format!("{}.{id}", book.text())
                    };
                    (
                        name,
                        self.spans.object(
                            team.span,
                            team.head,
                            json!({ "name": team.words(&squad::NAME), "members": members }),
                        ),
                    )
                });
            (book, teams.collect())
        })
    }

    fn member(&mut self, unit: View) -> Value {
        let place = unit.get(&unit::SLOT);
        let cell = if place.plain().is_object() {
            json!([place.int(&slot::COL), place.int(&slot::ROW)])
        } else {
            place.plain()
        };
        let keys = json!({
        "species": if unit.has(&unit::CHARACTER) { self.placed(unit.get(&unit::CHARACTER)) } else { inline_id(unit).into() },
                   "level": if unit.has(&unit::LEVEL) { unit.int(&unit::LEVEL) } else { LEVEL_CAP.into() },
                   "form": self.placed(unit.get(&unit::STAGE)), "slot": place.given().map(|slot| self.spans.value(slot.span, cell)),
                   "moves": self.placed_items(unit.get(&unit::SKILLS)), "ability": unit.list(&unit::PASSIVES).next().map(|passive| self.placed(passive)),
               });
        self.spans.object(unit.span, unit.head, keys)
    }
}

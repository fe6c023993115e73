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
fn inline_id(it: View) -> String {
    format!("{}.{}", Book::Roster.text(), it.id())
}

/// One end of each curve of a stage.
fn ends(it: View, end: &Key) -> Value {
    curves::BLOCK.keys.iter().map(|stat| (stat.name, it.get(&stage::STATS).get(stat).int(end))).collect()
}

impl Translator<'_> {
    /// A value as it is written, at its place.
    fn placed(&mut self, it: View) -> Value {
        it.given()
            .filter(|it| it.plain() != "")
            .map(|it| self.marks.value(it.span, it.plain()))
            .unwrap_or_default()
    }

    fn placed_items(&mut self, list: View) -> Value {
        list.items().map(|it| self.placed(it)).collect()
    }

    pub(super) fn cast(&mut self, has_roster: bool) -> Value {
        let shelf = self.shelf;
        let mut all: Vec<_> = shelf.entries(Book::Cast).map(|it| self.character(it)).collect();
        for it in shelf.entries(Book::Roster).filter(|it| has_roster && !it.has(&unit::CHARACTER)) {
            let keys = json!({
                "id": inline_id(it), "name": it.words(&unit::NAME), "types": it.texts(&unit::ELEMENT), "baseStats": it.get(&unit::STATS).plain(),
                "moves": it.texts(&unit::SKILLS), "abilities": it.texts(&unit::PASSIVES),
            });
            all.push(self.marks.object(it.span, it.identity().span, keys));
        }
        all.into()
    }

    fn character(&mut self, it: View) -> Value {
        let forms = it.list(&STAGES).map(|each| {
            let [name, level, after] = [&stage::NAME, &stage::MIN_LEVEL, &stage::AFTER].map(|key| self.placed(each.get(key)));
            let keys = json!({ "name": name, "minLevel": level, "after": after, "baseStats": ends(each, &curve::BASE), "peakStats": ends(each, &curve::MAX) });
            self.marks.object(each.span, each.head, keys)
        });
        let forms: Value = forms.collect();
        let ids = |key| it.list(key).map(View::id).collect::<Value>();
        let keys = json!({
            "description": it.words(&BIO), "image": it.words(&IMAGE), "types": it.texts(&ELEMENT),
            "baseStats": ends(it.list(&STAGES).next().unwrap_or(it), &curve::BASE), "forms": forms,
            "moves": ids(&SKILLS), "moveUnlocks": self.unlocks(it.get(&SKILLS)), "abilities": ids(&PASSIVES), "abilityUnlocks": self.unlocks(it.get(&PASSIVES)),
        });
        self.entry(it, keys)
    }

    fn unlocks(&mut self, learnset: View) -> Value {
        let locked = learnset
            .items()
            .filter(|it| it.int(&learnt_skill::AT_LEVEL) > 1 || it.has(&learnt_skill::STAGES));
        let unlocks = locked.map(|it| {
            let keys = json!({ "level": it.int(&learnt_skill::AT_LEVEL), "forms": self.placed_items(it.get(&learnt_skill::STAGES)) });
            (it.id(), self.marks.object(it.span, it.head, keys))
        });
        unlocks.collect()
    }

    /// A squad or a build whose id an earlier team has goes by its book too, as in `builds.ally`.
    pub(super) fn teams(&mut self) -> [(Book, Value); 3] {
        let (shelf, mut taken) = (self.shelf, HashSet::new());
        [Book::Roster, Book::Squads, Book::Builds].map(|book| {
            let teams: Vec<(_, _, Vec<_>)> = match book {
                Book::Roster => Side::LIST
                    .texts
                    .iter()
                    .map(|&side| {
                        (
                            side,
                            shelf.book(book),
                            shelf.entries(book).filter(|it| it.text(&unit::SIDE) == side).collect(),
                        )
                    })
                    .collect(),
                Book::Squads => {
                    shelf.entries(book).map(|it| (it.id(), it, it.list(&squad::UNITS).collect())).collect()
                }
                _ => shelf.entries(book).map(|it| (it.id(), it, vec![it])).collect(),
            };
            let teams = teams
                .into_iter()
                .filter(|(id, _, units)| !id.is_empty() && (book != Book::Roster || !units.is_empty()))
                .map(|(id, it, units)| {
                    let members: Value = units.into_iter().map(|each| self.member(each)).collect();
                    let name = if taken.insert(id.to_lowercase()) {
                        id.into()
                    } else {
                        format!("{}.{id}", book.text())
                    };
                    (
                        name,
                        self.marks.object(
                            it.span,
                            it.head,
                            json!({ "name": it.words(&squad::NAME), "members": members }),
                        ),
                    )
                });
            (book, teams.collect())
        })
    }

    fn member(&mut self, it: View) -> Value {
        let place = it.get(&unit::SLOT);
        let cell = if place.plain().is_object() {
            json!([place.int(&slot::COL), place.int(&slot::ROW)])
        } else {
            place.plain()
        };
        let keys = json!({
        "species": if it.has(&unit::CHARACTER) { self.placed(it.get(&unit::CHARACTER)) } else { inline_id(it).into() },
                   "level": if it.has(&unit::LEVEL) { it.int(&unit::LEVEL) } else { LEVEL_CAP.into() },
                   "form": self.placed(it.get(&unit::STAGE)), "slot": place.given().map(|it| self.marks.value(it.span, cell)),
                   "moves": self.placed_items(it.get(&unit::SKILLS)), "ability": it.list(&unit::PASSIVES).next().map(|it| self.placed(it)),
               });
        self.marks.object(it.span, it.head, keys)
    }
}

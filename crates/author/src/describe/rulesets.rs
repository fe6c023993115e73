//! A rule set in words.

use serde_json::Value;
use tiltyard_compile::catalog::members;
use tiltyard_game::vocabulary::keys::{bans, ruleset, ruleset_level, ruleset_team};
use tiltyard_game::vocabulary::{Key, Kind};
use tiltyard_words::{Language, say};

use super::Describer;

/// "from 1 to 3", if either end is given.
fn range(language: Language, object: &Value, ends: [&Key; 2]) -> Option<String> {
    match ends.map(|key| object[key.name].as_i64()) {
        [Some(min), Some(max)] if min == max => Some(min.to_string()),
        [Some(min), Some(max)] => Some(say!(language, "entry-from-to", min, max)),
        [Some(min), None] => Some(say!(language, "entry-at-least", min)),
        [None, max] => max.map(|max| say!(language, "entry-at-most", max)),
    }
}

impl Describer<'_> {
    pub(super) fn ruleset(&self, entry: &Value) -> Vec<String> {
        let [banned, team, level] =
            [&ruleset::BANS, &ruleset::TEAM, &ruleset::LEVEL].map(|key| &entry[key.name]);
        let lists =
            Kind::BANNABLE.into_iter().zip([&bans::SPECIES, &bans::MOVES, &bans::ABILITIES, &bans::ITEMS]);
        let bans = lists.map(|(kind, key)| {
            self.language.listing(
                &say!(
                    self.language,
                    "entry-banned",
                    kind = self.language.known_term("kind", kind.name()).map_or(kind.plural(), String::from)
                ),
                self.names(kind, &banned[key.name]),
            )
        });
        let clause = |key: &Key, what: &str| {
            let how = if team[key.name].as_bool()? {
                self.language.text("entry-must-differ")
            } else {
                self.language.text("entry-need-not-differ")
            };
            Some(say!(self.language, "entry-a-team", what, how))
        };
        let rules = [
            range(self.language, team, [&ruleset_team::MIN, &ruleset_team::MAX])
                .map(|size| say!(self.language, "entry-a-team-size-is", size)),
            clause(&ruleset_team::SPECIES_CLAUSE, self.language.text("entry-species")),
            clause(&ruleset_team::ITEM_CLAUSE, self.language.text("entry-items")),
            team[ruleset_team::CHOOSE_LEADS.name].as_bool().map(|chooses| {
                if chooses {
                    self.language.text("entry-each-side-chooses-its-leads")
                } else {
                    self.language.text("entry-a-team-first-members-lead")
                }
                .into()
            }),
            range(self.language, level, [&ruleset_level::MIN, &ruleset_level::MAX])
                .map(|levels| say!(self.language, "entry-a-monster-level-is", levels)),
            level[ruleset_level::DEFAULT.name]
                .as_i64()
                .map(|level| say!(self.language, "entry-random-teams-are-at-level", level)),
        ];
        let limits = members(&entry[ruleset::TEAM_LIMITS.name]).map(|(id, most)| {
            let how_many = if *most == 0 {
                self.language.text("entry-any-number").into()
            } else {
                say!(self.language, "entry-at-most", max = most)
            };
            say!(self.language, "entry-of-a-team-can-hold", how_many, status = self.name(Kind::Status, id))
        });
        bans.chain(rules).flatten().chain(limits).collect()
    }
}

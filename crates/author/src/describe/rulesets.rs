//! A rule set in words.

use serde_json::Value;
use tiltyard_compile::catalog::members;
use tiltyard_game::vocabulary::keys::{bans, ruleset, ruleset_level, ruleset_team};
use tiltyard_game::vocabulary::{Key, Kind};

use super::{Describer, listing};

/// "from 1 to 3", if either end is given.
fn range(object: &Value, ends: [&Key; 2]) -> Option<String> {
    match ends.map(|key| object[key.name].as_i64()) {
        [Some(min), Some(max)] if min == max => Some(min.to_string()),
        [Some(min), Some(max)] => Some(format!("from {min} to {max}")),
        [Some(min), None] => Some(format!("at least {min}")),
        [None, max] => max.map(|max| format!("at most {max}")),
    }
}

impl Describer<'_> {
    pub(super) fn ruleset(&self, entry: &Value) -> Vec<String> {
        let [banned, team, level] =
            [&ruleset::BANS, &ruleset::TEAM, &ruleset::LEVEL].map(|key| &entry[key.name]);
        let lists =
            Kind::BANNABLE.into_iter().zip([&bans::SPECIES, &bans::MOVES, &bans::ABILITIES, &bans::ITEMS]);
        let bans = lists.map(|(kind, key)| {
            listing(&format!("banned {}:", kind.plural()), self.names(kind, &banned[key.name]))
        });
        let clause = |key: &Key, what: &str| {
            let how = if team[key.name].as_bool()? { "must differ" } else { "need not differ" };
            Some(format!("a team's {what} {how}"))
        };
        let rules = [
            range(team, [&ruleset_team::MIN, &ruleset_team::MAX])
                .map(|size| format!("a team's size is {size}")),
            clause(&ruleset_team::SPECIES_CLAUSE, "species"),
            clause(&ruleset_team::ITEM_CLAUSE, "items"),
            team[ruleset_team::CHOOSE_LEADS.name].as_bool().map(|chooses| {
                if chooses { "each side chooses its leads" } else { "a team's first members lead" }.into()
            }),
            range(level, [&ruleset_level::MIN, &ruleset_level::MAX])
                .map(|levels| format!("a monster's level is {levels}")),
            level[ruleset_level::DEFAULT.name]
                .as_i64()
                .map(|level| format!("random teams are at level {level}")),
        ];
        let limits = members(&entry[ruleset::TEAM_LIMITS.name]).map(|(id, most)| {
            let how_many = if *most == 0 { "any number".into() } else { format!("at most {most}") };
            format!("{how_many} of a team can hold {}", self.name(Kind::Status, id))
        });
        bans.chain(rules).flatten().chain(limits).collect()
    }
}

//! Reads a rule set, and the key by which a team or a test names one.

use tiltyard_game::vocabulary::keys::{bans, ruleset, ruleset_level, ruleset_team};
use tiltyard_game::vocabulary::{Key, Kind};

use super::entry;
use crate::ast::{Name, Ruleset, TeamBounds};
use crate::dialect::reader::Object;

pub(super) fn read(object: &mut Object) -> Ruleset {
    object.get::<String>(&ruleset::DESCRIPTION);
    let of_team = object.section(&ruleset::TEAM, |team| TeamBounds {
        min: team.get(&ruleset_team::MIN),
        max: team.get(&ruleset_team::MAX),
        species_clause: team.get(&ruleset_team::SPECIES_CLAUSE),
        item_clause: team.get(&ruleset_team::ITEM_CLAUSE),
        choose_leads: team.later(&ruleset_team::CHOOSE_LEADS, Object::get),
        ..TeamBounds::default()
    });
    Ruleset {
        entry: entry(object, Kind::Ruleset, &ruleset::ID, Some(&ruleset::NAME)),
        bans: object.section(&ruleset::BANS, |lists| {
            let keys = [&bans::SPECIES, &bans::MOVES, &bans::ABILITIES, &bans::ITEMS];
            let each = Kind::BANNABLE.into_iter().zip(keys);
            each.flat_map(|(kind, key)| lists.list::<String>(key).into_iter().map(move |id| (kind, id)))
                .collect()
        }),
        bounds: object.section(&ruleset::LEVEL, |range| TeamBounds {
            level_min: range.get(&ruleset_level::MIN),
            level_max: range.get(&ruleset_level::MAX),
            level_default: range.get(&ruleset_level::DEFAULT),
            ..of_team
        }),
        team_limits: object.map(&ruleset::TEAM_LIMITS),
    }
}

/// In a game without rule sets the key is unknown, and may be a note of the designer's own.
pub(in crate::dialect) fn named(object: &mut Object, key: &'static Key) -> Option<Name> {
    let setup = &object.reader.setup;
    let may_have_any = !setup.rulesets().is_empty() || setup.incomplete.contains(&Kind::Ruleset);
    may_have_any.then(|| object.get(key)).flatten()
}

//! Reads a team file.

use tiltyard_game::vocabulary::keys::{encounter, member, phase, team};
use tiltyard_game::vocabulary::{Holder, Site};
use tiltyard_syntax::json::Node;

use super::rules::read_start_field;
use super::{rulesets, tactics, top_level};
use crate::ast::campaign::{Encounter, Phase};
use crate::ast::{MaybeExt, Member, Team};
use crate::dialect::lists;
use crate::dialect::reader::{Object, Reader};

pub(in crate::dialect) fn read(reader: &mut Reader, root: &Node, stem: &str) -> Team {
    reader.site = Site::of(Holder::Game);
    let setup = &reader.setup;
    // In a game that has no use for it, the key is unknown.
    let may_have_bag =
        !setup.campaigns.is_empty() || setup.moves.iter().any(|def| def.consumable.value() == Some(true));
    let (key, ruleset, list, members, bag, encounter) = top_level(reader, root, team::BLOCK.what, |file| {
        file.get::<String>(&team::NAME);
        let key = file.find(&team::MEMBERS).and_then(|list| list.key);
        let is_free = file.is_given(&team::ENCOUNTER) || file.reader.setup.met_teams.contains(stem);
        let mut members = file.objects(&team::MEMBERS, |object| a_member(object, is_free));
        let encounter = file.later(&team::ENCOUNTER, |file, key| {
            file.child(key, |object| an_encounter(object, &mut members))
        });
        let bag = if may_have_bag { file.map(&team::BAG) } else { Vec::new() };
        (key, rulesets::named(file, &team::RULESET), lists::named(file, &team::LIST), members, bag, encounter)
    })
    .unwrap_or_default();
    Team {
        span: root.span,
        stem: stem.into(),
        ruleset,
        list,
        members,
        bag,
        encounter,
        members_span: key.unwrap_or(root.span.opening()),
    }
}

/// Its reinforcements are added to `members`.
fn an_encounter(object: &mut Object, members: &mut Vec<Member>) -> Encounter {
    let [win, lose] =
        [&encounter::WIN, &encounter::LOSE].map(|key| object.some(key, |reader, item| reader.scalar(item)));
    let phases = object.objects(&encounter::PHASES, |object| {
        let before = members.len();
        members.extend(object.objects(&phase::REINFORCEMENTS, |object| a_member(object, true)));
        Phase {
            span: object.span,
            name: object.get(&phase::NAME),
            when: object.get(&phase::WHEN),
            message: object.get(&phase::MESSAGE),
            fields: object.objects(&phase::FIELDS, read_start_field),
            statuses: object.list(&phase::STATUSES),
            reinforcements: members.len() - before,
        }
    });
    let fields = object.objects(&encounter::FIELDS, read_start_field);
    Encounter { active: object.get(&encounter::ACTIVE), fields, win, lose, phases }
}

/// `is_free` says that its team may be an enemy's.
fn a_member(object: &mut Object, is_free: bool) -> Member {
    // In a game that has no use for them, these keys are unknown.
    let has_forms = object.reader.setup.species.iter().any(|species| !species.forms.is_empty());
    let has_board = object.reader.setup.rules.as_ref().is_none_or(|rules| rules.board.is_some());
    Member {
        span: object.span,
        species: object.get(&member::SPECIES),
        nickname: object.get(&member::NICKNAME),
        level: object.get(&member::LEVEL),
        ability: object.get(&member::ABILITY),
        item: object.get(&member::ITEM),
        attachment: object.later(&member::ATTACHMENT, Object::get),
        moves: object.list(&member::MOVES),
        points: object.map(&member::POINTS),
        stats: if is_free { object.map(&member::STATS) } else { Vec::new() },
        form: has_forms.then(|| object.get(&member::FORM)).flatten(),
        slot: has_board.then(|| tactics::slot(object, &member::PLACE)).flatten(),
        list: lists::named(object, &member::LIST),
    }
}

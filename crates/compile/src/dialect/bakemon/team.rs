//! Reads a team file.

use tiltyard_game::vocabulary::keys::{member, team};
use tiltyard_syntax::json::Node;

use super::{rulesets, tactics, top_level};
use crate::ast::{Member, Team};
use crate::dialect::lists;
use crate::dialect::reader::{Object, Reader};

pub(in crate::dialect) fn read(reader: &mut Reader, root: &Node, stem: &str) -> Team {
    let (key, ruleset, list, members) = top_level(reader, root, team::BLOCK.what, |file| {
        file.get::<String>(&team::NAME);
        let key = file.find(&team::MEMBERS).and_then(|list| list.key);
        (
            key,
            rulesets::named(file, &team::RULESET),
            lists::named(file, &team::LIST),
            file.each(&team::MEMBERS, |reader, item| reader.object(item.node, member::BLOCK.what, a_member)),
        )
    })
    .unwrap_or_default();
    Team {
        span: root.span,
        stem: stem.into(),
        ruleset,
        list,
        members,
        members_span: key.unwrap_or(root.span.opening()),
    }
}

fn a_member(object: &mut Object) -> Member {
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
        form: has_forms.then(|| object.get(&member::FORM)).flatten(),
        slot: has_board.then(|| tactics::slot(object, &member::PLACE)).flatten(),
        list: lists::named(object, &member::LIST),
    }
}

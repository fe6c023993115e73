//! Reads a team file.

use tiltyard_game::vocabulary::keys::{member, team};
use tiltyard_syntax::json::Node;

use super::{tactics, top_level};
use crate::ast::{Member, Team};
use crate::dialect::reader::{Object, Reader};

pub(in crate::dialect) fn read(reader: &mut Reader, root: &Node, stem: &str) -> Team {
    let (key, members) = top_level(reader, root, team::BLOCK.what, |file| {
        file.get::<String>(&team::NAME);
        let key = file.find(&team::MEMBERS).and_then(|list| list.key);
        (
            key,
            file.each(&team::MEMBERS, |reader, item| reader.object(item.node, member::BLOCK.what, a_member)),
        )
    })
    .unwrap_or_default();
    Team { span: root.span, stem: stem.into(), members, members_span: key.unwrap_or(root.span.opening()) }
}

fn a_member(it: &mut Object) -> Member {
    // In a game that has no use for them, these keys are unknown.
    let has_forms = it.reader.setup.species.iter().any(|it| !it.forms.is_empty());
    let has_board = it.reader.setup.rules.as_ref().is_none_or(|rules| rules.board.is_some());
    Member {
        span: it.span,
        species: it.get(&member::SPECIES),
        nickname: it.get(&member::NICKNAME),
        level: it.get(&member::LEVEL),
        ability: it.get(&member::ABILITY),
        item: it.get(&member::ITEM),
        attachment: it.later(&member::ATTACHMENT, Object::get),
        moves: it.list(&member::MOVES),
        points: it.map(&member::POINTS),
        form: has_forms.then(|| it.get(&member::FORM)).flatten(),
        slot: has_board.then(|| tactics::slot(it, &member::PLACE)).flatten(),
    }
}

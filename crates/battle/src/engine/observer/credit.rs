//! Whose work a change of HP is. No rule reads this: it is for logs and statistics.

use tiltyard_game::ir::{Move, MoveId};

use crate::engine::UnitId;

/// The monster that a status or a field goes back to, through any statuses and fields between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Author {
    pub monster: UnitId,
    /// `None` if it came from an ability or an item.
    pub by_move: Option<MoveId>,
}

impl Author {
    #[inline]
    pub(crate) fn without_move(monster: UnitId) -> Self {
        Self { monster, by_move: None }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Credit<'g> {
    /// The move whose hit or trigger it is.
    pub own_move: Option<&'g Move>,
    /// That of the status or the field whose effect it is.
    pub author: Option<Author>,
}

impl<'g> Credit<'g> {
    #[inline(always)]
    pub(crate) fn of_move(def: &'g Move) -> Self {
        Self { own_move: Some(def), author: None }
    }

    #[inline(always)]
    pub(crate) fn of_author(author: Option<Author>) -> Self {
        Self { own_move: None, author }
    }

    /// The monster whose trigger or hit it is, with its move.
    #[inline(always)]
    pub fn direct(self, source: UnitId) -> Author {
        Author { monster: source, by_move: self.own_move.map(|def| def.id) }
    }

    /// Whom it goes back to.
    #[inline(always)]
    pub fn first(self, source: UnitId) -> Author {
        self.author.unwrap_or(self.direct(source))
    }
}

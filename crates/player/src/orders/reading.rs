//! Finds what the names in a round's orders stand for, before the round is played.

use tiltyard_battle::engine::Lineup;
use tiltyard_game::ir::script::{AwaitedOrder, Orders, ScriptChoice, Tag};
use tiltyard_game::ir::suite::Assertion;
use tiltyard_game::ir::{Expr, Game, MoveId};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::{Setting, Span};

use crate::names::{self, Roster};

pub(super) struct MonsterOrders<'g> {
    pub monster: Tag,
    pub span: Span,
    /// Until it has come in.
    pub replaces: Option<Tag>,
    pub does: Vec<Setting<ScriptChoice>>,
    pub substitutions: Vec<Substitution<'g>>,
    pub has_acted: bool,
}

pub(super) struct Substitution<'g> {
    pub condition: Option<&'g Assertion>,
    pub awaited: Option<Awaited<'g>>,
    pub then: Setting<ScriptChoice>,
}

pub(super) struct Awaited<'g> {
    /// Without it, any enemy.
    pub monster: Option<Tag>,
    /// With none, any move.
    pub moves: Vec<MoveId>,
    pub target: Option<Tag>,
    pub condition: Option<&'g Expr>,
}

type Read<T> = Result<T, Box<Diagnostic>>;

fn fault(span: Span, message: String) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(Rule::IllegalChoice, span, message))
}

/// The game's orders. `lineups` are by team.
pub(super) fn read<'g>(game: &'g Game, lineups: &[Lineup<'g>; 2]) -> Read<Vec<MonsterOrders<'g>>> {
    let (reader, mut all) = (Reader { game, roster: Roster::of_lineups(game, lineups) }, Vec::new());
    for written in &game.orders {
        let orders = reader.orders(written)?;
        let is_rival = |other: &&MonsterOrders| {
            other.monster == orders.monster || (other.replaces.is_some() && other.replaces == orders.replaces)
        };
        if let Some(rival) = all.iter().find(is_rival) {
            let message = match orders.replaces.filter(|_| rival.monster != orders.monster) {
                Some(replaced) => format!("{replaced} is replaced twice"),
                None => format!("{} has orders twice", orders.monster),
            };
            return Err(Box::new(fault(orders.span, message).related(rival.span, "first here")));
        }
        all.push(orders);
    }
    Ok(all)
}

struct Reader<'g> {
    game: &'g Game,
    roster: Roster<'g>,
}

impl<'g> Reader<'g> {
    fn orders(&self, written: &'g Orders<Assertion>) -> Read<MonsterOrders<'g>> {
        // Of a monster and the one that it replaces, either may tell the team of the other.
        let hint = written.replaces.as_ref().and_then(|text| self.roster.find(&text.value, None).ok());
        let monster = self.monster(&written.monster, hint.map(|tag| tag.team))?;
        let replaces =
            written.replaces.as_ref().map(|text| match self.monster(text, Some(monster.team))? {
                tag if tag.team != monster.team || tag == monster => Err(fault(
                    text.span,
                    format!("{monster} can replace only another monster of its own team"),
                )),
                tag => Ok(tag),
            });
        let substitutions = written.substitutions.iter().map(|substitution| {
            if let Some(Setting { value: condition, span, .. }) = &substitution.condition {
                for tag in &condition.tags {
                    self.roster.find(&tag.to_string(), None).map_err(|why| fault(*span, why))?;
                }
            }
            Ok(Substitution {
                condition: substitution.condition.as_ref().map(|condition| &condition.value),
                awaited: substitution.awaited.as_ref().map(|awaited| self.awaited(awaited)).transpose()?,
                then: self.order(&substitution.then)?,
            })
        });
        Ok(MonsterOrders {
            monster,
            span: written.monster.span,
            replaces: replaces.transpose()?,
            does: written.does.iter().map(|order| self.order(order)).collect::<Read<_>>()?,
            substitutions: substitutions.collect::<Read<_>>()?,
            has_acted: false,
        })
    }

    fn monster(&self, text: &Setting<String>, team: Option<usize>) -> Read<Tag> {
        self.roster.find(&text.value, team).map_err(|why| fault(text.span, why))
    }

    fn awaited(&self, written: &'g AwaitedOrder<Assertion>) -> Read<Awaited<'g>> {
        let [monster, target] = [&written.monster, &written.target]
            .map(|text| text.as_ref().map(|text| self.monster(text, None)).transpose());
        let moves =
            written.moves.iter().map(|text| self.moves(&text.value).map_err(|why| fault(text.span, why)));
        Ok(Awaited {
            monster: monster?,
            moves: moves.collect::<Read<Vec<_>>>()?.concat(),
            target: target?,
            condition: written.condition.as_ref().map(|condition| &condition.value.expr),
        })
    }

    fn moves(&self, text: &str) -> Result<Vec<MoveId>, String> {
        let all = self.game.moves.iter().map(|def| (def.id, def.label));
        Some(names::entries(self.game, text, all.clone()))
            .filter(|moves| !moves.is_empty())
            .ok_or_else(|| names::unknown(self.game, "move", text, all.map(|(_, label)| label)))
    }

    /// Spelt out, and with no name that the game lacks.
    fn order(&self, written: &Setting<ScriptChoice>) -> Read<Setting<ScriptChoice>> {
        let order = self.spelt_out(written.value.clone());
        if let ScriptChoice::Move { id, parts, targets } = &order {
            let mut moves =
                parts.iter().chain([id].into_iter().filter(|id| !id.is_empty() || parts.is_empty()));
            let mut targets = targets.iter().filter(|_| !self.roster.awaits_summons());
            moves
                .try_for_each(|text| self.moves(text).map(drop))
                .and_then(|()| targets.try_for_each(|text| self.roster.find(text, None).map(drop)))
                .map_err(|why| fault(written.span, why))?;
        }
        Ok(Setting { value: order, ..*written })
    }

    /// Reads the forms that players write: `ONE + OTHER` for a combo, `PATTERN (PARTS)` as the text of a round names a
    /// derived move, and `STATUS` or `STATUS (MOVE)` for an action that a status is expected to take away.
    fn spelt_out(&self, order: ScriptChoice) -> ScriptChoice {
        let ScriptChoice::Move { id: text, parts, targets } = &order else { return order };
        if !parts.is_empty() || self.moves(text).is_ok() {
            return order;
        }
        let bracketed = text.trim().strip_suffix(')').and_then(|text| text.split_once('('));
        let (head, inner) = bracketed.map_or((text.trim(), None), |(head, inner)| (head.trim(), Some(inner)));
        let blocking = self.game.statuses.iter().filter(|status| status.block_move.is_some());
        let is_status = self.moves(head).is_err()
            && !names::entries(self.game, head, blocking.map(|status| ((), status.passive.label))).is_empty();
        let made = |id: &str, parts: Option<&str>| ScriptChoice::Move {
            id: id.trim().into(),
            parts: parts
                .into_iter()
                .flat_map(|parts| parts.split('+'))
                .map(|part| part.trim().into())
                .collect(),
            targets: targets.clone(),
        };
        match inner {
            Some(inner) if is_status && inner.contains('+') => made("", Some(inner)),
            Some(inner) if is_status => made(inner, None),
            None if is_status => ScriptChoice::Pass,
            Some(_) => made(head, inner),
            None if head.contains('+') => made("", Some(head)),
            None => made(head, None),
        }
    }
}

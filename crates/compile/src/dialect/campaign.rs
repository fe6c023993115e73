//! Reads a campaign.

use tiltyard_game::ir::lists::Among;
use tiltyard_game::vocabulary::keys::{campaign, campaign_step, carry, interlude, rest, weighted_team};
use tiltyard_game::vocabulary::{Holder, Key, Site};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::json::{Node, Value as Json};

use super::bakemon::top_level;
use super::reader::{Object, Reader};
use crate::ast::campaign::{Campaign, Carry, Interlude, Rest, Step};
use crate::ast::{MaybeExt, Name};

pub(super) fn read(reader: &mut Reader, root: &Node, stem: &str) -> Campaign {
    reader.site = Site::of(Holder::Game);
    let read = top_level(reader, root, campaign::BLOCK.what, |file| {
        file.get::<i32>(&campaign::VERSION);
        file.get::<String>(&campaign::DESCRIPTION);
        let steps = file.find(&campaign::ENCOUNTERS).map(|list| {
            file.reader.require_some(list, "a campaign needs at least one encounter");
            file.objects(&campaign::ENCOUNTERS, a_step)
        });
        (
            file.get(&campaign::NAME),
            file.get(&campaign::PARTY),
            file.section(&campaign::CARRY, what_carries),
            file.section(&campaign::BETWEEN, an_interlude),
            steps.unwrap_or_default(),
        )
    });
    let (name, party, carry, between, steps) = read.unwrap_or_default();
    Campaign { span: root.span, stem: stem.into(), name, party, carry, between, steps }
}

fn a_step(object: &mut Object) -> Step {
    use campaign_step::*;
    let team: Option<Name> = object.get(&TEAM);
    let rows = object.objects(&ONE_OF, |row| {
        let weight = row.get(&weighted_team::WEIGHT).value();
        row.get(&weighted_team::TEAM).zip(weight)
    });
    let is_whole = rows.iter().all(Option::is_some);
    let table: Vec<_> =
        team.clone().map(|team| (team, 1.0)).into_iter().chain(rows.into_iter().flatten()).collect();
    match object.key_span(ONE_OF.name).filter(|_| object.is_given(&ONE_OF)) {
        Some(key) if let Some(team) = team => {
            let both =
                Diagnostic::new(Rule::ConflictingKeys, key, "an encounter has `team` or `oneOf`, not both");
            object.reader.diagnostics.push(both.related(team.with_key(), "the other is here"));
        }
        Some(key) if is_whole && table.iter().all(|&(_, weight)| weight == 0.0) => {
            let message = "`oneOf` needs a team whose `weight` is above 0";
            object.reader.diagnostics.push(Diagnostic::new(Rule::EmptyList, key, message));
        }
        None if !object.is_given(&TEAM) || object.has_text(&TEAM) && team.is_none() => {
            let message = "an encounter must have `team` or `oneOf`";
            let missing = Diagnostic::new(Rule::MissingKey, object.span.opening(), message);
            object.report_unless_damaged(missing.label("this has none"));
        }
        _ => {}
    }
    Step {
        name: object.get(&NAME),
        table,
        after: object.section(&AFTER, an_interlude),
        after_key: object.key_span(AFTER.name),
    }
}

fn what_carries(object: &mut Object) -> Carry {
    use carry::*;
    Carry {
        hp: object.get(&HP),
        fainting: object.get(&FAINTING),
        pp: object.get(&PP),
        resources: all_or_some(object, &RESOURCES),
        statuses: all_or_some(object, &STATUSES),
        items: object.get(&ITEMS),
        bag: object.get(&BAG),
    }
}

fn an_interlude(object: &mut Object) -> Interlude {
    use interlude::*;
    Interlude {
        levels: object.get(&LEVELS),
        rewards: object.find(&REWARDS).map(|map| object.reader.map(map)),
        rest: object.child(&REST, |object| Rest {
            hp: object.get(&rest::HP),
            revive: object.get(&rest::REVIVE),
            pp: object.get(&rest::PP),
            resources: object.map(&rest::RESOURCES),
            cure: object.get(&rest::CURE),
        }),
        usable: all_or_some(object, &USE),
        list: object.get(&LIST),
    }
}

/// `true`, `false` or a list of ids.
fn all_or_some(object: &mut Object, key: &'static Key) -> Option<Among<Name>> {
    let item = object.find(key)?;
    Some(match item.node.value {
        Json::Bool(true) => Among::Any,
        Json::Bool(false) => Among::These(Vec::new()),
        _ => Among::These(object.list(key)),
    })
}

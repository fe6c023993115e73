//! What can come into play, starting from some entries.

use std::collections::HashSet;

use tiltyard_game::vocabulary::{Kind, effect};

use super::Context;
use crate::ast::{Entry, Name, Passive, Setup, Trigger};

/// An entry, by its kind and its position.
pub type Place = (Kind, usize);

pub const KINDS: [Kind; 5] = [Kind::Move, Kind::Ability, Kind::Item, Kind::Status, Kind::Field];

/// The entry and its triggers, or `None` past the end of its list.
pub fn entry(setup: &Setup, (kind, at): Place) -> Option<(&Entry, &[Trigger])> {
    match kind {
        Kind::Move => setup.moves.get(at).map(|a_move| (&a_move.entry, &a_move.triggers[..])),
        _ => passive(setup, (kind, at)).map(|passive| (&passive.entry, &passive.triggers[..])),
    }
}

fn passive(setup: &Setup, (kind, at): Place) -> Option<&Passive> {
    match kind {
        Kind::Ability => setup.abilities.get(at),
        Kind::Item => setup.items.get(at),
        Kind::Status => setup.statuses.get(at).map(|status| &status.passive),
        Kind::Field => setup.fields.get(at).map(|field| &field.passive),
        _ => None,
    }
}

pub fn all_places(setup: &Setup) -> impl Iterator<Item = Place> {
    KINDS.into_iter().flat_map(move |kind| {
        (0..).map(move |at| (kind, at)).take_while(|&place| entry(setup, place).is_some())
    })
}

pub fn places<'n>(
    cx: &Context,
    kind: Kind,
    names: impl IntoIterator<Item = &'n Name>,
) -> impl Iterator<Item = Place> {
    names.into_iter().filter_map(move |name| Some((kind, cx.symbols.find(kind, &name.value)?)))
}

/// The statuses, fields and moves that an entry's effects bring into play.
pub fn brought_by(cx: &Context, place: Place) -> impl Iterator<Item = Place> {
    let triggers = entry(cx.setup, place).map_or(&[][..], |(_, triggers)| triggers);
    let effects = || triggers.iter().flat_map(Trigger::all_effects);
    let summons = effects().filter_map(|(effect, _)| {
        cx.rules()?.summons.get(cx.symbols.find_name(Kind::Summon, &effect.get(&effect::SUMMON))?)
    });
    let grants = passive(cx.setup, place)
        .into_iter()
        .flat_map(|passive| &passive.grants)
        .flat_map(|grant| &grant.status);
    let others = places(cx, Kind::Move, summons.flat_map(|summon| &summon.moves)).chain(places(
        cx,
        Kind::Status,
        grants,
    ));
    others.chain(effects().filter_map(|(effect, _)| {
        let (kind, key) = effect.kind.value.facts().brings?;
        Some((kind, cx.symbols.find_name(kind, &effect.get(key))?))
    }))
}

/// The places given, and all that `next` leads to from them.
pub fn closure<Next: IntoIterator<Item = Place>>(
    mut waiting: Vec<Place>,
    next: impl Fn(Place) -> Next,
) -> HashSet<Place> {
    let mut reached = HashSet::new();
    while let Some(place) = waiting.pop() {
        if reached.insert(place) {
            waiting.extend(next(place));
        }
    }
    reached
}

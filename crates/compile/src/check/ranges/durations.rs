//! The turns that each status and each field can have left, from every way in which it is given.

use tiltyard_game::vocabulary::{Kind, StatusKind, effect};

use super::Interval;
use crate::ast::{FormulaId, MaybeExt, Setup};
use crate::check::Symbols;

/// For the statuses and for the fields. One that is permanent has 0 left; any other has at least 1 while it lasts.
pub fn turns_left(
    setup: &Setup,
    symbols: &Symbols,
    range_of: impl Fn(FormulaId) -> Interval,
) -> [Vec<Interval>; 2] {
    let permanent = Interval::exactly(0.0);
    let turns = |duration: Option<FormulaId>| {
        duration.map(&range_of).map_or(permanent, |range| {
            Interval::wholes(range.low.clamp(0.0, 1.0).floor(), range.high.floor().max(0.0))
        })
    };
    let mut statuses: Vec<_> =
        setup.statuses.iter().map(|status| turns(status.lasting.duration.value())).collect();
    let mut fields: Vec<_> = setup.fields.iter().map(|field| turns(field.lasting.duration.value())).collect();
    let mut widen = |kind, name, by| {
        if let Some(at) = symbols.find_name(kind, &name) {
            let known = if kind == Kind::Status { &mut statuses[at] } else { &mut fields[at] };
            *known = known.hull(by);
        }
    };
    for of in setup.effects() {
        if let (Some((kind @ (Kind::Status | Kind::Field), key)), Some(duration)) =
            (of.kind.value.facts().brings, of.get(&effect::DURATION).value())
        {
            widen(kind, of.get(key), turns(Some(duration)));
        }
    }
    let attachments =
        setup.statuses.iter().filter(|status| status.kind.value() == Some(StatusKind::Attachment));
    let granted = setup.passives().flat_map(|passive| &passive.grants).map(|grant| &grant.status);
    for name in granted.chain(attachments.map(|status| &status.passive.entry.id)) {
        widen(Kind::Status, name.clone(), permanent);
    }
    for field in setup.fields.iter().filter(|field| field.selectable.value() == Some(true)) {
        widen(Kind::Field, field.passive.entry.id.clone(), permanent);
    }
    for start in setup.start_fields() {
        widen(Kind::Field, start.field.clone(), turns(start.duration.value()).hull(permanent));
    }
    [statuses, fields]
}

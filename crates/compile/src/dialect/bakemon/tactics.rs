//! Reads boards, summons, grants and forms.

use tiltyard_game::vocabulary::{Key, Kind, keys};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::Setting;

use super::entry;
use crate::ast::{Board, Form, Grant, Maybe, MaybeExt, Pattern, PerStack, StatBonus, Summon, Unlock};
use crate::dialect::reader::Object;

pub fn board(object: &mut Object) -> Board {
    Board { columns: object.get(&keys::board::COLUMNS), rows: object.get(&keys::board::ROWS) }
}

pub fn pattern(object: &mut Object) -> Pattern {
    use keys::splash_pattern::*;
    let splash = object
        .each(&SPLASH, |reader, walk| reader.items(walk)?.map(|step| reader.scalar(step).value()).collect());
    Pattern { entry: entry(object, Kind::Pattern, &ID, None), splash }
}

pub fn summon(object: &mut Object) -> Summon {
    use keys::summon::*;
    Summon {
        entry: entry(object, Kind::Summon, &ID, Some(&NAME)),
        types: object.list(&TYPES),
        stats: object.map(&STATS),
        moves: object.list(&MOVES),
        lasts: object.get(&LASTS),
        bound: object.get(&BOUND),
    }
}

pub fn grant(object: &mut Object) -> Grant {
    use keys::grant::*;
    Grant {
        span: object.span,
        status: object.get(&STATUS),
        stacks: object.get(&STACKS),
        amount: object.get(&AMOUNT),
        condition: object.get(&IF),
        gate: object.get(&WHILE),
    }
}

pub fn per_stack(object: &mut Object) -> PerStack {
    PerStack { usage: object.get(&keys::per_stack::AS), amount: object.get(&keys::per_stack::AMOUNT) }
}

pub fn bonuses(object: &mut Object, key: &'static Key) -> Vec<StatBonus> {
    use keys::stat_bonus::*;
    object.objects_by_id(key, |stat, object| StatBonus {
        stat,
        flat: object.get(&FLAT),
        share: object.get(&SHARE),
    })
}

pub fn form(object: &mut Object) -> Form {
    use keys::form::*;
    Form {
        name: object.get(&NAME),
        min_level: object.get(&MIN_LEVEL),
        after: object.get(&AFTER),
        base_stats: object.map(&BASE_STATS),
        peak_stats: object.map(&PEAK_STATS),
    }
}

pub fn unlocks(object: &mut Object, key: &'static Key) -> Vec<Unlock> {
    use keys::unlock::*;
    object.objects_by_id(key, |id, object| Unlock {
        id,
        level: object.get(&LEVEL),
        forms: object.list(&FORMS),
    })
}

/// A column and a row, in a list.
pub fn slot(object: &mut Object, key: &'static Key) -> Maybe<[i32; 2]> {
    let list = object.find(key)?;
    let numbers: Vec<i32> =
        object.reader.items(list)?.map(|item| object.reader.scalar(item).value()).collect::<Option<_>>()?;
    let value = numbers.try_into().map_err(|_| {
        object.reader.diagnostics.push(Diagnostic::new(
            Rule::WrongType,
            list.node.span,
            "a slot is a column and a row, as in `[2, 1]`",
        ));
    });
    Some(Setting { value: value.ok()?, span: list.node.span, key: list.key })
}

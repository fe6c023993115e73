//! Reads boards, summons, grants and forms.

use tiltyard_game::vocabulary::{Key, Kind, keys};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::Setting;

use super::entry;
use crate::ast::{Board, Form, Grant, Maybe, MaybeExt, Pattern, PerStack, StatBonus, Summon, Unlock};
use crate::dialect::reader::Object;

pub fn board(it: &mut Object) -> Board {
    Board { columns: it.get(&keys::board::COLUMNS), rows: it.get(&keys::board::ROWS) }
}

pub fn pattern(it: &mut Object) -> Pattern {
    use keys::splash_pattern::*;
    let splash = it
        .each(&SPLASH, |reader, walk| reader.items(walk)?.map(|step| reader.scalar(step).value()).collect());
    Pattern { entry: entry(it, Kind::Pattern, &ID, None), splash }
}

pub fn summon(it: &mut Object) -> Summon {
    use keys::summon::*;
    Summon {
        entry: entry(it, Kind::Summon, &ID, Some(&NAME)),
        types: it.list(&TYPES),
        stats: it.map(&STATS),
        moves: it.list(&MOVES),
        lasts: it.get(&LASTS),
        bound: it.get(&BOUND),
    }
}

pub fn grant(it: &mut Object) -> Grant {
    use keys::grant::*;
    Grant {
        span: it.span,
        status: it.get(&STATUS),
        stacks: it.get(&STACKS),
        amount: it.get(&AMOUNT),
        condition: it.get(&IF),
        gate: it.get(&WHILE),
    }
}

pub fn per_stack(it: &mut Object) -> PerStack {
    PerStack { usage: it.get(&keys::per_stack::AS), amount: it.get(&keys::per_stack::AMOUNT) }
}

pub fn bonuses(it: &mut Object, key: &'static Key) -> Vec<StatBonus> {
    use keys::stat_bonus::*;
    it.objects_by_id(key, |stat, it| StatBonus { stat, flat: it.get(&FLAT), share: it.get(&SHARE) })
}

pub fn form(it: &mut Object) -> Form {
    use keys::form::*;
    Form {
        name: it.get(&NAME),
        min_level: it.get(&MIN_LEVEL),
        after: it.get(&AFTER),
        base_stats: it.map(&BASE_STATS),
        peak_stats: it.map(&PEAK_STATS),
    }
}

pub fn unlocks(it: &mut Object, key: &'static Key) -> Vec<Unlock> {
    use keys::unlock::*;
    it.objects_by_id(key, |id, it| Unlock { id, level: it.get(&LEVEL), forms: it.list(&FORMS) })
}

/// A column and a row, in a list.
pub fn slot(it: &mut Object, key: &'static Key) -> Maybe<[i32; 2]> {
    let list = it.find(key)?;
    let numbers: Vec<i32> =
        it.reader.items(list)?.map(|item| it.reader.scalar(item).value()).collect::<Option<_>>()?;
    let value = numbers.try_into().map_err(|_| {
        it.reader.diagnostics.push(Diagnostic::new(
            Rule::WrongType,
            list.node.span,
            "a slot is a column and a row, as in `[2, 1]`",
        ));
    });
    Some(Setting { value: value.ok()?, span: list.node.span, key: list.key })
}

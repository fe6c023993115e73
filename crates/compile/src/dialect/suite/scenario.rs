//! Reads a scenario.

use tiltyard_game::ir::script::{ScriptChoice, Tag};
use tiltyard_game::ir::suite::{FixedRolls, Pattern};
use tiltyard_game::vocabulary::keys::{actor, dice, given_field, given_status, pattern, scenario};
use tiltyard_game::vocabulary::{Key, LogEvent, Shape, Word};
use tiltyard_syntax::diagnostic::{listed, quoted};
use tiltyard_syntax::source::Setting;

use super::invalid;
use crate::ast::suite::{Actor, Given, Scenario};
use crate::ast::{FromValue, Maybe, MaybeExt, Member, Name, Value};
use crate::dialect::bakemon::tactics;
use crate::dialect::reader::{Item, Object, Reader};
use crate::dialect::script;

pub fn read(it: &mut Object) -> Scenario {
    use scenario::*;
    let mut tags = Vec::new();
    let teams = [&A, &B].map(|key| it.some(key, |reader, item| an_actor(reader, item, &mut tags)));
    let fields = it.some(&FIELDS, |reader, item| {
        use given_field::*;
        given(reader, item, [&FIELD, &STACKS, &TURNS, &SOURCE], Some(&SIDE), &mut tags)
    });
    let [happens, never] = [&HAPPENS, &NEVER].map(|key| {
        it.some(key, |reader, item| {
            reader.object(item.node, pattern::BLOCK.what, |it| a_pattern(it, &mut tags))?
        })
    });
    let (rolls, hit_type) = it.section(&DICE, |it| (rolls(it), it.get(&dice::HIT_TYPE)));
    Scenario {
        span: it.span,
        name: it.get(&NAME),
        active: it.get(&ACTIVE),
        seed: it.get(&SEED),
        start_turn: it.get(&START_TURN),
        turns: it.get(&TURNS),
        expect: it.some(&EXPECT, |reader, item| reader.scalar(item)),
        teams,
        fields,
        rolls,
        hit_type,
        happens,
        never,
        tags,
    }
}

/// Reads a tag, and adds it to those that must name a monster.
fn tag(reader: &mut Reader, text: &Name, tags: &mut Vec<Setting<Tag>>) -> Option<Tag> {
    let found = Tag::parse(&text.value);
    match found {
        Some(value) => tags.push(Setting { value, span: text.span, key: text.key }),
        None => invalid(
            reader,
            text.span,
            format!("{} is no tag; write one like `A1` or `B2`", quoted(&text.value)),
        ),
    }
    found
}

fn an_actor(reader: &mut Reader, item: Item, tags: &mut Vec<Setting<Tag>>) -> Option<Actor> {
    if let Shape::Block(block) = item.shape {
        return reader.object(item.node, block.what, |it| actor_keys(it, tags));
    }
    let (species, mut bare) =
        (reader.scalar(item)?, reader.absent(item.node.span, |it| actor_keys(it, tags)));
    bare.member.species = Some(species);
    Some(bare)
}

fn actor_keys(it: &mut Object, tags: &mut Vec<Setting<Tag>>) -> Actor {
    use actor::*;
    let does = it.some(&DOES, |reader, item| a_step(reader, item, tags));
    let mut moves = it.list(&MOVES);
    if !it.is_given(&MOVES) {
        let mut seen = std::collections::HashSet::new();
        for step in &does {
            let ScriptChoice::Move { id, parts, .. } = &step.value else { continue };
            let fresh = parts.iter().chain([id]).filter(|id| !id.is_empty() && seen.insert(*id));
            moves.extend(fresh.map(|id| Setting { value: id.clone(), span: step.span, key: None }));
        }
    }
    let member = Member {
        span: it.span,
        species: it.get(&SPECIES),
        nickname: it.get(&NICKNAME),
        level: it.get(&LEVEL),
        ability: it.get(&ABILITY),
        item: it.get(&ITEM),
        attachment: it.get(&ATTACHMENT),
        moves,
        points: it.map(&POINTS),
        form: it.get(&FORM),
        slot: tactics::slot(it, &PLACE),
    };
    Actor {
        member,
        hp: it.get(&HP),
        hp_percent: at_most(it.get(&HP_PERCENT), 100.0, it.reader),
        shield: it.get(&SHIELD),
        gauge: at_most(it.get(&GAUGE), 100.0, it.reader),
        resources: it.map(&RESOURCES),
        stages: it.map(&STAGES),
        statuses: it.some(&STATUSES, |reader, item| {
            use given_status::*;
            given(reader, item, [&STATUS, &STACKS, &TURNS, &SOURCE], None, tags)
        }),
        pp: it.map(&PP),
        cooldowns: it.map(&COOLDOWNS),
        does,
    }
}

fn at_most(number: Maybe<f64>, most: f64, reader: &mut Reader) -> Maybe<f64> {
    number.inspect(|it| {
        if it.value > most {
            invalid(reader, it.span, format!("this is from 0 to {most}"));
        }
    })
}

/// Its tags are put in full, as `B1` for `b`.
fn a_step(reader: &mut Reader, item: Item, tags: &mut Vec<Setting<Tag>>) -> Maybe<ScriptChoice> {
    let mut step = script::a_step(reader, item)?;
    if let ScriptChoice::Move { target: Some(text), .. }
    | ScriptChoice::Switch(text)
    | ScriptChoice::Send(text) = &mut step.value
    {
        *text = tag(reader, &Setting { value: text.clone(), span: step.span, key: None }, tags)?.to_string();
    }
    Some(step)
}

fn given(
    reader: &mut Reader,
    item: Item,
    [id, stacks, turns, source]: [&'static Key; 4],
    side: Option<&'static Key>,
    tags: &mut Vec<Setting<Tag>>,
) -> Option<Given> {
    let is_status = side.is_none();
    let mut read = |it: &mut Object, named: Option<Name>| {
        let source = it.get(source).and_then(|text| tag(it.reader, &text, tags));
        let (stacks, turns, side) = (it.get(stacks), it.get(turns), side.and_then(|key| it.get(key)));
        // Only a field has a side, and only a status a counter.
        let counter = is_status.then(|| it.get(&given_status::COUNTER)).flatten();
        Some(Given { id: named.or_else(|| it.get(id))?, stacks, turns, counter, source, side })
    };
    if let Shape::Block(block) = item.shape {
        return reader.object(item.node, block.what, |it| read(it, None))?;
    }
    let named = reader.scalar(item)?;
    reader.absent(item.node.span, |it| read(it, Some(named)))
}

fn rolls(it: &mut Object) -> FixedRolls {
    // In each list of words, these are in order from 0 to 1, and `random` is last.
    let mut load = |key: &'static Key, words: &[f64]| {
        let mut values = it.some(key, |reader, item| reader.scalar::<Value>(item));
        values.extend((!it.is_given(key)).then(|| it.get(key)).flatten());
        let each = values.into_iter().map(|written| match written.value {
            Value::Word(at) => words.get(at).copied(),
            Value::Bool(happens) => Some(if happens { 0.0 } else { 1.0 }),
            _ => at_most(FromValue::from_setting(written), 1.0, it.reader).value(),
        });
        each.collect()
    };
    let [hit, crit, chance, tie, target] =
        [&dice::HIT, &dice::CRIT, &dice::CHANCE, &dice::TIE, &dice::TARGET].map(|key| load(key, &[0.0, 1.0]));
    FixedRolls { hit, crit, chance, tie, target, roll: load(&dice::ROLL, &[0.0, 0.5, 1.0]) }
}

fn a_pattern(it: &mut Object, tags: &mut Vec<Setting<Tag>>) -> Option<Pattern> {
    use pattern::*;
    let (event, times, mut keys) = (it.get::<LogEvent>(&EVENT), it.get(&TIMES), Vec::new());
    let is = |key: &Key, among: &[&Key]| among.iter().any(|it| it.name == key.name);
    for &key in BLOCK.keys.iter().filter(|key| !is(key, &[&EVENT, &TIMES])) {
        let (Some(written), Some(event)) = (it.get::<Value>(key), event.value()) else { continue };
        if !is(key, &[&TURN, &TEXT]) && !event.keys().contains(&key.name) {
            let known: Vec<_> =
                BLOCK.keys.iter().map(|it| it.name).filter(|it| event.keys().contains(it)).collect();
            let message = format!(
                "a `{}` event has no `{}`; its own keys are: {}",
                event.text(),
                key.name,
                listed(known)
            );
            invalid(it.reader, written.with_key(), message);
        }
        let (span, text) = (written.span, String::from_setting(written.clone()));
        let value = match (written.value, text) {
            (_, Some(text)) if is(key, &[&MONSTER, &SOURCE, &ACTOR]) => {
                tag(it.reader, &text, tags).map(|it| it.to_string()).into()
            }
            (_, Some(text)) if is(key, &[&SIDE, &WINNER]) => {
                if !matches!(&*text.value, "A" | "B") {
                    invalid(it.reader, span, "a team is `A` or `B`");
                }
                text.value.into()
            }
            (Value::Integer(number), _) => number.into(),
            (Value::Number(number), _) => number.into(),
            (_, text) => text.map(|it| it.value).into(),
        };
        keys.push((key.name, Setting { value, span, key: written.key }));
    }
    Some(Pattern { span: it.span, event: event?.value, keys, times })
}

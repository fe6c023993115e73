//! Reads a scenario.

use tiltyard_game::ir::script::{ScriptChoice, Tag};
use tiltyard_game::ir::suite::{FixedRolls, Pattern};
use tiltyard_game::vocabulary::keys::{self, actor, dice, given_field, given_status, pattern, scenario};
use tiltyard_game::vocabulary::{Key, LogEvent, Shape, Word};
use tiltyard_syntax::diagnostic::{listed, quoted};
use tiltyard_syntax::source::Setting;

use super::invalid;
use crate::ast::suite::{Actor, Given, Scenario};
use crate::ast::{FromValue, Maybe, MaybeExt, Member, Name, Value};
use crate::dialect::bakemon::{rulesets, tactics};
use crate::dialect::reader::{Item, Object, Reader};
use crate::dialect::script;

pub fn read(object: &mut Object) -> Scenario {
    use scenario::*;
    let mut tags = Vec::new();
    let teams = [&A, &B].map(|key| object.some(key, |reader, item| an_actor(reader, item, &mut tags)));
    let fields = object.some(&FIELDS, |reader, item| {
        use given_field::*;
        given(reader, item, [&FIELD, &STACKS, &TURNS, &SOURCE], Some(&SIDE), &mut tags)
    });
    let [happens, never] = [&HAPPENS, &NEVER].map(|key| {
        object.some(key, |reader, item| {
            reader.object(item.node, pattern::BLOCK.what, |object| a_pattern(object, &mut tags))?
        })
    });
    let (rolls, hit_type) = object.section(&DICE, |object| (rolls(object), object.get(&dice::HIT_TYPE)));
    Scenario {
        span: object.span,
        name: object.get(&NAME),
        ruleset: rulesets::named(object, &RULESET),
        active: object.get(&ACTIVE),
        encounter: object.get(&ENCOUNTER),
        bags: object.section(&BAGS, |object| [&keys::bags::A, &keys::bags::B].map(|key| object.map(key))),
        seed: object.get(&SEED),
        start_turn: object.get(&START_TURN),
        turns: object.get(&TURNS),
        expect: object.some(&EXPECT, |reader, item| reader.scalar(item)),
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
        return reader.object(item.node, block.what, |object| actor_keys(object, tags));
    }
    let (species, mut bare) =
        (reader.scalar(item)?, reader.absent(item.node.span, |object| actor_keys(object, tags)));
    bare.member.species = Some(species);
    Some(bare)
}

fn actor_keys(object: &mut Object, tags: &mut Vec<Setting<Tag>>) -> Actor {
    use actor::*;
    let does = object.some(&DOES, |reader, item| a_step(reader, item, tags));
    let mut moves = object.list(&MOVES);
    if !object.is_given(&MOVES) {
        let mut seen = std::collections::HashSet::new();
        for step in &does {
            let ScriptChoice::Move { id, parts, .. } = &step.value else { continue };
            let fresh = parts.iter().chain([id]).filter(|id| !id.is_empty() && seen.insert(*id));
            moves.extend(fresh.map(|id| Setting { value: id.clone(), span: step.span, key: None }));
        }
    }
    let member = Member {
        span: object.span,
        species: object.get(&SPECIES),
        nickname: object.get(&NICKNAME),
        level: object.get(&LEVEL),
        ability: object.get(&ABILITY),
        item: object.get(&ITEM),
        attachment: object.get(&ATTACHMENT),
        list: None,
        moves,
        points: object.map(&POINTS),
        stats: Vec::new(),
        form: object.get(&FORM),
        slot: tactics::slot(object, &PLACE),
    };
    Actor {
        member,
        hp: object.get(&HP),
        hp_percent: at_most(object.get(&HP_PERCENT), 100.0, object.reader),
        shield: object.get(&SHIELD),
        gauge: at_most(object.get(&GAUGE), 100.0, object.reader),
        resources: object.map(&RESOURCES),
        stages: object.map(&STAGES),
        statuses: object.some(&STATUSES, |reader, item| {
            use given_status::*;
            given(reader, item, [&STATUS, &STACKS, &TURNS, &SOURCE], None, tags)
        }),
        pp: object.map(&PP),
        cooldowns: object.map(&COOLDOWNS),
        does,
    }
}

fn at_most(number: Maybe<f64>, most: f64, reader: &mut Reader) -> Maybe<f64> {
    number.inspect(|setting| {
        if setting.value > most {
            invalid(reader, setting.span, format!("this is from 0 to {most}"));
        }
    })
}

/// Its tags are put in full, as `B1` for `b`.
fn a_step(reader: &mut Reader, item: Item, tags: &mut Vec<Setting<Tag>>) -> Maybe<ScriptChoice> {
    let mut step = script::a_step(reader, item)?;
    let named = match &mut step.value {
        ScriptChoice::Move { targets, .. } => &mut targets[..],
        ScriptChoice::Switch(text) | ScriptChoice::Send(text) => std::slice::from_mut(text),
        ScriptChoice::Pass => &mut [],
    };
    for text in named {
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
    let mut read = |object: &mut Object, named: Option<Name>| {
        let source = object.get(source).and_then(|text| tag(object.reader, &text, tags));
        let (stacks, turns, side) =
            (object.get(stacks), object.get(turns), side.and_then(|key| object.get(key)));
        // Only a field has a side, and only a status a counter.
        let counter = is_status.then(|| object.get(&given_status::COUNTER)).flatten();
        Some(Given { id: named.or_else(|| object.get(id))?, stacks, turns, counter, source, side })
    };
    if let Shape::Block(block) = item.shape {
        return reader.object(item.node, block.what, |object| read(object, None))?;
    }
    let named = reader.scalar(item)?;
    reader.absent(item.node.span, |object| read(object, Some(named)))
}

fn rolls(object: &mut Object) -> FixedRolls {
    // In each list of words, these are in order from 0 to 1, and `random` is last.
    let mut load = |key: &'static Key, words: &[f64]| {
        let mut values = object.some(key, |reader, item| reader.scalar::<Value>(item));
        values.extend((!object.is_given(key)).then(|| object.get(key)).flatten());
        let each = values.into_iter().map(|written| match written.value {
            Value::Word(at) => words.get(at).copied(),
            Value::Bool(happens) => Some(if happens { 0.0 } else { 1.0 }),
            _ => at_most(FromValue::from_setting(written), 1.0, object.reader).value(),
        });
        each.collect()
    };
    let [hit, crit, chance, tie, target] =
        [&dice::HIT, &dice::CRIT, &dice::CHANCE, &dice::TIE, &dice::TARGET].map(|key| load(key, &[0.0, 1.0]));
    FixedRolls { hit, crit, chance, tie, target, roll: load(&dice::ROLL, &[0.0, 0.5, 1.0]) }
}

fn a_pattern(object: &mut Object, tags: &mut Vec<Setting<Tag>>) -> Option<Pattern> {
    use pattern::*;
    let (event, times, mut keys) = (object.get::<LogEvent>(&EVENT), object.get(&TIMES), Vec::new());
    let is = |key: &Key, among: &[&Key]| among.iter().any(|other| other.name == key.name);
    for &key in BLOCK.keys.iter().filter(|key| !is(key, &[&EVENT, &TIMES])) {
        let (Some(written), Some(event)) = (object.get::<Value>(key), event.value()) else { continue };
        if !is(key, &[&TURN, &TEXT]) && !event.keys().contains(&key.name) {
            let known: Vec<_> =
                BLOCK.keys.iter().map(|key| key.name).filter(|name| event.keys().contains(name)).collect();
            let message = format!(
                "a `{}` event has no `{}`; its own keys are: {}",
                event.text(),
                key.name,
                listed(known)
            );
            invalid(object.reader, written.with_key(), message);
        }
        let (span, text) = (written.span, String::from_setting(written.clone()));
        let value = match (written.value, text) {
            (_, Some(text)) if is(key, &[&MONSTER, &SOURCE, &ACTOR]) => {
                tag(object.reader, &text, tags).map(|tag| tag.to_string()).into()
            }
            (_, Some(text)) if is(key, &[&SIDE, &WINNER]) => {
                if !matches!(&*text.value, "A" | "B") {
                    invalid(object.reader, span, "a team is `A` or `B`");
                }
                text.value.into()
            }
            (Value::Integer(number), _) => number.into(),
            (Value::Number(number), _) => number.into(),
            (_, text) => text.map(|text| text.value).into(),
        };
        keys.push((key.name, Setting { value, span, key: written.key }));
    }
    Some(Pattern { span: object.span, event: event?.value, keys, times })
}

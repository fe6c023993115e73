//! Reads monsters, moves and abilities. A fault in a block costs only that block; one outside is an error.

use tiltyard_game::vocabulary::Key;
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Fix, Rule};
use tiltyard_syntax::json::{Member, Node, Value as Json};
use tiltyard_syntax::source::Setting;

use super::findings::{Skip, idle, skip};
use super::game_data::GameData;
use super::model::{Ability, Block, Monster, Move, Reaction, Test, When};
use super::read_block::{a_block, extra_chance};
use super::{meaning, units};
use crate::ast::{MaybeExt, Name};
use crate::dialect::pictuary::vocabulary::{
    Category, TriggerEvent, ability, base_stats, extra, monster, moves, trigger,
};
use crate::dialect::reader::{Object, Reader};

pub fn a_monster(object: &mut Object, game_data: &GameData) -> Option<Monster> {
    use monster::*;
    let (name, description, tier) = (object.get(&NAME), object.get(&DESCRIPTION), object.get(&TIER));
    let types: [Option<Name>; 2] = [object.get(&PRIMARY_TYPE), object.get(&SECONDARY_TYPE)];
    let mut types: Vec<_> =
        types.iter().flatten().map(|name| game_data.element(name, object.reader.diagnostics)).collect();
    types.dedup();
    let stats = object.child(&BASE_STATS, |object| {
        let stats: Vec<_> =
            base_stats::BLOCK.keys.iter().map(|key| Some((key.name, object.get(key)?))).collect();
        stats.into_iter().collect::<Option<_>>()
    });
    let stats_key = stats.as_ref().and_then(|_| object.find(&BASE_STATS)?.key);
    let factors = object
        .get(&NATURE)
        .map(|name| game_data.nature(&name, object.reader.diagnostics))
        .unwrap_or_default();
    let ability = object.child(&SPECIAL_ABILITY, |object| an_ability(object, game_data)).flatten();
    let pool = object.find(&MOVEPOOL)?;
    object.reader.require_some(pool, "a monster needs at least one move");
    let moves = object
        .reader
        .items(pool)?
        .filter_map(|item| object.reader.object(item.node, "a move", |object| a_move(object, game_data))?)
        .collect();
    Some(Monster {
        span: object.span,
        name: name?,
        description,
        tier,
        types,
        stats: stats??,
        stats_key: stats_key?,
        factors,
        ability,
        moves,
    })
}

pub fn a_move(object: &mut Object, game_data: &GameData) -> Option<Move> {
    use moves::*;
    let (name, description, category, flags) =
        (object.get(&NAME), object.get(&DESCRIPTION), object.get::<Category>(&CATEGORY), object.list(&FLAGS));
    let (power, pp, priority, hits) =
        (object.get::<f64>(&POWER), object.get(&PP), object.get(&PRIORITY), object.get(&extra::HITS));
    let accuracy = object
        .get(&ACCURACY)
        .map(|written| Setting { value: units::odds(object.reader, written), ..written });
    let element = object.get::<String>(&TYPE).map(|name| game_data.element(&name, object.reader.diagnostics));
    let (blocks, is_whole) = blocks(object, &EFFECTS, game_data);
    let text = object.reader.sources[object.span.file].text();
    let list_opening =
        object.find(&EFFECTS).map(|list| list.node.span.opening()).filter(|span| &text[span.range()] == "[");
    let power = power?;
    let mut a_move = Move {
        span: object.span,
        name: name?,
        description,
        element,
        category: category.value().unwrap_or(if power.value > 0.0 {
            Category::Physical
        } else {
            Category::Status
        }),
        category_span: category.map(|written| written.span),
        power,
        accuracy: accuracy?,
        pp: pp.value()?,
        priority: priority?,
        flags,
        hits,
        blocks,
        list_opening,
        is_whole,
    };
    meaning::settle_move(&mut a_move, object.reader.diagnostics);
    Some(a_move)
}

pub fn an_ability(object: &mut Object, game_data: &GameData) -> Option<Ability> {
    use ability::*;
    let (name, description) = (object.get::<String>(&NAME), object.get(&DESCRIPTION));
    let mut is_whole = true;
    let mut kept = |reaction: Option<(Reaction, bool)>| {
        is_whole &= reaction.as_ref().is_some_and(|(_, is_whole)| *is_whole);
        reaction.map(|(reaction, _)| reaction)
    };
    // The keys of its own trigger stand among its others, and a fault in them costs only its own blocks.
    let keys = [&TRIGGER, &trigger::CONDITION, &extra::CHANCE];
    let heading = keys.into_iter().filter_map(|key| {
        let item = object.find(key)?;
        Some(Member { key: key.name.into(), key_span: item.key?, node: item.node.clone() })
    });
    let heading = Json::Object { members: heading.collect(), damaged: false };
    let heading = Node { span: object.span, value: heading };
    let own = leniently(object.reader, &heading, "its effects are left out", |reader| {
        reader.object(&heading, BLOCK.what, |object| a_heading(object, &TRIGGER, game_data)).ok_or(None)?
    });
    let (own_blocks, has_all) = blocks(object, &EFFECTS, game_data);
    let has_no_blocks = has_all && own_blocks.is_empty();
    let mut reactions =
        Vec::from_iter(kept(own.map(|own| (Reaction { blocks: own_blocks, ..own }, has_all))));
    reactions.extend(object.each(&TRIGGERS, |reader, item| {
        let read = |reader: &mut Reader| {
            reader
                .object(item.node, trigger::BLOCK.what, |object| a_trigger(object, game_data))
                .ok_or(None)?
        };
        kept(leniently(reader, item.node, "this trigger is left out", read))
    }));
    let name = name?;
    if is_whole && reactions.iter().all(|reaction| reaction.blocks.is_empty()) {
        object.reader.diagnostics.push(idle(name.span, "this ability has no blocks, so it does nothing"));
    } else if has_no_blocks {
        for member in heading.members() {
            let message =
                "this goes with the ability's own `effects`, and it has none; its `triggers` run without it";
            object
                .reader
                .diagnostics
                .push(idle(member.key_span, message).fix(Fix::remove_item(member.span())));
        }
    }
    let mut ability = Ability { span: object.span, name, description, reactions, is_whole };
    meaning::settle_ability(&mut ability, object.reader.diagnostics);
    Some(ability)
}

/// With whether all its blocks could be read.
fn a_trigger(object: &mut Object, game_data: &GameData) -> Result<(Reaction, bool), Option<Skip>> {
    let heading = a_heading(object, &trigger::EVENT, game_data);
    let (blocks, is_whole) = blocks(object, &trigger::EFFECTS, game_data);
    if is_whole && blocks.is_empty() {
        object
            .reader
            .diagnostics
            .push(idle(object.span.opening(), "this trigger has no blocks, so it does nothing"));
    }
    Ok((Reaction { blocks, ..heading? }, is_whole))
}

/// A reaction without its blocks. `event` is the key of its event.
fn a_heading(
    object: &mut Object,
    event: &'static Key,
    game_data: &GameData,
) -> Result<Reaction, Option<Skip>> {
    let (written, condition) = (object.get::<TriggerEvent>(event), object.get(&trigger::CONDITION));
    let (chance, condition) = (extra_chance(object, "trigger"), condition.ok_or(None)?);
    let (event, state) = match written.value().map_or(TriggerEvent::Always, TriggerEvent::usual) {
        TriggerEvent::IfLowHp => (TriggerEvent::Always, Some(Test::LowHp)),
        TriggerEvent::IfHighHp => (TriggerEvent::Always, Some(Test::HighHp)),
        TriggerEvent::OnFullHp => (TriggerEvent::Always, Some(Test::FullHp)),
        event => (event, None),
    };
    refuse_custom(&condition)?;
    let (event, test) = match game_data.condition(&condition, object.reader.diagnostics)?.value {
        When::Always => (event, None),
        When::On(own) if own == event || event == TriggerEvent::Always => (own, None),
        When::On(TriggerEvent::OnHit) if event.is_blow_taken() || event == TriggerEvent::OnDamageDealt => {
            (event, None)
        }
        when if let Some(test) = when.test() => (event, Some(test)),
        _ => {
            return Err(Some(skip(
                condition.span,
                "a trigger's condition must be a test, such as `ifLowHp`; its `event` says when",
            )));
        }
    };
    Ok(Reaction {
        event,
        event_span: written.map_or(object.span, |written| written.span),
        tests: [state, test, chance.map(Test::Chance)].into_iter().flatten().collect(),
        test_span: condition.span,
        blocks: Vec::new(),
    })
}

pub fn refuse_custom(text: &Setting<String>) -> Result<(), Skip> {
    let why = || {
        skip(text.span, "`custom` has no meaning").help("the format names it, but never says what it does")
    };
    if text.value == "custom" { Err(Box::new(why())) } else { Ok(()) }
}

fn blocks(object: &mut Object, key: &'static Key, game_data: &GameData) -> (Vec<Block>, bool) {
    let all = object.each(key, |reader, item| {
        let read = |reader: &mut Reader| {
            reader
                .object(item.node, "this block", |object| a_block(object, item.node, game_data))
                .ok_or(None)?
        };
        Some(leniently(reader, item.node, "this block is left out", read))
    });
    let is_whole = all.iter().all(Option::is_some);
    (all.into_iter().flatten().collect(), is_whole)
}

/// Reads a part whose errors only leave it out. `Err(None)` is for one that has been reported.
fn leniently<T>(
    reader: &mut Reader,
    node: &Node,
    label: &str,
    read: impl FnOnce(&mut Reader) -> Result<T, Option<Skip>>,
) -> Option<T> {
    // Its syntax error has been reported, and its keys are in doubt.
    if matches!(node.value, Json::Object { damaged: true, .. }) {
        return None;
    }
    let mut own = Diagnostics::default();
    let read = read(&mut Reader::new(reader.sources, &mut own));
    let has_no_errors = own.errors_in(node.span.file) == 0;
    let (value, why) = read.map_or_else(|why| (None, why), |value| (Some(value), None));
    let why = why.filter(|_| has_no_errors).map(|why| (true, *why));
    for (is_cause, finding) in
        own.into_vec().into_iter().map(|finding| (finding.is_error(), finding)).chain(why)
    {
        reader.diagnostics.push(if is_cause {
            // The fix is unsafe, as a block that was left out would then run.
            let (rule, fix) = (Rule::SkippedBlock, finding.fix.clone().map(|fix| fix.safe_if(false)));
            Diagnostic { rule, severity: rule.severity(), ..finding }.label(label).fix(fix)
        } else {
            finding
        });
    }
    value.filter(|_| has_no_errors)
}

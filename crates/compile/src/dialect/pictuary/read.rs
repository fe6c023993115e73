//! Reads monsters, moves and abilities. A fault in a block costs only that block; one outside is an error.

use tiltyard_game::vocabulary::Key;
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule};
use tiltyard_syntax::json::{Node, Value as Json};
use tiltyard_syntax::source::Setting;

use super::game_data::GameData;
use super::model::{Ability, Block, Monster, Move, Reaction, Test, When};
use super::names::{Skip, skip};
use super::read_block::a_block;
use crate::ast::{MaybeExt, Name};
use crate::dialect::pictuary::vocabulary::{
    Category, TriggerEvent, ability, base_stats, monster, moves, trigger,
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
        (object.get(&NAME), object.get(&DESCRIPTION), object.get(&CATEGORY), object.list(&FLAGS));
    let (power, accuracy, pp, priority) =
        (object.get::<f64>(&POWER), object.get(&ACCURACY), object.get(&PP), object.get(&PRIORITY));
    let element = object.get::<String>(&TYPE).map(|name| game_data.element(&name, object.reader.diagnostics));
    let (blocks, is_whole) = blocks(object, &EFFECTS, game_data);
    let power = power?;
    Some(Move {
        span: object.span,
        name: name?,
        description,
        element,
        category: category.value().unwrap_or(if power.value > 0.0 {
            Category::Physical
        } else {
            Category::Status
        }),
        power,
        accuracy: accuracy.value()?,
        pp: pp.value()?,
        priority: priority.value()?,
        flags,
        blocks,
        is_whole,
    })
}

pub fn an_ability(object: &mut Object, game_data: &GameData) -> Option<Ability> {
    use ability::*;
    let (name, description) = (object.get::<String>(&NAME), object.get(&DESCRIPTION));
    let written = object.find(&TRIGGER);
    let span = written.map_or(object.span, |item| item.node.span);
    let event = written.map_or(Some(TriggerEvent::Always), |item| {
        leniently(object.reader, item.node, "its effects are left out", |reader| {
            reader.scalar::<TriggerEvent>(item).value().ok_or(None)
        })
    });
    let (own, mut is_whole) = blocks(object, &EFFECTS, game_data);
    let mut reactions = Vec::from_iter(event.map(|event| Reaction {
        event: event.usual(),
        event_span: span,
        test: None,
        test_span: span,
        blocks: own,
    }));
    is_whole &= event.is_some();
    reactions.extend(object.each(&TRIGGERS, |reader, item| {
        let read = |reader: &mut Reader| {
            reader
                .object(item.node, trigger::BLOCK.what, |object| a_trigger(object, game_data))
                .ok_or(None)?
        };
        let reaction = leniently(reader, item.node, "this trigger is left out", read);
        is_whole &= reaction.as_ref().is_some_and(|(_, is_whole)| *is_whole);
        Some(reaction?.0)
    }));
    let name = name?;
    if is_whole && reactions.iter().all(|reaction| reaction.blocks.is_empty()) {
        object.reader.diagnostics.push(Diagnostic::new(
            Rule::IdleBlock,
            name.span,
            "this ability has no blocks, so it does nothing",
        ));
    }
    Some(Ability { span: object.span, name, description, reactions })
}

/// With whether all its blocks could be read.
fn a_trigger(object: &mut Object, game_data: &GameData) -> Result<(Reaction, bool), Option<Skip>> {
    let (event, condition) = (object.get::<TriggerEvent>(&trigger::EVENT), object.get(&trigger::CONDITION));
    let (blocks, is_whole) = blocks(object, &trigger::EFFECTS, game_data);
    let (written, condition) = (event.ok_or(None)?, condition.ok_or(None)?);
    let event = written.value.usual();
    refuse_custom(&condition)?;
    let test = match game_data.condition(&condition, object.reader.diagnostics)?.value {
        When::Always => None,
        When::On(same) if same == event || same == TriggerEvent::OnHit => None,
        When::If(test) => Some(test),
        When::WhileFrozen => Some(Test::Status("freeze".into())),
        _ => {
            return Err(Some(skip(
                condition.span,
                "a trigger's condition must be a test, such as `ifLowHp`; its `event` says when",
            )));
        }
    };
    Ok((Reaction { event, event_span: written.span, test, test_span: condition.span, blocks }, is_whole))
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

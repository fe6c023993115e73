//! Reads monsters, moves and abilities. A fault in a block costs only that block; one outside is an error.

use tiltyard_game::vocabulary::Key;
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule};
use tiltyard_syntax::json::{Node, Value as Json};
use tiltyard_syntax::source::Setting;

use super::model::{Ability, Block, Monster, Move, Reaction, Test, When};
use super::names::{Skip, skip};
use super::read_block::a_block;
use super::world::World;
use crate::ast::{MaybeExt, Name};
use crate::dialect::pictuary::vocabulary::{
    Category, TriggerEvent, ability, base_stats, monster, moves, trigger,
};
use crate::dialect::reader::{Object, Reader};

pub fn a_monster(it: &mut Object, world: &World) -> Option<Monster> {
    use monster::*;
    let (name, description, tier) = (it.get(&NAME), it.get(&DESCRIPTION), it.get(&TIER));
    let types: [Option<Name>; 2] = [it.get(&PRIMARY_TYPE), it.get(&SECONDARY_TYPE)];
    let mut types: Vec<_> =
        types.iter().flatten().map(|name| world.element(name, it.reader.diagnostics)).collect();
    types.dedup();
    let stats = it.child(&BASE_STATS, |it| {
        let stats: Vec<_> = base_stats::BLOCK.keys.iter().map(|key| Some((key.name, it.get(key)?))).collect();
        stats.into_iter().collect::<Option<_>>()
    });
    let stats_key = stats.as_ref().and_then(|_| it.find(&BASE_STATS)?.key);
    let factors = it.get(&NATURE).map(|name| world.nature(&name, it.reader.diagnostics)).unwrap_or_default();
    let ability = it.child(&SPECIAL_ABILITY, |it| an_ability(it, world)).flatten();
    let pool = it.find(&MOVEPOOL)?;
    it.reader.require_some(pool, "a monster needs at least one move");
    let moves = it
        .reader
        .items(pool)?
        .filter_map(|item| it.reader.object(item.node, "a move", |it| a_move(it, world))?)
        .collect();
    Some(Monster {
        span: it.span,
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

pub fn a_move(it: &mut Object, world: &World) -> Option<Move> {
    use moves::*;
    let (name, description, category, flags) =
        (it.get(&NAME), it.get(&DESCRIPTION), it.get(&CATEGORY), it.list(&FLAGS));
    let (power, accuracy, pp, priority) =
        (it.get::<f64>(&POWER), it.get(&ACCURACY), it.get(&PP), it.get(&PRIORITY));
    let element = it.get::<String>(&TYPE).map(|name| world.element(&name, it.reader.diagnostics));
    let (blocks, is_whole) = blocks(it, &EFFECTS, world);
    let power = power?;
    Some(Move {
        span: it.span,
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

pub fn an_ability(it: &mut Object, world: &World) -> Option<Ability> {
    use ability::*;
    let (name, description) = (it.get::<String>(&NAME), it.get(&DESCRIPTION));
    let written = it.find(&TRIGGER);
    let span = written.map_or(it.span, |item| item.node.span);
    let event = written.map_or(Some(TriggerEvent::Always), |item| {
        leniently(it.reader, item.node, "its effects are left out", |reader| {
            reader.scalar::<TriggerEvent>(item).value().ok_or(None)
        })
    });
    let (own, mut is_whole) = blocks(it, &EFFECTS, world);
    let mut reactions = Vec::from_iter(event.map(|event| Reaction {
        event: event.usual(),
        event_span: span,
        test: None,
        test_span: span,
        blocks: own,
    }));
    is_whole &= event.is_some();
    reactions.extend(it.each(&TRIGGERS, |reader, item| {
        let read = |reader: &mut Reader| {
            reader.object(item.node, trigger::BLOCK.what, |it| a_trigger(it, world)).ok_or(None)?
        };
        let reaction = leniently(reader, item.node, "this trigger is left out", read);
        is_whole &= reaction.as_ref().is_some_and(|(_, is_whole)| *is_whole);
        Some(reaction?.0)
    }));
    let name = name?;
    if is_whole && reactions.iter().all(|it| it.blocks.is_empty()) {
        it.reader.diagnostics.push(Diagnostic::new(
            Rule::IdleBlock,
            name.span,
            "this ability has no blocks, so it does nothing",
        ));
    }
    Some(Ability { span: it.span, name, description, reactions })
}

/// With whether all its blocks could be read.
fn a_trigger(it: &mut Object, world: &World) -> Result<(Reaction, bool), Option<Skip>> {
    let (event, condition) = (it.get::<TriggerEvent>(&trigger::EVENT), it.get(&trigger::CONDITION));
    let (blocks, is_whole) = blocks(it, &trigger::EFFECTS, world);
    let (written, condition) = (event.ok_or(None)?, condition.ok_or(None)?);
    let event = written.value.usual();
    refuse_custom(&condition)?;
    let test = match world.condition(&condition, it.reader.diagnostics)?.value {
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

fn blocks(it: &mut Object, key: &'static Key, world: &World) -> (Vec<Block>, bool) {
    let all = it.each(key, |reader, item| {
        let read = |reader: &mut Reader| {
            reader.object(item.node, "this block", |it| a_block(it, item.node, world)).ok_or(None)?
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
    let is_sound = own.errors_in(node.span.file) == 0;
    let (value, why) = read.map_or_else(|why| (None, why), |value| (Some(value), None));
    let why = why.filter(|_| is_sound).map(|why| (true, *why));
    for (is_cause, finding) in own.into_vec().into_iter().map(|it| (it.is_error(), it)).chain(why) {
        reader.diagnostics.push(if is_cause {
            // Mending it changes the battles.
            let (rule, fix) = (Rule::SkippedBlock, finding.fix.clone().map(|fix| fix.safe_if(false)));
            Diagnostic { rule, severity: rule.severity(), ..finding }.label(label).fix(fix)
        } else {
            finding
        });
    }
    value.filter(|_| is_sound)
}

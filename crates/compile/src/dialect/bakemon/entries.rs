//! Reads the entries of the list files.

use tiltyard_game::vocabulary::{Key, Kind, keys};
use tiltyard_syntax::json::Value as Json;

use super::{entry, tactics, triggers};
use crate::ast::{
    Charge, Field, FieldRules, FromValue, Lasting, Map, Move, Passive, Recipe, Rules, Species, Status,
};
use crate::dialect::reader::Object;

/// Reads the keys that every entry has and that the game has no use for. The last two are left only if they have
/// values of the wrong type.
fn about(object: &mut Object) {
    object.get::<String>(&keys::moves::DESCRIPTION);
    [&keys::moves::EXTENDS, &keys::moves::TEMPLATE]
        .into_iter()
        .for_each(|key| object.later(key, |object, key| object.allow(key.name)));
}

pub fn species(object: &mut Object) -> Species {
    use keys::species::*;
    let entry = entry(object, Kind::Species, &ID, Some(&NAME));
    about(object);
    let stats = object.find(&BASE_STATS);
    let whole_stats = stats.filter(|map| matches!(map.node.value, Json::Object { damaged: false, .. }));
    let moves = object.find(&MOVES);
    if let Some(moves) = moves {
        object.reader.require_some(moves, "a species needs at least one move");
    }
    let moves = moves.and_then(|list| object.reader.items(list)).into_iter().flatten();
    Species {
        entry,
        moves: moves.filter_map(|item| object.reader.scalar(item)).collect(),
        types: object.list(&TYPES),
        base_stats: stats.map(|map| object.reader.map(map)).unwrap_or_default(),
        base_stats_key: whole_stats.and_then(|map| map.key),
        stat_factors: object.map(&STAT_FACTORS),
        enemy_only: object.later(&ENEMY_ONLY, Object::get),
        // Anything else under this name is a note of the designer's own, as in any unknown key.
        tier: object.has_text(&TIER).then(|| object.get(&TIER)).flatten(),
        terms: declared(object, &TERMS, |rules| rules.terms.len()),
        abilities: object.list(&ABILITIES),
        forms: object.later(&FORMS, |object, key| object.objects(key, tactics::form)),
        move_unlocks: object.later(&MOVE_UNLOCKS, tactics::unlocks),
        ability_unlocks: object.later(&ABILITY_UNLOCKS, tactics::unlocks),
        image: object.get(&IMAGE),
    }
}

pub fn a_move(object: &mut Object) -> Move {
    use keys::moves::*;
    let entry = entry(object, Kind::Move, &ID, Some(&NAME));
    about(object);
    let power = object.get(&POWER);
    // In a game without a board, these keys are unknown.
    let has_board = object.reader.setup.rules.as_ref().is_none_or(|rules| rules.board.is_some());
    Move {
        entry,
        power: power.filter(|_| object.reader.setup.constant(&power) != Some(0.0)),
        element: object.get(&TYPE),
        category: object.get(&CATEGORY),
        accuracy: object.get(&ACCURACY),
        priority: object.get(&PRIORITY),
        pp: object.get(&PP),
        consumable: object.later(&CONSUMABLE, Object::get),
        cooldown: object.get(&COOLDOWN),
        target: object.get(&TARGET),
        hits: object.get(&HITS),
        hit_accuracy: object.get(&HIT_ACCURACY),
        type_formula: object.later(&TYPE_FORMULA, Object::get),
        accuracy_formula: object.later(&ACCURACY_FORMULA, Object::get),
        repeats_damage: object.later(&REPEATS_DAMAGE, Object::get),
        effectiveness: object.later(&EFFECTIVENESS, Object::get),
        crit_bonus: object.get(&CRIT_BONUS),
        ignore_defense: object.get(&IGNORE_DEFENSE),
        charge: object.child(&CHARGE, charge),
        flags: object.list(&FLAGS),
        costs: declared(object, &COST, |rules| rules.resources.len()),
        terms: declared(object, &TERMS, |rules| rules.terms.len()),
        requires: object.later(&REQUIRES, Object::get),
        max_targets: object.later(&MAX_TARGETS, Object::get),
        range: has_board.then(|| object.get(&RANGE)).flatten(),
        pattern: has_board.then(|| object.get(&PATTERN)).flatten(),
        unblockable: object.later(&UNBLOCKABLE, Object::get),
        wind_up: object.later(&WIND_UP, Object::get),
        recipe: object.later(&DERIVE, |object, key| object.child(key, recipe)),
        triggers: triggers::read(object, &TRIGGERS),
    }
}

/// A map by resource or by term. In a game that declares none, its key is unknown.
fn declared<T: FromValue>(object: &mut Object, key: &'static Key, count: fn(&Rules) -> usize) -> Map<T> {
    let setup = &object.reader.setup;
    let is_unreadable = setup.incomplete.contains(&Kind::Resource) || setup.incomplete.contains(&Kind::Term);
    if is_unreadable || setup.rules.as_ref().map(count) != Some(0) { object.map(key) } else { Map::new() }
}

fn recipe(object: &mut Object) -> Recipe {
    use keys::derive::*;
    Recipe {
        parts: object.get(&PARTS),
        condition: object.get(&IF),
        element: object.get(&TYPE),
        category: object.get(&CATEGORY),
        accuracy: object.get(&ACCURACY),
        priority: object.get(&PRIORITY),
        inherits: object.list(&INHERITS),
    }
}

fn charge(object: &mut Object) -> Charge {
    use keys::charge::*;
    Charge {
        turns: object.get(&TURNS),
        message: object.get(&MESSAGE),
        invulnerable: object.get(&INVULNERABLE),
        skip_if: object.get(&SKIP_IF),
    }
}

pub fn ability(object: &mut Object) -> Passive {
    use keys::ability::*;
    passive(object, Kind::Ability, [&ID, &NAME, &STAT_MODIFIERS, &TRIGGERS])
}

pub fn item(object: &mut Object) -> Passive {
    use keys::item::*;
    Passive {
        permanent: object.later(&PERMANENT, Object::get),
        ..passive(object, Kind::Item, [&ID, &NAME, &STAT_MODIFIERS, &TRIGGERS])
    }
}

pub fn status(object: &mut Object) -> Status {
    use keys::status::*;
    object.get::<String>(&SHORT);
    Status {
        passive: passive(object, Kind::Status, [&ID, &NAME, &STAT_MODIFIERS, &TRIGGERS]),
        lasting: lasting(object, [&DURATION, &STACKING, &MAX_STACKS, &APPLY_MESSAGE, &REMOVE_MESSAGE]),
        kind: object.get(&KIND),
        kept_on_bench: object.get(&KEPT_ON_BENCH),
        counter: object.later(&COUNTER, Object::get),
        block_move: object.later(&BLOCK_MOVE, Object::get),
        traps: object.later(&TRAPS, Object::get),
        forces_move: object.later(&FORCES_MOVE, Object::get),
        decoy: object.later(&DECOY, Object::get),
        redirects: object.later(&REDIRECTS, Object::get),
        types: object.later(&TYPES, Object::list),
        base_stats: object.later(&BASE_STATS, Object::map),
        team_limit: object.later(&TEAM_LIMIT, Object::get),
        taunts: object.later(&TAUNTS, Object::get),
        skips_turn: object.later(&SKIPS_TURN, Object::get),
        parries: object.later(&PARRIES, Object::get),
        per_stack: object.later(&PER_STACK, |object, key| object.child(key, tactics::per_stack)),
        bonuses: object.later(&STAT_BONUSES, tactics::bonuses),
        flags: object.later(&FLAGS, Object::list),
        immune_types: object.list(&IMMUNE_TYPES),
    }
}

pub fn field(object: &mut Object) -> Field {
    use keys::field::*;
    object.get::<String>(&SHORT);
    Field {
        passive: passive(object, Kind::Field, [&ID, &NAME, &STAT_MODIFIERS, &TRIGGERS]),
        lasting: lasting(object, [&DURATION, &STACKING, &MAX_STACKS, &START_MESSAGE, &END_MESSAGE]),
        scope: object.get(&SCOPE),
        group: object.get(&GROUP),
        selectable: object.get(&SELECTABLE),
        rules: object.section(&RULES, field_rules),
    }
}

fn field_rules(object: &mut Object) -> FieldRules {
    use keys::field_rules::*;
    FieldRules {
        damage: object.get(&DAMAGE),
        hit_chance: object.get(&HIT_CHANCE),
        crit_chance: object.get(&CRIT_CHANCE),
        crit_multiplier: object.get(&CRIT_MULTIPLIER),
        bar_fill: object.get(&ACTION_BAR_FILL),
        reverse_speed: object.get(&REVERSE_SPEED),
        disable_items: object.get(&DISABLE_ITEMS),
        disable_abilities: object.get(&DISABLE_ABILITIES),
        block_move: object.get(&BLOCK_MOVE),
        block_move_message: object.get(&BLOCK_MOVE_MESSAGE),
        block_status: object.get(&BLOCK_STATUS),
        block_status_message: object.get(&BLOCK_STATUS_MESSAGE),
        block_stage: object.get(&BLOCK_STAT_STAGE),
        block_stage_message: object.get(&BLOCK_STAT_STAGE_MESSAGE),
    }
}

fn passive(object: &mut Object, kind: Kind, [id, name, modifiers, list]: [&'static Key; 4]) -> Passive {
    about(object);
    Passive {
        entry: entry(object, kind, id, Some(name)),
        modifiers: object.map(modifiers),
        terms: declared(object, &keys::ability::TERMS, |rules| rules.terms.len()),
        natural_stages: object.later(&keys::ability::NATURAL_STAGES, Object::map),
        grants: if kind == Kind::Status {
            Vec::new()
        } else {
            object.later(&keys::ability::GRANTS, |object, key| object.objects(key, tactics::grant))
        },
        permanent: None,
        triggers: triggers::read(object, list),
    }
}

fn lasting(object: &mut Object, [duration, stacking, max_stacks, start, end]: [&'static Key; 5]) -> Lasting {
    Lasting {
        duration: object.get(duration),
        unit: object.get(&keys::status::DURATION_UNIT),
        stacking: object.get(stacking),
        max_stacks: object.get(max_stacks),
        start_message: object.get(start),
        end_message: object.get(end),
    }
}

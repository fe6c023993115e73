//! Reads the entries of the list files.

use tiltyard_game::vocabulary::{Key, Kind, keys};
use tiltyard_syntax::json::Value as Json;

use super::{entry, tactics, triggers};
use crate::ast::{
    Charge, Field, FieldRules, FormulaId, Lasting, Map, Move, Passive, Recipe, Rules, Species, Status,
};
use crate::dialect::reader::Object;

pub fn species(it: &mut Object) -> Species {
    use keys::species::*;
    let entry = entry(it, Kind::Species, &ID, Some(&NAME));
    it.get::<String>(&DESCRIPTION);
    let stats = it.find(&BASE_STATS);
    let whole_stats = stats.filter(|map| matches!(map.node.value, Json::Object { damaged: false, .. }));
    let moves = it.find(&MOVES);
    if let Some(moves) = moves {
        it.reader.require_some(moves, "a species needs at least one move");
    }
    let moves = moves.and_then(|list| it.reader.items(list)).into_iter().flatten();
    Species {
        entry,
        moves: moves.filter_map(|item| it.reader.scalar(item)).collect(),
        types: it.list(&TYPES),
        base_stats: stats.map(|map| it.reader.map(map)).unwrap_or_default(),
        base_stats_key: whole_stats.and_then(|map| map.key),
        stat_factors: it.map(&STAT_FACTORS),
        // Anything else under this name is a note of the designer's own, as in any unknown key.
        tier: it.has_text(&TIER).then(|| it.get(&TIER)).flatten(),
        abilities: it.list(&ABILITIES),
        forms: it.later(&FORMS, |it, key| it.objects(key, tactics::form)),
        move_unlocks: it.later(&MOVE_UNLOCKS, tactics::unlocks),
        ability_unlocks: it.later(&ABILITY_UNLOCKS, tactics::unlocks),
        image: it.get(&IMAGE),
    }
}

pub fn a_move(it: &mut Object) -> Move {
    use keys::moves::*;
    let entry = entry(it, Kind::Move, &ID, Some(&NAME));
    it.get::<String>(&DESCRIPTION);
    let power = it.get(&POWER);
    // In a game without a board, these keys are unknown.
    let has_board = it.reader.setup.rules.as_ref().is_none_or(|rules| rules.board.is_some());
    Move {
        entry,
        power: power.filter(|_| it.reader.setup.constant(&power) != Some(0.0)),
        element: it.get(&TYPE),
        category: it.get(&CATEGORY),
        accuracy: it.get(&ACCURACY),
        priority: it.get(&PRIORITY),
        pp: it.get(&PP),
        cooldown: it.get(&COOLDOWN),
        target: it.get(&TARGET),
        hits: it.get(&HITS),
        hit_accuracy: it.get(&HIT_ACCURACY),
        crit_bonus: it.get(&CRIT_BONUS),
        ignore_defense: it.get(&IGNORE_DEFENSE),
        charge: it.child(&CHARGE, charge),
        flags: it.list(&FLAGS),
        costs: declared(it, &COST, |rules| rules.resources.len()),
        terms: declared(it, &TERMS, |rules| rules.terms.len()),
        requires: it.later(&REQUIRES, Object::get),
        max_targets: it.later(&MAX_TARGETS, Object::get),
        range: has_board.then(|| it.get(&RANGE)).flatten(),
        pattern: has_board.then(|| it.get(&PATTERN)).flatten(),
        unblockable: it.later(&UNBLOCKABLE, Object::get),
        wind_up: it.later(&WIND_UP, Object::get),
        recipe: it.later(&DERIVE, |it, key| it.child(key, recipe)),
        triggers: triggers::read(it, &TRIGGERS),
    }
}

/// A map by resource or by term. In a game that declares none, its key is unknown.
fn declared(it: &mut Object, key: &'static Key, count: fn(&Rules) -> usize) -> Map<FormulaId> {
    let setup = &it.reader.setup;
    let is_in_doubt = setup.incomplete.contains(&Kind::Resource) || setup.incomplete.contains(&Kind::Term);
    if is_in_doubt || setup.rules.as_ref().map(count) != Some(0) { it.map(key) } else { Map::new() }
}

fn recipe(it: &mut Object) -> Recipe {
    use keys::derive::*;
    Recipe {
        parts: it.get(&PARTS),
        condition: it.get(&IF),
        element: it.get(&TYPE),
        category: it.get(&CATEGORY),
        accuracy: it.get(&ACCURACY),
        priority: it.get(&PRIORITY),
        inherits: it.list(&INHERITS),
    }
}

fn charge(it: &mut Object) -> Charge {
    use keys::charge::*;
    Charge {
        turns: it.get(&TURNS),
        message: it.get(&MESSAGE),
        invulnerable: it.get(&INVULNERABLE),
        skip_if: it.get(&SKIP_IF),
    }
}

pub fn ability(it: &mut Object) -> Passive {
    use keys::ability::*;
    passive(it, Kind::Ability, [&ID, &NAME, &DESCRIPTION, &STAT_MODIFIERS, &TRIGGERS])
}

pub fn item(it: &mut Object) -> Passive {
    use keys::item::*;
    Passive {
        permanent: it.later(&PERMANENT, Object::get),
        ..passive(it, Kind::Item, [&ID, &NAME, &DESCRIPTION, &STAT_MODIFIERS, &TRIGGERS])
    }
}

pub fn status(it: &mut Object) -> Status {
    use keys::status::*;
    it.get::<String>(&SHORT);
    Status {
        passive: passive(it, Kind::Status, [&ID, &NAME, &DESCRIPTION, &STAT_MODIFIERS, &TRIGGERS]),
        lasting: lasting(it, [&DURATION, &STACKING, &MAX_STACKS, &APPLY_MESSAGE, &REMOVE_MESSAGE]),
        kind: it.get(&KIND),
        kept_on_bench: it.get(&KEPT_ON_BENCH),
        counter: it.later(&COUNTER, Object::get),
        block_move: it.later(&BLOCK_MOVE, Object::get),
        traps: it.later(&TRAPS, Object::get),
        taunts: it.later(&TAUNTS, Object::get),
        skips_turn: it.later(&SKIPS_TURN, Object::get),
        parries: it.later(&PARRIES, Object::get),
        per_stack: it.later(&PER_STACK, |it, key| it.child(key, tactics::per_stack)),
        bonuses: it.later(&STAT_BONUSES, tactics::bonuses),
        flags: it.later(&FLAGS, Object::list),
        immune_types: it.list(&IMMUNE_TYPES),
    }
}

pub fn field(it: &mut Object) -> Field {
    use keys::field::*;
    it.get::<String>(&SHORT);
    Field {
        passive: passive(it, Kind::Field, [&ID, &NAME, &DESCRIPTION, &STAT_MODIFIERS, &TRIGGERS]),
        lasting: lasting(it, [&DURATION, &STACKING, &MAX_STACKS, &START_MESSAGE, &END_MESSAGE]),
        scope: it.get(&SCOPE),
        group: it.get(&GROUP),
        selectable: it.get(&SELECTABLE),
        rules: it.section(&RULES, field_rules),
    }
}

fn field_rules(it: &mut Object) -> FieldRules {
    use keys::field_rules::*;
    FieldRules {
        damage: it.get(&DAMAGE),
        hit_chance: it.get(&HIT_CHANCE),
        crit_chance: it.get(&CRIT_CHANCE),
        crit_multiplier: it.get(&CRIT_MULTIPLIER),
        bar_fill: it.get(&ACTION_BAR_FILL),
        reverse_speed: it.get(&REVERSE_SPEED),
        disable_items: it.get(&DISABLE_ITEMS),
        disable_abilities: it.get(&DISABLE_ABILITIES),
        block_move: it.get(&BLOCK_MOVE),
        block_move_message: it.get(&BLOCK_MOVE_MESSAGE),
        block_status: it.get(&BLOCK_STATUS),
        block_status_message: it.get(&BLOCK_STATUS_MESSAGE),
        block_stage: it.get(&BLOCK_STAT_STAGE),
        block_stage_message: it.get(&BLOCK_STAT_STAGE_MESSAGE),
    }
}

fn passive(
    it: &mut Object,
    kind: Kind,
    [id, name, description, modifiers, list]: [&'static Key; 5],
) -> Passive {
    it.get::<String>(description);
    Passive {
        entry: entry(it, kind, id, Some(name)),
        modifiers: it.map(modifiers),
        terms: declared(it, &keys::ability::TERMS, |rules| rules.terms.len()),
        natural_stages: it.later(&keys::ability::NATURAL_STAGES, Object::map),
        grants: if kind == Kind::Status {
            Vec::new()
        } else {
            it.later(&keys::ability::GRANTS, |it, key| it.objects(key, tactics::grant))
        },
        permanent: None,
        triggers: triggers::read(it, list),
    }
}

fn lasting(it: &mut Object, [duration, stacking, max_stacks, start, end]: [&'static Key; 5]) -> Lasting {
    Lasting {
        duration: it.get(duration),
        unit: it.get(&keys::status::DURATION_UNIT),
        stacking: it.get(stacking),
        max_stacks: it.get(max_stacks),
        start_message: it.get(start),
        end_message: it.get(end),
    }
}

//! Reads `Rules.json` and `Types.json`.

use tiltyard_game::vocabulary::keys::{
    action_bar, action_value, category, damage_step, element, hit_type, level, matchup_messages,
    named_formula, resource, round, rules, start_field, stat, stat_points, stat_stages, stat_step,
    team_rules, term, types,
};
use tiltyard_game::vocabulary::{Color, Key, Kind};
use tiltyard_syntax::json::{Node, Value as Json};
use tiltyard_syntax::source::Setting;

use super::{entry, entry_list, rulesets, tactics, top_level};
use crate::ast::{
    Category, DamageStep, Entry, HitType, Maybe, NamedFormula, Resource, Round, Rules, StartField, StatStep,
    TermRule, Types,
};
use crate::dialect::reader::{Item, Object, Reader};

pub fn read(file: &mut Object) -> Rules {
    let ((team_min, team_max, active), [species_clause, item_clause, ability_optional], choose_leads) = file
        .section(&rules::TEAM, |team| {
            use team_rules::{ABILITY_OPTIONAL, ACTIVE, ITEM_CLAUSE, MAX, MIN, SPECIES_CLAUSE};
            (
                (team.get(&MIN), team.get(&MAX), team.get(&ACTIVE)),
                [&SPECIES_CLAUSE, &ITEM_CLAUSE, &ABILITY_OPTIONAL].map(|key| team.get(key)),
                team.later(&team_rules::CHOOSE_LEADS, Object::get),
            )
        });
    let (level_min, level_max, level_default) = file.section(&rules::LEVEL, |range| {
        (range.get(&level::MIN), range.get(&level::MAX), range.get(&level::DEFAULT))
    });
    let (stage_min, stage_max, stage_multiplier) = file.section(&rules::STAT_STAGES, |stages| {
        (stages.get(&stat_stages::MIN), stages.get(&stat_stages::MAX), stages.get(&stat_stages::MULTIPLIER))
    });
    let (bar_size, bar_fill, bar_start) = file.section(&rules::ACTION_BAR, |bar| {
        (bar.get(&action_bar::SIZE), bar.get(&action_bar::FILL), bar.get(&action_bar::START))
    });
    let (wait_scale, stalemate) = file.section(&rules::ACTION_VALUE, |object| {
        (object.get(&action_value::SCALE), object.get(&action_value::STALEMATE))
    });
    let no_points = Some(Setting { value: 0, span: file.span.opening(), key: None });
    let (points_total, points_per_stat) = file
        .child(&rules::STAT_POINTS, |points| {
            (points.get(&stat_points::TOTAL), points.get(&stat_points::MAX_PER_STAT))
        })
        .unwrap_or((no_points, None));

    let (default, stat_formulas): (Vec<_>, Vec<_>) =
        file.map(&rules::STAT_FORMULAS).into_iter().partition(|(name, _)| name.value == "default");
    file.reader.setup.references.extend(stat_formulas.iter().map(|(name, _)| (Kind::Stat, name.clone())));
    file.get::<String>(&rules::DESCRIPTION);
    let (stats, usual_bases) = declarations(file, &rules::STATS, Kind::Stat, read_stats).into_iter().unzip();
    let mut formulas = file.later(&rules::CONSTANTS, read_constants);
    formulas.extend(file.later(&rules::FORMULAS, |file, key| objects(file, key, read_formula)));

    Rules {
        span: file.span,
        name: file.get(&rules::NAME),
        turn_system: file.get(&rules::TURN_SYSTEM),
        team_min,
        team_max,
        active,
        species_clause,
        item_clause,
        choose_leads,
        switching: file.get(&rules::SWITCHING),
        passing: file.later(&rules::PASSING, Object::get),
        faint_ends_turn: file.later(&rules::FAINT_ENDS_TURN, Object::get),
        level_min,
        level_max,
        level_default,
        rulesets: file.later(&rules::RULESETS, |file, key| objects(file, key, rulesets::read)),
        max_moves: file.get(&rules::MAX_MOVES),
        held_items: file.get(&rules::HELD_ITEMS),
        stats,
        usual_bases,
        hp_stat: file.get(&rules::HP_STAT),
        speed_stat: file.get(&rules::SPEED_STAT),
        stat_formulas,
        default_stat_formula: default.into_iter().next().and_then(|(_, formula)| formula),
        points_total,
        points_per_stat: points_per_stat.or(points_total),
        stage_min,
        stage_max,
        stage_multiplier,
        categories: declarations(file, &rules::CATEGORIES, Kind::Category, read_categories),
        before_damage: file.later(&rules::BEFORE_DAMAGE, |file, key| file.objects(key, read_stat_step)),
        damage: file.get(&rules::DAMAGE),
        after_damage: file.later(&rules::AFTER_DAMAGE, |file, key| file.objects(key, read_damage_step)),
        hit_chance: file.get(&rules::HIT_CHANCE),
        crit_chance: file.get(&rules::CRIT_CHANCE),
        crit_multiplier: file.get(&rules::CRIT_MULTIPLIER),
        hit_types: objects(file, &rules::HIT_TYPES, read_hit_type),
        min_damage: file.get(&rules::MIN_DAMAGE),
        pp: file.get(&rules::PP),
        cooldowns: file.get(&rules::COOLDOWNS),
        fallback_move: file.get(&rules::FALLBACK_MOVE),
        bar_size,
        bar_fill,
        bar_start,
        finish_last_move: file.get(&rules::FINISH_LAST_MOVE),
        miss_allies: file.later(&rules::MISS_ALLIES, Object::get),
        turn_limit: file.get(&rules::TURN_LIMIT),
        start_fields: objects(file, &rules::START_FIELDS, read_start_field),
        round: file.later(&rules::ROUND, |file, key| file.child(key, read_round)),
        tie_break: file.later(&rules::TIE_BREAK, Object::get),
        one_blow: file.get(&rules::ONE_BLOW),
        resources: file.later(&rules::RESOURCES, |file, key| objects(file, key, read_resource)),
        terms: file.later(&rules::TERMS, |file, key| objects(file, key, read_term)),
        formulas,
        commands: file.later(&rules::COMMANDS, Object::list),
        ability_optional,
        wait_scale,
        stalemate,
        strike: file.later(&rules::STRIKE, Object::get),
        board: file.later(&rules::BOARD, |file, key| file.child(key, tactics::board)),
        patterns: file.later(&rules::PATTERNS, |file, key| objects(file, key, tactics::pattern)),
        summons: file.later(&rules::SUMMONS, |file, key| objects(file, key, tactics::summon)),
        bonus_formulas: file.later(&rules::BONUS_FORMULAS, Object::map),
    }
}

fn read_stat_step(object: &mut Object) -> StatStep {
    use stat_step::*;
    object.get::<String>(&DESCRIPTION);
    StatStep { condition: object.get(&IF), attack: object.get(&ATTACK), defense: object.get(&DEFENSE) }
}

fn read_damage_step(object: &mut Object) -> DamageStep {
    use damage_step::*;
    object.get::<String>(&DESCRIPTION);
    DamageStep { condition: object.get(&IF), damage: object.get(&DAMAGE) }
}

fn read_round(object: &mut Object) -> Round {
    use round::*;
    Round {
        span: object.span,
        actions: object.get(&ACTIONS),
        switch_phase: object.get(&SWITCH_PHASE),
        synchronize: object.get(&SYNCHRONIZE),
    }
}

fn read_resource(object: &mut Object) -> Resource {
    use resource::*;
    Resource {
        entry: entry(object, Kind::Resource, &ID, Some(&NAME)),
        max: object.get(&MAX),
        start: object.get(&START),
        cost: object.get(&COST),
        overdraw: object.get(&OVERDRAW),
        at_zero: object.get(&AT_ZERO),
    }
}

fn read_term(object: &mut Object) -> TermRule {
    use term::*;
    object.get::<String>(&DESCRIPTION);
    TermRule {
        entry: entry(object, Kind::Term, &ID, None),
        combine: object.get(&COMBINE),
        from: object.get(&FROM),
        fixed: object.get(&FIXED),
    }
}

/// A constant is a named formula without parameters.
fn read_constants(file: &mut Object, key: &'static Key) -> Vec<NamedFormula> {
    let constants = file.find(key).map(|map| file.reader.members(map)).unwrap_or_default();
    let formulas = constants.into_iter().map(|(id, item)| NamedFormula {
        entry: Entry { span: item.node.span, id: Some(id), name: None },
        parameters: Vec::new(),
        body: file.reader.scalar(item),
    });
    formulas.collect()
}

fn read_formula(object: &mut Object) -> NamedFormula {
    use named_formula::*;
    object.get::<String>(&DESCRIPTION);
    NamedFormula {
        entry: entry(object, Kind::Formula, &ID, None),
        parameters: object.list(&PARAMETERS),
        body: object.get(&FORMULA),
    }
}

fn objects<T>(file: &mut Object, key: &'static Key, read: fn(&mut Object) -> T) -> Vec<T> {
    file.find(key).and_then(|list| entry_list(file.reader, list, read)).unwrap_or_default()
}

/// Reads the declarations of a kind that every game needs at least one of.
fn declarations<T>(
    file: &mut Object,
    key: &'static Key,
    kind: Kind,
    read: fn(&mut Reader, Item) -> Vec<T>,
) -> Vec<T> {
    let mut declared = Vec::new();
    if let Some(item) = file.find(key) {
        file.reader.require_some(item, &format!("a game needs at least one {}", kind.name()));
        declared = read(file.reader, item);
    }
    if declared.is_empty() {
        file.reader.mark_incomplete(kind);
    }
    declared
}

fn read_stats(reader: &mut Reader, list: Item) -> Vec<(Entry, Maybe<f64>)> {
    let items = reader.items(list).into_iter().flatten();
    let stats = items.filter_map(|item| {
        let stat = match item.node.value {
            Json::String(_) => {
                let id = reader.scalar(Item { shape: &stat::ID.shape, ..item });
                Some((Entry { span: item.node.span, id, name: None }, None))
            }
            _ => reader.object(item.node, stat::BLOCK.what, |object| {
                (
                    entry(object, Kind::Stat, &stat::ID, Some(&stat::NAME)),
                    object.later(&stat::BASE, Object::get),
                )
            }),
        };
        if stat.is_none() {
            reader.mark_incomplete(Kind::Stat);
        }
        stat
    });
    stats.collect()
}

fn read_categories(reader: &mut Reader, map: Item) -> Vec<Category> {
    let categories = reader.members(map).into_iter().map(|(id, item)| {
        let stats = |object: &mut Object| {
            (
                object.get(&category::ATTACK),
                object.get(&category::DEFENSE),
                object.later(&category::RAW, Object::get),
            )
        };
        let (attack, defense, raw) =
            reader.object(item.node, category::BLOCK.what, stats).unwrap_or_default();
        Category { entry: Entry { span: item.node.span, id: Some(id), name: None }, attack, defense, raw }
    });
    categories.collect()
}

fn read_hit_type(object: &mut Object) -> HitType {
    HitType {
        entry: entry(object, Kind::HitType, &hit_type::ID, None),
        chance: object.get(&hit_type::CHANCE),
        multiplier: object.get(&hit_type::MULTIPLIER),
        message: object.get(&hit_type::MESSAGE),
        cancels_crit: object.get(&hit_type::CANCELS_CRIT),
    }
}

pub(super) fn read_start_field(object: &mut Object) -> StartField {
    StartField {
        field: object.get(&start_field::FIELD),
        side: object.get(&start_field::SIDE),
        duration: object.get(&start_field::DURATION),
        permanent: object.get(&start_field::PERMANENT),
    }
}

pub fn read_types(reader: &mut Reader, root: &Node) -> Option<Types> {
    if let Json::Object { .. } = root.value {
        return top_level(reader, root, types::BLOCK.what, |file| {
            let list = file.find(&types::TYPES).and_then(|list| entry_list(file.reader, list, read_type));
            let rest = read_matchups(file);
            Some(Types { list: list?, ..rest })
        })?;
    }
    let bare = Item { node: root, shape: &types::TYPES.shape, under: types::TYPES.name, key: None };
    Some(Types { list: entry_list(reader, bare, read_type)?, ..reader.absent(root.span, read_matchups) })
}

fn read_type(object: &mut Object) -> (Entry, Maybe<Color>) {
    (entry(object, Kind::Type, &element::ID, Some(&element::NAME)), object.get(&element::COLOR))
}

fn read_matchups(file: &mut Object) -> Types {
    let rows = file.find(&types::CHART).map(|chart| file.reader.members(chart)).unwrap_or_default();
    let chart = rows.into_iter().map(|(attacker, row)| (attacker, file.reader.map(row))).collect();
    let (strong, weak, immune) = file.section(&types::MESSAGES, |object| {
        (
            object.get(&matchup_messages::STRONG),
            object.get(&matchup_messages::WEAK),
            object.get(&matchup_messages::IMMUNE),
        )
    });
    Types { list: Vec::new(), chart, strong, weak, immune }
}

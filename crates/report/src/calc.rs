//! A calculation, for a terminal.

use tiltyard_study::testing::calc::{Calculation, Combatant, MAX_USES, MoveFigures, Step, TRIES};

use crate::document::{Block, Cell, Document, Table};
use crate::text::percent;

fn range<T: PartialEq + ToString>([low, high]: [T; 2]) -> String {
    if low == high { low.to_string() } else { format!("{} to {}", low.to_string(), high.to_string()) }
}

fn rounded(value: f64) -> f64 {
    if value.abs() < 1e9 { (value * 1e4).round() / 1e4 } else { value }
}

fn combatant(it: &Combatant) -> String {
    let shield = (it.shield > 0).then(|| format!("shield {}", it.shield));
    let facts = [
        Some(format!("level {}", it.level)),
        Some(format!("{}/{} HP", it.hp, it.max_hp)),
        shield,
        it.ability.clone(),
        it.item.clone(),
    ];
    format!("{} ({})", it.name, facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn formula_blocks(title: &str, steps: &[Step]) -> Vec<Block> {
    let lines = steps.iter().map(|it| {
        format!("{:>18}  {}{}\n", range(it.value.map(rounded)), "  ".repeat(it.depth.min(20)), it.text)
    });
    if steps.is_empty() {
        Vec::new()
    } else {
        vec![Block::Heading(title.into()), Block::Code(lines.collect())]
    }
}

fn knockout(it: &MoveFigures) -> String {
    match (it.uses_to_knock_out, it.knockout_chance) {
        ([None, _], _) if it.damage[1] == 0 => "never".into(),
        ([None, _], _) => format!("over {MAX_USES}, or the user falls first"),
        ([Some(fewest), None], _) => format!("{fewest} or more"),
        ([Some(fewest), Some(most)], Some(chance @ 0.01..0.995)) => {
            format!("{fewest} to {most}; {fewest} in about {:.0}% of tries", 100.0 * chance)
        }
        ([Some(fewest), Some(most)], _) => range([fewest, most]),
    }
}

pub fn document(it: &Calculation) -> Document {
    let damage = |ends: [i64; 2]| {
        format!(
            "{} ({})",
            range(ends),
            range(ends.map(|end| percent(end as f64 / f64::from(it.target.max_hp))))
        )
    };
    let mut blocks = Vec::new();
    if let [one] = &it.moves[..] {
        let formula =
            format!("{} a hit, then changed by: {}", range(one.formula_damage), one.modifiers.join(", "));
        let rows = [
            Some(("Damage", format!("{}, mean {:.1}", damage(one.damage), one.mean_damage))),
            (!one.modifiers.is_empty()).then_some(("By the formula", formula)),
            (one.hits[1] == 0 && one.formula_damage[1] > 0)
                .then(|| ("No hit lands", "a status, an ability, an item or a field stops it".into())),
            (one.hits[1] > 1).then(|| ("Hits", range(one.hits))),
            one.crit_damage.map(|ends| {
                let factor = if one.crit_multiplier == 1.0 {
                    String::new()
                } else {
                    format!(", at ×{}", rounded(one.crit_multiplier))
                };
                ("Critical", damage(ends) + &factor)
            }),
            Some(("Chance to hit", percent(one.hit_chance))),
            Some(("Chance to crit", percent(one.crit_chance))),
            Some(("Uses to knock out", knockout(one))),
        ];
        let derived = one.derived.iter().flat_map(|it| {
            [
                ("Type", it.element.clone().unwrap_or("none".into())),
                ("Category", it.category.clone()),
                ("Power", range(it.power.map(rounded))),
                ("Accuracy", it.accuracy.map_or("never misses".into(), |it| format!("{}%", rounded(it)))),
                ("Priority", it.priority.to_string()),
                ("Target", it.target.into()),
                ("Flags", it.flags.join(", ")),
            ]
        });
        let costs = one.costs.iter().map(|(id, cost)| format!("{cost} {id}")).collect::<Vec<_>>().join(", ");
        let rows = derived
            .chain([("Cost", costs)])
            .filter(|(_, value)| !value.is_empty())
            .chain(rows.into_iter().flatten())
            .chain(one.hit_types.iter().map(|(id, &ends)| (&**id, damage(ends))));
        blocks.extend([
            Block::Heading(one.name.clone()),
            Block::Code(rows.map(|(name, value)| format!("  {name:<18} {value}\n")).collect()),
        ]);
        blocks.extend(
            formula_blocks("Power", &one.power)
                .into_iter()
                .chain(formula_blocks("Damage formula", &one.formula_parts)),
        );
    } else if !it.moves.is_empty() {
        let rows = it.moves.iter().map(|it| {
            let critical = it.crit_damage.map(range).unwrap_or_default();
            [
                it.name.clone(),
                damage(it.damage),
                critical,
                percent(it.hit_chance),
                percent(it.crit_chance),
                knockout(it),
            ]
            .map(Cell::from)
            .into()
        });
        blocks.push(Block::Table(Table::new(
            ["Move", "Damage", "Critical", "Hit", "Crit", "Uses to knock out"],
            rows,
        )));
    }
    blocks.extend(formula_blocks("Formula", it.formula.as_deref().unwrap_or_default()));
    blocks.extend((!it.moves.is_empty()).then(|| {
        Block::Aside(format!(
            "Damage is of a use that lands, without what is left to chance. The mean is of {TRIES} tries. Nothing happens between uses."
        ))
    }));
    Document { title: format!("{} against {}", combatant(&it.user), combatant(&it.target)), blocks }
}

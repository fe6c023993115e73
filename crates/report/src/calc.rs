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

fn combatant(monster: &Combatant) -> String {
    let shield = (monster.shield > 0).then(|| format!("shield {}", monster.shield));
    let facts = [
        Some(format!("level {}", monster.level)),
        Some(format!("{}/{} HP", monster.hp, monster.max_hp)),
        shield,
        monster.ability.clone(),
        monster.item.clone(),
    ];
    format!("{} ({})", monster.name, facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn formula_blocks(title: &str, steps: &[Step]) -> Vec<Block> {
    let lines = steps.iter().map(|step| {
        format!("{:>18}  {}{}\n", range(step.value.map(rounded)), "  ".repeat(step.depth.min(20)), step.text)
    });
    if steps.is_empty() {
        Vec::new()
    } else {
        vec![Block::Heading(title.into()), Block::Code(lines.collect())]
    }
}

fn knockout(figures: &MoveFigures) -> String {
    match (figures.uses_to_knock_out, figures.knockout_chance) {
        ([None, _], _) if figures.damage[1] == 0 => "never".into(),
        ([None, _], _) => format!("over {MAX_USES}, or the user falls first"),
        ([Some(fewest), None], _) => format!("{fewest} or more"),
        ([Some(fewest), Some(most)], Some(chance @ 0.01..0.995)) => {
            format!("{fewest} to {most}; {fewest} in about {:.0}% of tries", 100.0 * chance)
        }
        ([Some(fewest), Some(most)], _) => range([fewest, most]),
    }
}

pub fn document(calculation: &Calculation) -> Document {
    let damage = |ends: [i64; 2]| {
        format!(
            "{} ({})",
            range(ends),
            range(ends.map(|end| percent(end as f64 / f64::from(calculation.target.max_hp))))
        )
    };
    let mut blocks = Vec::new();
    if let [one] = &calculation.moves[..] {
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
        let derived = one.derived.iter().flat_map(|derivation| {
            [
                ("Type", derivation.element.clone().unwrap_or("none".into())),
                ("Category", derivation.category.clone()),
                ("Power", range(derivation.power.map(rounded))),
                (
                    "Accuracy",
                    derivation
                        .accuracy
                        .map_or("never misses".into(), |accuracy| format!("{}%", rounded(accuracy))),
                ),
                ("Priority", derivation.priority.to_string()),
                ("Target", derivation.target.into()),
                ("Flags", derivation.flags.join(", ")),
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
    } else if !calculation.moves.is_empty() {
        let rows = calculation.moves.iter().map(|figures| {
            let critical = figures.crit_damage.map(range).unwrap_or_default();
            [
                figures.name.clone(),
                damage(figures.damage),
                critical,
                percent(figures.hit_chance),
                percent(figures.crit_chance),
                knockout(figures),
            ]
            .map(Cell::from)
            .into()
        });
        blocks.push(Block::Table(Table::new(
            ["Move", "Damage", "Critical", "Hit", "Crit", "Uses to knock out"],
            rows,
        )));
    }
    blocks.extend(formula_blocks("Formula", calculation.formula.as_deref().unwrap_or_default()));
    blocks.extend((!calculation.moves.is_empty()).then(|| {
        Block::Aside(format!(
            "Damage is of a use that lands, without what is left to chance. The mean is of {TRIES} tries. Nothing happens between uses."
        ))
    }));
    Document {
        title: format!("{} against {}", combatant(&calculation.user), combatant(&calculation.target)),
        blocks,
    }
}

//! Why battles run out of turns, in words.

use tiltyard_study::Conditions;
use tiltyard_study::stalls::{Flow, Share, Stalls};

use super::phrases::{and, battles};
use crate::Commands;
use crate::document::{Block, Cell, Table};

/// What holds of fewer of the monsters than this is not part of the explanation.
const TYPICAL: f64 = 0.3;
const MAX_NAMED: usize = 3;
const MAX_ROWS: usize = 12;

fn share(share: f64) -> String {
    if share >= 0.995 { "all".into() } else { format!("{:.0}%", 100.0 * share) }
}

fn source(flow: &Flow) -> String {
    format!(
        "{}{}",
        flow.name,
        if flow.own && flow.hp_a_turn < 0.0 && flow.kind == "move" { " (recoil)" } else { "" }
    )
}

/// Who is left, in what state, and why their HP does not fall.
pub(super) fn explanation(stalls: &Stalls) -> String {
    let typical = |all: &[Share], say: &dyn Fn(&Share) -> String| {
        all.iter().filter(|item| item.share >= TYPICAL).take(MAX_NAMED).map(say).collect::<Vec<_>>()
    };
    let mut states = typical(&stalls.stages, &|stage| {
        format!(
            "{} have {} at stage {}",
            share(stage.share),
            stage.name,
            format!("{:+}", stage.stage.unwrap_or(0)).replace('-', "−")
        )
    });
    states
        .extend(typical(&stalls.statuses, &|status| format!("{} have {}", share(status.share), status.name)));
    states.extend(
        (stalls.out_of_pp >= TYPICAL).then(|| format!("{} have run out of PP", share(stalls.out_of_pp))),
    );
    let mut sentences = Vec::new();
    sentences
        .extend((!states.is_empty()).then(|| format!("Of the monsters left on the field, {}.", and(states))));
    let moves = typical(&stalls.moves, &|used| {
        format!(
            "{}{} ({} of their moves)",
            if used.fallback { "the fallback move " } else { "" },
            used.name,
            share(used.share)
        )
    });
    match stalls.moves.first() {
        None => sentences.push("They use no move.".into()),
        Some(_) => sentences.extend((!moves.is_empty()).then(|| format!("They use {}.", and(moves)))),
    }
    let [gains, losses] = [1.0, -1.0].map(|sign| {
        let flows = stalls.flows.iter().filter(|flow| sign * flow.hp_a_turn >= 0.05).take(MAX_NAMED);
        and(flows.map(|flow| {
            format!("{:.1} {} {}", flow.hp_a_turn.abs(), if sign > 0.0 { "from" } else { "to" }, source(flow))
        }))
    });
    let net: f64 = stalls.flows.iter().map(|flow| flow.hp_a_turn).sum();
    let lost: f64 = stalls.flows.iter().map(|flow| flow.hp_a_turn.min(0.0)).sum();
    sentences.push(match (stalls.flows.iter().find(|flow| flow.hp_a_turn > 0.0), &*gains, &*losses) {
        (_, _, "") => "They lose next to no HP.".into(),
        (Some(healing), gains, _) if !gains.is_empty() && net >= 0.1 * lost => {
            format!(
                "{} outheals the damage: in HP a turn, they lose {losses}, and regain {gains}.",
                healing.name
            )
        }
        (_, "", _) => format!("The damage is too slow for the limit: in HP a turn, they lose {losses}."),
        _ => format!(
            "The damage is too slow for the limit: in HP a turn, they lose {losses}, and regain {gains}."
        ),
    });
    sentences.join(" ")
}

pub(crate) fn stalls(found: &Stalls, commands: &Commands, conditions: &Conditions) -> Vec<Block> {
    let list = |items: Vec<String>| Cell::code(items.join(", "));
    let monsters = found.example.monsters.iter().take(MAX_ROWS);
    let rows = monsters.clone().map(|monster| {
        let left = monster
            .pp
            .iter()
            .filter(|(_, pp)| **pp != Some(0))
            .map(|(id, pp)| format!("{id} {}", pp.map_or("∞".into(), |pp| pp.to_string())));
        vec![
            format!("{} {}", monster.tag, monster.name).into(),
            Cell::number(monster.hp.into(), format!("{}/{}", monster.hp, monster.max_hp)),
            list(monster.item.iter().chain(&monster.statuses).cloned().collect()),
            list(monster.stages.iter().map(|(stat, stage)| format!("{stat} {stage:+}")).collect()),
            if left.clone().next().is_some() { list(left.collect()) } else { "none".into() },
            list(
                monster
                    .flows
                    .iter()
                    .take(2 * MAX_NAMED)
                    .map(|flow| format!("{:+.1} {}", flow.hp_a_turn, source(flow)))
                    .collect(),
            ),
        ]
    });
    let species = and(found
        .species
        .iter()
        .take(MAX_NAMED)
        .map(|species| format!("{} ({})", species.name, share(species.share))));
    vec![
        Block::Text(explanation(found)),
        Block::Aside(format!(
            "From the last {} turns of {} that ran out. Most often left: {species}. Battle {} ends like this:",
            found.turns_watched,
            battles(found.battles_watched as u64),
            found.example.battle
        )),
        Block::Table(Table::new(["On the field", "HP", "Has", "Stages", "PP left", "HP a turn"], rows)),
        Block::Command(commands.battle(conditions, found.example.battle)),
    ]
}

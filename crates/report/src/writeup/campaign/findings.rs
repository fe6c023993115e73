//! A campaign's findings in words.

use tiltyard_study::campaign::{self, Runs};

use super::course::{amount, main_cause};
use super::title;
use crate::Commands;
use crate::document::Finding;
use crate::text::percent;
use crate::writeup::phrases::{and, rounded};

pub(super) fn all(runs: &Runs, commands: &Commands) -> Vec<Finding> {
    runs.findings.iter().filter_map(|finding| in_words(runs, finding, commands)).collect()
}

fn in_words(runs: &Runs, finding: &campaign::Finding, commands: &Commands) -> Option<Finding> {
    use campaign::Finding::*;
    let named = |number: usize| {
        let own = &runs.encounters[number - 1];
        (format!("Encounter {number}, {},", own.name), own)
    };
    let (text, advice, example) = match finding {
        NeedsNoThought { clear_rate, parts } => {
            let cause = if parts.is_empty() {
                String::new()
            } else {
                format!(" It owes that to {}.", and(parts.iter().map(title)))
            };
            let text = format!(
                "The run is trivial: a party that chooses at random clears it {} of the time.{cause}",
                rounded(*clear_rate)
            );
            (text, "Make the enemies stronger, or give the party less.", None)
        }
        OneMove { part, clear_rate } => (
            format!(
                "{} makes the run trivial: a party that always uses it, and otherwise chooses at random, clears it {} of the time.",
                part.name,
                rounded(*clear_rate)
            ),
            "Weaken it, or make it cost more.",
            None,
        ),
        OneMember { part, clear_rate } => (
            format!(
                "{} needs no party: alone, it clears the run {} of the time.",
                part.name,
                rounded(*clear_rate)
            ),
            "Weaken it, or add an enemy that it cannot answer.",
            None,
        ),
        &Spike { encounter } => {
            let (name, own) = named(encounter);
            let cause = main_cause(own).map(|cause| format!(", mostly to {cause}")).unwrap_or_default();
            let text = format!(
                "{name} is a spike: {} of the runs that reach it end there{cause}.",
                rounded(own.loss_rate?)
            );
            (text, "Weaken it, move it later, or let the party rest before it.", own.first_loss)
        }
        &OutOfTurns { encounter } => {
            let (name, own) = named(encounter);
            let text = format!(
                "{name} does not end in {} of the runs that reach it, which are lost.",
                percent(own.endings.out_of_turns)
            );
            (text, "Look for healing that outpaces the damage, or give it a goal.", own.first_loss)
        }
        &NeverThreatens { encounter } => {
            let (name, own) = named(encounter);
            let text = format!(
                "{name} never threatens: it takes {:.0}% of the party's HP, and fells almost nobody.",
                100.0 * own.hp_lost?
            );
            (text, "Unless it is there to teach, strengthen it or cut it.", None)
        }
        NeverShort { supply } => {
            let own = runs.supplies.iter().find(|own| own.key == *supply)?;
            let left =
                own.left.map(|left| format!(": a party that clears the run has {} left", amount(own, left)));
            (
                format!("{} never runs short{}.", own.name, left.unwrap_or_default()),
                "Give less of it, if players are meant to ration it.",
                None,
            )
        }
        Unused { part } => (
            format!("{} is almost never used.", title(part)),
            "Make it stronger or cheaper, or give it an enemy to answer.",
            None,
        ),
    };
    let commands = example.map(|index| commands.battle(&runs.conditions, index));
    Some(Finding {
        text,
        advice: advice.into(),
        commands: commands.into_iter().collect(),
        ..Finding::default()
    })
}

//! The findings that come from the metagame: who is strong or weak, who is in every team, and what is in none.

use serde_json::json;
use tiltyard_study::Conditions;
use tiltyard_study::balance_report::{Cause, Remedy};
use tiltyard_study::metagame::{FIRST_TIER, Metagame, Usage, Verdict};

use super::findings::{WrittenFinding, advised, written};
use super::phrases::{and, rounded, some_of};
use super::weigh::full_name;
use super::{Writer, metagame};

/// The usage from which a species that is not strong is remarked on.
const STAPLE: f64 = 0.85;

impl Writer {
    pub(super) fn monster(
        &self,
        metagame: &Metagame,
        place: usize,
        cause: Option<&Cause>,
        remedy: Option<&Remedy>,
    ) -> WrittenFinding {
        let Usage { species, usage, verdict, with, without, profile, .. } = &metagame.usage[place];
        let (is_strong, share) = (*verdict == Some(Verdict::Strong), metagame::whole_percent(usage.value));
        let mut text = match without.filter(|_| is_strong) {
            Some(without) => format!(
                "{} is strong: {share} of teams have it, and the best without it score {}.",
                species.name,
                rounded(without.score)
            ),
            None => format!(
                "{} is weak: {share} of teams have it, and the best with it score {}.",
                species.name,
                rounded(with.score)
            ),
        };
        let (mut ids, mut commands) = (vec![&*species.id], vec![self.metagame_command(metagame)]);
        if is_strong && profile.relies_on.len() > 1 {
            text += &format!(" It relies on {}.", and(profile.relies_on.iter().map(|entry| &entry.name)));
        }
        if let Some(Cause { weight, points, conditions, battles }) = cause {
            text += &format!(" Its {} is worth {:.0} points.", full_name(weight), 100.0 * points);
            ids.push(&weight.id);
            commands.extend(conditions.as_ref().map(|conditions| self.weigh_command(conditions, *battles)));
        }
        let advice = match remedy {
            Some(Remedy { what, old, new, edits, score }) => {
                let conditions = Conditions {
                    set: [&metagame.conditions.set[..], edits].concat(),
                    ..metagame.conditions.clone()
                };
                commands.push(self.commands.of("diff", &conditions, &[("--meta", "")]));
                let verb = if is_strong { "Lower" } else { "Raise" };
                format!(
                    "{verb} {what} from {old} to {new}: its teams then score {} against those without it.",
                    rounded(*score)
                )
            }
            None if is_strong => {
                commands.push(self.without_command(metagame, format!("species.{}", species.id)));
                "Lowering its stats did not help, so change what it does. `meta --ban` shows the metagame without it.".into()
            }
            None => {
                commands.push(self.commands.of(
                    "weigh",
                    &metagame.conditions,
                    &[("--teams", &format!("meta:{},meta", species.id))],
                ));
                "Raising its stats did not help, so give it a better move or ability. `weigh` shows what its own are worth.".into()
            }
        };
        let (finding, mut json) =
            advised(written(if is_strong { "strong" } else { "weak" }, ids, text, commands), advice);
        json["remedy"] = json!(remedy);
        (finding, json)
    }

    pub(super) fn without_command(&self, metagame: &Metagame, ban: String) -> String {
        let conditions = Conditions {
            ban: [&metagame.conditions.ban[..], &[ban]].concat(),
            ..metagame.conditions.clone()
        };
        self.commands.of("meta", &conditions, &[])
    }

    /// Those that nearly every team has, although teams can do without them.
    pub(super) fn staples(&self, metagame: &Metagame) -> Option<WrittenFinding> {
        let is_staple = |usage: &&Usage| {
            usage.verdict.is_none()
                && usage.tier == FIRST_TIER
                && usage.usage.value >= STAPLE
                && usage.without.is_some()
        };
        let staples: Vec<_> = metagame.usage.iter().filter(is_staple).collect();
        let each = staples
            .iter()
            .map(|usage| format!("{} ({})", usage.species.name, metagame::whole_percent(usage.usage.value)));
        let text =
            format!("Nearly every team has {}, although teams can do without.", some_of(each.collect(), 3)?);
        let commands = vec![
            self.metagame_command(metagame),
            self.without_command(metagame, format!("species.{}", staples[0].species.id)),
        ];
        let advice =
            "For more variety, weaken each a little. `meta --ban` shows what would be played without one.";
        Some(advised(
            written("staple", staples.iter().map(|usage| &*usage.species.id).collect(), text, commands),
            advice.into(),
        ))
    }

    pub(super) fn unused(&self, metagame: &Metagame) -> Option<WrittenFinding> {
        let all = Some(metagame::unused(metagame)).filter(|all| !all.is_empty())?;
        let lists = all.iter().filter_map(|(kind, entries)| {
            Some(format!(
                "the {} {}",
                metagame::noun(*kind, entries.len()),
                some_of(entries.iter().map(|entry| entry.name.clone()).collect(), 3)?
            ))
        });
        let text = format!("Hardly any team has {}.", lists.collect::<Vec<_>>().join("; or "));
        let ids = all.iter().flat_map(|(_, entries)| entries).map(|entry| &*entry.id).collect();
        Some(advised(
            written("unused", ids, text, vec![self.metagame_command(metagame)]),
            "Strengthen each, or weaken what is played in its place.".into(),
        ))
    }
}

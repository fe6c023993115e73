//! Campaigns, encounters and bags in plain words.

use serde_json::Value;
use tiltyard_compile::catalog::{items, members, texts};
use tiltyard_game::vocabulary::keys::{
    campaign, campaign_step, encounter, interlude, phase, start_field, team, weighted_team,
};
use tiltyard_game::vocabulary::{Key, Kind};
use tiltyard_words::say;

use super::Describer;

impl Describer<'_> {
    pub(super) fn campaign(&self, entry: &Value) -> Vec<String> {
        let steps = items(&entry[campaign::ENCOUNTERS.name]);
        let party = entry[campaign::PARTY.name].as_str().unwrap_or_default();
        let each = steps.iter().zip(1..).map(|(step, number)| {
            let rows =
                items(&step[campaign_step::ONE_OF.name]).iter().map(|row| &row[weighted_team::TEAM.name]);
            let teams: Vec<_> =
                rows.chain([&step[campaign_step::TEAM.name]]).filter_map(Value::as_str).collect();
            let name =
                step[campaign_step::NAME.name].as_str().map(|name| format!("{name}, ")).unwrap_or_default();
            let after = [&step[campaign_step::AFTER.name], &entry[campaign::BETWEEN.name]];
            let after = self.language.listing(
                self.language.text("entry-then-the-party"),
                self.interlude(after).filter(|_| number < steps.len()),
            );
            say!(
                self.language,
                "entry-against",
                number,
                name,
                teams = teams.join(self.language.text("entry-or")),
                after = after.unwrap_or_default()
            )
        });
        [say!(
            self.language,
            "entry-goes-through",
            party,
            encounters = self.language.counted(steps.len(), "encounter")
        )]
        .into_iter()
        .chain(each)
        .collect()
    }

    /// Each key is taken from the first of the blocks that has it.
    fn interlude(&self, blocks: [&Value; 2]) -> impl Iterator<Item = String> {
        let get = |key: &Key| blocks.into_iter().map(|block| &block[key.name]).find(|value| !value.is_null());
        let deeds = [
            get(&interlude::LEVELS).and_then(Value::as_u64).filter(|&levels| levels > 0).map(|levels| {
                say!(self.language, "entry-gains", levels = self.language.counted(levels as usize, "level"))
            }),
            get(&interlude::REWARDS).and_then(|bag| self.stocks(self.language.text("entry-finds"), bag)),
            get(&interlude::REST).map(|_| self.language.text("entry-rests").into()),
            get(&interlude::USE)
                .or(get(&interlude::LIST))
                .filter(|usable| **usable != false)
                .map(|_| self.language.text("entry-may-tend-its-wounds").into()),
        ];
        deeds.into_iter().flatten()
    }

    fn stocks(&self, lead: &str, bag: &Value) -> Option<String> {
        self.language
            .listing(lead, members(bag).map(|(id, count)| format!("{} ×{count}", self.name(Kind::Move, id))))
    }

    /// What a team has besides its members.
    pub(super) fn bag_and_encounter(&self, entry: &Value) -> Vec<String> {
        let (own, mut lines) = (
            &entry[team::ENCOUNTER.name],
            Vec::from_iter(self.stocks(self.language.text("entry-its-bag-holds"), &entry[team::BAG.name])),
        );
        let fields = |list: &Value| {
            self.language.and(
                items(list).iter().filter_map(|start| self.named(Kind::Field, start, &start_field::FIELD)),
            )
        };
        lines.extend(own.is_object().then(|| self.language.text("entry-it-is-an-enemy-team").into()));
        lines.extend(
            Some(fields(&own[encounter::FIELDS.name]))
                .filter(|all| !all.is_empty())
                .map(|all| say!(self.language, "entry-it-is-fought-in", fields = all)),
        );
        for (key, verb) in [
            (&encounter::WIN, self.language.text("entry-wins")),
            (&encounter::LOSE, self.language.text("entry-loses")),
        ] {
            let goals = texts(&own[key.name]).chain(own[key.name].as_str());
            lines.extend(goals.map(|goal| say!(self.language, "entry-the-party-once", verb, goal)));
        }
        for (own, number) in items(&own[encounter::PHASES.name]).iter().zip(2..) {
            let when = own[phase::WHEN.name].as_str().unwrap_or(self.language.text("entry-no-enemy-is-left"));
            let brought = [
                fields(&own[phase::FIELDS.name]),
                self.language.and(self.names(Kind::Status, &own[phase::STATUSES.name])),
            ];
            let with = self
                .language
                .listing(self.language.text("entry-with"), brought.into_iter().filter(|all| !all.is_empty()))
                .unwrap_or_default();
            lines.push(say!(self.language, "entry-phase-begins-once", number, when, with));
            let joining = items(&own[phase::REINFORCEMENTS.name]).iter();
            lines.extend(
                joining.map(|member| say!(self.language, "entry-it-brings", member = self.member(member))),
            );
        }
        lines
    }
}

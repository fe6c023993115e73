//! The questions that make a game's rules. Answers are not stored; they are recognised in the rules.

mod starter;
mod whole;

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value, json};
pub use starter::SCHEMA_FOLDER;
use tiltyard_compile::catalog::{Catalog, members, setting, texts};
use tiltyard_compile::parts::DataFile;
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::{level, rules, species, team_rules};
use tiltyard_syntax::json::{merged, set_key};
pub use whole::Template;

use crate::draft::{Draft, object_at};
use crate::{Error, built_in};

/// What a species gets in a stat that it has not been given.
pub const USUAL_BASE: i32 = 50;
const USUAL_HP: i32 = 100;
const USUAL_POWER: i64 = 40;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub flag: String,
    pub ask: String,
    /// The first is recommended.
    #[serde(default)]
    pub alternatives: Vec<Alternative>,
    number: Option<Count>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alternative {
    pub id: String,
    pub help: String,
    /// `null` is a key that must be absent.
    keys: Map<String, Value>,
}

/// An answer that is a number among the team rules.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Count {
    key: String,
    default: u32,
}

pub static QUESTIONS: LazyLock<Vec<Question>> = LazyLock::new(|| built_in(include_str!("questions.json")));

impl Question {
    pub fn recommended(&self) -> String {
        self.number
            .as_ref()
            .map_or_else(|| self.alternatives[0].id.clone(), |count| count.default.to_string())
    }

    /// Whether the answer may also be a list of the designer's own.
    pub fn takes_list(&self) -> bool {
        self.flag == rules::STATS.name
    }

    /// `None` if that part of the rules was written by hand.
    pub fn current(&self, catalog: &Catalog) -> Option<String> {
        if let Some(count) = &self.number {
            return team_rules::BLOCK
                .keys
                .iter()
                .find(|key| key.name == count.key)
                .map(|key| catalog.rule(&[&rules::TEAM, key]).to_string());
        }
        self.alternatives
            .iter()
            .find(|answer| answer.keys.iter().all(|(key, value)| holds(&catalog.rules, key, value)))
            .map(|alternative| alternative.id.clone())
    }

    pub fn keys(&self, answer: &str) -> Result<Value, Error> {
        let stats: Vec<_> = answer.split(',').map(str::trim).collect();
        match (self.alternatives.iter().find(|alternative| alternative.id == answer), &stats[..]) {
            (Some(known), _) => Ok(known.keys.clone().into()),
            (None, [hp, attack, defense, speed, ..]) if self.takes_list() => Ok(json!({
                "stats": stats, "hpStat": hp, "speedStat": speed,
                "categories": { "physical": { "attack": attack, "defense": defense }, "support": {} },
            })),
            _ => Err(Error::UnknownAnswer {
                flag: self.flag.clone(),
                answer: answer.into(),
                known: self.alternatives.iter().map(|known| known.id.clone()).collect(),
                takes_stats: self.takes_list(),
            }),
        }
    }
}

/// Whether the rules have that value for a key, written or by default.
fn holds(written: &Value, name: &str, value: &Value) -> bool {
    let wanted = json!({ name: value });
    rules::BLOCK.keys.iter().any(|key| key.name == name && setting(written, key) == setting(&wanted, key))
}

impl Draft {
    /// Changes that part of the rules, and fits the rest of the game to it.
    pub fn answer(&mut self, question: &Question, answer: &str) -> Result<(), Error> {
        let (old_stats, old_levels) =
            (self.catalog().all(Kind::Stat).clone(), self.catalog().rules[rules::LEVEL.name].clone());
        self.change_object(DataFile::Rules, |file| {
            if let Some(count) = &question.number {
                let number = answer.trim().parse::<u16>().ok().filter(|&number| number > 0);
                object_at(file, rules::TEAM.name)[&count.key] = number
                    .ok_or_else(|| Error::NotACount { flag: question.flag.clone(), answer: answer.into() })?
                    .into();
                return Ok(());
            }
            for (key, value) in members(&question.keys(answer)?) {
                if !holds(file, key, value) {
                    set_key(file, key, value.clone());
                }
            }
            Ok(())
        })?;
        let catalog = self.catalog();
        if *catalog.all(Kind::Stat) != old_stats {
            self.fit_base_stats(|id| old_stats.contains_key(id))?;
        }
        if catalog.rules[rules::LEVEL.name] != old_levels {
            self.fit_levels()?;
        }
        Ok(())
    }

    /// Gives every species a base value for each stat that it lacks, and drops those of stats that `were` and are no more.
    fn fit_base_stats(&mut self, were: impl Fn(&str) -> bool) -> Result<(), Error> {
        let catalog = self.catalog();
        self.change_list(Kind::Species, |list| {
            for stats in list
                .iter_mut()
                .filter_map(|species| species.get_mut(species::BASE_STATS.name)?.as_object_mut())
            {
                stats.retain(|id, _| catalog.all(Kind::Stat).contains_key(id) || !were(id));
                catalog.ids(Kind::Stat).for_each(|id| _ = stats.entry(id).or_insert(USUAL_BASE.into()));
            }
            Ok(())
        })
    }

    /// Brings the teams' levels into the rules' range.
    fn fit_levels(&mut self) -> Result<(), Error> {
        let catalog = self.catalog();
        let [low, high] =
            [&level::MIN, &level::MAX].map(|key| catalog.rule(&[&rules::LEVEL, key]).as_i64().unwrap_or(0));
        for (name, written) in catalog.all(Kind::Team) {
            let mut team = written.clone();
            let levels = team
                .get_mut("members")
                .and_then(Value::as_array_mut)
                .into_iter()
                .flatten()
                .filter_map(|member| member.get_mut("level"));
            levels.for_each(|level| {
                *level = level.as_i64().map_or(level.clone(), |number| number.min(high).max(low).into())
            });
            self.put(Kind::Team, name, team)?;
        }
        Ok(())
    }
}

/// The median of the powers that are plain numbers.
pub fn usual_power(catalog: &Catalog) -> i64 {
    let mut powers: Vec<_> = catalog
        .all(Kind::Move)
        .values()
        .filter_map(|a_move| a_move["power"].as_i64())
        .filter(|&power| power > 0)
        .collect();
    powers.sort_unstable();
    powers.get(powers.len() / 2).copied().unwrap_or(USUAL_POWER)
}

/// A middling base value for each stat.
pub fn usual_stats(catalog: &Catalog) -> Map<String, Value> {
    let mean = |id: &str| {
        let values: Vec<_> = catalog
            .all(Kind::Species)
            .values()
            .filter_map(|species| species[species::BASE_STATS.name][id].as_f64())
            .collect();
        let usual = if catalog.rule(&[&rules::HP_STAT]) == id { USUAL_HP } else { USUAL_BASE };
        if values.is_empty() {
            usual
        } else {
            (values.iter().sum::<f64>() / values.len() as f64).round() as i32
        }
    };
    catalog.ids(Kind::Stat).map(|id| (id.into(), mean(id).into())).collect()
}

/// A legal member of a team: a species with its first ability and moves.
pub fn first_member(catalog: &Catalog, species: &str) -> Value {
    let (own, most) = (
        catalog.get(Kind::Species, species),
        catalog.rule(&[&rules::MAX_MOVES]).as_u64().unwrap_or(1) as usize,
    );
    let mut member = json!({ "species": species, "level": catalog.rule(&[&rules::LEVEL, &level::DEFAULT]) });
    set_key(&mut member, "ability", own["abilities"][0].clone());
    merged(member, json!({ "moves": texts(&own["moves"]).take(most).collect::<Value>() }))
}

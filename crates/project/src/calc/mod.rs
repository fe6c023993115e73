//! `calc`.

mod monsters;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_compile::catalog::items;
use tiltyard_compile::edit::Edit;
use tiltyard_compile::{Input, Legality};
use tiltyard_game::ir::Game;
use tiltyard_study::testing::calc::{COUNTS, Calculation, MAX_PAIRS, Question, Setting, TURNS, calculate};
use tiltyard_study::{Error as StudyError, Runner};
use tiltyard_syntax::json::number;

use self::monsters::{Monster, read_list};
use crate::setup::{Source, compile};
use crate::studies::OptionError;
use crate::{Context, Error, Job};

/// Works out what a move does to a target, who moves first, and how soon the target faints.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Calc {
    /// The game.
    pub setup: Source,
    /// A species, a monster written inline such as `newt@shell:brawn=4`, or a saved team's member such as `Wisps.2`.
    /// Several have commas between them; `Wisps.all` is each member, and `all` each species.
    pub user: String,
    /// Likewise; by default the same as the user.
    pub target: Option<String>,
    /// Any move of the game, or a derived one as `FIRST+SECOND` or `PATTERN:PART`; by default each of the user's.
    #[serde(rename = "move")]
    pub move_id: Option<String>,
    /// A formula to work out too, in the place of the damage formula.
    pub formula: Option<String>,
    /// Their state, such as `user.hp=20`, `target.stage.STAT=2` or `turn=3`.
    pub given: Vec<String>,
    /// Fields in play: `ID`, `ID:user` or `ID:target`.
    pub fields: Vec<String>,
    /// One of the game's rule sets, for its level, its bans and its limits on statuses.
    pub ruleset: Option<String>,
    /// Changes for this request only.
    pub set: Vec<Edit>,
    /// The last turn for which the chance of a knock-out is found; by default 10, or 50 for a slow move.
    pub turns: Option<u32>,
    /// The tries behind a figure that is not exact; by default 2,000, and fewer for a large table.
    pub count: Option<u64>,
}

impl Job for Calc {
    type Answer = Calculation;

    fn run(&self, context: &Context) -> Result<Calculation, Error> {
        for (name, given, allowed) in
            [("turns", self.turns.map(u64::from), TURNS), ("count", self.count, COUNTS)]
        {
            let allowed = *allowed.start() as f64..=*allowed.end() as f64;
            given.map_or(Ok(()), |given| OptionError::check(name, given as f64, allowed))?;
        }
        let setup = self.setup.snapshot()?;
        let input = Input { legality: Legality::of(self.ruleset.clone()), ..setup.input().clone() };
        let version = compile(input, &self.set, &[], setup.path(), context.host)?;
        let (game, users) = (version.game()?, read_list(&version, &self.user)?);
        let targets = read_list(&version, self.target.as_ref().unwrap_or(&self.user))?;
        if users.len() * targets.len() > MAX_PAIRS {
            return Err(StudyError::TooManyPairs(users.len() * targets.len()).into());
        }
        let pairs = users.iter().flat_map(|user| targets.iter().map(move |target| [user, target]));
        let question = Question {
            settings: pairs.map(|pair| self.setting(game, pair)).collect::<Result<_, _>>()?,
            move_id: self.move_id.as_deref(),
            count: self.count,
            turns: self.turns,
        };
        let input = Input { question: self.formula.clone(), ..version.input };
        Ok(calculate(&Runner::new(None, context.host)?, &input, &question)?)
    }
}

impl Calc {
    fn setting(&self, game: &Game, pair: [&Monster; 2]) -> Result<Setting, Error> {
        let (mut teams, mut turn) = (pair.map(|monster| monster.team.clone()), Value::Null);
        for given in &self.given {
            match given.trim().strip_prefix("turn=").and_then(|number| number.parse::<i64>().ok()) {
                Some(number) => turn = number.into(),
                None => give(game, &mut teams, given)?,
            }
        }
        let fields = self.fields.iter().map(|field| match field.rsplit_once(':') {
            Some((id, "user")) => json!({ "field": id, "side": "A" }),
            Some((id, "target")) => json!({ "field": id, "side": "B" }),
            _ => json!(field),
        });
        Ok(Setting {
            keys: json!({ "A": teams[0], "B": teams[1], "fields": fields.collect::<Value>(), "startTurn": turn }),
            has_given_state: !self.given.is_empty() || !self.fields.is_empty(),
            written: pair.map(|monster| monster.written.clone()),
        })
    }
}

fn give(game: &Game, teams: &mut [Vec<Value>; 2], given: &str) -> Result<(), Error> {
    let bad = || Error::UnreadableState(given.into());
    let (path, value) = given.split_once('=').unwrap_or((given, "1"));
    let value = number(value.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(bad)?);
    let (who, key) = path.trim().split_once('.').ok_or_else(bad)?;
    let monster = &mut teams[["user", "target"].iter().position(|role| *role == who).ok_or_else(bad)?][0];
    match key.split_once('.') {
        Some(("stage", stat)) => monster["stages"][stat] = value,
        Some(("status", id)) => {
            monster["statuses"] = items(&monster["statuses"])
                .iter()
                .cloned()
                .chain([json!({ "status": id, "stacks": value })])
                .collect()
        }
        None if given.contains('=') && ["hp", "hpPercent", "shield", "gauge", "level"].contains(&key) => {
            monster[key] = value
        }
        None if given.contains('=')
            && game.rules.resources.iter().any(|resource| game.texts[resource.label.id] == *key) =>
        {
            monster["resources"][key] = value
        }
        _ => return Err(bad()),
    }
    Ok(())
}

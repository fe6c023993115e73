//! `calc`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_compile::Input;
use tiltyard_compile::catalog::items;
use tiltyard_compile::edit::Edit;
use tiltyard_game::ir::Game;
use tiltyard_study::teams::{NamedTeam, TeamSpec, find_species, find_team, inline_team, team_file};
use tiltyard_study::testing::calc::{Calculation, calculate};
use tiltyard_study::{Error as StudyError, Version};
use tiltyard_syntax::json::number;

use crate::setup::{Source, compile};
use crate::{Context, Error, Job};

/// Works out what one move does to one target, term by term.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Calc {
    /// The game.
    pub setup: Source,
    /// A species, a monster written inline such as `newt@shell:brawn=4`, or a saved team's member such as `Wisps.2`.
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
    /// Changes for this request only.
    pub set: Vec<Edit>,
}

impl Job for Calc {
    type Answer = Calculation;

    fn run(&self, context: &Context) -> Result<Calculation, Error> {
        let setup = self.setup.snapshot()?;
        let version = compile(setup.input().clone(), &self.set, &[], setup.path(), context.host)?;
        let mut teams = [
            monsters(&version, &self.user)?,
            monsters(&version, self.target.as_ref().unwrap_or(&self.user))?,
        ];
        let mut turn = Value::Null;
        for given in &self.given {
            match given.trim().strip_prefix("turn=").and_then(|number| number.parse::<i64>().ok()) {
                Some(number) => turn = number.into(),
                None => give(version.game()?, &mut teams, given)?,
            }
        }
        let fields = self.fields.iter().map(|field| match field.rsplit_once(':') {
            Some((id, "user")) => json!({ "field": id, "side": "A" }),
            Some((id, "target")) => json!({ "field": id, "side": "B" }),
            _ => json!(field),
        });
        let setting =
            json!({ "A": teams[0], "B": teams[1], "fields": fields.collect::<Value>(), "startTurn": turn });
        let input = Input { question: self.formula.clone(), ..version.input };
        Ok(calculate(&input, setting, self.move_id.as_deref())?)
    }
}

/// The one that counts, and any allies written after it.
fn monsters(version: &Version, text: &str) -> Result<Vec<Value>, StudyError> {
    let game = version.game()?;
    if let Some(team) = inline_team(game, text) {
        return Ok(items(&team["members"]).into());
    }
    let is_team =
        |name: &&str| find_team(version.saved_teams().iter().map(|saved| &*saved.stem), name).is_some();
    let (name, which) = text.rsplit_once('.').filter(|(name, _)| is_team(name)).unwrap_or((text, "1"));
    let team = Some(name)
        .filter(is_team)
        .map(|name| NamedTeam::find(version, &TeamSpec::Saved(name.into())))
        .transpose()?
        .and_then(|team| team.source.fixed());
    let Some(team) = team else {
        let species =
            text.split('+').map(|member| member.split(['/', '@', ':']).next().unwrap_or_default().trim());
        return species.map(|id| find_species(game, id).map(|_| Value::Null)).collect();
    };
    let members = team_file(game, name, team)["members"].take();
    let by_place = which.parse::<usize>().ok().and_then(|place| items(&members).get(place.checked_sub(1)?));
    let found = by_place.or_else(|| items(&members).iter().find(|member| member["species"] == which));
    let known: Vec<_> = items(&members).iter().filter_map(|member| member["species"].as_str()).collect();
    Ok(vec![
        found
            .ok_or_else(|| StudyError::unknown("member", which, "give a place from 1, or one of", &known))?
            .clone(),
    ])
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

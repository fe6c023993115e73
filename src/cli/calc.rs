//! `tiltyard calc`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use tiltyard_compile::Input;
use tiltyard_compile::catalog::items;
use tiltyard_compile::edit::Edit;
use tiltyard_game::ir::Game;
use tiltyard_project::files;
use tiltyard_report::{calc, write_json};
use tiltyard_study::teams::{NamedTeam, find_species, find_team, inline_team, team_file};
use tiltyard_study::testing::calc::calculate;
use tiltyard_study::{Fault, Version};
use tiltyard_syntax::json::number;

use super::setup::{build, only_setup};
use super::{Exit, Failure, Format, list_item};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// A species, a monster written inline such as `newt@shell:brawn=4`, or a saved team's member such as `Wisps.2`
    #[arg(long, value_name = "MONSTER")]
    user: String,
    /// Likewise [default: the same as the user]
    #[arg(long, value_name = "MONSTER")]
    target: Option<String>,
    /// Any move of the game, or a derived one as FIRST+SECOND or PATTERN:PART[+PART] [default: each of the user's]
    #[arg(long = "move", value_name = "ID")]
    a_move: Option<String>,
    /// Also work out this formula, in the place of the damage formula
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    formula: Option<String>,
    /// Their state: user.hp=20, target.hpPercent=50, target.shield=10, user.stage.STAT=2, target.status.ID=STACKS, user.level=5, user.RESOURCE=40, turn=3
    #[arg(long, value_name = "WHO.KEY=VALUE", value_delimiter = ',')]
    given: Vec<String>,
    /// Fields in play; ID:user or ID:target puts one on that side only
    #[arg(long, value_name = "ID,…", value_delimiter = ',', value_parser = list_item)]
    fields: Vec<String>,
    /// Change a value for this run only, as in `moves.snap.power=50`
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<Edit>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let version = build(files::Finder::default().read_setup(&only_setup(&it.folder)?)?, &it.set, &[])?;
    let mut teams =
        [monsters(&version, &it.user)?, monsters(&version, it.target.as_ref().unwrap_or(&it.user))?];
    let mut turn = Value::Null;
    for given in &it.given {
        match given.trim().strip_prefix("turn=").and_then(|number| number.parse::<i64>().ok()) {
            Some(number) => turn = number.into(),
            None => give(version.game()?, &mut teams, given)?,
        }
    }
    let fields = it.fields.iter().map(|field| match field.rsplit_once(':') {
        Some((id, "user")) => json!({ "field": id, "side": "A" }),
        Some((id, "target")) => json!({ "field": id, "side": "B" }),
        _ => json!(field),
    });
    let setting =
        json!({ "A": teams[0], "B": teams[1], "fields": fields.collect::<Value>(), "startTurn": turn });
    let calculation = calculate(
        &Input { question: it.formula.clone(), ..version.input.clone() },
        setting,
        it.a_move.as_deref(),
    )?;
    match it.format {
        Format::Text => calc::document(&calculation).write_text(out)?,
        Format::Json => write_json(out, &calculation)?,
    }
    Ok(Exit::Done)
}

/// The one that counts, and any allies written after it.
fn monsters(version: &Version, text: &str) -> Result<Vec<Value>, Fault> {
    let game = version.game()?;
    if let Some(team) = inline_team(game, text) {
        return Ok(items(&team["members"]).into());
    }
    let is_team = |name: &&str| find_team(version.saved_teams().iter().map(|it| &*it.stem), name).is_some();
    let (name, which) = text.rsplit_once('.').filter(|(name, _)| is_team(name)).unwrap_or((text, "1"));
    let team = Some(name)
        .filter(is_team)
        .map(|name| NamedTeam::named(version, name))
        .transpose()?
        .and_then(|it| it.source.fixed());
    let Some(team) = team else {
        let species =
            text.split('+').map(|member| member.split(['/', '@', ':']).next().unwrap_or_default().trim());
        return species.map(|id| find_species(game, id).map(|_| Value::Null)).collect();
    };
    let members = team_file(game, name, team)["members"].take();
    let by_place = which.parse::<usize>().ok().and_then(|place| items(&members).get(place.checked_sub(1)?));
    let found = by_place.or_else(|| items(&members).iter().find(|it| it["species"] == which));
    let known: Vec<_> = items(&members).iter().filter_map(|it| it["species"].as_str()).collect();
    Ok(vec![
        found
            .ok_or_else(|| Fault::unknown("member", which, "give a place from 1, or one of", &known))?
            .clone(),
    ])
}

fn give(game: &Game, teams: &mut [Vec<Value>; 2], given: &str) -> Result<(), Failure> {
    let bad = || {
        Failure::Usage {
        message: format!("cannot read `--given {given}`"),
        help: Some("write turn=N; or after `user.` or `target.` write hp=N, hpPercent=N, shield=N, gauge=N, level=N, RESOURCE=N, stage.STAT=N or status.ID[=STACKS]".into()),
    }
    };
    let (path, value) = given.split_once('=').unwrap_or((given, "1"));
    let value = number(value.trim().parse().ok().filter(|it: &f64| it.is_finite()).ok_or_else(bad)?);
    let (who, key) = path.trim().split_once('.').ok_or_else(bad)?;
    let monster = &mut teams[["user", "target"].iter().position(|it| *it == who).ok_or_else(bad)?][0];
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
            && game.rules.resources.iter().any(|it| game.texts[it.label.id] == *key) =>
        {
            monster["resources"][key] = value
        }
        _ => return Err(bad()),
    }
    Ok(())
}

//! Fills in what a new entry needs and was not given.

use serde_json::{Value, json};
use tiltyard_author::templates;
use tiltyard_compile::catalog::{Catalog, items, members, texts};
use tiltyard_game::vocabulary::keys::{
    campaign, campaign_step, category, moves, rules, species, status, team,
};
use tiltyard_game::vocabulary::{Kind, StatusKind, Word};
use tiltyard_syntax::json::{merged, number, set_key};

use super::AuthoringError;
use super::ask::{self, Asker};
use crate::Error;

pub fn complete(asker: Asker, catalog: &Catalog, kind: Kind, entry: &mut Value) -> Result<(), Error> {
    let ids = |kind| catalog.ids(kind).collect::<Vec<_>>();
    let amount = |text: &str| {
        text.parse()
            .ok()
            .filter(|number: &f64| number.is_finite() && *number >= 0.0)
            .map(number)
            .ok_or_else(|| "give a number from 0".to_string())
    };
    match kind {
        Kind::Move => {
            if entry[moves::TYPE.name].is_null() && !ids(Kind::Type).is_empty() {
                let at = asker.select("Its type:", ["none"].into_iter().chain(ids(Kind::Type)), 0)?;
                set_key(entry, moves::TYPE.name, at.checked_sub(1).map(|at| ids(Kind::Type)[at]).into());
            }
            let (deals, is_harmless) = (
                |category: &Value| category[category::ATTACK.name].is_string(),
                entry[moves::POWER.name] == 0,
            );
            if entry[moves::CATEGORY.name].is_null() {
                let usual = catalog
                    .all(Kind::Category)
                    .values()
                    .position(|category| deals(category) != is_harmless)
                    .unwrap_or(0);
                entry[moves::CATEGORY.name] =
                    ids(Kind::Category)[asker.select("Its category:", ids(Kind::Category), usual)?].into();
            }
            if is_harmless {
                set_key(entry, moves::POWER.name, Value::Null);
            } else if entry[moves::POWER.name].is_null()
                && deals(
                    catalog.get(Kind::Category, entry[moves::CATEGORY.name].as_str().unwrap_or_default()),
                )
            {
                entry[moves::POWER.name] =
                    asker.text("Its power:", &templates::usual_power(catalog).to_string(), amount)?;
            }
        }
        Kind::Status if entry[status::KIND.name].is_null() => {
            let options = StatusKind::ALL.iter().map(|kind| format!("{}: {}", kind.text(), kind.help()));
            entry[status::KIND.name] = StatusKind::ALL
                [asker.select("Its kind:", options, StatusKind::Volatile.index())?]
            .text()
            .into();
        }
        Kind::Species => {
            let pick = |entry: &mut Value, key: &str, kind, usual: &[&str]| {
                if entry[key].is_null() {
                    let picked = asker.several(&format!("Its {key}:"), &ids(kind), usual)?;
                    set_key(entry, key, Some(picked).filter(|picked| !picked.is_empty()).into());
                }
                Ok::<_, Error>(())
            };
            pick(entry, species::TYPES.name, Kind::Type, &[])?;
            let usual = templates::usual_stats(catalog).into();
            let bases = members(&usual).map(|(id, usual)| {
                Ok((
                    id,
                    asker.text(
                        &format!("Its base {}:", catalog.name(Kind::Stat, id)),
                        &usual.to_string(),
                        amount,
                    )?,
                ))
            });
            entry[species::BASE_STATS.name] = bases.collect::<Result<_, Error>>()?;
            pick(entry, species::ABILITIES.name, Kind::Ability, &[])?;
            let suits = |a_move: &Value| {
                a_move[moves::TYPE.name]
                    .as_str()
                    .is_none_or(|own| texts(&entry[species::TYPES.name]).any(|id| id == own))
            };
            let learnable = catalog
                .all(Kind::Move)
                .iter()
                .filter(|(id, a_move)| suits(a_move) && catalog.rule(&[&rules::FALLBACK_MOVE]) != **id);
            let usual: Vec<_> = learnable.map(|(id, _)| &**id).collect();
            pick(entry, species::MOVES.name, Kind::Move, &usual)?;
            if entry[species::MOVES.name].is_null() {
                return Err(AuthoringError::NoMoves.into());
            }
        }
        Kind::Team if items(&entry["members"]).is_empty() => {
            asker.need("`--members`")?;
            ask::team(asker, catalog, entry)?;
        }
        Kind::Campaign => {
            let is_enemy = |stem: &&str| !catalog.get(Kind::Team, stem)[team::ENCOUNTER.name].is_null();
            let (enemies, mut parties): (Vec<_>, Vec<_>) = ids(Kind::Team).into_iter().partition(is_enemy);
            if entry[campaign::PARTY.name].is_null() && !parties.is_empty() {
                entry[campaign::PARTY.name] =
                    parties.remove(asker.select("Its party:", parties.clone(), 0)?).into();
            }
            if entry[campaign::ENCOUNTERS.name].is_null() {
                let usual = if enemies.is_empty() { &parties } else { &enemies };
                let met =
                    asker.several("The teams that it meets:", &[&enemies[..], &parties].concat(), usual)?;
                entry[campaign::ENCOUNTERS.name] =
                    met.into_iter().map(|team| json!({ campaign_step::TEAM.name: team })).collect();
            }
            *entry = merged(json!({ campaign::VERSION.name: 1 }), entry.take());
        }
        Kind::List => {
            let start = json!({ "version": 1, "rules": [{ "move": true, "highest": "damage" }] });
            *entry = merged(start, entry.take());
        }
        _ => {}
    }
    Ok(())
}

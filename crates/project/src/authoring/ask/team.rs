//! The team builder. It offers only what the rules allow.

use serde_json::Value;
use tiltyard_author::draft::object_at;
use tiltyard_author::{Describer, templates};
use tiltyard_compile::catalog::{Catalog, items, members, texts};
use tiltyard_game::vocabulary::keys::{level, member, rules, species, stat_points, team, team_rules};
use tiltyard_game::vocabulary::{Key, Kind};
use tiltyard_syntax::diagnostic::counted;
use tiltyard_syntax::json::set_key;

use super::Asker;
use crate::Error;

fn limit(catalog: &Catalog, keys: &[&Key]) -> i64 {
    catalog.rule(keys).as_i64().unwrap_or(0)
}

/// The ids of a kind that a clause leaves to a member, given its teammates.
fn free<'c>(catalog: &'c Catalog, kind: Kind, (clause, key): (&Key, &Key), others: &[Value]) -> Vec<&'c str> {
    let holds = catalog.rule(&[&rules::TEAM, clause]) == true;
    catalog.ids(kind).filter(|id| !holds || !others.iter().any(|other| other[key.name] == *id)).collect()
}

pub fn team(asker: Asker, catalog: &Catalog, file: &mut Value) -> Result<(), Error> {
    let [min, max] =
        [&team_rules::MIN, &team_rules::MAX].map(|key| limit(catalog, &[&rules::TEAM, key]) as usize);
    let mut team = items(&file[team::MEMBERS.name]).to_vec();
    loop {
        let species = free(catalog, Kind::Species, (&team_rules::SPECIES_CLAUSE, &member::SPECIES), &team);
        let own = [
            ("Done", (min..=max).contains(&team.len())),
            ("Add a member", team.len() < max && !species.is_empty()),
        ];
        let own: Vec<_> = own
            .into_iter()
            .filter(|&(_, is_allowed)| is_allowed)
            .map(|(option, _)| option.to_string())
            .collect();
        let question =
            format!("The team has {}, and takes {min} to {max}. What next?", counted(team.len(), "member"));
        let at = asker.select(
            &question,
            own.iter().cloned().chain(team.iter().map(|member| Describer::new(catalog).member(member))),
            0,
        )?;
        match own.get(at).map(String::as_str) {
            Some("Done") => break,
            Some(_) => {
                let pick = || {
                    equip(
                        asker,
                        catalog,
                        templates::first_member(
                            catalog,
                            species[asker.select("Which species?", &species, 0)?],
                        ),
                        &team,
                    )
                };
                team.extend(asker.recover(pick())?);
            }
            None => {
                let (at, mut others) = (at - own.len(), team.clone());
                let one = others.remove(at);
                match asker.recover(asker.select(
                    "What about this member?",
                    ["Change", "Make it the lead", "Remove"],
                    0,
                ))? {
                    Some(0) => {
                        team[at] = asker.recover(equip(asker, catalog, one.clone(), &others))?.unwrap_or(one)
                    }
                    Some(1) => team[..=at].rotate_right(1),
                    Some(_) => team = others,
                    None => {}
                }
            }
        }
    }
    set_key(file, team::MEMBERS.name, team.into());
    Ok(())
}

fn equip(asker: Asker, catalog: &Catalog, mut monster: Value, others: &[Value]) -> Result<Value, Error> {
    let own = catalog.get(Kind::Species, monster[member::SPECIES.name].as_str().unwrap_or_default());
    let number = |question: &str, now: &Value, low: i64, high: i64| {
        let read = |text: &str| {
            text.parse()
                .ok()
                .filter(|number| (low..=high).contains(number))
                .ok_or_else(|| format!("give a whole number from {low} to {high}"))
        };
        if low >= high {
            Ok(low)
        } else {
            asker.text(
                &format!("{question}, from {low} to {high}:"),
                &now.as_i64().unwrap_or(low).clamp(low, high).to_string(),
                read,
            )
        }
    };
    let [low, high] = [&level::MIN, &level::MAX].map(|key| limit(catalog, &[&rules::LEVEL, key]));
    monster[member::LEVEL.name] = number("Its level", &monster[member::LEVEL.name], low, high)?.into();

    let abilities: Vec<_> = texts(&own[species::ABILITIES.name]).map(Some).collect();
    let held = free(catalog, Kind::Item, (&team_rules::ITEM_CLAUSE, &member::ITEM), others)
        .into_iter()
        .filter(|_| catalog.rule(&[&rules::HELD_ITEMS]) == true);
    for (key, options) in
        [(&member::ABILITY, abilities), (&member::ITEM, [None].into_iter().chain(held.map(Some)).collect())]
    {
        let now = options.iter().position(|id| monster[key.name].as_str() == *id).unwrap_or(0);
        let at = if options.len() > 1 {
            asker.select(&format!("Its {}:", key.name), options.iter().map(|id| id.unwrap_or("none")), now)?
        } else {
            0
        };
        set_key(&mut monster, key.name, options.get(at).copied().flatten().into());
    }

    let (learnset, most): (Vec<_>, _) =
        (texts(&own[species::MOVES.name]).collect(), limit(catalog, &[&rules::MAX_MOVES]) as usize);
    while !learnset.is_empty() {
        monster[member::MOVES.name] = asker
            .several(
                &format!("Its moves, at most {most}:"),
                &learnset,
                &texts(&monster[member::MOVES.name]).collect::<Vec<_>>(),
            )?
            .into();
        if (1..=most).contains(&items(&monster[member::MOVES.name]).len()) {
            break;
        }
        asker.host.note(&format!("pick from 1 to {most}"));
    }

    let mut left = limit(catalog, &[&rules::STAT_POINTS, &stat_points::TOTAL]);
    let cap = catalog.rule(&[&rules::STAT_POINTS, &stat_points::MAX_PER_STAT]).as_i64().unwrap_or(left);
    if left > 0
        && asker.confirm(
            &format!("Spread its {left} stat points?"),
            members(&monster[member::POINTS.name]).next().is_none(),
        )?
    {
        for stat in catalog.ids(Kind::Stat) {
            let points = number(
                &format!("Points in {}", catalog.name(Kind::Stat, stat)),
                &monster[member::POINTS.name][stat],
                0,
                left.min(cap),
            )?;
            set_key(
                object_at(&mut monster, member::POINTS.name),
                stat,
                (points > 0).then_some(points).into(),
            );
            left -= points;
        }
    }
    Ok(monster)
}

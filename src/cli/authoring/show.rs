//! `tiltyard show`.

use std::io::Write;

use serde_json::json;
use tiltyard_author::presets::BEHAVIOURS;
use tiltyard_author::{Describer, Description, Draft};
use tiltyard_battle::engine::Lineup;
use tiltyard_compile::catalog::Catalog;
use tiltyard_game::ir::Team;
use tiltyard_game::vocabulary::{Kind, plural};
use tiltyard_report::play::write_description;
use tiltyard_report::{printable, short, write_json};
use tiltyard_study::teams::{find_species, first_loadout};
use tiltyard_study::{Matchup, MatchupSpec, Version};
use tiltyard_syntax::diagnostic::quoted;
use tiltyard_syntax::json::merged;

use super::SetupFolder;
use crate::cli::{Exit, Failure, Format, notice};

#[derive(clap::Args)]
pub struct Arguments {
    /// monsters, moves, statuses, abilities, items, fields, types, stats, categories, hit-types, teams or presets; in hexarena also characters, skills, traits, patterns, origins, archetypes or bonuses; or an id alone
    kind: Option<String>,
    /// An entry's id or name
    id: Option<String>,
    /// Only the entries whose id, name or description holds this text
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
    /// The level of the monsters' stats [default: the rules']
    #[arg(long, value_name = "N")]
    level: Option<i32>,
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    setup: SetupFolder,
}

pub fn run(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    if it.kind.as_ref().is_some_and(|kind| kind.trim_end_matches('s') == "preset") {
        return presets(it, out);
    }
    let (_, draft) = it.setup.open()?;
    let kind = it.kind.as_deref().and_then(|text| draft.kind_named(text));
    let (catalog, id) = (draft.catalog(), if kind.is_some() || it.id.is_some() { &it.id } else { &it.kind });
    it.kind.iter().filter(|_| it.id.is_some()).try_for_each(|text| super::kind(text).map(drop))?;
    let kinds = kind.map_or(catalog.kinds(), |kind| vec![kind]);
    let mut entries: Vec<_> =
        kinds.into_iter().flat_map(|kind| catalog.ids(kind).map(move |id| (kind, id))).collect();
    if let Some(wanted) = id {
        let is_exact = entries.iter().any(|(_, id)| id == wanted);
        entries.retain(|&(kind, id)| {
            if is_exact {
                id == wanted
            } else {
                [id, catalog.name(kind, id)].iter().any(|it| it.to_lowercase() == wanted.to_lowercase())
            }
        });
        if entries.is_empty() {
            kind.map(|kind| catalog.find(kind, wanted)).transpose()?;
            return Err(Failure::usage(format!(
                "{} is no kind, id or name; `--search` looks inside descriptions",
                quoted(wanted)
            )));
        }
    }
    let mut found = describe(&draft, &catalog, &entries, it.level)?;
    let wanted = it.search.as_deref().unwrap_or_default().to_lowercase();
    found.retain(|(it, _)| {
        [&it.id, &it.name]
            .into_iter()
            .chain(&it.flavour)
            .chain(&it.lines)
            .any(|text| text.to_lowercase().contains(&wanted))
    });
    match it.format {
        Format::Json => write_json(
            out,
            &json!({ "entries": found.iter().map(|(it, more)| merged(json!(it), more.clone())).collect::<Vec<_>>() }),
        )?,
        Format::Text if it.kind.is_none() && it.search.is_none() => write_contents(out, &catalog)?,
        Format::Text if found.is_empty() => notice("nothing matches"),
        Format::Text => found.iter().enumerate().try_for_each(|(at, (it, _))| {
            write!(out, "{}", if at > 0 { "\n" } else { "" }).and_then(|()| write_description(out, it))
        })?,
    }
    Ok(Exit::Done)
}

/// A monster also gets its stats at the level, in words and as more keys, if the setup runs.
fn describe(
    draft: &Draft,
    catalog: &Catalog,
    entries: &[(Kind, &str)],
    level: Option<i32>,
) -> Result<Vec<(Description, serde_json::Value)>, Failure> {
    let version = Version::new(draft.0.clone(), &[])?;
    if version.game().is_ok() || level.is_some() {
        Matchup::without_teams(&version, &MatchupSpec { level, ..MatchupSpec::default() })?;
    }
    if version.compiled.diagnostics.iter().any(|it| it.is_error()) {
        notice("the setup has errors, so this may be incomplete; `tiltyard check` shows them");
    }
    let described = entries.iter().map(|&(kind, id)| {
        let mut description = Describer(catalog).describe(kind, id);
        let Some(game) = version.game().ok().filter(|_| kind == Kind::Species) else {
            return Ok((description, json!({})));
        };
        let (first, level) =
            (first_loadout(game, find_species(game, id)?, level), level.unwrap_or(game.team_rules.level));
        let lineup = Lineup::new(game, &Team { members: vec![first] });
        let stats: Vec<_> = game
            .stats
            .iter()
            .zip(lineup.members()[0].stats.iter())
            .map(|(stat, it)| (stat.label, (it.raw * 100.0).round() / 100.0))
            .collect();
        let words: Vec<_> =
            stats.iter().map(|&(label, value)| format!("{} {value}", &game.texts[label.name])).collect();
        description.lines.insert(1, format!("At level {level}: {}.", words.join(", ")));
        let by_id: serde_json::Value =
            stats.iter().map(|&(label, value)| (&game.texts[label.id], value)).collect();
        Ok((description, json!({ "level": level, "stats": by_id })))
    });
    described.collect()
}

fn write_contents(out: &mut dyn Write, catalog: &Catalog) -> std::io::Result<()> {
    let bold = anstyle::Style::new().bold();
    [&catalog.rules["name"], &catalog.rules["description"]]
        .into_iter()
        .filter_map(|it| it.as_str())
        .try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    for kind in catalog.kinds().into_iter().filter(|&kind| !catalog.all(kind).is_empty()) {
        let ids: Vec<_> = catalog.ids(kind).map(short).collect();
        writeln!(
            out,
            "\n{bold}{} ({}){bold:#}\n  {}",
            plural(catalog.noun(kind)),
            ids.len(),
            ids.join(", ")
        )?;
    }
    Ok(())
}

fn presets(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let (kind, wanted) = (
        it.id.as_deref().map(super::kind).transpose()?,
        it.search.as_deref().unwrap_or_default().to_lowercase(),
    );
    let found =
        BEHAVIOURS.iter().filter(|it| kind.is_none_or(|kind| it.kinds.iter().any(|own| own == kind.name())));
    let found: Vec<_> =
        found.filter(|it| format!("{} {}", it.id, it.help).to_lowercase().contains(&wanted)).collect();
    if it.format == Format::Json {
        return Ok(write_json(out, &json!({ "presets": found })).map(|()| Exit::Done)?);
    }
    for preset in found {
        let with = preset.with.iter().map(|(name, value)| {
            if value.is_string() { format!("{name}=ID") } else { format!("{name}={value}") }
        });
        let with = Some(with.collect::<Vec<_>>().join(", "))
            .filter(|it| !it.is_empty())
            .map(|list| format!(" [{list}]"));
        writeln!(
            out,
            "{:<22} {:<22} {}{}",
            preset.id,
            preset.kinds.join(", "),
            preset.help,
            with.unwrap_or_default()
        )?;
    }
    Ok(Exit::Done)
}

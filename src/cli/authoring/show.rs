//! `tiltyard show`.

use std::io::Write;

use serde_json::json;
use tiltyard_compile::catalog::Catalog;
use tiltyard_compile::dialect::Dialect;
use tiltyard_game::vocabulary::plural;
use tiltyard_project::authoring::{Presets, Show, kind_named};
use tiltyard_report::play::write_description;
use tiltyard_report::{printable, printable_lines, short, write_json};
use tiltyard_words::Language;

use super::SetupFolder;
use crate::cli::{Exit, Failure, Terminal, notice};

#[derive(clap::Args)]
pub struct Arguments {
    /// monsters, moves, statuses, abilities, items, fields, types, stats, categories, hit-types, teams, rulesets or presets; in hexarena also characters, skills, traits, patterns, origins, archetypes or bonuses; or an id alone
    kind: Option<String>,
    /// An entry's id or name
    id: Option<String>,
    /// Only the entries whose id, name or description holds this text
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
    /// The level of the monsters' stats [default: the rules']
    #[arg(long, value_name = "N")]
    level: Option<i32>,
    /// Take the level from this rule set, and mark what it bans or limits
    #[arg(long, value_name = "NAME")]
    ruleset: Option<String>,
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    setup: SetupFolder,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// For programs
    Json,
    /// A team as Showdown's team builder exports it
    Showdown,
}

pub fn run(
    arguments: Arguments,
    dialect: Option<Dialect>,
    language: Language,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let Arguments { kind: word, id, search, level, ruleset, format, setup } = arguments;
    let team_text = format == Format::Showdown;
    if !team_text && word.as_ref().is_some_and(|word| word.trim_end_matches('s') == "preset") {
        return presets(&Presets { kind: id.as_deref().map(kind_named).transpose()?, search }, format, out);
    }
    let (setup, wants_contents) = (setup.read_to_show(dialect)?, word.is_none() && search.is_none());
    let (kind, id) = match (word, id) {
        (Some(word), id) if let Some(kind) = setup.draft().kind_named(&word) => (Some(kind), id),
        (Some(word), Some(id)) => (Some(kind_named(&word)?), Some(id)),
        (word, id) => (None, word.or(id)),
    };
    let language = if format == Format::Text { language } else { Language::English };
    let shown = tiltyard_project::run(
        &Show { setup: setup.into(), kind, id, search, level, ruleset, team_text, language },
        &Terminal::default(),
    )?;
    match format {
        Format::Json => write_json(out, &shown)?,
        Format::Showdown => match shown.team_text.filter(|text| !text.is_empty()) {
            Some(text) => out.write_all(printable_lines(&text).as_bytes())?,
            None => notice("this game has no saved teams"),
        },
        Format::Text if wants_contents => write_contents(out, &shown.catalog, language)?,
        Format::Text if shown.entries.is_empty() => notice("nothing matches"),
        Format::Text => shown.entries.iter().enumerate().try_for_each(|(at, entry)| {
            write!(out, "{}", if at > 0 { "\n" } else { "" })
                .and_then(|()| write_description(out, &entry.description))
        })?,
    }
    Ok(Exit::Done)
}

fn write_contents(out: &mut dyn Write, catalog: &Catalog, language: Language) -> std::io::Result<()> {
    let bold = anstyle::Style::new().bold();
    [&catalog.rules["name"], &catalog.rules["description"]]
        .into_iter()
        .filter_map(|value| value.as_str())
        .try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    for kind in catalog.kinds().into_iter().filter(|&kind| !catalog.all(kind).is_empty()) {
        let ids: Vec<_> = catalog.ids(kind).map(short).collect();
        writeln!(
            out,
            "\n{bold}{} ({}){bold:#}\n  {}",
            language
                .known_term("kind", catalog.noun(kind))
                .map_or_else(|| plural(catalog.noun(kind)), String::from),
            ids.len(),
            ids.join(", ")
        )?;
    }
    Ok(())
}

fn presets(request: &Presets, format: Format, out: &mut dyn Write) -> Result<Exit, Failure> {
    let found = tiltyard_project::run(request, &())?;
    if format == Format::Json {
        return Ok(write_json(out, &json!({ "presets": found })).map(|()| Exit::Done)?);
    }
    for preset in found {
        let with = preset.with.iter().map(|(name, value)| {
            if value.is_string() { format!("{name}=ID") } else { format!("{name}={value}") }
        });
        let with = Some(with.collect::<Vec<_>>().join(", "))
            .filter(|list| !list.is_empty())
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

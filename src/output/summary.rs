//! A run's figures, for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};

use super::text::{grouped, percent, printable, short};
use crate::engine::MAX_TURNS;
use crate::study::{Counts, Summary};

/// From this share of battles, those that run out of turns are remarked on.
const MANY_STALLS: f64 = 0.05;
/// The most rows of a table for one team. JSON has them all.
const MAX_ROWS: usize = 40;

const BOLD: Style = Style::new().bold();

pub fn write(out: &mut dyn Write, title: &str, summary: &Summary) -> io::Result<()> {
    write_conditions(out, title, summary)?;
    write_results(out, summary)?;
    write_stalls(out, summary)?;
    write_tables(out, summary)?;
    writeln!(out, "\n{BOLD}Battles to watch{BOLD:#}")?;
    for example in &summary.examples {
        writeln!(out, "  {}, {} turns:\n    {}", example.kind, example.turns, printable(&example.command))?;
    }
    Ok(())
}

fn write_conditions(out: &mut dyn Write, title: &str, summary: &Summary) -> io::Result<()> {
    let it = &summary.conditions;
    let [a, b] = [0, 1].map(|team| format!("{} ({})", short(&it.teams[team]), it.ai[team].name()));
    writeln!(out, "{BOLD}{}: {a} against {b}{BOLD:#}", short(title))?;
    let seats = if it.one_way { "with A always on the first side" } else { "in pairs that swap sides" };
    write!(out, "{} battles {seats}, seed {}", grouped(summary.battles), it.seed)?;
    if !it.fields.is_empty() {
        write!(out, ", with {}", printable(&it.fields.join(", ")))?;
    }
    writeln!(out, "\n")
}

fn write_results(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let width = grouped(summary.battles).len();
    for (label, count) in
        [("A wins", summary.wins[0]), ("A losses", summary.wins[1]), ("Draws", summary.draws)]
    {
        writeln!(
            out,
            "  {label:<12}{:>width$}  {:>6}",
            grouped(count),
            percent(count as f64 / summary.battles as f64)
        )?;
    }
    let [low, high] = summary.interval.map(percent);
    writeln!(out, "  {BOLD}A's score   {}{BOLD:#}  (95% interval {low} to {high})", percent(summary.score))?;
    if let Some(edge) = &summary.first_side_edge {
        let [value, low, high] = [edge.value, edge.interval[0], edge.interval[1]].map(|share| 100.0 * share);
        writeln!(out, "  First side  {value:+.1} points  (95% interval {low:+.1} to {high:+.1})")?;
    }
    let it = &summary.turns;
    let spread = format!("90% from {} to {}, all from {} to {}", it.p5, it.p95, it.min, it.max);
    writeln!(out, "  Turns       mean {:.1}, median {}; {spread}", it.mean, it.median)
}

fn write_stalls(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let style = AnsiColor::Yellow.on_default().bold();
    let draws = &summary.draws_by_ending;
    for (count, floor, what) in [
        (draws.turn_limit, MANY_STALLS, "ended at the turn limit".into()),
        (draws.standstill, 0.0, "stopped because no action bar could fill".into()),
        (draws.unfinished, 0.0, format!("were unfinished after {} turns", grouped(MAX_TURNS.into()))),
    ] {
        let share = count as f64 / summary.battles as f64;
        if count > 0 && share >= floor {
            let consequence = "They count as draws, which pulls the score towards 50%.";
            writeln!(out, "\n{style}note:{style:#} {} of the battles {what}. {consequence}", percent(share))?;
        }
    }
    Ok(())
}

fn write_tables(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let monsters = summary.monsters.iter().map(|it| (it.team, it.name.as_str(), it.counts, it.battles));
    write_table(out, "Monsters, for each battle that they are in", monsters)?;
    let moves = summary.moves.iter().map(|it| (it.team, it.name.as_str(), it.counts, summary.battles));
    write_table(out, "Moves, for each battle", moves)
}

/// Each row is a team, a name, its totals and the number of battles to divide them by.
fn write_table<'a>(
    out: &mut dyn Write,
    title: &str,
    rows: impl Iterator<Item = (&'a str, &'a str, Counts, u64)>,
) -> io::Result<()> {
    let mut rows: Vec<_> = rows
        .map(|(team, name, it, battles)| {
            (
                team,
                name,
                [it.uses, it.damage, it.healing, it.knockouts, it.faints]
                    .map(|total| total as f64 / battles as f64),
            )
        })
        .collect();
    rows.sort_by(|one, other| one.0.cmp(other.0).then(other.2[1].total_cmp(&one.2[1])));
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header([
        "Team",
        "Name",
        "Uses",
        "Damage",
        "Healing",
        "Knock-outs",
        "Faints",
    ]);
    table.column_iter_mut().skip(2).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    for (team, name, means) in
        rows.chunk_by(|one, other| one.0 == other.0).flat_map(|team| team.iter().take(MAX_ROWS))
    {
        let figures = means.iter().zip([2, 1, 1, 2, 2]).map(|(mean, decimals)| format!("{mean:.decimals$}"));
        table.add_row([team.to_uppercase(), short(name)].into_iter().chain(figures));
    }
    writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    table.lines().try_for_each(|line| writeln!(out, " {}", line.trim_end()))?;
    match rows.len() - table.row_count() {
        0 => Ok(()),
        rest => writeln!(out, "  … and {rest} more; `--format json` lists them"),
    }
}

//! A run's figures, for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};
use tiltyard_battle::engine::MAX_TURNS;
use tiltyard_study::statistics::MANY_STALLS;
use tiltyard_study::teams::TeamSpec;
use tiltyard_study::{Counts, Omission, Summary};

use crate::document::write_blocks;
use crate::text::{percent, printable, short};
use crate::{Commands, grouped, writeup};

/// The most rows of a table for one team. JSON has them all.
const MAX_ROWS: usize = 40;

const BOLD: Style = Style::new().bold();

pub fn write(out: &mut dyn Write, title: &str, summary: &Summary, commands: &Commands) -> io::Result<()> {
    write_conditions(out, title, summary)?;
    write_results(out, summary)?;
    write_stalls(out, summary)?;
    if let Some(stalls) = &summary.stalls {
        writeln!(out, "\n{BOLD}Why battles run out of turns{BOLD:#}")?;
        write_blocks(out, &writeup::stalls(stalls, commands, &summary.conditions), true)?;
    }
    write_tables(out, summary)?;
    writeln!(out, "\n{BOLD}Battles to watch{BOLD:#}")?;
    for example in &summary.examples {
        writeln!(out, "  {}, {} turns:\n    {}", example.kind, example.turns, printable(&example.command))?;
    }
    Ok(())
}

fn write_conditions(out: &mut dyn Write, title: &str, summary: &Summary) -> io::Result<()> {
    let conditions = &summary.conditions;
    let [a, b] = [0, 1].map(|team| {
        format!("{} ({})", short(&conditions.teams[team].to_string()), short(&conditions.ai[team].name()))
    });
    writeln!(out, "{BOLD}{}: {a} against {b}{BOLD:#}", short(title))?;
    let seats =
        if conditions.one_way { "with A always on the first side" } else { "in pairs that swap sides" };
    let battles = match conditions.teams[1] {
        TeamSpec::Campaign(_) => "runs".into(),
        _ => format!("battles {seats}"),
    };
    write!(out, "{} {battles}, seed {}", grouped(summary.battles), conditions.seed)?;
    if !conditions.fields.is_empty() {
        write!(out, ", with {}", printable(&conditions.fields.join(", ")))?;
    }
    conditions.lists_in_words().try_for_each(|words| write!(out, ", {}", printable(&words)))?;
    conditions.level.iter().try_for_each(|level| write!(out, ", level {level}"))?;
    conditions.legality_in_words().try_for_each(|words| write!(out, ", {}", printable(&words)))?;
    if !conditions.set.is_empty() {
        write!(out, ", edited by {}", printable(&conditions.set.join(", ")))?;
    }
    Omission::in_words(&conditions.left_out).iter().try_for_each(|words| write!(out, ", {words}"))?;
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
        let [value, low, high] =
            [edge.value, edge.interval()[0], edge.interval()[1]].map(|share| 100.0 * share);
        writeln!(out, "  First side  {value:+.1} points  (95% interval {low:+.1} to {high:+.1})")?;
    }
    let turns = &summary.turns;
    let spread = format!("90% from {} to {}, all from {} to {}", turns.p5, turns.p95, turns.min, turns.max);
    writeln!(out, "  Turns       mean {:.1}, median {}; {spread}", turns.mean, turns.median)
}

fn write_stalls(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let style = AnsiColor::Yellow.on_default().bold();
    let draws = &summary.draws_by_ending;
    for (count, floor, what) in [
        (draws.turn_limit, MANY_STALLS, "ended at the turn limit".into()),
        (draws.both_fainted, 0.5, "ended with both sides fainted".into()),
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

/// One line of a table, before its totals are divided by `battles`.
struct Row<'a> {
    team: &'a str,
    /// What tells it from the other rows of its team.
    key: (Option<usize>, &'a str, Option<&'a str>),
    name: String,
    counts: Counts,
    battles: u64,
    /// The points that a monster's team scored in its battles.
    points: Option<f64>,
}

fn write_tables(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    // Two random teams under one AI are the same population, so their figures are pooled.
    let conditions = &summary.conditions;
    let pooled =
        conditions.teams == [TeamSpec::Random, TeamSpec::Random] && conditions.ai[0] == conditions.ai[1];
    let team = |team| {
        if pooled {
            "both"
        } else if team == "a" {
            "A"
        } else {
            "B"
        }
    };
    let monsters = summary.monsters.iter().map(|monster| Row {
        team: team(monster.team),
        key: (monster.place, &monster.species, monster.enemies.as_deref()),
        name: monster
            .enemies
            .as_ref()
            .map_or_else(|| monster.name.clone(), |team| format!("{} ({team})", monster.name)),
        counts: monster.counts,
        battles: monster.battles,
        points: Some(monster.score * monster.battles as f64),
    });
    write_table(out, "Monsters, for each battle that they are in", merged(monsters, true))?;
    let battles = summary.battles.saturating_mul(1 + u64::from(pooled));
    let moves = summary.moves.iter().map(|figures| Row {
        team: team(figures.team),
        key: (None, &figures.id, None),
        name: figures.name.clone(),
        counts: figures.counts,
        battles,
        points: None,
    });
    write_table(
        out,
        "Moves, for each battle of a team (faints are those of its own side)",
        merged(moves, false),
    )
}

/// Adds up the rows that are the same, and puts each team's in order of damage.
fn merged<'a>(rows: impl Iterator<Item = Row<'a>>, adds_battles: bool) -> Vec<Row<'a>> {
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|row| (row.team, row.key));
    rows.dedup_by(|next, kept| {
        let is_same = (next.team, next.key) == (kept.team, kept.key);
        if is_same {
            kept.counts.add(&next.counts);
            kept.battles += if adds_battles { next.battles } else { 0 };
            kept.points = kept.points.zip(next.points).map(|(kept, next)| kept + next);
        }
        is_same
    });
    let damage = |row: &Row| row.counts.damage as f64 / row.battles as f64;
    rows.sort_by(|one, other| one.team.cmp(other.team).then(damage(other).total_cmp(&damage(one))));
    rows
}

fn write_table(out: &mut dyn Write, title: &str, rows: Vec<Row>) -> io::Result<()> {
    // In a saved team every member has the team's score, so it says something only of random ones.
    let has_scores = rows.iter().any(|row| row.points.is_some() && row.key.0.is_none());
    let header = ["Team", "Name", "Uses", "Damage", "Healing", "Knock-outs", "Faints"];
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header.into_iter().chain(has_scores.then_some("Team's score")).collect::<Vec<_>>());
    table.column_iter_mut().skip(2).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    for row in rows.chunk_by(|one, other| one.team == other.team).flat_map(|team| team.iter().take(MAX_ROWS))
    {
        let Counts { uses, damage, healing, knockouts, faints } = row.counts;
        let means = [(uses, 2), (damage, 1), (healing, 1), (knockouts, 2), (faints, 2)]
            .map(|(total, decimals)| format!("{:.decimals$}", total as f64 / row.battles as f64));
        let score = row.points.filter(|_| has_scores).map(|points| percent(points / row.battles as f64));
        table.add_row(
            [row.team.into(), short(&row.name)]
                .into_iter()
                .chain(means)
                .chain(score)
                .collect::<Vec<String>>(),
        );
    }
    writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    table.lines().try_for_each(|line| writeln!(out, " {}", line.trim_end()))?;
    match rows.len() - table.row_count() {
        0 => Ok(()),
        rest => writeln!(out, "  … and {rest} more; `--format json` lists them"),
    }
}

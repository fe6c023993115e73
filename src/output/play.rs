//! A battle's state, as a player sees it.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::text::{printable, short};
use crate::ai::Seating;
use crate::author::Description;
use crate::diagnostic::counted;
use crate::engine::{Hindrance, Instance, Side, State, UnitId};
use crate::ir::{Label, SIDE_NAMES};
use crate::vocabulary::TurnSystem;

const BAR_WIDTH: usize = 20;
const BOLD: Style = Style::new().bold();

/// `teams` are their names; team A is on the first side.
pub fn write_board(out: &mut dyn Write, state: &State, teams: [&str; 2]) -> io::Result<()> {
    let fields = |side| {
        let here = state.fields.iter().filter(|it| it.side == side);
        here.map(|it| lasting(state, it.def.passive.label, &it.instance)).collect::<Vec<_>>().join(", ")
    };
    writeln!(out)?;
    if !fields(None).is_empty() {
        writeln!(out, "Field: {}", fields(None))?;
    }
    for side in [Side::Second, Side::First] {
        let heading = format!(
            "{BOLD}{} ({}){BOLD:#}  {}",
            SIDE_NAMES[side as usize],
            short(teams[side as usize]),
            fields(Some(side))
        );
        writeln!(out, "{}", heading.trim_end())?;
        state.active(side).try_for_each(|unit| writeln!(out, "  {}", monster_line(state, unit)))?;
        let rest: Vec<_> = state
            .members(side)
            .filter(|&unit| !state[unit].is_active())
            .map(|unit| brief(state, unit))
            .collect();
        if !rest.is_empty() {
            writeln!(out, "  {0}{1}{0:#}", Style::new().dimmed(), rest.join(", "))?;
        }
    }
    let order: Vec<_> = state.turn_order().into_iter().map(|unit| name(state, unit)).collect();
    writeln!(out, "Turn order: {}", order.join(", "))
}

/// With its tag.
pub fn name(state: &State, unit: UnitId) -> String {
    format!("{} {}", Seating::A_FIRST.tag(&state[unit]), short(&state.game.texts[state[unit].names.plain]))
}

pub fn brief(state: &State, unit: UnitId) -> String {
    match &state[unit] {
        it if it.is_fainted() => format!("{} (fainted)", name(state, unit)),
        it => format!("{} ({}/{})", name(state, unit), it.hp, it.max_hp),
    }
}

fn lasting(state: &State, label: Label, instance: &Instance) -> String {
    let stacks = if instance.stacks > 1 { format!(" ×{}", instance.stacks) } else { String::new() };
    format!(
        "{}{stacks}{}",
        short(&state.game.texts[label.name]),
        instance.turns.map(|turns| format!(" ({turns})")).unwrap_or_default()
    )
}

fn monster_line(state: &State, id: UnitId) -> String {
    let (unit, game) = (&state[id], state.game);
    let full = (unit.hp_fraction() * BAR_WIDTH as f64).ceil() as usize;
    let color = [AnsiColor::Red, AnsiColor::Yellow, AnsiColor::Green]
        [(4 * full.saturating_sub(1) / BAR_WIDTH).min(2)]
    .on_default();
    let mut parts = vec![format!(
        "{:<18} {color}{}{color:#}{} {}/{}",
        name(state, id),
        "█".repeat(full),
        "░".repeat(BAR_WIDTH - full),
        unit.hp,
        unit.max_hp
    )];
    parts.extend(
        (game.rules.turn_system == TurnSystem::ActionBar)
            .then(|| format!("bar {:.0}%", 100.0 * unit.bar / game.rules.bar_size)),
    );
    parts.extend((unit.shield > 0).then(|| format!("shield {}", unit.shield)));
    parts.extend(unit.statuses.iter().map(|held| lasting(state, held.def.passive.label, &held.instance)));
    let staged = unit.stats.entries().filter(|(_, it)| it.stage != 0);
    parts.extend(
        staged
            .map(|(stat, it)| format!("{} {:+}", short(&game.texts[game.stats[stat].label.name]), it.stage)),
    );
    parts.extend(unit.charging.map(|it| format!("charging {}", short(&game.texts[it.def.label.name]))));
    parts.join("  ")
}

/// What a monster in battle is like now.
pub fn write_monster(out: &mut dyn Write, state: &State, id: UnitId) -> io::Result<()> {
    let (unit, game) = (&state[id], state.game);
    let stats = game.stats.entries().filter(|&(stat, _)| stat != game.rules.hp_stat);
    let stats: Vec<_> = stats
        .map(|(stat, it)| format!("{} {:.0}", short(&game.texts[it.label.name]), state.stat(id, stat)))
        .collect();
    let held = unit.ability.into_iter().chain(unit.item).map(|it| it.label);
    let names: Vec<_> = held
        .chain(unit.moves.iter().map(|it| it.def.label))
        .map(|label| short(&game.texts[label.name]))
        .collect();
    writeln!(
        out,
        "{}\n  Level {}; {}.\n  Has {}.",
        monster_line(state, id),
        unit.level,
        stats.join(", "),
        names.join(", ")
    )
}

pub fn hindrance(state: &State, why: Hindrance) -> String {
    match why {
        Hindrance::NoPp => "it has no PP left".into(),
        Hindrance::Cooldown(turns) => format!("it is on cooldown for {}", counted(turns as usize, "turn")),
        Hindrance::NoTarget => "it has no target".into(),
        Hindrance::Blocked(field) => {
            format!("it is blocked by {}", short(&state.game.texts[field.passive.label.name]))
        }
    }
}

pub fn write_description(out: &mut dyn Write, it: &Description) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#} ({} `{}`)", short(&it.name), it.kind, short(&it.id))?;
    it.flavour
        .iter()
        .try_for_each(|text| writeln!(out, "  {0}{1}{0:#}", Style::new().dimmed(), printable(text)))?;
    it.lines.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))
}

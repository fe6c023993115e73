//! A battle's state, as a player sees it.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tiltyard_author::Description;
use tiltyard_battle::Seating;
use tiltyard_battle::engine::{Instance, Side, State, UnitId};
use tiltyard_game::ir::{Label, Lasting, SIDE_NAMES};
use tiltyard_game::vocabulary::StatusKind;
use tiltyard_syntax::diagnostic::counted;
use tiltyard_words::{Language, say};

use crate::board::{write_cells, write_queue};
use crate::text::{printable, short};

const BAR_WIDTH: usize = 20;
const BOLD: Style = Style::new().bold();

/// `teams` holds the teams' names.
pub fn write_board(out: &mut dyn Write, state: &State, seating: Seating, teams: [&str; 2]) -> io::Result<()> {
    let fields = |side| {
        let here = state.fields.iter().filter(|field| field.side == side);
        here.map(|field| {
            lasting(Language::English, state, field.def.passive.label, &field.def.lasting, &field.instance)
        })
        .collect::<Vec<_>>()
        .join(", ")
    };
    writeln!(out)?;
    if !fields(None).is_empty() {
        writeln!(out, "Field: {}", fields(None))?;
    }
    for side in [Side::Second, Side::First].into_iter().filter(|&side| state.members(side).next().is_some()) {
        let heading = format!(
            "{BOLD}{} ({}){BOLD:#}  {}",
            SIDE_NAMES[side as usize],
            short(teams[seating.team(side) as usize]),
            fields(Some(side))
        );
        writeln!(out, "{}", heading.trim_end())?;
        state.active(side).try_for_each(|unit| writeln!(out, "  {}", monster_line(state, seating, unit)))?;
        // Those with more to tell than their HP have a line each.
        let (detailed, rest): (Vec<_>, Vec<_>) =
            state.members(side).filter(|&unit| !state[unit].is_active()).partition(|&unit| {
                !state[unit].is_fainted() && !details(Language::English, state, unit).is_empty()
            });
        for unit in detailed {
            let (name, health) = (name(state, seating, unit), &state[unit].health);
            let line = format!("{name:<18} {:<BAR_WIDTH$} {}/{}", "on the bench", health.hp, health.max_hp);
            writeln!(
                out,
                "  {0}{line}  {1}{0:#}",
                Style::new().dimmed(),
                details(Language::English, state, unit).join("  ")
            )?;
        }
        let rest: Vec<_> = rest.into_iter().map(|unit| name_and_hp(state, seating, unit)).collect();
        if !rest.is_empty() {
            writeln!(out, "  {0}{1}{0:#}", Style::new().dimmed(), rest.join(", "))?;
        }
        let bag =
            state.bag(side).iter().map(|&(def, count)| format!("{} ×{count}", short(&state.game.title(def))));
        if bag.len() > 0 {
            writeln!(out, "  Bag: {}", bag.collect::<Vec<_>>().join(", "))?;
        }
    }
    if state.is_in_camp() {
        return Ok(());
    }
    write_cells(out, state, seating)?;
    write_queue(out, Language::English, state, seating)
}

/// A monster's tag and name.
pub fn name(state: &State, seating: Seating, unit: UnitId) -> String {
    format!("{} {}", seating.tag(&state[unit]), short(&state.game.texts[state[unit].identity.names.plain]))
}

pub fn name_and_hp(state: &State, seating: Seating, unit: UnitId) -> String {
    match &state[unit] {
        monster if monster.is_fainted() => format!("{} (fainted)", name(state, seating, unit)),
        monster => {
            format!("{} ({}/{})", name(state, seating, unit), monster.health.hp, monster.health.max_hp)
        }
    }
}

pub fn lasting(
    language: Language,
    state: &State,
    label: Label,
    rule: &Lasting,
    instance: &Instance,
) -> String {
    let stacks = if instance.stacks > 1 { format!(" ×{}", instance.stacks) } else { String::new() };
    let left = instance.turns.map(|turns| match (state.has_rounds(), rule.counts_rounds) {
        (false, _) => format!(" ({turns})"),
        (true, is_rounds) => {
            format!(" ({})", language.counted(turns as usize, if is_rounds { "round" } else { "action" }))
        }
    });
    format!("{}{stacks}{}", short(&state.game.texts[label.name]), left.unwrap_or_default())
}

fn monster_line(state: &State, seating: Seating, id: UnitId) -> String {
    let (unit, game) = (&state[id], state.game);
    let full = (unit.hp_fraction() * BAR_WIDTH as f64).ceil() as usize;
    let color = [AnsiColor::Red, AnsiColor::Yellow, AnsiColor::Green]
        [(4 * full.saturating_sub(1) / BAR_WIDTH).min(2)]
    .on_default();
    let mut parts = vec![format!(
        "{:<18} {color}{}{color:#}{} {}/{}",
        name(state, seating, id),
        "█".repeat(full),
        "░".repeat(BAR_WIDTH - full),
        unit.health.hp,
        unit.health.max_hp
    )];
    parts.extend(game.rules.scheduler.action_bar().map(|_| format!("bar {:.0}%", state.gauge(id))));
    parts.extend(details(Language::English, state, id));
    parts.join("  ")
}

/// What a monster has besides its HP and its place in the order.
pub fn details(language: Language, state: &State, id: UnitId) -> Vec<String> {
    let (unit, game, mut parts) = (&state[id], state.game, Vec::new());
    parts.extend(game.rules.resources.entries().map(|(resource, def)| {
        format!("{} {}", short(&game.texts[def.label.name]), state.resource(id, resource))
    }));
    parts.extend(
        (unit.health.shield > 0).then(|| say!(language, "battle-shield", amount = unit.health.shield)),
    );
    // An attachment is equipment, which players do not see on the bench.
    let seen =
        unit.statuses.iter().filter(|held| unit.is_active() || held.def.kind != StatusKind::Attachment);
    parts.extend(seen.map(|held| {
        let number = held.counter.max(state.kept(id, held.instance.serial));
        let counter =
            if number > 0 || held.def.counter.is_some() { format!(" [{number}]") } else { String::new() };
        lasting(language, state, held.def.passive.label, &held.def.lasting, &held.instance) + &counter
    }));
    let staged = unit.stats.entries().filter(|(_, value)| value.stage != 0);
    parts.extend(staged.map(|(stat, value)| {
        format!("{} {:+}", short(&game.texts[game.stats[stat].label.name]), value.stage)
    }));
    parts.extend(
        unit.moves.charging.map(|charge| {
            say!(language, "battle-charging", name = short(&game.texts[charge.def.label.name]))
        }),
    );
    let types = unit.types().iter().filter(|_| unit.types() != unit.identity.species.types);
    parts
        .extend(types.map(|&element| {
            say!(language, "battle-type", name = short(&game.texts[game.types[element].id]))
        }));
    parts
}

/// What bears on the next use of each monster's moves, where no menu shows it: streaks, PP and cooldowns.
pub fn write_move_states(out: &mut dyn Write, state: &State, seating: Seating) -> io::Result<()> {
    let mut gap = "\n";
    for id in Side::BOTH.into_iter().rev().flat_map(|side| state.members(side)) {
        let moves =
            state[id].moves.iter().filter(|known| known.def.parts.is_empty() && !state[id].is_fainted());
        let told = moves.filter_map(|known| {
            let facts = [
                (known.streak > 0).then(|| format!("{} in a row", counted(known.streak as usize, "use"))),
                known
                    .pp
                    .filter(|&left| left != known.def.pp)
                    .map(|left| format!("{left}/{} PP", known.def.pp)),
                (known.cooldown > 0).then(|| format!("cooldown {}", known.cooldown)),
            ];
            let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
            (!facts.is_empty()).then(|| format!("{} ({facts})", short(&state.game.title(known.def))))
        });
        let told = told.collect::<Vec<_>>().join(", ");
        if !told.is_empty() {
            writeln!(out, "{}{}: {told}", std::mem::take(&mut gap), name(state, seating, id))?;
        }
    }
    Ok(())
}

/// What a monster in battle is like now.
pub fn write_monster(out: &mut dyn Write, state: &State, id: UnitId) -> io::Result<()> {
    let (unit, game) = (&state[id], state.game);
    let stats = game.stats.entries().filter(|&(stat, _)| stat != game.rules.stats.hp);
    let stats: Vec<_> = stats
        .map(|(stat, def)| format!("{} {:.0}", short(&game.texts[def.label.name]), state.stat(id, stat)))
        .collect();
    let held = unit.ability.into_iter().chain(unit.item).map(|passive| passive.label);
    let names: Vec<_> = held
        .chain(unit.plain_moves().map(|def| def.label))
        .map(|label| short(&game.texts[label.name]))
        .collect();
    writeln!(
        out,
        "{}\n  Level {}; {}.\n  Has {}.",
        monster_line(state, Seating::A_FIRST, id),
        unit.identity.level,
        stats.join(", "),
        names.join(", ")
    )
}

pub fn write_description(out: &mut dyn Write, description: &Description) -> io::Result<()> {
    writeln!(
        out,
        "{BOLD}{}{BOLD:#} ({} `{}`)",
        short(&description.name),
        description.kind,
        short(&description.id)
    )?;
    description
        .flavour
        .iter()
        .try_for_each(|text| writeln!(out, "  {0}{1}{0:#}", Style::new().dimmed(), printable(text)))?;
    description.lines.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))
}

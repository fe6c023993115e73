//! A battle as a player sees it: the monsters, the board, the order of turns and the log.

use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use tiltyard_battle::Seating;
use tiltyard_battle::engine::{Side, State, UnitId};
use tiltyard_battle::transcript::LoggedEvent;
use tiltyard_game::ir::Cell;
use tiltyard_game::vocabulary::LogEvent;
use tiltyard_report::play::{details, lasting, name};
use tiltyard_report::printable;
use tiltyard_study::stepping::Stepper;
use tiltyard_words::{Language, say};

use crate::ui::{Lines, Stage, bold, dim, line, tinted};

const BAR: usize = 8;
const NAME: usize = 15;

/// The events that the side of a page could have room for.
const RECENT: usize = 200;

fn monster(state: &State, seating: Seating, id: UnitId, rest: &str) -> Line<'static> {
    let (unit, name): (_, String) = (&state[id], name(state, seating, id).chars().take(NAME).collect());
    let full = ((unit.hp_fraction() * BAR as f64).ceil() as usize).min(BAR);
    let colour = [Color::Red, Color::Yellow, Color::Green][(4 * full.saturating_sub(1) / BAR).min(2)];
    let gap = " ".repeat((NAME + 1).saturating_sub(Span::raw(&name).width()));
    let numbers =
        format!("{} {}/{} {}", "░".repeat(BAR - full), unit.health.hp, unit.health.max_hp, printable(rest));
    Line::from(vec![format!("{name}{gap}").into(), "█".repeat(full).fg(colour), numbers.into()])
}

/// How much is told of the monsters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Without the teams' names, which the tags stand for.
    Bare,
    /// A line for each on the field, however much is cut off.
    Short,
    Full,
    /// Those off the field too.
    Whole,
}

/// `names` are by team.
pub fn monsters(battle: &Stepper, names: &[String; 2], language: Language, detail: Detail) -> Lines {
    let (state, seating) = (battle.state(), battle.seating());
    let fields = |side| {
        let here = state.fields.iter().filter(|field| field.side == side);
        here.map(|field| {
            lasting(language, state, field.def.passive.label, &field.def.lasting, &field.instance)
        })
        .collect::<Vec<_>>()
        .join(", ")
    };
    let order =
        state.turn_order().into_iter().map(|unit| seating.tag(&state[unit])).collect::<Vec<_>>().join(" ");
    let mut lines = vec![line(say!(language, "bench-next", order))];
    lines.extend(Some(fields(None)).filter(|all| !all.is_empty()).map(|all| tinted(all, Color::Cyan)));
    let (has_room, is_whole) = (matches!(detail, Detail::Full | Detail::Whole), detail == Detail::Whole);
    for side in [Side::Second, Side::First].into_iter().filter(|&side| state.members(side).next().is_some()) {
        let own = fields(Some(side));
        if detail != Detail::Bare || !own.is_empty() {
            lines.push(bold(format!("{}  {own}", names[seating.team(side) as usize])));
        }
        let (shown, rest): (Vec<_>, Vec<_>) =
            state.members_and_summons(side).partition(|&unit| is_whole || state[unit].is_active());
        for unit in shown {
            let bar = state.game.rules.scheduler.action_bar().map(|_| format!("»{:.0}%", state.gauge(unit)));
            let words = bar.into_iter().chain(details(language, state, unit)).collect::<Vec<_>>().join(", ");
            lines.push(monster(state, seating, unit, if has_room { "" } else { &words }));
            lines.extend(
                (has_room && !words.is_empty()).then(|| tinted(format!("   {words}"), Color::Magenta)),
            );
        }
        let bench = rest.iter().map(|&unit| {
            format!("{} {:.0}%", seating.tag(&state[unit]), (100.0 * state[unit].hp_fraction()).ceil())
        });
        let bag = state.bag(side).iter().map(|&(def, count)| format!("{} ×{count}", state.game.title(def)));
        let others =
            bench.filter(|_| state.game.rules.board.is_none()).chain(bag).collect::<Vec<_>>().join(", ");
        lines.extend((!others.is_empty()).then(|| dim(format!("   {others}"))));
    }
    lines
}

/// Odd columns lie half a cell lower.
fn board(battle: &Stepper) -> Lines {
    let (state, seating) = (battle.state(), battle.seating());
    let Some(board) = state.game.rules.board else { return Vec::new() };
    let rows = (0..2 * board.rows).map(|half_row| {
        let cells = (0..2 * board.columns).map(|column| {
            let text = match state.occupant(Cell { column, row: half_row / 2 }) {
                _ if half_row % 2 != column % 2 => String::new(),
                Some(unit) => seating.tag(&state[unit]),
                None => ".".into(),
            };
            format!("{}{text:^5}", if column == board.columns { "|" } else { "" })
        });
        line(cells.collect::<String>())
    });
    rows.collect()
}

pub fn log(events: &[LoggedEvent]) -> Lines {
    use LogEvent::*;
    let lines = events.iter().filter_map(|logged| {
        let text = logged.event["text"].as_str()?;
        Some(match logged.kind() {
            Some(Round | Turn | End | Encounter | EncounterEnd | Interlude | Phase | Goal) => bold(text),
            Some(Damage | Faint) => tinted(format!(" {text}"), Color::Red),
            Some(Heal | Revive | Shield) => tinted(format!(" {text}"), Color::Green),
            _ => line(format!(" {text}")),
        })
    });
    lines.collect()
}

pub fn stage(battle: &Stepper, names: &[String; 2], language: Language) -> Stage {
    let events = battle.events();
    Stage {
        monsters: [Detail::Full, Detail::Short, Detail::Bare]
            .map(|detail| monsters(battle, names, language, detail)),
        board: board(battle),
        log: log(&events[events.len().saturating_sub(RECENT)..]),
    }
}

//! Writes one battle as it happens: a coloured log for people, or JSON for programs.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde_json::{Map, Value, json};

use super::events::Events;
use super::narration;
use super::text::{printable, short};
use crate::ai::{Seating, TeamId};
use crate::engine::{Lineup, Note, Outcome, Side, State, UnitId, Witness, Wording};
use crate::ir::{Label, SIDE_NAMES};
use crate::study::Matchup;
use crate::vocabulary::Color;

/// The version of the JSON events.
const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    /// A log to read
    Text,
    /// One JSON event a line
    Jsonl,
    /// One JSON object, with the events in a list
    Json,
}

pub struct Log<'a> {
    out: &'a mut dyn Write,
    format: LogFormat,
    seating: Seating,
    /// By team.
    names: [String; 2],
    events_written: usize,
    /// Failures and blocks already told of in this move, which are told once for each monster.
    setbacks: Vec<(UnitId, Option<String>)>,
    /// The first failure to write. A battle cannot stop for it, so the rest is not written.
    result: io::Result<()>,
}

impl<'a> Log<'a> {
    /// Writes the heading. `scripted` says that no AI plays.
    pub fn begin(
        out: &'a mut dyn Write,
        format: LogFormat,
        matchup: &Matchup,
        battle: u64,
        lineups: &[Lineup; 2],
        scripted: bool,
    ) -> Self {
        let (seating, conditions) = (matchup.seating(battle), matchup.conditions());
        let names = matchup.entrants.each_ref().map(|entrant| short(&entrant.name));
        let mut log =
            Self { out, format, seating, names, events_written: 0, setbacks: Vec::new(), result: Ok(()) };
        let texts = &matchup.game.texts;
        let members = |team: TeamId| lineups[team as usize].members().iter();
        if format == LogFormat::Text {
            log.write_line(Style::new().bold(), "", &format!("Battle {battle} of seed {}", matchup.seed));
            for side in Side::BOTH {
                let team = seating.team(side);
                let player = if scripted { "scripted" } else { matchup.ai[team as usize].name() };
                let members: Vec<_> = members(team).map(|unit| &texts[unit.name]).collect();
                log.write_line(
                    Style::new(),
                    "",
                    &format!("{}, {player}: {}", log.team_in(side), members.join(", ")),
                );
            }
            log.write_line(Style::new(), "", "");
            return log;
        }
        let id = |label: Label| &texts[label.id];
        let monsters = TeamId::BOTH
            .into_iter()
            .flat_map(|team| members(team).map(move |unit| (team, unit)))
            .map(|(team, unit)| {
                let monster = json!({
                    "species": &texts[unit.species.id],
                    "name": &texts[unit.name],
                    "level": unit.level,
                    "max_hp": unit.max_hp,
                    "ability": unit.ability.map(|it| id(it.label)),
                    "item": unit.item.map(|it| id(it.label)),
                    "moves": unit.moves.iter().map(|known| id(known.def.label)).collect::<Vec<_>>(),
                });
                (format!("{}{}", team.letter(), unit.place + 1), monster)
            });
        log.write_event(&json!({
            "event": "start",
            "format_version": FORMAT_VERSION,
            "battle": battle,
            "first_side": seating.first.letter(),
            "scripted": scripted,
            "conditions": conditions,
            "monsters": monsters.collect::<Map<_, _>>(),
        }));
        log
    }

    /// Writes the ending, if the battle had one, and tells whether everything was written.
    pub fn finish(&mut self, state: &State, outcome: Option<Outcome>) -> io::Result<()> {
        match (outcome, self.format) {
            (None, _) => {}
            (Some(outcome), LogFormat::Text) => {
                let line = narration::last_line(outcome, |side| self.team_in(side));
                self.write_line(Style::new().bold(), "\n", &line);
            }
            (Some(outcome), _) => self.write_event(&Events { state, seating: self.seating }.end(outcome)),
        }
        std::mem::replace(&mut self.result, Ok(()))?;
        if self.format == LogFormat::Json { writeln!(self.out, "\n]}}") } else { Ok(()) }
    }

    fn team_in(&self, side: Side) -> String {
        let team = self.seating.team(side);
        format!("{} (team {}, {})", SIDE_NAMES[side as usize], team.letter(), self.names[team as usize])
    }

    fn write_line(&mut self, style: Style, indent: &str, line: &str) {
        if self.result.is_ok() {
            self.result = writeln!(self.out, "{indent}{style}{}{style:#}", printable(line));
        }
    }

    fn write_event(&mut self, event: &Value) {
        if self.result.is_ok() {
            self.result = match (self.format, self.events_written) {
                (LogFormat::Json, 0) => write!(self.out, "{{\"events\": [\n{event}"),
                (LogFormat::Json, _) => write!(self.out, ",\n{event}"),
                _ => writeln!(self.out, "{event}"),
            };
            self.events_written += 1;
        }
    }

    /// Whether the note repeats a setback of this move.
    fn repeats(&mut self, note: &Note, line: &Option<String>) -> bool {
        let setback = match *note {
            Note::Failed { unit } | Note::Blocked { unit, once: true, .. } => (unit, line.clone()),
            Note::Used { .. } | Note::Turn { .. } => {
                self.setbacks.clear();
                return false;
            }
            _ => return false,
        };
        let repeats = self.setbacks.contains(&setback);
        self.setbacks.extend((!repeats).then_some(setback));
        repeats
    }
}

impl Witness for Log<'_> {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        if self.result.is_err() {
            return;
        }
        let line = narration::line(state, &note, wording.as_ref());
        if self.repeats(&note, &line) || (line.is_none() && matches!(note, Note::Message)) {
            return;
        }
        if self.format != LogFormat::Text {
            let mut event = Events { state, seating: self.seating }.event(&note);
            line.into_iter().for_each(|line| event["text"] = line.into());
            self.write_event(&event);
        } else if let Some(line) = line {
            let (style, indent) = appearance(state, &note);
            self.write_line(style, indent, &line);
        }
    }
}

fn appearance(state: &State, note: &Note) -> (Style, &'static str) {
    use AnsiColor::*;
    let style = match note {
        Note::Turn { .. } => return (Style::new().bold(), "\n"),
        Note::Used { def, .. } | Note::Charging { def, .. } => {
            let color = def.element.and_then(|element| state.game.types[element].color);
            return (Style::new().fg_color(color.map(|color| ansi(color).into())), "  ");
        }
        Note::Entered { .. }
        | Note::Left { .. }
        | Note::Waited { .. }
        | Note::Cancelled { .. }
        | Note::Unusable { .. } => {
            return (Style::new(), "  ");
        }
        Note::Damaged { .. } => Red.on_default(),
        Note::Fainted { .. } => Red.on_default().bold(),
        Note::Healed { .. } | Note::Revived { .. } | Note::Shielded { .. } => Green.on_default(),
        Note::Critical { .. } | Note::SpecialHit { .. } | Note::Matchup { .. } => Yellow.on_default(),
        Note::StatusApplied { .. } | Note::StatusRemoved { .. } | Note::StageChanged { .. } => {
            Magenta.on_default()
        }
        Note::FieldSet { .. } | Note::FieldRemoved { .. } | Note::Blocked { .. } => Cyan.on_default(),
        Note::Missed { .. } | Note::Failed { .. } => Style::new().dimmed(),
        _ => Style::new(),
    };
    (style, "    ")
}

fn ansi(color: Color) -> AnsiColor {
    match color {
        Color::Black => AnsiColor::Black,
        Color::Red => AnsiColor::Red,
        Color::Green => AnsiColor::Green,
        Color::Yellow => AnsiColor::Yellow,
        Color::Blue => AnsiColor::Blue,
        Color::Magenta => AnsiColor::Magenta,
        Color::Cyan => AnsiColor::Cyan,
        Color::White => AnsiColor::White,
        Color::Gray | Color::Grey | Color::BrightBlack => AnsiColor::BrightBlack,
        Color::BrightRed => AnsiColor::BrightRed,
        Color::BrightGreen => AnsiColor::BrightGreen,
        Color::BrightYellow => AnsiColor::BrightYellow,
        Color::BrightBlue => AnsiColor::BrightBlue,
        Color::BrightMagenta => AnsiColor::BrightMagenta,
        Color::BrightCyan => AnsiColor::BrightCyan,
        Color::BrightWhite => AnsiColor::BrightWhite,
    }
}

//! Writes one battle as it happens: a coloured log for people, or JSON for programs.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};
use tiltyard_battle::engine::{Cause, Lineup, Note, Outcome, Side, State, Watcher, Wording};
use tiltyard_battle::transcript::{Events, LoggedEvent, Narrator, Workings, closing_line, roster};
use tiltyard_battle::{Seating, TeamId};
use tiltyard_game::ir::SIDE_NAMES;
use tiltyard_game::vocabulary::{Color, LogEvent};
use tiltyard_study::Matchup;
use tiltyard_study::testing::Replay;
use tiltyard_syntax::source::Sources;
use tiltyard_words::{Language, say};

use crate::board::{write_cells, write_queue};
use crate::play::{write_board, write_move_states};
use crate::refereed::{coarse_number, coarse_roll, pause_event};
use crate::text::{printable, short};

/// The version of the JSON events.
const FORMAT_VERSION: u32 = 1;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    /// A log to read
    #[default]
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
    narrator: Narrator,
    /// The tags of those on the board when it was last drawn.
    drawn: Vec<String>,
    sources: &'a Sources,
    /// Whether players will read it, who must not learn the dice from it.
    is_refereed: bool,
    /// The turns that an earlier run has shown.
    pub shown_turns: Option<u32>,
    /// The first failure to write. A battle cannot stop for it, so the rest is not written.
    result: io::Result<()>,
}

impl<'a> Log<'a> {
    /// Writes the heading. `scripted` says that no AI plays. Only text has a language.
    pub fn begin(
        out: &'a mut dyn Write,
        (format, language): (LogFormat, Language),
        matchup: &Matchup<'a>,
        battle: u64,
        lineups: &[Lineup; 2],
        scripted: bool,
        is_refereed: bool,
    ) -> Self {
        let (seating, mut conditions) = (matchup.seating(battle), json!(matchup.conditions()));
        if is_refereed {
            conditions["seed"] = Value::Null;
        }
        let names = matchup.teams.each_ref().map(|team| short(&team.name()));
        let mut log = Self {
            out,
            format,
            seating,
            names,
            events_written: 0,
            narrator: Narrator::new(if format == LogFormat::Text { language } else { Language::English }),
            drawn: Vec::new(),
            sources: &matchup.version.compiled.sources,
            is_refereed,
            shown_turns: None,
            result: Ok(()),
        };
        let texts = &matchup.game.texts;
        let members = |team: TeamId| lineups[team as usize].members().iter();
        if format == LogFormat::Text {
            let heading = if is_refereed {
                language.text("battle-a-refereed-match").into()
            } else {
                say!(
                    language,
                    "battle-of-seed",
                    noun = if matchup.campaign().is_some() {
                        language.text("battle-run")
                    } else {
                        language.text("battle-battle")
                    },
                    seed = matchup.seed,
                    battle
                )
            };
            log.write_line(Style::new().bold(), "", &heading);
            for side in Side::BOTH.into_iter().filter(|&side| members(seating.team(side)).len() > 0) {
                let team = seating.team(side);
                let player = if scripted { "scripted".into() } else { matchup.player_name(team) };
                let members: Vec<_> = members(team).map(|unit| &texts[unit.identity.name]).collect();
                log.write_line(
                    Style::new(),
                    "",
                    &format!("{}, {player}: {}", log.team_in(side), members.join(", ")),
                );
            }
            if matchup.campaign().is_none() {
                log.write_line(Style::new(), "", "");
            }
            return log;
        }
        log.write_event(&json!({
            "event": "start",
            "format_version": FORMAT_VERSION,
            "battle": battle,
            "first_side": seating.first.letter(),
            "scripted": scripted,
            "conditions": conditions,
            "monsters": roster(matchup.game, lineups),
        }));
        log
    }

    /// Writes the ending, if the battle had one, and tells whether everything was written.
    pub fn finish(&mut self, state: &State, outcome: Option<Outcome>) -> io::Result<()> {
        match (outcome, self.format) {
            (None, _) => {}
            (Some(outcome), LogFormat::Text) => {
                let line = closing_line(self.narrator.language, state, outcome, |side| self.team_in(side));
                self.write_line(Style::new().bold(), "\n", &line);
            }
            (Some(outcome), _) => self.write_event(&Events { state, seating: self.seating }.end(outcome)),
        }
        std::mem::replace(&mut self.result, Ok(()))?;
        if self.format == LogFormat::Json { writeln!(self.out, "\n]}}") } else { Ok(()) }
    }

    /// Writes how things stand in a battle that is to be continued.
    pub fn pause(&mut self, state: &State) {
        if self.format != LogFormat::Text {
            return self.write_event(&pause_event(state, self.seating));
        }
        self.write_line(Style::new().bold(), "\n", &format!("After round {}", state.round()));
        if self.result.is_ok() {
            self.result =
                write_board(self.out, state, self.seating, self.names.each_ref().map(String::as_str))
                    .and_then(|()| write_move_states(self.out, state, self.seating));
        }
    }

    /// Draws the board, if anybody has come or gone.
    fn draw(&mut self, state: &State) {
        let tags: Vec<_> = state.all_active().map(|unit| self.seating.tag(&state[unit])).collect();
        if std::mem::replace(&mut self.drawn, tags) != self.drawn && self.result.is_ok() {
            self.result = writeln!(self.out)
                .and_then(|()| write_cells(self.out, state, self.seating))
                .and_then(|()| write_queue(self.out, self.narrator.language, state, self.seating));
        }
    }

    fn team_in(&self, side: Side) -> String {
        let team = self.seating.team(side);
        say!(
            self.narrator.language,
            "battle-team",
            side = self.narrator.language.side(side as usize),
            letter = team.letter(),
            name = self.names[team as usize]
        )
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
}

impl Watcher for Log<'_> {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        if self.shown_turns.is_some_and(|turns| state.turn <= turns) {
            return;
        }
        if matches!(note, Note::Turn { .. })
            && self.format == LogFormat::Text
            && state.game.rules.board.is_some()
        {
            self.draw(state);
        }
        let note = match note {
            Note::Rolled { roll, about } if self.is_refereed => {
                Note::Rolled { roll: coarse_roll(roll), about }
            }
            note => note,
        };
        if let Note::WorkedOut { amount, formula, readings, .. } = note {
            let mut workings = Workings::new(self.sources, &state.game.rules.damage, formula, readings);
            for value in workings.values.values_mut().filter(|_| self.is_refereed) {
                *value = value.as_f64().map(coarse_number).into();
            }
            for step in workings.steps.iter_mut().filter(|_| self.is_refereed) {
                step.value = coarse_number(step.value);
            }
            let lines = workings.lines(amount);
            if self.format == LogFormat::Text {
                return lines.iter().for_each(|line| self.write_line(Style::new().dimmed(), "    ", line));
            }
            let mut event = self.narrator.logged(state, self.seating, &note, Some(lines.join(" "))).event;
            event["terms"] = workings.values.into();
            if state.game.rules.damage.has_steps {
                event["steps"] = json!(workings.steps);
            }
            return self.write_event(&event);
        }
        let Some(line) = self.narrator.tell(state, &note, wording.as_ref()).filter(|_| self.result.is_ok())
        else {
            return;
        };
        match self.format {
            LogFormat::Text if line.is_none() => {}
            LogFormat::Text => {
                self.result = write_moment(self.out, &self.narrator.logged(state, self.seating, &note, line))
            }
            _ => self.write_event(&self.narrator.logged(state, self.seating, &note, line).event),
        }
    }

    fn enter(&mut self, cause: Cause) {
        self.narrator.enter(cause);
    }

    fn leave(&mut self) {
        self.narrator.leave();
    }
}

pub fn write_replay(out: &mut dyn Write, format: LogFormat, replay: &Replay) -> io::Result<()> {
    match format {
        LogFormat::Json => return super::write_json(out, &json!({ "events": replay.events })),
        LogFormat::Jsonl => return replay.events.iter().try_for_each(|event| writeln!(out, "{event}")),
        LogFormat::Text => {}
    }
    let bold = Style::new().bold();
    let battle = match replay.paused {
        Some(round) => format!("a refereed match, after round {round}"),
        None => format!("battle {} of seed {}", replay.battle, replay.seed),
    };
    writeln!(out, "{bold}{}: {battle}{bold:#}", printable(&replay.game))?;
    for (side, team) in SIDE_NAMES.into_iter().zip(Side::BOTH.map(|side| replay.seating().team(side))) {
        let (name, player) = (
            replay.teams[team as usize]["name"].as_str().unwrap_or_default(),
            &replay.players[team as usize],
        );
        writeln!(out, "{side} (team {}, {}), {}", team.letter(), short(name), short(player))?;
    }
    writeln!(out)?;
    replay.events.iter().try_for_each(|event| write_moment(out, &LoggedEvent::bare(event.clone())))
}

/// Writes an event's line of text, if it has one.
pub fn write_moment(out: &mut dyn Write, logged: &LoggedEvent) -> io::Result<()> {
    use LogEvent::*;
    let Some(line) = logged.event["text"].as_str() else { return Ok(()) };
    let inner = |color: AnsiColor| (color.on_default(), "    ");
    let (style, indent) = match logged.kind() {
        Some(Round | Turn | End | EncounterEnd | Interlude) => (Style::new().bold(), "\n"),
        Some(Encounter) => (Style::new().bold().underline(), "\n"),
        Some(Phase | Goal) => (AnsiColor::Cyan.on_default().bold(), "  "),
        Some(Move | Charge | Enter | Leave | Wait | Cancel | Unusable) => {
            (Style::new().fg_color(logged.color.map(|color| ansi(color).into())), "  ")
        }
        Some(Damage) => inner(AnsiColor::Red),
        Some(Faint) => (AnsiColor::Red.on_default().bold(), "    "),
        Some(Heal | Revive | Shield) => inner(AnsiColor::Green),
        Some(Crit | HitType | Matchup) => inner(AnsiColor::Yellow),
        Some(Status | StatusEnd | Stage) => inner(AnsiColor::Magenta),
        Some(Field | FieldEnd | Block) => inner(AnsiColor::Cyan),
        Some(Miss | Fail | Roll) => (Style::new().dimmed(), "    "),
        _ => (Style::new(), "    "),
    };
    writeln!(out, "{indent}{style}{}{style:#}", printable(line))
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

//! Asks the people for their choices, and the AI for its own. To undo, it drops the last answer and
//! has the battle run again from the start, on the same dice.

use std::cell::RefCell;
use std::path::Path;

use tiltyard_author::Describer;
use tiltyard_battle::engine::{Choice, Chooser, Prompt, Refused, Side, State, Stream, UnitId};
use tiltyard_battle::transcript::Transcript;
use tiltyard_battle::{Seating, TeamId};
use tiltyard_compile::catalog::Catalog;
use tiltyard_game::ir::script::Tag;
use tiltyard_game::vocabulary::Kind;
use tiltyard_player::Policies;
use tiltyard_project::log::LogFile;
use tiltyard_report::play::{write_board, write_description, write_monster};
use tiltyard_report::{printable, write_moment};
use tiltyard_study::Matchup;
use tiltyard_study::teams::NamedTeam;
use tiltyard_syntax::diagnostic::quoted;

use super::Console;
use super::console::pick;
use super::menu::Menu;
use crate::cli::{Failure, Terminal};

const HELP: &str = "\
  NUMBER or NAME   make that choice; a target's tag may follow, as in `1 B2`
  info NAME        what a move, monster, ability, item, status or field does; also by number or tag
  board            show the battle again
  auto             hand this choice to the AI
  finish           hand the rest of the battle to the AI
  undo             take back the last choice
  rematch          start again, on new dice
  save FILE        save the battle so far, for `tiltyard replay`
  quit             leave";

/// Why the battle was stopped.
pub enum Stop {
    Undo,
    Rematch,
    Quit,
    Failed(Failure),
}

impl From<std::io::Error> for Stop {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error.into())
    }
}

#[derive(Clone, Copy)]
enum Reply {
    /// A line of the menu, and one of its targets.
    Pick(usize, usize),
    Auto,
    Finish,
}

pub struct Session<'a, 'c> {
    console: Console<'c>,
    folder: &'a Path,
    matchup: &'a Matchup<'a>,
    catalog: &'a Catalog,
    transcript: &'a RefCell<Transcript>,
    /// By side.
    people: [bool; 2],
    policies: Policies<'static>,
    /// The battle's index, which rises with each rematch.
    index: u64,
    answers: Vec<Reply>,
    /// How many of them this run of the battle has had.
    used: usize,
    /// How many events have been shown; `None` while it runs again after an undo.
    shown: Option<usize>,
    pub stop: Option<Stop>,
}

impl<'a, 'c> Session<'a, 'c> {
    pub fn new(
        console: Console<'c>,
        folder: &'a Path,
        matchup: &'a Matchup<'a>,
        catalog: &'a Catalog,
        transcript: &'a RefCell<Transcript>,
        people: [bool; 2],
        policies: Policies<'static>,
    ) -> Self {
        Self {
            console,
            folder,
            matchup,
            catalog,
            transcript,
            people,
            policies,
            index: 0,
            answers: Vec::new(),
            used: 0,
            shown: Some(0),
            stop: None,
        }
    }

    /// Gives the index of the battle to run.
    pub fn begin(&mut self) -> Result<u64, Failure> {
        (*self.transcript.borrow_mut(), self.used) = (Transcript::new(self.matchup.seating(self.index)), 0);
        if self.shown.is_some() {
            writeln!(self.console.out, "\nBattle {} of seed {}", self.index, self.matchup.seed)?;
        }
        Ok(self.index)
    }

    /// Shows the end of a battle, and asks what is to follow.
    pub fn conclude(&mut self, state: &State) {
        let mut ask = || -> Result<std::convert::Infallible, Stop> {
            self.catch_up()?;
            loop {
                writeln!(self.console.out, "\nType `rematch`, `undo`, `save FILE` or `quit`.")?;
                let line = self.console.ask()?.ok_or(Stop::Quit)?;
                self.run_command(&line, state)?;
            }
        };
        self.stop = ask().err();
    }

    pub fn save(&mut self, path: &Path) -> Result<(), Failure> {
        let players = TeamId::BOTH.map(|team| {
            if self.people[team as usize] { "person".into() } else { self.matchup.player_name(team) }
        });
        let file = LogFile::new(path, self.folder)?;
        file.save(self.matchup, self.index, &self.transcript.borrow(), players, &Terminal::default())?;
        Ok(writeln!(self.console.out, "Saved to {}.", printable(&path.display().to_string()))?)
    }

    fn catch_up(&mut self) -> Result<(), Stop> {
        let logged_events = &self.transcript.borrow().logged_events;
        let fresh = &logged_events[self.shown.replace(logged_events.len()).unwrap_or(logged_events.len())..];
        Ok(fresh.iter().try_for_each(|logged| write_moment(self.console.out, logged))?)
    }

    fn board(&mut self, state: &State) -> Result<(), Stop> {
        Ok(write_board(
            self.console.out,
            state,
            Seating::A_FIRST,
            self.matchup.teams.each_ref().map(NamedTeam::name).each_ref().map(String::as_str),
        )?)
    }

    /// `None` if the AI is to choose.
    fn decide<T: Copy>(
        &mut self,
        state: &State,
        side: Side,
        menu: impl FnOnce() -> Menu<T>,
    ) -> Result<Option<T>, Refused> {
        if !self.people[side as usize] || matches!(self.answers[..self.used], [.., Reply::Finish]) {
            return Ok(None);
        }
        let menu = menu();
        if self.used == self.answers.len() {
            let answer =
                self.ask(state, &menu).map_err(|stop| self.stop = Some(stop)).map_err(|()| Refused)?;
            self.answers.push(answer);
        }
        self.used += 1;
        let Reply::Pick(line, aim) = self.answers[self.used - 1] else { return Ok(None) };
        Ok(menu.lines[line].answers.as_ref().ok().map(|answers| answers[aim].2))
    }

    fn ask<T>(&mut self, state: &State, menu: &Menu<T>) -> Result<Reply, Stop> {
        self.catch_up()?;
        self.board(state)?;
        menu.write(self.console.out)?;
        // The line of the menu for which a target has been asked.
        let mut aiming: Option<usize> = None;
        loop {
            let line = self.console.ask()?.ok_or(Stop::Quit)?;
            if let Some(at) = aiming
                && let Ok(answers) = &menu.lines[at].answers
            {
                match pick(&targets(answers), &line) {
                    Some(aim) if aim < answers.len() => return Ok(Reply::Pick(at, aim)),
                    Some(_) => {
                        aiming = None;
                        menu.write(self.console.out)?;
                        continue;
                    }
                    None => {}
                }
            }
            let (head, tail) = line.rsplit_once(' ').map_or((&*line, ""), |(head, tail)| (head.trim(), tail));
            let picked = menu
                .find(&line)
                .map(|at| (at, ""))
                .or_else(|| Some((menu.find(head)?, tail)))
                .filter(|_| aiming.is_none());
            match (&*line.to_lowercase(), picked) {
                ("auto" | "a", _) => return Ok(Reply::Auto),
                ("finish", _) => return Ok(Reply::Finish),
                (_, Some((at, tag))) => match &menu.lines[at].answers {
                    Ok(answers) => match aim(answers, tag) {
                        Some(aim) => return Ok(Reply::Pick(at, aim)),
                        None if tag.is_empty() => {
                            aiming = Some(at);
                            self.console.offer("At whom?", &targets(answers))?
                        }
                        None => {
                            writeln!(self.console.out, "It cannot be aimed at {}.", printable(&quoted(tag)))?
                        }
                    },
                    Err(why) => writeln!(self.console.out, "That cannot be used: {why}.")?,
                },
                _ if let ("info" | "i" | "?", Some(at)) = (head, menu.find(tail)) => {
                    self.inform(menu.topic(at), state)?
                }
                _ if self.run_command(&line, state)? => {}
                _ => {
                    let answers = aiming.and_then(|at| menu.lines[at].answers.as_ref().ok());
                    let last = answers.map_or(menu.lines.len(), |answers| answers.len() + 1);
                    writeln!(self.console.out, "Type a number from 1 to {last}, or `help`.")?
                }
            }
        }
    }

    /// Carries out a command that is no choice. False if the line is none.
    fn run_command(&mut self, line: &str, state: &State) -> Result<bool, Stop> {
        let (command, rest) =
            line.split_once(' ').map_or((line, ""), |(command, rest)| (command, rest.trim()));
        match (&*command.to_lowercase(), rest) {
            ("help" | "h" | "?" | "info" | "save", "") => writeln!(self.console.out, "  {HELP}")?,
            ("info" | "i" | "?", _) => self.inform(rest, state)?,
            ("board" | "b", "") => self.board(state)?,
            ("undo" | "u", "") if self.answers.pop().is_none() => {
                writeln!(self.console.out, "There is nothing to undo.")?
            }
            ("undo" | "u", "") => {
                writeln!(self.console.out, "The last choice is taken back.")?;
                self.shown = None;
                return Err(Stop::Undo);
            }
            ("rematch" | "r", "") => {
                (self.index, self.answers, self.shown) = (self.index + 1, Vec::new(), Some(0));
                return Err(Stop::Rematch);
            }
            ("save", _) => self.save(Path::new(rest)).or_else(|failure| failure.write(self.console.out))?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn inform(&mut self, name: &str, state: &State) -> Result<(), Stop> {
        let (out, catalog, wanted) = (&mut *self.console.out, self.catalog, name.to_lowercase());
        let is_named =
            |unit: &UnitId| state.game.texts[state[*unit].identity.names.plain].to_lowercase() == wanted;
        if let Some(unit) =
            Tag::parse(name).and_then(|tag| state.tagged(tag)).or_else(|| state.units.ids().find(is_named))
        {
            write_description(
                out,
                &Describer::new(catalog)
                    .describe(Kind::Species, &state.game.texts[state[unit].identity.species.id]),
            )?;
            return Ok(write_monster(out, state, unit)?);
        }
        let entries =
            Kind::ENTRIES.into_iter().flat_map(|kind| catalog.all(kind).keys().map(move |id| (kind, id)));
        let found: Vec<_> = entries
            .filter(|&(kind, id)| {
                [id, catalog.name(kind, id)].iter().any(|name| name.to_lowercase() == wanted)
            })
            .collect();
        if found.is_empty() {
            writeln!(out, "Nothing in this game is called {}.", printable(&quoted(name)))?;
        }
        Ok(found
            .into_iter()
            .try_for_each(|(kind, id)| write_description(out, &Describer::new(catalog).describe(kind, id)))?)
    }
}

impl Chooser for Session<'_, '_> {
    fn begin_battle(&mut self) {
        self.policies.begin_battle();
    }

    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let chosen = self.decide(state, state[prompt.actor].side, || Menu::of_prompt(state, prompt))?;
        chosen.map_or_else(|| self.policies.act(state, prompt, dice), Ok)
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let chosen = if candidates.len() > 1 {
            self.decide(state, side, || Menu::of_bench(state, candidates))?
        } else {
            None
        };
        chosen.map_or_else(|| self.policies.replace(state, side, candidates, dice), Ok)
    }
}

/// The answer that a tag names, or the only one.
fn aim<T>(answers: &[(String, String, T)], tag: &str) -> Option<usize> {
    match answers {
        [_] if tag.is_empty() || answers[0].0.is_empty() => Some(0),
        _ if tag.is_empty() => None,
        _ => answers.iter().position(|(own, ..)| Tag::parse(own) == Tag::parse(tag)),
    }
}

fn targets<T>(answers: &[(String, String, T)]) -> Vec<String> {
    answers.iter().map(|(_, name, _)| name.clone()).chain(["Back".into()]).collect()
}

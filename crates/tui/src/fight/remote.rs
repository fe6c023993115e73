//! A match in a room.

use tiltyard_compile::catalog::Catalog;
use tiltyard_net::{Code, Error, Guest, News, Seat, View, Wish};
use tiltyard_words::{Language, say};

use super::lobby::{pick_team, teams};
use super::menu::{Menu, Scene};
use crate::edition::Edition;
use crate::ui::{Cursor, Lines, Page, Press, Row, Step, Stop, Ui, Wait, line};

/// The news that shows under a battle.
const LATEST: usize = 4;

struct Screen<'a, 'c> {
    ui: &'a mut Ui<'c>,
    catalog: Catalog,
    menu: Menu,
    news: Vec<News>,
    /// Whether the latest news is yet to be shown over a menu.
    is_fresh: bool,
    stop: Option<Stop>,
}

impl Screen<'_, '_> {
    fn latest(&self, count: usize) -> Lines {
        self.news[self.news.len().saturating_sub(count)..]
            .iter()
            .map(|news| line(news.line(self.ui.language)))
            .collect()
    }

    fn step(&mut self, view: &View) -> Step<Wish> {
        let (language, is_over) = (self.ui.language, matches!(self.news.last(), Some(News::End { .. })));
        let status = match (view.is_connected, view.time_left) {
            _ if is_over => language.text("bench-the-match-is-over").into(),
            (false, _) => language.text("bench-reconnecting").into(),
            (true, Some(left)) => say!(language, "bench-s-left", seconds = left.as_secs()),
            (true, None) => language.text("bench-waiting-for-a-player").to_string(),
        };
        if let Some(news) = self.news.last().filter(|_| view.is_asked && std::mem::take(&mut self.is_fresh)) {
            self.ui.notice = news.line(language);
        }
        let wait = if is_over {
            Wait::Always
        } else if view.is_asked {
            Wait::Briefly
        } else {
            Wait::Idly
        };
        let pressed = match view.battle {
            Some((battle, names)) => {
                let title = say!(
                    language,
                    "bench-battle-turn",
                    number = view.number,
                    turn = battle.state().turn,
                    status
                );
                let scene = Scene {
                    battle,
                    catalog: &self.catalog,
                    names,
                    is_asked: view.is_asked,
                    title,
                    words: self.latest(LATEST),
                    keys: Vec::new(),
                };
                self.menu.show(self.ui, &scene, wait)?
            }
            None => {
                let page = Page { title: status, details: self.latest(self.news.len()), ..Page::default() };
                Err(self.ui.show_for(&mut Cursor::default(), &page, wait)?)
            }
        };
        let question =
            |language: Language| (language.text("bench-leave-and-abandon-the-match").into(), Vec::new());
        Ok(match pressed {
            Ok(reply) => Wish::Reply(reply),
            Err(Press::Back)
                if is_over
                    || view.battle.is_none()
                    || view.team.is_none()
                    || self.ui.confirm(&question)? =>
            {
                Wish::Leave
            }
            Err(_) => Wish::Nothing,
        })
    }
}

impl Seat for Screen<'_, '_> {
    fn hear(&mut self, news: &News) {
        self.is_fresh = true;
        self.news.push(news.clone());
    }

    /// The last battle stays in view until it is left.
    fn look(&mut self, view: &View) -> Wish {
        while self.stop.is_none() {
            match self.step(view) {
                Ok(Wish::Nothing) if matches!(self.news.last(), Some(News::End { .. })) => {}
                Ok(wish) => return wish,
                Err(stop) => self.stop = Some(stop),
            }
        }
        Wish::Leave
    }

    fn language(&self) -> Language {
        self.ui.language
    }
}

/// Plays or watches in a room that has been entered.
pub fn attend(ui: &mut Ui, guest: Guest) -> Step<Result<Option<News>, Error>> {
    let catalog = Catalog::new(&guest.version().input);
    let mut screen =
        Screen { ui, catalog, menu: Menu::default(), news: Vec::new(), is_fresh: false, stop: None };
    let end = guest.play(&mut screen);
    screen.stop.map_or(Ok(end), Err)
}

pub fn join(ui: &mut Ui, edition: &Edition) -> Step<()> {
    let page = |language: Language, typed: &str| {
        let hint =
            typed.parse::<Code>().is_err().then(|| line(language.text("bench-four-groups-of-five-letters")));
        Page {
            title: language.text("bench-the-room-code").into(),
            rows: vec![Row::of(typed)],
            details: Vec::from_iter(hint),
            ..Page::default()
        }
    };
    let Some(Ok(code)) = ui.ask_line("", 0, &page)?.map(|typed| typed.parse::<Code>()) else { return Ok(()) };
    let roles = |language: Language| {
        (
            language.text("bench-join-a-room").into(),
            vec![Row::of(language.text("bench-play")), Row::of(language.text("bench-watch"))],
        )
    };
    let team = match ui.pick(0, &roles, &|_, _| Vec::new())? {
        Some(0) if let Some(team) = pick_team(ui, &edition.catalog, &teams(edition.version()))? => {
            Some(team.to_string())
        }
        Some(1) => None,
        _ => return Ok(()),
    };
    let (setup, name) = (edition.snapshot().into(), team.as_deref().unwrap_or("a guest"));
    let entered = ui.wait(|host| {
        Ok(Guest::new(code, &setup, team.as_deref(), name, host)
            .and_then(|mut guest| guest.enter().map(|()| guest)))
    })?;
    let failure = match entered {
        Some(Ok(guest)) => attend(ui, guest)?.err(),
        other => other.and_then(Result::err),
    };
    failure.map_or(Ok(()), |error| {
        ui.read(&|language| {
            (language.text("bench-that-did-not-work").into(), vec![line(error.line(language))])
        })
    })
}

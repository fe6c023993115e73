//! The workbench, worked by keys on a screen of 80 by 24.

use std::collections::VecDeque;
use std::process::Command;
use std::time::Duration;

use insta::assert_snapshot;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::Color;
use ratatui::{Frame, Terminal};
use tiltyard::request::Language;
use tiltyard_tui::{Console, Step, Stop, Ui, Wait};

use crate::support::{BINARY, Folder, cache_folder};

enum Act<'a> {
    Key(KeyEvent),
    /// Keeps the screen.
    Look,
    /// Presses Enter until the screen holds that text.
    Until(&'a str),
    Do(Box<dyn FnOnce() + 'a>),
    Resize(u16, u16),
}

/// A person at a terminal. When the acts run out, the terminal is gone.
pub struct Person<'a> {
    terminal: Terminal<TestBackend>,
    acts: VecDeque<Act<'a>>,
    pub seen: Vec<String>,
    has_seen_colour: bool,
}

impl<'a> Person<'a> {
    pub fn new() -> Self {
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        Self { terminal, acts: VecDeque::new(), seen: Vec::new(), has_seen_colour: false }
    }

    /// `⏎` is Enter, `⎋` Escape, `⇥` Tab and `§` a look. `^` makes the next letter a control key.
    pub fn types(mut self, keys: &str) -> Self {
        let mut letters = keys.chars();
        while let Some(letter) = letters.next() {
            self.acts.push_back(match letter {
                '§' => Act::Look,
                '^' => Act::Key(KeyEvent::new(KeyCode::Char(letters.next().unwrap()), KeyModifiers::CONTROL)),
                _ => Act::Key(KeyEvent::from(match letter {
                    '⏎' => KeyCode::Enter,
                    '⎋' => KeyCode::Esc,
                    '⇥' => KeyCode::Tab,
                    '↓' => KeyCode::Down,
                    '←' => KeyCode::Left,
                    '→' => KeyCode::Right,
                    _ => KeyCode::Char(letter),
                })),
            });
        }
        self
    }

    pub fn until(self, text: &'a str) -> Self {
        self.then(Act::Until(text))
    }

    fn then(mut self, act: Act<'a>) -> Self {
        self.acts.push_back(act);
        self
    }

    fn screen(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let rows = buffer.content.chunks(buffer.area.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_string() + "\n")
            .collect()
    }

    /// From the home screen of that folder, in which the game itself is the first row.
    pub fn works(mut self, folder: &Folder, language: Language) -> Self {
        tiltyard_tui::home(&mut Ui::new(&mut self, language, false), folder.path(), None).ok();
        assert!(self.acts.is_empty(), "it was left early, after:\n{}", self.screen());
        assert!(!self.has_seen_colour);
        self
    }

    fn saw(&self) -> String {
        self.seen.join(&format!("{}\n", "=".repeat(80)))
    }
}

impl Console for Person<'_> {
    fn draw(&mut self, paint: &mut dyn FnMut(&mut Frame)) -> Step<()> {
        let drawn = self.terminal.draw(paint).unwrap();
        self.has_seen_colour |=
            drawn.buffer.content.iter().any(|cell| (cell.fg, cell.bg) != (Color::Reset, Color::Reset));
        Ok(())
    }

    fn event(&mut self, wait: Wait) -> Step<Option<Event>> {
        if wait == Wait::Idly {
            std::thread::sleep(Duration::from_millis(2));
            return Ok(None);
        }
        match self.acts.pop_front().ok_or(Stop::Gone)? {
            Act::Key(key) => return Ok(Some(Event::Key(key))),
            Act::Look => self.seen.push(self.screen()),
            Act::Until(text) if self.screen().contains(text) => {}
            Act::Until(text) => {
                assert!(self.terminal.get_frame().count() < 5000, "`{text}` never shows:\n{}", self.screen());
                self.acts.push_front(Act::Until(text));
                return Ok(Some(Event::Key(KeyCode::Enter.into())));
            }
            Act::Do(deed) => deed(),
            Act::Resize(width, height) => self.terminal.backend_mut().resize(width, height),
        }
        Ok(None)
    }
}

fn copy_of(game: &str) -> Folder {
    Folder::copy_of(&format!("setups/{game}"))
}

#[test]
fn a_newcomer_makes_a_game_a_monster_and_a_team_and_wins_in_either_language() {
    for (language, [monsters, stats, teams, members, nickname, fight, won]) in [
        (Language::English, ["monsters", "base stats", "teams", "members", "nickname", "fight", "You win!"]),
        (
            Language::Vietnamese,
            ["quai", "chi so goc", "doi", "thanh vien", "biet danh", "giao dau", "Bạn thắng!"],
        ),
    ] {
        let folder = Folder::empty();
        let person = Person::new()
            .types("§⏎Isle⏎§⏎§")
            .types(&format!("/{monsters}⏎agiant⏎/{stats}⏎⏎9000⏎↓⏎900§⏎⎋⎋⎋"))
            .types(&format!("/{teams}⏎aMine⏎giant⏎/{members}⏎⏎/{nickname}⏎Tiny⏎⎋§⎋⎋⎋^s"))
            .types(&format!("/{fight}⏎↓⏎mine⏎↓⏎hearth⏎/⎋"))
            .then(Act::Key(KeyCode::Home.into()))
            .types("⏎")
            .until(won)
            .works(&folder, language);
        assert_snapshot!(format!("newcomer_{}", language.code()), person.saw());
        assert_eq!(folder.run("check Isle").code, 0);
        assert!(folder.read("Isle/Teams/Mine.json").contains("\"nickname\": \"Tiny\""));
    }
}

#[test]
fn entries_are_browsed_at_any_level_and_found_without_diacritics() {
    let folder = copy_of("tidewrack");
    assert_eq!(folder.run("set 'skills.peck.name=phi diệp đỏ'").code, 0);
    let person = Person::new().types("⏎/charac⏎←←f§⎋/skills⏎/diep do§^l§").works(&folder, Language::English);
    assert_snapshot!(person.saw());
}

#[test]
fn a_picture_is_drawn_from_a_vector_or_a_raster_file() {
    let folder = copy_of("lanternfen");
    folder.write(
        "one.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path d="M0 8L4 0L8 8Z"/></svg>"#,
    );
    let shades = image::RgbImage::from_fn(64, 16, |x, _| image::Rgb([4 * x as u8; 3]));
    shades.save(folder.path().join("two.png")).unwrap();
    assert_eq!(folder.run("set monsters.duskbat.image=one.svg monsters.lampmoth.image=two.png").code, 0);
    let person = Person::new().types("⏎/monsters⏎p/duskbat⇥§⎋/lampmoth§").works(&folder, Language::English);
    assert_snapshot!(person.saw());
}

#[test]
fn a_form_follows_each_key_and_saves_in_the_games_own_dialect() {
    let mut screens = String::new();
    for (game, keys, edit) in [
        ("lanternfen", "/moves⏎/lurk⏎/power⏎2+§⎋⏎77§⏎", "moves.lurk.power=77"),
        ("tidewrack", "/skills⏎/peck⏎/power⏎770§⏎", "skills.peck.power=770"),
        ("bricabrac", "/monsters⏎/taw⏎/tier⏎high⏎§", "monsters.taw.tier=high"),
    ] {
        let (folder, by_command) = (copy_of(game), copy_of(game));
        let before = folder.files();
        let nothing_yet = Act::Do(Box::new(|| assert!(folder.files() == before)));
        screens += &Person::new()
            .types("⏎")
            .types(keys)
            .then(nothing_yet)
            .types("^s")
            .works(&folder, Language::English)
            .saw();
        assert_eq!(by_command.run(&format!("set {edit}")).code, 0);
        assert!(folder.files() == by_command.files(), "{game}\n{screens}");
    }
    assert_snapshot!(screens);
}

#[test]
fn a_trigger_is_built_without_a_formula_and_raw_text_can_be_replaced() {
    let folder = copy_of("lanternfen");
    let person = Person::new()
        .types("⏎/items⏎acharm⏎/triggers⏎aend of its turn⏎/effects⏎aheal⏎⏎⏎⎋§⎋⎋⎋⎋⎋")
        .types("/files⏎/teams/wisps⇥t^a{\"members\": [}§^a{\"members\": [{\"species\": \"duskbat\", \"level\": 10, \"ability\": \"ambusher\", \"moves\": [\"snap\"]}]}⎋^s")
        .works(&folder, Language::English);
    assert_snapshot!(person.saw());
    assert!(folder.run("show charm").stdout.contains("At the end of its turn: heals"));
    assert!(folder.run("show team Wisps").stdout.contains("Duskbat, level 10"));
}

#[test]
fn leaving_asks_and_a_file_that_changed_on_disk_is_not_overwritten() {
    let folder = copy_of("lanternfen");
    let (edit, before) = ("⏎/moves⏎/lurk⏎/power⏎77⏎", folder.files());
    let person = Person::new().types(edit).types("^c§⏎⎋discard⏎⎋").works(&folder, Language::English);
    assert!(person.seen[0].contains("There are unsaved changes") && folder.files() == before);
    let elsewhere = |edit: &'static str| Act::Do(Box::new(|| assert_eq!(folder.run(edit).code, 0)));
    let person = Person::new()
        .types(edit)
        .then(elsewhere("set moves.snap.power=1"))
        .types("^s§")
        .works(&folder, Language::English);
    assert!(person.seen[0].contains("changed since") && !folder.read("Moves.json").contains("\"power\": 77"));
    Person::new()
        .types(edit)
        .then(elsewhere("set rules.name=Other"))
        .types("^s")
        .works(&folder, Language::English);
    assert!(
        folder.read("Moves.json").contains("\"power\": 77") && folder.read("Rules.json").contains("Other")
    );
}

#[test]
fn a_squad_is_placed_on_its_board_with_its_legality_live_and_spars() {
    let folder = copy_of("tidewrack");
    let person = Person::new()
        .types("⏎/teams⏎aMine⏎gull⏎/units⏎ahermit⏎/slot⏎§↓↓↓§↓⏎⎋^ss§")
        .works(&folder, Language::English);
    assert_snapshot!(person.saw());
    assert_eq!(folder.run("battle --teams Mine,rockpool --ai easy").code, 0);
}

/// As `play` does, with a fixed seed. The battle is saved as `fight.json`.
fn fight<'a>(folder: &Folder, teams: &str, mut person: Person<'a>) -> Person<'a> {
    let conditions =
        serde_json::from_value(serde_json::json!({ "ai": ["easy", "easy"], "seed": 4 })).unwrap();
    let source = folder.path().into();
    let setup = tiltyard_project::setup::OpenSetup::new(&source, &conditions, &()).unwrap();
    let (version, spec) = setup.load_matchup(&tiltyard::request::Teams::Text(teams.into()), true).unwrap();
    let log = folder.path().join("fight.json");
    let (people, log) = ([true, false], Some(&*log));
    let lobby = tiltyard_tui::Lobby {
        version: &version,
        folder: folder.path(),
        spec,
        people,
        log,
        is_settled: true,
        keeps_seed: true,
    };
    tiltyard_tui::play(&mut Ui::new(&mut person, Language::English, true), lobby).ok();
    person
}

#[test]
fn five_against_five_fit_the_smallest_screen() {
    let screen = fight(&copy_of("tidewrack"), "random", Person::new().types("§")).saw();
    for tag in ["A1 ", "A5 ", "B1 ", "B5 "] {
        assert!(screen.lines().any(|line| line.starts_with(tag) && line.contains('█')), "{screen}");
    }
}

#[test]
fn a_fight_has_undo_advice_and_a_log_that_verifies() {
    let mut screens = String::new();
    for (game, teams) in [
        ("lanternfen", "Wisps,Mudlarks"),
        ("tidewrack", "rockpool"),
        ("saltmarrow", "Delvers,campaign:Descent"),
    ] {
        let folder = copy_of(game);
        let mut person = fight(&folder, teams, Person::new().types("§⏎⏎⏎⏎⏎⏎^l§^luuuuuuuu§⏎⏎⏎⏎^l⎋co⏎"));
        assert!(person.seen[0] == person.seen[2] && person.has_seen_colour, "{}", person.saw());
        assert_eq!(folder.run("replay fight.json --verify").code, 0, "{game}");
        person.seen.pop();
        screens += &person.saw();
    }
    assert_snapshot!(screens);
}

#[test]
fn a_study_runs_on_the_unsaved_game_and_a_small_window_is_told_so() {
    let person = Person::new()
        .types("⏎/teams⏎/wisps⇥rSparks⏎⎋/study⏎←←←/which team⏎§")
        .then(Act::Resize(60, 20))
        .types("§")
        .then(Act::Resize(120, 40))
        .types("§")
        .works(&copy_of("lanternfen"), Language::English);
    assert!(person.seen[0].contains("Sparks") && person.seen[2].contains("Sparks"), "{}", person.saw());
    assert!(person.seen[1].contains("too small"));
}

#[cfg(unix)]
#[test]
fn the_terminal_is_given_back_however_it_is_left() {
    let folder = copy_of("lanternfen");
    for (arguments, keys, shown, leave, status) in [
        ("", "", "tiltyard", "q", "0"),
        ("edit --lang vi", "", "Giao", "\x03", "130"),
        ("play --teams Wisps,Mudlarks --ai easy", "?", "would", "\x1b", "0"),
        ("edit", "", "Fight", "", "143"),
    ] {
        let mut command = Command::new("sh");
        let script = format!(
            "stty cols 80 rows 24; before=$(stty -g); sh -c 'echo pid $$.; exec \"$0\" {arguments}' \"$0\"; \
             echo status $?.; [ \"$before\" = \"$(stty -g)\" ] && echo restored"
        );
        command.current_dir(folder.path()).env("TERM", "xterm").env("TILTYARD_CACHE_DIR", cache_folder());
        command.args(["-c", &script, BINARY]);
        let mut session = rexpect::session::spawn_command(command, Some(300_000)).unwrap();
        session.exp_string("pid ").unwrap();
        let pid = session.exp_string(".").unwrap();
        session.exp_string("\x1b[?1049h").unwrap();
        if !keys.is_empty() {
            session.exp_string("advice").unwrap();
        }
        session.send(keys).and_then(|_| session.flush()).unwrap();
        session.exp_string(shown).unwrap();
        session.send(leave).and_then(|_| session.flush()).unwrap();
        assert!(
            !leave.is_empty()
                || Command::new("sh").args(["-c", &format!("kill {pid}")]).status().unwrap().success()
        );
        for wanted in ["\x1b[?1049l", &format!("status {status}."), "restored"] {
            session.exp_string(wanted).unwrap();
        }
    }
}

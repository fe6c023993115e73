//! The real terminal, which is given back however the workbench ends. It is drawn on stderr, so that stdout is free
//! for a result.

use std::io::{self, BufWriter, Stderr, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::{Frame, Terminal};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};
use tiltyard_words::Language;

use super::{Console, Step, Stop, Ui, Wait};

const MOMENT: Duration = Duration::from_millis(50);

struct Real {
    terminal: Terminal<CrosstermBackend<BufWriter<Stderr>>>,
    /// The one that has come, or 0.
    signal: Arc<AtomicUsize>,
}

/// Gives the terminal back when it is dropped.
struct Taken;

fn give_back() {
    terminal::disable_raw_mode().ok();
    execute!(io::stderr(), DisableBracketedPaste, LeaveAlternateScreen, cursor::Show).ok();
}

impl Drop for Taken {
    fn drop(&mut self) {
        give_back();
    }
}

impl Console for Real {
    fn draw(&mut self, paint: &mut dyn FnMut(&mut Frame)) -> Step<()> {
        self.terminal.draw(paint).map(drop).map_err(|_| Stop::Gone)
    }

    fn event(&mut self, wait: Wait) -> Step<Option<Event>> {
        while self.signal.load(SeqCst) == 0 {
            if event::poll(MOMENT).map_err(|_| Stop::Gone)? {
                return event::read().map(Some).map_err(|_| Stop::Gone);
            }
            if wait != Wait::Always {
                return Ok(None);
            }
        }
        Err(Stop::Gone)
    }
}

/// Runs some screens. It gives `None` if they were stopped; after a signal, the process ends by that.
///
/// # Errors
/// If the terminal cannot be taken.
pub fn on_terminal<T>(
    language: Language,
    has_colours: bool,
    screens: impl FnOnce(&mut Ui) -> Step<T>,
) -> io::Result<Option<T>> {
    let (signal, is_over) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
    for &each in TERM_SIGNALS {
        flag::register_conditional_default(each, Arc::clone(&is_over))?;
        flag::register_usize(each, Arc::clone(&signal), each as usize)?;
    }
    // Otherwise the message would go with the alternate screen.
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back();
        usual(panic);
    }));
    terminal::enable_raw_mode()?;
    let taken = Taken;
    execute!(io::stderr(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
    // An old Windows console has no such mode, and a paste is then typed.
    execute!(io::stderr(), EnableBracketedPaste).ok();
    let mut real =
        Real { terminal: Terminal::new(CrosstermBackend::new(BufWriter::new(io::stderr())))?, signal };
    let mut ui = Ui::new(&mut real, language, has_colours);
    let (result, farewell) = (screens(&mut ui), ui.farewell);
    drop(taken);
    io::stderr().write_all(farewell.as_bytes())?;
    is_over.store(true, SeqCst);
    match real.signal.load(SeqCst) {
        0 => Ok(result.ok()),
        signal => low_level::emulate_default_handler(signal as i32).map(|()| None),
    }
}

//! Questions. Each is given a function for its page, so that it follows the language.

use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::style::Style;
use ratatui_textarea::TextArea;
use tiltyard_words::Language;

use super::{Cursor, Lines, Page, Press, Row, Step, Ui, Wait};

impl Ui<'_> {
    /// One of some rows, which typing narrows. `details` are those of a row.
    pub(crate) fn pick(
        &mut self,
        start: usize,
        list: &dyn Fn(Language) -> (String, Vec<Row>),
        details: &dyn Fn(Language, usize) -> Lines,
    ) -> Step<Option<usize>> {
        let mut cursor = Cursor::picker(start);
        loop {
            let language = self.language;
            let (title, rows) = list(language);
            let details = cursor.current(&rows).map(|at| details(language, at)).unwrap_or_default();
            match self.show(
                &mut cursor,
                &Page {
                    title,
                    rows,
                    details,
                    keys: vec![("Enter", language.text("bench-choose"))],
                    ..Page::default()
                },
            )? {
                Press::Enter(at) => return Ok(Some(at)),
                Press::Back => return Ok(None),
                _ => {}
            }
        }
    }

    /// No is the default.
    pub(crate) fn confirm(&mut self, question: &dyn Fn(Language) -> (String, Lines)) -> Step<bool> {
        let list = |language: Language| {
            (
                question(language).0,
                vec![Row::of(language.text("bench-no-2")), Row::of(language.text("bench-yes-2"))],
            )
        };
        Ok(self.pick(0, &list, &|language, _| question(language).1)? == Some(1))
    }

    /// Shows a text under a title, until it is left.
    pub(crate) fn read(&mut self, text: &dyn Fn(Language) -> (String, Lines)) -> Step<()> {
        self.read_from(0, text)
    }

    /// The same from that line, or with a number past the last from its end.
    pub(crate) fn read_from(&mut self, first: usize, text: &dyn Fn(Language) -> (String, Lines)) -> Step<()> {
        let mut cursor = Cursor::default();
        cursor.scroll[0] = first;
        loop {
            let language = self.language;
            let (title, details) = text(language);
            if self.show(
                &mut cursor,
                &Page {
                    title,
                    details,
                    keys: vec![("↑↓", language.text("bench-scroll"))],
                    ..Page::default()
                },
            )? == Press::Back
            {
                return Ok(());
            }
        }
    }

    /// A line for that row of a page, which is made again from what has been typed. Typing replaces the old text.
    pub(crate) fn ask_line(
        &mut self,
        old: &str,
        row: usize,
        page: &dyn Fn(Language, &str) -> Page<'static>,
    ) -> Step<Option<String>> {
        let (mut input, mut cursor) = (TextArea::from([old]), Cursor::default());
        cursor.row = row;
        input.set_cursor_line_style(Style::new());
        input.set_selection_style(Style::new().underlined());
        input.select_all();
        loop {
            let (language, typed) = (self.language, input.lines().concat());
            self.paint(
                &mut cursor,
                &Page { keys: vec![("Enter", language.text("bench-accept"))], ..page(language, &typed) },
                Some(&input),
            )?;
            match self.event(Wait::Always)? {
                Some(Event::Key(key)) if key.code == KeyCode::Esc => return Ok(None),
                Some(Event::Key(key)) if key.code == KeyCode::Enter => return Ok(Some(typed)),
                Some(Event::Key(key)) => _ = input.input(key),
                Some(Event::Paste(text)) => _ = input.insert_str(text.replace(['\r', '\n'], " ").trim()),
                _ => {}
            }
        }
    }

    /// The same for a question that stands alone. An empty answer is none.
    pub(crate) fn ask(&mut self, old: &str, question: &dyn Fn(Language) -> String) -> Step<Option<String>> {
        let page = |language, typed: &str| Page {
            title: question(language),
            rows: vec![Row::of(typed)],
            ..Page::default()
        };
        Ok(self
            .ask_line(old, 0, &page)?
            .map(|typed| typed.trim().to_string())
            .filter(|typed| !typed.is_empty()))
    }

    /// Edits a whole text from that line. `changed` is told of each change, and gives what to show below it.
    pub(crate) fn edit_text(
        &mut self,
        title: &str,
        old: &str,
        first: usize,
        changed: &mut dyn FnMut(Language, &str) -> Lines,
    ) -> Step<()> {
        let end = if old.contains("\r\n") { "\r\n" } else { "\n" };
        let (mut input, mut text, mut shown) = (TextArea::from(old.split(end)), old.to_string(), None);
        input.set_line_number_style(Style::new().dim());
        input.set_selection_style(Style::new().reversed());
        input.move_cursor(ratatui_textarea::CursorMove::Jump(first.try_into().unwrap_or(0), 0));
        loop {
            let language = self.language;
            let (_, details) = shown
                .take()
                .filter(|(own, _)| *own == language)
                .unwrap_or_else(|| (language, changed(language, &text)));
            let keys = vec![("^A", language.text("bench-select-all")), ("^U", language.text("bench-undo-2"))];
            let page = Page { title: title.into(), details, keys, ..Page::default() };
            self.paint(&mut Cursor::default(), &page, Some(&input))?;
            let is_changed = match self.event(Wait::Always)? {
                Some(Event::Key(key)) if key.code == KeyCode::Esc => return Ok(()),
                Some(Event::Key(key))
                    if key.code == KeyCode::Char('a') && key.modifiers == KeyModifiers::CONTROL =>
                {
                    input.select_all();
                    false
                }
                Some(Event::Key(key)) => input.input(key),
                Some(Event::Paste(pasted)) => {
                    input.insert_str(pasted.replace("\r\n", "\n").replace('\r', "\n"))
                }
                _ => false,
            };
            if is_changed { text = input.lines().join(end) } else { shown = Some((language, page.details)) }
        }
    }
}

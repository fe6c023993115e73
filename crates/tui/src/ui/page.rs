//! Lays a page out. Nothing is told by colour alone.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph};
use ratatui_textarea::TextArea;
use tiltyard_report::printable;
use tiltyard_words::{Language, say};

use super::{Cursor, Picture, Step, Ui};

const LEAST: (u16, u16) = (80, 24);
/// The lines of a fight's menu.
const MENU_HEIGHT: u16 = 7;

pub type Lines = Vec<Line<'static>>;
/// A key, and what it does.
pub type Key = (&'static str, &'static str);

#[derive(Default)]
pub struct Page<'a> {
    pub title: String,
    pub rows: Vec<Row>,
    /// Beside the rows, or in their place.
    pub details: Lines,
    pub keys: Vec<Key>,
    /// Above the rest.
    pub stage: Option<Stage>,
    /// In place of the details.
    pub picture: Option<&'a Picture>,
}

/// A battle.
pub struct Stage {
    /// On the left: in full, and in ever fewer lines for when that does not fit.
    pub monsters: [Lines; 3],
    pub board: Lines,
    /// Its end shows, under the board.
    pub log: Lines,
}

#[derive(Clone, Default)]
pub struct Row {
    pub label: String,
    pub value: String,
    pub is_dim: bool,
}

impl Row {
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), is_dim: false }
    }

    pub fn of(label: impl Into<String>) -> Self {
        Self::new(label, "")
    }
}

/// Users' text stays text.
pub fn line(text: impl AsRef<str>) -> Line<'static> {
    Line::raw(printable(text.as_ref()))
}

pub fn bold(text: impl AsRef<str>) -> Line<'static> {
    line(text).bold()
}

pub fn dim(text: impl AsRef<str>) -> Line<'static> {
    line(text).dim()
}

pub fn tinted(text: impl AsRef<str>, colour: Color) -> Line<'static> {
    line(text).fg(colour)
}

/// A line of several parts, such as a bar, is cut instead.
fn wrapped(lines: &[Line<'static>], width: u16) -> Lines {
    let options = textwrap::Options::new(width.max(8).into()).subsequent_indent("  ");
    let each = lines.iter().flat_map(|whole| match &whole.spans[..] {
        [only] if whole.width() > width.into() => {
            let parts = textwrap::wrap(&only.content, &options);
            parts.into_iter().map(|part| Line::styled(part.into_owned(), whole.style)).collect()
        }
        _ => vec![whole.clone()],
    });
    each.collect()
}

/// As many to a line as fit.
fn key_lines(keys: impl Iterator<Item = Key>, width: u16) -> Lines {
    let mut lines = vec![Line::default()];
    for (key, does) in keys {
        let item = Line::from(vec![key.bold(), format!(" {does}  ").into()]);
        match lines.last_mut() {
            Some(last) if last.width() + item.width() <= usize::from(width) + 2 => last.extend(item),
            _ => lines.push(item),
        }
    }
    lines
}

impl Ui<'_> {
    /// `input` is a line that is being typed; or in a page without rows, a whole text.
    pub(super) fn paint(&mut self, cursor: &mut Cursor, page: &Page, input: Option<&TextArea>) -> Step<()> {
        let (language, has_colours, notice) = (self.language, self.has_colours, &self.notice);
        self.console.draw(&mut |frame| {
            let area = frame.area();
            if area.width < LEAST.0 || area.height < LEAST.1 {
                let words =
                    say!(language, "bench-the-window-is-too-small", width = LEAST.0, height = LEAST.1);
                return frame.render_widget(Paragraph::new(wrapped(&[line(words)], area.width)), area);
            }
            let filters = (!page.rows.is_empty() && !cursor.is_typing && input.is_none())
                .then_some(("/", language.text("bench-filter")));
            // The other language is named in itself.
            let always =
                [("Esc", language.text("bench-back")), ("^L", language.next().text("language-name"))];
            let keys = key_lines(page.keys.iter().copied().chain(filters).chain(always), area.width);
            let heights = [
                Constraint::Length(1),
                Constraint::Fill(1),
                Constraint::Length(1),
                Constraint::Length(keys.len() as u16),
            ];
            let [top, body, status, bottom] = Layout::vertical(heights).areas(area);
            frame.render_widget(bold(format!(" {}", page.title)).reversed(), top);
            frame.render_widget(Paragraph::new(keys), bottom);
            match input {
                Some(text) if page.rows.is_empty() => {
                    let [above, below] =
                        Layout::vertical([Constraint::Fill(1), Constraint::Length(4)]).areas(body);
                    frame.render_widget(text, above);
                    frame.render_widget(
                        Paragraph::new(wrapped(&page.details, below.width))
                            .block(Block::new().borders(Borders::TOP)),
                        below,
                    );
                }
                _ => paint_body(frame, body, cursor, page, has_colours, language),
            }
            match input.filter(|_| !page.rows.is_empty()) {
                Some(typed) => {
                    frame.render_widget(bold(">"), status);
                    frame.render_widget(typed, Rect { x: 2, width: status.width - 2, ..status });
                }
                None if cursor.is_typing || !cursor.filter.is_empty() => {
                    let (shown, all) = (cursor.visible(&page.rows).len(), page.rows.len());
                    frame.render_widget(
                        line(say!(language, "bench-filter-of", typed = cursor.filter, shown, all)),
                        status,
                    );
                }
                None => frame.render_widget(tinted(notice, Color::Cyan), status),
            }
            if !has_colours {
                frame.buffer_mut().set_style(area, Style::new().fg(Color::Reset).bg(Color::Reset));
            }
        })
    }
}

fn paint_body(
    frame: &mut Frame,
    mut body: Rect,
    cursor: &mut Cursor,
    page: &Page,
    has_colours: bool,
    language: Language,
) {
    if let Some(Stage { monsters, board, log }) = &page.stage {
        let [stage, rest] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(MENU_HEIGHT)]).areas(body);
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(stage);
        let [full, short, bare] = monsters.each_ref().map(|lines| wrapped(lines, left.width));
        let fitting = [full, short].into_iter().find(|lines| lines.len() <= left.height.into());
        frame.render_widget(Paragraph::new(fitting.unwrap_or(bare)), left);
        let right = framed(frame, right, Borders::LEFT);
        let height = usize::from(right.height);
        let log = wrapped(&log[log.len().saturating_sub(height)..], right.width);
        let end = &log[log.len().saturating_sub(height.saturating_sub(board.len()))..];
        frame.render_widget(Paragraph::new([board, end].concat()), right);
        body = framed(frame, rest, Borders::TOP);
    }
    let mut details = body;
    if !page.rows.is_empty() {
        let [list, rest] = Layout::horizontal([Constraint::Fill(1); 2]).areas(body);
        paint_rows(frame, list, cursor, &page.rows);
        details = framed(frame, rest, Borders::LEFT);
    }
    if let Some(picture) = page.picture {
        return frame.render_widget(
            Paragraph::new(picture.lines(details.width, details.height, has_colours)),
            details,
        );
    }
    // A table keeps its columns, and is scrolled across.
    let is_table =
        |own: &Line| page.rows.is_empty() && own.spans.iter().any(|span| span.content.trim().contains("  "));
    let lines = page.details.iter().flat_map(|own| {
        if is_table(own) { vec![own.clone()] } else { wrapped(std::slice::from_ref(own), details.width) }
    });
    let lines: Lines = lines.collect();
    let most = [
        lines.len().saturating_sub(details.height.into()),
        lines.iter().map(Line::width).max().unwrap_or(0).saturating_sub(details.width.into()),
    ];
    cursor.scroll = [0, 1].map(|way| cursor.scroll[way].min(most[way]));
    frame.render_widget(
        Paragraph::new(lines[cursor.scroll[0]..].to_vec()).scroll((0, cursor.scroll[1] as u16)),
        details,
    );
    let more = match [0, 1].map(|way| cursor.scroll[way] < most[way]) {
        [true, _] => language.text("bench-pgdn-more"),
        [_, true] => language.text("bench-more"),
        _ => return,
    };
    let last = Rect { y: details.bottom() - 1, height: 1, ..details };
    frame.render_widget(Line::from(Span::raw(more).reversed()).right_aligned(), last);
}

/// Draws a border, and gives what is inside it.
fn framed(frame: &mut Frame, area: Rect, borders: Borders) -> Rect {
    let block = Block::new().borders(borders).border_style(Style::new().dim());
    frame.render_widget(&block, area);
    block.inner(area)
}

fn paint_rows(frame: &mut Frame, area: Rect, cursor: &Cursor, rows: &[Row]) {
    let (visible, current, height) = (cursor.visible(rows), cursor.current(rows), usize::from(area.height));
    let at = visible.iter().position(|&at| Some(at) == current).unwrap_or(0);
    let first = at.saturating_sub(height / 2).min(visible.len().saturating_sub(height));
    let valued = rows.iter().filter(|row| !row.value.is_empty());
    let column =
        valued.map(|row| Span::raw(&row.label).width()).max().unwrap_or(0).min(usize::from(area.width) / 2);
    let lines = visible[first..].iter().take(height).map(|&at| {
        let (Row { label, value, is_dim }, is_current) = (&rows[at], Some(at) == current);
        let gap = " ".repeat(column.saturating_sub(Span::raw(label).width()));
        let text = line(format!("{} {label}{gap} {value}", if is_current { '>' } else { ' ' }));
        match (is_current, is_dim) {
            (true, _) => text.bold().fg(Color::Cyan),
            (_, true) => text.dim(),
            _ => text,
        }
    });
    frame.render_widget(Paragraph::new(lines.collect::<Lines>()), area);
}

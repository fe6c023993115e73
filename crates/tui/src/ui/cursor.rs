//! The place in a list, and the filter over it.

use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers};
use tiltyard_words::folded;

use super::Row;

/// The rows or lines that a page key moves by.
const PAGE: usize = 10;

#[derive(Default)]
pub struct Cursor {
    /// Among all the rows, hidden or not.
    pub row: usize,
    pub(super) filter: String,
    pub(super) is_typing: bool,
    /// Whether letters always go to the filter, as the list has no commands.
    is_picker: bool,
    /// Of the details, down and across.
    pub(super) scroll: [usize; 2],
}

/// A key that the list has no use for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Nothing,
    Enter(usize),
    Back,
    Letter(char),
    Save,
    /// −1 for left, and 1 for right.
    Sideways(isize),
}

impl Cursor {
    pub fn picker(row: usize) -> Self {
        Self { row, is_typing: true, is_picker: true, ..Self::default() }
    }

    /// Those that hold each word of the filter.
    pub(super) fn visible(&self, rows: &[Row]) -> Vec<usize> {
        let filter = folded(&self.filter);
        let matches = |row: &Row| {
            let text = folded(&format!("{} {}", row.label, row.value));
            filter.split_whitespace().all(|word| text.contains(word))
        };
        (0..rows.len()).filter(|&at| filter.is_empty() || matches(&rows[at])).collect()
    }

    /// The row that it is on, if any shows.
    pub fn current(&self, rows: &[Row]) -> Option<usize> {
        let visible = self.visible(rows);
        visible.iter().copied().find(|&at| at >= self.row).or(visible.last().copied())
    }

    fn go(&mut self, rows: &[Row], by: isize) {
        if rows.is_empty() {
            return self.scroll[0] = self.scroll[0].saturating_add_signed(by);
        }
        let (visible, current) = (self.visible(rows), self.current(rows));
        let at = visible.iter().position(|&at| Some(at) == current).unwrap_or(0).saturating_add_signed(by);
        (self.row, self.scroll) = (visible.get(at).or(visible.last()).copied().unwrap_or(0), [0; 2]);
    }

    pub(super) fn take(&mut self, event: &Event, rows: &[Row]) -> Press {
        let Event::Key(key) = event else { return Press::Nothing };
        match key.code {
            KeyCode::Char('s') if key.modifiers == KeyModifiers::CONTROL => return Press::Save,
            KeyCode::Char(_) if key.modifiers == KeyModifiers::CONTROL => {}
            KeyCode::Char(letter) if self.is_typing => {
                self.filter.push(letter);
                self.row = 0;
            }
            KeyCode::Backspace if self.is_typing => _ = self.filter.pop(),
            KeyCode::Char('/') if !rows.is_empty() => self.is_typing = true,
            KeyCode::Char(letter) => return Press::Letter(letter),
            KeyCode::Delete => return Press::Letter('x'),
            KeyCode::Esc if self.filter.is_empty() && self.is_typing == self.is_picker => return Press::Back,
            KeyCode::Esc | KeyCode::Enter | KeyCode::Tab => {
                let current = self.current(rows);
                (self.row, self.is_typing) = (current.unwrap_or(self.row), self.is_picker);
                // Tab keeps the filter, and gives the letters back to the commands.
                if key.code != KeyCode::Tab {
                    self.filter.clear();
                }
                return current.filter(|_| key.code == KeyCode::Enter).map_or(Press::Nothing, Press::Enter);
            }
            KeyCode::Up => self.go(rows, -1),
            KeyCode::Down => self.go(rows, 1),
            KeyCode::Home => self.go(rows, isize::MIN),
            KeyCode::End => self.go(rows, isize::MAX),
            KeyCode::PageUp => self.scroll[0] = self.scroll[0].saturating_sub(PAGE),
            KeyCode::PageDown => self.scroll[0] = self.scroll[0].saturating_add(PAGE),
            KeyCode::Left | KeyCode::Right => {
                let way = if key.code == KeyCode::Left { -1 } else { 1 };
                self.scroll[1] = self.scroll[1].saturating_add_signed(if rows.is_empty() {
                    way * PAGE as isize
                } else {
                    0
                });
                return Press::Sideways(way);
            }
            _ => {}
        }
        Press::Nothing
    }
}

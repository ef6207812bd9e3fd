//! A box that takes one line of ordinary text.

use super::{columns, headed, row};
use crate::window::drawing::colour::{ACCENT, ALARM, BLACK, TEXT};
use crate::window::drawing::{Canvas, Pen, Rect, cell, wrapped};
use crate::window::input::HostKey;

#[derive(Default)]
pub(crate) struct Entry {
    text: Vec<char>,
    cursor: usize,
    history: Vec<String>,
    /// How far back the text was recalled from.
    recalled: usize,
    pub(crate) complaint: String,
}

impl Entry {
    pub(crate) fn text(&self) -> String {
        self.text.iter().collect()
    }

    pub(crate) fn insert(&mut self, text: &str) {
        let typed: Vec<char> = text.chars().filter(|c| !c.is_control()).collect();
        self.text
            .splice(self.cursor..self.cursor, typed.iter().copied());
        self.cursor += typed.len();
    }

    /// The text was taken, so it becomes history.
    pub(crate) fn accept(&mut self) {
        let text = self.text();
        self.history.extend((!text.is_empty()).then_some(text));
        self.complaint.clear();
        self.recall(0);
    }

    fn recall(&mut self, steps: usize) {
        self.recalled = steps.min(self.history.len());
        let earlier = self.history.get(self.history.len() - self.recalled);
        self.text = earlier
            .map(|text| text.chars().collect())
            .unwrap_or_default();
        self.cursor = self.text.len();
    }

    pub(crate) fn edit(&mut self, key: HostKey) {
        match key {
            HostKey::Left => self.cursor = self.cursor.saturating_sub(1),
            HostKey::Right => self.cursor = self.text.len().min(self.cursor + 1),
            HostKey::Home => self.cursor = 0,
            HostKey::End => self.cursor = self.text.len(),
            HostKey::Up if !self.history.is_empty() => self.recall(self.recalled + 1),
            HostKey::Down if self.recalled > 0 => self.recall(self.recalled - 1),
            HostKey::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.text.remove(self.cursor);
            }
            HostKey::Delete if self.cursor < self.text.len() => {
                self.text.remove(self.cursor);
            }
            _ => {}
        }
    }

    /// It takes the place of the status line, so the picture stays in view.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, scale: i32, heading: &str) {
        let body = headed(canvas, area, scale, heading);
        let (line, width) = (row(body, scale, 0), columns(body, scale));
        let first = (self.cursor + 1).saturating_sub(width).min(self.cursor);
        canvas.fill(line.inset(-scale), BLACK);
        canvas.text(
            line,
            Pen {
                scale,
                colour: TEXT,
            },
            &self.text[first..].iter().take(width).collect::<String>(),
        );
        let (_, from_cursor) = line.split_left((self.cursor - first) as i32 * cell(scale).0);
        canvas.fill(from_cursor.split_left(scale).0, ACCENT);
        let (_, below) = Rect::new(body.x, body.y, body.width, area.bottom() - body.y)
            .split_top(line.height + scale);
        canvas.lines(
            below,
            Pen {
                scale,
                colour: ALARM,
            },
            wrapped(&self.complaint, width),
        );
    }
}

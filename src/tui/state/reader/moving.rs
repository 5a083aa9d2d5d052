//! How the cursor and the window move over the lines.

use super::{Match, Reader, Wanted};
use crate::{base::text, present::document::LongLines, tui::keymap::Move};

/// One key slides the code by this many columns.
const SLIDE: usize = 16;

impl Reader {
    pub fn fit(&mut self, height: u16) {
        self.size.height = height;
        self.cursor = self.cursor.min(self.layout.lines.len().saturating_sub(1));
        let lowest_top = self.cursor.saturating_sub(self.rows() - 1);
        self.top = self.top.clamp(lowest_top, self.cursor).min(self.last_top());
    }

    pub(super) fn rows(&self) -> usize {
        usize::from(self.size.height).max(1)
    }

    fn last_top(&self) -> usize {
        self.layout.lines.len().saturating_sub(self.rows())
    }

    pub fn put_cursor(&mut self, line: usize) {
        self.cursor = line;
        self.wanted = Wanted::AsItIs;
    }

    pub fn go(&mut self, motion: Move) {
        let count = self.layout.lines.len();
        if let Some(rows) = self
            .just_written
            .take()
            .and_then(|id| self.rows_of_note(id))
            && motion == Move::Down
            && *rows.start() == self.cursor + 1
        {
            self.cursor = *rows.end();
        }
        self.put_cursor(motion.apply(self.cursor, count, self.rows()));
        match motion {
            Move::PageUp | Move::PageDown => self.top = motion.apply(self.top, count, self.rows()),
            // There is nothing to note on an empty line.
            Move::Up | Move::Down if self.line().is_some_and(|line| line.row.is_empty()) => {
                self.cursor = motion.apply(self.cursor, count, 0);
            }
            _ => {}
        }
    }

    /// Moves the text and takes the cursor along only as far as needed.
    pub fn scroll(&mut self, lines: isize) {
        self.top = self.top.saturating_add_signed(lines).min(self.last_top());
        self.put_cursor(self.cursor.clamp(self.top, self.top + self.rows() - 1));
    }

    pub fn jump(&mut self, line: usize) {
        self.put_cursor(line);
        self.top = line.saturating_sub(self.rows() / 4);
    }

    /// Goes to the next heading or hunk in the direction of `motion`, and says whether there is one.
    pub fn step_section(&mut self, motion: Move) -> bool {
        let mut starts = self.layout.outline.iter().map(|heading| heading.at);
        let found = match motion {
            Move::Down => starts.find(|&at| at > self.cursor),
            _ => starts.rfind(|&at| at < self.cursor),
        };
        found.inspect(|&at| self.jump(at)).is_some()
    }

    pub fn toggle_wrapping(&mut self) {
        self.left = 0;
        self.long_lines = match self.long_lines {
            LongLines::Wrap => LongLines::Slide,
            LongLines::Slide => LongLines::Wrap,
        };
    }

    pub fn slide_left(&mut self) {
        self.left = self.left.saturating_sub(SLIDE);
    }

    /// Slides the code on, as long as a line on screen has more to show.
    pub fn slide_right(&mut self) {
        let lines = self.layout.lines[self.visible()].iter();
        let widest = lines
            .filter(|line| line.slides_from.is_some())
            .map(|line| line.row.width())
            .max();
        if widest.unwrap_or(0) > self.left + self.text_columns() {
            self.left += SLIDE;
        }
    }

    fn text_columns(&self) -> usize {
        usize::from(self.size.width).saturating_sub(self.layout.gutter.columns())
    }

    /// Says whether there is any match.
    pub fn go_to_match(&mut self, wanted: Match) -> bool {
        let from_cursor = self.layout.lines.iter().skip(self.cursor);
        let cursor = from_cursor
            .filter_map(|line| line.row.origins().span())
            .next();
        let current = self
            .search
            .current_match()
            .and_then(|found| self.layout.line_showing(found));
        let offset = cursor.map_or(usize::MAX, |span| span.start);
        self.search
            .step(wanted, offset, current == Some(self.cursor));

        let Some(found) = self.search.current_match().cloned() else {
            return false;
        };
        let at = self.layout.line_showing(&found).unwrap_or(self.cursor);
        if self.visible().contains(&at) {
            self.put_cursor(at);
        } else {
            self.jump(at);
        }
        if let Some(line) = self.line().filter(|line| line.slides_from.is_some())
            && let Some(start) = line.row.origins().showing(&found)
        {
            let column = text::width(line.row.text().get(..start).unwrap_or_default());
            self.left = column.saturating_sub(self.text_columns() / 2) / SLIDE * SLIDE;
        }
        true
    }
}

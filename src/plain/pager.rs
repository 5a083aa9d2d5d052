//! Prints a document a window at a time, as it is written.

use super::{Plain, input};
use crate::{
    base::{say, text::file_name, tty},
    present::document::{Layout, Room},
};
use std::io;

/// The size assumed for a terminal that does not tell its size.
const USUAL_SIZE: (u16, u16) = (80, 24);
/// The line about the place, and the prompt.
const PROMPT_LINES: usize = 2;

impl Plain<'_> {
    pub(super) fn page_through(&self, path: &str, text: &str) -> io::Result<()> {
        let (columns, rows) = tty::size()
            .ok()
            .filter(|size| size.0 >= 20 && size.1 >= 5)
            .unwrap_or(USUAL_SIZE);
        let layout = Layout::raw(path, text, Room::wrapping(columns.into()));
        let digits = layout.gutter.columns() - 2;
        let page = usize::from(rows) - PROMPT_LINES;
        let count = text.lines().count();
        let mut last = 0;
        for (at, line) in layout.lines.iter().enumerate() {
            if at > 0 && at % page == 0 {
                self.say(&say!("plain-page", line = last, count = count))?;
                if input::read_line(self.stream)?.is_none_or(|typed| !typed.is_empty()) {
                    return Ok(());
                }
            }
            let number = line.spot().and_then(|spot| spot.new).unwrap_or(last);
            let label = if number == last {
                String::new()
            } else {
                number.to_string()
            };
            self.stream
                .lines([format!("{label:>digits$}| {}", line.row.text())])?;
            last = number;
        }
        self.say(&say!("plain-page-end", file = file_name(path)))
    }
}

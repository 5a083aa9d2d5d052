//! A scrolling view of a document or of one of the run's pages.

use crate::{present::document::Layout, tui::keymap::Move};
use ratatui::layout::Size;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// One of the run's own files, shown from the bytes that were read with it.
    Document(String),
    /// Another file of the project, which a document mentions.
    File {
        path: String,
        text: String,
    },
    /// What a swarm's workers have reported.
    Overview,
    Changes,
    Details,
    History,
}

/// Which match of the search to go to, seen from the cursor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Match {
    /// The cursor's own line counts.
    First,
    Next,
    Previous,
}

/// A place that the person has left and can go back to.
struct Bookmark {
    content: Content,
    top: usize,
    cursor: usize,
}

pub struct Reader {
    pub content: Content,
    pub layout: Layout,
    pub top: usize,
    pub cursor: usize,
    pub raw: bool,
    pub query: String,
    /// The layout has to be made again.
    pub outdated: bool,
    page: Size,
    trail: Vec<Bookmark>,
}

impl Reader {
    pub fn new(content: Content) -> Reader {
        Reader {
            content,
            layout: Layout::default(),
            top: 0,
            cursor: 0,
            raw: false,
            query: String::new(),
            outdated: true,
            page: Size::ZERO,
            trail: Vec::new(),
        }
    }

    pub fn visit(&mut self, content: Content) {
        if content == self.content {
            return;
        }
        let left = std::mem::replace(self, Reader::new(content));
        self.trail = left.trail;
        // Pages replace each other, so one step back leads to the document.
        if matches!(left.content, Content::Document(_) | Content::File { .. }) {
            self.trail.push(Bookmark {
                content: left.content,
                top: left.top,
                cursor: left.cursor,
            });
        }
    }

    /// Says whether there was anywhere to go back to.
    pub fn go_back(&mut self) -> bool {
        let Some(Bookmark {
            content,
            top,
            cursor,
        }) = self.trail.pop()
        else {
            return false;
        };
        let trail = std::mem::take(&mut self.trail);
        *self = Reader {
            top,
            cursor,
            trail,
            ..Reader::new(content)
        };
        true
    }

    /// Has the layout made again if `content` is what the reader shows.
    pub fn outdate(&mut self, content: &Content) {
        if self.content == *content {
            self.outdated = true;
        }
    }

    pub fn needs_layout(&self, page: Size) -> bool {
        self.outdated || page.width != self.page.width
    }

    /// Takes a new layout and keeps the cursor on the same line of the source, at the same height.
    pub fn show(&mut self, layout: Layout) {
        if self.cursor > 0
            && let Some(source) = self.source()
        {
            let old_start = first_line_of(source, &self.layout).unwrap_or(self.cursor);
            let within = self.cursor.saturating_sub(old_start);
            let height = self.cursor.saturating_sub(self.top);
            if let Some(new_start) = first_line_of(source, &layout) {
                self.cursor = new_start + within;
            }
            self.top = self.cursor.saturating_sub(height);
        }
        self.layout = layout;
        self.outdated = false;
    }

    pub fn fit(&mut self, page: Size) {
        self.page = page;
        self.cursor = self.cursor.min(self.layout.lines.len().saturating_sub(1));
        let lowest_top = self.cursor.saturating_sub(self.rows() - 1);
        self.top = self.top.clamp(lowest_top, self.cursor).min(self.last_top());
    }

    fn rows(&self) -> usize {
        usize::from(self.page.height).max(1)
    }

    fn last_top(&self) -> usize {
        self.layout.lines.len().saturating_sub(self.rows())
    }

    /// The source line under the cursor; between paragraphs, the next one.
    pub fn source(&self) -> Option<usize> {
        let mut from_cursor = self.layout.lines.iter().skip(self.cursor);
        Some(from_cursor.find(|line| line.source > 0)?.source)
    }

    pub fn on_heading(&self) -> bool {
        let source = self.source();
        for heading in &self.layout.outline {
            if let Some(line) = self.layout.lines.get(heading.at)
                && Some(line.source) == source
            {
                return true;
            }
        }
        false
    }

    fn on_empty_line(&self) -> bool {
        matches!(self.layout.lines.get(self.cursor), Some(line) if line.row.is_empty())
    }

    pub fn go(&mut self, motion: Move) {
        let count = self.layout.lines.len();
        self.cursor = motion.apply(self.cursor, count, self.rows());
        match motion {
            Move::PageUp | Move::PageDown => self.top = motion.apply(self.top, count, self.rows()),
            // There is nothing to note on an empty line.
            Move::Up | Move::Down if self.on_empty_line() => {
                self.cursor = motion.apply(self.cursor, count, 0);
            }
            _ => {}
        }
    }

    /// Moves the text and takes the cursor along only as far as needed.
    pub fn scroll(&mut self, lines: isize) {
        self.top = self.top.saturating_add_signed(lines).min(self.last_top());
        self.cursor = self.cursor.clamp(self.top, self.top + self.rows() - 1);
    }

    pub fn jump(&mut self, line: usize) {
        self.cursor = line;
        self.top = line.saturating_sub(self.rows() / 4);
    }

    /// Brings this line of the source to the top.
    pub fn jump_to_source(&mut self, source: usize) {
        if let Some(line) = first_line_of(source, &self.layout) {
            self.cursor = line;
            self.top = line;
        }
    }

    /// The line of that match. The search goes on at the other end of the text.
    pub fn find(&self, wanted: Match) -> Option<usize> {
        let count = self.layout.lines.len().max(1);
        let start = match wanted {
            Match::First => self.cursor,
            Match::Next => self.cursor + 1,
            Match::Previous => self.cursor + count - 1,
        };
        self.layout
            .search(&self.query, start % count, wanted != Match::Previous)
    }
}

/// The first line of `layout` that shows the source's line `source`, or a later one.
fn first_line_of(source: usize, layout: &Layout) -> Option<usize> {
    layout.lines.iter().position(|line| line.source >= source)
}

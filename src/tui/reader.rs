//! A scrolling view of a document or of one of the run's pages.

use super::keys::Move;
use crate::present::document::Layout;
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
    /// Where Esc leads: earlier contents, each with its top line and cursor.
    trail: Vec<(Content, usize, usize)>,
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
        if content != self.content {
            let left = std::mem::replace(self, Reader::new(content));
            self.trail = left.trail;
            // Pages replace each other, so one Esc leads back to the document.
            if matches!(left.content, Content::Document(_) | Content::File { .. }) {
                self.trail.push((left.content, left.top, left.cursor));
            }
        }
    }

    /// Says whether there was anywhere to go back to.
    pub fn go_back(&mut self) -> bool {
        let Some((content, top, cursor)) = self.trail.pop() else {
            return false;
        };
        *self = Reader {
            top,
            cursor,
            trail: std::mem::take(&mut self.trail),
            ..Reader::new(content)
        };
        true
    }

    pub fn needs_layout(&self, page: Size) -> bool {
        self.outdated || page.width != self.page.width
    }

    /// Takes a new layout and keeps the cursor on the same line of the source, at the same height.
    pub fn show(&mut self, layout: Layout) {
        if let Some(source) = self.source().filter(|_| self.cursor > 0) {
            let start =
                |layout: &Layout| layout.lines.iter().position(|line| line.source >= source);
            let within = start(&self.layout).map_or(0, |start| self.cursor.saturating_sub(start));
            let height = self.cursor.saturating_sub(self.top);
            self.cursor = start(&layout).map_or(self.cursor, |start| start + within);
            self.top = self.cursor.saturating_sub(height);
        }
        (self.layout, self.outdated) = (layout, false);
    }

    pub fn fit(&mut self, page: Size) {
        self.page = page;
        self.cursor = self.cursor.min(self.layout.lines.len().saturating_sub(1));
        self.top = self
            .top
            .clamp(self.cursor.saturating_sub(self.rows() - 1), self.cursor)
            .min(self.last_top());
    }

    fn rows(&self) -> usize {
        usize::from(self.page.height).max(1)
    }

    fn last_top(&self) -> usize {
        self.layout.lines.len().saturating_sub(self.rows())
    }

    /// The source line under the cursor; between paragraphs, the next one.
    pub fn source(&self) -> Option<usize> {
        self.layout
            .lines
            .iter()
            .skip(self.cursor)
            .map(|line| line.source)
            .find(|&source| source > 0)
    }

    pub fn on_heading(&self) -> bool {
        self.layout.outline.iter().any(|heading| {
            self.layout.lines.get(heading.at).map(|line| line.source) == self.source()
        })
    }

    pub fn go(&mut self, motion: Move) {
        let count = self.layout.lines.len();
        self.cursor = motion.apply(self.cursor, count, self.rows());
        match motion {
            Move::PageUp | Move::PageDown => self.top = motion.apply(self.top, count, self.rows()),
            // There is nothing to note on an empty line.
            Move::Up | Move::Down
                if self
                    .layout
                    .lines
                    .get(self.cursor)
                    .is_some_and(|line| line.row.is_empty()) =>
            {
                self.cursor = motion.apply(self.cursor, count, 0)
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
        (self.cursor, self.top) = (line, line.saturating_sub(self.rows() / 4));
    }

    /// Goes to the next match, `skip` lines away at least. Says whether there is one.
    pub fn find(&mut self, skip: isize) -> bool {
        let count = self.layout.lines.len().max(1);
        let start = (self.cursor + count).saturating_add_signed(skip) % count;
        let found = self
            .layout
            .search(&self.query, start, skip >= 0)
            .filter(|_| !self.query.is_empty());
        found.map(|line| self.jump(line)).is_some()
    }
}

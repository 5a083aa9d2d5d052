//! A scrolling view of a document or of one of the run's pages.

mod bookmark;
mod colours;
mod moving;
mod notes;

mod search;

use crate::{
    base::text::LineIndex,
    diff::Moves,
    model::TrackedNote,
    present::document::{Layout, Line, LongLines, Place, links},
    tui::pages::{Basis, LaidOut, Page},
};
use bookmark::Bookmark;
pub use bookmark::Places;
use colours::Colours;
use ratatui::layout::Size;
use std::{
    ops::{Range, RangeInclusive},
    sync::Arc,
};

pub use search::{Match, Search};

/// Where the cursor belongs in the next layout.
#[derive(Clone, Default)]
enum Wanted {
    #[default]
    Start,
    /// Where the person has moved it in the present layout.
    AsItIs,
    Bookmark(Bookmark),
    /// A line of the file.
    Line(usize),
    /// The first row of the note with this id.
    Note(uuid::Uuid),
    /// The heading of the changed file at this position.
    File(usize),
    /// The same row, counted from the top, since nothing above it changes.
    Row,
}

pub struct Reader {
    pub page: Page,
    pub layout: Layout,
    pub top: usize,
    pub cursor: usize,
    /// How many columns the code has slid out of sight.
    pub left: usize,
    /// The line at which a selection began.
    pub selecting: Option<usize>,
    pub raw: bool,
    pub long_lines: LongLines,
    pub search: Search,
    pub colours: Colours,
    /// What the newest layout was asked for with, whether or not it has come.
    pub asked: Option<Basis>,
    /// The rows that keys are meant for have not come yet.
    pub awaits_rows: bool,
    /// The layout holds all of the page, and not only its first rows.
    pub is_whole: bool,
    /// The run's notes as the layout has them.
    pub notes: Vec<TrackedNote>,
    /// Where the lines of earlier texts have gone in the present one.
    moves: Vec<(Arc<String>, Moves)>,
    /// A note that is to come into view, as far as the cursor allows.
    pub to_reveal: Option<uuid::Uuid>,
    /// The note that has just been written. The next step down goes past it, to the next line to note.
    pub just_written: Option<uuid::Uuid>,
    pub places: Places,
    size: Size,
    wanted: Wanted,
    /// The places that the person has left and can go back to.
    trail: Vec<(Page, Wanted)>,
}

impl Reader {
    pub fn new(page: Page, places: Places) -> Reader {
        let remembered = page.path().and_then(|path| places.get(path));
        Reader {
            wanted: remembered.cloned().map_or(Wanted::Start, Wanted::Bookmark),
            page,
            layout: Layout::default(),
            top: 0,
            cursor: 0,
            left: 0,
            selecting: None,
            raw: false,
            long_lines: LongLines::Wrap,
            search: Search::default(),
            colours: Colours::default(),
            asked: None,
            awaits_rows: true,
            is_whole: true,
            notes: Vec::new(),
            moves: Vec::new(),
            to_reveal: None,
            just_written: None,
            places,
            size: Size::ZERO,
            trail: Vec::new(),
        }
    }

    fn fix_place(&mut self) {
        if let Wanted::AsItIs = self.wanted {
            self.wanted = Bookmark::at(&self.layout, self.cursor, self.top)
                .map_or(Wanted::Start, Wanted::Bookmark);
        }
    }

    /// Takes the remembered places away, with the place in the present file.
    pub fn take_places(&mut self) -> Places {
        self.fix_place();
        if let (Some(path), Wanted::Bookmark(bookmark)) = (self.page.path(), &self.wanted) {
            self.places.insert(path.to_owned(), bookmark.clone());
        }
        std::mem::take(&mut self.places)
    }

    /// Shows `page`, and returns the place that was left.
    fn switch_to(&mut self, page: Page) -> (Page, Wanted) {
        let new = Reader::new(page, self.take_places());
        let left = std::mem::replace(self, new);
        (self.trail, self.long_lines) = (left.trail, left.long_lines);
        (left.page, left.wanted)
    }

    /// Starts afresh at `page`, with no way back.
    pub fn restart(&mut self, page: Page) {
        self.switch_to(page);
        self.trail.clear();
    }

    pub fn visit(&mut self, page: Page) {
        if page == self.page {
            return;
        }
        let (left, place) = self.switch_to(page);
        // Pages replace each other, so one step back leads to the document.
        if left.path().is_some() {
            self.trail.push((left, place));
        }
    }

    /// Follows a link. One step back leads to the link.
    pub fn follow(&mut self, page: Page, line: Option<usize>) {
        let left = self.switch_to(page);
        self.trail.push(left);
        if let Some(line) = line {
            self.wanted = Wanted::Line(line);
        }
    }

    /// Says whether there was anywhere to go back to.
    pub fn go_back(&mut self) -> bool {
        let Some((page, place)) = self.trail.pop() else {
            return false;
        };
        self.switch_to(page);
        self.wanted = place;
        true
    }

    /// Puts the cursor on a file's heading, also in a layout that is yet to be made.
    pub fn go_to_file(&mut self, position: usize) {
        self.wanted = Wanted::File(position);
        self.place_cursor();
    }

    /// Leaves the cursor and the window where they are, when the rows from the cursor on are replaced.
    pub fn stay_at_row(&mut self) {
        self.wanted = Wanted::Row;
    }

    pub fn columns(&self) -> usize {
        self.size.width.into()
    }

    /// Says whether no file has been shown yet, and the person will start at the top.
    pub fn starts_at_top(&self) -> bool {
        self.is_whole && self.layout.files.is_empty() && matches!(self.wanted, Wanted::Start)
    }

    /// Lists the texts in which the person's place may be marked when the next layout comes.
    pub fn marked_sources(&self) -> Vec<Arc<String>> {
        let shown = Arc::clone(&self.layout.source);
        match &self.wanted {
            Wanted::Bookmark(bookmark) if Arc::ptr_eq(&bookmark.source, &shown) => vec![shown],
            Wanted::Bookmark(bookmark) => vec![Arc::clone(&bookmark.source), shown],
            Wanted::AsItIs => vec![shown],
            _ => Vec::new(),
        }
    }

    /// Takes a new layout, and keeps the cursor on the passage that the person last moved it to.
    pub fn show(&mut self, new: LaidOut, height: u16) {
        let layout = new.layout;
        self.fix_place();
        if layout.source != self.layout.source {
            self.colours = Colours::default();
            self.search = Search::new(std::mem::take(&mut self.search.query), &layout.source);
        }
        if layout.lines.len() != self.layout.lines.len() {
            self.selecting = None;
        }
        self.layout = layout;
        self.size = Size::new(new.columns as u16, height);
        self.notes = new.notes;
        self.moves = new.moves;
        self.is_whole = new.is_whole;
        self.awaits_rows = !new.is_whole;
        if !new.is_whole {
            self.asked = None;
        }
        self.place_cursor();
    }

    fn place_cursor(&mut self) {
        match &self.wanted {
            Wanted::Start | Wanted::AsItIs | Wanted::Row => {}
            Wanted::Bookmark(bookmark) => {
                self.cursor = bookmark.line_in(&self.layout, &self.moves);
                self.top = self.cursor.saturating_sub(bookmark.height);
            }
            Wanted::Note(id) => {
                if let Some(rows) = self.rows_of_note(*id) {
                    self.cursor = *rows.start();
                }
            }
            Wanted::File(position) => {
                if let Some(at) = self
                    .layout
                    .lines
                    .iter()
                    .position(|line| line.place == Place::File(*position))
                {
                    (self.cursor, self.top) = (at, at);
                }
            }
            Wanted::Line(line) => {
                let bytes = LineIndex::new(&self.layout.source).bytes(*line);
                let at = self.layout.line_showing(&(bytes.start..bytes.end + 1));
                self.jump(at.unwrap_or(self.layout.lines.len()));
            }
        }
        self.fit(self.size.height);
    }

    pub fn line(&self) -> Option<&Line> {
        self.layout.lines.get(self.cursor)
    }

    /// The selected lines, or the cursor's own.
    pub fn selection(&self) -> RangeInclusive<usize> {
        let other = self.selecting.unwrap_or(self.cursor);
        other.min(self.cursor)..=other.max(self.cursor)
    }

    pub fn visible(&self) -> Range<usize> {
        self.top..(self.top + self.rows()).min(self.layout.lines.len())
    }

    /// The bytes of the source that these lines show.
    pub fn source_of(&self, lines: Range<usize>) -> Option<Range<usize>> {
        let spans = self
            .layout
            .lines
            .get(lines)?
            .iter()
            .filter_map(|line| line.row.origins().span());
        spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end))
    }

    /// Finds the web addresses in the source's lines that these rows show.
    pub fn urls_in(&self, rows: Range<usize>) -> Vec<Range<usize>> {
        /// An address that reaches further out of the rows is no link.
        const MARGIN: usize = 2100;
        let (source, Some(shown)) = (&self.layout.source, self.source_of(rows)) else {
            return Vec::new();
        };
        let start = source.floor_char_boundary(shown.start.saturating_sub(MARGIN));
        let end = source.floor_char_boundary(shown.end + MARGIN);
        let found = links::urls(&source[start..end])
            .into_iter()
            .map(|url| url.start + start..url.end + start);
        found
            .filter(|url| url.start < shown.end && shown.start < url.end)
            .collect()
    }

    pub fn on_heading(&self) -> bool {
        let (Some(heading), Some(line)) = (self.layout.section(self.cursor), self.line()) else {
            return false;
        };
        self.layout
            .lines
            .get(heading.at)
            .is_some_and(|first| first.place == line.place)
    }
}

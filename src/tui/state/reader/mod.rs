//! A scrolling view of a document or of one of the run's pages.

mod colours;
mod mark;
mod moving;
mod notes;
mod prepared;
mod search;

pub use mark::Places;
pub use prepared::{PageWish, Prepared};
pub use search::{Match, Search};

use crate::{
    base::text::LineIndex,
    model::TextDigest,
    present::document::{Layout, Line, LongLines, Place, Room},
};
use colours::Colours;
use mark::Mark;
use ratatui::layout::Size;
use std::ops::{Range, RangeInclusive};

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
    Trace,
    Notes,
    Code,
}

impl Content {
    pub fn path(&self) -> Option<&str> {
        match self {
            Content::Document(path) | Content::File { path, .. } => Some(path),
            _ => None,
        }
    }
}

/// Where the cursor belongs in the next layout.
#[derive(Clone, Default)]
enum Wanted {
    #[default]
    Start,
    /// Where the person has moved it in the present layout.
    AsItIs,
    Mark(Mark),
    /// A line of the file.
    Line(usize),
    /// The first row of the note with this id.
    Note(uuid::Uuid),
    /// The heading of the changed file at this position.
    File(usize),
}

pub struct Reader {
    pub content: Content,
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
    /// The layout has to be made again.
    pub outdated: bool,
    /// Only the notes in it have to be.
    pub notes_outdated: bool,
    /// Only this one has to be, and it keeps its place among the others.
    pub outdated_note: Option<uuid::Uuid>,
    /// A note that is to come into view, as far as the cursor allows.
    to_reveal: Option<uuid::Uuid>,
    pub places: Places,
    pub prepared: Option<Prepared>,
    /// Of the run's document that is laid out.
    pub shown_digest: Option<TextDigest>,
    page: Size,
    wanted: Wanted,
    /// The places that the person has left and can go back to.
    trail: Vec<(Content, Wanted)>,
}

impl Reader {
    pub fn new(content: Content, places: Places) -> Reader {
        let remembered = content.path().and_then(|path| places.get(path));
        Reader {
            wanted: remembered.cloned().map_or(Wanted::Start, Wanted::Mark),
            content,
            layout: Layout::default(),
            top: 0,
            cursor: 0,
            left: 0,
            selecting: None,
            raw: false,
            long_lines: LongLines::Wrap,
            search: Search::default(),
            colours: Colours::default(),
            outdated: true,
            notes_outdated: false,
            to_reveal: None,
            outdated_note: None,
            places,
            prepared: None,
            shown_digest: None,
            page: Size::ZERO,
            trail: Vec::new(),
        }
    }

    fn fix_place(&mut self) {
        if let Wanted::AsItIs = self.wanted {
            self.wanted =
                Mark::at(&self.layout, self.cursor, self.top).map_or(Wanted::Start, Wanted::Mark);
        }
    }

    /// With the place in the present file.
    pub fn take_places(&mut self) -> Places {
        self.fix_place();
        if let (Some(path), Wanted::Mark(mark)) = (self.content.path(), &self.wanted) {
            self.places.insert(path.to_owned(), mark.clone());
        }
        std::mem::take(&mut self.places)
    }

    /// Shows `content`, and returns the place that was left.
    fn switch_to(&mut self, content: Content) -> (Content, Wanted) {
        let new = Reader::new(content, self.take_places());
        let left = std::mem::replace(self, new);
        (self.trail, self.long_lines) = (left.trail, left.long_lines);
        (left.content, left.wanted)
    }

    /// Starts afresh at `content`, with no way back.
    pub fn restart(&mut self, content: Content) {
        self.switch_to(content);
        self.trail.clear();
    }

    pub fn visit(&mut self, content: Content) {
        if content == self.content {
            return;
        }
        let (left, place) = self.switch_to(content);
        // Pages replace each other, so one step back leads to the document.
        if left.path().is_some() {
            self.trail.push((left, place));
        }
    }

    /// Follows a link. One step back leads to the link.
    pub fn follow(&mut self, content: Content, line: Option<usize>) {
        let left = self.switch_to(content);
        self.trail.push(left);
        if let Some(line) = line {
            self.wanted = Wanted::Line(line);
        }
    }

    /// Says whether there was anywhere to go back to.
    pub fn go_back(&mut self) -> bool {
        let Some((content, place)) = self.trail.pop() else {
            return false;
        };
        self.switch_to(content);
        self.wanted = place;
        true
    }

    /// Also in a layout that is yet to be made.
    pub fn go_to_file(&mut self, position: usize) {
        self.wanted = Wanted::File(position);
        if !self.outdated {
            self.place_cursor();
        }
    }

    /// No difference has been shown yet, and the first few will do for the first frame.
    pub fn is_before_first_difference(&self) -> bool {
        self.layout.files.is_empty() && matches!(self.wanted, Wanted::Start)
    }

    /// Has the layout made again if `content` is what the reader shows.
    pub fn outdate(&mut self, content: &Content) {
        if self.content == *content {
            self.outdated = true;
        }
    }

    pub fn needs_layout(&self, columns: u16) -> bool {
        self.outdated || columns != self.page.width
    }

    pub fn room(&self, columns: u16) -> Room {
        Room {
            columns: columns.into(),
            long_lines: self.long_lines,
        }
    }

    /// Nothing has been shown yet, and the start of the text will do for the first frame.
    pub fn is_at_first_frame(&self) -> bool {
        self.layout.lines.is_empty() && matches!(self.wanted, Wanted::Start)
    }

    /// Takes a new layout, and keeps the cursor on the passage that the person last moved it to.
    pub fn show(&mut self, layout: Layout, page: Size) {
        self.fix_place();
        if layout.source != self.layout.source {
            self.colours = Colours::default();
            self.search = Search::new(std::mem::take(&mut self.search.query), &layout.source);
        }
        if layout.lines.len() != self.layout.lines.len() {
            self.selecting = None;
        }
        (self.layout, self.page, self.outdated) = (layout, page, false);
        (self.notes_outdated, self.outdated_note) = (false, None);
        self.place_cursor();
    }

    fn place_cursor(&mut self) {
        match &self.wanted {
            Wanted::Start | Wanted::AsItIs => {}
            Wanted::Mark(mark) => {
                self.cursor = mark.line_in(&self.layout);
                self.top = self.cursor.saturating_sub(mark.height);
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
                    self.put_cursor(at);
                    self.top = at;
                }
            }
            Wanted::Line(line) => {
                let bytes = LineIndex::new(&self.layout.source).bytes(*line);
                let at = self.layout.line_showing(&(bytes.start..bytes.end + 1));
                self.jump(at.unwrap_or(self.layout.lines.len()));
            }
        }
        self.fit(self.page.height);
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

//! What the reader shows: a document with its notes, the changes, the details or the history.

mod changes;
mod details;
mod documents;

pub use documents::documents;

use super::{margin, reading};
use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone},
    },
    present::{
        card,
        code::{self, Arrangement},
        document::{Layout, Room, WIDEST_PROSE},
        log, trace,
    },
    project::Run,
    tui::state::{Content, OpenRun, State},
};

/// Of a longer document, only this many bytes are laid out for its first frame.
const FIRST_PART: usize = 6000;

pub struct LaidOut {
    pub layout: Layout,
    pub is_whole: bool,
}

/// `prepared` is the document, if that has been laid out already.
pub fn lay_out(state: &State, open: &OpenRun, room: Room, prepared: Option<Layout>) -> LaidOut {
    let mut page = Page {
        state,
        open,
        room,
        columns: room.columns.min(WIDEST_PROSE),
        layout: Layout::default(),
    };
    let mut is_whole = true;
    if let Some(layout) = prepared {
        page.layout = layout;
    } else if let Some((path, text)) = open.file() {
        let end = if open.reader.is_at_first_frame() {
            text.floor_char_boundary(FIRST_PART.min(room.columns * usize::from(state.size.height)))
        } else {
            text.len()
        };
        page.document(path, &text[..end]);
        is_whole = end == text.len();
    } else {
        match &open.reader.content {
            Content::Document(path) | Content::File { path, .. } => page.unreadable(path),
            Content::Overview => page.overview(),
            Content::Changes => page.changes(),
            Content::Details => page.details(),
            Content::History => page.history(),
            Content::Notes => {
                let listed = card::notes_in_order(&open.review, &open.gone_through);
                page.layout = card::notes_page(&open.review, listed, &state.locale, page.columns);
            }
            Content::Code => (page.layout, is_whole) = page.code(),
            Content::Trace => {
                page.layout = trace::page(&open.review.trace, &state.locale, room.columns)
            }
        }
    }
    let notes = margin::notes(
        &page.layout,
        &open.review,
        &open.review.notes,
        &state.locale,
        room.columns,
    );
    page.layout.insert(notes);
    LaidOut {
        layout: page.layout,
        is_whole,
    }
}

/// A page in the making.
struct Page<'a> {
    state: &'a State,
    open: &'a OpenRun,
    room: Room,
    /// For prose.
    columns: usize,
    layout: Layout,
}

impl Page<'_> {
    fn said(&self, phrase: &Phrase, look: impl Into<Look>) -> Row {
        Row::new(&self.state.locale.say(phrase), look)
    }

    fn beside_gutter(&self) -> usize {
        let columns = self
            .room
            .columns
            .saturating_sub(self.layout.gutter.columns());
        columns.min(WIDEST_PROSE)
    }

    fn say(&mut self, phrase: &Phrase, look: impl Into<Look>) {
        self.layout
            .push(self.said(phrase, look).wrapped(self.beside_gutter()));
    }

    fn heading(&mut self, phrase: &Phrase) {
        self.layout.gap();
        self.layout.begin_section(1, self.state.locale.say(phrase));
        self.say(phrase, Tone::Accent.bold());
    }

    fn document(&mut self, path: &str, text: &str) {
        self.layout = if self.open.reader.raw {
            Layout::raw(path, text, self.room)
        } else {
            Layout::rendered(path, text, self.room)
        };
        if self.layout.lines.is_empty() {
            self.say(&say!("reader-empty"), Tone::Warning);
        }
    }

    fn code(&self) -> (Layout, bool) {
        let has_list = reading::file_list_columns(self.state, self.open) > 0;
        let page = code::Page {
            review: &self.open.review,
            options: &self.open.code.options,
            arrangement: if has_list {
                Arrangement::Beside
            } else {
                Arrangement::Above
            },
            locale: &self.state.locale,
            room: self.room,
        };
        let is_first = self.open.reader.is_before_first_difference();
        let enough = if is_first {
            self.state.size.height.into()
        } else {
            usize::MAX
        };
        page.lay_out(enough, &mut self.open.code.laid_out.borrow_mut())
    }

    fn unreadable(&mut self, path: &str) {
        let cause = match self.open.review.run.sources.error(path) {
            Some(error) => error.phrase(path),
            None => say!("reader-gone"),
        };
        self.say(&cause, Tone::Warning);
    }

    fn overview(&mut self) {
        let overview = card::overview(&self.open.review.run, &self.state.locale, self.columns);
        self.layout = overview.unwrap_or_default();
    }

    fn history(&mut self) {
        let run: &Run = &self.open.review.run;
        let (history, locale) = (self.state.checkouts.history(), &self.state.locale);
        self.layout.push(log::rows(
            std::iter::once(run),
            history,
            &self.open.review.signatures,
            Some(&run.id),
            locale,
            self.columns,
        ));
    }
}

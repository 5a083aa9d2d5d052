//! What the reader shows: a document with its notes, the changes, the details or the history.

mod changes;
mod details;
mod documents;

pub use documents::documents;

use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone},
    },
    model::{Anchor, Note},
    present::{
        card,
        document::{Layout, Line, Place, Room, Side, WIDEST_PROSE},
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

pub fn lay_out(state: &State, open: &OpenRun, room: Room) -> LaidOut {
    let mut page = Page {
        state,
        open,
        room,
        columns: room.columns.min(WIDEST_PROSE),
        layout: Layout::default(),
    };
    let mut is_whole = true;
    if let Some((path, text)) = open.file() {
        let end = if open.reader.is_at_first_frame() {
            text.floor_char_boundary(FIRST_PART)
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
            Content::Trace => {
                page.layout = trace::page(&open.review.trace, &state.locale, room.columns)
            }
        }
    }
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
        let mut notes = Vec::new();
        for draft in self.open.review.drafts() {
            if let Some(number) = line_of(draft, path, text) {
                let starts_by = |line: &Line| {
                    line.spot()
                        .and_then(|spot| spot.on(Side::New))
                        .is_some_and(|lines| *lines.start() <= number)
                };
                notes.push(self.note_under(draft, starts_by));
            }
        }
        self.layout.insert(notes);
    }

    fn unreadable(&mut self, path: &str) {
        let cause = match self.open.review.run.sources.error(path) {
            Some(error) => error.phrase(path),
            None => say!("reader-gone"),
        };
        self.say(&cause, Tone::Warning);
    }

    fn overview(&mut self) {
        let Some(swarm) = self.open.review.run.swarm() else {
            return;
        };
        self.layout = card::overview(swarm, &self.state.locale, self.columns);
        let mut notes = Vec::new();
        for draft in self.open.review.drafts() {
            if let Anchor::Task { id, .. } = &draft.anchor
                && let Some(at) = swarm.tasks.iter().position(|task| task.request.id == *id)
            {
                notes.push(self.note_under(draft, |line| line.place == Place::Task(at)));
            }
        }
        self.layout.insert(notes);
    }

    fn history(&mut self) {
        let run: &Run = &self.open.review.run;
        let State {
            history, locale, ..
        } = self.state;
        self.layout.push(log::rows(
            std::iter::once(run),
            history,
            Some(&run.id),
            locale,
            self.columns,
        ));
    }

    /// The lines of a note, for under the last line that `is_meant`.
    fn note_under(&self, note: &Note, is_meant: impl Fn(&Line) -> bool) -> (usize, Vec<Line>) {
        let at = self.layout.lines.iter().rposition(is_meant);
        let place = at.map_or(Place::Nowhere, |at| self.layout.lines[at].place);
        let rows = self.note_rows(note, 0).into_iter();
        (
            at.map_or(0, |at| at + 1),
            rows.map(|row| Line::new(row, place)).collect(),
        )
    }

    fn note_rows(&self, note: &Note, indent: usize) -> Vec<Row> {
        let look = Look {
            italic: true,
            ..Tone::Accent.into()
        };
        let mut rows = Vec::new();
        for line in note.text.trim().lines() {
            let sign = if rows.is_empty() { "✎ " } else { "  " };
            let lead = Row::default()
                .padded(indent)
                .with(sign, Tone::Accent.bold());
            rows.extend(Row::new(line, look).hanging(&lead, self.beside_gutter()));
        }
        rows
    }
}

/// The line of `text` that `note` is about, if it is about the file at `path`.
fn line_of(note: &Note, path: &str, text: &str) -> Option<usize> {
    let passage = note.anchor.passage()?;
    if passage.path != path {
        return None;
    }
    passage.find(text)
}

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
        document::{Heading, Layout, Line},
        log,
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

pub fn lay_out(state: &State, open: &OpenRun, columns: usize) -> LaidOut {
    let mut page = Page {
        state,
        open,
        columns,
        layout: Layout::default(),
    };
    let mut is_whole = true;
    if let Some((path, text)) = open.file() {
        let is_first_frame = open.reader.layout.lines.is_empty() && open.reader.cursor == 0;
        let end = if is_first_frame {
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
    columns: usize,
    layout: Layout,
}

impl Page<'_> {
    fn said(&self, phrase: &Phrase, look: impl Into<Look>) -> Row {
        Row::new(&self.state.locale.say(phrase), look)
    }

    fn say(&mut self, phrase: &Phrase, look: impl Into<Look>) {
        self.layout
            .push(self.said(phrase, look).wrapped(self.columns));
    }

    fn heading(&mut self, phrase: &Phrase) {
        self.layout.gap();
        self.layout.outline.push(Heading {
            level: 1,
            title: self.state.locale.say(phrase),
            at: self.layout.lines.len(),
        });
        self.say(phrase, Tone::Accent.bold());
    }

    fn document(&mut self, path: &str, text: &str) {
        let is_markdown = path.to_lowercase().ends_with(".md");
        self.layout = if is_markdown && !self.open.reader.raw {
            Layout::rendered(text, self.columns)
        } else {
            Layout::raw(text, self.columns)
        };
        if self.layout.lines.is_empty() {
            self.say(&say!("reader-empty"), Tone::Warning);
        }
        for draft in self.open.review.drafts() {
            if let Some(source) = line_of(draft, path, text) {
                self.insert_note(draft, source);
            }
        }
    }

    fn unreadable(&mut self, path: &str) {
        let cause = match self.open.review.run.sources.error(path) {
            Some(error) => error.phrase(path),
            None => say!("reader-gone"),
        };
        self.say(&cause, Tone::Warning);
    }

    /// In the overview, the source of a line is the number of its task.
    fn overview(&mut self) {
        let Some(swarm) = self.open.review.run.swarm() else {
            return;
        };
        self.layout = card::overview(swarm, &self.state.locale, self.columns);
        for draft in self.open.review.drafts() {
            if let Anchor::Task { id, .. } = &draft.anchor
                && let Some(at) = swarm.tasks.iter().position(|task| task.request.id == *id)
            {
                self.insert_note(draft, at + 1);
            }
        }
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

    fn insert_note(&mut self, note: &Note, source: usize) {
        let at = self.line_under(source);
        let rows = self.note_rows(note, 0);
        for heading in &mut self.layout.outline {
            if heading.at >= at {
                heading.at += rows.len();
            }
        }
        self.layout
            .lines
            .splice(at..at, rows.into_iter().map(|row| Line { row, source }));
    }

    /// The line after the last one that shows `source`, or else the nearest source above it.
    fn line_under(&self, source: usize) -> usize {
        let mut nearest = 1;
        let mut under = 0;
        for (at, line) in self.layout.lines.iter().enumerate() {
            if (nearest..=source).contains(&line.source) {
                nearest = line.source;
                under = at + 1;
            }
        }
        under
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
            rows.extend(Row::new(line, look).hanging(&lead, self.columns));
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
